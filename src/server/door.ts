import { refuse } from "../base/error.ts";
import { hash } from "../base/hash.ts";
import type { Command } from "../game/command.ts";
import { decide } from "../game/decide.ts";
import { forbidGmsParts } from "../game/editing.ts";
import { characterId, hasSeat } from "../game/seats.ts";
import { ANY_PLAYER } from "../game/state.ts";
import type { Sheet } from "../rules/sheet.ts";
import { sheetOf } from "../rules/verify-sheet.ts";
import { hashed, newToken } from "../store/seats.ts";
import type { Admission, Claim } from "./protocol.ts";
import type { Room } from "./room.ts";

const MOST_PLAYERS = 200;
/** A household shares an address. */
const MOST_CLAIMS_EACH = 8;
/** A phone that has not knocked for this long has left, or is asleep and will knock again. */
const GONE_MILLISECONDS = 90_000;

export interface Knock {
  token: string;
  visitor: string;
  character?: string;
  sheet?: unknown;
}

interface Waiting extends Claim {
  visitor: string;
  sheet: Sheet | undefined;
  /** The id of the entry that adds their sheet. */
  entry: string;
  refused: boolean;
  heard: number;
}

function adding(sheet: Sheet): Command {
  return { type: "add", sheets: [sheet], joining: true };
}

/** How a phone gets a seat. One that has to wait knocks again until it is answered, so a restart loses nobody. */
export class Door {
  private readonly room: Room;
  /** By the hash of the phone's token. */
  private readonly waiting = new Map<string, Waiting>();

  constructor(room: Room) {
    this.room = room;
  }

  get claims(): Claim[] {
    return [...this.waiting.values()]
      .filter(({ refused, heard }) => !refused && Date.now() - heard < GONE_MILLISECONDS)
      .filter(({ character }) => character === null || hasSeat(this.room.game.state, character))
      .map(({ id, code, name, character }) => ({ id, code, name, character }));
  }

  /** A free seat is had at once, but for someone `fromAfar`. */
  async knock(knock: Knock, fromAfar: boolean): Promise<Admission> {
    const id = hashed(knock.token);
    const code = `${1000 + ((hash(id, 1) >>> 0) % 9000)}`;
    if (this.room.seatOf(knock.token)) return { seated: true, code };
    const earlier = this.waiting.get(id);
    if (earlier?.refused) {
      this.waiting.delete(id);
      refuse("forbidden", "The GM did not let you in.");
    }
    const claim = {
      id,
      code,
      visitor: knock.visitor,
      refused: false,
      heard: Date.now(),
      entry: newToken(),
      ...this.wanted(knock),
    };
    const isTaken = claim.character !== null && this.room.seats.taken.includes(claim.character);
    if (fromAfar || isTaken) this.keep(claim);
    else await this.seat(claim);
    return { seated: !fromAfar && !isTaken, code };
  }

  async settle(id: string, granted: boolean): Promise<void> {
    const claim = this.waiting.get(id);
    if (!claim || claim.refused) refuse("rule", "They are no longer waiting.");
    if (granted) await this.seat(claim);
    else claim.refused = true;
  }

  private wanted({ character, sheet: written }: Knock): Pick<Waiting, "name" | "character" | "sheet"> {
    const { game, seats } = this.room;
    const { state } = game;
    if (written) {
      if (seats.taken.length >= MOST_PLAYERS)
        refuse("limit", `The table has ${MOST_PLAYERS} seats, and they are taken.`);
      const sheet = sheetOf(written, state.rules);
      forbidGmsParts(undefined, sheet);
      // What would be refused is refused now, to the one who can put it right.
      decide(state, game, adding(sheet));
      return { name: sheet.name, character: null, sheet };
    }
    const id = characterId(state, character ?? "", ANY_PLAYER);
    if (!hasSeat(state, id)) refuse("forbidden", "That character is the GM's.");
    return { name: state.characters[id]?.sheet.name ?? "", character: id, sheet: undefined };
  }

  private keep(claim: Waiting): void {
    for (const { id, heard } of this.waiting.values())
      if (Date.now() - heard >= GONE_MILLISECONDS) this.waiting.delete(id);
    const theirs = [...this.waiting.values()].filter(({ visitor, id }) => visitor === claim.visitor && id !== claim.id);
    const spare = theirs.length >= MOST_CLAIMS_EACH && theirs.find(({ refused }) => refused);
    if (spare) this.waiting.delete(spare.id);
    else if (theirs.length >= MOST_CLAIMS_EACH)
      refuse(
        "limit",
        `${MOST_CLAIMS_EACH} phones at your address are already waiting. Try again once the GM has answered them.`,
      );
    if (!this.waiting.has(claim.id) && this.waiting.size >= MOST_PLAYERS)
      refuse("limit", "Too many are waiting to be let in.");
    this.waiting.set(claim.id, claim);
  }

  private async seat({ id, sheet, entry, character, name }: Waiting): Promise<void> {
    const { room } = this;
    if (sheet) await room.run(adding(sheet), "gm", entry);
    const seated = characterId(room.game.state, character ?? name);
    await room.seat(id, seated);
    this.waiting.delete(id);
    // Letting a second phone in later would throw the first out.
    for (const other of this.waiting.values()) if (other.character === seated) other.refused = true;
  }
}
