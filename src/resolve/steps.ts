import type { Advice } from "../check/advice.ts";
import type { DamagePlan, Plan } from "../check/plan.ts";
import type { Priced } from "../check/price.ts";
import type { DamageReport } from "../check/report.ts";
import type { Decision } from "../check/run.ts";
import type { Ask, Bonus } from "../check/scene.ts";
import type { Moment, Outcome } from "../rules/conditions.ts";
import type { Nature } from "../rules/damage.ts";
import type { Window, CheckStep as WithinCheck } from "../rules/effect.ts";
import type { Operation } from "../rules/operations.ts";
import type { Character } from "./world.ts";

/* A resolution is a queue of steps. One that has to wait is stored, so all of this is part of the game format. */

export type Id = string;

/** Which offers are put to their holders: none, as the table asks them, or all. */
export const ASKING = ["none", "late", "all"] as const;
export type Asking = (typeof ASKING)[number];

/** What someone has for this one check. With no `who`, it is the actor's. */
export type Lent = { who: Id | null; effect: string } | { bonus: Bonus };

/** An offer that was named beforehand. A gift lapses in silence, and a player's must give no secret away. */
export interface Wanted {
  holder: Id;
  name: string;
  by?: "gift" | "player";
}

/** Who has a part in something, and what they bring to it. */
export interface Involved {
  who: Id;
  vs: Id | null;
  allies: Id[];
  foes: Id[];
  lent: Lent[];
  wanted: Wanted[];
  /** A price that would kill has been agreed to. */
  confirmed?: boolean;
}

/** A check as it was called for. */
export interface Call extends Involved {
  ask: Ask;
  /** The DC, or the whole roll, is kept from the players. */
  hidden?: boolean;
  secret?: boolean;
  /** The player began it, and the GM did not call for it. */
  byPlayer?: boolean;
  /** Advantage and bonuses that rest on the player's word alone. */
  claims?: string[];
  task?: string;
  request?: Id;
  amended?: boolean;
  overruled?: Outcome;
}

/** Damage on its way to someone. A hit or a failed save may have none, and can still be answered. */
export interface Harm extends Nature {
  id: Id;
  from: Id | null;
  to: Id | null;
  /** What is to be rolled; then how it fell, as it was last told. */
  dice: DamagePlan[];
  parts: DamageReport[];
  /** What offers have made of it. */
  resists: string[];
  redirected: boolean;
  prevented: boolean;
  stayAt: number | null;
  /** What it comes to, once it is about to drop someone. A resistance that is gained after that is too late. */
  final?: DamageReport[];
}

/** What a window is about. */
export interface Occasion {
  involved: Involved;
  moment: Moment;
  check: { id: Id; title: string; result: number | null; secret: boolean } | null;
  harm: Harm | null;
  /** How many triggers have set each other off to get here. */
  depth: number;
}

/** One way to answer. `die` is the d20 that a re-roll would take, and otherwise -1. */
export interface Way {
  offer: Id;
  die: number;
}

export type Question = Way & { holder: Id | null; name: string; text: string } & (
    | ({ about: "offer"; subject: Id | null; damage: number | null; fatal: boolean } & Priced &
        Pick<Advice, "face" | "odds">)
    | { about: "defence" | "companion" }
    | { about: "format-1"; label: string }
  );

export interface Choice extends Way {
  step: Id;
  take: boolean;
}

/** Faces that one step drew for one purpose, from its `from`th on. They stay that step's through any amendment. */
export interface Throw {
  of: Id;
  step: Id;
  for: string;
  from: number;
  faces: number[];
  typed: boolean;
}

export interface CheckStep {
  do: "check";
  id: Id;
  call: Call;
  /** Fixed as the check begins, so that nothing which happens while it waits changes the roll. */
  plan: Plan | null;
  decisions: Decision[];
  /** Bystanders' offers that were not waited for. */
  passed: Question[];
}

export type OpenWindow = Exclude<Window, WithinCheck | "casting">;

export interface WindowStep {
  do: "window";
  id: Id;
  window: OpenWindow;
  occasion: Occasion;
  triggered: boolean;
  /** Offers that have been taken or declined. */
  settled: Id[];
}

export interface OperationStep {
  do: "operation";
  id: Id;
  operation: Operation;
  /** The name of the effect that it belongs to. */
  source: string;
  holder: Id;
  other: Id | null;
  /** The weapon that the check was made with. */
  weapon: string | null;
  depth: number;
  /** What its holder said when buying it. */
  hitDice?: number;
  companions?: Id[];
}

export type Step =
  | CheckStep
  | WindowStep
  | OperationStep
  | { do: "roll-damage" | "deal-damage"; id: Id; occasion: Occasion; harm: Harm }
  | { do: "initiative"; id: Id; who: Id; result: number }
  | { do: "recharge"; id: Id; who: Id; pool: string };

/** `at` changes whenever the question does, so that a late answer is not taken for the next one. */
export type Need = { step: Id; at: number } & (
  | { type: "die"; holder: Id; sides: number; label: string; for: string; nth: number }
  | { type: "choice"; questions: Question[]; behind?: Id }
);

export interface Resolution {
  id: Id;
  /** The entry that began it. */
  seq: number;
  asking: Asking;
  queue: Step[];
  /** Null unless it is waiting. */
  need: Need | null;
  /** Sheets from outside the game. Nothing that happens to them is kept. */
  guests: Record<Id, Character>;
  /** Who is asked for each face of their real dice. */
  real: Id | null;
  /** Typed faces that it has yet to reach. */
  faces: number[];
  dice: Throw[];
  /** Choices made for steps that it has yet to reach. */
  choices: Choice[];
}

const GUESTS = Array.from({ length: 4 }, (_, place) => `guest ${place}`);

/** The first few are made once: a new string as a key would be the slowest part of a check. */
export function guestId(place: number): Id {
  return GUESTS[place] ?? `guest ${place}`;
}

export function involving(who: Id, wanted: Wanted[] = []): Involved {
  return { who, vs: null, allies: [], foes: [], lent: [], wanted };
}

export function checkStep(id: Id, call: Call): CheckStep {
  return { do: "check", id, call, plan: null, decisions: [], passed: [] };
}

export function windowStep(parent: Id, window: OpenWindow, occasion: Occasion): WindowStep {
  return { do: "window", id: `${parent}/${window}`, window, occasion, triggered: false, settled: [] };
}

export function operationSteps(
  parent: Id,
  does: readonly Operation[],
  context: Omit<OperationStep, "do" | "id" | "operation">,
): OperationStep[] {
  return does.map((operation, place) => ({ do: "operation", id: `${parent}/${place}`, operation, ...context }));
}

export function newHarm(parent: Id, from: Id | null, to: Id | null, nature: Nature, dice: DamagePlan[]): Harm {
  const { magical, spell, material } = nature;
  const id = `${parent}/damage`;
  return {
    id,
    from,
    to,
    magical,
    spell,
    material,
    dice,
    parts: [],
    resists: [],
    redirected: false,
    prevented: false,
    stayAt: null,
  };
}
