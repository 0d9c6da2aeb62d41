import type { JSX } from "preact";
import type { WaitingView } from "../../game/views/shapes.ts";
import { isGm, send } from "../api.ts";
import { Button, Input } from "../parts/controls.tsx";
import { Form } from "../parts/Form.tsx";
import { numberIn } from "../typed.ts";
import { spoken } from "../words.ts";

const MOST_KEYS = 30;

interface Props {
  sides: number;
  label: string;
  onFace(face: number): Promise<unknown>;
}

/** A real die is entered with one tap on its face. */
export function Faces({ sides, label, onFace }: Props): JSX.Element {
  if (sides > MOST_KEYS)
    return (
      <Form
        class="row"
        onSubmit={({ face }, _, form) => onFace(numberIn("The face", face) ?? 0).then(() => form.reset())}
      >
        <Input label={label} name="face" numeric required />
        <button type="submit">Enter</button>
      </Form>
    );
  return (
    <fieldset key={sides} class={`faces ${sides > 20 || sides % 5 ? "by-six" : ""}`}>
      <legend>{label}</legend>
      {Array.from({ length: sides }, (_, place) => (
        <Button key={place} onClick={() => onFace(place + 1)}>
          {place + 1}
        </Button>
      ))}
    </fieldset>
  );
}

/** The die that a roll waits for: whose it is, what is in already, and the ways out. */
export function RealDie({ waiting: { id, at, die, cancellable } }: { waiting: WaitingView }): JSX.Element | null {
  if (!die) return null;
  const { sides, label, holder, who, entered } = die;
  const answer = { type: "answer", waiting: id, at } as const;
  const whose = isGm && who ? `${holder}'s` : "Your";
  const sofar = entered.length > 0 ? `. So far: ${entered.join(", ")}` : "";
  return (
    <>
      <Faces
        sides={sides}
        label={spoken(`${whose} ${sofar && "next "}d${sides}${label && ` for ${label}`}${sofar}`)}
        onFace={(face) => send({ ...answer, face })}
      />
      <div class="row even">
        <Button onClick={() => send(answer)}>Roll the rest</Button>
        <Button kind="quiet" disabled={!cancellable} onClick={() => send({ type: "cancel", waiting: id })}>
          Cancel the roll
        </Button>
      </div>
    </>
  );
}
