import type { JSX } from "preact";
import { percent, toldApart } from "../../base/text.ts";
import type { RequestView } from "../../game/views/shapes.ts";
import { titleOf } from "../../rules/labels.ts";
import type { NextRoll } from "../acting/next-roll.tsx";
import { isLit, NextRollChips } from "../acting/next-roll.tsx";
import { send } from "../api.ts";
import { Faces } from "../asking/Faces.tsx";
import { Button, Fold } from "../parts/controls.tsx";
import { spoken } from "../words.ts";
/** A request as one player meets it: their own roll, and whom they could help. */
export function Asked({ request, who, next }: { request: RequestView; who: string; next: NextRoll }): JSX.Element {
  const { id, title, task, dc, mine, rows } = request;
  const helpable = rows.flatMap((row) => row.help.map((help) => ({ ...row, offer: help.name, helped: help.chance })));
  const roll = (use?: string, face?: number): Promise<boolean> =>
    next.roll({ type: "check", who, request: id, dice: face ? [face] : undefined }, use);
  // Any other die is asked for, one at a time, once the roll has begun.
  const keys = next.real && mine?.d20 && !mine.rides && !isLit(next);
  // The odds are those of the roll as it was asked for.
  const odds = (chance: number | null): JSX.Element | false =>
    chance !== null && !isLit(next) && <small>{percent(chance, 0)}</small>;
  const sources = [
    mine?.advantages.length && `advantage: ${mine.advantages.join(", ")}`,
    mine?.disadvantages.length && `disadvantage: ${mine.disadvantages.join(", ")}`,
  ];
  return (
    <section class={`card stack close ${mine ? "urgent question" : ""}`} aria-label={`The GM asks for ${title}`}>
      {mine && (
        <p>
          <b class="title">{mine.title}</b>{" "}
          <span class="faint small">
            {spoken([task, mine.dc, ...sources, mine.rides && "your earlier result rides"].filter(Boolean).join(" · "))}
          </span>
        </p>
      )}
      {helpable.length > 0 && (
        <Fold title={mine ? "Help an ally" : `Help with ${title}${dc ? ` · ${dc}` : ""}`}>
          <div class="row">
            {helpable.map(({ id: to, name, offer, chance, helped }) => (
              <Button key={`${to} ${offer}`} onClick={() => send({ type: "give", who, to, request: id, offer })}>
                Give {name} {titleOf(offer)}{" "}
                {chance !== null && helped !== null && <small>{toldApart([chance, helped]).join(" → ")}</small>}
              </Button>
            ))}
          </div>
        </Fold>
      )}
      {mine?.missing && <p class="faint small">Its odds could not be worked out.</p>}
      {mine?.offers.map(
        ({ name, stakes }) =>
          stakes && !isLit(next) && <p key={name} class="faint small">{`${titleOf(name)}. ${stakes}`}</p>,
      )}
      {mine && <NextRollChips next={next} lit />}
      {mine && (
        <div class={`row even ${keys ? "" : "big"}`}>
          {!keys && (
            <Button key="roll" kind="primary" onClick={() => roll()}>
              {mine.rides ? "Let it ride" : "Roll"} {odds(mine.chance)}
            </Button>
          )}
          {mine.offers
            .filter(({ name }) => !next.use.includes(name))
            .map(({ name, cost, chance }) => (
              <Button key={name} onClick={() => roll(name)}>
                {`With ${titleOf(name)}${cost ? ` ◆\u00a0${cost}` : ""}`} {odds(chance)}
              </Button>
            ))}
        </div>
      )}
      {keys && <Faces sides={20} label="Your d20" onFace={(face) => roll(undefined, face)} />}
    </section>
  );
}
