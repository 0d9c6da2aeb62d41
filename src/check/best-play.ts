import { refuse } from "../base/error.ts";
import { floor } from "../dice/arithmetic.ts";
import { Budget } from "../dice/odds/budget.ts";
import { type Distribution, totalWeight } from "../dice/odds/distribution.ts";
import { distributionWithin } from "../dice/odds/evaluate.ts";
import { totalsOn } from "../rules/die.ts";
import { judge } from "./judge.ts";
import { decline, rolled, take } from "./machine.ts";
import { hasDc, type Plan, type PlannedOffer } from "./plan.ts";
import type { ChoiceNeed, Option, State } from "./state.ts";
import { Bounds, keyOf } from "./state-key.ts";
import type { Worth } from "./worth.ts";
import { better, CRITICAL, FAILURE, Mean, SUCCESS, worthOf } from "./worth.ts";

export const MOST_STEPS = 2_000_000;
/** In the units of a `Budget`. */
const STEP_COST = 1000;

/** Branches on every face and choice of the step machine, merging states that have the same future. */
export class BestPlay {
  /** Whether exploding bonus dice were cut, which makes a chance a lower bound. */
  cut = false;
  steps = 0;
  private readonly plan: Plan;
  private readonly hurry: Budget | undefined;
  private readonly budget: Budget;
  private readonly known = new Map<string, Worth>();
  private readonly settling = new Map<string, Worth[]>();
  private readonly distributions = new Map<string, Distribution>();

  /** With `hurry`, all its work is paid for from that. */
  constructor(plan: Plan, hurry?: Budget) {
    this.hurry = hurry;
    this.budget = hurry ?? new Budget();
    // An overruling comes after every choice, so it must not change which were worth making.
    this.plan = plan.overruled ? { ...plan, overruled: null } : plan;
  }

  /** The option to take, or null to decline them all. Rolling and odds both ask here, so they follow one policy. */
  choose(state: State, choice: ChoiceNeed): Option | null {
    const fixed = this.fixed(state, choice);
    return fixed === undefined ? this.weigh(state, choice).option : fixed;
  }

  worth(state: State): Worth {
    const { need } = state;
    if (need.type === "done") return worthOf(judge(this.plan, state));
    const key = keyOf(this.plan, state);
    let worth = this.known.get(key);
    if (worth) return worth;
    if (need.type === "choice") {
      const fixed = this.fixed(state, need);
      worth = fixed === undefined ? this.weigh(state, need).worth : this.after(state, need, fixed);
    } else worth = need.type === "d20" ? this.overD20(state, need.die, key) : this.overDice(state, need.notation);
    this.known.set(key, worth);
    return worth;
  }

  after(state: State, { options }: ChoiceNeed, option: Option | null): Worth {
    this.count(1);
    if (!option)
      return this.worth(
        decline(
          this.plan,
          state,
          options.map(({ offer }) => offer),
        ),
      );
    const worth = this.worth(take(this.plan, state, option));
    const { cost, friendly } = this.plan.offers[option.offer] as PlannedOffer;
    if (cost === 0) return worth;
    const paid = BigInt(cost) * worth.denominator;
    return friendly ? { ...worth, cost: worth.cost + paid } : { ...worth, enemyCost: worth.enemyCost + paid };
  }

  /** The choices that need no weighing. */
  private fixed(state: State, { options, automatic }: ChoiceNeed): Option | null | undefined {
    if (automatic) return options[0];
    if (state.step === "before-roll") return options.find(({ offer }) => this.plan.offers[offer]?.wanted) ?? null;
    return hasDc(this.plan) ? undefined : options[0];
  }

  private weigh(state: State, choice: ChoiceNeed): { option: Option | null; worth: Worth } {
    let option: Option | null = null;
    let worth = this.after(state, choice, null);
    if (choice.friendly ? worth === SUCCESS || worth === CRITICAL : worth === FAILURE) return { option, worth };
    for (const candidate of choice.options) {
      const its = this.after(state, choice, candidate);
      if (!better(its, worth, choice.friendly)) continue;
      option = candidate;
      worth = its;
    }
    return { option, worth };
  }

  private overD20(state: State, die: number, key: string): Worth {
    this.count(Math.abs(state.die.best - state.die.worst + 1) / 2);
    const bounds = new Bounds(this.plan, state);
    // Once a die cannot change, only the best such face matters, so states that differ in nothing else share results.
    const alike = key.slice(1);
    const byBest = this.settling.get(alike) ?? [];
    this.settling.set(alike, byBest);
    const mean = new Mean();
    const { outcomes, weights, denominator } = totalsOn(state.die.notation);
    let total = denominator;
    for (let place = 0; place < outcomes.length; place++) {
      const face = outcomes[place] as number;
      const weight = weights[place] as bigint;
      const best = bounds.settles(die, face) ? bounds.better(key.charCodeAt(0), face) : 0;
      let worth = byBest[best];
      if (!worth) {
        this.count(1);
        const next = rolled(this.plan, state, face);
        // A face that is only re-rolled again leads back here, so the other faces share its chance.
        if (!best && next.need.type === "d20" && keyOf(this.plan, next) === key) {
          total -= weight;
          continue;
        }
        worth = this.worth(next);
        if (best) byBest[best] = worth;
      }
      mean.add(worth, weight);
    }
    return mean.over(total);
  }

  private overDice(state: State, notation: string): Worth {
    let dice = this.distributions.get(notation);
    if (!dice) {
      dice = distributionWithin(this.budget, notation);
      this.distributions.set(notation, dice);
      this.cut ||= totalWeight(dice) !== dice.denominator;
    }
    this.count(dice.outcomes.length * (dice.denominator > 1n << 64n ? 8 : 1));
    const mean = new Mean();
    for (const [index, total] of dice.outcomes.entries()) {
      mean.add(this.worth(rolled(this.plan, state, floor(total))), dice.weights[index] as bigint);
    }
    return mean.over(dice.denominator);
  }

  private count(steps: number): void {
    // Every step looks through the offers, and through those taken.
    const weighted = steps * Math.ceil(((this.plan.offers.length + 1) / 9) ** 2);
    this.steps += weighted;
    this.hurry?.spend(weighted * STEP_COST);
    if (this.steps > MOST_STEPS)
      refuse("limit", "Exact odds for this check are past the work limit. Use fewer dice or offers at once.");
  }
}
