import { attempt, CheckwrightError } from "../base/error.ts";
import { type CheckOdds, oddsOf } from "../check/odds.ts";
import type { Plan } from "../check/plan.ts";
import { reportOf } from "../check/report.ts";
import { begin, type Thrown } from "../check/run.ts";
import { floor } from "../dice/arithmetic.ts";
import { fraction } from "../dice/fraction.ts";
import { Budget } from "../dice/odds/budget.ts";
import { totalWeight } from "../dice/odds/distribution.ts";
import { distributionWithin } from "../dice/odds/evaluate.ts";
import { weightedSum } from "../dice/odds/odds.ts";
import { amountAfter } from "../rules/damage.ts";
import { isCheckStep } from "../rules/effect.ts";
import { planFor } from "./calls.ts";
import { occasionOf, stepsAfter } from "./consequences.ts";
import type { WorldFact } from "./facts.ts";
import { changeOf } from "./fold.ts";
import { participantIn } from "./participants.ts";
import { costsOf } from "./prices.ts";
import type { Resolver } from "./resolver.ts";
import { start } from "./run.ts";
import { Sketch } from "./sketch.ts";
import type { Call, Id } from "./steps.ts";
import { offerNamed } from "./wanted.ts";

/* The odds of a check together with its damage, which come from the steps that deal it. */

type Ratio = [numerator: bigint, denominator: bigint];

function ratioOf(text: string): Ratio {
  const [numerator = "0", denominator = "1"] = text.split("/");
  return [BigInt(numerator), BigInt(denominator)];
}

function plusProduct([a, b]: Ratio, [c, d]: Ratio, [e, f]: Ratio): Ratio {
  return [a * d * f + c * e * b, b * d * f];
}

/** Plays a hit without rolling, to learn which dice it throws and what is made of each type of damage. */
class Hit extends Sketch {
  constructor({ world, resolution }: Resolver) {
    super({ ...world, trackHp: false, characters: { ...world.characters } }, resolution.guests);
  }

  override record(fact: WorldFact): void {
    super.record(fact);
    const { characters } = this.world;
    const who = "who" in fact ? fact.who.id : "";
    const character = characters[who];
    if (character) characters[who] = { ...character, ...changeOf(character, fact) };
  }

  override roll(_step: Id, _purpose: string, notation: string): Thrown {
    return { notation, faces: [], total: 1000, typed: false };
  }
}

/** Whether what the check itself spends could leave too little for an offer on its damage. */
function sharesPool(resolver: Resolver, call: Call, plan: Plan): boolean {
  const early = plan.offers.filter(({ wanted, automatic }) => wanted || automatic);
  return call.wanted.some(({ holder, name }) => {
    const offer = offerNamed(participantIn(resolver, call, holder), name);
    if (!offer || isCheckStep(offer.window)) return false;
    return costsOf(resolver, holder, offer.price).some(({ pool, amount, left, party }) => {
      const others = early.flatMap(({ by, costs }) => (party || by === holder ? costs : []));
      return others.reduce((sum, cost) => sum + (cost.pool === pool ? cost.amount : 0), amount) > left;
    });
  });
}

function withDamage(resolver: Resolver, call: Call, plan: Plan, odds: CheckOdds): CheckOdds {
  const budget = new Budget();
  const criticals = ratioOf(odds.critical);
  const hits = plusProduct(ratioOf(odds.success), criticals, [-1n, 1n]);
  let [damage, spent, cut]: [Ratio, Ratio, boolean] = [[0n, 1n], ratioOf(odds.inspirationSpent), odds.cut];
  for (const [chance, critical] of [
    [hits, null],
    [criticals, "success"],
  ] as const) {
    const hit = new Hit(resolver);
    const report = { ...reportOf(begin(plan)), outcome: "success" as const, critical };
    start(hit, "hit", stepsAfter(hit, occasionOf("hit", { ...call, secret: false }, plan, report)));
    const told = hit.facts.filter((fact) => fact.type === "damage-rolled").findLast(({ check }) => check !== null);
    for (const { dice: thrown, defence } of told?.parts ?? []) {
      const terms = thrown.map(({ notation }) => (/[/.÷]/.test(notation) ? `floor(${notation})` : `(${notation})`));
      const dice = distributionWithin(budget, terms.join("+"));
      const outcomes = dice.outcomes.map((total) => amountAfter(floor(total), defence));
      damage = plusProduct(damage, chance, [weightedSum({ ...dice, outcomes })[0], dice.denominator]);
      cut ||= totalWeight(dice) !== dice.denominator;
    }
    for (const fact of hit.facts) {
      if (fact.type === "taken" && participantIn(resolver, call, fact.who.id).friendly)
        spent = plusProduct(spent, chance, [BigInt(fact.cost), 1n]);
    }
  }
  return { ...odds, damage: fraction(...damage), inspirationSpent: fraction(...spent), cut };
}

/** Exact odds when the wanted offers are played as well as they can be. */
export function oddsFor(resolver: Resolver, call: Call, plan = planFor(resolver, call)): CheckOdds {
  const odds = oddsOf(plan);
  return plan.attack?.damage.length && !sharesPool(resolver, call, plan)
    ? withDamage(resolver, call, plan, odds)
    : odds;
}

export interface OfferWorth {
  /** As `use` takes it. */
  use: string;
  cost: number;
  success: string;
  chance: number;
}

/** The chance with each offer that is not yet wanted, leaving out any that cannot be paid for on top or worked out. */
export function offerWorths(resolver: Resolver, call: Call): OfferWorth[] {
  const open = planFor(resolver, call).offers.filter((offer) => !offer.wanted && !offer.automatic);
  const byUse = new Map(
    open.map((offer) => [offer.by === call.who ? offer.name : `${offer.holder}:${offer.name}`, offer]),
  );
  return [...byUse].flatMap(([use, { by: holder, name, cost }]) => {
    const more = { ...call, confirmed: true, wanted: [...call.wanted, { holder, name }] };
    const odds = attempt(() => oddsOf(planFor(resolver, more)));
    return odds instanceof CheckwrightError ? [] : [{ use, cost, success: odds.success, chance: odds.chance }];
  });
}
