import { named, sameName } from "../base/names.ts";
import type { Effect } from "../rules/kinds.ts";
import { isImmune, lookup } from "../rules/lookup.ts";
import type { Resolver } from "./resolver.ts";
import type { Id } from "./steps.ts";

/** S1: someone who comes round in a fight lies prone until their turn. Out of one, they simply get up. */
export function comeRound(resolver: Resolver, who: Id, from: Effect | undefined): void {
  const { turn, clock } = resolver.world;
  const { sheet, effects, dead } = resolver.character(who);
  if (!turn || turn.who === who || dead || !from?.written.incapacitated) return;
  const { rules } = resolver;
  // How the fallen lie is the rules' to say.
  const lying = lookup(rules).effects.find(rules.dying.effect ?? "")?.written.includes;
  for (const name of from.written.includes ?? []) {
    if (!lying?.some((each) => sameName(each, name)) || named(effects, name) || isImmune(sheet, name)) continue;
    const ends = [{ at: "turn-start" as const, clock, who }];
    const effect = { name, seq: resolver.circumstances.seq, ends, uses: null };
    resolver.record({ type: "effect-gained", who: resolver.who(who), effect, rounds: null });
  }
}
