import { attempt, CheckwrightError } from "../base/error.ts";
import { nameKey } from "../base/names.ts";
import { valueAt } from "../rules/layers.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { checked, salvaged } from "./checked.ts";
import { FILE_LIMITS, inFile, refuseTooMany } from "./document.ts";
import type { Imported } from "./draft.ts";
import { isWorthOpening, refuseDocuments, refuseUnknownKind } from "./file-names.ts";
import { type Found, foreign } from "./found.ts";
import { foundIn } from "./kinds.ts";
import { inherited, type StatBlock } from "./monster/block.ts";
import { draftMonster } from "./monster/draft.ts";

export interface SourceFile {
  /** Its path within the folder. */
  file: string;
  /** A function is called only if the file is of a kind that is read. */
  text: string | (() => string);
  /** It was picked by itself, and not found in a folder. */
  chosen?: boolean;
}

/** What became of one creature in a file, or of a whole file that could not be read. */
interface Outcome {
  file: string | undefined;
  result: Imported | CheckwrightError;
  /** It is a sheet of ours, whose writer will want to hear of any mistake in it. */
  ours?: boolean;
}

export interface ImportedFolder {
  imported: (Imported & { file?: string })[];
  /** Why each file or creature that looked like one could not be read. */
  refused: string[];
  /** How many files had no creature in them. */
  passed: number;
}

/** A file with none of these words is no creature, so it costs no time, and its own faults are not ours to tell. */
const OF_CREATURES =
  /\b(?:ac|hp|hd|armou?r.?class|hit.?points|statblock|abilities|stats|str|level|_copy|baseHitPoints)\b/i;

export function atOnce<T>(work: Generator<void, T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Files that are read together, so that a block in one can build on a creature in another. */
export class Folder {
  private readonly found: [file: string | undefined, Found][] = [];
  private readonly blocks = new Map<string, StatBlock[]>();
  private readonly rules: Ruleset;
  private readonly beside: Folder | undefined;

  /** A creature that is not in this folder is looked for `beside` it. */
  constructor(rules: Ruleset, beside?: Folder) {
    [this.rules, this.beside] = [rules, beside];
  }

  /** A file that was `chosen` is meant to be a creature, however little is in it. Says whether it has any. */
  add(file: string | undefined, read: () => string, chosen: boolean): boolean {
    const all = attempt(() => {
      refuseDocuments(file);
      const text = read();
      const some = chosen || OF_CREATURES.test(text) ? foundIn(text, file, this.rules) : [];
      return some.length === 0 && chosen ? refuseUnknownKind() : some;
    });
    const found: Found[] = all instanceof CheckwrightError ? [{ refusal: all, locate: (work) => work() }] : all;
    const creatures = found.filter(({ slight }) => chosen || !slight);
    for (const each of creatures) {
      this.found.push([file, chosen ? { ...each, onlyShows: false } : each]);
      const key = nameKey(`${each.block?.name}`);
      const namesakes = this.blocks.get(key) ?? [];
      // Two are enough for a block that builds on another of its own name.
      if (each.block && !each.onlyShows && namesakes.length < 2) this.blocks.set(key, [...namesakes, each.block]);
    }
    return creatures.length > 0;
  }

  /** Reads these files, with a pause after each in which a server can attend to its table. */
  *reading(files: Iterable<SourceFile>, only?: string): Generator<void, ImportedFolder> {
    let count = 0;
    const read: ImportedFolder = { imported: [], refused: [], passed: 0 };
    for (const { file, text, chosen = false } of files) {
      refuseTooMany(++count, FILE_LIMITS.files, "files");
      const source = typeof text === "string" ? () => text : text;
      if (!((chosen || isWorthOpening(file)) && this.add(file || undefined, source, chosen))) read.passed++;
      yield;
    }
    for (const { file, result } of this.outcomes(only)) {
      if (result instanceof CheckwrightError) read.refused.push(result.message);
      else read.imported.push({ ...result, file });
      yield;
    }
    return read;
  }

  /** With `only`, just the creatures of that name are worked out, which spares nearly all the work of a large file. */
  *outcomes(only?: string): Generator<Outcome> {
    // "Guard 2" may be the second of two that are called Guard.
    const wanted = only === undefined ? undefined : [nameKey(only), nameKey(only).replace(/ \d+$/, "")];
    for (const [file, found] of this.found) {
      const { block, draft, onlyShows, sheet, refusal } = found;
      const name = block?.name ?? draft?.sheet.name ?? valueAt(sheet, ["name"]);
      if (wanted && (refusal || !wanted.includes(nameKey(`${name}`)))) continue;
      if (block && onlyShows && this.blocks.has(nameKey(`${block.name}`))) continue;
      yield { file, result: attempt(() => inFile(file, () => this.finished(found))), ours: sheet !== undefined };
    }
  }

  private find(name: string, heir: StatBlock): StatBlock | undefined {
    return this.blocks.get(nameKey(name))?.find((block) => block !== heir) ?? this.beside?.find(name, heir);
  }

  private finished({ refusal, block, draft, sheet, locate }: Found): Imported {
    if (refusal) throw refusal;
    const { rules } = this;
    return locate(() => {
      const whole = block && inherited(block, (name, heir) => this.find(name, heir));
      const drafted = whole ? foreign(() => draftMonster(whole, rules)) : draft;
      return drafted ? salvaged(drafted, rules) : checked({ sheet, notes: [] }, rules);
    });
  }
}
