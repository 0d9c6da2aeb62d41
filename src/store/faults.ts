import { CheckwrightError, refuse } from "../base/error.ts";
import { FORMAT } from "../game/entry.ts";

/* What can be wrong with a game's file, in words that a person can act on. */

/** Another program holds the file just now, so trying again may work. */
export class Locked extends CheckwrightError {
  constructor(path: string) {
    super("storage", `${path} is locked by another program. Nothing was changed; try again.`);
  }
}

/** The file at a game's path is no longer the history that was opened. */
export class Replaced extends CheckwrightError {
  constructor(path: string) {
    super("game-file", `${path} was replaced, moved or overwritten while it was open. Nothing was written to it.`);
  }
}

const RESTORE = "If a table has served it, that table lists backups of it to restore.";

export function refuseDamaged(path: string, detail: string, wayOut = RESTORE): never {
  return refuse("game-file", `${path} is damaged (${detail}), and was left untouched. ${wayOut}`);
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
    if (/BUSY|LOCKED/.test(code)) throw new Locked(path);
    if (/DBMOVED/.test(code)) throw new Replaced(path);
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

export function refuseNewer(path: string, version: number): void {
  if (version <= FORMAT) return;
  refuse(
    "game-file",
    `${path} is from a newer Checkwright (format ${version}; this reads up to ${FORMAT}), and was left untouched. Upgrade to open it.`,
  );
}
