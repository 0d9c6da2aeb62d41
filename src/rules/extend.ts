import { within } from "../base/error.ts";
import { hash } from "../base/hash.ts";
import { nameKey, refuseUnknown } from "../base/names.ts";
import { isRecord, keyForm } from "./fields.ts";
import { type Ruleset, rulesetSchema } from "./ruleset.ts";
import { fiveHacks } from "./rulesets/five-hacks.ts";
import { heroic } from "./rulesets/heroic.ts";
import { heroicExpanded } from "./rulesets/heroic-expanded.ts";
import { srd2014, srd2024 } from "./rulesets/srd.ts";
import { validated } from "./validate.ts";
import { verifyRuleset } from "./verify-rules.ts";
import { frozen } from "./verify-sheet.ts";

const BUILT_IN: { name: string; extends?: string }[] = [heroic, heroicExpanded, fiveHacks, srd2014, srd2024];
export const RULESET_IDS: readonly string[] = BUILT_IN.map((rules) => rules.name);
const DEFAULT_RULES = "heroic";

/** Rules as the GM wrote them, which is how a game keeps them. */
export interface HouseRules {
  /** The built-in underneath; null for a ruleset that says everything itself. */
  base: string | null;
  /** What each file changes, from the bottom up. */
  layers: Record<string, unknown>[];
  /** The very text, comments and all, where one text says it all. */
  text?: string;
}

const built = new Map<string, Ruleset>();
const origins = new WeakMap<object, HouseRules>();

function builtIn(id: string): (typeof BUILT_IN)[number] | undefined {
  return BUILT_IN.find(({ name }) => nameKey(name) === nameKey(id));
}

export function isBuiltIn(id: string): boolean {
  return builtIn(id) !== undefined;
}

/** Changes whenever a release changes that built-in, and costs far less to learn than the ruleset does. */
export function revisionOf(id: string | null | undefined): number {
  const source = id ? builtIn(id) : undefined;
  return source ? hash(JSON.stringify(source), revisionOf(source.extends)) : 0;
}

/** A ruleset from a built-in's id, or from house rules as an object. */
export function rulesOf(input: unknown = DEFAULT_RULES): Ruleset {
  if (typeof input !== "string") return origins.has(input as object) ? (input as Ruleset) : extend(input, rulesOf);
  const known = built.get(input);
  if (known) return known;
  const key = nameKey(input);
  let rules = built.get(key);
  if (!rules) {
    const source = builtIn(key) ?? refuseUnknown("ruleset", input, RULESET_IDS);
    rules = remembered(laidOver(source.extends ? rulesOf(source.extends) : undefined, source), source.name, []);
    built.set(key, rules);
  }
  return rules;
}

export function houseRulesOf(rules: Ruleset): HouseRules {
  return origins.get(rules) ?? { base: null, layers: [rules] };
}

/** A game's house rules over today's built-in. They were checked when they were adopted, and are not judged again. */
export function rebuilt({ base, layers }: HouseRules): Ruleset {
  const [first, ...rest] = base === null ? layers : [undefined, ...layers];
  return rest.reduce<Ruleset>(laidOver, first ? laidOver(undefined, first) : rulesOf(base));
}

/** Rules that a game has stored, as something that `rulesOf` takes unchecked. */
export function trusted(rules: Ruleset): Ruleset {
  return remembered(rules, null, [rules]);
}

/** Lays house rules over the ruleset that they extend, which `parentOf` finds. */
export function extend(input: unknown, parentOf: (id: string) => Ruleset, usual?: Ruleset, text?: string): Ruleset {
  const id = valueAt(input, ["extends"]);
  const parent = typeof id === "string" ? within(["extends"], () => parentOf(id.trim())) : usual;
  const rules = laidOver(parent, input);
  verifyRuleset(rules, (path) => valueAt(input, path) !== undefined);
  const { base = null, layers = [] } = parent ? houseRulesOf(parent) : {};
  const layer = JSON.stringify(input, function (this: unknown, key, value) {
    return this === input && ["extends", "$schema"].includes(keyForm(key)) ? undefined : (value ?? null);
  });
  const whole = typeof id === "string" ? isBuiltIn(id.trim()) : !usual;
  return remembered(rules, base, [...layers, JSON.parse(layer)], whole ? text : undefined);
}

function remembered(rules: Ruleset, base: string | null, layers: HouseRules["layers"], text?: string): Ruleset {
  origins.set(frozen(rules), text === undefined ? { base, layers } : { base, layers, text });
  return rules;
}

function laidOver(parent: Ruleset | undefined, changes: unknown): Ruleset {
  const inherited = parent && { ...parent, name: `${parent.name.slice(0, 80)} with house rules`, text: null };
  const { extends: _parent, $schema: _editor, ...rules } = validated(rulesetSchema, merged(inherited, changes));
  return rules;
}

function valueAt(input: unknown, path: readonly PropertyKey[]): unknown {
  const inside = (value: unknown, step: PropertyKey): unknown => {
    if (typeof step === "number") return Array.isArray(value) ? value[step] : value;
    return isRecord(value)
      ? Object.entries(value).find(([key]) => keyForm(key) === keyForm(String(step)))?.[1]
      : undefined;
  };
  return path.reduce(inside, input);
}

/** Keys merge, at any depth and in any spelling; lists and plain values replace. */
export function merged(base: unknown, changes: unknown): unknown {
  if (!isRecord(base) || !isRecord(changes)) return changes;
  const result = new Map(Object.entries(base));
  const inherited = new Map([...result.keys()].map((key) => [keyForm(key), key]));
  for (const [written, value] of Object.entries(changes)) {
    const key = inherited.get(keyForm(written)) ?? written;
    result.set(key, merged(result.get(key), value));
  }
  return Object.fromEntries(result);
}
