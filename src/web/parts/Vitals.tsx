import type { JSX } from "preact";
import { atAGlance } from "../../game/views/at-a-glance.ts";
import type { Summary } from "../../game/views/shapes.ts";

const MOST_PIPS = 8;

/** Hit points and charges as pictures, and the rest in words. */
export function Vitals({ summary, rides = [] }: { summary: Summary; rides?: readonly string[] }): JSX.Element {
  const { hp, maxHp, inspiration, cap, role } = summary;
  const facts = [
    ...atAGlance({ ...summary, hp: null, cap: 0, destiny: null, hitDice: { left: 0, max: 0 }, slots: [] }),
    ...rides,
  ];
  return (
    <div class="vitals">
      <div class="spread">
        {hp !== null && maxHp !== null && (
          <span class="hp">
            <meter
              min={0}
              max={maxHp}
              low={maxHp / 4}
              high={maxHp / 2}
              optimum={maxHp}
              value={hp}
              aria-label="Hit points"
            />
            {hp}/{maxHp}
          </span>
        )}
        {cap > 0 && (role === "pc" || inspiration > 0) && (
          <span class="pips" role="img" aria-label={`Inspiration ${inspiration} of ${cap}`}>
            {cap > MOST_PIPS
              ? `◆ ${inspiration}/${cap}`
              : "◆".repeat(inspiration) + "◇".repeat(Math.max(cap - inspiration, 0))}
          </span>
        )}
      </div>
      <p class="facts">
        {facts.map((fact) => (
          <span key={fact} class="tag">
            {fact}
          </span>
        ))}
      </p>
    </div>
  );
}
