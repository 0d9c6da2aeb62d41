import { refuse } from "../base/error.ts";
import type { DialectName } from "../dice/dialects.ts";
import { explainRoll, reportRoll } from "../dice/explain.ts";
import { DICE_LIMITS } from "../dice/limits.ts";
import type { References } from "../dice/references.ts";
import { rollExpression } from "../dice/roll.ts";
import { diceFor, refuseLeftOver } from "../dice/source.ts";
import { parseSpoken } from "../dice/spoken.ts";
import type { Shared } from "./options.ts";
import { print, printJson } from "./output.ts";

/** Each roll prints its notation, with dice in it or none. */
const MOST_TEXT = 5_000_000;

export interface NotationFlags extends Shared {
  dialect?: DialectName;
  as?: string;
  rules?: string;
}

export async function referencesIn(flags: NotationFlags): Promise<References | undefined> {
  return flags.as === undefined ? undefined : (await import("./show.ts")).referencesFor(flags.as, flags);
}

export async function runRoll(
  notation: string,
  flags: NotationFlags & { times?: number; secret?: boolean },
): Promise<void> {
  const { times = 1, dialect, secret } = flags;
  if (flags.game && flags.times === undefined) {
    return (await import("./play.ts")).play(
      { type: "roll", notation, dialect, secret, who: flags.as, dice: flags.dice },
      flags,
    );
  }
  if (secret) refuse("invalid", "--secret is for a single roll in a game (--game).");
  if (times < 1 || times > DICE_LIMITS.dice) refuse("limit", `--times must be from 1 to ${DICE_LIMITS.dice}.`);
  const expression = parseSpoken(notation, dialect);
  const references = await referencesIn(flags);
  const dice = diceFor(flags);
  if (times * notation.length > MOST_TEXT)
    refuse("limit", "This notation is too long to roll so often. Lower --times.");
  let size = 0;
  const rolls = Array.from({ length: times }, () => {
    const rolled = rollExpression(expression, dice, references);
    size += rolled.pools.reduce((sum, pool) => sum + pool.dice.length, 0);
    return size <= 5 * DICE_LIMITS.dice
      ? rolled
      : refuse("limit", `Together these rolls come to more than ${5 * DICE_LIMITS.dice} dice. Lower --times.`);
  });
  refuseLeftOver(dice);
  const reports = rolls.map(reportRoll);
  if (flags.json) printJson(flags.times === undefined ? reports[0] : reports);
  else print(reports.flatMap(explainRoll));
}
