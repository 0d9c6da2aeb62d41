import { describe, expect, test } from "vitest";
import { runOddsInGame } from "../../src/game/views/preview.ts";
import { readRules } from "../../src/index.ts";
import { table, textOf } from "../support/table.ts";

/* What happens while a roll waits for a real die or an answer. */

const LATE = { asking: "late" };
const party = ["Ann", "Bo", "Cy", "Di"].map((name) => ({ name, hp: 20, hitDice: "d8" }));

function scene(rules, ...sheets) {
  const at = table(rules, ...party, ...sheets);
  const run = (type, fields) => at.run(type, fields, LATE);
  const enter = (face, place = 0) => run("answer", { waiting: at.view().waiting[place].id, face });
  return { ...at, run, enter, asked: () => at.view().waiting.map(({ die, prompts }) => (die ?? prompts[0]).holder) };
}

describe("a check waits for an earlier one", () => {
  test("whose result will ride", () => {
    const { run, enter, asked } = scene(readRules("extends: five-hacks\nride: { binds: party }"));
    run("check", { party: true, check: "DEX", task: "sneak", real: true });
    expect(asked()).toEqual(["Ann"]);
    expect(textOf(enter(2)).match(/FAILURE/g)).toHaveLength(8);
    expect(asked()).toEqual([]);
  });
  test("that will use up its Help", () => {
    const { run, enter, view } = scene("heroic");
    run("act", { who: "Bo", action: "help", vs: "Ann" });
    for (const check of ["Athletics", "Perception"]) run("check", { who: "Ann", check, dc: 12, real: true });
    expect(view().waiting).toHaveLength(1);
    for (const face of [3, 4]) enter(face);
    expect(textOf(enter(15))).toMatch(/Perception.*SUCCESS/s);
  });
});

test("the rolls of one command are asked for in the order of the cards", () => {
  const { run, asked } = scene("heroic");
  run("check", { party: true, check: "Perception", real: true });
  expect(asked()).toEqual(["Ann", "Bo", "Cy", "Di"]);
});

test("undoing the first save of a trap leaves the trap, and asks for that save again", () => {
  const { run, view, asked } = scene("heroic");
  run("act", { action: "trap", vs: ["Ann", "Bo"], save: "dex", dc: 13, damage: "7" });
  const [{ id, prompts }] = view().waiting;
  run("answer", { waiting: id, take: prompts[0].key });
  run("undo");
  expect(asked()).toEqual(["Ann", "Bo"]);
});

test("a question goes when its house rule does", () => {
  const { run, view } = scene(readRules("extends: [srd-2014, hero-points]"));
  run("check", { who: "Ann", check: "Stealth", dc: 15, dice: [12] });
  expect(view().waiting).toHaveLength(1);
  run("rules", { rules: "srd-2014" });
  expect(view().waiting).toEqual([]);
});

test("real dice are asked for damage, a hit die and a monster's recharge", () => {
  const drake = { name: "Drake", role: "monster", hp: 9, actions: ["Spit (Recharge 5-6): 3 acid damage"] };
  const { run, enter, of } = scene("srd-2014", drake);
  run("damage", { who: "Ann", amount: "1d12", real: true });
  enter(11);
  run("rest", { length: "short" });
  run("heal", { who: "Ann", hitDice: 1, real: true });
  enter(5);
  expect(of("Ann").hp).toBe(14);
  run("turn", { order: ["Drake", "Ann"] });
  run("act", { who: "Drake", action: "spit", vs: "Bo" });
  run("turn");
  run("turn", { real: true });
  expect(textOf(enter(6))).toMatch(/Spit/i);
});

describe("a save that is asked for", () => {
  const sprung = (inspiration, before) => {
    const at = scene("heroic");
    at.run("set", { who: "Ann", inspiration });
    if (before) at.run("effect", { who: "Ann", effect: before });
    at.run("act", { action: "trap", vs: "Ann", save: "dex", dc: 13, damage: "7" });
    return { ...at, ways: () => at.view("Ann").waiting[0].prompts.map(({ label }) => label) };
  };
  test.each([
    [0, 1, ["Roll", "Roll with inspiration"]],
    [1, 0, ["Roll"]],
  ])("follows its maker's charges from %i to %i", (from, inspiration, labels) => {
    const { run, ways } = sprung(from);
    run("set", { who: "Ann", inspiration });
    expect(ways()).toEqual(labels);
  });
  test("offers nothing where it is bound to fail", () => expect(sprung(1, "stunned").ways()).toEqual(["Roll"]));
});

describe("a hit whose damage waits", () => {
  const hit = () => {
    const pal = { name: "Pal", class: "paladin", level: 5, slots: [2], weapons: ["club"], effects: ["Divine Smite"] };
    const at = scene("srd-2014", pal, { name: "Foe", role: "monster", ac: 5, hp: 50 });
    at.run("check", { who: "Pal", check: "club", vs: "Foe", real: true });
    at.enter(15);
    return at;
  };
  test("asks nothing more once its target has left", () => {
    const { run, view } = hit();
    run("remove", { who: "Foe" });
    expect(view().waiting).toEqual([]);
  });
  test("is undone for the players too", () => {
    const { run, waiting, enter } = hit();
    run("answer", { waiting: waiting().id });
    enter(3);
    expect(textOf(run("undo"), { character: "Pal" })).toContain("Undone: a roll of damage");
  });
});

test("a challenge's chance counts a charge that an ally has given", () => {
  const { run, view } = scene("heroic");
  run("set", { who: "Bo", inspiration: 1 });
  run("challenge", { task: "gorge", until: "1:1" });
  run("request", { who: "Ann", check: "STR", dc: 11, task: "gorge" });
  run("give", { who: "Bo", to: "Ann", request: view().requests[0].id });
  expect(view().challenges[0].chance).toBe(0.75);
});

test("everyone's advice is for the same run as the challenge's chance", () => {
  const { run, view } = scene("heroic", { name: "Ace", abilities: { str: 20 } });
  run("set", { who: "Bo", inspiration: 1 });
  run("challenge", { task: "gorge", until: "2:2" });
  run("request", { who: ["Ace", "Bo"], check: "STR", dc: 15, task: "gorge" });
  const { challenges, requests } = view("Bo");
  expect(requests[0].mine.offers[0].stakes).toContain(`${Math.round(challenges[0].chance * 100)}%`);
});

test("a group's odds count the results that ride", () => {
  const { run, game } = scene("five-hacks");
  const asked = { who: ["Ann", "Bo"], check: "DEX" };
  run("check", { ...asked, dice: [3, 3] });
  expect(runOddsInGame(game.state, asked, []).chance).toBe(0);
});
