import * as z from "zod";

/* The schema of what a program or a page may ask for. A single value stands for a list of one. */

const MOST = 200;

export const words = z.string().max(300);
const bonus = z.union([words, z.int()]);
const source = z.union([words.trim().min(1), z.literal(true)]);

export function several<Item extends z.ZodType>(item: Item, most = MOST) {
  return z.union([z.array(item).max(most), item.transform((one) => [one])]).optional();
}

export const amendmentShape = {
  dc: z.union([z.number(), words]).optional(),
  adv: several(source),
  dis: several(source),
  bonus: several(bonus),
};

export const askShape = {
  check: words.optional(),
  ...amendmentShape,
  with: several(z.union([words, z.strictObject({ bonus })])),
  use: several(words),
  level: z.int().min(0).max(9).optional(),
  opposed: words.optional(),
  defend: words.optional(),
};

export const faces = z.array(z.int()).max(1000).optional();
