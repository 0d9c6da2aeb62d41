import { refuse } from "../base/error.ts";
import { named } from "../base/names.ts";
import { applies } from "../rules/conditions.ts";
import { type Action, type Effect, type Offer, SLOT } from "../rules/kinds.ts";
import { forbidHelpless } from "./health.ts";
import { operationObstacle } from "./operations.ts";
import { participantIn } from "./participants.ts";
import { askFirstIfFatal, buy, costsOf, obstacleTo } from "./prices.ts";
import type { Resolver } from "./resolver.ts";
import { start } from "./run.ts";
import { type Id, involving, type OperationStep, operationSteps } from "./steps.ts";

/* Buying something at a time of one's own choosing. */

export interface Purchase {
  who: Id;
  effect: Effect;
  /** An offer is bought this way only where what it answers is kept on paper. */
  rule: Action | Offer;
  /** Whom it is for, or takes along. */
  others: Id[];
  hitDice?: number;
  confirm?: boolean;
}

function stepsFor(id: Id, { who, effect, rule, others, hitDice }: Purchase): OperationStep[] {
  const context = { source: effect.name, holder: who, other: null, weapon: null, depth: 0 };
  return operationSteps(id, rule.does, { ...context, hitDice, companions: others }).flatMap((step) =>
    step.operation.to === "other" ? others.map((other) => ({ ...step, id: `${step.id}/${other}`, other })) : step,
  );
}

/** Why it cannot be bought now, its price apart. */
function hindranceTo(resolver: Resolver, purchase: Purchase): string | undefined {
  const { who, effect, rule } = purchase;
  const holder = participantIn(resolver, involving(who), who);
  if (!applies(rule.when, {}, holder)) {
    const waits = applies(rule.when, {}, { ...holder, ownTurn: true });
    return `${effect.name} ${waits ? `is for ${resolver.name(who)}'s own turn` : `does not apply to ${resolver.name(who)} now`}.`;
  }
  const had = rule.does.find(
    ({ grant, to }) => grant && to !== "other" && named(resolver.character(who).effects, grant),
  );
  if (had && rule.does.every((operation) => operation === had || operation.end) && rule.kind === "action")
    return `${resolver.name(who)} already has ${had.grant}.`;
  return operationObstacle(resolver, stepsFor("", purchase));
}

export function purchase(resolver: Resolver, id: Id, bought: Purchase): void {
  const { who, effect, rule, others, confirm } = bought;
  const costs = costsOf(resolver, who, rule.price);
  const unpaid = obstacleTo(resolver, who, effect, costs, participantIn(resolver, involving(who), who).effects);
  if (unpaid) resolver.forbid("offer", unpaid, who);
  forbidHelpless(resolver, who);
  const hindrance = hindranceTo(resolver, bought);
  if (hindrance) resolver.forbid("offer", hindrance);
  if (others.length === 0 && rule.does.some(({ to }) => to === "other"))
    resolver.forbid("invalid", `Say whom ${effect.name} is for.`);
  if (!confirm) askFirstIfFatal(resolver, who, effect.name, rule);
  buy(resolver, id, who, effect, costs, rule.price.exhaustion);
  const [other] = others;
  if (rule.kind === "offer" && rule.changes.redirect && other)
    resolver.record({ type: "redirected", id, who: resolver.who(who), from: resolver.who(other) });
  start(resolver, id, stepsFor(id, bought));
}

/** Nothing that is said with a purchase goes unused. */
export function refuseIdle({ effect: { name }, rule, others, hitDice }: Purchase, level: number | undefined): void {
  const casting = rule.kind === "offer" && rule.window === "casting";
  const slot = rule.kind === "offer" ? rule.price.pools.find(({ pool }) => pool === SLOT)?.amount : undefined;
  if (level !== undefined && !casting && !slot) refuse("invalid", `${name} takes no spell level.`);
  if (level !== undefined && level < Number(slot)) refuse("offer", `${name} takes a slot of level ${slot} or higher.`);
  if (hitDice !== undefined && !rule.does.some((operation) => operation.hitDice))
    refuse("invalid", `${name} spends no hit dice.`);
  const forMany = rule.kind === "action" && rule.does.some(({ to, carry }) => to === "other" || carry);
  if (others.length > 0 && !forMany && (casting || rule.kind === "action"))
    refuse("invalid", `${name} is for nobody else.`);
  if (others.length > 1 && !forMany) refuse("invalid", `${name} is for one other at most.`);
}
