import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { attempt, CheckwrightError } from "../../base/error.ts";
import { readRules, writeRules } from "../../import/rules.ts";
import { extendedIn, withValue } from "../../import/rules-text.ts";
import { groundOf } from "../../rules/adopting.ts";
import type { HouseRules as Written } from "../../rules/house-rules.ts";
import { trusted } from "../../rules/house-rules.ts";
import { isPlayers } from "../../rules/numbers.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import type { Sheet } from "../../rules/sheet.ts";
import { api, randomId, showingErrors } from "../api.ts";
import type { Live } from "../live.ts";
import { Button, Field, Tabs } from "../parts/controls.tsx";
import { Form } from "../parts/Form.tsx";
import { useKept } from "../parts/use-kept.ts";
import { useSettled } from "../parts/use-settled.ts";
import { labelled } from "../words.ts";
import { Changes } from "./Changes.tsx";
import { Destinies } from "./Destinies.tsx";
import type { RulesEditing } from "./Forms.tsx";
import { FIELD_LABELS, Lists, RuleNumbers, Stock } from "./Forms.tsx";
import "../odds/jitless.ts";

type Page = "stock" | "numbers" | "lists" | "destiny" | "text";

interface Props {
  live: Live;
  onDone(): void;
}

interface Loaded {
  present: Written;
  rules: Ruleset;
  sheets: Sheet[];
}

export function HouseRules(props: Props): JSX.Element {
  const [loaded, setLoaded] = useState<Loaded>();
  const load = async (): Promise<void> => {
    const [present, material] = await Promise.all([api<Written>("gm/rules"), api<Omit<Loaded, "present">>("sheets")]);
    setLoaded({ present, ...material, rules: trusted(material.rules) });
  };
  useEffect(() => showingErrors(load()), [props.live.rules]);
  return loaded ? <Screen {...props} {...loaded} /> : <p class="faint">Loading…</p>;
}

/** Tick-boxes and forms only change the text, so all three always agree. Nothing counts until it is adopted. */
function Screen({ live, onDone, present, rules: before, sheets }: Props & Loaded): JSX.Element {
  const adopted = writeRules(present);
  const [edited, setText] = useKept<string | undefined>(`rules of ${live.hosting?.game}`, undefined);
  const text = edited ?? adopted;
  const [page, setPage] = useState<Page>("stock");
  const settled = useSettled(text);
  const after = useMemo(() => attempt(() => readRules(settled, { base: groundOf(present) })), [settled, present]);
  const lastRight = useRef(before);
  if (!(after instanceof CheckwrightError)) lastRight.current = after;
  const readable = !(attempt(() => extendedIn(text)) instanceof CheckwrightError);
  const editing: RulesEditing = {
    text,
    base: present.base,
    rules: lastRight.current,
    set: (path, value) => setText(withValue(text, path, value)),
  };
  const fault =
    after instanceof CheckwrightError &&
    (page === "text" || !readable ? after.message : labelled(after.message, FIELD_LABELS));
  const footer = (
    <div class="row">
      {/* Enter in a field presses a form's first button, and must adopt nothing. */}
      <button type="submit" disabled hidden />
      <button type="submit" class="primary grow" disabled={text === adopted || (settled === text && Boolean(fault))}>
        Adopt these rules
      </button>
      <Button disabled={text === adopted} onClick={() => setText(undefined)}>
        Start over
      </Button>
    </div>
  );
  const shown = readable ? page : "text";
  return (
    <Form
      class="house-rules"
      onSubmit={() => api("gm/rules", { id: randomId(), text }).then(() => [setText(undefined), onDone()])}
      footer={footer}
      fault={fault || null}
    >
      <div class="pane">
        <Tabs<Page> label="Ways to write rules" page={shown} onPick={setPage}>
          {{
            stock: readable ? "Stock" : undefined,
            numbers: readable ? "Numbers" : undefined,
            lists: readable ? "Skills, DCs" : undefined,
            destiny: readable && live.outline.has.inspiration ? "Destinies" : undefined,
            text: "Text",
          }}
        </Tabs>
        <div key={shown} class="stack close scrolls">
          {shown === "stock" && <Stock {...editing} />}
          {shown === "numbers" && <RuleNumbers {...editing} />}
          {shown === "lists" && <Lists {...editing} />}
          {shown === "destiny" && <Destinies {...editing} />}
          {shown === "text" && (
            <Field label="Rules, as YAML: write only what differs. Past results stay as they were.">
              <textarea
                rows={16}
                value={text}
                spellcheck={false}
                onInput={(event) => setText(event.currentTarget.value)}
              />
            </Field>
          )}
        </div>
      </div>
      <Changes
        before={before}
        after={lastRight.current}
        base={present.base}
        sections={live.rules}
        party={sheets.filter(isPlayers)}
      />
    </Form>
  );
}
