import { type Line, percent, span } from "../base/text.ts";
import { SOLVER } from "../check/solver.ts";
import type { GameState } from "../game/state.ts";
import { challengesFor } from "../game/views/runs.ts";
import type { Id } from "../resolve/steps.ts";

/** A challenge's chance, if it has one yet. */
export function chanceLines(state: GameState, id: Id): Line[] {
  const [view] = challengesFor(
    { ...state, challenges: state.challenges.filter((each) => each.id === id) },
    "gm",
    SOLVER,
  );
  if (view?.missing) return [[span("  Its chance could not be worked out.", "faint")]];
  if (typeof view?.chance !== "number") return [];
  return [[span(`  ${percent(view.chance)} to win, if the rest repeats its checks so far`, "faint")]];
}
