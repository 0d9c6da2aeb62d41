import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { capitalised } from "../../base/text.ts";
import type { Shelf } from "../../server/protocol.ts";
import { api, once, showingErrors } from "../api.ts";
import { Field, Input } from "../parts/controls.tsx";
import { Form } from "../parts/Form.tsx";

/** The first screen: a sample party of each game, an empty game, or a saved one. */
export function Games({ onDone }: { onDone?(): void }): JSX.Element {
  const [shelf, setShelf] = useState<Shelf>({ rulesets: [], saved: [] });
  useEffect(() => showingErrors(api<Shelf>("gm/games").then(setShelf)), []);
  const open = ({ title }: Record<string, string | undefined>, button: string): Promise<unknown> => {
    const choice = JSON.parse(button);
    return once("gm/games", "open" in choice ? choice : { ...choice, title }).then(onDone);
  };
  const load = (input: HTMLInputElement): void => {
    const [file] = input.files ?? [];
    if (!file) return;
    const loaded = once(`gm/load?file=${encodeURIComponent(file.name)}`, file).then(onDone);
    // The same file can then be chosen again.
    showingErrors(loaded.finally(() => Object.assign(input, { value: "" })));
  };
  return (
    <Form onSubmit={open}>
      {/* Enter in the name field presses a form's first button, which must not be a game. */}
      <button type="submit" disabled hidden />
      {shelf.saved.length > 0 && <h2>Saved games</h2>}
      {shelf.saved.map(({ key, name, changed }) => (
        <button key={key} type="submit" value={JSON.stringify({ open: key })}>
          {name}{" "}
          <small>
            last played {new Date(changed).toLocaleDateString()}
            {key !== name && ` · ${key}`}
          </small>
        </button>
      ))}
      <h2>A new game</h2>
      <Input label="Its name, if you like" name="title" placeholder="Thursday campaign" />
      {shelf.rulesets.map(({ id, title, text, sample }) => (
        <div key={id} class="card spread">
          <div>
            <h3>{title}</h3>
            <p class="faint">{capitalised(text.replace(/^[^:]*: /, ""))}</p>
          </div>
          <div class="row">
            {sample && (
              <button
                type="submit"
                class="primary"
                aria-label={`Sample party: ${title}`}
                value={JSON.stringify({ rules: id, sample: true })}
              >
                Sample party
              </button>
            )}
            <button
              type="submit"
              aria-label={`Empty game: ${title}`}
              value={JSON.stringify({ rules: id, sample: false })}
            >
              Empty game
            </button>
          </div>
        </div>
      ))}
      <Field label="Or load an exported game, or a game's file">
        <input type="file" onChange={(event) => load(event.currentTarget)} />
      </Field>
    </Form>
  );
}
