import { nearest, own, refuseUnknown, sameName } from "../base/names.ts";
import { isRecord } from "./fields.ts";
import { RULESET_IDS } from "./house-rules.ts";
import { lookup } from "./lookup.ts";
import { EDITIONS, type Edition, type Ruleset } from "./ruleset.ts";
import { STOCK_RULE_IDS } from "./rulesets/house.ts";
import { SECTIONS, type Section, shelfOf, srdEntry } from "./srd/shelf.ts";

/* A feature, spell or effect as house rules would have it, for a user to copy and change. */

const KEYS = { features: "features", spells: "spellbook", effects: "effects" } as const;

type Found = Partial<Record<(typeof KEYS)[Section], Record<string, unknown>>>;

function entryIn(section: Section, name: string, rules: Ruleset, edition: Edition): [string, unknown] | undefined {
  const srd = srdEntry(section, edition, name);
  return (
    Object.entries(rules[KEYS[section]]).find(([each]) => sameName(each, name)) ?? (srd && [srd.name, srd.written])
  );
}

/** The effects that an entry gives, which are half of what it does. */
function givenBy(written: unknown): string[] {
  if (!isRecord(written) && !Array.isArray(written)) return [];
  return Object.entries(written).flatMap(([key, value]) =>
    ["effect", "grant", "grants"].includes(key) ? [value].flat().map(String) : givenBy(value),
  );
}

/** Every entry of that name, with the SRD's effects that those give. One that only the other edition has is found too. */
export function entriesNamed(name: string, rules: Ruleset): Found {
  const edition = [rules.edition, ...EDITIONS].find((each) =>
    SECTIONS.some((section) => entryIn(section, name, rules, each)),
  );
  if (!edition) {
    const ruleset = nearest(name, [...RULESET_IDS, ...STOCK_RULE_IDS]);
    const known = [...lookup(rules).features.names, ...lookup(rules).spells.names];
    return ruleset
      ? refuseUnknown("ruleset", name, [ruleset])
      : shelfOf(rules.edition, ["features"]).refuse("ruleset, feature or spell", name, known);
  }
  const found: Found = {};
  const add = (section: Section, wanted: string): void => {
    const [key, written] = entryIn(section, wanted, rules, edition) ?? [];
    if (key === undefined || own(found[KEYS[section]], key)) return;
    found[KEYS[section]] = { ...found[KEYS[section]], [key]: JSON.parse(JSON.stringify(written)) };
    for (const given of givenBy(written))
      if (!lookup(rules).effects.all.some((effect) => sameName(effect.name, given))) add("effects", given);
  };
  for (const section of SECTIONS) add(section, name);
  return found;
}
