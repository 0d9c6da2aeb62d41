import { statSync } from "node:fs";
import { attempt, CheckwrightError } from "../base/error.ts";
import { FORMAT } from "../game/entry.ts";
import { EMPTY, fold } from "../game/fold.ts";
import { readEntry } from "../game/format/read.ts";
import { type Connection, withConnection } from "./database.ts";
import { guarded, refuseDamaged } from "./faults.ts";
import { damagedIn, readCheckpoint, storedRows, writeCheckpoint, writeEntry } from "./rows.ts";

/* Finding damage in a game's file, and mending what a backup still has. */

/** `check` is the pragma, if any, by which SQLite goes through every page. */
export function refuseBroken(database: Connection, check?: "quick_check" | "integrity_check"): void {
  const { path } = database;
  const size = database.pragma("page_count") * database.pragma("page_size");
  // SQLite reads the missing end of a last page as zeros, and finds no fault if that page was empty.
  if (guarded(path, () => statSync(path).size) < size) refuseDamaged(path, "it was cut short");
  const [found] = check ? database.query<Record<string, string>>(`PRAGMA game.${check}(1)`) : [];
  if (check && found?.[check] !== "ok") refuseDamaged(path, "SQLite's own check fails");
}

/** The numbers of the entries that were found damaged. */
export interface Damage {
  mended: number[];
  lost: number[];
  /** Something that was lost had yet to be counted into a checkpoint, so the game is as if it had not happened. */
  skipped?: boolean;
}

/** Says whether the backup has that very entry, whole. */
function mendFrom(backup: string, database: Connection, seq: number): boolean {
  const entry = attempt(() =>
    withConnection(backup, (copy) => readEntry(storedRows(copy, "entries WHERE seq = ?", seq)[0]?.value, seq)),
  );
  if (entry instanceof CheckwrightError) return false;
  if (database.query("SELECT seq FROM entries WHERE seq = ? AND id = ?", seq, entry.id).length === 0) return false;
  database.transaction(() => writeEntry(database, entry));
  return true;
}

/** Leaves a checkpoint beyond the damage, from which the game can be opened. Says whether one was needed. */
function foldPast(database: Connection, lost: readonly number[]): boolean {
  const { seq = 0, state = EMPTY } = readCheckpoint(database, Number.MAX_SAFE_INTEGER) ?? {};
  if (lost.every((each) => each <= seq) || (seq === 0 && lost.includes(1))) return false;
  const rows = storedRows(database, "entries WHERE seq > ? ORDER BY seq", seq);
  const entries = rows.flatMap((row) => (row.value === undefined ? [] : readEntry(row.value, row.seq)));
  database.transaction(() => writeCheckpoint(database, { seq: seq + rows.length, state: fold(state, entries) }));
  return true;
}

/** Changes nothing, and says no of a file that cannot be read just now. */
export function hasDamage(path: string): boolean {
  return attempt(() => withConnection(path, (database) => damagedIn(database, "entries").length > 0)) === true;
}

/** Checks every page and row, however large the file is. */
export function examine(path: string, backups: readonly string[], patience?: number): Damage {
  const work = (database: Connection): Damage => {
    const damage: Damage = { mended: [], lost: [] };
    refuseBroken(database, "integrity_check");
    // An upgrade reads every row itself.
    if (database.format !== FORMAT) return damage;
    for (const seq of damagedIn(database, "entries"))
      damage[backups.some((backup) => mendFrom(backup, database, seq)) ? "mended" : "lost"].push(seq);
    // A checkpoint only saves folding the entries again.
    for (const seq of damage.lost.length > 0 ? [] : damagedIn(database, "checkpoints"))
      database.query("DELETE FROM checkpoints WHERE seq = ?", seq);
    if (damage.lost.length > 0) damage.skipped = foldPast(database, damage.lost);
    return damage;
  };
  return withConnection(path, work, patience);
}
