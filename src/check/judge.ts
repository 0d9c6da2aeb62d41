import type { Outcome } from "../rules/conditions.ts";
import type { Band } from "../rules/degrees.ts";
import { bandFor, decidedBand } from "../rules/degrees.ts";
import { lowWins } from "../rules/die.ts";
import type { Plan, RollPlan } from "./plan.ts";
import type { Judged, State } from "./state.ts";
import { NONE } from "./state.ts";

/* Step 7. */

function outcomeOf(plan: Plan, state: State, margin: number): Outcome {
  const theirs = plan.target.dc === null ? state.opponent?.critical : null;
  if (theirs) return theirs === "success" ? "failure" : "success";
  return margin >= (plan.exceed ? 1 : 0) ? "success" : "failure";
}

/** Gives a check the outcome that something other than its margin has decided on. */
function decide(judged: Judged, { degrees }: RollPlan, outcome: Outcome, critical = judged.critical): void {
  judged.outcome = outcome;
  judged.critical = critical === outcome ? critical : null;
  if (degrees) judged.band = decidedBand(degrees, judged.band, outcome, judged.critical !== null);
}

/** The critical that the die itself shows, whatever it is rolled against. */
export function criticalOf(rollPlan: RollPlan, { kept: roll, die }: State): Outcome | null {
  const { criticalFrom, criticalFailure, failsUpTo = 1 } = rollPlan;
  if (roll > 0 && criticalFrom !== null && 20 - Math.abs(die.best - roll) >= criticalFrom) return "success";
  return roll > 0 && criticalFailure && Math.abs(roll - die.worst) < failsUpTo ? "failure" : null;
}

/** What the roll under way comes to by its dice and offers. */
export function judgeRoll(plan: Plan, state: State): Judged {
  const rollPlan = plan.rolls[state.roll] as RollPlan;
  const { floor, least, degrees, fails } = rollPlan;
  const { kept: roll, die } = state;
  const better = lowWins(die) ? -1 : 1;
  const sum = Math.max(roll, floor?.value ?? 0) + better * state.bonus;
  const result = least ? Math.max(sum, least.value) : sum;
  const critical = criticalOf(rollPlan, state);
  const judged: Judged = { roll, result, dc: null, margin: null, band: null, outcome: null, critical };
  if (state.roll < plan.rolls.length - 1) return judged;

  const { ruling } = plan.target;
  let dc = plan.target.dc ?? state.opponent?.result ?? null;
  if (dc !== null) {
    dc += better * state.raised;
    for (const change of plan.dcChanges) dc += better * change.value;
    const margin = better > 0 ? result - dc : dc - result;
    judged.dc = dc;
    judged.margin = margin;
    judged.outcome = outcomeOf(plan, state, margin);
    if (degrees) {
      const contested = judged.outcome;
      judged.band = bandFor(degrees, die, roll, margin - Number(plan.exceed));
      const band = degrees.bands[judged.band] as Band;
      [judged.outcome, judged.critical] = [band.outcome, band.critical ? band.outcome : null];
      if (plan.target.dc === null && state.opponent?.critical) decide(judged, rollPlan, contested);
    }
    if (critical) decide(judged, rollPlan, critical, critical);
    if (rollPlan.decisive && (roll === die.best || roll === die.worst))
      decide(judged, rollPlan, roll === die.best ? "success" : "failure");
    if (fails) decide(judged, rollPlan, "failure");
  } else if (ruling) decide(judged, rollPlan, ruling);
  else return judged;
  for (const index of state.confirming ? NONE : state.taken)
    if (plan.offers[index]?.succeed && plan.offers[index]?.roll === state.roll) decide(judged, rollPlan, "success");
  return judged;
}

export function judge(plan: Plan, state: State): Judged {
  const rollPlan = plan.rolls[state.roll] as RollPlan;
  const { confirming, step } = state;
  const judged = confirming ? { ...confirming } : judgeRoll(plan, state);
  // With no DC, it is for the GM to say whether the second roll would have hit.
  const again = confirming && step === "done" ? judgeRoll(plan, state).outcome : null;
  if (judged.outcome && again && again !== judged.outcome) decide(judged, rollPlan, judged.outcome, null);
  const overruled = step === "done" ? plan.overruled : null;
  if (overruled && overruled !== judged.outcome) decide(judged, rollPlan, overruled);
  if (rollPlan.hitsAreCritical && judged.roll > 0 && judged.outcome === "success" && !judged.critical)
    decide(judged, rollPlan, "success", "success");
  if (rollPlan.noCritical && judged.critical === "success") decide(judged, rollPlan, "success", null);
  return judged;
}

export function degreeIn({ degrees }: RollPlan, judged: Judged | undefined): string | null {
  return degrees?.bands[judged?.band ?? -1]?.name ?? null;
}
