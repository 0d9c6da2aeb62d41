import { idFrom } from "../../../base/hash.ts";
import { sameName } from "../../../base/names.ts";
import type { CheckReport } from "../../../check/report.ts";
import { isFromTarget } from "../../../resolve/format-1.ts";
import type { Secrets } from "../../../resolve/secrecy.ts";
import type { Id } from "../../../resolve/steps.ts";
import type { Character, Gift, Given, World } from "../../../resolve/world.ts";
import { INITIATIVE } from "../../../rules/conditions.ts";
import { INSPIRATION, REACTION } from "../../../rules/kinds.ts";
import { HIT_DICE, slotPool } from "../../../rules/pools.ts";
import type { Request, Ride } from "../../state.ts";
import { askedFrom, isNamedTask, rollId, type Then, wantedFrom } from "./jobs.ts";
import type { Character1, Report1, Request1, Ride1, Veil } from "./types.ts";

/* Each part of format 1's state, as format 2 has it. */

export function reportFrom(report: Report1): CheckReport {
  return { ...report, dcFromTarget: isFromTarget(report.dcSource) };
}

export function secretsFrom({ dc, actor, target }: Veil): Secrets {
  return { dc, actor, target: target ? "named" : "open" };
}

/** Format 1 kept initiative only in the request for it. */
export function initiativeIn({ old }: Then, who: string): number | null {
  const asked = Object.values(old.requests).filter(({ ask }) => sameName(ask.check ?? "", INITIATIVE));
  return (
    asked
      .sort((a, b) => b.order - a.order)
      .map(({ results }) => results[who])
      .find((result) => typeof result === "number") ?? null
  );
}

export function characterFrom(
  { idOf }: Then,
  old: Character1,
  before: Character | undefined,
  seq: number,
): Omit<Character, "initiative"> {
  const { inspiration, hitDiceSpent, reacted, spellsCast: _inTurn, slotsSpent, usesSpent, effects, ...rest } = old;
  const offsets = [
    [INSPIRATION, inspiration],
    [HIT_DICE, -hitDiceSpent],
    [REACTION, -Number(reacted)],
    ...Object.entries(slotsSpent).map(([level, spent]) => [slotPool(Number(level)), -spent]),
    ...Object.entries(usesSpent).map(([key, spent]) => [key, -spent]),
  ];
  const given = Object.values(effects).map(({ name, until, uses }): Given => {
    const ends = until ? [{ at: "time" as const, clock: until.clock, who: idOf(until.who) }] : [];
    return { name, seq: before?.effects.find((effect) => effect.name === name)?.seq ?? seq, ends, uses };
  });
  return { ...rest, pools: Object.fromEntries(offsets.filter(([, offset]) => offset)), effects: given };
}

/** With no order given, format 1 went round everyone on stage, from whoever began the round. */
export function fightFrom({ old, idOf }: Then): Pick<World, "turn" | "order"> {
  const { turn, order, characters } = old;
  if (!turn) return { turn: null, order: [] };
  const all = Object.entries(characters).sort(([, a], [, b]) => a.joined - b.joined);
  const places = order.length > 0 ? order : all.filter(([, { offstage }]) => !offstage).map(([id]) => id);
  const first = Math.max(places.indexOf(turn.acted[0] ?? ""), 0);
  const round = [...(places.includes(turn.who) ? [] : [turn.who]), ...places.slice(first), ...places.slice(0, first)];
  const cast = all.flatMap(([id, { spellsCast }]) => new Array<Id>(spellsCast).fill(idOf(id)));
  return {
    turn: { who: idOf(turn.who), round: turn.round, acted: turn.acted.map(idOf), cast, rolled: [] },
    order: round.map(idOf),
  };
}

export function requestFrom(then: Then, request: Request1): Request {
  const answers = Object.entries(request.answers).flatMap(([who, answer]) =>
    answer === "rolling"
      ? []
      : [[then.idOf(who), { outcome: answer === "rolled" ? null : answer, result: request.results[who] ?? null }]],
  );
  return {
    ...askedFrom(then, request),
    id: request.id,
    seq: request.order,
    who: request.who.map(then.idOf),
    answers: Object.fromEntries(answers),
  };
}

export function giftsFrom(then: Then, { id: request, order: seq, gifts, answers }: Request1): Gift[] {
  return Object.entries(gifts).flatMap(([to, given]) =>
    wantedFrom(then, answers[to] ? [] : given).map(({ holder, name }) => ({
      id: idFrom(request, to, holder, name),
      seq,
      holder,
      name,
      to: then.idOf(to),
      request,
    })),
  );
}

export function rideFrom({ old, idOf }: Then, { incident, who, task, report, veil, secret }: Ride1): Ride {
  const opponent =
    report.opponent && Object.keys(old.characters).find((id) => old.characters[id]?.sheet.name === report.against);
  const dc =
    report.opponent || report.dc === null ? null : report.dcChanges.reduce((sum, { value }) => sum - value, report.dc);
  const tried = isNamedTask(task, report.title)
    ? { task, against: null }
    : { task: report.title, against: { dc, opponent: opponent ? idOf(opponent) : null } };
  return {
    ...tried,
    id: rollId(incident),
    seq: incident,
    who: idOf(who),
    report: reportFrom(report),
    secrets: secretsFrom(veil),
    secret,
  };
}
