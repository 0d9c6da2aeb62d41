import type { DamagePlan } from "../check/plan.ts";
import { folded } from "../dice/fold.ts";
import { type Nature, parseDamage } from "../rules/damage.ts";
import type { Doing, Harm, Id, Occasion } from "./steps.ts";

/* Damage before it is rolled. */

export const ORDINARY: Nature = { magical: false, spell: false, material: null };

export function damagePlans(written: string | undefined): DamagePlan[] {
  return written ? parseDamage(written).map(({ dice, type }) => ({ dice: folded(dice), type, critical: false })) : [];
}

/** An action's damage for one target: as it was rolled for everyone, or else still to be rolled. */
export function harmOf(parent: Id, { by, spell, deed, parts }: Doing, to: Id): Harm {
  const nature = { magical: deed.magical ?? spell !== undefined, spell: spell !== undefined, material: null };
  const harm = newHarm(parent, by === to ? null : by, to, nature, parts ? [] : damagePlans(deed.damage));
  return { ...harm, parts: parts ?? [], drain: deed.drain };
}

export function typesIn({ parts, dice }: Harm): string[] {
  return (parts.length > 0 ? parts : dice).flatMap(({ type }) => type ?? []);
}

export function diceIn({ dice }: Harm, { moment }: Occasion): DamagePlan[] {
  return moment.critical === "success"
    ? dice.map((part) => (part.onCritical ? { ...part, dice: part.onCritical } : part))
    : dice.filter(({ critical }) => !critical);
}

export function newHarm(parent: Id, from: Id | null, to: Id | null, nature: Nature, dice: DamagePlan[]): Harm {
  const { magical, spell, material } = nature;
  const id = `${parent}/damage`;
  return {
    id,
    from,
    to,
    magical,
    spell,
    material,
    dice,
    parts: [],
    resists: [],
    redirected: false,
    prevented: false,
    stayAt: null,
    // Every key is here from the start, since an object that gains one is slow to make and to copy.
    cuts: undefined,
    drain: undefined,
  };
}
