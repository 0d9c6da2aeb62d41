import { refuse, retelling } from "../base/error.ts";
import { isRecord, keyForm } from "../rules/fields.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { SHEET_ALIASES, sheetShape } from "../rules/sheet.ts";
import { draftBeyond, isBeyond } from "./beyond/draft.ts";
import { foundInTable, isTable } from "./csv.ts";
import { type Document, FILE_LIMITS, refuseOversize, refuseTooMany } from "./document.ts";
import type { Loose } from "./draft.ts";
import { fiveEtoolsBlock, isFiveEtools } from "./five-etools.ts";
import { type Creature, type Found, foreign, foundAt } from "./found.ts";
import { draftFoundry, isFoundry } from "./foundry/draft.ts";
import { readDocuments, readJson } from "./json.ts";
import { FENCE, foundInNote } from "./obsidian/note.ts";
import { isStatblock, obsidianBlock } from "./obsidian/statblock.ts";
import { fromFixture, isOpen5e, open5eBlock } from "./open5e.ts";
import { isPrinted, printedIn } from "./printed/blocks.ts";
import { databaseBlock, isDatabaseMonster } from "./srd-database.ts";

/* Which kind of file this is, and the creatures in it. */

const OUR_KEYS = new Set([...Object.keys(sheetShape).map(keyForm), ...Object.keys(SHEET_ALIASES)]);

/** A slip or two in a sheet of ours is told as a slip. Any more, and it is somebody else's file. */
function isOurs(data: Record<string, unknown>): boolean {
  const keys = Object.keys(data);
  const known = keys.filter((key) => OUR_KEYS.has(keyForm(key))).length;
  return known > 0 && keys.length - known <= Math.max(known, 2);
}

const NUMBERS = /^(?:ac|hp|hd|level|abilities|armou?rclass|hitpoints)$/;

/** Where the tools put their creatures within a file. */
const WRAPPERS = ["results", "monster", "monsters", "creatures", "data", "actor", "character"];

function creatureOf(data: Loose, rules: Ruleset): Creature | undefined {
  if (!isRecord(data as unknown)) return undefined;
  if (isFoundry(data)) return { draft: draftFoundry(data, rules) };
  if (isBeyond(data)) return { draft: draftBeyond(data, rules) };
  if (isDatabaseMonster(data)) return { block: databaseBlock(data) };
  if (isOpen5e(data)) return { block: open5eBlock(data) };
  if (/^api.*\.(?:monster|creature)$/.test(data.model)) return { block: open5eBlock(fromFixture(data)) };
  if (isFiveEtools(data)) return { block: fiveEtoolsBlock(data) };
  const block = isStatblock(data) ? obsidianBlock(data) : undefined;
  return block
    ? { block }
    : isOurs(data)
      ? { sheet: data, slight: !Object.keys(data).some((key) => NUMBERS.test(keyForm(key))) }
      : undefined;
}

function entriesIn(value: Loose, path: PropertyKey[] = []): [path: PropertyKey[], count: number, isList: boolean] {
  if (Array.isArray(value)) return [path, value.length, true];
  const key =
    path.length < 2 && value?.name === undefined && WRAPPERS.find((each) => typeof value?.[each] === "object");
  return key ? entriesIn(value[key], [...path, key]) : [path, 1, false];
}

function foundInData(text: string, rules: Ruleset, file = ""): Found[] {
  const documents = readDocuments(text);
  refuseTooMany(
    documents.reduce((sum, { value }) => sum + entriesIn(value)[1], 0),
    FILE_LIMITS.sheets,
    "sheets",
  );
  const all = documents.flatMap((document) => {
    const [path, count, isList] = entriesIn(document.value);
    return Array.from({ length: count }, (_, place): [Document, PropertyKey[]] => [
      document,
      isList ? [...path, place] : path,
    ]);
  });
  const read = (data: Loose): Creature | undefined =>
    retelling(
      () => foreign(() => creatureOf(data, rules)),
      ({ message }) => ({ message: data.name ? `${data.name}: ${message}` : message }),
    );
  const found = all.map(([document, path]) => foundAt(document, path, read));
  if (found.every((each) => each.length === 0)) {
    // JSON with a fault in it can still pass for YAML, of some other shape.
    if (/\.json$/i.test(file)) readJson(text);
    return [];
  }
  const stray = (): never => refuse("file", 'Expected a sheet: keys with values, such as "name: Brann".');
  return all.flatMap(([document, path], place) =>
    found[place]?.length ? found[place] : foundAt(document, path, stray),
  );
}

/** Pasted text has no name to say what it is. */
function kindOf(text: string, rules: Ruleset, file = ""): "note" | "table" | "data" | "printed" {
  if (/\.(md|markdown)$/i.test(file)) return "note";
  if (/\.(csv|tsv)$/i.test(file)) return "table";
  if (/\.(ya?ml|json)$/i.test(file) || /^\s*(?:\[\s*[{\]]|\{(?!\{))/.test(text)) return "data";
  const start = text.slice(0, 100_000);
  const lines = start.split(/\r\n?|\n/);
  if (lines.some((line) => FENCE.test(line)) || (lines[0] === "---" && lines.includes("---", 1))) return "note";
  const hasKeys = lines.slice(0, 5).some((line) => /^[-\s{]*[\w$][\w ]{0,40}:(\s|$)/.test(line));
  if (hasKeys && /^[-\s{]*name ?:/im.test(start) && !/^\W*(?:str|actions)\b(?!:\s*\d+\s*[,}]?$|:\s*$)/im.test(start))
    return "data";
  if (isTable(start, rules)) return "table";
  return hasKeys && !isPrinted(text) ? "data" : "printed";
}

/** Nothing, for a file that is of no kind that we read or has no creature in it. */
export function foundIn(source: string, file: string | undefined, rules: Ruleset): Found[] {
  refuseOversize(source.length);
  const text = source.replace(/^\uFEFF/, "");
  if (!text.trim()) refuse("file", "There is no sheet in this: it is empty.");
  const kind = kindOf(text, rules, file);
  if (kind === "note") return foundInNote(text, file, rules);
  if (kind === "table") return foundInTable(text, rules, file);
  return kind === "data" ? foundInData(text, rules, file) : printedIn(text, 1, file?.replace(/^.*[\\/]|\.\w+$/g, ""));
}
