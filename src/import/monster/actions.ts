import { sameName } from "../../base/names.ts";
import { isRecord } from "../../rules/fields.ts";
import { type AttackText, leftToGm, readAttack, readHeading } from "../../rules/prose/actions.ts";
import { MULTIATTACK, readMultiattack } from "../../rules/prose/multiattack.ts";
import { bare } from "../../rules/prose/phrases.ts";
import { readSave, sentencesOf } from "../../rules/prose/results.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { distinct, unlessEmpty } from "../draft.ts";
import type { Passage } from "./block.ts";
import type { Reading } from "./reading.ts";
import { fitting, readTrait } from "./traits.ts";

/* A stat block's actions, as the weapons and actions of a sheet. */

export function hasMagicWeapons(text: string): boolean {
  return text.includes("weapon attacks are magical");
}

function addWeapon(passage: Passage, attack: AttackText | undefined, reading: Reading, rules: Ruleset): void {
  const { weapons } = reading;
  const heading = readHeading(passage.name);
  const name = distinct(heading.name, weapons);
  const { damage = passage.damage, ranged, spell, rider, left = [] } = attack ?? {};
  const toHit = attack?.toHit ?? passage.toHit;
  weapons.push({
    name,
    toHit,
    damage,
    ranged: ranged || undefined,
    spell: spell || undefined,
    magical: (/^\+[123] | \+[123]$/.test(name) && !name.includes(`+${toHit}`)) || undefined,
    material: /\b(?:silvered|adamantine)\b/i.exec(name)?.[0].toLowerCase(),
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
  if (!attack || left.length > 0 || thinned) reading.partly.push(name);
  if ((passage.text.match(/attack roll:\W*\d*|\d to hit, (?:reach|range)/gi) ?? []).length > 1)
    reading.unread.push(`a further attack in ${name}`);
}

/** A multiattack, or a legendary action that only makes an attack. */
export function addMultiattack({ name: heading, text, price: stated }: Passage, reading: Reading): boolean {
  const read = readMultiattack(text, reading.weapons, reading.actions);
  if (!read) return false;
  const [{ ways, left }, { name, price }] = [read, readHeading(heading)];
  reading.actions.push({ name: distinct(name, reading.actions), ...price, ...stated, ...ways, text: leftToGm(left) });
  if (left.length > 0) reading.partly.push(name);
  return true;
}

const MAKES_ATTACKS = /^(?:(?!\bwhenever\b)[^.])*\bmakes (?:an?|one|two|three) [^.]*attacks?\b(?! roll)/;

/** "Breath Weapons (Recharge 5-6)" shares its price with the breaths after it, which some sources list apart. */
function withTheirChoices(actions: readonly Passage[]): Passage[] {
  const joined: Passage[] = [];
  for (const action of actions) {
    const last = joined.at(-1);
    const kind =
      last && /\bfollowing\b[^.]*[.:]\s*(?:\n|$)/.test(last.text) && /breath|ray|roar|gaze/i.exec(last.name)?.[0];
    const isChoice = kind && new RegExp(`^[\\w ]+ ${kind}$`, "i").test(action.name) && !action.price;
    if (last && isChoice) joined[joined.length - 1] = { ...last, text: `${last.text}\n${action.name}. ${action.text}` };
    else joined.push(action);
  }
  return joined;
}

/** A save that follows only sometimes, as after a charge, becomes an action for the GM to take when it does. */
export function addLeftSaves(reading: Reading, rules: Ruleset): void {
  for (const { name, text, rider, save } of [...reading.weapons, ...reading.actions]) {
    const read = typeof text === "string" && readSave(sentencesOf(text));
    const known = isRecord(rider) ? rider.save : save;
    if (!read || read.deed.save === known || !(read.deed.damage || read.deed.effect)) continue;
    const called = distinct(`${name} save`, reading.actions);
    reading.actions.push({ name: called, ...fitting(read.deed, called, reading, rules), text });
  }
}

/** Text above a list of legendary actions, which some sources file as one of them. */
const PREAMBLE =
  /can take (?:up to )?(?:\d|one|two|three) (?:legendary|reactions)|legendary action uses|(?:three|3) villain actions|options below as legendary/i;

/** Reads the actions, and any attacks among the traits. Gives the other traits. */
export function readActions(
  traits: readonly Passage[],
  actions: readonly Passage[],
  reading: Reading,
  rules: Ruleset,
): Passage[] {
  const isAttack = ({ name, text }: Passage): boolean =>
    MULTIATTACK.test(name) ||
    (/^.{0,30}(?:attack(?: roll| bonus)?\W*:|[+-]\d+ to hit)/i.test(text) && readAttack(text)?.toHit !== undefined);
  const misplaced = traits.filter(isAttack);
  const later: Passage[] = [];
  for (const given of withTheirChoices([...misplaced, ...actions])) {
    if (PREAMBLE.test(`${given.name} ${given.text}`) || !(given.name || given.text)) continue;
    const action = given.name ? given : { ...given, name: "Nameless action" };
    if (!given.name) reading.unread.push(`the name of "${bare(given.text).slice(0, 40)}…"`);
    const attack = /spellcasting/i.test(action.name) ? undefined : readAttack(action.text);
    if (attack?.toHit !== undefined || (action.toHit && (attack || !/saving throw/i.test(action.text))))
      addWeapon(action, attack, reading, rules);
    else if (attack || /\{@(?:atk|h)/.test(action.text)) reading.unread.push(`the attack "${action.name}"`);
    else if (MULTIATTACK.test(action.name) || MAKES_ATTACKS.test(bare(action.text))) later.push(action);
    else readTrait(action, reading, rules, true);
  }
  for (const action of later) {
    const isNew = !reading.weapons.some(({ name }) => sameName(`${name}`, readHeading(action.name).name));
    if (isNew && !addMultiattack(action, reading)) reading.unread.push(`the action "${action.name}"`);
  }
  addLeftSaves(reading, rules);
  if (traits.some(({ text }) => hasMagicWeapons(text))) for (const weapon of reading.weapons) weapon.magical = true;
  return traits.filter((trait) => !misplaced.includes(trait));
}
