import { remember, rememberFor } from "../base/memo.ts";
import { nameKey } from "../base/names.ts";
import { type References, referenceValue } from "../dice/references.ts";
import { ABILITIES, ABILITY_NAMES, type Ability, abilityNamed, scoreModifier, type Tier } from "./abilities.ts";
import { lookup } from "./lookup.ts";
import type { Ruleset } from "./ruleset.ts";
import type { Sheet } from "./sheet.ts";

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
  return rules.inspiration.cap === "proficiency" ? proficiencyBonus(sheet, rules) : rules.inspiration.cap;
}

export function castingAbility(sheet: Sheet, rules: Ruleset): Ability | undefined {
  return sheet.spellcasting ?? (sheet.class ? lookup(rules).classes.find(sheet.class)?.value : undefined);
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
  const key = nameKey(name);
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
  if (sheet.level !== undefined) Object.assign(references, { level: sheet.level, "details.level": sheet.level });
  for (const ability of ABILITIES.filter((each) => sheet.abilities?.[each] !== undefined)) {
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
export function withHoldersNumbers(notation: string, sheet: Sheet, rules: Ruleset): string {
  if (!notation.includes("@")) return notation;
  return filledIn(notation, { ...usualReferences(rules), ...referencesOf(sheet, rules) });
}
