import type { Mistake } from "../base/error.ts";
import {
  attempt,
  CheckwrightError,
  mistakesIn,
  refuse,
  refuseAny,
  retelling,
  together,
  verifyAll,
  within,
} from "../base/error.ts";
import { rememberFor } from "../base/memo.ts";
import { isSlip, sameName } from "../base/names.ts";
import { same } from "../base/same.ts";
import { parse } from "../dice/parse.ts";
import { rollExpression } from "../dice/roll.ts";
import { secureDice } from "../dice/source.ts";
import { operationFaults } from "./coherence.ts";
import { degreeFaults } from "./degrees.ts";
import { checkDie, criticalRanges } from "./die.ts";
import type { Clause, WrittenEffect } from "./effect.ts";
import { keyForm } from "./fields.ts";
import type { WrittenRung } from "./ladders.ts";
import { EDGES, isEdge } from "./ladders.ts";
import { valueAt, withoutPart } from "./layers.ts";
import { lookup } from "./lookup.ts";
import type { Ruleset } from "./ruleset.ts";
import { destinyTrigger, isOffered } from "./short-forms.ts";
import type { RandomTable } from "./tables.ts";
import { dieOf, tableFaults } from "./tables.ts";
import type { Context } from "./verify-names.ts";
import { each, filledIn, knowing, refuseFaults, verifyFormula } from "./verify-names.ts";
import { verifyClause, verifyEffect, verifyOperation, verifyPools, verifyWrittenAction } from "./verify-rules.ts";

/* A whole ruleset, with every mistake in it told at once. */

type Wrote = NonNullable<Context["wrote"]>;
type Check = [path: string[], verify: (context: Context) => unknown];

function eachOf<T>(
  path: string[],
  record: Readonly<Record<string, T>>,
  verify: (entry: T, context: Context, name: string) => unknown,
): Check[] {
  return Object.entries(record).map(([name, entry]) => [[...path, name], (context) => verify(entry, context, name)]);
}

function verifyCriticalDamage(formula: string): void {
  const numbers = { dice: 0, max: 0, bonus: 0 };
  const { total, pools } = rollExpression(parse(formula), secureDice, numbers);
  if (total !== 0 || pools.length > 0)
    refuse(
      "invalid",
      'This is worked out for each part of the damage, so it can add nothing of its own. For that, put "damage" with "when: { critical: success }" under "always".',
    );
}

function verifyCritical({ rules, wrote }: Context): void {
  const { damage, doubleDice, success, failure } = rules.critical;
  const { from, upTo } = criticalRanges(rules);
  const { best, worst } = checkDie(rules.die);
  const fault = (key: string, message: string): never => refuse("invalid", `${key}: ${message}`, { path: [key] });
  together(
    () => damage && within(["damage"], () => verifyCriticalDamage(damage)),
    () =>
      damage &&
      wrote?.(["doubleDice"]) &&
      (doubleDice || !wrote(["damage"])) &&
      fault(
        "doubleDice",
        '"damage" says how a critical is worked out, in place of this. "damage: null" takes that away.',
      ),
    () =>
      damage &&
      wrote?.(["damage"]) &&
      wrote(["success"]) &&
      !success.includes("attack") &&
      fault("damage", 'This could never act: "success" leaves attacks out.'),
    () => from > 20 && fault("from", `The check's die never shows ${rules.critical.from}.`),
    () =>
      success.length > 0 &&
      21 - from + upTo > best - worst + 1 &&
      fault("from", "A roll cannot be both a critical success and a critical failure."),
    () =>
      wrote?.(["from"]) &&
      from !== 20 &&
      success.length === 0 &&
      fault("from", 'This could never act: "success" names no kind of check. Give that, or an "extends" line.'),
    () =>
      wrote?.(["upTo"]) &&
      failure.length === 0 &&
      fault("upTo", 'This could never act: "failure" names no kind of check, such as attack.'),
  );
}

/** One that no rule names may be for a sheet to name. With nearly the name of one that is used, it is a slip. */
function refuseSlip(name: string, used: readonly string[]): void {
  const meant = used.some((each) => sameName(each, name)) ? undefined : used.find((each) => isSlip(name, each));
  if (meant) refuse("invalid", `This could never act: no rule names it. Did you mean "${meant}"?`);
}

/** The ladders and tables that some rule names. */
const namedIn = rememberFor((rules: Ruleset) => {
  const json = JSON.stringify(rules);
  const under = (key: string): string[] =>
    [...json.matchAll(new RegExp(`"${key}":"([^"]*)"`, "g"))].map(([, name = ""]) => name);
  return { ladders: [...EDGES, ...under("climbs")], tables: under("table") };
});

function verifyLadder(rungs: readonly WrittenRung[], context: Context, name: string): void {
  refuseSlip(name, namedIn(context.rules).ladders);
  if (rungs.length === 0) refuse("invalid", "Give at least one rung.");
  verifyAll(rungs.entries(), ([place, { dice, die, bonus = 0 }]) =>
    within([place], () => {
      if (!isEdge(name) && (dice || die))
        refuse("invalid", "Only advantage and disadvantage change the check's die. Give a bonus.");
      filledIn(`${bonus}`, knowing(context, "sources"));
    }),
  );
}

/** Whether some run of entries gets out of it without rolling on it again. */
function canEnd(name: string, rules: Ruleset, seen: readonly string[] = []): boolean {
  const table = lookup(rules).tables.find(name);
  if (!table || seen.length > DEEPEST_TABLES) return true;
  const further = [...seen, table.name];
  return (
    !seen.includes(table.name) &&
    table.value.entries.some(({ does = [] }) => does.every((each) => !each.table || canEnd(each.table, rules, further)))
  );
}

const DEEPEST_TABLES = 4;

function verifyTable(table: RandomTable, outer: Context, name: string): void {
  const context = { ...outer, inPlay: "target" as const };
  refuseSlip(name, namedIn(context.rules).tables);
  within(["die"], () => filledIn(dieOf(table), context));
  together(
    () => refuseFaults(tableFaults(table), context),
    () =>
      each("entries", table.entries, ({ does }) =>
        together(
          () => refuseFaults(operationFaults(does ?? []), context),
          () => each("does", does, (operation) => verifyOperation(operation, context)),
        ),
      ),
    () => canEnd(name, context.rules) || refuse("invalid", "This could never end: every entry rolls on it again."),
  );
}

/** A check has one of each of these, so of two rules for the same checks only the first would act. */
function refuseRival(clause: Clause, { rules, wrote }: Context, name: string): void {
  for (const [other, earlier] of Object.entries(rules.always)) {
    if (other === name) return;
    const key = (["die", "wins", "setDc"] as const).find(
      (each) => clause[each] !== undefined && earlier[each] !== undefined && clause[each] !== earlier[each],
    );
    if (key && wrote?.([]) && same([clause.when, clause.affects], [earlier.when, earlier.affects]))
      refuse("invalid", `${other} and ${name} contradict each other: each sets "${key}" its own way. Keep one.`);
  }
}

const NO_DEATH_SAVES = 'there are no death saves without a "saveDc"';

/** What is only inherited may be left with nothing to do. */
function idleIf(isIdle: boolean, cause: string): Check[1] {
  return ({ wrote }) => isIdle && wrote?.([]) && refuse("invalid", `This could never act: ${cause}.`);
}

function checksOf(rules: Ruleset, wrote: Wrote): Check[] {
  const { skills, effects } = lookup(rules);
  const { adds } = rules.proficiency;
  const [{ cap, party }, { effect: dying, saveDc, saves, failuresUntil }] = [rules.inspiration, rules.dying];
  const [{ min = -Infinity, max = Infinity }, { levels, death }] = [rules.dc, rules.exhaustion];
  const innate = (effect: WrittenEffect, context: Context): void => verifyEffect(effect, "innate", context);
  return [
    [["critical"], verifyCritical],
    [
      ["advantage"],
      idleIf(
        rules.advantage === "stack" && EDGES.every((edge) => rules.ladders[edge]),
        'the "ladders" of advantage and disadvantage say what each source adds',
      ),
    ],
    [["degrees"], (context) => refuseFaults(degreeFaults(rules.degrees ?? []), context)],
    [["proficiency", "adds"], (context) => adds && filledIn(adds, context)],
    [
      ["inspiration", "cap"],
      (context) =>
        typeof cap === "string" && cap !== "proficiency" && verifyFormula(cap, knowing(context, party && "party")),
    ],
    [
      ["inspiration", "party"],
      () =>
        party &&
        (cap === 0 || /proficiency|@(?!party\b)/i.test(`${cap}`)) &&
        refuse("invalid", 'Give the party\'s "cap": a number, or a formula of @party.'),
    ],
    [["concentration", "dc"], (context) => verifyFormula(rules.concentration.dc, knowing(context, "damage"))],
    [
      ["dying", "outright"],
      (context) => rules.dying.outright && verifyFormula(rules.dying.outright, { ...context, inPlay: "holder" }),
    ],
    [["dying", "saves"], idleIf(saveDc === undefined && saves !== 3, NO_DEATH_SAVES)],
    [["dying", "failuresUntil"], idleIf(saveDc === undefined && failuresUntil !== undefined, NO_DEATH_SAVES)],
    [["dc", "min"], () => min > max && refuse("invalid", `This is above "max", which is ${max}.`)],
    ...Object.keys(levels).map(
      (level): Check => [["exhaustion", "levels", level], idleIf(Number(level) > death, `level ${death} is death`)],
    ),
    [["dying", "effect"], () => dying && effects.get(dying)],
    ...eachOf(["ladders"], rules.ladders, verifyLadder),
    ...eachOf(["tables"], rules.tables, verifyTable),
    ...eachOf(["effects"], rules.effects, (effect, context) => verifyEffect(effect, "given", context)),
    ...eachOf(["options"], rules.options, innate),
    ...eachOf(["features"], rules.features, innate),
    ...eachOf(["actions"], rules.actions, verifyWrittenAction),
    ...eachOf(["spellbook"], rules.spellbook, (spell, context) =>
      isOffered(spell) ? innate(spell, context) : verifyWrittenAction(spell, context),
    ),
    ...eachOf(["always"], rules.always, verifyClause),
    ...eachOf(["always"], rules.always, refuseRival),
    ...eachOf(["triggers"], rules.triggers, verifyClause),
    ...eachOf(["exhaustion", "levels"], rules.exhaustion.levels, verifyClause),
    ...Object.entries(rules.destinies).flatMap(([name, destiny]): Check[] => {
      const [trigger, { feature }] = [destinyTrigger(destiny), destiny];
      return [
        [["destinies", name, "trigger"], (context) => trigger && verifyClause(trigger, context)],
        [["destinies", name, "feature"], (context) => feature && innate(feature, context)],
      ];
    }),
    ...eachOf(
      ["contests"],
      rules.contests,
      (opposed, _, skill) =>
        !rules.proficiency.fields && wrote(["contests", skill]) && [skills.get(skill), skills.get(opposed)],
    ),
  ];
}

export function verifyRuleset(rules: Ruleset, wrote: Wrote): void {
  // The part at fault may be inherited, and so have no line: the message has to name it.
  const verify = ([path, check]: Check): unknown =>
    retelling(
      () => within(path, () => check({ rules, wrote: (rest) => wrote([...path, ...rest]) })),
      ({ message }) => ({ message: `${path.join(".")}${/^[\w.]+: /.test(message) ? "." : ": "}${message}` }),
    );
  together(
    () => verifyPools(rules.pools, { rules }),
    () => verifyAll(checksOf(rules, wrote), verify),
  );
}

/** Taking a wrong key out can show that its entry lacks one that it needs. */
const MOST_PRUNINGS = 6;

/** Whether a mistake is its own, and does not come of a wrong part that was taken out. */
function standsAlone({ code, message, place: { path = [] } }: Mistake, taken: readonly Mistake[]): boolean {
  return taken.every(({ place: { path: other = [] } }) => {
    const isSameEntry = [0, 1].every(
      (step) => keyForm(String(path[step])) === keyForm(String(other[step] ?? path[step])),
    );
    const needsIt =
      sameName(/"([^"]*)"/.exec(message)?.[1] ?? "", String(other[1])) ||
      (other[0] === "degrees" && /degree/.test(message));
    return !needsIt && (!isSameEntry || code === "unknown-name");
  });
}

/**
 * House rules as `laid` makes them whole. Where some lines do not fit the schema, the rest are judged without them.
 * A copy of a whole ruleset does not say which of its keys were inherited, so none counts as idle.
 */
export function verifiedOver(
  input: unknown,
  laid: (changes: unknown) => Ruleset,
  earlier: readonly Mistake[],
  isWhole = false,
): Ruleset {
  const first = attempt(() => laid(input));
  const misfits = first instanceof CheckwrightError ? first.mistakes : [];
  let [rules, rest] = [first, input];
  for (let pruned = 0; rules instanceof CheckwrightError && pruned < MOST_PRUNINGS; pruned++) {
    rest = rules.mistakes.toReversed().reduce((left, { place }) => withoutPart(left, place.path ?? []), rest);
    rules = attempt(() => laid(rest));
  }
  const whole = rules;
  const more =
    whole instanceof CheckwrightError
      ? []
      : mistakesIn(() => verifyRuleset(whole, (path) => !isWhole && valueAt(rest, path) !== undefined));
  refuseAny([...earlier, ...misfits, ...more.filter((mistake) => standsAlone(mistake, misfits))]);
  if (whole instanceof CheckwrightError) throw whole;
  return whole;
}
