import type { Id } from "./steps.ts";
import type { Character } from "./world.ts";

/* Looking through hundreds of characters takes longer than a command, and a command changes few of them. */

type Characters = Record<Id, Character>;
type Test = (character: Character) => boolean;

const EVERYONE: Test = () => true;
/** So few are quicker to test again than to remember. */
const FEW = 12;

interface Passed {
  ids: readonly Id[];
  /** Those who have changed since they were tested. */
  changed: readonly Id[];
}

const known = new WeakMap<Readonly<Characters>, Map<Test, Passed>>();

/** Those who pass a test, which must be the very same function each time and go by the character alone. */
export function idsOf(characters: Readonly<Characters>, test = EVERYONE): readonly Id[] {
  const before = known.get(characters)?.get(test);
  if (before?.changed.length === 0) return before.ids;
  const passes = (id: Id): boolean => test(characters[id] as Character);
  const holds = before?.changed.every((id) => passes(id) === before.ids.includes(id));
  const all = holds ? [] : Object.keys(characters);
  const ids = before && holds ? before.ids : all.filter(passes);
  if (before || all.length > FEW)
    known.set(characters, (known.get(characters) ?? new Map()).set(test, { ids, changed: [] }));
  return ids;
}

/** A copy that is to be changed only with `putIn`. */
export function copyOf(characters: Readonly<Characters>): Characters {
  const copy: Characters = {};
  for (const id of idsOf(characters)) copy[id] = characters[id] as Character;
  if (known.has(characters)) known.set(copy, new Map(known.get(characters)));
  return copy;
}

export function putIn(copy: Characters, id: Id, character: Character | undefined): void {
  const lists = known.get(copy);
  if (!character || !Object.hasOwn(copy, id)) lists?.clear();
  for (const [test, { ids, changed }] of lists ?? [])
    if (changed.length === FEW) lists?.delete(test);
    else if (!changed.includes(id)) lists?.set(test, { ids, changed: [...changed, id] });
  if (character) copy[id] = character;
  else delete copy[id];
}
