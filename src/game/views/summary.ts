import { armorClass } from "../../check/planning/armor-class.ts";
import { standingTotals, totalsOf } from "../../check/totals.ts";
import { actionsOf } from "../../resolve/acting/repertoire.ts";
import { concentrationOf } from "../../resolve/acting/upkeep.ts";
import { effectsOf, isBloodied, isDown, maxHp, trackedHp } from "../../resolve/character.ts";
import { roundsLeft } from "../../resolve/durations.ts";
import { currentSheet, itemsOf } from "../../resolve/gear.ts";
import { poolsOf } from "../../resolve/pools.ts";
import { UNSEEN } from "../../resolve/secrecy.ts";
import { asTheyStand } from "../../resolve/situation.ts";
import type { Id } from "../../resolve/steps.ts";
import { type Character, CONCENTRATING, type World } from "../../resolve/world.ts";
import { INSPIRATION } from "../../rules/kinds.ts";
import { HIT_DICE, STOCK_POOLS, slotPool } from "../../rules/pools.ts";
import type { Condition, Count, Summary } from "./shapes.ts";
import { nameAsGiven, untilText } from "./words.ts";

export function conditionOf(character: Character, world: World): Condition {
  if (character.dead) return "dead";
  return isDown(character, world) ? (character.stable ? "stable" : "down") : "up";
}

export function summaryOf(character: Character, world: World): Summary {
  const { sheet, exhaustion } = character;
  const { rules, turn } = world;
  const hp = trackedHp(character, world);
  const pools = poolsOf(character, world);
  const count = (wanted: string): Count => {
    const { left = 0, max = 0 } = pools.find(({ key }) => key === wanted) ?? {};
    return { left, max };
  };
  const nameOf = (id: Id): string | undefined => {
    const other = world.characters[id];
    return other === character ? undefined : other && !other.offstage ? other.sheet.name : UNSEEN;
  };
  const kept = concentrationOf(character);
  const ownTurn = turn ? world.characters[turn.who] === character : undefined;
  const target = { id: "target", sheet: currentSheet(character), label: "", friendly: false, present: true, ownTurn };
  return {
    name: sheet.name,
    role: sheet.role ?? "pc",
    ac:
      armorClass(
        {
          ...target,
          bloodied: isBloodied(character, world),
          effects: asTheyStand(effectsOf(character, world), character, world),
        },
        rules,
      ) ?? null,
    hp,
    maxHp: hp === null ? null : maxHp(character, rules),
    tempHp: hp === null ? 0 : (character.tempHp ?? 0),
    concentration: kept?.name ?? null,
    concentrationRounds: kept && roundsLeft(kept, world),
    condition: conditionOf(character, world),
    deathSaves: { successes: character.deathSuccesses, failures: character.deathFailures },
    inspiration: count(INSPIRATION).left,
    cap: count(INSPIRATION).max,
    destiny: sheet.destiny ?? null,
    exhaustion,
    hitDice: count(HIT_DICE),
    slots: (sheet.slots ?? []).map((_, index) => count(slotPool(index + 1))),
    pools: pools.filter(({ key }) => !STOCK_POOLS.includes(key)).map(({ name, left, max }) => ({ name, left, max })),
    effects: character.effects
      .filter(({ key }) => key !== CONCENTRATING)
      .map((given) => {
        const until = untilText(given, nameOf);
        return { name: nameAsGiven(given), rounds: roundsLeft(given, world), ...(until && { until }) };
      }),
    items: itemsOf(character).map(({ name, left, max }) => ({ name, left, max })),
  };
}

/** What `show --json` prints: the summary, with pools, each item's durability and each check's total by lower-case name. */
export interface Shown extends Omit<Summary, "items" | "pools"> {
  pools: Record<string, Count>;
  durability: Record<string, number>;
  checks: Record<string, number>;
  actions: string[];
}

export function shownOf(character: Character, world: World): Shown {
  const { items, pools, ...summary } = summaryOf(character, world);
  return {
    ...summary,
    pools: Object.fromEntries(pools.map(({ name, left, max }) => [name.toLowerCase(), { left, max }])),
    durability: Object.fromEntries(items.map(({ name, left }) => [name.toLowerCase(), left])),
    checks: Object.fromEntries(
      [
        ...totalsOf(world.rules)(character.sheet),
        ...standingTotals(character.sheet, world.rules, effectsOf(character, world)),
      ].map(({ name, total }) => [name.toLowerCase(), total]),
    ),
    actions: actionsOf(character, world).map(({ name }) => name),
  };
}
