import { refuse } from "../base/error.ts";
import { sameName } from "../base/names.ts";
import { same } from "../base/same.ts";
import type { Bonus } from "../check/scene.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Amendment, Shared } from "./options.ts";

export interface Flags extends Shared, Amendment {
  rules?: string;
  as?: string[];
  until?: string;
  vs?: string;
  with: (string | { bonus: Bonus })[];
  ally?: string[];
  foe?: string[];
  opposed?: string;
  defend?: string;
  level?: number;
  task?: string;
  secret?: boolean;
  hidden?: boolean;
  odds?: boolean;
  offers?: boolean;
  yes?: boolean;
  compare?: string[];
}

/** Whether its odds are those of several checks together. */
export function isRun({ as = [], until }: Flags): boolean {
  return as.length > 1 || until !== undefined;
}

export function refuseIdleFlags(flags: Flags): void {
  if ((flags.offers || flags.compare) && !flags.odds) refuse("invalid", "--offers and --compare go with --odds.");
  if (flags.until !== undefined && !flags.odds)
    refuse("invalid", '--until goes with --odds. To play a run, begin a "challenge".');
  if (flags.offers && isRun(flags))
    refuse("invalid", "--offers is for one check. For a group or a run, name offers with --use.");
  if (flags.task !== undefined && flags.odds && isRun(flags))
    refuse("invalid", "A group's or a run's odds take no --task. For a challenge's, give one --as and no --until.");
  const twice = flags.as?.find((spec, place) => flags.as?.findIndex((other) => sameName(other, spec)) !== place);
  if (twice) refuse("invalid", `--as names ${twice} twice.`);
  if (flags.odds && flags.dice) refuse("invalid", "--odds rolls nothing, so it takes no --dice.");
}

export function askIn(name: string, flags: Flags) {
  const { dc, adv, dis, with: effects, use, level, opposed, defend } = flags;
  return { check: name, dc, adv, dis, with: effects, use, level, opposed, defend };
}

export function refuseOtherRules(spec: string | undefined, rules: Ruleset, load: (spec: string) => Ruleset): void {
  if (spec !== undefined && spec !== rules.name && !same(load(spec), rules))
    refuse(
      "invalid",
      `This game is played by ${rules.name}. Leave out --rules, compare with --compare, or change them with "adopt".`,
    );
}
