import { attempt, CheckwrightError } from "../base/error.ts";
import { toldApart } from "../base/text.ts";
import type { Budget } from "../dice/odds/budget.ts";
import { bestPlayFor } from "./best-play.ts";
import { stillOpen } from "./choices.ts";
import { criticalOf } from "./judge.ts";
import { barring, start } from "./machine.ts";
import { actorsRoll, hasDc, type Plan, type PlannedOffer, type RollPlan } from "./plan.ts";
import { type Priced, taking } from "./price.ts";
import { unwanted } from "./run.ts";
import { rollingOf, rollsDiffer } from "./sources.ts";
import { type ChoiceNeed, type Option, type State, takenFor } from "./state.ts";
import type { Whole } from "./whole.ts";
import { plus } from "./whole.ts";
import type { Worth } from "./worth.ts";
import { better, roughly } from "./worth.ts";

/** An open offer that could help its holder. */
export interface Advice extends Option {
  /** For a re-roll, the face that would go. */
  face: number | null;
  /** The actor's chance of success without it and with it. */
  odds: [number, number] | null;
  /** Where that chance stays the same: the odds are those of reaching this degree. */
  aim?: string;
  /** It is no help by itself, and the odds count on other offers too. */
  together?: boolean;
}

type Verdict = { helps: boolean } & Pick<Advice, "odds" | "aim" | "together">;

const UNKNOWN: Verdict = { helps: true, odds: null };

/**
 * The open offers that could help, with what each is worth. With `blind` the DC is a secret, so the list must not
 * depend on it: every offer is there, without odds. `unknown` are offers that the holders cannot count on.
 */
export function adviceOn(
  plan: Plan,
  state: State,
  blind: boolean,
  unknown: readonly number[] = [],
  hurry?: Budget,
): Advice[] {
  const { need } = state;
  if (need.type !== "choice") return [];
  const bestPlay = bestPlayFor(plan).afresh(hurry);
  const weigh = (option: Option, others: readonly number[], alone: boolean): Verdict => {
    const barred = others.filter((other) => other !== option.offer);
    const verdict = attempt(() => {
      const open = barring(plan, state, barred);
      const without = alone
        ? bestPlay.worthAfter(open, need, null)
        : bestPlay.valueAt(barring(plan, state, [...barred, option.offer]));
      return verdictOn(plan, without, bestPlay.worthAfter(open, need, option), need);
    });
    return verdict instanceof CheckwrightError ? UNKNOWN : verdict;
  };
  return need.options.flatMap((option) => {
    if (state.step === "before-roll" && !changesRoll(plan, state, plan.offers[option.offer] as PlannedOffer)) return [];
    if (blind && comesTooLate(plan, state, plan.offers[option.offer] as PlannedOffer)) return [];
    // What an offer does to the damage is not in the chance of success, so its holder has to weigh that.
    const trades = Boolean(plan.offers[option.offer]?.damage);
    let verdict = blind || !hasDc(plan) ? UNKNOWN : weigh(option, unwanted(plan), true);
    // It may yet help together with another offer, or spare the cost of one, unless that one has been turned down.
    if (trades) verdict = { ...verdict, helps: true };
    else if (!verdict.helps) {
      verdict = weigh(option, [...unknown, ...state.declined], false);
      if (verdict.odds) verdict = { ...verdict, together: true };
    }
    const { helps, ...worth } = verdict;
    return helps ? [{ ...option, face: state.d20s[option.die] ?? null, ...worth }] : [];
  });
}

function verdictOn(plan: Plan, without: Worth, taken: Worth, choice: ChoiceNeed): Verdict {
  const helps = better(taken, without, choice.friendly);
  const oddsBy = (share: (worth: Worth) => Whole): [number, number] => [
    roughly(share(without), without),
    roughly(share(taken), taken),
  ];
  const gap = ([before, after]: [number, number]): number => Math.abs(after - before);
  const odds = oddsBy(({ success }) => success);
  const bands = (gap(odds) === 0 && actorsRoll(plan).degrees?.bands) || [];
  const [most] = bands
    .map(({ name }, place) => ({
      aim: name,
      odds: oddsBy(({ degrees = [] }) => degrees.slice(0, place + 1).reduce(plus, 0)),
    }))
    .sort((a, b) => gap(b.odds) - gap(a.odds));
  return most && gap(most.odds) > 0 ? { helps, ...most } : { helps, odds };
}

/** A critical decides a check whatever its DC, so to leave out what only moves the margin gives nothing away. */
function comesTooLate(plan: Plan, state: State, { bonus, dc, damage, succeed, does }: PlannedOffer): boolean {
  const roll = actorsRoll(plan);
  const isJudged = state.roll === plan.rolls.length - 1 && (hasDc(plan) || plan.target.ruling !== null);
  const onlyMargin = Boolean(bonus || dc) && !damage && !succeed && does.length === 0;
  const rerolls = stillOpen(plan, state).some((open) => plan.offers[open]?.reroll);
  return isJudged && onlyMargin && !rerolls && !roll.degrees && criticalOf(roll, state) !== null;
}

function changesRoll(plan: Plan, state: State, offer: PlannedOffer): boolean {
  const roll = plan.rolls[state.roll] as RollPlan;
  const taken = takenFor(plan, state);
  if (roll.fails) return Boolean(offer.damage);
  const moved = rollsDiffer(rollingOf(roll, taken), rollingOf(roll, [...taken, offer]));
  return moved || Boolean(offer.bonus || offer.dc || offer.damage);
}

/** "Spend 1 inspiration? 40% → 64%". `about` goes before the question mark. */
export function phrase(
  question: Priced & Pick<Advice, "face" | "odds" | "aim" | "together"> & { about?: string },
): string {
  const { face, odds, aim, together, about = "" } = question;
  const [before, after] = odds ? toldApart(odds) : [];
  const worth = before
    ? ` ${before} → ${after}${aim ? ` to reach ${aim}` : ""}${together ? " with other offers" : ""}`
    : together
      ? " It may spare another offer."
      : "";
  return `${taking(question, "Spend", "Use")}${face === null ? "" : ` to re-roll the ${face}`}${about}?${worth}`;
}

export function promisedRolling(plan: Plan): ReturnType<typeof rollingOf> {
  const promised = plan.offers.filter(({ wanted }) => wanted);
  return rollingOf(actorsRoll(plan), promised);
}

/** The offers on the actor's side that would change the roll, once those already promised are in. */
export function earlyOffers(plan: Plan): Plan["offers"] {
  const { advantages, disadvantages } = promisedRolling(plan);
  const offers = plan.offers
    .filter(({ roll, step, friendly }) => roll === plan.rolls.length - 1 && step === "before-roll" && friendly)
    .filter(({ wanted, automatic }) => !wanted && !automatic)
    .map((offer) => ({ ...offer, roll: 0 }));
  const alone: Plan = { ...plan, rolls: [{ ...actorsRoll(plan), advantages, disadvantages }], offers };
  return adviceOn(alone, start(alone), true).flatMap(({ offer }) => offers[offer] ?? []);
}
