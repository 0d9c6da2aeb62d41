import * as z from "zod";
import { MOST_MISTAKES, refuseAny } from "../base/error.ts";
import { rememberFor } from "../base/memo.ts";
import { suggestion } from "../base/names.ts";
import { shown } from "./fields.ts";

/* Checks input against a schema, and says in plain words all that is wrong with it. */

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  object: "keys with values",
  record: "keys with values",
  array: "a list",
  boolean: "true or false",
};

function message(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "invalid_type")
    return `Expected ${KINDS[issue.expected] ?? issue.expected}, but got ${shown(issue.input)}.`;
  if (issue.code === "unrecognized_keys") {
    const known = Object.keys((issue.inst as z.ZodObject).shape);
    const keys = issue.keys.slice(0, MOST_MISTAKES);
    return JSON.stringify(keys.map((key) => `Unknown key "${key}". ${suggestion(key, known)}`));
  }
  const isNumber = "origin" in issue && (issue.origin === "number" || issue.origin === "int");
  if (issue.code === "too_small")
    return isNumber ? `This has to be at least ${issue.minimum}.` : "This cannot be empty.";
  if (issue.code === "too_big" && isNumber) return `This can be at most ${issue.maximum}.`;
  if (issue.code === "too_big") return `This is too long. The limit is ${issue.maximum}.`;
  return undefined;
}

interface Complaint {
  message: string;
  path: PropertyKey[];
  /** The value is of another type altogether. */
  foreign: boolean;
}

/** Of a union's branches, the one that got furthest with the fewest unknown keys has the most useful complaints. */
function complaintsIn(issue: z.core.$ZodIssue): Complaint[] {
  const { code, path } = issue;
  if (code === "unrecognized_keys") {
    const messages: string[] = JSON.parse(issue.message);
    return messages.map((each, place) => ({ message: each, path: [...path, issue.keys[place] ?? ""], foreign: false }));
  }
  const branches = code === "invalid_union" ? issue.errors.map((all) => all.slice(0, MOST_MISTAKES)) : [];
  const unknown = (all: z.core.$ZodIssue[]): number =>
    all.reduce((sum, each) => sum + (each.code === "unrecognized_keys" ? each.keys.length : 0), 0);
  const reach = ([first]: Complaint[]): number =>
    first ? Math.min(first.path.length, 1) * 2 + Number(!first.foreign) : 0;
  const [best] = branches
    .map((all) => ({ complaints: all.flatMap(complaintsIn), unknown: unknown(all) }))
    .sort((a, b) => reach(b.complaints) - reach(a.complaints) || a.unknown - b.unknown);
  return best
    ? best.complaints.map((inner) => ({ ...inner, path: [...path, ...inner.path] }))
    : [{ message: issue.message, path, foreign: code === "invalid_type" }];
}

const USES_BEFORE_COMPILING = 300;
const usage = rememberFor((_: z.ZodType): { uses: number; compiled?: z.ZodType } => ({ uses: 0 }));

/** Compiling a schema takes milliseconds and then saves most of each parse, so it waits until one is in steady use. */
function parsed<Schema extends z.ZodType>(schema: Schema, input: unknown): z.ZodSafeParseResult<z.output<Schema>> {
  const known = usage(schema);
  if (known.compiled) return (known.compiled as Schema).safeParse(input);
  if (++known.uses > USES_BEFORE_COMPILING && !z.config().jitless) known.compiled = z.compile(schema);
  return schema.safeParse(input, { jitless: true });
}

export function validated<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = parsed(schema, input);
  if (result.success) return result.data;
  const issues = schema.safeParse(input, { error: message }).error?.issues.slice(0, MOST_MISTAKES) ?? [];
  // A key that is missing has most often been misspelt, so that is said first.
  const isUnknown = ({ code }: z.core.$ZodIssue): number => Number(code === "unrecognized_keys");
  const complaints = issues.sort((a, b) => isUnknown(b) - isUnknown(a)).flatMap(complaintsIn);
  refuseAny(
    complaints.map(({ message: cause, path }) => {
      const where = path.filter((step) => typeof step === "string" && !cause.includes(`key "${step}"`)).join(".");
      return { code: "invalid", message: where ? `${where}: ${cause}` : cause, place: { path } };
    }),
  );
  throw result.error;
}
