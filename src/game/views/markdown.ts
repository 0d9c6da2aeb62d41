import { type Line, printable, span } from "../../base/text.ts";
import type { RulesSection } from "../../rules/words/ruleset.ts";
import type { Entry } from "../entry.ts";
import type { Seat } from "../state.ts";
import { logFor } from "./log.ts";
import { fatesIn } from "./standing.ts";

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

/** The log as a note for an Obsidian vault, piece by piece, with a heading for each day. It is `read` twice. */
export function* markdownOf(title: string, read: () => Iterable<Entry>, seat: Seat): Generator<string> {
  const fateOf = fatesIn(logFor(read(), seat));
  yield `# ${escaped(title)}\n`;
  let day = "";
  for (const { id, at, items } of logFor(read(), seat)) {
    const date = new Date(at).toLocaleDateString("sv");
    if (date !== day) yield `\n## ${date}\n\n`;
    day = date;
    for (const [place, { summary, details, secret }] of items.entries()) {
      const fate = fateOf(id, place);
      const line = fate
        ? `~~${inline(summary)}~~ *(${fate === "undone" ? fate : "told again below"})*`
        : inline(summary);
      yield `- ${line}${secret ? " *(GM only)*" : ""}\n${details.map((each) => `    - ${inline(each)}\n`).join("")}`;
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
