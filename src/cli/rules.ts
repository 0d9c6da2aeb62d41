import { existsSync } from "node:fs";
import { refuse } from "../base/error.ts";
import { capitalised, span } from "../base/text.ts";
import { writeRules } from "../import/rules.ts";
import { writeYaml } from "../import/yaml.ts";
import { entriesNamed } from "../rules/entries.ts";
import { isBuiltIn, RULESET_IDS, rulesOf } from "../rules/extend.ts";
import { lookup } from "../rules/lookup.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { loadRules } from "./files.ts";
import type { Shared } from "./options.ts";
import { print, printJson, printText, table } from "./output.ts";

interface RulesFlags extends Shared {
  rules?: string;
  list?: boolean;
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

export async function showRules(spec: string | undefined, flags: RulesFlags): Promise<void> {
  if (flags.list && spec !== undefined) refuse("invalid", "--list names them all, so it takes no name.");
  const ofEntries = flags.list || (spec !== undefined && !isBuiltIn(spec) && !existsSync(spec) && !/\.\w+$/.test(spec));
  if (flags.rules !== undefined && !ofEntries)
    refuse("invalid", "--rules goes with a feature's or a spell's name, or with --list.");
  if (spec === undefined && !flags.game && !ofEntries) {
    const all = RULESET_IDS.map((id) => ({ id, text: rulesOf(id).text ?? "" }));
    if (flags.json) printJson(all);
    else print(table(all.map(({ id, text }) => [span(id, "strong"), span(text)])));
    return;
  }
  const named = ofEntries ? flags.rules : spec;
  const game =
    named === undefined && flags.game
      ? await (await import("./in-game.ts")).inGame(flags, ({ state }) => state)
      : undefined;
  const rules = game?.rules ?? loadRules(named);
  if (ofEntries) printEntries(spec, rules, flags);
  else if (flags.json) printJson(rules);
  else printText(game ? writeRules(game.houseRules) : writeYaml(rules));
}
