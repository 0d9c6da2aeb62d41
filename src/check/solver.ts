import { attempt, CheckwrightError } from "../base/error.ts";
import { rememberFor } from "../base/memo.ts";
import type { Budget } from "../dice/odds/budget.ts";
import type { Advice } from "./advice.ts";
import { adviceOn } from "./advice.ts";
import { bestPlayFor } from "./best-play.ts";
import { oddsOf } from "./odds.ts";
import type { Plan } from "./plan.ts";
import type { Series, Stakes } from "./series.ts";
import { oddsOfSeries, stakesIn } from "./series.ts";
import type { ChoiceNeed, Option, State } from "./state.ts";

/** Null where it is past the work limit, and undefined while another thread is still at it. */
export type Shown<Answer> = Answer | null | undefined;

/** All that a game asks of best play. Each takes and gives plain data, so a server can have another thread do it. */
export interface Solver {
  /** What a command needs. Unless it is `patient`, advice may come as if the DC were a secret. */
  advice(plan: Plan, state: State, blind: boolean, unknown: readonly number[], patient?: boolean): Advice[];
  choice(plan: Plan, state: State, need: ChoiceNeed): Option | null;
  /** What a view only shows. */
  chance(plan: Plan): Shown<number>;
  worths(plan: Plan, state: State, unknown: readonly number[]): Shown<Advice[]>;
  run(series: Series): Shown<number>;
  stakes(series: Series, state?: State): Shown<Stakes[]>;
}

function orNull<Answer>(work: () => Answer): Answer | null {
  const answer = attempt(work);
  return answer instanceof CheckwrightError ? null : answer;
}

const chance = rememberFor((plan: Plan) => orNull(() => oddsOf(plan).chance));
const run = rememberFor((series: Series) => orNull(() => oddsOfSeries(series).chance));

/** Works on this thread. Once `hurry` is overdrawn, the answers are not to be used. */
export function solverWithin(hurry?: Budget): Solver {
  return {
    advice: (plan, state, blind, unknown) => adviceOn(plan, state, blind, unknown, hurry),
    choice: (plan, state, need) => bestPlayFor(plan).afresh(hurry).choose(state, need),
    chance,
    worths: (plan, state, unknown) => adviceOn(plan, state, false, unknown),
    run,
    stakes: (series, state) => orNull(() => stakesIn(series, state)),
  };
}

export const SOLVER: Solver = solverWithin();
