import { refuse } from "../../base/error.ts";
import { D20, lowWins } from "../../rules/die.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import type { Sheet } from "../../rules/sheet.ts";
import type { Target } from "../plan.ts";
import { actorsRoll, type Plan, type RollPlan } from "../plan.ts";
import type { Ask, Participant, Scene } from "../scene.ts";
import { addSource, UNNAMED, unnamed } from "../sources.ts";
import { dcChangesIn } from "./armor-class.ts";
import { planAttack } from "./attack.ts";
import { dropIdle } from "./dice.ts";
import { refuseTooManyDice } from "./dice-limit.ts";
import { dcSetBy } from "./modifiers.ts";
import { planOffers } from "./offers.ts";
import { makePassive, passiveIn } from "./passive.ts";
import { planRoll } from "./roll.ts";
import type { Applied } from "./standing.ts";
import { attackWith, hasOnlyTiers, type Subject, subjectOf } from "./subject.ts";
import { givenDc, planTarget } from "./target.ts";

/** What is being rolled. F17: a monster that brings a bare modifier against someone is attacking them. */
export function subjectFor(ask: Ask, sheet: Sheet, hasTarget: boolean, rules: Ruleset): Subject {
  const { action } = ask;
  if (action?.weapon) return attackWith(action.weapon, sheet, rules);
  const named = subjectOf(rules)(sheet);
  // Nobody is asked which of a monster's three modifiers saves, so it is the usual one.
  if (action?.traits && hasOnlyTiers(sheet, rules)) return named(`${ask.check} (normal)`);
  const subject = named(passiveIn(ask.check) ?? ask.check ?? "");
  const bare = subject.kind === "skill" && subject.tier && subject.name.toLowerCase() === subject.tier;
  return bare && hasTarget && ask.opposed === undefined ? named(`${subject.tier} attack`) : subject;
}

/** One creature's roll, with the DC that a rule sets for it. In a contest, each is measured against their own. */
function planSide(
  roller: Participant,
  subject: Subject,
  scene: Scene,
  ask: Ask,
  notes: string[],
): [RollPlan, Applied[], Target | undefined] {
  const { rules } = scene;
  const [roll, standing] = planRoll(roller, subject, scene, ask.action?.traits);
  if (passiveIn(ask.check)) notes.push(...makePassive(roll));
  if (roll.noModifiers || roll.die) notes.push(...dropIdle(roll, standing));
  const setter = standing.find(({ rule }) => rule.setDc !== undefined);
  if (!setter || (ask.dc !== undefined && givenDc(ask.dc, "attack", rules).ruling)) return [roll, standing, undefined];
  const [{ source }, dc] = [setter, dcSetBy(setter, subject, roll.traits, rules)];
  if (ask.opposed !== undefined) {
    roll.modifiers.push({ source, value: lowWins(roll.die ?? D20) ? dc : -dc });
    return [roll, standing, undefined];
  }
  if (ask.dc !== undefined) notes.push(`the DC that was given is not used: ${source} sets it`);
  return [roll, standing, { dc, source, fromTarget: roll.peeks ?? false, fromActor: true, ruling: null, rolled: true }];
}

/** Looks up everything that a check needs. Whatever can be refused is refused here, before any roll. */
export function planCheck(ask: Ask, scene: Scene): Plan {
  const { rules, actor, against } = scene;
  const subject = subjectFor(ask, actor.sheet, against !== undefined, rules);
  const notes: string[] = [];
  const [roll, standing, own] = planSide(actor, subject, scene, ask, notes);
  const target = own ?? planTarget(ask, subject, against?.sheet, rules);
  const opposing =
    against && ask.opposed !== undefined && subjectOf(rules)(against.sheet)(passiveIn(ask.opposed) ?? ask.opposed);
  const rolls =
    against && opposing
      ? [planSide(against, opposing, scene, { check: ask.opposed, opposed: ask.opposed }, [])[0], roll]
      : [roll];
  if (opposing && new Set(rolls.map(({ die = D20 }) => lowWins(die))).size > 1)
    refuse("rule", "Low wins one of these checks and high the other, so they cannot be opposed.");
  // Either roll of a contest could be told from the other and the outcome.
  if (rolls[0]?.hides === "roll") roll.hides = "roll";
  const unopposed = against && subject.kind === "skill" && ask.dc === undefined && ask.opposed === undefined;
  const offers = planOffers(rolls, scene);
  const plan: Plan = {
    rolls,
    offers: offers.length > 0 ? offers.filter((offer) => !rolls[offer.roll]?.passive) : offers,
    target,
    dcChanges: dcChangesIn(
      standing,
      rules,
      subject.kind === "attack" && target.fromTarget && target.dc === against?.sheet.ac ? target.dc : undefined,
    ),
    exceed: (rolls.length > 1 && rules.contestTie === "failure") || (subject.spell && rules.spells.ties === "miss"),
    overruled: null,
    against: against?.sheet.name ?? null,
    attack:
      subject.kind === "attack" ? planAttack(actor, subject, roll.traits, standing, rules, !ask.action?.weapon) : null,
    notes,
  };
  if (unopposed) notes.push(`${against.label} sets no DC here: for a contest, name the opposed check`);
  addSources(actorsRoll(plan), ask);
  refuseTooManyDice(plan);
  return plan;
}

export function addSources({ advantages, disadvantages }: RollPlan, { adv, dis }: Ask): void {
  for (const source of adv ?? []) addSource(advantages, source === true ? unnamed(UNNAMED, advantages) : source);
  for (const source of dis ?? []) addSource(disadvantages, source === true ? unnamed(UNNAMED, disadvantages) : source);
}
