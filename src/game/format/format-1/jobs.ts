import { attempt, CheckwrightError } from "../../../base/error.ts";
import { idFrom } from "../../../base/hash.ts";
import { named, sameName } from "../../../base/names.ts";
import type { Plan } from "../../../check/plan.ts";
import { offerId } from "../../../check/planning/offers.ts";
import type { CheckReport } from "../../../check/report.ts";
import { begin } from "../../../check/run.ts";
import { lentFrom } from "../../../resolve/calls.ts";
import { consequenceSteps, occasionOf } from "../../../resolve/consequences.ts";
import { guestFrom, upgradeDecisions, upgradeDice, upgradePlan } from "../../../resolve/format-1.ts";
import { newHarm } from "../../../resolve/harm.ts";
import { newResolution } from "../../../resolve/resolver.ts";
import {
  type Call,
  type CheckStep,
  type Choice,
  checkStep,
  guestId,
  type Id,
  involving,
  type Need,
  operationSteps,
  type Question,
  type Resolution,
  type Step,
  type Wanted,
  type Way,
  windowStep,
} from "../../../resolve/steps.ts";
import { splitHolder } from "../../../resolve/wanted.ts";
import type { Traits } from "../../../rules/conditions.ts";
import { rulesOf } from "../../../rules/extend.ts";
import { innateEffects, lookup } from "../../../rules/lookup.ts";
import type { Ruleset } from "../../../rules/ruleset.ts";
import type { Asked } from "../../state.ts";
import type { Blow, Call1, CheckJob, State1, Waiting1 } from "./types.ts";

/* Format 1's four kinds of paused job, each as a resolution. */

export interface Then {
  old: State1;
  rules: Ruleset;
  idOf(old: string): Id;
}

export function rollId(incident: number): Id {
  return idFrom("format 1", incident);
}

export function wantedFrom({ idOf }: Then, use: readonly string[]): Wanted[] {
  return use.map(splitHolder).map(([holder = "", name]) => ({ holder: idOf(holder), name }));
}

export function askedFrom({ old, idOf }: Then, { ask: written, vs, task, hidden }: Call1): Asked {
  const { check, dc, adv, dis, opposed, defend } = written;
  const find = (name: string): Id =>
    idOf(
      Object.entries(old.characters).find(([id, { sheet }]) => id === name || sameName(sheet.name, name))?.[0] ?? name,
    );
  const target = vs === null ? null : find(vs);
  return {
    ask: { check, dc, adv, dis, opposed, defend },
    vs: target,
    lent: lentFrom(written, find),
    task: task ?? undefined,
    hidden,
  };
}

/** F4: format 1 gave a check with no task the check's own name as one. */
export function isNamedTask(task: string, title: string): boolean {
  return !sameName(task, title.replace(/ \(.*/, ""));
}

type Check1 = { step: CheckStep & { plan: Plan }; resolution: Resolution };

function checkFrom(then: Then, job: CheckJob, incident: number): Check1 {
  const { old, rules, idOf } = then;
  const { run, parties, against, veil, secret, task, request } = job;
  const id = rollId(incident);
  const oldIds = new Map(parties.map((party, place) => [party === null ? guestId(place) : idOf(party), party]));
  const holderOf = (party: number): Id => [...oldIds.keys()][party] ?? guestId(party);
  const heldBy = (holder: Id, name: string) => {
    const character = old.characters[oldIds.get(holder) ?? ""];
    const given = character && named(Object.values(character.effects), name) && lookup(rules).effects.find(name);
    const innate = character && attempt(() => named(innateEffects(rules)(character.sheet), name));
    return given || (innate instanceof CheckwrightError ? undefined : innate);
  };
  const wasGiven = (holder: Id, name: string): boolean =>
    job.given.some(
      (index) => run.plan.offers[index]?.name === name && holderOf(run.plan.offers[index].party) === holder,
    );
  const effectOf = (holder: Id, name: string) =>
    heldBy(holder, name) ?? (wasGiven(holder, name) ? lookup(rules).effects.find(name) : undefined);
  const plan = upgradePlan(run.plan, holderOf, (holder, name) => Boolean(effectOf(holder, name)?.written.uses));

  const who = holderOf(0);
  const vs = against !== null ? idOf(against) : plan.against === null ? null : guestId(1);
  const names = new Map([
    ...plan.offers.map(({ by, holder }) => [by, holder] as const),
    [who, plan.rolls.at(-1)?.actor ?? ""],
  ]);
  const guests = [...oldIds].flatMap(([guest, party]) =>
    party === null
      ? [
          [
            guest,
            guest === vs ? guestFrom(plan.against ?? "", run.plan.attack?.defences) : guestFrom(names.get(guest) ?? ""),
          ],
        ]
      : [],
  );
  const call: Call = {
    ...involving(who, wantedFrom(then, job.use)),
    vs,
    lent: plan.offers
      .filter(({ by, name }) => !effectOf(by, name) && lookup(rules).effects.find(name))
      .map(({ by, name }) => ({ who: by, effect: name })),
    ask: {},
    hidden: veil.dc,
    secret,
    task: task !== null && isNamedTask(task, plan.rolls.at(-1)?.title ?? "") ? task : undefined,
    request: request ?? undefined,
    amended: job.amends !== null,
    overruled: plan.overruled ?? undefined,
  };
  const step = { ...checkStep(id, call), plan };
  const resolution = {
    ...newResolution(id, { seq: incident, asking: "none" }),
    guests: Object.fromEntries(guests),
    dice: upgradeDice(id, plan, run),
  };
  return { step, resolution: { ...resolution, queue: [step] } };
}

/** A check from its first step, with what was taken and what was passed over as choices, for an amendment to play. */
export function checkBegun(then: Then, job: CheckJob, incident: number, waiting?: Waiting1): Resolution {
  const { step, resolution } = checkFrom(then, job, incident);
  const { plan } = step;
  const choices = upgradeDecisions(plan, job.run).flatMap((decision): Choice[] => {
    const options = "take" in decision ? [decision.take] : decision.decline.map((offer) => ({ offer, die: -1 }));
    return options.map(({ offer, die }) => ({
      step: step.id,
      offer: plan.offers[offer]?.id ?? "",
      die,
      take: "take" in decision,
    }));
  });
  const takes = choices.filter(({ take }) => take);
  const offers = plan.offers.map((offer) =>
    offer.step === "before-roll" && takes.some((take) => take.offer === offer.id) ? { ...offer, wanted: true } : offer,
  );
  // An offer that best play turned down may be worth taking once the numbers change.
  const settled = choices.filter((choice) =>
    offers.some(({ id, wanted, automatic }) => id === choice.offer && !wanted && !automatic),
  );
  return {
    ...resolution,
    asking: waiting?.asking ?? "none",
    queue: [{ ...step, plan: { ...plan, offers } }],
    choices: settled,
  };
}

/** What a secret roll was holding back. */
export function withheldFrom(then: Then, job: CheckJob, incident: number, report: CheckReport): Resolution {
  const { step, resolution } = checkFrom(then, job, incident);
  const occasion = occasionOf(rulesOf(), step.id, step.call, begin(step.plan), report);
  const harm = occasion.harm && { ...occasion.harm, parts: report.damageParts ?? [] };
  return { ...resolution, dice: [], queue: consequenceSteps({ ...occasion, harm }, occasion.check) };
}

const ANY: Traits = { kind: "attack", name: "", ability: null, proficient: false, ranged: false, spell: false };
const CAUSES = {
  hit: { traits: ANY, outcome: "success" },
  save: { traits: { ...ANY, kind: "save", ability: "dex" }, outcome: "failure" },
  other: { traits: null, outcome: null },
} as const;

export function blowFrom(then: Then, blow: Blow, incident: number): Resolution {
  const id = rollId(incident);
  const target = then.idOf(blow.target);
  const parts = blow.parts.map(({ type, rolled }) => ({ type, rolled, amount: rolled, defence: null, dice: [] }));
  const harm = { ...newHarm(id, null, target, blow.nature, []), parts };
  const moment = { ...CAUSES[blow.cause], critical: blow.critical ? ("success" as const) : null };
  const occasion = { involved: involving(target, wantedFrom(then, blow.use)), moment, check: null, harm, depth: 0 };
  const settled = wantedFrom(then, blow.declined).map(({ holder, name }) => offerId(holder, name));
  const step = { ...windowStep(harm.id, blow.stage < 2 ? "before-damage" : "dropping", occasion), settled };
  return { ...newResolution(id, { seq: incident, asking: "none" }), queue: [step] };
}

/** The resolution that a job stands for, and the way to answer that each of its prompts' keys stands for. */
function paused(then: Then, { job, incident }: Waiting1): [Resolution, (key: string) => Way] {
  const { idOf } = then;
  const id = rollId(incident);
  const holding = (queue: Step[]): Resolution => ({ ...newResolution(id, { seq: incident, asking: "none" }), queue });
  if (job.kind === "blow") {
    const wayOf = (key: string): Way => ({
      offer: wantedFrom(then, [key])
        .map(({ holder, name }) => offerId(holder, name))
        .join(),
      die: -1,
    });
    const blow = blowFrom(then, job, incident);
    // Its window is open already, so it does not get in line behind another blow.
    return [{ ...blow, queue: blow.queue.map((step) => ({ ...step, triggered: true })) }, wayOf];
  }
  if (job.kind === "escape") {
    const context = { source: "a way to safety", holder: idOf(job.who), other: null, weapon: null, depth: 0 };
    const steps = operationSteps(id, [{ carry: `${job.room}` }], { ...context, companions: job.companions.map(idOf) });
    return [holding(steps), (key) => ({ offer: idOf(key), die: -1 })];
  }
  if (job.kind === "defence") {
    const who = idOf(job.who);
    const wanted = (job.call.ask.use ?? []).map((name) => ({ holder: who, name, by: "player" as const }));
    const call = { ...involving(who, wanted), ...askedFrom(then, job.call), byPlayer: true };
    return [
      { ...holding([checkStep(id, call)]), real: job.real ? who : null, faces: job.faces },
      (offer) => ({ offer, die: -1 }),
    ];
  }
  const { step, resolution } = checkFrom(then, job, incident);
  const queue = [{ ...step, decisions: upgradeDecisions(step.plan, job.run) }];
  const wayOf = (key: string): Way => {
    const [offer = 0, die = -1] = key.split("/").map(Number);
    return { offer: step.plan.offers[offer]?.id ?? "", die };
  };
  return [{ ...resolution, queue, real: job.real ? step.call.who : null, faces: job.faces }, wayOf];
}

export function waitingFrom(then: Then, waiting: Waiting1): Resolution {
  const { at, asking, prompts, die } = waiting;
  const [resolution, wayOf] = paused(then, waiting);
  const step = resolution.queue[0]?.id ?? "";
  const questions = prompts.map(({ holder, key, name, label, text }): Question => {
    return { about: "format-1", ...wayOf(key), holder: holder && then.idOf(holder), name, label, text };
  });
  const need: Need = die
    ? { type: "die", step, at, ...die, holder: then.idOf(die.holder), for: "", nth: 0 }
    : { type: "choice", step, at, questions };
  return { ...resolution, asking, need };
}

/** The offers that a blow waited for, as declined. One that was taken is also wanted, and so is not asked. */
export function declinedIn(then: Then, waiting: Waiting1): Choice[] {
  const { need } = waitingFrom(then, waiting);
  return need?.type === "choice"
    ? need.questions.map(({ offer, die }) => ({ step: need.step, offer, die, take: false }))
    : [];
}
