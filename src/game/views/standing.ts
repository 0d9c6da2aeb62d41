import type { LogEntry, LogItem } from "./shapes.ts";

export interface Standing {
  /** The ids of the entries that were undone. */
  undone: Set<string>;
  /** Rolls that a later entry tells again. Undoing that entry lets the first telling stand once more. */
  replaced: Set<LogItem>;
}

export function standingIn(log: readonly LogEntry[]): Standing {
  const standing: Standing = { undone: new Set(), replaced: new Set() };
  const told = new Set<string>();
  for (const { id, items } of log.toReversed()) {
    for (const item of standing.undone.has(id) ? [] : items) {
      if (item.kind === "undo" && item.undoes) standing.undone.add(item.undoes);
      if (item.roll === null) continue;
      if (told.has(item.roll)) standing.replaced.add(item);
      told.add(item.roll);
    }
  }
  return standing;
}
