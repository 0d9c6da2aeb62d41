import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../api.ts";
/** A refusal, which is brought into sight wherever the page has been scrolled to. */
export function Fault({ text }: { text: string | false | null | undefined }): JSX.Element {
  const line = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => void (text && line.current?.scrollIntoView({ block: "nearest" })), [text]);
  return (
    <p ref={line} class="error" role="alert">
      {text}
    </p>
  );
}

export type Values = Record<string, string | undefined>;

interface FormProps {
  class?: string;
  /** Gets the named fields that are not empty, and the value of the button pressed. */
  onSubmit(values: Values, button: string, form: HTMLFormElement): Promise<unknown>;
  /** Stays at the bottom of the screen, with any refusal, while the rest scrolls. */
  footer?: ComponentChildren;
  /** What is already known to be wrong. */
  fault?: string | null;
  children: ComponentChildren;
}

/** A form that shows a refusal in place, and ignores a second press while the first is on its way. */
export function Form({ onSubmit, children, footer, fault, class: style = "stack" }: FormProps): JSX.Element {
  const [error, setError] = useState("");
  const [gate] = useState({ busy: false });
  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    if (gate.busy) return;
    gate.busy = true;
    setError("");
    const form = event.currentTarget as HTMLFormElement;
    const values = Object.fromEntries(
      [...new FormData(form)].flatMap(([name, value]) => (`${value}`.trim() ? [[name, `${value}`.trim()]] : [])),
    );
    try {
      await onSubmit(values, (event.submitter as HTMLButtonElement | null)?.value ?? "", form);
    } catch (thrown) {
      setError(messageOf(thrown));
    }
    gate.busy = false;
  };
  const refusal = <Fault text={error || fault} />;
  return (
    <form class={style} onSubmit={submit} onInput={() => setError("")}>
      {children}
      {footer ? (
        <div class="footer stack">
          {refusal}
          {footer}
        </div>
      ) : (
        refusal
      )}
    </form>
  );
}
