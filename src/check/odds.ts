import { attempt, CheckwrightError, refuse } from "../base/error.ts";
import { BestPlay } from "./best-play.ts";
import { start } from "./machine.ts";
import { actorsRoll, hasDc, type Plan, standingDc } from "./plan.ts";
import { unwanted } from "./run.ts";
import { MOST_STEPS } from "./walk.ts";
import { exactly, roughly } from "./worth.ts";

export interface CheckOdds {
  actor: string;
  title: string;
  dc: number | null;
  dcSource: string;
  dcFromTarget: boolean;
  /** "p/q" in lowest terms, as are `critical`, `inspirationSpent` and `damage`. */
  success: string;
  /** `success` as a float, for display. */
  chance: number;
  critical: string;
  /** Where the check has degrees, the chance of each, from the best. */
  degrees?: Record<string, string>;
  /** The charges that the actor's side can expect to spend. */
  inspirationSpent: string;
  /** The mean damage of an attack, after resistance and counting misses. */
  damage?: string;
  /** Exploding dice were cut, so these figures are slightly low. */
  cut: boolean;
  /** How much work they took. */
  steps: number;
}

export function forbidWithoutDc(plan: Plan): void {
  if (!hasDc(plan) && !plan.target.ruling) refuse("rule", "Odds need a DC. Give one, or a target or an opponent.");
}

export function headingOf(plan: Plan): Pick<CheckOdds, "actor" | "title" | "dc" | "dcSource" | "dcFromTarget"> {
  const { actor, title } = actorsRoll(plan);
  return { actor, title, dc: standingDc(plan), dcSource: plan.target.source, dcFromTarget: plan.target.fromTarget };
}

/** Exact odds when the wanted offers are played as well as they can be. */
export function oddsOf(plan: Plan, bestPlay = new BestPlay(plan)): CheckOdds {
  forbidWithoutDc(plan);
  const worth = bestPlay.valueAt(start(plan, unwanted(plan)));
  const { degrees } = actorsRoll(plan);
  const chances = degrees?.bands.map(({ name }, place) => [name, exactly(worth.degrees?.[place] ?? 0, worth)]);
  // Spelt out, since a spread takes as long as a plain check's odds.
  const { actor, title, dc, dcSource, dcFromTarget } = headingOf(plan);
  return {
    actor,
    title,
    dc,
    dcSource,
    dcFromTarget,
    success: exactly(worth.success, worth),
    chance: roughly(worth.success, worth),
    critical: exactly(worth.critical, worth),
    ...(chances && { degrees: Object.fromEntries(chances) }),
    inspirationSpent: exactly(worth.cost, worth),
    cut: bestPlay.cut,
    steps: Math.ceil(bestPlay.steps),
  };
}

/** Odds at each DC, or nothing where the rules do not allow that DC. One DC's work is taken to foretell them all. */
export function overDcs<Odds extends Pick<CheckOdds, "steps">>(
  dcs: readonly number[],
  at: (dc: number) => Odds,
): (Odds | undefined)[] {
  const hardestFirst = dcs.toReversed().map((dc) => {
    const odds = attempt(() => at(dc));
    if (odds instanceof CheckwrightError && odds.place.path?.[0] !== "dc") throw odds;
    if (odds instanceof CheckwrightError) return odds;
    return odds.steps * dcs.length <= 2 * MOST_STEPS
      ? odds
      : refuse("limit", "Exact odds over this many DCs are past the work limit. Use fewer DCs or offers.");
  });
  if (hardestFirst.every((odds) => odds instanceof CheckwrightError)) throw hardestFirst[0];
  return hardestFirst.reverse().map((odds) => (odds instanceof CheckwrightError ? undefined : odds));
}
