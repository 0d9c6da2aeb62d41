import { nameKey } from "../base/names.ts";
import { counted } from "../base/text.ts";
import type { Cost } from "../check/plan.ts";
import { type Amount, priced, slotLevelIn } from "../check/price.ts";
import { type Action, type Effect, INSPIRATION, type Price, REACTION, SLOT } from "../rules/kinds.ts";
import { isImmune, lookup } from "../rules/lookup.ts";
import type { Operation } from "../rules/operations.ts";
import { slotPool } from "../rules/pools.ts";
import { effectsOf, givenEffects, isIncapacitated } from "./character.ts";
import { moved } from "./fold.ts";
import { exhaust } from "./health.ts";
import { available, holding, poolOf, slotLevels } from "./pools.ts";
import type { Resolver } from "./resolver.ts";
import type { Id } from "./steps.ts";

/* What an offer or an action costs, and paying it. */

type Named = Pick<Effect, "name" | "key">;

/** A price in numbers. A slot is of the `level` that was chosen, or else the lowest that serves. */
export function costsOf(
  resolver: Resolver,
  who: Id,
  { pools }: Price,
  chosen: { level?: number; amount?: number } = {},
): Cost[] {
  const character = resolver.character(who);
  const costs: Cost[] = [];
  for (const { pool, amount } of pools) {
    const count = amount === "spell level" ? (chosen.level ?? 1) : amount === "any" ? (chosen.amount ?? 1) : amount;
    const key =
      pool === SLOT
        ? slotPool(Math.max(chosen.level ?? slotLevels(character, count, resolver.world)?.[0] ?? 0, count))
        : pool;
    const held = available(character, key, resolver.world);
    if (held) costs.push({ pool: key, amount: pool === SLOT ? 1 : count, left: held.left, party: held.party });
    // A slot that is kept on paper costs nothing here, and still says its level.
    else if (pool === SLOT) costs.push({ pool: key, amount: 0, left: 0, party: false });
  }
  return costs;
}

function shortfall(who: string, { name, key }: Named, { pool, amount, left, party }: Cost): string {
  const level = slotLevelIn([{ pool, amount }]);
  if (level && amount === 1) return `${name} takes a level ${level} slot, and ${who} has none left.`;
  if (pool === key && pool !== INSPIRATION && left === 0) return `${who} has used up ${name}.`;
  if (pool === REACTION) return `${name} takes a reaction, and ${who} has none left.`;
  const price = pool === INSPIRATION ? `${counted(amount, "charge")} of inspiration` : `${amount} ${pool}`;
  return `${name} costs ${price}, and ${party ? "the party" : who} has ${left}.`;
}

/** How far one more levelled spell would go past the limit for a turn. Nothing, where there is no limit. */
export function pastSpellLimit({ world, rules }: Resolver, who: Id, effects: readonly Effect[]): number | undefined {
  const limit = effects.some(({ written }) => written.freeCasting) ? undefined : rules.spells.perTurn;
  if (limit === undefined) return undefined;
  return world.turn ? world.turn.cast.filter((caster) => caster === who).length + 1 - limit : 0;
}

/** The slot that an offer is cast with, if it is a spell as Shield is. */
function slotCast({ key }: Named, costs: readonly Amount[], effects: readonly Effect[]): number | undefined {
  const level = slotLevelIn(costs);
  return level && effects.some((each) => each.key === key && each.written.level) ? level : undefined;
}

/** Why someone with these `effects` cannot pay for one of them now, if they cannot. */
export function obstacleTo(
  resolver: Resolver,
  who: Id,
  effect: Named,
  costs: readonly Cost[],
  effects: readonly Effect[],
): string | undefined {
  for (const cost of costs) {
    if (cost.amount > cost.left) return shortfall(resolver.name(who), effect, cost);
    if (cost.pool === REACTION && isIncapacitated(effects))
      return `${resolver.name(who)} is incapacitated, and cannot use ${effect.name}.`;
    const bar = cost.pool === REACTION && effects.find(({ written }) => written.noReactions);
    if (bar) return `${effect.name} takes a reaction, and ${resolver.name(who)} is ${bar.name}.`;
  }
  return resolver.world.turn && slotCast(effect, costs, effects) && (pastSpellLimit(resolver, who, effects) ?? 0) > 0
    ? `${effect.name} is a levelled spell, and ${resolver.name(who)} can cast no more of those this turn.`
    : undefined;
}

/** Whether it would bring its holder to the level of exhaustion that kills, now or when what they have runs out. */
export function isFatal(resolver: Resolver, who: Id, exhaustion: number, does: readonly Operation[]): boolean {
  const { rules } = resolver;
  let price = exhaustion;
  for (const { grant, to, exhaustion: levels = 0 } of does)
    if (to !== "other")
      price += (typeof levels === "number" ? levels : 1) + (grant ? (lookup(rules).effects.find(grant)?.owed ?? 0) : 0);
  const character = resolver.character(who);
  if (price === 0 || resolver.isGuest(who) || isImmune(character.sheet, "exhaustion")) return false;
  const owed = givenEffects(character, rules).reduce((sum, effect) => sum + effect.owed, character.exhaustion);
  return owed + price >= rules.exhaustion.death;
}

export function askFirstIfFatal(
  resolver: Resolver,
  who: Id,
  name: string,
  { price, does }: Pick<Action, "price" | "does">,
): void {
  if (!isFatal(resolver, who, price.exhaustion, does)) return;
  const level = resolver.rules.exhaustion.death;
  const cause = `${name} would lead ${resolver.name(who)} to exhaustion ${level}, which is death. Confirm to go ahead.`;
  resolver.forbid("confirm", cause);
}

/** Takes an amount from a pool, as far as it goes. */
export function spend(resolver: Resolver, who: Id, { pool: key, amount }: Amount): void {
  const character = resolver.character(who);
  const given = character.effects.find(({ name, uses }) => uses !== null && nameKey(name) === key);
  const pool = poolOf(character, key, resolver.world);
  if (given) {
    for (let used = 0; used < Math.min(amount, given.uses ?? 0); used++)
      resolver.record({ type: "effect-used", who: resolver.who(who), name: given.name });
  } else if (pool) {
    const { resolution } = resolver;
    const fact = holding(resolver, who, pool, pool.left - amount);
    if (resolver.isGuest(who))
      resolution.guests = {
        ...resolution.guests,
        [who]: { ...character, pools: moved(character.pools, key, fact.change) },
      };
    else resolver.record({ type: "spent", ...fact });
  }
}

export function pay(resolver: Resolver, who: Id, effect: Named, costs: readonly Amount[], exhaustion: number): void {
  resolver.takes.push({ of: resolver.resolution.id, holder: who, name: effect.name });
  const guest = resolver.isGuest(who);
  for (const cost of costs) {
    const held = available(resolver.character(who), cost.pool, resolver.world);
    if (held && held.left < cost.amount && !guest)
      resolver.forbid("offer", shortfall(resolver.name(who), effect, { ...cost, ...held }), who);
    spend(resolver, who, cost);
  }
  const level =
    !guest && resolver.world.turn && slotCast(effect, costs, effectsOf(resolver.character(who), resolver.world));
  if (level) resolver.record({ type: "cast", who: resolver.who(who), level, slots: null, named: true });
  if (exhaustion && !guest) exhaust(resolver, who, exhaustion);
}

/** Pays for something outside a check's own steps, and says so. */
export function buy(
  resolver: Resolver,
  id: Id,
  who: Id,
  effect: Effect,
  costs: readonly Cost[],
  exhaustion: number,
  check: { id: Id; secret: boolean } | null = null,
): void {
  const told = priced(effect, costs, exhaustion);
  const left = Math.max((costs.find(({ pool }) => pool === INSPIRATION)?.left ?? 0) - told.cost, 0);
  const about = { check: check?.id ?? null, secret: check?.secret ?? false };
  resolver.record({ type: "taken", id, who: resolver.who(who), text: effect.text, left, ...about, ...told });
  pay(resolver, who, effect, costs, exhaustion);
}
