import { named } from "../base/names.ts";
import type { DamagePlan } from "../check/plan.ts";
import type { DamageReport } from "../check/report.ts";
import { NOBODY } from "../check/scene.ts";
import { applies, NO_CHECK } from "../rules/conditions.ts";
import { amountAfter, type Response, responseTo } from "../rules/damage.ts";
import type { Changes } from "../rules/kinds.ts";
import { innateEffects } from "../rules/lookup.ts";
import { numberFor } from "../rules/numbers.ts";
import { trackedHp } from "./character.ts";
import { consequencesOf } from "./consequences.ts";
import { upkeepSteps } from "./durations.ts";
import { damagePlans, diceIn, newHarm, ORDINARY, typesIn } from "./harm.ts";
import { restore, wound } from "./health.ts";
import { participantIn, participantsIn } from "./participants.ts";
import type { Resolver } from "./resolver.ts";
import {
  type Cut,
  type Harm,
  type Id,
  type Involved,
  type Occasion,
  resultSteps,
  type Step,
  windowStep,
} from "./steps.ts";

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
  const nature = { ...ORDINARY, magical };
  const dice = damagePlans(written);
  const harm = newHarm(parent, from === involved.who ? null : (from ?? null), involved.who, nature, dice);
  const moment = { ...NO_CHECK, critical: critical ? ("success" as const) : null };
  return { do: "roll-damage", id: harm.id, harm, occasion: { involved, moment, check: null, harm: null, depth } };
}

/** A3: what is taken away, then each halving, then the defences; for each type, and rounding down. */
function afterAll(
  parts: readonly DamageReport[],
  cuts: readonly Cut[],
  respond: (type: string | null) => Response,
): DamageReport[] {
  const owed = cuts.map(({ less }) => (typeof less === "number" ? less : 0));
  return parts.map(({ type, rolled, dice }) => {
    const told: DamageReport["cuts"] = [];
    let left = rolled;
    const cut = (source: string, to: number): void => {
      if (to !== left) told.push({ source, left: to });
      left = to;
    };
    for (const [place, { source }] of cuts.entries()) {
      const less = Math.min(owed[place] ?? 0, left);
      owed[place] = (owed[place] ?? 0) - less;
      cut(source, left - less);
    }
    for (const { source, share = 1 } of cuts) cut(source, Math.floor(left * share));
    const defence = respond(type);
    const part: DamageReport = { type, rolled, dice, amount: amountAfter(left, defence), defence };
    if (told.length > 0) part.cuts = told;
    return part;
  });
}

export interface Taker {
  take(parts: readonly DamageReport[]): DamageReport[];
  /** What one type comes to by itself. Nothing, where an amount is taken from them all together. */
  taken: ((part: DamageReport) => number) | undefined;
}

function taking(cuts: readonly Cut[], respond: (type: string | null) => Response): Taker {
  const take = (parts: readonly DamageReport[]): DamageReport[] => afterAll(parts, cuts, respond);
  return { take, taken: cuts.some(({ less }) => less) ? undefined : (part) => totalOf(take([part])) };
}

/** What its target would make of some damage now. `more` is what an offer would add. */
export function takerOf(resolver: Resolver, occasion: Occasion, harm: Harm, more: Changes = {}): Taker {
  const cuts = [...(harm.cuts ?? []), ...(more.share === undefined ? [] : [{ source: "", share: more.share }])];
  // A bare Armor Class is someone's, and the rules that are everyone's are theirs too.
  const target = resolver.has(harm.to)
    ? participantIn(resolver, occasion.involved, harm.to)
    : { sheet: NOBODY, effects: innateEffects(resolver.rules)(NOBODY) };
  const { resists = [], immune = [], vulnerable = [] } = target.sheet;
  const defences = {
    resists: [...resists, ...harm.resists, ...(more.resists ?? [])],
    immune: [...immune],
    vulnerable: [...vulnerable],
  };
  for (const { standing } of target.effects) {
    for (const rule of standing) {
      const { source, share, reduce } = rule;
      if (!(rule.resists || rule.immune || rule.vulnerable || reduce || share !== undefined)) continue;
      if (!applies(rule.when, { ...occasion.moment, damageTypes: typesIn(harm) }, target)) continue;
      for (const key of ["resists", "immune", "vulnerable"] as const) defences[key].push(...(rule[key] ?? []));
      if (reduce && !cuts.some((cut) => cut.source === source && cut.less))
        cuts.push({ source, less: Math.max(numberFor(reduce, target.sheet, resolver.rules), 0) });
      // A rescuer made no save of their own.
      if (share !== undefined && !harm.redirected && !cuts.some((cut) => cut.source === source && !cut.less))
        cuts.push({ source, share });
    }
  }
  return taking(cuts, (type) => (harm.prevented ? "prevented" : responseTo(type, harm, defences)));
}

/** Each part as its target would take it now. */
export function partsTaken(resolver: Resolver, occasion: Occasion, harm: Harm, more?: Changes): DamageReport[] {
  return harm.final ?? takerOf(resolver, occasion, harm, more).take(harm.parts);
}

export function totalOf(parts: readonly DamageReport[]): number {
  return parts.reduce((sum, { amount }) => sum + amount, 0);
}

function tell(resolver: Resolver, { check, moment, result }: Occasion, harm: Harm): void {
  const { id, parts, magical } = harm;
  const { id: of, seq: began } = resolver.resolution;
  resolver.record({
    type: "damage-rolled",
    id,
    of,
    began,
    // It is told under the name of whoever deals it, who made no save.
    check: check && { id: check.id, title: (moment.traits?.kind === "save" && result?.doing.name) || check.title },
    from: resolver.has(harm.from) ? resolver.who(harm.from) : null,
    to: resolver.has(harm.to) ? resolver.who(harm.to) : null,
    parts,
    magical,
    lands: !check || Boolean(moment.outcome),
    secret: check?.secret ?? false,
  });
}

/** Damage of one type is added up before it is halved. Given `taken`, only the total after that can matter. */
export function rollDamage(
  resolver: Resolver,
  id: Id,
  all: readonly DamagePlan[],
  by: Id | null,
  taken?: (part: DamageReport) => number,
): DamageReport[] {
  if (resolver.pickDamage) return resolver.pickDamage(all, taken);
  const parts: DamageReport[] = [];
  for (const { dice, type, critical } of all) {
    const purpose = `${critical ? "critical " : ""}${type ?? "damage"}`;
    const { notation, faces, typed, total } = resolver.roll(id, purpose, dice, by, "damage");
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
  return parts;
}

/** Whether an offer that is taken unasked could still change what each type comes to. */
function mayBeAnswered(resolver: Resolver, { involved }: Occasion, { to, from }: Harm): boolean {
  return participantsIn(resolver, involved, [to, from], ["before-damage"]).some(({ effects }) =>
    effects.some(
      ({ name, rules: [rule] }) =>
        rule.kind === "offer" && rule.window === "before-damage" && (rule.automatic || named(involved.wanted, name)),
    ),
  );
}

/** Whether a step adds to damage, or rolls it, for someone who has since left the game. */
export function hasLostTarget(resolver: Resolver, step: Step | undefined): boolean {
  const harm =
    step?.do === "roll-damage" ? step.harm : step?.do === "window" && step.window === "hit" && step.occasion.harm;
  return Boolean(harm && harm.to !== null && !resolver.has(harm.to));
}

export function rollDamageStep(resolver: Resolver, step: DamageStep): Step[] {
  const { id, occasion, harm: planned } = step;
  if (hasLostTarget(resolver, step)) return occasion.check ? consequencesOf(resolver, occasion, occasion.check) : [];
  const taker = takerOf(resolver, occasion, planned);
  const taken = resolver.pickDamage && !mayBeAnswered(resolver, occasion, planned) ? taker.taken : undefined;
  const parts =
    planned.parts.length > 0 ? planned.parts : rollDamage(resolver, id, diceIn(planned, occasion), planned.from, taken);
  const harm = { ...planned, parts: taker.take(parts) };
  tell(resolver, occasion, harm);
  const rolled = { ...occasion, harm };
  return occasion.check ? consequencesOf(resolver, rolled, occasion.check) : [windowStep(id, "before-damage", rolled)];
}

/** How much damage brings someone to 0; nothing if they are there already, or it is not known. */
export function damageToDrop(resolver: Resolver, who: Id | null): number | undefined {
  const character = resolver.has(who) && !resolver.isGuest(who) ? resolver.character(who) : undefined;
  const hp = (character && trackedHp(character, resolver.world)) ?? 0;
  return hp > 0 ? hp + (character?.tempHp ?? 0) : undefined;
}

export function wouldDrop(resolver: Resolver, occasion: Occasion, harm: Harm): boolean {
  const needed = damageToDrop(resolver, harm.to);
  return needed !== undefined && totalOf(partsTaken(resolver, occasion, harm)) >= needed;
}

export function dealDamageStep(resolver: Resolver, { id, occasion, harm: told }: DamageStep): Step[] {
  const { to, from, drain } = told;
  if (!resolver.has(to)) return [];
  const result = told.prevented ? [] : resultSteps(id, occasion, to);
  // A guest keeps nothing, so only an offer could have changed what was told.
  if (told.parts.length === 0 || (resolver.isGuest(to) && told.resists.length === 0 && !told.prevented && !told.cuts))
    return result;
  const harm = { ...told, parts: partsTaken(resolver, occasion, told) };
  const differs = ({ defence, amount }: DamageReport, place: number): boolean =>
    defence !== told.parts[place]?.defence || amount !== told.parts[place]?.amount;
  if (harm.redirected || harm.parts.some(differs)) tell(resolver, occasion, harm);
  if (harm.prevented || resolver.isGuest(to)) return result;
  const amount = totalOf(harm.parts);
  const dying = (trackedHp(resolver.character(to), resolver.world) ?? 1) <= 0;
  const excess = Math.max(amount - (damageToDrop(resolver, to) ?? (dying ? 0 : amount)), 0);
  const dropped = wound(resolver, to, amount, harm.stayAt);
  if (drain && resolver.has(from) && !resolver.isGuest(from)) restore(resolver, from, Math.floor(amount * drain));
  const dealt = { ...occasion, harm, moment: { ...occasion.moment, dying, excess }, result: undefined };
  return [
    windowStep(id, "damaged", dealt),
    ...(dropped ? [false, true].map((others) => ({ ...windowStep(id, "dropped", dealt), others })) : []),
    ...(amount > 0 ? upkeepSteps(resolver, id, to, "damaged", amount, occasion.depth) : []),
    ...result,
  ];
}
