import { refuse } from "../base/error.ts";
import { type Operator, operate } from "../dice/arithmetic.ts";
import { parse } from "../dice/parse.ts";
import { roll } from "../dice/roll.ts";

/* The "if" of a condition: two formulas, and how they compare. */

const SIGNS: Record<string, Operator> = {
  ">=": ">=",
  "<=": "<=",
  "==": "==",
  "!=": "!=",
  ">": ">",
  "<": "<",
  "=": "==",
};

export function sidesOf(comparison: string): [left: string, sign: Operator, right: string] {
  const [, left = "", written = "", right = ""] = /^([^<>=!]+)([<>=!]=?)([^<>=!]+)$/.exec(comparison) ?? [];
  const sign =
    SIGNS[written] ?? refuse("invalid", `"${comparison}" is not one comparison. Write it like "@round >= 2".`);
  for (const side of [left, right]) parse(side);
  return [left, sign, right];
}

export function isTrue(comparison: string): boolean {
  const [left, sign, right] = sidesOf(comparison);
  return operate(sign, Math.sign(roll(`(${left}) - (${right})`).total), 0) !== 0;
}

const LONGEST_FIGHT = 1000;

/** Whether it asks only about the round, and no round of a fight could meet it. */
export function isNeverTrue(comparison: string): boolean {
  const inRound = (round: number): string => comparison.replace(/@round\b/gi, `${round}`);
  if (inRound(1).includes("@")) return false;
  for (let round = 1; round <= LONGEST_FIGHT; round++) if (isTrue(inRound(round))) return false;
  return true;
}
