import { own } from "../base/names.ts";
import { same } from "../base/same.ts";
import { hidesDeathSaves, isDown, maxHp } from "../resolve/character.ts";
import { itemsOf, leftWith } from "../resolve/gear.ts";
import { poolOf } from "../resolve/pools.ts";
import { type Who, whoIs } from "../resolve/secrecy.ts";
import type { Id } from "../resolve/steps.ts";
import type { Character } from "../resolve/world.ts";
import type { Fact } from "./facts.ts";
import type { GameState } from "./state.ts";

/* The facts that lead from one state to another. An undo, an amendment and an upgraded entry are each written so. */

function changedKeys<T>(from: Record<string, T>, to: Record<string, T>): string[] {
  return Object.keys({ ...from, ...to }).filter((key) => own(from, key) !== own(to, key));
}

function* poolFacts(
  who: Who,
  from: Character["pools"],
  to: Character["pools"],
  state: GameState,
  party: boolean,
): Generator<Fact> {
  const owner = state.characters[who.id];
  for (const pool of changedKeys(from, to)) {
    const { left = 0, max = 0 } = (owner && poolOf(owner, pool, state)) ?? {};
    yield { type: "recounted", who, pool, change: (own(to, pool) ?? 0) - (own(from, pool) ?? 0), left, max, party };
  }
}

function* gearFacts(who: Who, from: Character, to: Character): Generator<Fact> {
  const changed = changedKeys(from.wear, to.wear);
  const items = itemsOf(to).filter(
    ({ key, max, left }) => changed.includes(key) && max - left === (own(to.wear, key) ?? 0),
  );
  if (!same(from.sheet, to.sheet) || items.length < changed.length) {
    yield { type: "sheet-changed", who, sheet: to.sheet, wear: to.wear };
    return;
  }
  for (const item of items) {
    const worse = item.max - item.left > (own(from.wear, item.key) ?? 0);
    yield { type: worse ? "worn" : "restored", who, ...leftWith(item, item.left) };
  }
}

function* characterFacts(id: Id, from: Character, to: Character, state: GameState): Generator<Fact> {
  const who = whoIs(id, to);
  if (from.offstage !== to.offstage) yield { type: to.offstage ? "withdrew" : "entered", who };
  yield* gearFacts(who, from, to);
  for (const { name, key } of from.effects)
    if (!to.effects.some((effect) => effect.name === name && effect.key === key))
      yield { type: "effect-ended", who, name, key };
  for (const effect of to.effects)
    if (!from.effects.some((old) => same(old, effect))) yield { type: "effect-gained", who, effect, rounds: null };
  if (from.exhaustion !== to.exhaustion) yield { type: "exhausted", who, level: to.exhaustion };
  if (from.hp !== to.hp) yield { type: "hp-set", who, hp: to.hp, max: maxHp(to, state.rules) };
  if (from.tempHp !== to.tempHp) yield { type: "temp-hp-set", who, amount: to.tempHp ?? 0 };
  if (from.wakes !== to.wakes) yield { type: "waking-set", who, clock: to.wakes ?? null };
  if (isDown(to, state) && !isDown(from, state) && !to.dead) yield { type: "fell", who };
  const { deathSuccesses: successes, deathFailures: failures, stable } = to;
  if (from.deathSuccesses !== successes || from.deathFailures !== failures || from.stable !== stable) {
    const secret = (!stable && hidesDeathSaves(to, state)) || undefined;
    yield { type: "death-saves", who, successes, failures, stable, needed: state.rules.dying.saves, secret };
  }
  if (from.dead !== to.dead) yield to.dead ? { type: "died", who, cause: null } : { type: "revived", who };
  yield* poolFacts(who, from.pools, to.pools, state, false);
  if (from.initiative !== to.initiative) yield { type: "initiative-set", who, result: to.initiative };
  for (const offer of changedKeys(from.preferences, to.preferences))
    yield { type: "preferred", who, offer, choice: own(to.preferences, offer) ?? null };
}

function* listFacts<T extends { id: Id }>(
  from: T[],
  to: T[],
  gone: (item: T) => Fact,
  there: (item: T) => Fact,
): Generator<Fact> {
  if (from === to) return;
  const [before, after] = [new Map(from.map((item) => [item.id, item])), new Set(to.map(({ id }) => id))];
  for (const item of from) if (!after.has(item.id)) yield gone(item);
  for (const item of to) if (!same(before.get(item.id), item)) yield there(item);
}

export function* differences(from: GameState, to: GameState): Generator<Fact> {
  const { rules, houseRules, revision, trackHp, typedDice, turn, clock, resting, order } = to;
  const named = (id: Id): Who => {
    const character = to.characters[id] ?? from.characters[id];
    return character ? whoIs(id, character) : { id, name: "The party", sight: "open" };
  };
  if (!same(from.houseRules, houseRules) || !same(from.rules, rules))
    yield { type: "rules-set", rules, houseRules, revision, update: false };
  if (from.trackHp !== trackHp || from.typedDice !== typedDice) yield { type: "settings-set", trackHp, typedDice };
  for (const id of from.characters === to.characters ? [] : changedKeys(from.characters, to.characters)) {
    const [before, after] = [from.characters[id], to.characters[id]];
    if (before && after) yield* characterFacts(id, before, after, to);
    else yield after ? { type: "joined", id, character: after } : { type: "left", who: named(id) };
  }
  if (!same(from.pools, to.pools)) {
    const member = Object.keys(to.characters).find((id) => named(id).sight === "open") ?? "";
    yield* poolFacts(named(member), from.pools, to.pools, to, true);
  }
  if (!same(from.turn, turn) || from.clock !== clock || from.resting !== resting)
    yield { type: "clock-set", turn, clock, resting };
  if (!same(from.group, to.group)) yield { type: "group-set", group: to.group };
  if (!same(from.order, order)) yield { type: "ordered", order };
  yield* listFacts(
    from.requests,
    to.requests,
    ({ id }) => ({ type: "request-closed", id }),
    (request) => ({ type: "requested", request }),
  );
  yield* listFacts(
    from.rides,
    to.rides,
    ({ id }) => ({ type: "ride-ended", id }),
    (ride) => ({ type: "ride-began", ride }),
  );
  yield* listFacts(
    from.challenges,
    to.challenges,
    ({ id }) => ({ type: "challenge-closed", id }),
    (challenge) => ({ type: "challenge-set", challenge }),
  );
  yield* listFacts(
    from.waiting,
    to.waiting,
    ({ id, seq }) => ({ type: "resumed", id, began: seq }),
    (resolution) => ({ type: "waited", resolution }),
  );
  yield* listFacts(
    from.interruptions,
    to.interruptions,
    ({ id }) => ({ type: "offer-lapsed", id }),
    (interruption) => ({ type: "offered", interruption }),
  );
  yield* listFacts(
    from.gifts,
    to.gifts,
    ({ id }) => ({ type: "gift-closed", id }),
    (gift) => ({ type: "gift-made", gift, who: named(gift.holder), to: named(gift.to) }),
  );
}
