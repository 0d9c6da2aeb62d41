import { refuse } from "../base/error.ts";
import { own } from "../base/names.ts";
import type { Line, Span } from "../base/text.ts";
import { capitalised, percent, span } from "../base/text.ts";
import type { Compared, PartyOdds } from "../resolve/comparison.ts";
import { compareRules } from "../resolve/comparison.ts";
import { houseRulesOf, trusted } from "../rules/house-rules.ts";
import { isPlayers } from "../rules/numbers.ts";
import { kindsText } from "../rules/words/phrases.ts";
import { loadOver, loadRules, loadSheets } from "./files.ts";
import type { Shared } from "./options.ts";
import { print, printJson, table } from "./output.ts";

interface Flags extends Shared {
  rules?: string;
  as?: string[];
  sources?: number;
}

const SHOWN_DCS = [5, 10, 15, 20, 25];

function change(before: string | undefined, after: string | undefined): Span {
  return before === after ? span(after ?? "-", "faint") : span(`${before ?? "-"} → ${after ?? "-"}`);
}

function linesFor({ kind, checks, rows }: Compared): Line[] {
  const row = (label: string, shown: (odds: PartyOdds) => string | undefined): Span[][] => {
    const cells = rows.map(({ before, after }) => [before, after].map((odds) => (odds ? shown(odds) : undefined)));
    return cells.flat().some((cell) => cell !== undefined && cell !== "0%")
      ? [[span(`  ${label}`), ...cells.map(([was, is]) => change(was, is))]]
      : [];
  };
  const degrees = new Set(rows.flatMap(({ before, after }) => Object.keys({ ...after?.degrees, ...before?.degrees })));
  return [
    [
      span(capitalised(kindsText([kind])), "strong"),
      span(`  ${checks.map(({ name, check }) => `${name}: ${check}`).join(", ")}`, "faint"),
    ],
    ...table([
      [span(""), ...rows.map(({ dc }) => span(`${kind === "attack" ? "AC" : "DC"} ${dc}`, "faint"))],
      ...row("succeeds", ({ success }) => percent(success, 0)),
      ...row("critical", ({ critical }) => percent(critical, 1)),
      ...row("damage", ({ damage }) => damage?.toFixed(2)),
      ...[...degrees].flatMap((name) =>
        row(name, ({ degrees: all }) => (own(all, name) === undefined ? undefined : percent(all[name] ?? 0, 0))),
      ),
    ]),
  ];
}

/** What adopting `spec` would change, for a game's party or for the sheets that are named. */
export async function compare(spec: string, flags: Flags): Promise<void> {
  const game =
    flags.game && flags.rules === undefined
      ? await (await import("./in-game.ts")).inGame(flags, ({ state }) => state)
      : undefined;
  const present = game?.houseRules ?? houseRulesOf(loadRules(flags.rules));
  const before = game ? trusted({ ...game.rules }) : loadRules(flags.rules);
  const after = loadOver(present, spec);
  const seated = Object.values(game?.characters ?? {}).flatMap(({ sheet }) => (isPlayers(sheet) ? sheet : []));
  const party = flags.as?.flatMap((file) => loadSheets(file, before).map(({ sheet }) => sheet)) ?? seated;
  if (party.length === 0)
    refuse("invalid", "Name the party's sheets with --as, or a game that has a party with --game.");
  const compared = compareRules({
    before,
    after,
    party,
    advantage: flags.sources,
    dcs: flags.json ? undefined : SHOWN_DCS,
  });
  if (flags.json) printJson(compared);
  else print(compared.flatMap(linesFor));
}
