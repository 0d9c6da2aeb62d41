import { refuse } from "../../base/error.ts";
import { idFrom } from "../../base/hash.ts";
import { named } from "../../base/names.ts";
import { withDice } from "../../check/planning/attack.ts";
import { standingFor } from "../../check/planning/standing.ts";
import { weaponNamed } from "../../check/planning/subject.ts";
import { spellSaveDc } from "../../check/planning/target.ts";
import { NOBODY } from "../../check/scene.ts";
import { folded } from "../../dice/fold.ts";
import { NO_CHECK } from "../../rules/conditions.ts";
import { innateEffects, lookup } from "../../rules/lookup.ts";
import { abilityModifier, castingAbility, isPlayers, numberFor, withHoldersNumbers } from "../../rules/numbers.ts";
import type { Deed } from "../../rules/operations.ts";
import type { Sheet } from "../../rules/sheet.ts";
import { canAct, isDown } from "../character.ts";
import { isPrompted } from "../choices.ts";
import { rollDamage } from "../damage.ts";
import { itemsOf } from "../gear.ts";
import { damagePlans, harmOf } from "../harm.ts";
import { participantIn } from "../participants.ts";
import { useOf } from "../reach.ts";
import type { Resolver } from "../resolver.ts";
import { asTheyStand } from "../situation.ts";
import {
  type ActStep,
  actStep,
  type Call,
  checkStep,
  type Doing,
  type Id,
  resultSteps,
  type Step,
  type Use,
} from "../steps.ts";

/* A1, A2: an action's deed, target by target. */

export function isAttack({ attack, toHit, attacks }: Deed): boolean {
  return attack !== undefined || toHit !== undefined || attacks !== undefined;
}

export function makerOf(resolver: Resolver, { by }: Use): Sheet {
  return resolver.lookUp(by)?.sheet ?? NOBODY;
}

export function countIn(resolver: Resolver, doing: Doing, formula: number | string): number {
  return numberFor(formula, makerOf(resolver, doing), resolver.rules, doing.numbers);
}

function propertiesOf({ spell = [], deed }: Doing): string[] {
  return [...spell, ...damagePlans(deed.damage).flatMap(({ type }) => type ?? [])];
}

function withEachPart(damage: string, change: (dice: string, place: number) => string): string {
  return damagePlans(damage)
    .map(({ dice, type }, place) => `${change(dice, place)} ${type ?? "damage"}`)
    .join(" + ");
}

/** What its maker's features add to it, such as Disciple of Life. What they add once goes to the first of several attacks. */
function empowered(resolver: Resolver, doing: Doing, isFirst = true): Deed {
  const { by, name, spell, numbers, deed, said } = doing;
  if (!resolver.has(by) || said.depth !== undefined) return deed;
  const involved = { ...said, who: by, vs: null, lent: said.lent.filter((each) => "effect" in each) };
  const maker = participantIn(resolver, involved, by);
  const traits = {
    kind: isAttack(deed) ? ("attack" as const) : ("save" as const),
    name,
    ability: null,
    proficient: true,
    ranged: deed.attack === "ranged",
    spell: spell !== undefined,
    properties: propertiesOf(doing),
  };
  let { damage, heal, half } = deed;
  for (const { rule } of standingFor(maker, traits, { against: undefined, participants: [maker] })) {
    const own = (formula: string): string => withHoldersNumbers(formula, maker.sheet, resolver.rules, numbers);
    const changed = (dice: string, formula: string): string =>
      /^\d*d\d/.test(dice) ? withDice(dice, formula, maker.sheet, resolver.rules) : dice;
    const { actionDice, power, healingDice } = rule;
    if (actionDice && damage && !isAttack(deed)) damage = withEachPart(damage, (dice) => changed(dice, actionDice));
    if (power && damage && isFirst)
      damage = withEachPart(damage, (dice, place) => (place === 0 ? `${dice} + (${own(power)})` : dice));
    if (healingDice && heal) heal = changed(folded(heal), healingDice);
    if (rule.healing && heal) heal = `${heal} + (${own(rule.healing)})`;
    if (rule.halfAnyway && damage && (deed.save || isAttack(deed))) half = true;
  }
  return { ...deed, damage, heal, half };
}

/** With every number written in, so that nothing later needs its maker's sheet. */
export function filledIn(resolver: Resolver, doing: Doing): Doing {
  const maker = makerOf(resolver, doing);
  const deed: Deed = JSON.parse(withHoldersNumbers(JSON.stringify(doing.deed), maker, resolver.rules, doing.numbers));
  const dc =
    deed.dc === undefined
      ? (doing.numbers.dc ?? (maker === NOBODY ? resolver.rules.dc.default : spellSaveDc(maker, resolver.rules)))
      : countIn(resolver, doing, deed.dc);
  if (deed.save && dc === undefined)
    refuse(
      "rule",
      maker === NOBODY
        ? `Give the DC of ${doing.name}.`
        : `${maker.name} has no spell save DC for ${doing.name}. Give the sheet a spellcasting ability.`,
    );
  const ability = castingAbility(maker, resolver.rules);
  const numbers = {
    ...doing.numbers,
    ...(dc !== undefined && deed.dc === undefined && { dc }),
    ...(ability && { spell: abilityModifier(maker, ability) }),
  };
  return { ...doing, numbers, deed: { ...deed, dc } };
}

/** What each of its goes is: a weapon or an action of the sheet's by name, or else the deed itself. */
export function goesOf(resolver: Resolver, doing: Doing): (string | undefined)[] {
  const { attacks = [undefined], times = 1 } = doing.deed;
  return Array.from({ length: Math.min(Math.max(countIn(resolver, doing, times), 1), 50) }, () => attacks).flat();
}

/** An attack of a multiattack that is one of the sheet's actions, and no weapon. */
export function partOf(resolver: Resolver, doing: Doing, name: string | undefined): Doing | undefined {
  const maker = makerOf(resolver, doing);
  const character = name === undefined || weaponNamed(maker, name) ? undefined : resolver.lookUp(doing.by);
  const effect =
    character && named(asTheyStand(innateEffects(resolver.rules)(maker), character, resolver.world), name ?? "");
  return (
    effect?.written.act && {
      ...useOf(effect, doing.by, {}),
      deed: effect.written.act,
      said: doing.said,
      text: effect.text || undefined,
    }
  );
}

/** The check that one go at one target calls for, if it calls for one. */
export function callIn(resolver: Resolver, doing: Doing, target: Id, weapon?: string): Call | undefined {
  const { name, by, spell, deed, said } = doing;
  const magical = deed.magical ?? spell !== undefined;
  const maker = makerOf(resolver, doing);
  if (deed.save) {
    const source = resolver.has(by) ? `${maker.name}'s ${name}, DC` : "";
    const given = [...(deed.effect ?? []), ...(deed.does ?? []).flatMap(({ grant }) => grant ?? [])];
    const included = given.flatMap((each) => lookup(resolver.rules).effects.find(each)?.written.includes ?? []);
    const against = [...given, ...included, ...damagePlans(deed.damage).flatMap(({ type }) => type ?? [])];
    const action = {
      dc: { value: Number(deed.dc), source },
      traits: { spell: spell !== undefined, magical, half: deed.half ?? false, against, properties: spell },
    };
    const ask = { ...said.ask, defend: undefined, check: `${deed.save} save`, action };
    return {
      ...said,
      byPlayer: undefined,
      who: target,
      vs: resolver.has(by) && by !== target ? by : null,
      ask,
      doing,
      target,
      prompted: isPrompted(resolver, target),
    };
  }
  if (!deed.check && !isAttack(deed)) return undefined;
  const who = resolver.has(by) ? by : refuse("rule", `${name} is rolled by someone. Say who takes it.`);
  if (deed.check)
    return {
      ...said,
      who,
      vs: null,
      ask: { ...said.ask, check: deed.check, action: { dc: { value: Number(deed.dc), source: "" } } },
      doing,
      target,
    };
  if (weapon !== undefined) return { ...said, who, vs: target, ask: { ...said.ask, check: weapon }, chained: true };
  const { toHit, damage, attack } = deed;
  const own = {
    name,
    toHit,
    damage,
    magical,
    ranged: attack === "ranged",
    spell: spell !== undefined || toHit === undefined,
    properties: propertiesOf(doing),
  };
  return {
    ...said,
    who,
    vs: target,
    ask: { ...said.ask, check: name, action: { weapon: own } },
    doing,
    target,
    chained: true,
  };
}

/** A2: a save's damage, and any healing, is rolled once for everyone. */
function rolledOnce(resolver: Resolver, id: Id, doing: Doing): Doing {
  const { by, deed } = doing;
  const shared = deed.damage && !isAttack(deed) && deed.times === undefined;
  const parts = shared ? rollDamage(resolver, id, damagePlans(deed.damage), by) : undefined;
  return {
    ...doing,
    parts,
    healing: deed.heal ? resolver.roll(id, "healing", folded(deed.heal), by, "healing") : undefined,
  };
}

/** With no roll to make, it simply happens. */
export function unrolled(id: Id, doing: Doing, to: Id): Step[] {
  const { allies, foes, lent, wanted, confirmed, depth = 0 } = doing.said;
  const involved = { who: to, vs: doing.by === to ? null : doing.by, allies, foes, lent, wanted, confirmed };
  const occasion = { involved, moment: NO_CHECK, check: null, harm: null, depth, result: { doing, to, hit: true } };
  const harm = harmOf(id, doing, to);
  return doing.deed.damage ? [{ do: "roll-damage", id: harm.id, harm, occasion }] : resultSteps(id, occasion);
}

/** An earlier attack of the action may have destroyed it. */
function isBroken(resolver: Resolver, { by }: Doing, weapon: string): boolean {
  const maker = resolver.lookUp(by);
  const item = maker && named(itemsOf(maker), weaponNamed(maker.sheet, weapon)?.name ?? weapon);
  return item?.kind === "weapon" && item.left === 0;
}

/** At the table one tap makes every attack, so nobody could stop those that would finish a fallen character off. */
function isSpared({ resolution, world }: Resolver, { targets, next }: ActStep): boolean {
  const target = world.characters[targets[next] ?? ""];
  const isAgain = targets.indexOf(targets[next] ?? "") < next;
  return (
    resolution.asking === "late" && isAgain && target !== undefined && isPlayers(target.sheet) && isDown(target, world)
  );
}

export function runAct(resolver: Resolver, step: ActStep): Step[] {
  const { id, targets, next } = step;
  const plain = next === 0 ? filledIn(resolver, step.doing) : step.doing;
  const doing = next === 0 ? rolledOnce(resolver, id, { ...plain, deed: empowered(resolver, plain) }) : plain;
  const target = targets[next];
  const goes = goesOf(resolver, doing);
  const attacks = isAttack(doing.deed);
  if (
    target === undefined ||
    (attacks && !(resolver.has(doing.by) && (next === 0 || canAct(resolver.character(doing.by), resolver.world))))
  )
    return [];
  const later =
    next > 0 || doing.deed.times === undefined
      ? doing
      : { ...doing, deed: { ...doing.deed, damage: empowered(resolver, plain, false).damage } };
  const rest = next + 1 < targets.length ? [{ ...step, doing: later, next: next + 1 }] : [];
  if (!resolver.has(target)) return rest;
  const [own, weapon] = [idFrom(id, next), goes[next % goes.length]];
  if (next > 0 && weapon !== undefined && isBroken(resolver, doing, weapon)) {
    if (doing.by !== null) resolver.record({ type: "unused", who: resolver.who(doing.by), name: weapon });
    return rest;
  }
  if (weapon !== undefined && isSpared(resolver, step) && doing.by !== null) {
    const text = `Not made, since ${resolver.name(target)} is down. It can be made by itself, at anyone.`;
    resolver.record({ type: "reminded", who: resolver.who(doing.by), name: weapon, text });
    return rest;
  }
  const part = partOf(resolver, doing, weapon);
  const call = part ? undefined : callIn(resolver, doing, target, weapon);
  if (call && next > 0) call.later = true;
  const queue = part ? [actStep(own, part, [target])] : call ? [checkStep(own, call)] : unrolled(own, doing, target);
  // At the table everyone saves at once. Attacks, and whatever is asked aloud, come one after another.
  const atOnce = !attacks && resolver.resolution.asking !== "all";
  return atOnce ? [{ do: "begin", id: own, queue }, ...rest] : [{ do: "begin", id: own, queue: [...queue, ...rest] }];
}
