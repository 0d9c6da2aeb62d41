import { named } from "../base/names.ts";
import { oddsInGame, offersInGame, runOddsInGame } from "../game/views/preview.ts";
import { runAround } from "../game/views/runs.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Sheet } from "../rules/sheet.ts";
import { askIn, type Flags, isRun, refuseOtherRules } from "./check-flags.ts";
import { printOdds, type Reckoning } from "./check-odds.ts";
import { inGame, playIn } from "./play.ts";
import { isFile } from "./specs.ts";

export async function checkInGame(name: string, flags: Flags): Promise<void> {
  const { as = [], vs, ally = [], foe = [], compare = [] } = flags;
  // The readers of sheets and rules take a tenth of the command's time to load, and most checks in a game name no file.
  const readsFiles =
    flags.rules !== undefined ||
    compare.length > 0 ||
    [...as, vs, ...ally, ...foe].some((spec) => spec && isFile(spec));
  const files = readsFiles ? await import("./files.ts") : undefined;
  return inGame(flags, async (game) => {
    const { state } = game;
    if (files) refuseOtherRules(flags.rules, state.rules, files.loadRules);
    // A sheet file whose character has joined the game means that character, wounds and charges and all.
    const joined = Object.values(state.characters).map(({ sheet }) => sheet);
    const guests: Sheet[] = [];
    const nameOf = (spec: string): string => {
      if (!files || named(joined, spec) || !isFile(spec)) return spec;
      const sheet = files.loadSheet(spec, state.rules);
      if (!named(joined, sheet.name)) guests.push(sheet);
      return sheet.name;
    };
    const composed = {
      ...askIn(name, flags),
      task: flags.task,
      who: flags.as?.map(nameOf),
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
      at: (dc) =>
        isRun(flags)
          ? runOddsInGame({ ...state, rules }, { ...composed, dc }, guests, flags.until)
          : oddsInGame({ ...state, rules }, { ...composed, dc }, guests),
      run: () => (isRun(flags) ? undefined : runAround({ ...state, rules }, composed, guests)),
      offers: () => offersInGame({ ...state, rules }, composed, guests),
    });
    printOdds(
      [state.rules, ...(files ? compare.map((spec) => files.loadOver(state.houseRules, spec)) : [])].map(reckon),
      flags,
    );
  });
}
