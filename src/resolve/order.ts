import { innateEffects } from "../rules/lookup.ts";
import { isPlayers } from "../rules/numbers.ts";
import { isDown } from "./character.ts";
import type { Resolver } from "./resolver.ts";
import type { Id } from "./steps.ts";
import type { Character, World } from "./world.ts";

/* A10: who has which place in a fight. */

/** A fallen player's character still has a turn, for their death save. */
export function takesTurns(world: World, who: Id): boolean {
  const character = world.characters[who];
  if (!character || character.dead || character.offstage) return false;
  return isPlayers(character.sheet) || !isDown(character, world) || regenerates(character, world);
}

/** A troll heals as its turn begins, even from 0 hit points. */
function regenerates({ sheet }: Character, { rules }: World): boolean {
  return innateEffects(rules)(sheet).some(
    ({ rules: [rule], written }) =>
      "window" in rule &&
      rule.window === "turn-start" &&
      !JSON.stringify(written.when ?? "").includes("@hp") &&
      rule.does.some(({ heal }) => heal),
  );
}

/** The higher result first; on a tie the higher Dexterity. Those who have not rolled come last. */
function byInitiative(a: Character, b: Character): number {
  if (a.initiative === null || b.initiative === null)
    return Number(a.initiative === null) - Number(b.initiative === null);
  return b.initiative - a.initiative || (b.sheet.abilities?.dex ?? 10) - (a.sheet.abilities?.dex ?? 10);
}

/** The order that a fight would begin in now. In one that is under way, whoever was left out stays out. */
export function initiativeOrder({ characters, turn, order }: World): Id[] {
  const placed = new Set(order);
  return Object.entries(characters)
    .filter(([id, { offstage, initiative }]) => initiative !== null || (turn ? placed.has(id) : !offstage))
    .sort(([, a], [, b]) => byInitiative(a, b) || a.joined - b.joined)
    .map(([id]) => id);
}

/** Puts someone in their place by initiative, or last if they have none. */
export function takePlace(resolver: Resolver, who: Id): void {
  const { order, characters } = resolver.world;
  const character = resolver.character(who);
  const others = order.filter((id) => id !== who);
  const rolled = (id: Id): boolean => (characters[id]?.initiative ?? null) !== null;
  // In an order that the GM gave, there is no result to be above or below.
  if (order.includes(who) && !others.some(rolled)) return;
  const lower = others.findIndex((id) => rolled(id) && byInitiative(character, resolver.character(id)) < 0);
  const last = character.initiative === null ? -1 : others.findLastIndex(rolled);
  const place = lower >= 0 ? lower : last >= 0 ? last + 1 : others.length;
  resolver.record({ type: "ordered", order: others.toSpliced(place, 0, who) });
}

/** Newcomers to a fight that is under way. */
export function joinFight(resolver: Resolver, newcomers: readonly Id[]): void {
  const { turn, order } = resolver.world;
  const placed = new Set(order);
  const unplaced = newcomers.filter((who) => !placed.has(who));
  if (turn && unplaced.length > 0) resolver.record({ type: "ordered", order: [...order, ...unplaced] });
}

/** Brings someone on stage. */
export function enter(resolver: Resolver, who: Id): void {
  if (!resolver.character(who).offstage) return;
  resolver.record({ type: "entered", who: resolver.who(who) });
  joinFight(resolver, [who]);
}

export function initiativeStep(resolver: Resolver, { who, result }: { who: Id; result: number }): void {
  if (!resolver.has(who) || resolver.isGuest(who)) return;
  resolver.record({ type: "initiative-set", who: resolver.who(who), result });
  const { turn, clock, resting } = resolver.world;
  if (!turn) return;
  resolver.record({
    type: "clock-set",
    turn: { ...turn, rolled: [...new Set([...turn.rolled, who])] },
    clock,
    resting,
  });
  // Whoever's turn it is moves once it is over, or those between their old place and their new one would be skipped.
  if (turn.who !== who) takePlace(resolver, who);
}
