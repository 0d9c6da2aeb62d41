import { nameKey, own } from "../../base/names.ts";
import { same } from "../../base/same.ts";
import { ABILITIES, abilityNamed } from "../../rules/abilities.ts";
import { isRecord, numeric } from "../../rules/fields.ts";
import { bare, readDefences, readTotals } from "../../rules/prose/phrases.ts";
import type { Written } from "../../rules/prose/results.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { addNote, type Draft, distinct, isGmsWord, listOf, proficiencyByChallenge, unlessEmpty } from "../draft.ts";
import { leadingNumber, type Passages } from "../monster/block.ts";
import { readPassages } from "../monster/draft.ts";
import { newReading, written } from "../monster/reading.ts";
import { linesOf } from "../printed/lines.ts";
import { passagesIn } from "../printed/passages.ts";
import type { Column } from "./columns.ts";
import { classesIn, plainValue, scoresIn, TICKED, UNTICKED, weaponLines } from "./values.ts";

/* A sheet as one flat row: a spreadsheet's columns or a note's properties, among others that are not ours. */

const BLANK = /^(|[-–—]|n\/?a|none|null)$/i;
const LISTS = ["effects", "spells", "actions", "weapons", "expertise"];

export type Cell = readonly [header: string, column: Column, value: unknown];

function keyOf(column: Column): string | undefined {
  return typeof column === "object" && "key" in column ? column.key : undefined;
}

export function hasNumbers({ ac, hp, hd, abilities }: Draft["sheet"]): boolean {
  return [ac, hp, hd, ...listOf(abilities)].some((value) => typeof numeric(value) === "number");
}

/** A sheet as it is gathered from one row. */
class Row {
  readonly reading = newReading();
  readonly abilities: Record<string, unknown> = {};
  readonly modifiers: Record<string, unknown> = {};
  readonly lists: Record<string, unknown[]> = {};
  readonly passages: Passages = {};
  readonly notes: string[] = [];
  /** The columns of each attack that has several, by its number. */
  readonly attacks = new Map<string, Record<string, unknown>>();

  append(key: string, items: readonly unknown[]): void {
    this.lists[key] = (this.lists[key] ?? []).concat(items);
  }

  put(into: Record<string, unknown>, key: string, value: unknown, header: string): void {
    const known = own(into, key);
    if (known === undefined) into[key] = value;
    else if (!same(numeric(known), numeric(value)))
      this.notes.push(`"${header}" gives ${key} a second time, and is left out.`);
  }

  readCheck(check: string, value: unknown, header: string): void {
    if (TICKED.test(`${value}`)) this.append("proficient", [check]);
    else if (/^expert(ise)?$/i.test(`${value}`)) this.append("expertise", [check]);
    else if (!UNTICKED.test(`${value}`)) this.put(this.reading.checks, check, value, header);
    if (check === "initiative" && /^\d\d/.test(`${value}`))
      this.notes.push(`Initiative ${value} is taken as its bonus, not as a roll.`);
  }

  readKey(key: string, value: unknown, header: string, monster: boolean): void {
    const { sheet, checks } = this.reading;
    const isProse =
      typeof value === "string" &&
      (key === "weapons" ? /attack(?: roll)?:/i.test(value) : /^(?:traits|actions|reactions)$/.test(key));
    if (isProse) {
      const section = key === "traits" ? "traits" : "actions";
      const read = Object.values(passagesIn(linesOf(value, 1), section)).flat();
      this.passages[section] = [...(this.passages[section] ?? []), ...read];
    } else if (key === "proficient" || key === "saves") {
      for (const [name, total] of isRecord(value)
        ? Object.entries(value)
        : readTotals([value].flat().join().replaceAll("/", ","))) {
        const check = name.replace(/ ?\((?:expertise|expert|E)\)$/i, "");
        const save = key === "saves" && abilityNamed(check);
        this.readCheck(save ? `${save} save` : check, total ?? (check === name ? "x" : "expertise"), header);
      }
    } else if (key === "resists" || key === "immune" || key === "vulnerable")
      this.append(key, [value].flat().flatMap(defences));
    else if (key === "weapons" && typeof value === "string") this.append(key, weaponLines(value, monster));
    else if (LISTS.includes(key))
      this.append(key, typeof value === "string" ? value.split(/ ?[,;] ?/) : [value].flat());
    else if (key === "checks" && isRecord(value)) Object.assign(checks, value);
    else if (typeof value === "string" && /^(?:ac|hp|maximum)$/.test(key))
      this.put(sheet, key, leadingNumber(key === "ac" ? "AC" : "hp", value, this.notes), header);
    else if (key === "spellcasting" && (TICKED.test(`${value}`) || UNTICKED.test(`${value}`))) {
      if (TICKED.test(`${value}`)) this.reading.unapplied.push("its spells");
    } else if (key === "class") Object.assign(sheet, classesIn(value));
    else if (key === "stats") this.readStats(typeof value === "string" ? value.split(/[,/]/) : listOf(value), header);
    else if (key === "traits" || key === "reactions") this.reading.unread.push(header);
    else this.put(sheet, key, plainValue(key, value), header);
  }

  private readStats(scores: readonly unknown[], header: string): void {
    if (scores.length !== ABILITIES.length) this.reading.unread.push(`${header}, which is not the six scores`);
    else for (const [place, ability] of ABILITIES.entries()) this.put(this.abilities, ability, scores[place], header);
  }

  private addAttack({ weapons: called = "", toHit: stated, damage }: Record<string, unknown>): void {
    const [, name, total] = /^(.*?) ?([+-]\d+|^\d+)?$/s.exec(`${called}`) ?? [];
    const [toHit, dice] = [stated ?? total, damage && `${damage}`.replace(/^\d+ ?\((.*?)\)/, "$1")];
    const modifier = toHit === undefined && this.reading.sheet.hd !== undefined ? "normal" : undefined;
    if (toHit === undefined && !modifier && !name) this.reading.unread.push("the total to hit, which no column gives");
    this.append("weapons", [
      { name: distinct(name || "attack", (this.lists.weapons ?? []) as Written[]), toHit, damage: dice, modifier },
    ]);
  }

  /** Settles the columns that mean something only beside others. */
  settle(amongScores: boolean): unknown {
    const { challenge, maximum, passive, ...sheet } = this.reading.sheet;
    this.reading.sheet = sheet;
    // Beside a maximum, plain "HP" is only how things stand today.
    if (maximum !== undefined) sheet.hp = maximum;
    if (challenge !== undefined) {
      sheet.role ??= "monster";
      sheet.proficiency ??= proficiencyByChallenge(challenge);
      if (proficiencyByChallenge(challenge) === undefined)
        this.notes.push(
          `"${challenge}" is no challenge rating. A spreadsheet may have made a date of a fraction: write 0.125, 0.25 or 0.5.`,
        );
    }
    const fromModifiers = Object.entries(this.modifiers).map(([ability, value]) => [
      ability,
      10 + 2 * Number(numeric(value)),
    ]);
    const abilities = unlessEmpty({
      ...Object.fromEntries(fromModifiers),
      ...scoresIn(this.abilities, this.notes, amongScores),
    });
    if (abilities) this.put(sheet, "abilities", abilities, "abilities");
    if (passive !== undefined) this.reading.checks.perception ??= Number(passive) - 10;
    for (const columns of this.attacks.values()) this.addAttack(columns);
    return challenge;
  }
}

/** `amongScores` says that the other rows of its table hold scores, and no modifiers. */
export function draftFlat(cells: readonly Cell[], rules: Ruleset, amongScores = false): Draft {
  const row = new Row();
  const { reading, notes, lists } = row;
  const given = cells
    .map(([header, column, cell]): Cell => [header, column, typeof cell === "string" ? cell.trim() : cell])
    .filter(
      ([, column, value]) =>
        value !== null && value !== undefined && (!BLANK.test(`${value}`) || keyOf(column) === "name"),
    );
  const monster = given.some(
    ([, column, value]) => keyOf(column) === "challenge" || (keyOf(column) === "role" && /monster/i.test(`${value}`)),
  );
  const numberIn = (header: string): string => header.replace(/\D/g, "");
  const apart = new Set(
    given.flatMap(([header, column]) => (/^(?:toHit|damage)$/.test(`${keyOf(column)}`) ? numberIn(header) : [])),
  );
  for (const [header, column, value] of given) {
    if (column === "idle") continue;
    if (column === "unknown") reading.unread.push(header);
    else if ("near" in column) reading.unread.push(`${header} (is it ${column.near}?)`);
    else if ("ability" in column)
      row.put(column.modifier ? row.modifiers : row.abilities, column.ability, value, header);
    else if ("check" in column) row.readCheck(column.check, value, header);
    else if (/^(?:toHit|damage)$/.test(column.key) || (column.key === "weapons" && apart.has(numberIn(header))))
      row.attacks.set(numberIn(header), { ...row.attacks.get(numberIn(header)), [column.key]: value });
    else row.readKey(column.key, value, header, monster);
  }
  const challenge = row.settle(amongScores);
  if (cells.some(([header, column]) => keyOf(column) === "name" && isGmsWord(header))) reading.sheet.role ??= "monster";
  readPassages(row.passages, reading, rules);

  const { level, classes, proficiency } = reading.sheet;
  const trained = (lists.proficient ?? []).map((name) => nameKey(`${name}`));
  if (trained.length > 0 && (level ?? classes ?? proficiency) === undefined)
    notes.push("Left unset: level, so the proficiency bonus is that of level 1.");
  const untrained = (lists.weapons ?? [])
    .map((each) => (isRecord(each) ? (each.bonus ? `${each.name}` : "") : `${each}`))
    .filter((line) => line && !/to hit|^\D* [+-]\d/i.test(line))
    .filter((line) => !trained.some((name) => nameKey(line).startsWith(name) || name.endsWith(" weapons")));
  addNote(notes, "Not among its proficiencies, so attacking without the bonus", untrained);
  const sheet = written(reading, notes);
  for (const [key, items] of Object.entries(lists)) sheet[key] = [...items, ...listOf(sheet[key])];
  return { sheet, notes, challenge, totalsHoldFeatures: true };
}

/** Our own words pass as they are, to be checked with the sheet; a stat block's prose is translated. */
function defences(value: unknown): string[] {
  const isProse = /\bfrom\b|\band\b/i.test(`${value}`);
  const { entries = [], conditions = [], unread = [`${value}`] } = isProse ? readDefences(`${value}`) : {};
  return [
    ...entries,
    ...conditions,
    ...unread.flatMap((text) => bare(text).split(/[,;]/)).filter((text) => text.trim()),
  ];
}
