import type { JSX } from "preact";
import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { named } from "../../base/names.ts";
import { capitalised } from "../../base/text.ts";
import { totalText } from "../../check/total-text.ts";
import { readWeapon } from "../../rules/weapons.ts";
import { isGm } from "../api.ts";
import { Button, Fold, Input, Menu, Select, Switch } from "../parts/controls.tsx";
import type { Draft, DraftWeapon, Editing, Gear } from "./draft.ts";
import { textOf, totalNamed } from "./draft.ts";
import { isSameCheck } from "./Proficiencies.tsx";

const WAYS = [
  { id: "ranged", name: "Dexterity, at range" },
  { id: "finesse", name: "Strength or Dexterity" },
  { id: "spell", name: "Spellcasting" },
] as const;

function WeaponRow({ weapon, place, ...editing }: Editing & { weapon: DraftWeapon; place: number }): JSX.Element {
  const { draft, form, outline, set } = editing;
  const { weapons = [], proficient = [] } = draft;
  const others = proficient.filter((name) => !isSameCheck(name, weapon.name));
  const listed = others.length < proficient.length;
  const change = (changes: Partial<DraftWeapon>, more?: Partial<Draft>): void =>
    set({ weapons: weapons.with(place, { ...weapon, ...changes }), ...more });
  // Someone who types a spell's name as a weapon's means a spell attack.
  const rename = (name: string): void =>
    change(
      { name, ...(named(form.spells, name) && { spell: true, ranged: true }) },
      { proficient: listed || !weapon.name ? [...others, name].filter(Boolean) : proficient },
    );
  const [begunEmpty] = useState(!weapon.name);
  const total = totalNamed(editing, weapon.name);
  const input = (key: "damage" | "bonus" | "toHit" | "durability", label: string, placeholder: string): JSX.Element => (
    <Input
      label={label}
      value={textOf(weapon[key])}
      placeholder={placeholder}
      onInput={(value) => change({ [key]: value })}
    />
  );
  return (
    <details class="fold card" open={begunEmpty}>
      <summary>
        <b>{capitalised(weapon.name) || "A weapon of your own"}</b>{" "}
        {total && `${totalText(total)} to hit${total.damage ? `, ${total.damage}` : ""}`}
      </summary>
      <div class="fields">
        <Input label="Weapon's name" value={weapon.name} required onInput={rename} />
        {input("damage", "Damage", "1d6 slashing")}
        <Select
          label="Attacks with"
          none="Strength"
          value={WAYS.findLast(({ id }) => weapon[id])?.id ?? ""}
          options={WAYS}
          onChange={(way) =>
            change({
              ranged: way === "ranged" || way === "spell" || undefined,
              finesse: way === "finesse" || undefined,
              spell: way === "spell" || undefined,
            })
          }
        />
        {input("bonus", "Magic bonus", "0")}
        {(isGm || weapon.toHit !== undefined) && input("toHit", "Printed to hit", "none")}
        {outline.has.wear && input("durability", "Durability", "none")}
        {(listed || !total?.proficient) && (
          <Switch
            label="Proficient"
            on={listed}
            onChange={(on) => set({ proficient: on ? [...others, weapon.name] : others })}
          />
        )}
        <Button kind="quiet" onClick={() => set({ weapons: weapons.toSpliced(place, 1), proficient: others })}>
          Remove it
        </Button>
      </div>
    </details>
  );
}

const OWN = "own";

export function Weapons(editing: Editing): JSX.Element {
  const { draft, form, set } = editing;
  const { weapons = [], proficient = [] } = draft;
  const add = (name: string): void =>
    set(
      name === OWN
        ? { weapons: [...weapons, { name: "" }] }
        : { weapons: [...weapons, { ...readWeapon(name), name }], proficient: [...new Set([...proficient, name])] },
    );
  const common = form.weapons.filter((name) => !named(weapons, name)).map((id) => ({ id, name: capitalised(id) }));
  return (
    <section class="stack close" aria-label="Weapons">
      <h2 class="minor">Weapons</h2>
      {weapons.map((weapon, place) => (
        <WeaponRow key={place} {...editing} weapon={weapon} place={place} />
      ))}
      <Menu
        label="Add a weapon"
        none="Add a weapon…"
        options={[{ id: OWN, name: "One of your own" }, ...common]}
        onPick={add}
      />
    </section>
  );
}

const KINDS = { armor: "Armour", shield: "Shield" } as const;

export function Armour({ draft, outline, set }: Editing): JSX.Element {
  const rows = (["armor", "shield"] as const).map((kind) => {
    const [gear, title] = [draft[kind], KINDS[kind]];
    const input = (key: keyof Gear, label: string): JSX.Element => (
      <Input
        label={label}
        value={textOf(gear?.[key])}
        numeric={key !== "name"}
        onInput={(value) => set({ [kind]: { ...gear, [key]: value } })}
      />
    );
    return (
      <Fragment key={kind}>
        <Switch
          label={`Has ${kind === "shield" ? "a shield" : "armour"}`}
          on={gear !== undefined}
          onChange={(on) => set({ [kind]: on ? { name: title.toLowerCase() } : undefined })}
        />
        {gear && (
          <fieldset class="row" aria-label={title}>
            {input("name", "Its name")}
            {input("ac", "AC that it adds")}
            {outline.has.wear && input("durability", "Durability")}
          </fieldset>
        )}
      </Fragment>
    );
  });
  const note = (
    <p class="faint small">The AC above counts what these add. Change the gear and leave the AC, and it follows.</p>
  );
  return outline.has.wear ? (
    <section class="stack close" aria-label="Armour and shield">
      {rows}
      {note}
    </section>
  ) : (
    <Fold title="Armour and shield">
      {rows}
      {note}
    </Fold>
  );
}
