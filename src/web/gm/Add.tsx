import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Imported } from "../../import/draft.ts";
import { ABILITIES, TIERS } from "../../rules/abilities.ts";
import { command, messageOf, once } from "../api.ts";
import type { Live } from "../live.ts";
import { Button, Field, Input, Select, Switch } from "../parts/controls.tsx";
import type { Values } from "../parts/Form.tsx";
import { Fault, Form } from "../parts/Form.tsx";
import { numberIn } from "../typed.ts";
import { Editor } from "./Editor.tsx";
import { Review } from "./Review.tsx";

interface Props {
  live: Live;
  files: File[] | undefined;
  onForm(): void;
  onDone(): void;
}

export function Add({ live, files, onForm, onDone }: Props): JSX.Element {
  const [imported, setImported] = useState<Imported[]>();
  const [error, setError] = useState("");
  const [reads, setReads] = useState(0);
  const [offstage, setOffstage] = useState(false);
  const read = (chosen: readonly File[]): void => {
    const each = chosen.map((file) => once<Imported[]>(`gm/read?file=${encodeURIComponent(file.name)}`, file));
    Promise.all(each).then(
      (all) => {
        setImported(all.flat());
        setReads(reads + 1);
        setError("");
      },
      (fault) => setError(messageOf(fault)),
    );
  };
  useEffect(() => files && read(files), [files]);

  const { tiers } = live.outline.has;
  const addMonster = async ({ count, toHit, damage, modifier, name = "", ...values }: Values): Promise<void> => {
    const weapons = toHit || damage ? [{ name: "strike", toHit, damage, modifier }] : undefined;
    const { str, dex, con, int, wis, cha, ...rest } = values;
    const abilities = tiers ? undefined : { str, dex, con, int, wis, cha };
    const sheets = [{ name, ...rest, abilities, role: "monster", weapons }];
    await command({ type: "add", sheets, offstage, copies: numberIn("How many", count) || 1 }).then(onDone);
  };
  const hide = <Switch label="Keep monsters offstage, unknown to the players" on={offstage} onChange={setOffstage} />;
  if (imported) {
    return (
      <>
        {hide}
        <Review key={reads} live={live} imported={imported} offstage={offstage} onDone={onDone} />
        <Fault text={error} />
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
            <Input label="Hit dice" name="hd" numeric required />
          ) : (
            <Input label="To hit" name="toHit" placeholder="+4" />
          )}
          <Input label="Damage" name="damage" placeholder="1d6+2 slashing" />
          <Input label="How many" name="count" placeholder="1" numeric />
          {tiers && <Select label="Attacks with" name="modifier" options={TIERS.toReversed()} />}
          {tiers && <Select label="Resistance" name="resistance" options={["normal", "weak", "strong"]} />}
        </div>
        {!tiers && (
          <div class="six scores">
            {ABILITIES.map((ability) => (
              <Input key={ability} label={ability.toUpperCase()} name={ability} placeholder="10" />
            ))}
          </div>
        )}
        {hide}
        <button type="submit" class="primary">
          Add the monster
        </button>
      </Form>
      <Button onClick={onForm}>Or fill in a whole sheet</Button>
      <Field label="Or choose files, or drop them on the page: our sheets, Obsidian notes, Foundry actors, 5e-database monsters, CSV">
        <input type="file" multiple onChange={(event) => read([...(event.currentTarget.files ?? [])])} />
      </Field>
      <Fault text={error} />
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
