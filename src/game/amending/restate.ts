import { same } from "../../base/same.ts";
import { OVERRULED } from "../../check/report.ts";
import type { Id } from "../../resolve/steps.ts";
import type { Fact } from "../facts.ts";
import type { Past } from "./past.ts";

/* What the log has to say again after a replay: each roll that now reads differently, and each offer newly taken. */

type Telling = Extract<
  Fact,
  { type: "checked" | "damage-rolled" | "taken" | "redirected" | "withheld" | "table-rolled" }
>;

/** The last that was said of each thing. */
function lastTold(facts: readonly Fact[]): Map<string, Telling> {
  const told = new Map<string, Telling>();
  for (const fact of facts) {
    const { type } = fact;
    if (
      type === "checked" ||
      type === "damage-rolled" ||
      type === "taken" ||
      type === "redirected" ||
      type === "withheld" ||
      type === "table-rolled"
    )
      told.set(`${type} ${fact.id}`, fact);
    else if (type === "voided") told.delete(`checked ${fact.id}`);
  }
  return told;
}

/** What a reader would notice. The damage of a check from format 1 is inside its report, and is compared by its effect. */
function gist(fact: Telling | undefined): unknown {
  if (fact?.type === "checked") {
    const { roll, result, dc, outcome, critical, d20s, modifiers, advantages, disadvantages, offers, notes, rides } =
      fact.report;
    const { degree = null, again } = fact.report;
    return [
      roll,
      result,
      dc,
      outcome,
      critical,
      degree,
      again,
      d20s,
      modifiers,
      advantages,
      disadvantages,
      offers,
      // An overruling that agrees with the dice changes nothing.
      notes.filter((note) => note !== OVERRULED),
      rides,
    ];
  }
  if (fact?.type === "damage-rolled")
    return [fact.to?.id, fact.lands, fact.parts.map(({ amount, rolled }) => [amount, rolled])];
  if (fact?.type === "table-rolled") return fact.dice.total;
  return fact?.type === "withheld" ? fact.resolution.queue : fact?.type;
}

/** With `named`, the amended check is told again even if it reads the same. */
export function restated(past: Past, of: Id, named: boolean): { facts: Fact[]; changed: boolean; replaces: Id | null } {
  const [before, after] = [lastTold(past.facts), lastTold(past.told)];
  const differing = new Set(
    [...after].flatMap(([key, fact]) => (same(gist(fact), gist(before.get(key))) ? [] : [fact])),
  );
  const checks = new Set(
    [...differing].flatMap(({ type, id }) => (type === "checked" || type === "withheld" ? [id] : [])),
  );
  if (named) checks.add(of);
  const facts = [...after.values()].flatMap((fact): Fact[] => {
    if (fact.type === "checked") return checks.has(fact.id) ? [{ ...fact, revision: "amended" }] : [];
    const check = fact.type === "damage-rolled" ? fact.check?.id : fact.type === "withheld" ? fact.id : undefined;
    return differing.has(fact) || (check && checks.has(check)) ? [fact] : [];
  });
  for (const [key, fact] of before) {
    if (fact.type === "checked" && fact.id !== of && !after.has(key))
      facts.push({ type: "voided", id: fact.id, who: fact.who, title: fact.report.title, secret: fact.secret });
  }
  const replaced = past.entries.findLast((entry) =>
    entry.facts.some((fact) => fact.type === "checked" && fact.id === of),
  );
  return { facts, changed: differing.size > 0, replaces: checks.has(of) ? (replaced?.id ?? null) : null };
}
