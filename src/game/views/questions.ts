import { attempt, CheckwrightError } from "../../base/error.ts";
import { nameKey, own } from "../../base/names.ts";
import { type Line, span } from "../../base/text.ts";
import { phrase } from "../../check/advice.ts";
import { explain } from "../../check/explain.ts";
import { actorsRoll, standingDc } from "../../check/plan.ts";
import type { Solver } from "../../check/solver.ts";
import { planFor, secretsIn } from "../../resolve/calls.ts";
import { OPPOSED } from "../../resolve/check-step.ts";
import { keyOf } from "../../resolve/choices.ts";
import { behind } from "../../resolve/queueing.ts";
import { partiesTo } from "../../resolve/reach.ts";
import { checkUnderWay, reportSoFar } from "../../resolve/reports.ts";
import { reportForPlayers, UNSEEN } from "../../resolve/secrecy.ts";
import { Sketch } from "../../resolve/sketch.ts";
import type { Call, Id, OpenWindow, Question, Resolution } from "../../resolve/steps.ts";
import type { Interruption } from "../../resolve/world.ts";
import { ABILITY_NAMES, abilityNamed } from "../../rules/abilities.ts";
import { obstacleToPressing } from "../answering.ts";
import { canBeCancelled } from "../requests.ts";
import { hasSeat, sees } from "../seats.ts";
import type { GameState, Seat } from "../state.ts";
import type { Weighed } from "./later-odds.ts";
import { weighed } from "./later-odds.ts";
import type { View, WaitingView } from "./shapes.ts";

/* What is being asked, and of whom, as one seat sees it. */

const MOMENTS: Record<OpenWindow, string> = {
  checked: "has rolled",
  hit: "has hit",
  "before-damage": "is about to be hurt",
  dropping: "is about to drop",
  damaged: "has been hurt",
  dropped: "has dropped",
  "turn-start": "begins a turn",
  "turn-end": "ends a turn",
  "fight-start": "begins a fight",
  "short-rest": "has had a short rest",
  "long-rest": "has had a long rest",
};

function nameFor(sketch: Sketch, seat: Seat, id: Id | null): string {
  const character = sketch.lookUp(id);
  if (id === null || !character) return id === null ? "GM" : "someone who has left";
  return sees(seat, character, true) ? character.sheet.name : UNSEEN;
}

function labelOf(sketch: Sketch, seat: Seat, question: Question): string {
  if (question.about === "format-1") return question.label;
  if (question.about === "companion") return `Take ${nameFor(sketch, seat, question.offer)} along?`;
  if (question.about === "roll") return `Roll${question.name && ` with ${question.name}`}`;
  if (question.about !== "offer") return ABILITY_NAMES[abilityNamed(question.offer) ?? "str"];
  const { subject, damage, fatal, adds, drops } = question;
  const target = sketch.lookUp(drops?.who);
  // The chance to drop someone would give their hit points away.
  const odds = drops && target && sees(seat, target, false) ? drops.odds : null;
  const about = [
    subject && ` for ${nameFor(sketch, seat, subject)}`,
    damage !== null && ` (${damage} damage)`,
    adds && ` (+${adds})`,
    fatal && ", and die of the exhaustion",
  ];
  return (
    phrase({ ...question, odds: odds ?? question.odds, about: about.filter(Boolean).join("") }) +
    (odds ? " to drop it" : "")
  );
}

function promptsOf(sketch: Sketch, seat: Seat, questions: readonly Weighed[]): WaitingView["prompts"] {
  // An offer can be set to "never" or "automatic" while it is being asked, and a roll is asked for with all of them.
  const wanted = questions.filter(({ holder, name, about }) => {
    const preference = own(sketch.lookUp(holder)?.preferences, nameKey(name));
    return preference !== "never" && (about !== "roll" || preference !== "automatic");
  });
  return (wanted.length > 0 ? wanted : questions).map((question) => ({
    key: keyOf(question),
    name: question.name,
    label: [labelOf(sketch, seat, question), question.remark].filter(Boolean).join(" "),
    stakes: question.stakes ?? null,
    text: question.text,
    holder: nameFor(sketch, seat, question.holder),
    who: question.holder,
    offer: question.about === "offer",
    roll: question.about === "roll",
  }));
}

/** A save that has yet to be rolled: what it is for, and what the seat may know of its DC. */
function promptLines(sketch: Sketch, seat: Seat, call: Call): Line[] {
  const { who, doing, ends, ask } = call;
  const plan = attempt(() => planFor(sketch, { ...call, vs: sketch.has(call.vs) ? call.vs : null }));
  const names = sketch.lookUp(who)?.effects.flatMap(({ key, name }) => (key === ends?.key ? name : []));
  const cause = ends
    ? `to ${ends.on === "success" ? "end" : "keep up"} ${names?.join(" and ")}`
    : `against ${doing?.name}`;
  const known = !(plan instanceof CheckwrightError) && (seat === "gm" || !secretsIn(sketch, call, plan).dc);
  const title = plan instanceof CheckwrightError ? ask.check : actorsRoll(plan).title;
  return [
    [
      span(nameFor(sketch, seat, who), "strong"),
      span(` · ${title} ${cause}${known ? ` · DC ${standingDc(plan)}` : ""}`),
    ],
  ];
}

function linesOf(sketch: Sketch, seat: Seat, resolution: Resolution): Line[] {
  const named = (id: Id | null, rest: string): Line[] => [[span(nameFor(sketch, seat, id), "strong"), span(rest)]];
  const [step] = resolution.queue;
  if (step?.do === "check") {
    const { call, plan } = step;
    const report = reportSoFar(resolution, step);
    if (call.prompted) return promptLines(sketch, seat, call);
    if (!plan || !report)
      return named(call.who, ` casts at ${nameFor(sketch, seat, call.vs)}: the GM picks the defence`);
    return explain(seat === "gm" ? report : reportForPlayers(report, secretsIn(sketch, call, plan)));
  }
  if (step?.do === "window") {
    const { moment, check } = step.occasion;
    const cause = { attack: "is hit", save: "has failed a save", skill: undefined }[moment.traits?.kind ?? "skill"];
    const what = (step.window === "before-damage" && cause) || MOMENTS[step.window];
    return named(partiesTo(step.window, step.occasion)[0], ` ${what}${check ? ` (${check.title})` : ""}`);
  }
  if (step?.do === "act") return named(step.doing.by, ` uses ${step.doing.name}`);
  if (step?.do === "operation") return named(step.holder, ` uses ${step.source}`);
  return step && "occasion" in step
    ? named(step.occasion.involved.who, ` hits with ${step.occasion.check?.title}`)
    : [];
}

function isOpposed(thrown: { for: string }): boolean {
  return thrown.for.startsWith(OPPOSED);
}

/** The GM sees every open question. A player sees their own, and their own check while someone else decides. */
export function waitingFor(state: GameState, resolution: Resolution, seat: Seat, solver: Solver): WaitingView[] {
  const { id, need, asking, guests } = resolution;
  const isMine = (holder: Id | null | undefined): boolean =>
    seat === "gm" || (asking === "late" && holder === seat.character);
  const call = checkUnderWay(resolution)?.call;
  const questions = need?.type === "choice" ? need.questions : [];
  const mine = questions.filter((question) => isMine(question.holder));
  const die = need?.type === "die" && isMine(need.holder) ? need : null;
  if (
    !need ||
    behind(resolution) ||
    (call?.secret && seat !== "gm") ||
    (mine.length === 0 && !die && !isMine(call?.who))
  )
    return [];
  const sketch = new Sketch(state, guests);
  const awaited = questions.map(({ holder }) => (holder && hasSeat(state, holder) ? sketch.name(holder) : "the GM"));
  return [
    {
      id,
      of: id,
      ...(seat === "gm" && { began: resolution.seq }),
      at: need.at,
      lines: linesOf(sketch, seat, resolution),
      // A question about someone else's roll never holds a player's own up.
      own: seat !== "gm" && (call?.who ?? seat.character) === seat.character,
      awaited: [...new Set(awaited)],
      prompts: promptsOf(sketch, seat, weighed(state, resolution, mine, seat, solver)),
      die: die && {
        sides: die.sides,
        label: die.label,
        holder: nameFor(sketch, seat, die.holder),
        who: die.holder,
        entered: resolution.dice.flatMap((each) =>
          each.typed && each.step === die.step && isOpposed(each) === isOpposed(die) ? each.faces : [],
        ),
      },
      cancellable: die !== null && canBeCancelled(resolution),
    },
  ];
}

export function interruptionFor(state: GameState, interruption: Interruption, seat: Seat): WaitingView[] {
  const { id, resolution, subject, other, hurt, title, questions } = interruption;
  const sketch = new Sketch(state);
  const mine = questions.filter(
    (question) =>
      (seat === "gm" || question.holder === seat.character) && !obstacleToPressing(sketch, interruption, question),
  );
  if (mine.length === 0) return [];
  const known = sketch.lookUp(other);
  const by = known && sees(seat, known, true) ? known.sheet.name : null;
  const rest = hurt
    ? ` is in harm's way${title ? ` (${[by, title].filter(Boolean).join(" · ")})` : ""}`
    : `${title ? ` · ${title}` : ""}${by ? ` against ${by}` : ""}`;
  const lines = [[span(nameFor(sketch, seat, subject), "strong"), span(rest)]];
  return [
    {
      id,
      of: resolution,
      ...(seat === "gm" && { began: interruption.seq }),
      at: 0,
      lines,
      own: false,
      awaited: [],
      prompts: promptsOf(sketch, seat, mine),
      die: null,
      cancellable: false,
    },
  ];
}

export function giftsFor(state: GameState, seat: Seat): View["gifts"] {
  const sketch = new Sketch(state);
  return state.gifts
    .filter(({ holder }) => seat === "gm" || holder === seat.character)
    .map(({ id, holder, name, to }) => ({
      id,
      who: holder,
      holder: nameFor(sketch, seat, holder),
      name,
      to: nameFor(sketch, seat, to),
    }));
}
