import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { LogItem } from "../../game/views/shapes.ts";
import { send } from "../api.ts";
import { type Live, searching, useLive } from "../live.ts";
import { Dialog } from "../parts/Dialog.tsx";
import { DiceBox } from "../parts/DiceBox.tsx";
import { Button } from "../parts/Form.tsx";
import { Log, Status } from "../parts/Log.tsx";
import { OddsPage } from "../parts/OddsPage.tsx";
import { Interruptions, Question } from "../parts/Questions.tsx";
import { Welcome } from "../parts/Welcome.tsx";
import { Add } from "./Add.tsx";
import { Amend } from "./Amend.tsx";
import { Backups, Notices } from "./Backups.tsx";
import { CharacterPanel } from "./CharacterPanel.tsx";
import { Composer } from "./Composer.tsx";
import { download, GamePanel, HouseRules } from "./GamePanel.tsx";
import { Games } from "./Games.tsx";
import { Claims, Invite, Reopening } from "./Invite.tsx";
import { Party } from "./Party.tsx";
import { Tally } from "./Tally.tsx";

type Panel =
  | { name: "Invite players" | "Odds" | "This game" | "House rules" | "Games" | "Backups" }
  | { name: "Add characters"; files?: File[] }
  | { name: "Amend"; item: LogItem }
  | { name: "Character"; who: string };

export function Gm(): JSX.Element {
  const { live, hosting, link } = useLive();
  if (link === "refused")
    return (
      <Welcome line="The GM's link is printed in the terminal that started the table. Players join by the QR code on the GM's page." />
    );
  if (live === undefined) return <Welcome line={searching(link)} />;
  if (live === null) {
    return (
      <Welcome line="Checks by your table's rules, explained and remembered. Pick a game to begin.">
        <Notices hosting={hosting} />
        <Games />
      </Welcome>
    );
  }
  return <Screen key={live.outline.title} live={live} lost={link === "lost"} />;
}

function Screen({ live, lost }: { live: Live; lost: boolean }): JSX.Element {
  const [panel, setPanel] = useState<Panel>();
  const close = (): void => setPanel(undefined);
  useEffect(() => {
    const dropped = (event: DragEvent): void => {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (files.length > 0) setPanel({ name: "Add characters", files });
    };
    addEventListener("dragover", dropped);
    addEventListener("drop", dropped);
    return () => {
      removeEventListener("dragover", dropped);
      removeEventListener("drop", dropped);
    };
  }, []);

  const { outline, table } = live;
  const nameOf = (who: string | null): string => live.characters.find(({ id }) => id === who)?.name ?? "Character";
  const placeOf = (who: string): string =>
    live.characters.some(({ id, offstage }) => id === who && offstage) ? `${nameOf(who)} (offstage)` : nameOf(who);
  const actions = (item: LogItem): JSX.Element | false => {
    const roll = item.roll ?? undefined;
    return (
      roll !== undefined && (
        <div class="row actions">
          {item.secret && (
            <Button kind="quiet" onClick={() => send({ type: "reveal", roll })}>
              Reveal
            </Button>
          )}
          {item.kind === "check" && (
            <Button kind="quiet" onClick={() => setPanel({ name: "Amend", item })}>
              Amend
            </Button>
          )}
          {item.judged && item.outcome !== "failure" && (
            <Button kind="quiet" onClick={() => send({ type: "amend", roll, outcome: "failure" })}>
              Overrule to failure
            </Button>
          )}
          {item.judged && item.outcome !== "success" && (
            <Button kind="quiet" onClick={() => send({ type: "amend", roll, outcome: "success" })}>
              Overrule to success
            </Button>
          )}
        </div>
      )
    );
  };
  return (
    <div class="screen">
      <header class="spread">
        <div>
          <h1 class="brand">{outline.title}</h1>
          <p class="faint">
            {[outline.rules, table.turn && `round ${table.turn.round}: ${nameOf(table.turn.who)}'s turn`]
              .filter(Boolean)
              .join(" · ")}
          </p>
          {table.order.length > 0 && <p class="faint">Order: {table.order.map(placeOf).join(", ")}</p>}
        </div>
        <nav class="row" aria-label="The game">
          <Button onClick={() => send({ type: "turn" })}>Next turn</Button>
          {outline.has.rides && <Button onClick={() => send({ type: "lift" })}>Circumstances changed</Button>}
          <Button onClick={() => send({ type: "scene" })}>New scene</Button>
          <Button onClick={() => send({ type: "undo" })}>Undo</Button>
          <Button kind="quiet" onClick={() => download(outline.title, "markdown")}>
            Export
          </Button>
          <Button kind="quiet" onClick={() => setPanel({ name: "Odds" })}>
            Odds
          </Button>
          <Button kind="quiet" onClick={() => setPanel({ name: "This game" })}>
            Game
          </Button>
          <Button
            kind={live.hosting?.online.length ? "quiet" : "primary"}
            onClick={() => setPanel({ name: "Invite players" })}
          >
            Invite players
          </Button>
        </nav>
        <Status live={live} lost={lost} />
      </header>
      <aside class="notices stack" aria-label="Notices">
        <Notices hosting={live.hosting} />
        <Reopening hosting={live.hosting} />
      </aside>
      <main>
        <Party
          live={live}
          onOpen={(who) => setPanel({ name: "Character", who })}
          onAdd={() => setPanel({ name: "Add characters" })}
        />
        <Composer live={live} />
        <div class="stack">
          <Claims live={live} />
          {live.waiting.map((waiting) => (
            <Question key={waiting.id} waiting={waiting} />
          ))}
          <Interruptions live={live} />
          {live.requests.map((request) => (
            <Tally key={request.id} request={request} />
          ))}
          <DiceBox />
          <Log live={live} actions={actions} />
        </div>
      </main>
      {panel && (
        <Dialog key={panel.name} title={panel.name === "Character" ? nameOf(panel.who) : panel.name} onClose={close}>
          {panel.name === "Invite players" && <Invite live={live} />}
          {panel.name === "Odds" && <OddsPage />}
          {panel.name === "This game" && <GamePanel live={live} onOpen={(name) => setPanel({ name })} onDone={close} />}
          {panel.name === "House rules" && <HouseRules live={live} onDone={close} />}
          {panel.name === "Games" && <Games onDone={close} />}
          {panel.name === "Backups" && <Backups game={live.hosting?.game ?? ""} onDone={close} />}
          {panel.name === "Add characters" && <Add live={live} files={panel.files} onDone={close} />}
          {panel.name === "Amend" && <Amend item={panel.item} onDone={close} />}
          {panel.name === "Character" && <CharacterPanel live={live} who={panel.who} onDone={close} />}
        </Dialog>
      )}
    </div>
  );
}
