import { rememberFor } from "../base/memo.ts";
import type { Traits } from "../rules/conditions.ts";
import { applies, DEATH_SAVE } from "../rules/conditions.ts";
import type { Window } from "../rules/effect.ts";
import { fitted, USUAL_NUMBERS } from "../rules/fitting.ts";
import { alternatives, type Effect, reachesOthers, readEffect } from "../rules/kinds.ts";
import { exhaustionEffect, innateEffects, isImmune, isNumbered, lookup, withIncluded } from "../rules/lookup.ts";
import { inspirationCap, isPlayers, numberFor } from "../rules/numbers.ts";
import { sharesInspiration } from "../rules/pools.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Sheet } from "../rules/sheet.ts";
import type { Character, Given, World } from "./world.ts";

/* What follows from a character's state. */

type Table = Pick<World, "rules" | "trackHp">;

export function newCharacter(sheet: Sheet, rules: Ruleset, joined = 0, offstage = false): Character {
  const inspiration =
    sheet.inspiration && !sharesInspiration(sheet, rules)
      ? Math.min(sheet.inspiration, inspirationCap(sheet, rules))
      : 0;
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

/** With the numbers that it was given with, or the usual ones. */
export function asGiven(
  effect: Effect,
  sheet: Sheet,
  rules: Ruleset,
  { numbers, by, skill, held, from }: Partial<Given> = {},
): Effect {
  const own = fitted(
    effect,
    sheet,
    rules,
    numbers || isNumbered(effect) ? { ...USUAL_NUMBERS, ...numbers } : undefined,
  );
  if (by === undefined && skill === undefined) return own;
  const when =
    skill === undefined ? own.written.when : alternatives(own.written).map((each) => ({ ...each, skill: [skill] }));
  return {
    ...(skill === undefined ? own : readEffect(own.name, { ...own.written, when }, "given")),
    by,
    heldBy: held ? from : undefined,
  };
}

const givenUnder = rememberFor((rules: Ruleset) =>
  rememberFor((sheet: Sheet) =>
    rememberFor((effects: readonly Given[]) => {
      const own = effects.flatMap((given) => {
        const effect = !given.spell && lookup(rules).effects.find(given.name);
        return effect ? asGiven(effect, sheet, rules, given) : [];
      });
      return withIncluded(own, sheet, rules);
    }),
  ),
);

export function givenEffects({ sheet, effects }: Character, rules: Ruleset): readonly Effect[] {
  return effects.length > 0 ? givenUnder(rules)(sheet)(effects) : [];
}

/** What a character has whether up or down, with whatever is lent for one check. */
function ownEffects(character: Character, rules: Ruleset, lent: readonly Effect[], level: number): readonly Effect[] {
  const { sheet } = character;
  const tired = exhaustionEffect(level, rules);
  let effects = innateEffects(rules)(sheet);
  if (character.effects.length > 0) effects = effects.concat(givenEffects(character, rules));
  if (lent.length > 0) effects = [...effects, ...withIncluded(lent, sheet, rules)];
  if (tired) effects = [...effects, tired];
  const all = effects;
  const mayResist = sheet.immune || all.some(({ standing }) => standing.some(({ immune }) => immune));
  return mayResist ? all.filter(({ name, given }) => !given || !isImmune(sheet, name, all)) : all;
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
  const fallen = withIncluded([lookup(rules).effects.get(dying)], character.sheet, rules);
  return [...effects, ...fallen.filter(({ name }) => !isImmune(character.sheet, name))];
}

/** Null when hit points are kept on paper. */
export function trackedHp(character: Character, { trackHp }: Table): number | null {
  return trackHp ? character.hp : null;
}

export function maxHp(character: Character, rules: Ruleset): number {
  let [full, halved] = [character.sheet.hp ?? 0, false];
  let added: Map<string, number> | undefined;
  for (const { standing } of lastingEffects(character, rules)) {
    for (const { source, moreHp, halfHp = false } of standing) {
      halved ||= halfHp;
      if (!moreHp) continue;
      // H2: of several from one source, the largest counts.
      const [more, before] = [numberFor(moreHp, character.sheet, rules), added?.get(source) ?? 0];
      if (Math.abs(more) <= Math.abs(before)) continue;
      added = (added ?? new Map()).set(source, more);
      full = Math.max(full + more - before, 1);
    }
  }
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

/** With hit points on paper, nobody is known to be. */
export function isBloodied(character: Character, table: Table): boolean {
  const hp = trackedHp(character, table);
  return hp !== null && hp !== character.sheet.hp && hp * 2 <= maxHp(character, table.rules);
}

export function makesDeathSaves({ sheet }: Character, rules: Ruleset): boolean {
  return isPlayers(sheet) && rules.dying.saveDc !== undefined;
}

const DEATH_SAVE_TRAITS: Traits = {
  kind: "save",
  name: DEATH_SAVE,
  ability: null,
  proficient: false,
  ranged: false,
  spell: false,
};

/** Where the rolls are hidden, so is their count. */
export function hidesDeathSaves(character: Character, table: Table): boolean {
  const holder = { sheet: character.sheet, effects: effectsOf(character, table) };
  return holder.effects.some(({ standing }) =>
    standing.some(({ hides, when }) => hides === "roll" && applies(when, { traits: DEATH_SAVE_TRAITS }, holder)),
  );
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

const windowsForOthers = rememberFor((effects: readonly Effect[]) => {
  const windows = new Set<Window | "aura">();
  for (const rule of effects.flatMap(({ rules }) => rules)) {
    if ("window" in rule && reachesOthers(rule)) windows.add(rule.window);
    if (rule.kind === "standing" && rule.aura) windows.add("aura");
  }
  return windows;
});

/** The windows in which a character who is up could bear on someone else. */
export const reactionsUnder = rememberFor((rules: Ruleset) =>
  rememberFor((character: Character) => windowsForOthers(effectsOf(character, { rules, trackHp: false }))),
);

export const bearsOnOthers: (rules: Ruleset) => (character: Character) => boolean = rememberFor(
  (rules) => (character) => reactionsUnder(rules)(character).size > 0,
);
