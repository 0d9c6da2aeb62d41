import { randomUUID } from "node:crypto";
import { copyFileSync, renameSync, rmSync } from "node:fs";
import { FORMAT } from "../game/entry.ts";
import { Upgrade } from "../game/format/format-1/upgrade.ts";
import { readEntries } from "../game/format/read.ts";
import { hasSeat } from "../game/seats.ts";
import { CHECKPOINTS, type Connection } from "./database.ts";
import { guarded } from "./faults.ts";
import { freePath } from "./paths.ts";
import { entryRows, intact, writeLog } from "./rows.ts";

function rewrite(database: Connection): void {
  const upgrade = new Upgrade();
  const [{ last = 0 } = {}] = database.query<{ last: number }>("SELECT coalesce(max(seq), 0) AS last FROM entries");
  function* stored(): Generator<unknown> {
    for (const row of entryRows(database, 0, last)) yield intact(database, row).value;
  }
  database.exec(`DROP TABLE game.snapshot; ${CHECKPOINTS} PRAGMA game.user_version = ${FORMAT};`);
  const state = writeLog(database, readEntries(stored(), upgrade));
  for (const { token, character } of database.query<{ token: string; character: string }>(
    "SELECT token, character FROM seats",
  )) {
    const id = upgrade.idOf(character);
    // The seat's character may have left, and a monster have taken its name.
    if (id in state.characters && !hasSeat(state, id)) database.query("DELETE FROM seats WHERE token = ?", token);
    else database.query("UPDATE seats SET character = ? WHERE token = ?", id, token);
  }
}

/** Upgrades a file of format 1 in one transaction, and keeps it as it was beside itself. */
export function upgradeFile(database: Connection): void {
  const { path } = database;
  while (database.pragma("user_version") !== FORMAT) {
    const seen = database.pragma("data_version");
    let copy = `${path}.${randomUUID()}.tmp`;
    let kept = false;
    try {
      // The copy comes first: closing any handle on a file drops every lock that this process has on it.
      guarded(path, () => copyFileSync(path, copy));
      kept = database.transaction(() => {
        if (database.pragma("data_version") !== seen || database.pragma("user_version") === FORMAT) return false;
        rewrite(database);
        const name = freePath((count) => `${path}.format-1${count}`);
        renameSync(copy, name);
        copy = name;
        return true;
      });
    } finally {
      if (!kept) rmSync(copy, { force: true });
    }
  }
}
