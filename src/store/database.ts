import { closeSync, openSync, readSync, statSync } from "node:fs";
import { resolve } from "node:path";
import Database from "libsql";
import { CheckwrightError, refuse } from "../base/error.ts";
import { FORMAT } from "../game/entry.ts";

/** "CkWr", in the SQLite header. */
const APPLICATION_ID = 0x436b5772;
const SQLITE_MAGIC = "SQLite format 3\0";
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

export function refuseDamaged(path: string, detail: string): never {
  return refuse(
    "game-file",
    `${path} is damaged (${detail}), and was left untouched. Restore a copy, or import an export.`,
  );
}

/** Turns what the disk or SQLite reports into a refusal that a person can act on. */
export function guarded<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof CheckwrightError) throw error;
    const { code = "", message } = error as { code?: string; message: string };
    if (/FULL|ENOSPC|EDQUOT|EFBIG|IOERR/.test(code))
      refuse("storage", `${path} could not be written: the disk is full or failing. Nothing was changed.`);
    if (/BUSY|LOCKED/.test(code))
      refuse("storage", `${path} is locked by another program. Nothing was changed; try again.`);
    if (/READONLY|CANTOPEN|PERM|EACCES|EROFS/.test(code))
      refuse("storage", `${path} or its folder cannot be written. Nothing was changed.`);
    if (code.startsWith("SQLITE_")) refuseDamaged(path, message);
    if (code === "ENOENT")
      refuse(
        "game-file",
        `${path}: there is no such file or folder. Check the name, or start a game with "checkwright new".`,
      );
    if (/^E[A-Z]+$/.test(code)) refuse("storage", `${path}: ${message}`);
    throw error;
  }
}

/** The header is read by hand first: opening any file with SQLite may create or change it. */
function formatOf(path: string): number {
  const header = Buffer.alloc(100);
  if (statSync(path).isFile()) {
    const file = openSync(path, "r");
    readSync(file, header);
    closeSync(file);
  }
  if (header.toString("latin1", 0, 16) !== SQLITE_MAGIC || header.readUInt32BE(68) !== APPLICATION_ID) {
    refuse("game-file", `${path} is not a Checkwright game, and was left untouched.`);
  }
  refuseNewer(path, header.readUInt32BE(60));
  return header.readUInt32BE(60);
}

export function refuseNewer(path: string, version: number): void {
  if (version <= FORMAT) return;
  refuse(
    "game-file",
    `${path} is from a newer Checkwright (format ${version}; this reads up to ${FORMAT}), and was left untouched. Upgrade to open it.`,
  );
}

/**
 * One game file. libsql keeps its own file open until every prepared statement has been collected, and Windows cannot
 * delete or move an open file. So the connection is to memory, and the game is attached to it: detaching closes it.
 */
export class Connection {
  /** The name to use in messages. */
  readonly path: string;
  readonly format: number;
  private readonly database = new Database(":memory:");
  private readonly statements = new Map<string, ReturnType<Database.Database["prepare"]>>();
  private attached = false;

  /** A rollback journal, not WAL: between commands the one file is the whole game, and can be copied at any time. */
  private constructor(file: string, path: string, format: number) {
    this.path = path;
    this.format = format;
    this.exec(`PRAGMA busy_timeout = ${BUSY_MILLISECONDS}; PRAGMA trusted_schema = OFF`);
    this.query("ATTACH DATABASE ? AS game", resolve(file));
    this.attached = true;
    this.exec("PRAGMA game.synchronous = FULL");
  }

  static open(path: string): Connection {
    return new Connection(
      path,
      path,
      guarded(path, () => formatOf(path)),
    );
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
    if (!this.attached && !sql.startsWith("ATTACH")) refuse("game-file", `${this.path} has been closed.`);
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
        return result;
      } finally {
        if (this.database.inTransaction) this.database.exec("ROLLBACK");
      }
    });
  }

  close(): void {
    if (!this.attached) return;
    this.attached = false;
    this.exec("DETACH DATABASE game");
    this.database.close();
  }
}
