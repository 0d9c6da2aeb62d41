import { refuse } from "../../base/error.ts";
import type { RollPlan } from "../plan.ts";
/* M1: a passive score is 10 and the check's fixed modifiers. */

/** "passive Perception" without its first word; nothing for any other check. */
export function passiveIn(check: string | undefined): string | undefined {
  // Nearly every check is no such one, and its first letter mostly says so.
  return check && (check.charCodeAt(0) | 32) === 112 ? /^passive[\s_-]+(\S.*)/i.exec(check)?.[1] : undefined;
}

/** With no die, there is nothing to re-roll, raise or call a critical. Gives notes on what is left out. */
export function makePassive(roll: RollPlan): string[] {
  if (roll.traits.kind !== "skill") refuse("rule", "Only a skill or ability check has a passive score.");
  const dice = roll.modifiers.filter(({ value }) => typeof value !== "number");
  Object.assign(roll, {
    passive: true,
    title: `passive ${roll.title}`,
    modifiers: roll.modifiers.filter(({ value }) => typeof value === "number"),
    rerolls: [],
    floor: null,
    criticalFrom: null,
    criticalFailure: false,
    confirm: undefined,
  });
  return dice.map(({ source }) => `${source} not used: a passive score rolls no dice`);
}
