import { bare } from "../../rules/prose/phrases.ts";
import { spelledOut } from "./shorthand.ts";
import { withTablesSpelledOut } from "./tables.ts";

/* Text from a page, a PDF or a brew, as plain lines. What its Markdown said of each line is kept beside it. */

export interface Line {
  number: number;
  text: string;
  heading: boolean;
  /** What it begins with in bold, which is a label or a passage's name. */
  lead: string | undefined;
  /** An empty line or a rule comes before it, or it is an item of a list. */
  apart: boolean;
  /** The frame of a stat block has closed since the line before. */
  outside: boolean;
}

const LONGEST_LINE = 20_000;

function withoutMarkup(text: string): string {
  return text
    .replace(/<!--[^\0]{0,2000}?-->|<style[^\0]{0,50000}?<\/style>/g, (comment) => comment.replace(/[^\n]/g, ""))
    .replace(/<\/?(?:b|strong)>/g, "**")
    .replace(/<h[1-6]\b[^<>\n]{0,500}>/g, "# ")
    .replace(/<div\b[^<>\n]{0,500}>/g, "{{ ")
    .replaceAll("</div>", "}}")
    .replace(/\\(?=[-+*_])/g, "")
    .replace(/<\/?[a-z][^<>\n]{0,500}>|&(?:nbsp|e[mn]sp);|!\[[^\]\n]{0,200}\]\([^)\n]{0,300}\)/gi, " ")
    .replace(/&(?:ndash|minus);|-?\u00ad?[\u2010\u2011]/g, "-")
    .replace(/\u00ad(?=\n)/g, "-")
    .replace(/[\u00ad\u200b]|[^\P{Cc}\s](?:\[[\d;]*m)?/gu, "")
    .normalize("NFKC");
}

export function linesOf(text: string, firstLine: number): Line[] {
  const lines: Line[] = [];
  let [apart, outside, quoted, depth] = [false, false, false, 0];
  const all = withoutMarkup(text.replace(/\r\n?/g, "\n")).split("\n");
  for (const [place, written] of withTablesSpelledOut(
    all.map((line) => line.slice(0, LONGEST_LINE).trim()),
  ).entries()) {
    apart ||= /^[>\s]*[-*+•] +\p{L}/u.test(written) && !quoted;
    const inner = written
      .replace(/^[>\s]*(?:\[![^\]]*\][+-]? ?)?(?:[-*+•] +(?![\dd]+[) ]))?/, "")
      .replace(/\{\{[\w,:-]*|\}\}|^\\\w+.*|::/g, " ")
      .trim();
    const plain = bare(inner.replace(/^#+/, "").replace(/[|\\]/g, " "));
    // A table's rows may be left out of the quotation that is a brew's frame.
    const isQuoted = written.startsWith(">") || (quoted && !apart && written !== "" && !written.startsWith("#"));
    depth = Math.max(depth + written.split("{{").length - written.split("}}").length, 0);
    outside ||= (written === "}}" && depth === 0) || (quoted && !isQuoted && /\w/.test(plain));
    if (!/[\p{L}\d]/u.test(plain) || /^```/.test(inner)) {
      apart = true;
      continue;
    }
    const lead = /^[*_]*(?:\*\*|__)([^*_]{1,100})[*_]{2}/.exec(inner)?.[1]?.trim();
    for (const [nth, part] of (lead ? [plain] : spelledOut(plain)).entries())
      lines.push({
        number: firstLine + place,
        text: part,
        heading: inner.startsWith("#") || /^>\s*\[!/.test(written),
        lead: lead && bare(lead),
        apart,
        outside: outside && nth === 0,
      });
    [apart, outside, quoted] = [false, false, isQuoted];
  }
  return lines;
}

/** Lines as one text, with the words that their ends have broken made whole. */
export function joined(lines: readonly string[]): string {
  return lines
    .join("\n")
    .replace(/(?<=[a-z])-\n(?=[a-z])/g, "")
    .replace(/(?<=-)\n/g, "")
    .replaceAll("\n", " ");
}
