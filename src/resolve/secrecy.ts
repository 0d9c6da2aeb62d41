import type { Plan } from "../check/plan.ts";
import { actorsRoll } from "../check/plan.ts";
import type { CheckReport, DamageReport } from "../check/report.ts";
import { isPlayers } from "../rules/numbers.ts";
import type { Id } from "./steps.ts";
import type { Character } from "./world.ts";

/* What the players may know. Every view, and every question put to a player, takes its answer from here. */

/** All their numbers; their name and what anyone present would see; or not even that they exist. */
export const SIGHTS = ["open", "named", "unseen"] as const;
export type Sight = (typeof SIGHTS)[number];

/** A character as a fact names them: as they were called, and known, at the time. */
export interface Who {
  id: Id;
  name: string;
  sight: Sight;
}

/** What an offstage creature is called where its effects touch a roll. */
export const UNSEEN = "someone unseen";

export function sightOf({ sheet, offstage }: Pick<Character, "sheet" | "offstage">): Sight {
  return offstage ? "unseen" : isPlayers(sheet) ? "open" : "named";
}

export function whoIs(id: Id, character: Character): Who {
  return { id, name: character.sheet.name, sight: sightOf(character) };
}

/** Whether players may be told something of these characters. With `plain`, anyone present would see it happen. */
export function isKnown(plain: boolean, ...named: readonly (Pick<Who, "sight"> | null)[]): boolean {
  return named.every((who) => !who || who.sight === "open" || (plain && who.sight === "named"));
}

/** Which parts of a check the players may not see. */
export interface Secrets {
  dc: boolean;
  actor: boolean;
  target: Sight;
  /** They learn only that it was rolled. */
  roll?: boolean;
}

/** The GM's characters keep their numbers to themselves, and so does any DC that comes from them. */
export function secretsOf(plan: Plan, hidden: boolean | undefined, actor: Sight, target: Sight = "open"): Secrets {
  const { hides, peeks } = actorsRoll(plan);
  const theirs = plan.target.fromTarget || plan.attack !== null || plan.dcChanges.length > 0;
  const kept = (target !== "open" && theirs) || (actor !== "open" && plan.target.fromActor === true);
  const secrets: Secrets = {
    dc: Boolean(hidden) || hides === "dc" || (kept && hides !== "nothing"),
    actor: hides === "nothing" ? actor === "unseen" : actor !== "open" || (peeks === true && target !== "open"),
    target,
  };
  // In a contest the DC is a roll too.
  return hides === "roll" ? { ...secrets, dc: secrets.dc || plan.rolls.length > 1, roll: true } : secrets;
}

/** With a secret in the sum, which offers are asked, and what they are said to be worth, would give it away. */
export function isBlind({ dc, actor }: Secrets): boolean {
  return dc || actor;
}

export function hiddenDcLabel(against: string | null, { target }: Secrets): string {
  return against !== null && target !== "unseen" ? `against ${against}` : "hidden DC";
}

type Damage = Pick<CheckReport, "damage" | "damageParts">;

/** What a miss, or a save that succeeds, leaves of some damage. Anyone present knows of it. */
export const HALVED = { source: "half", share: 0.5 };

function asRolled({ type, rolled, dice, cuts }: DamageReport): DamageReport {
  const halved = cuts?.some(({ source }) => source === HALVED.source);
  const amount = halved ? Math.floor(rolled * HALVED.share) : rolled;
  return {
    type,
    rolled,
    dice,
    amount,
    defence: null,
    ...(halved && { cuts: [{ source: HALVED.source, left: amount }] }),
  };
}

/** Damage to the GM's characters shows as it was rolled. Of theirs, only what a player's character takes shows. */
export function damageForPlayers(parts: readonly DamageReport[], { actor, target }: Omit<Secrets, "dc">): Damage {
  const shown = target === "open" ? [...parts] : parts.map(asRolled);
  const damage = shown.length > 0 ? shown.reduce((sum, { amount }) => sum + amount, 0) : null;
  return actor ? { damageParts: [], damage: target === "open" ? damage : null } : { damageParts: shown, damage };
}

const NO_NUMBERS = { result: null, modifiers: [], dropped: [] };
const NO_ROLL = {
  roll: null,
  d20s: [],
  outcome: null,
  critical: null,
  degree: null,
  again: undefined,
  opponent: null,
  damage: null,
  damageParts: [],
  notes: ["only the GM sees this roll"],
};

export function reportForPlayers(report: CheckReport, secrets: Secrets): CheckReport {
  const { dc, target, roll } = secrets;
  const actor = secrets.actor || roll === true;
  // Whoever saves takes the damage, and does not deal it.
  const sides =
    report.kind === "save"
      ? { actor: target !== "open", target: actor ? ("named" as const) : ("open" as const) }
      : secrets;
  return {
    ...report,
    ...(report.damageParts && damageForPlayers(report.damageParts, sides)),
    ...(dc && { dc: null, dcSource: hiddenDcLabel(report.against, secrets), dcFromTarget: false, dcChanges: [] }),
    ...(target !== "open" && { opponent: null }),
    ...(target === "unseen" && { against: null }),
    ...((dc || actor || (report.opponent && target !== "open")) && { margin: null }),
    ...(actor && { ...NO_NUMBERS, notes: [], again: report.again && { ...report.again, ...NO_NUMBERS } }),
    ...(roll && NO_ROLL),
  };
}
