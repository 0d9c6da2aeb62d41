import type { References } from "../dice/references.ts";
import type { Outcome, Traits } from "../rules/conditions.ts";
import type { DamageDice, Nature } from "../rules/damage.ts";
import type { CheckStep } from "../rules/effect.ts";
import type { Changes } from "../rules/kinds.ts";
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

/** One creature's d20 roll: the actor's, or in a contest the opponent's. */
export interface RollPlan {
  actor: string;
  title: string;
  traits: Traits;
  advantages: string[];
  disadvantages: string[];
  combine: Ruleset["advantage"];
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
  criticalFrom: number | null;
  criticalFailure: boolean;
  hitsAreCritical: boolean;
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
  /** Only when the kept d20 shows one of these. */
  onRoll?: readonly number[];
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
  /** F8: the GM has ruled on the outcome. */
  ruling: Outcome | null;
  /** False after a ruling, unless that is hidden: the missing roll would give it away. */
  rolled: boolean;
}

export interface DamagePlan extends DamageDice {
  /** Rolled only on a critical hit. */
  critical: boolean;
}

export interface Attack extends Nature {
  damage: DamagePlan[];
  /** What else a hit with the weapon does, and what of that is left to the GM. */
  rider?: Deed;
  text?: string;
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
export function standingDc({ target, dcChanges }: Plan): number | null {
  return target.dc === null ? null : dcChanges.reduce((sum, { value }) => sum + value, target.dc);
}
