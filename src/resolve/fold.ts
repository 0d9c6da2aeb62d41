import { own, sameName } from "../base/names.ts";
import type { WorldFact } from "./facts.ts";
import type { Id } from "./steps.ts";
import type { Character, World } from "./world.ts";

/* Folding writes down what a fact says. It runs no rule, so no release or house rule can rewrite history. */

interface Listed {
  id: Id;
  seq: number;
}

export function without<T extends Listed>(list: readonly T[], id: Id): T[] {
  return list.filter((item) => item.id !== id);
}

/** In the order of the entries that began them, so that one which is put back returns to its place. */
export function including<T extends Listed>(list: readonly T[], item: T): T[] {
  return [...without(list, item.id), item].sort((a, b) => a.seq - b.seq || (a.id < b.id ? -1 : 1));
}

/** A count of zero is left out, so that equal states are equal as data. */
function counting(counts: Record<string, number>, key: string, count: number): Record<string, number> {
  if (count !== 0) return { ...counts, [key]: count };
  const { [key]: _old, ...rest } = counts;
  return rest;
}

export function moved(counts: Record<string, number>, key: string, change: number): Record<string, number> {
  return counting(counts, key, (own(counts, key) ?? 0) + change);
}

/** What a fact changes of the character that it is about. */
export function changeOf(
  { pools, effects, wear, tempHp = 0 }: Character,
  fact: WorldFact,
): Partial<Character> | undefined {
  switch (fact.type) {
    case "damaged":
      return fact.hp === null
        ? undefined
        : { hp: fact.hp, ...(fact.absorbed && { tempHp: Math.max(tempHp - fact.absorbed, 0) || undefined }) };
    case "temp-hp-set":
      return { tempHp: fact.amount || undefined };
    case "waking-set":
      return { wakes: fact.clock ?? undefined };
    case "healed":
      return fact.hp === null ? undefined : { hp: fact.hp };
    case "hp-set":
      return { hp: fact.hp };
    case "death-saves":
      return { deathSuccesses: fact.successes, deathFailures: fact.failures, stable: fact.stable };
    case "died":
    case "revived":
      return { dead: fact.type === "died" };
    case "exhausted":
      return { exhaustion: fact.level };
    case "spent":
    case "gained":
    case "refilled":
    case "recounted":
    case "capped":
      return fact.party ? undefined : { pools: moved(pools, fact.pool, fact.change) };
    case "effect-gained": {
      const others = effects.filter(({ name, key }) => !sameName(name, fact.effect.name) || key !== fact.effect.key);
      return {
        effects: [...others, fact.effect].sort(
          (a, b) => a.seq - b.seq || (`${a.name} ${a.key}` < `${b.name} ${b.key}` ? -1 : 1),
        ),
      };
    }
    case "effect-used":
      return {
        effects: effects
          .map((given) =>
            given.name === fact.name && given.uses !== null ? { ...given, uses: (given.uses ?? 1) - 1 } : given,
          )
          .filter(({ uses }) => uses !== 0),
      };
    case "effect-ended":
      return { effects: effects.filter(({ name, key }) => name !== fact.name || key !== fact.key) };
    case "worn":
    case "repaired":
    case "renewed":
    case "restored":
      return { wear: counting(wear, fact.item, fact.max - fact.left) };
    case "initiative-set":
      return { initiative: fact.result };
    case "entered":
    case "withdrew":
      return { offstage: fact.type === "withdrew" };
    default:
      return undefined;
  }
}

/** What a fact changes of the world, apart from its characters. */
export function worldChangeOf(world: World, fact: WorldFact): Partial<World> | undefined {
  const { turn, waiting, interruptions, gifts } = world;
  switch (fact.type) {
    case "ordered":
      return { order: fact.order };
    case "turn-began":
      return { turn: fact.turn, clock: fact.clock, resting: false };
    case "clock-set":
      return { turn: fact.turn, clock: fact.clock, resting: fact.resting };
    case "cast":
      return turn && fact.level !== 0 ? { turn: { ...turn, cast: [...turn.cast, fact.who.id] } } : undefined;
    case "waited":
      return { waiting: including(waiting, fact.resolution) };
    case "resumed":
      return { waiting: without(waiting, fact.id) };
    case "offered":
      return { interruptions: including(interruptions, fact.interruption) };
    case "offer-lapsed":
      return { interruptions: without(interruptions, fact.id) };
    case "gift-made":
      return { gifts: including(gifts, fact.gift) };
    case "gift-closed":
      return { gifts: without(gifts, fact.id) };
    default:
      return "party" in fact && fact.party ? { pools: moved(world.pools, fact.pool, fact.change) } : undefined;
  }
}
