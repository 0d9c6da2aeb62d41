import { refuse } from "../../base/error.ts";
import { sameName } from "../../base/names.ts";
import { capitalised } from "../../base/text.ts";
import { ABILITY_NAMES, type Ability } from "../../rules/abilities.ts";
import { applies, DEATH_SAVE, INITIATIVE, type Traits } from "../../rules/conditions.ts";
import type { Effect, Offer, Standing } from "../../rules/kinds.ts";
import {
  abilityModifier,
  castingAbility,
  numberFor,
  proficiencyBonus,
  tierModifier,
  withHoldersNumbers,
} from "../../rules/numbers.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import type { Sheet } from "../../rules/sheet.ts";
import type { RollPlan, Term } from "../plan.ts";
import type { Caused, Participant, Scene } from "../scene.ts";
import { addModifier, addSource, termValue, unnamed } from "../sources.ts";
import { hasOnlyTiers, type Subject } from "./subject.ts";

/** A standing rule that reaches a roll. */
export interface Applied {
  source: string;
  rule: Standing;
  holder: Sheet;
}

type Company = Pick<Scene, "against" | "participants">;

/** Whether a rule that `holder` has reaches the roll of `roller`. */
export function reaches(
  { affects }: Standing | Offer,
  holder: Participant,
  roller: Participant,
  { against }: Company,
  traits: Traits,
): boolean {
  if (holder === roller) return !affects || affects.includes("self");
  if (!affects) return false;
  if (holder === against && traits.kind === "attack" && affects.includes("attacker")) return true;
  return affects.includes(holder.friendly === roller.friendly ? "ally" : "enemy");
}

export function amountOf(bonus: number | string, holder: Sheet, rules: Ruleset): number | string {
  return typeof bonus === "number" ? bonus : termValue(withHoldersNumbers(bonus, holder, rules));
}

/** Whether the other party to a roll is the one who gave `holder` this effect. */
export function isGiver({ by }: Effect, holder: Participant, roller: Participant, { against }: Company): boolean {
  return by !== undefined && by === (holder === roller ? against?.id : roller.id);
}

/** A9 */
export function auraReaches(holder: Participant, other: Participant): boolean {
  if (holder.down || holder.effects.some(({ key, given }) => given && key === "unconscious")) return false;
  return (
    holder.id === other.id ||
    (holder.friendly === other.friendly && !other.effects.some(({ written }) => written.outOfAuras))
  );
}

export function standingFor(roller: Participant, traits: Traits, company: Company): Applied[] {
  const found: Applied[] = [];
  const usual = { traits, giver: false };
  for (const holder of company.participants) {
    for (const effect of holder.effects) {
      for (const rule of effect.standing) {
        if (
          !(rule.aura ? auraReaches(holder, roller) : holder.present && reaches(rule, holder, roller, company, traits))
        )
          continue;
        if (!applies(rule.when, isGiver(effect, holder, roller, company) ? { traits, giver: true } : usual, holder))
          continue;
        // Two auras of one name are one source.
        let source = holder === roller || rule.aura ? rule.source : `${holder.label}'s ${rule.source}`;
        // The name of a trait could give its holder away, but each has to stay a source of its own (H11).
        if (holder.unseen && holder !== roller) {
          const twin = found.find((each) => each.holder === holder.sheet && sameName(each.rule.source, rule.source));
          source =
            twin?.source ??
            unnamed(
              holder.label,
              found.map((each) => each.source),
            );
        }
        found.push({ source, rule, holder: holder.sheet });
      }
    }
  }
  return found;
}

const OF_A_SKILL = ["skill"];

function traitsOf(subject: Subject, { rules, against }: Scene, caused: Caused["traits"]): Traits {
  const { kind, name, weapon } = subject;
  const spell =
    subject.spell ||
    (kind === "save" && (caused ? caused.spell === true : against !== undefined && isCaster(against.sheet)));
  const traits: Traits = {
    kind,
    name,
    ability: subject.ability ?? null,
    proficient: subject.proficiency > 0 || (subject.printed !== undefined && kind !== "attack"),
    ranged: subject.ranged,
    spell,
    magical: spell || (weapon?.magical ?? (weapon?.bonus ?? 0) > 0),
    properties: Object.hasOwn(rules.skills, name) ? OF_A_SKILL : weapon?.properties,
  };
  return caused ? { ...traits, ...caused } : traits;
}

/** Of the abilities that an effect allows, the best. */
function bestOf(allowed: NonNullable<Standing["ability"]>, sheet: Sheet, rules: Ruleset): Ability | undefined {
  const abilities = [allowed]
    .flat()
    .flatMap((each) => (each === "spell" ? (castingAbility(sheet, rules) ?? []) : each));
  return abilities.sort((a, b) => abilityModifier(sheet, b) - abilityModifier(sheet, a))[0];
}

export function planRoll(
  roller: Participant,
  subject: Subject,
  scene: Scene,
  caused?: Caused["traits"],
): [RollPlan, Applied[]] {
  const { rules } = scene;
  const { kind } = subject;
  const traits = traitsOf(subject, scene, caused);
  let standing = standingFor(roller, traits, scene);
  const swap = subject.ability === subject.usual ? standing.find(({ rule }) => rule.ability) : undefined;
  if (swap?.rule.ability) {
    traits.ability = bestOf(swap.rule.ability, roller.sheet, rules) ?? traits.ability;
    standing = standingFor(roller, traits, scene);
  }
  const plan: RollPlan = {
    actor: roller.sheet.name,
    title: subject.title,
    traits,
    advantages: [],
    disadvantages: [],
    combine: rules.advantage,
    advantageDice: 2,
    modifiers: baseModifiers(roller.sheet, subject, traits.ability, standing, rules),
    dropped: [],
    rerolls: [],
    floor: null,
    fails: null,
    criticalFrom: rules.critical.success.includes(kind) ? rules.critical.from : null,
    criticalFailure: rules.critical.failure.includes(kind),
    hitsAreCritical: false,
    decisive: subject.name === DEATH_SAVE,
  };
  for (const effect of standing) applyStanding(plan, effect, rules);
  if (plan.rerolls.length && new Set(plan.rerolls.flatMap((r) => (r.lock || r.once ? [] : r.faces))).size === 20) {
    refuse("rule", "This check cannot end: every face of the d20 is re-rolled.");
  }
  return [plan, standing];
}

function isCaster(sheet: Sheet): boolean {
  return (
    sheet.spellcasting !== undefined ||
    sheet.spellSaveDc !== undefined ||
    sheet.class !== undefined ||
    sheet.classes !== undefined
  );
}

/** Each new kind of standing effect is read here. */
function applyStanding(plan: RollPlan, { source, rule, holder }: Applied, rules: Ruleset): void {
  const { bonus, reroll, floor, criticalFrom } = rule;
  if (rule.advantage) addSource(plan.advantages, source);
  if (rule.disadvantage) addSource(plan.disadvantages, source);
  if (rule.advantageDice) plan.advantageDice = Math.max(plan.advantageDice, rule.advantageDice);
  if (bonus !== undefined) addModifier(plan, { source, value: amountOf(bonus, holder, rules) });
  if (reroll && !plan.rerolls.some((known) => known.source === source)) {
    plan.rerolls.push({ source, faces: reroll.faces ?? [], lock: reroll.lock ?? false, once: reroll.once ?? false });
  }
  if (floor && floor > (plan.floor?.value ?? 0)) plan.floor = { source, value: floor };
  if (criticalFrom) plan.criticalFrom = Math.min(plan.criticalFrom ?? 20, criticalFrom);
  if (rule.hitsAreCritical) plan.hitsAreCritical = true;
  if (rule.noAdvantage) plan.noAdvantage = true;
  if (rule.least)
    plan.least = {
      source,
      value: Math.max(numberFor(rule.least, holder, rules), plan.least?.value ?? Number.NEGATIVE_INFINITY),
    };
  if (rule.fail) plan.fails = source;
}

function baseModifiers(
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
  let [times, source] = [subject.proficiency, subject.proficiency > 1 ? "expertise" : "proficiency"];
  for (const effect of standing) {
    if ((effect.rule.proficiency ?? 0) > times) [times, source] = [effect.rule.proficiency as number, effect.source];
  }
  if (standing.some(({ rule }) => rule.proficiency === 0)) times = 0;
  if (times > 0) terms.push({ source, value: Math.floor(proficiencyBonus(sheet, rules) * times) });
  if (weapon?.bonus) terms.push({ source: weapon.name, value: weapon.bonus });
  return terms;
}

function noTier(sheet: Sheet, tier: keyof Ruleset["monsters"], rules: Ruleset): string {
  const wayOut = rules.monsters[tier]
    ? `Add "hd" or "${tier}" to the sheet.`
    : `${rules.name} does not work one out from hit dice.`;
  return `${sheet.name || "The actor"} has no ${capitalised(tier)} modifier. ${wayOut}`;
}
