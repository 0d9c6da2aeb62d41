import { refuse } from "../base/error.ts";
import { ABILITY_NAMES } from "../rules/abilities.ts";
import type { Written } from "../rules/prose/results.ts";
import { addNote, type Loose, listOf, strayKeys } from "./draft.ts";
import { readJson } from "./json.ts";
import { leadingNumber, type Passage, SECTIONS, type StatBlock, textsIn, totalsIn } from "./monster/block.ts";

/* Open5e's monsters, from either version of its API. Version 2's damage types are often wrong, so only prose is read. */

const ABILITIES = Object.values(ABILITY_NAMES).map((name) => name.toLowerCase());

const KNOWN = new RegExp(
  `^(?:(?:${ABILITIES.join("|")})(?:_save)?|name|slug|key|url|desc|size|(?:sub)?(?:type|category)|group|alignment|armor_.*|hit_.*|speed.*|skill.*|saving_throws.*|ability_scores|modifiers|initiative_bonus|(?:passive_)?perception|damage_.*|condition_immunities|resistances_and_immunities|senses|.*_range|languages|challenge_rating.*|cr|proficiency_bonus|experience_points|(?:bonus_|legendary_|re)?actions|legendary_desc|special_abilities|traits|spell(?:s|_list)|page_no|environments|img_main|illustration|document.*|route|creaturesets|crossreferences|v2_converted_path)$`,
);

export function isOpen5e(data: Loose): boolean {
  return data.armor_class !== undefined && (data.strength ?? data.ability_scores) !== undefined;
}

/** A row of Open5e's own data files keeps its lists as JSON in JSON. */
export function fromFixture({ model, fields }: Loose): Loose {
  if (!/\.monster$/.test(model))
    refuse("file", "This is one table of Open5e's database. Save the creatures from its API, which has them whole.");
  const unpacked = ([key, value]: [string, unknown]): [string, unknown] =>
    key.endsWith("_json") ? [key.slice(0, -5), value && readJson(`${value}`)] : [key, value];
  return Object.fromEntries(Object.entries(fields).map(unpacked));
}

function priceOf({ type, param }: Loose): Written | undefined {
  if (type === "RECHARGE_ON_ROLL" || type === "RECHARGE") return { recharge: param };
  if (type === "RECHARGE_AFTER_REST") return { refill: "short-rest" };
  return type === "PER_DAY" ? { uses: param } : undefined;
}

function passage({ name, desc, usage_limits: limits }: Loose): Passage {
  return { name: `${name ?? ""}`, text: `${desc ?? ""}`, price: priceOf(limits ?? {}) };
}

/** Version 2 has one list, whose entries say which section they are in. */
function passagesOf(data: Loose): StatBlock["passages"] {
  const all = listOf(data.actions).toSorted((a, b) => (a.order_in_statblock ?? 0) - (b.order_in_statblock ?? 0));
  const sectionOf = ({ action_type: type = "action" }: Loose): string =>
    SECTIONS.find((section) => section === `${type}s`.toLowerCase()) ?? "actions";
  const own = (section: string): Loose[] => (section === "actions" ? [] : [...listOf(data[section])]);
  const sections = SECTIONS.filter((section) => section.endsWith("actions")).map((section) => [
    section,
    [...own(section), ...all.filter((action) => sectionOf(action) === section)].map(passage),
  ]);
  return { traits: listOf(data.traits ?? data.special_abilities).map(passage), ...Object.fromEntries(sections) };
}

export function open5eBlock(data: Loose): StatBlock {
  const notes: string[] = [];
  const defences = data.resistances_and_immunities ?? data;
  const defence = (key: string): string[] | undefined => textsIn(defences[`${key}_display`] || defences[key]);
  const saves = data.saving_throws ?? Object.fromEntries(ABILITIES.map((name) => [name, data[`${name}_save`]]));
  addNote(notes, "Keys that are not read", strayKeys(data, KNOWN));
  return {
    name: data.name,
    challenge: data.challenge_rating ?? data.challenge_rating_decimal ?? data.cr,
    ac: leadingNumber("AC", data.armor_class, notes, data.armor_desc ?? data.armor_detail),
    hp: data.hit_points,
    proficiency: data.proficiency_bonus ?? undefined,
    initiative: data.initiative_bonus ?? undefined,
    scores: ABILITIES.map((name) => (data.ability_scores ?? data)[name]),
    saves: totalsIn(saves),
    skills: totalsIn(data.skill_bonuses ?? [{ perception: data.perception }, data.skills]),
    resists: defence("damage_resistances"),
    immune: defence("damage_immunities"),
    vulnerable: defence("damage_vulnerabilities"),
    conditions: defence("condition_immunities"),
    passages: passagesOf(data),
    notes,
  };
}
