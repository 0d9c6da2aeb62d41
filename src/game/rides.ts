import { actorsRoll, type Plan } from "../check/plan.ts";
import type { CheckReport } from "../check/report.ts";
import type { Call, Id } from "../resolve/steps.ts";
import { INITIATIVE } from "../rules/conditions.ts";
import { checkKey } from "../rules/numbers.ts";
import { challengeOn, openChallenge } from "./challenges.ts";
import { hasSeat } from "./seats.ts";
import type { GameState, Ride, Try } from "./state.ts";

/* F4, Let it Ride. */

/** What a check tries; nothing if it is one that never rides. */
export function tryOf(state: GameState, { who, vs, task, doing, ends, request }: Call, plan: Plan): Try | undefined {
  const { rules, characters } = state;
  const { traits, title, passive } = actorsRoll(plan);
  const rides = rules.ride.binds !== "nobody" && rules.ride.kinds.includes(traits.kind) && plan.target.rolled;
  if (!rides || doing || ends || traits.name === INITIATIVE || !Object.hasOwn(characters, who)) return undefined;
  // M3: each check of a challenge is a new circumstance.
  if (passive || openChallenge(state, task)) return undefined;
  // A ride is shown under its task's name.
  if (challengeOn(state, task)?.secret || state.requests.some(({ id, secretTask }) => secretTask && id === request))
    return undefined;
  if (task?.trim()) return { who, task: task.trim(), against: null };
  return { who, task: title, against: { dc: plan.target.dc, opponent: plan.rolls.length > 1 ? vs : null } };
}

/** Who is bound is worked out afresh, so that a change of rules reaches results that already ride. */
export function binds(state: GameState, ride: Try, who: Id): boolean {
  return ride.who === who || (state.rules.ride.binds === "party" && hasSeat(state, who) && hasSeat(state, ride.who));
}

/** Whether a GM who says `task` means this ride. A check with no task goes by its name, with or without its ability. */
export function isCalled({ task, against }: Try, name: string): boolean {
  return (
    checkKey(task) === checkKey(name) || (against !== null && checkKey(task.replace(/ \(.*/, "")) === checkKey(name))
  );
}

function answers(state: GameState, earlier: Try, { who, task, against }: Try): boolean {
  return (
    binds(state, earlier, who) &&
    checkKey(earlier.task) === checkKey(task) &&
    earlier.against?.dc === against?.dc &&
    earlier.against?.opponent === against?.opponent
  );
}

/** Every standing result that would answer this try. */
export function ridesOn(state: GameState, tried: Try): Ride[] {
  return state.rides.filter((ride) => answers(state, ride, tried));
}

/** A try that still waits for a die or an answer, and will then ride. One that is kept from the player holds nothing of theirs up. */
export function rideToCome(state: GameState, call: Call, plan: Plan): Try | undefined {
  const tried = tryOf(state, call, plan);
  const open = state.waiting.flatMap(({ queue: [step] }) => {
    if (step?.do !== "check" || !step.plan || step.call.secret) return [];
    const earlier = tryOf(state, step.call, step.plan);
    return earlier && !(call.byPlayer && earlier.against && step.call.hidden) ? earlier : [];
  });
  return tried && open.find((earlier) => answers(state, earlier, tried));
}

/** A secret result rides apart, and a player cannot find a hidden DC by seeing which of their own tries ride. */
export function standingRide(state: GameState, call: Call, plan: Plan): Ride | undefined {
  const tried = tryOf(state, call, plan);
  const rides = (tried ? ridesOn(state, tried) : []).filter(
    ({ secret, secrets, against }) => (!secret || call.secret) && !(call.byPlayer && against && secrets.dc),
  );
  return rides.find(({ secret }) => !secret) ?? rides[0];
}

/** The standing result, as the answer to another try. */
export function repeated(ride: Ride, who: Id, name: string): CheckReport {
  const { report } = ride;
  const title = ride.who === who ? report.title : `${report.title}, for ${name} too`;
  return { ...report, title, rides: true, inspirationSpent: 0, offers: [] };
}
