import { Tinypool } from "tinypool";
import { refuse } from "../base/error.ts";
import { remember, rememberFor } from "../base/memo.ts";
import { SOLVER, type Solver, solverWithin } from "../check/solver.ts";
import { Budget } from "../dice/odds/budget.ts";
import { type Dice, secureDice } from "../dice/source.ts";
import type { Means } from "../game/decide.ts";
import { hashed } from "../store/seats.ts";
import { DIST } from "./dist.ts";
import { type Answer, answerOf, type Job } from "./solver-thread.ts";

/* Best play can take seconds, so the server has other threads do it, and no seat's odds hold up another's tap. */

/** The share of the work limit, about a millisecond, that a tap may use without leaving this thread. */
const QUICK = 1 / 600;
const MOST_ANSWERS = 5000;

/** Stops a command that needs an answer from another thread. */
class Unsolved {
  readonly job: Job;

  constructor(job: Job) {
    this.job = job;
  }
}

interface Shown {
  value?: unknown;
  solved?: Promise<void>;
}

const SHOWN = ["chance", "worths", "run", "stakes"] as const;

function newPool(): Tinypool {
  const filename = new URL("bin/solver.js", DIST).href;
  return new Tinypool({ filename, name: "work", minThreads: 0, maxThreads: 2, idleTimeout: 3_600_000 });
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
  private readonly byHash = remember((): Shown => ({}), MOST_ANSWERS);
  /** A plan or a run is large, and the same one is asked about after every tap. */
  private readonly hashOf = rememberFor((asked: object) => hashed(JSON.stringify(asked)));
  private closed = false;

  /** For views: an answer that is not known yet is undefined, and `onSolved` is told when it will be. */
  showing(onSolved: (solved: Promise<void>) => void): Solver {
    const ask =
      (name: keyof Solver) =>
      (asked: object, ...rest: unknown[]): unknown => {
        const found = this.byHash(name + this.hashOf(asked) + JSON.stringify(rest));
        found.solved ??= this.solve({ name, args: [asked, ...rest] }, found);
        if (found.value === undefined) onSolved(found.solved);
        return found.value;
      };
    return { ...SOLVER, ...Object.fromEntries(SHOWN.map((name) => [name, ask(name)])) };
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
        const [plan, state, , unknown, patient] = args;
        // The offer is asked at once, and its odds follow in the view.
        if (hurry.overdrawn && name === "advice" && !patient)
          return Reflect.apply(SOLVER.advice, SOLVER, [plan, state, true, unknown]) as never;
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

  private async solve(job: Job, shown: Shown): Promise<void> {
    try {
      const answer: Answer = await this.pools.views.run(job);
      if ("value" in answer) shown.value = answer.value;
    } catch (fault) {
      if (!this.closed) console.error(fault);
    }
    shown.value ??= null;
  }
}
