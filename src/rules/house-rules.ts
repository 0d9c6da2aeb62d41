import { hash } from "../base/hash.ts";
import { remember } from "../base/memo.ts";
import { nameKey, refuseUnknown } from "../base/names.ts";
import { merged } from "./layers.ts";
import { type Ruleset, rulesetSchema } from "./ruleset.ts";
import { fiveHacks } from "./rulesets/five-hacks.ts";
import { heroic } from "./rulesets/heroic.ts";
import { heroicExpanded } from "./rulesets/heroic-expanded.ts";
import { PLAIN_INSPIRATION, STOCK_RULES } from "./rulesets/house.ts";
import { srd2014, srd2024 } from "./rulesets/srd.ts";
import { validated } from "./validate.ts";
import { frozen } from "./verify-sheet.ts";

/* A ruleset is a built-in, then stock house rules, and then the GM's own lines. */

const BUILT_IN: { name: string; extends?: string }[] = [heroic, heroicExpanded, fiveHacks, srd2014, srd2024];
export const RULESET_IDS: readonly string[] = BUILT_IN.map((rules) => rules.name);

export type Layer = Record<string, unknown>;

/** Rules as the GM wrote them, which is how a game keeps them. */
export interface HouseRules {
  /** The built-in underneath; null where the first layer says everything itself. */
  base: string | null;
  stock?: string[];
  /** What each file changes, from the bottom up. */
  layers: Layer[];
  /** The very text, comments and all, where one text says it all. */
  text?: string;
}

const origins = new WeakMap<object, HouseRules>();

export function builtIn(id: string): (typeof BUILT_IN)[number] | undefined {
  return BUILT_IN.find(({ name }) => nameKey(name) === nameKey(id));
}

/** A bundle's build writes in each built-in as this file makes it, since checking one takes a tenth of a command. */
const READY = (globalThis as { READY_RULESETS?: Record<string, string> }).READY_RULESETS;

export const builtInRules: (id: string) => Ruleset = remember((id) => {
  const source = builtIn(id) ?? refuseUnknown("ruleset", id, RULESET_IDS);
  const ready = READY?.[source.name];
  const rules = ready ? JSON.parse(ready) : laidOver(source.extends ? builtInRules(source.extends) : undefined, source);
  return remembered(rules, { base: source.name, layers: [] });
});

/** Whether it is a ruleset that has been checked, and not house rules as they are written. */
export function isRuleset(input: unknown): input is Ruleset {
  return origins.has(input as object);
}

/** Changes whenever a release changes what these rules build on, and costs far less to learn than the ruleset does. */
export function revisionOf({ base, stock }: Pick<HouseRules, "base" | "stock">): number {
  const source = base ? builtIn(base) : undefined;
  const own = source ? hash(JSON.stringify(source), revisionOf({ base: source.extends ?? null })) : 0;
  return stock ? hash(JSON.stringify(stock.map((id) => STOCK_RULES[id])), own) : own;
}

export function houseRulesOf(rules: Ruleset): HouseRules {
  return origins.get(rules) ?? { base: null, layers: [rules] };
}

/** A game's house rules over today's built-in. They were checked when they were adopted, and are not judged again. */
export function rebuilt({ base, stock = [], layers }: HouseRules): Ruleset {
  const [first, ...rest] = base === null ? layers : [undefined, ...layers];
  const root = first ? laidOver(undefined, first) : builtInRules(base ?? "");
  const lacking = root.inspiration.cap === 0 && stock.some((id) => STOCK_RULES[id]?.inspiration);
  const all = [...(lacking ? [PLAIN_INSPIRATION] : []), ...stock.map((id) => STOCK_RULES[id]?.rules ?? {})];
  return rest.reduce<Ruleset>(laidOver, all.length > 0 ? laidOver(root, all.reduce<unknown>(merged, {})) : root);
}

/** Rules that a game has stored, as something that `rulesOf` takes unchecked. */
export function trusted(rules: Ruleset): Ruleset {
  return remembered(rules, { base: null, layers: [rules] });
}

export function remembered(rules: Ruleset, { base, stock, layers, text }: HouseRules): Ruleset {
  origins.set(frozen(rules), { base, ...(stock && { stock }), layers, ...(text !== undefined && { text }) });
  return rules;
}

const HOUSE = " with house rules";

export function laidOver(parent: Ruleset | undefined, changes: unknown): Ruleset {
  const inherited = parent && { ...parent, name: parent.name.replace(HOUSE, "").slice(0, 80) + HOUSE, text: null };
  const { extends: _parent, $schema: _editor, ...rules } = validated(rulesetSchema, merged(inherited, changes));
  return rules;
}
