import { randomUUID } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { attempt, CheckwrightError, refuse } from "../base/error.ts";
import type { Entry } from "../game/entry.ts";
import { readEntry } from "../game/format/read.ts";
import { examine, hasDamage } from "./damage.ts";
import { refuseLocked, withConnection } from "./database.ts";
import { guarded, Locked } from "./faults.ts";
import { GameFile } from "./game-file.ts";
import { freePath } from "./paths.ts";
import { type Stored, storedRows } from "./rows.ts";

/** Beside the one that is being added to. */
const DAYS_KEPT = 5;
export const ENDING = ".checkwright";

export interface Backup {
  path: string;
  /** Its newest entry, and when that was played. */
  last: Stored;
  at: string;
  /** When the file was last written. */
  written: number;
}

function dayOf(at: string): string {
  return new Date(at).toLocaleDateString("sv");
}

/**
 * One game's backups: the game as it stood at the end of each of the last days of play. The newest follows the game
 * entry by entry, so it is also the table's own history if the file is overwritten.
 */
export class Backups {
  private readonly folder: string;
  private copy: GameFile | undefined;
  private day = "";
  private damaged = false;
  private unsaved: Entry[] = [];

  constructor(folder: string) {
    this.folder = folder;
  }

  exist(): boolean {
    return this.paths().length > 0;
  }

  /** Newest first. One that cannot be read is left where it is. One that is only locked may be the one that matters. */
  list(): Backup[] {
    const backups = this.paths().flatMap((path) => {
      const backup = attempt(() =>
        withConnection(path, (database): Backup => {
          const [last = { seq: 0, crc: 0 }] = storedRows(database, "entries ORDER BY seq DESC LIMIT 1");
          return { path, last, at: readEntry(last.value, last.seq).at, written: statSync(path).mtimeMs };
        }),
      );
      if (backup instanceof Locked) throw backup;
      return backup instanceof CheckwrightError ? [] : backup;
    });
    return backups.sort((a, b) => b.at.localeCompare(a.at) || b.last.seq - a.last.seq);
  }

  /** Starts a new backup from the whole of a game. A `damaged` game pushes out only backups that are damaged too. */
  begin(game: GameFile, damaged: boolean): void {
    [this.damaged, this.unsaved] = [damaged, []];
    this.copyFrom(game, dayOf(game.recent(2).at(-1)?.at ?? ""));
    this.prune();
  }

  /** Entries that the game has gained. They are written by `save`, so that a tap waits for one disk only. */
  note(entries: readonly Entry[]): void {
    if (this.copy) for (const entry of entries) this.unsaved.push(entry);
  }

  /** Brings the newest backup up to date, and gives it. */
  save(): GameFile | undefined {
    const newest = this.unsaved.at(-1);
    // A backup can be replaced or deleted like any other file.
    this.copy?.refresh();
    if (!this.copy || !newest) return this.copy;
    const isNewDay = dayOf(newest.at) !== this.day;
    const copy = isNewDay ? this.copyFrom(this.copy, dayOf(newest.at)) : this.copy;
    copy.take(this.unsaved);
    this.unsaved = [];
    if (isNewDay) this.prune();
    return copy;
  }

  /** One with a damaged entry can be restored, and is then mended or played past as the game would be. */
  refuseUnfit(backup: string): void {
    const fault = attempt(() => examine(backup, []));
    if (fault instanceof Locked) throw fault;
    if (fault instanceof CheckwrightError) refuse("game-file", "That backup is damaged too. Try another.");
  }

  /** Puts a backup in place of a game that is closed. What was there becomes a backup itself. */
  restore(backup: string, path: string): void {
    const draft = `${path}.${randomUUID()}.tmp`;
    try {
      guarded(path, () => {
        copyFileSync(backup, draft);
        refuseLocked(path);
        if (existsSync(path)) copyFileSync(path, this.freePath("replaced"));
        // SQLite would roll the old file's journal back into the new one.
        rmSync(`${path}-journal`, { force: true });
        renameSync(draft, path);
      });
    } finally {
      rmSync(draft, { force: true });
    }
  }

  close(): void {
    this.copy?.close();
    this.copy = undefined;
  }

  private paths(): string[] {
    const files = existsSync(this.folder) ? guarded(this.folder, () => readdirSync(this.folder)) : [];
    return files.filter((file) => file.endsWith(ENDING)).map((file) => join(this.folder, file));
  }

  private freePath(name: string): string {
    return freePath((count) => join(this.folder, name + count + ENDING));
  }

  private copyFrom(game: GameFile, day: string): GameFile {
    guarded(this.folder, () => mkdirSync(this.folder, { recursive: true, mode: 0o700 }));
    const path = this.freePath(day);
    game.copyTo(path);
    const copy = GameFile.open(path, { patience: 0 });
    this.close();
    [this.copy, this.day] = [copy, day];
    return copy;
  }

  /** Only a backup whose every entry is also in another is ever deleted. */
  private prune(): void {
    const days = new Set([this.day]);
    const kept = new Set<string>();
    const all = attempt(() => this.list());
    for (const { path, last, at } of all instanceof CheckwrightError ? [] : all) {
      if (path === this.copy?.path || (this.damaged && !hasDamage(path))) continue;
      const isPast = this.copy?.holds(last);
      const spare = isPast ? days.has(dayOf(at)) || days.size > DAYS_KEPT : kept.has(`${last.seq} ${last.crc}`);
      // A sync or a virus scanner may have it open, and then it goes the next time.
      if (spare) attempt(() => guarded(path, () => rmSync(path)));
      else if (isPast) days.add(dayOf(at));
      else kept.add(`${last.seq} ${last.crc}`);
    }
  }
}
