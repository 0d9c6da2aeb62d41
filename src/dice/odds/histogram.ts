import { figure } from "../../base/text.ts";
import { gcd, lcm } from "../fraction.ts";
import type { Odds } from "./odds.ts";

export interface Histogram {
  labels: string[];
  series: { chances: number[]; atLeast: number[] }[];
  /** Whether the far tails were left out. */
  trimmed: boolean;
  /** How wide each bar is, if it stands for several totals. */
  merged: number | null;
}

interface Bin {
  from: number;
  to: number;
}

/** The greatest step that all of these sorted totals lie on. */
function stepOf(totals: readonly number[]): number {
  const gaps = totals.slice(1).map((total, place) => total - (totals[place] as number));
  if (!totals.every(Number.isInteger)) return gaps.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
  return Number(gaps.map(BigInt).reduce(gcd, 0n));
}

/** Bins of one width, each with as many totals of any one series, so that none stands out for that alone. */
function evenBins(all: readonly Odds[], totals: readonly number[], most: number): { bins: Bin[]; width: number } {
  const [low, high, unit] = [totals[0] as number, totals.at(-1) as number, stepOf(totals)];
  const count = Math.round((high - low) / unit) + 1;
  const least = Math.ceil(count / most);
  // A series that is sparser than the bars shows as gaps, which are true.
  const strides = all
    .map(({ outcomes }) => Math.round(stepOf(outcomes) / unit))
    .filter((each) => each > 0 && each <= least);
  const stride = Number(strides.map(BigInt).reduce(lcm, 1n));
  const widths = [0, 1, 2].map((more) => (Math.ceil(least / stride) + more) * stride);
  const step = (stride === 1 && widths.find((each) => count % each === 0)) || (widths[0] as number);
  const bins = Array.from({ length: Math.ceil(count / step) }, (_, place) => ({
    from: low + place * step * unit,
    to: low + ((place + 1) * step - 1) * unit,
  }));
  return { bins, width: step * unit };
}

/** Distributions on one axis of at most `most` bars. If there are more totals, the tails go first, then neighbours merge. */
export function histogram(all: readonly Odds[], most: number): Histogram {
  const totals = [...new Set(all.flatMap(({ outcomes }) => outcomes))].sort((a, b) => a - b);
  const low = Math.min(...all.map((each) => each.percentile(0.01)));
  const high = Math.max(...all.map((each) => each.percentile(99.99)));
  const shown = totals.length > most ? totals.filter((total) => total >= low && total <= high) : totals;
  const even = shown.length > most ? evenBins(all, shown, most) : undefined;
  const bins = even?.bins ?? shown.map((total) => ({ from: total, to: total }));
  // Fractions do not fall exactly on a bin's edge.
  const slack = (even?.width ?? 0) * 1e-9;
  const series = all.map((each) => {
    const chances = each.chances();
    const between = (from: number, to: number): number =>
      whole(
        each.outcomes.reduce(
          (sum, total, place) => (total >= from - slack && total <= to ? sum + (chances[place] as number) : sum),
          0,
        ),
      );
    const reaching = (from: number): number =>
      from <= each.min && !each.cut ? 1 : Math.min(between(from, each.max), 1 - Number.EPSILON);
    return {
      chances: bins.map(({ from }) => between(from, from + (even?.width ?? 0) - 2 * slack)),
      atLeast: bins.map(({ from }) => reaching(from)),
    };
  });
  return {
    labels: bins.map(({ from, to }) => (from === to ? figure(from) : `${figure(from)} to ${figure(to)}`)),
    series,
    trimmed: shown.length < totals.length,
    merged: even?.width ?? null,
  };
}

/** Sixths do not add up to 1 as floats. */
function whole(chance: number): number {
  return chance > 1 - 1e-15 ? 1 : chance;
}
