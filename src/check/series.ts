import type { Ratio } from "../dice/fraction.ts";
import { chanceOf, fraction, lcm } from "../dice/fraction.ts";
import { Budget } from "../dice/odds/budget.ts";
import { leftIn } from "./choices.ts";
import { barring, start, take } from "./machine.ts";
import type { Cost, Plan, PlannedOffer } from "./plan.ts";
import { unwanted } from "./run.ts";
import type { State } from "./state.ts";
import type { Count, Node } from "./tree.ts";
import { Tree } from "./tree.ts";
/* M5: a run of checks, with each resource spent where it does the whole run most good. */

/** Plain data, so that another thread can solve it. The offers that are wanted are those that may be used. */
export interface Series {
  /** The checks as they take turns, over and over; and as they are the first time round. */
  plans: Plan[];
  opening: Plan[];
  /** It is won with this many successes before this many failures. */
  successes: number;
  failures: number;
  /** A 20 wins it, and a 1 is two failures. */
  deathSaves: boolean;
  /** Pools that are full again for each check, by `poolKey`. */
  renewed: string[];
}

export function poolKey({ by }: Pick<PlannedOffer, "by">, { pool, party }: Pick<Cost, "pool" | "party">): string {
  return party ? pool : `${by} ${pool}`;
}

/** What is left in all the pools is one number, in which each has a digit of its own. */
interface Digit {
  stride: number;
  base: number;
}

interface Check {
  tree: Tree;
  root: Node;
  prices: (Digit & { amount: number })[][];
}

/** The run at one tally. A node's worth is a number of parts in its own `parts` times `scale`. */
interface Tally {
  check: Check;
  scale: bigint;
  next: Record<Count, { tally: Tally; factor: bigint } | bigint>;
  worths: Map<number, (bigint | undefined)[]>;
}

/** In the units of a `Budget`. */
const NODE_COST = 300;

class Solution {
  readonly first: Tally;
  readonly full: number;
  private readonly series: Series;
  private readonly digits = new Map<string, Digit>();
  private readonly checks = new Map<Plan, Check>();
  private readonly tallies = new Map<string, Tally>();
  private readonly budget = new Budget();

  /** `taken` are the offers that the first check has already paid for. */
  constructor(series: Series, taken: readonly number[] = []) {
    this.series = series;
    let [stride, full] = [1, 0];
    for (const [key, left] of scarcePools(series, taken)) {
      this.digits.set(key, { stride, base: left + 1 });
      full += stride * left;
      stride *= left + 1;
    }
    if (!Number.isSafeInteger(stride)) this.budget.spend(Number.POSITIVE_INFINITY);
    this.full = full;
    this.first = this.tallyAt(0, 0);
  }

  /** About a microsecond's work each. */
  get steps(): number {
    return Math.ceil(this.budget.spent / 1000);
  }

  get cut(): boolean {
    return [...this.checks.values()].some(({ tree }) => tree.cut);
  }

  /** The chance of the whole run from a node of its first check. */
  chanceFrom(node: Node, left = this.full): Ratio {
    return [this.worth(this.first, node, left), node.parts * this.first.scale];
  }

  /** What is left after an offer; nothing if it cannot be paid for. */
  paid({ prices }: Check, offer: number, left: number): number | undefined {
    let rest = left;
    for (const { stride, base, amount } of prices[offer] ?? []) {
      if (Math.floor(rest / stride) % base < amount) return undefined;
      rest -= stride * amount;
    }
    return rest;
  }

  private checkOf(plan: Plan): Check {
    let check = this.checks.get(plan);
    if (!check) {
      const tree = new Tree(plan, this.series.deathSaves).afresh(this.budget);
      const prices = plan.offers.map((offer) =>
        offer.costs.flatMap((cost) => {
          const digit = this.digits.get(poolKey(offer, cost));
          return digit ? { ...digit, amount: cost.amount } : [];
        }),
      );
      check = { tree, root: tree.valueAt(start(plan, unwanted(plan))), prices };
      this.checks.set(plan, check);
    }
    return check;
  }

  private tallyAt(won: number, lost: number): Tally {
    const known = this.tallies.get(`${won} ${lost}`);
    if (known) return known;
    const { plans, opening, successes, failures, deathSaves } = this.series;
    const reach = (more: number, worse: number): Tally | bigint =>
      won + more >= successes ? 1n : lost + worse >= failures ? 0n : this.tallyAt(won + more, lost + worse);
    const [success, failure] = [reach(1, 0), reach(0, 1)];
    const ends = { success, failure, best: deathSaves ? 1n : success, worst: deathSaves ? reach(0, 2) : failure };
    const partsOf = (end: Tally | bigint): bigint => (typeof end === "bigint" ? 1n : end.scale * end.check.root.parts);
    const scale = Object.values(ends).map(partsOf).reduce(lcm);
    const linked = (end: Tally | bigint): Tally["next"][Count] =>
      typeof end === "bigint" ? end * scale : { tally: end, factor: scale / partsOf(end) };
    const tally = {
      check: this.checkOf(opening[won + lost] ?? (plans[(won + lost) % plans.length] as Plan)),
      scale,
      next: { success: linked(success), failure: linked(failure), best: linked(ends.best), worst: linked(ends.worst) },
      worths: new Map(),
    };
    this.tallies.set(`${won} ${lost}`, tally);
    return tally;
  }

  private worthsAt(tally: Tally, left: number): (bigint | undefined)[] {
    let worths = tally.worths.get(left);
    if (!worths) {
      this.budget.spend(NODE_COST + tally.check.tree.size * 10);
      worths = new Array(tally.check.tree.size);
      tally.worths.set(left, worths);
    }
    return worths;
  }

  private worth(tally: Tally, node: Node, left: number, worths = this.worthsAt(tally, left)): bigint {
    let worth = worths[node.id];
    if (worth !== undefined) return worth;
    this.budget.spend(NODE_COST);
    if (node.type === "end") {
      const next = tally.next[node.count];
      worth = typeof next === "bigint" ? next : next.factor * this.worth(next.tally, next.tally.check.root, left);
    } else if (node.type === "dice") {
      worth = 0n;
      this.budget.spend((node.next.length * NODE_COST) / 4);
      for (let place = 0; place < node.next.length; place++)
        worth += (node.weights[place] as bigint) * this.worth(tally, node.next[place] as Node, left, worths);
    } else {
      for (const { offer, next, scale } of node.ways) {
        const rest = offer === null ? left : this.paid(tally.check, offer, left);
        if (rest === undefined) continue;
        const its = scale * this.worth(tally, next, rest, rest === left ? worths : undefined);
        if (worth === undefined || its > worth === node.friendly) worth = its;
        if (node.forced) break;
      }
    }
    worths[node.id] = worth;
    return worth ?? 0n;
  }
}

/** Each pool that could run out in the course of the run, with what it holds now. */
function scarcePools(
  { plans, opening, successes, failures, renewed }: Series,
  taken: readonly number[],
): Map<string, number> {
  const [held, needed] = [new Map<string, number>(), new Map<string, number>()];
  for (const [place, plan] of [...opening, ...plans].entries()) {
    for (const offer of plan.offers.filter(({ wanted, automatic }) => wanted || automatic)) {
      for (const cost of offer.costs) {
        const [key, left] = [poolKey(offer, cost), leftIn(plan, place === 0 ? taken : [], offer, cost)];
        held.set(key, Math.min(left, held.get(key) ?? left));
        needed.set(key, (needed.get(key) ?? 0) + cost.amount * Math.ceil((successes + failures - 1) / plans.length));
      }
    }
  }
  return new Map([...held].filter(([key, left]) => !renewed.includes(key) && left < (needed.get(key) ?? 0)));
}

export function oddsOfSeries(series: Series): { success: string; chance: number; cut: boolean; steps: number } {
  const solution = new Solution(series);
  const chance = solution.chanceFrom(solution.first.check.root);
  return { success: fraction(...chance), chance: chanceOf(...chance), cut: solution.cut, steps: solution.steps };
}

/** The whole run's chance if an offer is kept for later, and if it is spent now. */
export interface Stakes {
  offer: string;
  die: number;
  kept: number;
  spent: number;
}

/** For each offer that is open in the run's first check: before its roll, unless another `state` is given. */
export function stakesIn(series: Series, state?: State): Stakes[] {
  const plan = series.opening[0] as Plan;
  const barred = unwanted(plan);
  const open = state ? barring(plan, state, barred) : start(plan, barred);
  const { need } = open;
  if (need.type !== "choice" || need.automatic || open.step !== (state?.step ?? "before-roll")) return [];
  const solution = new Solution(series, open.taken);
  const { check } = solution.first;
  const chanceAt = (next: State, left?: number): number =>
    chanceOf(...solution.chanceFrom(check.tree.valueAt(next), left));
  return need.options.flatMap((option) => {
    const left = solution.paid(check, option.offer, solution.full);
    if (left === undefined) return [];
    const kept = chanceAt(barring(plan, open, [...barred, option.offer]));
    return {
      offer: plan.offers[option.offer]?.id ?? "",
      die: option.die,
      kept,
      spent: chanceAt(take(plan, open, option), left),
    };
  });
}
