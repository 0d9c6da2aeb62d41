import Papa from "papaparse";
import { refuse } from "../base/error.ts";
import { abilityNamed } from "../rules/abilities.ts";
import { lookup } from "../rules/lookup.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { FILE_LIMITS, occurrences, refuseTooMany, unpasted } from "./document.ts";
import { isGmsWord } from "./draft.ts";
import { type Column, columnOf, columnsOf, isNameColumn } from "./flat/columns.ts";
import { draftFlat, hasNumbers } from "./flat/draft.ts";
import { type Found, foundOnLine } from "./found.ts";
import { isPrinted } from "./printed/blocks.ts";

const SEPARATORS = [",", ";", "\t", "|"];
const FURTHEST_HEADER = 50;
const LONGEST_HEADER = 50_000;
/** The most that a spreadsheet can save, empty cells and all. */
const [WIDEST_SHEET, LONGEST_SHEET] = [2 ** 14, 2 ** 20];

/** The header is the first line with a Name column, and the separator is the one that splits it best. */
function findHeader(lines: readonly string[]): { index: number; delimiter: string; cells: string[] } | undefined {
  const candidates = lines.flatMap((line, index) =>
    SEPARATORS.map((delimiter) => ({
      index,
      delimiter,
      cells: (Papa.parse<string[]>(line.slice(0, LONGEST_HEADER), { delimiter }).data[0] ?? []).filter((cell) =>
        cell.trim(),
      ),
    })),
  );
  const named = candidates.filter(({ cells }) => cells.some(isNameColumn));
  const [best] = named.toSorted(
    (a, b) =>
      Math.min(b.cells.length, 2) - Math.min(a.cells.length, 2) || a.index - b.index || b.cells.length - a.cells.length,
  );
  return best;
}

/** Whether pasted text is rows from a spreadsheet. */
export function isTable(text: string, rules: Ruleset): boolean {
  const lines = unpasted(text).split("\n", FURTHEST_HEADER);
  const header = findHeader(lines);
  const known = header?.cells.filter((cell) => typeof columnOf(cell, rules) === "object") ?? [];
  return header !== undefined && (known.length > 1 || !isPrinted(text));
}

/** A party is often kept with a column for each character, and "Level" and "AC" down the side. */
function upright(rows: Row[], rules: Ruleset): Row[] {
  const side = rows[0]?.cells.findIndex(isNameColumn) ?? 0;
  const isLabel = (name: string): unknown =>
    /^(level|ac|hp)$/i.test(name) || abilityNamed(name) || lookup(rules).skills.find(name);
  if (rows.slice(1, FURTHEST_HEADER).filter(({ cells }) => isLabel(cells[side] ?? "")).length < 2) return rows;
  refuseTooMany(rows.length, FILE_LIMITS.columns, "columns");
  const { line, cells: names } = rows[0] as Row;
  const turned = names.map((_, place) => ({ line, cells: rows.map(({ cells }) => cells[place] ?? "") }));
  return turned.slice(side).filter(({ cells }) => cells.some(Boolean));
}

function refuseAmbiguous(columns: Column[], rows: string[][], line: number): void {
  const marks = rows.flatMap((cells) =>
    cells.filter(
      (cell, place) =>
        cell &&
        typeof columns[place] === "object" &&
        "check" in columns[place] &&
        columns[place].check !== "initiative",
    ),
  );
  if (marks.includes("1") && marks.every((mark) => mark === "0" || mark === "1")) {
    refuse(
      "file",
      'The skills hold only 1 and 0, which could be ticks or totals. Write "x" for proficiency, or "+1" for a total.',
      { line },
    );
  }
}

interface Row {
  line: number;
  cells: string[];
}

/** A spreadsheet may save a million empty rows, so those are neither kept nor counted. */
function rowsOf(text: string, delimiter: string, firstLine: number): Row[] {
  const rows: Row[] = [];
  let line = firstLine;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    fastMode: false,
    step({ data, errors: [error] }) {
      if (error) refuse("file", `This is not valid CSV: ${error.message}.`, { line });
      if (data.length > WIDEST_SHEET) refuseTooMany(data.length, FILE_LIMITS.columns, "columns");
      const whole = data.join("");
      if (whole.trim()) rows.push({ line, cells: data.map((cell) => cell.trim()) });
      refuseTooMany(rows.length - 1, FILE_LIMITS.sheets, "rows");
      line += occurrences(whole, "\n") + 1;
    },
  });
  return rows;
}

/** A party or bestiary from a spreadsheet: one row for each character. */
export function foundInTable(written: string, rules: Ruleset, file = ""): Found[] {
  for (const end of "\r\n")
    if (occurrences(written, end) > LONGEST_SHEET) refuseTooMany(Infinity, FILE_LIMITS.sheets, "rows");
  refuseTooMany(occurrences(written, SEPARATORS.join("")), FILE_LIMITS.cells, "cells");
  // Where the names run along the top, the corner is often left empty.
  const text = unpasted(written)
    .trimEnd()
    .replace(/^(?=([,;\t])[^\n]*\w[^\n]*\n(?:[^\n]*\n){0,20}?(?:AC|HP|Level)\1)/i, "Name");
  const lines = text.split("\n", FURTHEST_HEADER);
  const { index, delimiter } =
    findHeader(lines) ?? refuse("file", 'No row names the columns. The header needs a "Name" column.', { line: 1 });
  const above = lines.slice(0, index).reduce((sum, line) => sum + line.length + 1, 0);
  const [head, ...rows] = upright(rowsOf(text.slice(above), delimiter, index + 1), rules);
  const headers = head?.cells ?? [];
  refuseTooMany(headers.filter(Boolean).length, FILE_LIMITS.columns, "columns");
  const columns = columnsOf(headers, rules);
  refuseAmbiguous(
    columns,
    rows.map(({ cells }) => cells),
    index + 1,
  );
  const scored = [...columns.entries()].flatMap(([place, column]) =>
    typeof column === "object" && "ability" in column ? place : [],
  );
  const amongScores =
    rows.filter(({ cells }) => scored.some((place) => Number(cells[place]) > 10)).length * 2 > rows.length;

  return rows.flatMap(({ line, cells }) =>
    foundOnLine(line, () => {
      if (cells.join() === headers.join()) return undefined;
      if (cells.slice(headers.length).some(Boolean))
        refuse("file", `This row has more cells than the header. Put quotes around a value that holds "${delimiter}".`);
      const draft = draftFlat(
        columns.map((column, place) => [headers[place] || `column ${place + 1}`, column, cells[place]]),
        rules,
        amongScores,
      );
      const { name } = draft.sheet;
      if (isGmsWord(file.replace(/.*[\\/]/, ""))) draft.sheet.role ??= "monster";
      if (!name) refuse("file", "This row has no name.");
      if (/^(grand )?totals?:?$|^(sum|average)$/i.test(`${name}`))
        refuse("file", `"${name}" looks like a row of totals, not a character.`);
      if (cells.filter(Boolean).length === 1 && headers.filter(Boolean).length > 1)
        draft.notes.push(`Line ${line} has only a name. If it is a remark, remove it.`);
      return { draft, slight: !hasNumbers(draft.sheet) };
    }),
  );
}
