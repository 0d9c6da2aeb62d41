import { attempt, CheckwrightError, refuse } from "../../base/error.ts";
import { atLevel, wantedFrom } from "../../resolve/calls.ts";
import { enter } from "../../resolve/order.ts";
import { carryOn } from "../../resolve/run.ts";
import { involving } from "../../resolve/steps.ts";
import { countingRevealed } from "../challenges.ts";
import type { Of } from "../command.ts";
import { countingInGroup } from "../groups.ts";
import type { Play } from "../play.ts";
import { hasRolled } from "../requests.ts";
import { ridesOn } from "../rides.ts";
import type { Roll } from "../rolls.ts";
import { findRoll } from "../rolls.ts";

/* The GM's last word on a roll that is already in the log. */

export function amend(play: Play, command: Of<"amend">): void {
  const { dc, adv, dis, bonus, use, outcome, confirm: confirmed } = command;
  if (![dc, adv, dis, bonus, use, outcome].some((part) => `${part ?? ""}`))
    refuse("invalid", "Say what to amend: advantage, a bonus, the DC, an offer or the outcome.");
  const { of, began, who, against, secret } = findRoll(
    play.history,
    command,
    "check to amend",
    ({ kind }) => kind === "check",
  );
  if (secret && use?.length) refuse("offer", "Reveal the roll first: spending on it would show.");
  const involved = { ...involving(who ?? ""), vs: against };
  const wanted = atLevel(
    play,
    { ...involved, wanted: wantedFrom(play, use, involved, (name) => play.find(name)) },
    command.level,
  );
  play.kept.amends = { of, began, dc, adv, dis, bonus, wanted, confirmed, outcome };
}

function isSecret({ kind, id, of, secret, hidden }: Roll): boolean {
  return (kind !== "damage" && secret && id === of) || hidden === true;
}

/** Asked again, it goes on to the rest of a group, but never to an older secret. */
function toReveal(play: Play, command: Of<"reveal">): Roll {
  const newest = findRoll(play.history, command, "secret roll", isSecret);
  if ((command.roll ?? command.nth ?? command.who) !== undefined) return newest;
  const isKept = (roll: Roll): boolean =>
    roll.began === newest.began &&
    isSecret(roll) &&
    play.factsOfRoll(roll.id).some((fact) => fact.type === "checked" && (fact.secret || fact.secrets.roll));
  const next = attempt(() => findRoll(play.history, command, "secret roll", isKept));
  return next instanceof CheckwrightError ? newest : next;
}

/** Shows a secret roll to the table. Only now does it have consequences. */
export function reveal(play: Play, command: Of<"reveal">): void {
  const id = play.live ? toReveal(play, command).id : (command.roll ?? "");
  play.kept.command = { type: "reveal", roll: id };
  const facts = play.factsOfRoll(id);
  const told = facts.findLast((fact) => fact.type === "checked" || fact.type === "rolled");
  const waits = told?.type === "checked" && told.secret && play.world.waiting.some((each) => each.id === told.of);
  if (!told || (waits && play.live)) refuse("rule", "That roll is still waiting for a die or a choice.");
  if (!told.secret && !(told.type === "checked" && told.secrets.roll))
    refuse("rule", "That roll has already been revealed. For an older one, name its entry.");
  if (told.type === "rolled") {
    play.record({ ...told, secret: false });
    return;
  }
  const actor = told.who.id;
  if (play.has(actor)) enter(play, actor);
  const who = play.has(actor) ? play.who(actor) : told.who;
  const { roll: _hidden, ...secrets } = told.secrets;
  const shown = { ...told, who, secrets, secret: false, revision: "revealed" as const };
  play.record(shown);
  // A secret roll answers a request only now, and only if its roller has not done so since.
  const request = told.secret ? play.world.requests.find((each) => each.id === told.request) : undefined;
  const counts = !(request && hasRolled(play.world, request, actor));
  const inGroup = counts ? countingInGroup(play.world, shown, told.began, !request) : [];
  if (counts) play.tally(shown);
  for (const counted of [...countingRevealed(play.world, id), ...inGroup]) play.record(counted);
  const damage = facts.findLast((fact) => fact.type === "damage-rolled");
  if (damage) play.record({ ...damage, from: who, secret: false });
  // It goes on riding, in the open, only if the GM has not lifted it since, and no open result has taken its place.
  const ride = play.world.rides.find((each) => each.id === id);
  if (ride && ridesOn(play.world, ride).some(({ secret }) => !secret)) play.record({ type: "ride-ended", id });
  else if (ride) play.record({ type: "ride-began", ride: { ...ride, secret: false } });
  const withheld = facts.findLast((fact) => fact.type === "withheld");
  if (withheld) carryOn(play, { ...withheld.resolution, asking: play.circumstances.asking });
}
