import type { Mode, Outcome } from "../rules/conditions.ts";
import type { CheckDie } from "../rules/die.ts";
import { D20, lowWins, shows } from "../rules/die.ts";
import type { CheckStep } from "../rules/effect.ts";
import type { Plan, PlannedOffer } from "./plan.ts";

/** Taking an offer; for a re-roll, on which d20. */
export interface Option {
  offer: number;
  die: number;
}

export type DiceNeed =
  | { type: "d20"; die: number; source: string | null; notation?: string }
  | { type: "dice"; notation: string; source: string };
export type ChoiceNeed = { type: "choice"; friendly: boolean; automatic: boolean; options: Option[] };
export type Need = DiceNeed | ChoiceNeed | { type: "done" };

export interface State {
  /** Which of the plan's rolls is under way. */
  roll: number;
  step: CheckStep | "roll" | "done";
  need: Need;
  mode: Mode;
  /** What each of the d20s is, once the sources have been counted. */
  die: CheckDie;
  /** The d20s on the table. A 0 has yet to be rolled. */
  d20s: number[];
  /** One bit for each locked d20 (H14). */
  locked: number;
  /** The kept face, or 0 before step 5. */
  kept: number;
  /** How many modifiers have been dealt with. */
  next: number;
  bonus: number;
  /** What offers have added to the DC. */
  raised: number;
  taken: readonly number[];
  /** Turned down since the last offer was taken. */
  declined: readonly number[];
  /** Offers that nobody is going to take. */
  barred: readonly number[];
  /** Automatic re-rolls that work once, and have. */
  rerolled: readonly number[];
  opponent: Judged | null;
  /** The critical that the check is being rolled again for. */
  confirming: Judged | null;
}

export interface Judged {
  roll: number;
  result: number;
  dc: number | null;
  /** How far the result is on the good side of the DC. */
  margin: number | null;
  /** Its place among the roll's degrees. */
  band: number | null;
  outcome: Outcome | null;
  critical: Outcome | null;
}

export const DONE: Need = { type: "done" };
export const NONE: readonly number[] = [];

export function fresh(
  roll: number,
  taken: readonly number[],
  barred: readonly number[],
  opponent: Judged | null,
): State {
  return {
    roll,
    step: "before-roll",
    need: DONE,
    mode: "normal",
    die: D20,
    d20s: [],
    locked: 0,
    kept: 0,
    next: 0,
    bonus: 0,
    raised: 0,
    taken,
    declined: NONE,
    barred,
    rerolled: NONE,
    opponent,
    confirming: null,
  };
}

/** Field by field: a spread here is several times slower, and odds copy a state for every face. */
export function copy(state: State): State {
  return {
    roll: state.roll,
    step: state.step,
    need: state.need,
    mode: state.mode,
    die: state.die,
    d20s: state.d20s,
    locked: state.locked,
    kept: state.kept,
    next: state.next,
    bonus: state.bonus,
    raised: state.raised,
    taken: state.taken,
    declined: state.declined,
    barred: state.barred,
    rerolled: state.rerolled,
    opponent: state.opponent,
    confirming: state.confirming,
  };
}

export function takenFor(plan: Plan, state: State, roll = state.roll): PlannedOffer[] {
  const offers: PlannedOffer[] = [];
  for (const index of state.taken)
    if (plan.offers[index]?.roll === roll) offers.push(plan.offers[index] as PlannedOffer);
  return offers;
}

export function canReroll(
  { d20s, locked, die: kind }: State,
  die: number,
  faces: readonly number[] | undefined,
): boolean {
  return !(locked & (1 << die)) && (!faces || shows(kind, faces, d20s[die] as number));
}

/** The offers that shape the roll under way. One that confirms a critical is rolled, and has nothing added after it. */
export function shaping(plan: Plan, state: State): PlannedOffer[] {
  const taken = takenFor(plan, state);
  return state.confirming
    ? taken.flatMap((offer) => (offer.step === "before-roll" ? { ...offer, setRoll: undefined } : []))
    : taken;
}

/** Whether the d20 at one place on the table is worse than that at another. */
export function isWorse({ d20s, die }: State, place: number, other: number): boolean {
  const gap = (d20s[place] as number) - (d20s[other] as number);
  return lowWins(die) ? gap > 0 : gap < 0;
}
