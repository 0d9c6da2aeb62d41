import { attempt, CheckwrightError, refuse, within } from "../base/error.ts";
import { type Document, locating } from "./document.ts";
import type { Draft, Loose } from "./draft.ts";
import type { StatBlock } from "./monster/block.ts";

/** What a source makes of one creature: a stat block, a draft, or a sheet of ours that is taken just as it is written. */
export interface Creature {
  block?: StatBlock;
  draft?: Draft;
  sheet?: unknown;
  /** It only shows a creature that is written elsewhere. */
  onlyShows?: boolean;
  /** It has none of a creature's numbers, so among a folder's notes it is taken for something else. */
  slight?: boolean;
}

export interface Found extends Creature {
  /** Why it cannot be read. The others in its file still can. */
  refusal?: CheckwrightError;
  /** Runs `work`, and gives a refusal this creature's line. */
  locate<T>(work: () => T): T;
}

/** Another tool's file can hold anything anywhere, and a wrong shape is bad input like any other. */
export function foreign<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof TypeError || error instanceof RangeError)) throw error;
    return refuse("file", `Part of it is not shaped as that tool writes it (${error.message}).`);
  }
}

/** The creature at `path` in a document, if `read` finds one there. */
export function foundAt(
  document: Document,
  path: readonly PropertyKey[],
  read: (data: Loose) => Creature | undefined,
): Found[] {
  const locate = <T>(work: () => T): T => locating(document, () => within(path, work));
  const data = path.reduce((node: Loose, step) => node[step], document.value);
  const creature = attempt(() => locate(() => foreign(() => read(data))));
  if (creature instanceof CheckwrightError) return [{ refusal: creature, locate }];
  return creature ? [{ ...creature, locate }] : [];
}

export function foundOnLine(line: number, read: () => Creature | undefined): Found[] {
  return foundAt({ value: undefined, lineOf: () => line }, [], read);
}
