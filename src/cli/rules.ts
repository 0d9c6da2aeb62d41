import { existsSync } from "node:fs";
import { refuse } from "../base/error.ts";
import type { Line } from "../base/text.ts";
import { capitalised, span } from "../base/text.ts";
import { rulesAsMarkdown } from "../game/views/markdown.ts";
import { writeRules } from "../import/rules.ts";
import { writeYaml } from "../import/yaml.ts";
import { entriesNamed } from "../rules/entries.ts";
import { idsIn, rulesOf } from "../rules/extend.ts";
import { houseRulesOf, RULESET_IDS } from "../rules/house-rules.ts";
import { lookup } from "../rules/lookup.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { STOCK_RULES, stockRuleNamed } from "../rules/rulesets/house.ts";
import type { RulesSection } from "../rules/words/ruleset.ts";
import { sectionsOf } from "../rules/words/ruleset.ts";
import { loadRules } from "./files.ts";
import type { Shared } from "./options.ts";
import { print, printJson, printText, table } from "./output.ts";

interface RulesFlags extends Shared {
  rules?: string;
  list?: boolean;
  words?: boolean;
  markdown?: boolean;
}

function printEntries(name: string | undefined, rules: Ruleset, flags: RulesFlags): void {
  const { features, spells, effects } = lookup(rules);
  const given = effects.names.filter((each) => effects.find(each)?.given);
  const names = {
    features: features.names.filter((each) => !features.find(each)?.given),
    spells: spells.names,
    effects: given,
  };
  const sorted = Object.entries(names).map(
    ([section, all]) => [section, [...new Set(all)].sort((a, b) => a.localeCompare(b, "en"))] as const,
  );
  if (name !== undefined && flags.json) printJson(entriesNamed(name, rules));
  else if (name !== undefined) printText(writeYaml(entriesNamed(name, rules)));
  else if (flags.json) printJson(Object.fromEntries(sorted));
  else print(sorted.flatMap(([section, all]) => [[span(capitalised(section), "strong")], [span(all.join(", "))]]));
}

function printKnown({ json }: RulesFlags): void {
  const rulesets = RULESET_IDS.map((id) => ({ id, text: rulesOf(id).text ?? "" }));
  const stock = Object.entries(STOCK_RULES).map(([id, { text }]) => ({ id, text, stock: true }));
  const rows = (all: typeof rulesets): Line[] => table(all.map(({ id, text }) => [span(id, "strong"), span(text)]));
  const heading = 'Stock house rules, to add to any of those, as in "extends: [heroic, flanking]":';
  if (json) printJson([...rulesets, ...stock]);
  else print([...rows(rulesets), [], [span(heading, "faint")], ...rows(stock)]);
}

function printWords(title: string, sections: readonly RulesSection[], { json, markdown }: RulesFlags): void {
  const lines = ({ title: heading, rules }: RulesSection, place: number): Line[] => [
    ...(place > 0 ? [[]] : []),
    [span(heading.toUpperCase(), "faint")],
    ...rules.map(({ name, text }) => [span(`${name}.`, "strong"), span(` ${text}`)]),
  ];
  if (json && markdown) refuse("invalid", "Give --json or --markdown, not both.");
  if (json) printJson(sections);
  else if (markdown) printText(rulesAsMarkdown(title, sections));
  else print(sections.flatMap(lines));
}

export async function showRules(spec: string | undefined, flags: RulesFlags): Promise<void> {
  if (flags.list && spec !== undefined) refuse("invalid", "--list names them all, so it takes no name.");
  const inWords = flags.words || flags.markdown;
  const isRules = spec === undefined || idsIn(spec) || existsSync(spec) || /\.\w+$|,/.test(spec);
  const ofEntries = flags.list || !isRules;
  if (flags.rules !== undefined && !ofEntries)
    refuse("invalid", "--rules goes with a feature's or a spell's name, or with --list.");
  if (inWords && ofEntries) refuse("invalid", "Plain words are for a ruleset, a file of house rules or a game.");
  if (spec === undefined && !flags.game && !ofEntries && !inWords) return printKnown(flags);
  const stock = inWords || ofEntries ? undefined : STOCK_RULES[stockRuleNamed(spec ?? "") ?? ""];
  if (stock) return flags.json ? printJson(stock.rules) : printText(`# ${stock.text}\n${writeYaml(stock.rules)}`);
  const named = ofEntries ? flags.rules : spec;
  const game =
    named === undefined && flags.game
      ? await (await import("./in-game.ts")).inGame(flags, ({ state }) => state)
      : undefined;
  const rules = game?.rules ?? loadRules(named);
  if (ofEntries) printEntries(spec, rules, flags);
  else if (inWords) printWords(rules.name, sectionsOf(rules, (game?.houseRules ?? houseRulesOf(rules)).base), flags);
  else if (flags.json) printJson(rules);
  else printText(game ? writeRules(game.houseRules) : writeYaml(rules));
}
