import { rememberFor } from "../base/memo.ts";
import { nameKey, refuseUnknown, sameName } from "../base/names.ts";
import type { Ability } from "./abilities.ts";
import type { Clause, WrittenEffect } from "./effect.ts";
import { type Effect, effectOf, type Place, readEffect, unchosenRule } from "./kinds.ts";
import type { Destiny, Ruleset } from "./ruleset.ts";
import type { Sheet } from "./sheet.ts";
import { destinyTrigger, triggersOf } from "./short-forms.ts";

interface Named<T> {
  readonly name: string;
  readonly value: T;
}

/** Entries of a ruleset, found by any spelling of their name. */
class Index<T extends { name: string }> {
  readonly all: readonly T[];
  private readonly byKey: Map<string, T>;
  private readonly what: string;

  constructor(what: string, all: readonly T[]) {
    this.what = what;
    this.all = all;
    this.byKey = new Map(all.map((entry) => [nameKey(entry.name), entry]));
  }

  get names(): string[] {
    return this.all.map((entry) => entry.name);
  }

  find(name: string): T | undefined {
    return this.byKey.get(nameKey(name));
  }

  get(name: string): T {
    return this.find(name) ?? refuseUnknown(this.what, name, this.names);
  }
}

interface Lookup {
  skills: Index<Named<Ability>>;
  effects: Index<Effect>;
  destinies: Index<Named<Destiny>>;
  difficulties: Index<Named<number>>;
  classes: Index<Named<Ability>>;
  /** What every character has: the options, then the triggers. */
  common: readonly Effect[];
  /** By level. It is one source under H11, however many levels there are. */
  exhaustion: Map<number, Effect>;
}

function indexOf<T>(what: string, record: Readonly<Record<string, T>>): Index<Named<T>> {
  return new Index(
    what,
    Object.entries(record).map(([name, value]) => ({ name, value })),
  );
}

function effectsIn(record: Readonly<Record<string, WrittenEffect>>, place: Place): Effect[] {
  return Object.entries(record).map(([name, written]) => readEffect(name, written, place));
}

function clauseAsEffect(name: string, clause: Clause): Effect {
  return effectOf(name, [unchosenRule(name, clause)]);
}

/** One effect holds them all, since every check looks through every effect. */
function triggerEffect(rules: Ruleset): Effect[] {
  const [first, ...rest] = Object.entries(triggersOf(rules)).map(([name, clause]) => unchosenRule(name, clause));
  return first ? [effectOf("the rules", [first, ...rest])] : [];
}

export const lookup: (rules: Ruleset) => Lookup = rememberFor((rules) => ({
  skills: indexOf("skill", { ...rules.skills, ...rules.tools }),
  effects: new Index("effect", effectsIn(rules.effects, "given")),
  destinies: indexOf("Destiny", rules.destinies),
  difficulties: indexOf("difficulty", rules.dc.named),
  classes: indexOf("class", rules.spells.classes),
  common: [...effectsIn(rules.options, "innate"), ...triggerEffect(rules)],
  exhaustion: new Map(
    Object.entries(rules.exhaustion.levels).map(([level, clause]) => [
      Number(level),
      clauseAsEffect("exhaustion", clause),
    ]),
  ),
}));

/** Everything that a sheet has at all times: its effects, its Destiny, and what every character has. */
export const innateEffects: (rules: Ruleset) => (sheet: Sheet) => readonly Effect[] = rememberFor((rules) =>
  rememberFor((sheet) => {
    const { effects, common, destinies } = lookup(rules);
    const destiny = sheet.destiny ? destinies.find(sheet.destiny) : undefined;
    const feature = destiny?.value.feature;
    const listed = [...(sheet.effects ?? []), ...(feature ? [feature] : [])].map((effect) =>
      typeof effect === "string" ? effects.get(effect) : readEffect(effect.name, effect, "innate"),
    );
    const trigger = destiny && destinyTrigger(destiny.value);
    if (trigger) listed.push(clauseAsEffect(`the Destiny ${destiny.name}`, trigger));
    return listed.length > 0 ? [...listed, ...common] : common;
  }),
);

/** The highest level reached applies. */
export function exhaustionEffect(level: number, rules: Ruleset): Effect | undefined {
  for (let reached = level; reached > 0; reached--) {
    const effect = lookup(rules).exhaustion.get(reached);
    if (effect) return effect;
  }
  return undefined;
}

/** "exhaustion 3" as an effect's name gives that level. */
export function exhaustionLevel(name: string): number | undefined {
  const level = name.length > "exhaustion".length ? /^exhaustion (\d{1,3})$/.exec(nameKey(name))?.[1] : undefined;
  return level === undefined ? undefined : Number(level);
}

export function isImmune(sheet: Sheet, effect: string): boolean {
  return sheet.immune?.some((entry) => sameName(entry, effect)) ?? false;
}
