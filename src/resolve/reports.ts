import { type CheckReport, reportOf } from "../check/report.ts";
import type { Run } from "../check/run.ts";
import { begin, type Hands } from "../check/run.ts";
import { purposeOf, runOf } from "./check-step.ts";
import { totalOf } from "./damage.ts";
import type { DamageRolled, WorldFact } from "./facts.ts";
import { holds } from "./hands.ts";
import type { CheckStep, Id, Resolution } from "./steps.ts";

/* A check's report, put together from what a resolution has left. */

export function withDamage(
  report: CheckReport,
  { parts, magical }: Pick<DamageRolled, "parts" | "magical">,
): CheckReport {
  return { ...report, magical, damageParts: parts, damage: totalOf(parts) };
}

export function tableText({ table, dice, text }: WorldFact & { type: "table-rolled" }): string {
  return `rolls ${dice.total} on the ${table.replace(/ table$/i, "")} table (${dice.notation})${text && `: ${text.replace(/\.$/, "")}`}`;
}

/** The report with its damage as last told, and the offers that were taken after the outcome. */
export function completed(id: Id, checked: CheckReport, facts: readonly WorldFact[]): CheckReport {
  let report = checked;
  for (const fact of facts) {
    if (fact.type === "damage-rolled" && fact.check?.id === id) report = withDamage(report, fact);
    if (fact.type === "reminded" && fact.who.name === report.actor)
      report = { ...report, notes: [...report.notes, `${fact.name}: ${fact.text}`] };
    if (fact.type === "table-rolled") report = { ...report, notes: [...report.notes, tableText(fact)] };
    if (fact.type !== "taken" || fact.check !== id) continue;
    const { name, cost, otherCosts, who } = fact;
    const offers = [...report.offers, { name, holder: who.name, cost, ...(otherCosts && { otherCosts }) }];
    report = { ...report, offers, inspirationSpent: report.inspirationSpent + cost };
  }
  return report;
}

/** The check that a resolution is waiting in, if it is. */
export function checkUnderWay({ queue }: Resolution): CheckStep | undefined {
  return queue.find((step) => step.do === "check");
}

const UNROLLED = Symbol("unrolled");

/** What has happened so far in a check that waits. */
export function runSoFar({ dice }: Resolution, { id, plan, decisions }: CheckStep): Run | undefined {
  if (!plan) return undefined;
  const drawn = new Map<string, number>();
  const hands: Hands = (need, roll) => {
    const purpose = purposeOf(plan, roll, need);
    const next = () => {
      const nth = drawn.get(purpose) ?? 0;
      const thrown = dice.find((each) => holds(each, { step: id, for: purpose, nth }));
      return { nth, typed: thrown?.typed, face: thrown?.faces[nth - thrown.from] };
    };
    return {
      get typed() {
        return Number(next().typed ?? 0);
      },
      roll() {
        const { nth, face } = next();
        if (face === undefined) throw UNROLLED;
        drawn.set(purpose, nth + 1);
        return face;
      },
    };
  };
  const run = begin(plan);
  try {
    runOf({ plan, decisions }, hands, run);
  } catch (thrown) {
    if (thrown !== UNROLLED) throw thrown;
  }
  return run;
}

export function reportSoFar(resolution: Resolution, step: CheckStep): CheckReport | undefined {
  const run = runSoFar(resolution, step);
  return run && reportOf(run);
}
