import { refuse } from "../../base/error.ts";
import { DAMAGE_TYPES } from "../../dice/labels.ts";
import { ABILITIES, abilityNamed } from "../../rules/abilities.ts";
import { PHYSICAL, readDefences } from "../../rules/prose/phrases.ts";
import type { Ruleset } from "../../rules/ruleset.ts";

import { addNote, type Draft, type Loose, levelByChallenge, listOf, unlessEmpty } from "../draft.ts";
import { hasMagicWeapons } from "../monster/actions.ts";
import { knownConditions } from "../monster/draft.ts";
import { newReading, written } from "../monster/reading.ts";
import { Actor, has } from "./actor.ts";
import { readWeapons } from "./attacks.ts";
import { armorClass, casters, classesIn, hitDice, hitPoints, spellSlots } from "./body.ts";
import { readFeatures, stockFor } from "./features.ts";
import { trainingOf } from "./training.ts";

export function isFoundry(data: Loose): boolean {
  return typeof data.type === "string" && (data.system !== undefined || data.data?.abilities !== undefined);
}

function refuseForeign(data: Loose): void {
  const system = data._stats?.systemId ?? data.flags?.exportSource?.system ?? "dnd5e";
  if (!data.system)
    refuse(
      "file",
      "This actor is from a Foundry older than version 10. Open it in dnd5e 3 or later and export it again.",
    );
  if (system !== "dnd5e") refuse("file", `This Foundry actor is for another game (${system}), not dnd5e.`);
  if (data.type !== "character" && data.type !== "npc")
    refuse("file", `This is a Foundry ${data.type}, not a character or an NPC.`);
  if (ABILITIES.some((ability) => data.system.abilities?.[ability]?.value === undefined))
    refuse("file", "This Foundry actor has no dnd5e ability scores, so it is for another game.");
}

function defencesOf(actor: Actor, trait: string): string[] {
  const { value, bypasses, custom } = actor.get(`traits.${trait}`) ?? {};
  const material = has(bypasses, "sil") ? " unless silvered" : has(bypasses, "ada") ? " unless adamantine" : "";
  if (has(bypasses, "sil") && has(bypasses, "ada")) actor.unread.push("that adamantine also gets past its defences");
  const typed = readDefences(`${custom ?? ""}`);
  const types = listOf(value).map((type) => (type === "ALL" ? "all" : type));
  const known = types.filter((type) => type === "all" || DAMAGE_TYPES.includes(type));
  actor.unread.push(
    ...[...typed.unread, ...typed.conditions, ...types.filter((type) => !known.includes(type))].map(
      (text) => `the defence "${text}"`,
    ),
  );
  const limited = (type: string): string => `${has(bypasses, "mgc") ? "nonmagical " : ""}${type}${material}`;
  return [...new Set([...known.map((type) => (PHYSICAL.includes(type) ? limited(type) : type)), ...typed.entries])];
}

function casterLevel(actor: Actor): number | undefined {
  return (
    actor.get("attributes.spell.level") || actor.get("details.spellLevel") || levelByChallenge(actor.get("details.cr"))
  );
}

/** A dnd5e actor, from version 3 to 5. */
export function draftFoundry(data: Loose, rules: Ruleset): Draft {
  refuseForeign(data);
  const actor = new Actor(data, (item) => data.type === "character" && stockFor(item, rules) !== undefined);
  const casts = casters(actor).length > 0 || actor.of("spell").length > 0;
  const casting = abilityNamed(
    actor.get("attributes.spellcasting") || casters(actor)[0]?.system.spellcasting.ability || "",
  );
  const reading = newReading({}, actor.unread);
  const { proficient, expertise, effects } = trainingOf(actor, rules);
  reading.effects.push(...effects);
  const armed = readWeapons(actor, casting, reading);
  const [ac, hp, slots] = [armorClass(actor), hitPoints(actor), spellSlots(actor, rules.edition)];
  const dcBonus = casts && casting ? actor.number(actor.get("bonuses.spell.dc"), "spell DC bonus") : 0;
  const conditions = knownConditions(
    listOf(actor.get("traits.ci.value")).filter((name) => name !== "diseased"),
    rules,
    actor.unread,
  );
  if (actor.get("traits.ci.custom")) actor.unread.push(`"${actor.get("traits.ci.custom")}"`);
  if (listOf(actor.get("traits.dm.amount")).length > 0) actor.unread.push("its damage modifications");

  const magical = actor.of("feat").some(({ system }) => hasMagicWeapons(`${system.description?.value}`));
  if (magical) for (const weapon of reading.weapons) weapon.magical = true;
  readFeatures(actor, reading, rules);

  reading.sheet = {
    name: data.name,
    role: data.type === "npc" ? "monster" : undefined,
    ...(actor.of("class").length > 1 ? { classes: classesIn(actor) } : { class: actor.of("class")[0]?.name }),
    level: actor.level || (reading.sheet.spells ? casterLevel(actor) : undefined),
    proficiency: data.type === "npc" ? actor.proficiency : undefined,
    abilities: Object.fromEntries(ABILITIES.map((ability) => [ability, actor.get(`abilities.${ability}.value`)])),
    proficient: unlessEmpty([...proficient, ...armed]),
    expertise: unlessEmpty(expertise),
    ac,
    hp,
    hitDice: hitDice(actor),
    inspiration: actor.get("attributes.inspiration") ? 1 : undefined,
    exhaustion: actor.get("attributes.exhaustion") || undefined,
    spellcasting: casts ? casting : undefined,
    spellSaveDc: dcBonus && casting ? 8 + actor.modifier(casting) + (actor.proficiency ?? 0) + dcBonus : undefined,
    slots,
    resists: unlessEmpty(defencesOf(actor, "dr")),
    immune: unlessEmpty([...defencesOf(actor, "di"), ...conditions]),
    vulnerable: unlessEmpty(defencesOf(actor, "dv")),
    ...reading.sheet,
  };
  const unset = {
    AC: ac,
    "hit points": hp,
    "proficiency bonus": actor.proficiency,
    "spell slots": casters(actor).length ? slots : [],
  };
  const notes: string[] = [];
  addNote(
    notes,
    "Left unset",
    Object.entries(unset).flatMap(([what, value]) => (value === undefined ? [what] : [])),
  );
  const sheet = written(reading, notes);
  addNote(notes, "Switched off in Foundry, so left out", actor.disabled);
  addNote(notes, "Given by another creature's aura, so left to that creature", actor.borrowed);
  return { sheet, notes, challenge: data.type === "npc" ? actor.get("details.cr") : undefined };
}
