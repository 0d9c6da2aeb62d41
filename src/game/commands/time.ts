import { refuse } from "../../base/error.ts";
import { refuseUnknown } from "../../base/names.ts";
import { initiativeOrder } from "../../resolve/order.ts";
import { MINUTE, passTime, rest as takeRest } from "../../resolve/rests.ts";
import type { Id } from "../../resolve/steps.ts";
import { beginFight, nextTurn, turnOf } from "../../resolve/turns.ts";
import { INITIATIVE } from "../../rules/conditions.ts";
import { checkKey, isPlayers } from "../../rules/numbers.ts";
import { lapseInterruptions, moveAllOn } from "../answering.ts";
import { tallyOf } from "../challenges.ts";
import type { Of } from "../command.ts";
import type { Play } from "../play.ts";
import { closeRequests, isAnswered } from "../requests.ts";
import { binds, isCalled } from "../rides.ts";

/** An order that the GM gives is the order: results that say otherwise would misplace a newcomer. */
function forgetInitiative(play: Play, order: readonly Id[]): void {
  const results = order.flatMap((who) => play.character(who).initiative ?? []);
  if (results.every((result, place) => result <= (results[place - 1] ?? result))) return;
  for (const who of order) play.record({ type: "initiative-set", who: play.who(who), result: null });
}

export function turn(play: Play, command: Of<"turn">): void {
  const named = command.who === undefined ? undefined : play.find(command.who);
  const given = command.order?.length ? command.order.map((name) => play.find(name)) : undefined;
  const twice = given?.find((who, place) => given.indexOf(who) < place);
  if (twice) refuse("invalid", `${play.name(twice)} is in the order twice.`);
  if (given && command.initiative) refuse("invalid", "Give an order, or begin by initiative, not both.");
  // A check that is still open has no result to take a place by.
  moveAllOn(play);
  lapseInterruptions(play);
  closeRequests(play, (request) => isAnswered(request) && checkKey(request.ask.check ?? "") === checkKey(INITIATIVE));
  if (command.real && command.dice?.length) refuse("invalid", "Type the dice, or be asked for them, not both.");
  if (command.real) play.resolution.real = true;
  if (given) forgetInitiative(play, given);
  if (given || command.initiative) beginFight(play, given ?? initiativeOrder(play.world), named);
  else if (named === undefined) nextTurn(play);
  else if (play.world.turn) turnOf(play, named);
  else {
    // With no initiative to go by, the round runs from whoever is named.
    const order = initiativeOrder(play.world);
    const from = order.some((who) => play.character(who).initiative !== null) ? 0 : Math.max(order.indexOf(named), 0);
    beginFight(play, [...order.slice(from), ...order.slice(0, from)], named);
  }
}

/** Time cannot pass over damage that has yet to land, so every question is declined until nothing waits. */
function leaveScene(play: Play): void {
  moveAllOn(play, true);
  lapseInterruptions(play);
  closeRequests(play, ({ automatic }) => !automatic);
  for (const each of play.world.challenges)
    if (tallyOf(each).outcome) play.record({ type: "challenge-closed", id: each.id });
  for (const { id, request } of play.world.gifts) if (request === null) play.record({ type: "gift-closed", id });
}

export function scene(play: Play, { title }: Of<"scene">): void {
  leaveScene(play);
  play.record({ type: "scene-began", title: title || null });
  passTime(play, MINUTE);
  for (const { id } of play.world.rides) play.record({ type: "ride-ended", id });
}

export function rest(play: Play, { length, who }: Of<"rest">): void {
  const party = Object.keys(play.world.characters).filter((id) => isPlayers(play.character(id).sheet));
  const resting = who?.length ? [...new Set(who.map((name) => play.find(name)))] : party;
  leaveScene(play);
  play.record({ type: "rested", length });
  takeRest(play, length, resting);
}

/** F4: circumstances have changed, for one task or for all. */
export function lift(play: Play, { task: called, who: name, ride: meant }: Of<"lift">): void {
  const only =
    meant === undefined
      ? undefined
      : (play.world.rides.find(({ id }) => id === meant) ?? refuse("rule", "That no longer rides."));
  const task = called ?? only?.task;
  const who = name === undefined ? undefined : play.find(name);
  const theirs = play.world.rides.filter((ride) => who === undefined || binds(play.world, ride, who));
  const rides = theirs.filter((ride) => (only ?? ride) === ride && (called === undefined || isCalled(ride, called)));
  if (task !== undefined && rides.length === 0)
    refuseUnknown(
      "riding task",
      task,
      theirs.map((ride) => ride.task),
    );
  for (const { id } of rides) play.record({ type: "ride-ended", id });
  const secret = task !== undefined && rides.every(({ secret: kept, secrets }) => kept || secrets.actor);
  play.record({ type: "lifted", task: task ?? null, secret });
}
