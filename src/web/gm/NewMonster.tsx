import type { JSX } from "preact";
import { ABILITIES, TIERS } from "../../rules/abilities.ts";
import { command } from "../api.ts";
import type { Live } from "../live.ts";
import { Input, Select } from "../parts/controls.tsx";
import { Form, type Values } from "../parts/Form.tsx";
import { numberIn } from "../typed.ts";

/** A monster from its few numbers, in the middle of a session. */
export function NewMonster({ live, offstage, onDone }: { live: Live; offstage: boolean; onDone(): void }): JSX.Element {
  const { tiers } = live.outline.has;
  const addMonster = async ({ count, toHit, damage, modifier, name = "", ...values }: Values): Promise<void> => {
    const weapons = toHit || damage ? [{ name: "strike", toHit, damage, modifier }] : undefined;
    const { str, dex, con, int, wis, cha, ...rest } = values;
    const abilities = tiers ? undefined : { str, dex, con, int, wis, cha };
    const sheets = [{ name, ...rest, abilities, role: "monster", weapons }];
    await command({ type: "add", sheets, offstage, copies: numberIn("How many", count) || 1 }).then(onDone);
  };
  return (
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
      <button type="submit" class="primary">
        Add the monster
      </button>
    </Form>
  );
}
