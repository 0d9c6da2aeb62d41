import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { counted } from "../../base/text.ts";
import type { BackupView, Hosting } from "../../server/protocol.ts";
import { api, once, showingErrors } from "../api.ts";
import { Button } from "../parts/controls.tsx";
import { Form } from "../parts/Form.tsx";

export function Backups({ game, onDone }: { game: string; onDone?(): void }): JSX.Element {
  const [backups, setBackups] = useState<BackupView[]>();
  useEffect(
    () => showingErrors(api<BackupView[]>(`gm/backups?game=${encodeURIComponent(game)}`).then(setBackups)),
    [game],
  );
  return (
    <Form onSubmit={(_, backup) => once("gm/restore", { game, backup }).then(onDone)}>
      <p class="faint">
        {backups?.length === 0
          ? "This game has no backup."
          : "Each backup is the game as it stood after a day's play. Restoring one loses nothing: the game as it is now becomes a backup too."}
      </p>
      {backups?.map(({ id, at, entries }) => (
        <button key={id} type="submit" value={id}>
          Restore {new Date(at).toLocaleString(undefined, { dateStyle: "full", timeStyle: "short" })}
          <small>{counted(entries, "entry", "entries")}</small>
        </button>
      ))}
    </Form>
  );
}

/** What is wrong with the game's file. Where it could not be opened, its backups are the way on. */
export function Notices({ hosting }: { hosting: Hosting | undefined }): JSX.Element {
  const [dismissed, setDismissed] = useState<string[]>([]);
  const notices = hosting?.notices.filter(({ text }) => !dismissed.includes(text)) ?? [];
  return (
    <>
      {notices.map(({ text, game, choices }) => (
        <div key={text} class="card urgent stack" role="alert">
          <p>{text}</p>
          {game !== hosting?.game && <Backups game={game} />}
          <div class="row">
            {choices.map(({ label, open }) => (
              <Button key={label} onClick={() => showingErrors(once("gm/games", { open }))}>
                {label}
              </Button>
            ))}
            {choices.length === 0 && (
              <Button kind="quiet" onClick={() => setDismissed([...dismissed, text])}>
                Dismiss
              </Button>
            )}
          </div>
        </div>
      ))}
    </>
  );
}
