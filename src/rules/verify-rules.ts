import { attempt, CheckwrightError, refuse, within } from "../base/error.ts";
import { remember } from "../base/memo.ts";
import { nameKey, refuseUnknown, sameName } from "../base/names.ts";
import { poolsOf } from "../dice/expression.ts";
import { parse } from "../dice/parse.ts";
import { roll } from "../dice/roll.ts";
import { clauseFaults, type Fault, faultsIn } from "./coherence.ts";
import { DEATH_SAVE, INITIATIVE } from "./conditions.ts";
import { parseDamage, parseDefence } from "./damage.ts";
import type { Clause, WrittenEffect, WrittenPool } from "./effect.ts";
import { alternatives, type Place } from "./kinds.ts";
import { lookup } from "./lookup.ts";
import { withHoldersNumbers } from "./numbers.ts";
import type { Operation } from "./operations.ts";
import { STOCK_POOLS } from "./pools.ts";
import type { Ruleset } from "./ruleset.ts";
import type { Sheet } from "./sheet.ts";
import { destinyTrigger } from "./short-forms.ts";

/* What a schema cannot see in a rule: whether each key can act, and whether what it names exists. */

interface Context {
  rules: Ruleset;
  /** For a rule that is written on a sheet. */
  sheet?: Sheet;
  /** Whether a key was written in this file, and not inherited. */
  wrote?(path: readonly PropertyKey[]): boolean;
}

export function each<T>(key: string, items: readonly T[] | undefined, verify: (item: T) => unknown): void {
  if (items) for (let index = 0; index < items.length; index++) within([key, index], () => verify(items[index] as T));
}

export function verifyDamageType(type: string | null | undefined, rules: Ruleset, others = (): string[] => []): void {
  if (!type || rules.damageTypes.includes(type) || rules.damageTypes.some((known) => sameName(known, type))) return;
  refuseUnknown("damage type", type, [...rules.damageTypes, ...others()]);
}

export function verifyDamage(damage: string | undefined, rules: Ruleset): void {
  if (damage) for (const { type } of parseDamage(damage)) verifyDamageType(type, rules);
}

/** With its references filled in, as they would be for anyone. */
function filledIn(notation: string, { rules }: Context): string {
  return withHoldersNumbers(notation, { name: "" }, rules);
}

function verifyFormula(formula: string, context: Context): void {
  const filled = filledIn(formula, context);
  if (poolsOf(parse(filled)).length > 0) refuse("invalid", `"${formula}" has dice. Give a number or a formula.`);
  roll(filled);
}

function poolNames({ rules, sheet }: Context): string[] {
  const features = Object.values(rules.destinies).flatMap(({ feature }) => feature ?? []);
  const inline = [...features, ...(sheet?.effects ?? [])].flatMap((effect) =>
    typeof effect !== "string" && effect.uses ? effect.name : [],
  );
  const listed = [...Object.entries(rules.effects), ...Object.entries(rules.options)].filter(([, { uses }]) => uses);
  const declared = Object.keys({ ...rules.pools, ...sheet?.pools });
  return [...declared, ...inline, ...listed.map(([name]) => name), ...STOCK_POOLS];
}

function verifyAmounts(key: string, amounts: Record<string, number> | undefined, context: Context): void {
  for (const pool of Object.keys(amounts ?? {})) {
    const known = poolNames(context);
    if (!known.some((name) => sameName(name, pool))) refuseUnknown("pool", pool, known, { path: [key, pool] });
  }
}

function verifyOperation(operation: Operation, context: Context): void {
  const { rules } = context;
  for (const key of ["grant", "end"] as const) {
    const effect = operation[key];
    if (effect) within([key], () => lookup(rules).effects.get(effect));
  }
  for (const key of ["gain", "lose"] as const) verifyAmounts(key, operation[key], context);
  for (const [key, value] of Object.entries(operation))
    if (typeof value === "string") within([key], () => filledIn(value, context));
  verifyDamage(operation.damage, rules);
  const { hitDice } = operation;
  if (hitDice) within(["hitDice"], () => verifyFormula(hitDice, context));
}

function verifyNames(clause: Clause, context: Context): void {
  const { rules } = context;
  const isCheck = (skill: string): boolean => sameName(skill, DEATH_SAVE) || sameName(skill, INITIATIVE);
  for (const when of rules.proficiency.fields ? [] : alternatives(clause))
    within(["when"], () => each("skill", when.skill, (skill) => isCheck(skill) || lookup(rules).skills.get(skill)));
  const { bonus, damage } = clause;
  if (typeof bonus === "string") within(["bonus"], () => filledIn(bonus, context));
  if (damage) within(["damage"], () => verifyDamage(filledIn(damage, context), rules));
  each("resists", clause.resists, (entry) => verifyDamageType(parseDefence(entry).type, rules));
  each("does", clause.does, (operation) => verifyOperation(operation, context));
}

function refuseFaults(faults: Iterable<Fault>, { wrote }: Context): void {
  for (const { path, message, idle } of faults) {
    const where = path.filter((step) => typeof step === "string").join(".");
    if (!idle || (wrote?.(path) ?? true)) refuse("invalid", `${where}: ${message}`, { path });
  }
}

/** A bestiary gives the same few traits to thousands of monsters. */
const faultsOf = remember((json) => [...faultsIn(...(JSON.parse(json) as [WrittenEffect, Place]))], 200);

export function verifyEffect(effect: WrittenEffect, place: Place, context: Context): void {
  verifyNames(effect, context);
  refuseFaults(faultsOf(JSON.stringify([effect, place])), context);
  each("also", effect.also, (clause) => verifyNames(clause, context));
  if (typeof effect.cost === "object") verifyAmounts("cost", effect.cost, context);
  const { grants } = effect;
  if (grants) within(["grants"], () => lookup(context.rules).effects.get(grants));
}

function verifyClause(clause: Clause, context: Context): void {
  verifyNames(clause, context);
  refuseFaults(clauseFaults(clause), context);
}

export function verifyPools(pools: Record<string, WrittenPool> | undefined, context: Context): void {
  for (const [name, { max, party }] of Object.entries(pools ?? {})) {
    const fault = (key: string, message: string): never =>
      refuse("invalid", `pools.${name}: ${message}`, { path: ["pools", name, key] });
    if (STOCK_POOLS.includes(nameKey(name))) fault("max", "The rules already count this. Choose another name.");
    within(["pools", name, "max"], () => verifyFormula(max, context));
    if (party && context.sheet) fault("party", "The party's pool belongs in the house rules, not on one sheet.");
    if (party && max.includes("@")) fault("max", "The party's pool has no sheet to take a number from.");
  }
}

export function verifyRuleset(rules: Ruleset, wrote: NonNullable<Context["wrote"]>): void {
  // The part at fault may be inherited, and so have no line: the message has to name it.
  const part = (path: string[], verify: (context: Context) => unknown): void => {
    const fault = attempt(() => within(path, () => verify({ rules, wrote: (rest) => wrote([...path, ...rest]) })));
    if (!(fault instanceof CheckwrightError)) return;
    const namesKey = /^[\w.]+: /.test(fault.message);
    refuse(fault.code, `${path.join(".")}${namesKey ? "." : ": "}${fault.message}`, fault.place);
  };
  const { skills, effects } = lookup(rules);
  verifyPools(rules.pools, { rules });
  for (const [name, effect] of Object.entries(rules.effects))
    part(["effects", name], (context) => verifyEffect(effect, "given", context));
  for (const [name, effect] of Object.entries(rules.options))
    part(["options", name], (context) => verifyEffect(effect, "innate", context));
  for (const [name, clause] of Object.entries(rules.triggers))
    part(["triggers", name], (context) => verifyClause(clause, context));
  for (const [level, clause] of Object.entries(rules.exhaustion.levels))
    part(["exhaustion", "levels", level], (context) => verifyClause(clause, context));
  for (const [name, destiny] of Object.entries(rules.destinies)) {
    const [trigger, { feature }] = [destinyTrigger(destiny), destiny];
    if (trigger) part(["destinies", name, "trigger"], (context) => verifyClause(trigger, context));
    if (feature) part(["destinies", name, "feature"], (context) => verifyEffect(feature, "innate", context));
  }
  for (const [skill, opposed] of Object.entries(rules.contests)) {
    if (!rules.proficiency.fields && wrote(["contests", skill]))
      part(["contests", skill], () => [skills.get(skill), skills.get(opposed)]);
  }
  const { effect } = rules.dying;
  if (effect) within(["dying", "effect"], () => effects.get(effect));
}
