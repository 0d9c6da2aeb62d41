import { idFrom } from "../base/hash.ts";
import { isAboutHarm } from "../resolve/reach.ts";
import type { Id } from "../resolve/steps.ts";
import { isCheckStep } from "../rules/effect.ts";
import type { Offer } from "../rules/kinds.ts";
import type { Entry, History } from "./entry.ts";
import { standing } from "./entry.ts";
import type { Fact } from "./facts.ts";
import type { Roll } from "./rolls.ts";
import { rollsIn } from "./rolls.ts";

/* Spending on what has only just happened, as if it had been said in time. */

/** The newest entry and, where that only amends what came just before it, back to that. Oldest first. */
function justHappened(history: History): Entry[] {
  const entries: Entry[] = [];
  for (const entry of standing(history)) {
    const amended = entries[0]?.amends?.began;
    if (entries.length > 0 && amended !== (entry.amends?.began ?? entry.seq)) break;
    entries.unshift(entry);
  }
  return entries;
}

/** How well a roll suits an offer, and below zero if it is past help. An action holds many, with the saves that they set off. */
function aptness(who: Id, { affects = ["self"], window, when }: Offer, id: Id, facts: readonly Fact[]): number {
  const checked = facts.findLast((fact) => fact.type === "checked" && fact.id === id);
  if (checked?.type !== "checked") return 0;
  const { report, against, setOff } = checked;
  const [own, attacked] = [checked.who.id === who, against === who && report.kind === "attack"];
  const forHarm = isAboutHarm(window);
  const concerns = affects.some((whom) => {
    if (whom === "self") return forHarm ? attacked || (own && report.kind === "save") : own;
    return whom === "attacker" ? attacked : !own;
  });
  const kinds = when.length === 0 || when.some(({ kind }) => !kind || kind.includes(report.kind));
  const hostile = affects.includes("attacker") || affects.includes("enemy") || (forHarm && report.kind === "attack");
  const wentBadly = report.outcome === (hostile || window === "hit" ? "success" : "failure");
  if (!concerns || (window === "after-failure" && report.outcome === "success")) return -1;
  // A save that damage set off deals none of its own.
  return Number(kinds) * 4 + Number(wentBadly) * 2 + Number(forHarm && !setOff);
}

/** The resolution that an offer would have been taken in: of those that suit it best, the newest. */
export function lateOrigin(
  history: History,
  who: Id,
  rule: Offer,
  other: Id | undefined,
): Pick<Roll, "of" | "began"> | undefined {
  const entries = justHappened(history);
  const [top, facts] = [entries.at(-1), entries.flatMap((entry) => entry.facts)];
  if ((rule.window === "turn-start" || rule.window === "turn-end") && entries[0]?.command.type === "turn")
    return { of: idFrom(entries[0].id, rule.window), began: entries[0].seq };
  const rolls = [...new Map(entries.flatMap(rollsIn).map((roll) => [roll.id, roll])).values()]
    .filter(({ kind, secret }) => !secret && (kind === "check" || (kind === "damage" && !isCheckStep(rule.window))))
    .filter((each) => other === undefined || other === each.who || other === each.against)
    .map(({ id, of, began }) => ({ of, began, apt: aptness(who, rule, id, facts) }))
    .sort((a, b) => a.apt - b.apt);
  const best = rolls.at(-1);
  if (best) return best.apt < 0 ? undefined : { of: best.of, began: best.began };
  const fits = other === undefined || top?.facts.some((fact) => fact.type === "damaged" && fact.who.id === other);
  const answered = fits ? top?.facts.findLast((fact) => fact.type === "resumed") : undefined;
  return answered && { of: answered.id, began: answered.began };
}
