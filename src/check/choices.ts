import type { When } from "../rules/conditions.ts";
import { applies } from "../rules/conditions.ts";
import { degreeIn, judge } from "./judge.ts";
import type { Cost, Plan, PlannedOffer, RollPlan } from "./plan.ts";
import { rollingOf } from "./sources.ts";
import { canReroll, isWorse, type Option, type State, takenFor } from "./state.ts";

/* Which offers can be taken at this moment of a check. */

/** What a pool holds after the offers already taken. */
export function leftIn(
  plan: Plan,
  taken: readonly number[],
  { by }: PlannedOffer,
  { pool, left, party }: Cost,
): number {
  let rest = left;
  for (const used of taken) {
    const other = plan.offers[used] as PlannedOffer;
    if (party || other.by === by) for (const cost of other.costs) if (cost.pool === pool) rest -= cost.amount;
  }
  return rest;
}

/** Whether an offer is out of the question for the rest of the check, whatever the dice show. */
function isSpent(plan: Plan, state: State, index: number): boolean {
  const offer = plan.offers[index] as PlannedOffer;
  if (state.barred.includes(index) || state.taken.includes(index)) return true;
  for (const used of state.taken) {
    const other = plan.offers[used] as PlannedOffer;
    if (other.name === offer.name && (other.by === offer.by || (offer.bonus && other.roll === offer.roll))) return true;
  }
  return state.taken.length > 0 && offer.costs.some((cost) => cost.amount > leftIn(plan, state.taken, offer, cost));
}

export const STEPS: readonly State["step"][] = ["before-roll", "roll", "reroll", "after-roll", "after-failure", "done"];

/** The offers whose moment has not passed, and that could still be taken. */
export function stillOpen(plan: Plan, state: State): number[] {
  const [open, now]: [number[], number] = [[], STEPS.indexOf(state.step)];
  for (let index = 0; index < plan.offers.length && !state.confirming; index++) {
    const { roll, step } = plan.offers[index] as PlannedOffer;
    if ((roll > state.roll || (roll === state.roll && STEPS.indexOf(step) >= now)) && !isSpent(plan, state, index))
      open.push(index);
  }
  return open;
}

/** What is left in each pool that is too low to pay for all of these offers. */
export function scarcity(plan: Plan, state: State, open: readonly number[]): string {
  let scarce = "";
  for (const index of open) {
    const offer = plan.offers[index] as PlannedOffer;
    for (const cost of offer.costs) {
      const left = leftIn(plan, state.taken, offer, cost);
      if (leftIn(plan, open, offer, cost) < cost.left - left) scarce += `${index}:${left} `;
    }
  }
  return scarce;
}

function fitsDice(plan: Plan, state: State, when: readonly When[]): boolean {
  const { kept: roll, die, mode } = state;
  const degree = degreeIn(plan.rolls[state.roll] as RollPlan, judge(plan, state));
  return applies(when, { roll, die, mode, degree }, { sheet: {} });
}

function isOpen(plan: Plan, state: State, index: number): boolean {
  const offer = plan.offers[index] as PlannedOffer;
  if (offer.step !== state.step || offer.roll !== state.roll) return false;
  if (state.declined.includes(index) || isSpent(plan, state, index)) return false;
  if (offer.when && !fitsDice(plan, state, offer.when)) return false;
  if (offer.step === "after-failure") return judge(plan, state).outcome === "failure";
  if (!offer.advantage || offer.bonus) return true;
  // H20: not offered when the check already has advantage.
  const roll = plan.rolls[state.roll] as RollPlan;
  return (
    roll.combine === "stack" ||
    roll.ladders?.advantage !== undefined ||
    rollingOf(roll, takenFor(plan, state)).mode !== "advantage"
  );
}

/** Automatic offers come first, then those of the actor's side, then the other side's. */
export function offersChoice(plan: Plan, state: State): boolean {
  if (state.confirming) return false;
  let options: Option[] | undefined;
  let turn = 3;
  for (let index = 0; index < plan.offers.length; index++) {
    if (!isOpen(plan, state, index)) continue;
    const { reroll, automatic, friendly } = plan.offers[index] as PlannedOffer;
    const its = automatic ? 0 : friendly ? 1 : 2;
    const ways = reroll ? rerollOptions(state, index, reroll.faces) : [{ offer: index, die: -1 }];
    if (its > turn || ways.length === 0) continue;
    options = its < turn ? ways : options?.concat(ways);
    turn = its;
  }
  if (options) state.need = { type: "choice", friendly: turn < 2, automatic: turn === 0, options };
  return options !== undefined;
}

/** Worst face first; of equal faces only one, since they are the same choice. */
function rerollOptions(state: State, offer: number, faces: readonly number[] | undefined): Option[] {
  const { d20s } = state;
  const options: Option[] = [];
  for (let die = 0; die < d20s.length; die++) {
    if (!canReroll(state, die, faces)) continue;
    let place = 0;
    while (place < options.length && isWorse(state, (options[place] as Option).die, die)) place++;
    if (place === options.length) options.push({ offer, die });
    else if (d20s[(options[place] as Option).die] !== d20s[die]) options.splice(place, 0, { offer, die });
  }
  return options;
}
