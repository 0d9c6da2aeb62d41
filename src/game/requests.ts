import { sameName } from "../base/names.ts";
import { settleSpells } from "../resolve/acting/upkeep.ts";
import { isDying } from "../resolve/character.ts";
import { refill } from "../resolve/pools.ts";
import { hasBlowWaiting } from "../resolve/queueing.ts";
import { checkUnderWay } from "../resolve/reports.ts";
import { start } from "../resolve/run.ts";
import type { Id, Resolution } from "../resolve/steps.ts";
import { checkStep } from "../resolve/steps.ts";
import { DEATH_SAVE } from "../rules/conditions.ts";
import { isPlayers } from "../rules/numbers.ts";
import { settleWaiting } from "./answering.ts";
import { callFor } from "./composing.ts";
import { FURTHEST_BACK } from "./entry.ts";
import type { Play } from "./play.ts";
import type { GameState, Request } from "./state.ts";

/* What is being asked of whom, and clearing away what no longer is. */

export function isRolling({ waiting }: GameState, request: Id, who: Id): boolean {
  return waiting.some((resolution) => {
    const call = checkUnderWay(resolution)?.call;
    return call?.request === request && call.who === who;
  });
}

export function hasRolled(state: GameState, request: Request, who: Id): boolean {
  return Object.hasOwn(request.answers, who) || isRolling(state, request.id, who);
}

export function isAnswered({ who, answers }: Request): boolean {
  return who.every((id) => Object.hasOwn(answers, id));
}

/** Whether it is one character's own check or action, and still waits for its very first die. */
export function canBeCancelled({ need, untouched }: Resolution): boolean {
  return untouched === true && need?.type === "die";
}

export function closeRequests(play: Play, isOver: (request: Request) => boolean): void {
  for (const request of play.world.requests)
    if (isOver(request)) play.record({ type: "request-closed", id: request.id });
}

/** A blow from before their turn may yet turn out to have felled them. */
function mayBeDying({ world }: Play, who: Id): boolean {
  const character = world.characters[who];
  return (
    character !== undefined && (isDying(character, world) || (isPlayers(character.sheet) && hasBlowWaiting(world, who)))
  );
}

/** A10: at the table, a dying character's turn asks for their death save. */
function askForDeathSave(play: Play): void {
  const { world, circumstances } = play;
  const who = play.facts.findLast((fact) => fact.type === "turn-began")?.who.id;
  if (circumstances.asking !== "late" || !play.has(who) || !mayBeDying(play, who)) return;
  const missed = world.requests.find((open) => open.automatic && open.who.includes(who));
  if (missed && !isDying(play.character(who), world)) return;
  if (missed) {
    // The save of their last turn is owed all the same.
    const id = play.idFor("missed", who);
    if (!hasRolled(world, missed, who)) start(play, id, [checkStep(id, callFor(missed, who))]);
    play.record({ type: "request-closed", id: missed.id });
    if (!isDying(play.character(who), world)) return;
  }
  const asked = { ask: { check: DEATH_SAVE }, vs: null, lent: [], automatic: true };
  play.record({
    type: "requested",
    request: { ...asked, id: play.idFor(DEATH_SAVE), seq: circumstances.seq, who: [who], answers: {} },
  });
}

/** Outside a fight there are no turns, so what comes back each turn does so once a command has played out. */
function refillOutOfTurn(play: Play): void {
  if (play.world.turn) return;
  const spenders = new Set(
    play.facts.flatMap((fact) => (fact.type === "spent" && play.has(fact.who.id) ? fact.who.id : [])),
  );
  for (const who of spenders) refill(play, who, ({ refill: due }) => due === "own-turn" || due === "any-turn");
}

const MOST_INTERRUPTIONS = 50;

/** After every command: whatever has lost its point goes. */
export function tidy(play: Play): void {
  settleWaiting(play);
  settleSpells(play);
  refillOutOfTurn(play);
  const { world, facts } = play;
  const hasSaved = (who: Id): boolean =>
    facts.some(
      (fact) =>
        fact.type === "checked" && fact.who.id === who && !fact.secret && sameName(fact.report.title, DEATH_SAVE),
    );
  closeRequests(
    play,
    ({ automatic, who }) =>
      Boolean(automatic) && who.every((id) => !play.has(id) || !mayBeDying(play, id) || hasSaved(id)),
  );
  askForDeathSave(play);
  for (const { id, holder, to, request } of world.gifts) {
    const asked = request === null || world.requests.some((open) => open.id === request);
    if (!asked || !play.has(holder) || !play.has(to)) play.record({ type: "gift-closed", id });
  }
  const { interruptions } = world;
  for (const [place, { id, seq, subject }] of interruptions.entries()) {
    const stale =
      place < interruptions.length - MOST_INTERRUPTIONS || play.circumstances.seq - seq >= FURTHEST_BACK - 1;
    if (stale || !play.has(subject)) play.record({ type: "offer-lapsed", id });
  }
}
