import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { nameKey, sameName } from "../../base/names.ts";
import { capitalised } from "../../base/text.ts";
import { titleOf } from "../../rules/labels.ts";
import { Chip, Fold, Input, Select, Switch } from "../parts/controls.tsx";
import type { Editing } from "./draft.ts";
import { classesIn } from "./draft.ts";

const TITLES = { effects: "Features", spells: "Spells" };

/** What the sheet has, and a list of the rest: by group, or by a search of them all. */
export function Picker({ draft, form, set, kind }: Editing & { kind: keyof typeof TITLES }): JSX.Element {
  const [search, setSearch] = useState("");
  const [chosen, setGroup] = useState("");
  const all = kind === "spells" ? form.spells : form.features;
  const held: (string | { name: string })[] = draft[kind] ?? [];
  const nameOf = (each: (typeof held)[number]): string => (typeof each === "string" ? each : each.name);
  const isHeld = (name: string): boolean => held.some((each) => sameName(nameOf(each), name));
  const toggle = (name: string): void =>
    set({ [kind]: isHeld(name) ? held.filter((each) => !sameName(nameOf(each), name)) : [...held, name] });
  const isOwn = (group: string): number =>
    Number(classesIn(draft).some(([name]) => name && group.includes(nameKey(name))));
  const groups = [...new Set(all.map(({ group }) => group))].sort((a, b) => isOwn(b) - isOwn(a) || a.localeCompare(b));
  const group = chosen || groups[0];
  const found = all.filter((each) => (search ? nameKey(each.name).includes(nameKey(search)) : each.group === group));
  const title = TITLES[kind];
  return (
    <section class="stack close" aria-label={title}>
      <Fold title={`${title}${held.length > 0 ? ` (${held.length})` : ""}`}>
        <div class="row">
          <Select
            label={`${title} of`}
            value={group}
            options={groups.map((id) => ({ id, name: capitalised(id) }))}
            onChange={(id) => [setGroup(id), setSearch("")]}
          />
          <Input label={`Search ${title.toLowerCase()}`} value={search} onInput={setSearch} />
        </div>
        <div class="list scrolls">
          {found.length === 0 && <p class="faint">Nothing has that name.</p>}
          {found.map(({ name, text }) => (
            <Switch
              key={name}
              on={isHeld(name)}
              onChange={() => toggle(name)}
              label={
                <>
                  <b>{titleOf(name)}</b> <small class="faint">{text}</small>
                </>
              }
            />
          ))}
        </div>
      </Fold>
      <div class="chips">
        {held.map(nameOf).map((name) => (
          <Chip key={name} on label={`Remove ${titleOf(name)}`} onClick={() => toggle(name)}>
            {titleOf(name)} ×
          </Chip>
        ))}
      </div>
    </section>
  );
}
