import { sameName } from "../base/names.ts";
import { type AttackText, leftToGm, readAttack, readHeading } from "../rules/prose/actions.ts";
import { readMultiattack } from "../rules/prose/multiattack.ts";
import { bare } from "../rules/prose/phrases.ts";
import type { Written } from "../rules/prose/results.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { distinct, unlessEmpty } from "./draft.ts";
import type { Passage, Reading, StatBlock } from "./monster.ts";
import { fitting, readTrait } from "./monster-traits.ts";

/* A stat block's actions, as the weapons and actions of a sheet. */

export function hasMagicWeapons(text: string): boolean {
  return text.includes("weapon attacks are magical");
}

function addWeapon(
  passage: Passage,
  attack: AttackText | undefined,
  weapons: Written[],
  reading: Reading,
  rules: Ruleset,
): void {
  const heading = readHeading(passage.name);
  const name = distinct(heading.name, weapons);
  const { damage, ranged, spell, rider, left = [] } = attack ?? {};
  const toHit = passage.toHit ?? attack?.toHit;
  weapons.push({
    name,
    toHit,
    damage,
    ranged: ranged || undefined,
    spell: spell || undefined,
    rider: rider && fitting(rider, name, reading, rules),
    text: leftToGm(left),
  });
  const thinned = /or (?:\d+ \()?(\d+d\d+)\)? [a-z]+ damage if the swarm (?:has half|is Bloodied)/i.exec(
    passage.text,
  )?.[1];
  if (thinned)
    reading.effects.push({ name: `thinned ${name}`, when: { weapon: [name], bloodied: true }, weaponDice: thinned });
  const price = { ...heading.price, ...passage.price };
  if (unlessEmpty(price)) reading.actions.push({ name, ...price, attacks: [name] });
  if (!attack || left.length > 0) reading.partly.push(name);
}

/** A multiattack, or a legendary action that only makes an attack. */
export function addMultiattack(
  { name: heading, text }: Passage,
  weapons: readonly Written[],
  reading: Reading,
): boolean {
  const read = readMultiattack(text, weapons, reading.actions);
  if (!read) return false;
  const [{ ways, left }, { name }] = [read, readHeading(heading)];
  reading.actions.push({ name: distinct(name, reading.actions), ...ways, text: leftToGm(left) });
  if (left.length > 0) reading.partly.push(name);
  return true;
}

const MAKES_ATTACKS = /^[^.]*\bmakes (?:an?|one|two|three) [^.]*attack\b/;

export function readActions({ actions, traits }: StatBlock, reading: Reading, rules: Ruleset): void {
  const weapons: Written[] = [];
  const later: Passage[] = [];
  for (const action of actions) {
    const attack = readAttack(action.text);
    if (attack?.toHit !== undefined || action.toHit) addWeapon(action, attack, weapons, reading, rules);
    else if (attack || /\{@(?:atk|h)/.test(action.text)) reading.unread.push(`the attack "${action.name}"`);
    else if (/^multiattack/i.test(action.name) || MAKES_ATTACKS.test(bare(action.text))) later.push(action);
    else readTrait(action, reading, rules);
  }
  for (const action of later) {
    const isNew = !weapons.some(({ name }) => sameName(`${name}`, readHeading(action.name).name));
    if (isNew && !addMultiattack(action, weapons, reading)) reading.unread.push(`the action "${action.name}"`);
  }
  const magical = traits.some(({ text }) => hasMagicWeapons(text));
  if (weapons.length > 0) reading.sheet.weapons = magical ? weapons.map((weapon) => ({ ...weapon, magical })) : weapons;
}
