import { lookup } from "../rules/lookup.ts";
import type { Ruleset } from "../rules/ruleset.ts";

/** These mean something else on a character than in the stock, or are settled by its proficiencies. */
const OTHERS =
  /^(?:expertise|weapon mastery|blessed strikes|hunters prey|shield|resistance|reckless|parry|regeneration|help|guidance|cunning strike options)$/;

/**
 * The stock feature that does what a character's feature of this name does, and so takes the place of that feature's own
 * bonuses. `kind` is its type of damage, for those that come in several.
 */
export function stockFeature(name: string, rules: Ruleset, kind?: string): string | undefined {
  const { features } = lookup(rules);
  const typed = kind ? features.find(`${name}: ${kind}`) : undefined;
  const feature = typed?.name.includes(":") ? typed : features.find(name.replace(/ \(.*/, ""));
  const acts = feature && Object.keys(feature.written).some((key) => key !== "text");
  return acts && !OTHERS.test(feature.key) ? feature.name : undefined;
}
