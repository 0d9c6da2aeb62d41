import { refuse } from "../../base/error.ts";
import { remember } from "../../base/memo.ts";
import { named, own, refuseUnknown, sameName } from "../../base/names.ts";
import { weaponNamed } from "../../check/planning/subject.ts";
import { abilityNamed } from "../../rules/abilities.ts";
import { ANY_WEAPON } from "../../rules/deed.ts";
import { type Effect, readEffect } from "../../rules/kinds.ts";
import { lookup } from "../../rules/lookup.ts";
import type { Deed } from "../../rules/operations.ts";
import type { Sheet } from "../../rules/sheet.ts";
import { UNARMED } from "../../rules/weapons.ts";
import { effectsOf } from "../character.ts";
import { asTheyStand } from "../situation.ts";
import type { Character, World } from "../world.ts";

/* Which action a name means. */

/** Every action that someone can take: their weapons, their sheet's own, and those that everyone has. */
export function actionsOf(character: Character, world: World): readonly Effect[] {
  const { rules } = world;
  const own = effectsOf(character, world).filter(
    (effect) => effect.rules[0].kind === "action" && !lookup(rules).common.includes(effect),
  );
  const weapons = (character.sheet.weapons ?? []).flatMap(({ name }) => (named(own, name) ? [] : asAction(name)));
  const all = [...weapons, ...own, ...lookup(rules).actions.all.filter(({ name }) => !named(own, name))];
  return asTheyStand(all, character, world);
}

/** A weapon makes one attack on each target. */
const asAction = remember((name) => readEffect(name, { act: { attacks: [name], targets: 50 } }, "innate"));

export interface Chosen {
  effect: Effect;
  /** As the log calls it. */
  name: string;
  deed: Deed | undefined;
  choice?: string;
}

/** The names that can be chosen among: an action's own ways, or the weapons for one that takes any. */
export function choicesOf({ written }: Effect, { weapons = [] }: Sheet): string[] {
  return written.act?.attacks?.includes(ANY_WEAPON)
    ? [...weapons.map(({ name }) => name), UNARMED]
    : Object.keys(written.choices ?? {});
}

/** A spell that is used again goes on in the way that it was cast. */
export function keptChoice(character: Character, { name, written }: Effect): string | undefined {
  return written.sustained
    ? character.effects.find((given) => given.spell && given.name === name)?.spell?.choice
    : undefined;
}

function withChoice(effect: Effect, sheet: Sheet, wanted: string | undefined): Chosen {
  const { act, choices = {} } = effect.written;
  const names = choicesOf(effect, sheet);
  if (wanted !== undefined && names.length === 0) refuse("invalid", `${effect.name} has nothing to choose.`);
  const isMeant = (name: string): boolean => sameName(name, wanted ?? name) || abilityNamed(wanted ?? "") === name;
  const choice =
    names.find(isMeant) ??
    names.find((name) => isMeant(name.replace(/^\d+ /, ""))) ??
    (wanted === undefined ? undefined : refuseUnknown(`choice for ${effect.name}:`, wanted, names));
  if (choice === undefined) return { effect, name: effect.name, deed: act };
  const attacks = act?.attacks?.map((each) => (each === ANY_WEAPON ? choice : each));
  return {
    effect,
    choice,
    name: `${effect.name} (${choice})`,
    deed: { ...act, ...(attacks && { attacks }), ...own(choices, choice) },
  };
}

/** "Breath Weapon" finds "Breath Weapon: fire", and "Fire Breath" finds that way of using "Breath Weapons". */
export function actionNamed(character: Character, world: World, wanted: string, choice?: string): Chosen {
  const { sheet } = character;
  const all = actionsOf(character, world);
  const name = lookup(world.rules).spells.find(wanted)?.name ?? wanted.replace(/stabilize/i, "stabilise");
  const [only, other] = all.filter((effect) => effect.name.split(/[:(]/).some((part) => sameName(part, name)));
  const weapon = weaponNamed(sheet, wanted);
  const bought = asTheyStand(effectsOf(character, world), character, world).filter(
    ({ rules }) => rules[0].kind === "action",
  );
  const effect =
    named(all, wanted) ??
    named(all, name) ??
    (other ? undefined : only) ??
    (weapon && asAction(weapon.name)) ??
    named(bought, name);
  if (effect) return withChoice(effect, sheet, choice ?? keptChoice(character, effect));
  const among = all.find(({ written }) => Object.keys(written.choices ?? {}).some((each) => sameName(each, name)));
  if (among && choice === undefined) return withChoice(among, sheet, name);
  const offer = effectsOf(character, world).find((each) => each.rules[0].kind === "offer" && sameName(each.name, name));
  if (offer) refuse("offer", `${offer.name} is an offer, and is taken when its moment comes: name it with "use".`);
  const idle = named(effectsOf(character, world), name);
  if (idle)
    refuse(
      "rule",
      `${idle.name} is no action${idle.text ? `. It reads: "${idle.text}"` : ": whatever the game makes of it needs no choice."}`,
    );
  if (lookup(world.rules).spells.find(name)) refuse("rule", `${name} is not among ${sheet.name}'s spells.`);
  return refuseUnknown(
    `action of ${sheet.name}'s:`,
    wanted,
    all.map((each) => each.name),
  );
}
