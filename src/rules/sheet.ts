import * as z from "zod";
import { ABILITY_ALIASES, TIERS } from "./abilities.ts";
import { ability, ROLES } from "./conditions.ts";
import { parseDamage, parseDefence } from "./damage.ts";
import { type NamedWrittenAction, namedActionSchema, namedEffectSchema, poolSchema } from "./effect.ts";
import {
  choice,
  decimal,
  entries,
  flag,
  isRecord,
  keyForm,
  keys,
  list,
  modifier,
  name,
  numeric,
  readable,
  text,
  whole,
} from "./fields.ts";
import { deedShape } from "./operations.ts";
import { readActionLine, withMultiattacks } from "./prose/actions.ts";
import { readWeapon } from "./weapons.ts";

/** Text with a sign, such as "+3", is a modifier, and stands for the lowest score that gives it. */
function asScore(input: unknown): unknown {
  const value = numeric(input);
  return typeof input === "string" && typeof value === "number" && /^\s*[^\d\s]/.test(input) ? 10 + 2 * value : input;
}

const score = z.preprocess(asScore, whole(0, 100)).optional();
const durability = whole(0, 100).optional();
const defences = list(readable(parseDefence)).optional();

export const weaponSchema = keys({
  name,
  damage: readable(parseDamage).optional().describe('Such as "1d8 slashing + 1d6 fire"'),
  bonus: modifier.optional().describe("Added to attacks and damage with it"),
  magical: flag.optional().describe("True by default for a weapon with a bonus"),
  material: choice(["silvered", "adamantine"], { silver: "silvered" }).optional(),
  ranged: flag.optional(),
  finesse: flag.optional(),
  spell: flag.optional().describe("It is a spell attack"),
  ability: ability.optional(),
  toHit: modifier.optional().describe("A printed total; the damage is then taken as printed too"),
  modifier: choice(TIERS).optional().describe("Which modifier a monster attacks with"),
  durability,
  properties: list(name, 20).optional().describe('Such as "heavy"; those of an SRD weapon are known'),
  rider: deedShape.rider.describe("What else follows a hit, such as a save"),
  text: text(1000).optional().describe("What else a hit does, which is left to the GM"),
});
export type Weapon = z.output<typeof weaponSchema>;

/** YAML takes the colon in "Howl: DC 12 Wisdom save" for a key's. */
function asLine(input: unknown): unknown {
  const [only, other] = isRecord(input) ? Object.entries(input) : [];
  return only && !other && typeof only[1] === "string" && keyForm(only[0]) !== "name" ? only.join(": ") : input;
}

const actionLine = z.preprocess(
  asLine,
  z
    .union([
      namedActionSchema,
      readable(readActionLine, 2000).transform(
        (line): NamedWrittenAction => namedActionSchema.parse(readActionLine(line)),
      ),
    ])
    .meta({ orLine: true }),
);

const gearSchema = keys({
  name: name.optional(),
  ac: whole(0, 100).optional().describe("The part of the sheet's AC that is lost with it"),
  durability,
});

export const sheetShape = {
  $schema: z.string().optional(),
  name,
  role: choice(ROLES).optional().describe("pc unless given"),
  class: name.optional(),
  classes: entries(whole(1, 100)).optional().describe("Each class with its level, for someone who has several"),
  level: whole(0, 100).optional(),
  proficiency: whole(0, 100).optional().describe("The proficiency bonus, if not by level"),
  abilities: keys(
    { str: score, dex: score, con: score, int: score, wis: score, cha: score },
    ABILITY_ALIASES,
  ).optional(),
  proficient: list(name).optional().describe("Skills, tools, saves, weapons, abilities and fields"),
  expertise: list(name).optional(),
  checks: entries(modifier).optional().describe("Printed totals, which win over the formula"),
  ac: whole(0, 1000).optional(),
  hp: whole(1, 1_000_000).optional().describe("The maximum; leave out to keep hit points on paper"),
  hitDice: text(100)
    .refine(
      (dice) => /^\d{0,3}d[1-9]\d{0,2}(\s*\+\s*\d{1,3}d[1-9]\d{0,2})*$/i.test(dice),
      'Write hit dice like "5d10" or "3d10 + 2d6".',
    )
    .optional()
    .describe('"5d10", or "d10" for one a level'),
  inspiration: whole(0, 100).optional(),
  destiny: name.optional(),
  exhaustion: whole(0, 100).optional(),
  spellcasting: ability.optional(),
  spellSaveDc: modifier.optional(),
  slots: list(whole(0, 100), 9).optional().describe("Spell slots of each level, from the first"),
  weapons: list(
    z.union([weaponSchema, readable(readWeapon).transform((line): Weapon => weaponSchema.parse(readWeapon(line)))]),
  ).optional(),
  armor: gearSchema.optional(),
  shield: gearSchema.optional(),
  resists: defences,
  immune: defences.describe("Kinds of damage, and conditions"),
  vulnerable: defences,
  effects: list(z.union([name, namedEffectSchema])).optional(),
  spells: list(z.union([name, namedActionSchema])).optional(),
  actions: list(actionLine).optional(),
  pools: entries(poolSchema).optional().describe("Named counts that effects can cost"),
  hd: decimal(0, 1000).optional().describe("A monster's hit dice, for its three modifiers"),
  weak: modifier.optional(),
  normal: modifier.optional(),
  strong: modifier.optional(),
  resistance: z
    .union([choice(TIERS), modifier])
    .optional()
    .describe("A monster's defence against magic attacks"),
  notes: text(10_000).optional(),
};

export const SHEET_ALIASES = { armour: "armor", armorclass: "ac", armourclass: "ac", hitpoints: "hp" } as const;

export const sheetSchema = keys(sheetShape, SHEET_ALIASES).overwrite((written) => {
  const { classes, level, actions, weapons = [] } = written;
  const sheet = actions?.some(({ attacks }) => attacks?.length === 0)
    ? { ...written, actions: withMultiattacks(actions, weapons) }
    : written;
  return classes && level === undefined
    ? { ...sheet, level: Object.values(classes).reduce((sum, each) => sum + each, 0) }
    : sheet;
});
export type Sheet = z.output<typeof sheetSchema>;

/** A sheet as a program may write it: our keys, with values as forgiving as in a file. */
export type SheetInput = { name: string } & { [Key in keyof Omit<Sheet, "name">]?: unknown };
