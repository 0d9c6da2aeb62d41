import type { Traits } from "../../rules/conditions.ts";
import { numberFor } from "../../rules/numbers.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import type { Term } from "../plan.ts";
import { NOBODY, type Participant } from "../scene.ts";
import { addModifier } from "../sources.ts";
import type { Applied } from "./standing.ts";
import { standingFor } from "./standing.ts";

/** H2: changes to a DC count once for each source, just as modifiers do. */
export function dcChangesIn(standing: readonly Applied[], rules: Ruleset, ac?: number): Term<number>[] {
  const terms = { modifiers: [] as Term<number>[], dropped: [] };
  for (const { source, rule, holder } of standing) {
    const value = rule.dc && numberFor(rule.dc, holder, rules);
    if (value) addModifier(terms, { source, value });
  }
  let least: Term<number> | undefined;
  for (const { source, rule, holder } of standing) {
    const value = rule.leastAc && ac !== undefined ? numberFor(rule.leastAc, holder, rules) - ac : 0;
    if (value > (least?.value ?? 0)) least = { source, value };
  }
  return least ? [least, ...terms.modifiers] : terms.modifiers;
}

const ANY_ATTACK: Traits = { kind: "attack", name: "", ability: null, proficient: false, ranged: false, spell: false };
const ATTACKS = [ANY_ATTACK, { ...ANY_ATTACK, proficient: true, ranged: true, spell: true }];

/** The AC that every attack meets. What raises it against only some of them shows in those attacks. */
export function armorClass(target: Participant, rules: Ruleset): number | undefined {
  if (target.sheet.ac === undefined) return undefined;
  const actor = { ...target, id: "", sheet: NOBODY, friendly: !target.friendly, effects: [] };
  const scene = { rules, actor, against: target, participants: [target] };
  const [first = [], second = []] = ATTACKS.map((traits) => standingFor(actor, traits, scene));
  const always = first.filter(({ rule }) => second.some((other) => other.rule === rule));
  return dcChangesIn(always, rules, target.sheet.ac).reduce((sum, { value }) => sum + value, target.sheet.ac);
}
