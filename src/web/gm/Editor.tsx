import type { JSX } from "preact";
import { Refusal } from "../api.ts";
import { Field } from "../parts/controls.tsx";
import { Form } from "../parts/Form.tsx";

interface Props {
  label: string;
  text: string;
  button: string;
  placeholder?: string;
  rows?: number;
  onSave(text: string): Promise<unknown>;
}

/** Text to edit. A refusal is shown under it, with the line at fault selected. */
export function Editor({ label, text, button, placeholder, rows = 14, onSave }: Props): JSX.Element {
  const save = async (_values: unknown, _button: string, form: HTMLFormElement): Promise<void> => {
    const area = form.querySelector("textarea") as HTMLTextAreaElement;
    try {
      await onSave(area.value);
    } catch (error) {
      const lines = area.value.split("\n").slice(0, error instanceof Refusal ? (error.line ?? 0) : 0);
      const end = lines.join("\n").length;
      area.focus();
      if (lines.length > 0) area.setSelectionRange(end - (lines.at(-1) as string).length, end);
      throw error;
    }
  };
  return (
    <Form onSubmit={save}>
      <Field label={label}>
        <textarea rows={rows} defaultValue={text} placeholder={placeholder} spellcheck={false} />
      </Field>
      <button type="submit">{button}</button>
    </Form>
  );
}
