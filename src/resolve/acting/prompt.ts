import { earlyOffers } from "../../check/advice.ts";
import { planFor } from "../calls.ts";
import { choose, sameWay } from "../choices.ts";
import { withGifts } from "../gifts.ts";
import { isFatal } from "../prices.ts";
import type { Resolver } from "../resolver.ts";
import type { CheckStep, Question } from "../steps.ts";

/* At the table, a player rolls their own saves: one tap, with whatever they put towards it. */

/** Moving on from this question rolls the save too. */
export function askToRoll(resolver: Resolver, step: CheckStep): void {
  const { call } = step;
  const { who } = call;
  const plan = planFor(resolver, withGifts(resolver, call));
  const plain = { about: "roll" as const, die: -1, holder: who, name: "", text: "" };
  const early = earlyOffers(plan).filter(
    ({ by, exhaustion, does }) => by === who && !isFatal(resolver, who, exhaustion, does),
  );
  const questions: Question[] = [
    { ...plain, offer: "roll" },
    ...early.map(({ id, name, text }) => ({ ...plain, offer: `roll with ${id}`, name, text })),
    { ...plain, offer: "real dice", real: true },
  ];
  const verdict = choose(resolver, step.id, questions, () => questions.map((question) => ({ question })), "roll");
  const taken = "take" in verdict ? questions.find((question) => sameWay(question, verdict.take)) : undefined;
  const wanted = taken?.name ? [...call.wanted, { holder: who, name: taken.name, by: "player" as const }] : call.wanted;
  if (taken?.about === "roll" && taken.real) resolver.resolution.real = who;
  step.call = { ...call, wanted, prompted: undefined };
}
