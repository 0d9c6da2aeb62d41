import type { JSX } from "preact";
import { send } from "../api.ts";
import type { Live } from "../live.ts";
import { Button } from "../parts/controls.tsx";

const MARKS: Record<string, string> = { success: "✓", failure: "✗" };

/** Every result that rides, by its task. A tap on one lifts it. */
export function Rides({ live: { rides } }: { live: Live }): JSX.Element | null {
  const tasks = [...new Set(rides.map(({ task }) => task))].reverse();
  return rides.length > 0 ? (
    <section class="card scrolls rides" aria-label="What rides">
      <div class="spread">
        <h2>What rides</h2>
        <Button kind="quiet" onClick={() => send({ type: "lift" })}>
          Lift all
        </Button>
      </div>
      {tasks.map((task) => {
        const all = rides.filter((ride) => ride.task === task);
        return (
          <p key={task} class="row small">
            <b class="grow">{task}</b>
            {all.map(({ id, name, outcome }) => (
              <Button key={id} label={`Lift ${task} for ${name}`} onClick={() => send({ type: "lift", ride: id })}>
                {name} <span class={outcome ?? ""}>{MARKS[outcome ?? ""]}</span>
                {all.length === 1 && " · Lift"}
              </Button>
            ))}
            {all.length > 1 && (
              <Button kind="quiet" label={`Lift ${task}`} onClick={() => send({ type: "lift", task })}>
                Lift
              </Button>
            )}
          </p>
        );
      })}
    </section>
  ) : null;
}
