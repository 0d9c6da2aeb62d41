import { secureDice } from "../dice/source.ts";
import type { WorldFact } from "./facts.ts";
import { type Circumstances, Resolver } from "./resolver.ts";
import type { Id } from "./steps.ts";
import type { Character, World } from "./world.ts";

const IDLE: Circumstances = { id: "check", seq: 0, asking: "none", dice: secureDice, random: secureDice };

/** Resolves without changing the world: for a check with no game, and for working out what would happen in one. */
export class Sketch extends Resolver {
  readonly world: World;
  readonly facts: WorldFact[] = [];

  constructor(world: World, guests?: Record<Id, Character>, circumstances = IDLE) {
    super(circumstances);
    this.world = world;
    if (guests) this.resolution.guests = guests;
  }

  record(fact: WorldFact): void {
    this.facts.push(fact);
  }
}
