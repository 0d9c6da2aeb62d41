import { actorsRoll, type Plan } from "../../check/plan.ts";
import { planOffers } from "../../check/planning/offers.ts";
import { addSources } from "../../check/planning/planner.ts";
import { givenDc } from "../../check/planning/target.ts";
import { addModifier, splitBonus, termValue } from "../../check/sources.ts";
import { sceneFor, settlePlan } from "../../resolve/calls.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Call, Involved, Step, Wanted } from "../../resolve/steps.ts";
import { withNumbers } from "../../rules/numbers.ts";
import type { Amendment } from "../entry.ts";

/* The first step of a resolution, as it would have been had an amendment been said in time. */

/** The same step, with more offers named for it. */
export function wantingStep(step: Step, wanted: readonly Wanted[], confirmed?: boolean): Step {
  const wanting = <T extends Involved>(involved: T): T => ({
    ...involved,
    wanted: [...involved.wanted, ...wanted],
    confirmed: confirmed || involved.confirmed,
  });
  if (step.do === "check") return { ...step, call: wanting(step.call) };
  return "occasion" in step
    ? { ...step, occasion: { ...step.occasion, involved: wanting(step.occasion.involved) } }
    : step;
}

/** New numbers are a new question, which an earlier overruling did not answer. */
function renumbers({ dc, adv = [], dis = [], bonus = [] }: Amendment): boolean {
  return dc !== undefined || adv.length + dis.length + bonus.length > 0;
}

export function liftsOverruling(earlier: readonly Amendment[], amendment: Amendment): boolean {
  const last = earlier.findLast((each) => each.outcome || renumbers(each));
  return last?.outcome !== undefined && !amendment.outcome && renumbers(amendment);
}

function changedCall(call: Call, amendment: Amendment): Call {
  const { dc, adv = [], dis = [], bonus = [], outcome } = amendment;
  const ask = { ...call.ask, adv: [...(call.ask.adv ?? []), ...adv], dis: [...(call.ask.dis ?? []), ...dis] };
  return {
    ...call,
    ask: dc === undefined ? ask : { ...ask, dc, opposed: undefined, defend: undefined },
    lent: [...call.lent, ...bonus.map((each) => ({ bonus: each }))],
    overruled: outcome ?? (renumbers(amendment) ? undefined : call.overruled),
    amended: true,
  };
}

/** Format 1 kept a check's numbers and not what was asked for, so there it is the numbers that are changed. */
function changedPlan(resolver: Resolver, original: Plan, call: Call, amendment: Amendment): Plan {
  const { rules } = resolver;
  const plan = structuredClone(original);
  const roll = actorsRoll(plan);
  addSources(roll, amendment);
  for (const bonus of amendment.bonus ?? []) {
    const [source, notation] = splitBonus(
      bonus,
      roll.modifiers.map((term) => term.source),
    );
    addModifier(roll, { source, value: termValue(withNumbers(notation, resolver.character(call.who).sheet, rules)) });
  }
  if (amendment.dc !== undefined) plan.target = givenDc(amendment.dc, roll.traits.kind, rules);
  const named = amendment.wanted?.length ? planOffers(plan.rolls, sceneFor(resolver, call)) : [];
  plan.offers.push(...named.filter(({ id }) => !plan.offers.some((offer) => offer.id === id)));
  return settlePlan(resolver, call, plan);
}

export function changedStep(resolver: Resolver, original: Step, amendment: Amendment): Step {
  const step = wantingStep(original, amendment.wanted ?? [], amendment.confirmed);
  if (step.do !== "check") return step;
  const call = changedCall(step.call, amendment);
  return { ...step, call, plan: step.plan && changedPlan(resolver, step.plan, call, amendment) };
}
