import { same } from "../base/same.ts";
import { isRecord, keyForm } from "./fields.ts";
/* House rules as they are written: keys in any spelling, laid one over another. */

export function valueAt(input: unknown, path: readonly PropertyKey[]): unknown {
  const inside = (value: unknown, step: PropertyKey): unknown => {
    if (typeof step === "number") return Array.isArray(value) ? value[step] : value;
    return isRecord(value)
      ? Object.entries(value).find(([key]) => keyForm(key) === keyForm(String(step)))?.[1]
      : undefined;
  };
  return path.reduce(inside, input);
}

/** Keys merge, at any depth and in any spelling; lists and plain values replace. */
export function merged(base: unknown, changes: unknown): unknown {
  if (!isRecord(base) || !isRecord(changes)) return changes;
  const result = new Map(Object.entries(base));
  const inherited = new Map([...result.keys()].map((key) => [keyForm(key), key]));
  for (const [written, value] of Object.entries(changes)) {
    const key = inherited.get(keyForm(written)) ?? written;
    result.set(key, merged(result.get(key), value));
  }
  return Object.fromEntries(result);
}

/** The first key to which two layers give different values. Their names and descriptions do not count. */
export function clashOf(a: unknown, b: unknown, path: readonly string[] = []): string | undefined {
  if (!isRecord(a) || !isRecord(b)) return same([a].flat(), [b].flat()) ? undefined : path.join(".");
  for (const [key, value] of Object.entries(a)) {
    const other = path.length === 0 && ["name", "text"].includes(keyForm(key)) ? undefined : valueAt(b, [key]);
    const clash = other === undefined ? undefined : clashOf(value, other, [...path, key]);
    if (clash) return clash;
  }
  return undefined;
}

/** A copy that lacks the deepest part of `path` that it had. */
export function withoutPart(input: unknown, [step, ...rest]: readonly PropertyKey[]): unknown {
  const isOn = (value: unknown): boolean => rest.length > 0 && valueAt(value, rest.slice(0, 1)) !== undefined;
  if (typeof step === "number" && !Array.isArray(input)) return isOn(input) ? withoutPart(input, rest) : null;
  const kept = (value: unknown): unknown[] => (isOn(value) ? [withoutPart(value, rest)] : []);
  if (Array.isArray(input)) return input.flatMap((item, place) => (place === step ? kept(item) : [item]));
  if (!isRecord(input)) return input;
  const isMeant = (key: string): boolean => keyForm(key) === keyForm(String(step));
  return Object.fromEntries(
    Object.entries(input).flatMap(([key, value]) => (isMeant(key) ? kept(value) : [value]).map((each) => [key, each])),
  );
}
