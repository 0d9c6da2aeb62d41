import { remember } from "../../base/memo.ts";
import { signed } from "../../base/text.ts";
import { type Expression, poolsOf } from "../../dice/expression.ts";
import { parse } from "../../dice/parse.ts";
import { print } from "../../dice/print.ts";
import type { Ability } from "../../rules/abilities.ts";
import { parseDamage } from "../../rules/damage.ts";
import { abilityModifier, withHoldersNumbers, withNumbers } from "../../rules/numbers.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import type { Sheet } from "../../rules/sheet.ts";
import type { Attack, DamagePlan } from "../plan.ts";
import type { Applied } from "./roll.ts";
import type { Subject } from "./subject.ts";

function diceOnly(expression: Expression): Expression | undefined {
  if (typeof expression === "number" || poolsOf(expression).length === 0) return undefined;
  if (expression.type === "label") return diceOnly(expression.operand);
  if (expression.type !== "binary" || (expression.operator !== "+" && expression.operator !== "-")) return expression;
  const [left, right] = [diceOnly(expression.left), diceOnly(expression.right)];
  if (left && right) return { ...expression, left, right };
  return right && expression.operator === "-" ? { type: "negate", operand: right } : (left ?? right);
}

/** H26: a critical hit rolls the dice again, but not what is added to them. */
const criticalDice = remember((dice) => {
  const again = diceOnly(parse(dice));
  return again ? print(again) : "";
});

/** Adds written damage to `damage`. Where it names no type, it is of the first part's. */
export function addDamage(damage: DamagePlan[], text: string, rules: Ruleset, plus = 0): void {
  for (const [index, { dice, type: written }] of parseDamage(text).entries()) {
    const type = written ?? damage[0]?.type ?? null;
    damage.push({ dice: index === 0 && plus ? dice + signed(plus) : dice, type, critical: false });
    const again = rules.critical.doubleDice && criticalDice(dice);
    if (again) damage.push({ dice: again, type, critical: true });
  }
}

export function planAttack(
  sheet: Sheet,
  { weapon, spell, tier }: Subject,
  ability: Ability | null,
  standing: readonly Applied[],
  rules: Ruleset,
): Attack {
  const damage: DamagePlan[] = [];
  if (weapon?.damage) {
    const printed = weapon.toHit !== undefined;
    const fromAbility = ability && !spell && !tier ? abilityModifier(sheet, ability) : 0;
    addDamage(damage, withNumbers(weapon.damage, sheet, rules), rules, printed ? 0 : fromAbility + (weapon.bonus ?? 0));
    for (const { rule, holder } of standing)
      if (rule.damage) addDamage(damage, withHoldersNumbers(rule.damage, holder, rules), rules);
  }
  const magical = spell || (weapon?.magical ?? (weapon?.bonus ?? 0) > 0);
  return { magical, spell, material: weapon?.material ?? null, damage };
}
