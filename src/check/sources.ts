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
import { withReferences } from "../dice/references.ts";
import { roll } from "../dice/roll.ts";
import type { Mode } from "../rules/conditions.ts";
import type { CheckDie } from "../rules/die.ts";
import { D20, totalFor } from "../rules/die.ts";
import { rungAt } from "../rules/ladders.ts";
import type { PlannedOffer, RollPlan, Term } from "./plan.ts";

const MOST_D20S = 10;
const [PASSIVE_ROLL, PASSIVE_EDGE] = [10, 5];
const LARGEST_BONUS = 1_000_000;

/** H11: the same named source counts once. */
export function addSource(sources: string[], source: string): void {
  if (!sources.some((known) => sameName(known, source))) sources.push(source);
}

export const UNNAMED = "unnamed";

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
  die: CheckDie;
  /** What a ladder adds in place of a second die. */
  bonus: Term | undefined;
  /** K9: no d20 is rolled, and the roll is this. */
  set: number;
  advantages: string[];
  disadvantages: string[];
}

/** How the d20s are rolled once `taken` offers are counted in (H10 to H12, F3). */
export function rollingOf(plan: RollPlan, taken: readonly PlannedOffer[]): Rolling {
  const advantages = taken.length ? [...plan.advantages] : plan.advantages;
  const disadvantages = taken.length ? [...plan.disadvantages] : plan.disadvantages;
  let set = plan.passive ? PASSIVE_ROLL : 0;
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
  const rung = plan.ladders && mode !== "normal" ? rungAt(plan.ladders[mode], Math.abs(lead)) : undefined;
  if (plan.passive) {
    // A rung's fixed bonus counts as it is. A second die, or a die that is added, counts as M1 says.
    const fixed = rung?.bonus === undefined ? undefined : rungValue(rung.bonus, Math.abs(lead));
    const edge = Math.sign(lead) * PASSIVE_EDGE;
    const value = typeof fixed === "number" ? fixed + ((rung?.dice ?? 1) > 1 ? edge : 0) : edge;
    const bonus = value ? { source: mode, value } : undefined;
    return {
      mode,
      d20s: 0,
      die: plan.die ?? D20,
      bonus,
      set: totalFor(plan.die ?? D20, set),
      advantages,
      disadvantages,
    };
  }
  const usual = (lead > 0 ? plan.advantageDice : lead < 0 ? 2 : 1) + stacked;
  const d20s = Math.min(rung ? rung.dice + (lead > 0 && rung.dice > 1 ? plan.advantageDice - 2 : 0) : usual, MOST_D20S);
  const die = rung?.die ?? plan.die ?? D20;
  const value = rung?.bonus && !plan.noModifiers ? rungValue(rung.bonus, Math.abs(lead)) : 0;
  const bonus = value ? { source: mode, value } : undefined;
  return { mode, d20s: set ? 0 : d20s, die, bonus, set: set && totalFor(die, set), advantages, disadvantages };
}

export function rungValue(bonus: number | string, sources: number): number | string {
  return typeof bonus === "number" ? bonus : termValue(withReferences(bonus, { sources }));
}

export function rollsDiffer(a: Rolling, b: Rolling): boolean {
  if (a.set !== b.set || a.bonus?.value !== b.bonus?.value) return true;
  return !a.set && (a.d20s !== b.d20s || a.die.notation !== b.die.notation || (a.d20s > 1 && a.mode !== b.mode));
}
