import { nameKey } from "../base/names.ts";
import { abilityNamed } from "../rules/abilities.ts";
import { lookup } from "../rules/lookup.ts";
import { readDefences } from "../rules/prose/phrases.ts";
import type { Written } from "../rules/prose/results.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { addNote, type Draft, unlessEmpty } from "./draft.ts";
import { readActions } from "./monster-actions.ts";
import { type Listed, readTrait } from "./monster-traits.ts";

export const PARTLY = "Partly left to the GM, who is told when it is used";

export interface Passage {
  name: string;
  text: string;
  /** An attack's total, where the source has it apart from the text. */
  toHit?: number;
  /** What it costs, where the source has that apart from the name. */
  price?: Written;
  /** A caster's spells, where the text does not list them. */
  spells?: Listed[];
}

/** A printed stat block, whichever tool it came from. */
export interface StatBlock {
  name: unknown;
  ac: unknown;
  hp: unknown;
  proficiency: unknown;
  scores: readonly unknown[] | undefined;
  saves: [string, unknown][];
  skills: [string, unknown][];
  defences: Record<"resists" | "immune" | "vulnerable", string[]>;
  conditions: string[];
  traits: Passage[];
  actions: Passage[];
  notes: string[];
}

export function knownConditions(names: readonly string[], rules: Ruleset, unread: string[]): string[] {
  const known: string[] = [];
  for (const name of names) {
    if (nameKey(name) === "exhaustion" || lookup(rules).effects.find(name)) known.push(nameKey(name));
    else unread.push(`immunity to ${name}`);
  }
  return known;
}

/** One stat block on its way to a sheet, with what had to be left out. */
export interface Reading {
  sheet: Draft["sheet"];
  checks: Record<string, unknown>;
  unread: string[];
  /** Actions that do more than was read. */
  partly: string[];
  effects: (string | Written)[];
  actions: Written[];
  unapplied: string[];
}

/** A monster's printed totals win over the formula, so they go on the sheet as they are. */
export function draftMonster(block: StatBlock, rules: Ruleset): Draft {
  const { name, ac, hp, proficiency, scores, notes } = block;
  const abilities = scores && {
    str: scores[0],
    dex: scores[1],
    con: scores[2],
    int: scores[3],
    wis: scores[4],
    cha: scores[5],
  };
  const sheet: Draft["sheet"] = { name, role: "monster", proficiency, ac, hp, abilities };
  const reading: Reading = { sheet, checks: {}, unread: [], partly: [], effects: [], actions: [], unapplied: [] };
  readTotals(block, reading, rules);
  readDefenceLines(block, reading, rules);
  readActions(block, reading, rules);
  for (const trait of block.traits) readTrait(trait, reading, rules);
  Object.assign(sheet, { effects: unlessEmpty(reading.effects), actions: unlessEmpty(reading.actions) });
  sheet.checks = unlessEmpty(reading.checks);

  const unset = [ac === undefined && "AC", hp === undefined && "hit points", !scores && "ability scores"];
  addNote(
    notes,
    "Left unset",
    unset.filter((what) => what !== false),
  );
  addNote(notes, "Not understood", reading.unread);
  addNote(notes, PARTLY, reading.partly);
  addNote(notes, "Not applied", reading.unapplied);
  return { sheet, notes };
}

function readTotals({ saves, skills }: StatBlock, { checks, unread }: Reading, rules: Ruleset): void {
  for (const [ability, total] of saves) {
    const key = abilityNamed(ability.replace(/[_ ]save$/i, ""));
    if (key && total !== null) checks[`${key} save`] = total;
    else unread.push(`the save "${ability}"`);
  }
  for (const [skill, total] of skills) {
    const known = lookup(rules).skills.find(skill)?.name ?? (rules.proficiency.fields ? skill : undefined);
    if (known && total !== null) checks[known.toLowerCase()] = total;
    else unread.push(`the skill "${skill}"`);
  }
}

function readDefenceLines({ defences, conditions }: StatBlock, { sheet, unread }: Reading, rules: Ruleset): void {
  for (const key of ["resists", "immune", "vulnerable"] as const) {
    const entries: string[] = [];
    for (const text of defences[key]) {
      const read = readDefences(text);
      entries.push(...read.entries);
      for (const clause of read.unread) unread.push(`${key} "${clause}"`);
    }
    if (key === "immune") entries.push(...knownConditions(conditions, rules, unread));
    if (entries.length > 0) sheet[key] = entries;
  }
}
