import { withHoldersNumbers } from "../rules/numbers.ts";
import { maxHp, trackedHp } from "./character.ts";
import { expire } from "./durations.ts";
import { exhaust, restore, setDeathSaves, setHp } from "./health.ts";
import { atMoment } from "./moments.ts";
import { refill, refillAll } from "./pools.ts";
import type { Resolver } from "./resolver.ts";
import type { Id } from "./steps.ts";
import { endFight } from "./turns.ts";

/* Time that passes outside a fight. */

export const MINUTE = 10;

/** S2: the hours are rolled when time first passes, since no fight lasts that long. */
function wake(resolver: Resolver, who: Id, since: number): void {
  const { wakes: dice } = resolver.rules.dying;
  const { sheet, dead, hp } = resolver.character(who);
  if (!dice || dead || hp === null) return;
  if (resolver.character(who).wakes === undefined) {
    const { total: hours } = resolver.roll(`${who}/waking`, who, withHoldersNumbers(dice, sheet, resolver.rules), who);
    resolver.record({ type: "waking-set", who: resolver.who(who), clock: since + hours * 60 * MINUTE, hours });
  }
  if (resolver.world.clock >= (resolver.character(who).wakes ?? 0)) restore(resolver, who, 1 - hp);
}

/** Ends any fight. With no turns left to wait for, whatever waited for one ends or refills now. */
export function passTime(resolver: Resolver, rounds: number, resting = false): void {
  const clock = resolver.world.clock + rounds;
  endFight(resolver, clock, resting);
  refillAll(
    resolver,
    ({ refill: due, recharge }) => ["own-turn", "any-turn", "fight"].includes(due) || recharge !== undefined,
  );
  for (const [who, { stable }] of Object.entries(resolver.world.characters))
    if (stable) wake(resolver, who, clock - rounds);
  expire(resolver, (ending) => "clock" in ending && (ending.at !== "time" || clock >= ending.clock));
}

/** H19: no rest touches what is earned, such as inspiration. */
export function rest(resolver: Resolver, length: "short" | "long", resting: readonly Id[]): void {
  const long = length === "long";
  const ends = (at: string): boolean => at === "short-rest" || (long && at === "long-rest");
  const fallen = resting.filter((who) => (trackedHp(resolver.character(who), resolver.world) ?? 1) <= 0);
  const { shortMinutes = 60, longHours = 8, hpRegained = 1, exhaustionLost = 1 } = resolver.rules.rests;
  // Where a long rest does not heal in full, hit dice can be spent in it too.
  passTime(resolver, (long ? longHours * 60 : shortMinutes) * MINUTE, !long || hpRegained < 1);
  expire(resolver, ({ at }, holder) => ends(at) && resting.includes(holder));
  for (const who of resting.filter((each) => !resolver.character(each).dead)) {
    if (long && fallen.includes(who)) {
      resolver.record({ type: "unrested", who: resolver.who(who) });
      continue;
    }
    refill(resolver, who, ({ refill: due }) => ends(due));
    const { stable, deathSuccesses } = resolver.character(who);
    if (ends(resolver.rules.dying.failuresUntil ?? "")) setDeathSaves(resolver, who, deathSuccesses, 0, stable);
    if (!long) {
      refill(resolver, who, ({ shortRest }) => shortRest > 0, "shortRest");
      continue;
    }
    if (resolver.character(who).tempHp) resolver.record({ type: "temp-hp-set", who: resolver.who(who), amount: 0 });
    exhaust(resolver, who, -exhaustionLost);
    const character = resolver.character(who);
    const max = maxHp(character, resolver.rules);
    const hp = character.hp === null ? null : Math.min(character.hp + Math.floor(max * hpRegained), max);
    if (hp !== character.hp) setHp(resolver, who, hpRegained === 1 ? max : hp);
  }
  atMoment(
    resolver,
    `${length}-rest`,
    resting.filter((who) => !(long && fallen.includes(who))),
  );
}
