import { attempt, CheckwrightError, refuse } from "../base/error.ts";
import { named, sameName } from "../base/names.ts";
import { subjectFor } from "../check/planning/planner.ts";
import type { Subject } from "../check/planning/subject.ts";
import { type Ask, type Bonus, NOBODY } from "../check/scene.ts";
import { atLevel, lentFrom, wantedFrom } from "../resolve/calls.ts";
import { isDown, isDying, newCharacter } from "../resolve/character.ts";
import type { Resolver } from "../resolve/resolver.ts";
import type { Resolution } from "../resolve/steps.ts";
import { type Call, guestId, type Id } from "../resolve/steps.ts";
import { DEATH_SAVE, INITIATIVE } from "../rules/conditions.ts";
import { isPlayers, tierModifier } from "../rules/numbers.ts";
import type { Sheet } from "../rules/sheet.ts";
import type { Asked } from "./state.ts";

/* From a check as a person puts it, with names and things left unsaid, to who rolls what against whom. */

type Find = (name: string) => Id;

export interface Composed extends Ask {
  who?: readonly string[];
  /** In place of `who`: everyone whom this check is for. */
  party?: boolean;
  vs?: string;
  /** A skill check against someone, with no DC, is opposed by whatever usually opposes it. */
  contest?: boolean;
  allies?: readonly string[];
  foes?: readonly string[];
  with?: readonly (string | { bonus: Bonus })[];
  bonus?: readonly Bonus[];
  use?: readonly string[];
  level?: number;
  task?: string;
  hidden?: boolean;
}

function subjectOf(resolver: Resolver, ask: Ask, who: Id, vs: Id | null): Subject | undefined {
  const subject = attempt(() => subjectFor(ask, resolver.character(who).sheet, vs !== null, resolver.rules));
  return subject instanceof CheckwrightError ? undefined : subject;
}

/** The party, less those who are down unless it is a save; for a death save the dying; for initiative, everyone. */
function partyFor(resolver: Resolver, ask: Ask, vs: Id | null): Id[] {
  const { world } = resolver;
  const able = Object.entries(world.characters).filter(([id, character]) => {
    if (id === vs || character.offstage || character.dead) return false;
    const { name, kind } = subjectOf(resolver, ask, id, vs) ?? {};
    if (name === DEATH_SAVE) return isDying(character, world);
    return (isPlayers(character.sheet) || name === INITIATIVE) && (kind === "save" || !isDown(character, world));
  });
  const ids = able
    .sort(([, a], [, b]) => Number(isPlayers(b.sheet)) - Number(isPlayers(a.sheet)) || a.joined - b.joined)
    .map(([id]) => id);
  const none = sameName(ask.check ?? "", DEATH_SAVE)
    ? "Nobody is dying."
    : "There is nobody to ask. Invite players, add characters, or pick someone.";
  return ids.length > 0 ? ids : refuse("rule", none);
}

/** What an opponent rolls unless the GM says otherwise. */
function usualOpposition(resolver: Resolver, ask: Ask, who: Id, vs: Id): string | undefined {
  const { rules } = resolver;
  const subject = subjectOf(resolver, ask, who, vs);
  if (subject?.kind !== "skill" || subject.name === INITIATIVE) return undefined;
  if (tierModifier(resolver.character(vs).sheet, "normal", rules) !== undefined) return "normal";
  return Object.entries(rules.contests).find(([skill]) => sameName(skill, subject.name))?.[1] ?? ask.check;
}

/** Seats sheets from outside the game, and gives a way to find them before the game's own characters. */
export function withGuests(resolver: Resolver, sheets: readonly Sheet[], find: Find): Find {
  const guests = [NOBODY, ...sheets].map((sheet, place) => ({ name: sheet.name, id: guestId(place), sheet }));
  return (name) => {
    const guest = named(guests, name);
    if (!guest) return find(name);
    const { resolution, rules } = resolver;
    resolution.guests = { [guest.id]: newCharacter(guest.sheet, rules), ...resolution.guests };
    return guest.id;
  };
}

export function compose(resolver: Resolver, composed: Composed, find: Find): { who: Id[]; asked: Asked } {
  const { check, dc, adv, dis, opposed, defend, task, hidden } = composed;
  const ask: Ask = { check, dc, adv, dis, opposed, defend };
  const vs = composed.vs ? find(composed.vs) : null;
  if (composed.contest && !vs) refuse("invalid", 'A contest needs an opponent. Name one as "vs".');
  if (composed.party && composed.who?.length) refuse("invalid", "Name who rolls, or ask the party, not both.");
  const who = composed.party ? partyFor(resolver, ask, vs) : [...new Set(composed.who?.map(find))];
  const [first] = who;
  if (composed.contest && vs && first && dc === undefined) ask.opposed ??= usualOpposition(resolver, ask, first, vs);
  return { who, asked: { ask, vs, lent: lentFrom(composed, find), task, hidden } };
}

/** One character's part in what was asked. */
export function callFor({ ask, vs, lent, task, hidden }: Asked, who: Id, request?: Id): Call {
  return { who, vs, allies: [], foes: [], lent, wanted: [], ask, task, hidden, request };
}

export function withCompany(
  resolver: Resolver,
  call: Call,
  { allies = [], foes = [], use, level }: Composed,
  find: Find,
): Call {
  const joined = { ...call, allies: allies.map(find), foes: foes.map(find) };
  return {
    ...joined,
    wanted: atLevel(resolver, { ...joined, wanted: wantedFrom(resolver, use, joined, find) }, level),
  };
}

/** What a player adds on their own word is marked, whatever page or program they use. */
export function claimsIn({
  adv = [],
  dis = [],
  bonus = [],
}: Pick<Composed, "adv" | "dis" | "bonus">): string[] | undefined {
  const from = (what: string) => (source: string | true) => (source === true ? what : `${what} from ${source}`);
  const claims = [
    ...adv.map(from("advantage")),
    ...dis.map(from("disadvantage")),
    ...bonus.map((each) => `a bonus of ${each}`),
  ];
  return claims.length > 0 ? claims : undefined;
}

/** Whose dice a resolution asks for, and the faces that came with its command. A hazard's dice are the GM's. */
export function realDice(
  real: boolean | "all" | undefined,
  who: Id | null,
  faces: readonly number[] = [],
): Partial<Resolution> {
  return real ? { real: real === "all" || who === null ? true : who, faces: [...faces] } : {};
}
