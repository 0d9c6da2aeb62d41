import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../api.ts";

export function Field({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

interface InputProps {
  label: string;
  name?: string;
  value?: string;
  /** What it holds at first, where no `value` is kept for it. */
  initial?: string;
  onInput?(value: string): void;
  placeholder?: string;
  numeric?: boolean;
  list?: string;
  required?: boolean;
}

export function Input({ label, onInput, numeric, initial, ...rest }: InputProps): JSX.Element {
  return (
    <Field label={label}>
      <input
        type="text"
        {...rest}
        defaultValue={initial}
        inputMode={numeric ? "numeric" : "text"}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => onInput?.(event.currentTarget.value)}
      />
    </Field>
  );
}

interface SelectProps {
  label: string;
  name?: string;
  value?: string;
  /** The text of a first, empty choice. */
  none?: string;
  options: readonly (string | { id: string; name: string })[];
  onChange?(value: string): void;
}

export function Select({ label, none, options, onChange, ...rest }: SelectProps): JSX.Element {
  return (
    <Field label={label}>
      <select {...rest} onChange={(event) => onChange?.(event.currentTarget.value)}>
        {none && <option value="">{none}</option>}
        {options
          .map((option) => (typeof option === "string" ? { id: option, name: option } : option))
          .map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
      </select>
    </Field>
  );
}

export function Chip({
  on,
  onClick,
  children,
}: {
  on: boolean;
  onClick(): void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <button type="button" class="chip" aria-pressed={on} onClick={onClick}>
      {children}
    </button>
  );
}

export function Chips({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <fieldset class="chips">
      <legend>{label}</legend>
      {children}
    </fieldset>
  );
}

export function Switch({
  label,
  on,
  onChange,
}: {
  label: string;
  on: boolean;
  onChange(on: boolean): void;
}): JSX.Element {
  return (
    <label class="switch">
      <input type="checkbox" checked={on} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function Button({
  kind,
  label,
  ...rest
}: {
  kind?: "primary" | "quiet";
  label?: string;
  disabled?: boolean;
  onClick(): unknown;
  children: ComponentChildren;
}): JSX.Element {
  return <button type="button" class={kind} aria-label={label} {...rest} />;
}

export function toggled<T>(items: readonly T[], item: T): T[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}

/** "help, rope" as a list. */
export function listed(text: string | undefined): string[] {
  return (text ?? "")
    .split(",")
    .map((part) => part.trim())
    .filter(Boolean);
}

/** "4 17" as faces. Anything else becomes NaN, which the table refuses. */
export function facesIn(text: string | undefined): number[] | undefined {
  return text?.trim()
    ? text
        .trim()
        .split(/[\s,]+/)
        .map(Number)
    : undefined;
}

interface FormProps {
  class?: string;
  /** Gets the named fields that are not empty, and the value of the button pressed. */
  onSubmit(values: Record<string, string | undefined>, button: string, form: HTMLFormElement): Promise<unknown>;
  children: ComponentChildren;
}

/** A form that shows a refusal in place, and ignores a second press while the first is on its way. */
export function Form({ onSubmit, children, class: style = "stack" }: FormProps): JSX.Element {
  const [error, setError] = useState("");
  const [gate] = useState({ busy: false });
  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    if (gate.busy) return;
    gate.busy = true;
    const form = event.currentTarget as HTMLFormElement;
    const values = Object.fromEntries(
      [...new FormData(form)].flatMap(([name, value]) => (`${value}`.trim() ? [[name, `${value}`.trim()]] : [])),
    );
    const pause = new Promise((resume) => setTimeout(resume, 300));
    await onSubmit(values, (event.submitter as HTMLButtonElement | null)?.value ?? "", form).then(
      () => setError(""),
      (fault) => setError(messageOf(fault)),
    );
    await pause;
    gate.busy = false;
  };
  return (
    <form class={style} onSubmit={submit}>
      {children}
      <p class="error" role="alert">
        {error}
      </p>
    </form>
  );
}
