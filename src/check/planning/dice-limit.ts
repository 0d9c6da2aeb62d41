import { attempt, CheckwrightError, refuse } from "../../base/error.ts";
import { remember } from "../../base/memo.ts";
import { DICE_LIMITS } from "../../dice/limits.ts";
import { roll } from "../../dice/roll.ts";
import type { Plan } from "../plan.ts";

/** Counted in one fixed roll, which also sees dice that explode or whose number is itself rolled. */
const diceIn = remember((notation) => {
  const rolled = attempt(() => roll(notation, { seed: 0 }));
  if (rolled instanceof CheckwrightError) return rolled.code === "limit" ? Number.POSITIVE_INFINITY : 0;
  return rolled.pools.reduce((sum, { dice }) => sum + dice.length, 0);
});

/** The limit is for all of a check's bonuses and damage together, and the same for rolling it as for its odds. */
export function refuseTooManyDice({ rolls, attack }: Plan): void {
  let count = 0;
  const add = (notation: string): void => {
    count += diceIn(notation);
    if (count > DICE_LIMITS.recorded) refuse("limit", `This check rolls more than ${DICE_LIMITS.recorded} dice.`);
  };
  for (const { modifiers } of rolls) for (const { value } of modifiers) if (typeof value === "string") add(value);
  if (attack) for (const { dice, critical } of attack.damage) if (!critical) add(dice);
}
