import { closeSync, existsSync, fstatSync, openSync, readSync, realpathSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { refuse } from "../base/error.ts";
import { counted } from "../base/text.ts";
import { decode, FILE_LIMITS, inFile, refuseOversize } from "../import/document.ts";
import type { Imported } from "../import/draft.ts";
import { refuseDocuments } from "../import/file-names.ts";
import { atOnce, type ImportedFolder } from "../import/folder.ts";
import { readRules } from "../import/rules.ts";
import { numbered, picked, readFolder, readSheets } from "../import/sheets.ts";
import { groundOf, rulesFor } from "../rules/adopting.ts";
import { idsIn, rulesOf, saysEverything } from "../rules/extend.ts";
import { type HouseRules, houseRulesOf } from "../rules/house-rules.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Sheet } from "../rules/sheet.ts";
import { Bestiary } from "../store/bestiary.ts";
import { filesIn, isFolder } from "../store/folders.ts";
import { dataFolder } from "../store/paths.ts";
import { complain } from "./output.ts";
import { BESTIARY, split } from "./specs.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "it may not be read",
};

/** A piece at a time, since a pipe has no size to ask for and an export may be larger than any string. */
export function* chunksOf(path: string): Generator<Buffer> {
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    const size = Math.min(fstatSync(file).size + 65_536, 4_000_000);
    for (;;) {
      const buffer = Buffer.allocUnsafe(size);
      const length = readSync(file, buffer);
      if (length === 0) return;
      yield buffer.subarray(0, length);
    }
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    refuse("file", `Cannot read ${path}: ${CAUSES[code] ?? message}.`, { file: path });
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

export function readText(path: string): string {
  return inFile(path, () => {
    refuseDocuments(path);
    const chunks: Buffer[] = [];
    let size = 0;
    for (const chunk of chunksOf(path)) {
      size += chunk.length;
      refuseOversize(size, FILE_LIMITS.size);
      chunks.push(chunk);
    }
    return decode(Buffer.concat(chunks));
  });
}

export function namesFile(spec: string): boolean {
  return !idsIn(spec) && (/[./\\]/.test(spec) || existsSync(spec));
}

/** `base` is what a file extends if it does not say. */
export function loadRules(spec: string | undefined, base?: Ruleset): Ruleset {
  if (spec === undefined || !namesFile(spec)) return rulesOf(spec);
  // One spelling for each file, so that a cycle is seen whichever way it is written.
  const load = (name: string, from = ""): { file: string; text: string } => {
    const path = resolve(dirname(from), name);
    const file = existsSync(path)
      ? relative(".", realpathSync(path))
      : refuse("file", `Cannot read ${name}: there is no such file.`);
    return { file, text: readText(file) };
  };
  const isList = spec.includes(",") && !existsSync(spec);
  if (isList) return readRules(JSON.stringify({ extends: spec.split(",") }), { file: "--rules", load, base });
  const text = readText(spec);
  const rules = readRules(text, { file: spec, load, base });
  const [own] = houseRulesOf(rules).base === null ? houseRulesOf(rules).layers : [];
  if (own && !saysEverything(own) && !/\bextends\b/i.test(text))
    complain(
      `${spec} has no "extends" line, so it builds on nothing. Add one, such as "extends: heroic" or "extends: []".`,
    );
  return rules;
}

/** What `present` rules would become by adopting `spec`. */
export function loadOver(present: HouseRules, spec: string): Ruleset {
  return rulesFor(present, namesFile(spec) ? loadRules(spec, groundOf(present)) : spec);
}

/** What a folder holds beside its creatures is no fault, but it is not left unsaid. */
export function sayLeftOut({ refused, passed }: Omit<ImportedFolder, "imported">): void {
  for (const message of refused.slice(0, MOST_NOTED)) complain(`Left out: ${message}`);
  if (refused.length > MOST_NOTED)
    complain(`So are ${refused.length - MOST_NOTED} more. To hear why, name a file by itself.`);
  if (passed > 0) complain(`Passed over ${counted(passed, "file")} with no creature.`);
}

function loadFolder(folder: string, rules: Ruleset, only?: string): Imported[] {
  const read = readFolder(filesIn(folder, dirname(resolve(folder))), { rules, only });
  if (only === undefined) sayLeftOut(read);
  else if (read.imported.length === 0 && read.refused[0]) refuse("file", read.refused[0]);
  else return picked(read.imported, only, folder, () => loadFolder(folder, rules));
  return read.imported.length > 0
    ? read.imported
    : refuse("file", `There is no creature in ${folder}.`, { file: folder });
}

export function loadBestiary(rules: Ruleset): ImportedFolder {
  const { imported, refused } = atOnce(new Bestiary(dataFolder()).opening(rules));
  return { imported: numbered(imported, rules), refused, passed: 0 };
}

export function loadSheets(spec: string, rules: Ruleset): Imported[] {
  const [file, name] = split(spec);
  if (isFolder(file)) return loadFolder(file, rules, name);
  if (file !== BESTIARY || existsSync(file)) return readSheets(readText(file), { file, rules, only: name });
  const { imported } = loadBestiary(rules);
  return name === undefined ? imported : picked(imported, name, "the bestiary", () => imported);
}

const MOST_NOTED = 10;

/** An import is never silently wrong, so what was left out is said wherever the sheet is used. */
export function sayNotes(imported: readonly Imported[]): void {
  const noted = imported.filter(({ notes }) => notes.length > 0);
  for (const { sheet, notes } of noted.slice(0, MOST_NOTED))
    for (const note of notes) complain(`${sheet.name}: ${note}`);
  if (noted.length > MOST_NOTED)
    complain(`${noted.length - MOST_NOTED} more sheets have notes; "checkwright show" lists them.`);
}

export function loadSheet(spec: string, rules: Ruleset): Sheet {
  const imported = loadSheets(spec, rules);
  const { sheet } = imported[0] as Imported;
  if (imported.length > 1)
    refuse("file", `${spec} holds ${imported.length} sheets. Pick one, as in "${split(spec)[0]}#${sheet.name}".`);
  sayNotes(imported);
  return sheet;
}
