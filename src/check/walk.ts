import { refuse } from "../base/error.ts";
import { remember } from "../base/memo.ts";
import { floor } from "../dice/arithmetic.ts";
import { Budget } from "../dice/odds/budget.ts";
import type { Distribution } from "../dice/odds/distribution.ts";
import { totalWeight } from "../dice/odds/distribution.ts";
import { distributionWithin } from "../dice/odds/evaluate.ts";
import { MOST_FACES, totalsOn } from "../rules/die.ts";
import { judgeRoll } from "./judge.ts";
import { chosen, rolled } from "./machine.ts";
import type { Split } from "./moments.ts";
import { counting, isRerolled, joinsFace, judgingOf, kindOf, marginOf, placed, Splitter, unseenOf } from "./moments.ts";
import type { Plan } from "./plan.ts";
import type { Need, Option, State } from "./state.ts";
import { copy } from "./state.ts";
import type { Whole } from "./whole.ts";
import { plus, wholeOf } from "./whole.ts";
/*
 * Follows every face and choice of the step machine. The machine is asked once for each way out of a moment, and its
 * answer then serves every margin, and mostly every face, at which the roll is judged the same.
 */

/** A step is about a microsecond's work. */
export const MOST_STEPS = 1_200_000;
/** In the units of a `Budget`. */
const STEP_COST = 1000;

/** Numbers by face and margin. */
class Grid<T> {
  private readonly rows: T[][] = [];
  private readonly middle: number;

  constructor(middle: number) {
    this.middle = middle;
  }

  get(face: number, margin: number): T | undefined {
    return this.rows[this.column(margin)]?.[face];
  }

  set(face: number, margin: number, value: T): T {
    const column = this.column(margin);
    const row = this.rows[column] ?? new Array<T>(21);
    this.rows[column] = row;
    row[face] = value;
    return value;
  }

  private column(margin: number): number {
    return margin < this.middle ? 2 * (this.middle - margin) - 1 : 2 * (margin - this.middle);
  }
}

export interface Moment<Value> {
  /** One of its states, with the plan and the split that go with that. */
  readonly state: State;
  readonly plan: Plan;
  readonly split: Split;
  /** For a choice: those worth weighing. */
  readonly options: readonly Option[];
  readonly values: Grid<Value>;
  readonly kinds: Grid<number>;
  /** By what is chosen or rolled, and then by face where that matters. */
  readonly ways: Way<Value>[][];
  /** For dice: each total, and for a d20 what becomes of it. */
  readonly dice: Totals | undefined;
  readonly joins: readonly Fate[];
  /** A state of its own, to judge other numbers with. */
  readonly scratch: State;
}

/** A face is re-rolled at once, or is among those that the split's face stands for, or stays beside them, locked or not. */
type Fate = "goes" | "joins" | "locks" | "stands";

interface Totals {
  totals: number[];
  weights: Whole[];
  denominator: Whole;
}

/** Where one step leads. The moments and the ends go by the kind of ending that the roll then is. */
interface Way<Value> {
  /** The face becomes this one; or with `keeps`, whichever counts of the two. */
  face: number;
  keeps: boolean;
  /** Until a face is kept, there is nothing to judge. */
  judged: boolean;
  shift: number;
  moments: (Moment<Value> | undefined)[];
  ends: (Value | undefined)[];
}

function totalsIn({ outcomes, weights, denominator }: Distribution): Totals {
  return { totals: outcomes.map(floor), weights: weights.map(wholeOf), denominator: wholeOf(denominator) };
}

const facesOf = remember((notation) => totalsIn(totalsOn(notation)), 100);

/** `Value` is whatever is to be known of a state. */
export abstract class Walk<Value> {
  /** Whether exploding bonus dice were cut, which makes a chance a lower bound. */
  cut = false;
  steps = 0;
  protected plan: Plan;
  private hurry: Budget | undefined;
  private readonly splitter: Splitter;
  private readonly moments = new Map<string, Moment<Value>>();
  private readonly kinds = new Map<string, Grid<number>>();
  private readonly distributions = new Map<string, Totals>();
  private budget: Budget | undefined;
  /** Conditions on a re-roll may ask anything of the dice, so with one of those every step is the machine's. */
  private readonly reuses: boolean;

  constructor(plan: Plan) {
    this.plan = plan;
    this.splitter = new Splitter(plan);
    this.reuses = plan.offers.every(({ when, step }) => !when || step !== "reroll");
  }

  protected abstract end(state: State): Value;
  protected abstract mean(values: Value[], weights: Whole[], count: number, total: Whole): Value;
  /** `after` gives what each option leads to, and with -1 what declining does. */
  protected abstract choice(moment: Moment<Value>, face: number, margin: number): Value;

  /** Begins a new piece of work, with all that is known kept. With `hurry`, it is paid for from that. */
  afresh(hurry?: Budget): this {
    [this.steps, this.hurry, this.budget] = [0, hurry, hurry];
    return this;
  }

  valueAt(state: State): Value {
    if (state.need.type === "done") return this.end(state);
    const split = this.splitter.split(this.plan, state);
    return this.at(this.momentOf(state, split), split.face, split.margin);
  }

  protected after(moment: Moment<Value>, face: number, margin: number, option: number): Value {
    return this.along(moment, option + 1, moment.split.alone, face, face, margin, 0) as Value;
  }

  private at(moment: Moment<Value>, shown: number, margin: number): Value {
    // All the faces that lose to a locked die have the same future.
    const face = shown && counting(shown, moment.split.spare, moment.split.lower);
    const known = moment.values.get(face, margin);
    if (known !== undefined) return known;
    this.count(1);
    return moment.values.set(
      face,
      margin,
      moment.dice ? this.overDice(moment, moment.dice, face, margin) : this.choice(moment, face, margin),
    );
  }

  private overDice(
    moment: Moment<Value>,
    { totals, weights, denominator }: Totals,
    face: number,
    margin: number,
  ): Value {
    const { state, split, joins } = moment;
    const values: Value[] = [];
    const shares: Whole[] = [];
    let count = 0;
    let total = denominator;
    let last = -1;
    if (totals.length > 20) this.count(totals.length / (typeof denominator === "number" ? 20 : 2));
    for (let place = 0; place < totals.length; place++) {
      const shown = totals[place] as number;
      const weight = weights[place] as Whole;
      let value: Value | undefined;
      if (state.need.type === "dice") value = this.along(moment, 0, split.alone, face, face, margin + shown, 0);
      else if (joins[place] === "joins") {
        // Only the face that counts goes on, so all that lose to it lead the same way.
        const counts = counting(face || split.spare, shown, split.lower);
        value = counts === last ? values[count - 1] : this.along(moment, 0, split.alone, counts, face, margin, shown);
        last = counts;
      } else {
        value = this.along(moment, place + 1, split.alone && joins[place] !== "stands", face, face, margin, shown);
        last = -1;
      }
      // A face that is only re-rolled again leads back here, so the other faces share its chance.
      if (value === undefined) total = wholeOf(BigInt(total) - BigInt(weight));
      else if (count > 0 && value === values[count - 1]) shares[count - 1] = plus(shares[count - 1] as Whole, weight);
      else {
        values[count] = value;
        shares[count++] = weight;
      }
    }
    return count === 1 && shares[0] === total ? (values[0] as Value) : this.mean(values, shares, count, total);
  }

  /**
   * Takes one way out of a moment; nothing, if a d20 leads straight back to it. `counts` is the face that counts once
   * the d20 is `shown`, and `anyFace` says that the way is the same for them all. Bonus dice are already in `margin`.
   */
  private along(
    moment: Moment<Value>,
    move: number,
    anyFace: boolean,
    counts: number,
    face: number,
    margin: number,
    shown: number,
  ): Value | undefined {
    const way = moment.ways[move]?.[anyFace ? 0 : counts];
    if (way) {
      const to = way.keeps ? counting(counts, way.face, moment.split.lower) : way.face;
      const shifted = margin + way.shift;
      const kind = way.judged ? this.kindAt(moment, to, shifted) : 0;
      const next = way.moments[kind];
      if (next) return next === moment && shown > 0 && to === face ? undefined : this.at(next, to, shifted);
      const end = way.ends[kind];
      if (end !== undefined) return end;
    }
    const { plan, options } = moment;
    const state = placed(moment.state, moment.split, face, margin);
    // Every step of the machine looks through the offers, and through those taken.
    this.count(2 * Math.ceil(((plan.offers.length + 1) / 9) ** 2));
    const option = options[move - 1];
    const next = state.need.type === "choice" ? chosen(plan, state, state.need, option) : rolled(plan, state, shown);
    const split = next.need.type === "done" ? undefined : this.splitter.split(plan, next);
    const to = split?.face ?? next.kept;
    const shifted = split?.margin ?? marginOf(plan, next);
    const reached = split && this.momentOf(next, split, plan);
    const end = reached ? undefined : this.end(next);
    if (this.reuses && isRegular(plan, state, next)) {
      const locks = state.need.type === "d20" && move > 0 && moment.joins[move - 1] === "locks" ? shown : 0;
      const merged = split?.spare ? 0 : counting(moment.split.spare, locks, moment.split.lower);
      const { setRoll, extraDie } = (option && plan.offers[option.offer]) ?? {};
      const keeps = anyFace && !(setRoll || extraDie === "new" || (option && moment.split.dice === 1 << option.die));
      const learnt = way ?? {
        face: keeps ? merged : to,
        keeps,
        judged: next.kept > 0,
        shift: shifted - margin,
        moments: [],
        ends: [],
      };
      moment.ways[move] ??= [];
      moment.ways[move][anyFace ? 0 : counts] = learnt;
      const kind = learnt.judged ? this.kindAt(moment, to, shifted) : 0;
      if (reached) learnt.moments[kind] = reached;
      else learnt.ends[kind] = end;
    }
    if (!reached) return end;
    return reached === moment && shown > 0 && to === face ? undefined : this.at(reached, to, shifted);
  }

  private kindAt(moment: Moment<Value>, face: number, margin: number): number {
    const known = moment.kinds.get(face, margin);
    if (known !== undefined) return known;
    const { plan, state, split, kinds, scratch } = moment;
    scratch.kept = face;
    scratch.bonus = state.bonus + margin - split.margin;
    const kind = kindOf(judgeRoll(plan, scratch), state.die);
    return kinds.set(face, margin, this.splitter.conditional ? kind * (MOST_FACES + 1) + face : kind);
  }

  private momentOf(state: State, split: Split, plan = this.plan): Moment<Value> {
    const known = this.moments.get(split.key);
    if (known) return known;
    const { need } = state;
    const judging = judgingOf(plan, state) + unseenOf(plan, state);
    const kinds = this.kinds.get(judging) ?? new Grid<number>(split.margin);
    this.kinds.set(judging, kinds);
    const dice =
      need.type === "d20"
        ? facesOf(state.die.notation)
        : need.type === "dice"
          ? this.totalsOf(need.notation)
          : undefined;
    const fateOf = (shown: number, die: number): Fate =>
      isRerolled(plan, state, die, shown)
        ? "goes"
        : joinsFace(state, split, die)
          ? "joins"
          : state.locked & (1 << die)
            ? "locks"
            : "stands";
    const joins = need.type === "d20" && dice ? dice.totals.map((shown) => fateOf(shown, need.die)) : [];
    const moment = {
      state,
      plan,
      split,
      options: worthWeighing(need, split),
      values: new Grid<Value>(split.margin),
      kinds,
      ways: [],
      dice,
      joins,
      scratch: copy(state),
    };
    this.moments.set(split.key, moment);
    this.count(5);
    return moment;
  }

  protected splitOf(state: State): Split {
    return this.splitter.split(this.plan, state);
  }

  private totalsOf(notation: string): Totals {
    let totals = this.distributions.get(notation);
    if (!totals) {
      this.budget ??= new Budget();
      const dice = distributionWithin(this.budget, notation);
      this.cut ||= totalWeight(dice) !== dice.denominator;
      totals = totalsIn(dice);
      this.distributions.set(notation, totals);
    }
    return totals;
  }

  protected count(steps: number): void {
    this.steps += steps;
    this.hurry?.spend(steps * STEP_COST);
    if (this.steps > MOST_STEPS)
      refuse("limit", "Exact odds for this check are past the work limit. Use fewer dice or offers at once.");
  }
}

/** Whether a step only moves the numbers of the roll that is under way. */
function isRegular(plan: Plan, state: State, next: State): boolean {
  const isSameRoll = next.roll === state.roll && next.confirming === state.confirming;
  return isSameRoll && state.step !== "before-roll" && unseenOf(plan, next) === unseenOf(plan, state);
}

/** Re-rolls are listed worst die first. */
export function worthWeighing(need: Need, { worstOnly }: Split): Option[] {
  if (need.type !== "choice") return [];
  return worstOnly ? need.options.filter(({ offer }, place) => need.options[place - 1]?.offer !== offer) : need.options;
}
