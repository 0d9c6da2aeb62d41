export function gcd(a: bigint, b: bigint): bigint {
  let [larger, smaller] = [a < 0n ? -a : a, b < 0n ? -b : b];
  while (smaller) {
    const rest = larger % smaller;
    larger = smaller;
    smaller = rest;
  }
  return larger;
}

export function lcm(a: bigint, b: bigint): bigint {
  return a % b === 0n ? a : (a / gcd(a, b)) * b;
}

/** "p/q" in lowest terms. */
export function fraction(numerator: bigint, denominator: bigint): string {
  const common = gcd(numerator, denominator);
  return `${numerator / common}/${denominator / common}`;
}

/** For display. Weights outgrow floats, so the division comes first. */
export function quotient(numerator: bigint, denominator: bigint): number {
  return Number((numerator << 128n) / denominator) / 2 ** 128;
}

/** Like `quotient`, but rounding never turns a chance into a certainty or an impossibility. */
export function chanceOf(weight: bigint, denominator: bigint): number {
  if (weight === 0n || weight === denominator) return weight === 0n ? 0 : 1;
  return Math.min(Math.max(quotient(weight, denominator), Number.MIN_VALUE), 1 - Number.EPSILON);
}

export function ratioOf(text: string): Ratio {
  const [numerator = "0", denominator = "1"] = text.split("/");
  return [BigInt(numerator), BigInt(denominator)];
}

export function fractionValue(text: string): number {
  return quotient(...ratioOf(text));
}

/** A mean as it is shown: to two places at most. */
export function meanText(mean: string): string {
  return `${Number(fractionValue(mean).toFixed(2))}`;
}

export type Ratio = readonly [numerator: bigint, denominator: bigint];
export const NEVER: Ratio = [0n, 1n];
export const CERTAIN: Ratio = [1n, 1n];

export function product([a, b]: Ratio, [c, d]: Ratio): Ratio {
  return [a * c, b * d];
}

export function sum([a, b]: Ratio, [c, d]: Ratio): Ratio {
  const common = lcm(b, d);
  return [a * (common / b) + c * (common / d), common];
}
