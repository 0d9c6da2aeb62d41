import { ABILITIES, ABILITY_NAMES } from "../abilities.ts";
import type { When } from "../conditions.ts";
import type { CheckDie } from "../die.ts";
import { facesText, formulaText, joined, kindsText, ROLE_NAMES } from "./phrases.ts";

/* A rule's "when", in words. */

type Wording = { [Key in keyof Required<When>]: (value: NonNullable<When[Key]>, die: CheckDie) => string };

const either = (yes: string, no: string) => (value: boolean) => (value ? yes : no);
const oneOf = (before: string) => (names: readonly string[]) => `${before} ${joined(names, "or")}`;

const WORDS: Wording = {
  kind: (kinds) => `on ${kindsText(kinds)}`,
  skill: oneOf("for"),
  ability: (all) =>
    all.length === ABILITIES.length
      ? "with an ability"
      : `with ${joined(
          all.map((each) => ABILITY_NAMES[each]),
          "or",
        )}`,
  weapon: oneOf("with"),
  property: (names) => `with the property ${joined(names, "or")}`,
  against: oneOf("against"),
  magical: either("if magical", "if not magical"),
  half: either("for half damage", "not for half damage"),
  proficient: either("with proficiency", "without proficiency"),
  expertise: either("with expertise", "without expertise"),
  ranged: either("at range", "in melee"),
  spell: either("with a spell", "without a spell"),
  mode: (modes) =>
    `rolled ${joined(
      modes.map((mode) => (mode === "normal" ? "normally" : `with ${mode}`)),
      "or",
    )}`,
  roll: (faces, die) => `on a roll of ${facesText(faces, die)}`,
  degree: oneOf("on a result of"),
  outcome: (outcome) => `on a ${outcome}`,
  critical: (outcome) => `on a critical ${outcome}`,
  dying: either("while at 0 hit points", "while above 0 hit points"),
  outright: either("if it would kill outright", "if it would not kill outright"),
  damageType: (types) => `for ${joined(types, "or")} damage`,
  dealt: either("if you dealt it", "if someone else dealt it"),
  giver: either("against whoever gave you this", "against anyone but whoever gave you this"),
  role: (roles) => `for ${joined(roles.map((role) => ROLE_NAMES[role]))}`,
  ownTurn: either("on your own turn", "outside your own turn"),
  has: oneOf("while you have"),
  bloodied: either("while at half your hit points or fewer", "while above half your hit points"),
  if: (comparison) => `if ${formulaText(comparison)}`,
  unless: (exceptions, die) => `but not ${whenText([exceptions].flat(), die)}`,
};

function partText<Key extends keyof When>(key: Key, when: When, die: CheckDie): string[] {
  const value = when[key];
  return value === undefined ? [] : [(WORDS[key] as Wording[Key])(value as never, die)];
}

export function whenText(alternatives: readonly When[], die: CheckDie): string {
  const keys = Object.keys(WORDS) as (keyof When)[];
  return alternatives.map((when) => keys.flatMap((key) => partText(key, when, die)).join(" ")).join(", or ");
}
