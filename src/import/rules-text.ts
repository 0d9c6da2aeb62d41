import { attempt, refuse } from "../base/error.ts";
import { same } from "../base/same.ts";
import { isRecord, keyForm } from "../rules/fields.ts";
import { valueAt } from "../rules/layers.ts";
import { readDocuments } from "./json.ts";
import { writeYaml } from "./yaml.ts";

/* Changing the text of house rules for a form, with as much as can be of it left as it was written. */

function writtenIn(text: string): Record<string, unknown> {
  const value = readDocuments(text)[0]?.value ?? {};
  return isRecord(value) ? value : refuse("file", "The text has to be keys with values.");
}

/** What the text itself says at a path, whatever its spelling. */
export function writtenAt(text: string, path: readonly string[]): unknown {
  return valueAt(writtenIn(text), path);
}

function withPart(input: unknown, [step, ...rest]: readonly string[], value: unknown): unknown {
  if (step === undefined) return value;
  const entries = Object.entries(isRecord(input) ? input : {});
  const [key, old] = entries.find(([each]) => keyForm(each) === keyForm(step)) ?? [step];
  const changed = Object.entries({ ...Object.fromEntries(entries), [key]: withPart(old, rest, value) }).filter(
    ([, each]) => each !== undefined,
  );
  return changed.length > 0 ? Object.fromEntries(changed) : undefined;
}

/** Sets a value, or with undefined takes it out. Only the lines of its outermost key are written anew. */
export function withValue(text: string, path: readonly string[], value: unknown): string {
  const wanted = withPart(writtenIn(text), path, value) ?? {};
  const [top = ""] = path;
  const part = Object.entries(wanted).filter(([key]) => keyForm(key) === keyForm(top));
  const lines = part.length > 0 ? writeYaml(Object.fromEntries(part)) : "";
  const block = new RegExp(`^${top}\\s*:.*(?:\\n[ \\t-].*)*\\n?`, "im");
  const edited = block.test(text) ? text.replace(block, () => lines) : `${text.trimEnd()}\n${lines}`;
  // JSON, anchors and the like are not laid out in lines.
  return same(
    attempt(() => writtenIn(edited)),
    wanted,
  )
    ? edited
    : writeYaml(wanted);
}

/** The names in its `extends` line. */
export function extendedIn(text: string): string[] {
  return [writtenAt(text, ["extends"]) ?? []].flat().flatMap((each) => `${each}`.split(/\s*[,+]\s*/));
}
