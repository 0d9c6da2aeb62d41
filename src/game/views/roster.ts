import { rememberFor } from "../../base/memo.ts";
import { idsOf } from "../../resolve/ids.ts";
import type { Id } from "../../resolve/steps.ts";
import type { Character, World } from "../../resolve/world.ts";
import { partySize, refersToParty } from "../../resolve/world.ts";
import type { GameState } from "../state.ts";

export interface Member {
  id: Id;
  character: Character;
}

/** Everyone, in the order that they joined. Only for a state that is finished: one being drafted changes in place. */
export const rosterOf: (characters: World["characters"]) => readonly Member[] = rememberFor((characters) => {
  const roster: Member[] = [];
  let [last, ordered] = [0, true];
  for (const id of idsOf(characters)) {
    const character = characters[id] as Character;
    ordered &&= character.joined >= last;
    last = character.joined;
    roster.push({ id, character });
  }
  // Only someone whom an undo has brought back is out of place.
  return ordered ? roster : roster.sort((a, b) => a.character.joined - b.character.joined);
});

/** What a shared pool's maximum may go by, where the rules have such a pool. */
export function partyOf(state: GameState): number {
  return refersToParty(state.rules) ? partySize(state) : 0;
}
