import type { Id } from "./steps.ts";
import type { Character } from "./world.ts";

/* Listing the keys of hundreds of characters takes longer than a command, and few commands change who there is. */

type Characters = Record<Id, Character>;

const known = new WeakMap<Readonly<Characters>, readonly Id[]>();

export function idsOf(characters: Readonly<Characters>): readonly Id[] {
  return known.get(characters) ?? Object.keys(characters);
}

/** A copy that is to be changed only with `putIn`. */
export function copyOf(characters: Readonly<Characters>): Characters {
  const ids = idsOf(characters);
  const copy: Characters = {};
  for (const id of ids) copy[id] = characters[id] as Character;
  known.set(copy, ids);
  return copy;
}

export function putIn(copy: Characters, id: Id, character: Character | undefined): void {
  if (!character || !Object.hasOwn(copy, id)) known.delete(copy);
  if (character) copy[id] = character;
  else delete copy[id];
}
