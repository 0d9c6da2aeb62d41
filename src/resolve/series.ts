import { attempt, CheckwrightError, refuse } from "../base/error.ts";
import { sameName } from "../base/names.ts";
import type { CheckOdds } from "../check/odds.ts";
import { forbidWithoutDc, headingOf } from "../check/odds.ts";
import type { Plan, PlannedOffer } from "../check/plan.ts";
import { actorsRoll } from "../check/plan.ts";
import type { Series } from "../check/series.ts";
import { oddsOfSeries, poolKey } from "../check/series.ts";
import type { Outcome } from "../rules/conditions.ts";
import { applies, DEATH_SAVE } from "../rules/conditions.ts";
import { isForOneCheck } from "../rules/kinds.ts";
import { lookup } from "../rules/lookup.ts";
import { type Pool, usesPool } from "../rules/pools.ts";
import { isUsualDying } from "../rules/short-forms.ts";
import { planFor } from "./calls.ts";
import { participantIn } from "./participants.ts";
import { poolOf } from "./pools.ts";
import type { Resolver } from "./resolver.ts";
import { Sketch } from "./sketch.ts";
import type { Call } from "./steps.ts";

/* From checks that are called for to a run of them (M2, M5). */

const MOST_IN_A_RUN = 50;

export interface Until {
  successes: number;
  failures: number;
}

/** "4:3" is four successes before three failures. */
export function untilIn(text: string): Until {
  const [successes = 0, failures = 0] = /^\s*(\d+)\s*[:/]\s*(\d+)\s*$/.exec(text)?.slice(1).map(Number) ?? [];
  if (Math.min(successes, failures) < 1)
    refuse("invalid", `Write the run's length like 4:3, for 4 successes before 3 failures, and not "${text}".`);
  if (Math.max(successes, failures) > MOST_IN_A_RUN)
    refuse("limit", `A run has at most ${MOST_IN_A_RUN} successes or failures.`);
  return { successes, failures };
}

/** M2: a group succeeds when at least half of it does. */
export function untilFor(count: number): Until {
  const successes = Math.ceil(count / 2);
  return { successes, failures: count - successes + 1 };
}

/** How a run stands after these outcomes; null while it is open. */
export function outcomeAfter(outcomes: readonly (Outcome | null)[], until: Until): Until & { outcome: Outcome | null } {
  const tally = { successes: 0, failures: 0, outcome: null as Outcome | null };
  for (const outcome of outcomes) {
    if (outcome) tally[outcome === "success" ? "successes" : "failures"]++;
    tally.outcome ??=
      tally.successes >= until.successes ? "success" : tally.failures >= until.failures ? "failure" : null;
  }
  return tally;
}

/** The same check once its roller has had a turn. */
function laterPlan(resolver: Resolver, call: Call, planned: Planner): Plan | undefined {
  const lasts = (name: string): boolean => {
    const effect = lookup(resolver.rules).effects.find(name);
    return !effect || !isForOneCheck(effect);
  };
  const roller = resolver.character(call.who);
  const [effects, lent] = [
    roller.effects.filter(({ name }) => lasts(name)),
    call.lent.filter((each) => !("effect" in each) || lasts(each.effect)),
  ];
  if (effects.length === roller.effects.length && lent.length === call.lent.length) return undefined;
  const guests = { ...resolver.resolution.guests, [call.who]: { ...roller, effects } };
  return planned(new Sketch(resolver.world, guests), { ...call, lent });
}

type Planner = (resolver: Resolver, call: Call) => Plan;

/** Whether taking it changes nothing but the check and its pools, which is all that a run keeps track of. */
export function isCountable({ exhaustion, does }: PlannedOffer): boolean {
  return exhaustion === 0 && does.length === 0;
}

/** M5: a lent effect, whose uses one check does not count, has them once for the whole run. */
function withLentUses({ rules }: Resolver, { who, lent }: Call, plan: Plan): Plan {
  const offers = plan.offers.map((offer) => {
    const isLent = lent.some(
      (each) => "effect" in each && (each.who ?? who) === offer.by && sameName(each.effect, offer.name),
    );
    const effect = isLent ? lookup(rules).effects.find(offer.name) : undefined;
    const pool = effect && usesPool(effect);
    if (!pool || isRenewed(pool)) return offer;
    return { ...offer, costs: [...offer.costs, { pool: `lent ${pool.key}`, amount: 1, left: pool.max, party: false }] };
  });
  return { ...plan, offers };
}

function isRenewed(pool: Pool | undefined): boolean {
  return pool?.refill === "own-turn" || pool?.refill === "any-turn";
}

/** A run counts death saves as the SRD does, and knows of no other way for them to end. */
function refuseOwnDying(resolver: Resolver, call: Call, plan: Plan): void {
  const roller = participantIn(resolver, call, call.who);
  for (const rule of roller.effects.flatMap(({ rules }) => rules)) {
    if (rule.kind !== "trigger" || rule.window !== "checked" || isUsualDying(rule.source, resolver.rules)) continue;
    const ends = rule.does.some(
      (each) => each.revive ?? each.stayUp ?? each.deathSave ?? each.kill ?? each.stabilise ?? each.heal,
    );
    if (ends && applies(rule.when, { traits: actorsRoll(plan).traits }, roller))
      refuse("rule", `${rule.source} changes how death saves end, and a run's odds cannot count that.`);
  }
}

/** The `calls` take turns. The first time round, `firsts` take the first places. */
export function seriesOf(
  resolver: Resolver,
  calls: readonly Call[],
  until: Until,
  planned: Planner = planFor,
  firsts: readonly (readonly [Call, Plan])[] = [],
): Series {
  const counted: Planner = (sketch, call) => withLentUses(sketch, call, planned(sketch, call));
  const fresh = calls.map((call) => counted(resolver, call));
  const plans = calls.map((call, place) => laterPlan(resolver, call, counted) ?? (fresh[place] as Plan));
  const opening = calls.map((call, place) => {
    const first = firsts[place];
    if (first) return withLentUses(resolver, ...first);
    return (calls.findIndex(({ who }) => who === call.who) < place ? plans : fresh)[place] as Plan;
  });
  for (const plan of opening) {
    forbidWithoutDc(plan);
    const lasting = plan.offers.find((offer) => offer.wanted && !isCountable(offer));
    if (lasting)
      refuse("offer", `${lasting.name} changes the checks that come after it, so a run's odds cannot count it.`);
  }
  const deathSaves = opening.some((plan) => actorsRoll(plan).traits.name === DEATH_SAVE);
  if (deathSaves && calls.length > 1) refuse("invalid", "Death saves are one character's, so name only one.");
  if (deathSaves) refuseOwnDying(resolver, calls[0] as Call, opening[0] as Plan);
  const renewed = opening.flatMap(({ offers }) =>
    offers.flatMap((offer) =>
      offer.costs.flatMap((cost) =>
        isRenewed(poolOf(resolver.character(offer.by), cost.pool, resolver.world)) ? poolKey(offer, cost) : [],
      ),
    ),
  );
  return { plans, opening, ...until, deathSaves, renewed };
}

/** Among several, an offer that is named is for whoever has it, so long as someone does. */
function withOffersShared(resolver: Resolver, calls: readonly Call[]): Call[] {
  if (calls.length < 2) return [...calls];
  const tried = calls.map((call) =>
    call.wanted.map((wanted) => attempt(() => planFor(resolver, { ...call, wanted: [wanted] }))),
  );
  for (const place of calls[0]?.wanted.keys() ?? [])
    if (tried.every((each) => each[place] instanceof CheckwrightError)) throw tried[0]?.[place];
  return calls.map((call, nth) => ({
    ...call,
    wanted: call.wanted.filter((_, place) => !(tried[nth]?.[place] instanceof CheckwrightError)),
  }));
}

export interface RunOdds
  extends Pick<
    CheckOdds,
    "actor" | "title" | "dc" | "dcSource" | "dcFromTarget" | "success" | "chance" | "cut" | "steps"
  > {
  until: Until;
}

/** With no `until`, it is a group check. */
export function runOddsFor(
  resolver: Resolver,
  calls: readonly Call[],
  until = untilFor(calls.length),
  planned?: Planner,
): RunOdds {
  const series = seriesOf(resolver, withOffersShared(resolver, calls), until, planned);
  const plan = series.opening[0] as Plan;
  const actor = series.opening.map((each) => actorsRoll(each).actor).join(", ");
  return { ...headingOf(plan), actor, ...oddsOfSeries(series), until };
}
