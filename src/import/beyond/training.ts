import { nameKey } from "../../base/names.ts";
import { ABILITIES, ABILITY_NAMES, abilityNamed } from "../../rules/abilities.ts";
import { DEATH_SAVE, INITIATIVE } from "../../rules/conditions.ts";
import { lookup } from "../../rules/lookup.ts";
import type { Written } from "../../rules/prose/results.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { distinct, listOf } from "../draft.ts";
import type { Reading } from "../monster/reading.ts";
import { abilityOf, type Character, type Modifier } from "./character.ts";

/* Proficiencies, and the bonuses and advantages beside them. */

/** In the order of D&D Beyond's ids, from 2. */
const SKILLS =
  "Athletics, Acrobatics, Sleight of Hand, Stealth, Arcana, History, Investigation, Nature, Religion, Animal Handling, Insight, Medicine, Perception, Survival, Deception, Intimidation, Performance, Persuasion".split(
    ", ",
  );
const TYPED = {
  skill: { total: 23, bonuses: [24, 25], level: 26, ability: 27 },
  save: { total: 38, bonuses: [39, 40], level: 41, ability: 0 },
};
const [HALF, PROFICIENT, EXPERT] = [2, 3, 4];

/** The checks that a modifier's subject means. */
function checksIn(about: string, rules: Ruleset): Written | undefined {
  const [, first = "", rest = about] =
    /^(strength|dexterity|constitution|intelligence|wisdom|charisma)-(.*)/.exec(about) ?? [];
  const ability = abilityNamed(first);
  const [, reach, kind] = /^(?:(melee|ranged)-)?(?:(weapon|spell)-)?attacks$/.exec(rest) ?? [];
  const skill =
    { initiative: INITIATIVE, "death-saving-throws": DEATH_SAVE }[about] ?? lookup(rules).skills.find(about)?.name;
  if (skill) return { skill };
  if (rest === "saving-throws") return { kind: "save", ability };
  if (rest === "ability-checks") return { kind: "skill", ability };
  return reach || kind
    ? { kind: "attack", ability, ranged: reach && reach === "ranged", spell: kind && kind === "spell" }
    : undefined;
}

function changeBy(character: Character, modifier: Modifier, when: Written): Written | undefined {
  const { type, dice } = modifier;
  const amount = dice ?? character.amountOf(modifier);
  if (type === "advantage" || type === "disadvantage") return { when, [type]: true };
  if (type === "half-proficiency") return { when: { ...when, proficient: false }, proficiency: 0.5 };
  if (type === "half-proficiency-round-up") return { when: { ...when, proficient: false }, bonus: "ceil(@prof / 2)" };
  if (type === "proficiency") return { when, proficiency: 1 };
  // A bonus with no amount is the proficiency bonus.
  if (type === "bonus") return amount ? { when, bonus: amount } : modifier.ability ? {} : { when, proficiency: 1 };
  return type === "damage" && amount && when.kind === "attack" ? { when, damage: amount } : undefined;
}

export function addEffect({ effects }: Reading, name: string, effect: Written): void {
  effects.push({
    name: distinct(
      name,
      effects.filter((each) => typeof each === "object"),
    ),
    ...effect,
  });
}

/** Takes every modifier that changes a check. One that has a restriction is offered, in its own words. */
export function readChanges(character: Character, reading: Reading, rules: Ruleset): void {
  character.modifiers = character.modifiers.filter((modifier) => {
    const { about, source, restriction, type } = modifier;
    const when = checksIn(about, rules);
    const change = when && changeBy(character, modifier, when);
    if (!change?.when) return !change;
    if (restriction && type === "damage") reading.offered.push(source);
    addEffect(reading, source, {
      ...change,
      ...(restriction && { text: restriction, offer: type === "damage" ? "hit" : "before-roll" }),
    });
    return false;
  });
}

/** Gives the sheet's lists, and every other proficiency's name for the weapons to look through. */
export function trainingOf(
  character: Character,
  reading: Reading,
  rules: Ruleset,
): { proficient: string[]; expertise: string[]; others: string[] } {
  const levels = new Map<string, number>();
  const others: string[] = [];
  const { skills } = lookup(rules);
  const known = (name: string): string | undefined =>
    skills.find(name)?.name ??
    (rules.proficiency.fields ? SKILLS.find((skill) => nameKey(skill) === nameKey(name)) : undefined);
  for (const [type, level] of [
    ["proficiency", PROFICIENT],
    ["expertise", EXPERT],
    ["twice-proficiency", EXPERT],
  ] as const)
    for (const { about } of character.take(type, /^(?!initiative$)/)) {
      const save = abilityNamed(about.replace(/-saving-throws$/, ""));
      const names =
        about === "saving-throws" ? ABILITIES.map((each) => `${each} save`) : [save ? `${save} save` : known(about)];
      for (const name of names) if (name) levels.set(name, level);
      others.push(nameKey(about));
    }
  for (const { name, type, proficiencyLevel } of listOf(character.data.customProficiencies)) {
    const tool = known(`${name}`);
    if (tool) levels.set(tool, proficiencyLevel);
    else if (type !== 3) character.unread.push(`proficiency in ${name}`);
  }

  const typed = (name: string, fields: (typeof TYPED)["save"], id: number, when: Written): void => {
    const [total, level, ability] = [fields.total, fields.level, fields.ability].map((field) =>
      character.takeTyped(field, id),
    );
    const bonus = fields.bonuses.reduce((sum, field) => sum + (character.takeTyped(field, id) ?? 0), 0);
    if (total !== undefined) reading.checks[name.toLowerCase()] = total;
    else if (bonus) addEffect(reading, `${name} bonus`, { when, bonus });
    if (level) levels.set(name, level);
    if (level === HALF) addEffect(reading, "half proficiency", { when, proficiency: 0.5 });
    if (ability) addEffect(reading, `${name} ability`, { when, ability: abilityOf(ability) });
  };
  for (const [place, skill] of SKILLS.entries()) if (known(skill)) typed(skill, TYPED.skill, place + 2, { skill });
  for (const [place, ability] of ABILITIES.entries())
    typed(`${ability} save`, TYPED.save, place + 1, { kind: "save", ability: ABILITY_NAMES[ability] });
  const from = (least: number): string[] => [...levels].flatMap(([name, level]) => (level >= least ? name : []));
  return { proficient: from(PROFICIENT), expertise: from(EXPERT), others };
}
