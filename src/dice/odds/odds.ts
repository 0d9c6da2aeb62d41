import { refuse } from "../../base/error.ts";
import { type Exact, parts, toNumber } from "../arithmetic.ts";
import type { DialectName } from "../dialects.ts";
import { chanceOf, fraction, fractionValue, lcm, quotient } from "../fraction.ts";
import { DICE_LIMITS } from "../limits.ts";
import type { References } from "../references.ts";
import { parseSpoken } from "../spoken.ts";
import { type Distribution, totalWeight } from "./distribution.ts";
import { DEFAULT_DEPTH, distributionOf } from "./evaluate.ts";

export interface OddsOptions {
  dialect?: DialectName;
  references?: References;
  /** How often one die may explode before the rest is left out. */
  depth?: number;
}

/** The exact distribution of dice notation: `odds("100d6").mean`. */
export function odds(notation: string, { dialect, references, depth = DEFAULT_DEPTH }: OddsOptions = {}): Odds {
  if (!Number.isInteger(depth) || depth < 1 || depth > DICE_LIMITS.depth) {
    refuse("limit", `The explosion depth must be a whole number from 1 to ${DICE_LIMITS.depth}.`);
  }
  return new Odds(notation, distributionOf(parseSpoken(notation, dialect), references, depth), depth);
}

/** Σ value × weight, over a denominator that clears every ratio. */
export function weightedSum({ outcomes, weights }: Distribution): [bigint, bigint] {
  let sum = 0n;
  let scale = 1n;
  for (let index = 0; index < outcomes.length; index++) {
    const value = outcomes[index] as Exact;
    const weight = weights[index] as bigint;
    if (scale === 1n && typeof value === "number") sum += BigInt(value) * weight;
    else {
      const [n, d] = parts(value);
      const common = lcm(scale, d);
      sum = sum * (common / scale) + n * (common / d) * weight;
      scale = common;
    }
  }
  return [sum, scale];
}

function inOrder({ outcomes, weights }: Distribution): Pick<Distribution<number>, "outcomes" | "weights"> {
  let rising = true;
  for (let index = 0; rising && index < outcomes.length; index++) {
    const value = outcomes[index];
    rising = typeof value === "number" && (index === 0 || value > (outcomes[index - 1] as number));
  }
  if (rising) return { outcomes: outcomes as number[], weights };
  const values = outcomes.map(toNumber);
  const order = [...values.keys()].sort((a, b) => (values[a] as number) - (values[b] as number));
  return {
    outcomes: order.map((index) => values[index] as number),
    weights: order.map((index) => weights[index] as bigint),
  };
}

export class Odds {
  readonly notation: string;
  /** Every possible total, in rising order. */
  readonly outcomes: readonly number[];
  /** The chance of `outcomes[i]` is `weights[i] / denominator`. */
  readonly weights: readonly bigint[];
  readonly denominator: bigint;
  readonly min: number;
  readonly max: number;
  /** "p/q" in lowest terms. If `cut`, it is the mean of the rolls that were not left out. */
  readonly mean: string;
  /** Set when explosions past `depth` were left out, with their chance as "p/q". */
  readonly cut: { depth: number; leftOut: string } | null;
  private readonly included: bigint;

  constructor(notation: string, distribution: Distribution, depth: number) {
    const { denominator } = distribution;
    const { outcomes, weights } = inOrder(distribution);
    if (outcomes.length === 0) refuse("limit", `Every roll explodes more than ${depth} times. Raise the depth.`);
    this.notation = notation;
    this.outcomes = outcomes;
    this.weights = weights;
    this.denominator = denominator;
    this.min = this.outcomes[0] as number;
    this.max = this.outcomes.at(-1) as number;
    this.included = totalWeight(distribution);
    const [sum, scale] = weightedSum(distribution);
    this.mean = fraction(sum, scale * this.included);
    this.cut =
      this.included === denominator ? null : { depth, leftOut: fraction(denominator - this.included, denominator) };
  }

  /** The chance of each outcome as a float, for charts. */
  chances(): number[] {
    return this.weights.map((weight) => chanceOf(weight, this.denominator));
  }

  /** The standard deviation. */
  deviation(): number {
    const mean = fractionValue(this.mean);
    const square = (sum: number, value: number, index: number): number =>
      sum + (value - mean) ** 2 * quotient(this.weights[index] as bigint, this.included);
    return Math.sqrt(this.outcomes.reduce(square, 0));
  }

  /** The lowest total that at least `percent` in 100 rolls stay at or under. */
  percentile(percent: number): number {
    const wanted = this.included * BigInt(Math.round(percent * 1000));
    let sofar = 0n;
    for (const [index, weight] of this.weights.entries()) {
      sofar += weight;
      if (sofar * 100_000n >= wanted) return this.outcomes[index] as number;
    }
    return this.max;
  }

  /** The chance to reach `target`, as "p/q". */
  atLeast(target: number): string {
    const reaching = this.weights.filter((_, index) => (this.outcomes[index] as number) >= target);
    return fraction(
      reaching.reduce((sum, weight) => sum + weight, 0n),
      this.denominator,
    );
  }

  toJSON(): Record<string, unknown> {
    const { notation, min, max, mean, cut } = this;
    return {
      ...{ notation, min, max, mean, cut },
      deviation: this.deviation(),
      percentiles: Object.fromEntries([5, 25, 50, 75, 95].map((percent) => [percent, this.percentile(percent)])),
      denominator: `${this.denominator}`,
      weights: Object.fromEntries(this.outcomes.map((value, index) => [value, `${this.weights[index]}`])),
    };
  }
}
