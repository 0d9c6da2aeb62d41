import { hasDc } from "../../check/plan.ts";
import type { Solver } from "../../check/solver.ts";
import { secretsIn } from "../../resolve/calls.ts";
import { unknownIn } from "../../resolve/check-step.ts";
import { sameWay } from "../../resolve/choices.ts";
import { runSoFar } from "../../resolve/reports.ts";
import { isBlind } from "../../resolve/secrecy.ts";
import { Sketch } from "../../resolve/sketch.ts";
import type { Question, Resolution } from "../../resolve/steps.ts";
import type { GameState, Seat } from "../state.ts";
import { runAhead, stakesAhead, stakesText } from "./runs.ts";
/* What an offer in a check is worth, where that was not known when it was asked. */

/** A question with its odds if they have come, and what else is to be said of them. */
export type Weighed = Question & { remark?: string; stakes?: string | null };

export function weighed(
  state: GameState,
  resolution: Resolution,
  questions: readonly Question[],
  seat: Seat,
  solver: Solver,
): Weighed[] {
  const [step] = resolution.queue;
  const sketch = new Sketch(state, resolution.guests);
  const run = step?.do === "check" && questions.some(({ about }) => about === "offer") && runSoFar(resolution, step);
  if (!run || !hasDc(run.plan) || (seat !== "gm" && isBlind(secretsIn(sketch, step.call, run.plan))))
    return [...questions];
  const { plan, state: now } = run;
  const isLate = questions.some((each) => each.about === "offer" && each.odds === null);
  const advice = isLate
    ? solver.worths(plan, now, resolution.asking === "late" ? unknownIn(sketch, plan) : [])
    : undefined;
  const ahead = runAhead(state, seat, step.call, plan);
  const stakes = ahead && stakesAhead(ahead, solver, now);
  return questions.map((question) => {
    if (question.about !== "offer") return question;
    const told =
      ahead && question.holder === step.call.who ? stakesText(ahead, stakes, (each) => sameWay(each, question)) : null;
    if (question.odds || advice === undefined) return { ...question, stakes: told };
    const found = advice?.find(({ offer, die }) => sameWay({ offer: plan.offers[offer]?.id ?? "", die }, question));
    const remark = advice && !found ? "It cannot help." : found?.odds ? undefined : "Its odds could not be worked out.";
    return { ...question, odds: found?.odds ?? null, aim: found?.aim, together: found?.together, remark, stakes: told };
  });
}
