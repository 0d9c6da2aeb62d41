import { sameSources } from "../base/memo.ts";
import type { Entry } from "../game/entry.ts";
import type { GameState, Seat } from "../game/state.ts";
import { entryFor } from "../game/views/log.ts";
import type { View } from "../game/views/shapes.ts";
import { VIEW_PARTS } from "../game/views/view.ts";
import { outlineOf } from "./protocol.ts";

type Part = keyof View | "outline";

function offerSources({ rules, trackHp, pools, characters, interruptions }: GameState): unknown[] {
  return [rules, trackHp, pools, characters, interruptions];
}

/** What each part is made from. While those are the same objects, it need not be worked out again. */
const SOURCES: Record<Part, (state: GameState, seat: Seat) => unknown[]> = {
  outline: ({ rules }) => [rules],
  table: ({ trackHp, typedDice, resting, turn, order, characters }) => [
    trackHp,
    typedDice,
    resting,
    turn,
    order,
    turn && characters,
  ],
  characters: ({ rules, trackHp, clock, turn, pools, characters }) => [rules, trackHp, clock, turn, pools, characters],
  me: ({ rules, trackHp, pools, characters }, seat) => [
    rules,
    trackHp,
    pools,
    seat !== "gm" && characters[seat.character],
  ],
  requests: (state) => (state.requests.length > 0 ? [state] : [state.requests]),
  waiting: (state) => [...offerSources(state), state.waiting],
  interruptions: offerSources,
  rides: ({ characters, rides }) => [characters, rides],
};
const PARTS = Object.keys(SOURCES) as Part[];
/** These differ from player to player; all players see the same of the rest. */
const PERSONAL: readonly Part[] = ["me", "requests", "waiting", "interruptions"];

/** The text that one round of updates has worked out, for the other clients who need the same. */
export type Round = Map<string, string>;

/** What one client has been sent, and so what it has yet to be. */
export class Feed {
  readonly seat: Seat;
  private readonly title: string;
  private readonly sent = new Map<Part, { sources: unknown[]; json: string }>();

  constructor(seat: Seat, title: string) {
    this.seat = seat;
    this.title = title;
  }

  /** The next update as JSON. With nothing new for this seat there is none, so even its timing gives no secret away. */
  next(state: GameState, entries: readonly Entry[], round: Round = new Map()): string | undefined {
    const { seat } = this;
    const shared = (key: string, value: () => unknown): string =>
      round.get(key) ?? (round.set(key, JSON.stringify(value())).get(key) as string);
    const audience = seat === "gm" ? "gm" : "players";
    const fields = this.sent.size === 0 ? ['"reset":true'] : [];
    for (const part of PARTS) {
      const sources = SOURCES[part](state, seat);
      const before = this.sent.get(part);
      if (before && sameSources(before.sources, sources)) continue;
      const reader = seat !== "gm" && PERSONAL.includes(part) ? seat.character : audience;
      const json = shared(`${part} ${reader}`, () =>
        part === "outline" ? outlineOf(this.title, state.rules) : VIEW_PARTS[part](state, seat),
      );
      this.sent.set(part, { sources, json });
      if (json !== before?.json) fields.push(`"${part}":${json}`);
    }
    const log = shared(`log ${audience}`, () => entries.flatMap((entry) => entryFor(entry, seat) ?? []));
    if (log !== "[]") fields.push(`"log":${log}`);
    return fields.length > 0 ? `{${fields.join()}}` : undefined;
  }
}
