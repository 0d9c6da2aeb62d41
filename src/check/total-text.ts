import { signed } from "../base/text.ts";
import type { Total } from "./totals.ts";

/** "+3", "+3+1d6", or "DC 16" where a rule sets that from the sheet. */
export function totalText({ total, dice, dc }: Pick<Total, "total" | "dice" | "dc">): string {
  const added = signed(total) + (dice ? `+${dice}`.replace(/\s/g, "").replaceAll("+-", "-") : "");
  return dc === undefined ? added : `DC ${dc}${added === "+0" ? "" : ` ${added}`}`;
}
