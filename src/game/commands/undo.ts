import { attempt, CheckwrightError, refuse } from "../../base/error.ts";
import { same } from "../../base/same.ts";
import { differences } from "../differences.ts";
import { commandName, type Entry, standing } from "../entry.ts";
import type { Fact } from "../facts.ts";
import type { Play } from "../play.ts";
import type { GameState } from "../state.ts";
import { updatedRules } from "../updates.ts";
import { isForPlayers } from "../views/audience.ts";
import { worded } from "../views/log.ts";

/** What a command is remembered by: what it was given for, sooner than whatever it moved on first. */
function shownFact(entry: Entry): Fact | null {
  const facts = worded(entry).sort((a, b) => Number(a.type === "damage-rolled") - Number(b.type === "damage-rolled"));
  const passesTime = ["turn", "scene", "rest"].includes(entry.command.type);
  const main = facts.filter(
    ({ type }) => passesTime && (type === "turn-began" || type === "scene-began" || type === "rested"),
  );
  const all = [...main, ...facts];
  return all.find(isForPlayers) ?? all[0] ?? null;
}

/** Preferences and updates of the built-in are no moves in the game, so an undo passes over them. */
function passingOver(then: GameState, now: GameState): GameState {
  const kept = Object.entries(then.characters).map(([id, character]) => {
    const { preferences } = now.characters[id] ?? character;
    return [id, same(preferences, character.preferences) ? character : { ...character, preferences }];
  });
  const { rules, houseRules, revision } = same(then.houseRules, now.houseRules) ? now : (updatedRules(then) ?? then);
  return { ...then, rules, houseRules, revision, characters: Object.fromEntries(kept) };
}

/** Takes back the last command, and with an answer the check that asked it. */
export function undo(play: Play): void {
  const { history } = play;
  const entries: Entry[] = [];
  for (const entry of standing(history, Number.POSITIVE_INFINITY)) {
    entries.push(entry);
    if (!entry.follows) break;
  }
  const oldest = entries.at(-1) ?? refuse("rule", "There is nothing to undo.");
  for (const fact of [...differences(play.world, passingOver(history.stateAt(oldest.seq - 1), play.world))])
    play.record(fact);
  const undone = entries.map((entry) => ({
    type: "undone" as const,
    entry: entry.id,
    command: commandName(entry),
    shown: shownFact(entry),
  }));
  const told = undone.filter(({ shown }) => shown);
  for (const fact of told.length > 0 ? told : undone.slice(-1)) play.record(fact);
  // A damaged entry stops the next undo, and not this one.
  const before = attempt(() => history.entry(oldest.seq - 1));
  play.kept.top = before instanceof CheckwrightError ? oldest.seq - 1 : (before?.top ?? 0);
}
