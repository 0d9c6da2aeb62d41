import { actorsRoll } from "../check/plan.ts";
import { sameWay } from "./choices.ts";
import { isAboutHarm, partiesTo } from "./reach.ts";
import type { Resolver } from "./resolver.ts";
import type { CheckStep, Question, WindowStep } from "./steps.ts";
import type { About } from "./world.ts";

/* A11: offers that nobody waits for. */

export function aboutOf(step: CheckStep | WindowStep): About | undefined {
  if (step.do === "check") {
    const title = step.plan && actorsRoll(step.plan).title;
    return { step: step.id, subject: step.call.who, other: step.call.vs, hurt: false, title };
  }
  const [subject, other] = partiesTo(step.window, step.occasion);
  const title = step.occasion.check?.title ?? null;
  return subject ? { step: step.id, subject, other, hurt: isAboutHarm(step.window), title } : undefined;
}

/** Leaves offers on their holders' screens, together with any that the same step left before. */
export function interrupt(resolver: Resolver, at: CheckStep | WindowStep, passed: Question[]): void {
  const about = passed.length > 0 && aboutOf(at);
  if (!about) return;
  const { step } = about;
  const { id: resolution, seq } = resolver.resolution;
  const earlier = resolver.world.interruptions.find((each) => each.step === step)?.questions ?? [];
  const questions = [...earlier.filter((old) => !passed.some((question) => sameWay(question, old))), ...passed];
  const interruption = { ...about, id: `${step}/offers`, seq, resolution, questions, asked: false };
  resolver.record({ type: "offered", interruption });
}
