import { nameKey } from "../base/names.ts";
import type { Advice } from "../check/advice.ts";
import type { Attack, Plan, PlannedOffer, RollPlan, Target } from "../check/plan.ts";
import { offerId } from "../check/planning/offers.ts";
import { begin, type Decision, follow, type Move, rollOn } from "../check/run.ts";
import type { Option, State } from "../check/state.ts";
import { parse } from "../dice/parse.ts";
import { rollRecorded } from "../dice/roll.ts";
import { type DiceOptions, typedDice } from "../dice/source.ts";
import { DEATH_SAVE } from "../rules/conditions.ts";
import type { Defences } from "../rules/damage.ts";
import { rulesOf } from "../rules/extend.ts";
import { INSPIRATION, REACTION } from "../rules/kinds.ts";
import { newCharacter } from "./character.ts";
import { purposeOf } from "./check-step.ts";
import { newResolution } from "./resolver.ts";
import {
  type Call,
  type CheckStep,
  guestId,
  type Id,
  involving,
  type Question,
  type Resolution,
  type Throw,
} from "./steps.ts";
import type { Character } from "./world.ts";

/* A check as release 0.1.0 saved it, in a game or from `beginCheck`, as a step of a resolution. */

type Offer1 = Omit<PlannedOffer, "id" | "by" | "costs" | "exhaustion" | "does"> & {
  party: number;
  charges: number;
  reaction: boolean;
};
type Move1 = Exclude<Move, { type: "dice" }> | (Extract<Move, { type: "dice" }> & { damage: boolean });

export interface Run1 {
  plan: Omit<Plan, "rolls" | "offers" | "target" | "attack"> & {
    rolls: Omit<RollPlan, "decisive">[];
    offers: Offer1[];
    target: Pick<Target, "dc" | "source" | "ruling">;
    attack: (Attack & { defences: Defences }) | null;
  };
  state: Pick<State, "roll" | "need"> & { step: string };
  moves: Move1[];
  spare: Move1[];
}

export interface OpenCheck1 {
  questions: (Advice & { name: string; text: string; cost: number })[];
  run: Run1;
  hand: DiceOptions;
}

/** Format 1 had no field for this, and its own test was the same. */
export function isFromTarget(source: string): boolean {
  return source.includes("'s ");
}

/** `holderOf` gives the id of each party. `hasUses` says whose offers draw on a pool of their own. */
export function upgradePlan(
  { rolls, offers, target, attack, ...rest }: Run1["plan"],
  holderOf: (party: number) => Id,
  hasUses: (holder: Id, name: string) => boolean = () => false,
): Plan {
  const upgraded = ({ party, charges, reaction, ...offer }: Offer1): PlannedOffer => {
    const [by, key] = [holderOf(party), nameKey(offer.name)];
    const costs = [
      ...(offer.cost ? [{ pool: INSPIRATION, amount: offer.cost, left: charges, party: false }] : []),
      ...(hasUses(by, offer.name) ? [{ pool: key, amount: 1, left: 1, party: false }] : []),
      ...(reaction ? [{ pool: REACTION, amount: 1, left: 1, party: false }] : []),
    ];
    return { ...offer, id: offerId(by, key, offer.roll < rolls.length - 1), by, costs, exhaustion: 0, does: [] };
  };
  return {
    ...rest,
    rolls: rolls.map((roll) => ({ ...roll, decisive: roll.traits.name === DEATH_SAVE })),
    offers: offers.map(upgraded),
    target: { ...target, fromTarget: isFromTarget(target.source), rolled: target.ruling === null },
    attack: attack && {
      magical: attack.magical,
      spell: attack.spell,
      material: attack.material,
      damage: attack.damage,
    },
  };
}

/** The sides that came up, which for Fate dice are not the faces that they show. */
function sidesOf({ notation, faces }: { notation: string; faces: number[] }): number[] {
  const sides: number[] = [];
  const given = typedDice(faces, { typed: 0, roll: () => 1 });
  const roll = (count: number, shown?: readonly number[]): number => {
    sides.push(given.roll(count, shown));
    return sides.at(-1) ?? 1;
  };
  rollRecorded(parse(notation), { typed: 0, roll });
  return sides;
}

/** Every die of a run under its step and purpose, those that an amendment had set aside included. */
export function upgradeDice(id: Id, plan: Plan, { moves, spare }: Run1): Throw[] {
  const throws: Throw[] = [];
  for (const move of [...moves, ...spare]) {
    if (move.type === "take") continue;
    const part = move.type === "dice" && move.damage ? plan.attack?.damage[Number(move.source)] : undefined;
    const step = part ? `${id}/damage` : id;
    const purpose = part
      ? `${part.critical ? "critical " : ""}${part.type ?? "damage"} ${part.dice}`
      : purposeOf(plan, move.roll, move);
    const last = throws.findLast((thrown) => thrown.step === step && thrown.for === purpose);
    const faces = move.type === "d20" ? [move.face] : sidesOf(move);
    throws.push({
      of: id,
      step,
      for: purpose,
      from: last ? last.from + last.faces.length : 0,
      faces,
      typed: move.typed,
    });
  }
  return throws;
}

const RAN_OUT = Symbol("ran out");

/** Format 1 kept what was taken and where the machine stood. What was declined on the way follows from those. */
export function upgradeDecisions(plan: Plan, { moves, state }: Run1): Decision[] {
  const decisions: Decision[] = [];
  const run = begin(plan);
  const made = moves.filter((move) => move.type !== "dice" || !move.damage);
  const hands = () => {
    const move = made[run.moves.length];
    if (!move || move.type === "take") throw RAN_OUT;
    return typedDice(move.type === "d20" ? [move.face] : move.faces, { typed: 0, roll: () => 1 });
  };
  const isAmong = (options: readonly Option[], { offer }: Option): boolean =>
    options.some((option) => option.offer === offer);
  try {
    for (rollOn(run, hands); run.state.need.type === "choice"; rollOn(run, hands)) {
      const { options } = run.state.need;
      const next = made[run.moves.length];
      const there = !next && run.state.roll === state.roll && run.state.step === state.step;
      const asked = there && state.need.type === "choice" ? state.need.options : [];
      const passed = options.filter((option) => !isAmong(asked, option)).map(({ offer }) => offer);
      if (passed.length === 0) break;
      const taken = next?.type === "take" && isAmong(options, next);
      const decision = taken ? { take: { offer: next.offer, die: next.die } } : { decline: passed };
      decisions.push(decision);
      follow(run, decision);
    }
  } catch (thrown) {
    if (thrown !== RAN_OUT) throw thrown;
  }
  return decisions;
}

/** A sheet from outside the game, as far as a plan tells of it. */
export function guestFrom(name: string, defences?: Defences): Character {
  const { resists = [], immune = [], vulnerable = [] } = defences ?? {};
  return newCharacter({ name, resists: [...resists], immune: [...immune], vulnerable: [...vulnerable] }, rulesOf());
}

export function upgradeOpenCheck({ run, questions, hand }: OpenCheck1, id: Id) {
  const plan = upgradePlan(run.plan, guestId);
  const guests = Object.fromEntries(plan.offers.map(({ by, holder }) => [by, guestFrom(holder)]));
  const call: Call = { ...involving(guestId(0)), ask: {} };
  guests[call.who] = guestFrom(plan.rolls.at(-1)?.actor ?? "");
  if (plan.against !== null) {
    call.vs = guestId(1);
    guests[call.vs] = guestFrom(plan.against, run.plan.attack?.defences);
  }
  const step: CheckStep = { do: "check", id, call, plan, decisions: upgradeDecisions(plan, run), passed: [] };
  const asked = questions.map(({ offer, die, name, text, cost, face, odds }): Question => {
    const { id: way = "", by = null } = plan.offers[offer] ?? {};
    return {
      about: "offer",
      offer: way,
      die,
      holder: by,
      name,
      text,
      cost,
      face,
      odds,
      subject: null,
      damage: null,
      fatal: false,
    };
  });
  const resolution: Resolution = {
    ...newResolution(id, { seq: 0, asking: "all" }),
    queue: [step],
    need: { type: "choice", step: id, at: run.moves.length, questions: asked },
    guests,
    dice: upgradeDice(id, plan, run),
  };
  // The plan holds every number, so the rules only have to add nothing of their own.
  return { rules: "heroic", resolution, facts: [], hand };
}
