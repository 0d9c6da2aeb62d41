import Tinypool from "tinypool";
import { refuse } from "../base/error.ts";
import { remember, rememberFor } from "../base/memo.ts";
import type { Plan } from "../check/plan.ts";
import { SOLVER, type Solver, solverWithin } from "../check/solver.ts";
import { Budget } from "../dice/odds/budget.ts";
import { type Dice, secureDice } from "../dice/source.ts";
import type { Means } from "../game/decide.ts";
import { hashed } from "../store/seats.ts";
import { DIST } from "./dist.ts";
import { type Answer, answerOf, type Job } from "./solver-thread.ts";

/* Best play can take seconds, so the server has other threads do it, and no seat's odds hold up another's tap. */

/** The share of the work limit, a few milliseconds, that a tap may use without leaving this thread. */
const QUICK = 1 / 200;
const MOST_CHANCES = 5000;

/** Stops a command that needs an answer from another thread. */
class Unsolved {
  readonly job: Job;

  constructor(job: Job) {
    this.job = job;
  }
}

interface Chance {
  value: number | null;
  solved?: Promise<void>;
  known?: boolean;
}

function newPool(): Tinypool {
  const filename = new URL("bin/solver.js", DIST).href;
  return new Tinypool({ filename, minThreads: 0, maxThreads: 2, idleTimeout: 3_600_000 });
}

/** Each of the dice that it gives shows the same faces, so that stopping a command does not roll it again. */
function repeatableDice(): () => Dice {
  const faces = new Map<number, number[]>();
  return () => {
    const used = new Map<number, number>();
    return {
      typed: 0,
      roll(sides) {
        const [rolled, place] = [faces.get(sides) ?? [], used.get(sides) ?? 0];
        if (place === rolled.length) rolled.push(secureDice.roll(sides));
        faces.set(sides, rolled);
        used.set(sides, place + 1);
        return rolled[place] as number;
      },
    };
  };
}

export class Solving {
  /** A tap never waits behind odds that are only shown. */
  private readonly pools = { taps: newPool(), views: newPool() };
  private readonly byHash = remember((): Chance => ({ value: null }), MOST_CHANCES);
  private readonly chanceOf = rememberFor((plan: Plan) => this.byHash(hashed(JSON.stringify(plan))));
  private closed = false;

  /** For views: a chance that is not known yet is null, and `onSolved` is called once it is. */
  showing(onSolved: (solved: Promise<void>) => void): Solver {
    const chance = (plan: Plan): number | null => {
      const found = this.chanceOf(plan);
      found.solved ??= this.solve(plan, found);
      if (!found.known) onSolved(found.solved);
      return found.value;
    };
    return { ...SOLVER, chance };
  }

  /** Makes a view twice: once to learn which chances it needs, and then with them. */
  async withChances<T>(view: (solver: Solver) => T): Promise<T> {
    const needed: Promise<void>[] = [];
    const first = view(this.showing((solved) => needed.push(solved)));
    await Promise.all(needed);
    return needed.length > 0 ? view(this.showing(() => {})) : first;
  }

  /** Runs a command. Where it needs more than a moment's solving, it is stopped, and run again with the answer. */
  async decided<T>(run: (means: () => Means) => Promise<T>): Promise<T> {
    const answers = new Map<string, Answer>();
    const ask =
      (name: keyof Solver) =>
      (...args: unknown[]): never => {
        const [job, hurry] = [{ name, args }, new Budget(QUICK)];
        const answer = (answers.size > 0 && answers.get(JSON.stringify(job))) || answerOf(job, solverWithin(hurry));
        if (hurry.overdrawn) throw new Unsolved(job);
        return "value" in answer ? (answer.value as never) : refuse(answer.code, answer.message);
      };
    const [solver, dice] = [{ ...SOLVER, advice: ask("advice"), choice: ask("choice") }, repeatableDice()];
    for (;;) {
      try {
        return await run(() => ({ solver, random: dice() }));
      } catch (thrown) {
        if (!(thrown instanceof Unsolved)) throw thrown;
        answers.set(JSON.stringify(thrown.job), await this.pools.taps.run(thrown.job));
      }
    }
  }

  close(): void {
    this.closed = true;
    for (const pool of Object.values(this.pools)) pool.destroy().catch(console.error);
  }

  private async solve(plan: Plan, chance: Chance): Promise<void> {
    try {
      const answer: Answer = await this.pools.views.run({ name: "chance", args: [plan] } satisfies Job);
      if ("value" in answer && typeof answer.value === "number") chance.value = answer.value;
    } catch (fault) {
      if (!this.closed) console.error(fault);
    }
    chance.known = true;
  }
}
