import { refuse, retelling, together, verifyAll, within } from "../base/error.ts";
import { remember } from "../base/memo.ts";
import { nameKey, refuseUnknown, sameName } from "../base/names.ts";
import { roll } from "../dice/roll.ts";
import { clauseFaults, deedFaults, faultsIn } from "./coherence.ts";
import { CONCENTRATION, exceptionsIn } from "./conditions.ts";
import { parseDefence } from "./damage.ts";
import { ANY_WEAPON } from "./deed.ts";
import type { Clause, WrittenAction, WrittenEffect, WrittenPool } from "./effect.ts";
import { formsOf } from "./fitting.ts";
import { alternatives, INSPIRATION, type Place, readEffect, SLOT } from "./kinds.ts";
import { isEdge, ladderNamed } from "./ladders.ts";
import { exhaustionLevel, lookup } from "./lookup.ts";
import type { Deed, Operation } from "./operations.ts";
import { STOCK_POOLS } from "./pools.ts";
import type { Ruleset } from "./ruleset.ts";
import { asEffect } from "./short-forms.ts";
import { isSrdClass } from "./srd/classes.ts";
import type { Context } from "./verify-names.ts";
import {
  each,
  filledIn,
  knowing,
  refuseFaults,
  verifyAmounts,
  verifyConditions,
  verifyDamage,
  verifyDamageType,
  verifyDegree,
  verifyEnding,
  verifyFormula,
} from "./verify-names.ts";
import { UNARMED } from "./weapons.ts";

/* What a schema cannot see in a rule: whether each key can act, and whether what it names exists. */

export function verifyOperation(operation: Operation, context: Context): void {
  const { rules } = context;
  const { hitDice, act, amount, grant = "", table } = operation;
  const asWritten: Context = { ...context, wrote: () => context.wrote?.(["does"]) ?? false };
  together(
    () =>
      verifyAll(["grant", "end", "narrow"] as const, (key) => {
        const effect = operation[key];
        if (effect && !(key === "end" && sameName(effect, CONCENTRATION)))
          within([key], () => lookup(rules).effects.get(effect));
      }),
    () => verifyAll(["gain", "lose"] as const, (key) => verifyAmounts(key, operation[key], asWritten, 1)),
    () =>
      verifyAll(
        Object.entries(operation),
        ([key, value]) => typeof value === "string" && key !== "tell" && within([key], () => filledIn(value, context)),
      ),
    () => within(["damage"], () => verifyDamage(operation.damage, rules)),
    () => each("degree", operation.degree, (degree) => verifyDegree(degree, context)),
    () => table && within(["table"], () => lookup(rules).tables.get(table)),
    () => act && within(["act"], () => verifyDeed(act, context)),
    () => hitDice && within(["hitDice"], () => verifyFormula(hitDice, context)),
  );
  if (amount && !JSON.stringify(lookup(rules).effects.find(grant)?.written ?? "@amount").includes("@amount"))
    refuse("invalid", `amount: Nothing in ${grant} refers to @amount.`, { path: ["amount"] });
}

export function verifyDeed(deed: Deed, context: Context): void {
  const { rules, sheet } = context;
  const { rider } = deed;
  const known = [
    ...(sheet?.weapons ?? []),
    ...(sheet?.actions ?? []).filter(
      ({ attacks, cost, uses, recharge, refill }) => !(attacks || cost || uses || recharge || refill),
    ),
  ].map(({ name }) => name);
  together(
    () => refuseFaults(deedFaults(deed), { rules }),
    () =>
      verifyAll(["dc", "times", "targets", "rounds"] as const, (key) => {
        const value = deed[key];
        if (typeof value === "string" && value !== "self" && value !== "other")
          within([key], () => verifyFormula(value, context));
      }),
    () =>
      verifyAll(["heal", "temp"] as const, (key) =>
        within([key], () => verifyEnding(filledIn(deed[key] ?? "", context))),
      ),
    () => within(["damage"], () => verifyDamage(deed.damage && filledIn(deed.damage, context), rules)),
    () => each("effect", deed.effect, (name) => exhaustionLevel(name) ?? lookup(rules).effects.get(name)),
    () =>
      verifyAll(["does", "otherwise"] as const, (key) =>
        each(key, deed[key], (operation) => verifyOperation(operation, context)),
      ),
    () => rider && within(["rider"], () => verifyDeed(rider, context)),
    () =>
      each("attacks", deed.attacks, (name) => {
        if (sheet && ![...known, UNARMED, ANY_WEAPON].some((each) => sameName(each, name)))
          refuseUnknown("weapon, or action with no price:", name, known);
      }),
  );
}

const KNOWS_MARGIN: readonly unknown[] = ["checked", "hit", "before-damage", "dropping", "damaged", "dropped"];

function verifyNames(clause: WrittenEffect, outer: Context): void {
  const { rules } = outer;
  const { damage, healing, climbs, reduce } = clause;
  const [rule] = readEffect("", clause, "innate").rules;
  const window = "window" in rule ? rule.window : undefined;
  const harmed = window === "damaged" || window === "dropped";
  const inPlay = rule.kind === "action" ? ("holder" as const) : ("target" as const);
  const context = knowing(
    { ...outer, inPlay },
    harmed && "damage",
    harmed && "excess",
    KNOWS_MARGIN.includes(window) && "margin",
  );
  const asking = knowing(context, (window === "before-damage" || window === "dropping") && "damage");
  const [ofCheck, ofWeapon] = [knowing(context, "score"), knowing(context, "count", "die", "dice")];
  const formulas = {
    least: context,
    leastAc: context,
    dc: context,
    setDc: ofCheck,
    moreHp: outer,
    uses: outer,
    setRoll: outer,
  };
  together(
    () =>
      verifyAll(
        alternatives(clause).flatMap((each) => [each, ...exceptionsIn(each)]),
        (when) => within(["when"], () => verifyConditions(when, asking)),
      ),
    () => within(["bonus"], () => verifyBonus(filledIn(`${clause.bonus ?? ""}`, ofCheck), clause.bonus)),
    () => within(["power"], () => filledIn(clause.power ?? "", context)),
    () => reduce && within(["reduce"], () => (rule.kind === "standing" ? verifyFormula : filledIn)(reduce, context)),
    () =>
      verifyAll(Object.entries(formulas), ([key, known]) => {
        const value = clause[key as keyof typeof formulas];
        if (typeof value === "string") within([key], () => verifyFormula(value, known));
      }),
    () => damage && within(["damage"], () => verifyDamage(filledIn(damage, ofWeapon), rules)),
    () =>
      verifyAll(["weaponDice", "actionDice", "healingDice"] as const, (key) => {
        const dice = clause[key];
        if (dice) within([key], () => verifyEnding(filledIn(dice, ofWeapon)));
      }),
    () => healing && within(["healing"], () => filledIn(healing, knowing(context, "slot"))),
    () => clause.confirm?.includes("failure") && within(["confirm"], () => verifyFumbles(rules)),
    () => climbs && within(["climbs"], () => verifyClimbed(climbs, rules)),
    () =>
      verifyAll(["resists", "vulnerable"] as const, (key) =>
        each(key, clause[key], (entry) => verifyDamageType(parseDefence(entry).type, rules)),
      ),
    () =>
      each(
        "immune",
        clause.immune,
        (entry) =>
          entry === "exhaustion" ||
          lookup(rules).effects.find(entry) ||
          verifyDamageType(parseDefence(entry).type, rules),
      ),
    () =>
      each("does", clause.does, (operation) =>
        verifyOperation(operation, knowing(context, KNOWS_MARGIN.includes(window) && "mod")),
      ),
  );
}

/** One with no reference comes to the same for everyone, so whatever is wrong with it shows now. */
function verifyBonus(filled: string, written: Clause["bonus"]): void {
  verifyEnding(filled);
  if (typeof written === "string" && !written.includes("@")) roll(written, { seed: 0 });
}

function verifyFumbles(rules: Ruleset): void {
  if (rules.critical.failure.length === 0 && !JSON.stringify(rules).includes('"failsUpTo"'))
    refuse("invalid", "This could never act: these rules have no critical failure to confirm.");
}

function verifyClimbed(ladder: string, rules: Ruleset): void {
  if (isEdge(ladder)) refuse("invalid", `Write "${nameKey(ladder)}: true".`);
  if (!ladderNamed(rules, ladder))
    refuseUnknown(
      "ladder",
      ladder,
      Object.keys(rules.ladders).filter((name) => !isEdge(name)),
    );
}

/** A bestiary gives the same few traits to thousands of monsters. */
const faultsOf = remember((json) => [...faultsIn(...(JSON.parse(json) as [WrittenEffect, Place]))], 200);

function verifyForm(effect: WrittenEffect, place: Place, outer: Context): void {
  const { cost, level, grants, act, choices = {} } = effect;
  const costs = typeof cost === "object" ? cost : {};
  const given = place === "given";
  const context = knowing(
    outer,
    (given ||
      level !== undefined ||
      SLOT in costs ||
      effect.waive !== undefined ||
      effect.action?.startsWith("cast")) &&
      "slot",
    (given || Object.values(costs).includes("any")) && "amount",
    given && "dc",
    Boolean(effect.uses) && "used",
  );
  const { effects, features } = lookup(context.rules);
  const acting = { ...context, inPlay: "holder" as const };
  together(
    () => verifyNames(effect, context),
    () => refuseFaults(faultsOf(JSON.stringify([effect, place])), context),
    () => each("also", effect.also, (clause) => verifyNames(clause, context)),
    () => each("includes", effect.includes, (name) => (given ? effects : features).get(name)),
    () => verifyAmounts("cost", typeof cost === "number" && cost > 0 ? { [INSPIRATION]: cost } : costs, context),
    () => grants && within(["grants"], () => effects.get(grants)),
    () => act && Object.keys(choices).length === 0 && within(["act"], () => verifyDeed(act, acting)),
    () =>
      verifyAll(Object.entries(choices), ([name, choice]) =>
        within(["choices", name], () => verifyDeed({ ...act, ...choice }, acting)),
      ),
  );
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
  verifyAll(formsOf(effect), (form) => verifyForm(form, place, context));
  for (const feature of Object.keys(effect.ifHas ?? {}))
    within(["ifHas", feature], () => isSrdClass(feature) || lookup(context.rules).features.get(feature));
}

export function verifyWrittenAction(action: WrittenAction, context: Context): void {
  // What an action does is written beside its price, and not under "act".
  retelling(
    () => verifyEffect(asEffect(action), "innate", context),
    ({ place }) => ({ place: { path: place.path?.filter((step) => step !== "act") } }),
  );
}

export function verifyClause(clause: Clause, context: Context): void {
  together(
    () => verifyNames(clause, context),
    () => refuseFaults(clauseFaults(clause), context),
  );
}

export function verifyPools(pools: Record<string, WrittenPool> | undefined, context: Context): void {
  verifyAll(Object.entries(pools ?? {}), ([name, { max, party, everyone, empties, refill, starts }]) => {
    const fault = (key: string, message: string): never =>
      refuse("invalid", `pools.${name}: ${message}`, { path: ["pools", name, key] });
    const shared = party || everyone;
    if (STOCK_POOLS.includes(nameKey(name))) fault("max", "The rules already count this. Choose another name.");
    within(["pools", name, "max"], () => verifyFormula(max, knowing(context, shared && "party")));
    if (Number(max) < 1) fault("max", "Give a maximum from 1.");
    if (shared && context.sheet) fault("party", "The party's pool belongs in the house rules, not on one sheet.");
    if (party && everyone) fault("everyone", 'Give "party" or "everyone", not both.');
    if (shared && /@(?!party\b)/i.test(max))
      fault("max", "A shared pool has no sheet to take a number from. It knows @party.");
    if (empties && (refill || starts === "full")) fault("empties", "A counter starts empty, and is never refilled.");
  });
}
