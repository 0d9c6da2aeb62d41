import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api, command, fetchFrom, once, randomId, send, showingErrors } from "../api.ts";
import type { Live } from "../live.ts";
import { Button, Chip, Chips, Form, Switch, toggled } from "../parts/Form.tsx";
import { Rules } from "../parts/Rules.tsx";
import { ThemeChoice } from "../parts/Theme.tsx";
import { Editor } from "./Editor.tsx";

const ENDINGS = { markdown: ".md", players: " (players).md", jsonl: ".jsonl" };

export function download(title: string, kind: keyof typeof ENDINGS): void {
  const save = async (): Promise<void> => {
    const href = URL.createObjectURL(await (await fetchFrom(`gm/export/${kind}`)).blob());
    Object.assign(document.createElement("a"), { href, download: title + ENDINGS[kind] }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  showingErrors(save());
}

interface Props {
  live: Live;
  onOpen(panel: "House rules" | "Games" | "Backups"): void;
  onDone(): void;
}

export function GamePanel({ live, onOpen, onDone }: Props): JSX.Element {
  const [order, setOrder] = useState<string[]>([]);
  const { title } = live.outline;
  return (
    <>
      <div class="row">
        <Button onClick={() => send({ type: "rest", length: "short" }).then(onDone)}>Short rest</Button>
        <Button onClick={() => send({ type: "rest", length: "long" }).then(onDone)}>Long rest</Button>
        <Button onClick={() => onOpen("House rules")}>House rules</Button>
        <Button onClick={() => onOpen("Games")}>Another game</Button>
        <Button onClick={() => onOpen("Backups")}>Backups</Button>
      </div>
      <Form onSubmit={() => command({ type: "turn", order }).then(onDone)}>
        <Chips label="Turn order: tap them from first to last">
          {live.characters
            .filter(({ offstage }) => !offstage)
            .map(({ id, name }) => (
              <Chip key={id} on={order.includes(id)} onClick={() => setOrder(toggled(order, id))}>
                {order.includes(id) ? `${order.indexOf(id) + 1}. ${name}` : name}
              </Chip>
            ))}
        </Chips>
        <button type="submit" disabled={order.length === 0}>
          Begin in this order
        </button>
      </Form>
      <Switch
        label="Track hit points"
        on={live.table.trackHp}
        onChange={(trackHp) => send({ type: "settings", trackHp })}
      />
      <Switch
        label="Players may type in real dice"
        on={live.table.typedDice}
        onChange={(typedDice) => send({ type: "settings", typedDice })}
      />
      <Chips label="Export">
        <Button onClick={() => download(title, "markdown")}>Your log, as Markdown</Button>
        <Button onClick={() => download(title, "players")}>The players' log</Button>
        <Button onClick={() => download(title, "jsonl")}>The whole game</Button>
      </Chips>
      <Launcher />
      <ThemeChoice />
    </>
  );
}

function Launcher(): JSX.Element {
  const [made, setMade] = useState("");
  return (
    <Form
      class="row"
      onSubmit={() => once<{ launcher: string }>("gm/launcher", {}).then(({ launcher }) => setMade(launcher))}
    >
      <button type="submit">Put a launcher on the desktop</button>
      <span role="status" class="faint">
        {made && `Next time, open ${made}`}
      </span>
    </Form>
  );
}

export function HouseRules({ live, onDone }: { live: Live; onDone(): void }): JSX.Element {
  const [text, setText] = useState<string>();
  useEffect(() => showingErrors(api<{ text: string }>("gm/rules").then((rules) => setText(rules.text))), []);
  return (
    <>
      <p class="faint">
        Add only what differs, such as <code>critical: {"{ from: 19 }"}</code>, <code>advantage: stack</code> or{" "}
        <code>ride: {"{ binds: party }"}</code>. Stock rules go in the first line, as in{" "}
        <code>extends: [heroic, max-criticals]</code>. Past results stay as they were.
      </p>
      {text !== undefined && (
        <Editor
          label="Rules, as YAML"
          text={text}
          button="Adopt these rules"
          onSave={(written) => api("gm/rules", { id: randomId(), text: written }).then(onDone)}
        />
      )}
      <Rules live={live} />
    </>
  );
}
