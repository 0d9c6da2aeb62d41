import { hash } from "../base/hash.ts";
import { type Dice, typedDice } from "../dice/source.ts";
import type { Resolver } from "./resolver.ts";
import type { Id, Need, Throw } from "./steps.ts";

/* Where a step's faces come from. Each is written down under its step and purpose, so it is only ever rolled once. */

/** Thrown by a step that cannot go on. The step is run again from its start once there is an answer. */
export class Wait {
  readonly need: Need;

  constructor(need: Need) {
    this.need = need;
  }
}

/** A number for one position in a resolution, which shows nothing of how it was reached. */
export function positionOf(...parts: readonly (string | number)[]): number {
  return (hash(parts.join(), 1) >>> 0) % 1_000_000;
}

export interface Drawing {
  /** What this command has drawn that was not known before. */
  thrown: Throw[];
  /** How many faces the running step has had for each purpose. */
  drawn: Map<string, number> | undefined;
  /** False while a command only moves an older resolution on. */
  usesCommandDice: boolean;
}

export interface Place {
  step: Id;
  for: string;
  nth: number;
}

export function holds({ step, for: purpose, from, faces }: Throw, place: Place): boolean {
  return step === place.step && purpose === place.for && place.nth >= from && place.nth < from + faces.length;
}

function writeDown({ resolution, drawing }: Resolver, place: Place, face: number, typed: boolean): void {
  const last = drawing.thrown.at(-1);
  if (last?.typed === typed && holds(last, { ...place, nth: place.nth - 1 })) last.faces.push(face);
  else {
    const thrown = { of: resolution.id, step: place.step, for: place.for, from: place.nth, faces: [face], typed };
    drawing.thrown.push(thrown);
    resolution.dice.push(thrown);
  }
}

export function handFor(resolver: Resolver, asked: { step: Id; for: string; by: Id | null; label: string }): Dice {
  const { resolution, drawing, circumstances } = resolver;
  const { step, for: purpose, by, label } = asked;
  const real = resolution.real === true || (by !== null && by === resolution.real);
  const drawn = drawing.drawn ?? new Map<string, number>();
  drawing.drawn = drawn;
  const next = (): Place => ({ step, for: purpose, nth: drawn.get(purpose) ?? 0 });
  const known = (place: Place): Throw | undefined => resolver.knownThrows(real).find((thrown) => holds(thrown, place));
  const hasOwnFace = (): boolean => resolution.faces.length > 0 && (real || resolution.real === null);
  const rest = drawing.usesCommandDice ? circumstances.dice : circumstances.random;
  return {
    get typed() {
      return Number(known(next())?.typed ?? (hasOwnFace() || rest.typed > 0));
    },
    roll(sides, faces) {
      const place = next();
      const earlier = known(place);
      let face = earlier?.faces[place.nth - earlier.from];
      if (face === undefined) {
        const typed = hasOwnFace();
        if (real && !typed && resolver.waitsFor(place)) {
          const at = positionOf(step, purpose, place.nth);
          throw new Wait({ type: "die", ...place, at, holder: by, sides, label });
        }
        const source = typed ? typedDice(resolution.faces.splice(0, 1), rest) : rest;
        const byHand = source.typed > 0;
        face = source.roll(sides, faces);
        writeDown(resolver, place, face, byHand);
      }
      drawn.set(purpose, place.nth + 1);
      return face;
    },
  };
}
