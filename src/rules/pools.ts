import { rememberFor } from "../base/memo.ts";
import { nameKey } from "../base/names.ts";
import type { WrittenPool } from "./effect.ts";
import { type Effect, INSPIRATION, REACTION, SLOT } from "./kinds.ts";
import { innateEffects } from "./lookup.ts";
import { classesOf, hitDiceOf, inspirationCap, isPlayers, numberFor } from "./numbers.ts";
import type { Ruleset } from "./ruleset.ts";
import type { Sheet } from "./sheet.ts";
import { pactSlots } from "./srd/classes.ts";

/* A5: inspiration, slots, hit dice, uses and the reaction are all pools. */

export const HIT_DICE = "hit dice";

export function slotPool(level: number): string {
  return `slot ${level}`;
}

/** These are on a sheet only if it gives their numbers. Without them, the table keeps the count. */
export const OPTIONAL_POOLS: readonly string[] = [HIT_DICE, ...[1, 2, 3, 4, 5, 6, 7, 8, 9].map(slotPool)];
export const STOCK_POOLS: readonly string[] = [INSPIRATION, REACTION, SLOT, ...OPTIONAL_POOLS];

export interface Pool {
  key: string;
  name: string;
  max: number;
  refill: NonNullable<WrittenPool["refill"]>;
  /** How much of it a refill gives back. */
  regained: number;
  /** How much of it a short rest gives back, where that does not refill it. */
  shortRest: number;
  recharge: number | undefined;
  /** It starts empty. */
  earned: boolean;
  /** Its refill empties it. */
  counter: boolean;
  /** It is shared, and so counted for the game and not for a character. */
  party: boolean;
  /** Where the maximum goes by the number of player characters. */
  byParty: string | undefined;
}

function poolOf(name: string, max: number, written: Partial<WrittenPool> = {}): Pool {
  const { empties, recharge, shortRest = 0 } = written;
  const earned = written.starts === "empty" || empties !== undefined;
  const { refill = empties ?? (earned ? "never" : "long-rest") } = written;
  const [counter, party] = [empties !== undefined, Boolean(written.party || written.everyone)];
  const byParty = party && /@party/i.test(written.max ?? "") ? written.max : undefined;
  const regained = byParty ? Number.POSITIVE_INFINITY : max;
  return { key: nameKey(name), name, max, refill, regained, shortRest, recharge, earned, counter, party, byParty };
}

export function sharesInspiration(sheet: Sheet, rules: Ruleset): boolean {
  return rules.inspiration.party === true && isPlayers(sheet);
}

export function usesPool({ name, written }: Effect): Pool | undefined {
  return written.uses ? poolOf(name, Number(written.uses) || 1, written) : undefined;
}

/** Every pool that a sheet can draw on, by key. */
export const poolsFor: (rules: Ruleset) => (sheet: Sheet) => ReadonlyMap<string, Pool> = rememberFor((rules) =>
  rememberFor((sheet) => {
    const pools = [
      poolOf(INSPIRATION, inspirationCap(sheet, rules), {
        starts: "empty",
        party: sharesInspiration(sheet, rules),
        max: `${rules.inspiration.cap}`,
      }),
      poolOf(REACTION, 1, { refill: "own-turn" }),
      ...innateEffects(rules)(sheet).flatMap((effect) => usesPool(effect) ?? []),
    ];
    const hitDice = hitDiceOf(sheet).length;
    const regained = Math.max(Math.floor(hitDice * rules.rests.hitDiceRegained), 1);
    if (sheet.hitDice) pools.push({ ...poolOf(HIT_DICE, hitDice), regained });
    for (let level = 1; sheet.slots && level <= 9; level++)
      pools.push(
        poolOf(slotPool(level), sheet.slots[level - 1] ?? 0, { shortRest: pactSlots(classesOf(sheet), level) }),
      );
    for (const [name, written] of [...Object.entries(rules.pools), ...Object.entries(sheet.pools ?? {})]) {
      const max = Math.max(numberFor(written.max, sheet, rules, { party: 1 }), 0);
      const hasIt = written.role?.includes(sheet.role ?? "pc") ?? true;
      if (hasIt && (!written.party || isPlayers(sheet))) pools.push(poolOf(name, max, written));
    }
    return new Map(pools.map((pool) => [pool.key, pool]));
  }),
);
