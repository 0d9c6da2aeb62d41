import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { command, fetchFrom, once, send, showingErrors } from "../api.ts";
import type { Live } from "../live.ts";
import { Button, Chip, Chips, Switch } from "../parts/controls.tsx";
import { Form } from "../parts/Form.tsx";
import { ThemeChoice } from "../parts/Theme.tsx";
import { toggled } from "../typed.ts";

const ENDINGS = { markdown: ".md", players: " (players).md", jsonl: ".jsonl" };

function download(title: string, kind: keyof typeof ENDINGS): void {
  const save = async (): Promise<void> => {
    const href = URL.createObjectURL(await (await fetchFrom(`gm/export/${kind}`)).blob());
    Object.assign(document.createElement("a"), { href, download: title + ENDINGS[kind] }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  showingErrors(save());
}

interface Props {
  live: Live;
  onOpen(panel: "Games" | "Backups"): void;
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
