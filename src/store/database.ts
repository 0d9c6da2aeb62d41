import { closeSync, existsSync, openSync, readSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type Database from "libsql";
import { attempt, refuse } from "../base/error.ts";
import { FORMAT } from "../game/entry.ts";
import { guarded, Locked, Replaced, refuseNewer } from "./faults.ts";
import { APPLICATION_ID, isGameHeader, sqlite } from "./sqlite.ts";

const BUSY_MILLISECONDS = 20_000;

export const CHECKPOINTS =
  "CREATE TABLE game.checkpoints (seq INTEGER PRIMARY KEY, body TEXT NOT NULL, crc INTEGER NOT NULL);";

const SCHEMA = `
  PRAGMA game.application_id = ${APPLICATION_ID};
  PRAGMA game.user_version = ${FORMAT};
  CREATE TABLE game.entries (seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, open INTEGER NOT NULL, body TEXT NOT NULL, crc INTEGER NOT NULL);
  CREATE INDEX game.open_entries ON entries (seq) WHERE open = 1;
  ${CHECKPOINTS}
  CREATE TABLE game.seats (token TEXT PRIMARY KEY, character TEXT NOT NULL UNIQUE);
  CREATE TABLE game.settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
`;

/** Changes whenever the file does, or another takes its place. */
function stampOf(file: string): string {
  const { dev, ino, size, mtimeNs, ctimeNs } = statSync(file, { bigint: true });
  return `${dev}:${ino} ${size} ${mtimeNs} ${ctimeNs}`;
}

/** The header is read by hand first: opening any file with SQLite may create or change it. */
function formatOf(path: string): number {
  const header = Buffer.alloc(100);
  if (statSync(path).isFile()) {
    const file = openSync(path, "r");
    readSync(file, header);
    closeSync(file);
  }
  if (!isGameHeader(header)) {
    refuse("game-file", `${path} is not a Checkwright game, and was left untouched.`);
  }
  refuseNewer(path, header.readUInt32BE(60));
  return header.readUInt32BE(60);
}

/**
 * One game file. libsql keeps its own file open until every prepared statement has been collected, and Windows cannot
 * delete or move an open file. So the connection is to memory, and the game is attached to it: detaching closes it.
 */
export class Connection {
  /** The name to use in messages. */
  readonly path: string;
  readonly format: number;
  closed = false;
  private readonly file: string;
  private readonly database = new (sqlite())(":memory:");
  private readonly statements = new Map<string, ReturnType<Database.Database["prepare"]>>();
  /** That of the file as this connection last left it; empty while it is let go of. */
  private stamp = "";

  /** A rollback journal, not WAL: between commands the one file is the whole game, and can be copied at any time. */
  private constructor(file: string, path: string, format: number, patience = BUSY_MILLISECONDS) {
    this.file = resolve(file);
    this.path = path;
    this.format = format;
    // On macOS a plain sync leaves the data in the drive's cache.
    this.exec(`PRAGMA busy_timeout = ${patience}; PRAGMA trusted_schema = OFF; PRAGMA fullfsync = ON`);
    this.attach();
  }

  /** `patience` is how many milliseconds to block for another program's lock. */
  static open(path: string, patience?: number): Connection {
    const format = guarded(path, () => formatOf(path));
    return new Connection(path, path, format, patience);
  }

  static create(file: string, path: string): Connection {
    guarded(path, () => closeSync(openSync(file, "wx")));
    const connection = new Connection(file, path, FORMAT);
    try {
      // A page of the usual size holds three checks, and is then a quarter empty.
      connection.exec("PRAGMA game.page_size = 8192");
      connection.transaction(() => connection.exec(SCHEMA));
    } catch (error) {
      connection.close();
      throw error;
    }
    return connection;
  }

  exec(sql: string): void {
    guarded(this.path, () => this.database.exec(sql));
  }

  /** Binding a boolean would abort the process, so the types forbid it. */
  query<T>(sql: string, ...values: (string | number)[]): T[] {
    if (this.closed) refuse("game-file", `${this.path} has been closed.`);
    if (!this.stamp && !sql.startsWith("ATTACH")) throw new Replaced(this.path);
    return guarded(this.path, () => {
      const statement = this.statements.get(sql) ?? this.database.prepare(sql);
      this.statements.set(sql, statement);
      if (sql.startsWith("SELECT") || sql.startsWith("PRAGMA")) return statement.all(values) as T[];
      statement.run(values);
      return [];
    });
  }

  pragma(name: "user_version" | "data_version" | "page_count" | "page_size"): number {
    return this.query<Record<string, number>>(`PRAGMA game.${name}`)[0]?.[name] ?? 0;
  }

  transaction<T>(work: () => T): T {
    return guarded(this.path, () => {
      this.database.exec("BEGIN IMMEDIATE");
      try {
        const result = work();
        this.database.exec("COMMIT");
        // A file that took this one's place meanwhile is for `follow` to find.
        const stamp = existsSync(this.file) ? stampOf(this.file) : "";
        if (stamp.split(" ")[0] === this.stamp.split(" ")[0]) this.stamp = stamp;
        return result;
      } finally {
        if (this.database.inTransaction) this.database.exec("ROLLBACK");
      }
    });
  }

  /**
   * Opens the path afresh if anything else has touched it. SQLite would go on with the file that it has open after a
   * rename, and with the pages that it remembers after a copy.
   */
  follow(): void {
    if (this.closed || this.database.inTransaction) return;
    guarded(this.path, () => {
      if (stampOf(this.file) === this.stamp) return;
      this.release();
      if (formatOf(this.file) !== FORMAT) throw new Replaced(this.path);
      this.attach();
    });
  }

  /** Lets go of the file until `follow` takes it up again. */
  release(): void {
    if (!this.stamp || this.database.inTransaction) return;
    this.stamp = "";
    this.exec("DETACH DATABASE game");
  }

  close(): void {
    if (this.closed) return;
    this.release();
    this.closed = true;
    this.database.close();
  }

  private attach(): void {
    const stamp = guarded(this.path, () => stampOf(this.file));
    this.query("ATTACH DATABASE ? AS game", this.file);
    this.stamp = stamp;
    this.exec("PRAGMA game.synchronous = FULL");
  }
}

/** For one piece of work on a file that is not being played. Unless `patience` is given, it waits for no lock. */
export function withConnection<T>(path: string, work: (database: Connection) => T, patience = 0): T {
  const database = Connection.open(path, patience);
  try {
    return work(database);
  } finally {
    database.close();
  }
}

/** Before a file is replaced: another program may be in the middle of writing to it. One that is ruined has no lock. */
export function refuseLocked(path: string): void {
  const fault = attempt(() => withConnection(path, (database) => database.transaction(() => {})));
  if (fault instanceof Locked) throw fault;
}
