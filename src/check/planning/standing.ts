import { sameName } from "../../base/names.ts";
import { applies, type Traits } from "../../rules/conditions.ts";
import type { Effect, Offer, Standing } from "../../rules/kinds.ts";
import type { Sheet } from "../../rules/sheet.ts";
import type { Participant, Scene } from "../scene.ts";
import { unnamed } from "../sources.ts";

/* Whose rules reach a roll. */

/** A standing rule that reaches a roll. */
export interface Applied {
  source: string;
  rule: Standing;
  holder: Sheet;
}

type Company = Pick<Scene, "against" | "participants">;

/** Whether a rule that `holder` has reaches the roll of `roller`. */
export function reaches(
  { affects }: Standing | Offer,
  holder: Participant,
  roller: Participant,
  { against }: Company,
  traits: Traits,
): boolean {
  if (holder === roller) return !affects || affects.includes("self");
  if (!affects) return false;
  if (holder === against && traits.kind === "attack" && affects.includes("attacker")) return true;
  return affects.includes(holder.friendly === roller.friendly ? "ally" : "enemy");
}

/** Whether the other party to a roll is the one who gave `holder` this effect. */
export function isGiver({ by }: Effect, holder: Participant, roller: Participant, { against }: Company): boolean {
  return by !== undefined && by === (holder === roller ? against?.id : roller.id);
}

/** A9 */
export function auraReaches(holder: Participant, other: Participant): boolean {
  if (holder.down || holder.effects.some(({ key, given }) => given && key === "unconscious")) return false;
  return (
    holder.id === other.id ||
    (holder.friendly === other.friendly && !other.effects.some(({ written }) => written.outOfAuras))
  );
}

export function standingFor(roller: Participant, traits: Traits, company: Company): Applied[] {
  const found: Applied[] = [];
  const usual = { traits, giver: false };
  for (const holder of company.participants) {
    for (const effect of holder.effects) {
      for (const rule of effect.standing) {
        if (
          !(rule.aura ? auraReaches(holder, roller) : holder.present && reaches(rule, holder, roller, company, traits))
        )
          continue;
        if (!applies(rule.when, isGiver(effect, holder, roller, company) ? { traits, giver: true } : usual, holder))
          continue;
        // Two auras of one name are one source.
        let source = holder === roller || rule.aura ? rule.source : `${holder.label}'s ${rule.source}`;
        // The name of a trait could give its holder away, but each has to stay a source of its own (H11).
        if (holder.unseen && holder !== roller) {
          const twin = found.find((each) => each.holder === holder.sheet && sameName(each.rule.source, rule.source));
          source =
            twin?.source ??
            unnamed(
              holder.label,
              found.map((each) => each.source),
            );
        }
        found.push({ source, rule, holder: holder.sheet });
      }
    }
  }
  return found;
}
