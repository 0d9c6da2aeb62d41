import type { Sheet } from "../rules/sheet.ts";

/** A sheet as an importer made it, before it is checked. */
export interface Draft {
  sheet: Record<string, unknown>;
  notes: string[];
  challenge?: unknown;
  /** Its totals were copied from a character's sheet, where they have the bonuses of its features in them. */
  totalsHoldFeatures?: boolean;
}

export interface Imported {
  sheet: Sheet;
  /** What could affect a check, and was not understood or could not be worked out. */
  notes: string[];
  /** Its challenge rating, such as "1/4", where the file gives one. */
  challenge?: string;
}

/** Other tools' data, whose shape nothing promises. The sheet that comes of it is checked in full. */
// biome-ignore lint/suspicious/noExplicitAny: every path into it is optional, and the result is validated
export type Loose = any;

export function listOf(value: Loose): readonly Loose[] {
  if (Array.isArray(value)) return value.includes(null) ? value.filter((item) => item !== null) : value;
  return typeof value === "object" && value !== null ? listOf(Object.values(value)) : [];
}

export function unlessEmpty<T extends object>(value: T): T | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}

/** A name unlike any in `taken`. */
export function distinct(name: string, taken: readonly { name?: unknown }[]): string {
  let result = name.slice(0, 95);
  for (let count = 2; taken.some((item) => `${item.name}`.toLowerCase() === result.toLowerCase()); count++)
    result = `${name.slice(0, 95)} ${count}`;
  return result;
}

/** 0.25, "1/4 (50 XP)" and "¼" are all 0.25. */
export function challengeValue(challenge: unknown): number | undefined {
  const text = `${challenge}`.normalize("NFKC").replace("⁄", "/").replace(/^0,/, "0.");
  const [, whole, part] = /^\s*(?:CR ?)?(\d*\.?\d+)(?:\/([248]))?(?:\s*$|\s*\(|\s+[a-z])/i.exec(text) ?? [];
  return whole === undefined ? undefined : Number(whole) / Number(part ?? 1);
}

export function challengeText(challenge: unknown): string | undefined {
  const value = challengeValue(challenge);
  return value === undefined ? undefined : value > 0 && value < 1 ? `1/${Math.round(1 / value)}` : `${value}`;
}

/** SRD: where a monster has no level as a caster, its cantrips go by its challenge rating. */
export function levelByChallenge(challenge: unknown): number | undefined {
  const value = challengeValue(challenge) ?? 0;
  return value > 1 ? Math.min(Math.floor(value), 20) : undefined;
}

export function proficiencyByChallenge(challenge: unknown): number | undefined {
  const value = challengeValue(challenge);
  return value === undefined ? undefined : 2 + Math.floor(Math.max(value - 1, 0) / 4);
}

export function addNote(notes: string[], label: string, items: readonly string[]): void {
  if (items.length > 0) notes.push(`${label}: ${[...new Set(items)].join(", ")}.`);
}

/** The keys of `data` that hold something, and that are not among those that `known` matches. */
export function strayKeys(data: Loose, known: RegExp): string[] {
  const isEmpty = (value: unknown): boolean =>
    !value || (typeof value === "object" && Object.keys(value).length === 0) || /^[\s—–-]*$/.test(`${value}`);
  return Object.keys(data).filter((key) => !known.test(key) && !isEmpty(data[key]));
}

/** A folder, a tag or a heading that says whose a creature is. Nobody's secrets should reach phones for want of a role. */
export function isGmsWord(words: unknown): boolean {
  return /\b(?:npcs?|monsters?|bestiary|enem(?:y|ies)|villains?|creatures?|encounters?)\b/i.test(
    `${words}`.replaceAll("_", " "),
  );
}
