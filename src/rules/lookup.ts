import { rememberFor } from "../base/memo.ts";
import { nameKey, refuseUnknown, sameName } from "../base/names.ts";
import type { Ability } from "./abilities.ts";
import { applies } from "./conditions.ts";
import type { Clause, NamedWrittenAction, WrittenEffect } from "./effect.ts";
import { fitted, USUAL_NUMBERS } from "./fitting.ts";
import { type Effect, effectOf, type Place, readEffect, readSpell, unchosenRule } from "./kinds.ts";
import type { Destiny, Ruleset } from "./ruleset.ts";
import type { Sheet } from "./sheet.ts";
import { asEffect, destinyTrigger, triggersOf } from "./short-forms.ts";
import { type Shelf, shelfOf } from "./srd/shelf.ts";
import type { RandomTable } from "./tables.ts";

interface Named<T> {
  readonly name: string;
  readonly value: T;
}

/** Entries of a ruleset, found by any spelling of their name. `more` are the SRD's, which are read only when asked for. */
class Index<T extends { name: string }> {
  readonly all: readonly T[];
  private readonly byKey: Map<string, T>;
  private readonly what: string;
  private readonly more: Shelf<T> | undefined;

  constructor(what: string, all: readonly T[], more?: Shelf<T>) {
    [this.what, this.all, this.more] = [what, all, more];
    this.byKey = new Map(all.map((entry) => [nameKey(entry.name), entry]));
  }

  get names(): string[] {
    return [...this.all.map((entry) => entry.name), ...(this.more?.names() ?? [])];
  }

  find(name: string): T | undefined {
    return this.byKey.get(nameKey(name)) ?? this.more?.find(name);
  }

  get(name: string): T {
    return (
      this.find(name) ?? this.more?.refuse(this.what, name, this.names) ?? refuseUnknown(this.what, name, this.names)
    );
  }
}

interface Lookup {
  skills: Index<Named<Ability>>;
  /** What can be given; what a sheet can list under `effects`; and under `spells`. */
  effects: Index<Effect>;
  features: Index<Effect>;
  spells: Index<Effect>;
  destinies: Index<Named<Destiny>>;
  difficulties: Index<Named<number>>;
  tables: Index<Named<RandomTable>>;
  /** What every character has: the options, then what always stands and the triggers. */
  common: readonly Effect[];
  /** What every character can do. No check has to look through these. */
  actions: Index<Effect>;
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

export function clauseAsEffect(name: string, clause: Clause): Effect {
  return effectOf(name, [unchosenRule(name, clause)]);
}

/** One effect holds them all, since every check looks through every effect. */
function triggerEffect(rules: Ruleset): Effect[] {
  const clauses = [...Object.entries(rules.always), ...Object.entries(triggersOf(rules))];
  const [first, ...rest] = clauses.map(([name, clause]) => unchosenRule(name, clause));
  return first ? [effectOf("the rules", [first, ...rest])] : [];
}

export const lookup: (rules: Ruleset) => Lookup = rememberFor((rules) => {
  const given = effectsIn(rules.effects, "given");
  return {
    skills: indexOf("skill", { ...rules.skills, ...rules.tools }),
    effects: new Index("effect", given, shelfOf(rules.edition, ["effects", "features"])),
    features: new Index(
      "effect",
      [...given, ...effectsIn(rules.features, "innate")],
      shelfOf(rules.edition, ["features", "effects"]),
    ),
    spells: new Index(
      "spell",
      Object.entries(rules.spellbook).map(([name, spell]) => readSpell(name, spell)),
      shelfOf(rules.edition, ["spells"]),
    ),
    destinies: indexOf("Destiny", rules.destinies),
    difficulties: indexOf("difficulty", rules.dc.named),
    tables: indexOf("table", rules.tables),
    common: [...effectsIn(rules.options, "innate"), ...triggerEffect(rules)],
    actions: new Index(
      "action",
      Object.entries(rules.actions).map(([name, action]) => readEffect(name, asEffect(action), "innate")),
    ),
    exhaustion: new Map(
      Object.entries(rules.exhaustion.levels).map(([level, clause]) => [
        Number(level),
        clauseAsEffect("exhaustion", clause),
      ]),
    ),
  };
});

/** Each effect as this sheet has it, followed by whatever it includes. */
export function withIncluded(effects: readonly Effect[], sheet: Sheet, rules: Ruleset): readonly Effect[] {
  if (!effects.some(({ written }) => written.includes)) return effects;
  const all: Effect[] = [];
  const add = (effect: Effect): void => {
    all.push(effect);
    const index = lookup(rules)[effect.given ? "effects" : "features"];
    for (const name of effect.written.includes ?? []) {
      const included = index.find(name);
      const isNew =
        included && ![...all, ...effects].some(({ key, given }) => key === included.key && given === included.given);
      if (isNew) add(fitted(included, sheet, rules, included.given ? USUAL_NUMBERS : undefined));
    }
  };
  effects.forEach(add);
  return all;
}

function actionOn({ name, like, ...action }: NamedWrittenAction, rules: Ruleset): Effect {
  const own = asEffect(action);
  if (!like) return readEffect(name, own, "innate");
  const { written } = lookup(rules).spells.get(like);
  const given = Object.fromEntries(Object.entries(own).filter(([, value]) => value !== undefined));
  // One that has uses of its own takes no slot.
  const cost = own.uses ? {} : written.cost;
  return readEffect(name, { ...written, cost, ...given, act: written.act && { ...written.act, ...own.act } }, "innate");
}

/** Everything that a sheet has at all times: its features, spells and actions, its Destiny, and what every character has. */
export const innateEffects: (rules: Ruleset) => (sheet: Sheet) => readonly Effect[] = rememberFor((rules) =>
  rememberFor((sheet) => {
    const { features, spells, common, destinies } = lookup(rules);
    const destiny = sheet.destiny ? destinies.find(sheet.destiny) : undefined;
    const feature = destiny?.value.feature;
    const listed = [...(sheet.effects ?? []), ...(feature ? [feature] : [])].map((effect) =>
      typeof effect === "string" ? features.get(effect) : readEffect(effect.name, effect, "innate"),
    );
    for (const action of [...(sheet.spells ?? []), ...(sheet.actions ?? [])])
      listed.push(typeof action === "string" ? spells.get(action) : actionOn(action, rules));
    const trigger = destiny && destinyTrigger(destiny.value);
    if (trigger) listed.push(clauseAsEffect(`the Destiny ${destiny.name}`, trigger));
    const all = [...listed, ...common].map((effect) =>
      fitted(effect, sheet, rules, isNumbered(effect) ? USUAL_NUMBERS : undefined),
    );
    return listed.length > 0 || all.some((effect, place) => effect !== common[place])
      ? withIncluded(all, sheet, rules)
      : common;
  }),
);

/** Whether it is one that expects numbers from whoever gives it. */
export const isNumbered: (effect: Effect) => boolean = rememberFor(
  ({ given, written }) => given && /@(slot|dc|amount)\b/.test(JSON.stringify(written)),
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

/** Whether a sheet, or one of the effects that its character has, makes them immune to a condition. */
export function isImmune(sheet: Sheet, condition: string, effects: readonly Effect[] = []): boolean {
  const lists = (entries: readonly string[] | undefined): boolean =>
    entries?.some((entry) => sameName(entry, condition)) ?? false;
  const holder = { sheet, effects };
  return (
    lists(sheet.immune) ||
    effects.some(({ standing }) => standing.some(({ immune, when }) => lists(immune) && applies(when, {}, holder)))
  );
}
