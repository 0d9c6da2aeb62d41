import { refuse } from "../base/error.ts";
import { floor } from "../dice/arithmetic.ts";
import { lcm } from "../dice/fraction.ts";
import { Budget } from "../dice/odds/budget.ts";
import { type Distribution, totalWeight } from "../dice/odds/distribution.ts";
import { distributionWithin } from "../dice/odds/evaluate.ts";
import { judge } from "./judge.ts";
import { decline, rolled, take } from "./machine.ts";
import { hasDc, type Plan, type PlannedOffer } from "./plan.ts";
import type { ChoiceNeed, Option, State } from "./state.ts";
import { Bounds, keyOf } from "./state-key.ts";

/** What a state is worth under best play, as integers over one denominator. */
export interface Worth {
  readonly success: bigint;
  /** Critical successes only. */
  readonly critical: bigint;
  /** Charges that the actor's side, and the other side, can expect to spend. */
  readonly cost: bigint;
  readonly enemyCost: bigint;
  readonly denominator: bigint;
}

const FAILURE: Worth = { success: 0n, critical: 0n, cost: 0n, enemyCost: 0n, denominator: 1n };
const SUCCESS: Worth = { ...FAILURE, success: 1n };
const CRITICAL: Worth = { ...SUCCESS, critical: 1n };
export const MOST_STEPS = 2_000_000;
/** In the units of a `Budget`. */
const STEP_COST = 1000;

/** Whether `a` is strictly better than `b` for one side: by chance of success, then by that side's cost. */
export function better(a: Worth, b: Worth, friendly: boolean): boolean {
  if (a === b) return false;
  const gain = a.success * b.denominator - b.success * a.denominator;
  if (gain !== 0n) return gain > 0n === friendly;
  return friendly
    ? a.cost * b.denominator < b.cost * a.denominator
    : a.enemyCost * b.denominator < b.enemyCost * a.denominator;
}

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
    if (need.type === "done") {
      const { outcome, critical } = judge(this.plan, state);
      return outcome === "success" ? (critical ? CRITICAL : SUCCESS) : FAILURE;
    }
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
    this.count(10);
    const bounds = new Bounds(this.plan, state);
    // Once a die cannot change, only the best such face matters, so states that differ in nothing else share results.
    const alike = key.slice(1);
    const byBest = this.settling.get(alike) ?? [];
    this.settling.set(alike, byBest);
    const mean = new Mean();
    let faces = 0;
    for (let face = 1; face <= 20; face++) {
      const best = bounds.settles(die, face) ? bounds.better(key.charCodeAt(0), face) : 0;
      let worth = byBest[best];
      if (!worth) {
        this.count(1);
        const next = rolled(this.plan, state, face);
        // A face that is only re-rolled again leads back here, so the other faces share its chance.
        if (!best && next.need.type === "d20" && keyOf(this.plan, next) === key) continue;
        worth = this.worth(next);
        if (best) byBest[best] = worth;
      }
      mean.add(worth, 1n);
      faces++;
    }
    return mean.over(BigInt(faces));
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

/** A weighted mean of worths. Neighbouring faces mostly share one worth, so runs are added at once. */
class Mean {
  private sum = FAILURE;
  private run: Worth | undefined;
  private weight = 0n;

  add(worth: Worth, weight: bigint): void {
    if (worth !== this.run) this.flush();
    this.run = worth;
    this.weight += weight;
  }

  over(total: bigint): Worth {
    if (this.run && this.weight === total) return this.run;
    this.flush();
    return { ...this.sum, denominator: this.sum.denominator * total };
  }

  private flush(): void {
    const { sum, run, weight } = this;
    this.weight = 0n;
    if (!run || run === FAILURE) return;
    const denominator = lcm(sum.denominator, run.denominator);
    const old = denominator / sum.denominator;
    const added = (denominator / run.denominator) * weight;
    this.sum = {
      success: sum.success * old + run.success * added,
      critical: sum.critical * old + run.critical * added,
      cost: sum.cost * old + run.cost * added,
      enemyCost: sum.enemyCost * old + run.enemyCost * added,
      denominator,
    };
  }
}
