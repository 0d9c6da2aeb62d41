import { attempt, CheckwrightError } from "../../base/error.ts";
import { remember, rememberFor, sameSources } from "../../base/memo.ts";
import { SOLVER, type Solver } from "../../check/solver.ts";
import { passiveScore } from "../../check/totals.ts";
import { planFor } from "../../resolve/calls.ts";
import { hidesDeathSaves } from "../../resolve/character.ts";
import { poolOf } from "../../resolve/pools.ts";
import { checkUnderWay } from "../../resolve/reports.ts";
import { Sketch } from "../../resolve/sketch.ts";
import type { Id, Resolution } from "../../resolve/steps.ts";
import { involving } from "../../resolve/steps.ts";
import type { Character } from "../../resolve/world.ts";
import { INSPIRATION } from "../../rules/kinds.ts";
import { isPlayers } from "../../rules/numbers.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import type { Sheet } from "../../rules/sheet.ts";
import { sectionsOf } from "../../rules/words/ruleset.ts";
import { hasSeat, seatIn, sees } from "../seats.ts";
import type { GameState, Seat } from "../state.ts";
import { abilitiesOf } from "./abilities.ts";
import { giftsFor, interruptionFor, waitingFor } from "./questions.ts";
import { requestFor } from "./requests.ts";
import { partyOf, rosterOf } from "./roster.ts";
import { challengesFor } from "./runs.ts";
import type { CharacterView, View } from "./shapes.ts";
import { conditionOf, summaryOf } from "./summary.ts";

/* The game as one seat sees it. Together with log.ts, this is all that may go to a player. */

const PASSIVES = ["Perception", "Insight", "Investigation"];

function passivesOf(state: GameState, who: Id): CharacterView["passives"] {
  // By themselves, so that the view holds for as long as they are unchanged.
  const alone = new Sketch({ ...state, characters: { [who]: state.characters[who] as Character } });
  return PASSIVES.filter((skill) => Object.hasOwn(state.rules.skills, skill)).flatMap((skill) => {
    const plan = attempt(() => planFor(alone, { ...involving(who), ask: { check: `passive ${skill}` } }));
    return plan instanceof CheckwrightError ? [] : { skill, score: passiveScore(plan) };
  });
}

function characterView(state: GameState, id: Id, character: Character, seat: Seat): CharacterView {
  const { sheet, offstage } = character;
  const hidden =
    seat !== "gm" && character.deathFailures + character.deathSuccesses > 0 && hidesDeathSaves(character, state);
  const shown = hidden ? { ...character, deathFailures: 0, deathSuccesses: 0 } : character;
  // A bestiary offstage would make the GM's view too large.
  const summary = sees(seat, character, false) && !offstage ? summaryOf(shown, state) : null;
  return {
    id,
    name: sheet.name,
    players: isPlayers(sheet),
    condition: conditionOf(character, state),
    offstage,
    summary,
    passives: seat === "gm" && isPlayers(sheet) ? passivesOf(state, id) : [],
  };
}

/** For the GM and for the players: the last list, and what each of its views was made from. */
const lists = [true, false].map(() => ({
  sources: [] as unknown[],
  from: [] as Character[],
  views: [] as CharacterView[],
}));

/** Whoever has not changed keeps the very same view, so a change to one of hundreds costs little and is easy to find. */
function charactersFor(state: GameState, seat: Seat): CharacterView[] {
  const { rules, trackHp, clock, pools, turn } = state;
  const last = lists[Number(seat === "gm")] as (typeof lists)[number];
  const sources = [rules, trackHp, clock, pools, turn?.who, partyOf(state)];
  const holds = sameSources(sources, last.sources);
  const [from, views]: [Character[], CharacterView[]] = [[], []];
  for (const { id, character } of rosterOf(state.characters)) {
    const kept = holds && last.from[from.length] === character ? last.views[from.length] : undefined;
    if (kept?.id === id) views.push(kept);
    else if (sees(seat, character, true)) views.push(characterView(state, id, character, seat));
    else continue;
    from.push(character);
  }
  Object.assign(last, { sources, from, views });
  return views;
}

function tableFor({ trackHp, typedDice, resting, turn, order, characters }: GameState, seat: Seat): View["table"] {
  const isSeen = (id: Id): boolean => {
    const character = characters[id];
    return character !== undefined && sees(seat, character, true);
  };
  const hasInitiative = (id: Id): boolean => characters[id]?.initiative !== null;
  const isUnplaced = (id: Id): boolean => {
    const character = characters[id];
    return character?.initiative === null && !character.offstage && !character.dead && !isPlayers(character.sheet);
  };
  return {
    trackHp,
    typedDice,
    resting,
    turn: turn && { who: isSeen(turn.who) ? turn.who : null, round: turn.round },
    order: order.filter(isSeen),
    unplaced: seat === "gm" && turn && order.some(hasInitiative) ? order.filter(isUnplaced) : [],
  };
}

/** The rolls of one command come as the cards do, so that dice can be read out around the table. */
function inTableOrder({ waiting, order, characters }: GameState): Resolution[] {
  const placeOf = (resolution: Resolution): number => {
    const who = checkUnderWay(resolution)?.call.who ?? "";
    return order.includes(who) ? order.indexOf(who) : order.length + (characters[who]?.joined ?? 0);
  };
  return waiting.toSorted((a, b) => a.seq - b.seq || placeOf(a) - placeOf(b));
}

const wordsFor = rememberFor((rules: Ruleset) => remember((base) => sectionsOf(rules, base || null)));

/** Each part of a view by itself, so that a server can work out only those that may have changed. */
export const VIEW_PARTS: { [Part in keyof View]: (state: GameState, seat: Seat, solver?: Solver) => View[Part] } = {
  table: tableFor,
  rules: ({ rules, houseRules }) => wordsFor(rules)(houseRules.base ?? ""),
  characters: charactersFor,
  me: (state, seat) => (seat !== "gm" && hasSeat(state, seat.character) ? abilitiesOf(state, seat.character) : null),
  requests: (state, seat, solver = SOLVER) =>
    state.requests.flatMap((request) => requestFor(state, request, seat, solver)),
  waiting: (state, seat, solver = SOLVER) => [
    ...inTableOrder(state).flatMap((resolution) => waitingFor(state, resolution, seat, solver)),
    ...state.interruptions.flatMap((each) => (each.asked ? interruptionFor(state, each, seat) : [])),
  ],
  interruptions: (state, seat) =>
    state.interruptions.flatMap((each) => (each.asked ? [] : interruptionFor(state, each, seat))),
  gifts: giftsFor,
  challenges: (state, seat, solver = SOLVER) => challengesFor(state, seat, solver),
  rides: (state, seat) =>
    state.rides
      .filter(({ who, secret }) => seat === "gm" || (!secret && hasSeat(state, who)))
      .map(({ id, who, task, report, secrets }) => ({
        id,
        who,
        name: state.characters[who]?.sheet.name ?? "",
        task,
        outcome: secrets.roll && seat !== "gm" ? null : report.outcome,
      })),
};

export function viewFor(state: GameState, given: Seat): View {
  const seat = seatIn(state, given);
  const part = <Part extends keyof View>(name: Part): View[Part] => VIEW_PARTS[name](state, seat);
  return {
    table: part("table"),
    rules: part("rules"),
    characters: part("characters"),
    me: part("me"),
    requests: part("requests"),
    waiting: part("waiting"),
    interruptions: part("interruptions"),
    gifts: part("gifts"),
    challenges: part("challenges"),
    rides: part("rides"),
  };
}

/** The sheets that a seat may work out odds with, each with the charges that it holds now. */
export function sheetsFor(state: GameState, seat: Seat): Sheet[] {
  return Object.entries(state.characters)
    .filter(([id, { offstage }]) => (seat === "gm" ? !offstage : id === seat.character && hasSeat(state, id)))
    .map(([, character]) => ({
      ...character.sheet,
      inspiration: poolOf(character, INSPIRATION, state)?.left,
      exhaustion: character.exhaustion,
    }));
}
