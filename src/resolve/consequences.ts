import { actorsRoll, type Plan } from "../check/plan.ts";
import type { CheckReport } from "../check/report.ts";
import { INITIATIVE } from "../rules/conditions.ts";
import type { Nature } from "../rules/damage.ts";
import type { Resolver } from "./resolver.ts";
import { type Call, type Id, newHarm, type Occasion, type Step, windowStep } from "./steps.ts";

/* Step 9 of a check: what follows from its final roll, once. */

const ORDINARY: Nature = { magical: false, spell: false, material: null };
type Check = NonNullable<Occasion["check"]>;

export function occasionOf(id: Id, call: Call, plan: Plan, report: CheckReport): Occasion & { check: Check } {
  const { who, vs, allies, foes, lent, wanted } = call;
  const { roll, outcome, critical, title, result } = report;
  const { attack } = plan;
  const { traits } = actorsRoll(plan);
  let harm = null;
  // With no DC the damage is rolled too, in case the GM calls it a hit.
  if (attack && outcome !== "failure" && critical !== "failure") harm = newHarm(id, who, vs, attack, attack.damage);
  else if (traits.kind === "save" && outcome === "failure") harm = newHarm(id, vs, who, ORDINARY, []);
  return {
    involved: { who, vs, allies, foes, lent, wanted },
    moment: { traits, roll, outcome, critical },
    check: { id, title, result, secret: call.secret ?? false },
    harm,
    depth: 0,
  };
}

/** The steps that follow a check. An attack's damage is rolled first, since it is shown with the check. */
export function stepsAfter(resolver: Resolver, occasion: Occasion & { check: Check }): Step[] {
  const { harm, check } = occasion;
  return harm?.dice.length ? [windowStep(check.id, "hit", occasion)] : consequencesOf(resolver, occasion, check);
}

export function consequenceSteps(secretOrNot: Occasion, check: Check): Step[] {
  const occasion = check.secret ? { ...secretOrNot, check: { ...check, secret: false } } : secretOrNot;
  const { involved, moment, harm } = occasion;
  const { id, result } = check;
  const steps: Step[] = [windowStep(id, "checked", occasion)];
  if (moment.traits?.name === INITIATIVE && result !== null)
    steps.unshift({ do: "initiative", id: `${id}/initiative`, who: involved.who, result });
  if (harm?.to && moment.outcome) steps.push(windowStep(harm.id, "before-damage", occasion));
  return steps;
}

/** A secret roll has no consequences until it is revealed. */
export function consequencesOf(resolver: Resolver, occasion: Occasion, check: Check): Step[] {
  const queue = consequenceSteps(occasion, check);
  if (!check.secret) return queue;
  const resolution = { ...resolver.resolution, queue, dice: [], faces: [], real: null };
  resolver.record({ type: "withheld", id: check.id, resolution });
  return [];
}
