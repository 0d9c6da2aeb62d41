import { remember, rememberFor } from "../base/memo.ts";
import { sameName } from "../base/names.ts";
import { type References, referenceValue } from "../dice/references.ts";
import { roll } from "../dice/roll.ts";
import { ABILITIES, ABILITY_NAMES, type Ability, abilityNamed, scoreModifier, type Tier } from "./abilities.ts";
import type { Ruleset } from "./ruleset.ts";
import type { Sheet } from "./sheet.ts";
import { weaponKey } from "./weapons.ts";

/** A sheet without scores can still roll. */
export function abilityModifier(sheet: Sheet, ability: Ability): number {
  return scoreModifier(sheet.abilities?.[ability] ?? 10);
}

export function proficiencyBonus(sheet: Sheet, { proficiency }: Ruleset): number {
  return (
    sheet.proficiency ?? proficiency.base + Math.floor(Math.max((sheet.level ?? 1) - 1, 0) / proficiency.levelsPerStep)
  );
}

export function inspirationCap(sheet: Sheet, rules: Ruleset): number {
  const { cap } = rules.inspiration;
  return cap === "proficiency"
    ? proficiencyBonus(sheet, rules)
    : Math.max(numberFor(cap, sheet, rules, { party: 1 }), 0);
}

export function classesOf({ classes, class: only, level = 1 }: Sheet): Record<string, number> {
  return classes ?? (only ? { [only]: level } : {});
}

/** Someone who has a class's feature without the class has it at their own level. */
export function levelIn(sheet: Sheet, wanted: string | undefined): number {
  return Object.entries(classesOf(sheet)).find(([name]) => sameName(name, wanted ?? ""))?.[1] ?? sheet.level ?? 1;
}

export function castingAbility(sheet: Sheet, rules: Ruleset): Ability | undefined {
  if (sheet.spellcasting || !(sheet.class || sheet.classes)) return sheet.spellcasting;
  const casters = Object.entries(rules.spells.classes);
  return Object.keys(classesOf(sheet)).flatMap((name) => casters.find(([each]) => sameName(each, name))?.[1] ?? [])[0];
}

export function tierModifier(sheet: Sheet, tier: Tier, rules: Ruleset): number | undefined {
  const formula = rules.monsters[tier];
  if (sheet[tier] !== undefined || !formula || sheet.hd === undefined) return sheet[tier];
  return Math.min(
    Math.floor(sheet.hd * (formula.perHd ?? 0)) + (formula.plus ?? 0),
    formula.max ?? Number.POSITIVE_INFINITY,
  );
}

/** Players run PCs and henchmen. The GM runs everyone else, and keeps their numbers secret. */
export function isPlayers({ role }: Sheet): boolean {
  return role !== "monster" && role !== "npc";
}

/** One spelling for each thing that a sheet can be proficient in: "Dexterity saving throw" is "dex save". */
export const checkKey: (name: string) => string = remember((name) => {
  const key = weaponKey(name);
  if (key === "magic attack") return "spell attack";
  const [, first = key, save] = /^(\w+) (saves?|saving throws?)$/.exec(key) ?? [];
  const ability = abilityNamed(first);
  return ability ? `${ability}${save ? " save" : ""}` : key;
});

/** The sizes of a character's hit dice, largest first. */
export function hitDiceOf({ hitDice = "", level = 1 }: Sheet): number[] {
  return [...hitDice.matchAll(/(\d*)d(\d+)/gi)]
    .flatMap(([, count, sides]) => new Array<number>(count ? Number(count) : level).fill(Number(sides)))
    .sort((a, b) => b - a);
}

/** What `@str`, `@prof` and their Foundry and Roll20 spellings mean for a sheet. */
export function referencesOf(sheet: Sheet, rules: Ruleset): References {
  const prof = proficiencyBonus(sheet, rules);
  const references: Record<string, number> = { prof, "attributes.prof": prof };
  const { level } = sheet;
  const cantrip = [0, 5, 11, 17].filter((from) => from <= (level ?? 1)).length;
  if (level !== undefined) Object.assign(references, { level, "details.level": level, cantrip });
  for (const ability of ABILITIES.filter((each) => sheet.abilities?.[each] !== undefined)) {
    references[`${ability}.score`] = sheet.abilities?.[ability] ?? 10;
    for (const spelling of [ability, `abilities.${ability}.mod`, `${ABILITY_NAMES[ability].toLowerCase()}_mod`]) {
      references[spelling] = abilityModifier(sheet, ability);
    }
  }
  const casting = castingAbility(sheet, rules);
  return casting ? { ...references, spell: abilityModifier(sheet, casting) } : references;
}

/** A rule is written for anyone, so what a sheet leaves out counts as a score of 10, or as level 1 (C2). */
const usualReferences = rememberFor(
  (rules: Ruleset): References => ({
    ...referencesOf({ name: "", level: 1, abilities: { str: 10, dex: 10, con: 10, int: 10, wis: 10, cha: 10 } }, rules),
    spell: 0,
  }),
);

export const holdersReferences = rememberFor((rules: Ruleset) =>
  rememberFor((sheet: Sheet): References => ({ ...usualReferences(rules), ...referencesOf(sheet, rules) })),
);

function filledIn(notation: string, references: References): string {
  return notation.replace(/@\{?([\w.]+)\}?/g, (_, name: string, at: number) => {
    return `(${referenceValue({ name: name.toLowerCase(), column: at + 1 }, references)})`;
  });
}

/** A sheet's own notation with its numbers written in, so that it can be stored and rolled without the sheet. */
export function withNumbers(notation: string, sheet: Sheet, rules: Ruleset): string {
  return notation.includes("@") ? filledIn(notation, referencesOf(sheet, rules)) : notation;
}

/** The same for a rule's notation. Whatever it refers to is there for every sheet, or for none. */
export function withHoldersNumbers(notation: string, sheet: Sheet, rules: Ruleset, more?: References): string {
  if (!notation.includes("@")) return notation;
  return filledIn(notation, { ...holdersReferences(rules)(sheet), ...more });
}

/** A formula that has no dice, as its whole number. */
export function numberFor(formula: number | string, sheet: Sheet, rules: Ruleset, more?: References): number {
  return typeof formula === "number"
    ? formula
    : Math.floor(roll(withHoldersNumbers(formula, sheet, rules, more)).total);
}
