import type { JSX } from "preact";
import type { Line, Span } from "../../base/text.ts";
import { spoken } from "../words.ts";

export function Spans({ line }: { line: Line }): JSX.Element {
  return (
    <>
      {line.map(({ text, tone }, place) =>
        tone === "struck" ? (
          <s key={place}>
            {text}
            <span class="unseen"> (not kept)</span>
          </s>
        ) : (
          <span key={place} class={tone}>
            {spoken(text)}
          </span>
        ),
      )}
    </>
  );
}

/** A modifier stays with its source when a sum wraps. */
function unbroken(part: Span): Span {
  return part.tone === "faint" && part.text.length < 30 ? { ...part, text: part.text.replace(/^ /, "\u00a0") } : part;
}

export function Lines({ lines }: { lines: readonly Line[] }): JSX.Element {
  return (
    <div class="lines">
      {lines.map((line, place) => (
        <p key={place}>
          <Spans line={line.some(({ tone }) => tone === "die") ? line.map(unbroken) : line} />
        </p>
      ))}
    </div>
  );
}

/** M2: how a group has done. */
export function Verdict({ outcome }: { outcome: string | null }): JSX.Element | null {
  return outcome ? <b class={outcome}>The group {outcome === "success" ? "succeeds" : "fails"}</b> : null;
}
