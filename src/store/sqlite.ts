import { createRequire } from "node:module";
import type Database from "libsql";
import { refuse } from "../base/error.ts";

/* Kept apart, so that the types of a game's file ask for neither libsql's nor Node's. */

/** "CkWr", in the SQLite header. */
export const APPLICATION_ID = 0x436b5772;
const SQLITE_MAGIC = "SQLite format 3\0";

/** Loaded only when a game is opened, since some platforms have no build of it and all else works there. */
export function sqlite(): typeof Database {
  try {
    return createRequire(import.meta.url)("libsql");
  } catch {
    const { platform, arch } = process;
    const wayOut =
      platform === "win32" && arch === "arm64"
        ? "Install the x64 build of Node.js, which Windows on Arm can run"
        : "Install Checkwright again, with its optional dependencies";
    return refuse(
      "storage",
      `Games are kept with SQLite, and no build of it is installed for this computer (${platform} on ${arch}). ${wayOut}. "check", "roll" and "odds" work without a game.`,
    );
  }
}

export function isGameHeader(header: Buffer): boolean {
  return (
    header.toString("latin1", 0, 16) === SQLITE_MAGIC &&
    header.length >= 72 &&
    header.readUInt32BE(68) === APPLICATION_ID
  );
}
