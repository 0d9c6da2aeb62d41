import { remember, rememberFor } from "../base/memo.ts";
import { sameName } from "../base/names.ts";
import { auraReaches } from "../check/planning/standing.ts";
import type { Participant } from "../check/scene.ts";
import { splitBonus } from "../check/sources.ts";
import { applies } from "../rules/conditions.ts";
import type { Window } from "../rules/effect.ts";
import { type Effect, readEffect } from "../rules/kinds.ts";
import { isEdge, ladderNamed } from "../rules/ladders.ts";
import { exhaustionLevel, isImmune, lookup } from "../rules/lookup.ts";
import { isPlayers } from "../rules/numbers.ts";
import { asGiven, bearsOnOthers, effectsOf, isBloodied, isDown, reactionsUnder } from "./character.ts";
import { currentSheet } from "./gear.ts";
import { idsOf } from "./ids.ts";
import type { Resolver } from "./resolver.ts";
import { UNSEEN } from "./secrecy.ts";
import { anyChanging, asTheyStand } from "./situation.ts";
import { type Id, type Involved, involving } from "./steps.ts";
import type { Character } from "./world.ts";

/* Who has a part in a check or a window, and with which effects. */

/** An effect that is lent for one check has no uses to count. */
const asLent = rememberFor((effect: Effect): Effect => {
  const { uses, refill: _refill, recharge: _recharge, ...rest } = effect.written;
  const [first] = effect.rules;
  if (!uses || first.kind !== "offer") return effect;
  return readEffect(effect.name, { ...rest, [first.automatic ? "automatic" : "offer"]: first.window }, "given");
});

const bonusNamed = remember((name) => remember((bonus) => readEffect(name, { bonus }, "innate"), 50), 200);

/** What is lent to one creature, in the order listed, and the level of exhaustion if that is lent too. */
function lentTo(resolver: Resolver, involved: Involved, id: Id): { effects: Effect[]; level?: number } | undefined {
  let found: { effects: Effect[]; level?: number } | undefined;
  for (const lent of involved.lent) {
    if ((("who" in lent && lent.who) || involved.who) !== id) continue;
    found ??= { effects: [] };
    if ("bonus" in lent) {
      const [name, notation] = splitBonus(
        lent.bonus,
        found.effects.map((effect) => effect.name),
      );
      const ladder = isEdge(notation) ? undefined : ladderNamed(resolver.rules, notation);
      found.effects.push(ladder ? readEffect(name, { climbs: ladder[0] }, "innate") : bonusNamed(name)(notation));
      continue;
    }
    const level = exhaustionLevel(lent.effect);
    if (level === undefined)
      found.effects.push(
        asLent(asGiven(lookup(resolver.rules).effects.get(lent.effect), resolver.character(id).sheet, resolver.rules)),
      );
    else found.level = level;
  }
  return found;
}

export function exhaustionIn(resolver: Resolver, involved: Involved): number {
  let { exhaustion } = resolver.character(involved.who);
  for (const lent of involved.lent)
    if ("effect" in lent && (lent.who ?? involved.who) === involved.who)
      exhaustion = exhaustionLevel(lent.effect) ?? exhaustion;
  return exhaustion;
}

/** A15: what is lent to someone who is immune to it. */
export function immunitiesIn(resolver: Resolver, involved: Involved): { who: Id; to: string }[] {
  const found: { who: Id; to: string }[] = [];
  for (const lent of involved.lent) {
    if ("bonus" in lent) continue;
    const who = lent.who ?? involved.who;
    const { sheet } = resolver.character(who);
    const to = sheet.immune && (exhaustionLevel(lent.effect) ? "exhaustion" : lent.effect);
    if (to && isImmune(sheet, to)) found.push({ who, to });
  }
  return found;
}

/** Whether someone was named as being for the actor or against them; nothing if they were not. */
function namedSide({ who, vs, allies, foes }: Involved, id: Id): boolean | undefined {
  if (id === who || id === vs) return id === who;
  return allies.includes(id) ? true : foes.includes(id) ? false : undefined;
}

export function areAllies(resolver: Resolver, involved: Involved, a: Id, b: Id): boolean {
  const [first, second] = [namedSide(involved, a), namedSide(involved, b)];
  if (first !== undefined && second !== undefined) return first === second;
  return isPlayers(resolver.character(a).sheet) === isPlayers(resolver.character(b).sheet);
}

export function participantIn(resolver: Resolver, involved: Involved, id: Id, present = true): Participant {
  const { world } = resolver;
  const character = resolver.character(id);
  const lent = lentTo(resolver, involved, id);
  let effects = effectsOf(character, world, lent?.effects, lent?.level);
  if (anyChanging(effects)) {
    const other = involved.vs === null ? undefined : resolver.lookUp(id === involved.vs ? involved.who : involved.vs);
    effects = asTheyStand(effects, { ...character, exhaustion: lent?.level ?? character.exhaustion }, world, other);
  }
  const unseen = character.offstage && id !== involved.who;
  return {
    id,
    sheet: currentSheet(character),
    label: unseen ? UNSEEN : character.sheet.name,
    friendly:
      namedSide(involved, id) ?? (resolver.has(involved.who) && areAllies(resolver, involved, involved.who, id)),
    present,
    unseen,
    down: character.dead || isDown(character, world),
    bloodied: isBloodied(character, world),
    ownTurn: world.turn ? world.turn.who === id : undefined,
    effects,
  };
}

/** A15: by their sheet, by an effect of their own, or by an ally's aura. */
export function isImmuneNow(resolver: Resolver, who: Id, to: string): boolean {
  const [own, ...others] = participantsIn(resolver, involving(who), [who], ["aura"]);
  const shields = (holder: Participant): boolean =>
    holder.effects.some(({ standing }) =>
      standing.some(
        (rule) =>
          rule.aura &&
          rule.immune?.some((each) => sameName(each, to)) &&
          own &&
          auraReaches(holder, own) &&
          applies(rule.when, {}, holder),
      ),
    );
  return own !== undefined && (isImmune(own.sheet, to, own.effects) || others.some(shields));
}

/** Those in `first`, everyone else who was named, and then anyone on stage who could react in one of `windows`. */
export function participantsIn(
  resolver: Resolver,
  involved: Involved,
  first: readonly (Id | null)[],
  windows: readonly (Window | "aura")[],
): Participant[] {
  const participants: Participant[] = [];
  const isNew = (id: Id | null): id is Id => resolver.has(id) && !participants.some((known) => known.id === id);
  const join = (id: Id | null): void => {
    if (isNew(id)) participants.push(participantIn(resolver, involved, id));
  };
  for (const id of first) join(id);
  for (const id of involved.allies) join(id);
  for (const id of involved.foes) join(id);
  for (const { holder } of involved.wanted) join(holder);
  for (const lent of involved.lent) if ("who" in lent) join(lent.who);

  const { world } = resolver;
  const count = participants.length;
  for (const id of idsOf(world.characters, bearsOnOthers(world.rules))) {
    const character = world.characters[id] as Character;
    if (!windows.some((window) => reactionsUnder(world.rules)(character).has(window))) continue;
    if (character.offstage || character.dead || isDown(character, world)) continue;
    if (!participants.slice(0, count).some((known) => known.id === id))
      participants.push(participantIn(resolver, involved, id, false));
  }
  return participants;
}
