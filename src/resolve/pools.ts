import { nameKey, own } from "../base/names.ts";
import { INSPIRATION } from "../rules/kinds.ts";
import { numberFor } from "../rules/numbers.ts";
import { OPTIONAL_POOLS, type Pool, poolsFor, slotPool, usesPool } from "../rules/pools.ts";
import { givenEffects } from "./character.ts";
import type { Resolver } from "./resolver.ts";
import type { Id } from "./steps.ts";
import type { Character, World } from "./world.ts";
import { partySize } from "./world.ts";

/* A5: what is in each pool, and how it fills and empties. */

export interface Held extends Pool {
  left: number;
}

function held(pool: Pool, character: Character, world: World): Held {
  const { key, name, refill, regained, shortRest, recharge, earned, counter, party, byParty } = pool;
  const max = byParty
    ? Math.max(numberFor(byParty, character.sheet, world.rules, { party: partySize(world) }), 0)
    : pool.max;
  const offset = own(party ? world.pools : character.pools, key) ?? 0;
  const left = Math.min(Math.max((earned ? 0 : max) + offset, 0), max);
  // Spelt out, since a spread that gains a key takes longer than the rest of a check's planning.
  return { key, name, max, refill, regained, shortRest, recharge, earned, counter, party, byParty, left };
}

/** A given effect's uses are a pool only if they come back. Otherwise they are counted on the effect, and end it. */
function givenPools(character: Character, { rules }: World): Pool[] {
  return givenEffects(character, rules).flatMap((effect) => {
    const { refill, recharge } = effect.written;
    return ((refill || recharge) && usesPool(effect)) || [];
  });
}

export function poolsOf(character: Character, world: World): Held[] {
  const innate = poolsFor(world.rules)(character.sheet);
  const given = givenPools(character, world).filter(({ key }) => !innate.has(key));
  return [...innate.values(), ...given].map((pool) => held(pool, character, world));
}

export function poolOf(character: Character, key: string, world: World): Held | undefined {
  const pool =
    poolsFor(world.rules)(character.sheet).get(key) ?? givenPools(character, world).find((given) => given.key === key);
  return pool && held(pool, character, world);
}

/** How much a character could pay from a pool; nothing where the table keeps that count on paper. */
export function available(
  character: Character,
  key: string,
  world: World,
): { left: number; party: boolean } | undefined {
  for (const { name, uses } of character.effects)
    if (uses !== null && nameKey(name) === key) return { left: uses, party: false };
  return poolOf(character, key, world) ?? (OPTIONAL_POOLS.includes(key) ? undefined : { left: 0, party: false });
}

/** The fields of a fact that leaves a pool holding `wanted`, or as near as it can. */
export function holding(resolver: Resolver, who: Id, pool: Held, wanted: number) {
  const { key, max, party, earned } = pool;
  const left = Math.min(Math.max(wanted, 0), max);
  const offset = own(party ? resolver.world.pools : resolver.character(who).pools, key) ?? 0;
  return { who: resolver.who(who), pool: key, change: left - (earned ? 0 : max) - offset, left, max, party };
}

/** H18: a gain beyond the maximum is lost, and the player is told. */
export function gain(resolver: Resolver, who: Id, key: string, amount: number, source: string): void {
  const pool = poolOf(resolver.character(who), key, resolver.world);
  if (pool) resolver.record({ type: "gained", source, ...holding(resolver, who, pool, pool.left + amount) });
}

export function refill(
  resolver: Resolver,
  who: Id,
  due: (pool: Pool) => boolean,
  part: "regained" | "shortRest" = "regained",
): void {
  for (const pool of poolsOf(resolver.character(who), resolver.world)) {
    const empties = pool.counter && part === "regained";
    if ((empties ? pool.left > 0 : pool.left < pool.max) && due(pool))
      resolver.record({ type: "refilled", ...holding(resolver, who, pool, empties ? 0 : pool.left + pool[part]) });
  }
}

/** For everyone who could have a pool that is not as it started. */
export function refillAll(resolver: Resolver, due: (pool: Pool, who: Id) => boolean): void {
  const { characters, pools: shared } = resolver.world;
  const isShared = Object.keys(shared).length > 0;
  for (const [who, { pools }] of Object.entries(characters))
    if (isShared || Object.keys(pools).some((key) => key !== INSPIRATION))
      refill(resolver, who, (pool) => due(pool, who));
}

/** What was earned under a higher maximum is lost for good, and not only hidden. */
export function capPools(resolver: Resolver, who: Id): void {
  for (const pool of poolsOf(resolver.character(who), resolver.world)) {
    const fact = holding(resolver, who, pool, pool.left);
    if (pool.earned && fact.change < 0) resolver.record({ type: "capped", lost: -fact.change, ...fact });
  }
}

export function rechargeStep(resolver: Resolver, { id, who, pool: key }: { id: Id; who: Id; pool: string }): void {
  const pool = resolver.has(who) ? poolOf(resolver.character(who), key, resolver.world) : undefined;
  if (!pool?.recharge) return;
  const face = resolver.hand(id, "recharge", who).roll(6);
  const recharged = face >= pool.recharge;
  resolver.record({ type: "recharge-rolled", who: resolver.who(who), pool: pool.name, face, recharged });
  if (recharged) resolver.record({ type: "refilled", ...holding(resolver, who, pool, pool.max) });
}

/** The levels, from `least` up, at which someone has a slot left. Nothing, if their slots are kept on paper. */
export function slotLevels(character: Character, least: number, world: World): number[] | undefined {
  return character.sheet.slots?.flatMap((_, place) =>
    place + 1 >= least && poolOf(character, slotPool(place + 1), world)?.left ? place + 1 : [],
  );
}
