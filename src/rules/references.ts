import { nameKey, own } from "../base/names.ts";
import { REFERENCE, withReferences } from "../dice/references.ts";
import type { Effect, Rule } from "./kinds.ts";
import { holdersReferences } from "./numbers.ts";
import type { Ruleset } from "./ruleset.ts";
import type { Sheet } from "./sheet.ts";
/* References to what changes in play. They are written into an effect as each check or window begins. */

/** One creature's numbers at a moment. */
export interface Figures {
  sheet: Sheet;
  hp?: number;
  maxHp?: number;
  exhaustion?: number;
  pool?(key: string): number | undefined;
}

export interface Situation {
  holder: Figures;
  target?: Figures;
  round?: number;
  party?(): number;
}

const NAMES = String.raw`(?:round|party|hp|maxhp|ac|exhaustion|(?:target|pool)(?:\.\w+)+)\b`;
const IN_PLAY = new RegExp(`@(${NAMES})`, "gi");
const CHANGING = new RegExp(`@${NAMES}|"if":|"damage":"[^"]*@margin`, "i");

export function referencesInPlay(text: string): string[] {
  return [...text.matchAll(IN_PLAY)].map(([, name = ""]) => name.toLowerCase());
}

/** Whether these rules have to be filled in afresh each time. */
export function changesInPlay(rules: unknown): boolean {
  return CHANGING.test(JSON.stringify(rules));
}

function figureOf({ sheet, hp, maxHp, exhaustion, pool }: Figures, name: string, rules: Ruleset): number | undefined {
  if (name.startsWith("pool.")) return pool?.(nameKey(name.slice("pool.".length))) ?? 0;
  const most = maxHp ?? sheet.hp ?? 0;
  const changing = { hp: hp ?? most, maxhp: most, ac: sheet.ac ?? 10, exhaustion: exhaustion ?? sheet.exhaustion ?? 0 };
  return own(changing, name) ?? own(holdersReferences(rules)(sheet), name);
}

/** Nothing, for a name that means nothing. Outside a fight it is round 1. */
export function figureIn(
  { holder, target, round = 1, party }: Situation,
  name: string,
  rules: Ruleset,
): number | undefined {
  if (name === "round" || name === "party") return name === "round" ? round : (party?.() ?? 1);
  return name.startsWith("target.")
    ? figureOf(target ?? { sheet: { name: "" } }, name.slice("target.".length), rules)
    : figureOf(holder, name, rules);
}

/** A formula makes do with the usual number for these, but a comparison of one is not met. */
function isMissing({ holder, target }: Situation, name: string): boolean {
  const whose = name.startsWith("target.") ? target : holder;
  return !whose || (/(?:^|\.)(?:max)?hp$/.test(name) && whose.sheet.hp === undefined);
}

/** Writes in every reference that the situation knows. The rest, such as @slot, are for later. */
export function situated<T>(written: T, situation: Situation, rules: Ruleset): T {
  const names = [...JSON.stringify(written).matchAll(REFERENCE)].map(([, name = ""]) => name.toLowerCase());
  const known = names.flatMap((name) => {
    const value = figureIn(situation, name, rules);
    return value === undefined ? [] : [[name, value]];
  });
  const unmet = (key: string, value: unknown): unknown =>
    key === "if" && referencesInPlay(`${value}`).some((name) => isMissing(situation, name)) ? "0 = 1" : value;
  const judged: T = names.some((name) => isMissing(situation, name))
    ? JSON.parse(JSON.stringify(written, unmet))
    : written;
  return withReferences(judged, Object.fromEntries(known));
}

function peeking<Each extends Rule>(rule: Each): Each {
  const added =
    rule.kind === "standing"
      ? [rule.bonus, rule.setDc, rule.damage]
      : rule.kind === "offer" && [rule.changes.bonus, rule.changes.damage];
  return /@target\.|@margin/i.test(`${added}`) ? { ...rule, peeks: true } : rule;
}

export function situatedEffects(situation: Situation, effects: readonly Effect[], rules: Ruleset): readonly Effect[] {
  return effects.map((effect) => {
    if (!effect.changing) return effect;
    const [first, ...rest] = effect.rules;
    const all: Effect["rules"] = [peeking(first), ...rest.map(peeking)];
    const [filled, written] = situated([all, effect.written] as const, situation, rules);
    return { ...effect, rules: filled, written, standing: filled.filter((rule) => rule.kind === "standing") };
  });
}
