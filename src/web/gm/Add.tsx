import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Review as Read } from "../../server/protocol.ts";
import { messageOf, once } from "../api.ts";
import type { Live } from "../live.ts";
import { Button, Field, Switch } from "../parts/controls.tsx";
import { Fault } from "../parts/Form.tsx";
import { Bestiary } from "./Bestiary.tsx";
import { Editor } from "./Editor.tsx";
import { chosenIn } from "./files.ts";
import { NewMonster } from "./NewMonster.tsx";
import { Review } from "./Review.tsx";

interface Props {
  live: Live;
  files: FormData | undefined;
  onForm(): void;
  onDone(): void;
}

export function Add({ live, files, onForm, onDone }: Props): JSX.Element {
  const [shown, setShown] = useState<{ nth: number; review?: Read; error?: string }>();
  const [offstage, setOffstage] = useState(false);
  const reads = useRef(0);
  const brought = useRef(new FormData());
  // Files join those under review, each in place of any of its name. Only the newest reading stays on show.
  const read = (files: FormData): void => {
    const nth = ++reads.current;
    const show = (result: object): void => void (nth === reads.current && setShown({ nth, ...result }));
    if (shown?.error) brought.current = new FormData();
    for (const path of files.keys()) brought.current.delete(path);
    for (const [path, file] of files) brought.current.append(path, file);
    show({});
    once<Read>("gm/read", brought.current).then(
      (review) => show({ review }),
      (fault) => show({ error: messageOf(fault) }),
    );
  };
  const paste = async (text: string): Promise<void> => {
    const form = new FormData();
    form.set("pasted", text);
    setShown({ nth: ++reads.current, review: await once<Read>("gm/read", form) });
    brought.current = form;
  };
  useEffect(() => files && read(files), [files]);

  const hide = <Switch label="Keep monsters offstage, unknown to the players" on={offstage} onChange={setOffstage} />;
  if (shown && !shown.error) {
    return shown.review ? (
      <>
        {hide}
        <Review key={shown.nth} read={shown.review} offstage={offstage} onDone={onDone} />
      </>
    ) : (
      <p role="status">Reading…</p>
    );
  }
  return (
    <>
      {hide}
      <Bestiary offstage={offstage} onDone={onDone} />
      <NewMonster live={live} offstage={offstage} onDone={onDone} />
      <Button onClick={onForm}>Or fill in a whole sheet</Button>
      <Field label="Or choose files, or drop them on the page: notes, brews, spreadsheets, and JSON from D&D Beyond, Foundry, Open5e or 5etools">
        <input type="file" multiple onChange={(event) => read(chosenIn(event.currentTarget))} />
      </Field>
      <Field label="Or a whole folder, such as a vault">
        <input
          type="file"
          ref={(input) => void input?.toggleAttribute("webkitdirectory", true)}
          onChange={(event) => read(chosenIn(event.currentTarget))}
        />
      </Field>
      <Fault text={shown?.error} />
      <Editor
        label="Or paste a stat block or a sheet"
        text=""
        rows={4}
        placeholder={"Bog Stalker\nArmor Class 14\nHit Points 45"}
        button="Read it"
        onSave={paste}
      />
    </>
  );
}
