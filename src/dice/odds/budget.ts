import { refuse } from "../../base/error.ts";

/** Units are about a nanosecond on a slow laptop. */
const WORK_LIMIT = 900_000_000;
const TALLY_COST = 450;

export function bitsOf(value: bigint): number {
  const bits = Math.log2(Number(value));
  return Number.isFinite(bits) ? bits : value.toString(16).length * 4;
}

/** Each stage of a calculation pays here before it starts, so an overlarge job is refused instead of begun. */
export class Budget {
  spent = 0;
  private readonly most: number;

  /** `share` is the part of the work limit that it may use. */
  constructor(share = 1) {
    this.most = WORK_LIMIT * share;
  }

  get overdrawn(): boolean {
    return this.spent > this.most;
  }

  /** Additions, or products of a number of `bits` with one of `otherBits`. */
  arithmetic(operations: number, bits: number, otherBits = 64): void {
    this.spend(operations * (30 + (bits / 64) * (2 + otherBits / 48)));
  }

  /** Outcomes merged through a map. */
  tally(entries: number, bits: number): void {
    this.spend(entries * TALLY_COST);
    this.arithmetic(entries, bits / 2, bits / 2);
  }

  /** Outcomes held in memory, then summed up or printed; reducing a fraction is quadratic in its size. */
  hold(outcomes: number, bits: number): void {
    this.spend(outcomes * (2500 + bits * 2) + bits ** 2 / 3);
  }

  spend(cost: number): void {
    this.spent += cost;
    if (this.spent <= this.most) return;
    refuse(
      "limit",
      "Exact odds for this are past the work limit. Use fewer dice or sides, or a lower explosion depth.",
    );
  }
}
