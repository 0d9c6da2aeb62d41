import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { plain } from "../../base/text.ts";
import type { LogEntry, LogItem } from "../../game/views/shapes.ts";
import { fatesIn } from "../../game/views/standing.ts";
import { api, showingErrors } from "../api.ts";
import type { Live } from "../live.ts";
import { spoken } from "../words.ts";
import { Button } from "./controls.tsx";
import { Lines, Spans } from "./Spans.tsx";

const PAGE = 40;

interface ResultProps {
  item: LogItem;
  fresh: boolean;
  children?: ComponentChildren;
}

/** One line, which opens into its explanation. */
export function Result({ item, fresh, children }: ResultProps): JSX.Element {
  const { summary, details, figure, d20, kind, secret, outcome, defences } = item;
  const line = (
    <span>
      <Spans line={summary} />
      {[...defences, ...(secret ? ["GM only"] : [])].map((tag) => (
        <span key={tag} class="tag">
          {tag}
        </span>
      ))}
    </span>
  );
  if (kind === "note" || kind === "undo") return <p class="note">{line}</p>;
  return (
    <div class="result">
      <details>
        <summary>
          <span class={`figure ${d20 ? "d20" : ""} is-${outcome ?? ""} ${fresh ? "tumbling" : ""}`} aria-hidden="true">
            {figure === null || `${figure}`.length > 4 ? "·" : figure}
          </span>
          {line}
        </summary>
        <Lines lines={details} />
      </details>
      {children}
    </div>
  );
}

interface LogProps {
  live: Live;
  /** The GM's buttons under a result. */
  actions?(item: LogItem): ComponentChildren;
}

export function Log({ live, actions }: LogProps): JSX.Element {
  const [earlier, setEarlier] = useState<{ before?: string; entries: LogEntry[]; more: boolean }>({
    entries: [],
    more: true,
  });
  const current = earlier.before === live.log[0]?.id;
  const log = [...(current ? earlier.entries : []), ...live.log];
  const fateOf = fatesIn(log);
  const isUndone = ({ id }: LogEntry): boolean => fateOf(id, 0) === "undone";
  const loadEarlier = async (): Promise<void> => {
    const page = await api<LogEntry[]>(`log?before=${encodeURIComponent(log[0]?.id ?? "")}`);
    setEarlier({
      before: live.log[0]?.id,
      entries: [...page, ...(current ? earlier.entries : [])],
      more: page.length > 0,
    });
  };
  return (
    <div class="log">
      <h2 class="unseen">Log</h2>
      <ol>
        {log.toReversed().map((entry) => (
          <li key={entry.id} class={isUndone(entry) ? "undone" : ""}>
            {isUndone(entry) && <span class="unseen">Undone: </span>}
            {entry.items.map((item, place) => (
              <div key={place} class={fateOf(entry.id, place) === "amended" && !item.secret ? "undone" : ""}>
                {fateOf(entry.id, place) === "amended" && <span class="unseen">Told again later: </span>}
                <Result item={item} fresh={live.fresh.includes(entry.id)}>
                  {!fateOf(entry.id, place) && actions?.(item)}
                </Result>
              </div>
            ))}
          </li>
        ))}
      </ol>
      {log.length >= PAGE / 4 && (earlier.more || !current) && (
        <Button kind="quiet" onClick={() => showingErrors(loadEarlier())}>
          Earlier
        </Button>
      )}
    </div>
  );
}

/** Says aloud what has just happened, and whether the table can be reached. */
export function Status({ live, lost }: { live: Live; lost: boolean }): JSX.Element {
  const items = live.log.filter(({ id }) => live.fresh.includes(id)).flatMap((entry) => entry.items);
  return (
    <div role="status">
      {lost && <p class="banner">Reconnecting to the table…</p>}
      <p class="unseen">{items.map(({ summary }) => spoken(plain([summary])).replace(/\.$/, "")).join(". ")}</p>
    </div>
  );
}
