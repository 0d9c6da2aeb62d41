import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { own, sameName } from "../../base/names.ts";
import { rulesOf } from "../../rules/extend.ts";
import { numeric } from "../../rules/fields.ts";
import { Button, Input, Select } from "../parts/controls.tsx";
import { Fault } from "../parts/Form.tsx";
import type { RulesEditing } from "./Forms.tsx";

/** Each choice of the form, with what it comes to in the rules. */
const CHOICES: Record<string, Record<string, object>> = {
  "It is also earned by": { "Nothing else": {}, "A roll of 1": { roll: 1 }, "A roll of 20": { roll: 20 } },
  "It is used": {
    "Before the roll": { offer: "before-roll" },
    "After the roll": { offer: "after-roll" },
    "After a failure": { offer: "after-failure" },
  },
  "On a check by": { "Its holder": {}, "An ally": { affects: "ally" }, Either: { affects: ["self", "ally"] } },
  "Of this kind": {
    Any: {},
    "Skill checks": { when: { kind: "skill" } },
    Saves: { when: { kind: "save" } },
    Attacks: { when: { kind: "attack" } },
  },
  "It gives": {
    ...Object.fromEntries([4, 6, 8, 10, 12].map((sides) => [`+1d${sides}`, { bonus: `1d${sides}` }])),
    "Advantage, before the roll": { advantage: true, offer: "before-roll" },
    "One more die, after a failure": { extraDie: true, offer: "after-failure" },
    "Success, after a failure": { succeed: true, offer: "after-failure" },
  },
};

const BLANK = { name: "", source: "", feature: "", cost: "", picks: {} as Record<string, string> };

export function Destinies({ rules, base, set }: RulesEditing): JSX.Element {
  const [draft, setDraft] = useState(BLANK);
  const { name, source, feature, cost, picks } = draft;
  const isThere = Object.keys(rules.destinies).some((each) => sameName(each, name));
  const add = (): void => {
    const [trigger = {}, ...parts] = Object.entries(CHOICES).map(
      ([label, ways]) => ways[picks[label] ?? ""] ?? Object.values(ways)[0],
    );
    const written = Object.assign({ name: feature.trim() || name.trim(), cost: numeric(cost || "1") }, ...parts);
    set(["destinies", name.trim()], {
      ...(source && { source }),
      ...("roll" in trigger && { trigger }),
      feature: written,
    });
    setDraft(BLANK);
  };
  const input = (key: "name" | "source" | "feature" | "cost", label: string, placeholder: string): JSX.Element => (
    <Input
      label={label}
      value={draft[key]}
      placeholder={placeholder}
      onInput={(value) => setDraft({ ...draft, [key]: value })}
    />
  );
  return (
    <>
      <h3>A new Destiny</h3>
      <div class="fields">
        {input("name", "Its name", "Wanderer")}
        {input("source", "A charge is earned when", "You find a new road.")}
        {input("feature", "Its feature's name", "Second Wind")}
        {input("cost", "Charges that it costs", "1")}
        {Object.entries(CHOICES).map(([label, ways]) => (
          <Select
            key={label}
            label={label}
            value={picks[label] ?? Object.keys(ways)[0]}
            options={Object.keys(ways)}
            onChange={(way) => setDraft({ ...draft, picks: { ...picks, [label]: way } })}
          />
        ))}
      </div>
      <Fault text={isThere && "There is a Destiny of that name. Remove it first."} />
      <Button disabled={!name.trim() || isThere} onClick={add}>
        Add the Destiny
      </Button>
      {Object.entries(rules.destinies).map(([each, destiny]) => (
        <p key={each} class="spread">
          <span>
            <b>{each}</b> <small class="faint">{destiny.source}</small>
          </span>
          <Button
            kind="quiet"
            label={`Remove ${each}`}
            onClick={() => set(["destinies", each], base && own(rulesOf(base).destinies, each) ? null : undefined)}
          >
            Remove
          </Button>
        </p>
      ))}
    </>
  );
}
