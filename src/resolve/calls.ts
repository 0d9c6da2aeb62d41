import { attempt, CheckwrightError, refuse } from "../base/error.ts";
import { named, sameName } from "../base/names.ts";
import { actorsRoll, type Plan, type PlannedOffer } from "../check/plan.ts";
import { dropPointless, refuseOverdrawn } from "../check/planning/offers.ts";
import { planCheck } from "../check/planning/planner.ts";
import type { Bonus, Participant, Scene } from "../check/scene.ts";
import { rollingOf } from "../check/sources.ts";
import { SLOT } from "../rules/kinds.ts";
import { isPlayers } from "../rules/numbers.ts";
import { damagePlans, newHarm, ORDINARY } from "./harm.ts";
import { exhaustionIn, participantIn, participantsIn } from "./participants.ts";
import { costsOf, obstacleTo } from "./prices.ts";
import type { Resolver } from "./resolver.ts";
import { isBlind, type Secrets, secretsOf, sightOf } from "./secrecy.ts";
import type { Call, Id, Involved, Lent, Occasion, Wanted } from "./steps.ts";
import { offerNamed, splitHolder, usualHolder, verifyWanted } from "./wanted.ts";

/* From what was called for to the plan of a check. */

type Find = (name: string) => Id;

/** `with` and `bonus` as they are written, in the order that their dice are rolled. */
export function lentFrom(
  written: { with?: readonly (string | { bonus: Bonus })[]; bonus?: readonly Bonus[] },
  find: Find,
): Lent[] {
  const lent: Lent[] = [];
  for (const entry of written.with ?? []) {
    const [holder, effect] = typeof entry === "string" ? splitHolder(entry) : [];
    if (typeof entry !== "string") lent.push(entry);
    else lent.push({ who: holder === undefined ? null : find(holder), effect: effect ?? entry });
  }
  for (const bonus of written.bonus ?? []) lent.push({ bonus });
  return lent;
}

/** `use` as it is written. */
export function wantedFrom(
  resolver: Resolver,
  use: readonly string[] | undefined,
  involved: Involved,
  find: Find,
): Wanted[] {
  const { who, vs } = involved;
  const taking = (id: Id): Participant => participantIn(resolver, involved, id);
  return (use ?? []).map((entry) => {
    const [holder, name] = splitHolder(entry);
    if (holder !== undefined) return { holder: find(holder), name };
    return { holder: resolver.has(who) && resolver.has(vs) ? usualHolder(name, taking(who), taking(vs)) : who, name };
  });
}

const AFTER_THE_ROLL = ["reroll", "after-roll", "after-failure", "aura"] as const;

/** Gives a slot's level to each of the named offers that takes one. */
export function atLevel(resolver: Resolver, involved: Involved, level: number | undefined): Wanted[] {
  if (level === undefined) return involved.wanted;
  const least = ({ holder, name }: Wanted): number =>
    Number(
      offerNamed(participantIn(resolver, involved, holder), name)?.price.pools.find(({ pool }) => pool === SLOT)
        ?.amount ?? 0,
    );
  const low = involved.wanted.find((each) => least(each) > level);
  if (low) refuse("offer", `${low.name} takes a slot of level ${least(low)} or higher.`);
  if (!involved.wanted.some(least))
    refuse("invalid", "A level is for a spell or an offer that takes a slot, and none is named.");
  return involved.wanted.map((each) => (least(each) ? { ...each, level } : each));
}

export function sceneFor(resolver: Resolver, involved: Involved): Scene {
  const { who, vs } = involved;
  if (who === vs) refuse("rule", `${resolver.name(who)} cannot be their own target or opponent.`);
  const participants = participantsIn(resolver, involved, [who, vs], AFTER_THE_ROLL);
  return {
    rules: resolver.rules,
    actor: participants[0] ?? refuse("unknown-name", "That character has left the game."),
    against: participants.find(({ id }) => id === vs),
    participants,
    weighs: ({ name }, { automatic }) =>
      automatic || resolver.weighsOffers || named(involved.wanted, name) !== undefined,
    costsOf({ id, effects }, effect, { price }) {
      const costs = costsOf(
        resolver,
        id,
        price,
        involved.wanted.find((each) => each.holder === id && sameName(each.name, effect.name)),
      );
      if (!obstacleTo(resolver, id, effect, costs, effects)) return costs;
      return resolver.wasTaken(id, effect.name) ? costs.map((cost) => ({ ...cost, left: cost.amount })) : undefined;
    },
  };
}

export function secretsIn(resolver: Resolver, { who, vs, hidden }: Call, plan: Plan): Secrets {
  const target = resolver.lookUp(vs);
  // One who has left the game was the GM's, or the players would lose nothing by not seeing their numbers.
  return secretsOf(
    plan,
    hidden,
    sightOf(resolver.character(who)),
    vs === null ? "open" : target ? sightOf(target) : "unseen",
  );
}

/** What a check could lead to, before its dice are rolled. */
function prospectOf(call: Call, plan: Plan): Occasion {
  const { traits, title } = actorsRoll(plan);
  const { who, vs, doing } = call;
  const { attack } = plan;
  const save =
    traits.kind === "save" && !call.ends ? newHarm("", vs, who, ORDINARY, damagePlans(doing?.deed.damage)) : null;
  const harm = attack ? newHarm("", who, vs, attack, attack.damage) : save;
  const { mode } = rollingOf(
    actorsRoll(plan),
    plan.offers.filter(({ wanted, step }) => wanted && step === "before-roll"),
  );
  // Offers before the roll are marked in turn, and one that comes later may yet cancel a disadvantage.
  const moment = call.wanted.length > 1 ? { traits } : { traits, mode };
  return { involved: call, moment, check: { id: "", title, result: null, secret: false }, harm, depth: 0 };
}

function markWanted(resolver: Resolver, call: Call, plan: Plan): void {
  for (const wanted of call.wanted) {
    const { holder, name, by } = wanted;
    const offers = plan.offers.filter((offer) => offer.by === holder && sameName(offer.name, name));
    const free = offers.length > 0 && offers.every(({ exhaustion, does }) => exhaustion === 0 && does.length === 0);
    if (by !== "gift" && !wanted.throughout && !free)
      verifyWanted(resolver, wanted, prospectOf(call, plan), offers.length > 0);
    if (call.secret && !resolver.isGuest(holder) && isPlayers(resolver.character(holder).sheet))
      refuse("offer", "A player cannot spend on a secret roll: it would show.");
    // Best play knows the DC, so a player who cannot see it is asked in place of being played for.
    const asked = by === "player" && isBlind(secretsIn(resolver, call, plan));
    for (const offer of offers) offer.wanted ||= !asked || offer.step === "before-roll";
  }
}

/** A12: asking a player, or taking anything of theirs, would show that there was a roll. */
function staysSecret(resolver: Resolver, { by, wanted, automatic, costs, exhaustion, does }: PlannedOffer): boolean {
  const players = !resolver.isGuest(by) && isPlayers(resolver.character(by).sheet);
  return (wanted || automatic) && !(players && (costs.length > 0 || exhaustion > 0 || does.length > 0));
}

/** A player who was asked after a hidden roll, or paid for something then, would learn how it stood. */
function staysHidden(resolver: Resolver, offer: PlannedOffer): boolean {
  const { step, by, wanted, name } = offer;
  if (step === "before-roll" || resolver.isGuest(by) || !isPlayers(resolver.character(by).sheet)) return true;
  const stays = staysSecret(resolver, offer);
  if (wanted && !stays)
    refuse("offer", `${name} comes after the roll, which is hidden: spending on it would show how it fell.`);
  return stays;
}

/**
 * An action's maker is asked once, and not again for each goblin in the blast. At the table, one press pays for one roll,
 * however many attacks follow it.
 */
function isForFirstRoll({ resolution }: Resolver, { who, vs, chained }: Call, offer: PlannedOffer): boolean {
  const { by, step, automatic, wanted, costs } = offer;
  if (automatic || step !== "before-roll") return false;
  return chained ? resolution.asking === "late" && by === who && wanted && costs.length > 0 : by === vs;
}

/** What the GM and the holders have said about a check, brought into its plan. */
export function settlePlan(resolver: Resolver, call: Call, plan: Plan): Plan {
  const { target } = plan;
  if (target.ruling) plan.target = { ...target, rolled: call.hidden ?? false };
  plan.overruled = call.overruled ?? null;
  if (call.wanted.length > 0) markWanted(resolver, call, plan);
  if (call.later) plan.offers = plan.offers.filter((offer) => !isForFirstRoll(resolver, call, offer));
  if (call.secret) plan.offers = plan.offers.filter((offer) => staysSecret(resolver, offer));
  else if (actorsRoll(plan).hides === "roll") plan.offers = plan.offers.filter((offer) => staysHidden(resolver, offer));
  if (plan.offers.some(({ wanted, automatic }) => wanted || automatic)) {
    dropPointless(plan);
    refuseOverdrawn(plan);
  }
  return plan;
}

export function planFor(resolver: Resolver, call: Call): Plan {
  const level = exhaustionIn(resolver, call);
  if (level >= resolver.rules.exhaustion.death)
    resolver.forbid("rule", `${resolver.name(call.who)} has ${level} levels of exhaustion, which is death.`);
  return settlePlan(resolver, call, planCheck(call.ask, sceneFor(resolver, call)));
}

/** F15: whether the GM has yet to pick the ability that a spell is resisted with. */
export function needsDefence(resolver: Resolver, call: Call): boolean {
  const fault = attempt(() => planFor(resolver, { ...call, wanted: [] }));
  return fault instanceof CheckwrightError && fault.place.path?.[0] === "defend";
}
