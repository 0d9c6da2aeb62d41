import * as z from "zod";
import { attempt, CheckwrightError } from "../base/error.ts";
import { nameKey, own, suggestion } from "../base/names.ts";

/* Schema parts that take values as people type them. scripts/json-schemas.js allows the same in an editor. */

const LONGEST_NAME = 100;
const LONGEST_LIST = 500;

/** "Spell Save DC", "spell_save_dc" and "spellSaveDc" are one key. */
export function keyForm(key: string): string {
  return nameKey(key).replaceAll(" ", "");
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isTidy(input: Record<string, unknown>, known: ReadonlySet<string>): boolean {
  for (const key in input) if (!known.has(key) || input[key] === null || input[key] === "") return false;
  return true;
}

/** An object with exactly these keys, in any letter case. A key with no value counts as left out. */
export function keys<Shape extends z.ZodRawShape>(shape: Shape, aliases: Record<string, keyof Shape & string> = {}) {
  const names = Object.keys(shape);
  const known = new Map([...names.map((name) => [keyForm(name), name] as const), ...Object.entries(aliases)]);
  const exact = new Set(names);
  const object = z.strictObject(shape);
  const tidied = (input: unknown, context: z.core.$RefinementCtx): unknown => {
    if (!isRecord(input) || isTidy(input, exact)) return input;
    const tidy = new Map<string, unknown>();
    for (const [key, value] of Object.entries(input)) {
      // An unknown key is left for the object to refuse, along with whatever else is wrong in it.
      const name = exact.has(key) ? key : known.get(keyForm(key));
      if (name === undefined) tidy.set(key, null);
      else if (tidy.has(name)) context.addIssue({ code: "custom", message: `"${name}" is given twice.`, path: [key] });
      else if (value !== null && value !== undefined && value !== "") tidy.set(name, value);
    }
    if (tidy.has("__proto__")) context.addIssue({ code: "custom", message: 'Unknown key "__proto__".' });
    return Object.fromEntries(tidy);
  };
  return z.preprocess(tidied, alsoSpelt(object, aliases));
}

/** The JSON Schemas have to take the other spellings too. */
function alsoSpelt<Schema extends z.ZodType>(schema: Schema, aliases: Record<string, string>): Schema {
  return Object.keys(aliases).length > 0 ? schema.meta({ aliases }) : schema;
}

/** "+3", " 3 " and "−1" are numbers; anything else is left for the schema to refuse. */
export function numeric(input: unknown): unknown {
  if (typeof input !== "string") return input;
  const text = input.normalize("NFKC").replace(/[−–]/, "-").trim();
  return /^[+-]?\d+(\.\d+)?(e[+-]\d+)?$/i.test(text) ? Number(text) : input;
}

function ranged(kind: string, least: number, most: number): { error: (issue: { input?: unknown }) => string } {
  return { error: ({ input }) => `Expected ${kind} from ${least} to ${most}, but got ${shown(input)}.` };
}

export function whole(least: number, most: number) {
  return z.preprocess(
    numeric,
    z
      .int(ranged("a whole number", least, most))
      .min(least)
      .max(most),
  );
}

export function decimal(least: number, most: number) {
  return z.preprocess(
    numeric,
    z
      .number(ranged("a number", least, most))
      .min(least)
      .max(most),
  );
}

export const modifier = whole(-1000, 1000);

export function text(longest: number) {
  const written = (input: unknown): unknown => (typeof input === "number" ? `${input}` : input);
  return z.preprocess(written, z.string().trim().min(1, "This cannot be empty.").max(longest, { abort: true }));
}

export const name = text(LONGEST_NAME).overwrite((written) =>
  /[^\S ]/.test(written) ? written.replace(/\s+/g, " ") : written,
);

const SWITCHES = new Map(Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }));
export const flag = z.preprocess(
  (input) => (typeof input === "string" ? (SWITCHES.get(nameKey(input)) ?? input) : input),
  z.boolean(),
);

/** One of `values`. `ambiguous` holds words that people do write, each with why it cannot be taken. */
export function choice<const Value extends string>(
  values: readonly Value[],
  aliases: Record<string, Value> = {},
  ambiguous: Record<string, string> = {},
) {
  const known = new Map([...values.map((value) => [nameKey(value), value] as const), ...Object.entries(aliases)]);
  const error = ({ input }: { input?: unknown }): string =>
    own(ambiguous, nameKey(String(input))) ??
    `${shown(input)} is not possible here. ${suggestion(String(input), values)}`;
  return z.preprocess(
    (input) => (typeof input === "string" ? (known.get(nameKey(input)) ?? input) : input),
    alsoSpelt(z.enum(values, { error }), aliases),
  );
}

/** A list, a single item, or items separated by commas. */
export function list<Item extends z.ZodType>(item: Item, longest = LONGEST_LIST) {
  const listed = (input: unknown): unknown => {
    if (typeof input === "string") return input.split(/[,;]/).filter((part) => part.trim());
    return Array.isArray(input) ? input.filter((part) => part !== null) : [input];
  };
  return z.preprocess(listed, z.array(item).max(longest));
}

/** Named entries. In house rules, an entry set to null takes the inherited one away. */
export function entries<Value extends z.ZodType>(value: Value) {
  return z
    .record(z.string().min(1).max(LONGEST_NAME), value.nullable())
    .refine((record) => Object.keys(record).length <= 2000, "There are more than 2000 entries here.")
    .transform((record) => {
      for (const key in record) if (record[key] === null) delete record[key];
      return record as Record<string, z.output<Value>>;
    });
}

/** Text that `read` must accept. */
export function readable(read: (text: string) => unknown, longest = 200) {
  const faultIn = (value: unknown): string | undefined => {
    const result = attempt(() => read(value as string));
    return result instanceof CheckwrightError ? result.message : undefined;
  };
  return text(longest).refine((value) => faultIn(value) === undefined, {
    error: ({ input }) => faultIn(input),
    abort: true,
  });
}

export function shown(input: unknown): string {
  if (input === undefined) return "nothing";
  if (typeof input === "object" && input !== null) return Array.isArray(input) ? "a list" : "a set of keys";
  return typeof input === "string" ? JSON.stringify(input.slice(0, 60)) : String(input);
}
