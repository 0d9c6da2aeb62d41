import { DAMAGE_TYPES } from "../../dice/labels.ts";
import { ABILITIES, ABILITY_NAMES, type Ability, scoreModifier } from "../../rules/abilities.ts";
import type { Ruleset } from "../../rules/ruleset.ts";

import { type Loose, listOf } from "../draft.ts";
import { stockFeature } from "../stock.ts";

/* A D&D Beyond character stores no totals, only the modifiers that they are worked out from. */

export interface Feature {
  id: unknown;
  name: string;
  text: string;
  stock: string | undefined;
  /** The class that it comes with. */
  of?: Loose;
}

export interface Modifier {
  type: string;
  /** What it is for, such as "armor-class". */
  about: string;
  amount: number;
  dice: string | undefined;
  ability: Ability | undefined;
  /** It counts only in the case that this describes. */
  restriction: string;
  source: string;
  feature?: Feature;
  item?: Loose;
}

export function abilityOf(id: unknown): Ability | undefined {
  return ABILITIES[Number(id) - 1];
}

function modifierOf(written: Loose, source: string): Modifier {
  const { type, subType, value, fixedValue, dice, die, statId, restriction } = written;
  const rolled = (dice ?? die)?.diceString ?? undefined;
  const amount = Number(value ?? (rolled ? 0 : fixedValue) ?? 0);
  return {
    type: `${type}`,
    about: `${subType}`,
    amount,
    dice: rolled,
    ability: abilityOf(statId),
    restriction: `${restriction ?? ""}`.trim(),
    source,
  };
}

export function modifiersOf(item: Loose): Modifier[] {
  const { name, grantedModifiers, canAttune } = item.definition;
  return listOf(grantedModifiers)
    .filter(({ requiresAttunement }) => item.isAttuned || !(requiresAttunement && canAttune))
    .map((written) => ({ ...modifierOf(written, `${name}`), item }));
}

export class Character {
  readonly data: Loose;
  readonly classes: readonly Loose[];
  readonly level: number;
  readonly proficiency: number;
  readonly features: Feature[];
  readonly unread: string[] = [];
  /** Those that nothing has taken yet. Whatever is still here at the end is named in a note. */
  modifiers: Modifier[];
  /** The features that come with modifiers, whether or not those have been taken. */
  readonly modified: ReadonlySet<Feature | undefined>;
  /** What the player has typed over or added to the sheet's numbers, and that nothing has taken yet. */
  typed: readonly Loose[];
  readonly scores: Record<Ability, number>;

  constructor(data: Loose, rules: Ruleset) {
    this.data = data;
    this.classes = listOf(data.classes);
    this.level = this.classes.reduce((sum, { level }) => sum + Number(level), 0);
    this.proficiency = 2 + Math.floor(Math.max(this.level - 1, 0) / 4);
    this.typed = listOf(data.characterValues).filter(({ value }) => value !== null && value !== false);
    const [features, lacking] = this.featuresOf(rules);
    this.features = features;
    this.modifiers = [...this.ownModifiers(lacking), ...this.worn().flatMap(modifiersOf)];
    this.modified = new Set(this.modifiers.map(({ feature }) => feature));
    this.scores = Object.fromEntries(ABILITIES.map((ability) => [ability, this.scoreOf(ability)])) as Record<
      Ability,
      number
    >;
  }

  /** What is equipped. A weapon's own bonus and damage are taken out again where the weapon is read. */
  worn(): Loose[] {
    return listOf(this.data.inventory).filter(({ equipped, definition }) => equipped && !definition.isConsumable);
  }

  /** Takes out the modifiers of these types and subjects that always count. */
  take(type: string, about: RegExp): Modifier[] {
    const taken = this.modifiers.filter((each) => each.type === type && about.test(each.about) && !each.restriction);
    this.modifiers = this.modifiers.filter((each) => !taken.includes(each));
    return taken;
  }

  sum(about: RegExp): number {
    return this.take("bonus", about).reduce((sum, each) => sum + this.amountOf(each), 0);
  }

  amountOf({ amount, ability }: Modifier): number {
    return amount + (ability ? this.modifier(ability) : 0);
  }

  /** Takes out what the player typed in the field that has this type, for this skill, ability or item. */
  takeTyped(typeId: number, valueId?: unknown): Loose {
    const found = this.typed.find(
      (each) => each.typeId === typeId && (valueId === undefined || `${each.valueId}` === `${valueId}`),
    );
    this.typed = this.typed.filter((each) => each !== found);
    return found?.value;
  }

  modifier(ability: Ability): number {
    return scoreModifier(this.scores[ability]);
  }

  /** Those that it has, and the ids of those that it is too low for or has given up for others. */
  private featuresOf(rules: Ruleset): [Feature[], Set<unknown>] {
    const { race, feats, options, optionalClassFeatures, optionalOrigins, modifiers } = this.data;
    const lacking = new Set(
      [...listOf(optionalClassFeatures), ...listOf(optionalOrigins)].flatMap(
        (each) => each.affectedClassFeatureId ?? each.affectedRacialTraitId ?? [],
      ),
    );
    const ancestry = `${listOf(options)
      .flat()
      .map(({ definition }) => definition?.name)} ${listOf(modifiers?.race).map(({ subType }) => subType)}`;
    const kind = DAMAGE_TYPES.find((type) => new RegExp(`\\b${type}\\b`, "i").test(ancestry));
    const feature = ({ definition: { id, name, description, requiredLevel } }: Loose, of?: Loose): Feature[] => {
      if (requiredLevel > (of?.level ?? this.level)) lacking.add(id);
      const called = `${name}`.replace(/^\d+: /, "");
      return lacking.has(id)
        ? []
        : [{ id, name: called, text: `${description ?? ""}`, stock: stockFeature(called, rules, kind), of }];
    };
    const own = [
      ...this.classes.flatMap((each) => listOf(each.classFeatures).flatMap((one) => feature(one, each))),
      ...[...listOf(race?.racialTraits), ...listOf(feats)].flatMap((one) => feature(one)),
    ];
    const chosen = listOf(options)
      .flatMap(listOf)
      .filter(({ componentId }) => !lacking.has(componentId));
    // The feat Lucky is not the halfling's trait.
    const isFeat = ({ id }: Feature): boolean => listOf(feats).some(({ definition }) => definition.id === id);
    const all = [...own, ...chosen.flatMap((one) => feature(one))];
    return [
      all.map((each) => (each.name === "Lucky" && isFeat(each) && !each.of ? { ...each, stock: undefined } : each)),
      lacking,
    ];
  }

  private ownModifiers(lacking: ReadonlySet<unknown>): Modifier[] {
    // A background of 2024 raises the scores in place of the species.
    const byBackground = this.features.some(({ name, of }) => !of && / Ability Score Improvements$/.test(name));
    return Object.entries<Loose>(this.data.modifiers ?? {}).flatMap(([group, all]) =>
      listOf(group === "item" ? [] : all).flatMap((written) => {
        const feature = this.features.find(({ id, of }) => id === written.componentId && (group === "class" || !of));
        const isLater = feature?.of?.isStartingClass === false && written.availableToMulticlass === false;
        const isRaised = byBackground && group === "race" && /-score$/.test(written.subType);
        if (isLater || isRaised || (!feature && lacking.has(written.componentId))) return [];
        const modifier = { ...modifierOf(written, feature?.name ?? `its ${group}`), feature };
        // A switch on the sheet says only how things stood when it was saved.
        return /^Activate /.test(feature?.name ?? "")
          ? { ...modifier, restriction: modifier.restriction || "while it is active" }
          : modifier;
      }),
    );
  }

  private scoreOf(ability: Ability): number {
    const stat = (list: Loose): number | undefined =>
      listOf(list).find(({ id }) => abilityOf(id) === ability)?.value ?? undefined;
    const about = new RegExp(`^${ABILITY_NAMES[ability].toLowerCase()}-score$`);
    // A restriction on a score only says how high it may go.
    this.modifiers = this.modifiers.map((each) => (about.test(each.about) ? { ...each, restriction: "" } : each));
    const higher = this.modifiers.filter((each) => each.about === "ability-score-maximum" && each.ability === ability);
    const most = higher.reduce((sum, { amount }) => sum + amount, 20);
    const base = stat(this.data.stats) ?? 10;
    const raised = this.take("bonus", about).reduce((sum, { amount }) => sum + amount, base);
    const own = Math.min(raised, Math.max(most, base)) + (stat(this.data.bonusStats) ?? 0);
    const set = this.take("set", about).map(({ amount }) => amount);
    return stat(this.data.overrideStats) || Math.max(own, ...set);
  }
}
