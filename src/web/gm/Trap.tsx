import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../base/text.ts";
import { ABILITIES, ABILITY_NAMES } from "../../rules/abilities.ts";
import { titleOf } from "../../rules/labels.ts";
import type { Targeting } from "../acting/aiming.ts";
import type { NextRoll } from "../acting/next-roll.tsx";
import { command } from "../api.ts";
import type { Live } from "../live.ts";
import { Input, Select, Switch } from "../parts/controls.tsx";
import type { Values } from "../parts/Form.tsx";
import { Form } from "../parts/Form.tsx";
import { numberIn, toggled } from "../typed.ts";
/** Targets that are picked on their cards, for something that is on no sheet. */
export function useTargets(live: Live): Targeting & { set(ids: string[]): void } {
  const [picked, set] = useState<string[]>([]);
  const candidates = live.characters.filter(({ offstage, condition }) => !offstage && condition !== "dead");
  const targets = picked.filter((id) => candidates.some((each) => each.id === id));
  return { candidates, targets, set, pick: (id) => set(toggled(targets, id)) };
}

/** The commonest comes first. */
const SAVES = [...new Set(["dex" as const, ...ABILITIES])]
  .map((id) => ({ id: `${id}`, name: ABILITY_NAMES[id] }))
  .concat({ id: "", name: "No save" });

interface Props {
  live: Live;
  targeting: ReturnType<typeof useTargets>;
  real: NextRoll["real"];
}

/** A trap, a hazard or a spell that no sheet has. It stays filled in, to be sprung again. */
export function Trap({ live, targeting: { candidates, targets, set }, real }: Props): JSX.Element {
  const { damageTypes, effects } = live.outline;
  const usualDc = `${live.outline.dc.default ?? 15}`;
  // What has nothing to act on is greyed out, and so is not sent.
  const [has, setHas] = useState({ save: true, damage: false, effect: false });
  const noting = (key: keyof typeof has) => (value: string) => setHas({ ...has, [key]: value.trim() !== "" });
  const spring = async ({ action, save, dc, damage, type, effect, rounds, ...marks }: Values): Promise<void> => {
    const vs = targets.length > 0 ? targets : candidates.filter(({ players }) => players).map(({ id }) => id);
    if (!damage && !effect) throw new Error("Give its damage, or a condition.");
    const on = (key: string): true | undefined => (marks[key] ? true : undefined);
    const harm = damage && { damage: [damage, type].join(" ").trim(), magical: on("magical"), half: on("half") };
    const lasting = { effect, rounds: numberIn("Rounds", rounds), repeat: on("repeat") };
    await command({
      type: "act",
      action: action ?? "a trap",
      vs,
      save,
      dc: dc ?? (save && usualDc),
      hidden: on("hidden"),
      ...harm,
      ...lasting,
      real,
    });
    set([]);
  };
  const footer = (
    <button type="submit" class="primary">
      Spring it on {targets.length > 0 ? counted(targets.length, "target") : "the party"}
    </button>
  );
  return (
    <Form onSubmit={spring} footer={footer}>
      <div class="fields">
        <Select label="Save" name="save" options={SAVES} onChange={noting("save")} />
        <Input label="Save DC" name="dc" placeholder={usualDc} numeric disabled={!has.save} />
        <Input label="Damage" name="damage" placeholder="4d6" onInput={noting("damage")} />
        <Select label="Kind of damage" name="type" none="Any" options={damageTypes} />
        <Select
          label="Condition"
          name="effect"
          none="None"
          onChange={noting("effect")}
          options={effects.toSorted().map((id) => ({ id, name: titleOf(id) }))}
        />
        <Input label="For rounds" name="rounds" placeholder="until ended" numeric disabled={!has.effect} />
        <Input label="Its name" name="action" placeholder="a trap" />
      </div>
      <div class="row switches">
        <Switch label="Half on a save" name="half" disabled={!has.save || !has.damage} />
        <Switch label="Magical" name="magical" disabled={!has.damage} />
        <Switch label="Save again each turn" name="repeat" disabled={!has.save || !has.effect} />
        <Switch label="Keep the DC hidden" name="hidden" disabled={!has.save} />
      </div>
      <p class="faint small">It strikes the party, unless you tap the cards of its targets.</p>
    </Form>
  );
}
