import { CheckwrightError } from "../base/error.ts";
import { nameKey, refuseUnknown, sameName } from "../base/names.ts";
import { rulesOf } from "../rules/extend.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { sheetOf } from "../rules/verify-sheet.ts";
import type { Imported } from "./draft.ts";
import { atOnce, Folder, type ImportedFolder, type SourceFile } from "./folder.ts";

export interface ReadSheetsOptions {
  /** The file's name: its ending says what kind it is, and messages name it. Pasted text needs none. */
  file?: string;
  /** The rules to check the sheets against; `heroic` unless given. */
  rules?: unknown;
  /** Gives only the creature of this name, which in a large file is far quicker. */
  only?: string;
}

/** Two of one name are two creatures. Both an edit and a command find a creature by its name, so the later is numbered. */
export function numbered<Each extends Imported>(all: readonly Each[], rules: Ruleset): Each[] {
  const taken = new Set(all.map(({ sheet }) => nameKey(sheet.name)));
  const counts = new Map<string, number>();
  return all.map((each) => {
    const { name } = each.sheet;
    const nameAt = (count: number): string => `${name.slice(0, 90)} ${count}`;
    let count = (counts.get(nameKey(name)) ?? 0) + 1;
    while (count > 1 && taken.has(nameKey(nameAt(count)))) count++;
    counts.set(nameKey(name), count);
    if (count === 1) return each;
    const notes = [...each.notes, `Numbered, since another is called ${name}.`];
    return { ...each, sheet: sheetOf({ ...each.sheet, name: nameAt(count) }, rules), notes };
  });
}

/** `all` are read only if the name is missing, to suggest another. */
export function picked(
  some: readonly Imported[],
  name: string,
  file: string | undefined,
  all: () => readonly Imported[],
): Imported[] {
  const found = some.filter(({ sheet }) => sameName(sheet.name, name));
  return found.length > 0
    ? found
    : refuseUnknown(
        `name in ${file ?? "this"}:`,
        name,
        all().map(({ sheet }) => sheet.name),
      );
}

const MOST_TOLD = 20;

/** Every sheet in a file of any kind that we read, each with what could not be carried over. */
export function readSheets(source: string, { file, rules: given, only }: ReadSheetsOptions = {}): Imported[] {
  const rules = rulesOf(given);
  const folder = new Folder(rules);
  folder.add(file, () => source, true);
  const [imported, refused]: [Imported[], CheckwrightError[]] = [[], []];
  for (const { result, ours } of folder.outcomes(only)) {
    if (!(result instanceof CheckwrightError)) imported.push(result);
    else if (ours) throw result;
    else refused.push(result);
  }
  const [first, ...rest] = numbered(imported, rules);
  if (only !== undefined && (first || refused.length === 0))
    return picked(first ? [first, ...rest] : [], only, file, () => readSheets(source, { file, rules }));
  if (!first) throw refused[0];
  const others = refused.slice(0, MOST_TOLD).map(({ message }) => `Another in this file is left out. ${message}`);
  if (refused.length > MOST_TOLD) others.push(`So are ${refused.length - MOST_TOLD} more.`);
  return [{ ...first, notes: [...first.notes, ...others] }, ...rest];
}

/** Every creature in a folder's files, such as a vault's. What is no creature is passed over. */
export function readFolder(files: Iterable<SourceFile>, options: Omit<ReadSheetsOptions, "file"> = {}): ImportedFolder {
  const rules = rulesOf(options.rules);
  const read = atOnce(new Folder(rules).reading(files, options.only));
  return { ...read, imported: numbered(read.imported, rules) };
}
