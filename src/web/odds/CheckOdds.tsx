import { RULESET_IDS, trusted } from "../../rules/house-rules.ts";
import { Input, Select } from "../parts/controls.tsx";
import { Fault } from "../parts/Form.tsx";
import { useSettled } from "../parts/use-settled.ts";
import { listed } from "../typed.ts";
import "./jitless.ts";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { attempt, CheckwrightError } from "../../base/error.ts";
import { overDcs } from "../../check/odds.ts";
import { readRules } from "../../import/rules.ts";
import { checkOdds } from "../../resolve/standalone.ts";
import { rulesOf } from "../../rules/extend.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import type { Sheet } from "../../rules/sheet.ts";
import { api, showingErrors } from "../api.ts";
import { Chart } from "./Chart.tsx";

interface Material {
  rules: Ruleset;
  sheets: Sheet[];
}

const BLANK = { who: "", check: "DEX", bonus: "", adv: "", dis: "", effects: "", use: "", rules: "", house: "" };
type Variant = typeof BLANK;

function rulesFor({ rules, house }: Variant, material: Material): Ruleset {
  const base = rules ? rulesOf(rules) : trusted(material.rules);
  return house.trim() ? readRules(house, { base }) : base;
}

function curves(
  variants: Variant[],
  material: Material,
): { labels: string[]; series: { name: string; values: number[] }[] } {
  const rulesets = variants.map((variant) => rulesFor(variant, material));
  const least = Math.max(5, ...rulesets.map(({ dc }) => dc.min ?? 5));
  const most = Math.min(30, ...rulesets.map(({ dc }) => dc.max ?? 30));
  const dcs = Array.from({ length: Math.max(most - least + 1, 1) }, (_, place) => least + place);
  const series = variants.map(({ who, check, bonus, adv, dis, effects, use }, place) => {
    const as = material.sheets.find(({ name }) => name === who);
    const options = {
      rules: rulesets[place],
      as,
      check,
      bonus: listed(bonus),
      adv: listed(adv),
      dis: listed(dis),
      with: listed(effects),
      use: listed(use),
    };
    return {
      name: place ? "Second" : "First",
      values: overDcs(dcs, (dc) => checkOdds({ ...options, dc })).map((odds) => odds?.chance ?? 0),
    };
  });
  return { labels: dcs.map(String), series };
}

/** Two checks over a range of DCs: another character, another offer, another ruleset or a house rule. */
export function CheckOdds(): JSX.Element {
  const [material, setMaterial] = useState<Material>();
  const [typed, setTyped] = useState([BLANK, { ...BLANK, adv: "help" }]);
  useEffect(() => showingErrors(api<Material>("sheets").then(setMaterial)), []);
  const variants = useSettled(typed);
  const chart = useMemo(() => material && attempt(() => curves(variants, material)), [variants, material]);
  return (
    <section class="stack" aria-label="Compare checks and rules">
      <h2>Compare checks and rules</h2>
      <Fault text={chart instanceof CheckwrightError && chart.message} />
      {chart && !(chart instanceof CheckwrightError) && (
        <Chart title="Chance of success at each DC" across="DC" up="Chance of success" lines top={1} {...chart} />
      )}
      {typed.map((variant, place) => {
        const bound = (key: keyof Variant) => {
          const set = (value: string): void => setTyped(typed.with(place, { ...variant, [key]: value }));
          return { value: variant[key], set };
        };
        const input = (key: keyof Variant, label: string, placeholder: string): JSX.Element => (
          <Input label={label} placeholder={placeholder} value={bound(key).value} onInput={bound(key).set} />
        );
        return (
          <fieldset key={place} class="fields">
            <legend class={`key series-${place}`}>{place ? "Second" : "First"}</legend>
            <Select
              label="Who"
              none="No sheet"
              value={variant.who}
              options={material?.sheets.map(({ name }) => name) ?? []}
              onChange={bound("who").set}
            />
            {input("check", "Check", "Stealth")}
            {input("bonus", "Bonus", "5")}
            {input("adv", "Advantage from", "help, rope")}
            {input("dis", "Disadvantage from", "rain")}
            {input("effects", "Effects", "bless, luck")}
            {input("use", "Offers used", "inspiration")}
            <Select
              label="Rules"
              none="This table's"
              value={variant.rules}
              options={RULESET_IDS}
              onChange={bound("rules").set}
            />
            {input("house", "With a house rule", "advantage: stack")}
          </fieldset>
        );
      })}
    </section>
  );
}
