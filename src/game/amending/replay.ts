import type { ErrorCode } from "../../base/error.ts";
import { sameName } from "../../base/names.ts";
import { typedDice } from "../../dice/source.ts";
import { holds, type Place } from "../../resolve/hands.ts";
import { aboutOf } from "../../resolve/interruptions.ts";
import type { Id, Resolution, Throw } from "../../resolve/steps.ts";
import type { Entry } from "../entry.ts";
import type { Fact } from "../facts.ts";
import { Play } from "../play.ts";
import { factsOfRoll, isOfRoll } from "../rolls.ts";
import type { GameState, Request } from "../state.ts";
import { changedStep } from "./changes.ts";
import type { Past } from "./past.ts";

/** One entry's command at work a second time, with the dice and choices that it had the first. */
export class Replay extends Play {
  /** Whether a question that is new, and that the table then moved on from, is asked now. */
  asksLate: boolean;
  private readonly past: Past;

  constructor(
    state: GameState,
    {
      id,
      seq,
      asking,
      seat,
      command,
      facts,
    }: Pick<Entry, "id" | "seq" | "asking"> & Partial<Pick<Entry, "seat" | "command" | "facts">>,
    past: Past,
    amending: Play,
  ) {
    // Faces that were typed for a check that rode were never used, and are its own if it now has to be rolled.
    const rode = facts?.some((fact) => fact.type === "checked" && fact.report.rides);
    const unused = rode && command?.type === "check" && !command.real ? command.dice : undefined;
    super(state, amending.history, seat === undefined ? "gm" : { character: seat }, {
      ...amending.circumstances,
      id,
      seq,
      asking,
      ...(unused && { dice: typedDice(unused, amending.circumstances.random) }),
    });
    this.past = past;
    this.asksLate = amending.circumstances.asking !== "none";
  }

  override get live(): boolean {
    return false;
  }

  override forbid(code: ErrorCode, cause: string, short?: Id): void {
    this.past.objections.push({ entry: this.circumstances.seq, of: this.resolution.id, code, cause, short });
  }

  /** A real die is known only from the entry that gave its face, so that the check waits just as long as it did. */
  override knownThrows(real: boolean): readonly Throw[] {
    const recorded = this.past.throws.get(this.resolution.id) ?? [];
    return [...this.resolution.dice, ...recorded.filter(({ seq }) => !real || seq <= this.circumstances.seq)];
  }

  override waitsFor(place: Place): boolean {
    const { id } = this.resolution;
    const asked = this.past.waits.some(
      ({ need }) =>
        need?.type === "die" && need.step === place.step && need.for === place.for && need.nth === place.nth,
    );
    return asked || (this.past.throws.get(id) ?? []).some((thrown) => holds(thrown, place));
  }

  override wasTaken(holder: Id, name: string): boolean {
    return (this.past.takes.get(this.resolution.id) ?? []).some(
      (take) => take.holder === holder && sameName(take.name, name) && (take.from ?? 0) <= this.circumstances.seq,
    );
  }

  override amended(original: Resolution): Resolution {
    const faces = this.past.present.waiting.find(({ id }) => id === original.id)?.faces ?? [];
    const idle = this.resolution;
    this.resolution = { ...original, faces: [...faces] };
    for (const amendment of this.past.amendments.get(original.id) ?? []) {
      const { queue, choices, asking } = this.resolution;
      this.resolution = {
        ...this.resolution,
        queue: queue.map((step) => changedStep(this, step, amendment)),
        choices: [...choices, ...(amendment.choices ?? [])],
        asking: asking === "none" ? amendment.asking : asking,
      };
    }
    const amended = this.resolution;
    this.resolution = idle;
    return amended;
  }

  override movingOn(waiting: Resolution): void {
    const {
      id: resolution,
      seq,
      need,
      queue: [step],
    } = waiting;
    const questions = this.past.newQuestions(waiting).filter(({ about }) => about === "offer");
    if (!this.asksLate || !need || questions.length === 0) return;
    const about = (step?.do === "check" || step?.do === "window") && aboutOf(step);
    if (about)
      this.past.askedLate.push({
        ...about,
        id: `${need.step}/asked ${need.at}`,
        seq,
        resolution,
        questions,
        asked: true,
      });
  }

  /** A request that is no longer made was still answered. */
  override request(id: Id): Request {
    const made = this.past.facts.flatMap((fact) => (fact.type === "requested" ? [fact.request] : []));
    return (
      [...this.world.requests, ...made, ...this.past.before.requests].find((each) => each.id === id) ??
      super.request(id)
    );
  }

  override factsOfRoll(id: Id): Fact[] {
    const replayed = this.past.told.filter((fact) => isOfRoll(fact, id));
    if (replayed.length > 0) return replayed;
    // It was rolled before this stretch of the log, and is taken as it stood until it was revealed.
    return factsOfRoll(this.history, id, this.circumstances.seq);
  }
}
