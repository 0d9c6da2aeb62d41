import type { JSX } from "preact";
import { percent } from "../../base/text.ts";
import type { RequestView } from "../../game/views/shapes.ts";
import { send } from "../api.ts";
import { Button } from "../parts/Form.tsx";

/** Who has yet to answer a request, and how the group has done. */
export function Tally({ request }: { request: RequestView }): JSX.Element {
  const { id, title, task, dc, rows, initiative } = request;
  const pending = rows.filter(({ answer }) => !answer);
  const count = (wanted: string): number => rows.filter(({ answer }) => answer === wanted).length;
  const open = pending.length + count("rolling");
  const judged = !initiative && count("success") + count("failure") > 0;
  const rollFor = (who?: string): Promise<boolean> => send({ type: "check", who, request: id });
  return (
    <section class={`card ${open ? "urgent" : ""}`} aria-label={`Request: ${title}`}>
      <div class="spread">
        <h2>{[title, task, dc].filter(Boolean).join(" · ")}</h2>
        <Button kind="quiet" onClick={() => send({ type: "withdraw", request: id })}>
          {open ? "Withdraw" : "Dismiss"}
        </Button>
      </div>
      <ul class="tally">
        {rows.map(({ id: who, name, answer, result, chance }) => (
          <li key={who} class="spread">
            <span>
              {name} <span class="faint">{chance === null ? "" : percent(chance, 0)}</span>
            </span>
            {answer ? (
              <span>
                <b>{result}</b> {answer !== "rolled" && !initiative && <span class={answer}>{answer}</span>}
              </span>
            ) : (
              <Button kind="quiet" onClick={() => rollFor(who)}>
                Roll for {name}
              </Button>
            )}
          </li>
        ))}
      </ul>
      <p class="spread">
        <b>
          {[judged && `${count("success")} succeeded · ${count("failure")} failed`, open && `${open} to go`]
            .filter(Boolean)
            .join(" · ")}
        </b>
        {initiative && !open && (
          <Button kind="primary" onClick={() => send({ type: "turn", initiative: true })}>
            Begin in this order
          </Button>
        )}
        {pending.length > 1 && (
          <Button kind="quiet" onClick={() => rollFor()}>
            Roll the rest
          </Button>
        )}
      </p>
    </section>
  );
}
