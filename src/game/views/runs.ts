import { attempt, CheckwrightError } from "../../base/error.ts";
import { rememberFor, sameSources } from "../../base/memo.ts";
import { nameKey, own, sameName } from "../../base/names.ts";
import { percent, toldApart } from "../../base/text.ts";
import type { Plan } from "../../check/plan.ts";
import { actorsRoll } from "../../check/plan.ts";
import type { Series, Stakes } from "../../check/series.ts";
import { type Shown, SOLVER, type Solver } from "../../check/solver.ts";
import type { State } from "../../check/state.ts";
import { planFor, secretsIn } from "../../resolve/calls.ts";
import { canAct, isDying } from "../../resolve/character.ts";
import { withGifts } from "../../resolve/gifts.ts";
import { checkUnderWay } from "../../resolve/reports.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { isBlind } from "../../resolve/secrecy.ts";
import type { Until } from "../../resolve/series.ts";
import { isCountable, seriesOf } from "../../resolve/series.ts";
import { Sketch } from "../../resolve/sketch.ts";
import type { Call, Id, Lent } from "../../resolve/steps.ts";
import { DEATH_SAVE } from "../../rules/conditions.ts";
import { isForOneCheck } from "../../rules/kinds.ts";
import { lookup } from "../../rules/lookup.ts";
import type { Sheet } from "../../rules/sheet.ts";
import { openChallenge, tallyOf } from "../challenges.ts";
import { type Composed, callFor } from "../composing.ts";
import { hasSeat } from "../seats.ts";
import type { Challenge, GameState, Seat } from "../state.ts";
import { plannedFrom, sketched } from "./preview.ts";
import type { ChallengeView } from "./shapes.ts";

/* What a challenge, or a dying character's saves, are likely to come to (M5). */

/** Only the roller's own offers are counted on, beside whatever is already promised. */
function withOwnOffers(sketch: Resolver, plan: Plan, who: Id): Plan {
  const { preferences } = sketch.character(who);
  const offers = plan.offers.map((offer) => {
    if (offer.wanted) return offer.step === "before-roll" ? { ...offer, automatic: true, wanted: false } : offer;
    return {
      ...offer,
      wanted: offer.by === who && isCountable(offer) && own(preferences, nameKey(offer.name)) !== "never",
    };
  });
  return { ...plan, offers };
}

function planned(sketch: Resolver, call: Call): Plan {
  return withOwnOffers(sketch, planFor(sketch, call), call.who);
}

/** What an ally has given is for the roll that is asked for, and not for those that repeat it. */
function asAsked(sketch: Resolver, calls: readonly Call[]): [Call, Plan][] {
  return calls.map((call) => [call, planned(sketch, withGifts(sketch, call))]);
}

function isAble(state: GameState, id: Id): boolean {
  return state.characters[id] !== undefined && canAct(state.characters[id], state);
}

/** A challenge's checks so far, as far as they could be made again. */
function repeated(state: GameState, { checks }: Challenge): Call[] {
  // M5: what was lent for one use has had it.
  const lasts = (lent: Lent): boolean => {
    const effect = "effect" in lent ? lookup(state.rules).effects.find(lent.effect) : undefined;
    return !effect || !(isForOneCheck(effect) || effect.written.uses);
  };
  return checks
    .filter(({ who, vs, secret }) => !secret && isAble(state, who) && (vs === null || vs in state.characters))
    .map((check) => callFor({ ...check, lent: check.lent.filter(lasts) }, check.who));
}

/** The checks that are asked for on a task, and have no outcome yet. One that waits on a question counts as not yet made. */
function stillAsked(state: GameState, { task }: Challenge): Call[] {
  return state.requests.flatMap((request) =>
    request.task !== undefined && sameName(request.task, task)
      ? request.who
          .filter((who) => !Object.hasOwn(request.answers, who) && isAble(state, who))
          .map((who) => callFor(request, who, request.id))
      : [],
  );
}

function restOf(challenge: Challenge): Until {
  const { successes, failures } = tallyOf(challenge);
  return { successes: challenge.successes - successes, failures: challenge.failures - failures };
}

function isBlindTo(seat: Seat, state: GameState, challenge: Challenge): boolean {
  if (seat === "gm") return false;
  const sketch = new Sketch(state);
  const isHidden = (call: Call): boolean =>
    attempt(() => isBlind(secretsIn(sketch, call, planFor(sketch, call)))) !== false;
  return (
    challenge.secret ||
    challenge.checks.some((check) => check.blind && !check.secret) ||
    stillAsked(state, challenge).some(isHidden)
  );
}

function orNothing(make: () => Series): Series | undefined {
  const series = attempt(make);
  return series instanceof CheckwrightError ? undefined : series;
}

export interface Ahead {
  /** What the run is called, and the chance of what. */
  of: "challenge" | "death saves";
  /** Nothing, where the run has something that its odds cannot count. */
  series: Series | undefined;
}

/** The run that a check is part of, with that check first; nothing if it is in none, or in one that the seat cannot judge. */
export function runAhead(state: GameState, seat: Seat, call: Call, plan: Plan): Ahead | undefined {
  const [sketch, roller] = [new Sketch(state), state.characters[call.who]];
  if (!roller) return undefined;
  const [again, first] = [{ ...call, wanted: [] }, withOwnOffers(sketch, plan, call.who)];
  const { traits, hides } = actorsRoll(plan);
  const { saves } = state.rules.dying;
  if (traits.name === DEATH_SAVE && isDying(roller, state) && (seat === "gm" || hides !== "roll")) {
    const until = { successes: saves - roller.deathSuccesses, failures: saves - roller.deathFailures };
    const series = orNothing(() => seriesOf(sketch, [again], until, planned, [[again, first]]));
    return { of: "death saves", series };
  }
  const challenge = openChallenge(state, call.task);
  if (!challenge || isBlindTo(seat, state, challenge)) return undefined;
  // Whoever rolls first, the checks repeat in the order that they were asked for.
  const asked = stillAsked(state, challenge);
  const others = asked.filter(({ who, request }) => who !== call.who || request !== call.request);
  const calls = [...(others.length < asked.length ? asked : [again, ...asked]), ...repeated(state, challenge)];
  const series = orNothing(() =>
    seriesOf(sketch, calls, restOf(challenge), planned, [[again, first], ...asAsked(sketch, others)]),
  );
  return { of: "challenge", series };
}

export function stakesAhead({ series }: Ahead, solver: Solver, now?: State): Shown<Stakes[]> {
  return series ? solver.stakes(series, now) : null;
}

/** "The whole challenge, if these checks repeat: 61% if spent, 55% if kept." */
export function stakesText({ of }: Ahead, stakes: Shown<Stakes[]>, isMeant: (each: Stakes) => boolean): string | null {
  const lead = of === "challenge" ? "The whole challenge, if these checks repeat" : "To live";
  if (stakes === null) return `${lead}: the odds could not be worked out.`;
  const found = stakes?.find(isMeant);
  if (!found) return null;
  const [spent, kept] = toldApart([found.spent, found.kept]);
  return spent ? `${lead}: ${spent} if spent, ${kept} if kept.` : `${lead}: ${percent(found.kept, 0)} either way.`;
}

/** For the GM: the run that a check would be part of, and what each offer that comes before its roll is worth to that. */
export function runAround(state: GameState, composed: Composed, guests: readonly Sheet[]): RunAround | undefined {
  const [sketch, [call]] = sketched(state, composed, guests) as [Sketch, [Call]];
  const plan = planFor(sketch, call);
  const ahead = runAhead(state, "gm", call, plan);
  if (!ahead) return undefined;
  const offers = (stakesAhead(ahead, SOLVER) ?? []).map(({ offer, spent, kept }) => ({
    use: plan.offers.find(({ id }) => id === offer)?.name ?? offer,
    spent,
    kept,
  }));
  return { of: ahead.of, chance: (ahead.series && SOLVER.run(ahead.series)) ?? null, offers };
}

export interface RunAround extends Pick<Ahead, "of"> {
  chance: number | null;
  offers: { use: string; spent: number; kept: number }[];
}

const seriesFor = rememberFor((_: Challenge): { sources: unknown[]; series?: Series } => ({ sources: [null] }));

function chanceOf(state: GameState, challenge: Challenge, solver: Solver): Shown<number> {
  const [known, sources] = [seriesFor(challenge), [...plannedFrom(state), state.requests]];
  if (!sameSources(known.sources, sources)) {
    const [sketch, asked] = [new Sketch(state), stillAsked(state, challenge)];
    const calls = [...asked, ...repeated(state, challenge)];
    known.sources = sources;
    known.series =
      calls[0] && orNothing(() => seriesOf(sketch, calls, restOf(challenge), planned, asAsked(sketch, asked)));
  }
  if (known.series) return solver.run(known.series);
  return challenge.checks.some(({ secret }) => !secret) ? null : undefined;
}

/** While a player's roll waits, its own question says what the challenge comes to. */
function isHalfMade(state: GameState, challenge: Challenge): boolean {
  return state.waiting.some((resolution) => {
    const call = checkUnderWay(resolution)?.call;
    return call && !call.secret && hasSeat(state, call.who) && openChallenge(state, call.task) === challenge;
  });
}

export function challengesFor(state: GameState, seat: Seat, solver: Solver): ChallengeView[] {
  return state.challenges
    .filter(({ secret }) => seat === "gm" || !secret)
    .map((challenge) => {
      const { id, task, successes, failures, secret } = challenge;
      const tally = tallyOf(challenge);
      const chance =
        tally.outcome || isHalfMade(state, challenge) || isBlindTo(seat, state, challenge)
          ? undefined
          : chanceOf(state, challenge, solver);
      return {
        id,
        task,
        until: { successes, failures },
        ...tally,
        secret,
        chance: chance ?? null,
        missing: chance === null,
      };
    });
}
