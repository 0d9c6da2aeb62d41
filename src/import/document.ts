import type { Mistake } from "../base/error.ts";
import { attempt, CheckwrightError, refuse, refuseAny, retelling } from "../base/error.ts";

export const FILE_LIMITS = {
  /** Any file, in bytes or characters. */
  size: 32_000_000,
  /** YAML is far slower to read than JSON or CSV. */
  yaml: 2_000_000,
  /** A few bytes can stand for an object, so a file's size alone does not bound the memory that it takes. */
  json: { values: 3_000_000, collections: 1_000_000 },
  yamlValues: 500_000,
  nesting: 64,
  sheets: 50_000,
  files: 50_000,
  columns: 500,
  cells: 5_000_000,
};

/** Data, and a way back from any part of it to a line of the file. */
export interface Document {
  value: unknown;
  lineOf(path: readonly PropertyKey[]): number | undefined;
}

export function refuseOversize(size: number, limit = FILE_LIMITS.size, what = "a file"): void {
  if (size > limit) refuse("limit", `This is too large: the limit for ${what} is ${limit / 1_000_000} MB.`);
}

export function refuseTooMany(count: number, limit: number, what: string): void {
  if (count > limit) refuse("limit", `This has more than ${limit.toLocaleString("en")} ${what}.`);
}

export function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return refuse("file", 'This is not UTF-8 text. Save it again as UTF-8 (in a spreadsheet, as "CSV UTF-8").');
  }
}

/** How often any of these characters occurs, inside strings too. */
export function occurrences(text: string, characters: string): number {
  let count = 0;
  for (const character of characters)
    for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}

/** Text copied from a page or a chat comes with no-break spaces and code fences. Line numbers stay as they were. */
export function unpasted(text: string): string {
  return text
    .replace(/\r\n?/g, "\n")
    .replaceAll("\u00a0", " ")
    .replace(/^```\w*$/gm, "");
}

/** Turns the path of each mistake into a line, and tells them from the top of the file down. */
export function locating<T>({ lineOf }: Pick<Document, "lineOf">, work: () => T): T {
  const result = attempt(work);
  if (!(result instanceof CheckwrightError)) return result;
  const located = result.mistakes.map((mistake) => {
    const { place } = mistake;
    return place.file || place.line ? mistake : { ...mistake, place: { ...place, line: lineOf(place.path ?? []) } };
  });
  const order = ({ place }: Mistake): number => (place.file ? 0 : (place.line ?? 0));
  refuseAny(located.sort((a, b) => order(a) - order(b)));
  throw result;
}

/** Puts the file and line in front of each mistake, unless it has come from another file. */
export function inFile<T>(file: string | undefined, work: () => T): T {
  return retelling(work, ({ message, place }) => {
    const { line } = place;
    const where = file ? `${file}${line ? `:${line}` : ""}: ` : line ? `Line ${line}: ` : "";
    return place.file ? {} : { message: where + message, place: { ...place, file } };
  });
}
