import { refuse } from "../base/error.ts";
import { remember } from "../base/memo.ts";
import { FUNCTIONS, type Operator, ratio } from "./arithmetic.ts";
import { type Dialect, type DialectName, dialectNamed } from "./dialects.ts";
import { type Expression, FUDGE_FACES, type Pool, poolsOf, precedence, TENS_FACES } from "./expression.ts";
import { DICE_LIMITS } from "./limits.ts";
import { type ModifierContext, readModifiers } from "./parse-modifiers.ts";
import { Scanner } from "./scanner.ts";

const CHAT_COMMAND = /[/!](?:gmroll|roll|gr|r)\s/iy;
const REFERENCE = /@(?:\{[^{}]+\}|[a-z_][\w.]*)/iy;
const LABEL = /\[[^[\]]*\]/y;
const WORD = /[\p{L}\p{N}]+|./suy;
const COMPARISONS = ["<=", ">=", "==", "!=", "<", ">"] as const;
const FOUNDRY = dialectNamed("foundry");

class Parser implements ModifierContext {
  readonly scanner: Scanner;
  readonly dialect: Dialect;
  private depth = 0;

  constructor(text: string, dialect: Dialect) {
    this.scanner = new Scanner(text);
    this.dialect = dialect;
  }

  whole(): Expression {
    const { scanner } = this;
    scanner.skipSpaces();
    if (!scanner.seesDigit()) scanner.match(CHAT_COMMAND);
    const expression = this.binary(1);
    if (scanner.at < scanner.text.length) this.unexpected();
    return expression;
  }

  target(): Expression | undefined {
    const { scanner } = this;
    if (scanner.seesDigit()) return scanner.integer();
    if (scanner.sees("@")) return this.reference();
    return scanner.take("(") ? this.enclosed(")") : undefined;
  }

  private binary(least: number): Expression {
    let left = this.unary();
    for (;;) {
      const start = this.scanner.at;
      const operator = this.operator();
      if (!operator || precedence(operator) < least) {
        this.scanner.at = start;
        return left;
      }
      left = { type: "binary", operator, left, right: this.binary(precedence(operator) + 1) };
    }
  }

  private operator(): Operator | undefined {
    const { scanner, dialect } = this;
    const code = scanner.peek();
    if (code === 0 || code === 41) return undefined;
    if (scanner.take("+")) return "+";
    if (this.minus()) return "-";
    if (scanner.sees("**") || scanner.sees("^")) scanner.fail("Raising to a power is not supported");
    if (scanner.take("*") || scanner.take("×")) return "*";
    if (scanner.take("//")) return "//";
    if (scanner.take("/") || scanner.take("÷")) return "/";
    if (scanner.take("%")) return dialect.pythonic ? "mod" : "%";
    const start = scanner.at;
    const comparison = COMPARISONS.find((text) => scanner.take(text));
    if (!comparison || dialect.comparison === "total") return comparison;
    return scanner.fail("Comparing totals needs the avrae dialect", start);
  }

  /** Books print a minus sign or an en dash. */
  private minus(): boolean {
    const code = this.scanner.peek();
    if (code !== 45 && code !== 0x2212 && code !== 0x2013) return false;
    this.scanner.at++;
    return true;
  }

  private unary(): Expression {
    const { scanner } = this;
    if (this.depth++ > DICE_LIMITS.nesting) {
      scanner.fail(`The nesting is deeper than ${DICE_LIMITS.nesting}`, scanner.at, "limit");
    }
    scanner.skipSpaces();
    let operand: Expression;
    if (this.minus()) operand = { type: "negate", operand: this.unary() };
    else operand = scanner.take("+") ? this.unary() : this.atom();
    for (scanner.skipSpaces(); scanner.sees("["); scanner.skipSpaces()) {
      const label = scanner.match(LABEL) ?? scanner.fail('This label needs its "]"');
      operand = { type: "label", label: label.slice(1, -1), operand };
    }
    this.depth--;
    return operand;
  }

  private atom(): Expression {
    const { scanner } = this;
    const start = scanner.at;
    if (scanner.seesDigit()) {
      const whole = scanner.integer();
      return scanner.sees(".") ? this.decimal(start) : this.maybePool(whole, start);
    }
    if (scanner.take("(")) {
      const first = this.binary(1);
      if (scanner.sees(",")) return this.group(first, ")", start);
      scanner.expect(")");
      return this.maybePool(first, start);
    }
    if (scanner.take("{")) return this.group(this.binary(1), "}", start);
    if (scanner.take("[[")) return this.maybePool(this.enclosed("]]"), start);
    if (scanner.sees("d")) return this.maybePool(1, start);
    if (scanner.sees("@")) return this.reference();
    if (scanner.sees(".")) return this.decimal(start);
    if (scanner.sees("?{")) scanner.fail("A roll query is not supported");
    const name = FUNCTIONS.find((known) => scanner.take(`${known}(`)) ?? this.unexpected();
    const operands = this.list(this.binary(1), ")");
    if (operands.length > 1 && name !== "min" && name !== "max") scanner.fail(`${name} takes one value`, start);
    return { type: "call", name, operands };
  }

  private enclosed(close: string): Expression {
    const inner = this.binary(1);
    this.scanner.expect(close);
    return inner;
  }

  private list(first: Expression, close: string): Expression[] {
    const items = [first];
    while (this.scanner.take(",") && !this.scanner.sees(close)) items.push(this.binary(1));
    this.scanner.expect(close);
    return items;
  }

  private decimal(start: number): Expression {
    const { scanner } = this;
    const point = scanner.at++;
    if (!scanner.seesDigit()) scanner.fail("Expected a digit");
    scanner.integer();
    const text = scanner.text.slice(start, scanner.at);
    return {
      type: "decimal",
      text,
      value: ratio(BigInt(text.replace(".", "")), 10n ** BigInt(scanner.at - point - 1)),
    };
  }

  private reference(): Expression {
    const column = this.scanner.at + 1;
    const text = this.scanner.match(REFERENCE) ?? this.scanner.fail('Expected a name after "@"');
    return { type: "reference", name: text.replace(/[@{}]/g, "").toLowerCase(), column };
  }

  private maybePool(count: Expression, start: number): Expression {
    const { scanner } = this;
    if (!scanner.take("d")) return count;
    const sidesAt = scanner.at;
    let faces: Pool["faces"];
    let sides = this.target();
    if (sides === undefined) {
      if (scanner.take("f")) faces = FUDGE_FACES;
      else if (scanner.sees("c")) scanner.fail("A coin (dc) is not supported");
      else if (!scanner.take("%")) scanner.fail('Expected the number of sides, "%" or "F"');
      else if (this.dialect.pythonic) faces = TENS_FACES;
      sides = faces?.length ?? 100;
    }
    if (sides === 0) scanner.fail("A die needs at least one side", sidesAt);
    if (typeof sides === "number" && sides > DICE_LIMITS.sides) {
      scanner.fail(`A die has more than ${DICE_LIMITS.sides} sides`, sidesAt, "limit");
    }
    if (typeof count === "number" && count > DICE_LIMITS.dice) {
      scanner.fail(`There are more than ${DICE_LIMITS.dice} dice`, start, "limit");
    }
    if (scanner.sees("x") && typeof sides === "number") this.refuseTimes(sides);
    return { type: "pool", count, sides, faces, modifiers: readModifiers(this) };
  }

  /** Books write "2d6x10" for ten times 2d6, which as an explosion on 10 would quietly be plain 2d6. */
  private refuseTimes(sides: number): void {
    const { scanner } = this;
    const number = Number(/^x(\d+)/i.exec(scanner.text.slice(scanner.at))?.[1]);
    if (number > sides)
      scanner.fail(`A d${sides} cannot explode on ${number}`, scanner.at, "notation", `To multiply, write *${number}.`);
  }

  private group(first: Expression, close: string, start: number): Expression {
    const members = this.list(first, close);
    const modifiers = readModifiers(this);
    for (const { operation, selectors } of modifiers) {
      const fits = operation === "keep" || operation === "drop" || operation === "count";
      if (!fits || selectors[0]?.by === "top")
        this.scanner.fail("A group can only keep, drop or count to a target", start);
    }
    if (!this.dialect.reorders || members.length > 1 || modifiers.length === 0)
      return { type: "group", members, modifiers };
    // Roll20 applies the modifiers of a lone member to its dice, not to its total.
    if (typeof first !== "number" && first.type === "pool" && first.modifiers.length === 0)
      return { ...first, modifiers };
    const [pool, ...others] = poolsOf(first);
    if (pool?.type === "pool" && pool.count === 1 && others.length === 0) return { type: "group", members, modifiers };
    return this.scanner.fail("Modifying the single dice of a sum in braces is not supported", start);
  }

  private unexpected(): never {
    const { scanner } = this;
    const start = scanner.at;
    const word = scanner.match(WORD);
    return scanner.fail(word ? `"${word}" is not understood` : "Expected dice or a number", start);
  }
}

function parseIn(text: string, dialect: Dialect): Expression {
  if (typeof text !== "string") refuse("notation", 'Dice notation is text, such as "2d6+3".');
  if (text.length > DICE_LIMITS.length) {
    refuse("limit", `This notation is ${text.length} characters long. The limit is ${DICE_LIMITS.length}.`);
  }
  const expression = new Parser(text, dialect).whole();
  const truncated = typeof expression !== "number" && expression.type === "call" && expression.name === "trunc";
  const truncates = dialect.pythonic && !truncated && /[/÷.]/.test(text);
  return truncates ? { type: "call", name: "trunc", operands: [expression] } : expression;
}

const parseDefault = remember((text) => parseIn(text, FOUNDRY), 256);

export function parse(text: string, dialect?: DialectName): Expression {
  return dialect === undefined ? parseDefault(text) : parseIn(text, dialectNamed(dialect));
}
