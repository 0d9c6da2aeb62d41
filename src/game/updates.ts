import { attempt, CheckwrightError } from "../base/error.ts";
import { idFrom } from "../base/hash.ts";
import { rebuilt, revisionOf } from "../rules/house-rules.ts";
import { innateEffects } from "../rules/lookup.ts";
import { type Entry, FORMAT } from "./entry.ts";
import type { RulesSet } from "./facts.ts";
import type { GameState } from "./state.ts";

/* A game keeps its house rules as written, and so gains what a release corrects in the built-in underneath. */

/** The rules over today's built-in; nothing if they are that already, or if the game's sheets would not fit them. */
export function updatedRules({ houseRules, revision, characters }: GameState): RulesSet | undefined {
  const current = revisionOf(houseRules);
  if (current === revision || current === 0) return undefined;
  const rules = attempt(() => {
    const laid = rebuilt(houseRules);
    for (const { sheet } of Object.values(characters)) innateEffects(laid)(sheet);
    return laid;
  });
  return rules instanceof CheckwrightError
    ? undefined
    : { type: "rules-set", rules, houseRules, revision: current, update: true };
}

/** The entry that logs an update. It follows from the entry before it alone, so every copy of a game gets the same. */
export function updateEntry(state: GameState, { seq, id, at, top }: Entry): Entry | undefined {
  const fact = updatedRules(state);
  const command = { type: "update" } as const;
  return (
    fact && { format: FORMAT, seq: seq + 1, id: idFrom(id, "update"), at, top, command, asking: "none", facts: [fact] }
  );
}
