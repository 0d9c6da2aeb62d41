import { refuse } from "../base/error.ts";
import { own } from "../base/names.ts";
import { safe } from "./arithmetic.ts";

/** Whole numbers by lower-case name: `{ str: 4 }` answers `@str`. */
export type References = Readonly<Record<string, number>>;

export function referenceValue({ name, column }: { name: string; column: number }, known: References = {}): number {
  if (Object.hasOwn(known, name)) return safe(known[name] as number);
  const names = Object.keys(known).filter((key) => /^[a-z]+$/.test(key));
  const wayOut = names.length ? `There are @${names.join(", @")}.` : "A reference needs a sheet.";
  return refuse("unknown-name", `@${name} at column ${column} refers to nothing. ${wayOut}`, { column });
}

export const REFERENCE = /@([a-z]\w*(?:\.\w+)*)/gi;

/** Writes in just these references, wherever in some JSON they stand. */
export function withReferences<T>(written: T, numbers: References): T {
  const text = JSON.stringify(written);
  const filled = text.replace(REFERENCE, (whole, name: string) => {
    const value = own(numbers, name.toLowerCase());
    return value === undefined ? whole : `(${value})`;
  });
  return filled === text ? written : JSON.parse(filled);
}
