import type { LogEntry, LogItem } from "./shapes.ts";

/** Why an item of the log no longer stands: its entry was undone, or a later entry tells its roll again. */
export type Fate = "undone" | "amended";

export type Fates = (entry: string, place: number) => Fate | undefined;

/** Only ids are kept of the log, so it can be a long one that is read piece by piece. */
export function fatesIn(log: Iterable<LogEntry>): Fates {
  const links: [string, Pick<LogItem, "roll" | "undoes">[]][] = [];
  for (const { id, items } of log)
    links.push([id, items.map(({ kind, roll, undoes }) => ({ roll, undoes: kind === "undo" ? undoes : null }))]);
  const [undone, told, amended] = [new Set<string>(), new Set<string>(), new Map<string, number[]>()];
  for (const [id, items] of links.reverse()) {
    // Undoing an amendment lets the first telling stand once more.
    for (const [place, { roll, undoes }] of undone.has(id) ? [] : items.entries()) {
      if (undoes) undone.add(undoes);
      if (roll === null) continue;
      if (told.has(roll)) amended.set(id, [...(amended.get(id) ?? []), place]);
      told.add(roll);
    }
  }
  return (entry, place) => (undone.has(entry) ? "undone" : amended.get(entry)?.includes(place) ? "amended" : undefined);
}
