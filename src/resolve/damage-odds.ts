import { attempt, CheckwrightError } from "../base/error.ts";
import { same } from "../base/same.ts";
import type { DamagePlan } from "../check/plan.ts";
import type { DamageReport } from "../check/report.ts";
import { floor } from "../dice/arithmetic.ts";
import { chanceOf } from "../dice/fraction.ts";
import { Budget, bitsOf } from "../dice/odds/budget.ts";
import type { Distribution } from "../dice/odds/distribution.ts";
import { distributionWithin } from "../dice/odds/evaluate.ts";
import { damageToDrop, takerOf, totalOf } from "./damage.ts";
import { diceIn } from "./harm.ts";
import type { Resolver } from "./resolver.ts";
import type { Harm, Id, Occasion } from "./steps.ts";

/* Every way that some damage can fall. What is made of it is left to damage.ts. */

export type Spread = Distribution<DamageReport[]>;

function partsOf(type: string | null, dice: readonly DamagePlan[], budget: Budget): Distribution<DamageReport> {
  const terms = dice.map(({ dice: notation }) => (/[/.÷]/.test(notation) ? `floor(${notation})` : `(${notation})`));
  const totals = distributionWithin(budget, terms.join("+"));
  const outcomes = totals.outcomes.map((total) => {
    const rolled = Math.max(floor(total), 0);
    return { type, rolled, amount: rolled, defence: null, dice: [] };
  });
  return { ...totals, outcomes };
}

/** With `taken`, all the ways that come to one total after it are counted as one. */
export function spreadOf(dice: readonly DamagePlan[], budget: Budget, taken?: (part: DamageReport) => number): Spread {
  let ways = new Map<number, { parts: DamageReport[]; weight: bigint }>([[0, { parts: [], weight: 1n }]]);
  let denominator = 1n;
  for (const type of new Set(dice.map((each) => each.type))) {
    const own = partsOf(
      type,
      dice.filter((each) => each.type === type),
      budget,
    );
    const amounts = own.outcomes.map((part) => taken?.(part) ?? 0);
    const next: typeof ways = new Map();
    denominator *= own.denominator;
    budget.tally(ways.size * amounts.length, bitsOf(denominator));
    for (const [total, { parts, weight }] of ways) {
      for (const [place, part] of own.outcomes.entries()) {
        const key = taken ? total + (amounts[place] ?? 0) : next.size;
        const way = next.get(key) ?? { parts: [...parts, part], weight: 0n };
        way.weight += weight * (own.weights[place] ?? 0n);
        next.set(key, way);
      }
    }
    ways = next;
  }
  const all = [...ways.values()];
  return { outcomes: all.map(({ parts }) => parts), weights: all.map(({ weight }) => weight), denominator };
}

/** A question is put at once, so its advice has little of the work limit. */
const QUICK = 1 / 100;

/** What an offer on a hit adds, and what it does to the chance that the target drops. */
export function hitAdvice(
  resolver: Resolver,
  occasion: Occasion,
  without: Harm,
  taken: Harm,
): { adds?: string; drops?: { who: Id; odds: [number, number] } } {
  const added = diceIn({ ...taken, dice: taken.dice.slice(without.dice.length) }, occasion);
  const adds = added.map(({ dice, type }) => `${dice} ${type ?? ""}`.trim()).join(" + ") || undefined;
  const needed = damageToDrop(resolver, without.to);
  if (without.to === null || needed === undefined || same(without.dice, taken.dice)) return { adds };
  const chance = (harm: Harm): number => {
    const taker = takerOf(resolver, occasion, harm);
    const { outcomes, weights, denominator } = spreadOf(diceIn(harm, occasion), new Budget(QUICK), taker.taken);
    return chanceOf(
      weights.reduce(
        (all, weight, place) => (totalOf(taker.take(outcomes[place] ?? [])) >= needed ? all + weight : all),
        0n,
      ),
      denominator,
    );
  };
  const odds = attempt((): [number, number] => [chance(without), chance(taken)]);
  return odds instanceof CheckwrightError || odds[0] === odds[1]
    ? { adds }
    : { adds, drops: { who: without.to, odds } };
}
