import { counted } from "../base/text.ts";
import { INSPIRATION, REACTION } from "../rules/kinds.ts";
import { HIT_DICE } from "../rules/pools.ts";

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
  { name, key }: { name: string; key: string },
  pools: readonly Amount[],
  exhaustion: number,
): Priced {
  const told: Priced = { name, cost: 0 };
  for (const { pool, amount } of exhaustion ? [...pools, { pool: EXHAUSTION, amount: exhaustion }] : pools) {
    if (pool === INSPIRATION) told.cost = amount;
    else if (pool !== key && pool !== REACTION) told.otherCosts = [...(told.otherCosts ?? []), { pool, amount }];
  }
  return told;
}

function amountText({ pool, amount }: Amount): string {
  if (pool === EXHAUSTION) return `${counted(amount, "level")} of exhaustion`;
  if (pool === HIT_DICE) return counted(amount, "hit die", "hit dice");
  const level = /^slot (\d)$/.exec(pool)?.[1];
  return level ? counted(amount, `level ${level} slot`) : `${amount} ${pool}`;
}

/** "2 inspiration and 1 level of exhaustion", or nothing. */
export function priceText({ cost, otherCosts = [] }: Omit<Priced, "name">): string {
  return [...(cost ? [{ pool: INSPIRATION, amount: cost }] : []), ...otherCosts].map(amountText).join(" and ");
}

/** What taking it is called, given the verbs for paying and for using. */
export function taking(offer: Priced, spend: string, use: string): string {
  const price = priceText(offer);
  return price ? `${spend} ${price}${offer.name === INSPIRATION ? "" : ` on ${offer.name}`}` : `${use} ${offer.name}`;
}
