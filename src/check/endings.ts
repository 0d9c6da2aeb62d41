import { floor } from "../dice/arithmetic.ts";
import { CERTAIN, NEVER, product, type Ratio, sum } from "../dice/fraction.ts";
import type { Budget } from "../dice/odds/budget.ts";
import { distributionWithin } from "../dice/odds/evaluate.ts";
import { shows, totalsOn } from "../rules/die.ts";
import { judge } from "./judge.ts";
import { rolled } from "./machine.ts";
import { Splitter } from "./moments.ts";
import type { Plan } from "./plan.ts";
import { begin, follow, unwanted, wantedDecision } from "./run.ts";
import type { State } from "./state.ts";

/** One way for a check to end, standing for all that what follows it could not tell apart. */
export interface Ended {
  state: State;
  chance: Ratio;
}

type Endings = Map<string, Ended>;

/** What the rules that follow a check ask of it, beside its outcome and degree. */
export interface Asked {
  faces: (readonly number[])[];
  margin: boolean;
}

/** Every way that a check can end when it is `played`. */
export function endingsOf(plan: Plan, asked: Asked, budget: Budget): Ended[] {
  const run = begin(plan, unwanted(plan));
  const known = new Map<string, Endings>();

  const splitter = new Splitter(plan);
  // What follows a check can tell apart the offers that it took, and the roll that was confirmed.
  const keyOf = (state: State): string => {
    const { key, face, margin } = splitter.split(plan, state);
    return [key, face, margin, state.confirming?.roll, state.confirming?.margin, ...state.taken.toSorted()].join();
  };
  const mixed = (branches: readonly (readonly [State, bigint])[], denominator: bigint): Endings => {
    // Most faces lead to the very same endings, which are then weighed once.
    const weights = new Map<Endings, bigint>();
    for (const [next, weight] of branches) {
      const its = from(next);
      weights.set(its, (weights.get(its) ?? 0n) + weight);
    }
    const all: Endings = new Map();
    for (const [its, weight] of weights) {
      budget.tally(its.size, 64);
      for (const [key, { state, chance }] of its)
        all.set(key, { state, chance: sum(all.get(key)?.chance ?? NEVER, product(chance, [weight, denominator])) });
    }
    return all;
  };

  const onward = (state: State, key: string): Endings => {
    const { need } = state;
    if (need.type === "done") return new Map([[key, { state, chance: CERTAIN }]]);
    if (need.type === "dice") {
      const { outcomes, weights, denominator } = distributionWithin(budget, need.notation);
      return mixed(
        outcomes.map((total, place) => [rolled(plan, state, floor(total)), weights[place] ?? 0n]),
        denominator,
      );
    }
    if (need.type === "d20") {
      // A face that is only re-rolled again leads back here, so the other faces share its chance.
      const { outcomes, weights } = totalsOn(state.die.notation);
      const next = outcomes
        .map((total, place) => [rolled(plan, state, total), weights[place] ?? 0n] as const)
        .filter(([each]) => each.need.type !== "d20" || keyOf(each) !== key);
      return mixed(
        next,
        next.reduce((all, [, weight]) => all + weight, 0n),
      );
    }
    Object.assign(run, { state, moves: [] });
    follow(run, wantedDecision(run) ?? { decline: need.options.map(({ offer }) => offer) });
    return from(run.state);
  };

  const from = (state: State): Endings => {
    budget.spend(1000);
    const judged = state.need.type === "done" && judge(plan, state);
    const key = judged
      ? [
          judged.outcome,
          judged.critical,
          judged.band,
          asked.margin && judged.margin,
          ...asked.faces.map((faces) => shows(state.die, faces, judged.roll)),
          ...state.taken,
        ].join()
      : keyOf(state);
    const endings = known.get(key) ?? onward(state, key);
    known.set(key, endings);
    return endings;
  };

  return [...from(run.state).values()];
}
