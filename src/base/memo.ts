/** Remembers a pure function of a string. The memory is emptied when full, so input cannot grow it. */
export function remember<T>(compute: (text: string) => T, capacity = 1000): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let value = known.get(text);
    if (value === undefined) {
      value = compute(text);
      if (known.size >= capacity) known.clear();
      known.set(text, value);
    }
    return value;
  };
}

/** Remembers a pure function of an immutable object for as long as that object lives. */
export function rememberFor<K extends object, T>(compute: (key: K) => T): (key: K) => T {
  const known = new WeakMap<K, T>();
  // Most calls repeat the last one, and a comparison is much quicker than a lookup.
  let lastKey: K | undefined;
  let lastValue: T | undefined;
  return (key) => {
    if (key === lastKey) return lastValue as T;
    let value = known.get(key);
    if (value === undefined) {
      value = compute(key);
      known.set(key, value);
    }
    lastKey = key;
    lastValue = value;
    return value;
  };
}

/** Whether something made from `before` still holds: each of its immutable sources is the very same one. */
export function sameSources(before: readonly unknown[], now: readonly unknown[]): boolean {
  return before.every((source, place) => source === now[place]);
}
