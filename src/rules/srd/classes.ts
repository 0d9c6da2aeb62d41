import { nameKey, own, sameName } from "../../base/names.ts";
import { scoreModifier } from "../abilities.ts";
import type { Edition } from "../ruleset.ts";

/* What follows from a sheet's classes: hit dice and spell slots. */

/** The hit die, and how many levels in the class make one of a full caster's. */
const CLASSES: Record<string, { die: number; caster?: 1 | 2 }> = {
  barbarian: { die: 12 },
  bard: { die: 8, caster: 1 },
  cleric: { die: 8, caster: 1 },
  druid: { die: 8, caster: 1 },
  fighter: { die: 10 },
  monk: { die: 8 },
  paladin: { die: 10, caster: 2 },
  ranger: { die: 10, caster: 2 },
  rogue: { die: 8 },
  sorcerer: { die: 6, caster: 1 },
  warlock: { die: 8 },
  wizard: { die: 6, caster: 1 },
};

/** A full caster's slots at each level, one digit for each spell level. */
const SLOTS =
  "2 3 42 43 432 433 4331 4332 43331 43332 433321 433321 4333211 4333211 43332111 43332111 433321111 433331111 433332111 433332211".split(
    " ",
  );

export const SRD_CLASSES: string[] = Object.keys(CLASSES);

type Classes = Readonly<Record<string, number>>;

export function isSrdClass(name: string): boolean {
  return Object.hasOwn(CLASSES, nameKey(name));
}

/** How many of the slots of one level are a warlock's, which a short rest gives back. */
export function pactSlots(classes: Classes, slot: number): number {
  const level = Object.entries(classes).find(([name]) => sameName(name, "warlock"))?.[1] ?? 0;
  return slot === Math.min(Math.ceil(level / 2), 5) ? [1, 2, 11, 17].filter((from) => from <= level).length : 0;
}

/** Slots of each level, from the first. Nothing, if a class is not the SRD's. */
export function slotsFor(classes: Classes, edition: Edition): number[] | undefined {
  if (!Object.keys(classes).every(isSrdClass)) return undefined;
  const casters = Object.entries(classes).flatMap(([name, level]) => {
    const { caster } = own(CLASSES, nameKey(name)) ?? {};
    // In SRD 5.1 a half caster has no spells at first level.
    return caster && (edition === "5.2" || level >= caster) ? [level / caster] : [];
  });
  const round = edition === "5.1" && casters.length > 1 ? Math.floor : Math.ceil;
  const row =
    SLOTS[
      Math.min(
        casters.reduce((sum, level) => sum + round(level), 0),
        SLOTS.length,
      ) - 1
    ] ?? "";
  const slots = Array.from({ length: 9 }, (_, place) => Number(row[place] ?? 0) + pactSlots(classes, place + 1));
  return slots.slice(0, slots.findLastIndex(Boolean) + 1);
}

export function hitDiceFor(classes: Classes): string | undefined {
  const dice = Object.entries(classes).map(([name, level]) => [level, own(CLASSES, nameKey(name))?.die]);
  return dice.length > 0 && dice.every(([, die]) => die) ? dice.map((pair) => pair.join("d")).join(" + ") : undefined;
}

/** What a level in a class adds to the hit points of someone who does not roll for them. */
export function usualHitPoints(name: string, constitution: number): number | undefined {
  const die = own(CLASSES, nameKey(name))?.die;
  return die && Math.max(die / 2 + 1 + scoreModifier(constitution), 1);
}
