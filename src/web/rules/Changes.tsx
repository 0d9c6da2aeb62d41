import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { attempt, CheckwrightError } from "../../base/error.ts";
import { own } from "../../base/names.ts";
import { same } from "../../base/same.ts";
import type { Compared, PartyOdds } from "../../resolve/comparison.ts";
import { compareRules } from "../../resolve/comparison.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import type { Sheet } from "../../rules/sheet.ts";
import type { RulesSection } from "../../rules/words/ruleset.ts";
import { sectionsOf } from "../../rules/words/ruleset.ts";
import type { ChartProps } from "../odds/Chart.tsx";
import { Chart } from "../odds/Chart.tsx";
import { Region, Select } from "../parts/controls.tsx";
import { Rules } from "../parts/Rules.tsx";
import { labelled } from "../words.ts";

const KINDS = { attack: "Attacks", skill: "Skill checks", save: "Saves" };
const EDGES = [
  { id: "0", name: "A plain roll" },
  { id: "1", name: "Advantage" },
  { id: "2", name: "Two sources of advantage" },
  { id: "-1", name: "Disadvantage" },
];
const MOST_COMPARED = 8;

interface Measure {
  id: string;
  name: string;
  changed: boolean;
  chart: ChartProps;
}

function measuresOf({ kind, rows }: Compared): Measure[] {
  const degrees = new Set(rows.flatMap(({ before, after }) => Object.keys({ ...before?.degrees, ...after?.degrees })));
  const parts: [string, (odds: PartyOdds) => number | null | undefined][] = [
    ["success", ({ success }) => success],
    ["criticals", ({ critical }) => critical],
    ["damage", ({ damage }) => damage],
    ...[...degrees].map((name): (typeof parts)[number] => [`degree: ${name}`, (odds) => own(odds.degrees, name) ?? 0]),
  ];
  return parts.flatMap(([what, part]) => {
    const [now = [], then = []] = (["before", "after"] as const).map((side) =>
      rows.map((row) => (row[side] && part(row[side])) ?? null),
    );
    const name = `${KINDS[kind]}: ${what}`;
    const chart: ChartProps = {
      title: name,
      across: kind === "attack" ? "The target's AC" : "DC",
      up: what === "damage" ? "Mean damage" : "Chance",
      lines: true,
      plain: what === "damage",
      top: what === "success" ? 1 : undefined,
      labels: rows.map(({ dc }) => `${dc}`),
      series: [
        { name: "Now", values: now },
        { name: "With these rules", values: then },
      ],
    };
    return [...now, ...then].some(Boolean) ? { id: name, name, changed: !same(now, then), chart } : [];
  });
}

interface Props {
  before: Ruleset;
  after: Ruleset;
  base: string | null;
  /** The present rules in words. */
  sections: readonly RulesSection[];
  party: Sheet[];
}

/** What the rules that are being written would change for this party. */
export function Changes({ before, after, base, sections, party }: Props): JSX.Element {
  const [edge, setEdge] = useState("0");
  const [picked, setPicked] = useState("");
  const compared = useMemo(
    () =>
      party.length > 0
        ? attempt(() => compareRules({ before, after, party: party.slice(0, MOST_COMPARED), advantage: Number(edge) }))
        : [],
    [before, after, edge],
  );
  const measures = compared instanceof CheckwrightError ? [] : compared.flatMap(measuresOf);
  const shown = measures.find(({ id }) => id === picked) ?? measures.find(({ changed }) => changed) ?? measures[0];
  const [old, anew] = [sections, sectionsOf(after, base)].map((all) => all.flatMap(({ rules }) => rules));
  const added = anew?.filter((rule) => !old?.some((each) => same(each, rule))) ?? [];
  const dropped = old?.filter(({ name }) => !anew?.some((each) => each.name === name)) ?? [];
  const options = measures.map(({ id, name, changed }) => ({ id, name: changed ? `${name} (changes)` : name }));
  return (
    <Region class="close" label="What changes">
      <h3>What changes for this party</h3>
      {party.length === 0 && <p class="faint">There is a chart once the game has a party.</p>}
      {compared instanceof CheckwrightError && <p class="error">{labelled(compared.message)}</p>}
      {shown && (
        <>
          <div class="row pickers">
            <Select label="Chart" value={shown.id} options={options} onChange={setPicked} />
            <Select label="Rolled with" value={edge} options={EDGES} onChange={setEdge} />
          </div>
          <Chart {...shown.chart} />
          <p class="faint small">
            The mean of each character's best check, with no offer taken.
            {added.length > 0 && !measures.some(({ changed }) => changed) && " These rules change none of those odds."}
          </p>
        </>
      )}
      <Rules
        sections={[
          { title: "New or changed", rules: added },
          { title: "No longer", rules: dropped },
        ].filter(({ rules }) => rules[0])}
      />
    </Region>
  );
}
