/* Exact whole numbers from 0 up: doubles for as long as those are exact, which is several times quicker. */

export type Whole = number | bigint;

const MOST = Number.MAX_SAFE_INTEGER;

export function wholeOf(value: bigint): Whole {
  return value > MOST ? value : Number(value);
}

export function plus(a: Whole, b: Whole): Whole {
  if (typeof a === "number" && typeof b === "number" && a + b <= MOST) return a + b;
  return wholeOf(BigInt(a) + BigInt(b));
}

export function times(a: Whole, b: Whole): Whole {
  if (typeof a === "number" && typeof b === "number" && a * b <= MOST) return a * b;
  return wholeOf(BigInt(a) * BigInt(b));
}

/** `b` has to divide `a`. */
export function over(a: Whole, b: Whole): Whole {
  return typeof a === "number" && typeof b === "number" ? a / b : wholeOf(BigInt(a) / BigInt(b));
}

function remainder(a: Whole, b: Whole): Whole {
  return typeof a === "number" && typeof b === "number" ? a % b : wholeOf(BigInt(a) % BigInt(b));
}

export function commonMultiple(a: Whole, b: Whole): Whole {
  if (a === b || b === 1 || a === 1) return a === 1 ? b : a;
  let larger = a > b ? a : b;
  let smaller = a > b ? b : a;
  while (smaller !== 0) {
    const rest = remainder(larger, smaller);
    larger = smaller;
    smaller = rest;
  }
  return times(over(a, larger), b);
}

/** Above zero if a/b is greater than c/d, and below zero if it is less. */
export function compared(a: Whole, b: Whole, c: Whole, d: Whole): number {
  const left = b === d ? a : times(a, d);
  const right = b === d ? c : times(c, b);
  return left > right ? 1 : left < right ? -1 : 0;
}
