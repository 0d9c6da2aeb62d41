import type { JSX } from "preact";
import { INITIATIVE } from "../../rules/conditions.ts";
import { send } from "../api.ts";
import type { Live } from "../live.ts";
import { characterIn } from "../live.ts";
import { Button, Chip } from "../parts/controls.tsx";
import { Status } from "../parts/Log.tsx";
import type { Panel } from "./Panels.tsx";

interface Props {
  live: Live;
  lost: boolean;
  realDice: boolean;
  onRealDice(): void;
  onOpen(panel: Panel): void;
}

export function Header({ live, lost, realDice, onRealDice, onOpen }: Props): JSX.Element {
  const { outline, table, hosting, requests } = live;
  const rolling = requests.some(({ initiative }) => initiative);
  return (
    <header class="spread">
      <div class="grow">
        <h1 class="brand">
          <span>{outline.title}</span>
        </h1>
        <p class="faint small">
          {table.turn
            ? `Round ${table.turn.round}: ${characterIn(live, table.turn.who)?.name ?? "someone"}'s turn`
            : outline.rules}
        </p>
      </div>
      <nav class="row" aria-label="The game">
        {table.turn ? (
          <Button key="next" kind="primary" onClick={() => send({ type: "turn", real: realDice || undefined })}>
            Next turn
          </Button>
        ) : (
          <Button
            key="start"
            disabled={rolling}
            onClick={() => send({ type: "request", party: true, check: INITIATIVE })}
          >
            Start a fight
          </Button>
        )}
        <Button onClick={() => send({ type: "scene" })}>{table.turn ? "End the fight" : "New scene"}</Button>
        <Button kind="repeats" onClick={() => send({ type: "undo" })}>
          Undo
        </Button>
        <Chip on={realDice} onClick={onRealDice}>
          Real dice
        </Chip>
        {(["House rules", "Odds", "Game"] as const).map((name) => (
          <Button key={name} kind="quiet" onClick={() => onOpen({ name })}>
            {name}
          </Button>
        ))}
        <Button
          kind={hosting?.online.length || table.turn ? "quiet" : "primary"}
          onClick={() => onOpen({ name: "Invite players" })}
        >
          Invite players
        </Button>
      </nav>
      <Status live={live} lost={lost} />
    </header>
  );
}
