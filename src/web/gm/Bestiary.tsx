import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Imported } from "../../import/draft.ts";
import { searchOf } from "../../import/search.ts";
import type { BestiaryView } from "../../server/protocol.ts";
import { api, command, once, showingErrors } from "../api.ts";
import { Button, Fold, Input } from "../parts/controls.tsx";
import { Form, type Values } from "../parts/Form.tsx";
import { numberIn } from "../typed.ts";

const MOST_LISTED = 6;

/** A tap on a monster brings it into the game, and nothing else of the bestiary comes with it. */
export function Bestiary({ offstage, onDone }: { offstage: boolean; onDone(): void }): JSX.Element | null {
  const [view, setView] = useState<BestiaryView>();
  const [query, setQuery] = useState("");
  const load = (): Promise<void> => api<BestiaryView>("gm/bestiary").then(setView);
  useEffect(() => showingErrors(load()), []);
  const search = useMemo(() => searchOf(view?.creatures ?? []), [view]);
  if (view?.sources.length === 0)
    return <p class="faint">Monsters in files that you bring are kept in a bestiary, for every game.</p>;

  const found = query.trim() || (view?.creatures.length ?? 0) <= MOST_LISTED ? search(query) : [];
  const join = async ({ count }: Values, place: string): Promise<void> => {
    const name = view?.creatures[Number(place)]?.name ?? "";
    const { sheet } = await api<Imported>(`gm/bestiary/${place}?name=${encodeURIComponent(name)}`);
    await command({ type: "add", sheets: [sheet], offstage, copies: numberIn("How many", count) || 1 });
    onDone();
  };
  return (
    <Form onSubmit={join}>
      <div class="row even">
        <Input label="Find in the bestiary" placeholder="goblin, 1/4 or 3-5" value={query} onInput={setQuery} />
        <Input label="Copies" name="count" placeholder="1" numeric />
      </div>
      {!view && <p role="status">Opening the bestiary…</p>}
      {found.slice(0, MOST_LISTED).map(({ place, name, challenge, ac, hp, file, notes }) => (
        <div key={place} class="stack close">
          <button type="submit" value={place}>
            {[name, challenge && `CR ${challenge}`, ac && `AC ${ac}`, hp && `${hp} hp`, file.split(/[\\/]/)[0]]
              .filter(Boolean)
              .join(" · ")}
          </button>
          {notes.length > 0 && <p class="note">{notes.join(" ")}</p>}
        </div>
      ))}
      {view && query.trim() && (found.length === 0 || found.length > MOST_LISTED) && (
        <p class="faint" role="status">
          {found.length === 0
            ? "No creature fits that."
            : `And ${found.length - MOST_LISTED} more. Add a word or a challenge.`}
        </p>
      )}
      <Fold title={`The bestiary's files (${view?.creatures.length ?? 0} creatures)`}>
        {view?.sources.map((source) => (
          <div key={source} class="spread">
            <span>{source}</span>
            <Button
              kind="quiet"
              label={`Forget ${source}`}
              onClick={() =>
                confirm(`Take ${source} out of the bestiary? Your own copy and your games stay as they are.`) &&
                showingErrors(once("gm/bestiary/forget", { source }).then(load))
              }
            >
              Forget
            </Button>
          </div>
        ))}
        {view?.refused.slice(0, MOST_LISTED).map((message) => (
          <p key={message} class="note">
            {message}
          </p>
        ))}
      </Fold>
    </Form>
  );
}
