import { named } from "../base/names.ts";
import type { Cost } from "../check/plan.ts";
import { offerId } from "../check/planning/offers.ts";
import { numbersOf } from "../check/price.ts";
import type { Participant } from "../check/scene.ts";
import type { References } from "../dice/references.ts";
import { withReferences } from "../dice/references.ts";
import { applies, type Moment } from "../rules/conditions.ts";
import { isCheckStep, type Window } from "../rules/effect.ts";
import type { Effect, Offer, Trigger } from "../rules/kinds.ts";
import { isPlayers } from "../rules/numbers.ts";
import type { Operation } from "../rules/operations.ts";
import { canAct, isDown, isIncapacitated } from "./character.ts";
import { totalOf } from "./damage.ts";
import { typesIn } from "./harm.ts";
import { operationObstacle } from "./operations.ts";
import { areAllies } from "./participants.ts";
import { costsOf, obstacleTo } from "./prices.ts";
import type { Resolver } from "./resolver.ts";
import {
  atDegree,
  type Id,
  type Occasion,
  type OperationStep,
  operationSteps,
  type Use,
  type Wanted,
} from "./steps.ts";

/* Whether a rule bears on what a window is about. */

export function isAboutHarm(window: Window): boolean {
  return window === "before-damage" || window === "dropping" || window === "damaged" || window === "dropped";
}

/** Whom a window is about, and who else is in it. */
export function partiesTo(window: Window, { involved, harm }: Occasion): [subject: Id | null, other: Id | null] {
  return isAboutHarm(window) && harm ? [harm.to, harm.from] : [involved.who, involved.vs];
}

export function bearsOn(
  resolver: Resolver,
  { by }: Effect,
  rule: Offer | Trigger,
  holder: Participant,
  occasion: Occasion,
  moment: Moment = occasion.moment,
): boolean {
  const { affects = ["self"], window } = rule;
  const [subject, other] = partiesTo(window, occasion);
  const { harm } = occasion;
  const giver = by !== undefined && by === (holder.id === subject ? other : subject);
  const known =
    harm && isAboutHarm(window)
      ? {
          ...moment,
          giver,
          dealt: harm.from === holder.id,
          damageTypes: typesIn(harm),
          damage: harm.parts.length > 0 ? totalOf(harm.parts) : undefined,
        }
      : { ...moment, giver };
  if (!resolver.has(subject) || !applies(rule.when, known, holder)) return false;
  const attacked = occasion.moment.traits?.kind === "attack" && holder.id === (isAboutHarm(window) ? subject : other);
  if (attacked && affects.includes("attacker")) return true;
  if (holder.id === subject) return affects.includes("self");
  if (!affects.includes(areAllies(resolver, occasion.involved, holder.id, subject) ? "ally" : "enemy")) return false;
  const character = resolver.character(holder.id);
  // Nobody reacts to a creature that they do not know is there.
  const unknown = resolver.character(subject).offstage && !character.offstage;
  return !unknown && !character.dead && !isDown(character, resolver.world) && !isIncapacitated(holder.effects);
}

/** @mod is the holder's modifier for the ability that the check was made with. */
function withModifier(does: readonly Operation[], { traits }: Moment): readonly Operation[] {
  const written = JSON.stringify(does);
  return /@mod\b/i.test(written)
    ? JSON.parse(written.replace(/@mod\b/gi, traits?.ability ? `@${traits.ability}` : "0"))
    : does;
}

/** The steps that carry out what a rule does. */
export function operationsFor(
  step: Id,
  holder: Id,
  effect: Effect,
  rule: Offer | Trigger,
  occasion: Occasion,
  costs: readonly Cost[] = [],
): OperationStep[] {
  const [subject, other] = partiesTo(rule.window, occasion);
  const { harm, moment } = occasion;
  const numbers = {
    ...(rule.kind === "offer" && numbersOf(effect, rule.price, costs)),
    ...(harm && { damage: totalOf(harm.parts), excess: moment.excess ?? 0 }),
    ...(rule.does.length > 0 && /@margin/i.test(JSON.stringify(rule.does)) && { margin: moment.margin ?? 0 }),
  };
  return operationSteps(
    `${step}/${offerId(holder, effect.key)}/${effect.rules.indexOf(rule)}`,
    withReferences(withModifier(atDegree(rule.does, moment.degree), moment), numbers),
    {
      source: rule.kind === "trigger" ? rule.source : effect.name,
      holder,
      other: holder === subject ? other : subject,
      weapon: moment.traits?.name ?? null,
      depth: occasion.depth + 1,
      giver: effect.by,
      use: rule.kind === "offer" ? useOf(effect, holder, numbers) : spellBehind(effect, rule),
    },
  );
}

/** What a spell's effect goes on to do is still that spell, and ends with it. */
function spellBehind({ heldBy: name, by }: Effect, { does }: Trigger): Use | undefined {
  return name && does.some(({ act }) => act?.effect) ? { name, by: by ?? null, numbers: {}, held: true } : undefined;
}

/** A spell's level and school go with each use of it, and so does its concentration. */
export function useOf({ name, written }: Effect, by: Id | null, numbers: References): Use {
  const { level, school, concentration, sustained } = written;
  const spell = level === undefined ? undefined : [level > 0 ? "levelled" : "cantrip", ...(school ? [school] : [])];
  return { name, by, numbers, spell, held: concentration || sustained || undefined };
}

/** A guest is only a sheet, so of its offers only those count that change the numbers of this one roll. */
export function needsGame({ window, changes }: Offer): boolean {
  return !(
    window === "hit" ||
    (window === "before-damage" && (changes.resists || changes.reduce || changes.share !== undefined))
  );
}

/**
 * The dead take no offer. Someone down or incapacitated still has a say in a check of their `own` and in their own
 * fall, and what is automatic for them still happens.
 */
export function isTooWeak(resolver: Resolver, holder: Id, { window, automatic, when }: Offer, own: boolean): boolean {
  const character = resolver.character(holder);
  if (canAct(character, resolver.world)) return false;
  const inCheck = isCheckStep(window) || window === "checked" || window === "hit";
  const inFall = window === "dropping" || window === "dropped" || when.some(({ dying }) => dying);
  return character.dead || !own || !(inCheck || inFall || automatic);
}

/**
 * Whether an attacker's offer would only be thrown away: on one of the GM's creatures that is down, or, where it was named
 * for a whole action, on one that has all that it gives.
 */
export function isWasted(
  resolver: Resolver,
  holder: Id,
  { window, does }: Offer,
  { harm }: Occasion,
  wanted?: Wanted,
): boolean {
  const target = harm?.from === holder ? resolver.lookUp(harm.to) : undefined;
  const isAimed = window === "hit" ? wanted?.throughout : window === "damaged" && does.some(({ to }) => to === "other");
  if (!target || !isAimed) return false;
  if (!isPlayers(target.sheet) && isDown(target, resolver.world)) return true;
  const gives = does.flatMap(({ act, grant }) => act?.effect ?? grant ?? []);
  return (
    window === "damaged" &&
    wanted?.throughout === true &&
    gives.length > 0 &&
    gives.every((name) => named(target.effects, name))
  );
}

/** What an offer would cost, or why its holder cannot take it. */
export function termsOf(
  resolver: Resolver,
  holder: Participant,
  effect: Effect,
  offer: Offer,
  occasion: Occasion,
  level?: number,
): Cost[] | string {
  if (isTooWeak(resolver, holder.id, offer, holder.id === partiesTo(offer.window, occasion)[0]))
    return `${resolver.name(holder.id)} is in no state to use ${effect.name}.`;
  const costs = costsOf(resolver, holder.id, offer.price, { level });
  const unpaid = obstacleTo(resolver, holder.id, effect, costs, holder.effects);
  if (unpaid && !resolver.wasTaken(holder.id, effect.name)) return unpaid;
  return operationObstacle(resolver, operationsFor("", holder.id, effect, offer, occasion, costs)) ?? costs;
}
