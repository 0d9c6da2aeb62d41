import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { LogItem } from "../../game/views/shapes.ts";
import type { SheetInput } from "../../rules/sheet.ts";
import { command } from "../api.ts";
import type { Live } from "../live.ts";
import { OddsPage, SheetPage } from "../pages.ts";
import { Button } from "../parts/controls.tsx";
import { lazy } from "../parts/lazy.tsx";
import { Add } from "./Add.tsx";
import { Amend } from "./Amend.tsx";
import { Backups } from "./Backups.tsx";
import { GamePanel } from "./GamePanel.tsx";
import { Games } from "./Games.tsx";
import { Invite } from "./Invite.tsx";
/** What can take the desk's place. None of it is a dialog, so questions and results stay in sight. */
export type Panel =
  | { name: "Invite players" | "Odds" | "Game" | "House rules" | "Games" | "Backups" }
  | { name: "Add characters"; files?: FormData }
  | { name: "Amend"; item: LogItem }
  | { name: "Sheet" | "Level up"; who?: string };

const HouseRulesPage = lazy(async () => (await import("../rules/HouseRules.tsx")).HouseRules);

/** These take the cards' room too. */
export function isWide({ name }: Panel): boolean {
  return name === "House rules" || name === "Odds";
}

interface Props {
  live: Live;
  panel: Panel;
  onOpen(panel: Panel | undefined): void;
}

function contentOf({ live, panel, onOpen }: Props): JSX.Element {
  const close = (): void => onOpen(undefined);
  switch (panel.name) {
    case "Invite players":
      return <Invite live={live} />;
    case "Odds":
      return <OddsPage newest={live.log.at(-1)} />;
    case "Game":
      return <GamePanel live={live} onOpen={(name) => onOpen({ name })} onDone={close} />;
    case "House rules":
      return <HouseRulesPage live={live} onDone={close} />;
    case "Games":
      return <Games onDone={close} />;
    case "Backups":
      return <Backups game={live.hosting?.game ?? ""} onDone={close} />;
    case "Add characters":
      return <Add live={live} files={panel.files} onForm={() => onOpen({ name: "Sheet" })} onDone={close} />;
    case "Amend":
      return <Amend item={panel.item} onDone={close} />;
    default: {
      const { who, name } = panel;
      const save = (sheet: SheetInput): Promise<void> =>
        command(who ? { type: "edit", who, sheet } : { type: "add", sheets: [sheet] }).then(close);
      return (
        <SheetPage
          key={who}
          outline={live.outline}
          who={who}
          levelling={name === "Level up"}
          button={who ? "Save the sheet" : "Add to the game"}
          onSave={save}
        />
      );
    }
  }
}

export function Panels(props: Props): JSX.Element {
  const { panel, onOpen } = props;
  const frame = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    (frame.current?.querySelector<HTMLElement>("input[required]") ?? frame.current)?.focus();
    return () => void setTimeout(() => document.activeElement === document.body && opener?.focus());
  }, []);
  return (
    <section
      ref={frame}
      class="desk card"
      aria-label={panel.name}
      tabIndex={-1}
      onKeyDown={({ key }) => key === "Escape" && onOpen(undefined)}
    >
      <div class="spread heading">
        <h2>{panel.name}</h2>
        <Button kind="quiet" onClick={() => onOpen(undefined)}>
          Close
        </Button>
      </div>
      <div class="stack scrolls">{contentOf(props)}</div>
    </section>
  );
}
