import * as z from "zod";
import { parse } from "../dice/parse.ts";
import { outcome } from "./conditions.ts";
import { parseDamage } from "./damage.ts";
import { deedShapeOf, formula, rounds, until } from "./deed.ts";
import { choice, entries, flag, keys, list, name, readable, text, whole } from "./fields.ts";

/* The "does" of a rule: how each operation is written. resolve/operations.ts carries them out. */

/** `{ ki: 2 }`, or a pool's name for one of it. */
const amounts = z.union([name.transform((pool) => ({ [pool]: 1 })), entries(z.union([whole(1, 1000), formula]))]);
const item = choice(["weapon", "armor", "shield"], { armour: "armor" });

const PLAIN_OPERATIONS = {
  damage: readable(parseDamage).describe('Such as "2d6 fire"'),
  heal: formula,
  temp: formula.describe("Temporary hit points"),
  stabilise: flag.describe("Someone dying becomes stable"),
  raise: whole(1, 1_000_000).describe("Someone dead comes back with this many hit points"),
  narrow: name.describe("An effect that from now on is only for the skill just used"),
  revive: z.union([whole(1, 1_000_000), formula]).describe("Someone at 0 hit points comes back with this many"),
  stayUp: z.union([whole(1, 1_000_000), formula]).describe("The same, for someone who never went down"),
  deathSave: outcome.describe("Counts one, for someone who is dying"),
  kill: flag.describe("They die"),
  tell: text(1000).describe("Said to the table, under the rule's name"),
  exhaustion: z.union([whole(-10, 10), formula]).describe("Levels gained, or below zero lost"),
  grant: name.describe("An effect to give"),
  end: name.describe("An effect to end"),
  gain: amounts.describe("Added to pools"),
  lose: amounts.describe("Taken from pools, as far as they go"),
  table: name.describe("A table to roll on"),
  wear: item.describe("It loses durability"),
  destroy: item,
  hitDice: readable(parse).describe("Spend at most this many hit dice to heal"),
  carry: readable(parse).describe("Be carried to safety with this many companions"),
};

const QUALIFIERS = {
  to: choice(["holder", "other", "giver"]).optional().describe("The holder unless given, or in an action the target"),
  degree: list(name).optional().describe("Only if the check came to one of these degrees"),
  rounds: rounds.optional().describe('With "grant": how long, if not as the effect says'),
  until: until.optional().describe('With "grant": when it ends, if not as the effect says'),
  amount: formula.optional().describe('With "grant": rolled now, and known to the effect as @amount'),
};

/** A deed cannot hold another among its operations, so nothing nests without end. */
export const deedShape = deedShapeOf(keys({ ...z.object(PLAIN_OPERATIONS).partial().shape, ...QUALIFIERS }));
const deedKeys = () => keys(deedShape);
export const deedSchema: z.ZodType<Deed> = z.lazy(deedKeys);
export interface Deed extends z.output<ReturnType<typeof deedKeys>> {}

const OPERATIONS = {
  ...PLAIN_OPERATIONS,
  act: deedSchema.describe("An attack, a save or the like, as an action has it"),
};

export type OperationName = keyof typeof OPERATIONS;
export type OperationValues = { [Name in OperationName]: z.output<(typeof OPERATIONS)[Name]> };
export const OPERATION_NAMES = Object.keys(OPERATIONS) as OperationName[];

const operationKeys = () => keys({ ...z.object(OPERATIONS).partial().shape, ...QUALIFIERS });
export const operationSchema: z.ZodType<Operation> = z.lazy(operationKeys);

export interface Operation extends z.output<ReturnType<typeof operationKeys>> {}
