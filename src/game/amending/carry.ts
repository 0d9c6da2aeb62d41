import { maxHp } from "../../resolve/character.ts";
import { carryOn } from "../../resolve/run.ts";
import type { Id } from "../../resolve/steps.ts";
import type { Fact } from "../facts.ts";
import type { Past } from "./past.ts";
import type { Replay } from "./replay.ts";

/* Entries that cannot be played again: those of format 1, which kept no command, and any that would now be refused. */

/** Adds a fact on as it stands, but for damage and healing, which count from the hit points there are now. */
export function carryFact(replay: Replay, fact: Fact): void {
  const character = "who" in fact ? replay.lookUp(fact.who.id) : undefined;
  // Whoever is now up was never dying.
  const dying = fact.type === "death-saves" || fact.type === "fell" || fact.type === "died";
  if (dying && character && (character.hp ?? 0) > 0 && character.exhaustion < replay.rules.exhaustion.death) return;
  if (!character || !("hp" in fact) || fact.hp === null || character.hp === null) {
    replay.record(fact);
    return;
  }
  const moved =
    fact.type === "hp-set"
      ? fact.hp
      : character.hp + (fact.type === "healed" ? fact.amount : (fact.absorbed ?? 0) - fact.amount);
  replay.record({ ...fact, hp: Math.min(Math.max(moved, Math.min(fact.hp, 0)), maxHp(character, replay.rules)) });
}

/** A roll that is amended is played again from its stored numbers, in place of all that it first did. */
export function carryFormat1(replay: Replay, facts: readonly Fact[], past: Past): void {
  let roll: Id | null = null;
  for (const fact of facts) {
    if (fact.type === "part-of") roll = fact.id;
    if (roll === null || !past.amendments.has(roll)) {
      if ("who" in fact) past.carried.add(fact.who.id);
      if (fact.type === "checked" && fact.against) past.carried.add(fact.against);
      carryFact(replay, fact);
    } else if (past.facts.find((each) => each.type === "part-of" && each.id === roll) === fact) {
      const began = past.facts
        .filter((each) => each.type === "began")
        .findLast(({ resolution }) => resolution.id === roll);
      if (began) carryOn(replay, replay.amended(began.resolution));
    }
  }
}
