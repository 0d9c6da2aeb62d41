import type { Effect } from "../rules/kinds.ts";
import type { Figures, Situation } from "../rules/references.ts";
import { situatedEffects } from "../rules/references.ts";
import { maxHp } from "./character.ts";
import { currentSheet } from "./gear.ts";
import { available } from "./pools.ts";
import type { Character, World } from "./world.ts";
import { partySize } from "./world.ts";

/* What a rule's references mean at this moment of a game. */

function figuresOf(character: Character, world: World): Figures {
  const { hp, exhaustion } = character;
  return {
    sheet: currentSheet(character),
    hp: hp ?? undefined,
    maxHp: maxHp(character, world.rules),
    exhaustion,
    pool: (key) => available(character, key, world)?.left,
  };
}

export function situationOf(holder: Character, world: World, target?: Character): Situation {
  return {
    holder: figuresOf(holder, world),
    target: target && figuresOf(target, world),
    round: world.turn?.round,
    party: () => partySize(world),
  };
}

/** Effects with the round, the pools and the like written in. Most refer to none of those, and stay as they are. */
export function asTheyStand(
  effects: readonly Effect[],
  holder: Character,
  world: World,
  target?: Character,
): readonly Effect[] {
  return anyChanging(effects) ? situatedEffects(situationOf(holder, world, target), effects, world.rules) : effects;
}

export function anyChanging(effects: readonly Effect[]): boolean {
  for (let place = 0; place < effects.length; place++) if (effects[place]?.changing) return true;
  return false;
}
