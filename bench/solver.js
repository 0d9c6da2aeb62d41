// BEFORE names the built library of another release, to run beside this one.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import * as ours from "checkwright";
import { figure, microseconds, row } from "./measure.js";
import { CASES, contest, longRun, partysSave } from "./solver-cases.js";

const before = process.env.BEFORE && (await import(pathToFileURL(resolve(process.env.BEFORE))));

/** Sheets and rules are read once, as a program would. No answer is kept from one call to the next. */
function readBy({ readSheets, readRules }, { rules = "heroic", ...options }) {
  const read = typeof rules === "string" ? rules : readRules(JSON.stringify(rules));
  const sheet = (written) => readSheets(JSON.stringify(written), { rules: read })[0].sheet;
  const { as, vs, allies, foes } = options;
  return {
    ...options,
    rules: read,
    as: sheet(as),
    vs: vs && sheet(vs),
    allies: allies?.map(sheet),
    foes: foes?.map(sheet),
  };
}

for (const [name, [options, goal]] of Object.entries(CASES)) {
  const [now, earlier] = [ours, before].map((library) => library && readBy(library, options));
  if (before && before.checkOdds(earlier).success !== ours.checkOdds(now).success)
    throw new Error(`${name}: the odds differ.`);
  const times = microseconds(
    { now: () => ours.checkOdds(now), ...(before && { earlier: () => before.checkOdds(earlier) }) },
    1,
  );
  const gain =
    before && `; before ${figure(times.earlier / 1000)} ms: ${figure(times.earlier / times.now)}× (at least ${goal})`;
  row(`best play, ${name}`, `${figure(times.now / 1000)} ms${gain ?? ""}`, before && times.earlier / times.now >= goal);
}

const [save, opposed] = [partysSave, contest].map((options) => readBy(ours, options));
const jobs = {
  "a contest with offers on both sides": [() => ours.checkOdds(opposed), 2],
  "a run of 8:4, four characters with two charges each": [() => ours.runOdds(longRun), 50],
  "every further offer's worth for the save": [() => ours.offerOdds(save), 4],
  "each of its offers' worth, with none named": [() => ours.offerOdds({ ...save, use: [] }), 4],
};
const times = microseconds(
  { save: () => ours.checkOdds(save), ...Object.fromEntries(Object.entries(jobs).map(([name, [job]]) => [name, job])) },
  1,
);
for (const [name, [, most]] of Object.entries(jobs))
  row(
    name,
    `${figure(times[name] / 1000)} ms: ${figure(times[name] / times.save)}× the party's save (at most ${most})`,
    times[name] / times.save <= most,
  );
