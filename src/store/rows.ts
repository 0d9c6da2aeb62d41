import { crc32 } from "node:zlib";
import { CHECKPOINT_EVERY, isKept, withCheckpoint } from "../game/checkpoints.ts";
import type { Entry } from "../game/entry.ts";
import { EMPTY, fold } from "../game/fold.ts";
import type { GameState } from "../game/state.ts";
import { isOpen } from "../game/views/log.ts";
import type { Connection } from "./database.ts";
import { refuseDamaged } from "./faults.ts";

/* Entries and checkpoints as rows, each with a checksum. */

const PAGE = 500;

type Row = { seq: number; body: string; crc: number };
type Checkpoint = { seq: number; state: GameState };

/** One row's contents. `value` is missing where they do not match their checksum. */
export interface Stored {
  seq: number;
  crc: number;
  value?: unknown;
}

/** Bodies are fetched as bytes: text that damage has made invalid would abort the process. */
function bodies(
  database: Connection,
  from: string,
  ...values: (string | number)[]
): { seq: number; crc: number; bytes?: Buffer }[] {
  return database
    .query<Row>(`SELECT seq, CAST(body AS BLOB) AS body, crc FROM ${from}`, ...values)
    .map(({ seq, body, crc }) => {
      const bytes = Buffer.from(body ?? "");
      return { seq, crc, bytes: crc32(bytes) === crc ? bytes : undefined };
    });
}

export function storedRows(database: Connection, from: string, ...values: (string | number)[]): Stored[] {
  return bodies(database, from, ...values).map(({ seq, crc, bytes }) => ({
    seq,
    crc,
    value: bytes && JSON.parse(bytes.toString()),
  }));
}

export function intact(database: Connection, row: Stored): Stored {
  const wayOut =
    'The table ("checkwright serve") mends it as it opens the game, if a backup has that entry. If not, it can be played on, its log read and its file copied, but never exported whole.';
  return row.value === undefined
    ? refuseDamaged(database.path, `entry ${row.seq} does not match its checksum`, row.seq > 1 ? wayOut : undefined)
    : row;
}

/** The numbers of a table's rows that do not match their checksums. */
export function damagedIn(database: Connection, table: "entries" | "checkpoints"): number[] {
  const damaged: number[] = [];
  for (let after: number | undefined = 0; after !== undefined; ) {
    const page = bodies(database, `${table} WHERE seq > ? ORDER BY seq LIMIT ${PAGE}`, after);
    damaged.push(...page.flatMap(({ seq, bytes }) => (bytes ? [] : seq)));
    after = page.at(-1)?.seq;
  }
  return damaged;
}

/** The entries after number `after` up to `last`, read a page at a time. */
export function* entryRows(database: Connection, after: number, last: number): Generator<Stored> {
  for (let seq = after; seq < last; seq += PAGE) {
    const end = Math.min(seq + PAGE, last);
    const page = storedRows(database, "entries WHERE seq > ? AND seq <= ? ORDER BY seq", seq, end);
    if (page.length !== end - seq) refuseDamaged(database.path, "entries are missing");
    yield* page;
  }
}

/** An entry holds its own id and time, so two files that agree on one share the history up to it. */
export function checksumAt(database: Connection, seq: number): number | undefined {
  return database.query<{ crc: number }>("SELECT crc FROM entries WHERE seq = ?", seq)[0]?.crc;
}

/** Gives the row's checksum. */
export function writeEntry(database: Connection, entry: Entry): number {
  const body = JSON.stringify(entry);
  const sql =
    "INSERT INTO entries VALUES (?, ?, ?, ?, ?) ON CONFLICT (seq) DO UPDATE SET open = excluded.open, body = excluded.body, crc = excluded.crc";
  const crc = crc32(body);
  database.query(sql, entry.seq, entry.id, Number(isOpen(entry)), body, crc);
  return crc;
}

/** The newest whole checkpoint at or before an entry. A damaged one only means folding from further back. */
export function readCheckpoint(database: Connection, seq: number): Checkpoint | undefined {
  const [row] = storedRows(database, "checkpoints WHERE seq <= ? ORDER BY seq DESC LIMIT 1", seq);
  if (row?.value === undefined) return row && readCheckpoint(database, row.seq - 1);
  return { seq: row.seq, state: row.value as GameState };
}

export function writeCheckpoint(database: Connection, { seq, state }: Checkpoint): void {
  const body = JSON.stringify(state);
  database.query("INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?)", seq, body, crc32(body));
  for (const old of database.query<{ seq: number }>("SELECT seq FROM checkpoints"))
    if (!isKept(old.seq, seq)) database.query("DELETE FROM checkpoints WHERE seq = ?", old.seq);
}

/** Writes a whole log, with the checkpoints that playing it would have left. Gives its last state. */
export function writeLog(database: Connection, entries: Iterable<Entry>): GameState {
  let last: Checkpoint = { seq: 0, state: EMPTY };
  let kept: Checkpoint[] = [];
  for (const entry of entries) {
    writeEntry(database, entry);
    last = { seq: entry.seq, state: fold(last.state, [entry]) };
    if (entry.seq % CHECKPOINT_EVERY === 0) kept = withCheckpoint(kept, last);
  }
  if (last.seq === 0) refuseDamaged(database.path, "it has no entries");
  for (const checkpoint of withCheckpoint(kept, last)) writeCheckpoint(database, checkpoint);
  return last.state;
}
