import type { CheckReport } from "../check/report.ts";
import type { Ask } from "../check/scene.ts";
import type { Secrets } from "../resolve/secrecy.ts";
import type { Until } from "../resolve/series.ts";
import type { Id, Lent } from "../resolve/steps.ts";
import { emptyWorld, type World } from "../resolve/world.ts";
import type { Outcome } from "../rules/conditions.ts";
import type { HouseRules } from "../rules/house-rules.ts";
import type { Ruleset } from "../rules/ruleset.ts";

/* All of this is plain JSON and part of the game format: see docs/architecture.md before changing a field. */

/** A check as it is asked of each of several characters. */
export interface Asked {
  ask: Ask;
  vs: Id | null;
  lent: Lent[];
  task?: string;
  hidden?: boolean;
}

export interface Request extends Asked {
  id: Id;
  seq: number;
  who: Id[];
  answers: Record<Id, { outcome: Outcome | null; result: number | null }>;
  /** A dying character's turn asked for it, and not the GM. */
  automatic?: boolean;
  /** Its task is that of a challenge which is kept from the players. */
  secretTask?: boolean;
}

/** F4: what is being tried. With no task named, it is the check against one DC or opponent. */
export interface Try {
  who: Id;
  task: string;
  against: { dc: number | null; opponent: Id | null } | null;
}

export interface Ride extends Try {
  /** The check whose result it is, and the entry that began that. */
  id: Id;
  seq: number;
  report: CheckReport;
  secrets: Secrets;
  secret: boolean;
}

/** M3: a task that is won with `successes` before `failures`. */
export interface Challenge extends Until {
  id: Id;
  seq: number;
  task: string;
  /** The players are told nothing of it. */
  secret: boolean;
  /** A `secret` one counts once it is revealed. `blind` says that its odds are not the players' to know. */
  checks: (Omit<Asked, "task"> & { id: Id; who: Id; outcome: Outcome; secret: boolean; blind: boolean })[];
}

/** M2: the newest check that several make together, as far as it has gone. */
export interface Group {
  /** Those of the command or request that called for it. */
  id: Id;
  seq: number;
  size: number;
  successes: number;
  failures: number;
  /** How many of those the players have not seen. */
  unseen: number;
}

export interface GameState extends World {
  /** `rules` are these, laid over that revision of their built-in. */
  houseRules: HouseRules;
  revision: number;
  typedDice: boolean;
  requests: Request[];
  rides: Ride[];
  challenges: Challenge[];
  group: Group | null;
}

/** The GM, or the player of one character. */
export type Seat = "gm" | { character: string };

/** What every player can see, whichever character is theirs. */
export const ANY_PLAYER: Seat = { character: "" };

export function newState(rules: Ruleset): GameState {
  return {
    ...emptyWorld(rules),
    houseRules: { base: null, layers: [] },
    revision: 0,
    typedDice: true,
    requests: [],
    rides: [],
    challenges: [],
    group: null,
  };
}
