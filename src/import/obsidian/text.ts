import { isRecord } from "../../rules/fields.ts";
import { valueAt } from "../../rules/layers.ts";
import { bare } from "../../rules/prose/phrases.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { type Document, FILE_LIMITS } from "../document.ts";
import { isGmsWord } from "../draft.ts";
import { columnOf } from "../flat/columns.ts";
import { type Cell, draftFlat, hasNumbers } from "../flat/draft.ts";
import { plainValue } from "../flat/values.ts";
import { type Creature, type Found, foundAt, foundOnLine } from "../found.ts";
import { printedIn } from "../printed/blocks.ts";
import { statedIn } from "../printed/stated.ts";

/* A note that has no block of the plugin's: stat blocks in its text, or a sheet in its properties and fields. */

export interface Note {
  file: string | undefined;
  title: unknown;
  front: Document | undefined;
  properties: Record<string, unknown>;
  /** The lines after its front matter, and the number of the first. */
  body: readonly string[];
  firstLine: number;
}

/** Dataview's fields, "Level:: 5". A brew sets the same two colons apart from a label in bold. */
const FIELD = /^[>\s*-]*(\p{L}[\p{L}\d _]{0,40}):: *(\S.*)$/u;

/** "**Level:** 5", in a note that names its player. */
const LABEL = /^[>\s-]*\*\*(player|class|level|armou?r class|ac|hit points|hp)(?:\/\w+)?(?::\*\*|\*\*:) *(\S.*)$/i;

/** Properties that are written as lines of the text, where they make it a character's, and the text without them. */
function fieldsIn(body: readonly string[]): [fields: Record<string, unknown> | undefined, text: string] {
  const written = (pattern: RegExp): [string, string][] =>
    body.slice(0, FILE_LIMITS.columns).flatMap((line) => {
      const [, key, value] = pattern.exec(line) ?? [];
      return key ? [[key, bare(value)]] : [];
    });
  const without = (pattern: RegExp): string => body.map((line) => (pattern.test(line) ? "" : line)).join("\n");
  const [fields, labels] = [written(FIELD), written(LABEL)];
  if (fields.some(([key]) => /^(?:player|level|class)$/i.test(key)))
    return [Object.fromEntries(fields), without(FIELD)];
  if (labels.filter(([key]) => /^player$/i.test(key)).length !== 1) return [undefined, body.join("\n")];
  const heading = body.find((line) => line.startsWith("# "))?.slice(2);
  const plain = labels.map(([key, value]) => [
    key,
    /^(?:class|level)$/i.test(key) ? value.replace(/ ?\(.*/, "") : value,
  ]);
  return [{ name: heading && bare(heading), ...Object.fromEntries(plain.reverse()) }, without(LABEL)];
}

export function foundInText({ file, title, front, properties, body, firstLine }: Note, rules: Ruleset): Found[] {
  const [fields, text] = fieldsIn(body);
  const printed = printedIn(text, firstLine, title);
  const [only, other] = printed;
  if (!(front || fields) || other || (only && !only.block)) return printed;
  const all = { ...fields, ...properties };
  const role = roleOf(all, file);
  const read = (): Creature | undefined => sheetIn(all, text, title, role, rules);
  const asSheet = (): Found[] => (front ? foundAt(front, [], read) : foundOnLine(1, read));
  const [own] = !only || valueAt(all, ["level"]) !== undefined ? asSheet() : [];
  if (!only?.block || (own && !own.slight)) return own ? [own] : [];
  const { block } = only;
  const notes = role === "pc" ? block.notes.filter((note) => !note.includes("role")) : block.notes;
  const challenge = block.challenge ?? valueAt(all, ["cr"]);
  return [{ ...only, block: { ...block, notes, role: role === "pc" ? role : block.role, challenge } }];
}

/** Properties as a sheet, with whatever the note's `text` adds to them. */
function sheetIn(
  properties: Record<string, unknown>,
  text: string,
  title: unknown,
  role: "pc" | "npc" | undefined,
  rules: Ruleset,
): Creature | undefined {
  // A template may gather its numbers under one key.
  const own = Object.entries(properties).flatMap(([key, value]) =>
    /^stats$/i.test(key) && isRecord(value) ? Object.entries(value) : [[key, value] as const],
  );
  const cells = (all: typeof own): Cell[] => all.map(([key, value]) => [key, columnOf(key, rules), value]);
  const alone = draftFlat(cells(own), rules);
  if (Object.values(alone.sheet).every((value) => value === undefined)) return undefined;
  const notes: string[] = [];
  const draft = hasNumbers(alone.sheet) ? draftFlat(cells([...own, ...statedIn(text, notes)]), rules) : alone;
  const sheet = {
    ...draft.sheet,
    name: draft.sheet.name ?? title,
    role: draft.sheet.role ?? (role === "npc" ? role : undefined),
  };
  return { draft: { ...draft, sheet, notes: [...notes, ...draft.notes] }, slight: !hasNumbers(sheet) };
}

/** Whose a note is, by what it says, how it is tagged or where it is filed. */
function roleOf(properties: Record<string, unknown>, file = ""): "pc" | "npc" | undefined {
  const [role, player, ...tags] = ["role", "player", "tags", "type", "noteicon"].map((key) =>
    valueAt(properties, [key]),
  );
  if (player || plainValue("role", role) === "pc") return "pc";
  if (isGmsWord([tags, file.split(/[\\/]/).slice(-3, -1)])) return "npc";
  return /\b(?:pc|player|character|party)\b/i.test(`${tags}`) ? "pc" : undefined;
}
