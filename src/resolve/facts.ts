import type { Priced } from "../check/price.ts";
import type { CheckReport, DamageReport } from "../check/report.ts";
import type { Thrown } from "../check/run.ts";
import type { Secrets, Who } from "./secrecy.ts";
import type { Id, Resolution } from "./steps.ts";
import type { Gift, Given, Interruption, Turn } from "./world.ts";

/* What a resolution leaves behind: what happened, with the numbers that were shown. Nothing here is wording. */

/** Where a roll belongs: its resolution, and the entry that began that. */
interface Origin {
  of: Id;
  began: number;
}

export interface Checked extends Origin {
  type: "checked";
  id: Id;
  who: Who;
  against: Id | null;
  report: CheckReport;
  secrets: Secrets;
  secret: boolean;
  revision?: "amended" | "revealed";
  claims?: string[];
  request?: Id;
  /** Something else in the entry led to it. */
  setOff?: boolean;
}

export interface Acted extends Priced {
  type: "acted";
  by: Who | null;
  /** Of a spell. */
  level: number | null;
  targets: Who[];
}

/** It is told again, under the same id, if an offer changes it before it is dealt. */
export interface DamageRolled extends Origin {
  type: "damage-rolled";
  id: Id;
  check: { id: Id; title: string } | null;
  from: Who | null;
  to: Who | null;
  parts: DamageReport[];
  magical: boolean;
  /** False where the GM has yet to say whether it hits. */
  lands: boolean;
  secret: boolean;
}

/** These change nothing by themselves. */
type Told =
  | Checked
  | DamageRolled
  | Acted
  /** What is said `aloud` is for the players too, whoever it is about. */
  | { type: "reminded"; who: Who; name: string; text: string; aloud?: boolean }
  | ({ type: "taken"; id: Id; who: Who; text: string; left: number; check: Id | null; secret: boolean } & Priced)
  | { type: "redirected"; id: Id; who: Who; from: Who; byHand?: boolean }
  | { type: "withheld"; id: Id; resolution: Resolution; sources?: string[] }
  | { type: "fell" | "unrested" | "outlived" | "queued" | "held-back" | "unhealed"; who: Who }
  | { type: "immune"; who: Who; to: string }
  | { type: "carried"; who: Who; room: number; companions: Who[] }
  | { type: "recharge-rolled"; who: Who; pool: string; face: number; recharged: boolean }
  | { type: "table-rolled"; id: Id; who: Who; table: string; dice: Thrown; text: string }
  | { type: "undefended"; who: Who }
  | { type: "unused"; who: Who; name: string }
  | { type: "left-over"; faces: number[] }
  | { type: "triggers-stopped"; depth: number };

/** `change` is what the pool gained, and below zero what it lost. */
interface PoolChange {
  who: Who;
  pool: string;
  change: number;
  left: number;
  max: number;
  party: boolean;
}

/** `hp` is null where hit points are kept on paper. */
interface HitPoints {
  who: Who;
  hp: number | null;
  max: number;
}

type OfCharacter =
  | ({ type: "damaged"; amount: number; stayed: boolean; absorbed?: number } & HitPoints)
  | ({ type: "healed"; amount: number; dice: Thrown | null } & HitPoints)
  | ({ type: "hp-set" } & HitPoints)
  | {
      type: "death-saves";
      who: Who;
      successes: number;
      failures: number;
      stable: boolean;
      needed: number;
      secret?: boolean;
    }
  | { type: "died"; who: Who; cause: "outright" | "wounds" | "exhaustion" | null }
  | { type: "revived"; who: Who }
  /** `offered` is how many they were given, which may be fewer than they have. */
  | { type: "temp-hp-set"; who: Who; amount: number; offered?: number }
  | { type: "waking-set"; who: Who; clock: number | null; hours?: number }
  | { type: "exhausted"; who: Who; level: number }
  | ({ type: "spent" | "refilled" | "recounted" } & PoolChange)
  | ({ type: "capped"; lost: number } & PoolChange)
  | ({ type: "gained"; source: string } & PoolChange)
  | { type: "effect-gained"; who: Who; effect: Given; rounds: number | null; giver?: string }
  | { type: "effect-used"; who: Who; name: string }
  /** They `still` have it, from another source. */
  | { type: "effect-ended"; who: Who; name: string; key?: string; still?: boolean }
  | {
      type: "worn" | "repaired" | "renewed" | "restored";
      who: Who;
      item: string;
      name: string;
      left: number;
      max: number;
      acUnknown: boolean;
    }
  | { type: "cast"; who: Who; level: number | null; slots: number | null; named?: boolean }
  | { type: "initiative-set"; who: Who; result: number | null }
  | { type: "entered" | "withdrew"; who: Who };

type OfTime =
  | { type: "ordered"; order: Id[] }
  | { type: "turn-began"; who: Who; turn: Turn; clock: number }
  | { type: "clock-set"; turn: Turn | null; clock: number; resting: boolean };

type OfQuestions =
  | { type: "waited"; resolution: Resolution }
  | { type: "resumed"; id: Id; began: number }
  | { type: "offered"; interruption: Interruption }
  | { type: "gift-made"; gift: Gift; who: Who; to: Who }
  | { type: "offer-lapsed" | "gift-closed"; id: Id };

export type WorldFact = Told | OfCharacter | OfTime | OfQuestions;
