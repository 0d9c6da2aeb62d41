import { rememberFor } from "../base/memo.ts";
import { chanceOf, fraction } from "../dice/fraction.ts";
import type { Judged } from "./state.ts";
import type { Whole } from "./whole.ts";
import { commonMultiple, compared, over, plus, times } from "./whole.ts";
/** What a state is worth under best play, as whole numbers over one denominator. */
export interface Worth {
  readonly success: Whole;
  /** Critical successes only. */
  readonly critical: Whole;
  /** Each degree's share, from the best. Those that it never comes to may be missing. */
  readonly degrees: readonly Whole[] | undefined;
  /** Charges that the actor's side, and the other side, can expect to spend. */
  readonly cost: Whole;
  readonly enemyCost: Whole;
  readonly denominator: Whole;
}

export const FAILURE: Worth = { success: 0, critical: 0, degrees: undefined, cost: 0, enemyCost: 0, denominator: 1 };
export const SUCCESS: Worth = { ...FAILURE, success: 1 };
export const CRITICAL: Worth = { ...SUCCESS, critical: 1 };

const inBand = rememberFor((_: Worth): Worth[] => []);

/** Checks that end alike get the very same worth, which is then added up at once. */
export function worthOf({ outcome, critical, band }: Judged): Worth {
  const worth = outcome === "success" ? (critical ? CRITICAL : SUCCESS) : FAILURE;
  if (band === null) return worth;
  const known = inBand(worth);
  known[band] ??= { ...worth, degrees: [...new Array<Whole>(band).fill(0), 1] };
  return known[band];
}

/** The same, once one side has paid this many charges more. */
export function afterPaying(worth: Worth, charges: number, friendly: boolean): Worth {
  const { success, critical, degrees, denominator } = worth;
  const paid = times(charges, denominator);
  const cost = friendly ? plus(worth.cost, paid) : worth.cost;
  const enemyCost = friendly ? worth.enemyCost : plus(worth.enemyCost, paid);
  return { success, critical, degrees, cost, enemyCost, denominator };
}

/** One of a worth's shares, as "p/q". */
export function exactly(share: Whole, { denominator }: Worth): string {
  return fraction(BigInt(share), BigInt(denominator));
}

export function roughly(share: Whole, { denominator }: Worth): number {
  return chanceOf(BigInt(share), BigInt(denominator));
}

/** The mean number of steps below the best degree, times the denominator. */
function shortfall({ degrees = [] }: Worth): Whole {
  return degrees.reduce<Whole>((sum, share, place) => plus(sum, times(share, place)), 0);
}

/** Whether `a` is strictly better than `b` for one side: by chance of success, then by degree, then by that side's cost. */
export function better(a: Worth, b: Worth, friendly: boolean): boolean {
  if (a === b) return false;
  let gain = compared(a.success, a.denominator, b.success, b.denominator);
  if (gain === 0 && a.degrees) gain = compared(shortfall(b), b.denominator, shortfall(a), a.denominator);
  if (gain !== 0) return gain > 0 === friendly;
  return compared(friendly ? a.cost : a.enemyCost, a.denominator, friendly ? b.cost : b.enemyCost, b.denominator) < 0;
}

/** The weighted mean of the first `count` worths. */
export function meanOf(worths: readonly Worth[], weights: readonly Whole[], count: number, total: Whole): Worth {
  let common: Whole = 1;
  for (let place = 0; place < count; place++) common = commonMultiple(common, (worths[place] as Worth).denominator);
  let success: Whole = 0;
  let critical: Whole = 0;
  let cost: Whole = 0;
  let enemyCost: Whole = 0;
  let degrees: Whole[] | undefined;
  for (let place = 0; place < count; place++) {
    const worth = worths[place] as Worth;
    if (worth === FAILURE) continue;
    const scale = times(over(common, worth.denominator), weights[place] as Whole);
    success = plus(success, times(worth.success, scale));
    if (worth.critical !== 0) critical = plus(critical, times(worth.critical, scale));
    if (worth.cost !== 0) cost = plus(cost, times(worth.cost, scale));
    if (worth.enemyCost !== 0) enemyCost = plus(enemyCost, times(worth.enemyCost, scale));
    if (worth.degrees) degrees = withShares(degrees ?? [], worth.degrees, scale);
  }
  return { success, critical, degrees, cost, enemyCost, denominator: times(common, total) };
}

function withShares(sum: readonly Whole[], shares: readonly Whole[], scale: Whole): Whole[] {
  return (sum.length > shares.length ? sum : shares).map((_, place) =>
    plus(sum[place] ?? 0, times(shares[place] ?? 0, scale)),
  );
}
