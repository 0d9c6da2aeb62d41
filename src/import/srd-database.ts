import type { Written } from "../rules/prose/results.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { type Draft, type Loose, listOf, proficiencyByChallenge } from "./draft.ts";
import { draftMonster, type Passage, type StatBlock } from "./monster.ts";

/* Monsters from 5e-bits/5e-database, in its 2014 and 2024 forms. */

export function isDatabaseMonster(data: Loose): boolean {
  return (
    data.armor_class !== undefined &&
    data.strength !== undefined &&
    (data.index !== undefined || data.proficiencies !== undefined)
  );
}

function priceOf({ type, times, min_value, rest_types }: Loose = {}): Written | undefined {
  if (type === "recharge on roll") return { recharge: min_value };
  if (type === "recharge after rest")
    return { refill: listOf(rest_types).includes("short") ? "short-rest" : "long-rest" };
  return times ? { uses: times } : undefined;
}

function passage({ name, desc, attack_bonus, usage, spellcasting }: Loose): Passage {
  // The 2014 form lists its spells in the text too.
  const spells = listOf(spellcasting?.spells).flatMap((spell) =>
    spell.usage && spell.index ? { name: `${spell.name}`, level: spell.level, uses: spell.usage.times ?? 0 } : [],
  );
  return {
    name: `${name}`,
    text: `${desc ?? ""}`,
    toHit: attack_bonus ?? undefined,
    price: priceOf(usage ?? undefined),
    spells,
  };
}

function names(list: Loose): string[] {
  return listOf(list).map((entry) => `${entry.name ?? entry}`);
}

export function draftDatabaseMonster(data: Loose, rules: Ruleset): Draft {
  const notes: string[] = [];
  const classes = Array.isArray(data.armor_class) ? listOf(data.armor_class) : [{ value: data.armor_class }];
  // Worn armour is part of the printed figure; a spell or a condition is not.
  const worn = classes.findLast(({ type }) => type === "armor") ?? classes[0];
  const others = classes
    .filter((entry) => entry !== worn)
    .map((entry) => `${entry.value} (${entry.spell?.name ?? entry.condition?.name ?? entry.desc ?? entry.type})`);
  if (others.length) notes.push(`AC is ${worn.value}; the block also gives ${others.join(", ")}.`);

  const saves: StatBlock["saves"] = [];
  const skills: StatBlock["skills"] = [];
  for (const { proficiency, value } of listOf(data.proficiencies)) {
    const name = `${proficiency?.name}`;
    (name.startsWith("Saving Throw") ? saves : skills).push([name.slice(name.indexOf(":") + 1).trim(), value]);
  }
  const actions = listOf(data.actions).concat(
    listOf(data.bonus_actions),
    listOf(data.reactions),
    listOf(data.legendary_actions),
  );
  return draftMonster(
    {
      name: data.name,
      ac: worn?.value,
      hp: data.hit_points,
      proficiency: data.proficiency_bonus ?? proficiencyByChallenge(data.challenge_rating),
      scores: [data.strength, data.dexterity, data.constitution, data.intelligence, data.wisdom, data.charisma],
      saves,
      skills,
      defences: {
        resists: names(data.damage_resistances),
        immune: names(data.damage_immunities),
        vulnerable: names(data.damage_vulnerabilities),
      },
      conditions: names(data.condition_immunities),
      traits: listOf(data.special_abilities).map(passage),
      actions: actions.map(passage),
      notes,
    },
    rules,
  );
}
