import type { Kind, Mode, Outcome } from "../rules/conditions.ts";
import type { Response } from "../rules/damage.ts";
import type { CheckDie } from "../rules/die.ts";
import { D20, lowWins, totalFor } from "../rules/die.ts";
import { degreeIn, judge, judgeRoll } from "./judge.ts";
import { sourceIn } from "./machine.ts";
import type { Plan, PlannedOffer, RollPlan, Term } from "./plan.ts";
import { actorsRoll, standingDc } from "./plan.ts";
import type { Priced } from "./price.ts";
import type { Move, Run } from "./run.ts";
import { rollingOf } from "./sources.ts";
import { type Judged, shaping, takenFor } from "./state.ts";

export interface D20Report {
  face: number;
  /** Where the check's die is several dice, their faces. */
  parts?: number[];
  fate: "kept" | "discarded" | "rerolled" | "undecided";
  /** The effect that brought this face about, if it was not one of the first dice. */
  source: string | null;
  locked: boolean;
  typed: boolean;
}

export interface ModifierReport {
  source: string;
  value: number;
  dice?: { notation: string; faces: number[]; typed: boolean };
}

/** One creature's roll, with everything that went into it. */
export interface RollReport {
  actor: string;
  title: string;
  kind: Kind;
  roll: number | null;
  result: number | null;
  critical: Outcome | null;
  mode: Mode;
  /** M1: nothing was rolled. */
  passive?: boolean;
  /** What `d20s` were rolled with, if not a d20 on which high wins. */
  die?: CheckDie;
  advantages: string[];
  disadvantages: string[];
  d20s: D20Report[];
  modifiers: ModifierReport[];
  /** Modifiers that lost to another from the same source. */
  dropped: Term[];
}

export interface DamageReport {
  type: string | null;
  /** Before the defence, and after it. */
  rolled: number;
  amount: number;
  defence: Response;
  /** What took from it before the defence, each with what that left. */
  cuts?: { source: string; left: number }[];
  dice: { notation: string; faces: number[]; typed: boolean }[];
}

export interface CheckReport extends RollReport {
  dc: number | null;
  dcSource: string;
  /** The DC is one of the target's own numbers. */
  dcFromTarget: boolean;
  /** Already counted in `dc`. */
  dcChanges: Term<number>[];
  against: string | null;
  outcome: Outcome | null;
  /** How far the result is on the good side of the DC. An entry from before there were degrees has neither. */
  margin?: number | null;
  degree?: string | null;
  /** The roll that was made to confirm a critical. */
  again?: RollReport & { confirms?: boolean };
  inspirationSpent: number;
  offers: (Priced & { holder: string })[];
  /** F4: nothing was rolled, and this is the standing result. */
  rides: boolean;
  opponent: RollReport | null;
  notes: string[];
  magical?: boolean;
  /** After resistance; null on a miss. */
  damage?: number | null;
  damageParts?: DamageReport[];
}

export const OVERRULED = "the GM overruled the outcome";

/** What happened in a run, so far. Damage follows the check, and is filled in by whatever deals it. */
export function reportOf(run: Run): CheckReport {
  const { plan, state } = run;
  const last = plan.rolls.length - 1;
  const judged = state.roll === last && (state.kept > 0 || state.confirming) ? judge(plan, state) : undefined;
  const { actor, title, kind, roll, result, critical, mode, die, advantages, disadvantages, d20s, modifiers, dropped } =
    reportRoll(run, last, judged);
  const { target } = plan;
  const settled = state.step === "after-failure" || state.step === "done" || state.confirming !== null;
  const final = settled ? (judged ?? (target.rolled ? undefined : judge(plan, state))) : undefined;
  // One literal, since an object that is spread, or grown key by key, is slow to make.
  const report: CheckReport = {
    actor,
    title,
    kind,
    roll,
    result,
    critical,
    mode,
    advantages,
    disadvantages,
    d20s,
    modifiers,
    dropped,
    dc: judged?.dc ?? standingDc(plan) ?? state.opponent?.result ?? null,
    dcSource: target.source,
    dcFromTarget: target.fromTarget,
    dcChanges: plan.dcChanges,
    against: plan.against,
    outcome: final?.outcome ?? null,
    margin: judged?.margin ?? null,
    degree: degreeIn(actorsRoll(plan), final),
    inspirationSpent: 0,
    offers: [],
    rides: false,
    opponent: last > 0 && target.rolled ? reportRoll(run, 0, state.opponent ?? undefined) : null,
    notes: notesOn(run, last, final),
  };
  if (die) report.die = die;
  if (actorsRoll(plan).passive) report.passive = true;
  if (state.confirming) {
    const second = state.step === "done" ? judgeRoll(plan, state) : undefined;
    const confirms = second?.outcome ? second.outcome === state.confirming.critical : undefined;
    report.again = { ...reportRoll(run, last, second, true), confirms };
  }
  for (const index of state.taken) {
    const { name, holder, cost, otherCosts, source, dc } = plan.offers[index] as PlannedOffer;
    report.offers.push(otherCosts ? { name, holder, cost, otherCosts } : { name, holder, cost });
    report.inspirationSpent += cost;
    if (dc) report.dcChanges = [...report.dcChanges, { source, value: dc }];
  }
  if (plan.attack) {
    report.magical = plan.attack.magical;
    report.damageParts = [];
    report.damage = null;
  }
  return report;
}

function reportRoll({ plan, state, moves }: Run, index: number, judged: Judged | undefined, again = false): RollReport {
  const roll = plan.rolls[index] as RollPlan;
  const taken = again ? shaping(plan, state) : takenFor(plan, state, index);
  const { mode, die, bonus: edge, advantages, disadvantages } = rollingOf(roll, taken);
  const own = state.confirming ? moves.filter((move) => (move.type === "take" ? !again : move.again === again)) : moves;
  // Where low wins, what helps is taken from the roll.
  const low = lowWins(die);
  const modifiers: ModifierReport[] = [];
  const add = (source: string, value: number | string): void => {
    const thrownAs = again ? sourceIn(state, source) : source;
    const move =
      typeof value === "string" && own.find((m) => m.type === "dice" && m.roll === index && m.source === thrownAs);
    if (typeof value === "number") modifiers.push({ source, value: low ? 0 - value : value });
    else if (move && move.type === "dice")
      modifiers.push({
        source,
        value: low ? 0 - move.total : move.total,
        dice: { notation: value, faces: move.faces, typed: move.typed },
      });
  };
  if (judged && roll.floor && judged.roll < roll.floor.value) {
    add(`${roll.floor.source} (counts as ${roll.floor.value})`, roll.floor.value - judged.roll);
  }
  if (edge && plan.target.rolled) add(edge.source, edge.value);
  for (const { source, value } of plan.target.rolled ? roll.modifiers : []) add(source, value);
  for (const { source, bonus } of taken) if (bonus) add(source, bonus);
  if (judged && roll.least) {
    const short = judged.result - modifiers.reduce((sum, { value }) => sum + value, judged.roll);
    if (short > 0) add(`${roll.least.source} (at least ${roll.least.value})`, short);
  }
  const report: RollReport = {
    actor: roll.actor,
    title: roll.title,
    kind: roll.traits.kind,
    roll: judged?.roll ?? null,
    result: judged?.result ?? null,
    critical: judged?.critical ?? null,
    mode,
    advantages,
    disadvantages,
    d20s: d20sOf(plan, own, index, judged?.roll),
    modifiers,
    dropped: again ? [] : roll.dropped,
  };
  if (roll.passive) report.passive = true;
  if (die !== D20 && (die.notation !== D20.notation || low)) report.die = die;
  return report;
}

function d20sOf(plan: Plan, moves: readonly Move[], roll: number, kept: number | undefined): D20Report[] {
  const d20s: D20Report[] = [];
  let table: D20Report[] = [];
  for (const move of moves) {
    if (move.type === "take" && plan.offers[move.offer]?.extraDie) table = [];
    if (move.type !== "d20" || move.roll !== roll) continue;
    const { face, parts, locked, typed } = move;
    const source = move.again ? move.source?.replace(/ ?to confirm$/, "") || null : move.source;
    const d20: D20Report = { face, fate: kept ? "discarded" : "undecided", source, locked, typed };
    if (parts) d20.parts = parts;
    const replaced = table[move.die];
    if (replaced) replaced.fate = "rerolled";
    table[move.die] = d20;
    d20s.push(d20);
  }
  const keeper = d20s.find(({ face, fate }) => face === kept && fate === "discarded");
  if (keeper) keeper.fate = "kept";
  return d20s;
}

function notesOn({ plan, state }: Run, last: number, final: Judged | undefined): string[] {
  const notes = plan.notes.slice();
  for (const { source, succeed, setRoll } of takenFor(plan, state, last)) {
    if (succeed) notes.push(`${source} makes it succeed`);
    if (setRoll) notes.push(`${source} makes the roll ${totalFor(state.die, setRoll)}`);
  }
  const { fails } = plan.rolls[last] as RollPlan;
  if (fails && final?.outcome !== "success") notes.push(`${fails} makes it fail, whatever the result`);
  if (plan.exceed && !final?.critical)
    notes.push(
      `it must ${lowWins(state.die) ? "be under" : "exceed"} the ${last > 0 ? "opponent's result" : "defence"}: a tie fails`,
    );
  if (plan.overruled) notes.push(OVERRULED);
  return notes;
}
