import { refuse } from "../../base/error.ts";
import { capitalised } from "../../base/text.ts";
import { ABILITY_NAMES, type Ability } from "../../rules/abilities.ts";
import { DEATH_SAVE, INITIATIVE, type Traits } from "../../rules/conditions.ts";
import { abilityModifier, numberFor, proficiencyBonus, tierModifier, withHoldersNumbers } from "../../rules/numbers.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import type { Sheet } from "../../rules/sheet.ts";
import type { Term } from "../plan.ts";
import { termValue } from "../sources.ts";
import type { Applied } from "./standing.ts";
import { hasOnlyTiers, type Subject } from "./subject.ts";

/* What a sheet adds to a check. */

/** The score of the ability that a check is made with. A sheet without one has 10. */
function scoreIn({ abilities }: Sheet, { ability }: Traits): number {
  return (ability && abilities?.[ability]) ?? 10;
}

export function amountOf(bonus: number | string, holder: Sheet, rules: Ruleset, traits: Traits): number | string {
  if (typeof bonus === "number") return bonus;
  return termValue(
    bonus.includes("@") ? withHoldersNumbers(bonus, holder, rules, { score: scoreIn(holder, traits) }) : bonus,
  );
}

/** The DC that a rule sets. A monster's Weak, Normal or Strong modifier stands for a score that far above 10. */
export function dcSetBy({ rule, holder }: Applied, { tier }: Subject, traits: Traits, rules: Ruleset): number {
  const score = tier ? 10 + (tierModifier(holder, tier, rules) ?? 0) : scoreIn(holder, traits);
  return numberFor(rule.setDc ?? 0, holder, rules, { score });
}

function proficiencyValue(sheet: Sheet, times: number, rules: Ruleset): number | string {
  const { adds } = rules.proficiency;
  const once = adds ? termValue(withHoldersNumbers(adds, sheet, rules)) : proficiencyBonus(sheet, rules);
  if (typeof once === "number") return Math.floor(once * times);
  const [whole, part] = [Math.floor(times), times % 1];
  const [, count, sides] = /^(\d+)(d\d+)$/.exec(once) ?? [];
  const rolled = sides && whole ? [`${Number(count) * whole}${sides}`] : new Array<string>(whole).fill(once);
  return [...rolled, ...(part ? [`floor((${once}) * ${part})`] : [])].join(" + ");
}

export function baseModifiers(
  sheet: Sheet,
  subject: Subject,
  ability: Ability | null,
  standing: Applied[],
  rules: Ruleset,
): Term[] {
  const { printed, usual, weapon } = subject;
  const tier = subject.tier ?? (subject.name === INITIATIVE && hasOnlyTiers(sheet, rules) ? "normal" : undefined);
  if (tier) {
    const value = tierModifier(sheet, tier, rules) ?? refuse("rule", noTier(sheet, tier, rules));
    return [
      { source: capitalised(tier), value },
      ...(weapon?.bonus ? [{ source: weapon.name, value: weapon.bonus }] : []),
    ];
  }
  if (printed !== undefined) {
    const terms: Term[] = [{ source: "stat block", value: printed }];
    if (!ability || !usual || ability === usual) return terms;
    const value = abilityModifier(sheet, ability) - abilityModifier(sheet, usual);
    return [...terms, { source: `${ABILITY_NAMES[ability]} for ${ABILITY_NAMES[usual]}`, value }];
  }
  if (subject.name !== DEATH_SAVE && (ability || subject.spell) && hasOnlyTiers(sheet, rules)) {
    refuse("rule", `Say which of ${sheet.name}'s modifiers applies: "${subject.name} (weak)", (normal) or (strong).`);
  }
  const terms: Term[] = [];
  if (!sheet.name) return terms;
  if (ability) {
    const scored = sheet.abilities?.[ability] !== undefined;
    terms.push({
      source: scored ? ABILITY_NAMES[ability] : `${ABILITY_NAMES[ability]} (no score)`,
      value: abilityModifier(sheet, ability),
    });
  }
  let [times, source] = [subject.proficiency, "proficiency"];
  if (times > 1) times = rules.proficiency.expertise ?? times;
  if (times > 1) source = "expertise";
  for (const effect of standing) {
    if ((effect.rule.proficiency ?? 0) > times) [times, source] = [effect.rule.proficiency as number, effect.source];
  }
  if (standing.some(({ rule }) => rule.proficiency === 0)) times = 0;
  if (times > 0) terms.push({ source, value: proficiencyValue(sheet, times, rules) });
  if (weapon?.bonus) terms.push({ source: weapon.name, value: weapon.bonus });
  return terms;
}

function noTier(sheet: Sheet, tier: keyof Ruleset["monsters"], rules: Ruleset): string {
  const wayOut = rules.monsters[tier]
    ? `Give the sheet its hit dice (hd), or its ${tier} modifier.`
    : `${rules.name} does not work one out from hit dice.`;
  return `${sheet.name || "The actor"} has no ${capitalised(tier)} modifier. ${wayOut}`;
}
