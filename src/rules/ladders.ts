import * as z from "zod";
import { sameName } from "../base/names.ts";
import { formula } from "./deed.ts";
import { totalsOn } from "./die.ts";
import { keys, list, modifier, readable, whole } from "./fields.ts";
import type { Ruleset } from "./ruleset.ts";
/* A ladder says what each number of sources comes to. Past its last rung, that rung holds. */

/** The net sources of these climb their ladders, in place of rolling a second die. */
export const EDGES = ["advantage", "disadvantage"] as const;

const bonus = z.union([modifier, formula]);

const rungSchema = z.union([
  keys({
    dice: whole(1, 10).optional().describe("How often the check's die is rolled; once unless given"),
    die: readable(totalsOn).optional().describe("In place of the check's die"),
    bonus: bonus.optional().describe("Added to the result. It knows the number of @sources"),
  }),
  bonus.transform((value): WrittenRung => ({ bonus: value })),
]);

export interface WrittenRung {
  dice?: number;
  die?: string;
  bonus?: number | string;
}

export const ladderSchema = list(rungSchema, 20);

export function rungAt<Rung>(ladder: readonly Rung[] | undefined, sources: number): Rung | undefined {
  return ladder?.[Math.min(sources, ladder.length) - 1];
}

export function ladderNamed({ ladders }: Ruleset, wanted: string): [name: string, rungs: WrittenRung[]] | undefined {
  return Object.entries(ladders).find(([name]) => sameName(name, wanted));
}

export function isEdge(name: string): boolean {
  return EDGES.some((edge) => sameName(edge, name));
}
