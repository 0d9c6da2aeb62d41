import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { nameKey } from "../../base/names.ts";
import { capitalised } from "../../base/text.ts";
import { totalText } from "../../check/total-text.ts";
import { abilityNamed } from "../../rules/abilities.ts";
import { Chip, Fold, Input } from "../parts/controls.tsx";
import { listed } from "../typed.ts";
import type { Editing } from "./draft.ts";
import { totalNamed } from "./draft.ts";
/** A sheet may spell a save out, as "Dexterity saving throw". */
export function isSameCheck(a: string, b: string): boolean {
  const short = (name: string): string => nameKey(name).replace(/^(\w{3})\w* (?:saves?|saving throws?)$/, "$1 save");
  return short(a) === short(b) || (abilityNamed(a) ?? a) === (abilityNamed(b) ?? b);
}

/** One tap makes a check proficient, and where there is expertise a second gives that. */
export function Proficiencies(editing: Editing): JSX.Element {
  const { draft, form, outline, set } = editing;
  const { proficient = [], expertise = [] } = draft;
  const has = (list: readonly string[], name: string): boolean => list.some((each) => isSameCheck(each, name));
  const chip = (name: string, canBeExpert: boolean): JSX.Element => {
    const rank = has(expertise, name) ? 2 : Number(has(proficient, name));
    const next = (rank + 1) % (canBeExpert ? 3 : 2);
    const ranked = (list: readonly string[], least: number): string[] => [
      ...list.filter((each) => !isSameCheck(each, name)),
      ...(next >= least ? [name] : []),
    ];
    const total = totalNamed(editing, name);
    return (
      <Chip
        key={name}
        on={rank > 0}
        onClick={() => set({ proficient: ranked(proficient, 1), expertise: ranked(expertise, 2) })}
      >
        <span>{capitalised(name) + (rank === 2 ? " ★" : "")}</span> <b>{total && totalText(total)}</b>
      </Chip>
    );
  };
  const offered = [
    ...form.proficiencies.flatMap(({ names }) => names),
    ...(draft.weapons ?? []).map(({ name }) => name),
  ];
  const fields = proficient.filter((name) => !has(offered, name));
  const [typed, setTyped] = useState(fields.join(", "));
  const setFields = (text: string): void => {
    setTyped(text);
    set({ proficient: [...proficient.filter((name) => !fields.includes(name)), ...listed(text)] });
  };
  return (
    <>
      {form.proficiencies.map(({ title, names, expertise: canBeExpert }) => {
        const chips = <div class="pairs">{names.map((name) => chip(name, canBeExpert))}</div>;
        return title === "Tools" ? (
          <Fold key={title} title={title}>
            {chips}
          </Fold>
        ) : (
          <fieldset key={title}>
            <legend>{canBeExpert ? `${title}: one tap for proficiency, two for expertise ★` : title}</legend>
            {chips}
          </fieldset>
        );
      })}
      {outline.has.fields && <Input label="Fields" value={typed} placeholder="tactics, lore" onInput={setFields} />}
    </>
  );
}
