import { refuse } from "../base/error.ts";
import { sameName } from "../base/names.ts";
import { same } from "../base/same.ts";
import { itemsOf } from "../resolve/gear.ts";
import type { Character } from "../resolve/world.ts";
import { isRecord } from "../rules/fields.ts";
import { labelOf } from "../rules/labels.ts";
import type { Sheet } from "../rules/sheet.ts";

/* What an edit does to a sheet, and which edits are a player's to make. */

type Geared = Pick<Character, "sheet" | "wear">;

const GEAR = ["armor", "shield"] as const;

/** Wear stays with an item while that is on the sheet. A destroyed one that is described anew is a new one. */
function wearKept(before: Geared, sheet: Sheet): Character["wear"] {
  const old = itemsOf(before);
  const kept = itemsOf({ sheet, wear: {} }).filter(({ key, max, ac }) =>
    old.some((item) => item.key === key && (item.left > 0 || (item.max === max && (item.ac ?? ac) === ac))),
  );
  return Object.fromEntries(Object.entries(before.wear).filter(([key]) => kept.some((item) => item.key === key)));
}

/** A14: gear takes its part of the AC with it and brings its own, unless the edit says itself what the AC is. */
export function refitted(before: Geared, sheet: Sheet): Geared {
  const shift = GEAR.reduce((sum, kind) => {
    const [was, is] = [before.sheet[kind], sheet[kind]];
    // Saying at last what an item gives changes nothing.
    const isSame = was && is && sameName(was.name ?? kind, is.name ?? kind);
    return isSame && (was.ac === undefined || is.ac === undefined) ? sum : sum + (is?.ac ?? 0) - (was?.ac ?? 0);
  }, 0);
  const ac = sheet.ac !== undefined && sheet.ac === before.sheet.ac ? Math.max(sheet.ac + shift, 0) : sheet.ac;
  return { sheet: ac === sheet.ac ? sheet : { ...sheet, ac }, wear: wearKept(before, sheet) };
}

const GMS_KEYS = ["role", "inspiration", "exhaustion", "actions", "pools"] as const;

/** A rule that is written out could reach other creatures, and read their numbers. */
function writtenRules({ effects = [], spells = [], weapons = [] }: Sheet): unknown[] {
  return [...effects, ...spells, ...weapons.map(({ rider }) => rider)].filter((each) => typeof each === "object");
}

/** A player fills in numbers and gear, and names features and spells. `before` is nothing for a new character. */
export function forbidGmsParts(before: Sheet | undefined, sheet: Sheet): void {
  const key = GMS_KEYS.find((each) => !same(before?.[each], sheet[each]));
  if (key) refuse("forbidden", `Only the GM can change a sheet's ${key}.`, { path: [key] });
  const known = before ? writtenRules(before) : [];
  if (!writtenRules(sheet).every((rule) => known.some((each) => same(each, rule))))
    refuse("forbidden", "Only the GM can write out a new feature or spell. Pick from the list, or ask the GM.");
}

const MOST_NAMED = 8;

function entriesOf(value: unknown): Map<string, unknown> {
  if (!Array.isArray(value)) return new Map(Object.entries(isRecord(value) ? value : {}));
  return new Map(value.map((each) => [isRecord(each) ? `${each.name}` : `${each}`, each]));
}

function changeIn(key: keyof Sheet, was: unknown, is: unknown): string {
  const label = labelOf(key);
  const plain = (value: unknown): string => (value === undefined ? "none" : [value].flat().join("/"));
  if (key === "notes") return label;
  if (key === "slots" || (typeof was !== "object" && typeof is !== "object"))
    return `${label} ${plain(was)} → ${plain(is)}`;
  if ((was === undefined) !== (is === undefined) && (key === "armor" || key === "shield"))
    return `${was ? "−" : "+"}${label}`;
  const [old, now] = [entriesOf(was), entriesOf(is)];
  const parts = [...new Set([...old.keys(), ...now.keys()])].flatMap((name) => {
    const [from, to] = [old.get(name), now.get(name)];
    if (same(from, to)) return [];
    if (!Array.isArray(was ?? is))
      return typeof (from ?? to) === "object" ? name : `${labelOf(name)} ${plain(from)} → ${plain(to)}`;
    return from === undefined ? `+${name}` : to === undefined ? `−${name}` : `${name} changed`;
  });
  return `${label} ${parts.slice(0, MOST_NAMED).join(", ")}${parts.length > MOST_NAMED ? ", and more" : ""}`.trim();
}

/** What the log says of an edit, so that the GM can judge it. */
export function changesBetween(before: Sheet, after: Sheet): string[] {
  const keys = Object.keys({ ...before, ...after }) as (keyof Sheet)[];
  return keys.flatMap((key) => (same(before[key], after[key]) ? [] : changeIn(key, before[key], after[key])));
}
