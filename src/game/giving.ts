import { refuse } from "../base/error.ts";
import { named, refuseUnknown, sameName } from "../base/names.ts";
import { planFor } from "../resolve/calls.ts";
import { forbidHelpless } from "../resolve/health.ts";
import { areAllies, participantIn } from "../resolve/participants.ts";
import { askFirstIfFatal, costsOf, obstacleTo } from "../resolve/prices.ts";
import { type Id, involving } from "../resolve/steps.ts";
import { callFor } from "./composing.ts";
import type { Play } from "./play.ts";
import type { Request } from "./state.ts";

export interface Giving {
  holder: Id;
  name: string;
  to: Id;
  request?: Request;
  confirm?: boolean;
}

/** A11, H20: sets an offer up for someone else's roll. It is spent when they roll, and only if it changes that roll. */
export function setUpGift(play: Play, { holder, name, to, request, confirm }: Giving): void {
  const { effects } = participantIn(play, involving(holder), holder);
  const offers = effects.flatMap((effect) =>
    effect.rules[0].kind === "offer" ? [{ ...effect, offer: effect.rules[0] }] : [],
  );
  const effect =
    named(offers, name) ??
    refuseUnknown(
      `offer of ${play.name(holder)}'s:`,
      name,
      offers.map((each) => each.name),
    );
  const { offer } = effect;
  if (offer.window !== "before-roll") refuse("offer", `${effect.name} is offered after the roll.`);
  if (holder === to)
    refuse("offer", `For a roll of their own, ${play.name(holder)} names ${effect.name} with the check.`);
  const side = areAllies(play, involving(to), holder, to) ? "ally" : "enemy";
  if (!offer.affects?.includes(side)) refuse("offer", `${effect.name} cannot be used on ${play.name(to)}'s roll.`);
  const unpaid = obstacleTo(play, holder, effect, costsOf(play, holder, offer.price), effects);
  if (unpaid) play.forbid("offer", unpaid);
  forbidHelpless(play, holder);
  if (!confirm) askFirstIfFatal(play, holder, effect.name, offer);
  if (request) planFor(play, { ...callFor(request, to), wanted: [{ holder, name }], confirmed: true });

  const gift = {
    id: play.idFor("gift"),
    seq: play.circumstances.seq,
    holder,
    name: effect.name,
    to,
    request: request?.id ?? null,
  };
  if (
    play.world.gifts.some(
      (old) => old.holder === holder && old.to === to && old.request === gift.request && sameName(old.name, name),
    )
  )
    play.forbid("offer", `${play.name(holder)} has already offered that.`);
  play.record({ type: "gift-made", gift, who: play.who(holder), to: play.who(to) });
}
