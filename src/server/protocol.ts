import { own } from "../base/names.ts";
import type { LogEntry, View } from "../game/views/shapes.ts";
import type { Imported } from "../import/draft.ts";
import type { ImportedFolder } from "../import/folder.ts";
import { titleOf } from "../rules/labels.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { STOCK_RULE_IDS } from "../rules/rulesets/house.ts";
import type { Sheet } from "../rules/sheet.ts";
import type { Patch } from "./patch.ts";

/* What the server sends the page. */

/** What the page needs of the rules to lay itself out. It works out no result from them. */
export interface Outline {
  title: string;
  rules: string;
  /** What people call the ids that the rules have, such as "legendary-resolve". */
  titles: Record<string, string>;
  dc: Ruleset["dc"];
  skills: string[];
  tools: string[];
  effects: string[];
  destinies: string[];
  damageTypes: string[];
  spellAttack: string;
  has: Record<"inspiration" | "fields" | "rides" | "deathSaves" | "wear" | "tiers", boolean>;
}

/** Someone who waits for the GM to let them in. Their phone shows the same `code`. */
export interface Claim {
  id: string;
  code: string;
  name: string;
  /** Null for a character that they have made. */
  character: string | null;
}

/** Something about a game's file that the GM has to know, with what can be done about it. */
export interface Notice {
  text: string;
  /** The game that it is about, by its key on the shelf. */
  game: string;
  choices: { label: string; open: string }[];
}

export interface Hosting {
  /** Whether the table is open to the room, and whether it was when it last stopped. */
  lan: boolean;
  lanBefore: boolean;
  /** The room's addresses, with the one in the QR code first. */
  adapters: { address: string; name: string }[];
  /** The GM's proxy or tunnel. */
  url: string | null;
  /** Null while no game is open. */
  joinUrls: { room: string; afar: string | null } | null;
  seated: string[];
  online: string[];
  claims: Claim[];
  /** The open game's key on the shelf. */
  game: string | null;
  notices: Notice[];
}

export interface Shelf {
  rulesets: { id: string; title: string; text: string; sample: boolean }[];
  /** `key` is a name in the data folder, or the path of a file elsewhere. */
  saved: { key: string; name: string; changed: string }[];
}

export interface BackupView {
  id: string;
  at: string;
  entries: number;
}

export interface TableView extends View {
  outline: Outline;
}

/** One message on the socket. */
export interface Update {
  /** The address of the page's script, by which a page knows that it is from another release. */
  build?: string;
  /** The whole table, with which the log starts afresh; null while no game is open. */
  table?: TableView | null;
  patch?: Patch;
  log?: LogEntry[];
  hosting?: Hosting;
}

/** The socket's subprotocol. The token goes beside it, in a header, so that no proxy's log holds it. */
export const SUBPROTOCOL = "checkwright";
/** The socket is closed with this for a token that has no seat. */
export const NO_SEAT = 4401;

export interface Admission {
  seated: boolean;
  code: string;
}

export interface Lobby {
  outline: Outline;
  characters: { id: string; name: string; about: string; taken: boolean }[];
}

const RULESET_TITLES: Record<string, string> = {
  heroic: "Heroic",
  "heroic-expanded": "Heroic Expanded",
  "five-hacks": "Five Hacks Deep",
  "srd-2014": "Fifth Edition 2014",
  "srd-2024": "Fifth Edition 2024",
};

export function rulesetTitle(id: string): string {
  return own(RULESET_TITLES, id) ?? id;
}

/** An id of one word reads well enough as it is, and could be any word of a sentence. */
function titlesIn({ effects, options, features, destinies }: Ruleset): Outline["titles"] {
  const featured = Object.values(destinies).flatMap(({ feature }) => feature?.name ?? []);
  const ids = [...Object.keys({ ...effects, ...options, ...features }), ...featured, ...STOCK_RULE_IDS];
  const titles = [...ids.map((id) => [id, titleOf(id)] as const), ...Object.entries(RULESET_TITLES)];
  return Object.fromEntries(titles.filter(([id]) => /^[a-z\d]+(-[a-z\d]+)+$/.test(id)));
}

export function outlineOf(title: string, rules: Ruleset): Outline {
  return {
    title,
    rules: rules.name.replace(/^\S+/, rulesetTitle),
    titles: titlesIn(rules),
    dc: rules.dc,
    skills: Object.keys(rules.skills),
    tools: Object.keys(rules.tools),
    effects: Object.keys(rules.effects),
    destinies: Object.keys(rules.destinies),
    damageTypes: rules.damageTypes,
    spellAttack: rules.spells.attack,
    has: {
      inspiration: rules.inspiration.cap !== 0,
      fields: rules.proficiency.fields,
      rides: rules.ride.binds !== "nobody",
      deathSaves: rules.dying.saveDc !== undefined,
      wear: rules.durability.wear > 0,
      tiers: Object.keys(rules.monsters).length > 0,
    },
  };
}

export interface Reviewed extends Imported {
  /** Whoever in the game has its name, the sheet that would take the place of theirs, and what that would change. */
  namesake?: { players: boolean; update: Sheet; changes: string[] };
}

/** What was read, before anything joins the game. `kept` is how many creatures went into the bestiary. */
export interface Review extends ImportedFolder {
  imported: Reviewed[];
  kept: number;
}

export interface BestiaryView {
  creatures: {
    place: number;
    name: string;
    challenge?: string;
    ac?: number;
    hp?: number;
    file: string;
    notes: string[];
  }[];
  refused: string[];
  sources: string[];
}
