import { counted } from "../base/text.ts";
import { withDice } from "../check/planning/attack.ts";
import { throwDice } from "../check/run.ts";
import { applies, type Traits } from "../rules/conditions.ts";
import { abilityModifier } from "../rules/numbers.ts";
import { HIT_DICE } from "../rules/pools.ts";
import { restore } from "./health.ts";
import { participantIn } from "./participants.ts";
import { spend } from "./prices.ts";
import type { Resolver } from "./resolver.ts";
import { type Id, involving } from "./steps.ts";

/** House rules for the dice of healing hold for hit dice too. */
function hitDie(resolver: Resolver, who: Id, sides: number): string {
  const { sheet, effects } = participantIn(resolver, involving(who), who);
  const traits: Traits = {
    kind: "save",
    name: HIT_DICE,
    ability: null,
    proficient: false,
    ranged: false,
    spell: false,
  };
  return effects
    .flatMap(({ standing }) => standing)
    .flatMap(({ healingDice, when }) =>
      healingDice && applies(when, { traits }, { sheet, effects }) ? healingDice : [],
    )
    .reduce((dice, formula) => withDice(dice, formula, sheet, resolver.rules), `1d${sides}`);
}

/** Rolls dice of these sizes one at a time, until they have healed `enough`. */
export function spendHitDice(resolver: Resolver, step: Id, who: Id, sizes: readonly number[], enough: number): void {
  const constitution = abilityModifier(resolver.character(who).sheet, "con");
  const faces: number[] = [];
  let [total, spent] = [0, 0];
  for (const sides of sizes) {
    if (total >= enough) break;
    const thrown = throwDice(hitDie(resolver, who, sides), resolver.hand(step, `hit die d${sides}`, who));
    faces.push(...thrown.faces);
    total += Math.max(thrown.total + constitution, resolver.rules.rests.hitDieLeast);
    spent++;
  }
  spend(resolver, who, { pool: HIT_DICE, amount: spent });
  const notation = `${counted(spent, "hit die", "hit dice")}, each plus CON`;
  restore(resolver, who, total, spent > 0 ? { notation, faces, total, typed: false } : null);
}
