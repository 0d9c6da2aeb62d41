import { rememberFor } from "../base/memo.ts";
import type { References } from "../dice/references.ts";
import type { Ability } from "../rules/abilities.ts";
import type { REPEATS } from "../rules/deed.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Sheet } from "../rules/sheet.ts";
import type { Id, Question, Resolution } from "./steps.ts";

/* Everything that a resolution can read or change. It is plain JSON, and part of the game format. */

/** One way for an effect to run out. `clock` is the round of the game from which it can. */
export type Ending =
  | { at: "time" | "turn-start" | "turn-end"; clock: number; who: Id }
  | { at: "short-rest" | "long-rest" | "damaged" | "incapacitated" | "unconscious" | "giver-falls" };

/** A6: a save that ends an effect. */
export interface Repeat {
  at: (typeof REPEATS)[number][];
  save: Ability;
  dc: number;
  spell: boolean;
  magical: boolean;
  hidden: boolean;
}

/** An effect that a character was given in play. It lasts until the first of its endings, or its last use. */
export interface Given {
  name: string;
  /** The entry that gave it, which keeps bonus dice in a fixed order. */
  seq: number;
  ends: Ending[];
  uses: number | null;
  /** Who gave it, and the action that they gave it with. */
  by?: Id;
  from?: string;
  /** Effects that came together share this, and end together. Two of one name with different keys both stand. */
  key?: string;
  /** It lasts only while its giver keeps that spell up. */
  held?: boolean;
  numbers?: References;
  repeat?: Repeat;
  /** The one skill that it has come to be for. */
  skill?: string;
  /** It is no effect, but a spell that its holder keeps up. One that `binds` is over once nobody has its effects. */
  spell?: { slot: number; binds: boolean; choice?: string };
}

/** The keys of spells that are kept up. */
export const CONCENTRATING = "concentrating";
export const SUSTAINING = "sustaining";

export const PREFERENCES = ["ask", "automatic", "never"] as const;
export type Preference = (typeof PREFERENCES)[number];

export interface Character {
  sheet: Sheet;
  joined: number;
  /** Unknown to the players until the GM brings them in. */
  offstage: boolean;
  /** Null when the sheet has no maximum. */
  hp: number | null;
  tempHp?: number;
  /** The round of the game in which someone stable has 1 hit point again. */
  wakes?: number;
  deathSuccesses: number;
  deathFailures: number;
  stable: boolean;
  dead: boolean;
  exhaustion: number;
  initiative: number | null;
  /** How far each pool is from where it starts: below zero if spent, above if earned. So a new maximum loses nothing. */
  pools: Record<string, number>;
  /** Durability lost, by item. */
  wear: Record<string, number>;
  effects: Given[];
  preferences: Record<string, Preference>;
}

export interface Turn {
  who: Id;
  round: number;
  /** Who has had a turn in this round. */
  acted: Id[];
  /** Who has cast a levelled spell in this turn, once for each spell. */
  cast: Id[];
  /** Who has rolled initiative in this turn. */
  rolled: Id[];
}

/** The step at which offers were open, and what it was about: the `subject`'s check, or harm on its way to them. */
export interface About {
  step: Id;
  subject: Id;
  other: Id | null;
  hurt: boolean;
  title: string | null;
}

/** A11: offers that were not waited for. Taking one amends the resolution that it belongs to. */
export interface Interruption extends About {
  id: Id;
  /** The entry that began that resolution. */
  seq: number;
  resolution: Id;
  questions: Question[];
  /** An amendment brought these up after the table had moved on, so they are asked and not only shown. */
  asked: boolean;
}

/** An offer set up for someone's next roll, or for their answer to a request. It is paid for only if it is used. */
export interface Gift {
  id: Id;
  seq: number;
  holder: Id;
  name: string;
  to: Id;
  request: Id | null;
}

export interface World {
  rules: Ruleset;
  trackHp: boolean;
  /** Rounds since the game began. */
  clock: number;
  /** In a short rest, when hit dice can be spent. */
  resting: boolean;
  turn: Turn | null;
  /** The places in a fight. One who leaves keeps theirs, so that durations measured from it run on. */
  order: Id[];
  characters: Record<Id, Character>;
  /** The party's pools, counted as a character's are. */
  pools: Record<string, number>;
  /** How many player characters there are, where `characters` does not hold them all. It is never stored. */
  partySize?: number;
  waiting: Resolution[];
  interruptions: Interruption[];
  gifts: Gift[];
}

export function emptyWorld(rules: Ruleset): World {
  return {
    rules,
    trackHp: true,
    clock: 0,
    resting: false,
    turn: null,
    order: [],
    characters: {},
    pools: {},
    waiting: [],
    interruptions: [],
    gifts: [],
  };
}

export function partySize({ characters, partySize: known }: Pick<World, "characters" | "partySize">): number {
  return known ?? Object.values(characters).filter(({ sheet }) => (sheet.role ?? "pc") === "pc").length;
}

export const refersToParty: (rules: Ruleset) => boolean = rememberFor(
  (rules: Ruleset) => rules.inspiration.party === true || /@party/i.test(JSON.stringify(rules)),
);
