import type { Outcome } from "../rules/conditions.ts";
import type { CheckDie } from "../rules/die.ts";
import { D20, lowWins, shows } from "../rules/die.ts";
import { STEPS, scarcity, stillOpen } from "./choices.ts";
import type { Plan, PlannedOffer, Reroll, RollPlan } from "./plan.ts";
import type { Judged, State } from "./state.ts";
import { copy, takenFor } from "./state.ts";
/*
 * A state, split into three: the face that counts, the margin, and all the rest, which is its moment. States with the
 * same three have the same future, and most of a check's states differ only in the two numbers.
 */

export interface Split {
  /** Equal for states at the same moment. */
  key: string;
  face: number;
  margin: number;
  /** One bit for each d20 that `face` stands for. */
  dice: number;
  /** Whether, of two such dice, the lower counts. */
  lower: boolean;
  /** Whether it stands for dice that are locked, and for those that are not. */
  locked: boolean;
  loose: boolean;
  /** The best locked die that it does not stand for, or 0. */
  spare: number;
  /** Whether those two are the only faces on the table that could be kept. */
  alone: boolean;
  /** Only the worst d20 is worth re-rolling. */
  worstOnly: boolean;
}

/** What the offers taken, barred and wanted mean from here on, and one state that it was worked out for. */
interface Outlook {
  id: number;
  /** How many offers could still re-roll a d20. */
  rerolls: number;
  worstOnly: boolean;
  plan: Plan;
  state: State;
}

/** Outlooks by the offers taken, in order, and then by step. */
interface Outlooks {
  next: Outlooks[];
  at: Outlook[];
}

/** The one of two faces that counts; 0 stands for none. */
export function counting(a: number, b: number, lower: boolean): number {
  return a === 0 || (b !== 0 && b < a === lower) ? b : a;
}

function isOfWorst({ faces }: Reroll): boolean {
  return faces.every((face) => face <= faces.length);
}

/** Whether a higher roll is never worse for whoever makes it. */
function isPlain({ offers, rolls }: Plan): boolean {
  return (
    offers.every(({ when }) => !when) && rolls.every(({ degrees, rerolls }) => !degrees && rerolls.every(isOfWorst))
  );
}

function outlookOf(plan: Plan, state: State, idOf: (key: string) => number): Outlook {
  const open = stillOpen(plan, state);
  const own = state.roll === plan.rolls.length - 1;
  let [key, rerolls, worstOnly] = [state.step + judgingOf(plan, state) + scarcity(plan, state, open), 0, true];
  for (const index of open) {
    const { step, roll, wanted, friendly, reroll } = plan.offers[index] as PlannedOffer;
    key += step === "before-roll" && wanted ? `${index}!` : `${index},`;
    if (step !== "reroll" || roll !== state.roll) continue;
    rerolls++;
    worstOnly &&= friendly === own && !reroll?.faces;
  }
  const shapesRoll = state.step === "before-roll" || state.step === "roll" || plan.rolls[state.roll]?.confirm;
  for (const index of state.taken) {
    const { step, roll } = plan.offers[index] as PlannedOffer;
    if (roll === state.roll && shapesRoll && step === "before-roll") key += `+${index}`;
  }
  return { id: idOf(key), rerolls, worstOnly: rerolls > 0 && worstOnly && isPlain(plan), plan, state };
}

/** Whether an automatic re-roll is still to take this face. */
export function isRerolled(plan: Plan, state: State, die: number, face: number): boolean {
  const { rerolls } = plan.rolls[state.roll] as RollPlan;
  for (let index = 0; index < rerolls.length && !(state.locked & (1 << die)); index++)
    if (!state.rerolled.includes(index) && shows(state.die, (rerolls[index] as Reroll).faces, face)) return true;
  return false;
}

/** Whether the d20 at this place, once it shows a face that stays, is among those that a split's face stands for. */
export function joinsFace(state: State, { loose, locked }: Pick<Split, "loose" | "locked">, die: number): boolean {
  return state.locked & (1 << die) ? locked : loose;
}

export function marginOf(plan: Plan, { bonus, raised, opponent, roll }: State): number {
  const theirs = plan.target.dc === null ? (opponent?.result ?? 0) : 0;
  return bonus - raised + (theirs && lowWins(plan.rolls[roll]?.die ?? D20) ? theirs : -theirs);
}

/** All that tells one ending from another, as a small number. */
export function kindOf({ outcome, critical, band, roll }: Judged, { best, worst }: CheckDie): number {
  const code = (each: Outcome | null): number => (each === null ? 0 : each === "success" ? 1 : 2);
  return code(outcome) + 3 * code(critical) + 9 * (roll === best ? 1 : roll === worst ? 2 : 0) + 27 * (band ?? 0);
}

/** The part of the margin that is no bonus, where the two do not simply add up. */
export function unseenOf(plan: Plan, state: State): number {
  const { least, confirm } = plan.rolls[state.roll] as RollPlan;
  return least || confirm || state.roll < plan.rolls.length - 1 ? marginOf(plan, state) - state.bonus : 0;
}

/** Equal for states whose roll is judged alike, face for face and margin for margin. */
export function judgingOf(plan: Plan, state: State): string {
  const { roll, die, opponent, confirming } = state;
  let key = `${roll}${die.notation}${plan.target.dc === null ? (opponent?.critical ?? "") : ""}`;
  for (const index of state.taken) if (plan.offers[index]?.succeed && plan.offers[index]?.roll === roll) key += "S";
  if (confirming) key += `?${kindOf(confirming, die)}`;
  return key;
}

/** Whether the best d20 could come to be re-rolled, once every other has been locked. */
function isExposed(plan: Plan, state: State, rerolls: number): boolean {
  const { d20s, locked } = state;
  const staysLoose = !plan.rolls[state.roll]?.rerolls.some(({ lock }) => lock);
  let loose = 0;
  for (let die = 0; die < d20s.length; die++) {
    const shown = d20s[die] as number;
    if (!(locked & (1 << die)) && (staysLoose || (shown > 0 && !isRerolled(plan, state, die, shown)))) loose++;
  }
  return loose <= rerolls;
}

/** Keeps the codes from `first` on in order. */
function insert(codes: number[], first: number, value: number): void {
  let place = codes.length;
  for (; place > first && (codes[place - 1] as number) > value; place--) codes[place] = codes[place - 1] as number;
  codes[place] = value;
}

const NEEDS = { d20: 0, dice: 1, choice: 2, done: 3 };
const MODES = { normal: 0, advantage: 4, disadvantage: 8 };
/** The codes for all that is no face begin above any face. */
const [PENDING, DECLINED, OPEN, REROLLED] = [2000, 3000, 20_000, 40_000];

export class Splitter {
  private readonly outlooks: Outlooks = { next: [], at: [] };
  private readonly ids = new Map<string, number>();
  /** Whether which offers are open can depend on the face. */
  readonly conditional: boolean;

  constructor({ offers }: Plan) {
    this.conditional = offers.some(({ when }) => when);
  }

  split(plan: Plan, state: State): Split {
    const { d20s, kept, need, declined, rerolled } = state;
    const outlook = this.outlookAt(plan, state);
    const rerolls = kept === 0 ? outlook.rerolls : 0;
    const worstOnly = rerolls > 0 && outlook.worstOnly;
    const worse = kept > 0 ? d20s.length > 0 && keepsLower(plan, state) : state.mode === "disadvantage";
    const lower = worse !== lowWins(state.die);
    // Where only the worst die is re-rolled and the best is kept, no face but the best matters.
    const loose = rerolls === 0 || (worstOnly && !worse);
    const locked = rerolls === 0 || !loose || !isExposed(plan, state, rerolls);
    const codes = [outlook.id & 0xffff, outlook.id >> 16, 0, 0, 0, 0, unseenOf(plan, state) & 0xffff];
    const first = codes.length;
    let face = kept;
    let dice = 0;
    let spare = 0;
    let count = 0;
    let alone = true;
    for (let die = 0; die < d20s.length; die++) {
      const shown = d20s[die] as number;
      const isLocked = (state.locked & (1 << die)) !== 0;
      if (shown === 0) insert(codes, first, PENDING + Number(isLocked));
      else if (kept > 0 || isRerolled(plan, state, die, shown)) {
        insert(codes, first, shown);
        // A re-roll that works once may leave this face standing.
        alone &&= !plan.rolls[state.roll]?.rerolls.some(({ once }) => once);
      } else if (isLocked ? locked : loose) {
        face = counting(face, shown, lower);
        dice |= 1 << die;
        if (rerolls > 0 && !isLocked) count++;
      } else if (isLocked) spare = counting(spare, shown, lower);
      else {
        insert(codes, first, shown);
        alone = false;
      }
    }
    for (const offer of declined) insert(codes, first, DECLINED + offer);
    if (this.conditional && need.type === "choice")
      for (const { offer } of need.options) insert(codes, first, OPEN + offer);
    for (const reroll of rerolled) insert(codes, first, REROLLED + reroll);
    const flags = Number(lower && d20s.length > 0) + 2 * Number(kept > 0) + 4 * Number(face > 0) + 8 * Number(locked);
    codes[2] = NEEDS[need.type] + (this.conditional ? MODES[state.mode] : 0) + 16 * flags + 256 * count;
    codes[3] = spare;
    codes[4] = need.type === "dice" ? this.idOf(need.notation) : 0;
    codes[5] = state.step === "roll" ? pendingIn(plan, state) : 0;
    const key = String.fromCharCode.apply(null, codes);
    return { key, face, margin: marginOf(plan, state), dice, lower, locked, loose, spare, alone, worstOnly };
  }

  private readonly idOf = (key: string): number => {
    const id = this.ids.get(key) ?? this.ids.size;
    this.ids.set(key, id);
    return id;
  };

  private outlookAt(plan: Plan, state: State): Outlook {
    let outlooks = this.outlooks;
    for (const offer of state.taken) outlooks = outlooks.next[offer] ??= { next: [], at: [] };
    const place = state.roll * STEPS.length + STEPS.indexOf(state.step);
    const known = outlooks.at[place];
    if (known?.plan === plan && isAlike(known.state, state)) return known;
    outlooks.at[place] = outlookOf(plan, state, this.idOf);
    return outlooks.at[place];
  }
}

function isAlike(a: State, b: State): boolean {
  return (
    a.barred === b.barred &&
    a.die === b.die &&
    a.confirming === b.confirming &&
    a.opponent?.critical === b.opponent?.critical
  );
}

function keepsLower(plan: Plan, state: State): boolean {
  return takenFor(plan, state).findLast(({ extraDie }) => extraDie)?.extraDie === "lower";
}

/** How many modifiers, and offers on this roll, have yet to be added. */
function pendingIn(plan: Plan, { roll, next, taken }: State): number {
  const { length } = (plan.rolls[roll] as RollPlan).modifiers;
  let pending = Math.max(length - next, 0);
  for (let place = Math.max(next - length, 0); place < taken.length; place++)
    if (plan.offers[taken[place] as number]?.roll === roll) pending++;
  return pending;
}

/** The state at the same moment that has these numbers. */
export function placed(state: State, split: Split, face: number, margin: number): State {
  const moved = copy(state);
  moved.bonus += margin - split.margin;
  if (state.kept > 0) moved.kept = face;
  else if (split.dice) moved.d20s = state.d20s.map((shown, die) => (split.dice & (1 << die) ? face : shown));
  // The face may have come from a locked die, and no automatic re-roll must take it now.
  if (split.loose && !split.worstOnly) moved.locked |= split.dice;
  return moved;
}
