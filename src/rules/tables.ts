import * as z from "zod";
import { rememberFor } from "../base/memo.ts";
import { floor } from "../dice/arithmetic.ts";
import { Budget } from "../dice/odds/budget.ts";
import { distributionWithin } from "../dice/odds/evaluate.ts";
import type { Fault } from "./coherence.ts";
import { formula } from "./deed.ts";
import { isRecord, keys, list, text } from "./fields.ts";
import { operationSchema } from "./operations.ts";

/* Random tables, whose entries can have consequences. */

const RANGE = /^(\d+)(?: ?(?:-|–|\.\.|to) ?(\d+)|\+)?$/;

const entryKeys = () =>
  keys({
    roll: text(20)
      .refine((written) => RANGE.test(written), 'Write it like "3", "1-2" or "19+".')
      .optional()
      .describe("The totals that give it; the next one unless given"),
    text: text(1000).optional(),
    does: list(operationSchema, 20).optional(),
  });
export interface TableEntry extends z.output<ReturnType<typeof entryKeys>> {}

export interface RandomTable {
  die?: string;
  entries: TableEntry[];
}

/** As books print one: each total, or range of them, with its entry. */
function withEntries(input: unknown): unknown {
  if (Array.isArray(input)) return { entries: input };
  const pairs = isRecord(input) ? Object.entries(input) : [];
  const rows = pairs
    .filter(([key]) => RANGE.test(key))
    .sort(([a], [b]) => Number.parseInt(a, 10) - Number.parseInt(b, 10));
  const entries = rows.map(([roll, entry]) => ({ roll, ...(isRecord(entry) ? entry : { text: entry }) }));
  return rows.length > 0 ? { ...Object.fromEntries(pairs.filter(([key]) => !RANGE.test(key))), entries } : input;
}

export const tableSchema: z.ZodType<RandomTable> = z.lazy(() => {
  const entry = z.union([entryKeys(), text(1000).transform((line): TableEntry => ({ text: line }))]);
  const table = keys({
    die: formula.optional().describe("One side for each total of the entries unless given"),
    entries: z.array(entry).min(1, "Give at least one entry.").max(1000),
  });
  return z.preprocess(withEntries, table).meta({ orRows: true });
});

export interface Row extends TableEntry {
  from: number;
  to: number;
}

export const rowsOf: (table: RandomTable) => Row[] = rememberFor(({ entries }) => {
  const rows: Row[] = [];
  for (const entry of entries) {
    const [whole = "", first = (rows.at(-1)?.to ?? 0) + 1, last = first] = RANGE.exec(entry.roll ?? "") ?? [];
    rows.push({ ...entry, from: Number(first), to: whole.endsWith("+") ? Number.POSITIVE_INFINITY : Number(last) });
  }
  return rows;
});

export function dieOf(table: RandomTable): string {
  const { from = 1, to = 1 } = rowsOf(table).at(-1) ?? {};
  return table.die ?? `1d${Number.isFinite(to) ? to : from}`;
}

/** A total beyond either end, as a modifier can make it, gives the entry at that end. */
export function rowAt(table: RandomTable, total: number): Row | undefined {
  const rows = rowsOf(table);
  return rows.find(({ to }) => total <= to) ?? rows.at(-1);
}

export function* tableFaults(table: RandomTable): Generator<Fault> {
  const [rows, die] = [rowsOf(table), dieOf(table)];
  const totals = die.includes("@") ? undefined : distributionWithin(new Budget(1 / 20), die).outcomes.map(floor);
  const missing = totals?.find((total) => !rows.some(({ from, to }) => total >= from && total <= to));
  if (missing !== undefined) yield { path: [], message: `${die} can come to ${missing}, which has no entry.` };
  for (const [place, { from, to, text: line, does }] of rows.entries()) {
    const [path, before] = [["entries", place], rows[place - 1]?.to ?? from - 1];
    if (!line && !does?.length) yield { path, message: 'Give its "text", or say what it "does".' };
    if (from <= before || to < from) yield { path, message: `${from} is out of order, or has an entry already.` };
    else if (!totals && from > before + 1) yield { path, message: `${before + 1} has no entry.` };
    else if (totals && !totals.some((total) => total >= from && total <= to))
      yield { path, message: `${die} never comes to ${from}.` };
  }
}
