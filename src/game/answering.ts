import { attempt, CheckwrightError, refuse } from "../base/error.ts";
import { named, nameKey, own } from "../base/names.ts";
import { offerId } from "../check/planning/offers.ts";
import type { Additions } from "../resolve/acting/prompt.ts";
import { additionsTo, waysToRoll } from "../resolve/acting/prompt.ts";
import { isMoot } from "../resolve/acting/upkeep.ts";
import { canAct, trackedHp } from "../resolve/character.ts";
import { isPastSaving } from "../resolve/check-step.ts";
import { keyOf } from "../resolve/choices.ts";
import { hasLostTarget, wouldDrop } from "../resolve/damage.ts";
import { participantIn } from "../resolve/participants.ts";
import { costsOf, obstacleTo } from "../resolve/prices.ts";
import { behind, hasBlowWaiting, hasCheckWaiting } from "../resolve/queueing.ts";
import { isTooWeak, termsOf } from "../resolve/reach.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { declining, nudge, type Reply, resume } from "../resolve/run.ts";
import { type Call, type Id, involving, type Question, type Resolution, type Step } from "../resolve/steps.ts";
import { offerNamed } from "../resolve/wanted.ts";
import type { Interruption } from "../resolve/world.ts";
import { DEATH_SAVE } from "../rules/conditions.ts";
import type { Play } from "./play.ts";

/* Answering what waits, and pressing what did not wait. */

export interface Answer extends Additions {
  /** A question's key; without it, every question that is the answerer's is declined. */
  take?: string;
  face?: number;
  /** Whose questions are answered; everyone's unless given. */
  holder?: Id;
  at?: number;
}

function refuseAnswered(): never {
  return refuse("rule", "That question has already been answered.");
}

function pick(questions: readonly Question[], { take, holder }: Answer): Question | undefined {
  const theirs = questions.filter((question) => holder === undefined || question.holder === holder);
  if (theirs.length === 0) refuse("forbidden", "That question is for someone else.");
  if (take === undefined) return undefined;
  return theirs.find((question) => keyOf(question) === take) ?? refuse("offer", "That offer is not open.");
}

function replyTo(waiting: Resolution, answer: Answer): Reply {
  const { need } = waiting;
  if (!need || (answer.at ?? need.at) !== need.at) refuseAnswered();
  if (need.type === "die") {
    if ((answer.holder ?? need.holder) !== need.holder) refuse("forbidden", "That question is for someone else.");
    if (answer.take !== undefined) refuse("offer", "That offer is not open.");
    return { choices: [], face: answer.face };
  }
  const taken = pick(need.questions, answer);
  if (answer.face !== undefined) refuse("dice", "No die is being asked for.");
  if (!taken) return declining(waiting, answer.holder);
  const added = taken.about === "roll" ? additionsTo(taken, need.questions, answer) : [];
  const ways = [taken, ...added.map((offer) => ({ offer, die: -1 }))];
  return { choices: ways.map(({ offer, die }) => ({ step: need.step, offer, die, take: true })) };
}

/** Why an interruption's holder could not pay for it now. What they have spent since, they cannot spend again. */
function unaffordable(resolver: Resolver, { holder, name }: Question): string | undefined {
  if (!resolver.has(holder)) return "Its holder has left the game.";
  const { effects } = participantIn(resolver, involving(holder), holder);
  const offer = offerNamed({ effects }, name);
  return (
    offer && obstacleTo(resolver, holder, { name, key: nameKey(name) }, costsOf(resolver, holder, offer.price), [])
  );
}

/** Why an interruption cannot be pressed now. A question that is only being asked late is put even to the fallen. */
export function obstacleToPressing(
  resolver: Resolver,
  { asked, title, subject }: Interruption,
  question: Question,
): string | undefined {
  const [holder, saved] = [resolver.lookUp(question.holder), resolver.lookUp(subject)];
  if (title === DEATH_SAVE && saved && (trackedHp(saved, resolver.world) ?? 0) > 0)
    return `${saved.sheet.name} is up again, so that death save no longer counts.`;
  const helpless = holder && !asked && !canAct(holder, resolver.world);
  return helpless ? `${holder.sheet.name} is down or incapacitated, and cannot act.` : unaffordable(resolver, question);
}

export function dismiss(play: Play, interruption: Interruption, { choices }: Reply): void {
  const questions = interruption.questions.filter(({ offer }) => !choices.some((choice) => choice.offer === offer));
  if (questions.length > 0) play.record({ type: "offered", interruption: { ...interruption, questions } });
  else play.record({ type: "offer-lapsed", id: interruption.id });
}

/** A11: pressing an interruption amends the result. */
function press(play: Play, interruption: Interruption, answer: Answer): void {
  const { id, step, resolution: of, seq: began, questions } = interruption;
  const taken = pick(questions, answer);
  if (answer.face !== undefined) refuse("dice", "No die is being asked for.");
  if (taken) {
    const cause = obstacleToPressing(play, interruption, taken);
    if (cause) refuse("offer", cause);
    play.kept.amends = { of, began, choices: [{ step, offer: taken.offer, die: taken.die, take: true }] };
    return;
  }
  const reply = declining({ need: { type: "choice", step, at: 0, questions } }, answer.holder);
  play.kept.reply = { to: id, ...reply };
  dismiss(play, interruption, reply);
}

export function answerTo(play: Play, id: Id, answer: Answer): void {
  const waiting = play.world.waiting.find((each) => each.id === id);
  const questions = waiting?.need?.type === "choice" ? waiting.need.questions : [];
  const isRoll = questions.some((each) => each.about === "roll" && keyOf(each) === answer.take);
  if (waiting && !isRoll && (answer.adv || answer.dis || answer.real || answer.use?.length))
    refuse("invalid", "Advantage, offers and real dice go only with a roll that is asked for.");
  if (!waiting) {
    press(play, play.world.interruptions.find((each) => each.id === id) ?? refuseAnswered(), answer);
    return;
  }
  if (play.seat !== "gm" && waiting.asking !== "late") refuse("forbidden", "That question is for someone else.");
  const reply = replyTo(waiting, answer);
  play.kept.reply = { to: id, ...reply };
  resume(play, waiting, reply);
}

function isHelpless(play: Play, step: Step, { holder, name, offer: id }: Question): boolean {
  if (!play.has(holder)) return false;
  const involved = step.do === "window" ? step.occasion.involved : step.do === "check" ? step.call : involving(holder);
  const participant = participantIn(play, involved, holder);
  const { effects } = participant;
  const [offer, effect] = [offerNamed({ effects }, name), named(effects, name)];
  if (step.do === "window")
    return !offer || !effect || typeof termsOf(play, participant, effect, offer, step.occasion) === "string";
  if (!offer) return step.do === "check";
  const forOpponent = id === offerId(holder, nameKey(name), true);
  const subject = step.do === "check" && step.call[forOpponent ? "vs" : "who"];
  const unpaid = obstacleTo(play, holder, { name, key: nameKey(name) }, costsOf(play, holder, offer.price), effects);
  return unpaid !== undefined || isTooWeak(play, holder, offer, holder === subject);
}

/** A save's maker may have gained or lost a charge since they were asked to roll. */
function hasOtherWays(play: Play, call: Call, asked: readonly Question[]): boolean {
  const ways = attempt(() => waysToRoll(play, { ...call, vs: play.has(call.vs) ? call.vs : null }));
  return !(ways instanceof CheckwrightError) && `${ways.map(keyOf)}` !== `${asked.map(keyOf)}`;
}

/** Whether play since has taken away what a question is about, or what an answer would cost. */
function isStale(play: Play, { need, guests, queue: [step] }: Resolution): boolean {
  if (step?.do === "check" && isPastSaving(play, step)) return true;
  if (hasLostTarget(play, step)) return true;
  if (need?.type !== "choice") return false;
  if (need.behind) return !(step?.do === "check" ? hasCheckWaiting : hasBlowWaiting)(play.world, need.behind);
  if (step?.do === "check" && step.call.prompted)
    return play.has(step.call.who) && (isMoot(play, step.call) || hasOtherWays(play, step.call, need.questions));
  const harm = step?.do === "window" && step.window === "dropping" && step.occasion.harm;
  if (harm && !wouldDrop(play, step.occasion, harm)) return true;
  return need.questions.some(
    (each) =>
      (each.about === "offer" || (each.about === "format-1" && each.holder !== null)) &&
      !own(guests, each.holder ?? "") &&
      (unaffordable(play, each) || (step && isHelpless(play, step, each))),
  );
}

/** Carries on whatever no longer has a reason to wait as it does. */
export function settleWaiting(play: Play): void {
  for (const waiting of play.world.waiting) if (isStale(play, waiting)) nudge(play, waiting, { choices: [] });
}

/** A12: this declines the open question, and that one only. A real die that is still wanted is rolled. */
export function moveOn(play: Play, id: Id): void {
  const waiting = play.world.waiting.find((each) => each.id === id);
  if (!waiting || behind(waiting)) return;
  play.movingOn(waiting);
  nudge(play, waiting, declining(waiting));
}

/** Declines every open question. With `finish`, also those that follow from them, until nothing waits. */
export function moveAllOn(play: Play, finish = false): void {
  do {
    for (const { id } of play.world.waiting) moveOn(play, id);
    settleWaiting(play);
  } while (finish && play.world.waiting.length > 0);
  for (const { id, asked } of play.world.interruptions) if (asked) play.record({ type: "offer-lapsed", id });
}

/** A11: an interruption lasts until the next turn, or the end of the scene. */
export function lapseInterruptions(play: Play): void {
  for (const { id } of play.world.interruptions) play.record({ type: "offer-lapsed", id });
}
