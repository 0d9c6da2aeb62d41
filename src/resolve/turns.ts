import { refuse } from "../base/error.ts";
import { idFrom } from "../base/hash.ts";
import { isPlayers } from "../rules/numbers.ts";
import { dueAtEnd, dueAtStart, expire, upkeepSteps } from "./durations.ts";
import { atMoment } from "./moments.ts";
import { enter, initiativeOrder, takePlace, takesTurns } from "./order.ts";
import { poolsOf, refillAll } from "./pools.ts";
import type { Resolver } from "./resolver.ts";
import { start } from "./run.ts";
import { type Id, ownWindow, type Step } from "./steps.ts";
import type { Turn } from "./world.ts";

/* A10: turns and rounds. */

function atTurn(
  resolver: Resolver,
  window: "turn-start" | "turn-end",
  who: Id,
  first: (id: Id) => Step[] = () => [],
): void {
  const id = idFrom(resolver.circumstances.id, window);
  // The GM's real dice are for the GM's creatures. A player says with each save how it is rolled.
  const real = resolver.resolution.real === true && !isPlayers(resolver.character(who).sheet) ? who : null;
  start(resolver, id, [...first(id), ownWindow(id, window, who), ...upkeepSteps(resolver, id, who, window)], { real });
}

/** Comes to a place in the order. Durations run on there, whether or not its holder can take a turn. */
function reach(resolver: Resolver, who: Id, newRound: boolean, named = false): boolean {
  const before = resolver.world.turn;
  const acted = [...(newRound ? [] : (before?.acted ?? [])), who];
  const turn: Turn = { who, round: (before?.round ?? 1) + Number(newRound), acted, cast: [], rolled: [] };
  const clock = resolver.world.clock + Number(newRound);
  const takes = named || takesTurns(resolver.world, who);
  resolver.record(
    takes
      ? { type: "turn-began", who: resolver.who(who), turn, clock }
      : { type: "clock-set", turn, clock, resting: false },
  );
  expire(resolver, dueAtStart(resolver.world, who, newRound));
  if (!takes) expire(resolver, dueAtEnd(resolver.world, who));
  return takes;
}

function beginTurn(resolver: Resolver, who: Id): void {
  refillAll(resolver, ({ refill: due }, id) => due === "any-turn" || (due === "own-turn" && id === who));
  const spent = poolsOf(resolver.character(who), resolver.world).filter(
    ({ recharge, left, max }) => recharge && left < max,
  );
  atTurn(resolver, "turn-start", who, (id) =>
    spent.map(({ key }) => ({ do: "recharge", id: `${id}/${key}`, who, pool: key })),
  );
}

/** Walks through `rest`, what is left of this round, and then the next round, to whoever can take a turn. */
function walk(resolver: Resolver, rest: readonly Id[]): void {
  const begins = (who: Id, newRound: boolean): boolean => {
    if (!reach(resolver, who, newRound)) return false;
    beginTurn(resolver, who);
    return true;
  };
  const acted = new Set(resolver.world.turn?.acted);
  if (rest.some((who) => !acted.has(who) && begins(who, false))) return;
  resolver.world.order.some((who, place) => begins(who, place === 0));
}

function endTurn(resolver: Resolver, { who, rolled }: Turn): void {
  atTurn(resolver, "turn-end", who);
  expire(resolver, dueAtEnd(resolver.world, who));
  if (rolled.includes(who) && resolver.has(who)) takePlace(resolver, who);
}

function hasTurnTaker({ world }: Resolver, order = world.order): boolean {
  return order.some((who) => takesTurns(world, who));
}

/** Begins at round 1 with no time gone by, so that a new initiative ages no effect. */
export function beginFight(resolver: Resolver, order: Id[], first?: Id): void {
  const { clock, turn } = resolver.world;
  if (first === undefined && !hasTurnTaker(resolver, order)) refuse("rule", "There is nobody to take a turn.");
  resolver.record({ type: "ordered", order });
  // Naming whose turn it is, as the order of a fight changes, carries that fight on.
  if (turn && first === undefined) {
    resolver.record({ type: "clock-set", turn: null, clock, resting: false });
    refillAll(resolver, ({ refill: due }) => due === "fight");
  }
  if (!turn || first === undefined) atMoment(resolver, "fight-start", order);
  if (first === undefined) walk(resolver, order);
  else if (turn?.who !== first) turnOf(resolver, first);
}

/** A round ends when someone who has had a turn gets another. */
export function turnOf(resolver: Resolver, who: Id): void {
  const { turn } = resolver.world;
  if (turn) endTurn(resolver, turn);
  enter(resolver, who);
  const { order } = resolver.world;
  if (!order.includes(who))
    resolver.record({ type: "ordered", order: order.toSpliced(order.indexOf(turn?.who ?? "") + 1, 0, who) });
  reach(resolver, who, turn?.acted.includes(who) ?? false, true);
  beginTurn(resolver, who);
}

/** With no fight yet, or once everyone in it has rolled initiative again, this begins one. */
export function nextTurn(resolver: Resolver): void {
  const { world } = resolver;
  const { turn, order } = world;
  if (!turn || order.every((who) => turn.rolled.includes(who) || !takesTurns(world, who))) {
    beginFight(resolver, initiativeOrder(world));
    return;
  }
  endTurn(resolver, turn);
  walk(resolver, order.slice(order.indexOf(turn.who) + 1));
}

/** The turn passes from someone who has left, and nothing else changes. */
export function passTurn(resolver: Resolver, from: Id): void {
  const { turn, order, clock, resting } = resolver.world;
  if (turn?.who !== from) return;
  if (hasTurnTaker(resolver)) walk(resolver, order.slice(order.indexOf(from) + 1));
  else endFight(resolver, clock, resting);
}

export function endFight(resolver: Resolver, clock: number, resting: boolean): void {
  const { order, characters } = resolver.world;
  resolver.record({ type: "clock-set", turn: null, clock, resting });
  if (order.length > 0) resolver.record({ type: "ordered", order: [] });
  for (const [who, { initiative }] of Object.entries(characters))
    if (initiative !== null) resolver.record({ type: "initiative-set", who: resolver.who(who), result: null });
}
