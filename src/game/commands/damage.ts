import { refuse } from "../../base/error.ts";
import type { DamagePlan } from "../../check/plan.ts";
import { addDamage } from "../../check/planning/attack.ts";
import { termValue } from "../../check/sources.ts";
import { wantedFrom } from "../../resolve/calls.ts";
import { plainDamage } from "../../resolve/damage.ts";
import { forbidDead } from "../../resolve/health.ts";
import { operationObstacle } from "../../resolve/operations.ts";
import { start } from "../../resolve/run.ts";
import { involving, operationSteps } from "../../resolve/steps.ts";
import { verifyWanted } from "../../resolve/wanted.ts";
import { parseDamage } from "../../rules/damage.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { verifyDamageType } from "../../rules/verify-names.ts";
import type { Of } from "../command.ts";
import { realDice } from "../composing.ts";
import type { Play } from "../play.ts";

/** An amount such as "8" or "8d6 fire", as its dice alone. */
function verified(play: Play, amount: number | string): string[] {
  return parseDamage(`${amount}`).map(({ dice, type }) => {
    verifyDamageType(type, play.rules);
    const value = /^\s*-/.test(dice) ? termValue(dice) : 0;
    return typeof value === "number" && value < 0
      ? refuse("invalid", `${value} is less than nothing. Give an amount from 0.`)
      : dice;
  });
}

/** Dice are rolled as the table rolls a critical hit. A bare number is the total already. */
function asCritical(part: DamagePlan, rules: Ruleset): DamagePlan[] {
  if (typeof termValue(part.dice) === "number") return [part];
  const parts: DamagePlan[] = [];
  addDamage(parts, `${part.dice} ${part.type ?? "damage"}`, rules);
  return parts;
}

export function damage(play: Play, { who, amount, use, magical, critical, confirm, real, dice }: Of<"damage">): void {
  const involved = { ...involving(play.find(who)), confirmed: confirm };
  involved.wanted = wantedFrom(play, use, involved, (name) => play.find(name));
  verified(play, amount);
  const id = play.idFor("damage");
  const step = plainDamage(id, involved, `${amount}`, { magical, critical });
  if (critical) step.harm.dice = step.harm.dice.flatMap((part) => asCritical(part, play.rules));
  for (const wanted of involved.wanted) verifyWanted(play, wanted, { ...step.occasion, harm: step.harm }, false);
  start(play, id, [step], realDice(real, null, dice));
}

export function heal(play: Play, { who: name, amount, hitDice, temp, real, dice }: Of<"heal">): void {
  const who = play.find(name);
  forbidDead(play, who);
  if ((amount === undefined) === (hitDice === undefined))
    refuse("invalid", "Give an amount to heal, or a number of hit dice.");
  if (temp && amount === undefined) refuse("invalid", "Give the number of temporary hit points.");
  if (amount === undefined && !play.world.resting)
    play.forbid("rule", "Hit dice are spent in a short rest. Begin one first.");
  const operation =
    amount === undefined ? { hitDice: `${hitDice}` } : { [temp ? "temp" : "heal"]: verified(play, amount).join(" + ") };
  const id = play.idFor("heal");
  const steps = operationSteps(id, [operation], {
    source: "healing",
    holder: who,
    other: null,
    weapon: null,
    depth: 0,
    hitDice,
  });
  if (hitDice && !play.character(who).sheet.hitDice) refuse("rule", `${play.name(who)} has no hit dice on the sheet.`);
  const cause = operationObstacle(play, steps);
  if (cause) play.forbid("rule", cause);
  start(play, id, steps, realDice(real, who, dice));
}
