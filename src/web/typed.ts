export function toggled<T>(items: readonly T[], item: T): T[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}

/** "help, rope" as a list. */
export function listed(text: string | undefined): string[] {
  return (text ?? "")
    .split(",")
    .map((part) => part.trim())
    .filter(Boolean);
}

export function numberIn(label: string, text: string | undefined): number | undefined {
  if (text && !/^\d+$/.test(text)) throw new Error(`${label} has to be a whole number, and "${text}" is not.`);
  return text ? Number(text) : undefined;
}

/** "4 17" as faces. */
export function facesIn(text: string | undefined): number[] | undefined {
  return text?.match(/[^\s,]+/g)?.flatMap((face) => numberIn("Each die", face) ?? []);
}
