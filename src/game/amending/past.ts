import { refuse } from "../../base/error.ts";
import type { Take } from "../../resolve/resolver.ts";
import type { Asking, Id, Question, Resolution, Throw } from "../../resolve/steps.ts";
import type { Interruption } from "../../resolve/world.ts";
import { type Amendment, type Entry, FURTHEST_BACK, type History, standing } from "../entry.ts";
import type { Fact } from "../facts.ts";
import type { GameState } from "../state.ts";

/** Something that the rules would now have refused. */
export interface Objection {
  entry: number;
  of: Id;
  code: Parameters<typeof refuse>[0];
  cause: string;
  /** Whoever could not pay. */
  short: Id | undefined;
}

function grouped<T>(items: Iterable<T>, keyOf: (item: T) => Id): Map<Id, T[]> {
  const groups = new Map<Id, T[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

/**
 * The entries that still stand, from the first that has to be played again. That is earlier than `began` if one of them
 * amends something earlier, since the state stored for that time does not have the amendment in it.
 */
function entriesSince(history: History, began: number): Entry[] {
  if (history.length - began >= FURTHEST_BACK)
    refuse("limit", `That is over ${FURTHEST_BACK} entries back, too far to amend.`);
  const entries: Entry[] = [];
  let [first, next] = [began, history.length];
  const passedOver = (after: number): void => {
    for (; next > after; next--) {
      const entry = history.entry(next);
      if (
        entry?.facts.some(({ type }) => type === "preferred" || type === "rules-set") &&
        entry.top < entry.seq &&
        entry.command.type !== "undo"
      )
        entries.push(entry);
    }
  };
  for (const entry of standing(history, Number.POSITIVE_INFINITY)) {
    if (entry.seq < first) break;
    passedOver(entry.seq);
    next--;
    entries.push(entry);
    first = Math.min(first, entry.amends?.began ?? first);
    if (entry.seq === first) break;
  }
  return entries.reverse();
}

/** What the log holds about the stretch that is played again, and what comes up as it is. */
export class Past {
  readonly entries: readonly Entry[];
  readonly facts: readonly Fact[];
  /** Each resolution as it stood whenever it had to wait. */
  readonly waits: readonly Resolution[];
  readonly before: GameState;
  readonly present: GameState;
  /** Each face, with the entry from which a real die counts as known. */
  readonly throws: Map<Id, (Throw & { seq: number })[]>;
  readonly takes: Map<Id, Take[]>;
  readonly amendments: Map<Id, (Amendment & { asking: Asking })[]>;

  readonly told: Fact[] = [];
  readonly thrown: Throw[] = [];
  readonly taken: Take[] = [];
  readonly objections: Objection[] = [];
  readonly askedLate: Interruption[] = [];
  /** The characters whose later entries could only be added on, and not played again. */
  readonly carried = new Set<Id>();
  private readonly put = new Set<string>();

  constructor(history: History, present: GameState, amendment: Amendment, asking: Asking) {
    const entries = entriesSince(history, amendment.began);
    this.entries = entries;
    this.facts = entries.flatMap(({ facts }) => facts);
    this.before = history.stateAt((entries[0]?.seq ?? amendment.began) - 1);
    this.present = present;
    const throws = entries.flatMap(({ dice = [], seq, amends }) =>
      dice.map((each) => ({ ...each, seq: amends ? 0 : seq })),
    );
    this.throws = grouped(throws, ({ of }) => of);
    this.takes = grouped(
      entries.flatMap(({ takes = [] }) => takes),
      ({ of }) => of,
    );
    const amendments = entries.flatMap((entry) => (entry.amends ? [{ ...entry.amends, asking: entry.asking }] : []));
    this.amendments = grouped([...amendments, { ...amendment, asking }], ({ of }) => of);

    const waited = this.facts.flatMap((fact) => (fact.type === "waited" ? fact.resolution : []));
    this.waits = [...this.before.waiting, ...waited];
    for (const resolution of this.waits) this.notePut(resolution);
    for (const fact of this.facts) {
      if (fact.type === "offered")
        for (const { offer } of fact.interruption.questions) this.put.add(`${fact.interruption.step} ${offer}`);
    }
    for (const { step, questions, asked } of present.interruptions)
      for (const { offer } of asked ? questions : []) this.put.delete(`${step} ${offer}`);
  }

  /** The entries that the GM has already been told would now be refused. */
  objectedTo(): Set<number> {
    return new Set(this.facts.flatMap((fact) => (fact.type === "stood" ? [fact.entry] : [])));
  }

  /** The questions of a resolution that its holders have never had their chance at. */
  newQuestions({ need }: Resolution): Question[] {
    return need?.type === "choice" ? need.questions.filter(({ offer }) => !this.put.has(`${need.step} ${offer}`)) : [];
  }

  private notePut({ need }: Resolution): void {
    if (need?.type === "choice") for (const { offer } of need.questions) this.put.add(`${need.step} ${offer}`);
  }
}
