import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { same } from "../../base/same.ts";
import { signed } from "../../base/text.ts";
import type { SheetForm, Tried } from "../../game/views/sheet-form.ts";
import type { Sheet, SheetInput } from "../../rules/sheet.ts";
import type { Outline } from "../../server/protocol.ts";
import { api, messageOf, showingErrors } from "../api.ts";
import { Button, Field } from "../parts/controls.tsx";
import type { Values } from "../parts/Form.tsx";
import { Form } from "../parts/Form.tsx";
import { forget, useKept } from "../parts/use-kept.ts";
import { useSettled } from "../parts/use-settled.ts";
import type { Draft, Editing } from "./draft.ts";
import { classesIn, levelledUp, sheetFrom, soFar, withHardiness } from "./draft.ts";
import { Armour, Weapons } from "./Gear.tsx";
import { Basics, LevelUp, Scores, Slots } from "./Numbers.tsx";
import { Picker } from "./Picker.tsx";
import { Proficiencies } from "./Proficiencies.tsx";

export interface Props {
  outline: Outline;
  /** Whose sheet it is; nobody's, for a new character. */
  who?: string;
  /** What a phone that has no seat yet asks with. */
  invite?: string;
  /** Shows only what a new level changes. */
  levelling?: boolean;
  button: string;
  onSave(sheet: SheetInput): Promise<unknown>;
  onBack?(): void;
}

type Loaded = { form: SheetForm; sheet?: Sheet };
type Answer = Tried & { yaml: string };

/** One form for every sheet: the GM's and a player's, a new one and a level-up. */
export function SheetEditor(props: Props): JSX.Element {
  const { who, invite } = props;
  const [loaded, setLoaded] = useState<Loaded>();
  useEffect(
    () =>
      showingErrors(
        api<Loaded>(who ? `sheet?who=${encodeURIComponent(who)}` : "sheet", undefined, invite).then(setLoaded),
      ),
    [],
  );
  return loaded ? <Editor {...props} {...loaded} /> : <p class="faint">Loading…</p>;
}

/** The table's word on a draft, asked for whenever typing pauses. */
function useTried(body: object, invite: string | undefined): [Answer | undefined, string] {
  const [tried, setTried] = useState<Answer>();
  const [fault, setFault] = useState("");
  const asked = useSettled(JSON.stringify(body));
  useEffect(() => {
    let current = true;
    api<Answer>("sheet", JSON.parse(asked), invite).then(
      (answer) => current && [setTried(answer), setFault("")],
      (error) => current && setFault(messageOf(error)),
    );
    return () => {
      current = false;
    };
  }, [asked]);
  return [tried, fault];
}

function Editor({ outline, who, invite, levelling, button, onSave, onBack, form, sheet }: Props & Loaded): JSX.Element {
  const stored: Draft = sheet ?? { name: "" };
  const [[first = ""] = []] = classesIn(stored);
  // A draft outlasts a look at something else, for as long as the sheet that it began from is unchanged.
  const key = JSON.stringify([who, levelling, sheet]);
  const [draft, setDraft] = useKept(key, levelling ? levelledUp(stored, first, form) : stored);
  const [text, setText] = useKept<string | undefined>(`${key} as text`, undefined);
  const discard = (): void => [key, `${key} as text`].forEach(forget);
  const save = async (input: SheetInput): Promise<void> => {
    await onSave(await unlessChanged(input));
    discard();
  };
  const written = sheetFrom(draft);
  const { abilities, effects, spells } = draft;
  const body = text === undefined ? { who, sheet: sheetFrom(soFar(draft)) } : { who, text };
  const [tried, fault] = useTried(body, invite);
  const set = (changes: Partial<Draft>): void =>
    setDraft(levelling ? withHardiness(draft, { ...draft, ...changes }, stored, form) : { ...draft, ...changes });
  const editing: Editing = { draft, form, outline, tried, set };

  const submit = async (_: Values, pressed: string): Promise<unknown> => {
    if (text === undefined && !pressed) return save(written);
    const answer = await api<Answer>("sheet", body, invite);
    if (!pressed) return save(answer.sheet);
    setDraft(answer.sheet);
    return setText(text === undefined ? answer.yaml : undefined);
  };
  // The GM and a player can both have it open, and neither may undo the other's edit unawares.
  const unlessChanged = async (input: SheetInput): Promise<SheetInput> => {
    const now = who && (await api<Loaded>(`sheet?who=${encodeURIComponent(who)}`)).sheet;
    if (now && !same(now, sheet)) throw new Error("This sheet has been changed since you opened it. Open it again.");
    return input;
  };
  const footer = (
    <>
      <Totals tried={tried} />
      <div class="row">
        {/* Enter presses a form's first button, which must not leave the form half filled in. */}
        <button type="submit" disabled hidden />
        {onBack && <Button onClick={() => [discard(), onBack()]}>Back</Button>}
        <button type="submit" class="primary grow">
          {button}
        </button>
        {!levelling && (
          <button type="submit" value="view" class="quiet" formNoValidate>
            {text === undefined ? "As text" : "As a form"}
          </button>
        )}
      </div>
    </>
  );
  return (
    <Form class="stack sheet" onSubmit={submit} footer={footer} fault={fault}>
      {text !== undefined && (
        <Field label="Sheet, as YAML">
          <textarea rows={16} value={text} spellcheck={false} onInput={(event) => setText(event.currentTarget.value)} />
        </Field>
      )}
      {text === undefined && levelling && (
        <LevelUp
          {...editing}
          stored={stored}
          onPick={(name) =>
            setDraft(
              withHardiness(
                stored,
                { ...levelledUp({ ...stored, effects, spells }, name, form), abilities },
                stored,
                form,
              ),
            )
          }
        />
      )}
      {text === undefined && !levelling && <Basics {...editing} />}
      {text === undefined && <Scores {...editing} />}
      {text === undefined && !levelling && (
        <>
          <Proficiencies {...editing} />
          <Weapons {...editing} />
          <Armour {...editing} />
          <Slots {...editing} />
        </>
      )}
      {text === undefined && <Picker {...editing} kind="effects" />}
      {text === undefined && <Picker {...editing} kind="spells" />}
    </Form>
  );
}

function Totals({ tried }: { tried: Tried | undefined }): JSX.Element {
  const { ac, proficiency, spellSaveDc, sheet } = tried ?? {};
  const totals = [
    typeof ac === "number" && `AC ${ac}`,
    sheet?.hp && `${sheet.hp} hp`,
    proficiency !== undefined && `proficiency ${signed(proficiency)}`,
    spellSaveDc && `spell DC ${spellSaveDc}`,
    sheet?.slots && `slots ${sheet.slots.join("/")}`,
  ];
  return (
    <p class="small totals" role="status">
      {totals.filter(Boolean).join(" · ")}
    </p>
  );
}
