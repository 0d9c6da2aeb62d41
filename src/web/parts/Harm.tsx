import type { JSX } from "preact";
import type { Summary } from "../../game/views/shapes.ts";
import { usesRealDice } from "../acting/real-dice.ts";
import { command, isGm, send } from "../api.ts";
import type { Live } from "../live.ts";
import { Button, Input, Select, Switch } from "./controls.tsx";
import type { Values } from "./Form.tsx";
import { Form } from "./Form.tsx";
/** Damage and healing by hand. A player has it for their own character, and the GM for anyone. */
export function Harm({ live, who, summary }: { live: Live; who: string; summary: Summary }): JSX.Element {
  const real = (): true | undefined => (usesRealDice() && (isGm || live.table.typedDice)) || undefined;
  const submit = async (
    { amount = "", type, magical, critical }: Values,
    button: string,
    form: HTMLFormElement,
  ): Promise<void> => {
    const marks = { magical: magical ? true : undefined, critical: critical ? true : undefined };
    if (button) await command({ type: "heal", who, amount, temp: button === "temp" || undefined, real: real() });
    else
      await command({
        type: "damage",
        who,
        amount: [amount, type].join(" ").trim(),
        ...marks,
        real: isGm ? real() : undefined,
      });
    form.reset();
  };
  return (
    <Form class="stack harm" onSubmit={submit}>
      <div class="row">
        <Input label="Amount" name="amount" placeholder="2d6" required />
        <Select label="Kind" name="type" none="Any" options={live.outline.damageTypes} />
        <Switch label="Magical" name="magical" />
        {isGm && <Switch label="A critical hit" name="critical" />}
      </div>
      <div class="row even">
        <button type="submit">Damage</button>
        <button type="submit" value="heal">
          Heal
        </button>
        <button type="submit" value="temp">
          Temporary
        </button>
      </div>
      {live.table.resting && summary.hitDice.left > 0 && (
        <Button onClick={() => send({ type: "heal", who, hitDice: 1, real: real() })}>
          Spend a hit die ({summary.hitDice.left} left)
        </Button>
      )}
    </Form>
  );
}

/** What can be done about each worn item. */
export function Repairs({ who, summary }: { who: string; summary: Summary }): JSX.Element {
  const worn = summary.items.filter(({ left, max }) => left < max);
  return (
    <div class="row">
      {worn.flatMap(({ name: item, left }) => [
        isGm && left > 0 && (
          <Button key={`repair ${item}`} onClick={() => send({ type: "repair", who, item })}>
            Repair {item}
          </Button>
        ),
        <Button key={item} onClick={() => send({ type: "renew", who, item })}>
          New {item}
        </Button>,
      ])}
    </div>
  );
}
