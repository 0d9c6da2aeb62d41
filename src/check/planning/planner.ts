import type { Ruleset } from "../../rules/ruleset.ts";
import type { Sheet } from "../../rules/sheet.ts";
import { actorsRoll, type Plan, type RollPlan } from "../plan.ts";
import type { Ask, Scene } from "../scene.ts";
import { addSource, unnamed } from "../sources.ts";
import { dcChangesIn } from "./armor-class.ts";
import { planAttack } from "./attack.ts";
import { refuseTooManyDice } from "./dice-limit.ts";
import { planOffers } from "./offers.ts";
import { planRoll } from "./roll.ts";
import { attackWith, hasOnlyTiers, type Subject, subjectOf } from "./subject.ts";
import { planTarget } from "./target.ts";

/** What is being rolled. F17: a monster that brings a bare modifier against someone is attacking them. */
export function subjectFor(ask: Ask, sheet: Sheet, hasTarget: boolean, rules: Ruleset): Subject {
  const { action } = ask;
  if (action?.weapon) return attackWith(action.weapon, sheet, rules);
  const named = subjectOf(rules)(sheet);
  // Nobody is asked which of a monster's three modifiers saves, so it is the usual one.
  if (action?.traits && hasOnlyTiers(sheet, rules)) return named(`${ask.check} (normal)`);
  const subject = named(ask.check ?? "");
  const bare = subject.kind === "skill" && subject.tier && subject.name.toLowerCase() === subject.tier;
  return bare && hasTarget && ask.opposed === undefined ? named(`${subject.tier} attack`) : subject;
}

/** Looks up everything that a check needs. Whatever can be refused is refused here, before any roll. */
export function planCheck(ask: Ask, scene: Scene): Plan {
  const { rules, actor, against } = scene;
  const subject = subjectFor(ask, actor.sheet, against !== undefined, rules);
  const target = planTarget(ask, subject, against?.sheet, rules);
  const [roll, standing] = planRoll(actor, subject, scene, ask.action?.traits);
  const rolls =
    against && ask.opposed !== undefined
      ? [planRoll(against, subjectOf(rules)(against.sheet)(ask.opposed), scene)[0], roll]
      : [roll];
  const unopposed = against && subject.kind === "skill" && ask.dc === undefined && ask.opposed === undefined;
  const plan: Plan = {
    rolls,
    offers: planOffers(rolls, scene),
    target,
    dcChanges: dcChangesIn(
      standing,
      rules,
      subject.kind === "attack" && target.fromTarget && target.dc === against?.sheet.ac ? target.dc : undefined,
    ),
    exceed: (rolls.length > 1 && rules.contestTie === "failure") || (subject.spell && rules.spells.ties === "miss"),
    overruled: null,
    against: against?.sheet.name ?? null,
    attack: subject.kind === "attack" ? planAttack(actor, subject, roll.traits, standing, rules) : null,
    notes: unopposed ? [`${against.label} sets no DC here: for a contest, name the opposed check`] : [],
  };
  addSources(actorsRoll(plan), ask);
  refuseTooManyDice(plan);
  return plan;
}

export function addSources({ advantages, disadvantages }: RollPlan, { adv, dis }: Ask): void {
  for (const source of adv ?? []) addSource(advantages, source === true ? unnamed("unnamed", advantages) : source);
  for (const source of dis ?? [])
    addSource(disadvantages, source === true ? unnamed("unnamed", disadvantages) : source);
}
