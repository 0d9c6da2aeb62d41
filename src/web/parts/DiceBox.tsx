import type { JSX } from "preact";
import { command, isGm, send } from "../api.ts";
import { Button, Input } from "./controls.tsx";
import { Form } from "./Form.tsx";

export function DiceBox({ who }: { who?: string }): JSX.Element {
  return (
    <Form
      class="stack dice-box"
      onSubmit={({ notation = "" }, button) =>
        command({ type: "roll", who, notation, secret: button === "secret" || undefined })
      }
    >
      <div class="row">
        <Input label="Dice" name="notation" placeholder="2d6+3" required />
        <button type="submit">Roll</button>
        {isGm && (
          <button type="submit" value="secret">
            In secret
          </button>
        )}
      </div>
      <div class="dice">
        {[4, 6, 8, 10, 12, 20, 100].map((sides) => (
          <Button key={sides} kind="quiet" onClick={() => send({ type: "roll", who, notation: `1d${sides}` })}>
            d{sides}
          </Button>
        ))}
      </div>
    </Form>
  );
}
