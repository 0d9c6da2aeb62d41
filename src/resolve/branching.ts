import type { Asked } from "../check/endings.ts";
import { endingsOf } from "../check/endings.ts";
import type { DamagePlan, Plan } from "../check/plan.ts";
import type { DamageReport } from "../check/report.ts";
import type { Thrown } from "../check/run.ts";
import type { State } from "../check/state.ts";
import { floor } from "../dice/arithmetic.ts";
import { CERTAIN, lcm, product, type Ratio } from "../dice/fraction.ts";
import { Budget } from "../dice/odds/budget.ts";
import { type Distribution, totalWeight, uniform } from "../dice/odds/distribution.ts";
import { distributionWithin } from "../dice/odds/evaluate.ts";
import { type Dice, secureDice } from "../dice/source.ts";
import { bearsOnOthers } from "./character.ts";
import { spreadOf } from "./damage-odds.ts";
import type { WorldFact } from "./facts.ts";
import { changeOf, worldChangeOf } from "./fold.ts";
import { copyOf, putIn } from "./ids.ts";
import { Resolver } from "./resolver.ts";
import { perform } from "./run.ts";
import type { Id, Involved, Resolution, Step } from "./steps.ts";
import type { World } from "./world.ts";
import { partySize } from "./world.ts";

/* Odds come from the steps that play: each is run once for every way that its dice can fall. */

/** One way that things have gone so far. */
export interface Branch {
  chance: Ratio;
  world: World;
  guests: Resolution["guests"];
  queue: readonly Step[];
  facts: readonly WorldFact[];
}

/** In the units of a `Budget`, of which the odds of an action may use several. */
const [STEP_COST, BUDGETS] = [6000, 4];

/** Only those who have a part, or could take one, since every change copies them all. */
function narrowed(world: World, { who, vs, allies, foes, lent, wanted }: Involved): World {
  const named = new Set([
    who,
    vs,
    ...allies,
    ...foes,
    ...wanted.map(({ holder }) => holder),
    ...lent.map((each) => "who" in each && each.who),
  ]);
  for (const { effects } of Object.values(world.characters)) for (const { by } of effects) named.add(by ?? null);
  const kept = Object.entries(world.characters).filter(
    ([id, character]) => named.has(id) || character.effects.length > 0 || bearsOnOthers(world.rules)(character),
  );
  return { ...world, characters: Object.fromEntries(kept), partySize: partySize(world), waiting: [] };
}

export class Branching extends Resolver {
  world: World;
  /** Whether exploding dice were cut, which leaves a little chance out. */
  cut = false;
  private facts: readonly WorldFact[] = [];
  private chance = CERTAIN;
  /** For each pick of the running step: which way it goes this time, and how many it has. */
  private picks: { way: number; ways: number }[] = [];
  private picked = 0;
  private readonly budget = new Budget(BUDGETS);
  private readonly known = new Map<string, Distribution<unknown>>();

  constructor(world: World, involved: Involved) {
    super({ id: "odds", seq: 0, asking: "none", dice: secureDice, random: secureDice });
    this.world = narrowed(world, involved);
  }

  record(fact: WorldFact): void {
    const { characters } = this.world;
    const character = "who" in fact ? characters[fact.who.id] : undefined;
    const [own, shared] = [character && changeOf(character, fact), worldChangeOf(this.world, fact)];
    if (shared) this.world = { ...this.world, ...shared };
    if (character && own && "who" in fact) {
      this.world = { ...this.world, characters: copyOf(characters) };
      putIn(this.world.characters, fact.who.id, { ...character, ...own });
    }
    this.facts = [...this.facts, fact];
  }

  override get weighsOffers(): boolean {
    return false;
  }

  override hand(): Dice {
    return {
      typed: 0,
      roll: (sides) => this.pick(`d${sides}`, () => uniform(Array.from({ length: sides }, (_, place) => place + 1))),
    };
  }

  override roll(_step: Id, _purpose: string, notation: string): Thrown {
    return {
      notation,
      faces: [],
      typed: false,
      total: floor(this.pick(`(${notation})`, () => distributionWithin(this.budget, notation))),
    };
  }

  override pickDamage(dice: readonly DamagePlan[], taken?: (part: DamageReport) => number): DamageReport[] {
    // Whatever is made of damage is a chain of halvings and doublings, which these amounts tell apart.
    const samples =
      taken &&
      dice.map(({ type }) =>
        [2 ** 20, 2 ** 20 - 1].map((rolled) => taken({ type, rolled, amount: rolled, defence: null, dice: [] })),
      );
    return this.pick(JSON.stringify([dice, samples]), () => spreadOf(dice, this.budget, taken));
  }

  override pickEnding(plan: Plan, asked: Asked): State {
    return this.pick(JSON.stringify([plan, asked]), () => {
      const endings = endingsOf(plan, asked, this.budget);
      const denominator = endings.reduce((common, { chance }) => lcm(common, chance[1]), 1n);
      return {
        outcomes: endings.map(({ state }) => state),
        weights: endings.map(({ chance: [part, whole] }) => part * (denominator / whole)),
        denominator,
      };
    });
  }

  from(queue: readonly Step[], guests: Branch["guests"] = {}): Branch {
    return { chance: CERTAIN, world: this.world, guests, queue, facts: [] };
  }

  /** Runs a branch's first step, and then on, until each of its branches is over or comes to a step that `stops`. */
  follow(branch: Branch, stops: (step: Step) => boolean, arrive: (branch: Branch) => void): void {
    for (const next of this.branchesOf(branch)) {
      const [step] = next.queue;
      if (!step || stops(step)) arrive(next);
      else this.follow(next, stops, arrive);
    }
  }

  private branchesOf(branch: Branch): Branch[] {
    const [step, ...rest] = branch.queue;
    if (!step) return [branch];
    // Nothing waits here, so a check needs no resolution of its own.
    if (step.do === "begin") return [{ ...branch, queue: [...step.queue, ...rest] }];
    const branches: Branch[] = [];
    this.picks = [];
    do {
      this.budget.spend(STEP_COST);
      [this.world, this.facts, this.chance, this.resolution.guests, this.picked] = [
        branch.world,
        branch.facts,
        branch.chance,
        branch.guests,
        0,
      ];
      const queue = [...perform(this, { ...step }), ...rest];
      branches.push({
        chance: this.chance,
        world: this.world,
        guests: this.resolution.guests,
        queue,
        facts: this.facts,
      });
    } while (this.turnOver());
    return branches;
  }

  /** Moves on to the next way of picking, as an odometer does. Says whether there was one. */
  private turnOver(): boolean {
    for (let last = this.picks.at(-1); last; last = this.picks.at(-1)) {
      if (++last.way < last.ways) return true;
      this.picks.pop();
    }
    return false;
  }

  private pick<T>(key: string, work: () => Distribution<T>): T {
    let all = this.known.get(key) as Distribution<T> | undefined;
    if (!all) {
      all = work();
      this.known.set(key, all);
      this.cut ||= totalWeight(all) !== all.denominator;
    }
    const pick = this.picks[this.picked] ?? { way: 0, ways: all.outcomes.length };
    this.picks[this.picked++] = pick;
    this.chance = product(this.chance, [all.weights[pick.way] ?? 0n, all.denominator]);
    return all.outcomes[pick.way] as T;
  }
}
