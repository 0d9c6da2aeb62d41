import { refuse } from "../base/error.ts";
import { isRecord } from "../rules/fields.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { type Document, FILE_LIMITS, locating, refuseOversize, refuseTooMany } from "./document.ts";
import type { Draft } from "./draft.ts";
import { columnOf, draftFlat } from "./flat.ts";
import { readDocuments } from "./json.ts";
import { draftStatblock, isStatblock } from "./statblock.ts";

/** The opening of a stat block, which may stand in a callout or a list. */
export const FENCE = /^([> \t]*)(`{3,}|~{3,})\s*statblock\s*$/i;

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
    blocks.push(...readDocuments(body.join("\n"), start + 1));
  }
  return blocks;
}

/** An Obsidian note: Fantasy Statblocks in code blocks or front matter, or our own sheet as its front matter. */
export function draftNote(text: string, title: string | undefined, rules: Ruleset): [Draft, Document][] {
  refuseOversize(text.length, FILE_LIMITS.yaml, "a note");
  const lines = text.split(/\r\n?|\n/);
  const first = lines.findIndex((line) => line.trim());
  const end =
    lines[first]?.trim() === "---"
      ? lines.findIndex((line, index) => index > first && /^(---|\.\.\.)\s*$/.test(line))
      : -1;
  const [front] = end < 0 ? [] : readDocuments(lines.slice(first + 1, end).join("\n"), first + 2);
  const properties = isRecord(front?.value) ? front.value : {};
  refuseTooMany(Object.keys(properties).length, FILE_LIMITS.columns, "properties");
  const name = properties.name ?? title;
  const statblock = (document: Document): [Draft, Document] => [
    locating(document, () => draftStatblock({ name, ...(isRecord(document.value) ? document.value : {}) }, rules)),
    document,
  ];

  const blocks = blocksOf(lines);
  // A note with the numbers in its front matter often has a block that only shows them.
  const full = blocks.filter(({ value }) => isRecord(value) && (value.stats !== undefined || value.ac !== undefined));
  const inFront = front && isStatblock(properties) && (properties.stats !== undefined || blocks.length === 0);
  if (full.length > 0 || (blocks.length > 0 && !inFront && properties.abilities === undefined))
    return blocks.map(statblock);
  if (!front) return refuse("file", "This note has no front matter and no statblock code block.");
  if (inFront) return [statblock(front)];

  const draft = locating(front, () =>
    draftFlat(Object.entries(properties).map(([key, value]) => [key, columnOf(key, rules), value])),
  );
  if (Object.keys(draft.sheet).length === 0)
    refuse("file", "This note's front matter holds no sheet: it has no name, scores, AC or hit points.", {
      line: first + 1,
    });
  return [[{ ...draft, sheet: { name, ...draft.sheet } }, front]];
}
