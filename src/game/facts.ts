import type { RollReport } from "../dice/explain.ts";
import type { WorldFact } from "../resolve/facts.ts";
import type { Who } from "../resolve/secrecy.ts";
import type { Id, Resolution } from "../resolve/steps.ts";
import type { Character, Preference } from "../resolve/world.ts";
import type { Outcome } from "../rules/conditions.ts";
import type { HouseRules } from "../rules/house-rules.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Sheet } from "../rules/sheet.ts";
import type { Challenge, Group, Request, Ride } from "./state.ts";

/* What a game records beside the facts of its resolutions. */

export interface RulesSet {
  type: "rules-set";
  rules: Ruleset;
  houseRules: HouseRules;
  revision: number;
  /** The built-in changed, and not the house rules. */
  update: boolean;
  /** A built-in has taken the place of what the GM had written. */
  drops?: string[];
}

export interface Rolled {
  type: "rolled";
  id: Id;
  by: string;
  report: RollReport;
  secret: boolean;
}

export type OfRoster =
  | { type: "joined"; id: Id; character: Character }
  | { type: "left"; who: Who }
  | { type: "sheet-changed"; who: Who; sheet: Sheet; wear: Character["wear"]; changes?: string[] }
  | { type: "preferred"; who: Who; offer: string; choice: Preference | null };

type OfTable =
  | RulesSet
  | { type: "settings-set"; trackHp?: boolean; typedDice?: boolean }
  | { type: "gift-withdrawn"; who: Who; to: Who; name: string }
  | { type: "arrived"; all: Who[] }
  | { type: "requested"; request: Request }
  | { type: "request-answered"; id: Id; by: Id; outcome: Outcome | null; result: number | null }
  | { type: "ride-began"; ride: Ride }
  | { type: "request-closed" | "ride-ended" | "challenge-closed"; id: Id }
  | { type: "challenge-set"; challenge: Challenge }
  | { type: "challenge-told"; task: string; secret: boolean; news: "called off" | "put away" | "over" | "no outcome" }
  | { type: "group-set"; group: Group | null }
  | { type: "lifted"; task: string | null; secret: boolean }
  | { type: "scene-began"; title: string | null }
  | { type: "rested"; length: "short" | "long" }
  | Rolled;

type OfLastWord =
  | { type: "amended"; id: Id; replaces: Id | null; changed: boolean; lifts?: boolean }
  /** A roll that an amendment has left with no cause. */
  | { type: "voided"; id: Id; who: Who; title: string; secret: boolean }
  | { type: "stood"; entry: number; cause: string }
  | { type: "approximated"; all: Who[] }
  | { type: "turn-moved"; from: Who }
  /** `shown` is the fact that the entry is remembered by. */
  | { type: "undone"; entry: Id; command: string; shown: Fact | null };

/** Format 1 stored words, and no commands. `part-of` says which roll the facts after it came from. */
type OfFormat1 =
  | { type: "told"; text: string; secret: boolean }
  | { type: "part-of"; id: Id | null }
  | { type: "began"; resolution: Resolution };

export type Fact = WorldFact | OfRoster | OfTable | OfLastWord | OfFormat1;
