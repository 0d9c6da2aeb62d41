import { sameSources } from "../base/memo.ts";
import type { Solver } from "../check/solver.ts";
import type { GameState, Seat } from "../game/state.ts";
import { aurasIn, plannedFrom } from "../game/views/preview.ts";
import { partyOf } from "../game/views/roster.ts";
import { VIEW_PARTS } from "../game/views/view.ts";
import { type Patch, patchFrom } from "./patch.ts";
import { outlineOf, type TableView } from "./protocol.ts";

type Part = keyof TableView;

/** The game as the seats are to be shown it. `solver` is a new object whenever it knows more. */
export interface Showing {
  title: string;
  state: GameState;
  solver: Solver;
}

function offerSources({ rules, trackHp, pools, characters, interruptions, turn }: GameState): unknown[] {
  return [rules, trackHp, pools, characters, interruptions, turn];
}

/** What each part is made from. While those are the same objects, it need not be worked out again. */
const SOURCES: Record<Part, (showing: Showing, seat: Seat) => unknown[]> = {
  outline: ({ state }) => [state.rules],
  rules: ({ state }) => [state.rules],
  table: ({ state }) => [state.typedDice, state.resting, state.order, ...plannedFrom(state)],
  characters: ({ state: { rules, trackHp, clock, turn, pools, characters } }) => [
    rules,
    trackHp,
    clock,
    turn,
    pools,
    characters,
  ],
  // What can be cast goes by the turn, and a save's total by the allies' auras.
  me: ({ state }, seat) => [
    state.rules,
    state.trackHp,
    state.pools,
    state.turn,
    partyOf(state),
    seat !== "gm" && state.characters[seat.character],
    ...aurasIn(state),
  ],
  requests: ({ state, solver }) => [state.requests, state.waiting, state.challenges, solver, ...plannedFrom(state)],
  waiting: ({ state, solver }) => [...offerSources(state), state.waiting, state.challenges, solver],
  challenges: ({ state, solver }) => [state.challenges, state.requests, state.waiting, solver, ...plannedFrom(state)],
  interruptions: ({ state }) => offerSources(state),
  gifts: ({ state }) => [state.gifts, state.gifts.length > 0 && state.characters],
  rides: ({ state }) => [state.rides, ...plannedFrom(state)],
};

const PARTS = Object.keys(SOURCES) as Part[];
/** These differ from player to player; all players see the same of the rest. */
const PERSONAL: readonly Part[] = ["me", "requests", "waiting", "interruptions", "gifts"];

interface Made {
  sources: unknown[];
  value: unknown;
  /** How it differs from the value before it. */
  from: unknown;
  patch: Patch | undefined;
}

/** Each seat's view of one game. A part that several seats see alike is worked out, and compared, once. */
export class Feed {
  private readonly made = new Map<string, Made>();

  viewOf(showing: Showing, seat: Seat): TableView {
    return Object.fromEntries(
      PARTS.map((part) => [part, this.partOf(part, showing, seat).value]),
    ) as unknown as TableView;
  }

  /** The present view, and its difference from the one that a seat has. */
  since(seen: TableView, showing: Showing, seat: Seat): [TableView, Patch | undefined] {
    const view: Partial<Record<Part, unknown>> = {};
    let keys: Record<string, Patch> | undefined;
    for (const part of PARTS) {
      const { value, from, patch } = this.partOf(part, showing, seat);
      const change = from === seen[part] ? patch : patchFrom(seen[part], value);
      view[part] = value;
      if (change) keys = { ...keys, [part]: change };
    }
    return [view as TableView, keys && { keys }];
  }

  private partOf(part: Part, showing: Showing, seat: Seat): Made {
    const key = `${part} ${seat === "gm" ? seat : PERSONAL.includes(part) ? seat.character : "players"}`;
    const [before, sources] = [this.made.get(key), SOURCES[part](showing, seat)];
    if (before && sameSources(before.sources, sources)) return before;
    const { title, state, solver } = showing;
    const value = part === "outline" ? outlineOf(title, state.rules) : VIEW_PARTS[part](state, seat, solver);
    const made = { sources, value, from: before?.value, patch: patchFrom(before?.value, value) };
    this.made.set(key, made);
    return made;
  }
}
