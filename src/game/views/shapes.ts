import type { Line } from "../../base/text.ts";
import type { Total } from "../../check/totals.ts";
import type { Until } from "../../resolve/series.ts";
import type { Preference } from "../../resolve/world.ts";
import type { Outcome } from "../../rules/conditions.ts";
import type { Window } from "../../rules/effect.ts";
import type { RulesSection } from "../../rules/words/ruleset.ts";
import type { Tally } from "../challenges.ts";
import type { Prospect } from "./preview.ts";

/* What a seat is shown. view.ts and log.ts fill these in, and leave out the secrets. */

/** One line of the log, which opens into `details`. */
export interface LogItem {
  summary: Line;
  /** For a check: a first line that leaves the result to the details. */
  heading: Line | null;
  details: Line[];
  /** The d20 or total to show large. */
  figure: number | null;
  /** Whether that is a d20's face. */
  d20: boolean;
  /** The name of whoever rolled, or whom a note is about. */
  whose: string | null;
  /** What changed its damage, such as "fire resisted". The details say by how much. */
  defences: string[];
  kind: "check" | "roll" | "note" | "undo";
  secret: boolean;
  /** The roll's id, which its amendments share, and which `amend` and `reveal` take. */
  roll: string | null;
  outcome: Outcome | null;
  /** Whether it is a check that can succeed or fail, and so be overruled. */
  judged: boolean;
  /** The id of the entry that this takes back or amends. */
  undoes: string | null;
}

export interface LogEntry {
  id: string;
  /** Only the GM sees numbers: a gap would betray a secret roll. */
  seq: number | null;
  at: string;
  items: LogItem[];
}

export interface OptionView {
  name: string;
  text: string;
  cost: number | "spell level";
  otherCosts: string;
  /** The window in which it is offered; null for an action. */
  step: Window | null;
  obstacle: string | null;
  /** What `spend` has to be told, with the words to ask for `others`; null if it is only taken when it comes up. */
  form: { level: boolean; hitDice: boolean; other: string | null } | null;
  /** The option to cast with as well, if there is no slot either. */
  withNoSlot: string | null;
  preference: Preference | "usual";
  preferences: { id: Preference | "usual"; name: string }[];
}

/** What `act` has to be told for one action. */
export interface ActionView {
  name: string;
  text: string;
  price: string;
  obstacle: string | null;
  /** How many can be named; 0 if it needs nobody. With `goes` above 1, it is one for them all or one for each. */
  targets: number;
  goes: number;
  /** The slots that could pay for it, each with what it then does. */
  levels: { level: number; text: string; targets: number; goes: number }[];
  choices: string[];
  amount: boolean;
  /** Whom it is usually aimed at. An attack is made on one target at a time, unless it has several goes. */
  aim: "attack" | "foes" | "allies";
  /** It stays, and can be cast before it has a target. */
  awaits?: boolean;
  /** Whether its maker rolls a check for it, which advantage could change. */
  rolls: boolean;
  /** Options that `act` has to `use` for it, such as one that waives the slot. They are in its price. */
  waivers: string[];
  /** Anyone could take it, as anyone can Dodge. */
  common: boolean;
  /** A spell's level. */
  level: number | null;
  /** Whether `check` can roll it, and so with no target. With "only", `act` cannot. */
  asCheck: boolean | "only";
}

export type Condition = "up" | "down" | "stable" | "dead";

export interface Count {
  left: number;
  max: number;
}

/** A character at a glance. */
export interface Summary {
  name: string;
  role: string;
  ac: number | null;
  hp: number | null;
  maxHp: number | null;
  tempHp: number;
  /** The spell that they concentrate on. */
  concentration: string | null;
  concentrationRounds?: number | null;
  condition: Condition;
  deathSaves: { successes: number; failures: number };
  inspiration: number;
  cap: number;
  destiny: string | null;
  exhaustion: number;
  hitDice: Count;
  slots: Count[];
  /** Every other pool, and the uses of each effect that has them. */
  pools: (Count & { name: string })[];
  effects: { name: string; rounds: number | null; until?: string }[];
  items: (Count & { name: string })[];
}

export interface CharacterView {
  id: string;
  name: string;
  players: boolean;
  condition: Condition;
  offstage: boolean;
  /** Null for whoever is offstage, and for the GM's characters as a player sees them. */
  summary: Summary | null;
  /** M1: for the GM, those of the players' characters that matter without being asked for. */
  passives: { skill: string; score: number }[];
}

/** All that one character can do. */
export interface Abilities {
  id: string;
  totals: Total[];
  fields: string[];
  options: OptionView[];
  actions: ActionView[];
  /** Every count that `set` can correct, by the name that it takes. */
  pools: (Count & { name: string })[];
  source: string | null;
}

export interface RequestView {
  id: string;
  title: string;
  task: string | null;
  dc: string;
  /** Once everyone has rolled, a fight can begin in this order. */
  initiative: boolean;
  /** M2: the group's, once that is certain and the seat sees every roll. */
  verdict: Outcome | null;
  rows: {
    id: string;
    name: string;
    answer: Outcome | "rolled" | "rolling" | null;
    result: number | null;
    chance: number | null;
    /** What the seat can put towards this roll. The GM has everyone's, and in `offers` the roller's own. */
    help: { name: string; cost: number; who: string; chance: number | null }[];
    offers: string[];
    /** For each of `offers`, what it is worth to a challenge or to death saves. */
    stakes: (string | null)[];
  }[];
  /** The seat's own roll, while it has yet to be made. */
  mine:
    | (Omit<Prospect, "secrets" | "offers"> & {
        offers: (Prospect["offers"][number] & { stakes: string | null })[];
        missing: boolean;
      })
    | null;
}

/** `chance` takes the rest to repeat the checks so far, with each roller's own offers spent at their best. */
export interface ChallengeView extends Tally {
  id: string;
  task: string;
  until: Until;
  secret: boolean;
  chance: number | null;
  /** Whether that is null because it could not be worked out. */
  missing: boolean;
}

export interface WaitingView {
  id: string;
  /** The same for all that one roll has led to. */
  of: string;
  /** For the GM: the entry that it began with. */
  began?: number;
  at: number;
  lines: Line[];
  /** Whether it is about this seat's own roll or hit points. */
  own: boolean;
  awaited: string[];
  /** `who` is the holder's id. An answer to a `roll` can come with advantage, offers and real dice. */
  prompts: {
    key: string;
    name: string;
    label: string;
    text: string;
    /** What it is worth to the challenge or the death saves that the check is part of. */
    stakes: string | null;
    holder: string;
    who: string | null;
    offer: boolean;
    roll: boolean;
  }[];
  /** `entered` are the faces of the same throw that are already in. */
  die: { sides: number; label: string; holder: string; who: string | null; entered: number[] } | null;
  /** Whether `cancel` would take it back. */
  cancellable: boolean;
}

export interface View {
  table: {
    trackHp: boolean;
    typedDice: boolean;
    resting: boolean;
    turn: { who: string | null; round: number } | null;
    order: string[];
    /** For the GM: their creatures who have joined a fight that goes by initiative, and have yet to roll theirs. */
    unplaced: string[];
  };
  /** The table's rules, in plain words. */
  rules: RulesSection[];
  characters: CharacterView[];
  me: Abilities | null;
  requests: RequestView[];
  waiting: WaitingView[];
  /** Offers that nobody waits for. Answering one amends its result. */
  interruptions: WaitingView[];
  /** Offers that are set up for someone else's roll, and can be taken back. */
  gifts: { id: string; who: string; holder: string; name: string; to: string }[];
  challenges: ChallengeView[];
  rides: { id: string; who: string; name: string; task: string; outcome: string | null }[];
}
