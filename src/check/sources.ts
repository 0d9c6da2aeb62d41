import { refuse } from "../base/error.ts";
import { remember, rememberFor } from "../base/memo.ts";
import { sameName } from "../base/names.ts";
import { poolsOf } from "../dice/expression.ts";
import { folded } from "../dice/fold.ts";
import { fraction, fractionValue } from "../dice/fraction.ts";
import { Budget } from "../dice/odds/budget.ts";
import { distributionWithin } from "../dice/odds/evaluate.ts";
import { weightedSum } from "../dice/odds/odds.ts";
import { parse } from "../dice/parse.ts";
import { roll } from "../dice/roll.ts";
import type { Mode } from "../rules/conditions.ts";
import type { PlannedOffer, RollPlan, Term } from "./plan.ts";

const MOST_D20S = 10;
const LARGEST_BONUS = 1_000_000;

/** H11: the same named source counts once. */
export function addSource(sources: string[], source: string): void {
  if (!sources.some((known) => sameName(known, source))) sources.push(source);
}

/** A name for a source that was given none, unlike any already taken. */
export function unnamed(stem: string, taken: readonly string[]): string {
  let name = stem;
  for (let count = 2; taken.includes(name); count++) name = `${stem} ${count}`;
  return name;
}

/** "crowbar=+2" as its source and notation. */
export function splitBonus(bonus: number | string, taken: readonly string[]): [source: string, notation: string] {
  // In "1d6r=1" the sign belongs to the dice.
  const [, source, value = ""] = /^([^=]*[^=<>])=(.*)$/s.exec(`${bonus}`) ?? [];
  const dice = source === undefined || (/^[\s+\-(]*\d*d[\d%f]\S*$/i.test(source) && /\d[a-z!]+$/i.test(source));
  return dice ? [unnamed("bonus", taken), `${bonus}`] : [source.trim(), value];
}

/** Notation without dice is just a number. */
export const termValue: (notation: string) => number | string = remember((notation) => {
  if (poolsOf(parse(notation)).length > 0)
    return folded(notation)
      .trim()
      .replace(/^\+\s*/, "");
  const { total } = roll(notation);
  if (Number.isInteger(total) && Math.abs(total) <= LARGEST_BONUS) return total;
  return refuse("invalid", `A bonus is dice, or a whole number up to ${LARGEST_BONUS}; "${notation}" is neither.`);
});

/** A check's dice are compared while it is planned, and so with little of the work limit. */
const budgetOf = rememberFor((_: readonly Term[]) => new Budget(1 / 20));

function size({ value }: Term, modifiers: readonly Term[]): number {
  if (typeof value === "number") return Math.abs(value);
  const dice = distributionWithin(budgetOf(modifiers), value);
  const [sum, scale] = weightedSum(dice);
  return Math.abs(fractionValue(fraction(sum, scale * dice.denominator)));
}

/** H2, F10: of several modifiers from one source, the one farthest from zero counts. */
export function addModifier<T extends Term>({ modifiers, dropped }: { modifiers: T[]; dropped: T[] }, term: T): void {
  const place = modifiers.findIndex((known) => sameName(known.source, term.source));
  if (place < 0) modifiers.push(term);
  else if (size(term, modifiers) > size(modifiers[place] as Term, modifiers)) {
    dropped.push(...modifiers.splice(place, 1));
    modifiers.push(term);
  } else dropped.push(term);
}

export interface Rolling {
  mode: Mode;
  d20s: number;
  /** K9: no d20 is rolled, and the roll is this. */
  set: number;
  advantages: string[];
  disadvantages: string[];
}

/** How the d20s are rolled once `taken` offers are counted in (H10 to H12, F3). */
export function rollingOf(plan: RollPlan, taken: readonly PlannedOffer[]): Rolling {
  const advantages = taken.length ? [...plan.advantages] : plan.advantages;
  const disadvantages = taken.length ? [...plan.disadvantages] : plan.disadvantages;
  let set = 0;
  for (const offer of taken) {
    if (offer.advantage) addSource(advantages, offer.source);
    if (offer.disadvantage) addSource(disadvantages, offer.source);
    set = offer.setRoll ?? set;
  }
  if (advantages.length > 0 && (plan.noAdvantage || taken.some(({ noAdvantage }) => noAdvantage)))
    return rollingOf(
      { ...plan, advantages: [] },
      taken.map((offer) => ({ ...offer, advantage: false })),
    );
  const cancelled = plan.combine === "cancel" && advantages.length > 0 && disadvantages.length > 0;
  const lead = cancelled ? 0 : advantages.length - disadvantages.length;
  const mode = lead === 0 ? "normal" : lead > 0 ? "advantage" : "disadvantage";
  const stacked = plan.combine === "stack" ? Math.max(Math.abs(lead) - 1, 0) : 0;
  const d20s = Math.min((lead > 0 ? plan.advantageDice : lead < 0 ? 2 : 1) + stacked, MOST_D20S);
  return { mode, d20s: set ? 0 : d20s, set, advantages, disadvantages };
}

export function rollsDiffer(a: Rolling, b: Rolling): boolean {
  return a.set !== b.set || (!a.set && (a.mode !== b.mode || a.d20s !== b.d20s));
}
