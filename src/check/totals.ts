import { attempt, CheckwrightError } from "../base/error.ts";
import { rememberFor } from "../base/memo.ts";
import type { Kind } from "../rules/conditions.ts";
import { innateEffects, isImmune } from "../rules/lookup.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Sheet } from "../rules/sheet.ts";
import { actorsRoll } from "./plan.ts";
import { planCheck } from "./planning/planner.ts";
import { checkNames } from "./planning/subject.ts";
import type { Scene } from "./scene.ts";

export interface Total {
  /** As a check takes it. */
  name: string;
  title: string;
  kind: Kind;
  total: number;
  proficient: boolean;
  tool: boolean;
  damage?: string;
}

/** What each of a sheet's checks adds, worked out by the planner itself. Bonus dice are not counted. */
export const totalsOf: (rules: Ruleset) => (sheet: Sheet) => Total[] = rememberFor((rules) =>
  rememberFor((sheet) => {
    const effects = innateEffects(rules)(sheet).filter(({ name }) => !isImmune(sheet, name));
    const actor = { id: "", sheet, label: sheet.name, friendly: true, present: true, ownTurn: undefined, effects };
    const scene: Scene = { rules, actor, against: undefined, participants: [actor], costsOf: () => undefined };
    return checkNames(sheet, rules).flatMap((name) => {
      const plan = attempt(() => planCheck({ check: name }, scene));
      if (plan instanceof CheckwrightError) return [];
      const { title, traits, modifiers } = actorsRoll(plan);
      const total = modifiers.reduce((sum, { value }) => sum + (typeof value === "number" ? value : 0), 0);
      const damage = plan.attack?.damage
        .flatMap(({ dice, type, critical }) => (critical ? [] : `${dice} ${type ?? ""}`.trim()))
        .join(" + ");
      return [
        {
          name,
          title,
          kind: traits.kind,
          total,
          proficient: traits.proficient,
          tool: Object.hasOwn(rules.tools, name),
          damage,
        },
      ];
    });
  }),
);
