import { refuse, retelling } from "../../base/error.ts";
import { sameName } from "../../base/names.ts";
import { subjectFor } from "../../check/planning/planner.ts";
import { atLevel, planFor } from "../../resolve/calls.ts";
import { forbidUnable } from "../../resolve/check-step.ts";
import { forbidDead } from "../../resolve/health.ts";
import { start } from "../../resolve/run.ts";
import { type Call, checkStep, type Id } from "../../resolve/steps.ts";
import { sheetOf } from "../../rules/verify-sheet.ts";
import { challengeOn } from "../challenges.ts";
import type { Of } from "../command.ts";
import { callFor, claimsIn, compose, realDice, withCompany, withGuests } from "../composing.ts";
import { setUpGift } from "../giving.ts";
import type { Play } from "../play.ts";
import { closeRequests, hasRolled, isAnswered } from "../requests.ts";
import { ridesOn, tryOf } from "../rides.ts";

/* Rolling a check, and asking for one. */

const MOST_REQUESTS = 50;
const FOR_EVERY_ROLL =
  "An offer that is named for a group is paid for on every roll. To use it on one, amend that roll.";

/** F4: the GM says that this is a new task after all. */
function liftRides(play: Play, call: Call): void {
  const tried = tryOf(play.world, call, planFor(play, call));
  const rides = tried ? ridesOn(play.world, tried) : [];
  for (const { id } of rides) play.record({ type: "ride-ended", id });
  if (rides[0])
    play.record({
      type: "lifted",
      task: rides[0].task,
      secret: rides.every(({ secret, secrets }) => secret || secrets.actor),
    });
}

/** The request says what is rolled. Whoever answers it can only add to that. */
function answersTo(play: Play, command: Of<"check">, id: Id, find: (name: string) => Id): Call[] {
  const request = play.request(id);
  const fixed = (["dc", "vs", "opposed", "defend", "task", "hidden", "party", "contest", "afresh"] as const).find(
    (key) => command[key] !== undefined,
  );
  if (fixed) refuse("invalid", `The request settles "${fixed}", so an answer cannot give it.`);
  const { who: named, asked: added } = compose(play, command, find);
  const who = named.length > 0 ? named : request.who.filter((each) => !hasRolled(play.world, request, each));
  if (who.length === 0) play.forbid("rule", "Everyone has already rolled for this.");
  return who.map((each) => {
    if (!request.who.includes(each)) refuse("rule", `${play.name(each)} was not asked for this check.`);
    if (hasRolled(play.world, request, each)) play.forbid("rule", `${play.name(each)} has already rolled for this.`);
    const titleOf = (check: string | undefined): string =>
      subjectFor({ ...request.ask, check }, play.character(each).sheet, request.vs !== null, play.rules).title;
    if (command.check !== undefined && !sameName(titleOf(command.check), titleOf(request.ask.check)))
      refuse("invalid", `The request is for ${titleOf(request.ask.check)}.`);
    const { adv = [], dis = [] } = request.ask;
    const ask = { ...request.ask, adv: [...adv, ...(command.adv ?? [])], dis: [...dis, ...(command.dis ?? [])] };
    return callFor({ ...request, ask, lent: [...request.lent, ...added.lent] }, each, id);
  });
}

function beginGroup(play: Play, size: number): void {
  const { id, seq } = play.circumstances;
  if (size > 1) play.record({ type: "group-set", group: { id, seq, size, successes: 0, failures: 0, unseen: 0 } });
}

/** Several characters roll in one command, so that it is all or nothing. */
export function check(play: Play, command: Of<"check">): void {
  const { real = false, secret, confirm: confirmed, dice = [], request } = command;
  if (command.who?.length === 0 && !command.party) refuse("invalid", "Say who rolls.");
  const guests = command.guests?.map((sheet) => sheetOf(sheet, play.rules)) ?? [];
  const find = withGuests(play, guests, (name) => play.find(name));
  const composedCalls = (): Call[] => {
    const { who, asked } = compose(
      play,
      command.who?.length || command.party ? command : { ...command, who: [""] },
      find,
    );
    return who.map((each) => callFor(asked, each));
  };
  const calls = request === undefined ? composedCalls() : answersTo(play, command, request, find);
  if (real && calls.some(({ who }) => play.isGuest(who)))
    refuse("invalid", "Only a character in the game can be asked for real dice.");
  if (real && dice.length > 0 && calls.length > 1)
    refuse("invalid", "Real dice that are already typed are for one character.");
  if (command.guests) play.kept.command = { ...command, guests };
  if (command.afresh) for (const call of calls) liftRides(play, call);
  if (request === undefined) beginGroup(play, calls.length);

  for (const asked of calls) {
    const { who } = asked;
    const players = play.seat !== "gm";
    const call = { ...withCompany(play, asked, players ? {} : command, find), secret, confirmed };
    if (players) {
      call.wanted = (command.use ?? []).map((name) => ({ holder: who, name, by: "player" }));
      call.wanted = atLevel(play, call, command.level);
      call.byPlayer = request === undefined;
      call.claims = claimsIn(command);
    }
    const id = play.idFor("check", who);
    retelling(
      () => start(play, id, [checkStep(id, call)], realDice(real, who, dice)),
      ({ code, message }) => (code === "offer" && calls.length > 1 ? { message: `${message} ${FOR_EVERY_ROLL}` } : {}),
    );
  }
}

/** The GM asks some characters for a check, and each answers in their own time. */
export function request(play: Play, command: Of<"request">): void {
  if (command.use?.length || command.level !== undefined)
    refuse("invalid", "Each player chooses their own offers, so a request names none.");
  const { who, asked } = compose(play, command, (name) => play.find(name));
  if (who.length === 0) refuse("invalid", "Say who is asked.");
  for (const call of who.map((each) => callFor(asked, each))) {
    forbidDead(play, call.who);
    forbidUnable(play, call, planFor(play, call));
    if (command.afresh) liftRides(play, call);
  }
  closeRequests(play, isAnswered);
  if (play.world.requests.length >= MOST_REQUESTS)
    play.forbid("limit", `${MOST_REQUESTS} requests are open. Withdraw some first.`);
  const { id, seq } = play.circumstances;
  const secretTask = challengeOn(play.world, asked.task)?.secret || undefined;
  play.record({ type: "requested", request: { ...asked, id, seq, who, answers: {}, secretTask } });
  beginGroup(play, who.length);
}

export function withdraw(play: Play, command: Of<"withdraw">): void {
  play.record({ type: "request-closed", id: play.request(command.request).id });
}

export function give(play: Play, command: Of<"give">): void {
  const [holder, to] = [play.find(command.who), play.find(command.to)];
  const request = command.request === undefined ? undefined : play.request(command.request);
  // Whether one of the GM's characters was asked is not for a player to find out.
  const known = play.seat === "gm" || play.who(to).sight === "open";
  if (request && (!known || holder === to || !request.who.includes(to) || hasRolled(play.world, request, to)))
    refuse("rule", `${play.name(to)} has no open roll to help with.`);
  setUpGift(play, { holder, name: command.offer, to, request, confirm: command.confirm });
}

/** A gift is paid for only when it is used, so there is nothing to refund. */
export function takeBack(play: Play, { who, gift }: Of<"take-back">): void {
  const holder = play.find(who);
  const open = play.world.gifts.find((each) => each.id === gift && each.holder === holder);
  if (!open) {
    play.forbid("offer", "That has been used, or is no longer on offer.");
    return;
  }
  play.record({ type: "gift-closed", id: open.id });
  play.record({ type: "gift-withdrawn", who: play.who(holder), to: play.who(open.to), name: open.name });
}
