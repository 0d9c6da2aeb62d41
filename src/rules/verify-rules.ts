import { attempt, CheckwrightError, refuse, within } from "../base/error.ts";
import { remember } from "../base/memo.ts";
import { nameKey, refuseUnknown, sameName } from "../base/names.ts";
import { poolsOf } from "../dice/expression.ts";
import { parse } from "../dice/parse.ts";
import { roll } from "../dice/roll.ts";
import { clauseFaults, deedFaults, type Fault, faultsIn } from "./coherence.ts";
import { CONCENTRATION, exceptionsIn, OWN_CHECKS, type When } from "./conditions.ts";
import { parseDamage, parseDefence } from "./damage.ts";
import { ANY_WEAPON, SPELL_PROPERTIES } from "./deed.ts";
import type { Clause, WrittenAction, WrittenEffect, WrittenPool } from "./effect.ts";
import { formsOf } from "./fitting.ts";
import { alternatives, type Place, SLOT } from "./kinds.ts";
import { exhaustionLevel, lookup } from "./lookup.ts";
import { withHoldersNumbers } from "./numbers.ts";
import type { Deed, Operation } from "./operations.ts";
import { STOCK_POOLS } from "./pools.ts";
import type { Ruleset } from "./ruleset.ts";
import type { Sheet } from "./sheet.ts";
import { asEffect, destinyTrigger, isOffered } from "./short-forms.ts";
import { isSrdClass } from "./srd/classes.ts";
import { UNARMED, WEAPON_PROPERTIES } from "./weapons.ts";

/* What a schema cannot see in a rule: whether each key can act, and whether what it names exists. */

export interface Context {
  rules: Ruleset;
  /** For a rule that is written on a sheet. */
  sheet?: Sheet;
  /** References that mean something just here, such as @slot in a spell. */
  numbers?: readonly string[];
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
function filledIn(notation: string, { rules, numbers = [] }: Context): string {
  return withHoldersNumbers(notation, { name: "" }, rules, Object.fromEntries(numbers.map((name) => [name, 9])));
}

function knowing(context: Context, ...numbers: (string | false | undefined)[]): Context {
  return { ...context, numbers: [...(context.numbers ?? []), ...numbers.filter((name) => typeof name === "string")] };
}

function verifyFormula(formula: string, context: Context): void {
  const filled = filledIn(formula, context);
  if (poolsOf(parse(filled)).length > 0) refuse("invalid", `"${formula}" has dice. Give a number or a formula.`);
  roll(filled);
}

function poolNames({ rules, sheet }: Context): string[] {
  const features = Object.values(rules.destinies).flatMap(({ feature }) => feature ?? []);
  const inline = [...features, ...(sheet?.effects ?? []), ...(sheet?.actions ?? []), ...(sheet?.spells ?? [])].flatMap(
    (effect) => (typeof effect !== "string" && (effect.uses || effect.recharge || effect.refill) ? effect.name : []),
  );
  const listed = [rules.effects, rules.options, rules.features, rules.actions].flatMap((record) =>
    Object.entries(record).filter(([, { uses }]) => uses),
  );
  const declared = Object.keys({ ...rules.pools, ...sheet?.pools });
  return [...declared, ...inline, ...listed.map(([name]) => name), ...STOCK_POOLS];
}

function verifyAmounts(key: string, amounts: object | undefined, context: Context): void {
  for (const pool of Object.keys(amounts ?? {})) {
    const known = poolNames(context);
    if (!known.some((name) => sameName(name, pool)) && !lookup(context.rules).features.find(pool)?.written.uses)
      refuseUnknown("pool", pool, known, { path: [key, pool] });
  }
}

function verifyOperation(operation: Operation, context: Context): void {
  const { rules } = context;
  for (const key of ["grant", "end", "narrow"] as const) {
    const effect = operation[key];
    if (effect && !(key === "end" && sameName(effect, CONCENTRATION)))
      within([key], () => lookup(rules).effects.get(effect));
  }
  for (const key of ["gain", "lose"] as const) verifyAmounts(key, operation[key], context);
  for (const [key, value] of Object.entries(operation))
    if (typeof value === "string") within([key], () => filledIn(value, context));
  verifyDamage(operation.damage, rules);
  const { hitDice, act, amount, grant = "" } = operation;
  if (amount && !JSON.stringify(lookup(rules).effects.find(grant)?.written ?? "@amount").includes("@amount"))
    refuse("invalid", `amount: Nothing in ${grant} refers to @amount.`, { path: ["amount"] });
  if (act) within(["act"], () => verifyDeed(act, context));
  if (hitDice) within(["hitDice"], () => verifyFormula(hitDice, context));
}

export function verifyDeed(deed: Deed, context: Context): void {
  const { rules, sheet } = context;
  refuseFaults(deedFaults(deed), { rules });
  for (const key of ["dc", "times", "targets", "rounds"] as const) {
    const value = deed[key];
    if (typeof value === "string" && value !== "self" && value !== "other")
      within([key], () => verifyFormula(value, context));
  }
  for (const key of ["heal", "temp"] as const) within([key], () => filledIn(deed[key] ?? "", context));
  within(["damage"], () => verifyDamage(deed.damage && filledIn(deed.damage, context), rules));
  each("effect", deed.effect, (name) => exhaustionLevel(name) ?? lookup(rules).effects.get(name));
  for (const key of ["does", "otherwise"] as const)
    each(key, deed[key], (operation) => verifyOperation(operation, context));
  const { rider } = deed;
  if (rider) within(["rider"], () => verifyDeed(rider, context));
  const known = [
    ...(sheet?.weapons ?? []),
    ...(sheet?.actions ?? []).filter(
      ({ attacks, cost, uses, recharge, refill }) => !(attacks || cost || uses || recharge || refill),
    ),
  ].map(({ name }) => name);
  each("attacks", deed.attacks, (name) => {
    if (sheet && ![...known, UNARMED, ANY_WEAPON].some((each) => sameName(each, name)))
      refuseUnknown("weapon, or action with no price:", name, known);
  });
}

function verifyConditions(when: When, { rules, sheet }: Context): void {
  const { skills, effects } = lookup(rules);
  const isType = (name: string): boolean => rules.damageTypes.some((type) => sameName(type, name));
  each(
    "skill",
    rules.proficiency.fields ? [] : when.skill,
    (skill) => OWN_CHECKS.some((own) => sameName(own, skill)) || skills.get(skill),
  );
  each("against", when.against, (name) => isType(name) || effects.get(name));
  each("has", when.has, (name) => effects.get(name));
  each("damageType", when.damageType, (type) => verifyDamageType(type, rules));
  const own = (sheet?.weapons ?? []).flatMap(({ properties = [] }) => properties);
  const known = [...WEAPON_PROPERTIES, ...SPELL_PROPERTIES, "skill", ...rules.damageTypes, ...own];
  // A house rule may be for a property that only some sheet will give.
  each(
    "property",
    sheet && when.property,
    (name) => known.some((each) => sameName(each, name)) || refuseUnknown("property", name, known),
  );
}

function verifyNames(clause: WrittenEffect, outer: Context): void {
  const { rules } = outer;
  const window = clause.on ?? clause.offer ?? clause.automatic;
  const context = knowing(outer, (window === "damaged" || window === "dropped") && "damage");
  for (const when of alternatives(clause).flatMap((each) => [each, ...exceptionsIn(each)]))
    within(["when"], () => verifyConditions(when, context));
  const ofWeapon = knowing(context, "count", "die", "dice");
  const { damage, weaponDice, healing } = clause;
  for (const key of ["bonus", "reduce", "power"] as const)
    within([key], () => filledIn(`${clause[key] ?? ""}`, context));
  for (const key of ["least", "leastAc", "moreHp", "uses", "setRoll"] as const) {
    const value = clause[key];
    if (typeof value === "string") within([key], () => verifyFormula(value, context));
  }
  if (damage) within(["damage"], () => verifyDamage(filledIn(damage, ofWeapon), rules));
  if (weaponDice) within(["weaponDice"], () => filledIn(weaponDice, ofWeapon));
  if (healing) within(["healing"], () => filledIn(healing, knowing(context, "slot")));
  for (const key of ["resists", "vulnerable"] as const)
    each(key, clause[key], (entry) => verifyDamageType(parseDefence(entry).type, rules));
  each(
    "immune",
    clause.immune,
    (entry) =>
      entry === "exhaustion" || lookup(rules).effects.find(entry) || verifyDamageType(parseDefence(entry).type, rules),
  );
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

function verifyForm(effect: WrittenEffect, place: Place, outer: Context): void {
  const { cost, level, grants, act, choices = {} } = effect;
  const costs = typeof cost === "object" ? cost : {};
  const given = place === "given";
  const context = knowing(
    outer,
    (given || level !== undefined || SLOT in costs) && "slot",
    (given || Object.values(costs).includes("any")) && "amount",
    given && "dc",
    Boolean(effect.uses) && "used",
  );
  const { effects, features } = lookup(context.rules);
  verifyNames(effect, context);
  refuseFaults(faultsOf(JSON.stringify([effect, place])), context);
  each("also", effect.also, (clause) => verifyNames(clause, context));
  each("includes", effect.includes, (name) => (given ? effects : features).get(name));
  verifyAmounts("cost", costs, context);
  if (grants) within(["grants"], () => effects.get(grants));
  if (act && Object.keys(choices).length === 0) within(["act"], () => verifyDeed(act, context));
  for (const [name, choice] of Object.entries(choices))
    within(["choices", name], () => verifyDeed({ ...act, ...choice }, context));
}

export function verifyEffect(effect: WrittenEffect, place: Place, context: Context): void {
  if (
    effect.class &&
    !effect.levels &&
    !JSON.stringify(effect).includes("@level") &&
    (context.wrote?.(["class"]) ?? true)
  )
    refuse("invalid", 'class: This says whose level "@level" and "levels" mean, and neither is here.', {
      path: ["class"],
    });
  for (const form of formsOf(effect)) verifyForm(form, place, context);
  for (const feature of Object.keys(effect.ifHas ?? {}))
    within(["ifHas", feature], () => isSrdClass(feature) || lookup(context.rules).features.get(feature));
}

export function verifyWrittenAction(action: WrittenAction, context: Context): void {
  const fault = attempt(() => verifyEffect(asEffect(action), "innate", context));
  // What an action does is written beside its price, and not under "act".
  if (fault instanceof CheckwrightError)
    refuse(fault.code, fault.message, { path: fault.place.path?.filter((step) => step !== "act") });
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
  for (const [name, effect] of Object.entries(rules.features))
    part(["features", name], (context) => verifyEffect(effect, "innate", context));
  for (const [name, action] of Object.entries(rules.actions))
    part(["actions", name], (context) => verifyWrittenAction(action, context));
  for (const [name, spell] of Object.entries(rules.spellbook))
    part(["spellbook", name], (context) =>
      isOffered(spell) ? verifyEffect(spell, "innate", context) : verifyWrittenAction(spell, context),
    );
  part(["concentration", "dc"], (context) => verifyFormula(rules.concentration.dc, knowing(context, "damage")));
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
