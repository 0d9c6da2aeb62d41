import type { JSX } from "preact";
import { percent } from "../../base/text.ts";
import type { RequestView } from "../../game/views/shapes.ts";
import { send } from "../api.ts";
import { Button } from "../parts/Form.tsx";
import { optionTitle } from "../parts/Powers.tsx";
import { Faces } from "../parts/Questions.tsx";

function Chance({ chance }: { chance: number | null }): JSX.Element | null {
  return chance === null ? null : <small>{percent(chance, 0)}</small>;
}

/** A request as one player meets it: their own roll, and whom they could help. */
export function Asked({
  request,
  who,
  real,
}: {
  request: RequestView;
  who: string;
  real: boolean;
}): JSX.Element | null {
  const { id, title, task, dc, mine, rows } = request;
  const helpable = rows.flatMap((row) => row.help.map((help) => ({ ...row, offer: help.name })));
  if (!mine && helpable.length === 0) return null;
  const roll = (use?: string, face?: number): Promise<boolean> =>
    send({ type: "check", who, request: id, use, real: real || undefined, dice: face ? [face] : undefined });
  // Any other die is asked for, one at a time, once the roll has begun.
  const keys = real && mine?.d20 && !mine.rides;
  const sources = mine
    ? [
        mine.advantages.length && `advantage: ${mine.advantages.join(", ")}`,
        mine.disadvantages.length && `disadvantage: ${mine.disadvantages.join(", ")}`,
      ]
    : [];
  return (
    <section class={`card stack ${mine ? "urgent" : ""}`} aria-label={`The GM asks for ${title}`}>
      {mine && (
        <>
          <div>
            <h2>{mine.title}</h2>
            <p class="faint">
              {[task, mine.dc, ...sources, mine.rides && "your earlier result rides"].filter(Boolean).join(" · ")}
            </p>
          </div>
          {keys && <Faces sides={20} label="Your d20" onFace={(face) => roll(undefined, face)} />}
          <div class={`row even ${real ? "" : "big"}`}>
            {!keys && (
              <Button kind="primary" onClick={() => roll()}>
                {mine.rides ? "Let it ride" : "Roll"} <Chance chance={mine.chance} />
              </Button>
            )}
            {mine.offers.map(({ name, cost, chance }) => (
              <Button key={name} onClick={() => roll(name)}>
                {name === "inspiration"
                  ? "Spend inspiration and roll"
                  : `${optionTitle(name)}${cost ? ` (◆\u00a0${cost})` : ""} and roll`}{" "}
                <Chance chance={chance} />
              </Button>
            ))}
          </div>
        </>
      )}
      {helpable.length > 0 && (
        <fieldset class="chips">
          <legend>{mine ? "Or help an ally" : `Help with ${title}${dc ? ` · ${dc}` : ""}`}: give a charge to</legend>
          {helpable.map(({ id: to, name, offer }) => (
            <Button
              key={`${to} ${offer}`}
              label={`Give ${name} ${offer}`}
              onClick={() => send({ type: "give", who, to, request: id, offer })}
            >
              {offer === "inspiration" ? name : `${name} (${offer})`}
            </Button>
          ))}
        </fieldset>
      )}
    </section>
  );
}
