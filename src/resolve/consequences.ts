import { actorsRoll, type Plan } from "../check/plan.ts";
import { addDamage } from "../check/planning/attack.ts";
import type { CheckReport } from "../check/report.ts";
import type { Run } from "../check/run.ts";
import { takenFor } from "../check/state.ts";
import { INITIATIVE } from "../rules/conditions.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { harmOf, newHarm, ORDINARY } from "./harm.ts";
import type { Resolver } from "./resolver.ts";
import { HALVED } from "./secrecy.ts";
import {
  type Call,
  type Doing,
  type Harm,
  type Id,
  type Occasion,
  resultSteps,
  type Step,
  unsaid,
  windowStep,
} from "./steps.ts";

/* Step 9 of a check: what follows from its final roll, once. */

type Check = NonNullable<Occasion["check"]>;

/** What comes of an action, or of a weapon that does more than damage. */
function doingIn({ doing, who, wanted }: Call, plan: Plan): Doing | undefined {
  const { rider, text } = plan.attack ?? {};
  // A save is repeated against the DC that it was made against, which the GM may have given or amended.
  if (doing?.deed.save && plan.target.dc !== null) return { ...doing, deed: { ...doing.deed, dc: plan.target.dc } };
  if (doing || !(rider || text)) return doing;
  return { name: actorsRoll(plan).traits.name, by: who, numbers: {}, deed: { rider }, text, said: unsaid(0, wanted) };
}

function harmIn(rules: Ruleset, id: Id, call: Call, run: Run, { outcome, critical }: CheckReport): Harm | null {
  const { who, vs, doing, ends } = call;
  const { attack } = run.plan;
  const { half, drain } = doing?.deed ?? {};
  if (attack) {
    // With no DC the damage is rolled too, in case the GM calls it a hit.
    const missed = outcome === "failure" || critical === "failure";
    if (missed && !half && !attack.half) return null;
    const harm = newHarm(id, who, vs, attack, [...attack.damage]);
    for (const { damage } of missed ? [] : takenFor(run.plan, run.state))
      if (damage) addDamage(harm.dice, damage, rules);
    [harm.drain, harm.cuts] = [drain, missed ? [HALVED] : undefined];
    return harm;
  }
  if (actorsRoll(run.plan).traits.kind !== "save" || ends || !(outcome === "failure" || (outcome && half))) return null;
  return doing
    ? { ...harmOf(id, doing, who), cuts: outcome === "success" ? [HALVED] : undefined }
    : newHarm(id, vs, who, ORDINARY, []);
}

export function occasionOf(
  rules: Ruleset,
  id: Id,
  call: Call,
  run: Run,
  report: CheckReport,
): Occasion & { check: Check } {
  const { who, vs, allies, foes, lent, wanted, ends, depth = 0 } = call;
  const { roll, outcome, critical, title, result, mode, die, degree, margin } = report;
  const { traits, hides } = actorsRoll(run.plan);
  const doing = doingIn(call, run.plan);
  const hit = outcome === (traits.kind === "save" ? "failure" : "success");
  return {
    involved: { who, vs, allies, foes, lent, wanted },
    moment: { traits, roll, outcome, critical, mode, die, degree, margin },
    check: { id, title, result, secret: call.secret ?? false, hidden: hides === "roll" || undefined },
    harm: harmIn(rules, id, call, run, report),
    depth,
    result: doing && outcome ? { doing, to: call.target ?? vs, hit, degree } : undefined,
    ends,
  };
}

/** The steps that follow a check. An attack's damage is rolled first, since it is shown with the check. */
export function stepsAfter(resolver: Resolver, occasion: Occasion & { check: Check }): Step[] {
  const { harm, check, moment } = occasion;
  if (harm?.dice.length && moment.outcome !== "failure") return [windowStep(check.id, "hit", occasion)];
  if (harm?.dice.length || harm?.parts.length)
    return [{ do: "roll-damage", id: harm.id, harm, occasion: { ...occasion, harm: null } }];
  return consequencesOf(resolver, occasion, check);
}

export function consequenceSteps(secretOrNot: Occasion, check: Check): Step[] {
  const occasion = check.secret ? { ...secretOrNot, check: { ...check, secret: false } } : secretOrNot;
  const { involved, moment, harm, ends } = occasion;
  const { id, result } = check;
  const steps: Step[] = [windowStep(id, "checked", occasion)];
  if (moment.traits?.name === INITIATIVE && result !== null)
    steps.unshift({ do: "initiative", id: `${id}/initiative`, who: involved.who, result });
  if (harm?.to && moment.outcome) steps.push(windowStep(harm.id, "before-damage", occasion));
  else steps.push(...resultSteps(id, occasion));
  if (ends && ends.on === moment.outcome)
    steps.push({ do: "release", id: `${id}/release`, who: involved.who, key: ends.key });
  return steps;
}

/** A secret roll has no consequences until it is revealed. */
export function consequencesOf(resolver: Resolver, occasion: Occasion, check: Check): Step[] {
  const queue = consequenceSteps(occasion, check);
  if (!check.secret) return queue;
  withhold(resolver, check.id, queue);
  return [];
}

/** Keeps steps until the GM reveals their check. With `sources`, they are only some of what follows it. */
export function withhold(resolver: Resolver, id: Id, queue: Step[], sources?: string[]): void {
  const resolution = { ...resolver.resolution, queue, dice: [], faces: [], real: null };
  resolver.record({ type: "withheld", id, resolution, sources });
}
