import type * as z from "zod";
import { sameName } from "../base/names.ts";
import { ABILITIES, ABILITY_ALIASES, type Ability } from "./abilities.ts";
import { choice, flag, keys, list, name, whole } from "./fields.ts";

/* The "when" of a rule. */

export const KINDS = ["skill", "save", "attack"] as const;
export type Kind = (typeof KINDS)[number];
export const OUTCOMES = ["success", "failure"] as const;
export type Outcome = (typeof OUTCOMES)[number];
export const ROLES = ["pc", "henchman", "npc", "monster"] as const;

export const INITIATIVE = "Initiative";
export const DEATH_SAVE = "death save";

export const ability = choice(ABILITIES, ABILITY_ALIASES);
export const outcome = choice(OUTCOMES);
export const face = whole(1, 20);
export const kind = choice(
  KINDS,
  { "skill check": "skill", "saving throw": "save", "attack roll": "attack" },
  { check: '"check" is ambiguous: saves and attacks are checks too. Write "skill", or [skill, save, attack].' },
);

export const whenSchema = keys({
  kind: list(kind).optional(),
  ability: list(ability).optional(),
  skill: list(name).optional().describe("Skills, tools or fields"),
  weapon: list(name).optional(),
  proficient: flag.optional(),
  ranged: flag.optional(),
  spell: flag.optional().describe("Spell attacks, and saves against a caster"),
  roll: list(face).optional().describe("Faces of the kept d20"),
  outcome: outcome.optional(),
  critical: outcome.optional(),
  dying: flag.optional().describe("The damage fell on someone already at 0 hit points"),
  role: list(choice(ROLES)).optional().describe("The holder's"),
  ownTurn: flag.optional().describe("It is the holder's turn; outside a fight this is taken on trust"),
});
export type When = z.output<typeof whenSchema>;

/** The conditions that any check can answer before its dice are rolled. */
export const TRAIT_CONDITIONS = ["kind", "ability", "skill", "weapon", "proficient", "ranged", "spell"] as const;

export interface Traits {
  kind: Kind;
  name: string;
  ability: Ability | null;
  proficient: boolean;
  ranged: boolean;
  spell: boolean;
}

/** What is known of a moment. Whatever is left out is not known yet, and so rules nothing out. */
export interface Moment {
  /** Null where no check led to it. */
  traits?: Traits | null;
  roll?: number | null;
  outcome?: Outcome | null;
  critical?: Outcome | null;
  dying?: boolean;
}

export interface Holder {
  sheet: { role?: (typeof ROLES)[number] };
  ownTurn?: boolean;
}

function agrees<T>(wanted: T | undefined, known: T | null | undefined): boolean {
  return wanted === undefined || known === undefined || wanted === known;
}

function fitsTraits(when: When, traits: Traits | null): boolean {
  if (!traits) return TRAIT_CONDITIONS.every((key) => when[key] === undefined);
  if (when.kind && !when.kind.includes(traits.kind)) return false;
  if (when.ability && !(traits.ability && when.ability.includes(traits.ability))) return false;
  if (when.skill && !when.skill.some((skill) => sameName(skill, traits.name))) return false;
  if (when.weapon && !when.weapon.some((weapon) => sameName(weapon, traits.name))) return false;
  return (
    agrees(when.proficient, traits.proficient) && agrees(when.ranged, traits.ranged) && agrees(when.spell, traits.spell)
  );
}

export function fits(when: When, moment: Moment, holder: Holder): boolean {
  if (moment.traits !== undefined && !fitsTraits(when, moment.traits)) return false;
  if (when.roll && moment.roll !== undefined && !when.roll.includes(moment.roll ?? 0)) return false;
  if (when.role && !when.role.includes(holder.sheet.role ?? "pc")) return false;
  return (
    agrees(when.outcome, moment.outcome) &&
    agrees(when.critical, moment.critical) &&
    agrees(when.dying, moment.dying) &&
    agrees(when.ownTurn, holder.ownTurn)
  );
}

/** Whether any of the alternatives fits. A rule with none always applies. */
export function applies(alternatives: readonly When[], moment: Moment, holder: Holder): boolean {
  for (const when of alternatives) if (fits(when, moment, holder)) return true;
  return alternatives.length === 0;
}
