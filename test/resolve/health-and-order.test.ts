import { describe, expect, test } from "vitest";
import { table, textOf } from "../support/table.ts";

const hero = (name, more) => ({ name, hp: 20, ...more });
const priest = hero("Pri", { class: "cleric", level: 5, slots: [4, 3, 2], spells: ["Revivify", "False Life"] });

describe("the order of turns", () => {
  const played = (...sheets) => {
    const made = table("srd-2014", ...sheets);
    const roll = (who, face) => made.check(who, "initiative", { dice: [face] });
    const order = () => made.game.state.order.map((id) => made.game.state.characters[id].sheet.name).join("");
    return { ...made, roll, order };
  };
  test("a tie goes to the higher Dexterity, and those who have not rolled come last, as they joined", () => {
    const dex = (name, score) => hero(name, { abilities: { dex: score } });
    const { run, roll, order } = played(hero("U"), dex("A", 10), hero("V"), dex("B", 11), hero("C"), hero("W"));
    for (const [who, face] of Object.entries({ A: 12, B: 12, C: 1 })) roll(who, face);
    run("turn", { initiative: true });
    expect(order()).toBe("BACUVW");
  });
  test.each([
    [20, "NABU"],
    [10, "ANBU"],
    [1, "ABNU"],
  ])("a newcomer who rolls %i makes it %s", (face, expected) => {
    const { run, roll, order } = played(hero("A"), hero("B"), hero("U"));
    roll("A", 15);
    roll("B", 5);
    run("turn", { initiative: true });
    run("add", { sheets: [hero("N")] });
    roll("N", face);
    expect(order()).toBe(expected);
  });
  test("someone offstage has no place until they are brought in", () => {
    const { run, order } = played(hero("A"));
    run("add", { sheets: [hero("M", { role: "monster" })], offstage: true });
    run("turn", { initiative: true });
    const before = order();
    run("set", { who: "M", offstage: false });
    expect([before, order()]).toEqual(["A", "AM"]);
  });
  test("whoever rolls again in their own turn keeps their place until it is over", () => {
    const { run, roll, order } = played(hero("A"), hero("B"));
    roll("A", 15);
    roll("B", 5);
    run("turn", { initiative: true });
    roll("A", 1);
    expect(order()).toBe("AB");
  });
});

describe("hit points", () => {
  test("healing stops at the maximum and says how much it gave", () => {
    const { run } = table("srd-2014", hero("A"));
    run("damage", { who: "A", amount: 3 });
    expect(textOf(run("heal", { who: "A", amount: 9 }))).toContain("heals 3: 20 of 20");
  });
  test("temporary hit points do not add up, and go first", () => {
    const { run, of } = table("srd-2014", priest);
    for (const face of [4, 1]) run("act", { who: "Pri", action: "false life", dice: [face] });
    const held = of("Pri").tempHp;
    run("damage", { who: "Pri", amount: 10 });
    expect([held, of("Pri").tempHp, of("Pri").hp]).toEqual([8, undefined, 18]);
  });
  test("only the dead are raised, with 1 hit point and short of the exhaustion that kills", () => {
    const { run, refused, of } = table("srd-2014", priest, hero("A"), hero("M", { role: "monster" }));
    const revivify = (name) => ({ who: "Pri", action: "revivify", vs: [name] });
    run("damage", { who: "A", amount: 20 });
    expect(["A", "M"].map((name) => refused("act", revivify(name)))).toEqual(
      ["A", "M"].map(() => expect.stringMatching(/^rule/)),
    );
    run("set", { who: "A", exhaustion: 6 });
    run("damage", { who: "M", amount: 20 });
    for (const name of "AM") run("act", revivify(name));
    expect([of("A"), of("M")]).toMatchObject([
      { dead: false, hp: 1, exhaustion: 5 },
      { hp: 1, exhaustion: 0 },
    ]);
  });
  test("whoever is immune to exhaustion gains none", () => {
    const { run, of } = table("srd-2014", hero("A", { immune: ["exhaustion"] }));
    run("act", { effect: ["exhaustion 1"], vs: ["A"] });
    expect(of("A").exhaustion).toBe(0);
  });
  test.each([
    ["out of a fight", undefined, 20],
    ["in their own turn", ["A", "B"], 20],
    ["who never fell", ["B", "A"], 5],
  ])("someone who is healed, %s, is not left prone", (_, order, amount) => {
    const { run, of } = table("srd-2014", hero("A"), hero("B"));
    if (order) run("turn", { order });
    run("damage", { who: "A", amount });
    run("heal", { who: "A", amount: 2 });
    expect(of("A").effects).toEqual([]);
  });
});
