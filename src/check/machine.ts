import { lowWins, totalFor } from "../rules/die.ts";
import { offersChoice } from "./choices.ts";
import { judge } from "./judge.ts";
import type { Plan, PlannedOffer, RollPlan, Term } from "./plan.ts";
import { rollingOf } from "./sources.ts";
import type { ChoiceNeed, Judged } from "./state.ts";
import { canReroll, copy, DONE, fresh, isWorse, NONE, type Option, type State, shaping, takenFor } from "./state.ts";

/* The steps of a check (C3), written once. From any state it needs a die, needs a choice, or is done. */

export function start(plan: Plan, barred: readonly number[] = NONE): State {
  const state = fresh(0, NONE, barred, null);
  if (!plan.target.rolled) state.step = "done";
  return settle(plan, state);
}

/** Answers a need for a d20 with its face, or a need for dice with their total. */
export function rolled(plan: Plan, before: State, value: number): State {
  const state = copy(before);
  if (before.need.type === "d20") {
    state.d20s = before.d20s.slice();
    state.d20s[before.need.die] = value;
  } else state.bonus += Math.floor(value);
  return settle(plan, state);
}

export function take(plan: Plan, before: State, { offer: index, die }: Option): State {
  const offer = plan.offers[index] as PlannedOffer;
  const state = copy(before);
  state.taken = [...before.taken, index];
  state.declined = NONE;
  state.raised += offer.dc ?? 0;
  if (offer.reroll) return rollAgain(state, die, offer.reroll.lock ?? false, offer.source);
  if (offer.setRoll && offer.step !== "before-roll") state.kept = totalFor(state.die, offer.setRoll);
  if (offer.extraDie) {
    state.d20s = [0];
    state.locked = 0;
    if (offer.extraDie === "new") state.kept = 0;
  }
  // A bonus bought before the roll waits for the d20s, like any standing one.
  if (offer.step !== "before-roll" && offer.bonus && addBonus(state, offer.bonus, offer.source)) return state;
  return settle(plan, state);
}

export function decline(plan: Plan, before: State, offers: readonly number[]): State {
  const state = copy(before);
  state.declined = before.declined.concat(offers);
  return settle(plan, state);
}

/** Takes an option, or with none declines all that are open. */
export function chosen(plan: Plan, state: State, { options }: ChoiceNeed, option: Option | null | undefined): State {
  return option
    ? take(plan, state, option)
    : decline(
        plan,
        state,
        options.map(({ offer }) => offer),
      );
}

/** The same moment of a check, with other offers out of the question. */
export function barring(plan: Plan, before: State, barred: readonly number[]): State {
  const state = copy(before);
  state.barred = barred;
  return state.need.type === "choice" ? settle(plan, state) : state;
}

/** Moves a new state on until it needs something. */
function settle(plan: Plan, state: State): State {
  const roll = plan.rolls[state.roll] as RollPlan;
  if (state.step === "before-roll") {
    if (offersChoice(plan, state)) return state;
    const { mode, d20s, set, die, bonus } = rollingOf(roll, shaping(plan, state));
    enter(state, "roll");
    state.mode = mode;
    state.die = die;
    state.kept = set;
    state.next = bonus ? -1 : 0;
    state.d20s = [];
    for (let count = 0; count < d20s; count++) state.d20s.push(0);
  }
  if (state.step === "roll") {
    if (needsD20(state, null) || needsBonus(plan, state, roll)) return state;
    enter(state, "reroll");
  }
  if (state.step === "reroll") {
    if (needsReroll(state, roll) || offersChoice(plan, state)) return state;
    keep(state, state.mode !== "disadvantage");
    enter(state, "after-roll");
  }
  if (state.d20s.length > 0) {
    // K1's extra die.
    const extra = takenFor(plan, state).findLast((offer) => offer.extraDie);
    if (needsD20(state, extra?.source ?? null) || needsReroll(state, roll)) return state;
    keep(state, extra?.extraDie !== "lower");
  }
  if (state.step === "after-roll") {
    if (offersChoice(plan, state)) return state;
    enter(state, "after-failure");
  }
  if (state.step === "after-failure") {
    if (offersChoice(plan, state)) return state;
    if (state.roll < plan.rolls.length - 1)
      return settle(plan, fresh(state.roll + 1, state.taken, state.barred, judge(plan, state)));
    const critical = roll.confirm && !state.confirming ? judge(plan, state) : undefined;
    if (critical && needsConfirming(roll, critical)) {
      const again = fresh(state.roll, state.taken, state.barred, state.opponent);
      return settle(plan, Object.assign(again, { raised: state.raised, confirming: critical }));
    }
    enter(state, "done");
  }
  state.need = DONE;
  return state;
}

function needsConfirming({ confirm = [], hitsAreCritical }: RollPlan, { critical }: Judged): boolean {
  return critical !== null && confirm.includes(critical) && !(hitsAreCritical && critical === "success");
}

function enter(state: State, step: State["step"]): void {
  state.step = step;
  state.declined = NONE;
}

function keep(state: State, better: boolean): void {
  const higher = better !== lowWins(state.die);
  for (const face of state.d20s) if (state.kept === 0 || face > state.kept === higher) state.kept = face;
  state.d20s = [];
  state.locked = 0;
}

/** The dice that confirm a critical are not the ones that made it. */
export function sourceIn<Source extends string | null>({ confirming }: State, source: Source): string | Source {
  return confirming ? [source, "to confirm"].filter(Boolean).join(" ") : source;
}

function needsD20(state: State, source: string | null): boolean {
  const die = state.d20s.indexOf(0);
  if (die >= 0) state.need = { type: "d20", die, source: sourceIn(state, source), notation: state.die.notation };
  return die >= 0;
}

/** Adds a number at once. For dice, says that they are needed. */
function addBonus(state: State, value: number | string, source: string): boolean {
  if (typeof value === "number") state.bonus += value;
  else state.need = { type: "dice", notation: value, source: sourceIn(state, source) };
  return typeof value !== "number";
}

function needsBonus(plan: Plan, state: State, roll: RollPlan): boolean {
  const { modifiers } = roll;
  // A ladder's bonus comes first, in the place of the second d20.
  const edge = state.next < 0 ? rollingOf(roll, shaping(plan, state)).bonus : undefined;
  if (edge) state.next = 0;
  if (edge && addBonus(state, edge.value, edge.source)) return true;
  while (state.next < modifiers.length + state.taken.length) {
    const place = state.next++;
    const offer =
      place < modifiers.length
        ? undefined
        : (plan.offers[state.taken[place - modifiers.length] as number] as PlannedOffer);
    if (offer && (offer.roll !== state.roll || !offer.bonus || offer.step !== "before-roll")) continue;
    const { value, source } = offer ? { value: offer.bonus ?? 0, source: offer.source } : (modifiers[place] as Term);
    if (addBonus(state, value, source)) return true;
  }
  return false;
}

function rollAgain(state: State, die: number, lock: boolean, source: string): State {
  state.d20s = state.d20s.slice();
  state.d20s[die] = 0;
  if (lock) state.locked |= 1 << die;
  needsD20(state, source);
  return state;
}

/** Automatic re-rolls take the worst die first, and apply again to every new unlocked face. */
function needsReroll(state: State, { rerolls }: RollPlan): boolean {
  for (let index = 0; index < rerolls.length; index++) {
    const { faces, lock, once, source } = rerolls[index] as RollPlan["rerolls"][number];
    if (once && state.rerolled.includes(index)) continue;
    let worst = -1;
    for (let die = 0; die < state.d20s.length; die++)
      if (canReroll(state, die, faces) && (worst < 0 || isWorse(state, die, worst))) worst = die;
    if (worst < 0) continue;
    if (once) state.rerolled = [...state.rerolled, index];
    rollAgain(state, worst, lock, source);
    return true;
  }
  return false;
}
