import { refuse } from "../base/error.ts";
import { same } from "../base/same.ts";
import type { Line } from "../base/text.ts";
import type { CheckReport } from "../check/report.ts";
import { type ActOdds, actOddsIn } from "../resolve/acting/odds.ts";
import type { Checked } from "../resolve/facts.ts";
import { completed } from "../resolve/reports.ts";
import { Sketch } from "../resolve/sketch.ts";
import type { Outcome } from "../rules/conditions.ts";
import type { Sheet, SheetInput } from "../rules/sheet.ts";
import { validated } from "../rules/validate.ts";
import { sheetOf } from "../rules/verify-sheet.ts";
import { actSchema, type Command } from "./command.ts";
import { actingFrom } from "./commands/act.ts";
import type { Entry } from "./entry.ts";
import { Game } from "./game.ts";
import { characterId } from "./seats.ts";
import type { GameState } from "./state.ts";
import { entryFor, linesOf } from "./views/log.ts";

/* What came of an action, and actions with no game. */

export interface ActReport {
  action: string;
  actor: string | null;
  /** `outcome` is of the target's save, or of the last attack on it. `damage` is all that it took. */
  targets: { name: string; outcome: Outcome | null; damage: number }[];
  checks: CheckReport[];
  /** The log's lines for it. */
  lines: Line[];
}

/** From the entry of an `act` command, and those of any answers to it. */
export function actReportIn(entries: readonly Entry[]): ActReport | undefined {
  const facts = entries.flatMap((entry) => entry.facts);
  const acted = facts.find((fact) => fact.type === "acted");
  if (!acted) return undefined;
  const checks = facts.filter((fact) => fact.type === "checked");
  const later = facts.filter((fact) => fact.type === "damage-rolled" || fact.type === "taken");
  const targets = acted.targets.map(({ id, name }) => {
    const isAbout = ({ who, against, report }: Checked): boolean =>
      report.kind === "save" ? who.id === id : (against ?? id) === id;
    const check = checks.findLast((each) => !each.setOff && isAbout(each));
    const damage = facts.reduce(
      (all, fact) => all + (fact.type === "damaged" && fact.who.id === id ? fact.amount : 0),
      0,
    );
    return { name, outcome: check?.report.outcome ?? null, damage };
  });
  const lines = entries.flatMap((entry) => entryFor(entry, "gm")?.items ?? []).flatMap(linesOf);
  return {
    action: acted.name,
    actor: acted.by?.name ?? null,
    targets,
    checks: checks.map(({ id, report }) => completed(id, report, later)),
    lines,
  };
}

/** The exact odds of an `act` command, with nothing rolled. */
export function actOddsInGame(state: GameState, command: Omit<Extract<Command, { type: "act" }>, "type">): ActOdds {
  const asked = validated(actSchema, { ...command, type: "act" });
  return actOddsIn(
    state,
    actingFrom(new Sketch(state), { ...asked, confirm: true }, (name) => characterId(state, name)),
  );
}

export type ActOptions = Omit<Extract<Command, { type: "act" }>, "type" | "who" | "vs"> & {
  rules?: unknown;
  as?: SheetInput;
  vs?: SheetInput | SheetInput[];
  /** Others who are there, such as a paladin with an aura. */
  others?: SheetInput[];
  seed?: number | string;
};

/** A game of these sheets alone, and the command for it. A sheet that is given twice is one creature. */
export function staged({
  rules,
  as,
  vs = [],
  others = [],
  seed: _seed,
  ...rest
}: ActOptions): [Game, Extract<Command, { type: "act" }>] {
  const game = Game.create(rules);
  const sheetsOf = (inputs: SheetInput | SheetInput[]): Sheet[] =>
    [inputs].flat().map((input) => sheetOf(input, game.state.rules));
  const [[actor], targets] = [sheetsOf(as ?? []), sheetsOf(vs)];
  const all = [...(actor ? [actor] : []), ...targets, ...sheetsOf(others)];
  const sheets = all.filter((sheet, place) => all.findIndex((other) => same(other, sheet)) === place);
  if (sheets.length > 0) game.run({ type: "add", sheets });
  return [game, { ...rest, type: "act", who: actor?.name, vs: targets.map(({ name }) => name) }];
}

/** Plays an action on sheets. Nothing is remembered, and offers that are not named in `use` are declined. */
export function act(options: ActOptions): ActReport {
  const [game, command] = staged(options);
  return (
    actReportIn([game.run(command, { seed: options.seed })]) ??
    refuse("rule", `${options.action} only changes what a game keeps track of.`)
  );
}

/** The exact odds of `act(options)`. */
export function actOdds(options: ActOptions): ActOdds {
  const [{ state }, command] = staged(options);
  return actOddsInGame(state, command);
}
