import { nameKey } from "../../base/names.ts";
import { signed } from "../../base/text.ts";
import { DAMAGE_TYPES } from "../../dice/labels.ts";
import type { Written } from "../../rules/prose/results.ts";

import { distinct, type Loose, listOf } from "../draft.ts";
import type { Reading } from "../monster/reading.ts";
import { type Character, modifiersOf } from "./character.ts";
import { addEffect } from "./training.ts";

const TYPED = { name: 8, damageBonus: 10, hitBonus: 12, toHit: 13, silvered: 20, adamantine: 21, pact: 28, hex: 29 };
const RANGED = 2;
const CATEGORIES = ["", "simple weapons", "martial weapons", "firearms"];

/** Adds every weapon that the character carries, and gives the names of those that it is proficient with. */
export function readWeapons(character: Character, trained: readonly string[], reading: Reading): string[] {
  const proficient: string[] = [];
  const seen = new Set<string>();
  for (const item of listOf(character.data.inventory).filter(
    ({ definition }) => definition.filterType === "Weapon" || definition.weaponBehaviors?.length,
  )) {
    const base = { ...item.definition, ...item.definition.weaponBehaviors?.[0], name: item.definition.name };
    const typed = (field: keyof typeof TYPED): Loose => character.takeTyped(TYPED[field], item.id);
    const own = modifiersOf(item).filter(
      ({ type, about }) =>
        (type === "damage" && DAMAGE_TYPES.includes(about)) || (type === "bonus" && about === "magic"),
    );
    character.modifiers = character.modifiers.filter(
      (each) => each.item !== item || !own.some(({ about }) => about === each.about),
    );
    const called = `${typed("name") || base.name}`.replace(/, (?=\+)/, " ");
    const name = distinct(called, reading.weapons);
    const properties = listOf(base.properties).map((property) => `${property.name}`.toLowerCase());
    const extra = own
      .filter(({ type }) => type === "damage")
      .map((each) => ({ ...each, damage: `${each.dice ?? each.amount} ${each.about}` }));
    const [more, aim, toHit] = [typed("damageBonus"), typed("hitBonus"), typed("toHit")];
    const dice = base.damage?.diceString ?? base.fixedDamage;
    const first = dice ? [`${dice}${more ? signed(more) : ""} ${`${base.damageType ?? "damage"}`.toLowerCase()}`] : [];
    const [pact, hex] = [typed("pact"), typed("hex")];
    const weapon: Written = {
      damage: [...first, ...extra.flatMap(({ restriction, damage }) => (restriction ? [] : damage))].join(" + "),
      bonus: own.reduce((sum, { type, amount }) => sum + (type === "bonus" ? amount : 0), 0) || undefined,
      magical: base.magic || pact || undefined,
      material: typed("silvered") ? "silvered" : typed("adamantine") ? "adamantine" : undefined,
      ranged: base.attackType === RANGED || undefined,
      finesse: properties.includes("finesse") || undefined,
      ability: hex ? "cha" : undefined,
      properties: properties.filter((each) => ["heavy", "light", "two-handed", "versatile"].includes(each)),
    };
    if (seen.has(called + JSON.stringify(weapon))) continue;
    seen.add(called + JSON.stringify(weapon));
    reading.weapons.push({ name, ...weapon });
    if (toHit !== undefined) reading.checks[name] = toHit;
    else if (aim) addEffect(reading, `${name} bonus`, { when: { weapon: [name] }, bonus: aim });
    for (const { restriction, damage } of extra.filter((each) => each.restriction)) {
      addEffect(reading, `${name} damage`, { when: { weapon: [name] }, text: restriction, offer: "hit", damage });
      reading.offered.push(name);
    }
    const kinds = [CATEGORIES[base.categoryId], nameKey(`${base.type ?? base.name}`.replace(",", ""))];
    if (pact || kinds.some((kind) => kind && trained.includes(kind))) proficient.push(name);
  }
  return proficient;
}
