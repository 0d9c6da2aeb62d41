import { nameKey } from "../../base/names.ts";
import { DAMAGE_TYPES } from "../../dice/labels.ts";
import { lookup } from "../../rules/lookup.ts";
import type { Ruleset } from "../../rules/ruleset.ts";

import { addNote, type Draft, type Loose, listOf, unlessEmpty } from "../draft.ts";
import { isCovered, isIdle } from "../idle.ts";
import { newReading, type Reading, written } from "../monster/reading.ts";
import { addSpells, type Listed } from "../monster/traits.ts";
import { armorClass, armorOf, casters, hitPoints, spellSlots } from "./body.ts";
import { abilityOf, Character, modifiersOf } from "./character.ts";
import { addEffect, readChanges, trainingOf } from "./training.ts";
import { readWeapons } from "./weapons.ts";

export function isBeyond(data: Loose): boolean {
  return data.baseHitPoints !== undefined && Array.isArray(data.stats);
}

const IDLE_TYPES =
  /^(?:language|sense|set-base|size|carrying-capacity|speed-.*|stealth-disadvantage|weapon-mastery|enable-feature|eldritch-blast|monk-weapon)$/;
const IDLE_SUBJECTS =
  /speed|movement|vision|sight|^choose-|^subclass$|^extra-attacks$|^ability-score-maximum$|attunement|^hit-points$|sleep|disease|^magic$/;
/** Notes, names, prices and weights, and whether something is shown among the attacks. */
const IDLE_TYPED = [8, 9, 16, 18, 19, 22];
const EXHAUSTION = 4;
const DISADVANTAGE_ON_STEALTH = 2;

function spellsOf({ data, proficiency }: Character): Listed[] {
  const known = listOf(data.classSpells).flatMap(({ spells }) => listOf(spells));
  const potions = listOf(data.inventory).flatMap(({ definition }) => (definition.isConsumable ? definition.id : []));
  const { item = [], ...granted } = data.spells ?? {};
  const fromItems = listOf(item).filter(({ componentId }) => !potions.includes(componentId));
  return [...known, ...listOf(granted).flatMap(listOf), ...fromItems].map(
    ({ definition, limitedUse, usesSpellSlot }) => ({
      name: `${definition?.name}`,
      uses:
        usesSpellSlot === false
          ? limitedUse?.useProficiencyBonus
            ? proficiency
            : limitedUse
              ? limitedUse.maxUses || 1
              : 0
          : undefined,
    }),
  );
}

function readDefences(character: Character, { sheet }: Reading, rules: Ruleset): void {
  const known = (key: string): RegExp => {
    const conditions =
      key === "immune" ? lookup(rules).effects.all.map(({ name }) => nameKey(name).replace(/\W/g, "-")) : [];
    return new RegExp(`^(?:${[...DAMAGE_TYPES, ...conditions].join("|")})$`);
  };
  for (const [key, type] of Object.entries({ resists: "resistance", immune: "immunity", vulnerable: "vulnerability" }))
    sheet[key] = unlessEmpty([...new Set(character.take(type, known(key)).map(({ about }) => about))]);
  if (listOf(character.data.customDefenseAdjustments).length > 0)
    character.unread.push("the defences that were added by hand");
}

/** A stock feature takes the place of its own modifiers, so that no bonus counts twice. */
function readFeatures(character: Character, reading: Reading): void {
  const { features, data, modified } = character;
  const rolls = (action: Loose): boolean => Boolean(action.dice ?? action.saveStatId ?? action.displayAsAttack);
  const actions = listOf(data.actions).flatMap(listOf).filter(rolls);
  for (const feature of features) {
    const { id, name, text, stock } = feature;
    const acts = actions.some(({ componentId }) => componentId === id);
    if (stock) reading.effects.push(stock);
    else if (acts || (!modified.has(feature) && !isCovered(name) && !isIdle(name, text))) reading.unapplied.push(name);
  }
  reading.unapplied.push(...listOf(data.customActions).map(({ name }) => `${name}`));
  character.modifiers = character.modifiers.filter(
    ({ feature, type, about }) =>
      !feature?.stock || /^(?:proficiency|expertise)$/.test(type) || /armor-class|hit-points/.test(about),
  );
}

/** Magic items whose powers are only in their text, or have charges, or wait to be attuned. */
function itemsLeft(character: Character): string[] {
  const inUse = ({ definition, equipped, isAttuned }: Loose): boolean =>
    definition.magic && !definition.isConsumable && (equipped || isAttuned || definition.filterType === "Weapon");
  return listOf(character.data.inventory)
    .filter(inUse)
    .flatMap((item) => {
      const { name, canAttune } = item.definition;
      if (canAttune && !item.isAttuned) return `what ${name} needs attunement for`;
      return item.limitedUse || modifiersOf(item).length === 0 ? `${name}` : [];
    });
}

/** A character's JSON, as D&D Beyond's character service gives it. */
export function draftBeyond(data: Loose, rules: Ruleset): Draft {
  const character = new Character(data, rules);
  const { classes, level, proficiency, scores } = character;
  const [caster] = casters(character);
  const casting = abilityOf(
    caster?.definition.spellCastingAbilityId ?? caster?.subclassDefinition?.spellCastingAbilityId,
  );
  const dcBonus = character.sum(/spell-save-dc$/);
  const levels = classes.map(({ definition, level: own }) => [`${definition.name}`, own]);
  const conditions = listOf(data.conditions);
  const slots = spellSlots(character, rules.edition);
  const reading = newReading(
    {
      name: data.name,
      ...(levels.length > 1 ? { classes: Object.fromEntries(levels) } : { class: levels[0]?.[0] }),
      level,
      abilities: scores,
      ac: armorClass(character),
      hp: hitPoints(character),
      hitDice: classes.map((each) => `${each.level}d${each.definition.hitDice}`).join(" + "),
      inspiration: data.inspiration ? 1 : undefined,
      exhaustion: conditions.find(({ id }) => id === EXHAUSTION)?.level,
      spellcasting: casting,
      spellSaveDc: casting && dcBonus ? 8 + proficiency + character.modifier(casting) + dcBonus : undefined,
      slots: slots && unlessEmpty(slots),
    },
    character.unread,
  );
  readFeatures(character, reading);
  const { proficient, expertise, others } = trainingOf(character, reading, rules);
  const armed = readWeapons(character, others, reading);
  Object.assign(reading.sheet, {
    proficient: unlessEmpty([...proficient, ...armed]),
    expertise: unlessEmpty(expertise),
  });
  readDefences(character, reading, rules);
  readChanges(character, reading, rules);
  const armor = armorOf(character);
  const isSilent = character.modifiers.some(({ type }) => type === "stealth-disadvantage");
  if (armor?.stealthCheck === DISADVANTAGE_ON_STEALTH && !isSilent)
    addEffect(reading, `${armor.name}`, { when: { skill: "Stealth" }, disadvantage: true });
  reading.unapplied.push(...itemsLeft(character));
  reading.unapplied.push(...addSpells(reading.sheet, spellsOf(character), rules).map((name) => `the spell ${name}`));

  const left = character.modifiers.filter(({ type, about }) => !IDLE_TYPES.test(type) && !IDLE_SUBJECTS.test(about));
  reading.unread.push(
    ...left.map(({ source, type, about, restriction }) => `${source} (${[type, about, restriction].join(" ").trim()})`),
  );
  for (const { typeId, valueId } of character.typed) {
    const item = listOf(data.inventory).find(({ id }) => `${id}` === `${valueId}`);
    if (!IDLE_TYPED.includes(typeId))
      reading.unread.push(`what was customised on ${item?.definition.name ?? "a spell, an action or a skill"}`);
  }
  if (conditions.some(({ id }) => id !== EXHAUSTION)) reading.unapplied.push("the conditions that it has just now");
  const notes: string[] = [];
  addNote(notes, "Left unset", slots ? [] : ["spell slots"]);
  const abilities = new Set(casters(character).map(({ definition }) => definition.spellCastingAbilityId));
  if (abilities.size > 1) notes.push(`All its spells are cast with ${casting?.toUpperCase()}.`);
  return { sheet: written(reading, notes), notes };
}
