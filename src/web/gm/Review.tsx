import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { counted } from "../../base/text.ts";
import { searchOf } from "../../import/search.ts";
import type { Sheet } from "../../rules/sheet.ts";
import type { Review as Read, Reviewed } from "../../server/protocol.ts";
import { command } from "../api.ts";
import { Fold, Input, Select, Switch } from "../parts/controls.tsx";
import { Form, type Values } from "../parts/Form.tsx";
import { numberIn, toggled } from "../typed.ts";

const MOST_LISTED = 60;
const MOST_PICKED = 12;

type Role = NonNullable<Sheet["role"]>;
/** A creature joins in one of the roles, or updates the sheet of its namesake. */
type Fate = Role | "update";

const ROLES: Record<Role, string> = {
  pc: "Player character: phones see its sheet",
  henchman: "Henchman: phones see its sheet",
  npc: "NPC: yours",
  monster: "Monster: yours",
};

function isPlayers(role: Fate): boolean {
  return role === "pc" || role === "henchman";
}

/** Only a player's character is taken to be the same one again. A second Priest or Guard is another creature. */
function usualFate({ sheet: { role = "pc" }, namesake }: Reviewed): Fate {
  return namesake?.players && isPlayers(role) ? "update" : role;
}

interface RowProps {
  each: Reviewed;
  fate: Fate;
  picked: boolean;
  onPick(): void;
  onFate(fate: Fate): void;
}

function Row({ each: { sheet, challenge, notes, namesake }, fate, picked, onPick, onFate }: RowProps): JSX.Element {
  const { name, ac = "unset", hp = "unset", role = "pc" } = sheet;
  const updates =
    namesake && namesake.players === isPlayers(role) ? [{ id: "update", name: `Update the ${name} in the game` }] : [];
  const effect =
    fate === "update"
      ? `Replaces ${name}'s sheet, and keeps wounds and charges. ${namesake?.changes.length ? `Changes: ${namesake.changes.join("; ")}.` : "Nothing changes."}`
      : namesake && `Joins with a number, beside the ${name} in the game.`;
  return (
    <div class="stack close">
      <div class="row even">
        <Switch
          label={[name, challenge && `CR ${challenge}`, `AC ${ac}`, `hp ${hp}`].filter(Boolean).join(" · ")}
          on={picked}
          onChange={onPick}
        />
        <Select
          label={`${name}'s role`}
          value={fate}
          options={[...updates, ...Object.entries(ROLES).map(([id, text]) => ({ id, name: text }))]}
          onChange={(value) => onFate(value as Fate)}
        />
      </div>
      {effect && <p>{effect}</p>}
      {notes.map((note) => (
        <p key={note} class="note">
          {note}
        </p>
      ))}
    </div>
  );
}

/** What was read, and what was not, before anything joins the game. */
export function Review({ read, offstage, onDone }: { read: Read; offstage: boolean; onDone(): void }): JSX.Element {
  const { imported, refused, passed, kept } = read;
  const [picked, setPicked] = useState(imported.length <= MOST_PICKED ? imported : []);
  const [fates, setFates] = useState(new Map<Reviewed, Fate>());
  const [query, setQuery] = useState("");
  const fateOf = (each: Reviewed): Fate => fates.get(each) ?? usualFate(each);
  const search = useMemo(
    () => searchOf(imported.map((each) => ({ name: each.sheet.name, challenge: each.challenge, each }))),
    [imported],
  );
  // Whatever could be replaced or reach the phones is listed, however many there are.
  const matching = imported.length > MOST_PICKED ? search(query).map(({ each }) => each) : imported;
  const isWeighty = (each: Reviewed): boolean => usualFate(each) === "update" || isPlayers(usualFate(each));
  const listed = [...matching.filter(isWeighty), ...matching.filter((each) => !isWeighty(each))].filter(
    (each, place) => place < MOST_LISTED || fateOf(each) === "update",
  );

  const add = async ({ count }: Values, button: string): Promise<void> => {
    const all = (button === "all" ? imported : picked).map((each) => ({ ...each, fate: fateOf(each) }));
    const joining = (players: boolean): Sheet[] =>
      all.flatMap(({ sheet, fate }) =>
        fate === "update" || isPlayers(fate) !== players
          ? []
          : fate === (sheet.role ?? "pc")
            ? sheet
            : { ...sheet, role: fate },
      );
    const steps = [
      { sheets: joining(false), offstage, copies: numberIn("How many", count) || 1 },
      { sheets: joining(true), copies: 1 },
      {
        sheets: all.flatMap(({ namesake, fate }) => (fate === "update" && namesake ? namesake.update : [])),
        replace: true,
      },
    ];
    for (const step of steps) if (step.sheets.length > 0) await command({ type: "add", ...step });
    onDone();
  };
  const updated = imported.filter((each) => fateOf(each) === "update").length;
  const footer = (
    <div class="row">
      {kept > 0 && <Input label="How many of each monster" name="count" placeholder="1" numeric />}
      <button type="submit" class="primary grow" disabled={picked.length === 0}>
        {picked.length > 0 && picked.every((each) => fateOf(each) === "update")
          ? `Update ${picked.length} in the game`
          : `Add ${picked.length} to the game`}
      </button>
      {imported.length > MOST_PICKED && (
        <button type="submit" value="all">
          Add all {imported.length}
          {updated > 0 && `, replacing ${updated}`}
        </button>
      )}
    </div>
  );
  return (
    <Form onSubmit={add} footer={footer}>
      <p class="faint">
        {kept > 0 && `The bestiary keeps ${counted(kept, "creature")}, whether or not you add any now. `}
        {passed > 0 && `Passed over ${counted(passed, "file")} with no creature.`}
      </p>
      {refused.length > 0 && (
        <Fold title={`${refused.length} could not be read`}>
          {refused.slice(0, MOST_LISTED).map((message) => (
            <p key={message} class="note">
              {message}
            </p>
          ))}
        </Fold>
      )}
      {imported.length > MOST_PICKED && (
        <Input label={`Find among ${imported.length}`} value={query} onInput={setQuery} />
      )}
      {listed.map((each) => (
        <Row
          key={imported.indexOf(each)}
          each={each}
          fate={fateOf(each)}
          picked={picked.includes(each)}
          onPick={() => setPicked(toggled(picked, each))}
          onFate={(fate) => setFates(new Map(fates).set(each, fate))}
        />
      ))}
    </Form>
  );
}
