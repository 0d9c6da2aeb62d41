import * as z from "zod";
import { attempt, CheckwrightError } from "../base/error.ts";
import type { CheckOdds } from "../check/odds.ts";
import type { Ask } from "../check/scene.ts";
import { totalsOf } from "../check/totals.ts";
import { fractionValue } from "../dice/fraction.ts";
import type { Kind } from "../rules/conditions.ts";
import { KINDS } from "../rules/conditions.ts";
import { rulesOf } from "../rules/extend.ts";
import { modifier, whole } from "../rules/fields.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Sheet, SheetInput } from "../rules/sheet.ts";
import { validated } from "../rules/validate.ts";
import { sheetOf } from "../rules/verify-sheet.ts";
import { newCharacter } from "./character.ts";
import { oddsFor } from "./odds.ts";
import { Sketch } from "./sketch.ts";
import { involving } from "./steps.ts";
import { emptyWorld } from "./world.ts";
/* What a change of rules does to a party's checks, as data for a chart. */

/** The party's means at one DC or AC. Each is a chance from 0 to 1, but for the damage. */
export interface PartyOdds {
  success: number;
  critical: number;
  /** Of the attacks that deal any, counting misses. */
  damage: number | null;
  degrees: Record<string, number>;
}

export interface Compared {
  kind: Kind;
  /** What each character rolls: their best check of this kind. */
  checks: { name: string; check: string }[];
  /** Null where those rules do not allow the DC. */
  rows: { dc: number; before: PartyOdds | null; after: PartyOdds | null }[];
}

export interface CompareOptions {
  before?: unknown;
  after: unknown;
  party: readonly SheetInput[];
  /** 5 to 30 unless given. */
  dcs?: readonly number[];
  /** Sources of advantage, or below zero of disadvantage. */
  advantage?: number;
}

const optionsSchema = z.strictObject({
  before: z.unknown().optional(),
  after: z.unknown(),
  party: z.array(z.custom<SheetInput>()).min(1, "Give at least one sheet.").max(20),
  dcs: z
    .array(modifier)
    .min(1)
    .max(100)
    .default(Array.from({ length: 26 }, (_, place) => place + 5)),
  advantage: whole(-10, 10).default(0),
});

function meanOf(all: readonly CheckOdds[]): PartyOdds {
  const mean = (part: (odds: CheckOdds) => string | undefined, among = all): number =>
    among.reduce((sum, odds) => sum + fractionValue(part(odds) ?? "0/1"), 0) / among.length;
  const armed = all.filter(({ damage }) => damage);
  const degrees = Object.keys(all[0]?.degrees ?? {}).map((name) => [name, mean((odds) => odds.degrees?.[name])]);
  return {
    success: mean(({ success }) => success),
    critical: mean(({ critical }) => critical),
    damage: armed.length > 0 ? mean(({ damage }) => damage, armed) : null,
    degrees: Object.fromEntries(degrees),
  };
}

const TARGET: Sheet = { name: "the target", role: "monster" };

/** In a game of two, since a rule's triggers do nothing outside one. */
function oddsUnder(rules: Ruleset, sheet: Sheet, ask: Ask, kind: Kind): CheckOdds {
  const characters = { actor: newCharacter(sheet, rules), target: newCharacter(TARGET, rules) };
  const sketch = new Sketch({ ...emptyWorld(rules), characters });
  return oddsFor(sketch, { ...involving("actor"), vs: kind === "attack" ? "target" : null, ask });
}

/** From the same odds as a check's own. No offer is taken, so a rule that only adds one changes nothing here. */
export function compareRules(options: CompareOptions): Compared[] {
  const { party, dcs, advantage, ...given } = validated(optionsSchema, options);
  const [before, after] = [rulesOf(given.before), rulesOf(given.after)];
  const sources = new Array<true>(Math.abs(advantage)).fill(true);
  const edge = advantage < 0 ? { dis: sources } : { adv: sources };
  return KINDS.flatMap((kind) => {
    const rolls = party.flatMap((input) => {
      const sheet = sheetOf(sheetOf(input, after), before);
      const known = totalsOf(after)(sheet).map(({ name }) => name);
      const totals = totalsOf(before)(sheet).filter((total) => total.kind === kind && known.includes(total.name));
      const [best] = totals.toSorted(
        (a, b) => Number(Boolean(b.damage)) - Number(Boolean(a.damage)) || b.total - a.total,
      );
      return best ? [{ as: sheet, check: best.name }] : [];
    });
    const curve = (rules: Ruleset): (PartyOdds | null)[] => {
      const all = rolls.map((roll) =>
        dcs.map((dc) => attempt(() => oddsUnder(rules, roll.as, { check: roll.check, dc, ...edge }, kind))),
      );
      return dcs.map((_, place) => {
        const odds = all.flatMap((each) => each[place] ?? []);
        const fault = odds.find((each) => each instanceof CheckwrightError);
        if (fault && fault.place.path?.[0] !== "dc") throw fault;
        return fault ? null : meanOf(odds.flatMap((each) => (each instanceof CheckwrightError ? [] : each)));
      });
    };
    if (rolls.length === 0) return [];
    const [was, is] = [curve(before), curve(after)];
    const rows = dcs.map((dc, place) => ({ dc, before: was[place] ?? null, after: is[place] ?? null }));
    return { kind, checks: rolls.map(({ as, check }) => ({ name: as.name, check })), rows };
  });
}
