import type { JSX } from "preact";
import type { Imported } from "../../import/draft.ts";
import { command, once, send } from "../api.ts";
import type { Live } from "../live.ts";
import { Button, Form, Input, Select } from "../parts/Form.tsx";
import { Powers } from "../parts/Powers.tsx";
import { Vitals } from "../parts/Vitals.tsx";
import { Editor } from "./Editor.tsx";
import { useCharacter } from "./use-character.ts";

function numberIn(text: string | undefined): number | undefined {
  return text === undefined ? undefined : Number(text);
}

export function CharacterPanel({ live, who, onDone }: { live: Live; who: string; onDone(): void }): JSX.Element | null {
  const [details, refetch] = useCharacter(live, who);
  const character = live.characters.find(({ id }) => id === who);
  if (!details || !character?.summary) return null;
  const { summary, players } = character;
  const saveSheet = async (text: string): Promise<void> => {
    const [imported] = await once<Imported[]>("gm/read", new Blob([text]));
    await command({ type: "edit", who, sheet: (imported as Imported).sheet });
    onDone();
  };
  return (
    <>
      <Vitals summary={summary} />
      <div class="row">
        {details.source && (
          <Button onClick={() => send({ type: "inspire", who, destiny: true })}>Destiny fulfilled</Button>
        )}
        <Button onClick={() => send({ type: "turn", who }).then(onDone)}>Their turn</Button>
        {summary.effects.map(({ name }) => (
          <Button key={name} onClick={() => send({ type: "effect", who, effect: name, remove: true })}>
            End {name}
          </Button>
        ))}
        {summary.items
          .filter(({ left, max }) => left > 0 && left < max)
          .map(({ name }) => (
            <Button key={name} onClick={() => send({ type: "repair", who, item: name })}>
              Repair {name}
            </Button>
          ))}
        {!players && (
          <Button onClick={() => send({ type: "set", who, offstage: true }).then(onDone)}>Send offstage</Button>
        )}
        <Button kind="quiet" onClick={() => send({ type: "remove", who }).then(onDone)}>
          Remove from the game
        </Button>
      </div>
      <Form
        class="row"
        onSubmit={({ effect = "", rounds }) => command({ type: "effect", who, effect, rounds: numberIn(rounds) })}
      >
        <Select label="Effect or condition" name="effect" options={live.outline.effects.toSorted()} />
        <Input label="Rounds" name="rounds" placeholder="as usual" numeric />
        <button type="submit">Give</button>
      </Form>
      <details>
        <summary>Edit the sheet</summary>
        <Editor label="Sheet, as YAML" text={details.yaml} button="Save the sheet" onSave={saveSheet} />
      </details>
      <details>
        <summary>Correct the numbers</summary>
        <Form
          class="row"
          onSubmit={({ hp, inspiration, exhaustion }) =>
            command({
              type: "set",
              who,
              hp: numberIn(hp),
              inspiration: numberIn(inspiration),
              exhaustion: numberIn(exhaustion),
            })
          }
        >
          <Input label="Hit points" name="hp" numeric />
          <Input label="Inspiration" name="inspiration" numeric />
          <Input label="Exhaustion" name="exhaustion" numeric />
          <button type="submit">Set</button>
        </Form>
      </details>
      <Powers
        live={live}
        abilities={
          players || summary.inspiration > 0
            ? details
            : { ...details, options: details.options.filter(({ obstacle }) => !obstacle) }
        }
        summary={summary}
        onPrefer={refetch}
      />
    </>
  );
}
