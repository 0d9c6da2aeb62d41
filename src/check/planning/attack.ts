import { attempt, CheckwrightError } from "../../base/error.ts";
import { remember } from "../../base/memo.ts";
import { signed } from "../../base/text.ts";
import { type Expression, poolsOf } from "../../dice/expression.ts";
import { folded } from "../../dice/fold.ts";
import { parse } from "../../dice/parse.ts";
import { print } from "../../dice/print.ts";
import type { References } from "../../dice/references.ts";
import { withReferences } from "../../dice/references.ts";
import type { Roll } from "../../dice/roll.ts";
import { rollExpression } from "../../dice/roll.ts";
import type { Dice } from "../../dice/source.ts";
import type { Traits, When } from "../../rules/conditions.ts";
import { parseDamage } from "../../rules/damage.ts";
import type { Changes } from "../../rules/kinds.ts";
import { abilityModifier, withHoldersNumbers, withNumbers } from "../../rules/numbers.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import type { Sheet } from "../../rules/sheet.ts";
import type { Attack, DamagePlan } from "../plan.ts";
import type { Participant } from "../scene.ts";
import type { Applied } from "./standing.ts";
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

/** Every die on its highest face. That is quicker than the odds, and has an end even for dice that explode. */
const mostOf = remember((dice) => {
  const highest: Dice = { typed: 0, roll: (sides) => sides };
  const plain = attempt(() => rollExpression(parse(dice), highest));
  const tame = (): Roll => rollExpression(parse(dice.replace(/(d\d+)[a-z!][a-z!<>=\d]*/gi, "$1")), highest);
  return Math.floor((plain instanceof CheckwrightError ? tame() : plain).total);
});

/** One part of an attack's damage, as the ruleset's formula has it for a critical hit. */
function byFormula(formula: string, written: string): string {
  const dice = criticalDice(written) || "0";
  const [max, bonus] = [mostOf(dice), mostOf(written) - mostOf(dice)];
  return folded(withReferences(formula, { max, bonus }).replace(/@dice\b/gi, `(${dice})`));
}

/** The weapon's own dice, which come first in its damage. */
const WEAPON_DICE = /^(?:(\d*)d(\d+)[a-z<>=\d]*|\d+(?![\dd]))/;

function weaponNumbers(dice = ""): References {
  const [, count, die] = WEAPON_DICE.exec(dice) ?? [];
  return { count: die ? Number(count || 1) : 0, die: Number(die ?? 0) };
}

/** `notation` with `formula` in place of the dice that it begins with. `told` says what @dice stands for. */
export function withDice(
  notation: string,
  formula: string,
  holder: Sheet,
  rules: Ruleset,
  told = (old: string): string => old,
): string {
  return notation.replace(WEAPON_DICE, (old) => {
    // Dice that one rule re-rolls are still re-rolled when another makes them explode.
    const [, modifiers = ""] = /d\d+(.*)/.exec(old) ?? [];
    const kept = formula.replace(/d(?:\(@die\)|@die\b)([a-z<>=\d]*)/g, (whole, own) =>
      own.includes(modifiers) ? whole : `d(@die)${modifiers}${own}`,
    );
    return folded(withHoldersNumbers(kept.replaceAll("@dice", told(old)), holder, rules, weaponNumbers(notation)));
  });
}

/** Adds written damage to `damage`. Where it names no type, it is of the first part's. */
export function addDamage(damage: DamagePlan[], text: string, rules: Ruleset, plus = 0, onlyCritical = false): void {
  for (const [index, { dice: written, type: named }] of parseDamage(text).entries()) {
    const [dice, type] = [folded(written), named ?? damage[0]?.type ?? null];
    if (/^0d|d0$/.test(dice)) continue;
    const part: DamagePlan = { dice: index === 0 && plus ? dice + signed(plus) : dice, type, critical: onlyCritical };
    damage.push(part);
    // A4: dice that come only with a critical are not doubled by it.
    if (onlyCritical) continue;
    const { damage: formula, doubleDice } = rules.critical;
    if (formula) part.onCritical = byFormula(formula, part.dice);
    const again = doubleDice && !formula && criticalDice(dice);
    if (again) damage.push({ dice: again, type, critical: true });
  }
}

/** What a rule, or an offer that is taken, does to an attack's damage. */
export function changeDamage(
  damage: DamagePlan[],
  { damage: more, weaponDice }: Pick<Changes, "damage" | "weaponDice">,
  when: readonly When[],
  holder: Sheet,
  rules: Ruleset,
): void {
  const [first, second] = damage;
  if (weaponDice && first && WEAPON_DICE.test(first.dice)) {
    const own: DamagePlan[] = [];
    addDamage(own, `${withDice(first.dice, weaponDice, holder, rules)} ${first.type ?? "damage"}`, rules);
    // The better of two rolls is the better of two whole criticals, and not of each half.
    if (own[0] && own[1] && /@dice.*@dice/.test(weaponDice))
      own.splice(0, 2, {
        ...own[0],
        onCritical: withDice(first.dice, weaponDice, holder, rules, (old) => `(${old} + ${old})`),
      });
    damage.splice(0, second?.critical && second.dice === criticalDice(first.dice) ? 2 : 1, ...own);
  }
  const onlyCritical = when.length > 0 && when.every(({ critical }) => critical === "success");
  if (more)
    addDamage(damage, withHoldersNumbers(more, holder, rules, weaponNumbers(damage[0]?.dice)), rules, 0, onlyCritical);
}

/** `isWeapon` is false for an action's own attack, whose damage has been given its `power` already. */
export function planAttack(
  { sheet }: Participant,
  { weapon, spell, tier }: Subject,
  traits: Traits,
  standing: readonly Applied[],
  rules: Ruleset,
  isWeapon: boolean,
): Attack {
  const damage: DamagePlan[] = [];
  if (weapon?.damage) {
    const printed = weapon.toHit !== undefined;
    const fromAbility = traits.ability && !spell && !tier ? abilityModifier(sheet, traits.ability) : 0;
    addDamage(damage, withNumbers(weapon.damage, sheet, rules), rules, printed ? 0 : fromAbility + (weapon.bonus ?? 0));
    for (const [place, { source, rule, holder }] of standing.entries()) {
      if (rule.power && isWeapon) addDamage(damage, `${withHoldersNumbers(rule.power, holder, rules)} damage`, rules);
      if (!rule.damage && !rule.weaponDice) continue;
      const twice = standing
        .slice(0, place)
        .some(
          (other) =>
            other.source === source && other.rule.damage === rule.damage && other.rule.weaponDice === rule.weaponDice,
        );
      if (!twice) changeDamage(damage, rule, rule.when, holder, rules);
    }
  }
  const magical = traits.magical === true || standing.some(({ rule }) => rule.magical);
  const half = standing.some(({ rule }) => rule.halfAnyway) || undefined;
  return { magical, spell, material: weapon?.material ?? null, damage, rider: weapon?.rider, text: weapon?.text, half };
}
