import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { named } from "../../base/names.ts";
import type { Imported } from "../../import/draft.ts";
import { command } from "../api.ts";
import type { Live } from "../live.ts";
import { Input, Switch } from "../parts/controls.tsx";
import type { Values } from "../parts/Form.tsx";
import { Form } from "../parts/Form.tsx";
import { numberIn, toggled } from "../typed.ts";

const MOST_LISTED = 60;
const MOST_PICKED = 12;

interface Props {
  live: Live;
  imported: Imported[];
  offstage: boolean;
  onDone(): void;
}

/** What was read, and what was not, before anything joins the game. */
export function Review({ live, imported, offstage, onDone }: Props): JSX.Element {
  const [picked, setPicked] = useState(imported.length <= MOST_PICKED ? imported : []);
  const [search, setSearch] = useState("");
  const matching = imported.filter(({ sheet }) => sheet.name.toLowerCase().includes(search.toLowerCase()));
  const isPlayers = ({ sheet: { role } }: Imported): boolean => role !== "monster" && role !== "npc";
  const fateOf = (each: Imported): string => {
    const namesake = named(live.characters, each.sheet.name);
    return !namesake ? "" : isPlayers(each) ? " · replaces the sheet in the game" : " · joins with a number";
  };
  const add = async ({ count }: Values, button: string): Promise<void> => {
    const all = button === "all" ? imported : picked;
    const [ours = [], theirs = []] = [true, false].map((wanted) =>
      all.filter((each) => isPlayers(each) === wanted).map(({ sheet }) => sheet),
    );
    if (theirs.length > 0)
      await command({ type: "add", sheets: theirs, offstage, copies: numberIn("How many", count) || 1 });
    if (ours.length > 0) await command({ type: "add", sheets: ours, replace: true });
    onDone();
  };
  const footer = (
    <div class="row">
      {!imported.every(isPlayers) && <Input label="How many of each monster" name="count" placeholder="1" numeric />}
      <button type="submit" class="primary grow" disabled={picked.length === 0}>
        Add {picked.length} to the game
      </button>
      {imported.length > MOST_PICKED && (
        <button type="submit" value="all">
          Add all {imported.length}
        </button>
      )}
    </div>
  );
  return (
    <Form onSubmit={add} footer={footer}>
      {imported.length > MOST_PICKED && (
        <Input label={`Find among ${imported.length}`} value={search} onInput={setSearch} />
      )}
      {matching.slice(0, MOST_LISTED).map((each) => {
        const { name, ac = "unset", hp = "unset" } = each.sheet;
        return (
          <div key={imported.indexOf(each)}>
            <Switch
              label={`${name} · ${isPlayers(each) ? "a player's" : "yours"} · AC ${ac} · hp ${hp}${fateOf(each)}`}
              on={picked.includes(each)}
              onChange={() => setPicked(toggled(picked, each))}
            />
            {each.notes.map((note) => (
              <p key={note} class="note">
                {note}
              </p>
            ))}
          </div>
        );
      })}
    </Form>
  );
}
