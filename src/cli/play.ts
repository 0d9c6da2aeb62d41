import { attempt, CheckwrightError, refuse } from "../base/error.ts";
import { actReportIn } from "../game/acts.ts";
import { challengeIn, tallyOf } from "../game/challenges.ts";
import type { Command } from "../game/command.ts";
import type { Entry } from "../game/entry.ts";
import type { Game } from "../game/game.ts";
import { groupIn } from "../game/groups.ts";
import { reportIn } from "../game/rolls.ts";
import { entryFor, linesOf } from "../game/views/log.ts";
import { VIEW_PARTS } from "../game/views/view.ts";
import { GameFile } from "../store/game-file.ts";
import type { Shared } from "./options.ts";
import { print, printJson } from "./output.ts";
import { chanceLines } from "./runs.ts";
import { choose, isInteractive } from "./terminal.ts";

export function gamePath({ game }: Shared): string {
  return (
    game ||
    refuse("game-file", 'Name the game with --game FILE or CHECKWRIGHT_GAME, or start one with "checkwright new FILE".')
  );
}

export async function inGame<T>(flags: Shared, work: (game: GameFile) => T | Promise<T>): Promise<T> {
  const game = GameFile.open(gamePath(flags));
  try {
    return await work(game);
  } finally {
    game.close();
  }
}

/** A game in a file, or one in memory. */
export type Playable = Pick<Game, "state" | "run">;

/** The ids of what these entries have left to be answered. */
function raisedIn(entries: readonly Entry[]): string[] {
  return entries.flatMap(({ facts }) =>
    facts.flatMap((fact) =>
      fact.type === "waited" ? fact.resolution.id : fact.type === "offered" ? fact.interruption.id : [],
    ),
  );
}

/** Runs a command. On a terminal, whatever it leaves waiting is asked; no lock is held while a person thinks. */
async function carryOut(game: Playable, command: Command, { seed }: Shared): Promise<Entry[]> {
  const asking = isInteractive() ? "all" : "none";
  let first = attempt(() => game.run(command, { asking, seed }));
  if (first instanceof CheckwrightError) {
    const agreed = first.code === "confirm" && asking === "all" && (await choose([], [first.message])) === 0;
    if (!agreed) throw first;
    first = game.run({ ...command, confirm: true } as Command, { asking, seed });
  }
  const entries = [first];
  for (;;) {
    const raised = asking === "all" && command.type !== "undo" ? raisedIn(entries) : [];
    const waiting = VIEW_PARTS.waiting(game.state, "gm").find(
      ({ id, prompts }) => raised.includes(id) && prompts.length > 0,
    );
    if (!waiting) return entries;
    const { id, at, lines, prompts } = waiting;
    const choice = await choose(
      lines,
      prompts.map(({ holder, label, stakes }) => `${holder}: ${label}${stakes ? `. ${stakes}` : ""}`),
    );
    const answer: Command = {
      type: "answer",
      waiting: id,
      at,
      take: choice === null ? undefined : prompts[choice]?.key,
    };
    entries.push(game.run(answer, { asking, seed: seed && `${seed}/${entries.length}` }));
  }
}

export async function playIn(game: Playable, command: Command, flags: Shared): Promise<void> {
  const entries = await carryOut(game, command, flags);
  const items = entries.flatMap((entry) => entryFor(entry, "gm")?.items ?? []);
  const notes = items.filter(({ kind }) => kind === "note" || kind === "undo");
  const messages = notes.map(({ summary }) => summary.map(({ text }) => text).join(""));
  const { lines: _lines, ...acted } = actReportIn(entries) ?? {};
  const group = groupIn(entries);
  const challenge = challengeIn(entries);
  const report = "action" in acted ? acted : (group ?? reportIn(entries));
  if (flags.json)
    printJson({ ...report, challenge: challenge && tallyOf(challenge), entry: entries.at(-1)?.seq, messages });
  else print([...items.flatMap(linesOf), ...(challenge ? chanceLines(game.state, challenge.id) : [])]);
}

export function play(command: Command, flags: Shared): Promise<void> {
  return inGame(flags, (game) => playIn(game, command, flags));
}
