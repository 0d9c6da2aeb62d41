import type { JSX } from "preact";
import { capitalised } from "../../base/text.ts";
import type { Abilities } from "../../game/views/shapes.ts";
import { ABILITIES, TIERS } from "../../rules/abilities.ts";
import { INITIATIVE } from "../../rules/conditions.ts";
import type { Outline } from "../../server/protocol.ts";
import { Chip, Chips } from "../parts/controls.tsx";

interface Props {
  outline: Outline;
  value: string;
  onChange(value: string): void;
}

function chips(names: readonly string[], { value, onChange }: Props, text = capitalised): JSX.Element[] {
  return names.map((name) => (
    <Chip key={name} on={value === name} onClick={() => onChange(value === name ? "" : name)}>
      {text(name)}
    </Chip>
  ));
}

export function CheckChips(props: Props & { details: Abilities | undefined }): JSX.Element {
  const { outline, details } = props;
  const totals = details?.totals ?? [];
  const tiers = TIERS.filter((tier) => totals.some(({ name }) => name === tier));
  const scored = !details || totals.some(({ name }) => name === "str");
  const abilities = ABILITIES.map((ability) => ability.toUpperCase());
  const saves = abilities.map((ability) => `${ability} save`);
  const own = [
    ...totals.filter(({ kind, tool, proficient }) => kind === "attack" || (tool && proficient)).map(({ name }) => name),
    ...tiers,
    ...(scored ? [] : tiers.map((tier) => `${outline.spellAttack} (${tier})`)),
  ];
  const all = [
    ...own,
    ...outline.skills,
    ...outline.tools,
    ...abilities,
    ...saves,
    outline.spellAttack,
    ...(outline.has.deathSaves ? ["death save"] : []),
  ];
  return (
    <>
      {scored && outline.skills.length > 0 && <Chips label="Skills">{chips(outline.skills, props)}</Chips>}
      {scored && <Chips label="Abilities and saves">{chips([...abilities, ...saves, INITIATIVE], props)}</Chips>}
      {own.length > 0 && <Chips label="Their own">{chips(own, props)}</Chips>}
      <datalist id="checks">
        {[...new Set(all)].map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}

export function DcChips(props: Props): JSX.Element {
  const { named, min = 5, max = 30 } = props.outline.dc;
  const steps = [0, 1, 2, 3, 4, 5].map((step) => `${Math.round(min + ((max - min) * step) / 5)}`);
  const names = Object.keys(named);
  return (
    <Chips label="How hard">
      {names.length
        ? chips(names, props, (name) => `${name} ${named[name]}`)
        : chips([...new Set(steps)], props, (dc) => `DC ${dc}`)}
      {chips(["automatic", "impossible"], props)}
    </Chips>
  );
}
