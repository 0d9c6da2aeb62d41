import { refuse } from "../base/error.ts";
import { named, refuseUnknown } from "../base/names.ts";
import { withReferences } from "../dice/references.ts";
import { applies } from "../rules/conditions.ts";
import type { Changes, Effect, Offer } from "../rules/kinds.ts";
import { slotPool } from "../rules/pools.ts";
import { forbidHelpless } from "./health.ts";
import { participantIn } from "./participants.ts";
import { poolOf } from "./pools.ts";
import { askFirstIfFatal, buy, costsOf, pastSpellLimit, spend } from "./prices.ts";
import type { Resolver } from "./resolver.ts";
import { type Id, involving, operationSteps, type Step } from "./steps.ts";

interface CastingOffer {
  name: string;
  effect: Effect;
  offer: Offer;
}

export interface Spell {
  who: Id;
  level: number | undefined;
  /** Offers of the "casting" window, which a caster names with the spell. */
  use: readonly string[];
  confirm?: boolean;
  /** An action has already said which spell it is. */
  named?: boolean;
}

function forbidUncastable(resolver: Resolver, who: Id, level: number, all: CastingOffer[], used: CastingOffer[]): void {
  const { world, rules } = resolver;
  const name = resolver.name(who);
  const waiving = (offers: CastingOffer[], what: Changes["waive"]): string | undefined =>
    offers.find(({ offer }) => offer.changes.waive === what)?.name;
  const wayOut = (what: Changes["waive"]): string =>
    waiving(all, what) ? ` It can be bought: use ${waiving(all, what)}.` : "";

  const slots = poolOf(resolver.character(who), slotPool(level), world)?.left;
  if (waiving(used, "slot") && slots) resolver.forbid("offer", `${name} still has a level ${level} slot.`);
  if (!waiving(used, "slot") && slots === 0)
    resolver.forbid("rule", `${name} has no level ${level} slot left.${wayOut("slot")}`);

  const past = pastSpellLimit(resolver, who, participantIn(resolver, involving(who), who).effects);
  const over = past ?? 0;
  const cast = over - 1 + (rules.spells.perTurn ?? 0);
  const rapid = waiving(used, "limit");
  if (rapid && (past === undefined || (world.turn && over < 1)))
    resolver.forbid("offer", `${name} can cast that this turn without ${rapid}.`);
  if (over > (rapid ? 1 : 0)) {
    const spells = cast === 1 ? "a levelled spell" : `${cast} levelled spells`;
    resolver.forbid("rule", `${name} has already cast ${spells} this turn.${over === 1 ? wayOut("limit") : ""}`);
  }
}

/** Pays for a spell, with K2 and K3 if they are named. What the game does not track (slots, turns) is taken on trust. */
export function cast(resolver: Resolver, id: Id, { who, level: given, use, confirm, named: told }: Spell): Step[] {
  forbidHelpless(resolver, who);
  const caster = participantIn(resolver, involving(who), who);
  const all = caster.effects.flatMap((effect) => {
    const [offer] = effect.rules;
    return offer.kind === "offer" && offer.window === "casting" ? [{ name: effect.name, effect, offer }] : [];
  });
  const names = all.map(({ name }) => name);
  const used = [...new Set(use.map((name) => named(all, name) ?? refuseUnknown("casting option", name, names)))];
  const byLevel = used.some(({ offer }) => offer.price.pools.some(({ amount }) => amount === "spell level"));
  if (given === undefined && (caster.sheet.slots || byLevel)) refuse("invalid", "Give the spell's level.");
  const level = given ?? 1;
  if (level === 0 && used[0]) refuse("offer", `A cantrip needs no ${used[0].name}.`);
  if (level > 0) forbidUncastable(resolver, who, level, all, used);

  const steps = used.flatMap(({ name, effect, offer }) => {
    if (!applies(offer.when, {}, caster)) resolver.forbid("offer", `${name} does not apply now.`);
    if (!confirm) askFirstIfFatal(resolver, who, name, offer);
    buy(
      resolver,
      `${id}/${effect.key}`,
      who,
      effect,
      costsOf(resolver, who, offer.price, { level }),
      offer.price.exhaustion,
    );
    return operationSteps(`${id}/${effect.key}`, withReferences(offer.does, { slot: level }), {
      source: name,
      holder: who,
      other: null,
      weapon: null,
      depth: 0,
    });
  });
  const takesSlot = level > 0 && !used.some(({ offer }) => offer.changes.waive === "slot");
  if (takesSlot) spend(resolver, who, { pool: slotPool(level), amount: 1 });
  const slots = takesSlot ? poolOf(resolver.character(who), slotPool(level), resolver.world)?.left : undefined;
  resolver.record({ type: "cast", who: resolver.who(who), level: given ?? null, slots: slots ?? null, named: told });
  return steps;
}
