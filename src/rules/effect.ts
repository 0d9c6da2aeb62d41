import * as z from "zod";
import { parse } from "../dice/parse.ts";
import { ability, face, whenSchema } from "./conditions.ts";
import { parseDamage } from "./damage.ts";
import { choice, decimal, entries, flag, keys, list, modifier, name, readable, text, whole } from "./fields.ts";
import { operationSchema, rounds, until } from "./operations.ts";

/* An effect as it is written. kinds.ts reads it into the rules that the engine runs. */

/** Steps 2, 4, 6 and 8 of a check (C3). */
export const CHECK_STEPS = ["before-roll", "reroll", "after-roll", "after-failure"] as const;
export type CheckStep = (typeof CHECK_STEPS)[number];
/** The moments at which something has happened, and may set off a trigger. */
const EVENTS = ["checked", "damaged", "dropped", "turn-start", "turn-end"] as const;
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

const refillShape = {
  refill: choice(["long-rest", "short-rest", "own-turn", "any-turn", "never"])
    .optional()
    .describe("When it is full again; on a long rest unless given"),
  recharge: whole(2, 6).optional().describe("It refills if a d6 shows at least this when its owner's turn begins"),
};

export const poolSchema = keys({
  max: readable(parse).describe('A number, or a formula such as "@prof"'),
  ...refillShape,
  starts: choice(["full", "empty"]).optional().describe("One that starts empty is earned, and no rest fills it"),
  party: flag.optional().describe("The players' characters share it"),
});
export type WrittenPool = z.output<typeof poolSchema>;

const clauseShape = {
  source: name.optional().describe("What it counts as when sources are compared; the effect's name unless given"),
  when: z
    .union([whenSchema, z.array(whenSchema).min(1).max(20)])
    .optional()
    .describe("Every condition given must hold; of a list, any one"),
  affects: list(choice(["self", "ally", "enemy", "attacker"]))
    .optional()
    .describe("Whose checks it touches; the holder's own unless given"),
  advantage: flag.optional(),
  disadvantage: flag.optional(),
  advantageDice: whole(2, 10).optional().describe("How many d20s advantage rolls"),
  bonus: z
    .union([modifier, readable(parse)])
    .optional()
    .describe("A number or dice added to the result"),
  dc: modifier.optional().describe("Added to the DC or Armor Class"),
  damage: readable(parseDamage).optional().describe("Added to an attack's damage"),
  ability: ability.optional().describe("Used in place of the usual ability"),
  proficiency: decimal(0, 4).optional().describe("Multiplies the proficiency bonus: 0, 0.5 or 2"),
  reroll: keys({
    faces: list(face).optional().describe("Only d20s that show one of these"),
    lock: flag.optional().describe("The new face must be used"),
    once: flag.optional().describe("At most one die in a check"),
  }).optional(),
  floor: face.optional().describe("A lower roll counts as this in the result"),
  criticalFrom: whole(2, 20).optional(),
  hitsAreCritical: flag.optional(),
  fail: flag.optional().describe("The check fails whatever the result"),
  resists: list(name).optional(),
  halfHp: flag.optional().describe("Halves the hit point maximum"),
  on: choice(EVENTS).optional().describe("The moment that sets it off"),
  does: list(operationSchema, 20).optional().describe("What then happens, in order"),
};

/** A part of an effect that nobody chooses: it stands, or it is a trigger. */
export const clauseSchema = keys(clauseShape);
export type Clause = z.output<typeof clauseSchema>;

const effectShape = {
  text: text(1000).optional(),
  ...clauseShape,
  also: list(clauseSchema, 20).optional().describe("More standing clauses and triggers"),
  offer: choice(WINDOWS).optional().describe("The window in which the holder may take it"),
  automatic: choice(WINDOWS).optional().describe("The window in which it is taken without asking"),
  cost: z
    .union([whole(0, 100), choice(["spell level"]), entries(whole(1, 1000))])
    .optional()
    .describe("Charges of inspiration, or an amount of each pool"),
  uses: whole(1, 100).optional().describe("A granted effect then ends; a sheet's returns after a long rest"),
  ...refillShape,
  reaction: flag.optional().describe("Takes the holder's reaction"),
  setRoll: face.optional(),
  extraDie: flag.optional().describe("Roll one more d20 and use the higher"),
  succeed: flag.optional(),
  redirect: flag.optional().describe("The holder takes the damage in its target's place"),
  prevent: flag.optional().describe("The damage is stopped"),
  stayAt: whole(1, 1_000_000).optional().describe("Hit points kept in place of dropping to 0"),
  waive: choice(["slot", "limit"]).optional().describe("A spell needs no slot, or may pass the limit for a turn"),
  action: choice(NAMED_ACTIONS).optional().describe("The short way to write one of the stock options"),
  grants: name.optional().describe("An effect that buying this gives"),
  exhaustion: whole(1, 10).optional().describe("Levels gained on buying it, or when a lasting effect ends"),
  rounds: rounds.optional().describe("How long it lasts; ten rounds to the minute"),
  until: until.optional().describe("It ends with its holder's next turn, or a rest"),
  fightsOn: flag.optional().describe("Conscious down to minus the maximum; death waits until it ends"),
  freeCasting: flag.optional().describe("No limit on spells in a turn"),
  incapacitated: flag.optional().describe("Cannot react or help others"),
};

export const effectSchema = keys(effectShape);
export type WrittenEffect = z.output<typeof effectSchema>;

export const namedEffectSchema = keys({ name, ...effectShape });
