import type { Mistake } from "../base/error.ts";
import { mistakesIn, refuse, refuseAny, within } from "../base/error.ts";
import { remember } from "../base/memo.ts";
import { refuseUnknown, suggestion } from "../base/names.ts";
import { isRecord, keyForm } from "./fields.ts";
import type { Layer } from "./house-rules.ts";
import {
  builtIn,
  builtInRules,
  houseRulesOf,
  isRuleset,
  laidOver,
  RULESET_IDS,
  rebuilt,
  remembered,
} from "./house-rules.ts";
import { clashOf, merged, valueAt } from "./layers.ts";
import type { Ruleset } from "./ruleset.ts";
import { STOCK_RULE_IDS, STOCK_RULES, stockRuleNamed } from "./rulesets/house.ts";
import { verifiedOver } from "./verify-ruleset.ts";

/* What an "extends" line comes to. */

const DEFAULT_RULES = "heroic";

export interface Extending {
  /** What it extends if it does not say. */
  usual?: Ruleset;
  /** What a list that names it has come to so far. */
  onto?: Ruleset;
  text?: string;
  /** Reads a file that it names, over what has come before that. */
  load?(name: string, onto: Ruleset | undefined): Ruleset;
}

/** The built-ins and stock rules that a text such as "heroic, flanking" names; nothing if it names anything else. */
export function idsIn(text: string): string[] | undefined {
  const ids = text.split(/[,+]/).map((id) => builtIn(id)?.name ?? stockRuleNamed(id));
  return ids.every((id) => id !== undefined) ? ids : undefined;
}

const rulesNamed = remember((names): Ruleset => {
  const source = builtIn(names);
  return source ? builtInRules(source.name) : extend({ extends: names.split(/[,+]/) });
});

/** A ruleset from the ids of a built-in and stock rules, or from house rules as an object. */
export function rulesOf(input: unknown = DEFAULT_RULES): Ruleset {
  if (typeof input === "string") return rulesNamed(input);
  return isRuleset(input) ? input : extend(input);
}

export function withExtendsLine(text: string, ids: readonly unknown[]): string | undefined {
  const line = `extends: [${ids.join(", ")}]`;
  const old = /^extends\s*:\s*(?:\[[^\]]*\]|(?:-.*\s+)*-.*|[^\s#]+(?:, ?[^\s#]+)*)/im;
  if (old.test(text)) return text.replace(old, line);
  return /^\s*(?:\{|---|%)/.test(text) ? undefined : `${line}\n${text}`;
}

/** What one entry of an `extends` list adds. */
interface Part {
  name: string;
  layer: unknown;
}

export function stockPart(id: string): Part {
  return { name: id, layer: STOCK_RULES[id]?.rules };
}

/** Only pairs that hold one of `added` are judged, since a file may well change a stock rule that it names itself. */
export function refuseClashes(parts: readonly Part[], added: readonly string[]): void {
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
export function saysEverything(input: unknown): boolean {
  return ["advantage", "critical", "proficiency", "damageTypes"].every((key) => valueAt(input, [key]) !== undefined);
}

function namesIn(line: unknown): string[] | undefined {
  if (typeof line === "string")
    return line.trim() ? (idsIn(line) ?? (/[./\\]/.test(line) ? [line] : line.split(","))) : undefined;
  return Array.isArray(line) ? line.filter((each) => typeof each === "string") : undefined;
}

const NAMED_PARTS = [
  "skills",
  "tools",
  "effects",
  "options",
  "always",
  "triggers",
  "tables",
  "pools",
  "destinies",
] as const;

/** An entry that is set to null must be there to be taken away. */
function idleRemovals(input: unknown, parent: Ruleset | undefined): Mistake[] {
  return NAMED_PARTS.flatMap((part) => {
    const [written, known] = [valueAt(input, [part]), Object.keys(parent?.[part] ?? {})];
    return Object.entries(isRecord(written) ? written : {}).flatMap(([name, value]) => {
      if (value !== null || valueAt(parent, [part, name]) !== undefined) return [];
      const elsewhere = NAMED_PARTS.find((other) => valueAt(parent, [other, name]) !== undefined);
      const message = `${part}: There is no "${name}" to take away. ${elsewhere ? `It is under "${elsewhere}".` : suggestion(name, known)}`;
      return { code: "unknown-name" as const, message, place: { path: [part, name] } };
    });
  });
}

/** Lays house rules over what they extend. */
export function extend(input: unknown, options: Extending = {}): Ruleset {
  const names = namesIn(valueAt(input, ["extends"]));
  const [parent, mistakes] = names
    ? parentOf(names, options)
    : [options.onto ?? (saysEverything(input) ? undefined : options.usual), []];
  const earlier = [...mistakes, ...idleRemovals(input, parent)];
  const rules = verifiedOver(input, (changes) => laidOver(parent, changes), earlier, !parent && saysEverything(input));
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
