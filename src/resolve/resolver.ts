import { type ErrorCode, refuse } from "../base/error.ts";
import type { Asked } from "../check/endings.ts";
import type { DamagePlan, Plan } from "../check/plan.ts";
import type { DamageReport } from "../check/report.ts";
import { type Thrown, throwDice } from "../check/run.ts";
import type { Solver } from "../check/solver.ts";
import type { State } from "../check/state.ts";
import type { Dice } from "../dice/source.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Checked, WorldFact } from "./facts.ts";
import { type Drawing, handFor, type Place } from "./hands.ts";
import { type Who, whoIs } from "./secrecy.ts";
import type { Asking, Call, Choice, Id, Resolution, Throw } from "./steps.ts";
import type { Character, World } from "./world.ts";

/** An offer that was taken, whoever or whatever chose it. */
export interface Take {
  of: Id;
  holder: Id;
  name: string;
  /** For one that an amendment added: the entry at which it was taken, since before that it may not have been open. */
  from?: number;
}

export interface Circumstances {
  /** The id and number of the entry that is being made. */
  id: Id;
  seq: number;
  asking: Asking;
  /** The faces typed with the command, and after them `random`. */
  dice: Dice;
  random: Dice;
  solver?: Solver;
}

export function newResolution(id: Id, { seq, asking }: Pick<Circumstances, "seq" | "asking">): Resolution {
  return { id, seq, asking, queue: [], need: null, guests: {}, real: null, faces: [], dice: [], choices: [] };
}

/**
 * What steps read from and write to. A game, a replay, a check with no game and the odds each drive the same steps, and
 * differ only in the methods that they override.
 */
export abstract class Resolver {
  abstract readonly world: World;
  abstract record(fact: WorldFact): void;

  /** Only the odds have these. In place of rolling, each picks one of all the ways that its dice could fall. */
  pickEnding?(plan: Plan, asked: Asked): State;
  pickDamage?(dice: readonly DamagePlan[], taken?: (part: DamageReport) => number): DamageReport[];

  readonly circumstances: Circumstances;
  /** The one that is running; between them, an empty one. */
  resolution: Resolution;
  /** The answer that it is being taken up with. */
  reply: Choice[] = [];
  readonly takes: Take[] = [];
  readonly drawing: Drawing = { thrown: [], drawn: undefined, usesCommandDice: true };

  constructor(circumstances: Circumstances) {
    this.circumstances = circumstances;
    this.resolution = newResolution(circumstances.id, circumstances);
  }

  get rules(): Ruleset {
    return this.world.rules;
  }

  isGuest(who: Id): boolean {
    return this.resolution.guests[who] !== undefined;
  }

  lookUp(who: Id | null | undefined): Character | undefined {
    return typeof who === "string" ? (this.resolution.guests[who] ?? this.world.characters[who]) : undefined;
  }

  has(who: Id | null | undefined): who is Id {
    return this.lookUp(who) !== undefined;
  }

  character(who: Id): Character {
    return this.lookUp(who) ?? refuse("unknown-name", "That character has left the game.");
  }

  name(who: Id): string {
    return this.character(who).sheet.name || "The actor";
  }

  who(id: Id): Who {
    return whoIs(id, this.character(id));
  }

  /** The dice for one purpose of a step. `by` is who would roll them at the table. */
  hand(step: Id, purpose: string, by: Id | null, label = ""): Dice {
    return handFor(this, { step, for: purpose, by, label });
  }

  roll(step: Id, purpose: string, notation: string, by: Id | null, label?: string): Thrown {
    return throwDice(notation, this.hand(step, `${purpose} ${notation}`, by, label));
  }

  /** The rules do not allow it. A replay goes on all the same, and tells the GM. `short` is whoever cannot pay. */
  forbid(code: ErrorCode, cause: string, _short?: Id): void {
    refuse(code, cause);
  }

  /** Whether this is the first time, and not an amendment's replay. */
  get live(): boolean {
    return true;
  }

  /** Whether a plan needs an offer that was not named: someone may be asked, or told what it is worth. */
  get weighsOffers(): boolean {
    return true;
  }

  /** Throws that may hold a face for this place. */
  knownThrows(_real: boolean): readonly Throw[] {
    return this.resolution.dice;
  }

  /** Whether a real die that has no face yet is waited for. */
  waitsFor(_place: Place): boolean {
    return true;
  }

  /** Whether an offer counts as paid for, since it was taken when this first happened. */
  wasTaken(_holder: Id, _name: string): boolean {
    return false;
  }

  /** A resolution as it is to begin. */
  amended(resolution: Resolution): Resolution {
    return resolution;
  }

  /** Whether an earlier result has answered this check, so that nothing is rolled. */
  rides(_call: Call, _plan: Plan): boolean {
    return false;
  }

  /** The maker of a check that is still open, and whose result would answer this one. */
  mayRideOn(_call: Call, _plan: Plan): Id | undefined {
    return undefined;
  }

  concluded(_fact: Checked, _call: Call, _plan: Plan): void {}

  /** The table is moving on from what this resolution asks. */
  movingOn(_resolution: Resolution): void {}
}
