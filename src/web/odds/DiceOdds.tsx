import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { attempt, CheckwrightError } from "../../base/error.ts";
import { figure, percent } from "../../base/text.ts";
import { DIALECT_NAMES, type DialectName } from "../../dice/dialects.ts";
import { fractionValue, meanText } from "../../dice/fraction.ts";
import { histogram } from "../../dice/odds/histogram.ts";
import { type Odds, odds } from "../../dice/odds/odds.ts";
import { Input, Select } from "../parts/controls.tsx";
import { Fault } from "../parts/Form.tsx";
import { useKept } from "../parts/use-kept.ts";
import { useSettled } from "../parts/use-settled.ts";
import { Chart } from "./Chart.tsx";

const MOST_BARS = 120;

export function DiceOdds(): JSX.Element {
  const [typed, setTyped] = useKept("dice", ["1d20+5", "2d20kh1+5", ""]);
  const [dialect, setDialect] = useKept<DialectName>("dialect", "foundry");
  const [target, setTarget] = useKept("target", "15");
  const notations = useSettled(typed);
  const results = useMemo(
    () => notations.filter((notation) => notation.trim()).map((notation) => attempt(() => odds(notation, { dialect }))),
    [notations, dialect],
  );
  const known = useMemo(
    () => results.filter((result): result is Odds => !(result instanceof CheckwrightError)),
    [results],
  );
  const { labels, series, merged, trimmed } = useMemo(() => histogram(known, MOST_BARS), [known]);
  const isWhole = /^\s*-?\d+\s*$/.test(target);
  const reach = (each: Odds): string =>
    isWhole ? `, ${percent(fractionValue(each.atLeast(Number(target))))} to reach ${target}` : "";
  return (
    <section class="stack" aria-label="Compare dice">
      <h2>Compare dice</h2>
      <div class="fields">
        {["Dice", "Other dice", "And a third"].map((label, place) => (
          <Input key={label} label={label} value={typed[place]} onInput={(text) => setTyped(typed.with(place, text))} />
        ))}
        <Input label="Target" value={target} numeric onInput={setTarget} />
        <Select
          label="Dialect"
          value={dialect}
          options={DIALECT_NAMES}
          onChange={(name) => setDialect(name as DialectName)}
        />
      </div>
      <Fault text={results.find((result) => result instanceof CheckwrightError)?.message} />
      <Fault text={target.trim() && !isWhole && "The target has to be a whole number."} />
      {known.map((each, column) => (
        <p key={column} class={`key series-${column}`}>
          <b>{each.notation}</b> mean {meanText(each.mean)}
          {reach(each)}
          {each.cut && (
            <span class="faint">{` (cut after ${each.cut.depth} explosions, leaving out ${fractionValue(each.cut.leftOut).toExponential(0)})`}</span>
          )}
        </p>
      ))}
      {known.length > 0 && (
        <Chart
          title={merged ? "Chance of each range of totals" : "Chance of each total"}
          across={merged ? `Total, in ranges of ${figure(merged)}` : "Total"}
          up={merged ? "Chance of the range" : "Chance"}
          labels={labels}
          series={series.map(({ chances }, column) => ({ name: known[column]?.notation ?? "", values: chances }))}
        />
      )}
      {trimmed && <p class="faint small">The chart leaves out the rarest 0.01% at each end.</p>}
    </section>
  );
}
