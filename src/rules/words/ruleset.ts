import { own } from "../../base/names.ts";
import { same } from "../../base/same.ts";
import { capitalised, counted, percent } from "../../base/text.ts";
import { ABILITIES, ABILITY_NAMES } from "../abilities.ts";
import type { CheckDie } from "../die.ts";
import type { WrittenPool } from "../effect.ts";
import { rulesOf } from "../extend.ts";
import { houseRulesOf } from "../house-rules.ts";
import type { Effect } from "../kinds.ts";
import { readEffect, readSpell } from "../kinds.ts";
import { clauseAsEffect } from "../lookup.ts";
import type { Ruleset } from "../ruleset.ts";
import { dieOf, rowsOf } from "../tables.ts";
import { durationText } from "../wording.ts";
import type { RuleWords } from "./checks.ts";
import { checkWords, dieIn } from "./checks.ts";
import { whenText } from "./conditions.ts";
import { effectWords, operationsText } from "./effects.ts";
import { formulaText, joined, REFILLS, ROLE_NAMES, sentences } from "./phrases.ts";
/* A table's rules in plain words, for players to read. */

export interface RulesSection {
  title: string;
  rules: RuleWords[];
}

function eachOf<Written>(
  record: Readonly<Record<string, Written>>,
  read: (name: string, written: Written) => Effect,
  die: CheckDie,
): RuleWords[] {
  return Object.entries(record).map(([name, written]) => ({
    name: capitalised(name.replaceAll("-", " ")),
    text: effectWords(read(name, written), die),
  }));
}

function poolText({ max, party, everyone, role, starts, empties, refill, recharge }: WrittenPool): string {
  const who = everyone
    ? "everyone shares"
    : party
      ? "the party shares"
      : role
        ? `${joined(role.map((each) => ROLE_NAMES[each]))} each have`
        : "everyone has";
  const earned = starts === "empty" || empties !== undefined;
  const back = refill ?? (earned ? "never" : "long-rest");
  return sentences(
    `${who} ${earned ? "up to " : ""}${formulaText(max)}${earned ? ", starting with none" : ""}`,
    empties
      ? empties !== "never" && `it is empty again ${REFILLS[empties]}`
      : back !== "never" && `it is full again ${REFILLS[back]}`,
    recharge && `it recharges on ${recharge} or more on a d6`,
  );
}

function poolWords(rules: Ruleset, die: CheckDie): RuleWords[] {
  const { cap, party } = rules.inspiration;
  const most = cap === "proficiency" ? "@prof" : cap;
  const destinies = Object.entries(rules.destinies).map(([name, { source, trigger, feature }]) => ({
    name: `Destiny: ${name}`,
    text: sentences(
      source && `you earn a charge when: ${source}`,
      trigger && `it comes by itself ${whenText([trigger], die)}`,
      feature && `${feature.name}: ${effectWords(readEffect(feature.name, feature, "innate"), die)}`,
    ),
  }));
  return [
    ...(cap === 0
      ? []
      : [
          {
            name: "Inspiration",
            text: sentences(
              `the most charges that ${party ? "the party holds together" : "you can hold"}: ${formulaText(most)}`,
            ),
          },
        ]),
    ...Object.entries(rules.pools).map(([name, pool]) => ({ name: capitalised(name), text: poolText(pool) })),
    ...destinies,
  ];
}

function healthWords(rules: Ruleset, die: CheckDie): RuleWords[] {
  const { saveDc, saves, effect, failuresUntil, wakes } = rules.dying;
  const outright = rules.dying.outright ?? (saveDc !== undefined && "@maxhp");
  const { shortMinutes = 60, longHours = 8, hpRegained = 1, exhaustionLost = 1, hitDiceRegained } = rules.rests;
  const share = (part: number): string => ({ 0: "none", 0.5: "half", 1: "all" })[part] ?? percent(part, 0);
  const levels = Object.entries(rules.exhaustion.levels).map(
    ([level, clause]) =>
      `from level ${level}, ${effectWords(clauseAsEffect("", clause), die).replace(/^./, (first) => first.toLowerCase())}`,
  );
  const dying = sentences(
    effect && `at 0 hit points you are ${effect}`,
    saveDc === undefined
      ? "there are no death saves"
      : `death saves are at DC ${saveDc}: ${saves} made leave you stable, and ${saves} failed dead`,
    failuresUntil && `failures count on until a ${failuresUntil.replace("-", " ")}`,
    outright &&
      `damage left over at 0 kills if it comes to ${`${outright}`.includes("@") ? "your " : ""}${formulaText(outright)}`,
    wakes && `someone stable comes round after ${formulaText(wakes)} hours`,
  );
  return [
    { name: "Dying", text: dying },
    {
      name: "Rests",
      text: sentences(
        `a short rest takes ${durationText(shortMinutes * 10)}, and lets you spend hit dice`,
        `a long rest takes ${durationText(longHours * 600)}, gives back ${share(hpRegained)} of your hit points and ${share(hitDiceRegained)} of your hit dice, and takes away ${counted(exhaustionLost, "level")} of exhaustion`,
      ),
    },
    { name: "Exhaustion", text: sentences(...levels, `level ${rules.exhaustion.death} is death`) },
  ];
}

function tableWords({ tables }: Ruleset, die: CheckDie): RuleWords[] {
  return Object.entries(tables).map(([name, table]) => {
    const rows = rowsOf(table).map(({ from, to, text, does = [] }) => {
      const totals = from === to ? from : Number.isFinite(to) ? `${from} to ${to}` : `${from} or more`;
      return `${totals}: ${sentences(text, operationsText(does, die).join("; "))}`;
    });
    return { name: capitalised(name), text: sentences(`roll ${formulaText(dieOf(table))}`, ...rows) };
  });
}

/** The conditions, features and spells are many, so only those that differ from the built-in's are told. */
function changedWords(rules: Ruleset, base: Ruleset | undefined, die: CheckDie): RuleWords[] {
  const changed = <Written>(part: (all: Ruleset) => Record<string, Written>): Record<string, Written> =>
    Object.fromEntries(
      Object.entries(part(rules)).filter(([name, written]) => !same(written, own(base && part(base), name))),
    );
  return [
    ...eachOf(
      changed(({ effects }) => effects),
      (name, written) => readEffect(name, written, "given"),
      die,
    ),
    ...eachOf(
      changed(({ features }) => features),
      (name, written) => readEffect(name, written, "innate"),
      die,
    ),
    ...eachOf(
      changed(({ actions }) => actions),
      readSpell,
      die,
    ),
    ...eachOf(
      changed(({ spellbook }) => spellbook),
      readSpell,
      die,
    ),
  ];
}

function skillWords({ skills }: Ruleset): RuleWords[] {
  return ABILITIES.flatMap((ability) => {
    const names = Object.keys(skills).filter((skill) => skills[skill] === ability);
    return names.length > 0 ? { name: `${ABILITY_NAMES[ability]} skills`, text: `${joined(names)}.` } : [];
  });
}

/** From anything that names rules, as a check's `rules` does. */
export function rulesInWords(input?: unknown): RulesSection[] {
  const rules = rulesOf(input);
  return sectionsOf(rules, houseRulesOf(rules).base);
}

/** `base` is the built-in underneath. */
export function sectionsOf(rules: Ruleset, base: string | null): RulesSection[] {
  const die = dieIn(rules);
  const sections = {
    Checks: [...checkWords(rules), ...skillWords(rules)],
    "Rules for everyone": [rules.always, rules.triggers].flatMap((clauses) => eachOf(clauses, clauseAsEffect, die)),
    "Inspiration and pools": poolWords(rules, die),
    Options: eachOf(rules.options, (name, written) => readEffect(name, written, "innate"), die),
    "Wounds and rest": healthWords(rules, die),
    Tables: tableWords(rules, die),
    "Effects, features and actions": changedWords(rules, base === null ? undefined : rulesOf(base), die),
  };
  return Object.entries(sections).flatMap(([title, all]) => (all.length > 0 ? { title, rules: all } : []));
}
