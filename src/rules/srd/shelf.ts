import { distance } from "fastest-levenshtein";
import { refuse } from "../../base/error.ts";
import { remember } from "../../base/memo.ts";
import { nameKey, nearest } from "../../base/names.ts";
import { effectSchema, spellSchema, type WrittenAction, type WrittenEffect } from "../effect.ts";
import { type Effect, readEffect, readSpell } from "../kinds.ts";
import { EDITIONS, type Edition } from "../ruleset.ts";
import { validated } from "../validate.ts";
import { srdEffects } from "./effects.ts";
import { highSpells } from "./high-spells.ts";
import { lowSpells } from "./low-spells.ts";
import { MAGICAL } from "./magical.ts";
import { MARTIAL } from "./martial.ts";
import { originFeatures } from "./origins.ts";
import type { Entries, Groups } from "./parts.ts";
import { textOnlyFeatures, textOnlySpells } from "./text-only.ts";
import { traits } from "./traits.ts";

/* The SRDs' features and spells. An entry is read only when something names it, so a plain check pays for none. */

export const SECTIONS = ["features", "effects", "spells"] as const;
export type Section = (typeof SECTIONS)[number];

const FEATURES: Groups = {
  other: textOnlyFeatures,
  "monster traits": traits,
  ...MARTIAL,
  ...MAGICAL,
  "species and feats": originFeatures,
};

/** Whom each feature comes with. */
export function featureGroups(edition: Edition): Map<string, string> {
  return new Map(
    Object.entries(FEATURES).flatMap(([group, entries]) => Object.keys(entries(edition)).map((name) => [name, group])),
  );
}

const CATALOGUES: Record<Section, (edition: Edition) => Entries> = {
  features: (edition) => Object.assign({}, ...Object.values(FEATURES).map((group) => group(edition))),
  effects: srdEffects,
  spells: (edition) => ({ ...textOnlySpells(edition), ...lowSpells(edition), ...highSpells(edition) }),
};

const catalogue = remember((section) =>
  remember((edition) => {
    const entries = Object.entries(CATALOGUES[section as Section](edition as Edition));
    return new Map(entries.flatMap(([name, data]) => (data ? [[nameKey(name), { name, data }] as const] : [])));
  }),
);

/** "Fighting Style: Archery" is Archery, and "Melf's Acid Arrow" is Acid Arrow. */
function entryFor(section: Section, edition: Edition, name: string): { name: string; data: object } | undefined {
  const entries = catalogue(section)(edition);
  return entries.get(nameKey(name)) ?? entries.get(nameKey(name.replace(/^[^:]+:|^\w+['’]s /, "")));
}

export function srdNames(section: Section, edition: Edition): string[] {
  return [...catalogue(section)(edition).values()].map(({ name }) => name);
}

/** An entry as a file would have it. */
export function srdEntry(
  section: Section,
  edition: Edition,
  name: string,
): { name: string; written: WrittenEffect | WrittenAction } | undefined {
  const entry = entryFor(section, edition, name);
  return (
    entry && { name: entry.name, written: validated(section === "spells" ? spellSchema : effectSchema, entry.data) }
  );
}

const readOnce = new WeakMap<object, Effect>();

function effectFor(section: Section, edition: Edition, wanted: string): Effect | undefined {
  const entry = entryFor(section, edition, wanted);
  if (!entry) return undefined;
  const { name, data } = entry;
  const effect =
    readOnce.get(entry) ??
    (section === "spells"
      ? readSpell(name, validated(spellSchema, data))
      : readEffect(name, validated(effectSchema, data), section === "effects" ? "given" : "innate"));
  readOnce.set(entry, effect);
  return effect;
}

/** Among hundreds of names, many are near each other and mean something else, so only a slip of the hand counts. */
function slipFor(name: string, known: readonly string[]): string | undefined {
  const key = nameKey(name);
  const letters = (text: string): string => [...text].sort().join("");
  const isSlip = (other: string): boolean =>
    distance(key, other) <= Math.ceil((key.length + 1) / 7) ||
    letters(key) === letters(other) ||
    (key.length > 4 && other.startsWith(`${key} `));
  return (
    nearest(
      name,
      known.filter((each) => isSlip(nameKey(each))),
    ) ?? known.find((each) => isSlip(nameKey(each)))
  );
}

function wayOut(sections: readonly Section[], edition: Edition, name: string, known: readonly string[]): string {
  const other = EDITIONS.find((each) => sections.some((section) => entryFor(section, each, name)));
  const forSpells = sections.includes("spells");
  if (other) return `It is in SRD ${other}, and these rules follow ${edition}. "checkwright rules" prints it, to copy.`;
  if (entryFor(forSpells ? "features" : "spells", edition, name))
    return forSpells
      ? 'It is a feature: list it under "effects".'
      : 'It is a spell: list it under "spells", and cast it with "act".';
  const slip = slipFor(name, known);
  if (slip) return `Did you mean "${slip}"?`;
  return forSpells
    ? `The SRD's spells up to level 5 are built in. Write another as { name: ${name}, level: 6, save: dex, damage: 10d6 fire, half: true }.`
    : '"checkwright rules --list" names those that are built in, and you can write your own.';
}

export interface Shelf<T> {
  names(): string[];
  find(name: string): T | undefined;
  refuse(what: string, name: string, known: readonly string[]): never;
}

/** Of two sections that have one name, the first is meant. */
export function shelfOf(edition: Edition, sections: readonly Section[]): Shelf<Effect> {
  return {
    names: () => sections.flatMap((section) => srdNames(section, edition)),
    find: (name) =>
      sections.reduce<Effect | undefined>((found, section) => found ?? effectFor(section, edition, name), undefined),
    refuse: (what, name, known) =>
      refuse("unknown-name", `Unknown ${what} "${name}". ${wayOut(sections, edition, name, known)}`),
  };
}
