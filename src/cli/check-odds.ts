import { refuse } from "../base/error.ts";
import { counted, type Line, percent, span } from "../base/text.ts";
import { heading } from "../check/explain.ts";
import { type CheckOdds, overDcs } from "../check/odds.ts";
import { fractionValue, meanText } from "../dice/fraction.ts";
import type { RunAround } from "../game/views/runs.ts";
import type { OfferWorth } from "../resolve/odds.ts";
import type { RunOdds, Until } from "../resolve/series.ts";
import { bar, print, printJson, table } from "./output.ts";

/** One check under one ruleset. */
export interface Reckoning {
  rules: string;
  at(dc: number | string | undefined): Partial<CheckOdds & RunOdds> & Omit<RunOdds, "until"> & { rides?: boolean };
  offers(): OfferWorth[];
  /** In a game, the challenge or the death saves that it is part of. */
  run?(): RunAround | undefined;
}

interface Flags {
  dc?: string;
  until?: string;
  offers?: boolean;
  json?: boolean;
}

const MOST_DCS = 100;

export function printOdds(reckonings: Reckoning[], flags: Flags): void {
  const [, from, to] = /^\s*(-?\d+)\s*(?:\.\.|-|–)\s*(-?\d+)\s*$/.exec(flags.dc ?? "") ?? [];
  if (from === undefined) printAtOneDc(reckonings, flags);
  else printRange(reckonings, Number(from), Number(to), flags);
}

function runLines({ of, chance, offers }: RunAround): Line[] {
  const aim = of === "challenge" ? "to win the challenge, if the rest repeats its checks so far" : "to live";
  return [
    [span(chance === null ? `  The chance ${aim} could not be worked out.` : `  ${percent(chance)} ${aim}`)],
    ...offers.map(({ use, spent, kept }) => [
      span(`    ${use}: ${percent(spent)} if spent now, ${percent(kept)} if kept`),
    ]),
  ];
}

function aimOf(until: Until | undefined, { until: asked }: Flags): string {
  if (!until) return "to succeed";
  if (asked === undefined) return "for the group to succeed";
  return `for ${counted(until.successes, "success", "successes")} before ${counted(until.failures, "failure")}`;
}

function printAtOneDc(reckonings: Reckoning[], flags: Flags): void {
  const results = reckonings.map(({ rules, at, offers, run }) => ({
    rules,
    ...at(flags.dc),
    offers: flags.offers ? offers() : undefined,
    run: run?.(),
  }));
  const [first, ...compared] = results;
  if (flags.json) {
    printJson(compared.length ? { ...first, compared } : first);
    return;
  }
  for (const odds of results) {
    const mean = (label: string, value = "0/1"): Line[] =>
      value === "0/1" ? [] : [[span(`  ${meanText(value)} ${label}`)]];
    const offers = (odds.offers ?? []).map(({ use, cost, chance, damage }) => [
      span(`  with ${use}`),
      chance === null ? span("past the work limit", "faint") : span(percent(chance), "strong"),
      span(
        [damage && `${meanText(damage)} damage on average`, cost && `for ${cost} inspiration`]
          .filter(Boolean)
          .join(", "),
        "faint",
      ),
    ]);
    print([
      [...heading(odds), ...(compared.length ? [span(` · ${odds.rules}`, "faint")] : [])],
      [
        span("  "),
        span(`${odds.cut && !odds.damage ? "at least " : ""}${percent(odds.chance)}`, "strong"),
        span(` ${aimOf(odds.until, flags)}`),
        span(`   ${odds.success}`, "faint"),
      ],
      ...(odds.rides ? [[span("  Let it Ride: the standing result decides", "faint")]] : []),
      ...(!odds.critical || odds.critical === "0/1"
        ? []
        : [[span(`  ${percent(fractionValue(odds.critical))} for a critical`)]]),
      ...table(
        Object.entries(odds.degrees ?? {}).map(([name, chance]) => [
          span(""),
          span(percent(fractionValue(chance))),
          span(name),
        ]),
        [1],
      ),
      ...mean("damage on average, counting misses", odds.damage),
      ...mean("inspiration spent on average", odds.inspirationSpent),
      ...(odds.cut ? [[span("  exploding dice are cut at depth 10", "faint")]] : []),
      ...(odds.offers?.length === 0 ? [[span("  no other offer is available", "faint")]] : table(offers, [1])),
      ...(odds.run ? runLines(odds.run) : []),
    ]);
  }
}

function printRange(reckonings: Reckoning[], from: number, to: number, flags: Flags): void {
  if (from > to || to - from >= MOST_DCS) refuse("invalid", `A range of DCs runs upwards, over at most ${MOST_DCS}.`);
  if (flags.offers) refuse("invalid", "--offers is for one DC, not a range.");
  const dcs = Array.from({ length: to - from + 1 }, (_, place) => from + place);
  const columns = reckonings.map(({ rules, at }) => overDcs(dcs, (dc) => ({ rules, ...at(dc) })));
  const known = columns.flat().filter((odds) => odds !== undefined);
  if (flags.json) {
    printJson(known);
    return;
  }
  const rows = dcs.map((dc, place) => [
    span(`${dc}`),
    ...columns.flatMap((column) => [
      span(column[place] ? percent(column[place].chance) : "-"),
      bar(column[place]?.chance ?? 0, 20),
    ]),
  ]);
  const head = [span("DC", "faint"), ...reckonings.flatMap(({ rules }) => [span(""), span(rules, "faint")])];
  print([
    [
      ...heading({ ...(known[0] as CheckOdds), dc: null, dcSource: "" }),
      ...(known[0]?.until ? [span(` · ${aimOf(known[0].until, flags)}`)] : []),
    ],
    ...table([head, ...rows], [0, ...columns.map((_, place) => place * 2 + 1)]),
  ]);
}
