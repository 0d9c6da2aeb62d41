import { named } from "../base/names.ts";
import type { Effect } from "../rules/kinds.ts";
import { isImmune } from "../rules/lookup.ts";
import type { Resolver } from "./resolver.ts";
import type { Id } from "./steps.ts";

/** S1: someone who comes round in a fight lies prone until their turn. Out of one, they simply get up. */
export function comeRound(resolver: Resolver, who: Id, from: Effect | undefined): void {
  const { turn, clock } = resolver.world;
  const { sheet, effects, dead } = resolver.character(who);
  if (!turn || turn.who === who || dead || !from?.written.incapacitated) return;
  for (const name of from.written.includes ?? []) {
    if (named(effects, name) || isImmune(sheet, name)) continue;
    const ends = [{ at: "turn-start" as const, clock, who }];
    const effect = { name, seq: resolver.circumstances.seq, ends, uses: null };
    resolver.record({ type: "effect-gained", who: resolver.who(who), effect, rounds: null });
  }
}
