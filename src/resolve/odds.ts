import { attempt, CheckwrightError } from "../base/error.ts";
import { named } from "../base/names.ts";
import { BestPlay } from "../check/best-play.ts";
import { type CheckOdds, oddsOf } from "../check/odds.ts";
import type { Plan } from "../check/plan.ts";
import { fraction, NEVER, product, ratioOf, sum } from "../dice/fraction.ts";
import { INSPIRATION } from "../rules/kinds.ts";
import { Branching } from "./branching.ts";
import { planFor } from "./calls.ts";
import { totalOf } from "./damage.ts";
import { participantIn } from "./participants.ts";
import type { Resolver } from "./resolver.ts";
import type { Id } from "./steps.ts";
import { type Call, checkStep, type Step } from "./steps.ts";

/* The odds of a check together with its damage, which come from the steps that deal it. */

/** The check's own damage is known once it has landed. */
function isPastDamage(step: Step): boolean {
  return (
    step.do === "result" ||
    step.do === "upkeep" ||
    (step.do === "window" && step.window === "damaged" && step.occasion.check !== null)
  );
}

function withDamage(resolver: Resolver, call: Call, plan: Plan, odds: CheckOdds): CheckOdds {
  const branching = new Branching(resolver.world, call);
  const queue = [{ ...checkStep("check", { ...call, secret: false }), plan }];
  let [damage, spent] = [NEVER, ratioOf(odds.inspirationSpent)];
  branching.follow(branching.from(queue, resolver.resolution.guests), isPastDamage, ({ chance, facts }) => {
    // A trigger may deal the target more, on a miss too. Each is counted as it was last told.
    const dealt = new Map<Id, number>();
    for (const fact of facts)
      if (
        fact.type === "damage-rolled" &&
        (fact.check?.id === "check" || (fact.from?.id === call.who && fact.to?.id === call.vs))
      )
        dealt.set(fact.id, totalOf(fact.parts));
    for (const amount of dealt.values()) damage = sum(damage, product(chance, [BigInt(amount), 1n]));
    for (const fact of facts) {
      if (fact.type === "taken" && fact.cost && participantIn(resolver, call, fact.who.id).friendly)
        spent = sum(spent, product(chance, [BigInt(fact.cost), 1n]));
    }
  });
  return { ...odds, damage: fraction(...damage), inspirationSpent: fraction(...spent), cut: odds.cut || branching.cut };
}

/** Exact odds when the wanted offers are played as well as they can be. */
export function oddsFor(resolver: Resolver, call: Call, plan = planFor(resolver, call)): CheckOdds {
  const odds = oddsOf(plan);
  return plan.attack?.damage.length ? withDamage(resolver, call, plan, odds) : odds;
}

export interface OfferWorth {
  /** As `use` takes it. */
  use: string;
  cost: number;
  /** Null where the odds are past the work limit. */
  success: string | null;
  chance: number | null;
  /** For an offer on a hit: the attack's mean damage with it. */
  damage?: string;
}

function idsIn({ offers }: Plan): string {
  return offers.map(({ id }) => id).join();
}

/** The chance with each offer that is not yet wanted, leaving out any that cannot be paid for on top. */
export function offerWorths(resolver: Resolver, call: Call): OfferWorth[] {
  const plan = planFor(resolver, call);
  const bestPlay = new BestPlay(plan);
  const open = plan.offers.filter((offer) => !offer.wanted && !offer.automatic);
  const byUse = new Map(
    open.map((offer) => [offer.by === call.who ? offer.name : `${offer.holder}:${offer.name}`, offer]),
  );
  const onRoll = [...byUse].flatMap(([use, { by: holder, name, cost }]) => {
    const more = { ...call, confirmed: true, wanted: [...call.wanted, { holder, name }] };
    const its = attempt(() => planFor(resolver, more));
    if (its instanceof CheckwrightError) return [];
    // One that would not change the roll is left out of its plan, and so the odds are as they were.
    const used = its.offers.some((offer) => offer.by === holder && offer.name === name) ? its : plan;
    const isAlike = idsIn(used) === idsIn(plan);
    const odds = attempt(() => oddsOf(used, isAlike ? bestPlay.afresh().wanting(used) : undefined));
    const { success = null, chance = null } = odds instanceof CheckwrightError ? {} : odds;
    return [{ use, cost, success, chance }];
  });
  return plan.attack?.damage.length ? [...onRoll, ...hitWorths(resolver, call)] : onRoll;
}

/** The actor's own offers that add to a hit, each with the mean damage that it would give. */
function hitWorths(resolver: Resolver, call: Call): OfferWorth[] {
  const { who: holder, wanted } = call;
  return participantIn(resolver, call, holder).effects.flatMap(({ name, rules: [rule] }) => {
    if (rule.kind !== "offer" || rule.window !== "hit" || rule.automatic || named(wanted, name)) return [];
    const odds = attempt(() => oddsFor(resolver, { ...call, confirmed: true, wanted: [...wanted, { holder, name }] }));
    if (odds instanceof CheckwrightError) return [];
    const cost = Number(rule.price.pools.find(({ pool }) => pool === INSPIRATION)?.amount ?? 0);
    return [{ use: name, cost, success: odds.success, chance: odds.chance, damage: odds.damage }];
  });
}
