import type { DamageReport } from "../check/report.ts";
import { applies } from "../rules/conditions.ts";
import { amountAfter, type Nature, parseDamage, responseTo } from "../rules/damage.ts";
import { trackedHp } from "./character.ts";
import { consequencesOf } from "./consequences.ts";
import { wound } from "./health.ts";
import { participantIn } from "./participants.ts";
import type { Resolver } from "./resolver.ts";
import { type Harm, type Id, type Involved, newHarm, type Occasion, type Step, windowStep } from "./steps.ts";

/* A3: damage is worked out here and nowhere else, for play, explanations and odds alike. */

type DamageStep = Extract<Step, { harm: Harm }>;

/** Damage that no check led to. */
export function plainDamage(
  parent: Id,
  involved: Involved,
  written: string,
  {
    magical = false,
    critical = false,
    depth = 0,
    from,
  }: { magical?: boolean; critical?: boolean; depth?: number; from?: Id },
): DamageStep {
  const nature: Nature = { magical, spell: false, material: null };
  const dice = parseDamage(written).map((part) => ({ ...part, critical: false }));
  const harm = newHarm(parent, from === involved.who ? null : (from ?? null), involved.who, nature, dice);
  const moment = { traits: null, outcome: null, critical: critical ? ("success" as const) : null };
  return { do: "roll-damage", id: harm.id, harm, occasion: { involved, moment, check: null, harm: null, depth } };
}

/** Each part as its target would take it now. `more` are resistances that an offer would add. */
export function partsTaken(
  resolver: Resolver,
  occasion: Occasion,
  harm: Harm,
  more: readonly string[] = [],
): DamageReport[] {
  if (harm.final || !resolver.has(harm.to)) return harm.final ?? harm.parts;
  const target = participantIn(resolver, occasion.involved, harm.to);
  const { resists: innate = [], immune = [], vulnerable = [] } = target.sheet;
  const resists = [...innate, ...harm.resists, ...more];
  for (const { standing } of target.effects) {
    for (const rule of standing)
      if (rule.resists && applies(rule.when, occasion.moment, target)) resists.push(...rule.resists);
  }
  return harm.parts.map(({ type, rolled, dice }) => {
    const defence = harm.prevented ? "prevented" : responseTo(type, harm, { resists, immune, vulnerable });
    return { type, rolled, dice, amount: amountAfter(rolled, defence), defence };
  });
}

export function totalOf(parts: readonly DamageReport[]): number {
  return parts.reduce((sum, { amount }) => sum + amount, 0);
}

function tell(resolver: Resolver, { check, moment }: Occasion, harm: Harm): void {
  const { id, parts, magical } = harm;
  const { id: of, seq: began } = resolver.resolution;
  resolver.record({
    type: "damage-rolled",
    id,
    of,
    began,
    check: check && { id: check.id, title: check.title },
    from: resolver.has(harm.from) ? resolver.who(harm.from) : null,
    to: resolver.has(harm.to) ? resolver.who(harm.to) : null,
    parts,
    magical,
    lands: !check || moment.outcome === "success",
    secret: check?.secret ?? false,
  });
}

/** Damage of one type is added up before it is halved. */
export function rollDamageStep(resolver: Resolver, { id, occasion, harm: planned }: DamageStep): Step[] {
  const parts: DamageReport[] = [];
  for (const { dice, type, critical } of planned.dice) {
    if (critical && occasion.moment.critical !== "success") continue;
    const purpose = `${critical ? "critical " : ""}${type ?? "damage"}`;
    const { notation, faces, typed, total } = resolver.roll(id, purpose, dice, planned.from, "damage");
    let part = parts.find((known) => known.type === type);
    if (!part) {
      part = { type, rolled: 0, dice: [], amount: 0, defence: null };
      parts.push(part);
    }
    part.rolled += total;
    part.dice.push({ notation, faces, typed });
  }
  for (const part of parts) {
    part.rolled = Math.max(part.rolled, 0);
    part.amount = part.rolled;
  }
  const harm = { ...planned, parts };
  harm.parts = partsTaken(resolver, occasion, harm);
  tell(resolver, occasion, harm);
  const rolled = { ...occasion, harm };
  return occasion.check ? consequencesOf(resolver, rolled, occasion.check) : [windowStep(id, "before-damage", rolled)];
}

export function wouldDrop(resolver: Resolver, occasion: Occasion, harm: Harm): boolean {
  if (!resolver.has(harm.to) || resolver.isGuest(harm.to)) return false;
  const hp = trackedHp(resolver.character(harm.to), resolver.world) ?? 0;
  return hp > 0 && totalOf(partsTaken(resolver, occasion, harm)) >= hp;
}

export function dealDamageStep(resolver: Resolver, { id, occasion, harm: told }: DamageStep): Step[] {
  const { to } = told;
  if (!resolver.has(to) || told.parts.length === 0) return [];
  // A guest keeps nothing, so only an offer could have changed what was told.
  if (resolver.isGuest(to) && told.resists.length === 0 && !told.prevented) return [];
  const harm = { ...told, parts: partsTaken(resolver, occasion, told) };
  if (harm.redirected || harm.parts.some(({ defence }, place) => defence !== told.parts[place]?.defence))
    tell(resolver, occasion, harm);
  if (harm.prevented || resolver.isGuest(to)) return [];
  const amount = totalOf(harm.parts);
  const dying = (trackedHp(resolver.character(to), resolver.world) ?? 1) <= 0;
  const dropped = wound(resolver, to, amount, harm.stayAt);
  const dealt = { ...occasion, harm, moment: { ...occasion.moment, dying } };
  return [windowStep(id, "damaged", dealt), ...(dropped ? [windowStep(id, "dropped", dealt)] : [])];
}
