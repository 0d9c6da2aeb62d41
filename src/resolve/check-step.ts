import { attempt, CheckwrightError } from "../base/error.ts";
import { rememberFor } from "../base/memo.ts";
import { named, nameKey, own } from "../base/names.ts";
import type { Advice } from "../check/advice.ts";
import type { Asked } from "../check/endings.ts";
import { actorsRoll, type Plan, type PlannedOffer } from "../check/plan.ts";
import { subjectFor } from "../check/planning/planner.ts";
import { reportOf } from "../check/report.ts";
import { begin, type Decision, follow, type Hands, type Run, rollOn, wantedDecision } from "../check/run.ts";
import { SOLVER } from "../check/solver.ts";
import type { ChoiceNeed, Option } from "../check/state.ts";
import { ABILITIES } from "../rules/abilities.ts";
import { DEATH_SAVE, exceptionsIn, fits } from "../rules/conditions.ts";
import type { Rule } from "../rules/kinds.ts";
import { isPlayers } from "../rules/numbers.ts";
import { askToRoll } from "./acting/prompt.ts";
import { isMoot } from "./acting/upkeep.ts";
import { planFor, secretsIn } from "./calls.ts";
import { canAct, isDown, trackedHp } from "./character.ts";
import { type Candidate, choose, interrupts, sameWay } from "./choices.ts";
import { occasionOf, stepsAfter } from "./consequences.ts";
import { actOutOfTurn } from "./durations.ts";
import type { Checked } from "./facts.ts";
import { itemsOf } from "./gear.ts";
import { closeGifts, withGifts } from "./gifts.ts";
import { forbidDead, forbidHelpless } from "./health.ts";
import { interrupt } from "./interruptions.ts";
import { enter } from "./order.ts";
import { immunitiesIn, participantIn, participantsIn } from "./participants.ts";
import { available } from "./pools.ts";
import { isFatal, obstacleTo, pay } from "./prices.ts";
import { isDropping, waitForEarlierCheck } from "./queueing.ts";
import { isTooWeak } from "./reach.ts";
import type { Resolver } from "./resolver.ts";
import { isBlind } from "./secrecy.ts";
import { Sketch } from "./sketch.ts";
import type { Id } from "./steps.ts";
import { type Call, type CheckStep, operationSteps, type Step } from "./steps.ts";
import { offerNamed } from "./wanted.ts";

/* A check as a step of a resolution: the machine of src/check, with its offers put to their holders and paid for. */

export function forbidUnable(resolver: Resolver, { who, byPlayer }: Call, plan: Plan): void {
  const { world } = resolver;
  const character = resolver.character(who);
  const { kind, name } = actorsRoll(plan).traits;
  const forbid = (cause: string): void => resolver.forbid("rule", `${resolver.name(who)}${cause}`);
  const weapon = kind === "attack" ? named(itemsOf(character), name) : undefined;
  if (weapon?.kind === "weapon" && weapon.left === 0) forbid(`'s ${weapon.name} is destroyed.`);
  const hp = trackedHp(character, world);
  if (name === DEATH_SAVE && hp !== null && (hp > 0 || character.stable))
    forbid(` is ${hp > 0 ? "not at 0 hit points" : "stable"}, and makes no death save.`);
  if (kind !== "save" && byPlayer && isDropping(world, who)) forbid(" has a blow to answer first.");
  if (kind === "save" || canAct(character, world)) return;
  // The GM may know better than the tracker, so a check that the GM calls for goes ahead.
  if (byPlayer) forbidHelpless(resolver, who);
  plan.notes.push(`${resolver.name(who)} is in no state to act`);
}

/** F15: the GM picks the ability that a spell at the table is resisted with. Says whether there is one. */
function askDefence(resolver: Resolver, step: CheckStep): boolean {
  const questions = ABILITIES.map((offer) => ({
    about: "defence" as const,
    offer,
    die: -1,
    holder: null,
    name: offer,
    text: "",
  }));
  const verdict = choose(resolver, step.id, questions, () => questions.map((question) => ({ question })), "defence");
  if ("take" in verdict) step.call = { ...step.call, ask: { ...step.call.ask, defend: verdict.take.offer } };
  else resolver.record({ type: "undefended", who: resolver.who(step.call.who) });
  return "take" in verdict;
}

/** A13: what someone did stands though an amendment has since felled them, and so is rolled as they were. */
function standing(resolver: Resolver, { who, byPlayer, chained }: Call): Resolver {
  const character = resolver.world.characters[who];
  if (!character || !(byPlayer || chained) || !isDown(character, resolver.world) || resolver.live) return resolver;
  const characters = { ...resolver.world.characters, [who]: { ...character, hp: 1 } };
  return new Sketch({ ...resolver.world, characters }, resolver.resolution.guests);
}

/** Nothing, if no roll is going to be made. */
function planned(resolver: Resolver, step: CheckStep): Plan | null {
  const { who, secret, byPlayer } = step.call;
  const guest = resolver.isGuest(who);
  if (!guest) forbidDead(resolver, who);
  const { ask, vs } = step.call;
  const attacks = (): boolean =>
    subjectFor(ask, resolver.character(who).sheet, vs !== null, resolver.rules).kind === "attack";
  if (!guest && !secret && step.call.depth === undefined && !step.call.chained && attacks())
    actOutOfTurn(resolver, who);
  const call = withGifts(resolver, step.call);
  const plan = attempt(() => planFor(standing(resolver, call), call));
  if (plan instanceof CheckwrightError) {
    if (plan.place.path?.[0] !== "defend" || !(byPlayer || resolver.resolution.asking === "late")) throw plan;
    return askDefence(resolver, step) ? planned(resolver, step) : null;
  }
  if (!guest) forbidUnable(resolver, call, plan);
  if (resolver.rides(call, plan)) return null;
  waitForEarlierCheck(resolver, step, plan);
  if (!actorsRoll(plan).passive) closeGifts(resolver, step.call);
  if (!secret) enter(resolver, who);
  for (const { who: immune, to } of secret ? [] : immunitiesIn(resolver, call))
    resolver.record({ type: "immune", who: resolver.who(immune), to });
  step.call = call;
  return plan;
}

/** While a check waited, a holder may have left, or lost or spent what an offer needs. */
function isStillOpen(resolver: Resolver, call: Call, plan: Plan, { by, name, costs, roll }: PlannedOffer): boolean {
  if (!resolver.has(by)) return false;
  if (resolver.isGuest(by) || resolver.wasTaken(by, name)) return true;
  const { effects } = participantIn(resolver, call, by);
  const effect = named(effects, name);
  const now = costs.map((cost) => ({
    ...cost,
    left: available(resolver.character(by), cost.pool, resolver.world)?.left ?? cost.left,
  }));
  const offer = offerNamed({ effects }, name);
  if (offer && isTooWeak(resolver, by, offer, by === (roll < plan.rolls.length - 1 ? call.vs : call.who))) return false;
  return effect !== undefined && !obstacleTo(resolver, by, effect, now, effects);
}

/** The GM's offers, which a player cannot count on being taken. */
export function unknownIn(resolver: Resolver, { offers }: Plan): number[] {
  const isGms = (by: Id): boolean => !resolver.has(by) || !isPlayers(resolver.character(by).sheet);
  return offers.flatMap(({ by, wanted, automatic }, index) => (isGms(by) && !wanted && !automatic ? index : []));
}

function candidatesFor(resolver: Resolver, { call }: CheckStep, { plan, state }: Run, need: ChoiceNeed): Candidate[] {
  const atTable = resolver.resolution.asking === "late";
  const blind = atTable && isBlind(secretsIn(resolver, call, plan));
  const isBystander = ({ by }: PlannedOffer): boolean => by !== call.who && by !== call.vs;
  const early = state.step === "before-roll";
  // At the table, the actor's side has had its say before the roll: those offers were buttons.
  const buttons = early && atTable && need.friendly;
  const unknown = atTable ? unknownIn(resolver, plan) : [];
  // An offer that is taken unasked must be one that helps, however long it takes to know.
  const patient = need.options.some(({ offer }) => {
    const { by, name } = plan.offers[offer] as PlannedOffer;
    return own(resolver.lookUp(by)?.preferences, nameKey(name)) === "automatic";
  });
  const { solver = SOLVER } = resolver.circumstances;
  // Nothing can change an outcome that the GM has overruled, so only what was taken before that is asked again.
  const matters = ({ offer }: Advice): boolean => {
    const { by, name } = plan.offers[offer] as PlannedOffer;
    return !plan.overruled || resolver.wasTaken(by, name);
  };
  return solver
    .advice(plan, state, blind || buttons, unknown, patient)
    .filter(matters)
    .map(({ offer: index, die, face, odds, aim, together }: Advice) => {
      const offer = plan.offers[index] as PlannedOffer;
      const { id, by, name, text, cost, otherCosts } = offer;
      const fatal = isFatal(resolver, by, offer.exhaustion, offer.does);
      const about = { about: "offer" as const, offer: id, die, holder: by, name, text, cost, otherCosts };
      return {
        question: { ...about, face, odds, aim, together, subject: null, damage: null, fatal },
        bystander: isBystander(offer),
        unasked: buttons || (early && atTable && isBystander(offer)),
        unsure: fatal || (blind && !early && state.step !== "after-failure"),
        worth: (odds?.[1] ?? 0) * (offer.friendly ? 1 : -1),
      };
    });
}

/** A11: an ally's interruption amends the result, and does not put to the actor again what they have turned down. */
function stillDeclined(resolver: Resolver, { call, decisions }: CheckStep, { plan }: Run, need: ChoiceNeed): number[] {
  const last = decisions.at(-1);
  const offer = last && "take" in last ? plan.offers[last.take.offer] : undefined;
  const theirs = offer?.friendly && offer.by !== call.who && !offer.wanted;
  if (!theirs || !interrupts(resolver, offer.by, offer.name)) return [];
  const since = decisions.slice(decisions.findLastIndex((each) => each !== last && "take" in each) + 1);
  const before = since.flatMap((each) => ("decline" in each ? each.decline : []));
  return need.options.flatMap(({ offer: index }) =>
    before.includes(index) && plan.offers[index]?.by === call.who ? index : [],
  );
}

function decide(resolver: Resolver, step: CheckStep, run: Run, need: ChoiceNeed): Decision {
  const offerOf = ({ offer }: Option): PlannedOffer => run.plan.offers[offer] as PlannedOffer;
  const gone = need.options.filter((option) => !isStillOpen(resolver, step.call, run.plan, offerOf(option)));
  if (gone.length > 0) return { decline: gone.map(({ offer }) => offer) };
  const declined = stillDeclined(resolver, step, run, need);
  if (declined.length > 0) return { decline: declined };
  const wanted = wantedDecision(run, resolver.circumstances.solver);
  if (wanted) return wanted;

  const ways = need.options.map((option) => ({ offer: offerOf(option).id, die: option.die, option }));
  const position = `${run.state.roll} ${run.state.step} ${need.friendly} ${run.state.taken.length}`;
  const verdict = choose(resolver, step.id, ways, () => candidatesFor(resolver, step, run, need), position);
  const take = "take" in verdict ? ways.find((way) => sameWay(way, verdict.take)) : undefined;
  if (take) return { take: take.option };
  const { decline = [], passed = [] } = "take" in verdict ? {} : verdict;
  step.passed = [...step.passed.filter((old) => !passed.some(({ offer }) => offer === old.offer)), ...passed];
  return { decline: ways.filter(({ offer }) => decline.includes(offer)).map(({ option }) => option.offer) };
}

/** Pays for an offer as it is taken, and gives the steps for whatever else it does. */
function taken(resolver: Resolver, step: CheckStep, offer: PlannedOffer): Step[] {
  const { id, by, name, costs, exhaustion, does, numbers } = offer;
  const { who, vs } = step.call;
  pay(resolver, by, { name, key: nameKey(name) }, costs, exhaustion);
  // What an offer was worth before this one was taken no longer holds.
  step.passed = step.passed
    .filter((question) => question.offer !== id)
    .map((question) => (question.about === "offer" ? { ...question, odds: null } : question));
  return operationSteps(`${step.id}/${id}`, does, {
    source: name,
    holder: by,
    other: by === who ? vs : who,
    weapon: null,
    depth: (step.call.depth ?? 0) + 1,
    use: numbers && { name, by, numbers },
  });
}

export const OPPOSED = "opposed";

/** A step's dice are told apart by whose they are and what they are for. */
export function purposeOf(
  plan: Plan,
  roll: number,
  { source, notation = "d20" }: { source: string | null; notation?: string },
): string {
  return [roll < plan.rolls.length - 1 && OPPOSED, source, notation].filter(Boolean).join(" ");
}

/** The check as far as its dice and its stored decisions take it. */
export function runOf(
  { plan, decisions }: { plan: Plan; decisions: readonly Decision[] },
  hands: Hands,
  run = begin(plan),
): Run {
  rollOn(run, hands);
  for (const decision of decisions) {
    follow(run, decision);
    rollOn(run, hands);
  }
  return run;
}

function conclude(resolver: Resolver, step: CheckStep, run: Run): Step[] {
  const { id, call, passed } = step;
  const { plan } = run;
  const report = reportOf(run);
  const { id: of, seq: began } = resolver.resolution;
  const { who, vs: against, secret = false, claims, request } = call;
  const secrets = secretsIn(resolver, call, plan);
  const revision = call.amended ? "amended" : undefined;
  const fact: Checked = {
    type: "checked",
    id,
    of,
    began,
    who: resolver.who(who),
    against,
    report,
    secrets,
    secret,
    revision,
    claims,
    request,
    setOff: call.depth !== undefined || undefined,
  };
  resolver.record(fact);
  resolver.concluded(fact, call, plan);
  // The outcome is known to all, so an offer from the side that it already favours can be left out.
  const useful = passed.filter((question) => {
    const friendly = plan.offers.find((each) => each.id === question.offer)?.friendly;
    const forDegree = question.about === "offer" && question.aim !== undefined;
    return !plan.overruled && (forDegree || report.outcome !== (friendly ? "success" : "failure"));
  });
  interrupt(resolver, step, useful);
  // M1: nothing was rolled, so nothing is used up, earned or worn.
  if (actorsRoll(plan).passive) return [];
  return stepsAfter(resolver, occasionOf(resolver.rules, id, call, run, report));
}

const AFTER_A_CHECK = ["checked", "hit", "before-damage", "dropping", "damaged", "dropped"] as const;

function askedAfter(resolver: Resolver, call: Call, plan: Plan): Asked {
  const { traits } = actorsRoll(plan);
  const asked: Asked = { faces: [], margin: false };
  for (const holder of participantsIn(resolver, call, [call.who, call.vs], AFTER_A_CHECK)) {
    for (const rule of holder.effects.flatMap(({ rules }) => rules)) {
      const fitting = rule.when.filter((each) => fits(each, { traits }, holder));
      asked.faces.push(
        ...fitting.flatMap((each) => [each, ...exceptionsIn(each)]).flatMap(({ roll }) => (roll ? [roll] : [])),
      );
      asked.margin ||= readsMargin(rule);
    }
  }
  return asked;
}

const readsMargin = rememberFor((rule: Rule) => /@margin/i.test(JSON.stringify(rule)));

/** Whether it is a death save that was still open when its maker stopped dying. */
export function isPastSaving(resolver: Resolver, { plan, call: { who } }: CheckStep): boolean {
  const character = plan && actorsRoll(plan).traits.name === DEATH_SAVE && resolver.world.characters[who];
  const hp = character ? trackedHp(character, resolver.world) : null;
  return Boolean(character && hp !== null && (hp > 0 || character.stable || character.dead));
}

/** Whether a weapon or an effect that a check names has gone since it was called for. It must not hold the table up. */
function isLost(resolver: Resolver, { plan, call }: CheckStep): boolean {
  if (plan || resolver.resolution.seq === resolver.circumstances.seq) return false;
  const fault = attempt(() => planFor(new Sketch(resolver.world, resolver.resolution.guests), { ...call, wanted: [] }));
  return fault instanceof CheckwrightError && fault.code === "unknown-name";
}

export function runCheck(resolver: Resolver, step: CheckStep): Step[] {
  const { who, vs, prompted, doing } = step.call;
  if (!resolver.has(who)) return [];
  if (!step.plan && vs !== null && !resolver.has(vs)) {
    // A save is still owed to an action whose maker has left.
    if (vs !== doing?.by) return [];
    step.call = { ...step.call, vs: null, hidden: true };
  }
  if (!step.plan && isMoot(resolver, step.call)) return [];
  if (isPastSaving(resolver, step)) {
    resolver.record({ type: "outlived", who: resolver.who(who) });
    return [];
  }
  if (isLost(resolver, step)) {
    const text = "Not rolled, since a sheet or the rules have changed while it waited.";
    resolver.record({ type: "reminded", who: resolver.who(who), name: step.call.ask.check ?? "The check", text });
    return [];
  }
  if (prompted) askToRoll(resolver, step);
  step.plan ??= planned(resolver, step);
  const { id, plan, call, decisions } = step;
  if (!plan) return [];
  if (resolver.pickEnding) {
    const state = resolver.pickEnding(plan, askedAfter(resolver, call, plan));
    const paid = state.taken.flatMap((index) => taken(resolver, step, plan.offers[index] as PlannedOffer));
    return [...paid, ...conclude(resolver, step, { plan, state, moves: [], bestPlay: undefined })];
  }
  const hands: Hands = (need, roll) =>
    resolver.hand(
      id,
      purposeOf(plan, roll, need),
      roll < plan.rolls.length - 1 ? call.vs : call.who,
      need.source ?? "",
    );
  const run = runOf({ plan, decisions }, hands);
  for (let { need } = run.state; need.type === "choice"; need = run.state.need) {
    const decision = decide(resolver, step, run, need);
    follow(run, decision);
    step.decisions = [...step.decisions, decision];
    const more = "take" in decision ? taken(resolver, step, plan.offers[decision.take.offer] as PlannedOffer) : [];
    if (more.length > 0) return [...more, step];
    rollOn(run, hands);
  }
  return conclude(resolver, step, run);
}
