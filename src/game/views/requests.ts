import { nameKey, sameName } from "../../base/names.ts";
import type { Plan } from "../../check/plan.ts";
import { offerId } from "../../check/planning/offers.ts";
import type { Solver } from "../../check/solver.ts";
import { isDying } from "../../resolve/character.ts";
import { hiddenDcLabel, isBlind } from "../../resolve/secrecy.ts";
import type { Id } from "../../resolve/steps.ts";
import { DEATH_SAVE, INITIATIVE } from "../../rules/conditions.ts";
import { verdictOn } from "../groups.ts";
import { hasRolled, isRolling } from "../requests.ts";
import { hasSeat } from "../seats.ts";
import type { GameState, Request, Seat } from "../state.ts";
import { pendingFor, type Unsolved } from "./preview.ts";
import { runAhead, stakesAhead, stakesText } from "./runs.ts";
import type { RequestView } from "./shapes.ts";

function prospectFor(
  state: GameState,
  request: Request,
  id: Id | undefined,
  seat: Seat,
): Omit<Unsolved, "secrets"> | null {
  const pending = id === undefined ? undefined : pendingFor(state, request, id);
  if (!pending) return null;
  const { secrets, ...known } = pending.prospect;
  if (seat === "gm" || !isBlind(secrets)) return known;
  const dc = hiddenDcLabel(state.characters[request.vs ?? ""]?.sheet.name ?? null, secrets);
  return { ...known, dc, chance: null, offers: known.offers.map((offer) => ({ ...offer, chance: null })) };
}

export function requestFor(state: GameState, request: Request, seat: Seat, solver: Solver): RequestView[] {
  // A death save that is owed only if an earlier blow fells them.
  if (request.automatic && !request.who.some((id) => state.characters[id] && isDying(state.characters[id], state)))
    return [];
  const solved = <T extends { chance: Plan | null }>(each: T) => ({
    ...each,
    chance: (each.chance && solver.chance(each.chance)) ?? null,
  });
  const me = seat === "gm" ? undefined : seat.character;
  const who = request.who.filter((id) => seat === "gm" || hasSeat(state, id));
  if (who.length === 0) return [];
  const { title = request.ask.check ?? "check", dc = "" } = prospectFor(state, request, who[0], seat) ?? {};
  /** What each of a roller's offers is worth to the run that the roll is part of. */
  const stakesFor = (id: Id | undefined, prospect: Omit<Unsolved, "secrets"> | null) => {
    const call = id && prospect?.offers[0] && pendingFor(state, request, id)?.call;
    const ahead = call && prospect?.chance ? runAhead(state, seat, call, prospect.chance) : undefined;
    const stakes = ahead && stakesAhead(ahead, solver);
    return (name: string): string | null =>
      ahead && id ? stakesText(ahead, stakes, ({ offer }) => offer === offerId(id, nameKey(name))) : null;
  };
  const rows = who.map((id) => {
    const given = request.answers[id];
    const answer = isRolling(state, request.id, id)
      ? ("rolling" as const)
      : given
        ? (given.outcome ?? ("rolled" as const))
        : null;
    const prospect = answer ? null : prospectFor(state, request, id, seat);
    const helpers = answer ? [] : (pendingFor(state, request, id)?.helpers ?? []);
    const offers = seat === "gm" ? (prospect?.offers.map(({ name }) => name) ?? []) : [];
    return {
      id,
      name: state.characters[id]?.sheet.name ?? "",
      answer,
      result: given?.result ?? null,
      chance: prospect && solved(prospect).chance,
      help: helpers
        .filter((helper) => seat === "gm" || helper.who === me)
        .map(({ plan, ...helper }) => solved({ ...helper, chance: seat !== "gm" && prospect?.chance ? plan() : null })),
      offers,
      stakes: offers.length > 0 ? offers.map(stakesFor(id, prospect)) : [],
    };
  });
  const asked = me !== undefined && who.includes(me) && !hasRolled(state, request, me);
  const mine = asked ? prospectFor(state, request, me, seat) : null;
  const stakesOf = stakesFor(me, mine);
  const isGroup =
    who.length > 1 &&
    who.length === request.who.length &&
    ![INITIATIVE, DEATH_SAVE].some((own) => sameName(title, own));
  return [
    {
      id: request.id,
      title,
      task: seat !== "gm" && request.secretTask ? null : (request.task ?? null),
      dc: seat === "gm" && request.hidden ? `${dc} (hidden)` : dc,
      initiative: sameName(title, INITIATIVE),
      verdict: isGroup ? verdictOn(who.map((id) => request.answers[id]?.outcome ?? null)) : null,
      rows,
      mine: mine && {
        ...solved(mine),
        missing: mine.chance !== null && solver.chance(mine.chance) === null,
        offers: mine.offers.map((offer) => ({ ...solved(offer), stakes: stakesOf(offer.name) })),
      },
    },
  ];
}
