import { refuse } from "../base/error.ts";
import { call, type Exact, operate, toNumber } from "./arithmetic.ts";
import type { DialectName } from "./dialects.ts";
import type { Expression, Group, Modifier, Pool } from "./expression.ts";
import { DICE_LIMITS } from "./limits.ts";
import { type References, referenceValue } from "./references.ts";
import {
  aimed,
  bound,
  choose,
  diceCount,
  faceAt,
  matches,
  refuseEndless,
  repeats,
  type Shape,
  sideCount,
} from "./select.ts";
import { type Dice, type DiceOptions, diceFor, refuseLeftOver, secureDice } from "./source.ts";
import { parseSpoken } from "./spoken.ts";

export interface Die {
  /** What the die showed. In a group, a member's total. */
  readonly face: number;
  /** What it counts as, after floors, ceilings and compounding. */
  value: number;
  /** A `merged` die was added to the one that exploded. */
  fate: "kept" | "dropped" | "rerolled" | "merged";
  exploded?: true;
  success?: true;
  critical?: true;
  typed?: true;
}

export interface RolledPool {
  readonly term: Pool | Group;
  readonly dice: readonly Die[];
  readonly total: number;
}

export interface Roll {
  readonly total: number;
  readonly expression: Expression;
  /** In the order rolled. */
  readonly pools: readonly RolledPool[];
}

export interface RollOptions extends DiceOptions {
  dialect?: DialectName;
  /** Values for `@name`. */
  references?: References;
}

/** Rolls dice notation: `roll("4d6kh3").total`. */
export function roll(notation: string, options?: RollOptions): Roll {
  const dice = options ? diceFor(options) : secureDice;
  const rolled = rollExpression(parseSpoken(notation, options?.dialect), dice, options?.references);
  refuseLeftOver(dice);
  return rolled;
}

/** A roll whose dice are all going to be stored and shown, and so must be fewer. */
export function rollRecorded(expression: Expression, dice: Dice, references?: References): Roll {
  return rollExpression(expression, dice, references, DICE_LIMITS.recorded);
}

export function rollExpression(
  expression: Expression,
  dice: Dice,
  references?: References,
  most: number = DICE_LIMITS.dice,
): Roll {
  const roller = new Roller(dice, references, most);
  return { total: toNumber(roller.evaluate(expression)), expression, pools: roller.pools };
}

const NO_SHAPE: Shape = { sides: 0, faces: undefined };

class Roller {
  declare pools: RolledPool[];
  declare private readonly source: Dice;
  declare private readonly references: References | undefined;
  declare private readonly most: number;
  declare private rolled: number;

  constructor(source: Dice, references: References | undefined, most: number) {
    this.pools = [];
    this.source = source;
    this.references = references;
    this.most = most;
    this.rolled = 0;
  }

  evaluate(expression: Expression): Exact {
    if (typeof expression === "number") return expression;
    switch (expression.type) {
      case "pool":
        return this.pool(expression);
      case "binary":
        return operate(expression.operator, this.evaluate(expression.left), this.evaluate(expression.right));
      case "group":
        return this.group(expression);
      case "decimal":
        return expression.value;
      case "reference":
        return referenceValue(expression, this.references);
      case "negate":
        return operate("-", 0, this.evaluate(expression.operand));
      case "label":
        return this.evaluate(expression.operand);
      case "call":
        return this.call(expression);
    }
  }

  private call({ name, operands }: Extract<Expression, { type: "call" }>): Exact {
    const values = operands.map((operand) => this.evaluate(operand));
    return call(
      name,
      values.reduce((best, value) => call(name, best, value)),
    );
  }

  private pool(term: Pool): number {
    const count = diceCount(this.evaluate(term.count));
    const shape: Shape = { sides: sideCount(this.evaluate(term.sides)), faces: term.faces };
    const modifiers = this.aim(term.modifiers);
    for (const modifier of modifiers) refuseEndless(modifier, shape);
    this.allow(count);
    const dice = new Array<Die>(count);
    let total = 0;
    for (let index = 0; index < count; index++) {
      const die = this.die(shape);
      dice[index] = die;
      total += die.value;
    }
    if (modifiers.length > 0) total = this.modify(dice, modifiers, shape);
    this.record({ term, dice, total });
    return total;
  }

  private group(term: Group): Exact {
    const totals = term.members.map((member) => this.evaluate(member));
    const dice = totals.map(toNumber).map((value): Die => ({ face: value, value, fate: "kept" }));
    const modified = this.modify(dice, this.aim(term.modifiers), NO_SHAPE);
    const kept = totals.filter((_, index) => dice[index]?.fate === "kept");
    const counts = term.modifiers.at(-1)?.operation === "count";
    const total = counts ? modified : kept.reduce((sum, value) => operate("+", sum, value), 0);
    this.record({ term, dice, total: toNumber(total) });
    return total;
  }

  /** The first push onto an empty array reserves room for many; most rolls have one pool. */
  private record(pool: RolledPool): void {
    if (this.pools.length === 0) this.pools = [pool];
    else this.pools.push(pool);
  }

  private aim(modifiers: readonly Modifier[]): readonly Modifier<number>[] {
    if (modifiers.every(isAimed)) return modifiers;
    return modifiers.map((modifier) => ({
      ...modifier,
      selectors: modifier.selectors.map((selector) => aimed(selector, this.evaluate(selector.target))),
    }));
  }

  private allow(count: number): void {
    this.rolled += count;
    if (this.rolled > this.most) refuse("limit", `This roll needs more than ${this.most} dice.`);
  }

  private die(shape: Shape): Die {
    const typed = this.source.typed > 0;
    const face = faceAt(shape, this.source.roll(shape.sides, shape.faces));
    return typed ? { face, value: face, fate: "kept", typed } : { face, value: face, fate: "kept" };
  }

  private another(dice: Die[], shape: Shape): Die {
    this.allow(1);
    const die = this.die(shape);
    dice.push(die);
    return die;
  }

  /** Applies each modifier to the dice still kept, and gives the total. */
  private modify(dice: Die[], modifiers: readonly Modifier<number>[], shape: Shape): number {
    let kept: Die[] | undefined;
    let counts = false;
    for (const modifier of modifiers) {
      kept = kept ? dice.filter((die) => die.fate === "kept") : dice;
      counts ||= modifier.operation === "count";
      const chosen = choose(kept, modifier, shape);
      const inverted = modifier.operation === "keep";
      const before = dice.length;
      for (let index = 0; index < chosen.length; index++) {
        if (chosen[index] !== inverted) this.act(kept[index] as Die, dice, modifier, shape);
      }
      if (!repeats(modifier) || modifier.operation === "compound") continue;
      for (let index = before; index < dice.length; index++) {
        const die = dice[index] as Die;
        if (matches(modifier.selectors, die.face, shape)) this.act(die, dice, modifier, shape);
      }
    }
    let total = 0;
    for (const die of dice) if (die.fate === "kept") total += counts ? Number(die.success === true) : die.value;
    return total;
  }

  private act(die: Die, dice: Die[], { operation, selectors }: Modifier<number>, shape: Shape): void {
    switch (operation) {
      case "keep":
      case "drop":
        die.fate = "dropped";
        return;
      case "reroll":
      case "reroll-until":
        die.fate = "rerolled";
        this.another(dice, shape);
        return;
      case "floor":
      case "ceiling":
        die.value = bound(selectors);
        return;
      case "count":
        die.success = true;
        return;
      case "mark":
        die.critical = true;
        return;
      case "compound":
        for (let last: Die | undefined = die; last; ) {
          last.exploded = true;
          const extra = this.another(dice, shape);
          extra.fate = "merged";
          die.value += extra.face;
          last = matches(selectors, extra.face, shape) ? extra : undefined;
        }
        return;
      default:
        die.exploded = true;
        this.another(dice, shape).value -= operation === "penetrate" ? 1 : 0;
    }
  }
}

function isAimed(modifier: Modifier): modifier is Modifier<number> {
  for (const { target } of modifier.selectors) if (typeof target !== "number") return false;
  return true;
}
