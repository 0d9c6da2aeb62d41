import { describe, expect, test } from "vitest";
import { actOdds, readRules } from "../../src/index.ts";
import { caster, table } from "../support/table.ts";

describe("what is likely to come", () => {
  const [ann, bo] = [20, 10].map((str, place) => ({ name: ["Ann", "Bo"][place], abilities: { str }, inspiration: 1 }));
  const climb = { who: ["Ann", "Bo"], check: "Athletics", dc: 15, task: "gorge" };
  const begun = () => {
    const scene = table("heroic-expanded", ann, bo);
    scene.run("challenge", { task: "gorge", until: "2:1" });
    return scene;
  };
  test("a challenge's chance counts the rolls that are asked for", () => {
    const { run, view } = begun();
    run("request", climb);
    run("check", { who: "Ann", request: view().requests[0].id, dice: [19] });
    expect(view("Bo").challenges[0].chance).toBeCloseTo(0.51);
    expect(view("Bo").requests[0].mine.offers[0].stakes).toContain("51% either way");
  });
  test("but not a Guidance that has been used", () => {
    const { check, view } = begun();
    check("Bo", "Athletics", { dc: 11, task: "gorge", with: "guidance", dice: [15, 1] });
    expect(view().challenges[0].chance).toBe(0.75);
  });
  test("and is not the players' to know while one of those has a hidden DC", () => {
    const { run, view } = begun();
    run("request", { ...climb, hidden: true });
    expect([view().challenges[0].chance > 0, view("Bo").challenges[0].chance]).toEqual([true, null]);
  });
  test("a guest's charge pays for one of a group's rolls", () => {
    const { refused } = table("heroic", { name: "Cy" });
    const group = { ...climb, guests: [ann, bo], use: "Bo:inspiration" };
    expect(refused("check", group)).toContain("Bo has 0");
  });
  test("an action's odds tell of its effect and its healing, and take empty lists", () => {
    const as = { ...caster("Ann", "Hold Person", "Cure Wounds"), abilities: { int: 16 } };
    const odds = (action) => actOdds({ rules: "srd-2014", as, action, vs: { name: "Bo", hp: 9 }, adv: [] }).targets[0];
    expect([odds("hold person").affected, odds("cure wounds").healing]).toEqual(["13/20", "15/2"]);
  });
});

describe("at the table", () => {
  const mira = { ...caster("Mira", "Shield"), abilities: { dex: 14 } };
  const knight = { name: "Knight", role: "monster", hp: 30, weapons: ["sword +5 to hit 4 slashing"] };
  test("a save's button counts an ally's aura and an effect in play", () => {
    const dorn = { name: "Dorn", abilities: { cha: 16 }, effects: ["Aura of Protection"] };
    const { run, view } = table("srd-2014", mira, dorn);
    run("effect", { who: "Mira", effect: "bless" });
    expect(view("Mira").me.totals.find(({ name }) => /dex.* save/i.test(name))).toMatchObject({
      total: 5,
      dice: "1d4",
    });
  });
  test("undoing an answer leaves a removal that came before it", () => {
    const { run, waiting, idOf } = table("srd-2014", mira, knight);
    run("check", { who: "Knight", check: "sword", vs: "Mira", dice: [9] }, { asking: "late" });
    run("remove", { who: "Knight" }, { asking: "late" });
    run("answer", { waiting: waiting().id }, { asking: "late" });
    run("undo");
    expect(idOf("Knight")).toBeUndefined();
  });
  test.each([
    ["srd-2014", "2d6+3", [1, 2, 3, 4], 13],
    ["max-criticals", "2d6+3", [1, 2], 18],
    ["doubled-criticals", "9", [], 9],
  ])("under %s, a critical of %s is worked out by the table's rule", (rule, amount, dice, total) => {
    const { run, of } = table(readRules(`extends: [${[...new Set(["srd-2014", rule])]}]`), mira);
    run("damage", { who: "Mira", amount, critical: true, dice });
    expect(30 - of("Mira").hp).toBe(total);
  });
});
