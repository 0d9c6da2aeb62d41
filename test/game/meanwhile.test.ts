import { expect, test } from "vitest";
import { table, textOf } from "../support/table.ts";

/* What changes while something waits. */

const LATE = { asking: "late" };
const fighter = (name, more) => ({ name, class: "fighter", level: 5, ac: 15, hp: 40, weapons: ["longsword"], ...more });
const cleric = (name, more) => ({
  name,
  class: "cleric",
  level: 5,
  hp: 30,
  slots: [4, 3],
  spells: ["hold person"],
  ...more,
});
const ogre = {
  name: "Ogre",
  role: "monster",
  ac: 10,
  hp: 90,
  weapons: ["club +5 to hit 5"],
  actions: ["Multiattack: 2 club"],
};

test("a weapon that is renamed in the middle of an action holds nobody up", () => {
  const armed = (name) => fighter("Bo", { weapons: [`${name} 1d8 slashing`], effects: ["Extra Attack"] });
  const { run, waiting, of } = table("srd-2014", armed("Oathblade"), ogre);
  run("act", { who: "Bo", action: "Extra Attack", vs: ["Ogre"], real: true, dice: [18] }, LATE);
  run("edit", { who: "Bo", sheet: armed("Keeper") }, LATE);
  expect(textOf(run("answer", { waiting: waiting().id, face: 4 }, LATE))).toContain("Not rolled");
  expect([of("Ogre").hp, waiting()]).toEqual([86, undefined]);
});

test("nor does an effect that new rules no longer have", () => {
  const { run, waiting } = table({ extends: "srd-2014", effects: { shelter: { bonus: 2 } } }, fighter("Bo"));
  run("act", { save: "dex", dc: 12, damage: "2d6", with: ["Bo:shelter"], vs: ["Bo"] }, LATE);
  run("rules", { rules: "srd-2014" }, LATE);
  expect([textOf(run("move-on", {}, LATE)), waiting()]).toEqual([expect.stringContaining("Not rolled"), undefined]);
});

test("later attacks keep their dice when an amendment makes an earlier one wait", () => {
  const { run, waiting, of } = table("srd-2014", fighter("Ada", { effects: ["Uncanny Dodge"] }), fighter("Bo"), ogre);
  const { facts } = run("act", { who: "Ogre", action: "Multiattack", vs: ["Ada", "Bo"], dice: [3, 2] }, LATE);
  run("amend", { roll: facts.find(({ type }) => type === "checked").id, outcome: "success" }, LATE);
  const answered = run("answer", { waiting: waiting().id }, { ...LATE, seed: 2 });
  expect([answered.facts.find(({ type }) => type === "checked").report.roll, of("Ada").hp, of("Bo").hp]).toEqual([
    2, 35, 40,
  ]);
});

test("a spell that has been cast again holds nobody by its first casting", () => {
  const { run, of } = table(
    "srd-2014",
    cleric("Ada"),
    cleric("Cy"),
    cleric("Hag", { role: "monster", spellSaveDc: 30 }),
  );
  for (const name of ["Ada", "Cy"]) run("act", { who: "Hag", action: "hold person", vs: [name] }, LATE);
  run("move-on", {}, LATE);
  expect([of("Ada").effects, of("Cy").effects]).toEqual([[], ["paralyzed"]]);
});

test("a save is repeated against the DC that the GM gave or amended", () => {
  const { run, game, idOf } = table("srd-2014", cleric("Ada"), ogre);
  const dc = () => game.state.characters[idOf("Ogre")].effects[0].repeat.dc;
  run("act", { who: "Ada", action: "hold person", vs: ["Ogre"], dc: 20, dice: [3] });
  const given = dc();
  run("amend", { dc: 17 });
  expect([given, dc()]).toEqual([20, 17]);
});

test("the name of a secret challenge that is over is not shown as a ride", () => {
  const { run, view, seat } = table("five-hacks", { name: "A" }, { name: "B" });
  run("challenge", { task: "the duke suspects", until: "1:1", secret: true });
  const { id: request } = run("request", { who: ["A", "B"], check: "cha", task: "the duke suspects" });
  for (const who of "AB") run("check", { who, request }, seat(who));
  expect(JSON.stringify(view("A"))).not.toContain("duke");
});

test("whoever is rolled for in secret, and then rolls, counts once", () => {
  const { run, view } = table("srd-2014", fighter("A"), fighter("B"));
  const { id: request } = run("request", { party: true, check: "Perception", dc: 10 });
  run("check", { request, who: "A", secret: true, dice: [2] });
  const said = [
    ["A", 19],
    ["B", 3],
  ].map(([who, face]) => /group succeeds/.test(textOf(run("check", { request, who, dice: [face] }))));
  run("reveal");
  expect([said, view().requests[0].rows.map(({ result }) => result)]).toEqual([
    [false, true],
    [19, 3],
  ]);
});

test("what else a helpless state includes ends with it", () => {
  const effects = { frozen: { incapacitated: true, includes: ["paralyzed"] } };
  const { run, of } = table({ extends: "srd-2014", effects }, fighter("A"), fighter("B"));
  run("turn", { order: ["A", "B"] });
  for (const remove of [false, true]) run("effect", { who: "B", effect: "frozen", remove });
  expect(of("B").effects).toEqual([]);
});

test("a new maximum leaves hit points that are below 0 as they are", () => {
  const { run, of } = table("heroic-expanded", fighter("A"));
  run("effect", { who: "A", effect: "unstoppable" });
  run("damage", { who: "A", amount: 70 });
  run("edit", { who: "A", sheet: fighter("A", { hp: 39 }) });
  expect(of("A").hp).toBe(-30);
});
