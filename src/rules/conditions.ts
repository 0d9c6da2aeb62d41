import * as z from "zod";
import { sameName } from "../base/names.ts";
import { withReferences } from "../dice/references.ts";
import { ABILITIES, ABILITY_ALIASES, type Ability } from "./abilities.ts";
import { isTrue, sidesOf } from "./comparison.ts";
import type { CheckDie } from "./die.ts";
import { D20, MOST_FACES, shows } from "./die.ts";
import { choice, flag, keys, list, name, readable, whole } from "./fields.ts";

/* The "when" of a rule. */

export const KINDS = ["skill", "save", "attack"] as const;
export type Kind = (typeof KINDS)[number];
export const OUTCOMES = ["success", "failure"] as const;
export type Outcome = (typeof OUTCOMES)[number];
export const ROLES = ["pc", "henchman", "npc", "monster"] as const;

export const INITIATIVE = "Initiative";
export const DEATH_SAVE = "death save";
export const CONCENTRATION = "Concentration";
/** S5: checks that are no skill or ability's own, and that a sheet and a rule can still name. */
export const OWN_CHECKS: readonly string[] = [INITIATIVE, DEATH_SAVE, CONCENTRATION];
export const MODES = ["normal", "advantage", "disadvantage"] as const;
export type Mode = (typeof MODES)[number];

export const ability = choice(ABILITIES, ABILITY_ALIASES);
export const outcome = choice(OUTCOMES);
export const face = whole(1, MOST_FACES);
export const kind = choice(
  KINDS,
  { "skill check": "skill", "saving throw": "save", "attack roll": "attack" },
  { check: '"check" is ambiguous: saves and attacks are checks too. Write "skill", or [skill, save, attack].' },
);

const conditionShape = {
  kind: list(kind).optional(),
  ability: list(ability).optional(),
  skill: list(name).optional().describe("Skills, tools or fields"),
  weapon: list(name).optional().describe("Weapons or spells, by name"),
  property: list(name).optional().describe('One that the weapon or spell has, such as "finesse" or "cantrip"'),
  against: list(name).optional().describe("Conditions or types of damage that a save is against"),
  magical: flag.optional().describe("A magical attack, or a save against magic"),
  half: flag.optional().describe("A save for half damage"),
  proficient: flag.optional(),
  expertise: flag.optional().describe("The sheet lists it under expertise"),
  ranged: flag.optional(),
  spell: flag.optional().describe("Spell attacks, and saves against a caster"),
  roll: list(face).optional().describe("Faces of the kept d20"),
  degree: list(name).optional().describe("Degrees of success, by name"),
  mode: list(choice(MODES)).optional().describe("How the d20s were rolled"),
  outcome: outcome.optional(),
  critical: outcome.optional(),
  dying: flag.optional().describe("The damage fell on someone already at 0 hit points"),
  outright: flag.optional().describe("The damage is enough to kill outright"),
  role: list(choice(ROLES)).optional().describe("The holder's"),
  ownTurn: flag.optional().describe("It is the holder's turn; outside a fight this is taken on trust"),
  damageType: list(name).optional().describe("The damage is at least partly of one of these"),
  dealt: flag.optional().describe("It is the holder who deals the damage"),
  giver: flag.optional().describe("The other party is the one who gave the holder this effect"),
  has: list(name).optional().describe("The holder has one of these effects or conditions"),
  bloodied: flag.optional().describe("The holder has half their hit points or fewer"),
  if: readable(sidesOf).optional().describe('A comparison, such as "@damage >= @maxhp / 2"'),
};

const whenKeys = () =>
  keys({
    ...conditionShape,
    unless: z
      .union([keys(conditionShape), z.array(keys(conditionShape)).max(20)])
      .optional()
      .describe("Conditions that rule it out"),
  });
export const whenSchema: z.ZodType<When> = z.lazy(whenKeys);
export interface When extends z.output<ReturnType<typeof whenKeys>> {}

/** The conditions that any check can answer before its dice are rolled. */
export const TRAIT_CONDITIONS = [
  "kind",
  "ability",
  "skill",
  "weapon",
  "proficient",
  "expertise",
  "ranged",
  "spell",
  "property",
  "against",
  "magical",
  "half",
] as const;

export interface Traits {
  kind: Kind;
  name: string;
  ability: Ability | null;
  proficient: boolean;
  expertise?: boolean;
  ranged: boolean;
  spell: boolean;
  properties?: readonly string[];
  against?: readonly string[];
  magical?: boolean;
  half?: boolean;
}

/** What is known of a moment. Whatever is left out is not known yet, and so rules nothing out. */
export interface Moment {
  /** Null where no check led to it. */
  traits?: Traits | null;
  roll?: number | null;
  /** What the roll was made with, if not a d20. */
  die?: CheckDie;
  degree?: string | null;
  margin?: number | null;
  damage?: number | null;
  /** What was left of the damage at 0 hit points. */
  excess?: number | null;
  outcome?: Outcome | null;
  critical?: Outcome | null;
  dying?: boolean;
  outright?: boolean;
  mode?: Mode | null;
  damageTypes?: readonly string[];
  dealt?: boolean;
  giver?: boolean;
}

export interface Holder {
  sheet: { role?: (typeof ROLES)[number] };
  ownTurn?: boolean;
  bloodied?: boolean;
  effects?: readonly { name: string; given: boolean; written: { incapacitated?: boolean } }[];
}

function agrees<T>(wanted: T | undefined, known: T | null | undefined): boolean {
  return wanted === undefined || known === undefined || wanted === known;
}

function overlaps(wanted: readonly string[] | undefined, known: readonly string[] = []): boolean {
  return !wanted || wanted.some((each) => known.some((other) => sameName(each, other)));
}

function hasEffect({ effects = [] }: Holder, wanted: string): boolean {
  const byState = sameName(wanted, "incapacitated");
  return effects.some(
    ({ name, given, written }) => (given && sameName(name, wanted)) || (byState && written.incapacitated),
  );
}

function fitsTraits(when: When, traits: Traits | null): boolean {
  if (!traits) return TRAIT_CONDITIONS.every((key) => when[key] === undefined);
  if (when.kind && !when.kind.includes(traits.kind)) return false;
  if (when.ability && !(traits.ability && when.ability.includes(traits.ability))) return false;
  if (when.skill && !when.skill.some((skill) => sameName(skill, traits.name))) return false;
  if (when.weapon && !when.weapon.some((weapon) => sameName(weapon, traits.name))) return false;
  if (!overlaps(when.property, traits.properties) || !overlaps(when.against, traits.against)) return false;
  if (!agrees(when.expertise, traits.expertise ?? false)) return false;
  if (!agrees(when.magical, traits.magical ?? false) || !agrees(when.half, traits.half ?? false)) return false;
  return (
    agrees(when.proficient, traits.proficient) && agrees(when.ranged, traits.ranged) && agrees(when.spell, traits.spell)
  );
}

/** Where no check led to a moment, no condition on one is met. */
export const NO_CHECK: Moment = {
  traits: null,
  roll: null,
  degree: null,
  margin: null,
  outcome: null,
  critical: null,
  mode: null,
};

const NOTHING_YET: Moment = {
  ...NO_CHECK,
  damage: null,
  excess: null,
  damageTypes: [],
  dying: false,
  outright: false,
  dealt: false,
};

export function exceptionsIn({ unless = [] }: When): When[] {
  return [unless].flat();
}

/** Only what is already known can rule something out. */
function isRuledOut(when: When, moment: Moment, holder: Holder): boolean {
  const known = { ...NOTHING_YET, ...moment, giver: moment.giver ?? false };
  return exceptionsIn(when).some((exception) =>
    fits(exception, known, { ...holder, ownTurn: holder.ownTurn ?? false }),
  );
}

/** A check with no DC has no margin, and so meets no comparison of one. */
function compares(comparison: string, { margin, damage, excess }: Moment): boolean {
  const numbers = Object.entries({ margin, damage, excess }).filter(([name]) =>
    comparison.toLowerCase().includes(`@${name}`),
  );
  if (numbers.some(([, value]) => value === null)) return false;
  const filled = withReferences(
    comparison,
    Object.fromEntries(numbers.flatMap(([name, value]) => (typeof value === "number" ? [[name, value]] : []))),
  );
  return filled.includes("@") || isTrue(filled);
}

export function fits(when: When, moment: Moment, holder: Holder): boolean {
  if (moment.traits !== undefined && !fitsTraits(when, moment.traits)) return false;
  if (when.roll && moment.roll !== undefined && !(moment.roll && shows(moment.die ?? D20, when.roll, moment.roll)))
    return false;
  if (when.degree && moment.degree !== undefined && !overlaps(when.degree, [moment.degree ?? ""])) return false;
  if (when.if && !compares(when.if, moment)) return false;
  if (when.role && !when.role.includes(holder.sheet.role ?? "pc")) return false;
  if (when.mode && moment.mode !== undefined && !when.mode.some((mode) => mode === moment.mode)) return false;
  if (moment.damageTypes && !overlaps(when.damageType, moment.damageTypes)) return false;
  if (when.has && !when.has.some((effect) => hasEffect(holder, effect))) return false;
  if (when.unless && isRuledOut(when, moment, holder)) return false;
  return (
    agrees(when.dealt, moment.dealt) &&
    agrees(when.giver, moment.giver) &&
    agrees(when.bloodied, holder.bloodied) &&
    agrees(when.outcome, moment.outcome) &&
    agrees(when.critical, moment.critical) &&
    agrees(when.dying, moment.dying) &&
    agrees(when.outright, moment.outright) &&
    agrees(when.ownTurn, holder.ownTurn)
  );
}

/** Whether any of the alternatives fits. A rule with none always applies. */
export function applies(alternatives: readonly When[], moment: Moment, holder: Holder): boolean {
  for (const when of alternatives) if (fits(when, moment, holder)) return true;
  return alternatives.length === 0;
}
