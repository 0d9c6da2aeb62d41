import * as z from "zod";
import { parse } from "../dice/parse.ts";
import { outcome } from "./conditions.ts";
import { parseDamage } from "./damage.ts";
import { choice, entries, keys, name, readable, whole } from "./fields.ts";

/* The "does" of a rule: how each operation is written. resolve/operations.ts carries them out. */

const UNTIL = ["turn-start", "turn-end", "short-rest", "long-rest"] as const;
export const until = choice(UNTIL);
export const rounds = whole(1, 1_000_000);

/** `{ ki: 2 }`, or a pool's name for one of it. */
const amounts = z.union([name.transform((pool) => ({ [pool]: 1 })), entries(whole(1, 1000))]);
const item = choice(["weapon", "armor", "shield"], { armour: "armor" });

const OPERATIONS = {
  damage: readable(parseDamage).describe('Such as "2d6 fire"'),
  heal: readable(parse),
  revive: whole(1, 1_000_000).describe("Someone at 0 hit points comes back with this many"),
  deathSave: outcome.describe("Counts one, for someone who is dying"),
  exhaustion: whole(1, 10).describe("Levels gained"),
  grant: name.describe("An effect to give"),
  end: name.describe("An effect to end"),
  gain: amounts.describe("Added to pools"),
  lose: amounts.describe("Taken from pools, as far as they go"),
  wear: item.describe("It loses durability"),
  destroy: item,
  hitDice: readable(parse).describe("Spend at most this many hit dice to heal"),
  carry: readable(parse).describe("Be carried to safety with this many companions"),
};

export type OperationName = keyof typeof OPERATIONS;
export type OperationValues = { [Name in OperationName]: z.output<(typeof OPERATIONS)[Name]> };
export const OPERATION_NAMES = Object.keys(OPERATIONS) as OperationName[];

export const operationSchema = keys({
  ...z.object(OPERATIONS).partial().shape,
  to: choice(["holder", "other"]).optional().describe("The holder unless given; or whoever else is involved"),
  rounds: rounds.optional().describe('With "grant": how long, if not as the effect says'),
  until: until.optional().describe('With "grant": when it ends, if not as the effect says'),
});
export type Operation = z.output<typeof operationSchema>;
