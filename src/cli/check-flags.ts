import { refuse } from "../base/error.ts";
import type { Bonus } from "../check/scene.ts";
import type { Amendment, Shared } from "./options.ts";

export interface Flags extends Shared, Amendment {
  rules?: string;
  as?: string;
  vs?: string;
  with: (string | { bonus: Bonus })[];
  ally?: string[];
  foe?: string[];
  opposed?: string;
  defend?: string;
  task?: string;
  secret?: boolean;
  hidden?: boolean;
  odds?: boolean;
  offers?: boolean;
  yes?: boolean;
  compare?: string[];
}

export function refuseIdleFlags(flags: Flags): void {
  if ((flags.offers || flags.compare) && !flags.odds) refuse("invalid", "--offers and --compare go with --odds.");
  if (flags.odds && flags.dice) refuse("invalid", "--odds rolls nothing, so it takes no --dice.");
}

export function askIn(name: string, flags: Flags) {
  const { dc, adv, dis, with: effects, use, opposed, defend } = flags;
  return { check: name, dc, adv, dis, with: effects, use, opposed, defend };
}
