import { attempt, CheckwrightError, type ErrorCode } from "../base/error.ts";
import { SOLVER, type Solver } from "../check/solver.ts";

export interface Job {
  name: keyof Solver;
  args: unknown[];
}

export type Answer = { value: unknown } | { code: ErrorCode; message: string };

export function answerOf({ name, args }: Job, solver: Solver): Answer {
  const value = attempt(() => Reflect.apply(solver[name], solver, args));
  return value instanceof CheckwrightError ? { code: value.code, message: value.message } : { value };
}

/** What a worker thread runs. */
export function work(job: Job): Answer {
  return answerOf(job, SOLVER);
}
