import { crc32 } from "node:zlib";
import { CHECKPOINT_EVERY, isKept, withCheckpoint } from "../game/checkpoints.ts";
import type { Entry } from "../game/entry.ts";
import { EMPTY, fold } from "../game/fold.ts";
import type { GameState } from "../game/state.ts";
import { isOpen } from "../game/views/log.ts";
import { type Connection, refuseDamaged } from "./database.ts";

/* Entries and checkpoints as rows, each with a checksum. */

const PAGE = 500;

type Row = { seq: number; body: string; crc: number };
type Checkpoint = { seq: number; state: GameState };

/** Bodies are fetched as bytes: text that damage has made invalid would abort the process. */
export function readRows(
  database: Connection,
  from: string,
  ...values: (string | number)[]
): { seq: number; value: unknown }[] {
  return database
    .query<Row>(`SELECT seq, CAST(body AS BLOB) AS body, crc FROM ${from}`, ...values)
    .map(({ seq, body, crc }) => {
      const bytes = Buffer.from(body ?? "");
      if (crc32(bytes) !== crc) refuseDamaged(database.path, `entry ${seq} does not match its checksum`);
      return { seq, value: JSON.parse(bytes.toString()) };
    });
}

/** The entries after number `after` up to `last`, read a page at a time. */
export function* entryRows(
  database: Connection,
  after: number,
  last: number,
): Generator<{ seq: number; value: unknown }> {
  for (let seq = after; seq < last; seq += PAGE) {
    const end = Math.min(seq + PAGE, last);
    const page = readRows(database, "entries WHERE seq > ? AND seq <= ? ORDER BY seq", seq, end);
    if (page.length !== end - seq) refuseDamaged(database.path, "entries are missing");
    yield* page;
  }
}

export function writeEntry(database: Connection, entry: Entry): void {
  const body = JSON.stringify(entry);
  const sql =
    "INSERT INTO entries VALUES (?, ?, ?, ?, ?) ON CONFLICT (seq) DO UPDATE SET open = excluded.open, body = excluded.body, crc = excluded.crc";
  database.query(sql, entry.seq, entry.id, Number(isOpen(entry)), body, crc32(body));
}

/** The newest checkpoint at or before an entry. It was folded from entries that had been checked. */
export function readCheckpoint(database: Connection, seq: number): Checkpoint | undefined {
  const [row] = readRows(database, "checkpoints WHERE seq <= ? ORDER BY seq DESC LIMIT 1", seq);
  return row && { seq: row.seq, state: row.value as GameState };
}

export function writeCheckpoint(database: Connection, { seq, state }: Checkpoint): void {
  const body = JSON.stringify(state);
  database.query("INSERT INTO checkpoints VALUES (?, ?, ?)", seq, body, crc32(body));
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
