import { closeSync, existsSync, fstatSync, openSync, readSync, realpathSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { refuse } from "../base/error.ts";
import { refuseUnknown, sameName } from "../base/names.ts";
import { decode, FILE_LIMITS, inFile, refuseOversize } from "../import/document.ts";
import type { Imported } from "../import/draft.ts";
import { readRules } from "../import/rules.ts";
import { readSheets } from "../import/sheets.ts";
import { idsIn, rulesOf } from "../rules/extend.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Sheet } from "../rules/sheet.ts";
import { complain } from "./output.ts";
import { split } from "./specs.ts";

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

function readText(path: string): string {
  return inFile(path, () => {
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
  return isList
    ? readRules(JSON.stringify({ extends: spec.split(",") }), { file: "--rules", load, base })
    : readRules(readText(spec), { file: spec, load, base });
}

export function loadSheets(spec: string, rules: Ruleset): Imported[] {
  const [file, name] = split(spec);
  const all = readSheets(readText(file), { file, rules });
  if (name === undefined) return all;
  const found = all.filter(({ sheet }) => sameName(sheet.name, name));
  return found.length > 0
    ? found
    : refuseUnknown(
        `name in ${file}:`,
        name,
        all.map(({ sheet }) => sheet.name),
      );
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
