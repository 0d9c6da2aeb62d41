import { rememberFor } from "../../base/memo.ts";
import type { Ability } from "../../rules/abilities.ts";
import type { Kind } from "../../rules/conditions.ts";
import { DEATH_SAVE, type Traits } from "../../rules/conditions.ts";
import { degreesFor } from "../../rules/degrees.ts";
import { criticalRanges } from "../../rules/die.ts";
import type { Standing } from "../../rules/kinds.ts";
import { abilityModifier, castingAbility, numberFor } from "../../rules/numbers.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import type { Sheet } from "../../rules/sheet.ts";
import type { RollPlan } from "../plan.ts";
import type { Caused, Participant, Scene } from "../scene.ts";
import { addModifier, addSource } from "../sources.ts";
import { climb, planDie } from "./dice.ts";
import { amountOf, baseModifiers } from "./modifiers.ts";
import type { Applied } from "./standing.ts";
import { standingFor } from "./standing.ts";
import type { Subject } from "./subject.ts";

/** What the rules say of every check of each kind. */
const usualUnder = rememberFor((rules: Ruleset) => {
  const { from, upTo } = criticalRanges(rules);
  const usual = (kind: Kind) => ({
    degrees: degreesFor(rules, kind),
    criticalFrom: rules.critical.success.includes(kind) ? from : null,
    criticalFailure: rules.critical.failure.includes(kind),
    failsUpTo: upTo > 1 ? upTo : undefined,
  });
  return { skill: usual("skill"), save: usual("save"), attack: usual("attack") };
});

function traitsOf(subject: Subject, { against }: Scene, caused: Caused["traits"]): Traits {
  const { kind, name, weapon } = subject;
  const spell =
    subject.spell ||
    (kind === "save" && (caused ? caused.spell === true : against !== undefined && isCaster(against.sheet)));
  const traits: Traits = {
    kind,
    name,
    ability: subject.ability ?? null,
    proficient: subject.proficiency > 0 || (subject.printed !== undefined && kind !== "attack"),
    expertise: subject.proficiency > 1 || undefined,
    ranged: subject.ranged,
    spell,
    magical: spell || (weapon?.magical ?? (weapon?.bonus ?? 0) > 0),
    properties: subject.properties,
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
  const { degrees, criticalFrom, criticalFailure, failsUpTo } = usualUnder(rules)[kind];
  const plan: RollPlan = {
    actor: roller.sheet.name,
    title: subject.title,
    traits,
    advantages: [],
    disadvantages: [],
    combine: rules.advantage,
    die: undefined,
    ladders: undefined,
    degrees,
    advantageDice: 2,
    modifiers: baseModifiers(roller.sheet, subject, traits.ability, standing, rules),
    dropped: [],
    rerolls: [],
    floor: null,
    fails: null,
    criticalFrom,
    criticalFailure,
    failsUpTo,
    hitsAreCritical: false,
    decisive: subject.name === DEATH_SAVE,
  };
  for (const effect of standing) applyStanding(plan, effect, rules);
  planDie(plan, roller.sheet, standing, rules);
  climb(plan, standing, rules);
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
  const value = bonus === undefined ? undefined : amountOf(bonus, holder, rules, plan.traits);
  // A formula that comes to nothing just now has nothing to explain.
  if (value !== undefined && (value !== 0 || !/[@(]/.test(`${bonus}`))) addModifier(plan, { source, value });
  if (rule.peeks) plan.peeks = true;
  if (rule.noModifiers) plan.noModifiers = source;
  if (rule.hides && plan.hides !== "roll")
    plan.hides = plan.hides === "dc" && rule.hides === "nothing" ? "dc" : rule.hides;
  if (rule.confirm) plan.confirm = [...(plan.confirm ?? []), ...rule.confirm];
  if (rule.failsUpTo) {
    plan.failsUpTo = Math.max(rule.failsUpTo, plan.criticalFailure ? (plan.failsUpTo ?? 1) : 1);
    plan.criticalFailure = true;
  }
  if (reroll && !plan.rerolls.some((known) => known.source === source)) {
    plan.rerolls.push({ source, faces: reroll.faces ?? [], lock: reroll.lock ?? false, once: reroll.once ?? false });
  }
  if (floor && floor > (plan.floor?.value ?? 0)) plan.floor = { source, value: floor };
  if (criticalFrom) plan.criticalFrom = Math.min(plan.criticalFrom ?? 20, criticalFrom);
  if (rule.hitsAreCritical) plan.hitsAreCritical = true;
  if (rule.noCritical) plan.noCritical = true;
  if (rule.noAdvantage) plan.noAdvantage = true;
  if (rule.least)
    plan.least = {
      source,
      value: Math.max(numberFor(rule.least, holder, rules), plan.least?.value ?? Number.NEGATIVE_INFINITY),
    };
  if (rule.fail) plan.fails = source;
}
