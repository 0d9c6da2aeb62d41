import { attempt, CheckwrightError, refuse } from "../../base/error.ts";
import { isRecord } from "../../rules/fields.ts";
import { validated } from "../../rules/validate.ts";
import { type Entry, FORMAT } from "../entry.ts";
import { updateEntry } from "../updates.ts";
import { Upgrade } from "./format-1/upgrade.ts";
import { entrySchema, factSchema } from "./schema.ts";

function refuseEntry(seq: number, cause: string): never {
  return refuse("game-file", `Entry ${seq} of this game is damaged. ${cause}`);
}

/** Checks one stored entry of today's format, which should be number `seq`. */
export function readEntry(value: unknown, seq: number): Entry {
  if (isRecord(value) && Number(value.format) > FORMAT)
    refuse(
      "game-file",
      `Entry ${seq} is from a newer Checkwright (format ${value.format}). Upgrade to open this game.`,
    );
  const read = attempt(() => {
    const entry = validated(entrySchema, value);
    const facts = entry.facts.map((fact) =>
      validated(factSchema(fact.type) ?? refuse("invalid", `There is no fact "${fact.type}".`), fact),
    );
    // The schemas are written out by hand, so that a change of a type cannot change the format unnoticed.
    return { ...entry, facts } as Entry;
  });
  if (read instanceof CheckwrightError) refuseEntry(seq, read.message);
  if (read.seq !== seq || read.top > seq)
    refuseEntry(seq, `It is numbered ${read.seq}, so entries are missing or out of order.`);
  if (seq === 1 && !read.facts.some(({ type }) => type === "rules-set"))
    refuseEntry(seq, "A game begins with its rules.");
  return read;
}

/** A whole log from any release, as entries of today's format. */
export function* readEntries(values: Iterable<unknown>, upgrade = new Upgrade()): Generator<Entry> {
  let seq = 0;
  let upgraded: Entry | undefined;
  for (const value of values) {
    const old = isRecord(value) && "events" in value && (seq === 0 || upgraded !== undefined);
    // A program that stores only what `run` gives back has never been given the entry that followed its upgrade.
    const update =
      !old && upgraded && isRecord(value) && value.seq === seq + 2 ? updateEntry(upgrade.state, upgraded) : undefined;
    if (update) {
      seq++;
      yield update;
    }
    const entry = readEntry(old ? upgrade.next(value, seq + 1) : value, ++seq);
    upgraded = old ? entry : undefined;
    yield entry;
  }
}
