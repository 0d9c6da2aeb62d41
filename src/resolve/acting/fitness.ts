import { attempt, CheckwrightError, refuse } from "../../base/error.ts";
import { named, sameName } from "../../base/names.ts";
import { counted } from "../../base/text.ts";
import { weaponNamed } from "../../check/planning/subject.ts";
import type { Ask } from "../../check/scene.ts";
import { CONCENTRATION } from "../../rules/conditions.ts";
import type { Effect } from "../../rules/kinds.ts";
import type { Deed } from "../../rules/operations.ts";
import { needsDefence, planFor } from "../calls.ts";
import { givenEffects } from "../character.ts";
import { forbidDead } from "../health.ts";
import { operationObstacle } from "../operations.ts";
import type { Resolver } from "../resolver.ts";
import { Sketch } from "../sketch.ts";
import type { Call, Doing, Id, Wanted } from "../steps.ts";
import { verifyWanted } from "../wanted.ts";
import { callIn, countIn, filledIn, goesOf, isAttack, makerOf, partOf, unrolled } from "./deeds.ts";
import { operationsOf, riderOf } from "./results.ts";

/* Whatever could refuse an action is tried before it begins, since a later roll may come in another command. */

const MOST_TARGETS = 500;

/** Whether it does anything that needs someone to do it to. */
export function needsTargets(deed: Deed): boolean {
  return (
    isAttack(deed) || [deed.save, deed.check, deed.damage, deed.heal, deed.temp, deed.effect, deed.does].some(Boolean)
  );
}

/** The effects that give a spell more targets than it has, as Twinned Spell does. */
export function widening(resolver: Resolver, doing: Doing): readonly Effect[] {
  const caster = doing.spell && doing.deed.targets !== "self" ? resolver.lookUp(doing.by) : undefined;
  const found = caster ? givenEffects(caster, resolver.rules).filter(({ written }) => written.moreTargets) : [];
  return found.length > 0 && doing.deed.times === undefined && usualTargets(resolver, doing) < MOST_TARGETS
    ? found
    : [];
}

function usualTargets(resolver: Resolver, doing: Doing): number {
  const { targets, times } = doing.deed;
  if (targets !== undefined)
    return targets === "self" || targets === "other" ? 1 : Math.max(countIn(resolver, doing, targets), 1);
  return isAttack(doing.deed) || times !== undefined ? goesOf(resolver, doing).length : MOST_TARGETS;
}

/** How many it can be aimed at. */
export function mostTargets(resolver: Resolver, doing: Doing): number {
  const more = widening(resolver, doing).map(({ written }) => written.moreTargets ?? 0);
  return usualTargets(resolver, doing) + Math.max(0, ...more);
}

/** A spell that stays over an area can be cast before anyone is in it. */
export function canAwait({ written }: Effect, deed: Deed): boolean {
  return written.sustained === true && deed.targets === undefined;
}

/** One target for each go. A single target takes them all. */
export function targetsFor(resolver: Resolver, doing: Doing, aimed: readonly Id[]): Id[] {
  const { name, by, deed } = doing;
  const [goes, most] = [goesOf(resolver, doing).length, mostTargets(resolver, doing)];
  const [first = deed.targets === "self" ? by : null] = aimed;
  if (first === null)
    return needsTargets(deed) ? refuse("invalid", `Say whom ${name} is aimed at.`, { path: ["vs"] }) : [];
  if (deed.targets === "self" && aimed.some((who) => who !== by))
    refuse("rule", `${name} is for ${resolver.name(by ?? first)} alone.`);
  if ((deed.targets === "other" || isAttack(deed)) && aimed.some((who) => who === by))
    refuse("rule", `${name} is for someone else.`);
  if (aimed.length > most)
    refuse("rule", `${name} has at most ${counted(most, "target")}, and ${aimed.length} are named.`);
  if (goes > 1 && aimed.length > 1 && aimed.length !== goes)
    refuse(
      "invalid",
      `${name} strikes ${goes} times. Name one target for them all, or one for each: a name can be repeated.`,
    );
  const twice = goes === 1 && !isAttack(deed) ? aimed.find((who, place) => aimed.indexOf(who) < place) : undefined;
  if (twice) refuse("invalid", `${resolver.name(twice)} is named twice.`);
  return aimed.length > 1 ? [...aimed] : new Array<Id>(goes).fill(first);
}

/** Why it would leave someone just as they are, where all that it does is end effects, or hand over one that is used up. */
function idleOn(resolver: Resolver, { deed, spell }: Doing, who: Id): string | undefined {
  const { targets: _targets, does = [], effect = [], ...more } = deed;
  if (Object.values(more).some((value) => value !== undefined) || does.some(({ end }) => !end)) return undefined;
  const { effects } = resolver.character(who);
  const ended = does.flatMap(({ end }) => end ?? []);
  if (ended.some((name) => named(effects, name) || sameName(name, CONCENTRATION))) return undefined;
  if (effect.length === 0)
    return ended[0] && `${resolver.name(who)} is not ${ended.join(" or ")}, so nothing would end.`;
  const isHeld = !spell && effect.every((name) => named(effects, name)?.uses);
  return isHeld ? `${resolver.name(who)} has ${effect.join(" and ")} already.` : undefined;
}

export function forbidUnfit(resolver: Resolver, doing: Doing, targets: readonly Id[]): void {
  for (const who of new Set(targets)) {
    if (!doing.deed.does?.some(({ raise }) => raise)) forbidDead(resolver, who);
    const cause = operationObstacle(resolver, operationsOf("", doing, who, true)) ?? idleOn(resolver, doing, who);
    if (cause) resolver.forbid("rule", cause);
  }
}

/** Each different roll that it could call for, and each blow with no roll. */
function prospectsOf(
  sketch: Sketch,
  given: Doing,
  targets: readonly Id[],
  asks: boolean,
): ((wanted: Wanted[]) => void)[] {
  const doing = filledIn(sketch, given);
  const goes = goesOf(sketch, doing);
  const pairs = new Map(
    targets.map((target, place) => [
      `${target} ${goes[place % goes.length]}`,
      [target, goes[place % goes.length]] as const,
    ]),
  );
  return [...pairs.values()].flatMap(([target, weapon]) => {
    const part = partOf(sketch, doing, weapon);
    if (part) return prospectsOf(sketch, part, [target], asks);
    const rider = riderOf(
      weapon === undefined ? doing : { ...doing, deed: { rider: weaponNamed(makerOf(sketch, doing), weapon)?.rider } },
    );
    const call = callIn(sketch, doing, target, weapon);
    const [blow] = call ? [] : unrolled("", doing, target);
    const tried = (wanted: Wanted[]): void => {
      if (call) planFor(sketch, { ...call, wanted, ...((call.byPlayer || asks) && { ask: undefended(sketch, call) }) });
      else if (blow?.do === "roll-damage")
        for (const each of wanted) verifyWanted(sketch, each, { ...blow.occasion, harm: blow.harm }, false);
      else if (wanted[0]) refuse("offer", `${wanted[0].name} does not apply to ${doing.name}.`);
    };
    return [tried, ...(rider ? prospectsOf(sketch, rider, [target], asks) : [])];
  });
}

/** F15: at the table, a spell meets a defence that the GM has yet to pick. */
function undefended(sketch: Sketch, call: Call): Ask {
  return needsDefence(sketch, call) ? { ...call.ask, defend: "dex" } : call.ask;
}

/** Every roll must be possible, and each offer that is named must fit at least one. */
export function forbidImpossible(resolver: Resolver, doing: Doing, targets: readonly Id[]): void {
  const prospects = prospectsOf(new Sketch(resolver.world), doing, targets, resolver.circumstances.asking === "late");
  const fault = attempt(() => {
    for (const tried of prospects) tried([]);
    for (const wanted of doing.said.wanted) {
      const faults = prospects.map((tried) => attempt(() => tried([{ ...wanted, throughout: undefined }])));
      if (faults.every((each) => each instanceof CheckwrightError))
        throw faults[0] ?? refuse("offer", `${wanted.name} does not apply to ${doing.name}.`);
    }
  });
  if (fault instanceof CheckwrightError && fault.place.path) throw fault;
  if (fault instanceof CheckwrightError) resolver.forbid(fault.code, fault.message);
}
