import { idFrom } from "../../base/hash.ts";
import { concentrationDc } from "../../check/planning/target.ts";
import type { Ask } from "../../check/scene.ts";
import { CONCENTRATION, type Outcome } from "../../rules/conditions.ts";
import type { Effect } from "../../rules/kinds.ts";
import { numberFor } from "../../rules/numbers.ts";
import type { Deed } from "../../rules/operations.ts";
import { isDown } from "../character.ts";
import { isPrompted } from "../choices.ts";
import { endEffects, endingsFor, letGo } from "../durations.ts";
import { idsOf } from "../ids.ts";
import type { Resolver } from "../resolver.ts";
import { isKnown } from "../secrecy.ts";
import { beginning, type Call, type Id, type Step, type UpkeepStep, type Use, unsaid } from "../steps.ts";
import { type Character, CONCENTRATING, type Given, SUSTAINING } from "../world.ts";

/* A6, A7: spells that are kept up, and the saves that end them and other effects. */

export function keptUp({ effects }: Character, name: string): Given | undefined {
  return effects.find((given) => given.spell && given.name === name);
}

export function concentrationOf({ effects }: Character): Given | undefined {
  return effects.find(({ key }) => key === CONCENTRATING);
}

/** Begins to keep a spell up. That ends an earlier casting of it, and any other that takes concentration too. */
export function keepUp(
  resolver: Resolver,
  { name, written }: Effect,
  { by, numbers }: Use,
  deed: Deed,
  choice?: string,
): void {
  if (!resolver.has(by) || resolver.isGuest(by)) return;
  const key = written.concentration ? CONCENTRATING : SUSTAINING;
  endEffects(
    resolver,
    by,
    (given) => given.spell !== undefined && (given.name === name || (given.key === key && key === CONCENTRATING)),
  );
  const rounds =
    deed.rounds === undefined
      ? undefined
      : numberFor(deed.rounds, resolver.character(by).sheet, resolver.rules, numbers);
  const ends = endingsFor(resolver.world, by, rounds ? { rounds } : { until: ["long-rest"] });
  const spell = { slot: numbers.slot ?? 0, binds: deed.effect !== undefined && !written.sustained, choice };
  const effect = { name, seq: resolver.circumstances.seq, ends, uses: null, key, spell };
  resolver.record({ type: "effect-gained", who: resolver.who(by), effect, rounds: rounds ?? null });
}

export function runUpkeep(resolver: Resolver, { id, who, at, damage, depth }: UpkeepStep): Step[] {
  if (!resolver.has(who)) return [];
  if (at === "damaged") endEffects(resolver, who, ({ ends }) => ends.some((ending) => ending.at === at));
  letGo(resolver, who);
  const character = resolver.character(who);
  const save = (key: string, on: Outcome, ask: Ask, hidden?: boolean): Step =>
    beginning(idFrom(id, key), {
      ...unsaid(depth),
      who,
      vs: null,
      ask,
      hidden,
      ends: { key, on },
      prompted: isPrompted(resolver, who),
    });
  const steps: Step[] = [];
  if (at === "damaged" && concentrationOf(character)) {
    const dc = { value: concentrationDc(damage, resolver.rules), source: "" };
    // The DC is half of what they took, which would give a creature's defences away.
    const hidden = !isKnown(false, resolver.who(who)) || undefined;
    steps.push(
      save(CONCENTRATING, "failure", { check: CONCENTRATION, action: { dc, traits: { spell: false } } }, hidden),
    );
  }
  const repeats = new Map(
    character.effects.flatMap(({ key, repeat }) => (key && repeat?.at.includes(at) ? [[key, repeat]] : [])),
  );
  for (const [key, { save: ability, dc, spell, magical, hidden }] of repeats) {
    const against = character.effects.flatMap((given) => (given.key === key ? given.name : []));
    const action = { dc: { value: dc, source: "" }, traits: { spell, magical, against } };
    steps.push(save(key, "success", { check: `${ability} save`, action }, hidden));
  }
  return steps;
}

/** Whether a save that was called for has lost its point while it waited. */
export function isMoot(resolver: Resolver, { who, ends, doing }: Call): boolean {
  const { dead, effects } = resolver.character(who);
  return (dead && Boolean(ends ?? doing)) || (ends !== undefined && !effects.some(({ key }) => key === ends.key));
}

function isAffected({ effects }: Character): boolean {
  return effects.length > 0;
}

/** After a command: whatever it did to a caster, or to the last target of a spell, ends that spell. */
export function settleSpells(resolver: Resolver): void {
  const affected = idsOf(resolver.world.characters, isAffected);
  for (const who of affected) letGo(resolver, who);
  const isKeptUp = ({ by, from = "" }: Given): boolean =>
    resolver.has(by) && keptUp(resolver.character(by), from) !== undefined;
  for (const who of affected) endEffects(resolver, who, (given) => given.held === true && !isKeptUp(given));
  const hasFallen = (id: Id | undefined): boolean =>
    !resolver.has(id) || resolver.character(id).dead || isDown(resolver.character(id), resolver.world);
  for (const who of affected)
    endEffects(
      resolver,
      who,
      ({ ends, by }) => by !== undefined && ends.some(({ at }) => at === "giver-falls") && hasFallen(by),
    );
  const bound = new Set(
    affected.flatMap((who) =>
      resolver.character(who).effects.flatMap(({ held, by, from }) => (held ? `${by} ${from}` : [])),
    ),
  );
  const isSpent = (who: Id, { spell, name, seq }: Given): boolean =>
    spell?.binds === true &&
    !bound.has(`${who} ${name}`) &&
    !resolver.world.waiting.some(
      (each) => each.seq <= seq && JSON.stringify(each.queue).includes(JSON.stringify(name)),
    );
  for (const who of affected) endEffects(resolver, who, (given) => isSpent(who, given));
}
