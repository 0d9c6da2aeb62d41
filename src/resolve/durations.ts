import type { Effect } from "../rules/kinds.ts";
import { isImmune, lookup } from "../rules/lookup.ts";
import type { Operation } from "../rules/operations.ts";
import { isDown } from "./character.ts";
import { capHp, dieIfDoomed, exhaust } from "./health.ts";
import type { Resolver } from "./resolver.ts";
import type { Id } from "./steps.ts";
import type { Ending, World } from "./world.ts";

/* Effects given in play, and how they run out. */

type Lasts = Pick<Operation, "rounds" | "until">;

function endingsFor({ clock, turn }: World, who: Id, { rounds, until }: Lasts): Ending[] {
  const ends: Ending[] = rounds ? [{ at: "time", clock: clock + rounds, who: turn?.who ?? who }] : [];
  if (until === "short-rest" || until === "long-rest") ends.push({ at: until });
  // The turn that is under way is not the next one.
  else if (until) ends.push({ at: until, clock: clock + Number(until === "turn-end" && turn?.who === who), who });
  return ends;
}

/** Gives an effect, for as long as it says unless `lasts` says otherwise. */
export function grant(resolver: Resolver, who: Id, { name, written }: Effect, lasts: Lasts = {}): void {
  if (isImmune(resolver.character(who).sheet, name)) {
    resolver.record({ type: "immune", who: resolver.who(who), to: name });
    return;
  }
  const stated = lasts.rounds || lasts.until ? lasts : written;
  const uses = written.refill || written.recharge ? null : (written.uses ?? null);
  const effect = { name, seq: resolver.circumstances.seq, ends: endingsFor(resolver.world, who, stated), uses };
  resolver.record({ type: "effect-gained", who: resolver.who(who), effect, rounds: stated.rounds ?? null });
  capHp(resolver, who);
}

/** However an effect ends, its price falls due. */
export function endEffect(resolver: Resolver, who: Id, name: string): void {
  const effect = lookup(resolver.rules).effects.find(name);
  const wasUp = !isDown(resolver.character(who), resolver.world);
  resolver.record({ type: "effect-ended", who: resolver.who(who), name });
  capHp(resolver, who);
  if (wasUp && isDown(resolver.character(who), resolver.world))
    resolver.record({ type: "fell", who: resolver.who(who) });
  if (effect?.written.fightsOn) dieIfDoomed(resolver, who);
  if (effect?.owed) exhaust(resolver, who, effect.owed);
}

export function expire(resolver: Resolver, isDue: (ending: Ending, holder: Id) => boolean): void {
  const { characters } = resolver.world;
  for (const who in characters) {
    for (const { name, ends } of characters[who]?.effects ?? [])
      if (ends.some((ending) => isDue(ending, who))) endEffect(resolver, who, name);
  }
}

/** Whether an ending has come as a place in the order begins. One whose own place never comes ends with its round. */
export function dueAtStart({ clock, order }: World, place: Id, newRound: boolean): (ending: Ending) => boolean {
  return (ending) => {
    if (!("who" in ending)) return false;
    if (ending.at !== "time") return (ending.at === "turn-start" && ending.who === place) || clock > ending.clock + 1;
    if (clock !== ending.clock) return clock > ending.clock;
    return ending.who === place || (newRound && !order.includes(ending.who));
  };
}

export function dueAtEnd({ clock }: World, place: Id): (ending: Ending) => boolean {
  return (ending) => ending.at === "turn-end" && ending.who === place && clock >= ending.clock;
}
