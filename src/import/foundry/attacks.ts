import { signed } from "../../base/text.ts";
import { DAMAGE_TYPES } from "../../dice/labels.ts";
import { abilityNamed } from "../../rules/abilities.ts";
import { distinct, type Loose, listOf } from "../draft.ts";
import type { Reading } from "../monster/reading.ts";
import { type Actor, has, isAttuned } from "./actor.ts";

/** An item's attack, the same for version 3's fields and the activities of versions 4 and 5. */
interface Attack {
  ranged: boolean;
  spell: boolean;
  finesse: boolean;
  ability: string;
  bonus: unknown;
  flat: boolean;
  parts: readonly [formula: string, type: string | undefined][];
  critical: { threshold?: unknown; damage?: unknown };
}

export function partOf({ number, denomination, bonus, custom, types }: Loose): [string, string | undefined] {
  const dice = denomination ? `${number ?? 1}d${denomination}` : "";
  return [custom?.enabled ? `${custom.formula ?? ""}` : [dice, bonus].filter(Boolean).join(" + "), listOf(types)[0]];
}

function attackOf({ type, system }: Loose): Attack | undefined {
  const finesse = has(system.properties, "fin");
  if (/^[mr][ws]ak$/.test(system.actionType)) {
    const { actionType, ability, attack, attackBonus, damage } = system;
    const [ranged, spell] = [actionType[0] === "r", actionType[1] === "s"];
    return {
      ranged,
      spell,
      finesse,
      ability,
      bonus: attack?.bonus ?? attackBonus,
      flat: attack?.flat,
      parts: listOf(damage?.parts),
      critical: system.critical ?? {},
    };
  }
  const activity = listOf(system.activities).find((each) => each.type === "attack");
  if (!activity) return undefined;
  const { attack = {}, damage = {} } = activity;
  const [formula = "", kind] =
    type === "weapon" && damage.includeBase !== false && system.damage?.base ? partOf(system.damage.base) : [];
  // Foundry adds the modifier to a weapon's dice, but not to a fixed amount or to a creature's own spell attack.
  const isBare = attack.type?.classification === "spell" && system.type?.value === "natural";
  const base: Attack["parts"] = formula
    ? [[/\bd\d|\dd\d/.test(formula) && !formula.includes("@mod") && !isBare ? `${formula} + @mod` : formula, kind]]
    : [];
  return {
    ranged: attack.type?.value ? attack.type.value === "ranged" : /R$/.test(system.type?.value),
    spell: attack.type?.classification === "spell",
    finesse: finesse || system.type?.value === "natural",
    ability: attack.ability,
    bonus: attack.bonus,
    flat: attack.flat,
    parts: [...base, ...listOf(damage.parts).map(partOf)],
    critical: { threshold: attack.critical?.threshold, damage: damage.critical?.bonus },
  };
}

function isProficient(actor: Actor, { type, system }: Loose): boolean {
  if (system.proficient !== null && system.proficient !== undefined) return Number(system.proficient) > 0;
  const category = `${system.type?.value}`;
  const known = actor.get("traits.weaponProf.value");
  return (
    actor.data.type === "npc" ||
    type !== "weapon" ||
    category === "natural" ||
    has(known, category.slice(0, 3)) ||
    has(known, system.type?.baseItem)
  );
}

/** What a weapon does on a critical, and whatever else it can roll. */
function readExtras(
  actor: Actor,
  { name: called, system }: Loose,
  name: string,
  { critical }: Attack,
  reading: Reading,
): void {
  const when = { weapon: [name] };
  const damage = actor.formula(critical.damage, `${name}'s critical damage`);
  if (damage) reading.effects.push({ name: `${name} critical`, when: { ...when, critical: "success" }, damage });
  if (Number(critical.threshold || 20) < 20)
    reading.effects.push({ name: `${name} critical range`, when, criticalFrom: critical.threshold });
  const kinds = listOf(system.activities).map(({ type }) => type);
  if (kinds.filter((kind) => kind === "attack").length > 1) actor.unread.push(`the further attacks of ${called}`);
  if (kinds.includes("damage") || system.formula) actor.unread.push(`the further damage of ${called}`);
  // A monster's saves are read from its text.
  if (actor.data.type !== "npc" && (kinds.includes("save") || system.save?.ability))
    actor.unread.push(`the save of ${called}`);
}

/** Adds the actor's weapons, and gives the names of those that it is proficient with. */
export function readWeapons(actor: Actor, casting: string | undefined, reading: Reading): string[] {
  const { weapons } = reading;
  const proficient: string[] = [];
  const seen = new Set<string>();
  for (const item of actor.items.filter(({ type }) => type === "weapon" || type === "feat")) {
    const attack = attackOf(item);
    if (!attack && item.type === "weapon" && !listOf(item.system.activities).length && !item.system.actionType)
      actor.unread.push(`the weapon "${item.name}"`);
    const weapon = attack && weaponOf(actor, item, attack, casting);
    if (!attack || !weapon || seen.has(JSON.stringify(weapon))) continue;
    seen.add(JSON.stringify(weapon));
    const name = distinct(`${item.name}`, weapons);
    weapons.push({ ...weapon, name });
    readExtras(actor, item, name, attack, reading);
    if (isProficient(actor, item) && weapon.toHit === undefined) proficient.push(name);
  }
  return proficient;
}

function weaponOf(
  actor: Actor,
  item: Loose,
  attack: Attack,
  casting: string | undefined,
): Record<string, unknown> | undefined {
  const { name, system } = item;
  const { ranged, spell, finesse } = attack;
  const named =
    attack.ability === "spellcasting" || (spell && !attack.ability) ? casting : abilityNamed(`${attack.ability}`);
  const usual = finesse
    ? Math.max(actor.modifier("str"), actor.modifier("dex"))
    : actor.modifier(ranged ? "dex" : "str");
  const mod = attack.ability === "none" ? 0 : named ? actor.modifier(named) : usual;
  const magic = isAttuned(item) ? actor.number(system.magicalBonus, `${name}'s bonus`) : 0;
  const extra = actor.number(attack.bonus, `${name}'s attack bonus`, { mod });
  if (magic === undefined || extra === undefined) return undefined;

  // The formula stays on the sheet where it fits ours, so that the explanation can name each part.
  const withMod = attack.parts.map(([formula]) => /\+\s*@mod\b/.test(formula));
  const plain =
    !attack.flat && !extra && !spell && attack.ability !== "none" && withMod[0] && !withMod.slice(1).includes(true);
  const parts = attack.parts.map(([formula, type], index) => {
    const written = plain
      ? `${formula}`.replace(/\+\s*@mod\b/, "")
      : `${formula}${index === 0 && magic ? signed(magic) : ""}`;
    const dice = actor.formula(written.replace(/\[\w+\]/g, ""), `${name}'s damage`, { mod });
    return dice === undefined ? undefined : `${dice}${type && DAMAGE_TYPES.includes(type) ? ` ${type}` : ""}`;
  });
  const weapon = {
    name,
    damage: parts.includes(undefined) ? undefined : parts.join(" + "),
    magical: has(system.properties, "mgc") || magic > 0 || undefined,
    material: has(system.properties, "sil") ? "silvered" : has(system.properties, "ada") ? "adamantine" : undefined,
    ranged: ranged || undefined,
    spell: spell || undefined,
    ability: named,
  };
  if (plain) return { ...weapon, finesse: (finesse && !named) || undefined, bonus: magic || undefined };
  return {
    ...weapon,
    toHit: attack.flat ? extra : mod + (isProficient(actor, item) ? (actor.proficiency ?? 0) : 0) + magic + extra,
  };
}
