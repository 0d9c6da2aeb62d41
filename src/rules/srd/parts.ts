import { DAMAGE_TYPES } from "../../dice/labels.ts";
import type { Edition } from "../ruleset.ts";

/* What the SRDs' entries are written with. They are data as a user would write it, and are checked as that is. */

/** By name. An entry that one edition lacks is left undefined there. */
export type Entries = Record<string, object | undefined>;

/** `either(a, b)` gives `a` for SRD 5.1, and `b` for SRD 5.2. */
export function eitherIn(edition: Edition): <A, B>(older: A, newer: B) => A | B {
  return (older, newer) => (edition === "5.1" ? older : newer);
}

export const NONE = undefined;

export const MINUTE = 10;
export const TEN_MINUTES = 100;
export const HOUR = 600;
export const EIGHT_HOURS = 4800;
export const DAY = 14_400;

export const MELEE = { kind: "attack", ranged: false, spell: false };
export const WEAPON = { kind: "attack", spell: false };
export const SMITE = { offer: "hit", when: MELEE, source: "smite" };
export const ONCE_A_TURN = { uses: 1, refill: "any-turn" };
export const ONCE_A_REST = { uses: 1, refill: "short-rest" };

export function dcFrom(ability: string): string {
  return `8 + @prof + @${ability}`;
}

/** 1 before the first of these levels, and one more from each. */
export function steps(...levels: number[]): string {
  return `(1${levels.map((level) => ` + min(floor(@level / ${level}), 1)`).join("")})`;
}

export function against(conditions: string): object {
  return { when: { kind: "save", against: conditions }, advantage: true };
}

/** Advantage that depends on what only the table can see. */
export function edge(text: string, when: object): object {
  return { text, offer: "before-roll", when, advantage: true };
}

/** A2: what a hit sets off comes once its damage has landed. */
export function afterHit(when: object): object {
  return { offer: "damaged", when: { kind: "attack", ...when, outcome: "success", dealt: true } };
}

/** What the engine cannot do, and so only says. */
export function byHand(text: string): object {
  return { text: `${text} This is left to the GM.` };
}

/** One entry, or one choice, for each name in a list. */
export function eachOf(
  names: string,
  entry: (name: string) => object,
  called = (name: string): string => name,
): Entries {
  return Object.fromEntries(names.split(", ").map((name) => [called(name), entry(name)]));
}

export const ELEMENTS = "acid, cold, fire, lightning, poison";
export const ALL_BUT_FORCE = DAMAGE_TYPES.filter((type) => type !== "force");
export const PHYSICAL_TYPES = "bludgeoning, piercing, slashing";
export const RAGE_DAMAGE = `1 + ${steps(9, 16)}`;

/** Features, by whom they come with. */
export type Groups = Record<string, (edition: Edition) => Entries>;
