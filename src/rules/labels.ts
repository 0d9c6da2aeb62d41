import { own } from "../base/names.ts";
import { capitalised } from "../base/text.ts";
import { ABILITIES } from "./abilities.ts";

/* What people call the keys of a sheet, and the ids in a ruleset. */

const LABELS: Record<string, string> = {
  ac: "AC",
  hp: "hit points",
  hd: "monster's hit dice",
  abilities: "scores",
  proficiency: "proficiency bonus",
  proficient: "proficiencies",
  checks: "printed totals",
  destiny: "Destiny",
  spellcasting: "spellcasting ability",
  spellSaveDc: "spell save DC",
  slots: "spell slots",
  armor: "armour",
  effects: "features",
};

export function labelOf(key: string): string {
  if (ABILITIES.some((ability) => ability === key)) return key.toUpperCase();
  return own(LABELS, key) ?? key.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

const SMALL = /^(?:a|at|and|of|on|the|without|ex)$/;

/** "legendary-resolve" is Legendary Resolve. A name that has capitals of its own keeps them. */
export function titleOf(id: string): string {
  if (id !== id.toLowerCase()) return id;
  return id
    .split(/[- ]/)
    .map((word, place) => (place > 0 && SMALL.test(word) ? word : capitalised(word)))
    .join(" ");
}
