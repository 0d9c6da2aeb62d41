import { refuse } from "../../base/error.ts";
import { rememberFor } from "../../base/memo.ts";
import { sameName } from "../../base/names.ts";
import { withReferences } from "../../dice/references.ts";
import { INITIATIVE } from "../../rules/conditions.ts";
import { checkDie, D20, lowWins, shows, totalsOn } from "../../rules/die.ts";
import type { WrittenRung } from "../../rules/ladders.ts";
import { EDGES, ladderNamed, rungAt } from "../../rules/ladders.ts";
import { holdersReferences } from "../../rules/numbers.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import type { Sheet } from "../../rules/sheet.ts";
import type { RollPlan } from "../plan.ts";
import { addModifier, addSource, rungValue } from "../sources.ts";
import type { Applied } from "./standing.ts";

/* What a roll is made with, and what its ladders add. */

const edgesOf = rememberFor((rules: Ruleset) =>
  EDGES.flatMap((edge) => {
    const rungs = ladderNamed(rules, edge)?.[1];
    return rungs ? [{ edge, rungs }] : [];
  }),
);

function bonusOf({ bonus }: WrittenRung, sheet: Sheet, rules: Ruleset): WrittenRung["bonus"] {
  return typeof bonus === "string" ? withReferences(bonus, holdersReferences(rules)(sheet)) : bonus;
}

function refuseEndless({ rerolls, die = D20, ladders = {} }: RollPlan): void {
  const again = rerolls.filter(({ lock, once }) => !lock && !once);
  const endless = [die, ...Object.values(ladders).flatMap((rungs) => rungs.flatMap((rung) => rung.die ?? []))].find(
    (each) => totalsOn(each.notation).outcomes.every((total) => again.some(({ faces }) => shows(each, faces, total))),
  );
  if (endless) refuse("rule", `This check cannot end: every face of the ${endless.notation} is re-rolled.`);
}

/** A character's own effects come before the rules that everyone has, and so win over them. */
export function planDie(plan: RollPlan, sheet: Sheet, standing: readonly Applied[], rules: Ruleset): void {
  let { die: notation, wins } = rules;
  for (let place = standing.length - 1; place >= 0; place--) {
    notation = standing[place]?.rule.die ?? notation;
    wins = standing[place]?.rule.wins ?? wins;
  }
  // An order of turns runs from the highest result, whichever way other checks go.
  const low = wins === "low" && plan.traits.name !== INITIATIVE;
  if (notation !== undefined || low) plan.die = checkDie(notation, low);
  for (const { edge, rungs } of edgesOf(rules)) {
    const ladder = rungs.map((rung) => ({
      dice: rung.dice ?? 1,
      die: rung.die === undefined ? undefined : checkDie(rung.die, low),
      bonus: bonusOf(rung, sheet, rules),
    }));
    plan.ladders = { ...plan.ladders, [edge]: ladder };
  }
  if (plan.rerolls.length > 0) refuseEndless(plan);
}

/** The sources on one ladder do not add up. Their number says which rung is added. */
export function climb(plan: RollPlan, standing: readonly Applied[], rules: Ruleset): void {
  if (!standing.some(({ rule }) => rule.climbs)) return;
  for (const [name, rungs] of Object.entries(rules.ladders)) {
    const climbers = standing.filter(({ rule }) => rule.climbs && sameName(rule.climbs, name));
    const sources: string[] = [];
    for (const { source } of climbers) addSource(sources, source);
    const [rung, holder] = [rungAt(rungs, sources.length), climbers[0]?.holder];
    const bonus = rung && holder && bonusOf(rung, holder, rules);
    if (bonus)
      addModifier(plan, { source: `${name} from ${sources.join(", ")}`, value: rungValue(bonus, sources.length) });
  }
}

/** Takes away what cannot bear on this roll, and gives a note for whatever a rule or the GM had added. */
export function dropIdle(plan: RollPlan, standing: readonly Applied[]): string[] {
  const { noModifiers, die = D20, floor, least, modifiers } = plan;
  if (!noModifiers && !lowWins(die)) return [];
  const added = noModifiers ? modifiers.filter(({ source }) => standing.some((each) => each.source === source)) : [];
  Object.assign(plan, { floor: null, least: undefined }, noModifiers && { modifiers: [], dropped: [] });
  const cause = noModifiers ? `${noModifiers} has no modifiers` : "low wins";
  return [floor, least, ...added].flatMap((term) => (term ? `${term.source} not used: ${cause}` : []));
}
