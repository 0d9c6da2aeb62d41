import { nameKey, own } from "../base/names.ts";
import { isPlayers } from "../rules/numbers.ts";
import { positionOf, Wait } from "./hands.ts";
import type { Resolver } from "./resolver.ts";
import type { Choice, Id, Question, Way } from "./steps.ts";
import type { Preference } from "./world.ts";

/* Who is asked what. Every offer in every window, and every other question, is decided here. */

export interface Candidate {
  question: Question;
  /** Its holder is neither the actor nor the target, and so cannot keep the table waiting (A11). */
  bystander?: boolean;
  /** The table has already had its say, as it has on its own offers before a roll. */
  unasked?: boolean;
  /** Its holder cannot know whether it is worth its price, or it would kill them, so it is never taken for them. */
  unsure?: boolean;
  /** Of several automatic offers, the one worth most is taken. */
  worth?: number;
}

/** Offers that are declined stay so for this window. `passed` are those among them that become interruptions. */
export type Verdict = { take: Way } | { decline: Id[]; passed: Question[] };

/** How a view names a way to answer. */
export function keyOf({ offer, die }: Way): string {
  return die < 0 ? offer : `${offer} on die ${die}`;
}

export function sameWay(a: Way, b: Way): boolean {
  return a.offer === b.offer && a.die === b.die;
}

/** Whether a bystander's offer is left as a button, and not waited for. */
export function interrupts(resolver: Resolver, holder: Id | null, name: string): boolean {
  return resolver.resolution.asking === "late" && own(resolver.lookUp(holder)?.preferences, nameKey(name)) !== "ask";
}

/** Uses up the first of `choices` that answers one of `ways`. */
function chosen(choices: Choice[], step: Id, ways: readonly Way[]): Verdict | undefined {
  const place = choices.findIndex(
    (choice) =>
      choice.step === step && ways.some((way) => (choice.take ? sameWay(way, choice) : way.offer === choice.offer)),
  );
  const [choice] = place < 0 ? [] : choices.splice(place, 1);
  return choice && (choice.take ? { take: choice } : { decline: [choice.offer], passed: [] });
}

/** Whether this was said along with the answer to a step's question. It is never asked by itself. */
export function wasAdded(resolver: Resolver, step: Id, offer: Id): boolean {
  const ways = [{ offer, die: -1 }];
  return "take" in (chosen(resolver.reply, step, ways) ?? chosen(resolver.resolution.choices, step, ways) ?? {});
}

/**
 * Decides among the `open` ways, or waits for someone to. `weigh` gives those worth putting to their holders, and is
 * called only if it is needed, since it may run the solver. `position` tells apart the questions of one step.
 */
export function choose(
  resolver: Resolver,
  step: Id,
  open: readonly Way[],
  weigh: () => Candidate[],
  position: string,
): Verdict {
  const { asking, choices } = resolver.resolution;
  const answered = chosen(resolver.reply, step, open);
  if (answered) return answered;
  const all = open.map(({ offer }) => offer);
  if (asking === "none" && choices.length === 0) return { decline: all, passed: [] };

  const preferenceFor = ({ question: { holder, name, about } }: Candidate): Preference | undefined =>
    about === "offer" ? own(resolver.lookUp(holder)?.preferences, nameKey(name)) : undefined;
  const questionsOf = (some: readonly Candidate[]): Question[] => some.map(({ question }) => question);
  const candidates = weigh();
  const shown = asking === "none" ? [] : candidates.filter((candidate) => preferenceFor(candidate) !== "never");
  const asked = shown.filter(
    ({ unasked, bystander, question }) =>
      !unasked && !(bystander && interrupts(resolver, question.holder, question.name)),
  );

  const earlier = chosen(choices, step, questionsOf(asked));
  if (earlier) return earlier;
  const [automatic] = shown
    .filter((candidate) => !candidate.unsure && preferenceFor(candidate) === "automatic")
    .sort((a, b) => (b.worth ?? 0) - (a.worth ?? 0));
  if (automatic) return { take: automatic.question };
  if (asked.length > 0)
    throw new Wait({ type: "choice", step, at: positionOf(step, position), questions: questionsOf(asked) });
  const passed = questionsOf(shown.filter((candidate) => !candidate.unasked));
  return chosen(choices, step, questionsOf(candidates)) ?? { decline: all, passed };
}

export function isPrompted(resolver: Resolver, who: Id): true | undefined {
  const atTable = resolver.resolution.asking === "late" && resolver.circumstances.asking === "late";
  return (atTable && isPlayers(resolver.character(who).sheet)) || undefined;
}
