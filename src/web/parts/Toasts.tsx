import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

const SHOWN_MILLISECONDS = 7000;
/** A tap that is answered sooner needs no sign. */
const SLOW_MILLISECONDS = 300;

export function toast(message: string): void {
  dispatchEvent(new CustomEvent("toast", { detail: message }));
}

/** What has no place of its own: a tap's refusal, and a tap that the table has yet to answer. */
export function Toasts(): JSX.Element {
  const [message, setMessage] = useState("");
  const [unanswered, setUnanswered] = useState(0);
  useEffect(() => {
    let [fading, slow]: (ReturnType<typeof setTimeout> | undefined)[] = [];
    addEventListener("toast", (event) => {
      setMessage((event as CustomEvent<string>).detail);
      clearTimeout(fading);
      fading = setTimeout(() => setMessage(""), SHOWN_MILLISECONDS);
    });
    addEventListener("unanswered", (event) => {
      const count = (event as CustomEvent<number>).detail;
      clearTimeout(slow);
      if (count > 0) setMessage("");
      slow = setTimeout(() => setUnanswered(count), count > 0 ? SLOW_MILLISECONDS : 0);
    });
  }, []);
  return (
    <div class="toasts">
      <p class="toast is-refusal" role="alert">
        {message}
      </p>
      <p class="toast" role="status">
        {unanswered > 0 && `Sending ${unanswered > 1 ? `${unanswered} taps` : "your tap"} to the table…`}
      </p>
    </div>
  );
}
