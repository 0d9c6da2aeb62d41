import { refuse } from "../base/error.ts";
import { runAct } from "./acting/deeds.ts";
import { runResult } from "./acting/results.ts";
import { runUpkeep } from "./acting/upkeep.ts";
import { runCheck } from "./check-step.ts";
import { dealDamageStep, rollDamageStep } from "./damage.ts";
import { endEffects } from "./durations.ts";
import { Wait } from "./hands.ts";
import { operationStep } from "./operations.ts";
import { initiativeStep } from "./order.ts";
import { rechargeStep } from "./pools.ts";
import { waitInLine } from "./queueing.ts";
import { newResolution, type Resolver } from "./resolver.ts";
import type { Choice, Id, Resolution, Step } from "./steps.ts";
import { runWindow } from "./window-step.ts";

/* Runs a resolution until it needs a die, needs a choice, or is done. */

const MOST_STEPS = 20_000;

/** Does one step, and gives those that come straight after it. */
export function perform(resolver: Resolver, step: Step): Step[] {
  switch (step.do) {
    case "check":
      return runCheck(resolver, step);
    case "window":
      return runWindow(resolver, step);
    case "operation":
      return operationStep(resolver, step);
    case "roll-damage":
      return rollDamageStep(resolver, step);
    case "deal-damage":
      return dealDamageStep(resolver, step);
    case "act":
      return runAct(resolver, step);
    case "result":
      return runResult(resolver, step);
    case "upkeep":
      return runUpkeep(resolver, step);
    case "release":
      if (resolver.has(step.who)) endEffects(resolver, step.who, ({ key }) => key === step.key);
      return [];
    case "begin":
      beginWithin(resolver, step.id, step.queue);
      return [];
    case "initiative":
      initiativeStep(resolver, step);
      return [];
    case "recharge":
      rechargeStep(resolver, step);
      return [];
  }
}

/** It is asked and rolled as the resolution that began it is, and takes with it any faces that were typed for that. */
function beginWithin(resolver: Resolver, id: Id, steps: readonly Step[]): void {
  const { resolution: parent } = resolver;
  const { seq, asking, real, faces } = parent;
  const queue = steps.map((step) => ({ ...step }));
  // After an amendment, it may hold the dice of later attacks that had been made already.
  const dice = parent.dice.filter(({ of }) => of !== parent.id);
  const child = resolver.amended({
    ...newResolution(id, { seq, asking }),
    guests: parent.guests,
    queue,
    real,
    faces,
    dice,
  });
  drive(resolver, child);
  parent.faces = child.queue.length > 0 ? [] : child.faces;
}

function drive(resolver: Resolver, resolution: Resolution): void {
  const idle = resolver.resolution;
  const { queue } = resolution;
  resolver.resolution = resolution;
  try {
    for (let count = 0; queue[0]; count++) {
      if (count === MOST_STEPS) refuse("limit", `This sets off more than ${MOST_STEPS} steps. Use fewer triggers.`);
      resolver.drawing.drawn = undefined;
      waitInLine(resolver, queue[0]);
      queue.splice(0, 1, ...perform(resolver, queue[0]));
    }
  } catch (thrown) {
    if (!(thrown instanceof Wait)) throw thrown;
    resolver.record({ type: "waited", resolution: { ...resolution, need: thrown.need } });
  } finally {
    resolver.resolution = idle;
  }
}

export function start(resolver: Resolver, id: Id, queue: Step[], how?: Partial<Resolution>): void {
  const resolution = newResolution(id, resolver.circumstances);
  resolution.guests = resolver.resolution.guests;
  resolution.queue = queue;
  const begun = resolver.amended(how ? Object.assign(resolution, how) : resolution);
  drive(resolver, begun);
  // What a guest has spent on one of a command's rolls is gone for the next.
  resolver.resolution.guests = begun.guests;
}

/** A copy to work on, since the one in the state belongs to a fact. */
function workingCopy(resolution: Resolution): Resolution {
  const { queue, faces, dice, choices } = resolution;
  return {
    ...resolution,
    need: null,
    untouched: undefined,
    queue: queue.map((step) => ({ ...step })),
    faces: [...faces],
    dice: [...dice],
    choices: [...choices],
  };
}

/** What is said to a resolution that waits. Without a face, a real die and all after it are rolled. */
export interface Reply {
  choices: Choice[];
  face?: number;
}

/** Takes up a resolution that was put aside, such as the consequences of a secret roll. */
export function carryOn(resolver: Resolver, resolution: Resolution): void {
  drive(resolver, workingCopy(resolution));
}

export function resume(resolver: Resolver, waiting: Resolution, { choices, face }: Reply): void {
  const resolution = workingCopy(waiting);
  if (face !== undefined) resolution.faces.push(face);
  else if (waiting.need?.type === "die") resolution.real = null;
  resolver.record({ type: "resumed", id: waiting.id, began: waiting.seq });
  resolver.reply = [...choices];
  drive(resolver, resolution);
  if (resolution.queue.length === 0 && resolution.faces.length > 0)
    resolver.record({ type: "left-over", faces: resolution.faces });
  const missed = resolver.reply.some(({ take }) => take);
  resolver.reply = [];
  if (missed) resolver.forbid("offer", "That offer is no longer open, or can no longer be paid for.");
}

/** The reply that declines what is being asked. `holder` narrows it to one holder's questions. */
export function declining({ need }: Pick<Resolution, "need">, holder?: Id): Reply {
  if (need?.type !== "choice") return { choices: [] };
  const declined = need.questions.filter((question) => holder === undefined || question.holder === holder);
  return { choices: declined.map(({ offer, die }) => ({ step: need.step, offer, die, take: false })) };
}

/** Takes up a resolution that this command is not about, so that it uses none of the command's typed dice. */
export function nudge(resolver: Resolver, waiting: Resolution, reply: Reply): void {
  resolver.drawing.usesCommandDice = false;
  resume(resolver, waiting, reply);
  resolver.drawing.usesCommandDice = true;
}
