import { refuse } from "../../base/error.ts";
import { remember, rememberFor } from "../../base/memo.ts";
import { named, nameKey, nearest, refuseUnknown, sameName } from "../../base/names.ts";
import { capitalised } from "../../base/text.ts";
import { ABILITY_NAMES, type Ability, abilityNamed, TIERS, type Tier, tierNamed } from "../../rules/abilities.ts";
import { CONCENTRATION, DEATH_SAVE, INITIATIVE, type Kind } from "../../rules/conditions.ts";
import { parseDamage } from "../../rules/damage.ts";
import { innateEffects, lookup } from "../../rules/lookup.ts";
import { abilityModifier, castingAbility, checkKey, tierModifier } from "../../rules/numbers.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import type { Sheet, Weapon } from "../../rules/sheet.ts";
import { completeWeapon, UNARMED, weaponKey } from "../../rules/weapons.ts";

/** What a check's name means for one sheet. */
export interface Subject {
  kind: Kind;
  title: string;
  /** The skill, tool, field, weapon or save, without any other ability. */
  name: string;
  /** The ability used, and the one that would be used had the check named none. */
  ability: Ability | undefined;
  usual: Ability | undefined;
  tier: Tier | undefined;
  weapon: Weapon | undefined;
  spell: boolean;
  ranged: boolean;
  /** 0, 1, or 2 for expertise. */
  proficiency: number;
  printed: number | undefined;
  properties: readonly string[] | undefined;
}

const OF_A_SKILL = ["skill"];

type Base = Pick<Subject, "kind" | "name"> & Partial<Subject>;

export const subjectOf: (rules: Ruleset) => (sheet: Sheet) => (check: string) => Subject = rememberFor((rules) =>
  rememberFor((sheet) => remember((check) => readSubject(check, sheet, rules), 200)),
);

function readSubject(check: string, sheet: Sheet, rules: Ruleset): Subject {
  const [, outer, inner] = named(sheet.weapons, check)
    ? []
    : (/^(.*\S)\s*\(([^()]+)\)\s*(?:check)?$/i.exec(check.trim()) ?? []);
  let [main, qualifier] = [outer ?? check, inner];
  // H4: "Strength (Intimidation)" means "Intimidation (Strength)".
  if (qualifier && !abilityNamed(qualifier) && !tierNamed(qualifier)) {
    if (!abilityNamed(main) && !tierNamed(main)) refuseUnknown("ability", qualifier, Object.values(ABILITY_NAMES));
    [main, qualifier] = [qualifier, main];
  }
  return subjectFrom(readBase(main, qualifier !== undefined, sheet, rules), qualifier, sheet, rules);
}

/** An attack that an action makes, with a weapon that is not on the sheet. */
export function attackWith(weapon: Weapon, sheet: Sheet, rules: Ruleset): Subject {
  if (weapon.spell && weapon.toHit === undefined && !weapon.ability) spellBase(false, sheet, rules);
  return subjectFrom(weaponBase(weapon, sheet, rules), undefined, sheet, rules);
}

function propertiesOf({ properties = [], damage }: Weapon): string[] {
  return [...properties, ...(damage ? parseDamage(damage) : []).flatMap(({ type }) => type ?? [])];
}

function subjectFrom(base: Base, qualifier: string | undefined, sheet: Sheet, rules: Ruleset): Subject {
  const ability = (qualifier && abilityNamed(qualifier)) || base.usual;
  const tier = (qualifier && tierNamed(qualifier)) || base.tier;
  const key = checkKey(base.name);
  const listed = (names: readonly string[] | undefined, wanted: string | undefined): boolean =>
    names?.some((name) => checkKey(name) === wanted) ?? false;
  const bare = abilityNamed(key) !== undefined;
  const byAbility = rules.proficiency.fields && base.kind !== "attack" && listed(sheet.proficient, ability);
  // Concentration is a Constitution save, and an action's spell attack is a spell attack, unless the sheet says more.
  const usualKey =
    base.name === CONCENTRATION
      ? "con save"
      : base.weapon?.spell && !named(sheet.weapons, base.name)
        ? "spell attack"
        : key;
  const groups = base.weapon?.properties?.map((property) => `${property} weapons`) ?? [];
  const trained = [key, usualKey, ...groups].some((each) => listed(sheet.proficient, each));
  const proficient = base.spell || byAbility || key === UNARMED || (!bare && trained);
  const totalFor = (wanted: string): number | undefined =>
    Object.entries(sheet.checks ?? {}).find(([name]) => checkKey(name) === wanted)?.[1];
  const printed = totalFor(key) ?? totalFor(usualKey);
  const shown = ability && ability !== base.usual ? ABILITY_NAMES[ability] : tier !== base.tier && tier;
  return {
    kind: base.kind,
    title: shown ? `${base.name} (${shown})` : base.name,
    name: base.name,
    ability,
    usual: base.usual,
    tier,
    weapon: base.weapon,
    spell: base.spell ?? false,
    ranged: base.ranged ?? false,
    proficiency: listed(sheet.expertise, key) ? 2 : Number(proficient),
    printed: base.weapon?.toHit ?? printed,
    properties: Object.hasOwn(rules.skills, base.name) ? OF_A_SKILL : base.weapon && propertiesOf(base.weapon),
  };
}

function readBase(text: string, qualified: boolean, sheet: Sheet, rules: Ruleset): Base {
  const { skills } = lookup(rules);
  const key = checkKey(nameKey(text).replace(/ (check|roll)$/, ""));
  const stem = key.replace(/ (attack|save|saving throw)$/, "");
  const weapon = weaponNamed(sheet, text) ?? (key.endsWith(" attack") ? weaponNamed(sheet, stem) : undefined);
  if (weapon) return weaponBase(completeWeapon(weapon, rules.edition), sheet, rules);
  const skill = skills.find(key);
  if (skill) return { kind: "skill", name: skill.name, usual: skill.value };

  const kind = /\battack$/.test(key) ? "attack" : /\b(save|saving throw)$/.test(key) ? "save" : "skill";
  const suffix = kind === "skill" ? "" : ` ${kind}`;
  const [ability, tier] = [abilityNamed(stem), tierNamed(stem)];
  if (ability) return { kind, name: ABILITY_NAMES[ability] + suffix, usual: ability };
  if (tier) return { kind, name: capitalised(tier) + suffix, tier };
  if (key === "spell attack") return spellBase(qualified, sheet, rules);
  if (kind === "save" && stem === "death" && rules.dying.saveDc !== undefined) return { kind, name: DEATH_SAVE };
  if (["", "check", "save", "saving throw"].includes(key)) return { kind, name: kind === "save" ? "save" : "check" };
  if (key === "attack" || key === "melee attack") return { kind, name: key, usual: "str" };
  if (key === "initiative") return { kind, name: INITIATIVE, usual: "dex" };
  if (/^concentration(?: save)?$/.test(key) && !qualified) return { kind: "save", name: CONCENTRATION, usual: "con" };
  if (key === "ranged attack") return { kind, name: key, usual: "dex", ranged: true };
  if (rules.proficiency.fields && kind === "skill") return fieldBase(text.trim(), qualified, sheet);
  if (innateEffects(rules)(sheet).some((effect) => effect.key === key && effect.written.act))
    refuse("rule", `${text.trim()} is an action, and more than one check. Take it as an action.`);
  return refuseUnknown("check", text.trim(), checkNames(sheet, rules));
}

const FISTS: Weapon = { name: UNARMED, damage: "1 bludgeoning" };

/** "Bite" finds "Bite (Wolf Form Only)", if there is just one such. */
export function weaponNamed({ weapons = [] }: Sheet, name: string): Weapon | undefined {
  const [only, other] = weapons.filter((weapon) => sameName(weapon.name.replace(/\(.*/, ""), name));
  const listed = named(weapons, name) ?? weapons.find((weapon) => weaponKey(weapon.name) === weaponKey(name));
  return listed ?? (other ? undefined : only) ?? (sameName(name, UNARMED) ? FISTS : undefined);
}

function weaponBase(weapon: Weapon, sheet: Sheet, rules: Ruleset): Base {
  const nimble = weapon.finesse ? abilityModifier(sheet, "dex") > abilityModifier(sheet, "str") : weapon.ranged;
  const usual = weapon.ability ?? (weapon.spell ? castingAbility(sheet, rules) : nimble ? "dex" : "str");
  return {
    kind: "attack",
    name: weapon.name,
    usual,
    weapon,
    tier: weapon.modifier,
    spell: weapon.spell,
    ranged: weapon.ranged,
  };
}

function spellBase(qualified: boolean, sheet: Sheet, rules: Ruleset): Base {
  const { attack: name } = rules.spells;
  const usual = castingAbility(sheet, rules);
  const printed = Object.keys(sheet.checks ?? {}).some((check) => checkKey(check) === "spell attack");
  if (!usual && !qualified && !printed && sheet.abilities) {
    refuse("rule", `${sheet.name} has no spellcasting ability. Give the sheet one, or name one: "${name} (INT)".`);
  }
  return { kind: "attack", name, usual, spell: true, ranged: true };
}

/** Fields are free text (F10), so only a near miss of one on the sheet is taken for a typo. */
function fieldBase(field: string, qualified: boolean, sheet: Sheet): Base {
  const fields = sheet.proficient?.filter((name) => !abilityNamed(name)) ?? [];
  const known = fields.some((name) => sameName(name, field));
  const others = qualified
    ? []
    : [...Object.values(ABILITY_NAMES), ...(sheet.weapons ?? []).map(({ name }) => name), "magic attack"];
  const near = known ? undefined : nearest(field, [...fields, ...others]);
  const close = near && nameKey(near)[0] === nameKey(field)[0] && (near.length > 4 || near.length !== field.length);
  if (near && (close || !qualified)) refuseUnknown("check", field, [near]);
  if (!qualified) refuse("rule", `"${field}" needs an ability. Name one, as in "${field} (INT)".`);
  return { kind: "skill", name: field };
}

/** A monster that has three modifiers in place of ability scores. */
export function hasOnlyTiers(sheet: Sheet, rules: Ruleset): boolean {
  return !sheet.abilities && TIERS.some((tier) => tierModifier(sheet, tier, rules) !== undefined);
}

/** Every check that a sheet can make by name alone. */
export function checkNames(sheet: Sheet, rules: Ruleset): string[] {
  const tiers = TIERS.filter((tier) => tierModifier(sheet, tier, rules) !== undefined);
  const weapons = sheet.weapons ?? [];
  if (hasOnlyTiers(sheet, rules)) {
    const stated = weapons.filter((weapon) => weapon.modifier || weapon.toHit !== undefined);
    return [...stated.map(({ name }) => name), ...tiers];
  }
  const abilities = Object.keys(ABILITY_NAMES);
  const casts = castingAbility(sheet, rules) || sheet.checks?.["spell attack"] !== undefined;
  return [
    ...weapons.map(({ name }) => name),
    ...(casts ? [rules.spells.attack] : []),
    ...tiers,
    ...abilities,
    ...abilities.map((ability) => `${ability} save`),
    ...lookup(rules).skills.names,
  ];
}
