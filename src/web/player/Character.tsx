import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { command, once, showingErrors } from "../api.ts";
import type { Own } from "../live.ts";
import { SheetPage } from "../pages.ts";
import { Button, Fold } from "../parts/controls.tsx";
import { Harm, Repairs } from "../parts/Harm.tsx";
import { Powers } from "../parts/Powers.tsx";
import { ThemeChoice } from "../parts/Theme.tsx";

async function leave(): Promise<void> {
  const { invite } = await once<{ invite: string }>("leave", {});
  history.replaceState(null, "", `#${invite}`);
  location.reload();
}

/** A player's own sheet, wounds, options and seat. */
export function Character({ live, me, summary }: Own): JSX.Element {
  const [editing, setEditing] = useState<"sheet" | "level">();
  const who = me.id;
  const close = (): void => setEditing(undefined);
  if (editing)
    return (
      <SheetPage
        outline={live.outline}
        who={who}
        levelling={editing === "level"}
        button="Save the sheet"
        onBack={close}
        onSave={(sheet) => command({ type: "edit", who, sheet }).then(close)}
      />
    );
  return (
    <>
      <div class="row even">
        <Button onClick={() => setEditing("sheet")}>Edit the sheet</Button>
        <Button onClick={() => setEditing("level")}>Level up</Button>
      </div>
      <Harm live={live} who={who} summary={summary} />
      <Repairs who={who} summary={summary} />
      <Powers live={live} abilities={me} summary={summary} />
      <ThemeChoice />
      <Fold title="Leave this seat">
        <p class="faint">{summary.name} stays in the game. This phone can then pick or make another character.</p>
        <Button onClick={() => showingErrors(leave())}>Leave {summary.name}'s seat</Button>
      </Fold>
    </>
  );
}
