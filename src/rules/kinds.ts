import { nameKey, sameName } from "../base/names.ts";
import type { References } from "../dice/references.ts";
import type { When } from "./conditions.ts";
import type { Clause, Window, WrittenAction, WrittenEffect } from "./effect.ts";
import type { Deed, Operation } from "./operations.ts";
import { changesInPlay } from "./references.ts";
import { asEffect, isOffered, longForm } from "./short-forms.ts";

/* The four kinds of rule that an effect is made of. Each kind holds only what it can act on. */

export const INSPIRATION = "inspiration";
export const REACTION = "reaction";
/** As a price: any spell slot of at least that level. */
export const SLOT = "slot";

export const CHECK_CHANGES = [
  "advantage",
  "disadvantage",
  "advantageDice",
  "bonus",
  "dc",
  "damage",
  "ability",
  "proficiency",
  "reroll",
  "floor",
  "criticalFrom",
  "hitsAreCritical",
  "fail",
  "noAdvantage",
  "leastAc",
  "least",
  "weaponDice",
  "magical",
  "power",
  "healing",
  "actionDice",
  "healingDice",
  "halfAnyway",
  "setDc",
  "noModifiers",
  "die",
  "wins",
  "climbs",
  "hides",
  "failsUpTo",
  "confirm",
  "noCritical",
] as const;

/** These bear on the damage that the holder takes. */
export const DEFENCES = ["resists", "immune", "vulnerable", "share", "reduce"] as const;
export const STANDING_CHANGES = [...CHECK_CHANGES, ...DEFENCES, "halfHp", "moreHp"] as const;

/** What an offer can change in each window. An offer that names no window is in the first that takes all it does. */
export const CHANGES_AT = {
  hit: ["damage", "weaponDice"],
  "before-roll": ["advantage", "disadvantage", "noAdvantage", "bonus", "dc", "setRoll", "damage"],
  reroll: ["reroll"],
  "after-roll": ["bonus", "dc", "extraDie", "succeed", "setRoll"],
  "after-failure": ["bonus", "dc", "extraDie", "succeed", "setRoll"],
  "before-damage": ["resists", "share", "reduce", "redirect", "prevent"],
  dropping: ["stayAt"],
  casting: ["waive"],
  checked: [],
  damaged: [],
  dropped: [],
  "turn-start": [],
  "turn-end": [],
  "fight-start": [],
  "short-rest": [],
  "long-rest": [],
} as const satisfies Record<Window, readonly (keyof WrittenEffect)[]>;

type OfferChange = (typeof CHANGES_AT)[Window][number];
export type Changes = Pick<WrittenEffect, OfferChange>;
export const OFFER_CHANGES: readonly OfferChange[] = [...new Set(Object.values(CHANGES_AT).flat())];

export interface Price {
  pools: { pool: string; amount: number | "spell level" | "any" }[];
  exhaustion: number;
}

interface Reach {
  when: readonly When[];
  affects: Clause["affects"];
  /** What it adds comes from the target's numbers, and would give them away. */
  peeks?: boolean;
}

/** It applies by itself to every check, or all damage, that it reaches. */
export interface Standing extends Reach, Pick<Clause, (typeof STANDING_CHANGES)[number]> {
  kind: "standing";
  aura?: boolean;
  source: string;
}

/** Its holder may take it, at a price, when its window opens. */
export interface Offer extends Reach {
  kind: "offer";
  source: string;
  window: Window;
  automatic: boolean;
  price: Price;
  changes: Changes;
  does: readonly Operation[];
}

/** It runs when something has happened. */
export interface Trigger extends Reach {
  kind: "trigger";
  source: string;
  window: Window;
  does: readonly Operation[];
}

/** Its holder buys it at a time of their own choosing. */
export interface Action {
  kind: "action";
  when: readonly When[];
  price: Price;
  does: readonly Operation[];
  act: Deed | undefined;
}

export type Rule = Standing | Offer | Trigger | Action;

export interface Effect {
  name: string;
  /** Its name as every spelling of it is compared. It is also the pool of its uses. */
  key: string;
  text: string;
  /** The first says what kind of effect it is; any others come from `also`. */
  rules: readonly [Rule, ...Rule[]];
  /** Those of them that stand, which every check looks through. */
  standing: readonly Standing[];
  /** It refers to something that changes in play. */
  changing: boolean;
  /** For whatever does not depend on its kind: how long it lasts, its uses, and its holder's state. */
  written: WrittenEffect;
  /** Levels of exhaustion that fall due when it ends. */
  owed: number;
  /** It is one that can be given and ended, and `by` is who gave it. */
  given: boolean;
  by?: string;
  /** The spell that it lasts no longer than. */
  heldBy?: string;
  /** The numbers that it was given with. */
  numbers?: References;
}

/** A ruleset's `effects` are given in play and can end. Everything else is there for good. */
export type Place = "given" | "innate";

/** False and 0 switch an inherited key off, but a multiplier of 0 is a multiplier. */
export function has(written: WrittenEffect, key: keyof WrittenEffect): boolean {
  return key === "proficiency" || key === "share" ? written[key] !== undefined : Boolean(written[key]);
}

export function alternatives({ when }: Pick<Clause, "when">): When[] {
  return Array.isArray(when) ? when : when ? [when] : [];
}

function picked<Key extends keyof WrittenEffect>(
  written: WrittenEffect,
  keys: readonly Key[],
): Partial<Pick<WrittenEffect, Key>> {
  const values: Partial<Pick<WrittenEffect, Key>> = {};
  for (const key of keys) if (written[key] !== undefined) values[key] = written[key];
  return values;
}

function priceOf(key: string, { cost, uses, reaction, level, exhaustion = 0 }: WrittenEffect): Price {
  const named = typeof cost === "object" ? Object.entries(cost) : cost ? [[INSPIRATION, cost] as const] : [];
  const pools = named.map(([pool, amount]) => ({ pool: nameKey(pool), amount }));
  if (uses && !pools.some(({ pool }) => pool === key)) pools.push({ pool: key, amount: 1 });
  if (level && cost === undefined && !uses) pools.push({ pool: SLOT, amount: level });
  if (reaction) pools.push({ pool: REACTION, amount: 1 });
  return { pools, exhaustion };
}

function windowFor(written: WrittenEffect): Window | undefined {
  const changes = OFFER_CHANGES.filter((change) => has(written, change));
  const windows = Object.keys(CHANGES_AT) as Window[];
  const takes = (window: Window, change: OfferChange | undefined): boolean =>
    CHANGES_AT[window].some((allowed) => allowed === change);
  if (changes.length === 0) return undefined;
  return (
    windows.find((window) => changes.every((change) => takes(window, change))) ??
    windows.find((window) => takes(window, changes[0]))
  );
}

/** Whatever is paid for, or could not stand, waits to be chosen. */
function isChosen(written: WrittenEffect, place: Place): boolean {
  const { cost, uses, reaction, exhaustion, does, act, level } = written;
  const stands = (change: OfferChange): boolean => STANDING_CHANGES.some((standing) => standing === change);
  if (cost || uses || reaction || act || level !== undefined || (exhaustion && place === "innate")) return true;
  if (OFFER_CHANGES.some((change) => has(written, change) && !stands(change))) return true;
  return does !== undefined && !STANDING_CHANGES.some((change) => has(written, change));
}

/** Damage that the holder deals is damage to someone else. */
function victimsOf(when: readonly When[]): ["enemy"] | undefined {
  return when.length > 0 && when.every(({ dealt }) => dealt) ? ["enemy"] : undefined;
}

export function unchosenRule(name: string, written: Clause): Standing | Trigger {
  const { on, affects, aura, source = name, does = [] } = written;
  const when = alternatives(written);
  return on
    ? { kind: "trigger", source, window: on, when, affects: affects ?? victimsOf(when), does }
    : { kind: "standing", source, when, affects, aura, ...picked(written, STANDING_CHANGES) };
}

function firstRule(name: string, written: WrittenEffect, place: Place): Rule {
  const { offer, automatic, affects, source = name, does = [] } = written;
  const stated = offer ?? automatic;
  if (written.on || !(stated || isChosen(written, place))) return unchosenRule(name, written);
  const [when, price, window] = [
    alternatives(written),
    priceOf(nameKey(name), written),
    stated ?? (written.act ? undefined : windowFor(written)),
  ];
  if (!window) return { kind: "action", when, price, does, act: written.act };
  const changes = picked(written, CHANGES_AT[window]);
  return {
    kind: "offer",
    source,
    window,
    automatic: Boolean(automatic),
    when,
    affects: affects ?? victimsOf(when),
    price,
    changes,
    does,
  };
}

/** Reads any effect that fits the schema, since a stored game must open. coherence.ts says what is wrong with one. */
export function readEffect(name: string, short: WrittenEffect, place: Place): Effect {
  const written = longForm(short);
  const first = firstRule(name, written, place);
  const others = (written.also ?? []).map((clause) => unchosenRule(name, clause));
  // Only a stored effect gets here with a standing key on an action. That key has always stood, so it goes on doing so.
  if (first.kind === "action" && !written.cost && STANDING_CHANGES.some((change) => has(written, change)))
    others.unshift(unchosenRule(name, written));
  const owed = first.kind === "standing" || first.kind === "trigger" ? (written.exhaustion ?? 0) : 0;
  return effectOf(name, [first, ...others], written, owed, place === "given");
}

export function effectOf(
  name: string,
  rules: Effect["rules"],
  written: WrittenEffect = {},
  owed = 0,
  given = false,
): Effect {
  const standing = rules.filter((rule) => rule.kind === "standing");
  const changing = changesInPlay([rules, written.choices]);
  return { name, key: nameKey(name), text: written.text ?? "", rules, standing, changing, written, owed, given };
}

/** Whether it can bear on the rolls or wounds of an ally or an enemy. */
export function reachesOthers({ affects }: Pick<Clause, "affects">): boolean {
  return affects?.some((whom) => whom === "ally" || whom === "enemy") ?? false;
}

/** Whether it ends with the first check that it changes, as Guidance does. */
export function isForOneCheck({ name, rules }: Effect): boolean {
  return rules.some(
    (rule) =>
      rule.kind === "trigger" && rule.window === "checked" && rule.does.some(({ end }) => end && sameName(end, name)),
  );
}

/** The offer or action that an effect is, if it is one. */
export function choiceIn({ rules: [first] }: Effect): Offer | Action | undefined {
  return first.kind === "offer" || first.kind === "action" ? first : undefined;
}

export function readSpell(name: string, spell: WrittenAction | WrittenEffect): Effect {
  return readEffect(name, isOffered(spell) ? spell : asEffect(spell), "innate");
}
