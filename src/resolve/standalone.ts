import * as z from "zod";
import { refuse } from "../base/error.ts";
import { rememberFor } from "../base/memo.ts";
import { nameKey, refuseUnknown, sameName } from "../base/names.ts";
import type { Advice } from "../check/advice.ts";
import { askShape, faces } from "../check/ask.ts";
import type { CheckOdds } from "../check/odds.ts";
import type { Priced } from "../check/price.ts";
import { type CheckReport, reportOf } from "../check/report.ts";
import { played } from "../check/run.ts";
import { NOBODY } from "../check/scene.ts";
import { type Dice, type DiceOptions, diceFor, refuseLeftOver } from "../dice/source.ts";
import { rulesOf } from "../rules/extend.ts";
import { houseRulesOf } from "../rules/house-rules.ts";
import { INSPIRATION } from "../rules/kinds.ts";
import { sharesInspiration } from "../rules/pools.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { SheetInput } from "../rules/sheet.ts";
import { validated } from "../rules/validate.ts";
import { sheetOf } from "../rules/verify-sheet.ts";
import { atLevel, lentFrom, planFor, wantedFrom } from "./calls.ts";
import { newCharacter } from "./character.ts";
import { occasionOf, stepsAfter } from "./consequences.ts";
import type { WorldFact } from "./facts.ts";
import { type OpenCheck1, upgradeOpenCheck } from "./format-1.ts";
import { type OfferWorth, oddsFor, offerWorths } from "./odds.ts";
import { immunitiesIn } from "./participants.ts";
import { pay } from "./prices.ts";
import { checkUnderWay, completed, reportSoFar } from "./reports.ts";
import { declining, resume, start } from "./run.ts";
import type { RunOdds, Until } from "./series.ts";
import { runOddsFor, untilIn } from "./series.ts";
import { Sketch } from "./sketch.ts";
import { type Asking, type Call, checkStep, guestId, type Id, type Resolution, tells, type Way } from "./steps.ts";
import type { World } from "./world.ts";
import { type Character, emptyWorld, partySize, refersToParty } from "./world.ts";

/* Checks outside a game: sheets go in, and nothing is remembered. Everyone in one is a guest. */

const sheet = z.custom<SheetInput>();

const optionsSchema = z.strictObject({
  ...askShape,
  rules: z.custom<string | Ruleset | Record<string, unknown>>().optional(),
  as: sheet.optional(),
  vs: sheet.optional(),
  allies: z.array(sheet).max(100).optional(),
  foes: z.array(sheet).max(100).optional(),
  dice: faces,
  seed: z.union([z.number(), z.string()]).optional(),
});

export type CheckOptions = z.input<typeof optionsSchema>;

const ID = "check";
const emptyWorldOf = rememberFor(emptyWorld);

/** Outside a game, the party is whoever is in the check, and holds the charges that their sheets give. */
function worldOf(rules: Ruleset, guests: Record<Id, Character>): World {
  const world = emptyWorldOf(rules);
  if (!refersToParty(rules)) return world;
  const sharing = Object.values(guests).filter(({ sheet }) => sharesInspiration(sheet, rules));
  const charges = sharing.reduce((sum, guest) => sum + (guest.sheet.inspiration ?? 0), 0);
  return { ...world, partySize: partySize({ characters: guests }), pools: { [INSPIRATION]: charges } };
}

/** Nobody is asked anything and nothing is rolled twice, so no other offer matters, and no face is written down. */
class Once extends Sketch {
  override get weighsOffers(): boolean {
    return false;
  }

  override hand(): Dice {
    return this.circumstances.dice;
  }
}

function prepared(
  options: CheckOptions,
  asking: Asking,
): { sketch: Sketch; call: Call; hand: DiceOptions; find(name: string): Id } {
  const given = validated(optionsSchema, options);
  const rules = rulesOf(given.rules);
  const guests: Record<Id, Character> = {};
  let count = 0;
  const join = (input: SheetInput | undefined): Id => {
    const guest = newCharacter(input === undefined ? NOBODY : sheetOf(input, rules), rules);
    const id = guestId(count++);
    guests[id] = guest;
    return id;
  };
  const find = (name: string): Id => {
    const names = Object.values(guests).map((guest) => guest.sheet.name);
    const place = names.findIndex((known) => sameName(known, name));
    return place < 0 ? refuseUnknown("name among those in this check", name, names.filter(Boolean)) : guestId(place);
  };
  const { check: name, dc, adv, dis, opposed, defend } = given;
  const call: Call = {
    who: join(given.as),
    vs: given.vs === undefined ? null : join(given.vs),
    allies: given.allies?.map(join) ?? [],
    foes: given.foes?.map(join) ?? [],
    lent: lentFrom(given, find),
    wanted: [],
    ask: { check: name, dc, adv, dis, opposed, defend },
  };
  const dice = diceFor(given);
  const circumstances = { id: ID, seq: 0, asking, dice, random: dice };
  const sketch = new (asking === "none" ? Once : Sketch)(worldOf(rules, guests), guests, circumstances);
  if (given.use) call.wanted = wantedFrom(sketch, given.use, call, find);
  call.wanted = atLevel(sketch, call, given.level);
  return { sketch, call, hand: given, find };
}

function withImmunities(report: CheckReport, immune: readonly { name: string; to: string }[]): CheckReport {
  return { ...report, notes: [...immune.map(({ name, to }) => `${name} is immune to ${to}`), ...report.notes] };
}

/** Resolves a check. Offers that are not named in `use` are declined. */
export function check(options: CheckOptions = {}): CheckReport {
  const { sketch, call } = prepared(options, "none");
  const { dice } = sketch.circumstances;
  const plan = planFor(sketch, call);
  const run = played(plan, dice);
  let report = reportOf(run);
  // Of all that can follow a check, only its damage and what is told matter where nothing is remembered.
  const hurts =
    (plan.attack?.damage.length || plan.attack?.rider) && (report.outcome !== "failure" || plan.attack.half);
  if (hurts || tells(sketch.rules)) {
    for (const { by, name, costs } of plan.offers.filter((_, index) => run.state.taken.includes(index)))
      pay(sketch, by, { name, key: nameKey(name) }, costs, 0);
    start(sketch, ID, stepsAfter(sketch, occasionOf(sketch.rules, ID, call, run, report)));
    report = completed(ID, report, sketch.facts);
  }
  refuseLeftOver(dice);
  const immune = immunitiesIn(sketch, call);
  return immune.length > 0
    ? withImmunities(
        report,
        immune.map(({ who, to }) => ({ name: sketch.name(who), to })),
      )
    : report;
}

/** The exact odds of `check(options)`, with nothing rolled. */
export function checkOdds(options: CheckOptions = {}): CheckOdds {
  const { sketch, call } = prepared(options, "none");
  return oddsFor(sketch, call);
}

export type RunOddsOptions = Omit<CheckOptions, "as" | "dice" | "seed"> & {
  as?: SheetInput | SheetInput[];
  until?: string | Until;
};

/** The exact odds of a run in which those in `as` take turns `until` it ends, as in "4:3"; without that, of a group check. */
export function runOdds({ as = [], until, ...options }: RunOddsOptions): RunOdds {
  if ("dice" in options && options.dice !== undefined) refuse("invalid", "Odds roll nothing, so they take no dice.");
  const [first, ...others] = [as].flat();
  const { sketch, call, find } = prepared(
    { ...options, as: first, use: undefined, level: undefined, allies: [...others, ...(options.allies ?? [])] },
    "all",
  );
  const { use, level } = validated(optionsSchema, options);
  const party = [call.who, ...call.allies];
  const calls = party.slice(0, others.length + 1).map((who) => {
    const own = { ...call, who, allies: party.filter((each) => each !== who) };
    return { ...own, wanted: atLevel(sketch, { ...own, wanted: wantedFrom(sketch, use, own, find) }, level) };
  });
  return runOddsFor(
    sketch,
    calls,
    until === undefined
      ? undefined
      : untilIn(typeof until === "string" ? until : `${until.successes}:${until.failures}`),
  );
}

/** The chance of success with each offer that could be added to `use`. */
export function offerOdds(options: CheckOptions = {}): OfferWorth[] {
  const { sketch, call } = prepared(options, "all");
  return offerWorths(sketch, call);
}

/** An offer as it is put to its holder. */
export interface Question extends Priced, Pick<Advice, "face" | "odds" | "aim" | "together"> {
  holder: string;
  text: string;
}

/** A check that may be waiting for an answer. It is plain JSON: store it, and answer it later. */
export interface OpenCheck {
  /** The final result once `questions` is empty; until then, what has happened so far. */
  report: CheckReport;
  questions: Question[];
  /** The rest is for `answerCheck`. */
  rules: string | Ruleset;
  resolution: Resolution | null;
  facts: WorldFact[];
  /** Typed faces that have yet to be used, and the seed for the rest. */
  hand: DiceOptions;
}

function openCheck(sketch: Sketch, earlier: readonly WorldFact[], { dice: given = [], seed }: DiceOptions): OpenCheck {
  const { dice } = sketch.circumstances;
  const resolution = sketch.facts.findLast((fact) => fact.type === "waited")?.resolution ?? null;
  if (!resolution) refuseLeftOver(dice);
  const facts = [...earlier, ...sketch.facts.filter(({ type }) => type !== "waited" && type !== "resumed")];
  const step = resolution && checkUnderWay(resolution);
  const checked = (step && reportSoFar(resolution, step)) ?? facts.find((fact) => fact.type === "checked")?.report;
  const immune = facts.flatMap((fact) => (fact.type === "immune" ? [{ name: fact.who.name, to: fact.to }] : []));
  const asked = resolution?.need?.type === "choice" ? resolution.need.questions : [];
  const { base, stock, layers } = houseRulesOf(sketch.rules);
  return {
    report: withImmunities(completed(ID, checked ?? refuse("invalid", "This is no open check."), facts), immune),
    questions: asked.flatMap((question) => {
      if (question.about !== "offer") return [];
      const { name, text, cost, otherCosts, face, odds, aim, together } = question;
      const holder = resolution?.guests[question.holder ?? ""]?.sheet.name ?? "";
      return [
        {
          holder,
          name,
          text,
          cost,
          ...(otherCosts && { otherCosts }),
          face,
          odds,
          ...(aim && { aim }),
          ...(together && { together }),
        },
      ];
    }),
    rules: base !== null && !stock && layers.length === 0 ? base : sketch.rules,
    resolution,
    facts,
    hand: { dice: given.slice(given.length - dice.typed), seed },
  };
}

/** Like `check`, but stops at each offer that could help, so that its holder can be asked. */
export function beginCheck(options: CheckOptions = {}): OpenCheck {
  const { sketch, call, hand } = prepared(options, "all");
  start(sketch, ID, [checkStep(ID, call)]);
  return openCheck(sketch, [], hand);
}

/** Takes `open.questions[choice]`, or with null declines them all. */
export function answerCheck(saved: OpenCheck | OpenCheck1, choice: number | null): OpenCheck {
  if (saved.questions.length === 0) refuse("offer", "This check is finished, and has no question to answer.");
  const { rules, resolution, facts, hand } = "run" in saved ? upgradeOpenCheck(saved, ID) : saved;
  if (resolution?.need?.type !== "choice") return refuse("invalid", "This is no open check.");
  const { step, questions, at } = resolution.need;
  const way: Way | null =
    choice === null ? null : (questions[choice] ?? refuse("offer", `There is no question number ${choice}.`));
  // A seed starts afresh at each answer, so it is varied by how far the check has come.
  const dice = diceFor({
    dice: hand.dice,
    seed: hand.seed === undefined || resolution.dice.length === 0 ? hand.seed : `${hand.seed}/${at}`,
  });
  const sketch = new Sketch(worldOf(rulesOf(rules), resolution.guests), undefined, {
    id: ID,
    seq: 0,
    asking: "all",
    dice,
    random: dice,
  });
  resume(
    sketch,
    resolution,
    way ? { choices: [{ step, offer: way.offer, die: way.die, take: true }] } : declining(resolution),
  );
  return openCheck(sketch, facts, hand);
}
