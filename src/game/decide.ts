import { refuse } from "../base/error.ts";
import type { Solver } from "../check/solver.ts";
import { type Dice, diceFor, refuseLeftOver, typedDice } from "../dice/source.ts";
import type { Asking } from "../resolve/steps.ts";
import { validated } from "../rules/validate.ts";
import { applyAmendment } from "./amending/amend.ts";
import { authorise } from "./authorise.ts";
import { type Command, commandSchema, type Of, type ValidCommand } from "./command.ts";
import { act } from "./commands/act.ts";
import { amend, reveal } from "./commands/amend.ts";
import { challenge } from "./commands/challenge.ts";
import { effect, inspire, renew, repair, set } from "./commands/character.ts";
import { check, give, request, takeBack, withdraw } from "./commands/check.ts";
import { damage, heal } from "./commands/damage.ts";
import { answer, cancel, moveOn, prefer } from "./commands/questions.ts";
import { roll } from "./commands/roll.ts";
import { add, edit, remove, settings } from "./commands/roster.ts";
import { adopt, changeRules } from "./commands/rules.ts";
import { cast, spend } from "./commands/spend.ts";
import { lift, rest, scene, turn } from "./commands/time.ts";
import { undo } from "./commands/undo.ts";
import { type Entry, FORMAT, type History, standing } from "./entry.ts";
import { fold } from "./fold.ts";
import { Play } from "./play.ts";
import { tidy } from "./requests.ts";
import { seatIn } from "./seats.ts";
import type { GameState, Seat } from "./state.ts";

export interface RunOptions {
  /** Who gives the command; the GM unless stated. */
  seat?: Seat;
  /** Which offers wait for an answer; with "none", the default, they are declined. */
  asking?: Asking;
  seed?: number | string;
  /** A command sent again with the same id is carried out once. */
  id?: string;
}

/** How a server keeps a slow command from holding up others: it stops, and is run again with the same dice. */
export interface Means {
  solver?: Solver;
  random?: Dice;
}

type Handlers = { [Type in ValidCommand["type"]]: (play: Play, command: Of<Type>) => void };

const HANDLERS: Handlers = {
  rules: changeRules,
  settings,
  add,
  edit,
  remove,
  set,
  inspire,
  spend,
  check,
  act,
  request,
  challenge,
  withdraw,
  give,
  "take-back": takeBack,
  answer,
  cancel,
  "move-on": moveOn,
  amend,
  reveal,
  roll,
  damage,
  heal,
  cast,
  effect,
  repair,
  renew,
  turn,
  rest,
  scene,
  lift,
  prefer,
  undo,
};

function perform<Type extends ValidCommand["type"]>(play: Play, command: Of<Type> & { type: Type }): void {
  const handler: Handlers[Type] = HANDLERS[command.type];
  handler(play, command);
}

/** Real dice that a waiting resolution has yet to reach wait with it. Any others are left over. */
function keepFaces(play: Play, faces: number[]): void {
  if (play.facts.some((fact) => fact.type === "checked" && fact.report.rides)) return;
  const waiting = play.facts.findLast((fact) => fact.type === "waited")?.resolution;
  if (waiting) play.record({ type: "waited", resolution: { ...waiting, faces: [...waiting.faces, ...faces] } });
  else refuseLeftOver(play.circumstances.dice);
}

/** A command that has only asked for a real die can still be cancelled. */
function markUntouched(play: Play, command: ValidCommand): void {
  const [only, other] = play.facts.filter(
    (fact) => fact.type === "waited" && fact.resolution.seq === play.circumstances.seq,
  );
  const isOwn =
    command.type === "act" || (command.type === "check" && !command.party && (command.who?.length ?? 0) < 2);
  const settled = play.facts.some(({ type }) => type === "checked" || type === "damage-rolled");
  if (
    isOwn &&
    only?.type === "waited" &&
    only.resolution.need?.type === "die" &&
    !other &&
    !settled &&
    !play.drawing.thrown[0]
  )
    play.record({ type: "waited", resolution: { ...only.resolution, untouched: true } });
}

function answersTop({ history, kept: { reply } }: Play): boolean {
  const [top] = reply ? standing(history) : [];
  const [only, other] = new Set(top?.facts.flatMap((fact) => (fact.type === "waited" ? fact.resolution.id : [])));
  // One of several saves is a move of its own, and some other command, such as a removal, may only have put a question anew.
  const began = top?.facts.some((fact) => fact.type === "waited" && fact.resolution.seq === top.seq);
  return (
    only !== undefined &&
    only === reply?.to &&
    !other &&
    Boolean(began || top?.command.type === "answer" || top?.amends)
  );
}

function newId(): string {
  return [...crypto.getRandomValues(new BigUint64Array(2))].map((word) => word.toString(36)).join("");
}

/** The entry that a command adds to the log. It changes nothing, so a refusal leaves no trace. */
export function decide(state: GameState, history: History, input: Command, options: RunOptions & Means = {}): Entry {
  const command = validated(commandSchema, input);
  const { seed, id = newId(), solver, random = diceFor({ seed }) } = options;
  const seq = history.length + 1;
  if (seq === 1 && command.type !== "rules") refuse("invalid", "A game begins with its rules.");
  const seat = seatIn(state, options.seat ?? "gm");
  // A player's check is always open to offers: how they are played must not depend on what the player cannot see.
  const asking = seat === "gm" ? (options.asking ?? "none") : "late";
  const typed = ("dice" in command && !("real" in command && command.real) && command.dice) || [];
  const play = new Play(state, history, seat, { id, seq, asking, solver, random, dice: typedDice(typed, random) });
  if (seat !== "gm") authorise(play, command, seat.character);

  perform(play, command);
  const { kept, drawing, takes, facts } = play;
  if (kept.amends) applyAmendment(play, kept.amends, command.type === "amend", { perform, adopt });
  else if (command.type !== "undo") tidy(play);
  if ("real" in command && command.real) markUntouched(play, command);
  const unused = play.circumstances.dice.typed;
  if (unused > 0) keepFaces(play, typed.slice(-unused));

  // The first entry is the game itself, and a preference is no move in it.
  const passedOver = command.type === "prefer" || seq === 1;
  const entry: Entry = {
    format: FORMAT,
    seq,
    id,
    at: new Date().toISOString(),
    top: kept.top ?? (passedOver ? (history.entry(history.length)?.top ?? 0) : seq),
    ...(command.type === "answer" && answersTop(play) && { follows: true }),
    command: kept.command ?? command,
    ...(seat !== "gm" && { seat: seat.character }),
    asking,
    ...(drawing.thrown.length > 0 && { dice: drawing.thrown }),
    ...(takes.length > 0 && { takes }),
    ...(kept.reply && { reply: kept.reply }),
    ...(kept.amends && { amends: kept.amends }),
    facts,
  };
  newest = { entry, before: state, after: play.world };
  return entry;
}

let newest: { entry: Entry; before: GameState; after: GameState } | undefined;

/** Deciding an entry has already folded its facts, so the newest is not folded again. */
export function stateAfter(before: GameState, entry: Entry): GameState {
  return newest?.entry === entry && newest.before === before ? newest.after : fold(before, [entry]);
}
