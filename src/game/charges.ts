import type { Held } from "../resolve/pools.ts";
import { holding, poolOf } from "../resolve/pools.ts";
import type { Id } from "../resolve/steps.ts";
import { INSPIRATION } from "../rules/kinds.ts";
import { isPlayers } from "../rules/numbers.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import type { Sheet } from "../rules/sheet.ts";
import type { Play } from "./play.ts";

/* Inspiration as sheets and changes of rules bring it. */

function inspire(play: Play, who: Id, wanted: (pool: Held) => number): void {
  const pool = poolOf(play.character(who), INSPIRATION, play.world);
  if (!pool) return;
  const charges = wanted(pool);
  if (charges !== pool.left) play.record({ type: "refilled", ...holding(play, who, pool, charges) });
  if (charges > pool.max)
    play.record({ type: "capped", ...holding(play, who, pool, charges), lost: charges - pool.max });
}

/** Sets the charges that a sheet gives, or adds them to the party's. Says so if that is more than can be held. */
export function inspireFromSheet(play: Play, who: Id, { inspiration = 0 }: Sheet, before?: Sheet): void {
  inspire(play, who, ({ party, left }) => (party ? left + inspiration - (before?.inspiration ?? 0) : inspiration));
}

/** When the party begins or ceases to share its charges, `change` pools them or deals them out, and none is lost. */
export function keepingCharges(play: Play, to: Ruleset, change: () => void): void {
  const party = Object.keys(play.world.characters).filter((who) => isPlayers(play.character(who).sheet));
  let charges = 0;
  const changes = party.length > 0 && Boolean(to.inspiration.party) !== Boolean(play.rules.inspiration.party);
  for (const who of changes ? party : []) {
    inspire(play, who, ({ left }) => {
      charges += left;
      return 0;
    });
  }
  change();
  const takers = to.inspiration.party ? party.slice(0, 1) : party;
  for (const [place, who] of charges > 0 ? takers.entries() : [])
    inspire(play, who, () => Math.ceil((charges - place) / takers.length));
}
