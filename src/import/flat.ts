import { refuse } from "../base/error.ts";
import { nameKey, nearest, own, refuseUnknown } from "../base/names.ts";
import { ABILITIES, ABILITY_NAMES, abilityNamed } from "../rules/abilities.ts";
import { keyForm, numeric } from "../rules/fields.ts";
import { lookup } from "../rules/lookup.ts";
import { checkKey } from "../rules/numbers.ts";
import { bare, readDefences, readTotals } from "../rules/prose/phrases.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { SHEET_ALIASES, sheetShape } from "../rules/sheet.ts";
import { addNote, type Draft, listOf, proficiencyByChallenge, unlessEmpty } from "./draft.ts";

/* A sheet as one flat row: a spreadsheet's columns or a note's properties, among others that are not ours. */

const KEYS = new Map<string, string>([
  ...Object.keys(sheetShape).map((key) => [keyForm(key), key] as const),
  ...Object.entries(SHEET_ALIASES),
  ...Object.entries({
    name: "character charactername monster creature",
    level: "lvl",
    maximum: "maxhp hpmax hitpointmaximum",
    stats: "stats",
    proficiency: "prof pb profbonus proficiencybonus",
    proficient: "proficiencies skills skillproficiencies tools",
    saves: "saves savingthrows",
    weapons: "weapon attacks attack",
    resists: "resistances damageresistances",
    immune: "immunities damageimmunities conditionimmunities",
    vulnerable: "vulnerabilities damagevulnerabilities",
    spellcasting: "spellcastingability",
    challenge: "cr challenge challengerating",
  }).flatMap(([key, aliases]) => aliases.split(" ").map((alias) => [alias, key] as const)),
]);

/** Known to have no bearing on a check, so not worth a note. */
const IDLE = new Set(
  "tags tag aliases alias cssclass cssclasses publish created modified updated date player playername race species size type alignment speed languages xp background image source id currenthp temphp".split(
    " ",
  ),
);

export type Column = { key: string } | { ability: string } | { check: string } | "idle" | "unknown";

export function columnOf(header: string, rules: Ruleset): Column {
  const key = KEYS.get(keyForm(header));
  const ability = abilityNamed(header.replace(/[ _]score$/i, ""));
  const check =
    lookup(rules).skills.find(header)?.name.toLowerCase() ?? /^(\w{3} save|spell attack)$/.exec(checkKey(header))?.[0];
  if (key) return { key };
  if (ability) return { ability };
  if (check) return { check };
  if (IDLE.has(keyForm(header))) return "idle";
  const known = [...Object.keys(sheetShape), ...Object.values(ABILITY_NAMES), ...lookup(rules).skills.names].filter(
    (name) => name.length > 4,
  );
  const near = header.length > 4 ? nearest(header, known) : undefined;
  const slip = near && near[0]?.toLowerCase() === header[0]?.toLowerCase() && Math.abs(near.length - header.length) < 2;
  return slip ? refuseUnknown("key", header, [near], { path: [header] }) : "unknown";
}

export function isNameColumn(header: string): boolean {
  return KEYS.get(keyForm(header)) === "name";
}

const TICKED = /^(x|y|yes|true|p|prof|proficient|✓|✔)$/i;
const UNTICKED = /^(n|no|false)$/i;
const BLANK = /^(|[-–—]|n\/?a|none|null)$/i;

type Cell = readonly [header: string, column: Column, value: unknown];

function keyOf(column: Column): string | undefined {
  return typeof column === "object" && "key" in column ? column.key : undefined;
}

/** A sheet as it is gathered from one row. */
class Row {
  readonly sheet: Draft["sheet"] = {};
  readonly abilities: Record<string, unknown> = {};
  readonly checks: Record<string, unknown> = {};
  readonly lists: Record<string, unknown[]> = {};

  append(key: string, items: unknown[]): void {
    this.lists[key] = (this.lists[key] ?? []).concat(items);
  }

  put(into: Record<string, unknown>, key: string, value: unknown, header: string): void {
    if (own(into, key) !== undefined) refuse("file", `"${header}" gives ${key} a second time.`, { path: [header] });
    into[key] = value;
  }

  readCheck(check: string, value: unknown, header: string): void {
    if (TICKED.test(`${value}`)) this.append("proficient", [check]);
    else if (/^expert(ise)?$/i.test(`${value}`)) this.append("expertise", [check]);
    else if (!UNTICKED.test(`${value}`)) this.put(this.checks, check, value, header);
  }

  readKey(key: string, value: unknown, header: string, monster: boolean): void {
    if (key === "proficient" || key === "saves") {
      for (const [name, total] of readTotals([value].flat().join())) {
        this.readCheck(
          key === "saves" && abilityNamed(name) ? `${abilityNamed(name)} save` : name,
          total ?? "x",
          header,
        );
      }
    } else if (key === "resists" || key === "immune" || key === "vulnerable")
      this.append(key, [value].flat().flatMap(defences));
    else if (key === "weapons" && typeof value === "string") this.append(key, weaponLines(value, monster));
    else if (key === "stats") {
      const scores = listOf(value);
      if (scores.length !== ABILITIES.length)
        refuse("invalid", `${header} must be the six scores, from STR to CHA.`, { path: [header] });
      for (const [place, ability] of ABILITIES.entries()) this.put(this.abilities, ability, scores[place], header);
    } else this.put(this.sheet, key, plainValue(key, value), header);
  }
}

export function draftFlat(cells: readonly Cell[]): Draft {
  const row = new Row();
  const ignored: string[] = [];
  const given = cells
    .map(
      ([header, column, cell]): Cell => [
        header,
        column,
        typeof cell === "string" ? cell.trim().replace(/^\[\[(?:[^|]*\|)?(.*)\]\]$/, "$1") : cell,
      ],
    )
    .filter(
      ([, column, value]) =>
        value !== null && value !== undefined && (!BLANK.test(`${value}`) || keyOf(column) === "name"),
    );
  const monster = given.some(
    ([, column, value]) => keyOf(column) === "challenge" || (keyOf(column) === "role" && /monster/i.test(`${value}`)),
  );
  for (const [header, column, value] of given) {
    if (column === "idle") continue;
    if (column === "unknown") ignored.push(header);
    else if ("ability" in column) row.put(row.abilities, column.ability, scoreOf(value, header), header);
    else if ("check" in column) row.readCheck(column.check, value, header);
    else row.readKey(column.key, value, header, monster);
  }

  // Beside a maximum, plain "HP" is only how things stand today.
  const { challenge, maximum, ...sheet } = row.sheet;
  if (maximum !== undefined) sheet.hp = maximum;
  if (challenge !== undefined) {
    sheet.role ??= "monster";
    sheet.proficiency ??=
      proficiencyByChallenge(challenge) ??
      refuse(
        "invalid",
        `"${challenge}" is no challenge rating. A spreadsheet may have made a date of a fraction: write 0.125, 0.25 or 0.5.`,
      );
  }
  if (unlessEmpty(row.abilities)) row.put(sheet, "abilities", row.abilities, "abilities");
  if (unlessEmpty(row.checks)) row.put(sheet, "checks", row.checks, "checks");

  const notes: string[] = [];
  addNote(notes, "Not understood", ignored);
  const trained = (row.lists.proficient ?? []).map((name) => nameKey(`${name}`));
  if (trained.length > 0 && sheet.level === undefined && sheet.proficiency === undefined) {
    notes.push("Left unset: level, so the proficiency bonus is that of level 1.");
  }
  const untrained = (row.lists.weapons as string[] | undefined)?.filter(
    (line) => !/to hit/i.test(line) && !trained.some((name) => nameKey(line).startsWith(name)),
  );
  addNote(notes, "Not among its proficiencies, so attacking without the bonus", untrained ?? []);
  return { sheet: { ...sheet, ...row.lists }, notes };
}

/** A monster's bare bonus is its printed total. */
function weaponLines(text: string, monster: boolean): string[] {
  const lines = text
    .split(/[;\n]/.test(text) ? /[;\n]/ : /,(?=\s*(?!finesse|ranged|magical|d\d)[a-z])/i)
    .map((line) => line.trim())
    .filter(Boolean);
  return monster ? lines.map((line) => line.replace(/^([^\d+-]+ [+-]\d+)\b(?! to hit|d)\s*\(?/, "$1 to hit ")) : lines;
}

function plainValue(key: string, value: unknown): unknown {
  if (key === "inspiration" && (TICKED.test(`${value}`) || UNTICKED.test(`${value}`)))
    return Number(TICKED.test(`${value}`));
  const annotated = typeof value === "string" && (key === "ac" || key === "hp" || key === "maximum");
  return annotated ? value.replace(/\s*\((\D*|\d+d\d+[\s+\-\d]*)\)$/, "") : value;
}

/** Our own words pass as they are, to be checked with the sheet; a stat block's prose is translated. */
function defences(value: unknown): string[] {
  const { entries, unread } = /\bfrom\b|\band\b/i.test(`${value}`)
    ? readDefences(`${value}`)
    : { entries: [], unread: [`${value}`] };
  return [...entries, ...unread.flatMap((text) => bare(text).split(/[,;]/)).filter((text) => text.trim())];
}

function scoreOf(value: unknown, header: string): unknown {
  if (typeof value !== "string") return value;
  if (/^[+−-]\d/.test(value))
    refuse("invalid", `${header} is "${value}", which is a modifier. Give the score, such as 14.`, { path: [header] });
  return numeric(value.replace(/\s*\([+−-]?\d+\)$/, ""));
}
