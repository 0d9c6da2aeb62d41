import type { ComponentChildren, JSX } from "preact";
import { atAGlance } from "../../game/views/at-a-glance.ts";
import type { Count, Summary } from "../../game/views/shapes.ts";
import { titleOf } from "../../rules/labels.ts";
import { spoken } from "../words.ts";

const MOST_PIPS = 6;

function Pips({
  name,
  left,
  max,
  mark = "●○",
  brief,
}: Count & { name: string; mark?: string; brief?: boolean }): JSX.Element {
  const [full = "", empty = ""] = mark;
  return (
    <span class="pips" role="img" aria-label={`${name} ${left} of ${max}`}>
      {brief
        ? `${left ? full : empty}${left}`
        : max > MOST_PIPS
          ? `${left}/${max}`
          : full.repeat(left) + empty.repeat(Math.max(max - left, 0))}
    </span>
  );
}

export function HitPoints({ summary: { hp, maxHp, tempHp } }: { summary: Summary }): JSX.Element | null {
  if (hp === null || maxHp === null) return null;
  const share = Math.max(hp, 0) / maxHp;
  return (
    <span class="hp">
      <span class={`bar ${share > 0.5 ? "" : share > 0.25 ? "is-bloodied" : "is-low"}`} style={{ "--share": share }} />
      <span>
        {hp}/{maxHp}
        {tempHp > 0 && <b class="temporary">{` +${tempHp}`}</b>}
      </span>
    </span>
  );
}

export function Inspiration({
  summary: { inspiration, cap, role },
  brief,
}: {
  summary: Summary;
  brief?: boolean;
}): JSX.Element | null {
  const shown = cap > 0 && (role === "pc" || inspiration > 0);
  return shown ? <Pips name="Inspiration" left={inspiration} max={cap} mark="◆◇" brief={brief} /> : null;
}

const UNSAID = {
  ac: null,
  hp: null,
  tempHp: 0,
  cap: 0,
  destiny: null,
  hitDice: { left: 0, max: 0 },
  slots: [],
  pools: [],
  items: [],
};

/** Conditions, effects and wear. With `brief`, an effect's end is left out. */
export function Tags({ summary, brief }: { summary: Summary; brief?: boolean }): JSX.Element {
  const effects = brief ? summary.effects.map(({ name }) => ({ name, rounds: null })) : summary.effects;
  // A card's empty bar says it already.
  const condition =
    brief && summary.condition === "down" && summary.hp === 0 && summary.role === "monster" ? "up" : summary.condition;
  const { successes, failures } = summary.deathSaves;
  const deathSaves = brief ? { successes: 0, failures: 0 } : summary.deathSaves;
  return (
    <>
      {brief && successes + failures > 0 && (
        <span
          class="tag is-state"
          role="img"
          aria-label={`Death saves: ${successes} made, ${failures} failed`}
        >{`✓${successes} ✗${failures}`}</span>
      )}
      {atAGlance({
        ...summary,
        ...UNSAID,
        effects,
        condition,
        deathSaves,
        ...(brief && { concentrationRounds: null }),
      }).map((fact) => (
        <span key={fact} class="tag is-state">
          {spoken(fact)}
        </span>
      ))}
      {summary.items.map((item) => (
        <span key={item.name} class={`tag ${item.left ? "" : "is-state"}`}>
          {item.name} {item.left ? <Pips {...item} /> : "destroyed"}
        </span>
      ))}
    </>
  );
}

/** Slots, and every pool that has a name of its own. */
export function Pools({ summary: { slots, pools } }: { summary: Summary }): JSX.Element {
  const all = [
    ...slots.flatMap((slot, place) => (slot.max ? { ...slot, name: `Level ${place + 1}` } : [])),
    ...pools.map((pool) => ({ ...pool, name: titleOf(pool.name) })),
  ];
  return (
    <p class="facts">
      {all.map((pool) => (
        <span key={pool.name} class="tag">
          {pool.name} <Pips {...pool} />
        </span>
      ))}
    </p>
  );
}

interface VitalsProps {
  summary: Summary;
  /** With more effects than this, there is room only for their names. */
  mostTimed?: number;
  children?: ComponentChildren;
}

export function Vitals({ summary, mostTimed = Number.POSITIVE_INFINITY, children }: VitalsProps): JSX.Element {
  const named = summary.effects.map(({ name }) => ({ name, rounds: null }));
  return (
    <div class="vitals">
      <div class="spread">
        <HitPoints summary={summary} />
        {summary.ac !== null && <span class="ac">AC {summary.ac}</span>}
        <Inspiration summary={summary} />
      </div>
      <p class="facts">
        <Tags
          summary={named.length > mostTimed ? { ...summary, effects: named, concentrationRounds: null } : summary}
        />
        {children}
      </p>
    </div>
  );
}
