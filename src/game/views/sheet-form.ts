import * as z from "zod";
import { rememberFor } from "../../base/memo.ts";
import { own } from "../../base/names.ts";
import { capitalised } from "../../base/text.ts";
import { spellSaveDc } from "../../check/planning/target.ts";
import type { Total } from "../../check/totals.ts";
import { totalsOf } from "../../check/totals.ts";
import { newCharacter } from "../../resolve/character.ts";
import type { Id } from "../../resolve/steps.ts";
import { ABILITIES } from "../../rules/abilities.ts";
import type { Effect } from "../../rules/kinds.ts";
import { labelOf } from "../../rules/labels.ts";
import { lookup } from "../../rules/lookup.ts";
import { proficiencyBonus } from "../../rules/numbers.ts";
import type { Edition, Ruleset } from "../../rules/ruleset.ts";
import type { Sheet } from "../../rules/sheet.ts";
import { sheetShape } from "../../rules/sheet.ts";
import { SRD_CLASSES } from "../../rules/srd/classes.ts";
import { featureGroups } from "../../rules/srd/shelf.ts";
import { sheetOf } from "../../rules/verify-sheet.ts";
import { COMMON_WEAPONS } from "../../rules/weapons.ts";
import { dieIn } from "../../rules/words/checks.ts";
import { effectInShort } from "../../rules/words/effects.ts";
import { forbidGmsParts, refitted } from "../editing.ts";
import type { GameState, Seat } from "../state.ts";
import { summaryOf } from "./summary.ts";
/* What a form needs to make a sheet: its fields, what can be picked, and what a draft comes to. */

export interface Pickable {
  name: string;
  text: string;
  /** A spell's level, or the class or kind that a feature comes with. */
  group: string;
}

export interface SheetForm {
  edition: Edition;
  /** The sheet's plain numbers, with the ranges that its schema allows. */
  numbers: Record<string, { label: string; least: number; most: number }>;
  /** `counted`: slots and hit dice follow from the classes. */
  classes: { names: string[]; counted: boolean };
  /** What a sheet can be proficient in, by kind. */
  proficiencies: { title: string; names: string[]; expertise: boolean }[];
  weapons: string[];
  damageTypes: string[];
  features: Pickable[];
  spells: Pickable[];
}

function numbersOf(): SheetForm["numbers"] {
  const fields = Object.entries(sheetShape).flatMap(([key, schema]) => {
    const { type, minimum = 0, maximum = 0 } = z.toJSONSchema(schema, { unrepresentable: "any" });
    return type === "integer" || type === "number"
      ? [[key, { label: capitalised(labelOf(key)), least: minimum, most: maximum }]]
      : [];
  });
  return Object.fromEntries(fields);
}

export const sheetFormOf: (rules: Ruleset) => SheetForm = rememberFor((rules) => {
  const { features, spells, effects } = lookup(rules);
  const { edition, proficiency } = rules;
  const groups = featureGroups(edition);
  const pickable = (index: typeof spells, groupOf: (effect: Effect) => string): Pickable[] =>
    [...new Set(index.names.map((name) => index.get(name)))]
      .filter(({ given }) => !given)
      .map((effect) => ({
        name: effect.name,
        text: effectInShort(effect, dieIn(rules), (name) => effects.find(name)),
        group: groupOf(effect),
      }))
      .sort((a, b) => a.name.localeCompare(b.name, "en"));
  const abilities = ABILITIES.map((ability) => ability.toUpperCase());
  const trained = [
    { title: "Saves", names: abilities.map((ability) => `${ability} save`), expertise: false },
    { title: "Skills", names: Object.keys(rules.skills), expertise: true },
    { title: "Tools", names: Object.keys(rules.tools), expertise: true },
  ];
  return {
    edition,
    numbers: numbersOf(),
    classes: {
      names: proficiency.fields ? Object.keys(rules.spells.classes) : SRD_CLASSES,
      counted: !proficiency.fields,
    },
    proficiencies: proficiency.fields
      ? [{ title: "Proficient abilities", names: abilities, expertise: false }]
      : trained,
    weapons: COMMON_WEAPONS,
    damageTypes: rules.damageTypes,
    features: pickable(
      features,
      ({ name }) => groups.get(name) ?? (own(rules.features, name) ? "house rules" : "other"),
    ),
    spells: pickable(spells, ({ written: { level } }) => (level ? `level ${level}` : "cantrips")),
  };
});

/** What a draft would come to, were it saved. */
export interface Tried {
  sheet: Sheet;
  ac: number | null;
  proficiency: number;
  spellSaveDc: number | null;
  totals: Total[];
}

/** `who` is the character whose sheet it would replace. */
export function trySheet(state: GameState, input: unknown, seat: Seat, who: Id | undefined): Tried {
  const { rules } = state;
  const before = who === undefined ? undefined : state.characters[who];
  const written = sheetOf(input, rules);
  if (seat !== "gm") forbidGmsParts(before?.sheet, written);
  const character = { ...newCharacter(written, rules), ...(before && refitted(before, written)) };
  return {
    sheet: written,
    ac: summaryOf(character, state).ac,
    proficiency: proficiencyBonus(written, rules),
    spellSaveDc: spellSaveDc(written, rules) ?? null,
    totals: totalsOf(rules)(written),
  };
}
