import { refuse } from "../base/error.ts";
import { remember } from "../base/memo.ts";
import { Budget } from "../dice/odds/budget.ts";
import type { Distribution } from "../dice/odds/distribution.ts";
import { totalWeight } from "../dice/odds/distribution.ts";
import { distributionWithin } from "../dice/odds/evaluate.ts";
import { parse } from "../dice/parse.ts";
import { print } from "../dice/print.ts";
import type { Ruleset } from "./ruleset.ts";
/* The check's die. Rules are written for a d20, so any other die's best and worst totals stand for 20 and 1. */

export const MOST_FACES = 1000;

export interface CheckDie {
  notation: string;
  /** Where low wins, the best is the lower. */
  best: number;
  worst: number;
}

export const D20: CheckDie = { notation: "d20", best: 20, worst: 1 };

/** Every total that a check's die can show, with its weight. */
export const totalsOn: (notation: string) => Distribution<number> = remember((notation) => {
  const fault = (cause: string): never => refuse("invalid", `"${notation}" cannot be a check's die: ${cause}`);
  const { outcomes, weights, denominator } = distributionWithin(new Budget(1 / 20), notation);
  if (totalWeight({ outcomes, weights, denominator }) !== denominator)
    fault("it has no highest total. To roll on after a 20, write an automatic offer that adds a die.");
  if (outcomes.length < 2) fault("it always comes to the same.");
  const totals = outcomes.map((total) =>
    typeof total === "number" && Number.isInteger(total) && total >= 1 && total <= MOST_FACES
      ? total
      : fault(`its totals must be whole numbers from 1 to ${MOST_FACES}.`),
  );
  return { outcomes: totals, weights, denominator };
}, 100);

const highWins = remember((written): CheckDie => {
  const notation = print(parse(written)).replace(/^1d(\d+)$/, "d$1");
  const { outcomes } = totalsOn(notation);
  return { notation, best: Math.max(...outcomes), worst: Math.min(...outcomes) };
}, 100);

export function checkDie(notation = D20.notation, low = false): CheckDie {
  const die = notation === D20.notation ? D20 : highWins(notation);
  return low ? { notation: die.notation, best: die.worst, worst: die.best } : die;
}

export function lowWins({ best, worst }: CheckDie): boolean {
  return best < worst;
}

/** How many faces in a row, from `face` on, a list holds. */
function runFrom(faces: readonly number[], face: number, step: number): number {
  let length = 0;
  while (faces.includes(face + length * step)) length++;
  return length;
}

/** Whether a total is one of a rule's faces. Those that run down from 20, or up from 1, count from the die's ends. */
export function shows({ best, worst }: CheckDie, faces: readonly number[], total: number): boolean {
  if (best === 20 && worst === 1) return faces.includes(total);
  const [top, bottom] = [faces.includes(21) ? 0 : runFrom(faces, 20, -1), runFrom(faces, 1, 1)];
  if (top === 20 || Math.abs(best - total) < top || Math.abs(total - worst) < bottom) return true;
  return faces.includes(total) && total > bottom && (total > 20 || total <= 20 - top);
}

/** The total that a rule means when it sets the roll to a face. */
export function totalFor(die: CheckDie, face: number): number {
  const { best, worst } = die;
  if (face === 20 || face === 1) return face === 20 ? best : worst;
  return Math.min(Math.max(face, Math.min(best, worst)), Math.max(best, worst));
}

/**
 * The ruleset's critical ranges as faces of a d20. They are written beside its die, so a total that this die can show
 * is taken as it stands.
 */
export function criticalRanges({ die: notation, wins, critical }: Ruleset): { from: number; upTo: number } {
  const { from, upTo = 1 } = critical;
  if (notation === undefined || wins === "low") return { from, upTo };
  const { best, worst } = checkDie(notation);
  const isOnDie = (total: number): boolean => total >= worst && total <= best;
  return {
    from: from !== 20 && isOnDie(from) ? 20 - (best - from) : from,
    upTo: upTo !== 1 && isOnDie(upTo) ? upTo - worst + 1 : upTo,
  };
}
