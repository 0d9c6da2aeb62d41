import type { References } from "../dice/references.ts";
import type { Outcome, Traits, When } from "../rules/conditions.ts";
import type { DamageDice, Nature } from "../rules/damage.ts";
import type { Degrees } from "../rules/degrees.ts";
import type { CheckDie } from "../rules/die.ts";
import { D20, lowWins } from "../rules/die.ts";
import type { CheckStep, HIDDEN } from "../rules/effect.ts";
import type { Changes } from "../rules/kinds.ts";
import type { EDGES } from "../rules/ladders.ts";
import type { Deed, Operation } from "../rules/operations.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Amount, Priced } from "./price.ts";

/* A plan is a check with every sheet and rule already looked up. A check that has to wait keeps it, as plain JSON. */

/** A modifier: a number, or dice notation. */
export interface Term<Value = number | string> {
  source: string;
  value: Value;
}

export interface Reroll {
  source: string;
  faces: readonly number[];
  lock: boolean;
  once: boolean;
}

/** What some number of net sources comes to. Its bonus may still refer to @sources. */
export interface Rung {
  dice: number;
  die?: CheckDie;
  bonus?: number | string;
}

/** One creature's d20 roll: the actor's, or in a contest the opponent's. */
export interface RollPlan {
  actor: string;
  title: string;
  traits: Traits;
  advantages: string[];
  disadvantages: string[];
  combine: Ruleset["advantage"];
  /** A d20, high wins, unless given. */
  die?: CheckDie;
  ladders?: Partial<Record<(typeof EDGES)[number], Rung[]>>;
  degrees?: Degrees;
  advantageDice: number;
  modifiers: Term[];
  /** Modifiers that lost to another from the same source. */
  dropped: Term[];
  rerolls: Reroll[];
  floor: { source: string; value: number } | null;
  /** A lower result counts as this. */
  least?: Term<number>;
  noAdvantage?: boolean;
  /** What makes it fail whatever the result. */
  fails: string | null;
  /** As faces of a d20, as is `failsUpTo`, which is 1 unless given. */
  criticalFrom: number | null;
  criticalFailure: boolean;
  failsUpTo?: number;
  /** Criticals that have to be rolled for again. */
  confirm?: readonly Outcome[];
  /** What keeps anything from being added to it. */
  noModifiers?: string;
  hides?: (typeof HIDDEN)[number];
  /** A modifier comes from the target's numbers. */
  peeks?: boolean;
  noCritical?: boolean;
  hitsAreCritical: boolean;
  /** M1: nothing is rolled, and the die counts as 10. */
  passive?: boolean;
  /** A 20 succeeds and a 1 fails, though neither is a critical. */
  decisive: boolean;
}

export interface Cost extends Amount {
  /** What the pool held when the check began. */
  left: number;
  party: boolean;
}

export interface PlannedOffer extends Priced {
  id: string;
  text: string;
  /** The holder's name, and their id. */
  holder: string;
  by: string;
  /** What it counts as among sources. */
  source: string;
  /** Which of the plan's rolls it touches. */
  roll: number;
  /** Whether the holder wants the actor to succeed. */
  friendly: boolean;
  step: CheckStep;
  automatic: boolean;
  /** Its holder said beforehand to use it. */
  wanted: boolean;
  costs: Cost[];
  exhaustion: number;
  does: readonly Operation[];
  /** Those of its conditions that only the dice can answer. */
  when?: readonly When[];
  advantage?: boolean;
  disadvantage?: boolean;
  noAdvantage?: boolean;
  /** Added if it hits. */
  damage?: string;
  /** What its formulas were filled in with. */
  numbers?: References;
  bonus?: number | string;
  dc?: number;
  setRoll?: number;
  reroll?: Changes["reroll"];
  extraDie?: Changes["extraDie"];
  succeed?: boolean;
}

export interface Target {
  /** Null with no DC, and in a contest until the opponent has rolled. */
  dc: number | null;
  source: string;
  /** It is one of the target's own numbers. */
  fromTarget: boolean;
  /** It is one of the actor's. */
  fromActor?: boolean;
  /** F8: the GM has ruled on the outcome. */
  ruling: Outcome | null;
  /** False after a ruling, unless that is hidden: the missing roll would give it away. */
  rolled: boolean;
}

export interface DamagePlan extends DamageDice {
  /** Rolled only on a critical hit. */
  critical: boolean;
  /** In place of its dice, on a critical hit. */
  onCritical?: string;
}

export interface Attack extends Nature {
  damage: DamagePlan[];
  /** What else a hit with the weapon does, and what of that is left to the GM. */
  rider?: Deed;
  text?: string;
  /** A miss still deals half. */
  half?: boolean;
}

export interface Plan {
  /** The actor's comes last. */
  rolls: RollPlan[];
  offers: PlannedOffer[];
  target: Target;
  /** Standing changes to the DC. */
  dcChanges: Term<number>[];
  /** F13: a tie fails. */
  exceed: boolean;
  /** The GM has the last word, once the dice and offers have had theirs. */
  overruled: Outcome | null;
  against: string | null;
  attack: Attack | null;
  notes: string[];
}

export function actorsRoll({ rolls }: Plan): RollPlan {
  return rolls[rolls.length - 1] as RollPlan;
}

export function hasDc({ target, rolls }: Plan): boolean {
  return target.dc !== null || rolls.length > 1;
}

/** The DC before any offer has changed it. */
export function standingDc(plan: Plan): number | null {
  const { target, dcChanges } = plan;
  const harder = lowWins(actorsRoll(plan).die ?? D20) ? -1 : 1;
  return target.dc === null ? null : dcChanges.reduce((sum, { value }) => sum + harder * value, target.dc);
}
