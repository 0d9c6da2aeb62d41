import { refuse } from "../../base/error.ts";
import { named, nameKey, refuseUnknown } from "../../base/names.ts";
import { participantIn } from "../../resolve/participants.ts";
import { involving } from "../../resolve/steps.ts";
import { lookup } from "../../rules/lookup.ts";
import { answerTo, moveAllOn } from "../answering.ts";
import type { Of } from "../command.ts";
import type { Play } from "../play.ts";
import { canBeCancelled } from "../requests.ts";

export function answer(play: Play, { waiting, holder, ...said }: Of<"answer">): void {
  const answerer = play.seat === "gm" ? holder && play.find(holder) : play.seat.character;
  answerTo(play, waiting, { ...said, holder: answerer || undefined });
}

export function moveOn(play: Play, { waiting, at }: Of<"move-on">): void {
  if (waiting === undefined) moveAllOn(play);
  else answerTo(play, waiting, { at });
}

/** Takes back a roll that still waits for its first real die, with all that was paid for it. */
export function cancel(play: Play, { waiting: id }: Of<"cancel">): void {
  const waiting = play.world.waiting.find((each) => each.id === id);
  const entry = waiting && play.history.entry(waiting.seq);
  const isTheirs = play.seat === "gm" || (waiting?.need?.type === "die" && waiting.need.holder === play.seat.character);
  if (entry && !isTheirs) refuse("forbidden", "That question is for someone else.");
  if (!entry || !canBeCancelled(waiting))
    refuse("rule", "A die has been rolled for that, so only the GM's Undo can take it back.");
  play.kept.amends = { of: id, began: entry.seq, cancels: true };
  const shown = entry.facts.find((fact) => fact.type === "acted") ?? null;
  play.record({ type: "undone", entry: entry.id, command: entry.command.type, shown });
}

export function prefer(play: Play, { who: name, offer, choice }: Of<"prefer">): void {
  const who = play.find(name);
  const { effects } = participantIn(play, involving(who), who);
  // It may be for an effect that they have yet to be given.
  const offers = [...effects, ...lookup(play.rules).effects.all].filter(({ rules }) => rules[0].kind === "offer");
  const effect =
    named(offers, offer) ??
    refuseUnknown(
      "offer",
      offer,
      offers.map((each) => each.name),
    );
  if (choice !== "usual" && Object.keys(play.character(who).preferences).length >= 200)
    refuse("limit", "There are too many preferences.");
  play.record({
    type: "preferred",
    who: play.who(who),
    offer: nameKey(effect.name),
    choice: choice === "usual" ? null : choice,
  });
}
