import { sameName } from "../base/names.ts";
import type { CheckReport } from "../check/report.ts";
import { completed } from "../resolve/reports.ts";
import { outcomeAfter, untilFor } from "../resolve/series.ts";
import type { Outcome } from "../rules/conditions.ts";
import { INITIATIVE } from "../rules/conditions.ts";
import type { Entry } from "./entry.ts";
/* M2: checks that several make together. */

export interface GroupReport {
  /** Null while it hangs on a roll that has no outcome yet. */
  outcome: Outcome | null;
  checks: CheckReport[];
}

/** The verdict on a group of this size, once it is certain. */
export function verdictOn(outcomes: readonly (Outcome | null)[], size = outcomes.length): Outcome | null {
  return outcomeAfter(outcomes, untilFor(size)).outcome;
}

/** From the entry of a `check` command for several, and those of any answers to it. */
export function groupIn(entries: readonly Entry[]): GroupReport | undefined {
  const [{ command, seq, facts: first = [] } = {}] = entries;
  const begun = new Set(
    first.flatMap((fact) =>
      fact.type === "checked" && !fact.setOff
        ? fact.of
        : fact.type === "waited" && fact.resolution.seq === seq
          ? fact.resolution.id
          : [],
    ),
  );
  if (command?.type !== "check" || begun.size < 2) return undefined;
  const facts = entries.flatMap((entry) => entry.facts);
  const later = facts.filter((fact) => fact.type === "damage-rolled" || fact.type === "taken");
  const checks = facts.flatMap((fact) =>
    fact.type === "checked" && !fact.setOff ? completed(fact.id, fact.report, later) : [],
  );
  const size = command.party ? begun.size : Math.min(begun.size, command.who?.length ?? begun.size);
  return {
    outcome: checks.every(({ title }) => !sameName(title, INITIATIVE))
      ? verdictOn(
          checks.map(({ outcome }) => outcome),
          size,
        )
      : null,
    checks,
  };
}
