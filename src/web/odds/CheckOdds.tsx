import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { attempt, CheckwrightError } from "../../base/error.ts";
import { overDcs } from "../../check/odds.ts";
import { readRules } from "../../import/rules.ts";
import { checkOdds, runOdds } from "../../resolve/standalone.ts";
import { rulesOf } from "../../rules/extend.ts";
import { RULESET_IDS, trusted } from "../../rules/house-rules.ts";
import { isPlayers } from "../../rules/numbers.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { Input, Select } from "../parts/controls.tsx";
import { Fault } from "../parts/Form.tsx";
import { useKept } from "../parts/use-kept.ts";
import { useSettled } from "../parts/use-settled.ts";
import { listed } from "../typed.ts";
import { Chart, type ChartProps } from "./Chart.tsx";
import type { Material } from "./material.ts";

const PARTY = "The whole party";
const BLANK = {
  who: "",
  check: "",
  until: "",
  bonus: "",
  adv: "",
  dis: "",
  effects: "",
  use: "",
  rules: "",
  house: "",
};
type Variant = typeof BLANK;

function rulesFor({ rules, house }: Variant, material: Material): Ruleset {
  const base = rules ? rulesOf(rules) : trusted(material.rules);
  return house.trim() ? readRules(house, { base }) : base;
}

/** What sets a line apart, in the words that were typed. */
function nameOf({ who, check, until, bonus, adv, dis, effects, use, rules, house }: Variant): string {
  const marked = Object.entries({ until, bonus, "advantage:": adv, "disadvantage:": dis, with: effects, using: use });
  return [who, check, ...marked.map(([mark, text]) => text && `${mark} ${text}`), rules, house]
    .filter(Boolean)
    .join(" · ");
}

function curves(typed: Variant[], material: Material): Pick<ChartProps, "labels" | "series"> {
  const variants = typed
    .filter((variant, place) => place === 0 || Object.values(variant).some(Boolean))
    .map((variant) => ({ ...variant, check: variant.check || typed[0]?.check || "DEX" }));
  const rulesets = variants.map((variant) => rulesFor(variant, material));
  const least = Math.max(5, ...rulesets.map(({ dc }) => dc.min ?? 5));
  const most = Math.min(30, ...rulesets.map(({ dc }) => dc.max ?? 30));
  const dcs = Array.from({ length: Math.max(most - least + 1, 1) }, (_, place) => least + place);
  const series = variants.map((variant, place) => {
    const { who, check, until, bonus, adv, dis, effects, use } = variant;
    const as = material.sheets.filter((sheet) => (who === PARTY ? isPlayers(sheet) : sheet.name === who));
    const options = {
      rules: rulesets[place],
      check,
      bonus: listed(bonus),
      adv: listed(adv),
      dis: listed(dis),
      with: listed(effects),
      use: listed(use),
    };
    const at = (dc: number): { chance: number; steps: number } =>
      until.trim() || as.length > 1
        ? runOdds({ ...options, as, dc, until: until.trim() || undefined })
        : checkOdds({ ...options, as: as[0], dc });
    return { name: nameOf(variant), values: overDcs(dcs, at).map((odds) => odds?.chance ?? null) };
  });
  return { labels: dcs.map(String), series };
}

/** Two checks over a range of DCs: another character, another offer, another ruleset or a house rule. */
export function CheckOdds({ material }: { material: Material }): JSX.Element {
  const [typed, setTyped] = useKept("checks", [{ ...BLANK, check: "DEX" }, BLANK]);
  const variants = useSettled(typed);
  const chart = useMemo(() => attempt(() => curves(variants, material)), [variants, material]);
  // A player may read only their own sheet.
  const party = material.sheets.filter(isPlayers).length > 1 ? [PARTY] : [];
  return (
    <section class="stack" aria-label="Compare checks and rules">
      <h2>Compare checks and rules</h2>
      <p class="faint small">
        This goes by sheets, so name any effect that is in play. A run until 4:3 is won with 4 successes before 3
        failures.
        {party[0] &&
          " The whole party takes turns in a run, and otherwise rolls as a group, of which half must succeed."}
      </p>
      <Fault text={chart instanceof CheckwrightError && chart.message} />
      {!(chart instanceof CheckwrightError) && (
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
            <legend class={`key series-${place}`}>{place ? "Compared with" : "The check"}</legend>
            <Select
              label="Who"
              none="No sheet"
              value={variant.who}
              options={[...party, ...material.sheets.map(({ name }) => name)]}
              onChange={bound("who").set}
            />
            {input("check", "Check", place ? "The same" : "Stealth")}
            {input("until", "A run, until", "4:3")}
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
