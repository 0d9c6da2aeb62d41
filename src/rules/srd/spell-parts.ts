import type { Edition } from "../ruleset.ts";
import type { Entries } from "./parts.ts";
import { schoolOf } from "./schools.ts";

/* What spells are written with. */

export type Spell = Record<string, unknown>;

export function ofLevel(edition: Edition, level: number, spells: Record<string, Spell | undefined>): Entries {
  return Object.fromEntries(
    Object.entries(spells).map(([name, spell]) => [
      name,
      spell && { level, school: schoolOf(name, edition), ...spell },
    ]),
  );
}

/** `count` of something from a slot of `level`, and `more` for each level above that. */
export function scaled(count: number, level: number, more = 1): string {
  const [slots, rest] = [more === 1 ? "@slot" : `${more} * @slot`, count - level * more];
  return `(${slots}${rest ? ` ${rest < 0 ? "-" : "+"} ${Math.abs(rest)}` : ""})`;
}

/** A save for half damage. */
export function blast(save: string, damage: string, text?: string): Spell {
  return { save, damage, half: true, ...(text && { text }) };
}

export function held(rounds: number): Spell {
  return { concentration: true, rounds };
}

/** A spell that stays, and is used again on whoever comes near it. */
export function lasting(rounds: number): Spell {
  return { concentration: true, sustained: true, rounds };
}

export function onSelf(effect: string): Spell {
  return { targets: "self", effect };
}

export function onOne(effect: string): Spell {
  return { targets: 1, effect };
}
