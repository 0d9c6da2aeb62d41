import { sameName } from "../../base/names.ts";
import { fraction, fractionValue, NEVER, product, type Ratio, sum } from "../../dice/fraction.ts";
import { type Branch, Branching } from "../branching.ts";
import { bearsOnOthers, trackedHp } from "../character.ts";
import type { Id } from "../steps.ts";
import type { World } from "../world.ts";
import { type Acting, beginAct } from "./act.ts";

/* The odds of an action, from the steps that play it. */

export interface ActOdds {
  action: string;
  /** Each figure is "p/q" in lowest terms. `drops` is null where hit points are not known. */
  targets: {
    name: string;
    damage: string;
    drops: string | null;
    /** For an action that gives an effect, the chance that they are left with one; for one that heals, the mean roll. */
    affected?: string;
    healing?: string;
  }[];
  /** Exploding dice were cut, so these figures are slightly low. */
  cut: boolean;
}

/** Whether its damage is worth telling: it has some, or there is nothing else to tell. */
export function isHarmful({ targets }: ActOdds): boolean {
  return targets.some(({ damage, affected, healing }) => fractionValue(damage) > 0 || !(affected || healing));
}

const ID = "action";

/** Whether, once the action has done with them, what became of them can change nothing for anyone else. */
function isBystander(world: World, id: Id, { who }: Acting): boolean {
  const character = world.characters[id];
  const gave = Object.values(world.characters).some(({ effects }) => effects.some(({ by }) => by === id));
  return character !== undefined && id !== who && !gave && !bearsOnOthers(world.rules)(character);
}

/** Equal for branches with the same future. */
function keyOf({ world, queue }: Branch, start: World): string {
  const changed = Object.entries(world.characters).flatMap(([id, character]) =>
    character === start.characters[id] ? [] : [[id, { ...character, sheet: 0 }]],
  );
  const [step] = queue;
  return JSON.stringify([
    changed,
    world.pools,
    world.gifts,
    step?.do === "act" && [step.next, step.doing.parts, step.doing.healing],
  ]);
}

export function actOddsIn(world: World, acting: Acting): ActOdds {
  const { who, targets: named, said } = acting;
  const branching = new Branching(world, { ...said, who: who ?? "", vs: null, foes: [...said.foes, ...named] });
  const first = branching.from(beginAct(branching, ID, acting));
  const start = first.world;
  const targets = [...new Set(first.queue.flatMap((step) => (step.do === "act" ? step.targets : [])))];
  const tally = (): Map<Id, Ratio> => new Map();
  const [damage, drops, affected, healing] = [tally(), tally(), tally(), tally()];
  const { effect = [], rider, heal } = acting.chosen.deed ?? {};
  const gives = [...effect, ...(rider?.effect ?? [])];
  const add = (to: Map<Id, Ratio>, id: Id, chance: Ratio): void => void to.set(id, sum(to.get(id) ?? NEVER, chance));
  const hpOf = ({ characters }: World, id: Id): number | null =>
    characters[id] ? trackedHp(characters[id], world) : null;
  const bystanders = new Set(targets.filter((id) => isBystander(start, id, acting)));

  // Branches meet again before each target or attack. Whoever is finished with is counted and put back as they were.
  for (let round = [first]; round.length > 0; ) {
    const merged = new Map<string, Branch>();
    const arrive = (branch: Branch): void => {
      const {
        chance,
        facts,
        queue: [step],
      } = branch;
      for (const fact of facts)
        if (fact.type === "damaged") add(damage, fact.who.id, product(chance, [BigInt(fact.amount), 1n]));
        else if (fact.type === "healed")
          add(healing, fact.who.id, product(chance, [BigInt(fact.dice?.total ?? fact.amount), 1n]));
      const characters = { ...branch.world.characters };
      for (const id of targets) {
        const before = start.characters[id];
        const finished = step?.do !== "act" || (bystanders.has(id) && !step.targets.includes(id, step.next));
        if (!before || characters[id] === before || !finished) continue;
        if ((hpOf(start, id) ?? 0) > 0 && (hpOf(branch.world, id) ?? 1) <= 0) add(drops, id, chance);
        if (
          characters[id]?.effects.some(
            (given) => !before.effects.includes(given) && gives.some((name) => sameName(name, given.name)),
          )
        )
          add(affected, id, chance);
        characters[id] = before;
      }
      if (!step) return;
      const next = { ...branch, world: { ...branch.world, characters }, facts: [] };
      const key = keyOf(next, start);
      merged.set(key, { ...next, chance: sum(merged.get(key)?.chance ?? NEVER, chance) });
    };
    for (const branch of round) branching.follow(branch, (step) => step.do === "act" && step.id === ID, arrive);
    round = [...merged.values()];
  }

  const figures = targets.map((id) => ({
    name: start.characters[id]?.sheet.name ?? "",
    damage: fraction(...(damage.get(id) ?? NEVER)),
    drops: hpOf(start, id) === null ? null : fraction(...(drops.get(id) ?? NEVER)),
    ...(gives.length > 0 && { affected: fraction(...(affected.get(id) ?? NEVER)) }),
    ...(heal && { healing: fraction(...(healing.get(id) ?? NEVER)) }),
  }));
  return { action: acting.chosen.name, targets: figures, cut: branching.cut };
}
