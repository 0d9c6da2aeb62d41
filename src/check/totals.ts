import { attempt, CheckwrightError } from "../base/error.ts";
import { rememberFor } from "../base/memo.ts";
import { folded } from "../dice/fold.ts";
import { INITIATIVE, type Kind } from "../rules/conditions.ts";
import type { Effect } from "../rules/kinds.ts";
import { innateEffects, isImmune } from "../rules/lookup.ts";
import { situatedEffects } from "../rules/references.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Sheet } from "../rules/sheet.ts";
import { judge } from "./judge.ts";
import { start } from "./machine.ts";
import { actorsRoll, type Plan } from "./plan.ts";
import { planCheck } from "./planning/planner.ts";
import { checkNames } from "./planning/subject.ts";
import type { Participant } from "./scene.ts";

export interface Total {
  /** As a check takes it. */
  name: string;
  title: string;
  kind: Kind;
  total: number;
  /** Dice that are added as well, and the DC where a rule sets it from the sheet. */
  dice?: string;
  dc?: number;
  proficient: boolean;
  tool: boolean;
  damage?: string;
}

const NO_OFFERS = { weighs: () => false, costsOf: () => undefined };

function planAlone(check: string, sheet: Sheet, rules: Ruleset, held = innateEffects(rules)(sheet)): Plan[] {
  const innate = held.filter(({ name }) => !isImmune(sheet, name));
  const effects = situatedEffects({ holder: { sheet } }, innate, rules);
  const actor = {
    id: "",
    sheet,
    label: sheet.name,
    friendly: true,
    present: true,
    bloodied: false,
    ownTurn: undefined,
    effects,
  };
  return planAmong(check, actor, [], rules);
}

function planAmong(check: string, actor: Participant, others: readonly Participant[], rules: Ruleset): Plan[] {
  const scene = { rules, actor, against: undefined, participants: [actor, ...others], ...NO_OFFERS };
  const plan = attempt(() => planCheck({ check }, scene));
  return plan instanceof CheckwrightError ? [] : [plan];
}

function fixedPart(plan: Plan): number {
  return actorsRoll(plan).modifiers.reduce((all, { value }) => all + (typeof value === "number" ? value : 0), 0);
}

function dicePart(plan: Plan): string[] {
  return actorsRoll(plan).modifiers.flatMap(({ value }) => (typeof value === "string" ? value : []));
}

export function passiveScore(plan: Plan): number {
  return judge(plan, start(plan)).result;
}

function totalOf(name: string, plan: Plan, rules: Ruleset): Total {
  const {
    title,
    traits: { kind, proficient },
  } = actorsRoll(plan);
  const damage = plan.attack?.damage
    .flatMap(({ dice, type, critical }) => (critical ? [] : `${folded(dice)} ${type ?? ""}`.trim()))
    .join(" + ");
  return {
    name,
    title,
    kind,
    total: fixedPart(plan),
    dice: dicePart(plan).join(" + ") || undefined,
    dc: plan.target.fromActor ? (plan.target.dc ?? undefined) : undefined,
    proficient,
    tool: Object.hasOwn(rules.tools, name),
    damage,
  };
}

/** What each of a sheet's checks adds, worked out by the planner itself. */
export const totalsOf: (rules: Ruleset) => (sheet: Sheet) => Total[] = rememberFor((rules) =>
  rememberFor((sheet) =>
    checkNames(sheet, rules).flatMap((name) => planAlone(name, sheet, rules).map((plan) => totalOf(name, plan, rules))),
  ),
);

/** What each check adds just now, with the effects in play and the auras of `others`. */
export function totalsAmong(actor: Participant, others: readonly Participant[], rules: Ruleset): Total[] {
  const usual = totalsOf(rules)(actor.sheet);
  const auras = others.filter(({ effects }) => effects.some(({ standing }) => standing.some(({ aura }) => aura)));
  if (auras.length === 0 && actor.effects === innateEffects(rules)(actor.sheet)) return usual;
  return usual.map((total) => {
    const [plan] = planAmong(total.name, actor, auras, rules);
    return plan ? totalOf(total.name, plan, rules) : total;
  });
}

/** An attack's total under the effects that were `given` in play, such as Shillelagh. Any other stays as it is. */
export function totalUnder(total: Total, given: readonly Effect[], sheet: Sheet, rules: Ruleset): Total {
  if (total.kind !== "attack" || given.length === 0) return total;
  const [plan] = planAlone(total.name, sheet, rules, [...innateEffects(rules)(sheet), ...given]);
  return plan ? totalOf(total.name, plan, rules) : total;
}

/** The two figures that a GM keeps at hand, where the sheet and the rules have them. A passive score goes by all that is `held` now. */
export function standingTotals(
  sheet: Sheet,
  rules: Ruleset,
  held?: readonly Effect[],
): Pick<Total, "name" | "total">[] {
  return [
    ...planAlone(INITIATIVE, sheet, rules).map((plan) => ({ name: "initiative", total: fixedPart(plan) })),
    ...planAlone("passive Perception", sheet, rules, held).map((plan) => ({
      name: "passive Perception",
      total: passiveScore(plan),
    })),
  ];
}
