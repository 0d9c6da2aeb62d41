import { attempt, CheckwrightError, refuse } from "../base/error.ts";
import { type Document, FILE_LIMITS, occurrences, refuseTooMany } from "./document.ts";
import { readYaml } from "./yaml.ts";

/** Above this, JSON is read as JSON alone, which is much quicker but knows no lines. */
const LARGE = 100_000;

export function readJson(text: string): unknown {
  const { values, collections } = FILE_LIMITS.json;
  if (text.length > collections) {
    refuseTooMany(occurrences(text, "[{"), collections, "lists and records");
    refuseTooMany(occurrences(text, ","), values, "values");
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec(`${error}`)?.[1];
    const line = position ? occurrences(text.slice(0, Number(position)), "\n") + 1 : undefined;
    return refuse("file", `This is not valid JSON: ${(error as Error).message}`, { line });
  }
}

/** Every document in YAML or JSON text. `firstLine` is where the text starts in its file. */
export function readDocuments(text: string, firstLine = 1): Document[] {
  if (text.length <= LARGE || !/^\s*[[{]/.test(text)) return readYaml(text, firstLine);
  const lineOf = (path: readonly PropertyKey[]): number | undefined => {
    const documents = attempt(() => readYaml(text, firstLine));
    return documents instanceof CheckwrightError ? undefined : documents[0]?.lineOf(path);
  };
  return [{ value: readJson(text), lineOf }];
}
