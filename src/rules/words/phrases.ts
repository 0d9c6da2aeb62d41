import { own } from "../../base/names.ts";
import { capitalised } from "../../base/text.ts";
import { REFERENCE } from "../../dice/references.ts";
import { ABILITY_NAMES, abilityNamed } from "../abilities.ts";
import type { Kind } from "../conditions.ts";
import { KINDS } from "../conditions.ts";
import type { CheckDie } from "../die.ts";
import { shows, totalsOn } from "../die.ts";
import type { WrittenPool } from "../effect.ts";
/* Small parts that every sentence about a rule is made of. */

export function joined(parts: readonly (string | false | undefined | null | 0)[], word = "and"): string {
  const all = parts.filter(Boolean);
  return all.length > 1 ? `${all.slice(0, -1).join(", ")} ${word} ${all.at(-1)}` : all.join();
}

export function sentences(...all: readonly (string | false | undefined | null | 0)[]): string {
  return all.flatMap((each) => (each ? capitalised(each.replace(/[^.!?]$/, "$&.")) : [])).join(" ");
}

const FIGURES: Record<string, string> = {
  prof: "proficiency bonus",
  spell: "spellcasting modifier",
  score: "ability score",
  hp: "hit points",
  maxhp: "hit point maximum",
  ac: "AC",
  party: "number of player characters",
  sources: "number of sources",
  slot: "spell's level",
  mod: "ability modifier",
  excess: "damage left over",
  max: "most that the dice can show",
  bonus: "modifiers",
  count: "number of dice",
  die: "die's sides",
};

function figureText(reference: string): string {
  const [first = "", ...rest] = reference.toLowerCase().split(".");
  const ability = abilityNamed(first);
  if (first === "target") return `target's ${figureText(rest.join("."))}`;
  if (first === "pool") return rest.join(" ").replaceAll("_", " ");
  return ability
    ? `${ABILITY_NAMES[ability]} ${rest[0] === "score" ? "score" : "modifier"}`
    : (own(FIGURES, first) ?? first);
}

const SIGNS: [RegExp, string][] = [
  [/\bmin\(max\(([^(),]*), ?(\d+)\), ?(\d+)\)/g, "$1, taken as $2 to $3"],
  [/\bceil\(([^()]*)\)/g, "$1 rounded up"],
  [/\bfloor\(([^()]*)\)/g, "$1 rounded down"],
  [/\bmin\(([^(),]*), ?([^(),]*)\)/g, "the lower of $1 and $2"],
  [/\bmax\(([^(),]*), ?([^(),]*)\)/g, "the higher of $1 and $2"],
  [/ ?>= ?/g, " is at least "],
  [/ ?<= ?/g, " is at most "],
  [/ > /g, " is more than "],
  [/ < /g, " is less than "],
  [/ ?== ?/g, " is "],
  [/\*/g, "×"],
  [/kh1?\b/g, ", keeping the highest"],
  [/(?<=[\d)])rr(\d+)\b/g, ", re-rolling every $1"],
  [/(?<=[\d)])ro?(\d+)\b/g, ", re-rolling each $1 once"],
  [/(?<=[\d)])[x!](?![\w<>=!])/g, ", exploding"],
  [/\(number of dice\)d\(die's sides\)/g, "the same dice"],
];

export function formulaText(formula: number | string): string {
  const named = `${formula}`.replace(REFERENCE, (_, name: string) => figureText(name));
  // A second pass reaches a call that held another.
  return [...SIGNS, ...SIGNS].reduce((text, [sign, words]) => text.replace(sign, words), named);
}

/** "19 or 20", "16 to 18" */
export function totalsText(unsorted: readonly number[]): string {
  const totals = unsorted.toSorted((a, b) => a - b);
  const [first = 0, last = 0] = [totals[0], totals.at(-1)];
  return totals.length > 2 && last - first < totals.length ? `${first} to ${last}` : joined(totals.map(String), "or");
}

/** The totals that a rule's faces stand for on this die. */
export function facesText(faces: readonly number[], die: CheckDie): string {
  const totals = totalsOn(die.notation).outcomes.filter((total) => shows(die, faces, total));
  return totalsText(totals.length > 0 ? totals : faces);
}

/** The faces of a d20 from one to another. */
export function faceRange(from: number, to: number): number[] {
  return Array.from({ length: to - from + 1 }, (_, place) => from + place);
}

const KIND_NAMES: Record<Kind, string> = { skill: "skill checks", save: "saves", attack: "attacks" };

export function kindsText(kinds: readonly Kind[] = KINDS): string {
  return kinds.length === KINDS.length ? "every check" : joined(kinds.map((kind) => KIND_NAMES[kind]));
}

export const REFILLS: Record<NonNullable<WrittenPool["refill"]>, string> = {
  "long-rest": "after a long rest",
  "short-rest": "after any rest",
  "own-turn": "as your turn begins",
  "any-turn": "as each turn begins",
  fight: "when a fight or scene ends",
  level: "on gaining a level",
  never: "never",
};

export const ROLE_NAMES = { pc: "player characters", henchman: "henchmen", npc: "NPCs", monster: "monsters" };

export function adding(value: number | string, to: string): string {
  const text = formulaText(value);
  return /^-(?:[^+-]*|[^+-]*\(.*\)[^+-]*)$/.test(text) ? `take ${text.slice(1)} from ${to}` : `add ${text} to ${to}`;
}
