import type { Written } from "../rules/prose/results.ts";
import { addNote, type Loose, listOf, strayKeys } from "./draft.ts";
import { type Passage, type StatBlock, type Totals, textsIn, totalsIn } from "./monster/block.ts";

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
    name: `${name ?? ""}`,
    text: `${desc ?? ""}`,
    toHit: attack_bonus ?? undefined,
    price: priceOf(usage ?? undefined),
    spells,
  };
}

const KNOWN =
  /^(?:index|name|desc|size|(?:sub)?type|alignment|armor_class|hit_.*|speed|strength|dexterity|constitution|intelligence|wisdom|charisma|proficienc.*|damage_.*|condition_immunities|senses|languages|challenge_rating|xp.*|special_abilities|(?:bonus_|legendary_|re)?actions|initiative|skills|gear|forms|image|url|updated_at)$/;

export function databaseBlock(data: Loose): StatBlock {
  const notes: string[] = [];
  const classes = Array.isArray(data.armor_class) ? listOf(data.armor_class) : [{ value: data.armor_class }];
  // Worn armour is part of the printed figure; a spell or a condition is not.
  const worn = classes.findLast(({ type }) => type === "armor") ?? classes[0];
  const others = classes
    .filter((entry) => entry !== worn)
    .map((entry) => `${entry.value} (${entry.spell?.name ?? entry.condition?.name ?? entry.desc ?? entry.type})`);
  if (others.length) notes.push(`AC is ${worn.value}; the block also gives ${others.join(", ")}.`);

  const saves: Totals = [];
  const skills: Totals = [];
  for (const { proficiency, value } of listOf(data.proficiencies)) {
    const name = `${proficiency?.name}`;
    (name.startsWith("Saving Throw") ? saves : skills).push([name.slice(name.indexOf(":") + 1).trim(), value]);
  }
  addNote(notes, "Keys that are not read", strayKeys(data, KNOWN));
  const passages = (key: string): Passage[] => listOf(data[key]).map(passage);
  return {
    name: data.name,
    challenge: data.challenge_rating,
    ac: worn?.value,
    hp: data.hit_points,
    proficiency: data.proficiency_bonus,
    initiative: data.initiative ?? undefined,
    scores: [data.strength, data.dexterity, data.constitution, data.intelligence, data.wisdom, data.charisma],
    saves,
    skills: [...skills, ...(totalsIn(data.skills) ?? [])],
    resists: textsIn(data.damage_resistances),
    immune: textsIn(data.damage_immunities),
    vulnerable: textsIn(data.damage_vulnerabilities),
    conditions: textsIn(data.condition_immunities),
    passages: {
      traits: passages("special_abilities"),
      actions: passages("actions"),
      bonus_actions: passages("bonus_actions"),
      reactions: passages("reactions"),
      legendary_actions: passages("legendary_actions"),
    },
    notes,
  };
}
