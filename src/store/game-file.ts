import { randomUUID } from "node:crypto";
import { constants, copyFileSync, existsSync, renameSync, rmSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { attempt, CheckwrightError, refuse } from "../base/error.ts";
import { CHECKPOINT_EVERY } from "../game/checkpoints.ts";
import type { Command } from "../game/command.ts";
import { decide, type Means, type RunOptions, stateAfter } from "../game/decide.ts";
import type { Entry, History } from "../game/entry.ts";
import { EMPTY, fold } from "../game/fold.ts";
import { readEntries, readEntry } from "../game/format/read.ts";
import { Game } from "../game/game.ts";
import type { GameState, Seat } from "../game/state.ts";
import { updatedRules, updateEntry } from "../game/updates.ts";
import { isRecord } from "../rules/fields.ts";
import { refuseBroken } from "./damage.ts";
import { Connection } from "./database.ts";
import { guarded, Locked, Replaced, refuseDamaged } from "./faults.ts";
import {
  checksumAt,
  entryRows,
  intact,
  readCheckpoint,
  type Stored,
  storedRows,
  writeCheckpoint,
  writeEntry,
  writeLog,
} from "./rows.ts";
import { upgradeFile } from "./upgrade.ts";

/** A larger file would make every command slower with age. Its rows are still checked as they are read. */
const LARGEST_SCANNED = 8_000_000;
/** A command that has lost this many races to other writers is worked out under the lock, so that it cannot starve. */
const MOST_RACES = 3;
const MOST_CACHED = 200;

/** A game in one SQLite file. Each command is one transaction, and several processes may write at once. */
export class GameFile implements History {
  readonly path: string;
  state: GameState = EMPTY;
  length = 0;
  private readonly database: Connection;
  /** Of the newest entry. */
  private checksum: number | undefined;
  /** Entries never change, and an undo or an amendment reads the recent ones several times. */
  private readonly cached = new Map<number, Entry>();

  private constructor(database: Connection) {
    this.path = database.path;
    this.database = database;
  }

  /** Never creates a game, but upgrades an old one. `patience` is how many milliseconds to block for a lock. */
  static open(path: string, { patience }: { patience?: number } = {}): GameFile {
    return GameFile.opened(Connection.open(path, patience), (game) => game.load());
  }

  /** Works out no state, so that no damaged entry keeps the others from being read. */
  static openLog(path: string): Pick<GameFile, "path" | "length" | "readable" | "recent" | "close"> {
    return GameFile.opened(Connection.open(path), (game) => {
      game.length = game.database.query<{ seq: number }>("SELECT max(seq) AS seq FROM entries")[0]?.seq ?? 0;
    });
  }

  private static opened(database: Connection, load: (game: GameFile) => void): GameFile {
    const [game, { path }] = [new GameFile(database), database];
    try {
      guarded(path, () => {
        refuseBroken(database, statSync(path).size <= LARGEST_SCANNED ? "quick_check" : undefined);
        if (database.format === 1) upgradeFile(database);
        load(game);
      });
    } catch (error) {
      game.close();
      throw error;
    }
    return game;
  }

  /** Never overwrites. `rules` is a built-in's id, or house rules. */
  static create(path: string, rules?: unknown): GameFile {
    return GameFile.from(path, Game.create(rules).entries);
  }

  /** A new file that holds these entries, from any release. It is built aside, so that a failure leaves no half of a game. */
  static from(path: string, entries: Iterable<unknown>): GameFile {
    const refuseExisting = (): never =>
      refuse("game-file", `${path} already exists, and was left untouched. Choose another name.`);
    if (existsSync(path)) refuseExisting();
    const draft = `${path}.${randomUUID()}.tmp`;
    try {
      const database = Connection.create(draft, path);
      try {
        database.transaction(() => writeLog(database, readEntries(entries)));
      } finally {
        database.close();
      }
      guarded(path, () => (existsSync(path) ? refuseExisting() : copyFileSync(draft, path, constants.COPYFILE_EXCL)));
    } finally {
      rmSync(draft, { force: true });
    }
    return GameFile.open(path);
  }

  /** Carries out a command and stores it durably, or changes nothing. The solver runs before the write lock is taken. */
  run(command: Command, options: RunOptions & Means = {}): Entry {
    const decided = (): Entry => {
      this.refresh();
      const [known] = options.id === undefined ? [] : this.read("WHERE id = ?", options.id);
      return known ?? decide(this.state, this, command, options);
    };
    for (let races = 0; ; races++) {
      const early = races < MOST_RACES ? decided() : undefined;
      if (early && early.seq <= this.length) return early;
      const [entry] = this.append(() => (early ? (this.refresh() ? [] : [early]) : [decided()]));
      if (entry) return entry;
    }
  }

  /** Takes in what other processes have written, and says whether there was any. A file with another history is refused. */
  refresh(): boolean {
    this.refuseReplaced();
    const rows = storedRows(this.database, "entries WHERE seq > ? ORDER BY seq", this.length);
    const entries = rows.map((row) => this.checked(row));
    const last = rows.at(-1);
    if (!last) return false;
    if (last.seq !== this.length + entries.length) refuseDamaged(this.path, "entries are missing");
    this.state = fold(this.state, entries);
    [this.length, this.checksum] = [last.seq, last.crc];
    for (const entry of entries.slice(-MOST_CACHED)) this.cache(entry);
    return true;
  }

  entry(seq: number): Entry | undefined {
    if (seq < 1 || seq > this.length) return undefined;
    const known = this.cached.get(seq);
    if (known) return known;
    const [row = refuseDamaged(this.path, "entries are missing")] = storedRows(
      this.database,
      "entries WHERE seq = ?",
      seq,
    );
    return this.cache(this.recalled(row));
  }

  stateAt(seq: number): GameState {
    const { seq: from = 0, state = EMPTY } = readCheckpoint(this.database, seq) ?? {};
    return fold(
      state,
      Array.from(entryRows(this.database, from, seq), (row) => this.recalled(row)),
    );
  }

  /** The entries after number `after`. */
  *entries(after = 0, last = this.length): Generator<Entry> {
    for (const row of entryRows(this.database, after, last)) yield this.checked(row);
  }

  /** Every entry that is not damaged. `missed` is told the number of each that is. */
  readable(missed?: (seq: number) => void): Generator<Entry> {
    return this.undamaged(entryRows(this.database, 0, this.length), missed);
  }

  /** The newest entries that can be read, or those before the one with id `before`. A player's leave out what is wholly secret. */
  recent(count: number, seat: Seat = "gm", before?: string, missed?: (seq: number) => void): Entry[] {
    const end = before === undefined ? this.length + 1 : (this.read("WHERE id = ?", before)[0]?.seq ?? 0);
    const from = `entries WHERE seq < ? ${seat === "gm" ? "" : "AND open = 1"} ORDER BY seq DESC LIMIT ?`;
    return [...this.undamaged(storedRows(this.database, from, end, count).reverse(), missed)];
  }

  /** Whether its history runs through this entry of another file. */
  holds({ seq, value }: Stored): boolean {
    // Not by checksum: an entry that was read and written again has its keys in another order.
    const id = isRecord(value) ? `${value.id}` : "";
    return this.database.query("SELECT seq FROM entries WHERE seq = ? AND id = ?", seq, id).length > 0;
  }

  /** Adds entries that another copy of this game has gained. */
  take(entries: readonly Entry[]): void {
    this.append(() => entries);
  }

  /** Writes the file as it is now to a new path, whoever else is writing to it. */
  copyTo(path: string): void {
    const draft = `${path}.${randomUUID()}.tmp`;
    try {
      guarded(path, () => {
        this.database.query("VACUUM game INTO ?", resolve(draft));
        renameSync(draft, path);
      });
    } finally {
      rmSync(draft, { force: true });
    }
  }

  /** For the tables beside the log. */
  withTables<T>(work: (database: Connection) => T): T {
    this.refuseReplaced();
    return work(this.database);
  }

  close(): void {
    this.database.close();
  }

  private refuseReplaced(): void {
    const isSame = attempt(() => {
      this.database.follow();
      return checksumAt(this.database, this.length) === this.checksum;
    });
    if (isSame === true) return;
    if (isSame instanceof Locked || this.database.closed) throw isSame;
    this.database.release();
    throw new Replaced(this.path);
  }

  private load(): void {
    const { database, path } = this;
    const { seq = 0, state = EMPTY } = readCheckpoint(database, Number.MAX_SAFE_INTEGER) ?? {};
    [this.length, this.state, this.checksum] = [seq, state, checksumAt(database, seq)];
    this.refresh();
    const update = (): Entry[] => {
      const entry = updateEntry(this.state, this.entry(this.length) ?? refuseDamaged(path, "it has no entries"));
      return entry ? [entry] : [];
    };
    if (this.length === 0) refuseDamaged(path, "it has no entries");
    if (!updatedRules(this.state)) return;
    // A game that cannot be written to can still be read, by the rules that it has.
    const fault = attempt(() =>
      this.append(() => {
        this.refresh();
        return update();
      }),
    );
    if (fault instanceof CheckwrightError && fault.code !== "storage") throw fault;
  }

  /** Under the write lock, stores those of the entries that `next` gives that are new. */
  private append(next: () => readonly Entry[]): readonly Entry[] {
    const { database } = this;
    const { entries, ...after } = database.transaction(() => {
      const entries = next();
      let { state, length, checksum } = this;
      for (const entry of entries.filter(({ seq }) => seq > this.length)) {
        [state, length, checksum] = [stateAfter(state, entry), entry.seq, writeEntry(database, entry)];
        if (length % CHECKPOINT_EVERY === 0) writeCheckpoint(database, { seq: length, state });
      }
      return { entries, state, length, checksum };
    });
    [this.state, this.length, this.checksum] = [after.state, after.length, after.checksum];
    return entries.map((entry) => this.cache(entry));
  }

  private cache(entry: Entry): Entry {
    if (this.cached.size >= MOST_CACHED) this.cached.delete(this.cached.keys().next().value ?? 0);
    this.cached.set(entry.seq, entry);
    return entry;
  }

  private *undamaged(rows: Iterable<Stored>, missed?: (seq: number) => void): Generator<Entry> {
    for (const row of rows) {
      if (row.value === undefined) missed?.(row.seq);
      else yield this.checked(row);
    }
  }

  /** An entry that an undo or an amendment goes back through. */
  private recalled(row: Stored): Entry {
    const cause = `Entry ${row.seq} of ${this.path} is damaged, so nothing can be undone or amended from there back.`;
    if (row.value !== undefined) return this.checked(row);
    return refuse("game-file", `${cause} The table mends it as it opens the game, if a backup has it.`);
  }

  private checked(row: Stored): Entry {
    const { seq, value } = intact(this.database, row);
    const entry = this.cached.get(seq) ?? attempt(() => readEntry(value, seq));
    return entry instanceof CheckwrightError ? refuse(entry.code, `${this.path}: ${entry.message}`) : entry;
  }

  private read(where: string, ...values: (string | number)[]): Entry[] {
    return storedRows(this.database, `entries ${where}`, ...values).map((row) => this.checked(row));
  }
}
