import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import { attempt, CheckwrightError } from "../base/error.ts";
import { nameKey, refuseUnknown } from "../base/names.ts";
import { isHidden, isWorthOpening } from "../import/file-names.ts";
import { Folder, type ImportedFolder, type SourceFile } from "../import/folder.ts";
import { readSheets } from "../import/sheets.ts";
import { isPlayers } from "../rules/numbers.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { guarded } from "./faults.ts";
import { filesIn, pathsIn, textAt } from "./folders.ts";
import { fileStem, freePath } from "./paths.ts";

interface Opened extends ImportedFolder {
  /** For a block that is dropped later to find its creature in. */
  folder: Folder;
}

/**
 * The GM's creatures, for every game. It holds copies of the very files that were dropped, since what a stat block comes
 * to depends on each game's rules, and so that a later release reads more of them.
 */
export class Bestiary {
  readonly path: string;
  private last: { rules: Ruleset; stamp: string; opened: Opened } | undefined;

  constructor(home: string) {
    this.path = join(home, "bestiary");
  }

  /** The files and folders that were dropped. */
  sources(): string[] {
    return existsSync(this.path)
      ? guarded(this.path, () => readdirSync(this.path)).filter((name) => !isHidden(name))
      : [];
  }

  /** It is read again only when the rules or the files have changed, which they may by hand. */
  *opening(rules: Ruleset): Generator<void, Opened> {
    const paths = existsSync(this.path) ? [...pathsIn(this.path)] : [];
    const stamp = paths.map((path) => `${path} ${statSync(path, { throwIfNoEntry: false })?.mtimeMs}`).join();
    if (this.last?.rules === rules && this.last.stamp === stamp) return this.last.opened;
    const folder = new Folder(rules);
    const read = yield* folder.reading(paths.length > 0 ? filesIn(this.path) : []);
    // A monster that came by itself and again in its folder is listed once.
    const distinct = new Map(read.imported.map((each) => [JSON.stringify(each.sheet), each]));
    const opened = { ...read, imported: [...distinct.values()].filter(({ sheet }) => !isPlayers(sheet)), folder };
    this.last = { rules, stamp, opened };
    return opened;
  }

  /** Copies in those of `files` that were `read` as holding one of the GM's creatures. Gives how many creatures they hold. */
  *keeping(files: Iterable<SourceFile>, { imported }: ImportedFolder, rules: Ruleset): Generator<void, number> {
    const names = new Map<string, Set<string>>();
    const kept = imported.filter(({ sheet }) => !isPlayers(sheet));
    for (const { file = "", sheet } of kept)
      names.set(file, (names.get(file) ?? new Set<string>()).add(nameKey(sheet.name)));
    for (const { file, text } of files) {
      const held = names.get(file);
      if (!held) continue;
      const ending = isWorthOpening(file) ? parse(file).ext : "";
      const called = file ? file.slice(0, file.length - ending.length).split(/[\\/]/) : [`${kept[0]?.sheet.name}`];
      const source = typeof text === "string" ? text : text();
      const wanted = join(this.path, ...called.map((part) => fileStem(part, "file"))) + (ending || ".txt");
      const path = this.placeFor(wanted, source, held, rules);
      guarded(this.path, () => {
        mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
        writeFileSync(path, source);
      });
      yield;
    }
    return kept.length;
  }

  forget(source: string): void {
    const known = this.sources();
    if (!known.includes(source)) refuseUnknown("file or folder in the bestiary:", source, known);
    guarded(this.path, () => rmSync(join(this.path, source), { recursive: true }));
  }

  /** A file takes the place of one of its name only if it has all of that one's creatures. */
  private placeFor(wanted: string, source: string, names: ReadonlySet<string>, rules: Ruleset): string {
    const { dir, name, ext } = parse(wanted);
    const isOutdated = (file: string): boolean => {
      if (attempt(() => textAt(file)) === source) return true;
      const old = attempt(() => readSheets(textAt(file), { file, rules }));
      return (
        old instanceof CheckwrightError ||
        old.every(
          ({ sheet }) =>
            isPlayers(sheet) || names.has(nameKey(sheet.name)) || names.has(nameKey(sheet.name.replace(/ \d+$/, ""))),
        )
      );
    };
    return freePath((count) => join(dir, name + count + ext), isOutdated);
  }
}
