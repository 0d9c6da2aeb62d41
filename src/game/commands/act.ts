import { refuse } from "../../base/error.ts";
import { named } from "../../base/names.ts";
import { givenDc } from "../../check/planning/target.ts";
import { type Acting, beginAct, hazard } from "../../resolve/acting/act.ts";
import { isAttack } from "../../resolve/acting/deeds.ts";
import { actionNamed, actionsOf, type Chosen } from "../../resolve/acting/repertoire.ts";
import { purchase, refuseIdle } from "../../resolve/actions.ts";
import { lentFrom } from "../../resolve/calls.ts";
import { participantIn } from "../../resolve/participants.ts";
import { isAboutHarm } from "../../resolve/reach.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { start } from "../../resolve/run.ts";
import { type Id, type Involved, involving, type Wanted } from "../../resolve/steps.ts";
import { offerNamed, splitHolder } from "../../resolve/wanted.ts";
import type { Offer } from "../../rules/kinds.ts";
import { deedSchema } from "../../rules/operations.ts";
import { validated } from "../../rules/validate.ts";
import { verifyDeed } from "../../rules/verify-rules.ts";
import type { Of } from "../command.ts";
import { claimsIn, realDice } from "../composing.ts";
import type { Play } from "../play.ts";

/* A1: an action, from the words that it is asked for in. */

type Asked = Omit<Of<"act">, "type">;

function chosenIn(
  resolver: Resolver,
  who: Id | null,
  { action, choose, save, dc, damage, half, magical, effect, rounds, repeat }: Asked,
): Chosen {
  const written = { save, damage, half, magical, effect, rounds, repeat: repeat ? "turn-end" : undefined };
  if (Object.values(written).every((value) => value === undefined)) {
    if (!action) refuse("invalid", "Name an action, or give the save, damage or effect of a hazard.");
    if (who === null) refuse("invalid", `Say who takes ${action}.`, { path: ["as"] });
    return actionNamed(resolver.character(who), resolver.world, action, choose);
  }
  if (choose !== undefined) refuse("invalid", "A hazard has nothing to choose.");
  if (action && who !== null && named(actionsOf(resolver.character(who), resolver.world), action))
    refuse("invalid", `${action} says itself what it does. Leave the rest out, or give the hazard another name.`);
  const value =
    dc === undefined
      ? undefined
      : (givenDc(dc, "save", resolver.rules).dc ??
        refuse("invalid", "Give a hazard's DC as a number or a difficulty."));
  const deed = validated(deedSchema, { ...written, dc: value });
  verifyDeed(deed, { rules: resolver.rules });
  if (!deed.effect && deed.rounds) refuse("invalid", "Rounds are for an effect.");
  return hazard(action || "a hazard", deed);
}

/** A bare name is the actor's offer, or else that of each target who has it. */
function wantedIn(
  resolver: Resolver,
  { use = [] }: Asked,
  involved: Involved,
  targets: readonly Id[],
  find: (name: string) => Id,
): Wanted[] {
  return use.flatMap((entry) => {
    const [holder, name] = splitHolder(entry);
    if (holder !== undefined) return { holder: find(holder), name };
    const offerOf = (id: Id): Offer | undefined =>
      resolver.has(id) ? offerNamed(participantIn(resolver, involved, id), name) : undefined;
    const [own, theirs] = [offerOf(involved.who), [...new Set(targets.filter(offerOf))]];
    const holders =
      (own && !isAboutHarm(own.window)) || theirs.length === 0 ? [involved.who || (targets[0] ?? "")] : theirs;
    return holders.map((each) => ({ holder: each, name }));
  });
}

export function actingFrom(resolver: Resolver, asked: Asked, find: (name: string) => Id, byPlayer = false): Acting {
  const { level, amount, adv, dis, defend, hidden, confirm: confirmed } = asked;
  const who = asked.who === undefined ? null : find(asked.who);
  const targets = asked.vs?.map(find) ?? [];
  const chosen = chosenIn(resolver, who, asked);
  const { deed = {}, effect } = chosen;
  const dc = effect.name === chosen.name && asked.save !== undefined ? undefined : asked.dc;
  const rolls = Boolean(deed.save ?? deed.check) || isAttack(deed);
  if (!rolls && [dc, adv, dis, asked.bonus, defend].flat().some((each) => each !== undefined))
    refuse("invalid", `${chosen.name} calls for no check, so it takes no DC, advantage or bonus.`);
  if (defend !== undefined && !isAttack(deed))
    refuse("invalid", `${chosen.name} is no attack, so nothing defends against it.`);
  const lent = lentFrom(asked, find).map((each) => ("who" in each ? { ...each, who: each.who ?? who } : each));
  const involved = { ...involving(who ?? ""), lent };
  const wanted = (
    byPlayer
      ? (asked.use ?? []).map((name) => ({ holder: involved.who, name, by: "player" as const }))
      : wantedIn(resolver, asked, involved, targets, find)
  ).map((each) => ({ ...each, throughout: true }));
  const claims = byPlayer ? claimsIn(asked) : undefined;
  const said = {
    ask: { dc, adv, dis, defend },
    allies: [],
    foes: [],
    lent,
    wanted,
    hidden,
    confirmed,
    byPlayer: byPlayer || undefined,
    claims,
  };
  return { who, chosen, targets, level, amount, said };
}

export function act(play: Play, command: Of<"act">): void {
  const acting = actingFrom(play, command, (name) => play.find(name), play.seat !== "gm");
  const { who, chosen, targets, said } = acting;
  const [rule] = chosen.effect.rules;
  if (play.seat !== "gm" && !isAttack(chosen.deed ?? {}) && !chosen.deed?.check && said.claims)
    refuse("forbidden", "Only the GM can change another's save.");
  if (who !== null && rule.kind === "action" && !rule.act) {
    if (said.wanted.length > 0 || command.amount !== undefined)
      refuse("invalid", `${chosen.name} rolls nothing, so it takes no offer and no amount.`);
    const bought = {
      who,
      effect: chosen.effect,
      rule,
      others: targets.filter((each) => each !== who),
      confirm: command.confirm,
    };
    refuseIdle(bought, command.level);
    purchase(play, play.idFor("spend"), bought);
    return;
  }
  const id = play.idFor("act");
  start(play, id, beginAct(play, id, acting), realDice(command.real, who, command.dice));
}
