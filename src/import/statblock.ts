import { refuse } from "../base/error.ts";
import { isRecord, numeric } from "../rules/fields.ts";
import { bare, readTotals } from "../rules/prose/phrases.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { addNote, type Draft, type Loose, listOf, proficiencyByChallenge } from "./draft.ts";
import { draftMonster, type Passage } from "./monster.ts";

/* Obsidian's Fantasy Statblocks plugin. */

const OTHER_LAYOUTS =
  /pathfinder|pf2|starfinder|fate|13th|bfrpg|basic fantasy|\bose\b|\bosr\b|daggerheart|shadowdark|savage|swade|cthulhu|bunkers/i;
const OTHER_KEYS = ["thaco", "thac0", "abilitymods", "aspects", "morale", "moral"];

const SOUNDS_RELEVANT = /sav|skill|resist|immun|vulnerab|armou?r|attack|weapon|proficien|expertise|inspiration|\+$/;
const READ_KEYS = [
  "saves",
  "skills",
  "skillsaves",
  "damage_resistances",
  "damage_immunities",
  "damage_vulnerabilities",
  "condition_immunities",
];

export function isStatblock(data: Loose): boolean {
  const has = (key: string): boolean => data[key] !== undefined;
  // A character's note may list its scores as "stats" too.
  return (
    ["statblock", "monster", "creature", "skillsaves"].some(has) ||
    (has("stats") && !["level", "proficient", "weapons", "inspiration"].some(has))
  );
}

function totals(value: Loose): [string, unknown][] {
  if (typeof value === "string") return readTotals(value);
  if (Array.isArray(value)) return value.flatMap(totals);
  if (!isRecord(value)) return [];
  const pairs = "name" in value ? [[value.name, value.desc]] : Object.entries(value);
  return pairs.map(([name, total]) => [
    bare(`${name}`.replaceAll("_", " ")),
    typeof numeric(bare(total)) === "number" ? numeric(bare(total)) : null,
  ]);
}

function passages(...lists: Loose[]): Passage[] {
  return lists.flatMap(listOf).map((entry) => {
    const [name, text] = Array.isArray(entry) ? entry : [entry.name, entry.desc];
    return { name: bare(name).replace(/\.$/, ""), text: `${text ?? ""}`, toHit: entry.attack_bonus || undefined };
  });
}

function texts(value: Loose): string[] {
  return (Array.isArray(value) ? value : [value]).map(bare).filter((text) => /\w/.test(text));
}

/** "15 (natural armor)" is 15. A second figure is pointed out. */
function leadingNumber(what: string, value: unknown, notes: string[]): number | undefined {
  const text = bare(value);
  const [, number, rest = ""] = /^(\d+)(?![\d/]|d\d|[.,]\d| ?\+)(.*)$/.exec(text) ?? [];
  if (text && !number) notes.push(`Not understood: ${what} "${text}".`);
  if (/\d/.test(rest.replace(/\(\d+d\d+[ +\-\d]*\)/, "")))
    notes.push(`${what} is ${number}; the block says "${text}".`);
  return number ? Number(number) : undefined;
}

export function draftStatblock(written: Record<string, unknown>, rules: Ruleset): Draft {
  const data: Loose = Object.fromEntries(
    Object.entries(written).map(([key, value]) => [key.toLowerCase(), value ?? undefined]),
  );
  const scores = data.stats === undefined ? undefined : listOf(data.stats).map(numeric);
  const sixScores =
    scores?.length === 6 && scores.every((score) => typeof score === "number" && score >= 1 && score <= 30);
  const foreign =
    OTHER_LAYOUTS.test(`${data.layout}`) || OTHER_KEYS.some((key) => key in data) || /\[\d+\]/.test(`${data.ac}`);
  if (foreign || (scores && !sixScores) || (!scores && data.layout && !/5e/i.test(`${data.layout}`))) {
    const cause =
      data.layout && !/5e/i.test(`${data.layout}`)
        ? `its layout is "${data.layout}"`
        : "it does not have six ability scores and fifth edition's keys";
    refuse("file", `This stat block is for another game: ${cause}. Write a sheet for it instead.`);
  }
  const referred = texts(data.monster ?? data.creature ?? data.extends).join(" and ");
  if (referred && !(scores && data.ac !== undefined)) {
    refuse(
      "file",
      `This block only refers to ${referred}, whose numbers are not in it. Use the note with the full stat block.`,
    );
  }
  if (!scores && data.ac === undefined && data.hp === undefined)
    refuse("file", "This stat block has no scores, AC or hit points.");

  const notes = referred ? [`Whatever it inherits from ${referred} is not here.`] : [];
  addNote(
    notes,
    "Keys that are not read",
    Object.keys(data).filter((key) => SOUNDS_RELEVANT.test(key) && !READ_KEYS.includes(key)),
  );
  const spells = listOf(data.spells).filter((line) => typeof line === "string");
  return draftMonster(
    {
      name: bare(data.name),
      ac: leadingNumber("AC", data.ac, notes),
      hp: leadingNumber("hp", data.hp, notes),
      proficiency: proficiencyByChallenge(data.cr),
      scores,
      saves: totals(data.saves),
      skills: totals(data.skillsaves ?? data.skills),
      defences: {
        resists: texts(data.damage_resistances),
        immune: texts(data.damage_immunities),
        vulnerable: texts(data.damage_vulnerabilities),
      },
      conditions: texts(data.condition_immunities).flatMap((text) => text.split(/ ?[,;] ?(?:and )?/)),
      traits: [...passages(data.traits), ...spells.map((text) => ({ name: "Spellcasting", text }))],
      actions: passages(data.actions, data.bonus_actions, data.reactions, data.legendary_actions, data.mythic_actions),
      notes,
    },
    rules,
  );
}
