import { attempt, CheckwrightError, refuse, within } from "../base/error.ts";
import { rulesOf } from "../rules/extend.ts";
import { isRecord } from "../rules/fields.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { listsAbilities, sheetOf } from "../rules/verify-sheet.ts";
import { draftRows } from "./csv.ts";
import { FILE_LIMITS, inFile, locating, refuseOversize, refuseTooMany } from "./document.ts";
import type { Draft, Imported } from "./draft.ts";
import { draftFoundry, isFoundry } from "./foundry/draft.ts";
import { readDocuments } from "./json.ts";
import { draftNote, FENCE } from "./note.ts";
import { draftDatabaseMonster, isDatabaseMonster } from "./srd-database.ts";
import { draftStatblock, isStatblock } from "./statblock.ts";

export interface ReadSheetsOptions {
  /** The file's name: its ending says what kind it is, and messages name it. Pasted text needs none. */
  file?: string;
  /** The rules to check the sheets against; `heroic` unless given. */
  rules?: unknown;
}

function kindOf(text: string, file = ""): "note" | "table" | "data" {
  if (/\.(md|markdown)$/i.test(file)) return "note";
  if (/\.(csv|tsv)$/i.test(file)) return "table";
  if (/\.(ya?ml|json)$/i.test(file) || /^\s*[[{]/.test(text)) return "data";
  const lines = text.slice(0, 100_000).split(/\r\n?|\n/);
  if (lines.some((line) => FENCE.test(line)) || (lines[0] === "---" && lines.includes("---", 1))) return "note";
  return lines.slice(0, 5).some((line) => /^[-\s{]*[\w$][\w ]{0,40}:(\s|$)|^#/.test(line)) ? "data" : "table";
}

function checked({ sheet: input, notes }: Draft, rules: Ruleset): Imported {
  const sheet = sheetOf(input, rules);
  const unused = !rules.proficiency.fields && listsAbilities(sheet);
  const note = `It lists abilities as proficiencies, which ${rules.name} does not use. For a save, write "dex save".`;
  return { sheet, notes: unused ? [...notes, note] : notes };
}

function readOne(data: unknown, rules: Ruleset): Imported {
  if (!isRecord(data)) return refuse("file", 'Expected a sheet: keys with values, such as "name: Brann".');
  const importer = isFoundry(data)
    ? draftFoundry
    : isDatabaseMonster(data)
      ? draftDatabaseMonster
      : isStatblock(data)
        ? draftStatblock
        : undefined;
  if (!importer) return checked({ sheet: data, notes: [] }, rules);
  const result = attempt(() =>
    checked(
      foreign(() => importer(data, rules)),
      rules,
    ),
  );
  // Its path is into the sheet that we made, not into the file, so the name has to show the way.
  return result instanceof CheckwrightError
    ? refuse(result.code, `${data.name ?? "This entry"}: ${result.message}`)
    : result;
}

/** Another tool's file can hold anything anywhere, and a wrong shape is bad input like any other. */
function foreign<T>(draft: () => T): T {
  try {
    return draft();
  } catch (error) {
    if (!(error instanceof TypeError || error instanceof RangeError)) throw error;
    return refuse("file", `Part of it is not shaped as that tool writes it (${error.message}).`);
  }
}

/** Every sheet in a file of any kind that we read, each with what could not be carried over. */
export function readSheets(source: string, { file, rules: given }: ReadSheetsOptions = {}): Imported[] {
  const rules = rulesOf(given);
  return inFile(file, () => {
    refuseOversize(source.length);
    const text = source.replace(/^\uFEFF/, "");
    const imported = text.trim() ? READERS[kindOf(text, file)](text, rules, file) : [];
    return imported.length > 0 ? imported : refuse("file", "There is no sheet in this.");
  });
}

const READERS: Record<ReturnType<typeof kindOf>, (text: string, rules: Ruleset, file?: string) => Imported[]> = {
  table: (text, rules) =>
    draftRows(text, rules).map((draft) => locating({ lineOf: () => draft.line }, () => checked(draft, rules))),
  note: (text, rules, file) =>
    foreign(() => draftNote(text, file?.replace(/^.*[\\/]|\.\w+$/g, ""), rules)).map(([draft, document]) =>
      locating(document, () => checked(draft, rules)),
    ),
  data(text, rules) {
    const documents = readDocuments(text);
    const count = documents.reduce((sum, { value }) => sum + (Array.isArray(value) ? value.length : 1), 0);
    refuseTooMany(count, FILE_LIMITS.sheets, "sheets");
    return documents.flatMap((document) =>
      locating(document, () => {
        const { value } = document;
        return Array.isArray(value)
          ? value.map((item, index) => within([index], () => readOne(item, rules)))
          : [readOne(value, rules)];
      }),
    );
  },
};
