import { refuseUnknown, sameName } from "../base/names.ts";
import { idsOf } from "../resolve/ids.ts";
import { isKnown, sightOf } from "../resolve/secrecy.ts";
import type { Id } from "../resolve/steps.ts";
import type { Character } from "../resolve/world.ts";
import type { GameState, Seat } from "./state.ts";

/* Whom a seat can name. A name that it may not know is refused in the very words of one that does not exist. */

function findAmong({ characters }: GameState, name: string, fits: (character: Character) => boolean): Id {
  const byId = Object.hasOwn(characters, name) ? characters[name] : undefined;
  if (byId && fits(byId)) return name;
  for (const id of idsOf(characters)) {
    const character = characters[id] as Character;
    if (sameName(character.sheet.name, name) && fits(character)) return id;
  }
  const known = Object.values(characters)
    .filter(fits)
    .sort((a, b) => a.joined - b.joined);
  return refuseUnknown(
    "character",
    name,
    known.map(({ sheet }) => sheet.name),
  );
}

export function sees(seat: Seat, character: Character, plain: boolean): boolean {
  return seat === "gm" || isKnown(plain, { sight: sightOf(character) });
}

/** The id of the character with this name or id. */
export function characterId(state: GameState, name: string, seat: Seat = "gm"): Id {
  return findAmong(state, name, (character) => sees(seat, character, true));
}

/** A seat may name its character; from here on it holds the id. Only the players' characters have seats. */
export function seatIn(state: GameState, seat: Seat): Seat {
  return seat === "gm"
    ? seat
    : { character: findAmong(state, seat.character, (character) => sees(seat, character, false)) };
}

export function hasSeat({ characters }: GameState, id: Id): boolean {
  const character = Object.hasOwn(characters, id) ? characters[id] : undefined;
  return character !== undefined && sightOf(character) === "open";
}
