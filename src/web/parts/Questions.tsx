import type { JSX } from "preact";
import type { WaitingView } from "../../game/views/shapes.ts";
import { command, isGm, send } from "../api.ts";
import type { Live } from "../live.ts";
import { Button, Form, Input } from "./Form.tsx";
import { Lines } from "./Spans.tsx";

const MOST_KEYS = 20;

/** A real die is entered with one tap on its face. */
export function Faces({
  sides,
  label,
  onFace,
}: {
  sides: number;
  label: string;
  onFace(face: number): void;
}): JSX.Element {
  return (
    <fieldset class="faces">
      <legend>{label}</legend>
      {Array.from({ length: sides }, (_, place) => (
        <Button key={place} onClick={() => onFace(place + 1)}>
          {place + 1}
        </Button>
      ))}
    </fieldset>
  );
}

/** A question holds something up, so it is never left out of sight. The button that led to it took the focus away. */
function bringUp(element: HTMLElement | null): void {
  if (isGm) element?.scrollIntoView({ block: "nearest" });
  if (document.activeElement === document.body) element?.focus({ preventScroll: true });
}

function worded({ label, name, holder }: WaitingView["prompts"][number]): string {
  const words = label.replace(name, name.replaceAll("-", " "));
  return isGm && holder !== "GM" ? `${holder}: ${words}` : words;
}

/** Offers on others' rolls and wounds, which nobody waits for. The newest roll's are at hand; the rest fold away. */
export function Interruptions({ live }: { live: Live }): JSX.Element | null {
  const cards = live.interruptions.toReversed().map(({ id, lines, prompts }) => (
    <div key={id} class="interruption">
      <Lines lines={lines} />
      <div class="row">
        {prompts.map((prompt) => (
          <Button key={prompt.key} onClick={() => send({ type: "answer", waiting: id, take: prompt.key })}>
            {worded(prompt)}
          </Button>
        ))}
        {!isGm && (
          <Button kind="quiet" onClick={() => send({ type: "answer", waiting: id })}>
            Dismiss
          </Button>
        )}
      </div>
    </div>
  ));
  const latest = live.interruptions.filter(({ of }) => of === live.interruptions.at(-1)?.of).map(({ id }) => id);
  const newest = cards.filter(({ key }) => latest.includes(key));
  const earlier = cards.filter((card) => !newest.includes(card));
  return cards.length > 0 ? (
    <section class="card stack" aria-label="Offers that are still open">
      {newest}
      {earlier.length > 0 && (
        <details>
          <summary>{earlier.length} earlier</summary>
          {earlier}
        </details>
      )}
    </section>
  ) : null;
}

/** An offer, or a real die, that someone has to answer for. `who` is the player's character. */
export function Question({ waiting, who }: { waiting: WaitingView; who?: string }): JSX.Element {
  const { id, at, lines, own, awaited, prompts, die } = waiting;
  const answer = { type: "answer", waiting: id, at } as const;
  const asked = die && `${isGm ? `${die.holder}'s` : "Your"} d${die.sides}${die.label ? ` for ${die.label}` : ""}`;
  const stopAsking = async (): Promise<void> => {
    for (const { name } of prompts) await send({ type: "prefer", who: who ?? "", offer: name, choice: "never" });
    await send(answer);
  };
  return (
    <section
      key={at}
      ref={bringUp}
      tabIndex={-1}
      class={`card stack question ${own || isGm ? "urgent" : ""} ${die ? "for-a-die" : ""}`}
      aria-label={`Waiting: ${lines[0]?.map(({ text }) => text).join("")}`}
    >
      <Lines lines={lines} />
      {isGm && (
        <div class="row">
          {prompts.map((prompt) => (
            <Button key={prompt.key} onClick={() => send({ ...answer, take: prompt.key })}>
              {worded(prompt)}
            </Button>
          ))}
          {die && <span class="grow">Waiting for {asked}</span>}
          <Button kind="primary" onClick={() => send({ type: "move-on", waiting: id, at })}>
            Move on
          </Button>
        </div>
      )}
      {!isGm &&
        prompts.map((prompt) => (
          <Button
            key={prompt.key}
            kind={own ? "primary" : undefined}
            onClick={() => send({ ...answer, take: prompt.key })}
          >
            {worded(prompt)}
            {own && prompt.text && <small>{prompt.text}</small>}
          </Button>
        ))}
      {!isGm && die && asked && die.sides <= MOST_KEYS && (
        <Faces sides={die.sides} label={asked} onFace={(face) => send({ ...answer, face })} />
      )}
      {!isGm && die && asked && die.sides > MOST_KEYS && (
        <Form class="row" onSubmit={({ face }) => command({ ...answer, face: Number(face) })}>
          <Input label={asked} name="face" numeric required />
          <button type="submit">Enter</button>
        </Form>
      )}
      {!isGm && (die || prompts.length > 0) && (
        <div class="row even">
          <Button onClick={() => send(answer)}>{die ? "Roll the rest for me" : "No thanks"}</Button>
          {!die && prompts.every(({ offer }) => offer) && (
            <Button kind="quiet" onClick={stopAsking}>
              Stop asking
            </Button>
          )}
        </div>
      )}
      {!isGm && !die && prompts.length === 0 && <p class="faint">Waiting for {awaited.join(", ")} to decide…</p>}
    </section>
  );
}
