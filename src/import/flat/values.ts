import { nameKey, own } from "../../base/names.ts";
import { ABILITIES } from "../../rules/abilities.ts";
import { ROLES } from "../../rules/conditions.ts";
import { numeric } from "../../rules/fields.ts";
import type { Written } from "../../rules/prose/results.ts";
import { isCommonWeapon } from "../../rules/weapons.ts";
import type { Draft } from "../draft.ts";

/* Values as people type them in a cell. */

export const TICKED = /^(x|y|yes|true|p|prof|proficient|✓|✔)$/i;
export const UNTICKED = /^(n|no|false)$/i;

const ROLE_WORDS: Record<string, string> = {
  player: "pc",
  "player character": "pc",
  hero: "pc",
  hireling: "henchman",
  retainer: "henchman",
  sidekick: "henchman",
  ally: "npc",
  villain: "npc",
  enemy: "monster",
  creature: "monster",
  boss: "monster",
  minion: "monster",
};

const PARTY_ROLES = /tank|heal|support|dps|striker|leader|face|scout|control|caster/i;

export function plainValue(key: string, value: unknown): unknown {
  if (key === "inspiration" && (TICKED.test(`${value}`) || UNTICKED.test(`${value}`)))
    return Number(TICKED.test(`${value}`));
  if (key === "role")
    return (
      own(ROLE_WORDS, nameKey(`${value}`)) ??
      ROLES.find((role) => role === nameKey(`${value}`)) ??
      (PARTY_ROLES.test(`${value}`) ? undefined : "npc")
    );
  if (typeof value !== "string") return value;
  if (key === "armor" || key === "shield")
    return TICKED.test(value) ? {} : UNTICKED.test(value) ? undefined : /[a-z]/i.test(value) ? { name: value } : value;
  if (key === "hitDice") return value.replace(/\s*[+-]\s*\d+$/, "");
  return value;
}

/** "Rogue 3 / Wizard 2", or a list of names as a vault's template has it. */
export function classesIn(value: unknown): Draft["sheet"] {
  const parts = [value]
    .flat()
    .join("/")
    .split(/ ?[/,] ?/)
    .map((part) => /^(.*?)(?: \(?(\d+)\)?)?$/s.exec(part) ?? []);
  if (parts.some(([, , level]) => !level)) return { class: parts.map(([, name]) => name).join("/") };
  return { classes: Object.fromEntries(parts.map(([, name, level]) => [name, level])) };
}

/** Hardly a creature has every score under 6, and none a best of 10 beside one of 0 or less. Those are modifiers. */
export function scoresIn(
  written: Record<string, unknown>,
  notes: string[],
  amongScores = false,
): Record<string, unknown> {
  const given = Object.entries(written).map(([ability, value]): [string, unknown, boolean] => [
    ability,
    numeric(typeof value === "string" ? value.replace(/\s*\([+−-]?\d+\)$/, "") : value),
    /^[+−-]\d/.test(`${value}`),
  ]);
  const numbers = given.flatMap(([, value]) => (typeof value === "number" ? value : []));
  const looksSigned = Math.min(...numbers) <= 0 || given.some(([, , signed]) => signed);
  const allAre = looksSigned ? Math.max(...numbers) <= 10 : Math.max(...numbers) <= 5 && !amongScores;
  const modifiers = given.filter(([, value, signed]) => typeof value === "number" && (signed || allAre));
  if (modifiers.length > 0)
    notes.push(
      `Taken as a modifier, not a score: ${modifiers.length === ABILITIES.length ? "each ability" : modifiers.map(([ability]) => ability.toUpperCase()).join(", ")}.`,
    );
  return Object.fromEntries(
    given.map((each) => [each[0], modifiers.includes(each) ? 10 + 2 * Number(each[1]) : each[1]]),
  );
}

/** A monster's bare bonus is its printed total. */
export function weaponLines(text: string, monster: boolean): (string | Written)[] {
  const lines = text
    .split(/[;\n]/.test(text) ? /[;\n]/ : /,(?=\s*(?!finesse|ranged|magical|d\d)[a-z])/i)
    .map((line) => line.trim())
    .filter(Boolean);
  const total = monster ? /^([^\d+-]+ [+-]\d+)\b(?! to hit|d)[\s,]*\(?/ : /^([^\d+-]+ [+-]\d+)\b[\s,]*\(?(?=\d*d\d)/;
  return lines.map((line) => {
    // No character's total with a weapon of their own is as low as +1.
    const [, before, called = "", after] = monster ? [] : (/^(?:\+([123]) )?(\D+?)(?:,? \+(1))?$/.exec(line) ?? []);
    return (before ?? after) && isCommonWeapon(called)
      ? { name: called, bonus: before ?? after }
      : line.replace(total, "$1 to hit ");
  });
}
