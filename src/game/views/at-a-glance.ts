import { counted } from "../../base/text.ts";
import type { Summary } from "./shapes.ts";

function lasting(name: string, rounds: number | null | undefined, until?: string): string {
  const time =
    rounds &&
    (rounds > 100 || (rounds > 10 && rounds % 10 === 0)
      ? `${Math.ceil(rounds / 10)} minutes`
      : counted(rounds, "round"));
  const lasts = [time, until].filter(Boolean).join(", or ");
  return lasts ? `${name} (${lasts})` : name;
}

/** A summary in words, leaving out whatever has nothing to say. */
export function atAGlance(summary: Summary): string[] {
  const { ac, hp, maxHp, condition, deathSaves, inspiration, cap, destiny, exhaustion, hitDice, slots, role } = summary;
  return [
    ac !== null && `AC ${ac}`,
    hp !== null && `${hp}/${maxHp} hp`,
    summary.tempHp > 0 && `${summary.tempHp} temporary hp`,
    condition !== "up" && condition,
    summary.concentration !== null && lasting(`concentrating on ${summary.concentration}`, summary.concentrationRounds),
    deathSaves.successes + deathSaves.failures > 0 &&
      `death saves ${deathSaves.successes} made, ${deathSaves.failures} failed`,
    cap > 0 && (role === "pc" || inspiration > 0) && `inspiration ${inspiration}/${cap}`,
    destiny !== null && `Destiny: ${destiny}`,
    exhaustion > 0 && `exhaustion ${exhaustion}`,
    hitDice.max > 0 && `hit dice ${hitDice.left}/${hitDice.max}`,
    slots.length > 0 && `slots ${slots.map(({ left }) => left).join("/")}`,
    ...summary.pools.map(({ name, left, max }) => `${name} ${left}/${max}`),
    ...summary.effects.map(({ name, rounds, until }) => lasting(name, rounds, until)),
    ...summary.items.map(({ name, left, max }) => (left ? `${name} ${left}/${max}` : `${name} destroyed`)),
  ].filter((fact) => fact !== false);
}
