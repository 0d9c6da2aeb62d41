import { refuse } from "../base/error.ts";
import { safe } from "./arithmetic.ts";

/** Whole numbers by lower-case name: `{ str: 4 }` answers `@str`. */
export type References = Readonly<Record<string, number>>;

export function referenceValue({ name, column }: { name: string; column: number }, known: References = {}): number {
  if (Object.hasOwn(known, name)) return safe(known[name] as number);
  const names = Object.keys(known).filter((key) => /^[a-z]+$/.test(key));
  const wayOut = names.length ? `There are @${names.join(", @")}.` : "A reference needs a sheet.";
  return refuse("unknown-name", `@${name} at column ${column} refers to nothing. ${wayOut}`, { column });
}
