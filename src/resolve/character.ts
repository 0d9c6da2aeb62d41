import { rememberFor } from "../base/memo.ts";
import type { Effect } from "../rules/kinds.ts";
import { exhaustionEffect, innateEffects, isImmune, lookup } from "../rules/lookup.ts";
import { inspirationCap, isPlayers } from "../rules/numbers.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Sheet } from "../rules/sheet.ts";
import type { Character, World } from "./world.ts";

/* What follows from a character's state. */

type Table = Pick<World, "rules" | "trackHp">;

export function newCharacter(sheet: Sheet, rules: Ruleset, joined = 0, offstage = false): Character {
  const inspiration = Math.min(sheet.inspiration ?? 0, inspirationCap(sheet, rules));
  return {
    sheet,
    joined,
    offstage,
    hp: sheet.hp ?? null,
    deathSuccesses: 0,
    deathFailures: 0,
    stable: false,
    dead: false,
    exhaustion: sheet.exhaustion ?? 0,
    initiative: null,
    pools: inspiration ? { inspiration } : {},
    wear: {},
    effects: [],
    preferences: {},
  };
}

export function givenEffects({ effects }: Character, rules: Ruleset): Effect[] {
  return effects.flatMap(({ name }) => lookup(rules).effects.find(name) ?? []);
}

/** What a character has whether up or down, with whatever is lent for one check. */
function ownEffects(character: Character, rules: Ruleset, lent: readonly Effect[], level: number): readonly Effect[] {
  const { sheet } = character;
  const tired = exhaustionEffect(level, rules);
  let effects = innateEffects(rules)(sheet);
  if (character.effects.length > 0) effects = effects.concat(givenEffects(character, rules));
  if (lent.length > 0) effects = [...effects, ...lent];
  if (tired) effects = [...effects, tired];
  return sheet.immune ? effects.filter(({ name }) => !isImmune(sheet, name)) : effects;
}

const remembered = rememberFor((rules: Ruleset) =>
  rememberFor((character: Character) => ownEffects(character, rules, [], character.exhaustion)),
);

/** Most characters have only what their sheet gives, and need nothing remembered. */
function lastingEffects(character: Character, rules: Ruleset): readonly Effect[] {
  const { sheet, effects, exhaustion } = character;
  return effects.length > 0 || exhaustion > 0 || sheet.immune
    ? remembered(rules)(character)
    : innateEffects(rules)(sheet);
}

/** Every effect that a character has now. */
export function effectsOf(
  character: Character,
  table: Table,
  lent?: readonly Effect[],
  level?: number,
): readonly Effect[] {
  const { rules } = table;
  const effects = lent
    ? ownEffects(character, rules, lent, level ?? character.exhaustion)
    : lastingEffects(character, rules);
  const { effect: dying } = rules.dying;
  if (!dying || !isDown(character, table) || !isPlayers(character.sheet) || isImmune(character.sheet, dying))
    return effects;
  return [...effects, lookup(rules).effects.get(dying)];
}

/** Null when hit points are kept on paper. */
export function trackedHp(character: Character, { trackHp }: Table): number | null {
  return trackHp ? character.hp : null;
}

export function maxHp(character: Character, rules: Ruleset): number {
  const full = character.sheet.hp ?? 0;
  const halved = lastingEffects(character, rules).some((effect) => effect.standing.some(({ halfHp }) => halfHp));
  return halved ? Math.max(Math.floor(full / 2), 1) : full;
}

export function fightsOn(character: Character, rules: Ruleset): boolean {
  return lastingEffects(character, rules).some(({ written }) => written.fightsOn);
}

export function isDown(character: Character, table: Table): boolean {
  const hp = trackedHp(character, table);
  if (hp === null || hp > 0) return false;
  return !fightsOn(character, table.rules) || hp <= -maxHp(character, table.rules);
}

export function makesDeathSaves({ sheet }: Character, rules: Ruleset): boolean {
  return isPlayers(sheet) && rules.dying.saveDc !== undefined;
}

/** At 0 hit points, with death saves still to make. */
export function isDying(character: Character, table: Table): boolean {
  const { dead, stable } = character;
  return (trackedHp(character, table) ?? 1) <= 0 && !dead && !stable && makesDeathSaves(character, table.rules);
}

export function isIncapacitated(effects: readonly Effect[]): boolean {
  return effects.some(({ written }) => written.incapacitated);
}

export function canAct(character: Character, table: Table): boolean {
  return !character.dead && !isDown(character, table) && !isIncapacitated(effectsOf(character, table));
}
