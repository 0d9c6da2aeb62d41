import { refuse } from "../../base/error.ts";
import { sameName } from "../../base/names.ts";
import { isRecord, numeric } from "../../rules/fields.ts";
import { bare, readTotals } from "../../rules/prose/phrases.ts";
import type { Written } from "../../rules/prose/results.ts";
import type { Loose } from "../draft.ts";
import type { Listed } from "./traits.ts";

/* A printed stat block, whichever tool it came from. Each source is only an adapter to this. */

export interface Passage {
  name: string;
  text: string;
  /** An attack's total and damage, where the source has them apart from the text. */
  toHit?: number;
  damage?: string;
  /** What it costs, where the source has that apart from the name. */
  price?: Written;
  /** A caster's spells, where the text does not list them. */
  spells?: Listed[];
}

export const SECTIONS = [
  "traits",
  "spells",
  "actions",
  "bonus_actions",
  "reactions",
  "legendary_actions",
  "mythic_actions",
  "lair_actions",
] as const;
export type Section = (typeof SECTIONS)[number];
export type Passages = Partial<Record<Section, Passage[]>>;

export type Totals = [name: string, total: unknown][];

export interface Lists {
  saves?: Totals;
  skills?: Totals;
  resists?: string[];
  /** Conditions may be among them, as in SRD 5.2. */
  immune?: string[];
  vulnerable?: string[];
  conditions?: string[];
}

export interface StatBlock extends Lists {
  name: unknown;
  challenge?: unknown;
  /** A monster unless given. */
  role?: unknown;
  ac?: unknown;
  hp?: unknown;
  proficiency?: unknown;
  initiative?: unknown;
  /** Its passive Perception, which only checks the other figures. */
  passive?: unknown;
  scores?: readonly unknown[];
  passages: Passages;
  notes: string[];
  descent?: Descent;
}

/** How a block builds on others. Its own passages take the place of those of the same name. */
export interface Descent {
  /** The first of them wins. */
  parents: string[];
  /** Sections of which nothing is inherited. */
  replaced: Section[];
  removed: Passages;
  added: Lists & { passages: Passages };
}

/** The block with all that it inherits. `line` are its heirs so far, so that a circle is seen. */
export function inherited(
  block: StatBlock,
  find: (name: string, heir: StatBlock) => StatBlock | undefined,
  line: readonly StatBlock[] = [],
): StatBlock {
  const { descent } = block;
  if (!descent) return block;
  if (line.includes(block) || line.length > MOST_GENERATIONS) refuse("file", "It builds on itself.");
  const found = descent.parents.map((name) => find(name, block));
  const missing = descent.parents.filter((_, place) => !found[place]).join(" and ");
  const parents = found.flatMap((parent) => (parent ? inherited(parent, find, [...line, block]) : []));
  const whole = [...parents.toReversed(), block].reduce(laidOver);
  if (missing && !(whole.scores && whole.ac !== undefined))
    refuse(
      "file",
      `This block only refers to ${missing}, whose numbers are not in it. Read it with the folder that has them.`,
    );
  // A note may name itself, to show its own numbers.
  const isLacking = missing && !sameName(missing, `${block.name}`);
  const passages = SECTIONS.map((section) => {
    const kept = descent.replaced.includes(section) ? block.passages[section] : whole.passages[section];
    return [section, [...without(kept, descent.removed[section]), ...(descent.added.passages[section] ?? [])]];
  });
  const { passages: _, ...added } = descent.added;
  const lists = Object.entries(added).map(([key, more = []]) => [key, [...(whole[key as keyof Lists] ?? []), ...more]]);
  return {
    ...whole,
    ...Object.fromEntries(lists),
    passages: Object.fromEntries(passages),
    notes: [...new Set(whole.notes), ...(isLacking ? [`Whatever it inherits from ${missing} is not here.`] : [])],
    descent: undefined,
  };
}

const MOST_GENERATIONS = 8;

function without(passages: readonly Passage[] = [], others: readonly Passage[] = []): Passage[] {
  return passages.filter(({ name }) => !others.some((other) => sameName(other.name, name)));
}

function laidOver(parent: StatBlock, child: StatBlock): StatBlock {
  const passages = SECTIONS.map((section) => {
    const own = child.passages[section] ?? [];
    return [section, [...without(parent.passages[section], own), ...own]];
  });
  return {
    ...parent,
    ...Object.fromEntries(Object.entries(child).filter(([, value]) => value !== undefined)),
    passages: Object.fromEntries(passages),
    notes: [...parent.notes, ...child.notes],
  };
}

/** Saves or skills, as a line, a record, or a list of either. */
export function totalsIn(value: Loose): Totals | undefined {
  if (typeof value === "string") return readTotals(value);
  if (Array.isArray(value)) return value.flatMap((each) => totalsIn(each) ?? []);
  if (!isRecord(value)) return undefined;
  const pairs = "name" in value ? [[value.name, value.desc]] : Object.entries(value);
  return pairs.flatMap(([name, total]): Totals => {
    const number = numeric(bare(total).replace(/^([+-]) /, "$1"));
    return number === "" ? [] : [[bare(`${name}`.replaceAll("_", " ")), typeof number === "number" ? number : null]];
  });
}

export function textsIn(value: Loose): string[] | undefined {
  if (value === undefined || value === null) return undefined;
  return [value].flat(3).flatMap((each) => (/\w/.test(bare(each?.name ?? each)) ? bare(each?.name ?? each) : []));
}

/** "15 (natural armor)" is 15. A second figure is pointed out. */
export function leadingNumber(what: string, value: unknown, notes: string[], detail: unknown = ""): number | undefined {
  const text = [bare(value), bare(detail) && `(${bare(detail)})`].filter(Boolean).join(" ");
  const [, count, sides, plus = "0"] = /^(\d+)d(\d+) ?([+-] ?\d+)?$/.exec(text) ?? [];
  if (count) {
    notes.push(`${what} is the average of ${text}.`);
    return Math.floor((Number(count) * (Number(sides) + 1)) / 2) + Number(plus.replace(" ", ""));
  }
  // "31/49" is what is left, and then the maximum.
  const figure = text
    .replace(/^(\d+),(?=\d{3}\b)/, "$1")
    .replace(/^(\d+)\.0$/, "$1")
    .replace(what === "AC" ? /^$/ : /^\d+ ?\/ ?(?=\d)/, "");
  const [, number, rest = ""] = /^[~≈]? ?(\d+)(?![\d/]|d\d|[.,]\d| ?\+)(.*)$/.exec(figure) ?? [];
  if (text && !number) notes.push(`Not understood: ${what} "${text}".`);
  if (number && /(?<![+\d])\d/.test(rest.replace(/\(?\d+d\d+[ +\-\dd]*\)?|bloodied \d+/gi, "")))
    notes.push(`${what} is ${number}; the block says "${text}".`);
  return number ? Number(number) : undefined;
}
