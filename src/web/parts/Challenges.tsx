import type { JSX } from "preact";
import { percent } from "../../base/text.ts";
import type { ChallengeView } from "../../game/views/shapes.ts";
import { isGm, send } from "../api.ts";
import { Button } from "./controls.tsx";

function Challenge({ task, until, successes, failures, outcome, secret, chance, missing }: ChallengeView): JSX.Element {
  return (
    <section class="card question small" aria-label={`Challenge: ${task}`}>
      <div class="spread">
        <h2>
          {task}
          {secret && " (secret)"}
          {outcome && <b class={outcome}>{outcome === "success" ? " · won" : " · lost"}</b>}
        </h2>
        {isGm && (
          <Button kind="quiet" onClick={() => send({ type: "challenge", task, end: true })}>
            {outcome ? "Dismiss" : "Call off"}
          </Button>
        )}
      </div>
      <p>
        <b>{`${successes} of ${until.successes}`}</b> successes · <b>{`${failures} of ${until.failures}`}</b> failures
      </p>
      {chance !== null && (
        <p class="faint">
          <b>{percent(chance, 0)}</b> to win, if the rest repeats the checks so far
        </p>
      )}
      {missing && <p class="faint">Its chance could not be worked out.</p>}
    </section>
  );
}

export function Challenges({ challenges }: { challenges: ChallengeView[] }): JSX.Element {
  return (
    <>
      {challenges.toReversed().map((each) => (
        <Challenge key={each.id} {...each} />
      ))}
    </>
  );
}
