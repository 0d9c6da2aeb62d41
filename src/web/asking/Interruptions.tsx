import type { JSX } from "preact";
import type { WaitingView } from "../../game/views/shapes.ts";
import { titleOf } from "../../rules/labels.ts";
import { isGm, send } from "../api.ts";
import type { Live } from "../live.ts";
import { Button, Fold } from "../parts/controls.tsx";
import { Lines } from "../parts/Spans.tsx";
import { promptLabel } from "./Question.tsx";
/** Offers on others' rolls and wounds, which nobody waits for. The newest roll's are at hand; the rest fold away. */
export function Interruptions({ live: { interruptions } }: { live: Live }): JSX.Element | null {
  const card = ({ id, lines, prompts }: WaitingView): JSX.Element => (
    <div key={id} class="interruption">
      <Lines lines={lines} />
      <div class="row">
        {prompts.map((prompt) => (
          <Button key={prompt.key} onClick={() => send({ type: "answer", waiting: id, take: prompt.key })}>
            {isGm && `${prompt.holder}: `}
            {promptLabel(prompt)}
          </Button>
        ))}
        {!isGm && (
          <Button kind="quiet" onClick={() => send({ type: "answer", waiting: id })}>
            Dismiss
          </Button>
        )}
      </div>
    </div>
  );
  const all = interruptions.toReversed();
  const newest = all.filter(({ of }) => of === all[0]?.of);
  const earlier = all.filter((each) => !newest.includes(each));
  return all.length > 0 ? (
    <section class="card stack close" aria-label="Offers that are still open">
      {newest.map(card)}
      {earlier.length > 0 && <Fold title={`${earlier.length} earlier`}>{earlier.map(card)}</Fold>}
    </section>
  ) : null;
}

export function Gifts({ live: { gifts } }: { live: Live }): JSX.Element {
  return (
    <>
      {gifts.map(({ id, who, holder, name, to }) => (
        <p key={id} class="spread small">
          <span>{`${isGm ? `${holder} offers` : "You offer"} ${titleOf(name)} for ${to}'s roll.`}</span>
          <Button kind="quiet" onClick={() => send({ type: "take-back", who, gift: id })}>
            Take it back
          </Button>
        </p>
      ))}
    </>
  );
}
