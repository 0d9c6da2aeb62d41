import { sameName } from "../base/names.ts";
import { counted } from "../base/text.ts";
import type { References } from "../dice/references.ts";
import { type Effect, INSPIRATION, type Price, REACTION, SLOT } from "../rules/kinds.ts";
import { HIT_DICE } from "../rules/pools.ts";
import type { Cost } from "./plan.ts";

export interface Amount {
  pool: string;
  amount: number;
}

/** An offer's price as players are told it. Its own uses and the reaction go without saying. */
export interface Priced {
  name: string;
  /** Charges of inspiration. */
  cost: number;
  otherCosts?: Amount[];
}

const EXHAUSTION = "exhaustion";

export function priced(
  { name, key, written }: Pick<Effect, "name" | "key" | "written">,
  pools: readonly Amount[],
  exhaustion: number,
): Priced {
  const told: Priced = { name, cost: 0 };
  for (const { pool, amount } of exhaustion ? [...pools, { pool: EXHAUSTION, amount: exhaustion }] : pools) {
    if (pool === INSPIRATION) told.cost = amount;
    else if ((pool !== key || !written.uses || amount > 1) && pool !== REACTION && amount > 0)
      told.otherCosts = [...(told.otherCosts ?? []), { pool, amount }];
  }
  return told;
}

function amountText({ pool, amount }: Amount): string {
  if (pool === EXHAUSTION) return `${counted(amount, "level")} of exhaustion`;
  if (pool === HIT_DICE) return counted(amount, "hit die", "hit dice");
  const level = /^slot (\d)$/.exec(pool)?.[1];
  if (level) return counted(amount, `level ${level} slot`);
  return `${amount} ${amount === 1 ? pool.replace(/(?<=\b(?:point|token|charge|chip|coin))s$/, "") : pool}`;
}

/** "2 inspiration and 1 level of exhaustion", or nothing. */
export function priceText({ cost, otherCosts = [] }: Omit<Priced, "name">): string {
  return [...(cost ? [{ pool: INSPIRATION, amount: cost }] : []), ...otherCosts].map(amountText).join(" and ");
}

/** What taking it is called, given the verbs for paying and for using. */
export function taking(offer: Priced, spend: string, use: string): string {
  const price = priceText(offer);
  if (!price) return `${use} ${offer.name}`;
  const isItsPool = offer.name === INSPIRATION || offer.otherCosts?.some(({ pool }) => sameName(pool, offer.name));
  return isItsPool ? `${spend} ${price}` : `${spend} ${price} on ${offer.name}`;
}

/** The level of the slot among these costs, if there is one. */
export function slotLevelIn(costs: readonly Amount[]): number | undefined {
  for (const { pool } of costs) if (/^slot \d$/.test(pool)) return Number(pool.at(-1));
  return undefined;
}

/** What paying for something tells its formulas: @slot, @amount and @used. Nothing, if it has no such price. */
export function numbersOf({ key, written }: Effect, { pools }: Price, costs: readonly Cost[]): References | undefined {
  let numbers: Record<string, number> | undefined = written.level === undefined ? undefined : { slot: written.level };
  for (const { pool, amount } of pools) {
    const paid = costs.find((cost) => cost.pool === pool);
    if (pool === SLOT) numbers = { ...numbers, slot: slotLevelIn(costs) ?? Number(amount) };
    else if (amount === "any") numbers = { ...numbers, amount: paid?.amount ?? 1 };
    else if (pool === key && paid && written.uses) numbers = { ...numbers, used: Number(written.uses) - paid.left };
  }
  return numbers;
}
