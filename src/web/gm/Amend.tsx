import type { JSX } from "preact";
import type { LogItem } from "../../game/views/shapes.ts";
import { command } from "../api.ts";
import { Input } from "../parts/controls.tsx";
import { Form } from "../parts/Form.tsx";
import { Lines } from "../parts/Spans.tsx";
import { facesIn, listed } from "../typed.ts";

export function Amend({ item, onDone }: { item: LogItem; onDone(): void }): JSX.Element {
  const amend = async ({ adv, dis, bonus, dc, use, dice }: Record<string, string | undefined>): Promise<void> =>
    command({
      type: "amend",
      roll: item.roll ?? undefined,
      adv: listed(adv),
      dis: listed(dis),
      bonus: listed(bonus),
      use: listed(use),
      dc,
      dice: facesIn(dice),
    }).then(onDone);
  return (
    <Form onSubmit={amend}>
      <Lines lines={[item.heading ?? item.summary, ...item.details]} />
      <p class="faint">The dice already rolled are kept, and everything since is worked out again.</p>
      <div class="fields">
        <Input label="Advantage from" name="adv" placeholder="help" />
        <Input label="Disadvantage from" name="dis" placeholder="darkness" />
        <Input label="Bonus" name="bonus" placeholder="bless=1d4" />
        <Input label="DC" name="dc" />
        <Input label="Offer to use" name="use" placeholder="Inspiration" />
        <Input label="Real dice, if more are needed" name="dice" placeholder="17" />
      </div>
      <button type="submit" class="primary">
        Amend the check
      </button>
    </Form>
  );
}
