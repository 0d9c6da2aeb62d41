import { refuse } from "../base/error.ts";
import { remember } from "../base/memo.ts";
import { named } from "../base/names.ts";
import { capitalised, percent, span } from "../base/text.ts";
import { fractionValue, meanText } from "../dice/fraction.ts";
import { type ActOptions, actOddsInGame, staged } from "../game/acts.ts";
import type { Command } from "../game/command.ts";
import type { ActOdds } from "../resolve/acting/odds.ts";
import { isHarmful } from "../resolve/acting/odds.ts";
import { refuseOtherRules } from "./check-flags.ts";
import type { Shared } from "./options.ts";
import { print, printJson, table } from "./output.ts";
import { inGame, type Playable, playIn } from "./play.ts";
import { isFile } from "./specs.ts";

type Asked = Omit<ActOptions, "rules" | "as" | "vs" | "others" | "seed">;

interface ActFlags extends Shared, Omit<Asked, "dice"> {
  rules?: string;
  as?: string;
  vs?: string[];
  ally?: string[];
  odds?: boolean;
  yes?: boolean;
}

function printActOdds(odds: ActOdds, { json }: Shared): void {
  const chance = (figure: string): string => percent(fractionValue(figure));
  const hurts = isHarmful(odds);
  const rows = odds.targets.map(({ name, damage, drops, affected, healing }) => [
    span(`  ${name}`),
    ...(hurts ? [span(meanText(damage), "strong"), span("damage on average")] : []),
    ...(hurts ? [span(drops === null ? "" : chance(drops), "strong"), span(drops === null ? "" : "to drop")] : []),
    ...(healing ? [span(meanText(healing), "strong"), span("healing on average")] : []),
    ...(affected ? [span(chance(affected), "strong"), span("to be affected")] : []),
  ]);
  if (json) printJson(odds);
  else
    print([
      [span(capitalised(odds.action), "strong")],
      ...table(rows, [1, 3, 5]),
      ...(odds.cut ? [[span("  exploding dice are cut at depth 10", "faint")]] : []),
    ]);
}

export async function runAct(action: string, flags: ActFlags): Promise<void> {
  const {
    rules: spec,
    as,
    vs = [],
    ally = [],
    odds,
    yes: confirm,
    game: path,
    json: _json,
    seed: _seed,
    ...rest
  } = flags;
  if (odds && flags.dice) refuse("invalid", "--odds rolls nothing, so it takes no --dice.");
  const asked = { ...rest, action: action || undefined, confirm };
  const carryOut = async (game: Playable, command: Extract<Command, { type: "act" }>): Promise<void> =>
    odds ? printActOdds(actOddsInGame(game.state, command), flags) : playIn(game, command, flags);
  if (!path) {
    const { loadRules, loadSheet } = await import("./files.ts");
    const rules = loadRules(spec);
    const sheet = remember((file) => loadSheet(file, rules));
    return carryOut(
      ...staged({
        ...asked,
        rules,
        as: as === undefined ? undefined : sheet(as),
        vs: vs.map(sheet),
        others: ally.map(sheet),
      }),
    );
  }
  const files = spec !== undefined || [as ?? "", ...vs].some(isFile) ? await import("./files.ts") : undefined;
  return inGame(flags, (game) => {
    const { rules, characters } = game.state;
    if (files) refuseOtherRules(spec, rules, files.loadRules);
    if (ally.length > 0) refuse("invalid", "In a game everyone is there already, so --ally is not needed.");
    const joined = Object.values(characters).map(({ sheet }) => sheet);
    const nameOf = (name: string): string =>
      files && isFile(name) && !named(joined, name) ? files.loadSheet(name, rules).name : name;
    return carryOut(game, { ...asked, type: "act", who: as && nameOf(as), vs: vs.map(nameOf) });
  });
}
