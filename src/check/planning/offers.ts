import { refuse } from "../../base/error.ts";
import { sameName } from "../../base/names.ts";
import { withReferences } from "../../dice/references.ts";
import type { Moment, Traits, When } from "../../rules/conditions.ts";
import { applies, exceptionsIn, fits } from "../../rules/conditions.ts";
import { isCheckStep } from "../../rules/effect.ts";
import type { Effect, Offer } from "../../rules/kinds.ts";
import { numberFor, withHoldersNumbers } from "../../rules/numbers.ts";
import type { Cost, Plan, PlannedOffer, RollPlan } from "../plan.ts";
import { numbersOf, priced } from "../price.ts";
import type { Participant, Scene } from "../scene.ts";
import { rollingOf, rollsDiffer } from "../sources.ts";
import { amountOf } from "./modifiers.ts";
import { isGiver, reaches } from "./standing.ts";

/** The same in every check and window, so that a choice outlasts an amendment. */
export function offerId(holder: string, effectKey: string, forOpponent = false): string {
  return `${holder} ${effectKey}${forOpponent ? " for the opponent" : ""}`;
}

/** What is left of an offer's conditions for the dice to answer; nothing if they have no say. */
function leftToDice({ when }: Offer, moment: Moment, holder: Participant): When[] | undefined {
  const isOfDice = ({ roll, degree, mode }: When): boolean => Boolean(roll ?? degree ?? mode);
  if (!when.some((each) => [each, ...exceptionsIn(each)].some(isOfDice))) return undefined;
  const ofDice = (all: readonly When[]): When[] =>
    all.flatMap((each) => {
      const { roll, degree, mode } = each;
      return fits(each, moment, holder)
        ? [{ roll, degree, mode, unless: ofDice(exceptionsIn(each).filter(isOfDice)) }]
        : [];
    });
  return ofDice(when);
}

/** Every offer that someone holds, can take, and that bears on one of the rolls. */
export function planOffers(rolls: readonly RollPlan[], scene: Scene): PlannedOffer[] {
  const offers: PlannedOffer[] = [];
  for (const holder of scene.participants) {
    for (const effect of holder.effects) {
      const offer = effect.rules[0];
      if (offer.kind !== "offer") continue;
      if (offer.peeks && offer.window === "hit" && holder === scene.actor)
        for (const roll of rolls) roll.peeks ||= roll.traits.kind === "attack";
      if (!scene.weighs(effect, offer) || !isCheckStep(offer.window)) continue;
      if (offer.window === "before-roll" && !holder.present) continue;
      for (let roll = 0; roll < rolls.length; roll++) {
        const rollPlan = rolls[roll] as RollPlan;
        const { traits, modifiers } = rollPlan;
        const forOpponent = roll < rolls.length - 1;
        const roller = (forOpponent && scene.against) || scene.actor;
        if (!reaches(offer, holder, roller, scene, traits)) continue;
        const moment = { traits, giver: isGiver(effect, holder, roller, scene) };
        if (!applies(offer.when, moment, holder)) continue;
        if (roller.unseen && !holder.unseen && holder.friendly !== roller.friendly) continue;
        if (holder !== roller && holder.effects.some(({ written }) => written.incapacitated)) continue;
        if (
          offer.changes.bonus &&
          (rollPlan.noModifiers || modifiers.some(({ source }) => sameName(source, offer.source)))
        )
          continue;
        const id = offerId(holder.id, effect.key, forOpponent);
        const least = scene.costsOf(holder, effect, offer);
        if (!least || offers.some((known) => known.id === id)) continue;
        if (offer.peeks) rollPlan.peeks = true;
        const terms = {
          id,
          roll,
          step: offer.window,
          source: holder === roller ? offer.source : `${holder.label}'s ${offer.source}`,
          moment,
        };
        for (const costs of waysToPay(offer, least))
          offers.push(plannedOffer(scene, holder, effect, offer, costs, terms));
      }
    }
  }
  return offers;
}

const MOST_AMOUNTS = 20;

/** A price of "any" amount is an offer for each amount, and a check takes one offer of a name. */
function waysToPay({ price }: Offer, least: Cost[]): Cost[][] {
  const open = price.pools.find(({ amount }) => amount === "any");
  const most = open && Math.min(least.find(({ pool }) => pool === open.pool)?.left ?? 1, MOST_AMOUNTS);
  if (!most) return [least];
  return Array.from({ length: most }, (_, place) =>
    least.map((cost) => (cost.pool === open.pool ? { ...cost, amount: place + 1 } : cost)),
  );
}

function plannedOffer(
  scene: Scene,
  holder: Participant,
  effect: Effect,
  offer: Offer,
  costs: Cost[],
  {
    id,
    roll,
    step,
    source,
    moment,
  }: Pick<PlannedOffer, "id" | "roll" | "step" | "source"> & { moment: Moment & { traits: Traits } },
): PlannedOffer {
  const { changes, price } = offer;
  const { traits } = moment;
  const numbers = numbersOf(effect, offer.price, costs);
  const fill = <T>(written: T): T => (numbers ? withReferences(written, numbers) : written);
  const { cost, otherCosts } = priced(effect, costs, price.exhaustion);
  return {
    id: (numbers?.amount ?? 1) > 1 ? `${id} ${numbers?.amount}` : id,
    name: effect.name,
    text: effect.text,
    holder: holder.label,
    by: holder.id,
    source,
    roll,
    friendly: holder.friendly,
    step,
    automatic: offer.automatic,
    wanted: false,
    cost,
    otherCosts,
    costs,
    exhaustion: price.exhaustion,
    does: fill(offer.does),
    numbers,
    noAdvantage: changes.noAdvantage,
    damage: changes.damage && withHoldersNumbers(fill(changes.damage), holder.sheet, scene.rules),
    when: leftToDice(offer, moment, holder),
    advantage: changes.advantage,
    disadvantage: changes.disadvantage,
    bonus: changes.bonus === undefined ? undefined : amountOf(fill(changes.bonus), holder.sheet, scene.rules, traits),
    dc: changes.dc === undefined ? undefined : numberFor(fill(changes.dc), holder.sheet, scene.rules),
    setRoll: Number(changes.setRoll) || undefined,
    reroll: changes.reroll,
    extraDie: changes.extraDie,
    succeed: changes.succeed,
  };
}

function isPromised({ step, wanted, automatic }: PlannedOffer): boolean {
  return step === "before-roll" && (wanted || automatic);
}

/** An offer before the roll is not taken if the dice would be rolled just the same without it. */
export function dropPointless(plan: Plan): void {
  const rolled = (roll: number, without?: PlannedOffer): ReturnType<typeof rollingOf> => {
    const taken = plan.offers.filter((offer) => isPromised(offer) && offer.roll === roll && offer !== without);
    return rollingOf(plan.rolls[roll] as RollPlan, taken);
  };
  for (const offer of plan.offers.filter(isPromised).reverse()) {
    const moves = offer.bonus || offer.dc || rollsDiffer(rolled(offer.roll), rolled(offer.roll, offer));
    if (offer.damage || (moves && !plan.rolls[offer.roll]?.fails)) continue;
    plan.offers = plan.offers.filter((other) => other !== offer);
    plan.notes.push(`${offer.source} not used: it would not change the roll`);
  }
}

/** Offers that are promised before the roll must all be paid for, whatever the dice then show. */
export function refuseOverdrawn(plan: Plan): void {
  const promised = plan.offers.filter(isPromised);
  for (const offer of promised.length > 1 ? promised : []) {
    for (const { pool, left, party } of offer.costs) {
      const drawing = promised.flatMap(({ name, by, roll, costs }) =>
        roll === offer.roll && (party || by === offer.by)
          ? costs.filter((cost) => cost.pool === pool).map(({ amount }) => ({ name, amount }))
          : [],
      );
      const total = drawing.reduce((sum, { amount }) => sum + amount, 0);
      const names = drawing.map(({ name }) => name).join(" and ");
      if (total > left) refuse("offer", `${names} cost ${total} ${pool}, and ${offer.holder} has ${left}.`);
    }
  }
}
