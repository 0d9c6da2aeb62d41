import type { ComponentChildren, JSX } from "preact";
import { plain } from "../../base/text.ts";
import type { WaitingView } from "../../game/views/shapes.ts";
import { titleOf } from "../../rules/labels.ts";
import { isGm, send } from "../api.ts";
import { Button } from "../parts/controls.tsx";
import { Lines } from "../parts/Spans.tsx";
import { spoken } from "../words.ts";
export type Prompt = WaitingView["prompts"][number];

export function promptLabel({ label, name }: Prompt): string {
  return spoken(name ? label.replace(` ${name}`, ` ${name === "inspiration" ? name : titleOf(name)}`) : label);
}

/** A question takes the focus where the button that led to it has gone. */
function focus(element: HTMLElement | null): void {
  if (document.activeElement === document.body) element?.focus({ preventScroll: true });
}

export function QuestionCard({
  waiting,
  urgent,
  children,
}: {
  waiting: WaitingView;
  urgent: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section
      ref={focus}
      tabIndex={-1}
      class={`card stack close question ${urgent ? "urgent" : ""}`}
      aria-label={`Waiting: ${spoken(plain(waiting.lines.slice(0, 1)))}`}
    >
      <Lines
        lines={
          urgent
            ? waiting.lines
            : waiting.lines.filter((line, place) => place === 0 || line.some(({ tone }) => tone === "die"))
        }
      />
      {children}
    </section>
  );
}

/** One holder's offers. Each can be silenced by itself, and declining them leaves anyone else's open. */
export function Offers({ waiting, prompts }: { waiting: WaitingView; prompts: Prompt[] }): JSX.Element {
  const [{ who = null, holder = "" } = {}] = prompts;
  const answer = { type: "answer", waiting: waiting.id, at: waiting.at, holder: (isGm && who) || undefined } as const;
  const stopAsking = async (name: string): Promise<void> => {
    const stopped = await send({ type: "prefer", who: who ?? "", offer: name, choice: "never" });
    if (stopped && prompts.every((each) => each.name === name)) await send(answer);
  };
  const isOffer = prompts.some(({ offer }) => offer);
  return (
    <div key={waiting.at} class={isOffer ? "stack close" : "row"}>
      {prompts.map((prompt) => (
        <div key={prompt.key} class="row offer">
          <Button
            kind={isOffer && waiting.own ? "primary grow" : "grow"}
            onClick={() => send({ ...answer, take: prompt.key })}
          >
            {isGm && who && `${holder}: `}
            {promptLabel(prompt)}
            {prompt.stakes && <small>{prompt.stakes}</small>}
            {waiting.own && prompts.length < 3 && prompt.text && <small>{prompt.text}</small>}
          </Button>
          {prompt.offer && !isGm && (
            <Button
              kind="quiet"
              label={`Stop asking about ${titleOf(prompt.name)}`}
              onClick={() => stopAsking(prompt.name)}
            >
              Stop asking
            </Button>
          )}
        </div>
      ))}
      <Button label={isGm && who ? `No thanks, says ${holder}` : undefined} onClick={() => send(answer)}>
        {who ? "No thanks" : "No roll"}
      </Button>
    </div>
  );
}
