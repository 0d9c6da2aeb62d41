import type { Ask, Bonus } from "../check/scene.ts";
import type { Take } from "../resolve/resolver.ts";
import type { Reply } from "../resolve/run.ts";
import type { Asking, Choice, Id, Throw, Wanted } from "../resolve/steps.ts";
import type { Outcome } from "../rules/conditions.ts";
import type { ValidCommand } from "./command.ts";
import type { Fact } from "./facts.ts";
import type { GameState } from "./state.ts";

export const FORMAT = 2;

/** What is changed about one resolution that is already in the log. */
export interface Amendment extends Pick<Ask, "dc" | "adv" | "dis"> {
  of: Id;
  began: number;
  bonus?: Bonus[];
  wanted?: Wanted[];
  confirmed?: boolean;
  outcome?: Outcome;
  /** The command that began it is left out altogether. */
  cancels?: boolean;
  /** Offers that are taken, though their moment has passed. */
  choices?: Choice[];
  /** Resolutions whose new question nobody was there to be asked, once for each question. */
  movedOn?: Id[];
}

/** One command, and all that came of it. An entry is stored whole or not at all. */
export interface Entry {
  format: typeof FORMAT;
  seq: number;
  /** Chosen by the sender, so that a retried command is known for the same one. */
  id: Id;
  at: string;
  /** The entry that an undo would take back once this one is in the log; 0 for none. */
  top: number;
  /** It answers the entry before it, and is undone together with that. */
  follows?: boolean;
  /** What an amendment needs to play it again: the command, who gave it, and every die and choice. */
  command: ValidCommand | { type: "update" } | { type: "format-1"; was: string };
  seat?: Id;
  asking: Asking;
  dice?: Throw[];
  takes?: Take[];
  reply?: Reply & { to: Id };
  amends?: Amendment;
  facts: Fact[];
}

export interface History {
  /** The number of the newest entry. */
  readonly length: number;
  entry(seq: number): Entry | undefined;
  /** The state once that entry was in the log. */
  stateAt(seq: number): GameState;
}

export function commandName({ command }: Entry): string {
  return command.type === "format-1" ? command.was : command.type;
}

export const FURTHEST_BACK = 2000;

/** Entries that an undo could take back, newest first. */
export function* standing(history: History, furthest = FURTHEST_BACK): Generator<Entry> {
  const oldest = Math.max(history.length - furthest, 0);
  let entry = history.entry(history.entry(history.length)?.top ?? 0);
  for (; entry && entry.seq > oldest; entry = history.entry(history.entry(entry.seq - 1)?.top ?? 0)) yield entry;
}
