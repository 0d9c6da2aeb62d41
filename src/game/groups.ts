import { sameName } from "../base/names.ts";
import type { CheckReport } from "../check/report.ts";
import type { Checked } from "../resolve/facts.ts";
import { completed } from "../resolve/reports.ts";
import { outcomeAfter, untilFor } from "../resolve/series.ts";
import type { Outcome } from "../rules/conditions.ts";
import { DEATH_SAVE, INITIATIVE } from "../rules/conditions.ts";
import type { Entry } from "./entry.ts";
import type { Fact } from "./facts.ts";
import type { GameState, Group } from "./state.ts";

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

export function groupOutcome({ size, successes, failures }: Group): Outcome | null {
  if (successes + failures < size) return null;
  return successes >= untilFor(size).successes ? "success" : "failure";
}

/** `seq` is that of the entry which called for the check. One that is `revealed` has been counted before. */
export function countingInGroup({ group }: GameState, fact: Checked, seq: number, revealed = false): Fact[] {
  const { request, setOff, secret, secrets, report } = fact;
  if (!group || setOff || !report.outcome || (request ? request !== group.id : seq !== group.seq)) return [];
  // Its roller is still asked, and may yet answer in the open.
  if (request && secret) return [];
  if (report.kind === "attack" || sameName(report.title, DEATH_SAVE)) return [];
  const key = report.outcome === "success" ? "successes" : "failures";
  const counted = revealed
    ? { unseen: group.unseen - 1 }
    : { [key]: group[key] + 1, unseen: group.unseen + Number(secret || secrets.roll === true) };
  return [{ type: "group-set", group: { ...group, ...counted } }];
}
