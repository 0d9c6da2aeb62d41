import * as z from "zod";
import { parse } from "../dice/parse.ts";
import { ability } from "./conditions.ts";
import { parseDamage } from "./damage.ts";
import { choice, decimal, flag, keys, list, modifier, name, readable, whole } from "./fields.ts";

/* What an action does to its targets (A1), as it is written. resolve/acting carries it out. */

const UNTIL = [
  "turn-start",
  "turn-end",
  "giver-turn-start",
  "giver-turn-end",
  "short-rest",
  "long-rest",
  "damaged",
  "incapacitated",
  "unconscious",
  "giver-falls",
] as const;
export const until = list(choice(UNTIL), UNTIL.length);
export const rounds = whole(1, 1_000_000);
export const REPEATS = ["turn-start", "turn-end", "damaged"] as const;

/** Among `attacks`: whichever weapon is chosen. */
export const ANY_WEAPON = "any weapon";

export const SPELL_PROPERTIES: readonly string[] =
  "cantrip levelled abjuration conjuration divination enchantment evocation illusion necromancy transmutation".split(
    " ",
  );

/** Dice, a number, or a formula such as "8 + @prof + @con". */
export const formula = readable(parse);

/** `operation` is the schema of what it `does`, which is handed in since an operation can itself be a deed. */
export function deedShapeOf<Operation extends z.ZodType>(operation: Operation) {
  const result = {
    save: ability.optional().describe("Each target makes this save"),
    dc: z.union([modifier, formula]).optional().describe("The actor's spell save DC unless given"),
    damage: readable(parseDamage).optional().describe('Such as "8d6 fire"'),
    half: flag.optional().describe("Half the damage on a successful save, or on a miss"),
    magical: flag.optional().describe("True for a spell"),
    drain: decimal(0, 1).optional().describe("The share of the damage that heals the actor"),
    heal: formula.optional(),
    temp: formula.optional().describe("Temporary hit points"),
    effect: list(name, 10).optional().describe("Effects or conditions. Someone immune to the first gets none"),
    rounds: z.union([rounds, formula]).optional().describe("How long they last; ten rounds to the minute"),
    until: until.optional(),
    repeat: list(choice(REPEATS), 3).optional().describe("When the target saves again, to end them"),
    does: list(operation, 20).optional().describe("What else follows a hit or a failed save"),
    otherwise: list(operation, 20).optional().describe("What follows a miss or a successful save"),
  };
  const rider = z.lazy(() => keys(result));
  return {
    attack: choice(["melee", "ranged"]).optional().describe("A spell attack, unless there is a total to hit"),
    toHit: modifier.optional(),
    attacks: list(name, 50).optional().describe("The sheet's weapons and actions, each in turn"),
    check: name.optional().describe("The actor makes this check against the DC"),
    times: z
      .union([whole(1, 50), formula])
      .optional()
      .describe("How often it is done; the targets share them"),
    targets: z
      .union([choice(["self", "other"]), whole(1, 500), formula])
      .optional()
      .describe("The actor, one other, or at most how many"),
    ...result,
    rider: rider.optional().describe("What comes after a hit or a failed save, such as a further save"),
  };
}
