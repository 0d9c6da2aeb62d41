import { rememberFor } from "../base/memo.ts";
import { lcm } from "../dice/fraction.ts";
import type { Judged } from "./state.ts";
/** What a state is worth under best play, as integers over one denominator. */
export interface Worth {
  readonly success: bigint;
  /** Critical successes only. */
  readonly critical: bigint;
  /** Each degree's share, from the best. Those that it never comes to may be missing. */
  readonly degrees: readonly bigint[] | undefined;
  /** Charges that the actor's side, and the other side, can expect to spend. */
  readonly cost: bigint;
  readonly enemyCost: bigint;
  readonly denominator: bigint;
}

export const FAILURE: Worth = {
  success: 0n,
  critical: 0n,
  degrees: undefined,
  cost: 0n,
  enemyCost: 0n,
  denominator: 1n,
};
export const SUCCESS: Worth = { ...FAILURE, success: 1n };
export const CRITICAL: Worth = { ...SUCCESS, critical: 1n };

const inBand = rememberFor((_: Worth): Worth[] => []);

/** Checks that end alike get the very same worth, which is then added up at once. */
export function worthOf({ outcome, critical, band }: Judged): Worth {
  const worth = outcome === "success" ? (critical ? CRITICAL : SUCCESS) : FAILURE;
  if (band === null) return worth;
  const known = inBand(worth);
  known[band] ??= { ...worth, degrees: [...new Array<bigint>(band).fill(0n), 1n] };
  return known[band];
}

/** The mean number of steps below the best degree, times the denominator. */
function shortfall({ degrees = [] }: Worth): bigint {
  return degrees.reduce((sum, share, place) => sum + share * BigInt(place), 0n);
}

/** Whether `a` is strictly better than `b` for one side: by chance of success, then by degree, then by that side's cost. */
export function better(a: Worth, b: Worth, friendly: boolean): boolean {
  if (a === b) return false;
  let gain = a.success * b.denominator - b.success * a.denominator;
  if (gain === 0n && a.degrees) gain = shortfall(b) * a.denominator - shortfall(a) * b.denominator;
  if (gain !== 0n) return gain > 0n === friendly;
  return friendly
    ? a.cost * b.denominator < b.cost * a.denominator
    : a.enemyCost * b.denominator < b.enemyCost * a.denominator;
}

/** A weighted mean of worths. Neighbouring faces mostly share one worth, so runs are added at once. */
export class Mean {
  private sum = FAILURE;
  private run: Worth | undefined;
  private weight = 0n;

  add(worth: Worth, weight: bigint): void {
    if (worth !== this.run) this.flush();
    this.run = worth;
    this.weight += weight;
  }

  over(total: bigint): Worth {
    if (this.run && this.weight === total) return this.run;
    this.flush();
    return { ...this.sum, denominator: this.sum.denominator * total };
  }

  private flush(): void {
    const { sum, run, weight } = this;
    this.weight = 0n;
    if (!run || run === FAILURE) return;
    const denominator = lcm(sum.denominator, run.denominator);
    const old = denominator / sum.denominator;
    const added = (denominator / run.denominator) * weight;
    this.sum = {
      success: sum.success * old + run.success * added,
      critical: sum.critical * old + run.critical * added,
      degrees: run.degrees && mixed(sum.degrees ?? [], old, run.degrees, added),
      cost: sum.cost * old + run.cost * added,
      enemyCost: sum.enemyCost * old + run.enemyCost * added,
      denominator,
    };
  }
}

function mixed(a: readonly bigint[], timesA: bigint, b: readonly bigint[], timesB: bigint): bigint[] {
  return (a.length > b.length ? a : b).map((_, place) => (a[place] ?? 0n) * timesA + (b[place] ?? 0n) * timesB);
}
