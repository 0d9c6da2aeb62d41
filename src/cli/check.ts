import { refuse } from "../base/error.ts";
import { named } from "../base/names.ts";
import { same } from "../base/same.ts";
import { phrase } from "../check/advice.ts";
import { explain } from "../check/explain.ts";
import type { CheckReport } from "../check/report.ts";
import type { Bonus } from "../check/scene.ts";
import { answerCheck, beginCheck, type CheckOptions, check, checkOdds, offerOdds } from "../resolve/standalone.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Sheet } from "../rules/sheet.ts";
import { printOdds, type Reckoning } from "./check-odds.ts";
import { isFile, loadRules, loadSheet } from "./files.ts";
import type { Amendment, Shared } from "./options.ts";
import { print, printJson } from "./output.ts";
import { choose, isInteractive } from "./terminal.ts";

interface Flags extends Shared, Amendment {
  rules?: string;
  as?: string;
  vs?: string;
  with: (string | { bonus: Bonus })[];
  ally?: string[];
  foe?: string[];
  opposed?: string;
  defend?: string;
  task?: string;
  secret?: boolean;
  hidden?: boolean;
  odds?: boolean;
  offers?: boolean;
  yes?: boolean;
  compare?: string[];
}

export async function runCheck(name: string, flags: Flags): Promise<void> {
  if ((flags.offers || flags.compare) && !flags.odds) refuse("invalid", "--offers and --compare go with --odds.");
  if (flags.odds && flags.dice) refuse("invalid", "--odds rolls nothing, so it takes no --dice.");
  if (flags.game) return checkInGame(name, flags);
  if (flags.secret || flags.hidden) refuse("invalid", "--secret and --hidden need a game (--game).");
  const rules = loadRules(flags.rules);
  const sheet = (spec: string | undefined): Sheet | undefined =>
    spec === undefined ? undefined : loadSheet(spec, rules);
  const sheets = (specs: string[] = []): Sheet[] => specs.map((spec) => loadSheet(spec, rules));
  const options: CheckOptions = {
    ...askIn(name, flags),
    rules,
    as: sheet(flags.as),
    vs: sheet(flags.vs),
    allies: sheets(flags.ally),
    foes: sheets(flags.foe),
  };
  if (flags.odds) {
    const reckon = (each: Ruleset): Reckoning => ({
      rules: each.name,
      at: (dc) => checkOdds({ ...options, rules: each, dc }),
      offers: () => offerOdds({ ...options, rules: each }),
    });
    return printOdds([rules, ...(flags.compare ?? []).map(loadRules)].map(reckon), flags);
  }
  const rolling = { ...options, dice: flags.dice, seed: flags.seed };
  const report = isInteractive() ? await checkAloud(rolling) : check(rolling);
  if (flags.json) printJson(report);
  else print(explain(report));
}

function askIn(name: string, { dc, adv, dis, with: effects, use, opposed, defend }: Flags) {
  return { check: name, dc, adv, dis, with: effects, use, opposed, defend };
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

async function checkInGame(name: string, flags: Flags): Promise<void> {
  const { inGame, playIn, oddsInGame, offersInGame } = await import("./in-game.ts");
  return inGame(flags, async (game) => {
    const { state } = game;
    if (flags.rules !== undefined && !same(loadRules(flags.rules), state.rules) && flags.rules !== state.rules.name) {
      refuse(
        "invalid",
        `This game is played by ${state.rules.name}. Leave out --rules, compare with --compare, or change them with "adopt".`,
      );
    }
    // A sheet file whose character has joined the game means that character, wounds and charges and all.
    const joined = Object.values(state.characters).map(({ sheet }) => sheet);
    const guests: Sheet[] = [];
    const nameOf = (spec: string): string => {
      if (named(joined, spec) || !isFile(spec)) return spec;
      const sheet = loadSheet(spec, state.rules);
      if (!named(joined, sheet.name)) guests.push(sheet);
      return sheet.name;
    };
    const composed = {
      ...askIn(name, flags),
      task: flags.task,
      who: flags.as ? [nameOf(flags.as)] : undefined,
      vs: flags.vs && nameOf(flags.vs),
      allies: flags.ally?.map(nameOf),
      foes: flags.foe?.map(nameOf),
    };
    const { secret, hidden, dice, yes: confirm } = flags;
    const outside = guests.length > 0 ? guests : undefined;
    if (!flags.odds)
      return playIn(game, { type: "check", ...composed, guests: outside, secret, hidden, dice, confirm }, flags);
    const reckon = (rules: Ruleset): Reckoning => ({
      rules: rules.name,
      at: (dc) => oddsInGame({ ...state, rules }, { ...composed, dc }, guests),
      offers: () => offersInGame({ ...state, rules }, composed, guests),
    });
    printOdds([state.rules, ...(flags.compare ?? []).map(loadRules)].map(reckon), flags);
  });
}
