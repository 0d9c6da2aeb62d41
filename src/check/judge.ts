import type { Outcome } from "../rules/conditions.ts";
import type { Plan, RollPlan } from "./plan.ts";
import type { Judged, State } from "./state.ts";

/** Step 7. */
export function judge(plan: Plan, state: State): Judged {
  const { floor, least, criticalFrom, criticalFailure, hitsAreCritical, fails, decisive } = plan.rolls[
    state.roll
  ] as RollPlan;
  const roll = state.kept;
  const sum = Math.max(roll, floor?.value ?? 0) + state.bonus;
  const result = least ? Math.max(sum, least.value) : sum;
  let critical: Outcome | null = null;
  if (criticalFrom !== null && roll >= criticalFrom) critical = "success";
  else if (criticalFailure && roll === 1) critical = "failure";

  const actors = state.roll === plan.rolls.length - 1;
  const ruling = actors ? plan.target.ruling : null;
  const overruled = state.step === "done" ? plan.overruled : null;
  let dc = actors ? (plan.target.dc ?? state.opponent?.result ?? null) : null;
  let outcome = ruling;
  if (dc !== null) {
    dc += state.raised;
    for (const change of plan.dcChanges) dc += change.value;
    outcome = (plan.exceed ? result > dc : result >= dc) ? "success" : "failure";
    if (plan.target.dc === null && state.opponent?.critical)
      outcome = state.opponent.critical === "success" ? "failure" : "success";
    if (critical) outcome = critical;
    if (decisive && (roll === 1 || roll === 20)) outcome = roll === 1 ? "failure" : "success";
  }
  if (!outcome)
    return { roll, result, dc, outcome: overruled, critical: overruled && critical !== overruled ? null : critical };
  if (fails && !ruling) outcome = "failure";
  for (const index of state.taken)
    if (plan.offers[index]?.succeed && plan.offers[index]?.roll === state.roll) outcome = "success";
  if (overruled) outcome = overruled;
  if (hitsAreCritical && roll > 0 && outcome === "success") critical = "success";
  return { roll, result, dc, outcome, critical: critical === outcome ? critical : null };
}
