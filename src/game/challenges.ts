import { refuse } from "../base/error.ts";
import { sameName } from "../base/names.ts";
import type { Checked } from "../resolve/facts.ts";
import { isBlind } from "../resolve/secrecy.ts";
import type { Until } from "../resolve/series.ts";
import { outcomeAfter } from "../resolve/series.ts";
import type { Call, Id } from "../resolve/steps.ts";
import type { Outcome } from "../rules/conditions.ts";
import type { Entry } from "./entry.ts";
import type { Fact } from "./facts.ts";
import type { Challenge, GameState } from "./state.ts";
/* M3: a challenge counts every check on its task. */

export type Tally = Until & { outcome: Outcome | null };

export function tallyOf(challenge: Challenge): Tally {
  return outcomeAfter(
    challenge.checks.map(({ outcome, secret }) => (secret ? null : outcome)),
    challenge,
  );
}

export function challengeOn({ challenges }: GameState, task: string | undefined): Challenge | undefined {
  return task === undefined ? undefined : challenges.find((challenge) => sameName(challenge.task, task));
}

export function openChallenge(state: GameState, task: string | undefined): Challenge | undefined {
  const challenge = challengeOn(state, task);
  return challenge && tallyOf(challenge).outcome === null ? challenge : undefined;
}

/** Secret rolls do not end a challenge, so only this keeps one from growing without end. */
const MOST_CHECKS = 200;

export function counting(
  state: GameState,
  { id, report: { outcome }, secret, secrets }: Checked,
  { who, ask, vs, lent, hidden, task }: Call,
): Fact[] {
  const challenge = challengeOn(state, task);
  if (!challenge) return [];
  const isOver = tallyOf(challenge).outcome !== null;
  if (isOver || !outcome)
    return [
      {
        type: "challenge-told",
        task: challenge.task,
        secret: secret || challenge.secret,
        news: isOver ? "over" : "no outcome",
      },
    ];
  if (challenge.checks.length >= MOST_CHECKS) refuse("limit", `A challenge holds at most ${MOST_CHECKS} checks.`);
  const check = {
    id,
    who,
    ask,
    vs,
    lent,
    hidden,
    outcome,
    secret: secret || secrets.roll === true,
    blind: isBlind(secrets),
  };
  return [{ type: "challenge-set", challenge: { ...challenge, checks: [...challenge.checks, check] } }];
}

export function countingRevealed({ challenges }: GameState, id: Id): Fact[] {
  return challenges.flatMap((challenge) => {
    const check = challenge.checks.find((each) => each.id === id);
    if (!check || tallyOf(challenge).outcome) return [];
    const checks = [...challenge.checks.filter((each) => each !== check), { ...check, secret: false }];
    return { type: "challenge-set", challenge: { ...challenge, checks } };
  });
}

/** The challenge that these entries last changed. */
export function challengeIn(entries: readonly Entry[]): Challenge | undefined {
  return entries.flatMap(({ facts }) => facts).findLast((fact) => fact.type === "challenge-set")?.challenge;
}
