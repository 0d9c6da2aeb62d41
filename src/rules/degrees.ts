import type * as z from "zod";
import { rememberFor } from "../base/memo.ts";
import { named } from "../base/names.ts";
import type { Fault } from "./coherence.ts";
import type { Kind, Outcome } from "./conditions.ts";
import { face, KINDS, kind, OUTCOMES, outcome } from "./conditions.ts";
import type { CheckDie } from "./die.ts";
import { shows } from "./die.ts";
import { flag, keys, list, modifier, name } from "./fields.ts";
import type { Ruleset } from "./ruleset.ts";

/* Degrees of success: how they are written, and which one a roll comes to. */

const bandSchema = keys({
  name,
  from: modifier.optional().describe("The least margin that reaches it. The last has none"),
  roll: list(face).optional().describe("Faces that give it whatever the margin"),
  outcome: outcome.optional().describe('A success if "from" is 0 or more, unless given'),
  critical: flag.optional().describe("It is a critical success or failure"),
});

export const degreesSchema = keys({
  kinds: list(kind).optional().describe("Every kind of check unless given"),
  bands: list(bandSchema, 20).describe("From the best to the worst"),
  up: list(face).optional().describe("Faces that raise the degree one step"),
  down: list(face).optional().describe("Faces that lower it one step"),
});
export type WrittenDegrees = z.output<typeof degreesSchema>;

export type Band = z.output<typeof bandSchema> & { outcome: Outcome };
export interface Degrees extends Pick<WrittenDegrees, "up" | "down"> {
  bands: Band[];
}

/** A band that only a roll gives goes with the one below it. */
export const degreesOf: (written: WrittenDegrees) => Degrees = rememberFor(({ bands, up, down }) => {
  const usual = (place: number): Outcome => {
    const { from, outcome: given, roll } = bands[place] ?? {};
    return given ?? (from === undefined && roll ? usual(place + 1) : (from ?? -1) >= 0 ? "success" : "failure");
  };
  return { bands: bands.map((band, place) => ({ ...band, outcome: usual(place) })), up, down };
});

export function degreesFor({ degrees }: Ruleset, of: Kind): Degrees | undefined {
  const written = degrees?.find(({ kinds }) => kinds?.includes(of) ?? true);
  return written && degreesOf(written);
}

function byMargin(bands: readonly Band[], margin: number): number {
  return bands.findIndex(({ from, roll }) => (from === undefined ? !roll : margin >= from));
}

/** The place among the bands that the dice give. */
export function bandFor({ bands, up, down }: Degrees, die: CheckDie, total: number, margin: number): number {
  const shown = (faces: readonly number[] | undefined): boolean => faces !== undefined && shows(die, faces, total);
  const named = bands.findIndex(({ roll }) => shown(roll));
  const place = byMargin(bands, margin) - Number(shown(up)) + Number(shown(down));
  return named >= 0 ? named : Math.min(Math.max(place, 0), bands.length - 1);
}

const NARROW = 2;

/** The band once something other than the margin has decided the check. It is never a narrow one. */
export function decidedBand({ bands }: Degrees, place: number | null, decided: Outcome, critical: boolean): number {
  const fitting = bands.flatMap((band, each) => (band.outcome === decided ? each : []));
  const alike = fitting.filter((each) => Boolean(bands[each]?.critical) === critical);
  const choices = alike.length > 0 ? alike : fitting;
  const plain = byMargin(bands, decided === "success" ? 0 : -1);
  // A band for only just making it, such as a glancing blow, has another within two points above it.
  const edge = decided === "success" ? Math.min(plain, byMargin(bands, NARROW)) : plain;
  const wanted = decided === "success" ? Math.min(place ?? edge, edge) : Math.max(place ?? edge, edge);
  return choices.reduce((nearest, each) => (Math.abs(each - wanted) < Math.abs(nearest - wanted) ? each : nearest));
}

export function* degreeFaults(all: readonly WrittenDegrees[]): Generator<Fault> {
  for (const [index, written] of all.entries()) {
    const { bands } = degreesOf(written);
    const isTaken = (each: Kind): boolean => all.slice(0, index).some(({ kinds }) => kinds?.includes(each) ?? true);
    if ((written.kinds ?? KINDS).every(isTaken))
      yield { path: [index, "kinds"], message: "These are for no kind of check that is left. Give other kinds." };
    for (const wanted of OUTCOMES)
      if (!bands.some((band) => band.outcome === wanted))
        yield { path: [index, "bands"], message: `No degree is a ${wanted}.` };
    if (byMargin(bands, Number.NEGATIVE_INFINITY) < 0)
      yield {
        path: [index, "bands"],
        message: 'Give one with no "from" and no "roll", so that every margin has a degree.',
      };
    for (const [place, band] of bands.entries()) {
      const [path, above] = [[index, "bands", place], bands.slice(0, place)];
      const reach = band.from ?? Number.NEGATIVE_INFINITY;
      if (named(above, band.name)) yield { path, message: `"${band.name}" is given twice.` };
      else if ((band.from !== undefined || !band.roll) && byMargin(above, reach) >= 0)
        yield { path, message: `"${band.name}" is never reached. List the degrees from the best to the worst.` };
      else if (band.outcome === "success" && above.some((other) => other.outcome === "failure"))
        yield { path, message: `"${band.name}" is a success below a failure. Give each its "outcome".` };
    }
  }
}
