import { named, nameKey, own } from "../base/names.ts";
import type { Sheet } from "../rules/sheet.ts";
import type { Character } from "./world.ts";

/* F16: weapons and armour that can wear out. */

export interface Item {
  key: string;
  name: string;
  kind: "weapon" | "armor" | "shield";
  max: number;
  left: number;
  ac: number | undefined;
}

/** Everything that can wear out. A shield always counts, since it can be sacrificed. */
export function itemsOf({ sheet, wear }: Pick<Character, "sheet" | "wear">): Item[] {
  const { weapons = [], armor, shield } = sheet;
  const listed = [
    ...weapons.map(({ name, durability }) => ({ name, durability, kind: "weapon" as const, ac: undefined })),
    ...(armor ? [{ ...armor, name: armor.name ?? "armor", kind: "armor" as const }] : []),
    ...(shield
      ? [{ ...shield, name: shield.name ?? "shield", durability: shield.durability ?? 1, kind: "shield" as const }]
      : []),
  ];
  return listed.flatMap(({ name, kind, durability: max, ac }) => {
    const key = `${kind} ${nameKey(name)}`;
    return max === undefined ? [] : [{ key, name, kind, max, left: Math.max(max - (own(wear, key) ?? 0), 0), ac }];
  });
}

/** The armour or shield, or the weapon that was used, unless it is destroyed. */
export function intact(character: Character, kind: Item["kind"], weapon: string | null): Item | undefined {
  const items = itemsOf(character).filter((item) => item.kind === kind && item.left > 0);
  return kind === "weapon" ? named(items, weapon ?? "") : items[0];
}

/** The sheet, less the Armor Class of whatever is destroyed. */
export function currentSheet(character: Character): Sheet {
  const { sheet } = character;
  if (sheet.ac === undefined || !(sheet.armor || sheet.shield)) return sheet;
  const lost = itemsOf(character).reduce((sum, { left, ac }) => sum + (left === 0 ? (ac ?? 0) : 0), 0);
  return lost ? { ...sheet, ac: sheet.ac - lost } : sheet;
}

/** The fields of a fact that leaves an item with this much durability. */
export function leftWith({ key, name, max, kind, ac }: Item, left: number) {
  return {
    item: key,
    name,
    max,
    left: Math.min(Math.max(left, 0), max),
    acUnknown: kind !== "weapon" && ac === undefined,
  };
}
