import { attempt, refuse, together, verifyAll, within } from "../base/error.ts";
import { isSlip, nearest, refuseUnknown, sameName } from "../base/names.ts";
import { poolsOf } from "../dice/expression.ts";
import { folded } from "../dice/fold.ts";
import { parse } from "../dice/parse.ts";
import { roll } from "../dice/roll.ts";
import { refuseEndless } from "../dice/select.ts";
import { ABILITIES } from "./abilities.ts";
import type { Fault } from "./coherence.ts";
import { isNeverTrue, sidesOf } from "./comparison.ts";
import type { Kind } from "./conditions.ts";
import { DEATH_SAVE, INITIATIVE, KINDS, OWN_CHECKS, type When } from "./conditions.ts";
import { parseDamage } from "./damage.ts";
import { SPELL_PROPERTIES } from "./deed.ts";
import { degreesFor } from "./degrees.ts";
import { checkDie } from "./die.ts";
import { INSPIRATION } from "./kinds.ts";
import { lookup } from "./lookup.ts";
import { withHoldersNumbers } from "./numbers.ts";
import { STOCK_POOLS } from "./pools.ts";
import { figureIn, referencesInPlay } from "./references.ts";
import type { Ruleset } from "./ruleset.ts";
import type { Sheet } from "./sheet.ts";
import { COMMON_WEAPONS, isCommonWeapon, WEAPON_PROPERTIES } from "./weapons.ts";

/* Whether what a rule names and refers to exists where it is written. */

export interface Context {
  rules: Ruleset;
  /** For a rule that is written on a sheet. */
  sheet?: Sheet;
  /** References that mean something just here, such as @slot in a spell. */
  numbers?: readonly string[];
  /** What has a holder in play can refer to the round, pools and the like; with "target", to the target too. */
  inPlay?: "holder" | "target";
  /** Whether a key was written in this file, and not inherited. */
  wrote?(path: readonly PropertyKey[]): boolean;
}

export function each<T>(key: string, items: readonly T[] | undefined, verify: (item: T) => unknown): void {
  if (items) verifyAll(items.entries(), ([index, item]) => within([key, index], () => verify(item)));
}

export function verifyDamageType(type: string | null | undefined, rules: Ruleset, others = (): string[] => []): void {
  if (!type || rules.damageTypes.includes(type) || rules.damageTypes.some((known) => sameName(known, type))) return;
  refuseUnknown("damage type", type, [...rules.damageTypes, ...others()]);
}

export function verifyDamage(damage: string | undefined, rules: Ruleset): void {
  for (const { dice, type } of damage ? parseDamage(damage) : []) {
    verifyDamageType(type, rules);
    verifyEnding(dice);
  }
}

/** Dice that re-roll or explode on every face would be refused only when they came to be rolled. */
export function verifyEnding(notation: string): void {
  for (const pool of /[!a-ce-z]/i.test(notation) ? poolsOf(parse(folded(notation))) : []) {
    for (const modifier of pool.modifiers) {
      const selectors = modifier.selectors.flatMap(({ by, target }) =>
        typeof target === "number" ? { by, target } : [],
      );
      if (pool.type === "pool" && typeof pool.sides === "number")
        refuseEndless({ ...modifier, selectors }, { sides: pool.sides, faces: pool.faces });
    }
  }
}

function verifyReference(name: string, context: Context): void {
  const { inPlay, rules, numbers = [] } = context;
  const pool = /^(?:target\.)?pool\.(.*)/.exec(name)?.[1];
  if (numbers.includes(name)) return;
  if (!inPlay) refuse("invalid", `@${name} changes in play, and this is worked out once for a sheet.`);
  if (inPlay !== "target" && name.startsWith("target."))
    refuse("invalid", `@${name} is not known here: an action is worked out once for all its targets.`);
  if (pool) verifyPoolName(pool.replaceAll("_", " "), context);
  if (figureIn({ holder: { sheet: { name: "" } } }, name, rules) === undefined)
    refuseUnknown(
      "reference",
      `@${name}`,
      TARGETS_FIGURES.map((each) => `@target.${each}`),
    );
}

const TARGETS_FIGURES = ["hp", "maxhp", "ac", "level", "prof", "exhaustion", ...ABILITIES, "str.score", "pool.NAME"];

/** With its references filled in, as they would be for anyone. */
export function filledIn(notation: string, context: Context): string {
  const inPlay = referencesInPlay(notation);
  verifyAll(inPlay, (name) => verifyReference(name, context));
  const numbers = Object.fromEntries([...(context.numbers ?? []), ...inPlay].map((name) => [name, 9]));
  // These are only for a refusal to list.
  const others = context.inPlay && { hp: 9, maxhp: 9, round: 9, exhaustion: 9 };
  return withHoldersNumbers(notation, { name: "" }, context.rules, { ...others, ...numbers });
}

export function knowing(context: Context, ...numbers: (string | false | undefined)[]): Context {
  return { ...context, numbers: [...(context.numbers ?? []), ...numbers.filter((name) => typeof name === "string")] };
}

export function verifyFormula(formula: string, context: Context): void {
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

function verifyPoolName(pool: string, context: Context): void {
  const known = poolNames(context);
  if (!known.some((name) => sameName(name, pool)) && !lookup(context.rules).features.find(pool)?.written.uses)
    refuseUnknown("pool", pool, known);
}

/** The most that a pool of the ruleset's can hold, where that is the same for everyone. */
function fixedMax(pool: string, { rules, sheet }: Context): number | undefined {
  const declared = Object.entries(rules.pools).find(([name]) => sameName(name, pool))?.[1].max;
  const max = Number(sameName(pool, INSPIRATION) ? rules.inspiration.cap : declared);
  // A sheet is written for any rules, and may have its own pool of that name.
  return sheet || Number.isNaN(max) ? undefined : max;
}

/** `least` is how much each pool must be able to hold. */
export function verifyAmounts(
  key: string,
  amounts: Record<string, unknown> | undefined,
  context: Context,
  least?: number,
): void {
  verifyAll(Object.entries(amounts ?? {}), ([pool, amount]) =>
    within([key, pool], () => {
      verifyPoolName(pool, context);
      if (typeof amount === "string" && amount !== "any") filledIn(amount, context);
      const max = context.wrote?.([key]) ? fixedMax(pool, context) : undefined;
      if (max !== undefined && max < (least ?? Number(amount)))
        refuse("invalid", `${key}: This could never act: nobody can hold more than ${max} ${pool}.`);
    }),
  );
}

export function verifyDegree(degree: string, { rules, sheet }: Context, kinds?: readonly Kind[]): void {
  const all = (kinds ?? KINDS).flatMap((kind) => degreesFor(rules, kind)?.bands.map(({ name }) => name) ?? []);
  if (all.length === 0 && !sheet)
    refuse("invalid", `No ${kinds?.join(" or ") ?? "check"} has degrees. Give them under "degrees".`);
  if (!all.some((name) => sameName(name, degree))) refuseUnknown("degree", degree, all);
}

function verifySkill(skill: string, when: When, { rules, sheet, wrote }: Context): void {
  const own = OWN_CHECKS.find((each) => sameName(each, skill));
  if (own === DEATH_SAVE && !sheet && rules.dying.saveDc === undefined)
    refuse(
      "invalid",
      "This could never act: these rules have no death saves, which need a death save DC (dying.saveDc).",
    );
  if (!own && !rules.proficiency.fields) lookup(rules).skills.get(skill);
  const kind =
    own === undefined ? (rules.proficiency.fields ? undefined : "skill") : own === INITIATIVE ? "skill" : "save";
  if (kind && when.kind && !when.kind.includes(kind) && (wrote?.(["when"]) ?? false))
    refuse(
      "invalid",
      `This could never act: ${skill} is a ${kind === "skill" ? "skill check" : kind}, and "kind" leaves those out.`,
    );
}

/** A face above 20 needs a die that goes that high. */
function verifyFace(face: number, { rules, sheet }: Context): void {
  const dice = JSON.stringify([rules, sheet]).matchAll(/"die":"([^"@]*)"/g);
  if (face > 20 && ![...dice].some(([, die = ""]) => (attempt(() => checkDie(die).best) as number) >= face))
    refuse("invalid", `No check's die shows ${face}.`);
}

function verifyComparison(comparison: string, context: Context): void {
  verifyFormula(sidesOf(comparison).with(1, "-").join(" "), context);
  if (isNeverTrue(comparison)) refuse("invalid", `This could never act: "${comparison}" is never so.`);
}

/** Any rule that makes criticals of its own may make this one. */
function verifyCritical({ kind, critical }: When, { rules, sheet, wrote }: Context): void {
  if (!kind || !critical || sheet || !wrote?.(["when"]) || kind.some((each) => rules.critical[critical].includes(each)))
    return;
  const written = JSON.stringify([rules.degrees, rules.always, rules.options, rules.features]);
  // Conditions and features that no ruleset lists can make a hit critical.
  if (critical === "success" && kind.includes("attack")) return;
  if (/"(?:criticalFrom|failsUpTo|hitsAreCritical)":|"critical":true/.test(written)) return;
  refuse(
    "invalid",
    `This could never act: these rules give no ${kind.join(" or ")} a critical ${critical}. Name a "roll" instead.`,
  );
}

/** A house rule may be for a weapon that only some sheet will have, so only a group or a slip is refused. */
function verifyWeapon(name: string, { sheet }: Context): void {
  const [, group] = /^(.*) weapons$/i.exec(name) ?? [];
  if (group && WEAPON_PROPERTIES.some((each) => sameName(each, group)))
    refuse("invalid", `This takes a weapon's name. Write "property: ${group}".`);
  if (!sheet && !isCommonWeapon(name) && COMMON_WEAPONS.some((each) => isSlip(name, each)))
    refuseUnknown("weapon", name, COMMON_WEAPONS);
}

export function verifyConditions(when: When, context: Context): void {
  const { rules, sheet } = context;
  const { effects } = lookup(rules);
  const isType = (name: string): boolean => rules.damageTypes.some((type) => sameName(type, name));
  const own = (sheet?.weapons ?? []).flatMap(({ properties = [] }) => properties);
  const known = [...WEAPON_PROPERTIES, ...SPELL_PROPERTIES, "skill", ...rules.damageTypes, ...own];
  const { if: comparison } = when;
  together(
    () => each("skill", when.skill, (skill) => verifySkill(skill, when, context)),
    () => each("weapon", when.weapon, (name) => verifyWeapon(name, context)),
    () => each("against", when.against, (name) => isType(name) || effects.get(name)),
    () => each("has", when.has, (name) => effects.get(name)),
    () => each("damageType", when.damageType, (type) => verifyDamageType(type, rules)),
    () => each("degree", when.degree, (degree) => verifyDegree(degree, context, when.kind)),
    () =>
      each(
        "roll",
        when.roll?.filter((face) => face > 20),
        (face) => verifyFace(face, context),
      ),
    () => comparison && within(["if"], () => verifyComparison(comparison, context)),
    () => when.critical && within(["critical"], () => verifyCritical(when, context)),
    // A house rule may be for a property that only some sheet will give, so there only a near miss is refused.
    () =>
      each("property", when.property, (name) => {
        const isKnown = known.some((each) => sameName(each, name));
        if (/^heal/i.test(name))
          refuse("invalid", 'Healing is no property. Change it with "healing" or "healingDice".');
        if (!isKnown && (sheet || nearest(name, known))) refuseUnknown("property", name, known);
      }),
  );
}

export function refuseFaults(faults: Iterable<Fault>, { wrote }: Context): void {
  verifyAll(faults, ({ path, message, idle }) => {
    const where = path.filter((step) => typeof step === "string").join(".");
    if (!idle || (wrote?.(path) ?? true)) refuse("invalid", where ? `${where}: ${message}` : message, { path });
  });
}
