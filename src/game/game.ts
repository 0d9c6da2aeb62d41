import { CHECKPOINT_EVERY, withCheckpoint } from "./checkpoints.ts";
import type { Command } from "./command.ts";
import { decide, type RunOptions } from "./decide.ts";
import type { Entry, History } from "./entry.ts";
import { EMPTY, fold } from "./fold.ts";
import { readEntries } from "./format/read.ts";
import type { GameState } from "./state.ts";
import { updateEntry } from "./updates.ts";

/** A game in memory. Its entries are plain JSON: store them anywhere, and pass them back to the constructor. */
export class Game implements History {
  state: GameState = EMPTY;
  readonly entries: Entry[] = [];
  private readonly byId = new Map<string, Entry>();
  private checkpoints: { seq: number; state: GameState }[] = [];

  /** Entries from any release are checked, and upgraded where they need it. */
  constructor(entries: Iterable<unknown>) {
    for (const entry of readEntries(entries)) this.append(entry);
    const newest = this.entries.at(-1);
    const update = newest && updateEntry(this.state, newest);
    if (update) this.append(update);
  }

  /** `rules` is a built-in's id, or house rules. */
  static create(rules?: unknown): Game {
    const game = new Game([]);
    game.run({ type: "rules", rules });
    return game;
  }

  get length(): number {
    return this.entries.length;
  }

  entry(seq: number): Entry | undefined {
    return this.entries[seq - 1];
  }

  stateAt(seq: number): GameState {
    const { seq: from = 0, state = EMPTY } = this.checkpoints.findLast((checkpoint) => checkpoint.seq <= seq) ?? {};
    return fold(state, this.entries.slice(from, seq));
  }

  run(command: Command, options: RunOptions = {}): Entry {
    const known = options.id === undefined ? undefined : this.byId.get(options.id);
    if (known) return known;
    const entry = decide(this.state, this, command, options);
    this.append(entry);
    return entry;
  }

  private append(entry: Entry): void {
    const { seq, id } = entry;
    this.entries.push(entry);
    this.byId.set(id, entry);
    this.state = fold(this.state, [entry]);
    if (seq % CHECKPOINT_EVERY === 0) this.checkpoints = withCheckpoint(this.checkpoints, { seq, state: this.state });
  }
}
