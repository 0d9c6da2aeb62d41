import { extend, idsIn, refuseClashes, rulesOf, stockPart, withExtendsLine } from "./extend.ts";
import { isRecord } from "./fields.ts";
import type { HouseRules } from "./house-rules.ts";
import { builtIn, isRuleset, rebuilt, remembered } from "./house-rules.ts";
import { merged } from "./layers.ts";
import type { Ruleset } from "./ruleset.ts";
import { verifyRuleset } from "./verify-ruleset.ts";

/* New rules for a game that already has some. */

/** The ruleset that a game's `extends` line comes to. House rules that have no such line keep it. */
export function groundOf({ base, stock }: HouseRules): Ruleset | undefined {
  return base === null ? undefined : rulesOf([base, ...(stock ?? [])].join());
}

function ownLines({ layers, base }: HouseRules): unknown {
  return layers.slice(base === null ? 1 : 0).reduce<unknown>(merged, {});
}

/** The keys that only `old` has, and within those that both have, their own. */
function missingFrom(old: unknown, kept: unknown, deep = true): string[] {
  if (!isRecord(old) || !isRecord(kept)) return [];
  return Object.keys(old).flatMap((key) => {
    if (!Object.hasOwn(kept, key)) return key;
    return deep ? missingFrom(old[key], kept[key], false).map((inner) => `${key}.${inner}`) : [];
  });
}

/** The stock rules, and the GM's own lines, that new house rules no longer have. */
export function droppedFrom(before: HouseRules, after: HouseRules): string[] {
  const keys = missingFrom(ownLines(before), ownLines(after)).filter((key) => key !== "name");
  return [
    ...(before.stock ?? []).filter((id) => !after.stock?.includes(id)),
    ...(keys.length > 0 ? [`the GM's own lines for ${keys.join(", ")}`] : []),
  ];
}

/** What a game's rules become. Stock rules that are named alone are added to those that it has. */
export function rulesFor(present: HouseRules, input: unknown): Ruleset {
  const ids = typeof input === "string" ? idsIn(input) : undefined;
  const [first, ...listed] = ids ?? [];
  // The game's own built-in, with other stock rules than it has, leaves the GM's own lines as they are.
  const relists = first === present.base && !listed.some(builtIn) && listed.length + (present.stock?.length ?? 0) > 0;
  if (!ids || (ids.some(builtIn) && !relists))
    return !isRecord(input) || isRuleset(input) ? rulesOf(input) : extend(input, { usual: groundOf(present) });
  const stock = [...new Set(relists ? listed : [...(present.stock ?? []), ...ids])];
  refuseClashes(
    [...stock.map(stockPart), { name: "the game's own house rules", layer: ownLines(present) }],
    stock.filter((id) => !present.stock?.includes(id)),
  );
  const rules = rebuilt({ ...present, stock });
  verifyRuleset(rules, () => false);
  const text = present.text && withExtendsLine(present.text, [present.base, ...stock]);
  return remembered(rules, {
    ...present,
    stock: stock[0] ? stock : undefined,
    text: present.base === null ? undefined : text,
  });
}
