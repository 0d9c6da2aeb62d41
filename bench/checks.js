import { readFileSync } from "node:fs";
import { DiceRoll } from "@dice-roller/rpg-dice-roller";
import { check, readSheets } from "checkwright";
import { figure, microseconds, row } from "./measure.js";

const [brann, wight] = ["brann", "wight"].map(
  (name) => readSheets(readFileSync(`test/fixtures/sheets/${name}.yaml`, "utf8"))[0].sheet,
);
const unchecked = structuredClone(brann);
const times = microseconds({
  ours: () => check({ check: "con save", as: brann, dc: 20, adv: ["help"], with: ["bless"] }).result,
  peer: () => new DiceRoll("2d20kh1+1d4+7").total,
  attack: () => check({ check: "dawnblade", as: brann, vs: wight, use: ["inspiration"] }).result,
  unchecked: () => check({ check: "con save", as: unchecked, dc: 20, adv: ["help"], with: ["bless"] }).result,
});
row(
  "check with advantage and Bless",
  `${figure(times.ours)} µs; rpg-dice-roller ${figure(times.peer)} µs: ${figure(times.ours / times.peer)} of it (at most 0.5)`,
  times.ours <= times.peer / 2,
);
row("the same, validating the sheet each time", `${figure(times.unchecked)} µs`);
row("attack with inspiration and damage", `${figure(times.attack)} µs`);
