import { attempt, CheckwrightError } from "../base/error.ts";
import { sameName } from "../base/names.ts";
import { planCheck } from "../check/planning/planner.ts";
import { planFor, sceneFor } from "./calls.ts";
import type { Resolver } from "./resolver.ts";
import type { Call } from "./steps.ts";
import type { Gift } from "./world.ts";

/* A11, H20: offers that others have set up for a roll, since they cannot be asked before it. */

function giftsFor({ world }: Resolver, { who, request, secret }: Call): Gift[] {
  return secret ? [] : world.gifts.filter((gift) => gift.to === who && (gift.request ?? request) === request);
}

/** The call with every gift that can still be paid for beside what is already promised. */
export function withGifts(resolver: Resolver, call: Call): Call {
  let helped = call;
  for (const { holder, name } of giftsFor(resolver, call)) {
    const more = { ...helped, wanted: [...helped.wanted, { holder, name, by: "gift" as const }] };
    if (!(attempt(() => planFor(resolver, more)) instanceof CheckwrightError)) helped = more;
  }
  return helped;
}

/** A gift is for the next roll that it bears on, whether or not that roll then needs it. */
export function closeGifts(resolver: Resolver, call: Call): void {
  for (const { id, holder, name, request } of giftsFor(resolver, call)) {
    const { offers } = planCheck(call.ask, sceneFor(resolver, { ...call, wanted: [{ holder, name }] }));
    if (request !== null || offers.some((offer) => offer.by === holder && sameName(offer.name, name)))
      resolver.record({ type: "gift-closed", id });
  }
}
