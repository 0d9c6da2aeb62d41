import type { JSX } from "preact";
import { percent } from "../../base/text.ts";
import type { RequestView } from "../../game/views/shapes.ts";
import { titleOf } from "../../rules/labels.ts";
import type { NextRoll } from "../acting/next-roll.tsx";
import { send } from "../api.ts";
import type { Live } from "../live.ts";
import { characterIn } from "../live.ts";
import { Button } from "../parts/controls.tsx";
import { Verdict } from "../parts/Spans.tsx";
import type { Way } from "./Question.tsx";
import { RollFor } from "./Question.tsx";

/** More of the GM's creatures than this are summed up in one line. */
const MOST_MONSTERS = 3;

interface Props {
  live: Live;
  request: RequestView;
  real: NextRoll["real"];
}

/** Who has yet to answer a request, and how the group has done. */
export function Tally({ live, request, real }: Props): JSX.Element {
  const { id, title, task, dc, rows, initiative } = request;
  const pending = rows.filter(({ answer }) => !answer);
  const count = (wanted: string): number => rows.filter(({ answer }) => answer === wanted).length;
  const open = pending.length + count("rolling");
  const judged = !initiative && count("success") + count("failure") > 0;
  const rollFor = (who?: string | string[], way?: Way): Promise<boolean> =>
    send({ type: "check", who, request: id, real, ...way });
  const monsters = rows.filter((row) => !characterIn(live, row.id)?.players);
  const summed = monsters.length > MOST_MONSTERS ? monsters : [];
  const unrolled = pending.filter((row) => summed.includes(row)).map((row) => row.id);
  const gifts = ({ id: to, help }: (typeof rows)[number]) =>
    help.map(({ who, name }) => ({
      name: `${characterIn(live, who)?.name} gives ${titleOf(name)}`,
      run: () => send({ type: "give", who, to, request: id, offer: name }),
    }));
  return (
    <section class={`card question ${open ? "urgent" : ""}`} aria-label={`Request: ${title}`}>
      <div class="spread">
        <h2>{[title, task, dc].filter(Boolean).join(" · ")}</h2>
        <Button kind="quiet" onClick={() => send({ type: "withdraw", request: id })}>
          {open ? "Withdraw" : "Dismiss"}
        </Button>
      </div>
      <div class="spread">
        <b class="small">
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
      </div>
      <Verdict outcome={request.verdict} />
      <ul class="tally">
        {rows
          .filter((row) => !summed.includes(row))
          .map((row) => (
            <li key={row.id} class="spread">
              <span>
                {row.name} <span class="faint">{row.chance === null ? "" : percent(row.chance, 0)}</span>
                {row.offers.map(
                  (name, place) =>
                    row.stakes[place] && (
                      <small key={name} class="faint stakes">{`${titleOf(name)}. ${row.stakes[place]}`}</small>
                    ),
                )}
              </span>
              {row.answer ? (
                <span>
                  <b>{row.result}</b>{" "}
                  {row.answer !== "rolled" && (!initiative || row.answer === "rolling") && (
                    <span class={row.answer}>{row.answer}</span>
                  )}
                </span>
              ) : (
                <RollFor name={row.name} offers={row.offers} more={gifts(row)} onRoll={(way) => rollFor(row.id, way)} />
              )}
            </li>
          ))}
        {summed.length > 0 && (
          <li class="spread">
            {summed.length} monsters
            {unrolled.length > 0 ? (
              <Button onClick={() => rollFor(unrolled)}>Roll the monsters'</Button>
            ) : (
              <span>rolled</span>
            )}
          </li>
        )}
      </ul>
    </section>
  );
}
