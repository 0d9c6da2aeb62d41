import type { ComponentChildren, JSX } from "preact";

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
  disabled?: boolean;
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

function Options({ none, options }: Pick<SelectProps, "none" | "options">): JSX.Element {
  const all = options.map((option) => (typeof option === "string" ? { id: option, name: option } : option));
  return (
    <>
      {none && <option value="">{none}</option>}
      {all.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </>
  );
}

export function Select({ label, none, options, onChange, ...rest }: SelectProps): JSX.Element {
  return (
    <Field label={label}>
      <select {...rest} onChange={(event) => onChange?.(event.currentTarget.value)}>
        <Options none={none} options={options} />
      </select>
    </Field>
  );
}

export function Chip({
  on,
  label,
  ...rest
}: {
  label?: string;
  on: boolean;
  onClick(): void;
  children: ComponentChildren;
}): JSX.Element {
  return <button type="button" class="chip" aria-pressed={on} aria-label={label} {...rest} />;
}

export function Chips({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <fieldset class="chips">
      <legend>{label}</legend>
      {children}
    </fieldset>
  );
}

interface SwitchProps {
  label: ComponentChildren;
  name?: string;
  on?: boolean;
  disabled?: boolean;
  onChange?(on: boolean): void;
}

export function Switch({ label, on, onChange, ...rest }: SwitchProps): JSX.Element {
  return (
    <label class="switch">
      <input type="checkbox" {...rest} checked={on} onChange={(event) => onChange?.(event.currentTarget.checked)} />
      <span>{label}</span>
    </label>
  );
}

export function Button({
  kind,
  label,
  ...rest
}: {
  kind?: "primary" | "quiet" | "repeats" | "grow" | "primary grow";
  label?: string;
  disabled?: boolean;
  onClick(): unknown;
  children: ComponentChildren;
}): JSX.Element {
  return <button type="button" class={kind} aria-label={label} {...rest} />;
}

/** A list that does something with each choice, and then shows its first line again. */
export function Menu({
  label,
  none,
  options,
  onPick,
}: Omit<SelectProps, "value" | "onChange"> & { onPick(value: string): void }): JSX.Element {
  const pick = (list: HTMLSelectElement): void => {
    const { value } = list;
    list.value = "";
    if (value) onPick(value);
  };
  return (
    <select class="menu" aria-label={label} onChange={(event) => pick(event.currentTarget)}>
      <Options none={none} options={options} />
    </select>
  );
}

export function Fold({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <details class="fold">
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}

interface TabsProps<Page extends string> {
  label: string;
  page: Page;
  onPick(page: Page): void;
  /** Each page's name. One that has none is left out. */
  children: Record<Page, string | undefined>;
}

export function Tabs<Page extends string>({ label, page, onPick, children }: TabsProps<Page>): JSX.Element {
  const pages = Object.keys(children) as Page[];
  return (
    <nav class="tabs" aria-label={label}>
      {pages
        .filter((each) => children[each])
        .map((each) => (
          <button
            key={each}
            type="button"
            aria-current={each === page ? "page" : undefined}
            onClick={() => onPick(each)}
          >
            {children[each]}
          </button>
        ))}
    </nav>
  );
}

/** A part of the screen that scrolls by itself. It takes the focus, so that a keyboard can scroll it too. */
export function Region({
  label,
  class: style = "",
  ...rest
}: {
  label: string;
  class?: string;
  hidden?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: it may hold no control
  return <section tabIndex={0} class={`stack scrolls ${style}`} aria-label={label} {...rest} />;
}
