import { parse } from "../dice/parse.ts";
import { rollRecorded } from "../dice/roll.ts";
import type { Dice } from "../dice/source.ts";
import { D20 } from "../rules/die.ts";
import { BestPlay } from "./best-play.ts";
import { barring, decline, rolled, start, take } from "./machine.ts";
import type { Plan } from "./plan.ts";
import type { Solver } from "./solver.ts";
import type { DiceNeed, Option, State } from "./state.ts";

/** Dice notation, and how it fell. */
export interface Thrown {
  notation: string;
  faces: number[];
  total: number;
  typed: boolean;
}

/** Which of the plan's rolls a die is for, and whether it is rolled `again` to confirm a critical. */
interface Whose {
  roll: number;
  again?: boolean;
}

/** A die that fell, or an offer taken. */
export type Move =
  | ({
      type: "d20";
      die: number;
      source: string | null;
      face: number;
      typed: boolean;
      locked: boolean;
      parts?: number[];
    } & Whose)
  | ({ type: "dice"; source: string } & Whose & Thrown)
  | { type: "take"; offer: number; die: number };

/** What was decided where the machine needed a choice. With the faces, these make a run again. */
export type Decision = { take: Option } | { decline: number[] };

/** A check under way or finished. */
export interface Run {
  plan: Plan;
  state: State;
  moves: Move[];
  bestPlay: BestPlay | undefined;
}

/** Where a run gets its faces: a contest's two rolls may be thrown by different hands. */
export type Hands = (need: DiceNeed, roll: number) => Dice;

export function unwanted({ offers }: Plan): number[] {
  const barred: number[] = [];
  for (const [index, offer] of offers.entries()) if (!offer.wanted && !offer.automatic) barred.push(index);
  return barred;
}

export function begin(plan: Plan, barred?: readonly number[]): Run {
  return { plan, state: start(plan, barred), moves: [], bestPlay: undefined };
}

export function follow(run: Run, decision: Decision): void {
  if ("take" in decision) {
    run.moves.push({ type: "take", offer: decision.take.offer, die: decision.take.die });
    run.state = take(run.plan, run.state, decision.take);
  } else run.state = decline(run.plan, run.state, decision.decline);
}

export function throwDice(notation: string, dice: Dice): Thrown {
  const faces: number[] = [];
  let typed = dice.typed > 0;
  const { total, pools } = rollRecorded(parse(notation), dice);
  for (const pool of pools) {
    for (const die of pool.term.type === "pool" ? pool.dice : []) {
      faces.push(die.face);
      typed &&= die.typed === true;
    }
  }
  return { notation, faces, total: Math.floor(total), typed };
}

/** Rolls until the check is done, or needs a choice. */
export function rollOn(run: Run, hands: Hands): void {
  for (let { need } = run.state; need.type === "d20" || need.type === "dice"; need = run.state.need) {
    const { roll, locked } = run.state;
    const again = run.state.confirming !== null;
    const dice = hands(need, roll);
    if (need.type === "d20") {
      const { die, source, notation = D20.notation } = need;
      const thrown = notation === D20.notation ? undefined : throwDice(notation, dice);
      const typed = thrown?.typed ?? dice.typed > 0;
      const face = thrown?.total ?? dice.roll(20);
      const parts = thrown && thrown.faces.length > 1 ? thrown.faces : undefined;
      run.moves.push({
        type: "d20",
        roll,
        again,
        die,
        source,
        face,
        parts,
        typed,
        locked: (locked & (1 << die)) !== 0,
      });
      run.state = rolled(run.plan, run.state, face);
    } else {
      const { notation, faces, total, typed } = throwDice(need.notation, dice);
      run.moves.push({ type: "dice", roll, again, source: need.source, notation, faces, total, typed });
      run.state = rolled(run.plan, run.state, total);
    }
  }
}

/** How best play treats the wanted and automatic offers among those open; nothing if there are none. */
export function wantedDecision(run: Run, solver?: Solver): Decision | undefined {
  const { plan, state } = run;
  const { need } = state;
  if (need.type !== "choice") return undefined;
  const barred = unwanted(plan);
  const options = need.options.filter(({ offer }) => !barred.includes(offer));
  if (options.length === 0) return undefined;
  const [open, choice] = [barring(plan, state, barred), { ...need, options }];
  run.bestPlay ??= solver ? undefined : new BestPlay(plan);
  const option = run.bestPlay?.choose(open, choice) ?? solver?.choice(plan, open, choice);
  return option ? { take: option } : { decline: options.map(({ offer }) => offer) };
}

/** A whole check in which nobody is asked anything. */
export function played(plan: Plan, dice: Dice): Run {
  const run = begin(plan, unwanted(plan));
  const hands = (): Dice => dice;
  for (;;) {
    rollOn(run, hands);
    const decision = wantedDecision(run);
    if (!decision) return run;
    follow(run, decision);
  }
}
