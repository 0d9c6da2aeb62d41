import { attempt, CheckwrightError } from "../../base/error.ts";
import { nameKey, own } from "../../base/names.ts";
import { termValue } from "../../check/sources.ts";
import { type Ability, scoreModifier } from "../../rules/abilities.ts";
import { type Loose, listOf, proficiencyByChallenge } from "../draft.ts";

const MODES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];
const SETS = /\.(?:value|bypasses|properties)$/;
/** Changes that the importer reads back, and changes that cannot touch a check. Any other is reported. */
const READ =
  /^system\.(?:(?:abilities|skills|tools)\.\w+\.(?:value|proficient|ability|bonuses\.(?:check|save)|(?:check\.|save\.)?roll\.(?:mode|min))|bonuses\.(?:abilities\.(?:check|save|skill)|[mr][ws]ak\.(?:attack|damage)|spell\.dc)$|attributes\.(?:ac\.(?:calc|flat|formula|bonus|cover|min)|hp\.(?:max|bonuses)|spellcasting|(?:init|death|concentration)\.(?:ability|bonus(?:es\.save)?|roll\.(?:mode|min)))|traits\.(?:d[riv]|ci|weaponProf)\.(?:value|bypasses)|spells\.)|^flags\.dnd5e\.\w+$/;
const IDLE =
  /senses|movement|languages|armorProf|encumbrance|attunement|passive|traits\.size|mastery|details\.|^ATL\.|^token\./;
const ITEM_READ = /^system\.(?:magicalBonus|armor\.|properties|damage\.base\.|proficient)/;
const ITEM_IDLE = /^(?:name|img)$|rarity|description|price|weight|attunement|uses|range/;

export function at(data: Loose, path: string): Loose {
  return path.split(".").reduce((node, key) => (node && Object.hasOwn(node, key) ? node[key] : undefined), data);
}

export function has(set: Loose, member: string): boolean {
  return Array.isArray(set) ? set.includes(member) : set?.[member] === true;
}

/** An item's magic works unless it needs attunement and lacks it. Version 3 wrote that as 1, and attuned as 2. */
export function isAttuned({ system }: Loose): boolean {
  return !(system?.attunement === 1 || (system?.attunement === "required" && !system.attuned));
}

/** A Foundry actor with its active effects applied, as Foundry does on loading it. */
export class Actor {
  readonly data: Loose;
  readonly items: Loose[];
  readonly level: number;
  readonly proficiency: number | undefined;
  readonly unread: string[] = [];
  /** Effects that are switched off, but would touch a check. */
  readonly disabled: string[] = [];
  /** Copies that a module has made of the auras around it. */
  readonly borrowed: string[] = [];
  /** The items whose effects were applied. */
  readonly applied = new Set<Loose>();
  private readonly changes: Loose[] = [];
  private readonly source: Loose;

  /** The effects of an item that `isReplaced` are not applied, since a stock feature does their work. */
  constructor(source: Loose, isReplaced: (item: Loose) => boolean) {
    this.source = source;
    this.data = structuredClone(source);
    this.items = listOf(this.data.items).map((item) => ({ ...item, system: item.system ?? {} }));
    this.level = this.of("class").reduce((sum, { system }) => sum + Number(system.levels ?? 1), 0);
    const byLevel = this.level ? 2 + Math.floor((this.level - 1) / 4) : undefined;
    const byChallenge = this.data.type === "npc" ? proficiencyByChallenge(this.get("details.cr")) : undefined;
    this.proficiency = byChallenge && byLevel ? Math.max(byChallenge, byLevel) : (byChallenge ?? byLevel);

    const effects: [Loose, Loose][] = [];
    const replaced = this.items.filter(isReplaced);
    for (const item of this.items.filter((each) => !replaced.includes(each))) {
      const worn = item.system.equipped !== false && isAttuned(item);
      const offered = listOf(item.system.activities).flatMap((activity) =>
        activity.type === "enchant" ? listOf(activity.effects) : [],
      );
      for (const effect of listOf(item.effects)) {
        const enchants = effect.type === "enchantment" || effect.flags?.dnd5e?.type === "enchantment";
        if (!enchants && effect.transfer && worn) effects.push([effect, item]);
        else if (
          enchants &&
          item.type !== "spell" &&
          !effect.disabled &&
          !offered.some(({ _id }) => _id === effect._id)
        )
          this.applyAll([[effect, item]], item, ITEM_READ, ITEM_IDLE);
      }
    }
    // Older worlds keep a copy of each item's effect on the actor, and so do the modules that spread auras.
    for (const held of listOf(this.data.effects)) {
      const comesFrom = ({ _id }: Loose): boolean => `${held.origin}`.split(".").includes(_id);
      const isAura =
        /\(In Aura\)$/i.test(held.name) || held.flags?.ActiveAuras?.applied || held.flags?.auraeffects?.fromAura;
      if (
        replaced.some(comesFrom) ||
        effects.some(([effect, item]) => item && comesFrom(item) && (isAura || effect.name === held.name))
      )
        continue;
      if (isAura) this.borrowed.push(`${held.name}`);
      else effects.push([held, undefined]);
    }
    this.applyAll(effects, this.data, READ, IDLE);
  }

  /** Whether it was made by the rules of 2024. */
  get isModern(): boolean {
    return this.items.some(({ type, system }) => type === "class" && system.source?.rules === "2024");
  }

  get(path: string): Loose {
    return at(this.data.system, path);
  }

  of(type: string): Loose[] {
    return this.items.filter((item) => item.type === type);
  }

  modifier(ability: Ability | string): number {
    return scoreModifier(Number(this.get(`abilities.${ability}.value`) ?? 10));
  }

  /** A value as what each effect added to it, so that each stays a source of its own. */
  sourcesOf(path: string, label: string): { name: string; value: unknown }[] {
    const changes = this.changes.filter(({ key }) => key === `system.${path}`);
    const apart = changes.every(({ mode }) => mode === "add") || path.endsWith(".mode");
    return apart
      ? [{ name: label, value: at(this.source.system, path) }, ...changes]
      : [{ name: changes.at(-1).name, value: this.get(path) }];
  }

  /** A formula as a number or dice; undefined, and reported, if it holds something unknown. */
  formula(written: unknown, what: string, extra: Record<string, number> = {}): number | string | undefined {
    const text = `${written ?? ""}`.trim();
    if (!text) return 0;
    const known = text.replace(
      /@([\w.-]*\w)/g,
      (whole, path: string) => `${(Object.hasOwn(extra, path) ? extra[path] : this.reference(path)) ?? whole}`,
    );
    const value = attempt(() => termValue(known));
    if (!(value instanceof CheckwrightError)) return value;
    this.unread.push(`${what} "${text}"`);
    return undefined;
  }

  number(written: unknown, what: string, extra?: Record<string, number>): number | undefined {
    const value = this.formula(written, what, extra);
    if (typeof value === "string") this.unread.push(`${what} "${written}"`);
    return typeof value === "number" ? value : undefined;
  }

  private reference(path: string): number | string | undefined {
    const [group, name = "", detail = "", part] = path.split(".");
    const owner = [...this.of("class"), ...this.of("subclass")].find(
      (item) => nameKey(item.system.identifier || `${item.name}`) === nameKey(name),
    );
    if (path === "prof" || path === "attributes.prof") return this.proficiency;
    if (path === "details.level") return this.level;
    if (group === "abilities" && detail === "mod") return this.modifier(name);
    if (group === "classes" && detail === "levels") return owner?.system.levels;
    if (group !== "scale") return typeof this.get(path) === "number" ? this.get(path) : undefined;
    const scale = listOf(owner?.system.advancement).find(
      (step) => nameKey(step.configuration?.identifier || `${step.title}`) === nameKey(detail),
    );
    const levels = owner?.system.levels ?? this.level;
    const [, reached]: Loose =
      Object.entries(scale?.configuration?.scale ?? {}).findLast(([level]) => Number(level) <= levels) ?? [];
    if (!reached?.faces) return part && part !== "value" ? undefined : reached?.value;
    const { number, faces } = reached;
    const die = `d${faces}`;
    return own(
      { number: number ?? 1, faces, die: `${number ?? ""}${die}`, denom: die, formula: `${number ?? 1}${die}` },
      part ?? "formula",
    );
  }

  private applyAll(effects: [Loose, Loose][], target: Loose, read: RegExp, idle: RegExp): void {
    const changes = effects.flatMap(([effect, item]) => {
      const name = `${effect.name ?? effect.label}`;
      const felt = listOf(effect.changes ?? effect.system?.changes).filter(({ key }) => !idle.test(`${key}`));
      if (effect.disabled && felt.length > 0) this.disabled.push(name);
      if (!effect.disabled && listOf(effect.statuses).length > 0) this.unread.push(`the condition "${name}"`);
      if (felt.length > 0) this.applied.add(item);
      const mode = ({ type, mode: number }: Loose): number =>
        MODES.includes(type) ? MODES.indexOf(type) : Number(number);
      return effect.disabled
        ? []
        : felt.map((change) => ({
            ...change,
            name,
            mode: MODES[mode(change)],
            priority: change.priority ?? mode(change) * 10,
          }));
    });
    for (const change of changes.sort((a, b) => a.priority - b.priority)) {
      if (
        read.test(`${change.key}`) &&
        !/__proto__|constructor|prototype/.test(change.key) &&
        this.apply(change, target)
      )
        this.changes.push(change);
      else this.unread.push(`${change.name} (${change.key.replace(/^flags\.([^.]+).*/, "for the module $1")})`);
    }
  }

  private apply({ key, mode, value, name }: Loose, target: Loose): boolean {
    const path = key.split(".");
    const last = path.pop();
    let parent = target;
    for (const step of path) {
      if (typeof parent[step] !== "object" || parent[step] === null) parent[step] = {};
      parent = parent[step];
    }
    const now = parent[last];
    const isSet = Array.isArray(now) || (/traits|properties/.test(key) && SETS.test(key));
    if (isSet)
      parent[last] =
        mode === "override"
          ? [value]
          : `${value}`.startsWith("-")
            ? listOf(now).filter((member) => `-${member}` !== value)
            : [...listOf(now), value];
    else if (mode === "override" || key.startsWith("flags.") || key.endsWith(".calc")) parent[last] = value;
    else if (mode === "add" && /bonus|formula/i.test(key))
      parent[last] = `${now ?? ""}`.trim() ? `${now} + ${value}` : value;
    else {
      const [a, b] = [Number(now ?? 0), this.number(value, name)];
      const result =
        b === undefined
          ? undefined
          : ({ add: a + b, multiply: a * b, upgrade: Math.max(a, b), downgrade: Math.min(a, b) } as Loose)[mode];
      if (!Number.isFinite(result)) return false;
      parent[last] = result;
    }
    return true;
  }
}
