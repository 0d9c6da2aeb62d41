import { attempt, CheckwrightError } from "../../base/error.ts";
import { rememberFor } from "../../base/memo.ts";
import { named } from "../../base/names.ts";
import { capitalised } from "../../base/text.ts";
import { priced, priceText, slotLevelIn } from "../../check/price.ts";
import { totalText } from "../../check/total-text.ts";
import type { Total } from "../../check/totals.ts";
import { totalsOf, totalUnder } from "../../check/totals.ts";
import { filledIn, goesOf, isAttack } from "../../resolve/acting/deeds.ts";
import { canAwait, mostTargets, needsTargets } from "../../resolve/acting/fitness.ts";
import { actionNamed, actionsOf, choicesOf, keptChoice } from "../../resolve/acting/repertoire.ts";
import { keptUp } from "../../resolve/acting/upkeep.ts";
import { givenEffects } from "../../resolve/character.ts";
import { itemsOf } from "../../resolve/gear.ts";
import { participantIn } from "../../resolve/participants.ts";
import { slotLevels } from "../../resolve/pools.ts";
import { costsOf, obstacleTo, pastSpellLimit } from "../../resolve/prices.ts";
import { useOf } from "../../resolve/reach.ts";
import { Sketch } from "../../resolve/sketch.ts";
import { type Id, involving, unsaid } from "../../resolve/steps.ts";
import type { World } from "../../resolve/world.ts";
import type { Effect } from "../../rules/kinds.ts";
import { lookup } from "../../rules/lookup.ts";
import type { Deed } from "../../rules/operations.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import type { Sheet } from "../../rules/sheet.ts";
import { deedText } from "../../rules/wording.ts";
import type { ActionView } from "./shapes.ts";

/* Each action that one character can take, with what `act` needs to be told, so that a page holds no rules. */

type Shape = Pick<ActionView, "text" | "targets" | "goes"> & { fault?: string };

function shapeOf(sketch: Sketch, who: Id, effect: Effect, slot: number): Shape {
  const character = sketch.character(who);
  const { sheet } = character;
  const { deed = {} } = actionNamed(character, sketch.world, effect.name);
  const plain = { ...useOf(effect, who, { slot, amount: 1, used: 0 }), deed, said: unsaid(0) };
  const filled = attempt(() => filledIn(sketch, plain));
  if (filled instanceof CheckwrightError) return { text: filled.message, targets: 0, goes: 1, fault: filled.message };
  const [weapon] = deed.attacks?.length === 1 && deed.times === undefined ? deed.attacks : [];
  const usual = weapon && named(totalsOf(sketch.rules)(sheet), weapon);
  const total = usual && totalUnder(usual, givenEffects(character, sketch.rules), sheet, sketch.rules);
  const { rider, text } = named(sheet.weapons, weapon ?? "") ?? {};
  const own = total
    ? {
        toHit: total.total,
        damage: total.damage || undefined,
        rider: rider && filledIn(sketch, { ...plain, deed: rider }).deed,
      }
    : filled.deed;
  const words = JSON.stringify(deed).includes("@amount") ? "" : deedText(own);
  return {
    text: [words && `${capitalised(words)}.`, text, effect.text].filter(Boolean).join(" "),
    targets: needsTargets(deed) && deed.targets !== "self" ? mostTargets(sketch, filled) : 0,
    goes: goesOf(sketch, filled).length,
  };
}

/** These follow from the sheet and its effects alone, and every change to a character asks for them again. */
const shapesFor = rememberFor((_: Ruleset) =>
  rememberFor((_sheet: Sheet) => rememberFor((_effects: readonly unknown[]) => new Map<string, Shape>())),
);

function aimOf(deed: Deed): ActionView["aim"] {
  return isAttack(deed) ? "attack" : deed.save || deed.damage ? "foes" : "allies";
}

/** An attack that is no weapon and no action, such as a bare spell attack. */
function bareAttack(total: Total, common: boolean): ActionView {
  const plain = {
    price: "",
    obstacle: null,
    targets: 1,
    goes: 1,
    levels: [],
    choices: [],
    amount: false,
    level: null,
    waivers: [],
  };
  return {
    ...plain,
    common,
    name: total.name,
    text: `${totalText(total)} to hit.`,
    aim: "attack",
    rolls: true,
    asCheck: "only",
  };
}

/** K2, K3: the options that would let a spell be cast now, and the levels that they could then pay for. */
function waiversFor(
  sketch: Sketch,
  who: Id,
  least: number,
  effects: readonly Effect[],
): { waivers: Effect[]; levels: number[] } | undefined {
  const slots = slotLevels(sketch.character(who), least, sketch.world);
  const over = pastSpellLimit(sketch, who, effects) ?? 0;
  const needs = [...(slots?.length === 0 ? ["slot"] : []), ...(over === 1 ? ["limit"] : [])];
  const waivers = needs.flatMap(
    (what) => effects.find(({ rules: [rule] }) => rule.kind === "offer" && rule.changes.waive === what) ?? [],
  );
  const isPaid = (level: number): boolean => {
    const costs = waivers.flatMap(({ rules: [rule] }) =>
      rule.kind === "offer" ? costsOf(sketch, who, rule.price, { level }) : [],
    );
    return costs.every(
      ({ pool, left }) => costs.reduce((sum, each) => sum + (each.pool === pool ? each.amount : 0), 0) <= left,
    );
  };
  const levels = (slots?.length ? slots : levelsFrom(least)).filter(isPaid);
  return over < 2 && needs.length > 0 && waivers.length === needs.length && levels[0] ? { waivers, levels } : undefined;
}

function levelsFrom(least: number): number[] {
  return Array.from({ length: 10 - least }, (_, place) => least + place);
}

export function actionViews(world: World, who: Id): ActionView[] {
  const sketch = new Sketch(world);
  const character = sketch.character(who);
  const { effects } = participantIn(sketch, involving(who), who);
  const known = shapesFor(world.rules)(character.sheet)(character.effects);
  const attacks = totalsOf(world.rules)(character.sheet).filter(({ kind }) => kind === "attack");
  const destroyed = itemsOf(character).filter(({ kind, left }) => kind === "weapon" && left === 0);
  const isUsable = (name: string): boolean => !named(destroyed, name);
  const weaponFault = (name: string): string | undefined => {
    if (!isUsable(name)) return `The ${name} is destroyed.`;
    return named(character.sheet.weapons, name) && !named(attacks, name)
      ? "The sheet lacks what it attacks with."
      : undefined;
  };
  const all = actionsOf(character, world);
  const views = all.flatMap((effect): ActionView | [] => {
    const [rule] = effect.rules;
    if (rule.kind !== "action" || !rule.act) return [];
    const at = (slot: number): Shape => {
      const shape = known.get(`${slot} ${effect.key}`) ?? shapeOf(sketch, who, effect, slot);
      known.set(`${slot} ${effect.key}`, shape);
      return shape;
    };
    const kept = effect.written.sustained ? keptUp(character, effect.name) : undefined;
    const costs = kept ? [] : costsOf(sketch, who, rule.price);
    const least = slotLevelIn(costs);
    const waived = least === undefined ? undefined : waiversFor(sketch, who, least, effects);
    const levels =
      least === undefined ? [] : (waived?.levels ?? slotLevels(character, least, world) ?? levelsFrom(least));
    const unpaid = waived ? costs.filter((cost) => !slotLevelIn([cost])) : costs;
    const obstacle = obstacleTo(sketch, who, effect, unpaid, effects);
    const { deed = {} } = actionNamed(character, world, effect.name);
    const [first = ""] = rule.act.attacks ?? [];
    const { fault, ...shape } = at(kept?.spell?.slot ?? least ?? effect.written.level ?? 0);
    return {
      name: effect.name,
      ...shape,
      price: priceText(priced(effect, costs, rule.price.exhaustion)),
      obstacle: obstacle ?? fault ?? weaponFault(first) ?? null,
      waivers: waived?.waivers.map(({ name }) => name) ?? [],
      levels: levels.map((level) => ({ level, ...at(level) })),
      choices: [...new Set([keptChoice(character, effect) ?? [], choicesOf(effect, character.sheet)].flat())].filter(
        isUsable,
      ),
      amount: rule.price.pools.some(({ amount }) => amount === "any"),
      common: named(lookup(world.rules).actions.all, effect.name) !== undefined,
      aim: aimOf(deed),
      awaits: (!kept && canAwait(effect, deed)) || undefined,
      rolls: isAttack(deed) || deed.check !== undefined,
      level: effect.written.level ?? null,
      asCheck: named(attacks, effect.name) !== undefined && named(character.sheet.weapons, effect.name) !== undefined,
    };
  });
  // Someone who has spells by name attacks with those.
  const hasSpells = views.some(({ level }) => level !== null);
  return [...views, ...attacks.filter(({ name }) => !named(all, name)).map((total) => bareAttack(total, hasSpells))];
}
