import type { JSX } from "preact";
import { named, sameName } from "../../base/names.ts";
import { same } from "../../base/same.ts";
import { capitalised, signed } from "../../base/text.ts";
import { ABILITIES, ABILITY_NAMES, scoreModifier } from "../../rules/abilities.ts";
import { isGm } from "../api.ts";
import { Button, Fold, Input, Menu, Select } from "../parts/controls.tsx";
import type { Classes, Draft, Editing } from "./draft.ts";
import { classesIn, countedAfresh, levelledUp, textOf, withClasses } from "./draft.ts";

const ROLES = [
  { id: "henchman", name: "A henchman" },
  { id: "npc", name: "An NPC" },
  { id: "monster", name: "A monster" },
];

/** One of the sheet's plain numbers, as its schema has it. */
function NumberField({ draft, form, set, name, usual }: Editing & { name: keyof Draft; usual?: string }): JSX.Element {
  const { label = name, least = 0 } = form.numbers[name] ?? {};
  return (
    <Input
      label={label}
      value={textOf(draft[name])}
      placeholder={usual}
      numeric={least >= 0}
      onInput={(value) => set({ [name]: value })}
    />
  );
}

function ClassRows({ draft, form, set }: Editing): JSX.Element {
  const classes = classesIn(draft);
  const change = (all: Classes): void => set(withClasses(draft, all, form));
  const free = form.classes.names.filter((name) => !classes.some(([each]) => sameName(each, name)));
  const titled = (names: string[]) => names.filter(Boolean).map((id) => ({ id, name: capitalised(id) }));
  return (
    <>
      {classes.map(([name, level], place) => {
        const rename = (other: string): void =>
          change(other || classes.length === 1 ? classes.with(place, [other, level]) : classes.toSpliced(place, 1));
        return (
          <div key={place} class="row">
            {form.classes.counted ? (
              <Select
                label={place ? `Class ${place + 1}` : "Class"}
                none="None"
                value={name}
                options={titled([name, ...free]).sort((a, b) => a.id.localeCompare(b.id))}
                onChange={rename}
              />
            ) : (
              <Input label="Class" value={name} list="classes" onInput={rename} />
            )}
            <Input
              label={place ? `Level as ${name}` : "Level"}
              value={level}
              placeholder="1"
              numeric
              onInput={(typed) => change(classes.with(place, [name, typed]))}
            />
          </div>
        );
      })}
      <datalist id="classes">
        {free.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      {form.classes.counted && classes[0]?.[0] && (
        <Menu
          label="Another class"
          none="Add another class…"
          options={titled(free)}
          onPick={(name) =>
            change([...classes.map(([each, level]): Classes[number] => [each, level || "1"]), [name, "1"]])
          }
        />
      )}
    </>
  );
}

export function Basics(editing: Editing): JSX.Element {
  const { draft, outline, set } = editing;
  const isMonster = draft.role === "monster" || draft.role === "npc";
  return (
    <>
      <div class="row">
        <Input label="Name" value={draft.name} required onInput={(name) => set({ name })} />
        {isGm && (
          <Select
            label="Role"
            none="A player's"
            value={draft.role === "pc" ? "" : textOf(draft.role)}
            options={ROLES}
            onChange={(role) => set({ role })}
          />
        )}
      </div>
      <ClassRows {...editing} />
      <div class="row">
        <NumberField {...editing} name="ac" />
        <NumberField {...editing} name="hp" />
        {isMonster && outline.has.tiers && <NumberField {...editing} name="hd" />}
        {outline.destinies.length > 0 && (
          <Select
            label="Destiny"
            none="None yet"
            value={
              named(
                outline.destinies.map((name) => ({ name })),
                textOf(draft.destiny),
              )?.name ?? ""
            }
            options={outline.destinies}
            onChange={(destiny) => set({ destiny })}
          />
        )}
      </div>
    </>
  );
}

/** Which class gains the level, and the new hit points. */
export function LevelUp({
  stored,
  onPick,
  ...editing
}: Editing & { stored: Draft; onPick(name: string): void }): JSX.Element {
  const { draft, form } = editing;
  const before = classesIn(stored);
  const [raised = "", level] = classesIn(draft).find((each) => !before.some((old) => same(old, each))) ?? [];
  const names = [
    ...new Set([...before.map(([name]) => name), ...(form.classes.counted && raised ? form.classes.names : [])]),
  ];
  return (
    <>
      <h2>{`${draft.name}: ${raised || "level"} ${level}`}</h2>
      <div class="row">
        {names.length > 1 && (
          <Select
            label="The level is in"
            value={raised}
            options={names.map((id) => ({ id, name: capitalised(id) }))}
            onChange={onPick}
          />
        )}
        <NumberField {...editing} name="hp" />
      </div>
      {stored.hp && (
        <p class="faint small">{`The hit points were ${stored.hp}. ${levelledUp(stored, raised, form).hp === stored.hp ? "Type the new total." : "Type another total if you rolled for them."}`}</p>
      )}
    </>
  );
}

export function Scores(editing: Editing): JSX.Element {
  const { draft, tried, set } = editing;
  return (
    <div class="six scores">
      {ABILITIES.map((ability) => {
        const typed = textOf(draft.abilities?.[ability]);
        const score = /^\d+$/.test(typed) ? Number(typed) : (tried?.sheet.abilities?.[ability] ?? 10);
        return (
          <div key={ability}>
            <Input
              label={ability.toUpperCase()}
              value={typed}
              placeholder="10"
              numeric
              onInput={(value) => set({ abilities: { ...draft.abilities, [ability]: value } })}
            />
            <p class="small faint">{/^\s*[+-]/.test(typed) ? score : signed(scoreModifier(score))}</p>
          </div>
        );
      })}
    </div>
  );
}

export function Slots(editing: Editing): JSX.Element {
  const { draft, form, set } = editing;
  const slots = Array.from({ length: 9 }, (_, place) => textOf(draft.slots?.[place]));
  const counted = countedAfresh(draft, form);
  return (
    <Fold title="Spell slots, hit dice and casting">
      <div class="fields narrow">
        {slots.map((count, place) => (
          <Input
            key={place}
            label={`Level ${place + 1} slots`}
            value={count}
            placeholder="0"
            numeric
            onInput={(value) => set({ slots: slots.with(place, value) })}
          />
        ))}
      </div>
      {counted && <Button onClick={() => set(counted)}>Take the slots from the classes</Button>}
      <div class="fields">
        <Input
          label="Hit dice"
          value={textOf(draft.hitDice)}
          placeholder="5d8"
          onInput={(hitDice) => set({ hitDice })}
        />
        <Select
          label="Casts with"
          none="As the class does"
          value={textOf(draft.spellcasting)}
          options={ABILITIES.map((id) => ({ id, name: ABILITY_NAMES[id] }))}
          onChange={(spellcasting) => set({ spellcasting })}
        />
        <NumberField {...editing} name="spellSaveDc" usual="as usual" />
        <NumberField {...editing} name="proficiency" usual="by level" />
      </div>
    </Fold>
  );
}
