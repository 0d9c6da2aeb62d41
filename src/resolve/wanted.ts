import { named, sameName, suggestion } from "../base/names.ts";
import type { Participant } from "../check/scene.ts";
import { isCheckStep } from "../rules/effect.ts";
import { choiceIn, type Effect, type Offer } from "../rules/kinds.ts";
import { lookup } from "../rules/lookup.ts";
import { isIncapacitated } from "./character.ts";
import { participantIn } from "./participants.ts";
import { askFirstIfFatal } from "./prices.ts";
import { bearsOn, isAboutHarm, needsGame, termsOf } from "./reach.ts";
import type { Resolver } from "./resolver.ts";
import type { Id, Occasion, Wanted } from "./steps.ts";

/* Offers that are named beforehand. One that is unknown, unaffordable or beside the point is refused before any roll. */

/** Splits "NAME:THING". A name may itself hold a colon. */
export function splitHolder(text: string): [holder: string | undefined, thing: string] {
  if (!text.includes(":")) return [undefined, text];
  const colon = text.lastIndexOf(":");
  return [text.slice(0, colon).trim(), text.slice(colon + 1).trim()];
}

export function offerNamed({ effects }: Pick<Participant, "effects">, name: string): Offer | undefined {
  for (const effect of effects)
    if (effect.rules[0].kind === "offer" && sameName(effect.name, name)) return effect.rules[0];
  return undefined;
}

/** Whose offer a bare name means: the actor's, unless it answers an attack or damage, which fall on the target. */
export function usualHolder(name: string, actor: Participant, target: Participant | undefined): Id {
  const [own, theirs] = [offerNamed(actor, name), target && offerNamed(target, name)];
  const defends = ({ window, affects, when }: Offer): boolean =>
    (isAboutHarm(window) && !when.some(({ dealt }) => dealt)) ||
    (affects?.every((whom) => whom === "attacker") ?? false);
  return target && theirs && defends(theirs) && (!own || defends(own)) ? target.id : actor.id;
}

/** Whether a window outside the check could open for this offer, however the dice fall. */
function couldCome(resolver: Resolver, effect: Effect, offer: Offer, holder: Participant, occasion: Occasion): boolean {
  const { harm, moment, check } = occasion;
  const { window, changes } = offer;
  const hurts = Boolean(harm?.dice.length);
  const opens =
    window === "checked"
      ? check !== null
      : window === "hit"
        ? hurts && check !== null
        : isAboutHarm(window) && (hurts || changes.redirect || (changes.prevent && moment.traits?.kind === "attack"));
  return Boolean(opens) && bearsOn(resolver, effect, offer, holder, occasion, check || occasion.result ? moment : {});
}

/** `planned` says that the check itself has this offer open. */
export function verifyWanted(resolver: Resolver, wanted: Wanted, occasion: Occasion, planned: boolean): void {
  const { name, holder: who } = wanted;
  if (!resolver.has(who)) return;
  const holder = participantIn(resolver, occasion.involved, who);
  const offer = offerNamed(holder, name);
  const effect = holder.effects.findLast(({ rules }) => rules[0] === offer) ?? named(holder.effects, name);
  const forbid = (cause: string, short?: Id): void => resolver.forbid("offer", cause, short);
  if (offer && effect && !occasion.involved.confirmed) askFirstIfFatal(resolver, who, effect.name, offer);
  if (planned) return;

  if (!effect && (lookup(resolver.rules).effects.find(name) ?? lookup(resolver.rules).spells.find(name)))
    forbid(`${resolver.name(who)} does not have ${name}.`);
  else if (!effect) {
    const known = holder.effects.filter(({ rules }) => rules[0].kind === "offer").map((each) => each.name);
    resolver.forbid("unknown-name", `Unknown offer in ${resolver.rules.name}: "${name}". ${suggestion(name, known)}`);
  } else if (!offer || offer.window === "casting")
    forbid(
      `${effect.name} is not an offer here${choiceIn(effect) ? `; in a game, ${effect.written.act ? 'take it with "act"' : 'buy it with "spend"'}` : ": whatever the game makes of it needs no choice"}.`,
    );
  else if (resolver.isGuest(who) && !isCheckStep(offer.window) && needsGame(offer))
    forbid(`${effect.name} changes what a game keeps track of, so it is for a character in a game.`);
  else {
    const terms = termsOf(resolver, holder, effect, offer, occasion, wanted.level);
    if (typeof terms === "string") forbid(terms, who);
    else if (!couldCome(resolver, effect, offer, holder, occasion)) {
      const what = occasion.check ? `this ${occasion.check.title}` : "this damage";
      const forOthers = offer.affects?.every((whom) => whom === "ally" || whom === "enemy");
      const involved = [occasion.involved.who, occasion.involved.vs].includes(who);
      const whose = forOthers && involved ? ` If it is someone else's, write "NAME:${effect.name}".` : "";
      const helpless = who !== occasion.involved.who && isIncapacitated(holder.effects);
      forbid(
        helpless
          ? `${resolver.name(who)} is incapacitated, and cannot use ${effect.name}.`
          : `${effect.name} does not apply to ${what}.${whose}${effect.text && ` It reads: "${effect.text}"`}`,
      );
    }
  }
}
