import { attempt, CheckwrightError, refuse } from "../../base/error.ts";
import { nameKey, sameName } from "../../base/names.ts";
import { same } from "../../base/same.ts";
import { offerId } from "../../check/planning/offers.ts";
import { sameWay } from "../../resolve/choices.ts";
import type { Take } from "../../resolve/resolver.ts";
import { carryOn, resume } from "../../resolve/run.ts";
import type { Resolution } from "../../resolve/steps.ts";
import { dismiss, moveOn, settleWaiting } from "../answering.ts";
import type { ValidCommand } from "../command.ts";
import { differences } from "../differences.ts";
import type { Amendment, Entry } from "../entry.ts";
import type { Fact, RulesSet } from "../facts.ts";
import type { Play } from "../play.ts";
import { tidy } from "../requests.ts";
import type { GameState } from "../state.ts";
import { carryFact, carryFormat1 } from "./carry.ts";
import { liftsOverruling } from "./changes.ts";
import { Past } from "./past.ts";
import { Replay } from "./replay.ts";
import { restated } from "./restate.ts";

/*
 * A13: the log is played again from the amended roll on, with every die and choice as it was. Only the difference from
 * the present is written down, so the log itself never changes.
 */

/** The commands are handed in, since one of them is what asks for this. */
export interface Commands {
  perform(play: Play, command: ValidCommand): void;
  adopt(play: Play, rules: RulesSet): void;
}

/** An answer goes to the question that it was given to. If that has yet to come, the answer waits for it. */
function answerAgain(replay: Replay, reply: NonNullable<Entry["reply"]>): void {
  const { waiting: all, interruptions } = replay.world;
  const interruption = interruptions.find(({ id }) => id === reply.to);
  const waiting = all.find(({ id }) => id === reply.to);
  if (interruption) dismiss(replay, interruption, reply);
  if (!waiting?.need) return;
  const { need } = waiting;
  const fits = reply.choices.some(
    (choice) =>
      choice.step === need.step &&
      need.type === "choice" &&
      need.questions.some((each) => (choice.take ? sameWay(each, choice) : each.offer === choice.offer)),
  );
  if (need.type === "die" && reply.face !== undefined) {
    // The face is among the entry's dice, under the step that it was for.
    replay.record({ type: "resumed", id: waiting.id, began: waiting.seq });
    carryOn(replay, waiting);
  } else if (fits || (need.type === "die" && reply.choices.length === 0)) resume(replay, waiting, reply);
  else replay.record({ type: "waited", resolution: { ...waiting, choices: [...waiting.choices, ...reply.choices] } });
}

function playAgain(replay: Replay, entry: Entry, past: Past, commands: Commands): void {
  const { command, facts, reply, amends } = entry;
  const rules = facts.find((fact) => fact.type === "rules-set");
  if (command.type === "format-1") carryFormat1(replay, facts, past);
  else if (amends) {
    replay.asksLate = false;
    for (const id of amends.movedOn ?? []) {
      moveOn(replay, id);
      settleWaiting(replay);
    }
  } else if (reply) answerAgain(replay, reply);
  else if (rules) {
    if (!rules.update || same(rules.houseRules, replay.world.houseRules)) commands.adopt(replay, rules);
  } else if (command.type === "update" || command.type === "roll" || command.type === "prefer") {
    for (const fact of facts) replay.record(fact);
  } else commands.perform(replay, command);
  tidy(replay);
}

function collect(past: Past, replay: Replay): GameState {
  past.told.push(...replay.facts.filter((fact) => fact.type !== "joined"));
  past.thrown.push(...replay.drawing.thrown);
  past.taken.push(...replay.takes.map((take) => ({ ...take, from: replay.circumstances.seq })));
  return replay.world;
}

function replayed(play: Play, past: Past, amendment: Amendment, commands: Commands): GameState {
  let state = past.before;
  const cancelled = [...past.amendments.values()].flat().flatMap(({ cancels, began }) => (cancels ? began : []));
  for (const entry of past.entries.filter(({ seq }) => !cancelled.includes(seq))) {
    let replay = new Replay(state, entry, past, play);
    const fault = attempt(() => playAgain(replay, entry, past, commands));
    if (fault instanceof CheckwrightError) {
      if (entry.seq === amendment.began || fault.code === "dice") throw fault;
      replay = new Replay(state, entry, past, play);
      replay.forbid(fault.code, fault.message);
      for (const fact of entry.facts) carryFact(replay, fact);
    }
    state = collect(past, replay);
  }
  // With nobody to ask, a new question is declined like any other.
  const replay = new Replay(state, play.circumstances, past, play);
  const isNew = (waiting: Resolution): boolean =>
    play.circumstances.asking === "none" &&
    waiting.need?.type === "choice" &&
    !waiting.need.behind &&
    !past.present.waiting.some(({ need }) => need?.step === waiting.need?.step && need?.at === waiting.need?.at);
  for (let waiting = replay.world.waiting.find(isNew); waiting; waiting = replay.world.waiting.find(isNew)) {
    amendment.movedOn = [...(amendment.movedOn ?? []), waiting.id];
    moveOn(replay, waiting.id);
    settleWaiting(replay);
  }
  return collect(past, replay);
}

/** An offer that is named must be taken. Only the GM's own amendment can have it paid for with what has been spent since. */
function refuseUntaken(
  past: Past,
  { of, wanted = [], choices = [] }: Amendment,
  state: GameState,
  name: (id: string) => string,
  isGms: boolean,
): void {
  const told = past.objectedTo();
  const objections = past.objections.filter(({ entry }) => !told.has(entry));
  const isNamed = ({ holder, name: offer }: { holder: string; name: string }): boolean =>
    wanted.some((each) => each.holder === holder && sameName(each.name, offer)) ||
    choices.some((choice) =>
      [false, true].some((opposed) => choice.offer === offerId(holder, nameKey(offer), opposed)),
    );
  if (wanted.length + choices.length === 0) return;
  const own = objections.find((objection) => objection.of === of);
  if (own) refuse(own.code, own.cause);
  const before = (past.takes.get(of) ?? []).find(isNamed);
  if (before && wanted.length > 0) refuse("offer", `${name(before.holder)} has already used ${before.name} on that.`);
  const taken = past.taken.filter((take) => take.of === of && isNamed(take));
  const untaken = wanted.find(
    (each) => !taken.some((take) => take.holder === each.holder && sameName(take.name, each.name)),
  );
  if ((untaken || taken.length === 0) && !state.waiting.some(({ id }) => id === of))
    refuse("offer", `${untaken?.name ?? "That offer"} does not apply to what happened, or could not help.`);
  const short = taken.find(({ holder }) => objections.some((objection) => objection.short === holder));
  if (short && !isGms) refuse("offer", `${name(short.holder)} has since spent what ${short.name} would cost.`);
}

/** The state to arrive at: what the replay came to, under today's rules and with all that still waits. */
function arrival(past: Past, state: GameState): GameState {
  const { rules, houseRules, revision } = past.present;
  const waiting = state.waiting.map((resolution) => {
    const now = past.present.waiting.find(({ id }) => id === resolution.id);
    if (now && same([now.need, now.queue], [resolution.need, resolution.queue])) return now;
    // The rolls that came after it in the same action are yet to be made again, and keep their dice too.
    const later = past.facts.flatMap((fact) =>
      fact.type === "checked" && fact.began === resolution.seq ? fact.of : [],
    );
    const recorded = [...new Set([resolution.id, ...later])]
      .flatMap((id) => past.throws.get(id) ?? [])
      .map(({ seq: _seq, ...thrown }) => thrown);
    return { ...resolution, dice: [...resolution.dice, ...recorded] };
  });
  const interruptions = [
    ...state.interruptions,
    ...past.askedLate.filter(({ subject }) => subject in state.characters),
  ];
  return { ...state, rules, houseRules, revision, waiting, interruptions };
}

export function applyAmendment(play: Play, amendment: Amendment, named: boolean, commands: Commands): void {
  const present = { ...play.world };
  const past = new Past(play.history, present, amendment, play.circumstances.asking);
  const state = arrival(past, replayed(play, past, amendment, commands));
  refuseUntaken(
    past,
    amendment,
    state,
    (id) => play.lookUp(id)?.sheet.name ?? "The actor",
    named && play.seat === "gm",
  );

  const { facts, changed, replaces } = restated(past, amendment.of, named);
  const moved: Fact[] = [...differences(present, state)];
  for (const fact of [...facts, ...moved]) play.record(fact);
  const { turn, clock } = state;
  if (turn && play.has(turn.who) && (turn.who !== present.turn?.who || turn.round !== present.turn.round))
    play.record({ type: "turn-began", who: play.who(turn.who), turn, clock });
  const acting = present.turn?.who;
  if (play.has(acting) && turn?.who !== acting) play.record({ type: "turn-moved", from: play.who(acting) });
  const earlier = past.amendments.get(amendment.of)?.slice(0, -1) ?? [];
  const lifts = liftsOverruling(earlier, amendment) || undefined;
  play.record({ type: "amended", id: amendment.of, replaces, changed: changed || moved.length > 0, lifts });
  const told = past.objectedTo();
  for (const { entry, cause } of past.objections) {
    if (!told.has(entry)) play.record({ type: "stood", entry, cause });
    told.add(entry);
  }
  const unsure = new Map(
    moved.flatMap((fact) => ("who" in fact && past.carried.has(fact.who.id) ? [[fact.who.id, fact.who] as const] : [])),
  );
  if (unsure.size > 0) play.record({ type: "approximated", all: [...unsure.values()] });
  play.drawing.thrown.push(...past.thrown);
  const isKnown = ({ of, holder, name }: Take): boolean =>
    (past.takes.get(of) ?? []).some((old) => old.holder === holder && old.name === name);
  play.takes.push(...past.taken.filter((take) => !isKnown(take)));
}
