import { rememberFor } from "../base/memo.ts";
import { judge } from "./judge.ts";
import { chosen } from "./machine.ts";
import type { Plan } from "./plan.ts";
import { hasDc } from "./plan.ts";
import type { ChoiceNeed, Option, State } from "./state.ts";
import type { Moment } from "./walk.ts";
import { Walk, worthWeighing } from "./walk.ts";
import type { Worth } from "./worth.ts";
import { afterPaying, better, CRITICAL, FAILURE, meanOf, SUCCESS, worthOf } from "./worth.ts";
/** What each state of a check is worth when both sides choose as well as they can. */
export class BestPlay extends Walk<Worth> {
  constructor(plan: Plan) {
    // An overruling comes after every choice, so it must not change which were worth making.
    super(plan.overruled ? { ...plan, overruled: null } : plan);
  }

  /** Goes on with a plan that differs from its own only in which offers are wanted. */
  wanting(plan: Plan): this {
    this.plan = plan;
    return this;
  }

  /** The option to take, or null to decline them all. Rolling and odds both ask here, so they follow one policy. */
  choose(state: State, choice: ChoiceNeed): Option | null {
    const options = state.step === "reroll" ? worthWeighing(choice, this.splitOf(state)) : choice.options;
    const fixed = fixedIn(this.plan, state, choice, options);
    return (
      options[
        fixed ?? this.weigh(choice, options.length, (place) => this.worthAfter(state, choice, options[place] ?? null))
      ] ?? null
    );
  }

  /** With no option, all of `choice` are declined. */
  worthAfter(state: State, choice: ChoiceNeed, option: Option | null): Worth {
    return this.paid(this.valueAt(chosen(this.plan, state, choice, option)), option ?? undefined);
  }

  protected end(state: State): Worth {
    return worthOf(judge(this.plan, state));
  }

  protected mean = meanOf;

  protected choice(moment: Moment<Worth>, face: number, margin: number): Worth {
    const { plan, state, options } = moment;
    const need = state.need as ChoiceNeed;
    const after = (place: number): Worth => this.paid(this.after(moment, face, margin, place), options[place]);
    const fixed = fixedIn(plan, state, need, options);
    if (fixed !== undefined) return after(fixed);
    this.weigh(need, options.length, after);
    return this.best;
  }

  /** What the option that `weigh` last gave is worth. */
  private best = FAILURE;

  /** The place of the best option, or -1 to decline. */
  private weigh({ friendly }: ChoiceNeed, count: number, after: (place: number) => Worth): number {
    let best = -1;
    let worth = after(-1);
    const isSettled = friendly ? worth === SUCCESS || worth === CRITICAL : worth === FAILURE;
    for (let place = 0; place < count && !isSettled; place++) {
      const its = after(place);
      if (!better(its, worth, friendly)) continue;
      best = place;
      worth = its;
    }
    this.best = worth;
    return best;
  }

  private paid(worth: Worth, option: Option | undefined): Worth {
    const offer = option && this.plan.offers[option.offer];
    return offer?.cost ? afterPaying(worth, offer.cost, offer.friendly) : worth;
  }
}

/** The choices that need no weighing: the place of the option to take, or -1. */
function fixedIn(
  plan: Plan,
  { step }: State,
  { automatic }: ChoiceNeed,
  options: readonly Option[],
): number | undefined {
  if (automatic) return 0;
  if (step === "before-roll") return options.findIndex(({ offer }) => plan.offers[offer]?.wanted);
  return hasDc(plan) ? undefined : 0;
}

/** One memory serves all of a check's questions and taps. */
export const bestPlayFor: (plan: Plan) => BestPlay = rememberFor((plan) => new BestPlay(plan));
