import { attempt, CheckwrightError } from "../base/error.ts";
import { rememberFor } from "../base/memo.ts";
import type { Budget } from "../dice/odds/budget.ts";
import { type Advice, adviceOn } from "./advice.ts";
import { bestPlayFor } from "./best-play.ts";
import { oddsOf } from "./odds.ts";
import type { Plan } from "./plan.ts";
import type { ChoiceNeed, Option, State } from "./state.ts";

/** All that a game asks of best play. Each takes and gives plain data, so a server can have another thread do it. */
export interface Solver {
  /** Null where it is not known. */
  chance(plan: Plan): number | null;
  advice(plan: Plan, state: State, blind: boolean, unknown: readonly number[]): Advice[];
  choice(plan: Plan, state: State, need: ChoiceNeed): Option | null;
}

const chance = rememberFor((plan: Plan) => {
  const odds = attempt(() => oddsOf(plan));
  return odds instanceof CheckwrightError ? null : odds.chance;
});

/** Works on this thread. Once `hurry` is overdrawn, the answers are not to be used. */
export function solverWithin(hurry?: Budget): Solver {
  return {
    chance,
    advice: (plan, state, blind, unknown) => adviceOn(plan, state, blind, unknown, hurry),
    choice: (plan, state, need) => bestPlayFor(plan).afresh(hurry).choose(state, need),
  };
}

export const SOLVER: Solver = solverWithin();
