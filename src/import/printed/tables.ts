import { DAMAGE_TYPES } from "../../dice/labels.ts";
import { abilityNamed } from "../../rules/abilities.ts";
import { bare } from "../../rules/prose/phrases.ts";

/* Markdown tables, each row as the line that a stat block would have in its place. */

const RULE = /^[>\s]*\|?\s*:?-+:?\s*\|[\s|:-]*$/;
const TOTAL = /^(?:1?d20 ?)?([+-] ?\d+)(?: to hit)?$/i;
const DAMAGE = /^(?:\d+ ?\()?\d*d(?!20\b)\d/i;
const RANGE = /^(?:(\d+ ?\/ ?\d+)|\d+|melee|(ranged)|self|touch) ?(?:ft\.?|feet|')?$/i;
const FIGURE = /^(?:AC|HP|armou?r class|hit (?:points|dice)|initiative|init|proficiency(?: bonus)?)$/i;

function cellsOf(row: string): string[] {
  return bare(row)
    .replace(/^[>\s]*\||\|$/g, "")
    .split("|")
    .map((cell) => cell.trim().replace(/^([+-]\d+) (?=\1)/, ""));
}

function attackIn([name = "", ...cells]: readonly string[]): string | undefined {
  const [total, damage] = [cells.find((cell) => TOTAL.test(cell)), cells.find((cell) => DAMAGE.test(cell))];
  if (!/^\p{L}/u.test(name) || FIGURE.test(name) || !cells.some((cell) => /\dd\d|\bDC ?\d/.test(cell)))
    return undefined;
  if (!total || !damage) return `**${name}.** ${cells.filter(Boolean).join(", ")}`;
  const type = cells.find((cell) => DAMAGE_TYPES.includes(cell.toLowerCase()));
  const isRanged = cells.some((cell) => RANGE.exec(cell)?.slice(1).some(Boolean));
  const rest = cells.filter((cell) => /\w/.test(cell) && ![total, damage, type].includes(cell) && !RANGE.test(cell));
  const hit = [[damage, type].join(" ").trim(), ...rest].join(". ");
  return `**${name}.** ${isRanged ? "Ranged" : "Melee"} Attack: ${TOTAL.exec(total)?.[1]} to hit. Hit: ${hit.replace(/\.?$/, ".")}`;
}

/** `title` is the heading above the table. */
function spelled(cells: readonly string[], header: readonly string[], title: string): string | undefined {
  if (header.filter(abilityNamed).length > 2 && /sav/i.test(title))
    return cells === header ? "" : `**Saves:** ${header.map((name, place) => `${name} ${cells[place]}`).join(", ")}`;
  if (header.some(abilityNamed)) return cells.join(" ").replace(/([+-]\d+) ?\(\+?(\d+)\)/g, "$2 ($1)");
  const isAcross = header.some((name) => FIGURE.test(name)) && !header.some((name) => /\d|name/i.test(name));
  if (isAcross)
    return cells === header
      ? ""
      : header.flatMap((name, place) => (cells[place] ? `${name}: ${cells[place]}` : [])).join(", ");
  const [name, total] = [cells.find((cell) => /^\p{L}{4}/u.test(cell)), cells.find((cell) => TOTAL.test(cell))];
  const list = /skill|sav/i.exec(`${header} ${title}`)?.[0].toLowerCase();
  const isTotal = name && total && list && !cells.some((cell) => DAMAGE.test(cell));
  return isTotal ? `**${list === "skill" ? "Skills" : "Saves"}:** ${name} ${total}` : attackIn(cells);
}

/** As many lines as were given. */
export function withTablesSpelledOut(lines: readonly string[]): string[] {
  let [header, title]: [string[] | undefined, string] = [undefined, ""];
  return lines.map((line, place) => {
    if (!line.includes("|")) {
      header = undefined;
      if (/\w/.test(line)) title = line.length < 40 ? line : "";
    }
    const begins = !header && line.includes("|") && RULE.test(lines[place + 1] ?? "");
    if (begins) header = cellsOf(line);
    const told = header && !RULE.test(line) ? spelled(begins ? header : cellsOf(line), header, title) : undefined;
    return told === undefined ? line : (/^[>\s]*/.exec(line)?.[0] ?? "") + told;
  });
}
