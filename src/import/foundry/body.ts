import type { Edition } from "../../rules/ruleset.ts";
import { isSrdClass, slotsFor } from "../../rules/srd/classes.ts";
import { type Loose, listOf } from "../draft.ts";
import { type Actor, isAttuned } from "./actor.ts";

/* What Foundry works out on loading and does not store. Each is undefined where it cannot be worked out. */

const ARMOR_TYPES = ["light", "medium", "heavy"];
const AC_FORMULAS: Record<string, string> = {
  default: "@attributes.ac.armor + @attributes.ac.dex",
  mage: "13 + @abilities.dex.mod",
  draconic: "13 + @abilities.dex.mod",
  unarmoredMonk: "10 + @abilities.dex.mod + @abilities.wis.mod",
  unarmoredBarb: "10 + @abilities.dex.mod + @abilities.con.mod",
  unarmoredBard: "10 + @abilities.dex.mod + @abilities.cha.mod",
};

export function worn(actor: Actor, types: readonly string[] = ARMOR_TYPES): Loose {
  return actor
    .of("equipment")
    .find(({ system }) => system.equipped && types.includes(system.type?.value ?? system.armor?.type));
}

function sum(...parts: (number | undefined)[]): number | undefined {
  return parts.includes(undefined) ? undefined : (parts as number[]).reduce((a, b) => a + b);
}

export function armorClass(actor: Actor): number | undefined {
  const { calc = "default", flat, formula, bonus, cover, min } = actor.get("attributes.ac") ?? {};
  const given = flat === null || flat === undefined ? undefined : Number(flat);
  if (calc === "flat") return given;
  const armorOf = (item: Loose): number | undefined =>
    sum(
      Number(item.system.armor?.value ?? 0),
      isAttuned(item) ? actor.number(item.system.armor?.magicalBonus, item.name) : 0,
    );
  const [armor, shield] = [worn(actor), worn(actor, ["shield"])];
  const dex =
    armor?.system.type?.value === "heavy"
      ? 0
      : Math.min(actor.modifier("dex"), armor?.system.armor?.dex ?? Number.POSITIVE_INFINITY);
  const base = armor ? armorOf(armor) : 10;
  const recipe = calc === "custom" ? formula : AC_FORMULAS[calc];
  const unshielded =
    calc === "natural"
      ? given
      : recipe && base !== undefined
        ? actor.number(recipe, "AC", { "attributes.ac.armor": base, "attributes.ac.dex": dex })
        : undefined;
  const total = sum(unshielded, shield ? armorOf(shield) : 0, actor.number(bonus, "AC bonus"), Number(cover ?? 0));
  return total === undefined ? undefined : Math.max(total, actor.number(min, "least AC") ?? 0);
}

function hitDie({ system }: Loose): number {
  return Number(`${system.hd?.denomination ?? system.hitDice}`.replace("d", ""));
}

export function hitDice(actor: Actor): string | undefined {
  const classes = actor.of("class");
  return classes.every(hitDie)
    ? classes.map((item) => `${item.system.levels ?? 1}d${hitDie(item)}`).join(" + ")
    : undefined;
}

export function hitPoints(actor: Actor): number | undefined {
  const { max, bonuses } = actor.get("attributes.hp") ?? {};
  if (Number(max) > 0) return Number(max);
  const gains = actor.of("class").flatMap((item) => {
    const chosen = listOf(item.system.advancement).find(({ type }) => type === "HitPoints")?.value ?? {};
    return Array.from({ length: Math.min(item.system.levels ?? 1, 100) }, (_, index) => {
      const gain = chosen[index + 1];
      const rolled = gain === "max" ? hitDie(item) : gain === "avg" ? hitDie(item) / 2 + 1 : Number(gain);
      return rolled ? Math.max(rolled + actor.modifier("con"), 1) : undefined;
    });
  });
  const perLevel = actor.number(bonuses?.level, "hit point bonus");
  return gains.length
    ? sum(...gains, perLevel && perLevel * actor.level, actor.number(bonuses?.overall, "hit point bonus"))
    : undefined;
}

export function casters(actor: Actor): Loose[] {
  return [...actor.of("class"), ...actor.of("subclass")].filter(
    ({ system }) => (system.spellcasting?.progression ?? "none") !== "none",
  );
}

export function classesIn(actor: Actor): Record<string, number> {
  return Object.fromEntries(actor.of("class").map(({ name, system }) => [`${name}`, Number(system.levels ?? 1)]));
}

/** Only for the SRD's classes, since a subclass that casts has a table of its own. */
export function spellSlots(actor: Actor, edition: Edition): number[] | undefined {
  const all = casters(actor);
  const casterLevel = Number(actor.get("details.spellLevel") ?? actor.get("attributes.spell.level"));
  if (actor.data.type === "npc" && casterLevel) return slotsFor({ wizard: casterLevel }, edition);
  if (all.length === 0 || all.some(({ type }) => type !== "class")) return undefined;
  const levels = all.map(({ name, system }) => [
    system.spellcasting.progression === "full" && !isSrdClass(`${name}`) ? "wizard" : `${name}`,
    Number(system.levels ?? 1),
  ]);
  const slots = slotsFor(Object.fromEntries(levels), edition);
  return slots?.map((count, index) => Number(actor.get(`spells.spell${index + 1}.override`) ?? count));
}
