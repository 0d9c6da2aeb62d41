import { refuse } from "../../base/error.ts";
import { named } from "../../base/names.ts";
import { earlyOffers } from "../../check/advice.ts";
import { planFor } from "../calls.ts";
import { choose, sameWay, wasAdded } from "../choices.ts";
import { withGifts } from "../gifts.ts";
import { isFatal } from "../prices.ts";
import type { Resolver } from "../resolver.ts";
import type { Call, CheckStep, Id, Question } from "../steps.ts";

/* At the table, a player rolls their own saves: one tap, with whatever they put towards it. */

/** What can be said along with a roll that is asked for. */
export interface Additions {
  adv?: boolean;
  dis?: boolean;
  real?: boolean;
  use?: readonly string[];
}

const FLAGS = ["adv", "dis", "real"] as const;

/** Additions as choices, so that an amendment finds them again. `questions` are the ways to roll. */
export function additionsTo(taken: Question, questions: readonly Question[], { use = [], ...flags }: Additions): Id[] {
  const offers = use.map((name) => named(questions, name) ?? refuse("offer", `${name} cannot be used on this roll.`));
  return [...FLAGS.filter((flag) => flags[flag]), ...offers.flatMap((each) => (each === taken ? [] : each.offer))];
}

/** Plainly, or with each offer that its maker could put towards it. */
export function waysToRoll(resolver: Resolver, call: Call): Question[] {
  const { who } = call;
  const plan = planFor(resolver, withGifts(resolver, call));
  const plain = { about: "roll" as const, die: -1, holder: who, name: "", text: "" };
  const early = earlyOffers(plan).filter(
    ({ by, exhaustion, does }) => by === who && !isFatal(resolver, who, exhaustion, does),
  );
  return [
    { ...plain, offer: "roll" },
    ...early.map(({ id, name, text }) => ({ ...plain, offer: `roll with ${id}`, name, text })),
  ];
}

/** Moving on from this question rolls the save too. */
export function askToRoll(resolver: Resolver, step: CheckStep): void {
  const { call } = step;
  const { who } = call;
  const questions = waysToRoll(resolver, call);
  const verdict = choose(resolver, step.id, questions, () => questions.map((question) => ({ question })), "roll");
  const isAdded = (offer: Id): boolean => wasAdded(resolver, step.id, offer);
  const taken = questions.filter((each) => ("take" in verdict && sameWay(each, verdict.take)) || isAdded(each.offer));
  const wanted = taken.flatMap(({ name }) => (name ? [{ holder: who, name, by: "player" as const }] : []));
  const [adv, dis, real] = FLAGS.map(isAdded);
  const claims = [...(adv ? ["advantage"] : []), ...(dis ? ["disadvantage"] : [])];
  const ask = {
    ...call.ask,
    ...(adv && { adv: [...(call.ask.adv ?? []), true as const] }),
    ...(dis && { dis: [...(call.ask.dis ?? []), true as const] }),
  };
  // How this save is rolled is for whoever answers to say, and not for whoever called for it.
  resolver.resolution.real = real ? who : null;
  step.call = { ...call, ask, wanted: [...call.wanted, ...wanted], prompted: undefined, ...(claims[0] && { claims }) };
}
