import { remember } from "../base/memo.ts";
import { type Expression, poolsOf } from "./expression.ts";
import { parse } from "./parse.ts";
import { print } from "./print.ts";
import { rollExpression } from "./roll.ts";
import { secureDice } from "./source.ts";

function isSum(expression: Expression): expression is Extract<Expression, { type: "binary" }> {
  return typeof expression !== "number" && expression.type === "binary" && "+-".includes(expression.operator);
}

function signedBy(operator: string, amount: number): number {
  return operator === "-" ? -amount : amount;
}

function fold(expression: Expression): Expression {
  if (typeof expression === "number") return expression;
  if (poolsOf(expression).length === 0) {
    const { total } = rollExpression(expression, secureDice);
    return Number.isInteger(total) ? total : expression;
  }
  switch (expression.type) {
    case "pool":
      return { ...expression, count: fold(expression.count), sides: fold(expression.sides) };
    case "negate":
      return { ...expression, operand: fold(expression.operand) };
    case "call":
      return { ...expression, operands: expression.operands.map(fold) };
    case "binary": {
      const folded = { ...expression, left: fold(expression.left), right: fold(expression.right) };
      const { left, right, operator } = folded;
      if (!isSum(folded) || typeof right !== "number") return folded;
      const [rest, added] =
        isSum(left) && typeof left.right === "number" ? [left.left, signedBy(left.operator, left.right)] : [left, 0];
      const sum = added + signedBy(operator, right);
      return sum === 0 ? rest : { ...expression, left: rest, operator: sum < 0 ? "-" : "+", right: Math.abs(sum) };
    }
    default:
      return expression;
  }
}

/** Notation whose references have been written in, as a person would put it: "(5 + (3))d6" is "8d6", and "2d4+5-1" is "2d4+4". */
export const folded: (notation: string) => string = remember((notation) =>
  /\(|(?:^|[+-])\d+[+-]\d+$/.test(notation) ? print(fold(parse(notation))).replace(/ ([+-]) /g, "$1") : notation,
);
