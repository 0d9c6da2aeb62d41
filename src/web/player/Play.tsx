import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Actions } from "../acting/Actions.tsx";
import { AimBar, timesPicked } from "../acting/AimBar.tsx";
import { useAiming } from "../acting/aiming.ts";
import type { NextRoll } from "../acting/next-roll.tsx";
import { NextRollChips } from "../acting/next-roll.tsx";
import type { Own } from "../live.ts";
import { Pools } from "../parts/Vitals.tsx";
import { Checks } from "./Checks.tsx";
/** A character's actions, spells, pools and checks. In a fight the actions come first. */
export function Play({ next, ...own }: Own & { next: NextRoll }): JSX.Element {
  const { live, me, summary } = own;
  const { aimed, begin } = useAiming(live, me, next);
  const fighting = live.table.turn !== null;
  const top = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => top.current?.parentElement?.scrollTo(0, 0), [aimed?.name, fighting]);
  const parts = [
    <div key="actions" class="stack">
      <Pools summary={summary} />
      <Actions actions={me.actions} onPick={begin} />
    </div>,
    <Checks key="checks" {...own} next={next} />,
  ];
  return (
    <>
      <div ref={top} class="stack" hidden={aimed !== undefined}>
        <NextRollChips next={next} />
        {fighting ? parts : parts.toReversed()}
      </div>
      {aimed && (
        <AimBar aimed={aimed} next={next}>
          <div class="targets">
            {aimed.candidates.map(({ id, name, players, condition }) => (
              <button
                key={id}
                type="button"
                class={`chip ${players ? "" : "is-foe"}`}
                aria-pressed={aimed.targets.includes(id)}
                onClick={() => aimed.pick(id)}
              >
                {name}
                {timesPicked(aimed, id)}
                {condition !== "up" && <small>{condition}</small>}
              </button>
            ))}
          </div>
        </AimBar>
      )}
    </>
  );
}
