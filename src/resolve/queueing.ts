import { positionOf, Wait } from "./hands.ts";
import type { Resolver } from "./resolver.ts";
import { type Id, type Resolution, recipientOf, type Step } from "./steps.ts";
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

/** The character whose earlier blow it is waiting for, if that is all that it waits for. */
export function behind({ need }: Pick<Resolution, "need">): Id | undefined {
  return need?.type === "choice" ? need.behind : undefined;
}

export function waitInLine(resolver: Resolver, step: Step): void {
  const who = resolver.world.waiting.length > 0 ? patientOf(step) : null;
  if (!resolver.has(who) || !hasBlowWaiting(resolver.world, who)) return;
  resolver.record({ type: "queued", who: resolver.who(who) });
  throw new Wait({ type: "choice", step: step.id, at: positionOf(step.id), questions: [], behind: who });
}
