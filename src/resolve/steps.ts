import { rememberFor } from "../base/memo.ts";
import { sameName } from "../base/names.ts";
import type { Advice } from "../check/advice.ts";
import type { DamagePlan, Plan } from "../check/plan.ts";
import type { Priced } from "../check/price.ts";
import type { DamageReport } from "../check/report.ts";
import type { Decision, Thrown } from "../check/run.ts";
import type { Ask, Bonus } from "../check/scene.ts";
import type { References } from "../dice/references.ts";
import type { Moment, Outcome } from "../rules/conditions.ts";
import { NO_CHECK } from "../rules/conditions.ts";
import type { Nature } from "../rules/damage.ts";
import type { REPEATS } from "../rules/deed.ts";
import type { Window, CheckStep as WithinCheck } from "../rules/effect.ts";
import type { Deed, Operation } from "../rules/operations.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Character } from "./world.ts";

/* A resolution is a queue of steps. One that has to wait is stored, so all of this is part of the game format. */

export type Id = string;

/** A8: triggers and tables that set each other off stop at this depth. */
export const DEEPEST = 5;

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
  /** Of the slot to pay with. */
  level?: number;
  /** It was named for a whole action, and is taken in whichever of its rolls it fits. */
  throughout?: boolean;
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
  /** The action that it is part of, and whom that is aimed at. */
  doing?: Doing;
  target?: Id;
  /** A save that ends the effects with this key. */
  ends?: { key: string; on: Outcome };
  /** Something else set it off, after this many triggers. */
  depth?: number;
  /** It is one attack of an action that has begun. */
  chained?: boolean;
  /** It is one of an action's rolls, and not the first. */
  later?: boolean;
  /** At the table, its player is asked to roll it. */
  prompted?: boolean;
}

/** One use of an action or an offer. */
export interface Use {
  name: string;
  by: Id | null;
  /** What its formulas know beside its maker's sheet, such as @slot. */
  numbers: References;
  /** If it is a spell: "cantrip" or "levelled", and its school. */
  spell?: string[];
  /** The effects that it gives last only while the spell is kept up. */
  held?: boolean;
}

/** A1: an action under way. */
export interface Doing extends Use {
  deed: Deed;
  /** What was said of every roll that it calls for. */
  said: Omit<Call, "who" | "vs" | "doing">;
  /** What a hit does that is left to the GM. */
  text?: string;
  /** A2: these are rolled once for everyone. */
  parts?: DamageReport[];
  healing?: Thrown;
}

/** Something that takes from damage before any defence: a share of it, or an amount that may have yet to be rolled. */
export interface Cut {
  source: string;
  share?: number;
  less?: number | string;
  /** Whose offer it was. */
  by?: Id;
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
  cuts?: Cut[];
  /** The share of it that heals whoever dealt it. */
  drain?: number;
  stayAt: number | null;
  /** What it comes to, once it is about to drop someone. A resistance that is gained after that is too late. */
  final?: DamageReport[];
}

/** What a window is about. */
export interface Occasion {
  involved: Involved;
  moment: Moment;
  check: { id: Id; title: string; result: number | null; secret: boolean; hidden?: boolean } | null;
  harm: Harm | null;
  /** How many triggers have set each other off to get here. */
  depth: number;
  /** What else comes of the check, once any damage has landed. */
  result?: Pick<ResultStep, "doing" | "to" | "hit" | "degree">;
  ends?: Call["ends"];
}

/** One way to answer. `die` is the d20 that a re-roll would take, or the level of a slot, and otherwise -1. */
export interface Way {
  offer: Id;
  die: number;
}

export type Question = Way & { holder: Id | null; name: string; text: string } & (
    | ({
        about: "offer";
        subject: Id | null;
        damage: number | null;
        fatal: boolean;
        adds?: string;
        drops?: { who: Id; odds: [number, number] };
      } & Priced &
        Pick<Advice, "face" | "odds" | "aim" | "together">)
    | { about: "defence" | "companion" | "roll" }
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
  /** Where its subject has a window before everyone else, which of the two this is. */
  others?: boolean;
}

export interface OperationStep {
  do: "operation";
  id: Id;
  operation: Operation;
  /** The name of the effect that it belongs to. */
  source: string;
  holder: Id;
  other: Id | null;
  /** The weapon or skill that the check was made with. */
  weapon: string | null;
  depth: number;
  /** What its holder said when buying it. */
  hitDice?: number;
  companions?: Id[];
  /** Who gave the holder the effect that it belongs to. */
  giver?: Id;
  use?: Use;
}

/** An action, from its `next` target or attack on. */
export interface ActStep {
  do: "act";
  id: Id;
  doing: Doing;
  targets: Id[];
  next: number;
}

/** What an action does to one target beside its damage. `hit` stands for a failed save too. */
export interface ResultStep {
  do: "result";
  id: Id;
  doing: Doing;
  to: Id | null;
  hit: boolean;
  degree?: string | null;
}

/** A moment at which someone's effects may end, or call for a save. */
export interface UpkeepStep {
  do: "upkeep";
  id: Id;
  who: Id;
  at: (typeof REPEATS)[number];
  damage: number;
  depth: number;
}

export type Step =
  | CheckStep
  | WindowStep
  | OperationStep
  | ActStep
  | ResultStep
  | UpkeepStep
  /** Each check is a resolution of its own, so that it waits, and is amended, by itself. */
  | { do: "begin"; id: Id; queue: Step[] }
  | { do: "release"; id: Id; who: Id; key: string }
  | { do: "roll-damage" | "deal-damage"; id: Id; occasion: Occasion; harm: Harm }
  | { do: "initiative"; id: Id; who: Id; result: number }
  | { do: "recharge"; id: Id; who: Id; pool: string };

/** `at` changes whenever the question does, so that a late answer is not taken for the next one. */
export type Need = { step: Id; at: number } & (
  | { type: "die"; holder: Id | null; sides: number; label: string; for: string; nth: number }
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
  /** Who is asked for each face of their real dice; with true, everyone who rolls. */
  real: Id | true | null;
  /** The command that began it has done nothing else, and nothing has been rolled or answered. */
  untouched?: boolean;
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

/** `then` comes after all that follows from the check, however long that waits. */
export function beginning(id: Id, call: Call, then: readonly Step[] = []): Step {
  return { do: "begin", id, queue: [checkStep(id, call), ...then] };
}

export function actStep(id: Id, doing: Doing, targets: Id[]): ActStep {
  return { do: "act", id, doing, targets, next: 0 };
}

/** For rolls that something has set off. */
export function unsaid(depth: number, wanted: readonly Wanted[] = []): Doing["said"] {
  return {
    ask: {},
    allies: [],
    foes: [],
    lent: [],
    wanted: wanted.map((each) => ({ ...each, throughout: true })),
    depth,
  };
}

/** `to` is whoever took the blow, which may not be whom it was aimed at (K6). */
export function resultSteps(parent: Id, { result }: Occasion, to = result?.to ?? null): Step[] {
  return result ? [{ do: "result", id: `${parent}/result`, ...result, to }] : [];
}

export function windowStep(parent: Id, window: OpenWindow, occasion: Occasion): WindowStep {
  return { do: "window", id: `${parent}/${window}`, window, occasion, triggered: false, settled: [] };
}

/** A window that is about one character, and no check. */
export function ownWindow(parent: Id, window: OpenWindow, who: Id): WindowStep {
  return windowStep(parent, window, { involved: involving(who), moment: NO_CHECK, check: null, harm: null, depth: 0 });
}

/** Whether any rule rolls on a table, or tells the table something. */
export const tells: (rules: Ruleset) => boolean = rememberFor((rules) =>
  /"(?:table|tell)":/.test(JSON.stringify(rules)),
);

export function isOnlyTold({ table, tell }: Operation): boolean {
  return table !== undefined || tell !== undefined;
}

/** Those that are for any degree, or for this one. */
export function atDegree(does: readonly Operation[], reached: string | null | undefined): Operation[] {
  return does.filter(({ degree }) => degree?.some((name) => sameName(name, reached ?? "")) ?? true);
}

export function operationSteps(
  parent: Id,
  does: readonly Operation[],
  context: Omit<OperationStep, "do" | "id" | "operation">,
): OperationStep[] {
  return does.map((operation, place) => ({ do: "operation", id: `${parent}/${place}`, operation, ...context }));
}

export function recipientOf({ operation: { to }, holder, other, giver }: OperationStep): Id | null {
  return to === "other" ? other : to === "giver" ? (giver ?? null) : holder;
}
