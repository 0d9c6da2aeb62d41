import type { Edition } from "../../rules/ruleset.ts";
import { slotsFor } from "../../rules/srd/classes.ts";
import { type Loose, listOf } from "../draft.ts";
import type { Character } from "./character.ts";

/* AC, hit points and spell slots. The numbers are D&D Beyond's ids for kinds of armour and for typed fields. */

const [LIGHT, MEDIUM, HEAVY, SHIELD] = [1, 2, 3, 4];
const TYPED = { ac: 1, magicBonus: 2, otherBonus: 3, baseAc: 4 };

export function armorOf(character: Character, kinds = [LIGHT, MEDIUM, HEAVY]): Loose {
  const worn = character.worn().map(({ definition }) => definition);
  return worn.filter(({ armorTypeId }) => kinds.includes(armorTypeId)).sort((a, b) => b.armorClass - a.armorClass)[0];
}

export function armorClass(character: Character): number {
  const [armor, shield] = [armorOf(character), armorOf(character, [SHIELD])];
  const dex = character.modifier("dex");
  const capOf = (about: RegExp): number[] => character.take("set", about).map(({ amount }) => amount);
  const [bareCap, mediumCap] = [capOf(/^ac-max-dex-modifier$/), capOf(/^ac-max-dex-armored-modifier$/)];
  const bareDex = character.take("ignore", /^unarmored-dex-ac-bonus$/).length > 0 ? 0 : Math.min(dex, ...bareCap);
  // A monk loses Unarmored Defense behind a shield, and a barbarian does not.
  const natural = character
    .take("set", /^unarmored-armor-class$/)
    .filter(({ ability }) => !(shield && ability === "wis"));
  const bare = Math.max(
    10 + dex,
    ...natural.map((each) => 10 + bareDex + character.amountOf(each)),
    ...character.take("set", /^minimum-base-armor$/).map(({ amount }) => amount + bareDex),
  );
  const fromDex =
    { [LIGHT]: dex, [MEDIUM]: Math.min(dex, Math.max(2, ...mediumCap)) }[armor?.armorTypeId as number] ?? 0;
  const [armored, unarmored] = [
    character.sum(/^armored-armor-class$/),
    character.take("bonus", /^unarmored-armor-class$/),
  ];
  const bracers = unarmored
    .filter(({ item }) => !(shield && item))
    .reduce((sum, each) => sum + character.amountOf(each), 0);
  const base = character.takeTyped(TYPED.baseAc) ?? (armor ? armor.armorClass + fromDex : bare);
  const typed = (character.takeTyped(TYPED.magicBonus) ?? 0) + (character.takeTyped(TYPED.otherBonus) ?? 0);
  const total = base + (armor ? armored : bracers) + (shield?.armorClass ?? 0) + character.sum(/^armor-class$/) + typed;
  return character.takeTyped(TYPED.ac) ?? total;
}

export function hitPoints(character: Character): number {
  const { baseHitPoints, bonusHitPoints, overrideHitPoints } = character.data;
  const perLevel = character
    .take("bonus", /^hit-points-per-level$/)
    .map(({ amount, feature }) => amount * (feature?.of?.level ?? character.level));
  const gained = perLevel.reduce((sum, each) => sum + each, character.modifier("con") * character.level);
  return overrideHitPoints || baseHitPoints + gained + (bonusHitPoints ?? 0);
}

export function casters({ classes }: Character): Loose[] {
  return classes.filter(
    ({ definition, subclassDefinition }) => definition.canCastSpells || subclassDefinition?.canCastSpells,
  );
}

/** One caster's slots are in its class's own table. Several share theirs, as the SRD says. */
export function spellSlots(character: Character, edition: Edition): number[] | undefined {
  const [first, second] = casters(character);
  if (!first) return [];
  const row = !second && listOf(first.definition.spellRules?.levelSpellSlots?.[first.level]);
  if (row && row.length > 0) return row.slice(0, row.findLastIndex(Boolean) + 1);
  const levels = casters(character).map(({ definition, level }) => [
    definition.canCastSpells ? definition.name : "",
    level,
  ]);
  return slotsFor(Object.fromEntries(levels), edition);
}
