import { distance } from "fastest-levenshtein";
import { type Place, refuse } from "./error.ts";
import { remember } from "./memo.ts";

/** What two spellings of one name share: case, apostrophes, hyphens and spacing do not count. */
export const nameKey: (name: string) => string = remember(
  (name) =>
    name
      .normalize("NFKC")
      .toLowerCase()
      .replace(/['’‘ʼ`]/g, "")
      .replace(/[\s_-]+/g, " ")
      .trim(),
  20_000,
);

/** The first character in lower case, if it is a plain letter; otherwise 0. */
function initial(name: string): number {
  const code = name.charCodeAt(0) | 32;
  return code >= 97 && code <= 122 ? code : 0;
}

export function sameName(a: string, b: string): boolean {
  if (a === b) return true;
  // Most names that are compared begin with different letters, which settles it without a lookup.
  const first = initial(a);
  const second = initial(b);
  return (first === second || !first || !second) && nameKey(a) === nameKey(b);
}

export function named<T extends { name: string }>(items: readonly T[] | undefined, name: string): T | undefined {
  if (items) for (const item of items) if (sameName(item.name, name)) return item;
  return undefined;
}

/** A record's own value: users can name things "constructor". */
export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** The known name that `name` is most likely a slip for. */
export function nearest(name: string, known: Iterable<string>): string | undefined {
  const key = nameKey(name);
  let best: string | undefined;
  let least = Math.max(2, Math.floor(key.length / 3)) + 1;
  for (const candidate of known) {
    const other = nameKey(candidate);
    const apart = key.length > 2 && other.startsWith(key) ? 1.5 : distance(key, other);
    if (apart < least && apart < key.length) [best, least] = [candidate, apart];
  }
  return best;
}

/** Whether two long names are one letter apart, or have two swapped, which is seldom meant. */
export function isSlip(name: string, other: string): boolean {
  const [first, second] = [nameKey(name), nameKey(other)];
  const apart = name.length > 5 && !/\d/.test(name) && distance(first, second);
  return apart === 1 || (apart === 2 && `${[...first].sort()}` === `${[...second].sort()}`);
}

const MOST_LISTED = 40;

export function suggestion(name: string, known: Iterable<string>): string {
  const names = [...new Set(known)];
  const near = nearest(name, names);
  if (near) return `Did you mean "${near}"?`;
  if (names.length === 0) return "There are none here.";
  return `Choose from: ${names.slice(0, MOST_LISTED).join(", ")}${names.length > MOST_LISTED ? ", …" : "."}`;
}

/** A typo gets a suggestion, never a guess. */
export function refuseUnknown(what: string, name: string, known: Iterable<string>, place?: Place): never {
  return refuse("unknown-name", `Unknown ${what} "${name}". ${suggestion(name, known)}`, place);
}
