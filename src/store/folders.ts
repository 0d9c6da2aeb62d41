import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { decode, refuseOversize } from "../import/document.ts";
import { isHidden } from "../import/file-names.ts";
import type { SourceFile } from "../import/folder.ts";
import { guarded } from "./faults.ts";

export function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

export function textAt(path: string): string {
  return guarded(path, () => {
    refuseOversize(statSync(path).size);
    return decode(readFileSync(path));
  });
}

export function* pathsIn(folder: string): Generator<string> {
  const entries = guarded(folder, () => readdirSync(folder, { withFileTypes: true }));
  for (const entry of entries.filter(({ name }) => !isHidden(name)).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) yield* pathsIn(path);
    else if (entry.isFile() || entry.isSymbolicLink()) yield path;
  }
}

/** Every file under a folder, named from `root`, even if it is hidden itself. None is opened until it is asked for, and no link to a folder is followed. */
export function* filesIn(folder: string, root = folder): Generator<SourceFile> {
  for (const path of pathsIn(folder)) yield { file: relative(root, path).replace(/^\./, ""), text: () => textAt(path) };
}
