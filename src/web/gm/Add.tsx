import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Imported } from "../../import/draft.ts";
import { TIERS } from "../../rules/abilities.ts";
import { command, messageOf, once } from "../api.ts";
import type { Live } from "../live.ts";
import { Field, Form, Input, Select, Switch, toggled } from "../parts/Form.tsx";
import { Scores, sheetFrom } from "../parts/Scores.tsx";
import { Editor } from "./Editor.tsx";

const MOST_LISTED = 60;
const MOST_COPIES = 50;

interface Props {
  live: Live;
  files: File[] | undefined;
  onDone(): void;
}

export function Add({ live, files, onDone }: Props): JSX.Element {
  const [imported, setImported] = useState<Imported[]>();
  const [error, setError] = useState("");
  const [offstage, setOffstage] = useState(false);
  const read = (chosen: readonly File[]): void => {
    const each = chosen.map((file) => once<Imported[]>(`gm/read?file=${encodeURIComponent(file.name)}`, file));
    Promise.all(each).then(
      (all) => setImported(all.flat()),
      (fault) => setError(messageOf(fault)),
    );
  };
  useEffect(() => files && read(files), [files]);

  const { tiers } = live.outline.has;
  const addMonster = ({
    count = "1",
    toHit,
    damage,
    modifier,
    ...values
  }: Record<string, string | undefined>): Promise<void> => {
    const weapons = toHit || damage ? [{ name: "strike", toHit, damage, modifier }] : undefined;
    if (!(Number(count) >= 1 && Number(count) <= MOST_COPIES))
      return Promise.reject(new Error(`How many must be from 1 to ${MOST_COPIES}.`));
    const sheets = Array.from({ length: Number(count) }, (_, place) => ({
      ...sheetFrom(values),
      role: "monster",
      weapons,
      name: count === "1" ? `${values.name}` : `${values.name} ${place + 1}`,
    }));
    return command({ type: "add", sheets, offstage }).then(onDone);
  };
  const hide = <Switch label="Keep monsters offstage, unknown to the players" on={offstage} onChange={setOffstage} />;
  if (imported) {
    return (
      <>
        {hide}
        <Review
          live={live}
          imported={imported}
          onAdd={(sheets) => command({ type: "add", sheets, offstage, replace: true }).then(onDone)}
        />
      </>
    );
  }
  return (
    <>
      <Form onSubmit={addMonster}>
        <div class="fields">
          <Input label="Monster's name" name="name" required />
          <Input label="AC" name="ac" numeric />
          <Input label="Hit points" name="hp" numeric />
          {tiers ? (
            <Input label="Hit dice" name="hd" numeric />
          ) : (
            <Input label="To hit" name="toHit" placeholder="+4" />
          )}
          <Input label="Damage" name="damage" placeholder="1d6+2 slashing" />
          <Input label="How many" name="count" placeholder="1" numeric />
          {tiers && <Select label="Attacks with" name="modifier" options={TIERS.toReversed()} />}
          {tiers && <Select label="Resistance" name="resistance" options={["normal", "weak", "strong"]} />}
        </div>
        {!tiers && <Scores />}
        {hide}
        <button type="submit" class="primary">
          Add the monster
        </button>
      </Form>
      <Field label="Or choose files, or drop them on the page: our sheets, Obsidian notes, Foundry actors, 5e-database monsters, CSV">
        <input type="file" multiple onChange={(event) => read([...(event.currentTarget.files ?? [])])} />
      </Field>
      <p class="error" role="alert">
        {error}
      </p>
      <Editor
        label="Or paste one"
        text=""
        rows={4}
        placeholder={"name: Brann\nlevel: 5"}
        button="Read it"
        onSave={(text) => once<Imported[]>("gm/read", new Blob([text])).then(setImported)}
      />
    </>
  );
}

/** What was read, and what was not, before anything joins the game. */
function Review({
  live,
  imported,
  onAdd,
}: {
  live: Live;
  imported: Imported[];
  onAdd(sheets: Imported["sheet"][]): Promise<void>;
}): JSX.Element {
  const [picked, setPicked] = useState(imported.length <= 12 ? imported : []);
  const [search, setSearch] = useState("");
  const matching = imported.filter(({ sheet }) => sheet.name.toLowerCase().includes(search.toLowerCase()));
  const known = new Set(live.characters.map(({ name }) => name.toLowerCase()));
  return (
    <Form onSubmit={(_, button) => onAdd((button === "all" ? imported : picked).map(({ sheet }) => sheet))}>
      {imported.length > 12 && <Input label={`Find among ${imported.length}`} value={search} onInput={setSearch} />}
      {matching.slice(0, MOST_LISTED).map((each) => {
        const { name, ac = "unset", hp = "unset" } = each.sheet;
        return (
          <div key={imported.indexOf(each)}>
            <Switch
              label={`${name} · AC ${ac} · hp ${hp}${known.has(name.toLowerCase()) ? " · replaces the sheet in the game" : ""}`}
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
      <div class="row pinned">
        <button type="submit" class="primary grow" disabled={picked.length === 0}>
          Add {picked.length} to the game
        </button>
        {imported.length > 12 && (
          <button type="submit" value="all">
            Add all {imported.length}
          </button>
        )}
      </div>
    </Form>
  );
}
