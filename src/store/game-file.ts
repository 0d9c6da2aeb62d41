import { randomUUID } from "node:crypto";
import { constants, copyFileSync, existsSync, rmSync, statSync } from "node:fs";
import { attempt, CheckwrightError, refuse } from "../base/error.ts";
import { CHECKPOINT_EVERY } from "../game/checkpoints.ts";
import type { Command } from "../game/command.ts";
import { decide, type RunOptions } from "../game/decide.ts";
import type { Entry, History } from "../game/entry.ts";
import { EMPTY, fold } from "../game/fold.ts";
import { readEntries, readEntry } from "../game/format/read.ts";
import { Game } from "../game/game.ts";
import type { GameState, Seat } from "../game/state.ts";
import { updateEntry } from "../game/updates.ts";
import { Connection, guarded, refuseDamaged } from "./database.ts";
import { entryRows, readCheckpoint, readRows, writeCheckpoint, writeEntry, writeLog } from "./rows.ts";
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
  /** Entries never change, and an undo or an amendment reads the recent ones several times. */
  private readonly cached = new Map<number, Entry>();

  private constructor(database: Connection) {
    this.path = database.path;
    this.database = database;
  }

  /** Never creates a game, but upgrades an old one. `scan` checks every page, however large the file is. */
  static open(path: string, { scan = false } = {}): GameFile {
    const game = new GameFile(Connection.open(path));
    try {
      guarded(path, () => game.load(scan || statSync(path).size <= LARGEST_SCANNED));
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
  run(command: Command, options: RunOptions = {}): Entry {
    const decided = (): Entry => {
      this.refresh();
      const [known] = options.id === undefined ? [] : this.read("WHERE id = ?", options.id);
      return known ?? decide(this.state, this, command, options);
    };
    for (let races = 0; ; races++) {
      const early = races < MOST_RACES ? decided() : undefined;
      if (early && early.seq <= this.length) return early;
      const entry = this.append(() => (early ? (this.refresh() ? undefined : early) : decided()));
      if (entry) return entry;
    }
  }

  /** Takes in what other processes have written, and says whether there was any. */
  refresh(): boolean {
    const entries = this.read("WHERE seq > ? ORDER BY seq", this.length);
    const last = entries.at(-1);
    if (!last) return false;
    if (last.seq !== this.length + entries.length) refuseDamaged(this.path, "entries are missing");
    this.state = fold(this.state, entries);
    this.length = last.seq;
    for (const entry of entries.slice(-MOST_CACHED)) this.cache(entry);
    return true;
  }

  entry(seq: number): Entry | undefined {
    if (seq < 1 || seq > this.length) return undefined;
    return (
      this.cached.get(seq) ??
      this.cache(this.read("WHERE seq = ?", seq)[0] ?? refuseDamaged(this.path, "entries are missing"))
    );
  }

  stateAt(seq: number): GameState {
    const { seq: from = 0, state = EMPTY } = readCheckpoint(this.database, seq) ?? {};
    return fold(state, this.entries(from, seq));
  }

  /** The entries after number `after`. */
  *entries(after = 0, last = this.length): Generator<Entry> {
    for (const row of entryRows(this.database, after, last)) yield this.checked(row);
  }

  /** The newest entries, or those before the one with id `before`. A player's leave out what is wholly secret. */
  recent(count: number, seat: Seat = "gm", before?: string): Entry[] {
    const end = before === undefined ? this.length + 1 : (this.read("WHERE id = ?", before)[0]?.seq ?? 0);
    return this.read(
      `WHERE seq < ? ${seat === "gm" ? "" : "AND open = 1"} ORDER BY seq DESC LIMIT ?`,
      end,
      count,
    ).reverse();
  }

  /** For the tables beside the log. */
  query<T>(sql: string, ...values: (string | number)[]): T[] {
    return this.database.query(sql, ...values);
  }

  /** What the live table keeps with a game, outside its log. */
  setting(name: string): string | undefined {
    return this.query<{ value: string }>("SELECT value FROM settings WHERE name = ?", name)[0]?.value;
  }

  setSetting(name: string, value: string): void {
    this.query("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value);
  }

  close(): void {
    this.database.close();
  }

  private load(scan: boolean): void {
    const { database, path } = this;
    const size = database.pragma("page_count") * database.pragma("page_size");
    // SQLite reads the missing end of a last page as zeros, and finds no fault if that page was empty.
    if (statSync(path).size < size) refuseDamaged(path, "it was cut short");
    const [check] = scan ? this.query<{ quick_check: string }>("PRAGMA game.quick_check(1)") : [];
    if (check && check.quick_check !== "ok") refuseDamaged(path, "SQLite's own check fails");
    if (database.format === 1) upgradeFile(database);
    const { seq, state } =
      readCheckpoint(database, Number.MAX_SAFE_INTEGER) ?? refuseDamaged(path, "its state is missing");
    [this.length, this.state] = [seq, state];
    this.refresh();
    const update = (): Entry | undefined => updateEntry(this.state, this.entry(this.length) as Entry);
    if (!update()) return;
    // A game that cannot be written to can still be read, by the rules that it has.
    const fault = attempt(() =>
      this.append(() => {
        this.refresh();
        return update();
      }),
    );
    if (fault instanceof CheckwrightError && fault.code !== "storage") throw fault;
  }

  /** Under the write lock, stores the entry that `next` gives, if it gives a new one. */
  private append(next: () => Entry | undefined): Entry | undefined {
    const [entry, state] = this.database.transaction((): [Entry?, GameState?] => {
      const added = next();
      if (!added || added.seq <= this.length) return [added];
      const after = fold(this.state, [added]);
      writeEntry(this.database, added);
      if (added.seq % CHECKPOINT_EVERY === 0) writeCheckpoint(this.database, { seq: added.seq, state: after });
      return [added, after];
    });
    if (entry && state) [this.length, this.state] = [this.cache(entry).seq, state];
    return entry;
  }

  private cache(entry: Entry): Entry {
    if (this.cached.size >= MOST_CACHED) this.cached.delete(this.cached.keys().next().value ?? 0);
    this.cached.set(entry.seq, entry);
    return entry;
  }

  private checked({ seq, value }: { seq: number; value: unknown }): Entry {
    const entry = this.cached.get(seq) ?? attempt(() => readEntry(value, seq));
    return entry instanceof CheckwrightError ? refuse(entry.code, `${this.path}: ${entry.message}`) : entry;
  }

  private read(where: string, ...values: (string | number)[]): Entry[] {
    return readRows(this.database, `entries ${where}`, ...values).map((row) => this.checked(row));
  }
}
