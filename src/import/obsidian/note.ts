import { attempt, CheckwrightError } from "../../base/error.ts";
import { nameKey } from "../../base/names.ts";
import { isRecord } from "../../rules/fields.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { type Document, FILE_LIMITS, refuseOversize, refuseTooMany } from "../document.ts";
import { type Found, foundAt } from "../found.ts";
import { readDocuments } from "../json.ts";
import { NAMELESS, printedIn } from "../printed/blocks.ts";
import { isStatblock, obsidianBlock, onlyShows } from "./statblock.ts";
import { foundInText } from "./text.ts";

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
  if (blocks.some((each) => !each.onlyShows) || (blocks.length > 0 && !isOwn)) return withProse(blocks, lines, body);
  const inFront = front && isStatblock(properties) ? statblock(front) : [];
  if (inFront.length > 0) return inFront;
  return foundInText({ file, title, front, properties, body: lines.slice(body), firstLine: body + 1 }, rules);
}

/** A row of a table or an infobox that gives a save, a skill's total or a defence. */
const ROW_OF_NUMBERS = /^[>\s]*\|[^|\n]*\b(?:saves?|saving|resist\w*|immun\w*|perception|stealth)\b[^|\n]*\|[^\n]*\w/im;

/** A note's code blocks, and the creatures in its text. The text may only print one of those again. */
function withProse(blocks: readonly Found[], lines: readonly string[], body: number): Found[] {
  const prose = lines
    .slice(body)
    .join("\n")
    .replace(/(`{3,}|~{3,})[\s\S]*?\1/g, (code) => code.replace(/[^\n]/g, ""));
  const known = new Set(blocks.flatMap(({ block }) => [nameKey(`${block?.name}`), `${block?.ac} ${block?.hp}`]));
  const others = printedIn(prose, body + 1).filter(
    ({ block }) =>
      block && block.name !== NAMELESS && !known.has(nameKey(`${block.name}`)) && !known.has(`${block.ac} ${block.hp}`),
  );
  const [only, second] = blocks;
  if (!only?.block || second || others.length > 0 || !ROW_OF_NUMBERS.test(prose)) return [...blocks, ...others];
  const notes = [
    ...only.block.notes,
    "Only its stat block is read, and not the saves, skills or defences in the note's tables.",
  ];
  return [{ ...only, block: { ...only.block, notes } }];
}
