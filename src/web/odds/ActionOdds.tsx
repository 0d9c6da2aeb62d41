import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { attempt, CheckwrightError } from "../../base/error.ts";
import { percent } from "../../base/text.ts";
import { fractionValue, meanText } from "../../dice/fraction.ts";
import { actOdds } from "../../game/acts.ts";
import { type ActOdds, isHarmful } from "../../resolve/acting/odds.ts";
import { actionsOf } from "../../resolve/acting/repertoire.ts";
import { newCharacter } from "../../resolve/character.ts";
import { emptyWorld } from "../../resolve/world.ts";
import { ABILITIES } from "../../rules/abilities.ts";
import { numeric } from "../../rules/fields.ts";
import { trusted } from "../../rules/house-rules.ts";
import type { SheetInput } from "../../rules/sheet.ts";
import { Input, Select } from "../parts/controls.tsx";
import { Fault } from "../parts/Form.tsx";
import { useKept } from "../parts/use-kept.ts";
import { useSettled } from "../parts/use-settled.ts";
import { listed } from "../typed.ts";
import { labelled } from "../words.ts";
import type { Material } from "./material.ts";

const BLANK = {
  who: "",
  action: "",
  choose: "",
  level: "",
  adv: "",
  dis: "",
  use: "",
  vs: "",
  ac: "15",
  hp: "20",
  saves: "2",
};
type Typed = typeof BLANK;

/** A player may not read a monster's sheet, and so can describe one. */
function madeUp({ ac, hp, saves }: Typed): SheetInput {
  const checks = Object.fromEntries(ABILITIES.map((ability) => [`${ability} save`, numeric(saves)]));
  return { name: "The target", role: "monster", ac: numeric(ac), hp: numeric(hp), checks } as SheetInput;
}

function oddsOf(typed: Typed, { rules, sheets }: Material): ActOdds | undefined {
  const { who, action, choose, level, adv, dis, use, vs } = typed;
  const [as, target] = [who, vs].map((wanted) => sheets.find(({ name }) => name === wanted));
  if (!as || !action) return undefined;
  const said = { adv: listed(adv), dis: listed(dis), use: listed(use), choose: choose || undefined };
  return actOdds({
    rules: trusted(rules),
    as,
    vs: target ?? madeUp(typed),
    action,
    level: level ? Number(level) : undefined,
    ...said,
  });
}

function Figures({ odds }: { odds: ActOdds }): JSX.Element {
  const mean = (figure: string): string => `${odds.cut ? "at least " : ""}${meanText(figure)}`;
  const chance = (figure: string): string => percent(fractionValue(figure));
  return (
    <>
      {odds.targets.map(({ name, damage, drops, affected, healing }) => (
        <p key={name}>
          {isHarmful(odds) && (
            <>
              {name} takes <b>{mean(damage)}</b> damage on average
              {drops !== null && `, with a ${chance(drops)} chance to drop from full hit points`}.{" "}
            </>
          )}
          {healing && (
            <>
              {name} is healed by <b>{mean(healing)}</b> on average.{" "}
            </>
          )}
          {affected && (
            <>
              {name} has a <b>{chance(affected)}</b> chance to be affected.
            </>
          )}
        </p>
      ))}
    </>
  );
}

/** What a weapon, a spell or any other action does to one target, from full hit points. */
export function ActionOdds({ material }: { material: Material }): JSX.Element {
  const [typed, setTyped] = useKept("action", BLANK);
  const settled = useSettled(typed);
  const odds = useMemo(() => attempt(() => oddsOf(settled, material)), [settled, material]);
  const { rules, sheets } = material;
  const names = sheets.map(({ name }) => name);
  const sheet = sheets.find(({ name }) => name === typed.who);
  const actions = sheet ? actionsOf(newCharacter(sheet, rules), emptyWorld(rules)).map(({ name }) => name) : [];
  const set = (changes: Partial<Typed>): void => setTyped({ ...typed, ...changes });
  const input = (key: keyof Typed, label: string, placeholder?: string): JSX.Element => (
    <Input label={label} placeholder={placeholder} value={typed[key]} onInput={(value) => set({ [key]: value })} />
  );
  return (
    <section class="stack" aria-label="An action's odds">
      <h2>An action's odds</h2>
      <p class="faint small">This goes by sheets: from full hit points, and with none of the effects in play.</p>
      <div class="fields">
        <Select
          label="Who acts"
          none="Pick someone"
          value={typed.who}
          options={names}
          onChange={(who) => set({ who, action: "" })}
        />
        <Select
          label="Action"
          none="Pick one"
          value={typed.action}
          options={actions}
          onChange={(action) => set({ action, choose: "", level: "" })}
        />
        {input("level", "Slot level")}
        {input("choose", "Which way, or weapon")}
        {input("adv", "Whoever rolls has advantage from", "prone")}
        {input("dis", "And disadvantage from", "long range")}
        {input("use", "With offers", "divine-smite")}
        <Select
          label="Against"
          none="A made-up target"
          value={typed.vs}
          options={names}
          onChange={(vs) => set({ vs })}
        />
        {!typed.vs && [input("ac", "Its AC"), input("hp", "Its hit points"), input("saves", "Its bonus to saves")]}
      </div>
      <div role="status">
        {odds instanceof CheckwrightError ? <Fault text={labelled(odds.message)} /> : odds && <Figures odds={odds} />}
      </div>
    </section>
  );
}
