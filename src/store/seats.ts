import { createHash, randomBytes } from "node:crypto";
import { attempt, CheckwrightError } from "../base/error.ts";
import { same } from "../base/same.ts";
import { type Connection, withConnection } from "./database.ts";
import type { GameFile } from "./game-file.ts";
import { checksumAt } from "./rows.ts";

export function newToken(): string {
  return randomBytes(18).toString("base64url");
}

/** Only hashes are stored, so a copy of the file gives nobody a seat. */
export function hashed(token: string): string {
  return createHash("sha256").update(token).digest("base64url");
}

interface Seating {
  /** What a QR code carries: it lets its holder ask for a seat. */
  invite: string;
  /** Each token's hash, and its character. */
  seats: [string, string][];
  /** When it last changed. Of two copies the later counts, so that no older file brings a revoked seat back. */
  changed: number;
}

function read(database: Connection): Seating {
  const setting = (name: string): string => {
    const [row] = database.query<{ value: ArrayBuffer }>(
      "SELECT CAST(value AS BLOB) AS value FROM settings WHERE name = ?",
      name,
    );
    return row ? Buffer.from(row.value).toString() : "";
  };
  const rows = database.query<{ token: string; character: string }>(
    "SELECT token, character FROM seats ORDER BY rowid",
  );
  return {
    invite: setting("invite"),
    changed: Number(setting("seated")) || 0,
    seats: rows.map(({ token, character }) => [token, character]),
  };
}

function write(game: GameFile, seating: Seating): void {
  game.withTables((database) => {
    if (same(read(database), seating)) return;
    database.transaction(() => {
      database.query("INSERT OR REPLACE INTO settings VALUES ('invite', ?)", seating.invite);
      database.query("INSERT OR REPLACE INTO settings VALUES ('seated', ?)", `${seating.changed}`);
      database.query("DELETE FROM seats");
      for (const seat of seating.seats) database.query("INSERT INTO seats VALUES (?, ?)", ...seat);
    });
  });
}

/** Hashes of tokens and invitations that were taken back. They are kept apart from every copy of a game. */
export interface Revocations {
  revoked: readonly string[];
}

/** Who sits at the live table. Seats are kept beside the log, so that no undo or export touches them. */
export class Seats {
  private readonly game: GameFile;
  private readonly revocations: Revocations;
  private seating: Seating;

  constructor(game: GameFile, backups: readonly string[], revocations: Revocations) {
    [this.game, this.revocations] = [game, revocations];
    this.seating = game.withTables(read);
    for (const path of backups) {
      const kept = attempt(() =>
        withConnection(path, (copy) =>
          checksumAt(copy, 1) === game.withTables((own) => checksumAt(own, 1)) ? read(copy) : undefined,
        ),
      );
      if (!(kept instanceof CheckwrightError) && kept && kept.changed > this.seating.changed) this.seating = kept;
    }
    const [{ invite, seats }, { revoked }] = [this.seating, revocations];
    this.seating = { ...this.seating, seats: seats.filter(([hash]) => !revoked.includes(hash)) };
    if (!invite || revoked.includes(hashed(invite))) this.change({ invite: newToken() });
  }

  get invite(): string {
    return this.seating.invite;
  }

  get taken(): string[] {
    return this.seating.seats.map(([, character]) => character);
  }

  characterOf(token: string): string | undefined {
    const hash = hashed(token);
    return this.seating.seats.find(([known]) => known === hash)?.[1];
  }

  /** Whoever had that seat loses it. */
  take(hash: string, character: string): void {
    const others = this.seating.seats.filter((seat) => seat[0] !== hash && seat[1] !== character);
    this.change({ seats: [...others, [hash, character]] });
  }

  /** Whoever had the seat also knew the invitation, so that changes too. */
  revoke(character: string): void {
    this.change({ invite: newToken(), seats: this.seating.seats.filter((seat) => seat[1] !== character) });
  }

  leave(character: string): void {
    this.change({ seats: this.seating.seats.filter((seat) => seat[1] !== character) });
  }

  /** Makes a backup's seats, or those of a file that was put in the game's place, the table's own. */
  writeTo(game: GameFile): void {
    write(game, this.seating);
  }

  private change(changes: Partial<Seating>): void {
    const seating = { ...this.seating, ...changes, changed: Math.max(Date.now(), this.seating.changed + 1) };
    write(this.game, seating);
    const hashesIn = ({ invite, seats }: Seating): string[] => [hashed(invite), ...seats.map(([hash]) => hash)];
    const valid = hashesIn(seating);
    this.revocations.revoked = [...this.revocations.revoked, ...hashesIn(this.seating)].filter(
      (hash) => !valid.includes(hash),
    );
    this.seating = seating;
  }
}
