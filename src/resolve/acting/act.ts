import { refuse } from "../../base/error.ts";
import type { Cost } from "../../check/plan.ts";
import { numbersOf, priced, slotLevelIn } from "../../check/price.ts";
import type { Participant } from "../../check/scene.ts";
import type { References } from "../../dice/references.ts";
import { withReferences } from "../../dice/references.ts";
import { applies } from "../../rules/conditions.ts";
import { type Action, readEffect, SLOT } from "../../rules/kinds.ts";
import { isPlayers } from "../../rules/numbers.ts";
import type { Deed } from "../../rules/operations.ts";
import { atLevel } from "../calls.ts";
import { cast } from "../casting.ts";
import { maxHp, trackedHp } from "../character.ts";
import { actOutOfTurn, endHeld, endNamed } from "../durations.ts";
import { forbidHelpless } from "../health.ts";
import { enter } from "../order.ts";
import { participantIn } from "../participants.ts";
import { available } from "../pools.ts";
import { askFirstIfFatal, costsOf, obstacleTo, pay } from "../prices.ts";
import { useOf } from "../reach.ts";
import type { Resolver } from "../resolver.ts";
import { actStep, type Doing, type Id, involving, operationSteps, type Step, type Wanted } from "../steps.ts";
import { offerNamed } from "../wanted.ts";
import { canAwait, forbidImpossible, forbidUnfit, targetsFor, widening } from "./fitness.ts";
import type { Chosen } from "./repertoire.ts";
import { keepUp, keptUp } from "./upkeep.ts";

/* Taking an action: what it is, what it costs, and the step that begins it. */

export interface Acting {
  /** Null for a trap or a hazard. */
  who: Id | null;
  chosen: Chosen;
  targets: Id[];
  level?: number;
  amount?: number;
  said: Doing["said"];
}

/** A trap or a hazard, which is on no sheet. */
export function hazard(name: string, deed: Deed): Chosen {
  return { effect: readEffect(name, { act: deed }, "innate"), name, deed };
}

/** What an action that costs "any" amount takes unless that is said: what its target is short of, as far as it goes. */
function usualAmount(resolver: Resolver, who: Id, { chosen, targets: [target] }: Acting, pool: string): number {
  const patient = resolver.lookUp(target);
  // The amount is told to all, and would show how hurt one of the GM's creatures is.
  const known = patient && (isPlayers(patient.sheet) || !isPlayers(resolver.character(who).sheet));
  const hp = known && chosen.deed?.heal ? trackedHp(patient, resolver.world) : null;
  if (!patient || hp === null) return refuse("invalid", `Say how much of ${pool} to spend.`, { path: ["amount"] });
  const short =
    maxHp(patient, resolver.rules) - hp || refuse("rule", `${patient.sheet.name} is already at full hit points.`);
  return Math.max(Math.min(short, available(resolver.character(who), pool, resolver.world)?.left ?? short), 1);
}

/** Checks the price and pays it, but for a slot. Gives what that tells the action's formulas. */
function payFor(resolver: Resolver, who: Id, acting: Acting, { price, when, does }: Action): [Cost[], References] {
  const { effect } = acting.chosen;
  const any = price.pools.find(({ amount }) => amount === "any");
  const amount = any && (acting.amount ?? usualAmount(resolver, who, acting, any.pool));
  const all = costsOf(resolver, who, price, { level: acting.level, amount });
  const costs = all.filter((cost) => !price.pools.some(({ pool }) => pool === SLOT) || !slotLevelIn([cost]));
  const holder = participantIn(resolver, involving(who), who);
  const unpaid = obstacleTo(resolver, who, effect, costs, holder.effects);
  if (unpaid) resolver.forbid("offer", unpaid, who);
  if (!applies(when, {}, holder)) resolver.forbid("offer", `${effect.name} does not apply to ${holder.label} now.`);
  if (!acting.said.confirmed) askFirstIfFatal(resolver, who, effect.name, { price, does });
  pay(resolver, who, effect, costs, price.exhaustion);
  return [costs, numbersOf(effect, price, all) ?? {}];
}

/** Nothing that is said with an action goes unused. Gives the least level of its slot, if it takes one. */
function slotOf({ chosen: { effect }, level, amount }: Acting, { price }: Action): number | undefined {
  const least = price.pools.find(({ pool }) => pool === SLOT)?.amount;
  if (amount !== undefined && !price.pools.some((each) => each.amount === "any"))
    refuse("invalid", `${effect.name} takes no amount.`);
  if (typeof least !== "number") return undefined;
  return level !== undefined && level < least
    ? refuse("rule", `${effect.name} takes a slot of level ${least} or higher.`)
    : least;
}

/** Pays for an action and tells of it. The steps that it gives carry it out. */
export function beginAct(resolver: Resolver, id: Id, acting: Acting): Step[] {
  const { who, chosen, level } = acting;
  const { effect, name, deed = {} } = chosen;
  const [rule] = effect.rules;
  if (rule.kind !== "action") return [];
  const least = slotOf(acting, rule);
  if (who !== null) forbidHelpless(resolver, who);
  if (who !== null) actOutOfTurn(resolver, who);
  const holder = who === null ? undefined : participantIn(resolver, involving(who), who);
  const waives = ({ holder: by, name: offer }: Wanted): boolean =>
    least !== undefined && holder?.id === by && offerNamed(holder, offer)?.window === "casting";
  const involved = {
    ...acting.said,
    who: who ?? "",
    vs: null,
    wanted: acting.said.wanted.filter((each) => !waives(each)),
  };
  const said = { ...acting.said, wanted: atLevel(resolver, involved, least === undefined ? level : undefined) };
  // A spell that is still there is used again for nothing, unless a level says that it is cast anew.
  const kept =
    who !== null && effect.written.sustained && level === undefined
      ? keptUp(resolver.character(who), effect.name)
      : undefined;
  const use = acting.said.wanted.filter(waives).map((each) => each.name);
  const [costs, paid] =
    who === null || kept
      ? [[], { slot: kept?.spell?.slot ?? 0 }]
      : payFor(
          resolver,
          who,
          { ...acting, level: level ?? (use.length > 0 && isWaived(holder, use) ? least : undefined) },
          rule,
        );
  const doing: Doing = { ...useOf(effect, who, paid), deed, said };
  const awaits = acting.targets.length === 0 && !kept && canAwait(effect, deed);
  const targets = awaits ? [] : targetsFor(resolver, doing, acting.targets);
  forbidUnfit(resolver, doing, targets);
  forbidImpossible(resolver, doing, targets);
  if (who !== null) enter(resolver, who);
  const told = { ...priced(effect, costs, kept ? 0 : rule.price.exhaustion), name };
  const spellLevel = doing.spell && !kept ? (paid.slot ?? 0) : null;
  resolver.record({
    type: "acted",
    by: who === null ? null : resolver.who(who),
    level: spellLevel,
    targets: [...new Set(targets)].map((each) => resolver.who(each)),
    ...told,
  });
  if (who === null) return [actStep(id, doing, targets)];
  const casting =
    least === undefined || kept
      ? []
      : cast(resolver, id, { who, level: paid.slot, use, confirm: said.confirmed, named: true });
  if (effect.text) resolver.record({ type: "reminded", who: resolver.who(who), name: effect.name, text: effect.text });
  for (const { name: used } of kept ? [] : widening(resolver, doing)) endNamed(resolver, who, used);
  if (doing.held && !kept) keepUp(resolver, effect, doing, deed, chosen.choice);
  // A mark that is moved leaves whoever had it.
  if (kept && deed.targets === 1) endHeld(resolver, who, effect.name);
  const own = operationSteps(`${id}/own`, withReferences(rule.does, paid), {
    source: effect.name,
    holder: who,
    other: targets[0] ?? null,
    weapon: null,
    depth: 0,
  });
  return [...casting, ...own, actStep(id, doing, targets)];
}

/** K2: with no slot to go by, a spell is cast at its own level. */
function isWaived(holder: Participant | undefined, use: readonly string[]): boolean {
  return holder !== undefined && use.some((name) => offerNamed(holder, name)?.changes.waive === "slot");
}
