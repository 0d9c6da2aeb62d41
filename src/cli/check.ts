import { refuse } from "../base/error.ts";
import { phrase } from "../check/advice.ts";
import { explain } from "../check/explain.ts";
import type { CheckReport } from "../check/report.ts";
import {
  answerCheck,
  beginCheck,
  type CheckOptions,
  check,
  checkOdds,
  offerOdds,
  runOdds,
} from "../resolve/standalone.ts";
import { houseRulesOf } from "../rules/house-rules.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Sheet, SheetInput } from "../rules/sheet.ts";
import { askIn, type Flags, isRun } from "./check-flags.ts";
import { printOdds, type Reckoning } from "./check-odds.ts";
import { loadOver, loadRules, loadSheet } from "./files.ts";
import { print, printJson } from "./output.ts";
import { choose, isInteractive } from "./terminal.ts";

export async function checkAlone(name: string, flags: Flags): Promise<void> {
  if (flags.secret || flags.hidden) refuse("invalid", "--secret and --hidden need a game (--game).");
  const rules = loadRules(flags.rules);
  const sheet = (spec: string | undefined): Sheet | undefined =>
    spec === undefined ? undefined : loadSheet(spec, rules);
  const sheets = (specs: string[] = []): Sheet[] => specs.map((spec) => loadSheet(spec, rules));
  const actors = sheets(flags.as);
  const options: CheckOptions = {
    ...askIn(name, flags),
    rules,
    as: actors[0],
    vs: sheet(flags.vs),
    allies: sheets(flags.ally),
    foes: sheets(flags.foe),
  };
  if (flags.odds) {
    const reckon = (each: Ruleset): Reckoning => ({
      rules: each.name,
      at: (dc) =>
        isRun(flags)
          ? runOdds({ ...options, as: actors, until: flags.until, rules: each, dc })
          : checkOdds({ ...options, rules: each, dc }),
      offers: () => offerOdds({ ...options, rules: each }),
    });
    return printOdds(
      [rules, ...(flags.compare ?? []).map((spec) => loadOver(houseRulesOf(rules), spec))].map(reckon),
      flags,
    );
  }
  if (actors.length > 1) {
    const [{ playIn }, { Game }] = await Promise.all([import("./play.ts"), import("../game/game.ts")]);
    const { vs, allies = [], foes = [] } = options;
    const names = (all: readonly SheetInput[]): string[] => all.map((each) => each.name);
    const guests = [...actors, ...(vs ? [vs] : []), ...allies, ...foes];
    const named = { who: names(actors), vs: vs?.name, allies: names(allies), foes: names(foes) };
    return playIn(
      Game.create(rules),
      { type: "check", ...askIn(name, flags), ...named, guests, dice: flags.dice },
      flags,
    );
  }
  const rolling = { ...options, dice: flags.dice, seed: flags.seed };
  const report = isInteractive() ? await checkAloud(rolling) : check(rolling);
  if (flags.json) printJson(report);
  else print(explain(report));
}

async function checkAloud(options: CheckOptions): Promise<CheckReport> {
  let open = beginCheck(options);
  while (open.questions.length > 0) {
    const questions = open.questions.map(
      (question) => `${question.holder ? `${question.holder}: ` : ""}${phrase(question)}`,
    );
    open = answerCheck(open, await choose(explain(open.report), questions));
  }
  return open.report;
}
