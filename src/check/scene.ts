import type { Traits } from "../rules/conditions.ts";
import type { Effect, Offer } from "../rules/kinds.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Sheet, Weapon } from "../rules/sheet.ts";
import type { Cost } from "./plan.ts";

/** Someone who has a part in a check, as they are now. */
export interface Participant {
  id: string;
  sheet: Sheet;
  /** How a source or an offer of theirs names them. */
  label: string;
  /** Whether they want the actor to succeed. */
  friendly: boolean;
  /** Named for this check (C4). Others only get to react after the roll. */
  present: boolean;
  /** Offstage, so that only others who are can react to them. */
  unseen?: boolean;
  /** At 0 hit points, or dead. */
  down?: boolean;
  bloodied?: boolean;
  /** Unknown outside a fight. */
  ownTurn: boolean | undefined;
  /** In the order that their dice are rolled. */
  effects: readonly Effect[];
}

/** A modifier written as "crowbar=+2", "1d4" or 3. */
export type Bonus = number | string;

/** What is asked for, in the words of the command's flags. */
export interface Ask {
  check?: string;
  dc?: number | string;
  /** A source's name, or true for an unnamed one. */
  adv?: readonly (string | true)[];
  dis?: readonly (string | true)[];
  opposed?: string;
  defend?: string;
  action?: Caused;
}

/** What an action says of a check that it calls for. */
export interface Caused {
  /** An attack that is none of the sheet's weapons. */
  weapon?: Weapon;
  /** For a save: what it is against, and the DC that its maker sets. */
  traits?: Pick<Traits, "spell" | "magical" | "half" | "against" | "properties">;
  dc?: { value: number; source: string };
}

export interface Scene {
  rules: Ruleset;
  actor: Participant;
  /** The target, caster or opponent. */
  against: Participant | undefined;
  /** Those two, and everyone else. */
  participants: readonly Participant[];
  /** False for an offer that nobody will be asked about or take. */
  weighs(effect: Effect, offer: Offer): boolean;
  /** What an offer would draw on; nothing if its holder cannot take it now. */
  costsOf(holder: Participant, effect: Effect, offer: Offer): Cost[] | undefined;
}

/** The actor of a check that has no sheet. */
export const NOBODY: Sheet = { name: "" };
