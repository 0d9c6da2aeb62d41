import { isPlayers, withHoldersNumbers } from "../rules/numbers.ts";
import { maxHp, trackedHp } from "./character.ts";
import { expire } from "./durations.ts";
import { exhaust, restore, setHp } from "./health.ts";
import { refill } from "./pools.ts";
import type { Resolver } from "./resolver.ts";
import type { Id } from "./steps.ts";
import { endFight } from "./turns.ts";

/* Time that passes outside a fight. */

export const MINUTE = 10;
const ROUNDS = { short: 60 * MINUTE, long: 8 * 60 * MINUTE };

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
  for (const [who, { sheet, pools }] of Object.entries(resolver.world.characters)) {
    if (isPlayers(sheet) || Object.keys(pools).length > 0)
      refill(
        resolver,
        who,
        ({ refill: due, recharge }) => due === "own-turn" || due === "any-turn" || recharge !== undefined,
      );
  }
  for (const [who, { stable }] of Object.entries(resolver.world.characters))
    if (stable) wake(resolver, who, clock - rounds);
  expire(resolver, (ending) => "clock" in ending && (ending.at !== "time" || clock >= ending.clock));
}

/** H19: no rest touches what is earned, such as inspiration. */
export function rest(resolver: Resolver, length: keyof typeof ROUNDS, resting: readonly Id[]): void {
  const long = length === "long";
  const ends = (at: string): boolean => at === "short-rest" || (long && at === "long-rest");
  const fallen = resting.filter((who) => trackedHp(resolver.character(who), resolver.world) === 0);
  passTime(resolver, ROUNDS[length], !long);
  expire(resolver, ({ at }, holder) => ends(at) && resting.includes(holder));
  for (const who of resting.filter((each) => !resolver.character(each).dead)) {
    if (long && fallen.includes(who)) {
      resolver.record({ type: "unrested", who: resolver.who(who) });
      continue;
    }
    refill(resolver, who, ({ refill: due }) => ends(due));
    if (!long) {
      refill(resolver, who, ({ shortRest }) => shortRest > 0, "shortRest");
      continue;
    }
    if (resolver.character(who).tempHp) resolver.record({ type: "temp-hp-set", who: resolver.who(who), amount: 0 });
    exhaust(resolver, who, -1);
    const character = resolver.character(who);
    const max = maxHp(character, resolver.rules);
    if (character.hp !== null && character.hp !== max) setHp(resolver, who, max);
  }
}
