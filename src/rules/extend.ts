import type { Mistake } from "../base/error.ts";
import { mistakesIn, refuse, refuseAny, within } from "../base/error.ts";
import { hash } from "../base/hash.ts";
import { remember } from "../base/memo.ts";
import { nameKey, refuseUnknown } from "../base/names.ts";
import { isRecord, keyForm } from "./fields.ts";
import { clashOf, merged, valueAt } from "./layers.ts";
import { type Ruleset, rulesetSchema } from "./ruleset.ts";
import { fiveHacks } from "./rulesets/five-hacks.ts";
import { heroic } from "./rulesets/heroic.ts";
import { heroicExpanded } from "./rulesets/heroic-expanded.ts";
import { PLAIN_INSPIRATION, STOCK_RULE_IDS, STOCK_RULES, stockRuleNamed } from "./rulesets/house.ts";
import { srd2014, srd2024 } from "./rulesets/srd.ts";
import { validated } from "./validate.ts";
import { verifiedOver, verifyRuleset } from "./verify-ruleset.ts";
import { frozen } from "./verify-sheet.ts";

/* A ruleset is a built-in, then stock house rules, and then the GM's own lines. */

const BUILT_IN: { name: string; extends?: string }[] = [heroic, heroicExpanded, fiveHacks, srd2014, srd2024];
export const RULESET_IDS: readonly string[] = BUILT_IN.map((rules) => rules.name);
const DEFAULT_RULES = "heroic";

type Layer = Record<string, unknown>;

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

export interface Extending {
  /** What it extends if it does not say. */
  usual?: Ruleset;
  /** What a list that names it has come to so far. */
  onto?: Ruleset;
  text?: string;
  /** Reads a file that it names, over what has come before that. */
  load?(name: string, onto: Ruleset | undefined): Ruleset;
}

const origins = new WeakMap<object, HouseRules>();

function builtIn(id: string): (typeof BUILT_IN)[number] | undefined {
  return BUILT_IN.find(({ name }) => nameKey(name) === nameKey(id));
}

/** The built-ins and stock rules that a text such as "heroic, flanking" names; nothing if it names anything else. */
export function idsIn(text: string): string[] | undefined {
  const ids = text.split(/[,+]/).map((id) => builtIn(id)?.name ?? stockRuleNamed(id));
  return ids.every((id) => id !== undefined) ? ids : undefined;
}

/** Changes whenever a release changes what these rules build on, and costs far less to learn than the ruleset does. */
export function revisionOf({ base, stock }: Pick<HouseRules, "base" | "stock">): number {
  const source = base ? builtIn(base) : undefined;
  const own = source ? hash(JSON.stringify(source), revisionOf({ base: source.extends ?? null })) : 0;
  return stock ? hash(JSON.stringify(stock.map((id) => STOCK_RULES[id])), own) : own;
}

const rulesNamed = remember((names): Ruleset => {
  const source = builtIn(names);
  if (!source) return extend({ extends: names.split(/[,+]/) });
  if (names !== source.name) return rulesNamed(source.name);
  const rules = laidOver(source.extends ? rulesNamed(source.extends) : undefined, source);
  return remembered(rules, { base: source.name, layers: [] });
}, 10_000);

/** A ruleset from the ids of a built-in and stock rules, or from house rules as an object. */
export function rulesOf(input: unknown = DEFAULT_RULES): Ruleset {
  if (typeof input === "string") return rulesNamed(input);
  return origins.has(input as object) ? (input as Ruleset) : extend(input);
}

/** The ruleset that a game's `extends` line comes to. House rules that have no such line keep it. */
export function groundOf({ base, stock }: HouseRules): Ruleset | undefined {
  return base === null ? undefined : rulesOf([base, ...(stock ?? [])].join());
}

/** What a game's rules become. Stock rules that are named alone are added to those that it has. */
export function rulesFor(present: HouseRules, input: unknown): Ruleset {
  const ids = typeof input === "string" ? idsIn(input) : undefined;
  if (!ids || ids.some(builtIn))
    return !isRecord(input) || origins.has(input) ? rulesOf(input) : extend(input, { usual: groundOf(present) });
  const stock = [...new Set([...(present.stock ?? []), ...ids])];
  const own = present.layers.slice(present.base === null ? 1 : 0);
  refuseClashes(
    [...stock.map(stockPart), { name: "the game's own house rules", layer: own.reduce<unknown>(merged, {}) }],
    ids,
  );
  const rules = rebuilt({ ...present, stock });
  verifyRuleset(rules, () => false);
  const text = present.text && withExtendsLine(present.text, [present.base, ...stock]);
  return remembered(rules, { ...present, stock, text: present.base === null ? undefined : text });
}

function withExtendsLine(text: string, ids: readonly unknown[]): string | undefined {
  const line = `extends: [${ids.join(", ")}]`;
  const old = /^extends\s*:\s*(?:\[[^\]]*\]|(?:-.*\s+)*-.*|[^\s#]+(?:, ?[^\s#]+)*)/im;
  if (old.test(text)) return text.replace(old, line);
  return /^\s*(?:\{|---|%)/.test(text) ? undefined : `${line}\n${text}`;
}

export function houseRulesOf(rules: Ruleset): HouseRules {
  return origins.get(rules) ?? { base: null, layers: [rules] };
}

/** A game's house rules over today's built-in. They were checked when they were adopted, and are not judged again. */
export function rebuilt({ base, stock = [], layers }: HouseRules): Ruleset {
  const [first, ...rest] = base === null ? layers : [undefined, ...layers];
  const root = first ? laidOver(undefined, first) : rulesOf(base);
  const lacking = root.inspiration.cap === 0 && stock.some((id) => STOCK_RULES[id]?.inspiration);
  const all = [...(lacking ? [PLAIN_INSPIRATION] : []), ...stock.map((id) => STOCK_RULES[id]?.rules ?? {})];
  return rest.reduce<Ruleset>(laidOver, all.length > 0 ? laidOver(root, all.reduce<unknown>(merged, {})) : root);
}

/** Rules that a game has stored, as something that `rulesOf` takes unchecked. */
export function trusted(rules: Ruleset): Ruleset {
  return remembered(rules, { base: null, layers: [rules] });
}

/** What one entry of an `extends` list adds. */
interface Part {
  name: string;
  layer: unknown;
}

function stockPart(id: string): Part {
  return { name: id, layer: STOCK_RULES[id]?.rules };
}

/** Only pairs that hold one of `added` are judged, since a file may well change a stock rule that it names itself. */
function refuseClashes(parts: readonly Part[], added: readonly string[]): void {
  for (const [place, part] of parts.entries()) {
    for (const other of parts.slice(0, place)) {
      const clash = (added.includes(part.name) || added.includes(other.name)) && clashOf(other.layer, part.layer);
      if (clash)
        refuse(
          "invalid",
          `${other.name} and ${part.name} contradict each other: each sets "${clash}" its own way. Keep one.`,
        );
    }
  }
}

function withBuiltIn(parent: Ruleset | undefined, id: string): Ruleset {
  if (!parent) return rulesOf(id);
  const { base } = houseRulesOf(parent);
  if (base === id || builtIn(base ?? "")?.extends === id) return parent;
  return refuse("invalid", `${base ?? parent.name} and ${id} are each a whole ruleset. Name one, and name it first.`);
}

/** Lays the entries of an `extends` list over one another. The mistakes are those of entries that were passed over. */
function parentOf(names: readonly string[], { usual, onto, load }: Extending): [Ruleset | undefined, Mistake[]] {
  let parent = onto;
  const parts: Part[] = (onto ? (houseRulesOf(onto).stock ?? []) : []).map(stockPart);
  const add = (name: string): void => {
    const [id, whole] = [stockRuleNamed(name), builtIn(name)];
    const under = parent ?? (id ? (usual ?? rulesOf()) : undefined);
    const before = under ? houseRulesOf(under) : undefined;
    if (whole) parent = withBuiltIn(parent, whole.name);
    else if (id && before) {
      const stock = [...new Set([...(before.stock ?? []), id])];
      refuseClashes([...stock.map(stockPart), ...parts.filter((part) => !STOCK_RULES[part.name])], [id]);
      parts.push(stockPart(id));
      const origin = { base: before.base, stock, layers: before.layers };
      parent = remembered(rebuilt(origin), origin);
    } else if (load && /[./\\]/.test(name)) {
      const loaded = load(name, parent);
      const { base, layers } = houseRulesOf(loaded);
      const own = layers.slice(before?.layers.length ?? (base === null ? 1 : 0));
      refuseClashes([...parts, { name, layer: own.reduce<unknown>(merged, {}) }], [name]);
      parts.push({ name, layer: own.reduce<unknown>(merged, {}) });
      parent = loaded;
    } else refuseUnknown("ruleset", name, [...RULESET_IDS, ...STOCK_RULE_IDS]);
  };
  const mistakes = names.flatMap((name, place) => mistakesIn(() => within(["extends", place], () => add(name.trim()))));
  // With nothing underneath, every other line would look wrong.
  if (!parent || mistakes.some(({ place }) => place.file)) refuseAny(mistakes);
  return [parent, mistakes];
}

/** What `checkwright rules ID` prints is a whole ruleset, and extends nothing even in a game. */
function saysEverything(input: unknown): boolean {
  return ["advantage", "critical", "proficiency", "damageTypes"].every((key) => valueAt(input, [key]) !== undefined);
}

function namesIn(line: unknown): string[] | undefined {
  if (typeof line === "string")
    return line.trim() ? (idsIn(line) ?? (/[./\\]/.test(line) ? [line] : line.split(","))) : undefined;
  return Array.isArray(line) ? line.filter((each) => typeof each === "string") : undefined;
}

/** Lays house rules over what they extend. */
export function extend(input: unknown, options: Extending = {}): Ruleset {
  const names = namesIn(valueAt(input, ["extends"]));
  const [parent, mistakes] = names
    ? parentOf(names, options)
    : [options.onto ?? (saysEverything(input) ? undefined : options.usual), []];
  const rules = verifiedOver(input, (changes) => laidOver(parent, changes), mistakes);
  const { base = null, stock, layers = [] } = parent ? houseRulesOf(parent) : {};
  const layer: Layer = JSON.parse(
    JSON.stringify(input, function (this: unknown, key, value) {
      return this === input && ["extends", "$schema"].includes(keyForm(key)) ? undefined : (value ?? null);
    }),
  );
  // The text is kept if it says it all, once its "extends" line names what was taken as read.
  const whole = layers.length === 0 ? options.text : undefined;
  const text = whole && base && !names?.some(builtIn) ? withExtendsLine(whole, [base, ...(stock ?? [])]) : whole;
  const own = Object.keys(layer).length > 0 || base === null ? [layer] : [];
  const origin = { base, stock, layers: [...layers, ...own], text: names?.every(idsIn) === false ? undefined : text };
  return remembered(own.length > 0 || !parent ? rules : { ...parent }, origin);
}

function remembered(rules: Ruleset, { base, stock, layers, text }: HouseRules): Ruleset {
  origins.set(frozen(rules), { base, ...(stock && { stock }), layers, ...(text !== undefined && { text }) });
  return rules;
}

const HOUSE = " with house rules";

function laidOver(parent: Ruleset | undefined, changes: unknown): Ruleset {
  const inherited = parent && { ...parent, name: parent.name.replace(HOUSE, "").slice(0, 80) + HOUSE, text: null };
  const { extends: _parent, $schema: _editor, ...rules } = validated(rulesetSchema, merged(inherited, changes));
  return rules;
}
