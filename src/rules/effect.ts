import * as z from "zod";
import { parse } from "../dice/parse.ts";
import { ability, face, outcome, ROLES, whenSchema } from "./conditions.ts";
import { parseDamage } from "./damage.ts";
import { formula, rounds, until } from "./deed.ts";
import { totalsOn } from "./die.ts";
import { choice, decimal, entries, flag, keys, list, modifier, name, readable, text, whole } from "./fields.ts";
import { deedSchema, deedShape, operationSchema } from "./operations.ts";

/* An effect as it is written. kinds.ts reads it into the rules that the engine runs.
 * The types are interfaces, since those that are only inferred grow too large to declare. The schemas
 * are lazy, since most sheets use none of them, and they would make compiling a sheet's take seconds. */

/** Steps 2, 4, 6 and 8 of a check (C3). */
export const CHECK_STEPS = ["before-roll", "reroll", "after-roll", "after-failure"] as const;
export type CheckStep = (typeof CHECK_STEPS)[number];
/** The moments at which something has happened, and may set off a trigger. */
const EVENTS = [
  "checked",
  "damaged",
  "dropped",
  "turn-start",
  "turn-end",
  "fight-start",
  "short-rest",
  "long-rest",
] as const;
export const WINDOWS = [...CHECK_STEPS, "hit", "before-damage", "dropping", "casting", ...EVENTS] as const;
export type Window = (typeof WINDOWS)[number];

export function isCheckStep(window: Window): window is CheckStep {
  return window === "before-roll" || window === "reroll" || window === "after-roll" || window === "after-failure";
}

const NAMED_ACTIONS = [
  "cast-without-slot",
  "cast-again",
  "spend-hit-dice",
  "take-the-blow",
  "sacrifice-shield",
  "stay-at-1",
  "carry-to-safety",
] as const;
export type NamedAction = (typeof NAMED_ACTIONS)[number];

const refillTime = choice(["long-rest", "short-rest", "own-turn", "any-turn", "fight", "level", "never"], {
  scene: "fight",
});

const refillShape = {
  refill: refillTime.optional().describe("When it is full again; on a long rest unless given"),
  recharge: whole(2, 6).optional().describe("It refills if a d6 shows at least this when its owner's turn begins"),
  shortRest: whole(1, 1000).optional().describe("How much of it a short rest gives back"),
};

export const poolSchema = keys({
  max: readable(parse).describe('A number, or a formula such as "@prof"'),
  ...refillShape,
  starts: choice(["full", "empty"]).optional().describe("One that starts empty is earned, and no rest fills it"),
  empties: refillTime.optional().describe("It is a counter, which starts empty and is empty again at this time"),
  party: flag.optional().describe("The players' characters share it"),
  everyone: flag.optional().describe("The players' characters and the GM's share it"),
  role: list(choice(ROLES)).optional().describe("Who has it; everyone unless given"),
});
export type WrittenPool = z.output<typeof poolSchema>;

export const wins = choice(["high", "low"]).describe("With low, the result must be at or under the DC");
export const HIDDEN = ["roll", "dc", "nothing"] as const;

const clauseShape = {
  source: name.optional().describe("What it counts as when sources are compared; the effect's name unless given"),
  when: z
    .union([whenSchema, z.array(whenSchema).min(1).max(20)])
    .optional()
    .describe("Every condition given must hold; of a list, any one"),
  affects: list(choice(["self", "ally", "enemy", "attacker"]))
    .optional()
    .describe("Whose checks it touches; the holder's own unless given"),
  aura: flag.optional().describe("It reaches the holder and every ally, while the holder is conscious"),
  advantage: flag.optional(),
  noAdvantage: flag.optional().describe("No source of advantage counts"),
  disadvantage: flag.optional(),
  advantageDice: whole(2, 10).optional().describe("How many d20s advantage rolls"),
  bonus: z
    .union([modifier, readable(parse)])
    .optional()
    .describe("A number or dice added to the result"),
  dc: z.union([modifier, formula]).optional().describe("Added to the DC or Armor Class"),
  setDc: formula.optional().describe('The DC is this, in place of any other; such as "@score"'),
  noModifiers: flag.optional().describe("Nothing is added to the roll"),
  die: readable(totalsOn).optional().describe("In place of the check's die"),
  wins: wins.optional(),
  climbs: name.optional().describe("It is a source on this ladder"),
  hides: choice(HIDDEN).optional().describe("What players do not see of the check, which counts at once all the same"),
  leastAc: formula.optional().describe("The Armor Class is at least this"),
  damage: readable(parseDamage).optional().describe("Added to an attack's damage"),
  weaponDice: formula
    .optional()
    .describe('In place of the weapon\'s dice, such as "(@count)d(@die)r<3" or "max(@dice, @dice)"'),
  magical: flag.optional().describe("The attack is magical"),
  power: formula.optional().describe("Added once to the damage of the holder's action"),
  healing: formula.optional().describe("Added to the healing of the holder's action"),
  actionDice: formula.optional().describe("In place of the damage dice of the holder's action that is no attack"),
  healingDice: formula.optional().describe("In place of the dice that the holder's action heals by"),
  halfAnyway: flag.optional().describe("The holder's action deals half damage on a miss or a successful save"),
  ability: z
    .union([ability, list(z.union([ability, choice(["spell"])]), 7)])
    .optional()
    .describe("Used in place of the usual ability; of a list, the best"),
  proficiency: decimal(0, 4).optional().describe("Multiplies the proficiency bonus: 0, 0.5 or 2"),
  reroll: keys({
    faces: list(face).optional().describe("Only d20s that show one of these"),
    lock: flag.optional().describe("The new face must be used"),
    once: flag.optional().describe("At most one die in a check"),
  }).optional(),
  floor: face.optional().describe("A lower roll counts as this in the result"),
  least: formula.optional().describe("A lower result counts as this"),
  criticalFrom: whole(2, 20).optional(),
  failsUpTo: whole(1, 19).optional().describe("A roll this low is a critical failure"),
  confirm: list(outcome)
    .optional()
    .describe("These criticals count only if the check, rolled again, ends the same way"),
  noCritical: flag.optional().describe("A critical success is an ordinary one"),
  hitsAreCritical: flag.optional(),
  fail: flag.optional().describe("The check fails whatever the result"),
  resists: list(name).optional(),
  immune: list(name).optional().describe("Kinds of damage, and conditions"),
  vulnerable: list(name).optional(),
  share: decimal(0, 10).optional().describe("The part of the damage that is taken, such as 0.5 or 2"),
  reduce: formula.optional().describe("Taken from the damage"),
  moreHp: formula.optional().describe("Added to the hit point maximum, and to the hit points when it is given"),
  halfHp: flag.optional().describe("Halves the hit point maximum"),
  on: choice(EVENTS).optional().describe("The moment that sets it off"),
  does: list(operationSchema, 20).optional().describe("What then happens, in order"),
};

/** A part of an effect that nobody chooses: it stands, or it is a trigger. */
const clauseKeys = () => keys(clauseShape);
export const clauseSchema: z.ZodType<Clause> = z.lazy(clauseKeys);
export interface Clause extends z.output<ReturnType<typeof clauseKeys>> {}

const count = (most: number) => z.union([whole(1, most), formula]);

/** What it takes to use something. */
const priceShape = {
  cost: z
    .union([whole(0, 100), choice(["spell level"]), entries(z.union([whole(1, 1000), choice(["any"])]))])
    .optional()
    .describe('Charges of inspiration, or an amount of each pool. "slot" is one of at least that level'),
  uses: count(100).optional().describe("A granted effect then ends; a sheet's returns after a long rest"),
  ...refillShape,
  reaction: flag.optional().describe("Takes the holder's reaction"),
};

const spellShape = {
  level: whole(0, 9)
    .optional()
    .describe('It is a spell of this level, and takes a slot unless it has a "cost" or "uses"'),
  school: name.optional(),
  concentration: flag.optional(),
  sustained: flag.optional().describe("While it lasts, it can be used again for nothing"),
  choices: entries(deedSchema)
    .optional()
    .describe("Ways to use it, each with the keys that differ; the first is usual"),
};

const partShape = {
  text: text(1000).optional(),
  ...clauseShape,
  also: list(clauseSchema, 20).optional().describe("More standing clauses and triggers"),
  offer: choice(WINDOWS).optional().describe("The window in which the holder may take it"),
  automatic: choice(WINDOWS).optional().describe("The window in which it is taken without asking"),
  ...priceShape,
  ...spellShape,
  act: deedSchema.optional().describe("It is an action that does this"),
  includes: list(name, 20).optional().describe("Other effects or features that come with it"),
  setRoll: z.union([face, formula]).optional(),
  extraDie: z
    .union([flag, choice(["lower", "new"])])
    .optional()
    .describe("Roll one more d20 and use the higher; or the lower, or the new one"),
  succeed: flag.optional(),
  redirect: flag.optional().describe("The holder takes the damage in its target's place"),
  prevent: flag.optional().describe("The damage is stopped"),
  stayAt: whole(1, 1_000_000).optional().describe("Hit points kept in place of dropping to 0"),
  waive: choice(["slot", "limit"]).optional().describe("A spell needs no slot, or may pass the limit for a turn"),
  action: choice(NAMED_ACTIONS).optional().describe("The short way to write one of the stock options"),
  grants: name.optional().describe("An effect that buying this gives"),
  exhaustion: whole(1, 10).optional().describe("Levels gained on buying it, or when a lasting effect ends"),
  rounds: rounds.optional().describe("How long it lasts; ten rounds to the minute"),
  until: until.optional().describe("What ends it: a turn, a rest, damage or being incapacitated"),
  fightsOn: flag.optional().describe("Conscious down to minus the maximum; death waits until it ends"),
  freeCasting: flag.optional().describe("No limit on spells in a turn"),
  incapacitated: flag.optional().describe("Cannot react or help others"),
  noReactions: flag.optional(),
  moreTargets: whole(1, 100).optional().describe("The holder's next spell has this many more targets, and ends this"),
  outOfAuras: flag.optional().describe("No ally's aura reaches the holder"),
};

const partSchema = keys(partShape);

const effectShape = {
  ...partShape,
  class: name.optional().describe("@level, and the levels below, are the holder's in this class"),
  levels: entries(partSchema)
    .refine((levels) => Object.keys(levels).every((level) => /^[1-9]\d*$/.test(level)), "Levels are numbers from 1.")
    .optional()
    .describe("Keys that change from each level on"),
  ifHas: entries(partSchema)
    .optional()
    .describe("Keys that change for a sheet that has one of these features or classes"),
};

const effectKeys = () => keys(effectShape);
export const effectSchema: z.ZodType<WrittenEffect> = z.lazy(effectKeys);
export interface WrittenEffect extends z.output<ReturnType<typeof effectKeys>> {}

export const namedEffectSchema: z.ZodType<WrittenEffect & { name: string }> = z.lazy(() =>
  keys({ name, ...effectShape }),
);

const actionShape = { text: partShape.text, ...priceShape, ...spellShape, ...deedShape };

const actionKeys = () => keys(actionShape);
export const actionSchema: z.ZodType<WrittenAction> = z.lazy(actionKeys);
export interface WrittenAction extends z.output<ReturnType<typeof actionKeys>> {}

const namedActionKeys = () =>
  keys({
    name,
    like: name.optional().describe("A spell whose keys it has, unless it gives its own"),
    ...actionShape,
  });
export const namedActionSchema: z.ZodType<NamedWrittenAction> = z.lazy(namedActionKeys);
export interface NamedWrittenAction extends z.output<ReturnType<typeof namedActionKeys>> {}

/** A spell is an action, or an offer as Shield is. */
export const spellSchema = z.union([actionSchema, effectSchema]);
