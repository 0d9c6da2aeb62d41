import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import { refuse } from "../base/error.ts";
import { hash } from "../base/hash.ts";

/** Where faces come from. */
export interface Dice {
  /** A side from 1 to `sides`. `faces` is what the sides show, where that is not their number. */
  roll(sides: number, faces?: readonly number[]): number;
  /** How many typed faces have yet to be used. */
  readonly typed: number;
}

export interface DiceOptions {
  /** Real dice, used first and in order. */
  dice?: readonly number[];
  /** Makes the rolled dice repeatable. */
  seed?: number | string;
}

const HALF_WORD = 0x1_0000;
const pool = new Uint16Array(8192);
let drawn = pool.length;

function draw(): number {
  if (drawn === pool.length) {
    crypto.getRandomValues(pool);
    drawn = 0;
  }
  return pool[drawn++] as number;
}

function rollLarge(sides: number): number {
  const fair = 2 ** 32 - (2 ** 32 % sides);
  for (;;) {
    const word = draw() * HALF_WORD + draw();
    if (word < fair) return (word % sides) + 1;
  }
}

/** Lemire's method: multiply, and reject the few draws that would favour some sides. */
export const secureDice: Dice = {
  typed: 0,
  roll(sides) {
    if (sides >= 0x4000) return rollLarge(sides);
    for (;;) {
      const product = draw() * sides;
      const low = product & 0xffff;
      if (low >= sides || low >= HALF_WORD % sides) return (product >> 16) + 1;
    }
  },
};

/** Neighbouring seeds would give alike first rolls, so each word of the state is a hash of the seed. */
function seededDice(seed: number | string): Dice {
  const generator = xoroshiro128plusFromState([1, 2, 3, 4].map((salt) => hash(String(seed), salt)));
  return { typed: 0, roll: (sides) => uniformInt(generator, 1, sides) };
}

/** Gives `given` in order, then lets `rest` roll. */
export function typedDice(given: readonly number[], rest: Dice): Dice {
  let next = 0;
  return {
    get typed() {
      return given.length - next;
    },
    roll(sides, faces) {
      if (next === given.length) return rest.roll(sides, faces);
      const face = given[next++] as number;
      const side = faces ? faces.indexOf(face) + 1 : face;
      if (Number.isInteger(side) && side >= 1 && side <= sides) return side;
      const die = faces ? `This die shows only ${faces.join(", ")}, not` : `A d${sides} has no face`;
      return refuse("dice", `${die} ${face}${given.length > 1 ? ` (number ${next} of the dice given)` : ""}.`);
    },
  };
}

export function diceFor({ dice, seed }: DiceOptions): Dice {
  const random = seed === undefined ? secureDice : seededDice(seed);
  return dice?.length ? typedDice(dice, random) : random;
}

export function refuseLeftOver({ typed }: Dice): void {
  if (typed === 0) return;
  const last = typed === 1 ? "The last face given was" : `The last ${typed} faces given were`;
  refuse("dice", `${last} left over. Give only the dice that this roll needs.`);
}
