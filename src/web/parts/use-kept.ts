import { useState } from "preact/hooks";

const kept = new Map<string, unknown>();

/** State that outlasts its part of the page, so that what was typed is still there after a look at another. */
export function useKept<T>(key: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState(kept.has(key) ? (kept.get(key) as T) : initial);
  const keep = (next: T): void => {
    kept.set(key, next);
    setValue(next);
  };
  return [value, keep];
}

export function forget(key: string): void {
  kept.delete(key);
}
