import { own } from "../../base/names.ts";
import { leftToGm, readAttack, riderIn } from "../../rules/prose/actions.ts";
import { MULTIATTACK } from "../../rules/prose/multiattack.ts";
import { sentencesOf } from "../../rules/prose/results.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { type Loose, listOf } from "../draft.ts";
import { isCovered, isIdle } from "../idle.ts";
import { addLeftSaves, addMultiattack } from "../monster/actions.ts";
import type { Passage } from "../monster/block.ts";
import type { Reading } from "../monster/reading.ts";
import { addSpells, fitting, type Listed, readTrait } from "../monster/traits.ts";
import { stockFeature } from "../stock.ts";
import type { Actor } from "./actor.ts";
import { priceOf, printed } from "./printed.ts";

/* An actor's features, actions and spells. */

/** Features that Foundry applies through a flag on the actor, with the stock effect that stands for each. */
const FLAGGED: Record<string, string> = {
  Lucky: "luck",
  Luck: "luck",
  "Reliable Talent": "reliable",
  "Jack of All Trades": "Jack of All Trades",
};

/** Where a player may have typed a feature's bonus in by hand, which must not then be counted again. */
const TYPED_IN: Record<string, string> = {
  Archery: "bonuses.rwak.attack",
  Dueling: "bonuses.mwak.damage",
  "Aura of Protection": "bonuses.abilities.save",
};

/** The stock feature that does what a character's item does, and so takes the place of that item's own effects. */
export function stockFor({ type, name, system }: Loose, rules: Ruleset): string | undefined {
  const [kind] = listOf(listOf(listOf(system.activities)[0]?.damage?.parts)[0]?.types);
  // These are settled by the actor's flags.
  const isFlagged = Object.hasOwn(FLAGGED, name) || /^(?:diamond soul|disciplined survivor)$/i.test(name);
  return type === "feat" && !isFlagged ? stockFeature(`${name}`, rules, kind) : undefined;
}

/** Whether an item rolls something of its own. */
function rolls({ system }: Loose): boolean {
  const kinds = [system.actionType, ...listOf(system.activities).map(({ type }) => type)];
  return kinds.some((kind) => /^(?:attack|save|damage|heal|[mr][ws]ak)$/.test(kind));
}

function readCharacter(actor: Actor, items: readonly Loose[], reading: Reading, rules: Ruleset): void {
  for (const item of items) {
    const { name, system } = item;
    const stock = stockFor(item, rules);
    const typedIn = stock && actor.formula(actor.get(own(TYPED_IN, stock) ?? "none"), stock);
    if (stock && !typedIn) reading.effects.push(stock);
    else if (reading.effects.includes(own(FLAGGED, name) ?? "") || isCovered(name)) continue;
    else if (typedIn || Object.hasOwn(FLAGGED, name) || rolls(item) || !isIdle(name, `${system.description?.value}`))
      reading.unapplied.push(name);
  }
}

function readMonster(actor: Actor, items: readonly Loose[], reading: Reading, rules: Ruleset): void {
  for (const weapon of reading.weapons) {
    const item = actor.items.find(({ name }) => name === weapon.name);
    if (!item) continue;
    const text = printed(actor, item);
    const [first = "", ...later] = sentencesOf(text);
    // Version 3 prints the whole attack.
    const { rider, left } = readAttack(text) ?? riderIn(first, later);
    Object.assign(weapon, { rider: rider && fitting(rider, item.name, reading, rules), text: leftToGm(left) });
    const price = item.type === "feat" && priceOf(actor, item);
    if (price) reading.actions.push({ name: weapon.name, ...price, attacks: [weapon.name] });
    const unread = !rider && listOf(item.system.activities).some(({ type }) => type === "save");
    if (left.length > 0) reading.partly.push(item.name);
    else if (unread) reading.unread.push(`the save of ${item.name}`);
  }
  const resistances = Number(actor.get("resources.legres.max"));
  const passages = items.map((item) => {
    const price =
      /^legendary resistance/i.test(item.name) && resistances ? { uses: resistances } : priceOf(actor, item);
    return { name: `${item.name}`, text: printed(actor, item), price, rolls: rolls(item) };
  });
  const isMultiattack = ({ name }: Passage): boolean => MULTIATTACK.test(name);
  for (const passage of passages)
    if (!isMultiattack(passage) && !/spellcasting/i.test(passage.name))
      readTrait(passage, reading, rules, passage.rolls);
  for (const passage of passages.filter(isMultiattack))
    if (!addMultiattack(passage, reading)) reading.unread.push(`the action "${passage.name}"`);
  addLeftSaves(reading, rules);
}

function spellsOf(actor: Actor, reading: Reading): Listed[] {
  return actor.of("spell").flatMap((item) => {
    const { name, system, flags } = item;
    const castBy = flags?.dnd5e?.cachedFor;
    const owner = castBy && ownerOf(actor, castBy);
    // A wand has a DC and charges of its own.
    if (owner && owner.type !== "feat") {
      reading.unapplied.push(`the spells of ${owner.name}`);
      return [];
    }
    if (castBy && actor.data.type === "npc") return { name: `${name}`, ...castingOf(actor, item, castBy, reading) };
    const free = /^(?:atwill|innate)$/.test(system.method ?? system.preparation?.mode);
    return { name: `${name}`, uses: free ? Number(priceOf(actor, item)?.uses ?? 0) : undefined };
  });
}

function ownerOf(actor: Actor, castBy: string): Loose | undefined {
  return actor.items.find(({ system }) => listOf(system.activities).some(({ _id }) => castBy.endsWith(_id)));
}

/** In version 5, a monster's spell has its level and uses on the activity that casts it, or on that activity's item. 0 is at will. */
function castingOf(actor: Actor, spell: Loose, castBy: string, reading: Reading): Omit<Listed, "name"> {
  const owner = ownerOf(actor, castBy);
  const activities = listOf(owner?.system.activities);
  const { uses, consumption, spell: cast } = activities.find(({ _id }) => castBy.endsWith(_id)) ?? {};
  const shared = owner && listOf(consumption?.targets).some(({ type }) => type === "itemUses") && priceOf(actor, owner);
  if (shared && activities.length > 1) reading.unread.push(`that the spells of ${owner.name} share their uses`);
  const price = priceOf(actor, spell) || shared || {};
  return {
    uses: Number(price.uses ?? uses?.max) || 0,
    recharge: Number(price.recharge) || undefined,
    level: cast?.level > spell.system.level ? cast.level : undefined,
  };
}

export function readFeatures(actor: Actor, reading: Reading, rules: Ruleset): void {
  const isRead = (item: Loose): boolean =>
    (actor.applied.has(item) && !rolls(item)) || reading.weapons.some(({ name }) => name === item.name);
  const unread = (...types: string[]): Loose[] =>
    types.flatMap((type) => actor.of(type)).filter((item) => !isRead(item));
  if (actor.data.type === "npc") readMonster(actor, unread("feat", "weapon"), reading, rules);
  else readCharacter(actor, unread("feat"), reading, rules);
  const gear = unread("equipment", "consumable", "tool", ...(actor.data.type === "npc" ? [] : ["weapon"])).filter(
    rolls,
  );
  reading.unapplied.push(...gear.map(({ name }) => `${name}`));
  reading.unapplied.push(
    ...addSpells(reading.sheet, spellsOf(actor, reading), rules).map((name) => `the spell ${name}`),
  );
}
