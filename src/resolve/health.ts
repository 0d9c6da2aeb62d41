import type { Thrown } from "../check/run.ts";
import type { Outcome } from "../rules/conditions.ts";
import { isImmune, lookup } from "../rules/lookup.ts";
import { isPlayers, numberFor } from "../rules/numbers.ts";
import { situated } from "../rules/references.ts";
import { canAct, fightsOn, hidesDeathSaves, isDown, makesDeathSaves, maxHp, trackedHp } from "./character.ts";
import type { Resolver } from "./resolver.ts";
import { comeRound } from "./rising.ts";
import { situationOf } from "./situation.ts";
import type { Id } from "./steps.ts";
import type { Character, World } from "./world.ts";

/* Hit points, death and exhaustion, as in SRD 5.1. */

export function forbidDead(resolver: Resolver, who: Id): void {
  if (resolver.character(who).dead)
    resolver.forbid("rule", `${resolver.name(who)} is dead. The GM can undo that, or set their hit points.`);
}

export function forbidHelpless(resolver: Resolver, who: Id): void {
  forbidDead(resolver, who);
  if (!canAct(resolver.character(who), resolver.world))
    resolver.forbid("rule", `${resolver.name(who)} is down or incapacitated, and cannot act.`);
}

export function die(resolver: Resolver, who: Id, cause: "outright" | "wounds" | "exhaustion" | null): void {
  if (!resolver.character(who).dead) resolver.record({ type: "died", who: resolver.who(who), cause });
}

/** How much damage, beyond what brings someone to 0, kills them. */
export function killsOutright({ rules, world }: Resolver, character: Character): number {
  const { outright } = rules.dying;
  if (outright === undefined) return maxHp(character, rules);
  return numberFor(situated(outright, situationOf(character, world), rules), character.sheet, rules);
}

/** Takes damage that has been worked out. Says whether it dropped them. */
export function wound(resolver: Resolver, who: Id, dealt: number, stayAt: number | null): boolean {
  const { world, rules } = resolver;
  const character = resolver.character(who);
  const before = character.dead ? null : trackedHp(character, world);
  const max = maxHp(character, rules);
  const unstoppable = fightsOn(character, rules);
  const absorbed = before === null ? 0 : Math.min(character.tempHp ?? 0, dealt);
  const amount = dealt - absorbed;
  const stayed = stayAt !== null && before !== null && before > 0 && amount >= before;
  const hp =
    before === null ? null : stayed ? Math.min(stayAt, before) : Math.max(before - amount, unstoppable ? -max : 0);
  resolver.record({
    type: "damaged",
    who: resolver.who(who),
    amount: dealt,
    hp,
    max,
    stayed,
    absorbed: absorbed || undefined,
  });
  if (before === null || stayed) return false;
  const dropped = !isDown(character, world) && isDown(resolver.character(who), world);
  const isMortal = rules.dying.outright === undefined ? makesDeathSaves(character, rules) : isPlayers(character.sheet);
  if (isMortal && !unstoppable && amount - before >= killsOutright(resolver, character)) die(resolver, who, "outright");
  else if (dropped) resolver.record({ type: "fell", who: resolver.who(who) });
  return dropped;
}

export function setDeathSaves(resolver: Resolver, who: Id, successes = 0, failures = 0, stable = false): void {
  const was = resolver.character(who);
  if (was.deathSuccesses === successes && was.deathFailures === failures && was.stable === stable) return;
  const needed = resolver.rules.dying.saves;
  const secret = (!stable && hidesDeathSaves(was, resolver.world)) || undefined;
  resolver.record({ type: "death-saves", who: resolver.who(who), successes, failures, stable, needed, secret });
  if (was.wakes !== undefined) resolver.record({ type: "waking-set", who: resolver.who(who), clock: null });
}

/** K10: three failures are not forgotten while death waits for the minute to end. */
function isDoomed(resolver: Resolver, who: Id): boolean {
  return resolver.character(who).deathFailures >= resolver.rules.dying.saves;
}

export function dieIfDoomed(resolver: Resolver, who: Id): void {
  if (isDoomed(resolver, who) && !fightsOn(resolver.character(who), resolver.rules)) die(resolver, who, "wounds");
}

export function countDeathSave(resolver: Resolver, who: Id, outcome: Outcome): void {
  const character = resolver.character(who);
  const { deathSuccesses: successes, deathFailures: failures, stable, dead } = character;
  const { saves } = resolver.rules.dying;
  if (dead || (trackedHp(character, resolver.world) ?? 1) > 0) return;
  if (outcome === "failure") {
    setDeathSaves(resolver, who, successes, Math.min(failures + 1, saves));
    dieIfDoomed(resolver, who);
  } else if (stable || (successes + 1 >= saves && !isDoomed(resolver, who))) stabilise(resolver, who);
  else setDeathSaves(resolver, who, Math.min(successes + 1, saves), failures);
}

export function regain(resolver: Resolver, who: Id, amount: number, dice: Thrown | null = null): void {
  const character = resolver.character(who);
  if (character.dead) {
    resolver.record({ type: "unhealed", who: resolver.who(who) });
    return;
  }
  const before = trackedHp(character, resolver.world);
  const max = maxHp(character, resolver.rules);
  const hp = before === null ? null : Math.min(before + Math.max(amount, 0), max);
  const healed = hp === null || before === null ? Math.max(amount, 0) : hp - before;
  resolver.record({ type: "healed", who: resolver.who(who), amount: healed, hp, max, dice });
  if (hp !== null && hp > 0 && !isDoomed(resolver, who)) setDeathSaves(resolver, who, 0, failuresKept(resolver, who));
}

/** Healing, after which someone who was down comes round. */
export function restore(resolver: Resolver, who: Id, amount: number, dice: Thrown | null = null): void {
  const character = resolver.character(who);
  regain(resolver, who, amount, dice);
  const { effect } = resolver.rules.dying;
  if (effect && isDown(character, resolver.world) && !isDown(resolver.character(who), resolver.world))
    comeRound(resolver, who, lookup(resolver.rules).effects.get(effect));
}

/** A3: they do not add up. With hit points on paper, the table is only told the number. */
export function giveTempHp(resolver: Resolver, who: Id, offered: number): void {
  const character = resolver.character(who);
  const amount = trackedHp(character, resolver.world) === null ? 0 : Math.max(character.tempHp ?? 0, offered);
  resolver.record({ type: "temp-hp-set", who: resolver.who(who), amount, offered: Math.max(offered, 0) });
}

/** With hit points on paper, the table's word is taken for it. */
export function canBeStabilised(character: Character, world: World): boolean {
  return !character.dead && !character.stable && (trackedHp(character, world) ?? 0) <= 0;
}

export function stabilise(resolver: Resolver, who: Id): void {
  setDeathSaves(resolver, who, 0, failuresKept(resolver, who), true);
}

function failuresKept(resolver: Resolver, who: Id): number {
  return resolver.rules.dying.failuresUntil ? resolver.character(who).deathFailures : 0;
}

/** Someone who makes no death saves may be dead at 0 hit points: that is the GM's to say. */
export function isLifeless(character: Character, world: World): boolean {
  const hp = trackedHp(character, world);
  return character.dead || hp === null || (hp <= 0 && !makesDeathSaves(character, world.rules));
}

export function raise(resolver: Resolver, who: Id, hp: number): void {
  if (resolver.character(who).dead) resolver.record({ type: "revived", who: resolver.who(who) });
  exhaust(resolver, who, Math.min(resolver.rules.exhaustion.death - 1 - resolver.character(who).exhaustion, 0));
  setDeathSaves(resolver, who);
  if (resolver.character(who).hp !== null)
    setHp(resolver, who, Math.min(hp, maxHp(resolver.character(who), resolver.rules)));
}

export function setHp(resolver: Resolver, who: Id, hp: number | null): void {
  resolver.record({ type: "hp-set", who: resolver.who(who), hp, max: maxHp(resolver.character(who), resolver.rules) });
}

/** Keeps hit points within what the character's sheet and effects now allow. */
export function capHp(resolver: Resolver, who: Id): void {
  const character = resolver.character(who);
  if (character.hp === null) return;
  const max = maxHp(character, resolver.rules);
  const hp = Math.max(Math.min(character.hp, max), fightsOn(character, resolver.rules) ? -max : 0);
  if (hp !== character.hp) setHp(resolver, who, hp);
}

export function exhaust(resolver: Resolver, who: Id, levels: number): void {
  const { sheet, exhaustion } = resolver.character(who);
  const { death } = resolver.rules.exhaustion;
  const level = Math.min(Math.max(exhaustion + levels, 0), death);
  if (levels > 0 && isImmune(sheet, "exhaustion"))
    resolver.record({ type: "immune", who: resolver.who(who), to: "exhaustion" });
  else if (level !== exhaustion) {
    resolver.record({ type: "exhausted", who: resolver.who(who), level });
    capHp(resolver, who);
    if (level === death) die(resolver, who, "exhaustion");
  }
}
