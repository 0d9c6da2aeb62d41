import { call, type Exact, type Operator, operate, safe, toNumber } from "../arithmetic.ts";
import type { Expression, Group, Modifier, Pool } from "../expression.ts";
import { parse } from "../parse.ts";
import { type References, referenceValue } from "../references.ts";
import { aimed, choose, diceCount, sideCount } from "../select.ts";
import { Budget } from "./budget.ts";
import { branch, certain, combine, type Distribution } from "./distribution.ts";
import { fairSum } from "./fair.ts";
import { poolOdds } from "./pools.ts";
import { type Repeated, sumOf } from "./sums.ts";

export const DEFAULT_DEPTH = 10;
/** Ratios go through BigInt, which costs this many plain steps. */
const RATIO_EFFORT = 4;

/** The exact distribution of an expression. `depth` is how often one die may explode before the rest is left out. */
export function distributionOf(
  expression: Expression,
  references?: References,
  depth = DEFAULT_DEPTH,
  budget = new Budget(),
): Distribution {
  if (typeof expression !== "number" && expression.type === "pool") {
    const { count, sides, faces, modifiers } = expression;
    const fair = typeof count === "number" && typeof sides === "number" && !faces && modifiers.length === 0;
    if (fair) return fairSum(count, sides, budget);
  }
  return new Evaluator(references, depth, budget).of(expression);
}

/** For a job that works out several, which must all fit one budget. */
export function distributionWithin(budget: Budget, notation: string): Distribution {
  return distributionOf(parse(notation), undefined, DEFAULT_DEPTH, budget);
}

function targetsOf(modifiers: readonly Modifier[]): Expression[] {
  return modifiers.flatMap(({ selectors }) => selectors.map(({ target }) => target));
}

function aim(modifiers: readonly Modifier[], targets: readonly Exact[]): Modifier<number>[] {
  let next = 0;
  return modifiers.map((modifier) => ({
    ...modifier,
    selectors: modifier.selectors.map((selector) => aimed(selector, targets[next++] as Exact)),
  }));
}

class Evaluator {
  private readonly budget: Budget;
  private readonly references: References | undefined;
  private readonly depth: number;

  constructor(references: References | undefined, depth: number, budget: Budget) {
    this.budget = budget;
    this.references = references;
    this.depth = depth;
  }

  of(expression: Expression): Distribution {
    if (typeof expression === "number") return certain(expression);
    switch (expression.type) {
      case "decimal":
        return certain(expression.value);
      case "reference":
        return certain(referenceValue(expression, this.references));
      case "label":
        return this.of(expression.operand);
      case "group":
        return this.group(expression);
      case "call": {
        const { name, operands } = expression;
        const best = operands
          .map((operand) => this.of(operand))
          .reduce((a, b) => combine(a, b, (x, y) => call(name, x, y), this.budget));
        return branch(best, (value) => certain(call(name, value)), this.budget);
      }
      case "binary":
        if (expression.operator === "+" || expression.operator === "-") return this.sum(expression);
        return this.operate(expression.operator, this.of(expression.left), this.of(expression.right));
      default:
        return this.sum(expression);
    }
  }

  private operate(operator: Operator, left: Distribution, right: Distribution): Distribution {
    const whole = ({ outcomes }: Distribution): boolean => outcomes.every((value) => typeof value === "number");
    const effort = "+-*".includes(operator) && whole(left) && whole(right) ? 1 : RATIO_EFFORT;
    return combine(left, right, (a, b) => operate(operator, a, b), this.budget, effort);
  }

  /** Gathers the pools of a whole sum, because adding them in one pass is far quicker than pair by pair. */
  private sum(expression: Expression): Distribution {
    const pools: Repeated[] = [];
    const others: [Operator, Distribution][] = [];
    const gather = (term: Expression, adds: boolean): void => {
      if (typeof term !== "number" && (term.type === "negate" || term.type === "label")) {
        gather(term.operand, adds === (term.type === "label"));
      } else if (typeof term !== "number" && term.type === "binary" && "+-".includes(term.operator)) {
        gather(term.left, adds);
        gather(term.right, adds === (term.operator === "+"));
      } else if (typeof term !== "number" && term.type === "pool") {
        const { die, times } = this.pool(term);
        if (times === 1 && term.modifiers.length > 0) others.push([adds ? "+" : "-", die]);
        else pools.push({ die: adds ? die : { ...die, outcomes: die.outcomes.map((value) => 0 - value) }, times });
      } else others.push([adds ? "+" : "-", this.of(term)]);
    };
    gather(expression, true);
    const [only, second] = others;
    if (pools.length === 0 && only?.[0] === "+" && !second) return only[1];
    let total: Distribution = sumOf(pools, this.budget);
    for (const [operator, other] of others) total = this.operate(operator, total, other);
    return total;
  }

  private pool({ count, sides, faces, modifiers }: Pool): Repeated {
    const { budget, depth } = this;
    const given = ([dice = 0, size = 0, ...targets]: readonly Exact[]): Repeated =>
      poolOdds(diceCount(dice), aim(modifiers, targets), { shape: { sides: sideCount(size), faces }, budget, depth });
    const parameters = [count, sides, ...targetsOf(modifiers)];
    if (parameters.every((parameter) => typeof parameter === "number")) return given(parameters);
    const cases = this.together(parameters);
    if (cases.denominator === 1n && cases.outcomes[0]) return given(cases.outcomes[0]);
    const total = (values: readonly Exact[]): Distribution<number> => {
      const repeated = given(values);
      return repeated.times === 1 ? repeated.die : sumOf([repeated], budget);
    };
    return { die: branch(cases, total, budget), times: 1 };
  }

  private group({ members, modifiers }: Group): Distribution {
    const { budget } = this;
    const ascending = (a: Exact, b: Exact): number => toNumber(a) - toNumber(b);
    const hands = this.together(members, (values) => values.sort(ascending));
    const total = (hand: readonly Exact[], targets: readonly Exact[]): Exact => {
      let kept = hand;
      for (const modifier of aim(modifiers, targets)) {
        const chosen = choose(
          kept.map((value) => ({ value: toNumber(value) })),
          modifier,
          { sides: 0, faces: undefined },
        );
        kept = kept.filter((_, index) => chosen[index] === (modifier.operation !== "drop"));
        if (modifier.operation === "count") return safe(kept.length);
      }
      return kept.reduce((sum, value) => operate("+", sum, value), 0);
    };
    return combine(hands, this.together(targetsOf(modifiers)), total, budget, RATIO_EFFORT);
  }

  /** The joint distribution of independent expressions. */
  private together(
    expressions: readonly Expression[],
    tidy = (values: Exact[]) => values,
  ): Distribution<readonly Exact[]> {
    return expressions.reduce<Distribution<readonly Exact[]>>(
      (sofar, next) => combine(sofar, this.of(next), (values, value) => tidy([...values, value]), this.budget),
      certain([]),
    );
  }
}
