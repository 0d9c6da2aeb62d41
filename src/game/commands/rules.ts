import { attempt, CheckwrightError, refuse } from "../../base/error.ts";
import { capHp } from "../../resolve/health.ts";
import { capPools } from "../../resolve/pools.ts";
import { droppedFrom, rulesFor } from "../../rules/adopting.ts";
import { houseRulesOf, revisionOf } from "../../rules/house-rules.ts";
import { lookup } from "../../rules/lookup.ts";
import { sheetOf } from "../../rules/verify-sheet.ts";
import { keepingCharges } from "../charges.ts";
import type { Of } from "../command.ts";
import type { RulesSet } from "../facts.ts";
import type { Play } from "../play.ts";
/* By which rules the game is played. */

export function adopt(play: Play, fact: RulesSet): void {
  keepingCharges(play, fact.rules, () => play.record(fact));
  for (const who of Object.keys(play.world.characters)) {
    capPools(play, who);
    capHp(play, who);
  }
}

export function changeRules(play: Play, command: Of<"rules">): void {
  const rules = rulesFor(play.world.houseRules, command.rules);
  for (const { sheet, effects, exhaustion, deathFailures, dead } of Object.values(play.world.characters)) {
    const [was, is] = [play.rules, rules].map(
      ({ dying, exhaustion: { death } }) => exhaustion >= death || deathFailures >= dying.saves,
    );
    if (is && !was && !dead)
      refuse(
        "rule",
        `${sheet.name} would be dead by these rules, of exhaustion or failed death saves. Settle that first.`,
      );
    const fault = attempt(() => [
      sheetOf(sheet, rules),
      effects.map(({ name, spell }) => spell ?? lookup(rules).effects.get(name)),
    ]);
    if (fault instanceof CheckwrightError)
      refuse(fault.code, `${sheet.name} does not fit these rules. ${fault.message}`);
  }
  const houseRules = houseRulesOf(rules);
  const drops = droppedFrom(play.world.houseRules, houseRules);
  // The fact holds them, as they were written and as they came out.
  play.kept.command = { type: "rules" };
  adopt(play, {
    type: "rules-set",
    rules,
    houseRules,
    revision: revisionOf(houseRules),
    update: false,
    ...(drops.length > 0 && { drops }),
  });
}
