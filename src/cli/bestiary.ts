import { basename, dirname, resolve } from "node:path";
import { refuse } from "../base/error.ts";
import { counted, span } from "../base/text.ts";
import { atOnce, Folder, type SourceFile } from "../import/folder.ts";
import { searchOf } from "../import/search.ts";
import { Bestiary } from "../store/bestiary.ts";
import { filesIn, isFolder } from "../store/folders.ts";
import { dataFolder } from "../store/paths.ts";
import { loadBestiary, loadRules, readText, sayLeftOut } from "./files.ts";
import { print, printJson, table } from "./output.ts";

interface Flags {
  add?: string[];
  forget?: string[];
  rules?: string;
  json?: boolean;
}

function filesAt(path: string): SourceFile[] {
  return isFolder(path)
    ? [...filesIn(path, dirname(resolve(path)))]
    : [{ file: basename(path), text: readText(path), chosen: true }];
}

function change({ add = [], forget = [], rules: spec, json }: Flags): void {
  const [bestiary, rules] = [new Bestiary(dataFolder()), loadRules(spec)];
  const all = add.map(filesAt);
  for (const source of forget) bestiary.forget(source);
  let kept = 0;
  for (const [place, files] of all.entries()) {
    const read = atOnce(new Folder(rules, atOnce(bestiary.opening(rules)).folder).reading(files));
    if (read.imported.length === 0 && read.refused.length === 1) refuse("file", `${read.refused[0]}`);
    sayLeftOut(read);
    kept +=
      atOnce(bestiary.keeping(files, read, rules)) || refuse("file", `There is no monster or NPC in ${add[place]}.`);
  }
  if (json) printJson({ kept, forgotten: forget, folder: bestiary.path });
  else
    print([
      ...forget.map((source) => [span(`The bestiary forgets ${source}.`)]),
      ...(kept ? [[span(`The bestiary keeps ${counted(kept, "creature")}.`)]] : []),
    ]);
}

export function bestiary(words: string[], flags: Flags): void {
  if (flags.add || flags.forget) {
    if (words.length > 0) refuse("invalid", "Search the bestiary, or change it, but not both at once.");
    change(flags);
    return;
  }
  const read = loadBestiary(loadRules(flags.rules));
  sayLeftOut(read);
  const all = read.imported.map(({ sheet: { name, ac, hp }, challenge, file }) => ({ name, challenge, ac, hp, file }));
  const found = searchOf(all)(words.join(" "));
  const rows = found.map(({ name, challenge, ac = "unset", hp = "unset", file = "" }) => [
    span(name, "strong"),
    ...[challenge ? `CR ${challenge}` : "", `AC ${ac}`, `${hp} hp`].map((text) => span(text)),
    span(file, "faint"),
  ]);
  const none =
    all.length > 0
      ? "No creature in the bestiary fits that."
      : 'The bestiary is empty. Fill it with "checkwright bestiary --add FILE".';
  if (flags.json) printJson(found);
  else print(found.length > 0 ? table(rows) : [[span(none)]]);
}
