import { type Line, printable, span } from "../../base/text.ts";
import type { RulesSection } from "../../rules/words/ruleset.ts";
import type { Entry } from "../entry.ts";
import type { Seat } from "../state.ts";
import { entryFor } from "./log.ts";

const WRAPS = { strong: "**", success: "**", failure: "**", struck: "~~", die: "", faint: "" };

/** Escapes whatever Markdown or Obsidian would read as markup: links, embeds, tags, maths, comments and HTML. */
function escaped(text: string): string {
  return printable(text).replace(/[\\`*_[\]<>#|~$%^&!{}]|=(?==)|:(?=[:/])/g, "\\$&");
}

function inline(line: Line): string {
  const spans = line.map(({ text, tone }) =>
    tone && text.trim() ? WRAPS[tone] + escaped(text) + WRAPS[tone] : escaped(text),
  );
  return spans
    .join("")
    .trim()
    .replace(/ {2,}/g, " ")
    .replace(/^(\d+)([.)] )|^[-+]/, (mark, number, dot) => (number ? `${number}\\${dot}` : `\\${mark}`));
}

/** The log as a note for an Obsidian vault, piece by piece, with a heading for each day. */
export function* markdownOf(title: string, entries: Iterable<Entry>, seat: Seat): Generator<string> {
  yield `# ${escaped(title)}\n`;
  let day = "";
  for (const entry of entries) {
    const items = entryFor(entry, seat)?.items ?? [];
    const date = new Date(entry.at).toLocaleDateString("sv");
    if (items.length > 0 && date !== day) {
      day = date;
      yield `\n## ${day}\n\n`;
    }
    for (const { summary, details, secret } of items) {
      yield `- ${inline(summary)}${secret ? " *(GM only)*" : ""}\n${details.map((line) => `    - ${inline(line)}\n`).join("")}`;
    }
  }
}

export function rulesAsMarkdown(title: string, sections: readonly RulesSection[]): string {
  const parts = sections.map(({ title: heading, rules }) => {
    const items = rules.map(({ name, text }) => `- ${inline([span(`${name}.`, "strong"), span(` ${text}`)])}\n`);
    return `\n## ${heading}\n\n${items.join("")}`;
  });
  return `# ${escaped(title)}\n${parts.join("")}`;
}
