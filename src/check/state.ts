import type { Mode, Outcome } from "../rules/conditions.ts";
import type { CheckStep } from "../rules/effect.ts";
import type { Plan, PlannedOffer } from "./plan.ts";

/** Taking an offer; for a re-roll, on which d20. */
export interface Option {
  offer: number;
  die: number;
}

export type DiceNeed =
  { type: "d20"; die: number; source: string | null } | { type: "dice"; notation: string; source: string };
export type ChoiceNeed = { type: "choice"; friendly: boolean; automatic: boolean; options: Option[] };
export type Need = DiceNeed | ChoiceNeed | { type: "done" };

export interface State {
  /** Which of the plan's rolls is under way. */
  roll: number;
  step: CheckStep | "roll" | "done";
  need: Need;
  mode: Mode;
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
}

export interface Judged {
  roll: number;
  result: number;
  dc: number | null;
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
  };
}

/** Field by field: a spread here is several times slower, and odds copy a state for every face. */
export function copy(state: State): State {
  return {
    roll: state.roll,
    step: state.step,
    need: state.need,
    mode: state.mode,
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
  };
}

export function takenFor(plan: Plan, state: State, roll = state.roll): PlannedOffer[] {
  const offers: PlannedOffer[] = [];
  for (const index of state.taken)
    if (plan.offers[index]?.roll === roll) offers.push(plan.offers[index] as PlannedOffer);
  return offers;
}

export function canReroll({ d20s, locked }: State, die: number, faces: readonly number[] | undefined): boolean {
  return !(locked & (1 << die)) && (!faces || faces.includes(d20s[die] as number));
}
