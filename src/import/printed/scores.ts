import { ABILITIES, type Ability, scoreModifier } from "../../rules/abilities.ts";
import type { StatBlock, Totals } from "../monster/block.ts";

/* The six scores, in any layout: names above numbers or beside them, with modifiers, and with saves as in SRD 5.2. */

const NAME = "str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?|chr";
const TOKEN = new RegExp(String.raw`(${NAME})|(\( ?)?([+-] ?)?(\d+)|(save|mod)`, "gi");
const ONLY_TOKENS = new RegExp(
  String.raw`${NAME}|^sav(?:es|ing throws?)(?=[\d\s+-]+$)|mod(?:ifier)?s?|save|scores?|abilit(?:y|ies)|stats?|[\d\s()+:,;/.—-]`,
  "gi",
);

export function holdsScores(line: string): boolean {
  return line.replace(ONLY_TOKENS, "") === "";
}

interface Column {
  ability: Ability;
  score?: number;
  /** Its modifier, and then its save. */
  signed: number[];
}

function columnsIn(lines: readonly string[]): Column[] {
  const columns: Column[] = [];
  for (const line of lines) {
    // A table may have a row of modifiers and another of saves, in which 0 has no sign.
    const isRow = /^(?:sav|mod)[a-z ]* [+-]?\d/i.test(line) || /^(?:(?:[+-]\d+|0)(?: |$)){6}$/.test(line);
    let [last, nth] = [columns.findLast(({ score }) => score !== undefined), 0];
    for (const [, name, bracket, sign, digits] of line.matchAll(TOKEN)) {
      const value = Number(digits) * (sign?.startsWith("-") ? -1 : 1) || 0;
      const open = columns.find(({ score, signed }) => score === undefined && signed.length === 0);
      if (name) columns.push({ ability: name.slice(0, 3).toLowerCase().replace("chr", "cha") as Ability, signed: [] });
      else if (digits === undefined) continue;
      else if (isRow) columns[nth++]?.signed.push(value);
      else if (open && !sign && !bracket && value !== 0) last = Object.assign(open, { score: value });
      else (last ?? open)?.signed.push(value);
    }
  }
  return columns;
}

export function readScores(lines: readonly string[], notes: string[]): Pick<StatBlock, "scores" | "saves"> {
  const all = columnsIn(lines);
  const columns = ABILITIES.map((ability) => all.find((column) => column.ability === ability));
  const saves: Totals = [];
  const scores = columns.map((column) => {
    const { ability = "", score, signed: [modifier, save] = [] } = column ?? {};
    if (save !== undefined && save !== modifier) saves.push([ability, save]);
    if (score === undefined) return modifier === undefined ? undefined : 10 + 2 * modifier;
    if (modifier !== undefined && modifier !== scoreModifier(score))
      notes.push(`${ability.toUpperCase()} is ${score}, though the block gives its modifier as ${modifier}.`);
    return score;
  });
  if (all.length > 0 && all.every(({ score }) => score === undefined) && scores.some(Boolean))
    notes.push("It gives only modifiers, so each score is the lowest with that modifier.");
  return { scores: scores.some((score) => score !== undefined) ? scores : undefined, saves };
}
