import { nameKey, sameName } from "../base/names.ts";
import { counted } from "../base/text.ts";
import { folded } from "../dice/fold.ts";
import { roll } from "../dice/roll.ts";
import { DEATH_SAVE } from "../rules/conditions.ts";
import { lookup } from "../rules/lookup.ts";
import { hitDiceOf, isPlayers, withHoldersNumbers } from "../rules/numbers.ts";
import { OPERATION_NAMES, type OperationName, type OperationValues } from "../rules/operations.ts";
import { HIT_DICE } from "../rules/pools.ts";
import { situated } from "../rules/references.ts";
import { dieOf, rowAt } from "../rules/tables.ts";
import { makesDeathSaves, maxHp, trackedHp } from "./character.ts";
import { choose } from "./choices.ts";
import { plainDamage } from "./damage.ts";
import { endNamed, grant } from "./durations.ts";
import { intact, leftWith } from "./gear.ts";
import {
  canBeStabilised,
  countDeathSave,
  die,
  exhaust,
  giveTempHp,
  isLifeless,
  raise,
  regain,
  restore,
  stabilise,
} from "./health.ts";
import { spendHitDice } from "./hit-dice.ts";
import { gain, holding, poolOf } from "./pools.ts";
import type { Resolver } from "./resolver.ts";
import { situationOf } from "./situation.ts";
import {
  actStep,
  DEEPEST,
  type Id,
  involving,
  isOnlyTold,
  type OperationStep,
  operationSteps,
  recipientOf,
  type Step,
  unsaid,
} from "./steps.ts";

/* What each operation of rules/operations.ts does. */

/** An operation at work on `who`. */
interface Work extends OperationStep {
  resolver: Resolver;
  who: Id;
}

interface Behaviour<Value> {
  /** Draw every die and make every choice before recording anything: a step that waits is run again. */
  run(value: Value, work: Work): Step | Step[] | undefined;
  /** Why it could do nothing now. An offer with such an operation is not made, and an action is refused. */
  obstacle?(value: Value, work: Work): string | undefined;
}

function filledIn(notation: string, { resolver, holder, other }: Work): string {
  if (!notation.includes("@")) return notation;
  const { rules, world } = resolver;
  const character = resolver.character(holder);
  const known = situated(notation, situationOf(character, world, resolver.lookUp(other)), rules);
  return withHoldersNumbers(known, character.sheet, rules);
}

function rolled(notation: string, work: Work): ReturnType<Resolver["roll"]> {
  return work.resolver.roll(work.id, "amount", folded(filledIn(notation, work)), work.holder, work.source);
}

function bringUp(hp: number | string, work: Work, heal: typeof regain): void {
  const { resolver, who } = work;
  const before = trackedHp(resolver.character(who), resolver.world);
  if (before !== null && before <= 0) heal(resolver, who, rolled(`${hp}`, work).total - before);
}

function amountIn(amount: number | string, work: Work): number {
  return typeof amount === "number" ? amount : rolled(amount, work).total;
}

/** Every die is rolled before any pool is changed. */
function amountsIn(amounts: Record<string, number | string>, work: Work): [key: string, amount: number][] {
  return Object.entries(amounts).map(([pool, amount]) => [nameKey(pool), Math.max(amountIn(amount, work), 0)]);
}

function limitOf(formula: string, work: Work): number {
  return Math.floor(roll(filledIn(formula, work)).total);
}

function wearDown(kind: OperationValues["wear"], points: number, { resolver, who, weapon }: Work): undefined {
  const item = intact(resolver.character(who), kind, weapon);
  if (item) resolver.record({ type: "worn", who: resolver.who(who), ...leftWith(item, item.left - points) });
}

function missingHp({ resolver, who }: Work): number {
  const character = resolver.character(who);
  const hp = trackedHp(character, resolver.world);
  return hp === null ? Number.POSITIVE_INFINITY : maxHp(character, resolver.rules) - hp;
}

const hitDice: Behaviour<string> = {
  obstacle(most, work) {
    const { resolver, who, hitDice: count = 1 } = work;
    const [name, pool] = [resolver.name(who), poolOf(resolver.character(who), HIT_DICE, resolver.world)];
    if (missingHp(work) <= 0) return `${name} is already at full hit points.`;
    if (!pool) return Number.isFinite(missingHp(work)) ? `${name} has no hit dice on the sheet.` : undefined;
    if (count > pool.left) return `${name} has ${counted(pool.left, "hit die", "hit dice")} left.`;
    const limit = limitOf(most, work);
    return count > limit ? `${name} can spend at most ${counted(limit, "hit die", "hit dice")} this way.` : undefined;
  },
  /** With no count given, they are rolled one at a time until the character is whole. */
  run(most, work) {
    const { resolver, who, id, hitDice: count } = work;
    const { sheet } = resolver.character(who);
    const pool = poolOf(resolver.character(who), HIT_DICE, resolver.world);
    if (!pool) return;
    const left = hitDiceOf(sheet).slice(pool.max - pool.left);
    const enough = count === undefined ? missingHp(work) : Number.POSITIVE_INFINITY;
    spendHitDice(resolver, id, who, left.slice(0, count ?? limitOf(most, work)), enough);
  },
};

/** K12: the dice say how many can come, and the player picks who. */
const carry: Behaviour<string> = {
  run(dice, work) {
    const { resolver, who, id, companions = [] } = work;
    const room = rolled(dice, work).total;
    const side = isPlayers(resolver.character(who).sheet);
    const questions = Object.entries(resolver.world.characters)
      .filter(([other, { sheet, offstage }]) => other !== who && !offstage && isPlayers(sheet) === side)
      .filter(([other]) => !companions.includes(other))
      .map(([offer]) => ({ about: "companion" as const, offer, die: -1, holder: who, name: "companion", text: "" }));
    const candidates = questions.map((question) => ({ question }));
    const full = companions.length >= room || questions.length === 0;
    const verdict = full ? undefined : choose(resolver, id, questions, () => candidates, `${companions.length}`);
    const { resolver: _resolver, who: _who, ...step } = work;
    if (verdict && "take" in verdict) return { ...step, companions: [...companions, verdict.take.offer] };
    const taken = companions.slice(0, room).filter((other) => resolver.has(other));
    const along = taken.map((other) => resolver.who(other));
    resolver.record({ type: "carried", who: resolver.who(who), room, companions: along });
    return undefined;
  },
};

/** The entry is for whoever rolls, as if it were a rule of their own. */
const table: Behaviour<string> = {
  run(name, work) {
    const { resolver, id, who, holder, other, weapon, depth, giver } = work;
    const found = lookup(resolver.rules).tables.find(name);
    if (!found) return;
    if (depth > DEEPEST) return void resolver.record({ type: "triggers-stopped", depth: DEEPEST });
    const context = { source: found.name, holder: who, other: who === holder ? other : holder, weapon, giver };
    const dice = rolled(dieOf(found.value), { ...work, ...context });
    const { text = "", does = [] } = rowAt(found.value, dice.total) ?? {};
    resolver.record({ type: "table-rolled", id, who: resolver.who(who), table: found.name, dice, text });
    return operationSteps(id, does, { ...context, depth: depth + 1 });
  },
};

const BEHAVIOURS: { [Name in OperationName]: Behaviour<OperationValues[Name]> } = {
  damage: {
    run: (damage, work) =>
      plainDamage(work.id, involving(work.who), filledIn(damage, work), { depth: work.depth, from: work.holder }),
  },
  heal: {
    run(amount, work) {
      const thrown = rolled(amount, work);
      restore(work.resolver, work.who, thrown.total, thrown.faces.length > 0 ? thrown : null);
    },
  },
  temp: { run: (amount, work) => void giveTempHp(work.resolver, work.who, rolled(amount, work).total) },
  revive: { run: (hp, work) => void bringUp(hp, work, restore) },
  stayUp: { run: (hp, work) => void bringUp(hp, work, regain) },
  stabilise: {
    obstacle: (_, { resolver, who }) =>
      canBeStabilised(resolver.character(who), resolver.world) ? undefined : `${resolver.name(who)} is not dying.`,
    run(yes, { resolver, who }) {
      if (yes && canBeStabilised(resolver.character(who), resolver.world)) stabilise(resolver, who);
    },
  },
  raise: {
    obstacle: (_, { resolver, who }) =>
      isLifeless(resolver.character(who), resolver.world) ? undefined : `${resolver.name(who)} is not dead.`,
    run(hp, { resolver, who }) {
      if (isLifeless(resolver.character(who), resolver.world)) raise(resolver, who, hp);
    },
  },
  act: {
    run(deed, work) {
      const { id, who, holder, giver, source, use, depth } = work;
      const by = who === holder ? (giver ?? null) : holder;
      const doing = {
        name: source,
        numbers: {},
        ...use,
        by,
        deed: JSON.parse(filledIn(JSON.stringify(deed), work)),
        said: unsaid(depth),
      };
      return actStep(id, doing, [who]);
    },
  },
  narrow: {
    run(name, { resolver, who, weapon: skill }) {
      for (const given of resolver.character(who).effects) {
        if (skill && !given.spell && !given.skill && sameName(given.name, name))
          resolver.record({ type: "effect-gained", who: resolver.who(who), effect: { ...given, skill }, rounds: null });
      }
    },
  },
  deathSave: {
    run(outcome, { resolver, who, weapon: check }) {
      const character = resolver.character(who);
      const begun = character.deathSuccesses + character.deathFailures > 0;
      // A secret save may be revealed only once its maker is stable. A monster has a count only if the GM rolls for it.
      const counts = check === DEATH_SAVE ? !character.stable : begun || makesDeathSaves(character, resolver.rules);
      if (counts) countDeathSave(resolver, who, outcome);
    },
  },
  kill: { run: (yes, { resolver, who }) => void (yes && die(resolver, who, null)) },
  tell: {
    run: (text, { resolver, who, source: name }) =>
      void resolver.record({ type: "reminded", who: resolver.who(who), name, text, aloud: true }),
  },
  exhaustion: { run: (levels, work) => void exhaust(work.resolver, work.who, amountIn(levels, work)) },
  grant: {
    run(name, work) {
      const { resolver, who, holder, operation, use } = work;
      const { rounds, until, amount } = operation;
      const effect = lookup(resolver.rules).effects.find(name);
      const numbers = { ...use?.numbers, ...(amount && { amount: rolled(amount, work).total }) };
      const by = use ? (use.by ?? undefined) : holder;
      if (effect)
        grant(resolver, who, effect, {
          rounds,
          until,
          by,
          numbers: Object.keys(numbers).length > 0 ? numbers : undefined,
        });
    },
  },
  end: { run: (name, { resolver, who }) => void endNamed(resolver, who, name) },
  gain: {
    run(amounts, work) {
      for (const [pool, amount] of amountsIn(amounts, work))
        if (amount > 0) gain(work.resolver, work.who, pool, amount, work.source);
    },
  },
  lose: {
    run(amounts, work) {
      const { resolver, who } = work;
      for (const [key, amount] of amountsIn(amounts, work)) {
        const pool = poolOf(resolver.character(who), key, resolver.world);
        if (pool?.left) resolver.record({ type: "recounted", ...holding(resolver, who, pool, pool.left - amount) });
      }
    },
  },
  wear: { run: (kind, work) => wearDown(kind, work.resolver.rules.durability.wear || 1, work) },
  destroy: {
    run: (kind, work) => wearDown(kind, Number.POSITIVE_INFINITY, work),
    obstacle: (kind, { resolver, who, weapon }) =>
      intact(resolver.character(who), kind, weapon) ? undefined : `${resolver.name(who)} has no ${kind} to sacrifice.`,
  },
  hitDice,
  carry,
  table,
};

function behave<Name extends OperationName, T>(
  name: Name,
  values: Partial<OperationValues>,
  use: <Value>(behaviour: Behaviour<Value>, value: Value) => T,
): T | undefined {
  const value: OperationValues[Name] | undefined = values[name];
  return value === undefined ? undefined : use(BEHAVIOURS[name], value);
}

/** Nothing, if whom it is for has left or is only a guest, of whom nothing is kept. */
function workFor(resolver: Resolver, step: OperationStep): Work | undefined {
  const who = recipientOf(step);
  const there =
    resolver.has(who) && resolver.has(step.holder) && (isOnlyTold(step.operation) || !resolver.isGuest(who));
  return there ? { ...step, resolver, who } : undefined;
}

export function operationStep(resolver: Resolver, step: OperationStep): Step[] {
  const work = workFor(resolver, step);
  return OPERATION_NAMES.flatMap(
    (name) => (work && behave(name, step.operation, (behaviour, value) => behaviour.run(value, work))) ?? [],
  );
}

export function operationObstacle(resolver: Resolver, steps: readonly OperationStep[]): string | undefined {
  const [first] = steps;
  if (first && steps.every((step) => recipientOf(step) === null && (step.operation.act || step.operation.damage)))
    return `There is nobody for ${first.source} to answer.`;
  for (const step of steps) {
    const work = workFor(resolver, step);
    for (const name of OPERATION_NAMES) {
      const cause = work && behave(name, step.operation, (behaviour, value) => behaviour.obstacle?.(value, work));
      if (cause) return cause;
    }
  }
  return undefined;
}
