import { changeOf, including, without, worldChangeOf } from "../resolve/fold.ts";
import { copyOf, putIn } from "../resolve/ids.ts";
import type { Id } from "../resolve/steps.ts";
import type { Character } from "../resolve/world.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Entry } from "./entry.ts";
import type { Fact, OfRoster } from "./facts.ts";
import { type GameState, newState, type Request } from "./state.ts";

/** The state before a game's first entry, which sets the rules. */
export const EMPTY: GameState = newState(undefined as unknown as Ruleset);

/** Facts that only the log reads, and that leave the state as it is. */
const ONLY_TOLD = [
  "arrived",
  "gift-withdrawn",
  "lifted",
  "challenge-told",
  "scene-began",
  "rested",
  "rolled",
  "amended",
  "voided",
  "stood",
  "approximated",
  "turn-moved",
  "undone",
  "told",
  "part-of",
  "began",
] as const;
type Changing = Exclude<Fact, { type: (typeof ONLY_TOLD)[number] }>;

function isChanging(fact: Fact): fact is Changing {
  return !ONLY_TOLD.some((type) => type === fact.type);
}

function tableChangeOf(state: GameState, fact: Exclude<Changing, OfRoster>): Partial<GameState> | undefined {
  const { requests, rides, challenges } = state;
  switch (fact.type) {
    case "rules-set":
      return { rules: fact.rules, houseRules: fact.houseRules, revision: fact.revision };
    case "settings-set":
      return { trackHp: fact.trackHp ?? state.trackHp, typedDice: fact.typedDice ?? state.typedDice };
    case "requested":
      return { requests: including(requests, fact.request) };
    case "request-answered": {
      const { id, by, outcome, result } = fact;
      const answered = (open: Request): Request => ({
        ...open,
        answers: { ...open.answers, [by]: { outcome, result } },
      });
      return { requests: requests.map((open) => (open.id === id ? answered(open) : open)) };
    }
    case "request-closed":
      return { requests: without(requests, fact.id) };
    case "challenge-set":
      return { challenges: including(challenges, fact.challenge) };
    case "group-set":
      return { group: fact.group };
    case "challenge-closed":
      return { challenges: without(challenges, fact.id) };
    case "ride-began":
      return { rides: including(rides, fact.ride) };
    case "ride-ended":
      return { rides: without(rides, fact.id) };
    default:
      return worldChangeOf(state, fact);
  }
}

/** The next state, built fact by fact. The characters are copied once, so a command on thousands stays linear. */
export class Draft {
  readonly state: GameState;
  private copied = false;

  constructor(before: GameState) {
    this.state = { ...before };
  }

  apply(fact: Fact): void {
    if (!isChanging(fact)) return;
    if (fact.type === "joined") this.put(fact.id, fact.character);
    else if (fact.type === "left") this.put(fact.who.id, undefined);
    else if (fact.type === "sheet-changed") this.change(fact.who.id, () => ({ sheet: fact.sheet, wear: fact.wear }));
    else if (fact.type === "preferred") {
      const { who, offer, choice } = fact;
      this.change(who.id, ({ preferences: { [offer]: _old, ...rest } }) => ({
        preferences: choice ? { ...rest, [offer]: choice } : rest,
      }));
    } else {
      Object.assign(this.state, tableChangeOf(this.state, fact));
      if ("who" in fact) this.change(fact.who.id, (character) => changeOf(character, fact));
    }
  }

  private change(id: Id, change: (character: Character) => Partial<Character> | undefined): void {
    const character = this.state.characters[id];
    const changed = character && change(character);
    if (character && changed) this.put(id, { ...character, ...changed });
  }

  private put(id: Id, character: Character | undefined): void {
    if (!this.copied) this.state.characters = copyOf(this.state.characters);
    this.copied = true;
    putIn(this.state.characters, id, character);
  }
}

export function fold(state: GameState, entries: Iterable<Pick<Entry, "facts">>): GameState {
  const draft = new Draft(state);
  for (const { facts } of entries) for (const fact of facts) draft.apply(fact);
  return draft.state;
}
