import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { sameName } from "../../base/names.ts";
import { extendedIn, writtenAt } from "../../import/rules-text.ts";
import { ABILITIES, ABILITY_NAMES } from "../../rules/abilities.ts";
import { rulesOf } from "../../rules/extend.ts";
import { numeric } from "../../rules/fields.ts";
import { titleOf } from "../../rules/labels.ts";
import { valueAt } from "../../rules/layers.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { STOCK_RULES, stockRuleNamed } from "../../rules/rulesets/house.ts";
import { Button, Input, Select, Switch } from "../parts/controls.tsx";
import { Fault } from "../parts/Form.tsx";
import { toggled } from "../typed.ts";
/** What each form of the house rules is given. `rules` are those that the text last came to. */
export interface RulesEditing {
  text: string;
  base: string | null;
  rules: Ruleset;
  set(path: readonly string[], value: unknown): void;
}

export function Stock({ text, base, set }: RulesEditing): JSX.Element {
  const written = extendedIn(text);
  const ids = written.map((each) => stockRuleNamed(each) ?? each);
  const toggle = (id: string): void => set(["extends"], toggled(ids.length > 0 || !base ? ids : [base], id));
  if (base === null)
    return <p class="faint">These rules are written out whole, so stock rules cannot be added to them here.</p>;
  return (
    <>
      {Object.entries(STOCK_RULES).map(([id, { text: sentence }]) => (
        <Switch
          key={id}
          on={ids.includes(id)}
          onChange={() => toggle(id)}
          label={
            <>
              <b>{titleOf(id)}</b> <small class="faint">{sentence}.</small>
            </>
          }
        />
      ))}
    </>
  );
}

const NUMBERS: [label: string, path: string[], usual?: number][] = [
  ["A critical from a roll of", ["critical", "from"]],
  ["The usual DC", ["dc", "default"]],
  ["Proficiency at level 1", ["proficiency", "base"]],
  ["Levels to each +1", ["proficiency", "levelsPerStep"]],
  ["Most inspiration", ["inspiration", "cap"]],
  ["Death save DC", ["dying", "saveDc"]],
  ["Death saves needed", ["dying", "saves"]],
  ["Exhaustion that kills", ["exhaustion", "death"]],
  ["A short rest, in minutes", ["rests", "shortMinutes"], 60],
  ["A long rest, in hours", ["rests", "longHours"], 8],
  ["Levelled spells a turn", ["spells", "perTurn"]],
  ["Wear from a critical", ["durability", "wear"]],
];

const CHOICES: [label: string, path: string[], names: Record<string, string>][] = [
  [
    "Advantage against disadvantage",
    ["advantage"],
    { cancel: "They cancel", counted: "More sources win", stack: "Each source adds a die" },
  ],
  ["A tied contest", ["contestTie"], { success: "The actor wins", failure: "The actor loses" }],
  [
    "A result rides for",
    ["ride", "binds"],
    { nobody: "Nobody", character: "Whoever rolled", party: "The whole party" },
  ],
];

export const FIELD_LABELS: Record<string, string> = Object.fromEntries(
  [...NUMBERS, ...CHOICES].map(([label, path]) => [path.join("."), label]),
);

export function RuleNumbers({ text, rules, set }: RulesEditing): JSX.Element {
  // As it was typed: "1" on its way to "1.5" or "19" must not be rewritten.
  const typed = (value: string): unknown =>
    value === "" ? undefined : `${Number(value)}` === value ? Number(value) : value;
  return (
    <div class="fields">
      {NUMBERS.map(([label, path, usual]) => (
        <Input
          key={label}
          label={label}
          value={`${writtenAt(text, path) ?? ""}`}
          placeholder={`${valueAt(rules, path) ?? usual ?? "none"}`}
          onInput={(value) => set(path, typed(value))}
        />
      ))}
      {CHOICES.map(([label, path, names]) => (
        <Select
          key={label}
          label={label}
          value={`${writtenAt(text, path) ?? valueAt(rules, path)}`}
          options={Object.entries(names).map(([id, name]) => ({ id, name }))}
          onChange={(value) => set(path, value)}
        />
      ))}
    </div>
  );
}

interface ListProps extends RulesEditing {
  title: string;
  noun: string;
  path: string[];
  first: string;
  field(label: string, value: string, onChange: (value: string) => void): JSX.Element;
}

/** Named entries, each of which can be changed or taken out, and a row for a new one. */
function List({ title, noun, path, first, field, text, base, rules, set }: ListProps): JSX.Element {
  const [fresh, setFresh] = useState({ name: "", value: first });
  const entries = Object.entries({ ...(valueAt(rules, path) as object), ...(writtenAt(text, path) as object) }).filter(
    ([, value]) => value !== null,
  );
  const isInherited = (name: string): boolean => base !== null && valueAt(rulesOf(base), [...path, name]) !== undefined;
  const isThere = entries.some(([name]) => sameName(name, fresh.name));
  const add = (): void => {
    set([...path, fresh.name.trim()], numeric(fresh.value));
    setFresh({ name: "", value: first });
  };
  return (
    <section class="stack close" aria-label={title}>
      <h3>{title}</h3>
      <div class="row">
        <Input label={`A new ${noun}`} value={fresh.name} onInput={(name) => setFresh({ ...fresh, name })} />
        {field(`Its ${noun === "skill" ? "ability" : "DC"}`, fresh.value, (value) => setFresh({ ...fresh, value }))}
        <Button label={`Add the ${noun}`} disabled={!fresh.name.trim() || isThere} onClick={add}>
          Add
        </Button>
      </div>
      <Fault text={isThere && `That ${noun} is already in the list below.`} />
      {entries.map(([name, value]) => (
        <div key={name} class="row entry">
          {field(name, `${value}`, (changed) => set([...path, name], numeric(changed)))}
          <Button
            kind="quiet"
            label={`Remove ${name}`}
            onClick={() => set([...path, name], isInherited(name) ? null : undefined)}
          >
            Remove
          </Button>
        </div>
      ))}
    </section>
  );
}

export function Lists(editing: RulesEditing): JSX.Element {
  const abilities = ABILITIES.map((id) => ({ id, name: ABILITY_NAMES[id] }));
  return (
    <>
      <List
        {...editing}
        title="Difficulties"
        noun="difficulty"
        path={["dc", "named"]}
        first="15"
        field={(label, value, onInput) => <Input label={label} value={value} numeric onInput={onInput} />}
      />
      <List
        {...editing}
        title="Skills"
        noun="skill"
        path={["skills"]}
        first="int"
        field={(label, value, onChange) => (
          <Select label={label} value={value} options={abilities} onChange={onChange} />
        )}
      />
    </>
  );
}
