import type { CheckDie } from "../rules/die.ts";
import { lowWins, shows } from "../rules/die.ts";
import type { Plan, Reroll, RollPlan } from "./plan.ts";
import type { State } from "./state.ts";

const STEP_CODES: Record<State["step"], number> = {
  "before-roll": 0,
  roll: 1,
  reroll: 2,
  "after-roll": 3,
  "after-failure": 4,
  done: 5,
};

/** Which d20s of a state can still change. */
export class Bounds {
  declare readonly lower: boolean;
  declare private readonly offered: boolean;
  declare private readonly die: CheckDie;
  declare private readonly locked: number;
  declare private readonly rerolls: RollPlan["rerolls"];

  constructor({ offers, rolls }: Plan, state: State) {
    let offered = false;
    for (let index = 0; index < offers.length && state.kept === 0; index++) {
      offered ||= offers[index]?.step === "reroll" && !state.taken.includes(index) && !state.barred.includes(index);
    }
    this.lower = (state.mode === "disadvantage" && state.kept === 0) !== lowWins(state.die);
    this.die = state.die;
    this.offered = offered;
    this.locked = state.locked;
    this.rerolls = (rolls[state.roll] as RollPlan).rerolls;
  }

  settles(die: number, face: number): boolean {
    if (this.locked & (1 << die)) return true;
    if (this.offered) return false;
    for (let index = 0; index < this.rerolls.length; index++)
      if (shows(this.die, (this.rerolls[index] as Reroll).faces, face)) return false;
    return true;
  }

  /** The one of two faces that would be kept; 0 stands for none. */
  better(held: number, face: number): number {
    return held === 0 || face < held === this.lower ? face : held;
  }
}

/**
 * Equal for states with the same future. The order of the d20s does not matter, and of those that can no longer
 * change only the one to keep does: that face is the key's first character.
 */
export function keyOf(plan: Plan, state: State): string {
  const { d20s, need, opponent, taken, declined, rerolled, confirming } = state;
  const bounds = new Bounds(plan, state);
  const { best, worst } = state.die;
  const theirs = plan.target.dc === null ? (opponent?.result ?? 0) : 0;
  const margin = state.bonus - state.raised - (best < worst ? -theirs : theirs);
  // The codes for all that is no face begin above the highest face.
  const top = Math.max(best, worst) + 1;
  const critical = opponent?.critical ? (opponent.critical === "success" ? 2 : 4) : 0;
  const flags = STEP_CODES[state.step] * 16 + state.roll * 8 + critical + (bounds.lower ? 1 : 0);
  const codes = [0, flags, state.kept, state.next, margin & 0xffff, margin >> 16, top];
  for (let die = 0; die < d20s.length; die++) {
    const face = d20s[die] as number;
    if (face === 0) insert(codes, state.locked & (1 << die) ? top : 0);
    else if (bounds.settles(die, face)) codes[0] = bounds.better(codes[0] as number, face);
    else insert(codes, face);
  }
  for (let index = 0; index < taken.length; index++) insert(codes, top + 1 + (taken[index] as number) * 3);
  for (let index = 0; index < declined.length; index++) insert(codes, top + 2 + (declined[index] as number) * 3);
  for (let index = 0; index < rerolled.length; index++) insert(codes, top + 3 + (rerolled[index] as number) * 3);
  // With a least result, the margin alone does not say how it ends.
  if (plan.rolls[state.roll]?.least) codes.push(0xfffe, state.bonus & 0xffff);
  if (confirming)
    codes.push(
      0xfffd,
      confirming.roll,
      (confirming.margin ?? 0) & 0xffff,
      confirming.band ?? 0,
      Number(confirming.critical === "success"),
    );
  const key = String.fromCharCode.apply(null, codes);
  return need.type === "dice" ? `${key}\uffff${need.source}` : key;
}

const FIXED_CODES = 7;

/** Keeps the codes after the fixed ones in order. */
function insert(codes: number[], value: number): void {
  let place = codes.length;
  for (; place > FIXED_CODES && (codes[place - 1] as number) > value; place--)
    codes[place] = codes[place - 1] as number;
  codes[place] = value;
}
