import { describe, expect, test } from "vitest";
import { check, checkOdds } from "../../src/index.ts";
import { brann, corvin, ghoul, odile, refusal, table, textOf, wight, ysolde } from "../support/table.ts";

/* Where two rules meet, or one has an edge. */

const having = (...effects) => ({ name: "A", inspiration: 2, effects });
const names = ({ offers }) => offers.map(({ name }) => name);

describe("offers", () => {
  test("H14 only an offer that locks stops the next re-roll", () => {
    const roll = (first) => check({ dc: 15, with: [first, "luck"], use: first, dice: [3, 1], seed: 2 }).d20s.length;
    expect([roll("reroll"), roll("final-reroll")]).toEqual([3, 2]);
  });
  test("H13 an automatic re-roll that works once takes the lowest die", () => {
    const { d20s } = check({
      as: having({ name: "knack", reroll: { faces: [1, 2], once: true } }),
      adv: true,
      dice: [2, 1, 2],
    });
    expect(d20s.map(({ fate }) => fate)).toEqual(["kept", "rerolled", "discarded"]);
  });
  test("C3 a bonus bought before the roll is rolled after the d20, and disadvantage can be bought", () => {
    expect(
      check({ as: having({ name: "aim", offer: "before-roll", bonus: "1d4" }), use: "aim", dice: [15, 3] }).result,
    ).toBe(18);
    const vs = {
      ...wight,
      effects: [{ name: "flare", affects: "attacker", offer: "before-roll", disadvantage: true }],
    };
    expect(check({ as: brann, check: "whip", vs, use: "Wight:flare" }).mode).toBe("disadvantage");
  });
  test("C3 an automatic effect needs no asking, and can depend on the roll", () => {
    const as = having({ name: "spite", automatic: "after-roll", when: { roll: [2] }, bonus: 10 });
    expect([2, 3].map((face) => check({ as, dc: 1, dice: [face] }).result)).toEqual([12, 3]);
  });
  test("H21 one purse pays for all of a holder's offers, and one reaction for one of them", () => {
    const offer = (name, terms) => ({ name, offer: "after-roll", bonus: 1, ...terms });
    const chance = (terms) =>
      checkOdds({ as: having(offer("a", terms), offer("b", terms)), dc: 21, use: ["a", "b"] }).success;
    expect([chance({ cost: 1 }), chance({ cost: 2 }), chance({ reaction: true })]).toEqual(["1/10", "1/20", "1/20"]);
  });
  test("H2 the same bonus from two allies counts once", () => {
    const allies = ["B", "C"].map((name) => ({
      name,
      effects: [{ name: "cheer", affects: "ally", offer: "after-roll", bonus: 1 }],
    }));
    expect(checkOdds({ allies, dc: 21, use: ["B:cheer", "C:cheer"] }).success).toBe("1/20");
  });
  test("K4 best play keeps the charges for the sure thing, and takes the cheaper of two that are sure", () => {
    const use = ["legendary-resolve", "legendary-resistance"];
    expect(names(check({ rules: "heroic-expanded", as: brann, check: "wis save", dc: 18, use, dice: [2] }))).toEqual([
      use[1],
    ]);
    const as = having(
      { name: "dear", offer: "after-failure", cost: 2, succeed: true },
      { name: "cheap", offer: "after-failure", cost: 1, succeed: true },
    );
    expect(names(check({ as, dc: 30, use: ["dear", "cheap"] }))).toEqual(["cheap"]);
  });
});

describe("checks", () => {
  test("stacked advantage adds a die for each source ahead", () => {
    const count = (adv, dis) =>
      check({
        rules: { extends: "heroic", advantage: "stack" },
        adv: new Array(adv).fill(true),
        dis: new Array(dis).fill(true),
      }).d20s.length;
    expect([count(1, 0), count(3, 1), count(0, 3), count(30, 0)]).toEqual([2, 3, 4, 10]);
  });
  test("F10 a later, smaller modifier from one source is the one dropped, even the first listed", () => {
    expect(check({ bonus: ["aid=3", "aid=1"], dice: [10] }).result).toBe(13);
  });
  test("a miss rolls no damage, and is no critical on the helpless", () => {
    expect(check({ as: brann, check: "longsword", vs: wight, with: "Wight:paralyzed", dice: [2, 3] })).toMatchObject({
      critical: null,
      damage: null,
    });
  });
  test("F6 a typed AC has no limit, and F5 a save against a caster stays at 11", () => {
    expect(check({ rules: "five-hacks", as: odile, check: "staff", dc: 25 }).dc).toBe(25);
    expect(check({ rules: "five-hacks", as: odile, check: "dex save", vs: corvin }).dc).toBe(11);
  });
  test("H25 a spell attack meets Armor Class, and H7 a defence can be against spells or everything", () => {
    const as = {
      ...ysolde,
      proficient: [],
      weapons: [
        { name: "bolt", damage: "9 fire", spell: true },
        { name: "fist", damage: "9 fire", toHit: 9 },
      ],
    };
    const damage = (name, resists) => check({ as, check: name, vs: { ...wight, resists }, dice: [15] });
    expect([
      damage("bolt", "spell").dc,
      damage("bolt", "spell").damage,
      damage("fist", "spell").damage,
      damage("fist", "all").damage,
    ]).toEqual([14, 4, 9, 4]);
  });
  test.each([
    [{ opposed: "STR" }, "needs an opponent"],
    [{ vs: ghoul, opposed: "strong", dc: 10 }, "not both"],
    [{ vs: corvin, defend: "dex" }, "only for a magic attack"],
    [{ check: "magic attack", vs: corvin, defend: "dux" }, "Unknown ability"],
    [{ check: "magic attack", vs: { name: "Blob", role: "monster" } }, "no Resistance"],
    [{ dc: "hard" }, "Unknown DC"],
    [{ bonus: "1/2" }, "is neither"],
  ])("a DC that makes no sense is refused, case %#", (options, cause) => {
    expect(refusal(() => check({ rules: "five-hacks", as: odile, check: "STR", ...options }))).toContain(cause);
  });
});

describe("games", () => {
  const hero = { ...ysolde, hitDice: "2d6", slots: [2] };
  const ogre = { name: "Ogre", role: "monster", weapons: ["club +5 to hit 4 bludgeoning"] };
  test("F16 only a fumble wears, and only the weapon used", () => {
    const weapons = [...corvin.weapons, { name: "knife", durability: 2 }];
    const { check: roll, of, refused } = table("five-hacks", { ...corvin, weapons });
    roll("Corvin", "mace", { dice: [2] });
    roll("Corvin", "knife", { dice: [1] });
    expect(of("Corvin").wear).toEqual({ "weapon knife": 1 });
    expect(refused("repair", { who: "Corvin", item: "mace" })).toContain("needs no repair");
  });
  test("H7 plain steel is resisted in a game too", () => {
    const { check: roll, of } = table("heroic", brann, wight);
    roll("Brann", "longsword", { vs: "Wight", dice: [15, 5] });
    expect(of("Wight").hp).toBe(41);
  });
  test("K3 costs 1 whatever the level; a cantrip takes no slot, and K2 does not either", () => {
    const { run, of } = table("heroic-expanded", hero);
    run("cast", { who: "Ysolde", level: 0 });
    run("cast", { who: "Ysolde", level: 2, use: ["rapid-cast", "cast-without-slots"] });
    expect([of("Ysolde").inspiration, of("Ysolde").pools]).toEqual([2, {}]);
  });
  test("K6 resistance lasts into the next round if the rescuer has had their turn", () => {
    const { run, check: roll, of } = table("heroic-expanded", hero, brann, ogre);
    run("turn", { order: ["Brann", "Ysolde", "Ogre"] });
    for (let turns = 0; turns < 2; turns++) run("turn");
    roll("Ogre", "club", { vs: "Brann", use: "Ysolde:heroic-save", dice: [19] });
    const resisting = () => Object.keys(of("Ysolde").effects).length;
    expect([run("turn") && resisting(), run("turn") && resisting()]).toEqual([1, 0]);
  });
  test("K10 healing does not undo a third failure, and ending it early pays its price", () => {
    const { run, spend, of } = table("heroic-expanded", hero);
    spend("Ysolde", "unstoppable");
    for (const amount of [70, 1, 1, 1]) run("damage", { who: "Ysolde", amount });
    run("heal", { who: "Ysolde", amount: 30 });
    run("effect", { who: "Ysolde", effect: "unstoppable", remove: true });
    expect(of("Ysolde")).toMatchObject({ dead: true, exhaustion: 5 });
  });
  test("at 0 hit points, a failed death save is one failure, a critical hit two, and other checks none", () => {
    const { run, check: roll, of, refused } = table("heroic", hero, ogre);
    expect(refused("check", { who: "Ysolde", check: "death save" })).toContain("not at 0");
    run("damage", { who: "Ysolde", amount: 67 });
    roll("Ysolde", "wis save", { dc: 30 });
    roll("Ysolde", "death save", { dice: [9] });
    expect(of("Ysolde").deathFailures).toBe(1);
    roll("Ogre", "club", { vs: "Ysolde", dice: [15, 15] });
    expect(of("Ysolde").dead).toBe(true);
  });
  test("hit dice run out, and healing stops at the maximum", () => {
    const { run, refused } = table("heroic", hero);
    run("damage", { who: "Ysolde", amount: 20 });
    run("rest", { length: "short" });
    run("heal", { who: "Ysolde", hitDice: 2, dice: [1, 1] });
    expect(refused("heal", { who: "Ysolde", hitDice: 1 })).toContain("0 hit dice left");
    expect(textOf(run("heal", { who: "Ysolde", amount: 99 }))).toBe("Ysolde heals 16: 67 of 67 hit points.");
  });
  test("immunity stops a condition and exhaustion, and a rest ends an effect whose time has passed", () => {
    const { run, of, refused } = table("heroic", { ...hero, immune: ["poisoned", "exhaustion"] });
    expect(refused("effect", { who: "Ysolde", effect: "poisoned" })).toContain("immune");
    for (const effect of ["exhaustion-2", "bless"]) run("effect", { who: "Ysolde", effect });
    run("rest", { length: "short" });
    expect([of("Ysolde").exhaustion, of("Ysolde").effects]).toEqual([0, []]);
  });
  test("overruling changes the outcome and nothing that was rolled or paid", () => {
    const { check: roll, amend, of } = table("heroic-expanded", hero);
    roll("Ysolde", "STR", { dc: 15, use: "legendary-resolve", dice: [2, 9] });
    expect(amend({ outcome: "success" })).toMatchObject({ roll: 9, outcome: "success" });
    expect(of("Ysolde").inspiration).toBe(4);
  });
});
