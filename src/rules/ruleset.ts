import * as z from "zod";
import { ability, kind, outcome, whenSchema } from "./conditions.ts";
import { formula } from "./deed.ts";
import { degreesSchema } from "./degrees.ts";
import { MOST_FACES, totalsOn } from "./die.ts";
import {
  actionSchema,
  clauseSchema,
  effectSchema,
  namedEffectSchema,
  poolSchema,
  spellSchema,
  wins,
} from "./effect.ts";
import { choice, decimal, entries, flag, keys, list, modifier, name, readable, text, whole } from "./fields.ts";
import { ladderSchema } from "./ladders.ts";
import { tableSchema } from "./tables.ts";

export const EDITIONS = ["5.1", "5.2"] as const;
export type Edition = (typeof EDITIONS)[number];

const tier = keys({ perHd: decimal(0, 10).optional(), plus: modifier.optional(), max: modifier.optional() });

const destinySchema = keys({
  source: text(1000).optional().describe("The deed that the GM confirms"),
  trigger: whenSchema.optional().describe("A check that earns a charge by itself"),
  feature: namedEffectSchema.optional().describe("Its inspiration feature"),
});
export type Destiny = z.output<typeof destinySchema>;

export const rulesetSchema = keys({
  $schema: z.string().optional(),
  extends: z
    .union([text(1000), z.array(text(1000)).max(50)])
    .optional()
    .describe("A built-in ruleset, stock house rules and other files"),
  name: name.default("house rules"),
  text: text(1000).optional(),
  die: readable(totalsOn).optional().describe("What a check rolls; a d20 unless given"),
  wins: wins.optional(),
  advantage: choice(["counted", "cancel", "stack"]).default("cancel").describe("How advantage meets disadvantage"),
  ladders: entries(ladderSchema).default({}).describe("What one, two or more sources of something come to"),
  degrees: list(degreesSchema, 3).optional().describe("Degrees of success"),
  dc: keys({
    default: modifier.optional().describe("The DC of a check that names none"),
    min: modifier.optional(),
    max: modifier.optional(),
    named: entries(modifier).default({}),
  }).prefault({}),
  critical: keys({
    success: list(kind).default([]).describe("Kinds of check on which a high roll always succeeds"),
    failure: list(kind).default([]).describe("Kinds of check on which a 1 always fails"),
    from: whole(2, MOST_FACES).default(20).describe("The lowest roll that is a critical success"),
    upTo: whole(1, MOST_FACES).optional().describe("The highest roll that is a critical failure; 1 unless given"),
    damage: formula.optional().describe("A critical hit's damage, from its @dice, their @max and its @bonus"),
    doubleDice: flag.default(false).describe("A critical hit rolls its damage dice twice"),
  }).prefault({}),
  proficiency: keys({
    base: whole(0, 20).default(2),
    levelsPerStep: whole(1, 100).default(4),
    adds: formula.optional().describe("What proficiency adds to a check; @prof unless given"),
    expertise: decimal(0, 4).optional().describe("How many times expertise adds it; twice unless given"),
    fields: flag.default(false).describe("Proficiencies are abilities and free-form fields"),
  }).prefault({}),
  skills: entries(ability).default({}),
  tools: entries(ability).default({}),
  contests: entries(name).default({}).describe("What each skill is usually opposed by, if not by itself"),
  contestTie: outcome.default("success").describe("What a tie is for the actor"),
  spells: keys({
    attack: name.default("spell attack").describe("What the game calls it"),
    against: choice(["ac", "defence"], { defense: "defence" }).default("ac"),
    ties: choice(["hit", "miss"]).default("hit"),
    saveBase: modifier.optional().describe("Spell save DC is this plus the magic modifier"),
    defenceBase: modifier.default(10),
    perTurn: whole(1, 100).optional().describe("Levelled spells in one turn"),
    classes: entries(ability).default({}).describe("Each class's spellcasting ability"),
  }).prefault({}),
  monsters: keys({ weak: tier.optional(), normal: tier.optional(), strong: tier.optional() })
    .prefault({})
    .describe("Modifiers from hit dice"),
  ride: keys({
    binds: choice(["nobody", "character", "party"]).default("nobody"),
    kinds: list(kind).default(["skill"]),
  })
    .prefault({})
    .describe("Let it Ride"),
  durability: keys({
    wear: whole(0, 100).default(0).describe("What a critical costs a weapon or armour"),
    max: whole(1, 100).default(5),
  }).prefault({}),
  inspiration: keys({
    cap: z.union([whole(0, 100), choice(["proficiency"]), formula]).default(0),
    party: flag.optional().describe("The players' characters share one pool of it"),
  }).prefault({}),
  dying: keys({
    saveDc: modifier.optional().describe("Switches death saves on"),
    saves: whole(1, 10).default(3).describe("Successes to be stable, or failures to die"),
    effect: name.optional().describe("What a character at 0 hit points has"),
    failuresUntil: choice(["short-rest", "long-rest"]).optional().describe("Failed saves count on until this rest"),
    outright: formula.optional().describe("Damage left over at 0 that kills; @maxhp unless given"),
    wakes: formula.optional().describe("Hours until someone stable has 1 hit point"),
  }).prefault({}),
  rests: keys({
    shortMinutes: whole(1, 100_000).optional().describe("How long a short rest takes; 60 unless given"),
    longHours: whole(1, 10_000).optional().describe("How long a long rest takes; 8 unless given"),
    hpRegained: decimal(0, 1).optional().describe("The share of the maximum that a long rest heals; all unless given"),
    exhaustionLost: whole(0, 100).optional().describe("Levels that a long rest takes away; 1 unless given"),
    hitDiceRegained: decimal(0, 1).default(0.5),
    hitDieLeast: whole(0, 100).default(0).describe("The least that a hit die heals"),
  }).prefault({}),
  exhaustion: keys({
    death: whole(1, 100).default(6),
    levels: entries(clauseSchema)
      .refine((levels) => Object.keys(levels).every((level) => /^[1-9]\d*$/.test(level)), "Levels are numbers from 1.")
      .default({})
      .describe("The highest level reached applies"),
  }).prefault({}),
  edition: z
    .preprocess(String, choice(EDITIONS))
    .default("5.1")
    .describe("Which SRD's features, spells and weapons sheets can name"),
  concentration: keys({
    dc: formula.default("max(10, floor(@damage / 2))").describe("Of the save to keep a spell up after @damage"),
  }).prefault({}),
  features: entries(effectSchema).default({}).describe("Features that sheets can name, beside the SRD's"),
  spellbook: entries(spellSchema).default({}).describe("Spells that sheets can name, beside the SRD's"),
  actions: entries(actionSchema).default({}).describe("What every character can do"),
  damageTypes: list(name).default([]),
  effects: entries(effectSchema).default({}),
  options: entries(effectSchema).default({}).describe("What every character can buy"),
  always: entries(clauseSchema).default({}).describe("What stands for every character"),
  tables: entries(tableSchema).default({}).describe("Random tables, which an operation can roll on"),
  triggers: entries(clauseSchema).default({}).describe("What happens to every character by itself"),
  pools: entries(poolSchema).default({}).describe("Named counts that every character, or the party, has"),
  destinies: entries(destinySchema).default({}),
});

export type Ruleset = z.output<typeof rulesetSchema>;
