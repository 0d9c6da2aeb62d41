import { attempt, CheckwrightError } from "../../base/error.ts";
import { nameKey } from "../../base/names.ts";
import { isRecord } from "../../rules/fields.ts";
import { valueAt } from "../../rules/layers.ts";
import { bare } from "../../rules/prose/phrases.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { type Document, FILE_LIMITS, refuseOversize, refuseTooMany } from "../document.ts";
import { isGmsWord } from "../draft.ts";
import { columnOf } from "../flat/columns.ts";
import { type Cell, draftFlat, hasNumbers } from "../flat/draft.ts";
import { plainValue } from "../flat/values.ts";
import { type Creature, type Found, foundAt, foundOnLine } from "../found.ts";
import { readDocuments } from "../json.ts";
import { printedIn } from "../printed/blocks.ts";
import { statedIn } from "../printed/stated.ts";
import { isStatblock, obsidianBlock, onlyShows } from "./statblock.ts";

/** The opening of a stat block, which may stand in a callout or a list. */
export const FENCE = /^([> \t]*)(`{3,}|~{3,})\s*statblock\s*$/i;

/** The plugin takes links out before it reads the YAML, in which their brackets would begin a list. */
function unlinked(lines: readonly string[]): string {
  return lines
    .join("\n")
    .replace(/!?\[\[(?!["'\s\d])(?:[^\]|\n]{0,200}\|)?([^[\]\n]{1,200})\]\]/g, (_, shown: string) =>
      shown.replace(/#.*|^.*\/(?=\D)|:/g, ""),
    )
    .replace(/!?\[([^[\]\n]{0,200})\]\([^)\n]{0,300}\)/g, "$1");
}

function blocksOf(lines: readonly string[]): Document[] {
  const blocks: Document[] = [];
  for (let index = 0; index < lines.length; index++) {
    const [, indent = "", fence] = FENCE.exec(lines[index] as string) ?? [];
    if (!fence) continue;
    const start = index + 1;
    do index++;
    while (index < lines.length && !lines[index]?.replace(/^[> \t]*/, "").startsWith(fence));
    const body = lines
      .slice(start, index)
      .map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line.replace(/^[> \t]*$/, "")));
    blocks.push(...readDocuments(unlinked(body), start + 1));
  }
  return blocks;
}

const ABOUT_A_CREATURE = /^["']?(?:ac|hp|hd|stats|abilities|armou?r.class|hit.points)["']?:/im;

function frontMatter(lines: readonly string[]): [Document | undefined, body: number] {
  const first = lines.findIndex((line) => line.trim());
  const end =
    lines[first]?.trim() === "---"
      ? lines.findIndex((line, index) => index > first && /^(---|\.\.\.)\s*$/.test(line))
      : -1;
  if (end < 0) return [undefined, 0];
  const text = unlinked(lines.slice(first + 1, end));
  const read = attempt(() => readDocuments(text, first + 2));
  if (!(read instanceof CheckwrightError)) return isRecord(read[0]?.value) ? [read[0], end + 1] : [undefined, 0];
  // A brew draws lines with the same three dashes, and a template's front matter is no YAML until it is filled in.
  if (ABOUT_A_CREATURE.test(text)) throw read;
  return [undefined, 0];
}

/** Dataview's fields, "Level:: 5". A brew sets the same two colons apart from a label in bold. */
const FIELD = /^[>\s*-]*(\p{L}[\p{L}\d _]{0,40}):: *(\S.*)$/u;

/** A note: Fantasy Statblocks in code blocks or front matter, stat blocks in its text, or a sheet as its front matter. */
export function foundInNote(text: string, file: string | undefined, rules: Ruleset): Found[] {
  refuseOversize(text.length, FILE_LIMITS.yaml, "a note");
  const lines = text.split(/\r\n?|\n/);
  const [front, body] = frontMatter(lines);
  const properties = (front?.value ?? {}) as Record<string, unknown>;
  refuseTooMany(Object.keys(properties).length, FILE_LIMITS.columns, "properties");
  const title = properties.name ?? file?.replace(/^.*[\\/]|\.\w+$/g, "");
  const statblock = (document: Document): Found[] =>
    foundAt(document, [], (data) => {
      const block = isRecord(data) ? obsidianBlock(data, title) : undefined;
      return block && { block, onlyShows: onlyShows(data) };
    });

  const blocks = blocksOf(lines).flatMap(statblock);
  // A note with the numbers in its front matter often has a block that only shows them.
  const isOwn = front && (properties.stats ?? properties.abilities ?? properties.statblock === true);
  if (blocks.some((each) => !each.onlyShows) || (blocks.length > 0 && !isOwn))
    return [...blocks, ...besides(blocks, lines, body)];
  const inFront = front && isStatblock(properties) ? statblock(front) : [];
  if (inFront.length > 0) return inFront;
  const fields = lines.slice(body, body + FILE_LIMITS.columns).flatMap((line) => {
    const [, key, value] = FIELD.exec(line) ?? [];
    return key ? [[key, bare(value)] as const] : [];
  });
  const isSheet = fields.some(([key]) => /^(?:player|level|class)$/i.test(key));
  const all = isSheet ? { ...Object.fromEntries(fields), ...properties } : properties;
  const rest = lines
    .slice(body)
    .map((line) => (isSheet && FIELD.test(line) ? "" : line))
    .join("\n");
  const printed = printedIn(rest, body + 1, title);
  if (!front && !isSheet) return printed;
  const role = roleOf(all, file);
  const [only, other] = printed;
  if (other || (only && !only.block)) return printed;
  const read = (): Creature | undefined => sheetIn(all, rest, title, role, rules);
  const asSheet = (): Found[] => (front ? foundAt(front, [], read) : foundOnLine(1, read));
  const [own] = !only || valueAt(all, ["level"]) !== undefined ? asSheet() : [];
  if (!only?.block || (own && !own.slight)) return own ? [own] : [];
  const { block } = only;
  const notes = role === "pc" ? block.notes.filter((note) => !note.includes("role")) : block.notes;
  const challenge = block.challenge ?? valueAt(all, ["cr"]);
  return [{ ...only, block: { ...block, notes, role: role === "pc" ? role : block.role, challenge } }];
}

/** Creatures in a note's text, beside those in its code blocks. The text may only print one of those again. */
function besides(blocks: readonly Found[], lines: readonly string[], body: number): Found[] {
  const prose = lines
    .slice(body)
    .join("\n")
    .replace(/(`{3,}|~{3,})[\s\S]*?\1/g, (code) => code.replace(/[^\n]/g, ""));
  const known = new Set(blocks.flatMap(({ block }) => [nameKey(`${block?.name}`), `${block?.ac} ${block?.hp}`]));
  return printedIn(prose, body + 1).filter(
    ({ block }) => block && !known.has(nameKey(`${block.name}`)) && !known.has(`${block.ac} ${block.hp}`),
  );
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
