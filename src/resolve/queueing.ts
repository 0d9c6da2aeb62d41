import { sameName } from "../base/names.ts";
import { actorsRoll, type Plan } from "../check/plan.ts";
import { isForOneCheck } from "../rules/kinds.ts";
import { givenEffects } from "./character.ts";
import { positionOf, Wait } from "./hands.ts";
import type { Resolver } from "./resolver.ts";
import { type CheckStep, type Id, type Resolution, recipientOf, type Step } from "./steps.ts";
import type { World } from "./world.ts";

/* Play goes on while a blow waits for an answer. Later damage and healing for its target land after it. */

/** Whose hit points a step is about to change. */
function patientOf(step: Step): Id | null {
  if (step.do === "window")
    return step.window === "before-damage" && !step.triggered ? (step.occasion.harm?.to ?? null) : null;
  if (step.do === "result") return step.doing.healing ? step.to : null;
  if (step.do !== "operation" || !(step.operation.heal || step.operation.hitDice)) return null;
  return recipientOf(step);
}

/** Whether a blow has taken their last hit point, and only an answer to it can keep them up. */
export function isDropping({ waiting }: World, who: Id): boolean {
  return waiting.some(
    ({ queue: [step] }) => step?.do === "window" && step.window === "dropping" && step.occasion.harm?.to === who,
  );
}

export function hasBlowWaiting({ waiting }: World, who: Id): boolean {
  return waiting.some(({ need, queue: [step] }) => {
    const harm =
      step?.do === "window" && (step.window === "before-damage" || step.window === "dropping") && step.occasion.harm;
    return harm && harm.to === who && harm.parts.length > 0 && !behind({ need });
  });
}

/** The character whose earlier blow or check it is waiting for, if that is all that it waits for. */
export function behind({ need }: Pick<Resolution, "need">): Id | undefined {
  return need?.type === "choice" ? need.behind : undefined;
}

/** Whether one of their checks has begun, and has yet to set off what follows it. */
export function hasCheckWaiting({ waiting }: World, who: Id): boolean {
  return waiting.some(({ queue: [step] }) =>
    step?.do === "check"
      ? step.plan && !step.call.secret && step.call.who === who
      : step?.do === "roll-damage" && step.occasion.check && step.occasion.involved.who === who,
  );
}

function queue(step: Step, behind: Id): never {
  throw new Wait({ type: "choice", step: step.id, at: positionOf(step.id), questions: [], behind });
}

/** A check is not made while an earlier one may yet answer it (F4), or use up what it would be made with, such as Help. */
export function waitForEarlierCheck(resolver: Resolver, step: CheckStep, plan: Plan): void {
  const { world, resolution, circumstances } = resolver;
  const { who, secret } = step.call;
  if (world.waiting.length === 0 || resolver.isGuest(who)) return;
  const { advantages, disadvantages, modifiers } = actorsRoll(plan);
  const sources = [...advantages, ...disadvantages, ...modifiers.map(({ source }) => source)];
  const usesUp = givenEffects(resolver.character(who), world.rules).some(
    (effect) => isForOneCheck(effect) && sources.some((source) => sameName(source, effect.name)),
  );
  const first = usesUp && hasCheckWaiting(world, who) ? who : resolver.mayRideOn(step.call, plan);
  if (!first) return;
  if (!secret && resolution.seq === circumstances.seq) resolver.record({ type: "held-back", who: resolver.who(who) });
  queue(step, first);
}

export function waitInLine(resolver: Resolver, step: Step): void {
  const who = resolver.world.waiting.length > 0 ? patientOf(step) : null;
  if (!resolver.has(who) || !hasBlowWaiting(resolver.world, who)) return;
  resolver.record({ type: "queued", who: resolver.who(who) });
  queue(step, who);
}
