import { attempt, CheckwrightError } from "../../base/error.ts";
import { rememberFor, sameSources } from "../../base/memo.ts";
import { nameKey, own } from "../../base/names.ts";
import { earlyOffers, promisedRolling } from "../../check/advice.ts";
import { dcLabel } from "../../check/explain.ts";
import type { CheckOdds } from "../../check/odds.ts";
import { actorsRoll, hasDc, type Plan, standingDc } from "../../check/plan.ts";
import { SOLVER } from "../../check/solver.ts";
import { needsDefence, planFor, secretsIn } from "../../resolve/calls.ts";
import { effectsOf, reactionsUnder } from "../../resolve/character.ts";
import { withGifts } from "../../resolve/gifts.ts";
import { idsOf } from "../../resolve/ids.ts";
import { type OfferWorth, oddsFor, offerWorths } from "../../resolve/odds.ts";
import type { Secrets } from "../../resolve/secrecy.ts";
import type { RunOdds } from "../../resolve/series.ts";
import { runOddsFor, seriesOf, untilFor, untilIn } from "../../resolve/series.ts";
import { anyChanging } from "../../resolve/situation.ts";
import { Sketch } from "../../resolve/sketch.ts";
import type { Call, Id } from "../../resolve/steps.ts";
import type { Character, Preference } from "../../resolve/world.ts";
import { TIERS } from "../../rules/abilities.ts";
import { D20 } from "../../rules/die.ts";
import { isPlayers, tierModifier } from "../../rules/numbers.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import type { Sheet } from "../../rules/sheet.ts";
import { type Composed, callFor, compose, withCompany, withGuests } from "../composing.ts";
import { standingRide, tryOf } from "../rides.ts";
import { characterId } from "../seats.ts";
import type { GameState, Request } from "../state.ts";
import { type Member, rosterOf } from "./roster.ts";

/* Checks as they would be, with nothing rolled. All of this is for the GM: view.ts filters what goes to a player. */

export function sketched(state: GameState, composed: Composed, guests: readonly Sheet[]): [Sketch, Call[]] {
  const sketch = new Sketch(state);
  const find = withGuests(sketch, guests, (name) => characterId(state, name));
  const { who, asked } = compose(sketch, composed, find);
  const calls = (who.length > 0 ? who : [find("")]).map((each) =>
    withCompany(sketch, callFor(asked, each), composed, find),
  );
  return [sketch, calls.map((call) => withGifts(sketch, { ...call, confirmed: true }))];
}

/** A check that rides has its standing outcome for certain. */
function asItRides(state: GameState, call: Call, plan: Plan): Plan {
  const outcome = standingRide(state, call, plan)?.report.outcome;
  return outcome
    ? { ...plan, attack: null, target: { ...plan.target, dc: null, ruling: outcome, rolled: false } }
    : plan;
}

/** The odds of one character's check. */
export function oddsInGame(
  state: GameState,
  composed: Composed,
  guests: readonly Sheet[],
): CheckOdds & { rides: boolean } {
  const [sketch, [call]] = sketched(state, composed, guests) as [Sketch, [Call]];
  const plan = planFor(sketch, call);
  const standing = asItRides(state, call, plan);
  return { ...oddsFor(sketch, call, standing), dc: standingDc(plan), rides: standing !== plan };
}

/** With no `until`, the odds of a group check. */
export function runOddsInGame(state: GameState, composed: Composed, guests: readonly Sheet[], until?: string): RunOdds {
  const [sketch, calls] = sketched(state, composed, guests);
  if (until !== undefined) return runOddsFor(sketch, calls, untilIn(until));
  return runOddsFor(sketch, calls, undefined, (resolver, call) => asItRides(state, call, planFor(resolver, call)));
}

export function offersInGame(state: GameState, composed: Composed, guests: readonly Sheet[]): OfferWorth[] {
  const [sketch, [call]] = sketched(state, composed, guests) as [Sketch, [Call]];
  return offerWorths(sketch, call);
}

/** A check as one character would meet it. */
export interface Prospect<Odds = number | null> {
  title: string;
  dc: string;
  secrets: Secrets;
  advantages: string[];
  disadvantages: string[];
  rides: boolean;
  /** Whether the first die that it needs is a d20. */
  d20: boolean;
  /** What it would ride on. */
  task: string | null;
  chance: Odds;
  /** The character's own offers before the roll. */
  offers: { name: string; cost: number; text: string; chance: Odds }[];
}

/** Each chance is still the plan that it is to be worked out from, which is the slow part. */
export type Unsolved = Prospect<Plan | null>;

function preferenceOf(sketch: Sketch, holder: Id, name: string): Preference | undefined {
  return own(sketch.lookUp(holder)?.preferences, nameKey(name));
}

/** The call with each of the roller's offers that is set to be taken by itself, as far as they can be paid for. */
function withAutomatic(sketch: Sketch, call: Call): Call {
  const { who } = call;
  if (!Object.values(sketch.character(who).preferences).includes("automatic")) return call;
  let sure = call;
  for (const { by, name } of planFor(sketch, call).offers) {
    if (by !== who || preferenceOf(sketch, by, name) !== "automatic") continue;
    const more = { ...sure, wanted: [...sure.wanted, { holder: who, name }] };
    if (!(attempt(() => planFor(sketch, more)) instanceof CheckwrightError)) sure = more;
  }
  return sure;
}

function prospectOf(state: GameState, sketch: Sketch, asked: Call): Unsolved {
  const call = withAutomatic(sketch, asked);
  const plan = planFor(sketch, call);
  const rides = standingRide(state, call, plan) !== undefined;
  const chanceOf = (planned: () => Plan): Plan | null => {
    const found = !rides && (hasDc(plan) || plan.target.ruling) ? attempt(planned) : null;
    return found instanceof CheckwrightError ? null : found;
  };
  const { advantages, disadvantages, die } = promisedRolling(plan);
  const offers = rides
    ? []
    : earlyOffers(plan).filter(({ by, name }) => by === call.who && preferenceOf(sketch, by, name) !== "never");
  return {
    title: actorsRoll(plan).title,
    dc: dcLabel({ dc: standingDc(plan), dcSource: plan.target.source, dcFromTarget: plan.target.fromTarget }),
    secrets: secretsIn(sketch, call, plan),
    advantages,
    disadvantages,
    rides,
    d20: die.notation === D20.notation && !actorsRoll(plan).passive,
    task: tryOf(state, call, plan)?.task ?? null,
    chance: chanceOf(() => plan),
    offers: offers.map(({ name, cost, text, by: holder }) => {
      const more = { ...call, confirmed: true, wanted: [...call.wanted, { holder, name }] };
      return { name, cost, text, chance: chanceOf(() => planFor(sketch, more)) };
    }),
  };
}

/** What the GM sees while putting a check together. */
export interface Preview {
  rows: { id: Id; name: string; chance: number | null; rides: boolean; offers: string[] }[];
  /** What the opponent would roll, and the modifiers that a monster could roll in its place. */
  opposed: string | null;
  opposers: string[];
  /** Whether the GM picks the ability that it is resisted with. */
  defended: boolean;
  /** M2: the chance that at least half of them succeed. */
  group: number | null;
  fault: string | null;
}

const MOST_IN_A_GROUP = 12;

export function previewOf(state: GameState, composed: Composed, solver = SOLVER): Preview {
  const preview: Preview = { rows: [], opposed: null, opposers: [], defended: false, group: null, fault: null };
  const fault = attempt(() => {
    const [sketch, calls] = sketched(state, composed, []);
    for (const call of calls) {
      const opponent = sketch.lookUp(call.vs)?.sheet;
      preview.opposed = call.ask.opposed ?? null;
      preview.opposers = TIERS.filter(
        (tier) => preview.opposed && opponent && tierModifier(opponent, tier, state.rules) !== undefined,
      );
      preview.defended = needsDefence(sketch, { ...call, ask: { ...call.ask, defend: undefined } });
      const { chance, rides, offers } = prospectOf(state, sketch, call);
      preview.rows.push({
        id: call.who,
        name: sketch.name(call.who),
        chance: (chance && solver.chance(chance)) ?? null,
        rides,
        offers: offers.map(({ name }) => name),
      });
    }
    const isGroup = calls.length > 1 && calls.length <= MOST_IN_A_GROUP && preview.rows.every(({ rides }) => !rides);
    const series =
      isGroup &&
      attempt(() =>
        seriesOf(
          sketch,
          calls.map((call) => withAutomatic(sketch, call)),
          untilFor(calls.length),
        ),
      );
    preview.group = (series && !(series instanceof CheckwrightError) ? solver.run(series) : null) ?? null;
  });
  return fault instanceof CheckwrightError ? { ...preview, rows: [], fault: fault.message } : preview;
}

interface Pending {
  prospect: Unsolved;
  call: Call;
  /** What each ally could put towards the roll. */
  helpers: { who: Id; name: string; cost: number; plan(): Plan | null }[];
}

const partyIn = rememberFor((characters: GameState["characters"]) =>
  Object.entries(characters).flatMap(([id, { sheet, dead }]) => (isPlayers(sheet) && !dead ? [id] : [])),
);
const pendingBy = rememberFor(
  (_: Request["ask"]) => new Map<Id, { sources: unknown[]; pending: Pending | undefined }>(),
);

function workOut(state: GameState, request: Request, who: Id): Pending {
  const sketch = new Sketch(state);
  const call = withGifts(sketch, callFor(request, who, request.id));
  const prospect = prospectOf(state, sketch, call);
  const allies = partyIn(state.characters).filter((id) => id !== request.vs);
  const offers = prospect.rides
    ? []
    : earlyOffers(planFor(sketch, { ...call, allies })).filter(
        ({ by, name }) => by !== who && preferenceOf(sketch, by, name) !== "never",
      );
  // Only a helper's own phone shows this, and most allies offer the very same thing.
  const plans = new Map<string, Plan | CheckwrightError>();
  const helpers = offers.map(({ by: holder, name, cost, bonus, dc }) => {
    const planned = (): Plan | null => {
      const helped = { ...call, confirmed: true, wanted: [...call.wanted, { holder, name }] };
      const key = `${name} ${bonus} ${dc}`;
      const plan = plans.get(key) ?? attempt(() => planFor(sketch, withAutomatic(sketch, helped)));
      plans.set(key, plan);
      return plan instanceof CheckwrightError ? null : plan;
    };
    return { who: holder, name, cost, plan: planned };
  });
  return { prospect, call, helpers };
}

function isAsAble({ id, character: now }: Member, other: Member | undefined): boolean {
  if (other?.id !== id || now === other.character) return other?.id === id;
  const { hp } = other.character;
  const isHalved = (left: number | null): boolean => (left ?? 0) * 2 <= (now.sheet.hp ?? 0);
  return (
    isHalved(now.hp) === isHalved(hp) &&
    (now.hp ?? 0) > 0 &&
    (hp ?? 0) > 0 &&
    sameSources(Object.values({ ...now, hp }), Object.values(other.character))
  );
}

let lastAble: readonly Member[] = [];

/** The same object for as long as only wounds change that fell or bloody nobody, since no plan depends on those. */
const ableIn = rememberFor((roster: readonly Member[]) => {
  if (roster.length !== lastAble.length || !roster.every((member, place) => isAsAble(member, lastAble[place])))
    lastAble = roster;
  return lastAble;
});

/** Whether a rule in play may refer to someone's hit points. */
const readsWounds = rememberFor((rules: Ruleset) =>
  rememberFor((able: readonly Member[]) =>
    able.some(({ character }) => anyChanging(effectsOf(character, { rules, trackHp: false }))),
  ),
);

const hasAura = rememberFor((rules: Ruleset) => (character: Character) => reactionsUnder(rules)(character).has("aura"));

/** Whose auras reach anyone, and with what. */
export function aurasIn(state: GameState): unknown[] {
  const holders = idsOf(state.characters, hasAura(state.rules));
  return [holders.length, ...holders.map((id) => state.characters[id])];
}

/** All of a state that the plan of a check can depend on. */
export function plannedFrom({ rules, trackHp, characters, rides, gifts, pools, turn }: GameState): unknown[] {
  const able = ableIn(rosterOf(characters));
  return [rules, trackHp, readsWounds(rules)(able) ? characters : able, rides, gifts, pools, turn];
}

/**
 * A roll that a request still waits for; nothing if the character can no longer make it. Every seat's view needs it
 * after every tap, so it is kept for as long as what it was made from is unchanged.
 */
export function pendingFor(state: GameState, request: Request, who: Id): Pending | undefined {
  const sources = [...plannedFrom(state), request.lent];
  const known = pendingBy(request.ask).get(who);
  if (known && sameSources(known.sources, sources)) return known.pending;
  const worked = attempt(() => workOut(state, request, who));
  const pending = worked instanceof CheckwrightError ? undefined : worked;
  pendingBy(request.ask).set(who, { sources, pending });
  return pending;
}
