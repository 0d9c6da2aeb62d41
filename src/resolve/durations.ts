import { rememberFor } from "../base/memo.ts";
import { sameName } from "../base/names.ts";
import { CONCENTRATION } from "../rules/conditions.ts";
import type { Effect } from "../rules/kinds.ts";
import { lookup } from "../rules/lookup.ts";
import type { Operation } from "../rules/operations.ts";
import { asGiven, canAct, effectsOf, isDown, maxHp } from "./character.ts";
import { capHp, dieIfDoomed, exhaust, restore } from "./health.ts";
import { isImmuneNow } from "./participants.ts";
import type { Resolver } from "./resolver.ts";
import { comeRound } from "./rising.ts";
import { isKnown } from "./secrecy.ts";
import type { Id, Step, UpkeepStep } from "./steps.ts";
import { CONCENTRATING, type Ending, type Given, type World } from "./world.ts";

/* Effects given in play, and how they run out. */

/** How long an effect lasts, where that is not as it says itself, and where it came from. */
export type Terms = Pick<Operation, "rounds" | "until"> &
  Pick<Given, "by" | "from" | "key" | "held" | "numbers" | "repeat">;

export function endingsFor({ clock, turn }: World, holder: Id, { rounds, until = [], by }: Terms): Ending[] {
  const ends: Ending[] = rounds ? [{ at: "time", clock: clock + rounds, who: turn?.who ?? holder }] : [];
  for (const when of until) {
    if (when !== "turn-start" && when !== "turn-end" && when !== "giver-turn-start" && when !== "giver-turn-end")
      ends.push({ at: when });
    else {
      const [at, who] = [
        when.endsWith("start") ? ("turn-start" as const) : ("turn-end" as const),
        when.startsWith("giver") ? (by ?? holder) : holder,
      ];
      // The turn that is under way is not the next one.
      ends.push({ at, clock: clock + Number(at === "turn-end" && turn?.who === who), who });
    }
  }
  return ends;
}

export function roundsLeft({ ends }: Given, { clock }: Pick<World, "clock">): number | null {
  return ends.flatMap((ending) => (ending.at === "time" ? ending.clock - clock : []))[0] ?? null;
}

const wordsOf = rememberFor(({ written }: Effect) => JSON.stringify(written));

function asksForGiver(effect: Effect): boolean {
  return wordsOf(effect).includes('"giver"');
}

/** Gives an effect. Says whether they took it, and were not immune. */
export function grant(resolver: Resolver, who: Id, listed: Effect, terms: Terms = {}): boolean {
  const { name, written } = asGiven(listed, resolver.character(who).sheet, resolver.rules, terms);
  if (isImmuneNow(resolver, who, name)) {
    resolver.record({ type: "immune", who: resolver.who(who), to: name });
    return false;
  }
  const { rounds, until } = terms.rounds || terms.until ? terms : written;
  const { by, from, held, repeat } = terms;
  const uses = written.refill || written.recharge ? null : Number(written.uses) || null;
  const ends = endingsFor(resolver.world, who, { rounds, until, by });
  const numbers = /@(?:slot|dc|amount|spell)\b/.test(wordsOf(listed)) ? terms.numbers : undefined;
  // Where nothing depends on its giver, it is the same effect whoever gave it, and is had only once.
  const personal = terms.key !== undefined || held || repeat || ends.length > 0 || asksForGiver(listed);
  // A weaker casting of what is not kept up stands beside a stronger one, and does not take its place.
  const casting = `${by ?? ""} ${from}${!held && numbers?.slot && written.moreHp ? ` ${numbers.slot}` : ""}`;
  const key = terms.key ?? (personal && from !== undefined && (uses === null || repeat) ? casting : undefined);
  const origin = personal ? { by, from, key, held, repeat } : {};
  const giver = personal && resolver.has(by) && isKnown(true, resolver.who(by)) ? resolver.name(by) : undefined;
  const effect = { name, seq: resolver.circumstances.seq, ends, uses, ...origin, numbers };
  const most = (): number => (written.moreHp ? maxHp(resolver.character(who), resolver.rules) : 0);
  const before = most();
  resolver.record({ type: "effect-gained", who: resolver.who(who), effect, rounds: rounds ?? null, giver });
  if (most() > before) restore(resolver, who, most() - before);
  capHp(resolver, who);
  letGo(resolver, who);
  return true;
}

/** Ends each of someone's effects that `isOver`. */
export function endEffects(resolver: Resolver, who: Id, isOver: (given: Given) => boolean): void {
  for (const given of resolver.character(who).effects) {
    // One ending can bring on another.
    if (isOver(given) && resolver.character(who).effects.includes(given)) endEffect(resolver, who, given);
  }
}

/** Ends an effect by its name, with all that came with it. "Concentration" names the spell that is kept up. */
export function endNamed(resolver: Resolver, who: Id, name: string): boolean {
  const { effects } = resolver.character(who);
  const all = effects.filter((given) =>
    sameName(name, CONCENTRATION) ? given.key === CONCENTRATING : sameName(given.name, name),
  );
  const meant = all.some(({ spell }) => !spell) ? all.filter(({ spell }) => !spell) : all;
  endEffects(resolver, who, (given) =>
    meant.some((each) => each === given || (!each.spell && each.key !== undefined && each.key === given.key)),
  );
  return meant.length > 0;
}

/** A7: someone who cannot act keeps up no spell, and no rage. */
export function letGo(resolver: Resolver, who: Id): void {
  const character = resolver.character(who);
  if (character.effects.length === 0 || canAct(character, resolver.world)) return;
  const isOut =
    character.dead ||
    isDown(character, resolver.world) ||
    effectsOf(character, resolver.world).some(({ key, given }) => given && key === "unconscious");
  endEffects(
    resolver,
    who,
    ({ key, ends }) =>
      key === CONCENTRATING || ends.some(({ at }) => at === "incapacitated" || (isOut && at === "unconscious")),
  );
}

/** Ends what one caster's spell holds on anyone. */
export function endHeld(resolver: Resolver, caster: Id, spell: string): void {
  for (const who in resolver.world.characters)
    endEffects(resolver, who, ({ held, by, from }) => held === true && by === caster && from === spell);
}

/** However an effect ends, its price falls due. */
function endEffect(resolver: Resolver, who: Id, { name, key, spell }: Given): void {
  const effect = spell ? undefined : lookup(resolver.rules).effects.find(name);
  const wasUp = !isDown(resolver.character(who), resolver.world);
  const still =
    !spell && resolver.character(who).effects.some((other) => other.name === name && other.key !== key && !other.spell);
  resolver.record({ type: "effect-ended", who: resolver.who(who), name, key, ...(still && { still }) });
  if (spell) endHeld(resolver, who, name);
  capHp(resolver, who);
  if (wasUp && isDown(resolver.character(who), resolver.world))
    resolver.record({ type: "fell", who: resolver.who(who) });
  if (!still) comeRound(resolver, who, effect);
  if (effect?.written.fightsOn) dieIfDoomed(resolver, who);
  if (effect?.owed) exhaust(resolver, who, effect.owed);
}

export function expire(resolver: Resolver, isDue: (ending: Ending, holder: Id) => boolean): void {
  for (const who in resolver.world.characters)
    endEffects(resolver, who, ({ ends }) => ends.some((ending) => isDue(ending, who)));
}

/** Outside a fight no turn ever begins, so someone's has come when they next act. */
export function actOutOfTurn(resolver: Resolver, who: Id): void {
  if (!resolver.world.turn) expire(resolver, (ending) => ending.at === "turn-start" && ending.who === who);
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

/** Most characters have no effect to keep up, and so need no step for it. */
export function upkeepSteps(
  resolver: Resolver,
  parent: Id,
  who: Id,
  at: UpkeepStep["at"],
  damage = 0,
  depth = 0,
): Step[] {
  return resolver.lookUp(who)?.effects.length ? [{ do: "upkeep", id: `${parent}/upkeep`, who, at, damage, depth }] : [];
}
