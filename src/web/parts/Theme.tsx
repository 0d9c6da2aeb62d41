import type { JSX } from "preact";
import { Field } from "./controls.tsx";

const KEY = "checkwright theme";

export function applyTheme(): void {
  document.documentElement.dataset.theme = localStorage.getItem(KEY) ?? "";
}

export function ThemeChoice(): JSX.Element {
  const choose = (theme: string): void => {
    localStorage.setItem(KEY, theme);
    applyTheme();
  };
  return (
    <Field label="Look">
      <select value={localStorage.getItem(KEY) ?? ""} onChange={(event) => choose(event.currentTarget.value)}>
        <option value="">As this device</option>
        <option value="dark">Dark</option>
        <option value="light">Light</option>
      </select>
    </Field>
  );
}
