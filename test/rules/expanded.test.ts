import { describe, expect, test } from "vitest";
import { check, checkOdds } from "../../src/index.ts";
import { brann, refusal, table, textOf, wight, ysolde } from "../support/table.ts";

const RULES = "heroic-expanded";
const ASK = { asking: "all" };
const ogre = { name: "Ogre", role: "monster", ac: 10, hp: 30, weapons: ["club +5 to hit 21 bludgeoning"] };
const party = (changes) => table(RULES, { ...ysolde, hitDice: "d6", slots: [1, 0, 1], ...changes }, brann, ogre);

test("K1 legendary-resolve: one more d20 after a failure, once, past a lock and with luck", () => {
  const { check: roll, of } = party();
  const resolve = (dice, fields) => roll("Ysolde", "STR", { dc: 15, use: "legendary-resolve", dice, ...fields });
  expect(resolve([16]).inspirationSpent).toBe(0);
  expect(resolve([9, 3])).toMatchObject({ roll: 9, outcome: "failure", inspirationSpent: 1 });
  expect(resolve([1, 2, 1, 18], { with: "luck" }).roll).toBe(18);
  expect(resolve([3, 9, 17], { dis: true }).roll).toBe(17);
  expect(of("Ysolde").inspiration).toBe(2);
  expect(refusal(() => check({ as: ysolde, dc: 15, use: "legendary-resolve" }))).toContain("in heroic");
});

test("K2 cast-without-slots costs the spell's level, and only with no slot left", () => {
  const { run, spend, of, refused } = party();
  expect(refused("spend", { who: "Ysolde", option: "cast-without-slots", level: 3 })).toContain("still has");
  run("cast", { who: "Ysolde", level: 3 });
  expect(refused("cast", { who: "Ysolde", level: 3 })).toContain("use cast-without-slots");
  spend("Ysolde", "cast-without-slots", { level: 3 });
  expect(of("Ysolde").inspiration).toBe(2);
  expect(refused("spend", { who: "Ysolde", option: "cast-without-slots", level: 3 })).toContain("costs 3");
});

test("K3 rapid-cast buys a second levelled spell in a turn, which is otherwise refused", () => {
  const { run, of, refused } = party({ slots: [9] });
  const spell = { who: "Ysolde", level: 1 };
  run("turn", { who: "Ysolde" });
  expect(refused("cast", { ...spell, use: "rapid-cast" })).toContain("without rapid-cast");
  run("cast", spell);
  run("cast", { ...spell, level: 0 });
  expect(refused("cast", spell)).toContain("use rapid-cast");
  run("cast", { ...spell, use: "rapid-cast" });
  expect(refused("cast", { ...spell, use: "rapid-cast" })).toContain("already cast 2");
  run("turn");
  run("cast", spell);
  expect(of("Ysolde")).toMatchObject({ inspiration: 4, pools: { "slot 1": -3 } });
});

test("K3 can be priced by the spell's level in one line", () => {
  const { spend, of } = table({ extends: RULES, options: { "rapid-cast": { cost: "spell level" } } }, ysolde);
  spend("Ysolde", "rapid-cast", { level: 3 });
  expect(of("Ysolde").inspiration).toBe(2);
});

test("K4 legendary-resistance turns a failed save, and nothing else", () => {
  const { check: roll, of, refused } = party();
  expect(roll("Ysolde", "str save", { dc: 30, use: "legendary-resistance", dice: [2] }).outcome).toBe("success");
  expect(of("Ysolde").inspiration).toBe(3);
  expect(refused("check", { who: "Ysolde", check: "STR", dc: 30, use: "legendary-resistance" })).toContain(
    "does not apply",
  );
});

test("K5 legendary-endurance spends hit dice, up to the proficiency bonus, on one's own turn", () => {
  const { run, spend, of, refused } = party();
  const endure = (fields) => ({ who: "Ysolde", option: "legendary-endurance", ...fields });
  expect(refused("spend", endure())).toContain("full hit points");
  run("damage", { who: "Ysolde", amount: 12 });
  run("turn", { who: "Brann" });
  expect(refused("spend", endure())).toContain("own turn");
  run("turn", { who: "Ysolde" });
  expect(refused("spend", endure({ hitDice: 6 }))).toContain("at most 5");
  spend("Ysolde", "legendary-endurance", { hitDice: 2, dice: [3, 4] });
  expect(of("Ysolde")).toMatchObject({ hp: 64, pools: { "hit dice": -2 }, inspiration: 3 });
  spend("Ysolde", "legendary-endurance", { dice: [6] });
  expect(of("Ysolde")).toMatchObject({ hp: 67, pools: { "hit dice": -3 }, inspiration: 1 });
});

test("K6 heroic-save takes the blow as a reaction, resisting everything until the rescuer's next turn", () => {
  const { run, check: roll, of, asked, answer } = party();
  const hit = (vs) => roll("Ogre", "club", { vs, dice: [19] }, ASK);
  run("turn", { who: "Ogre" });
  hit("Brann");
  expect([asked(), of("Brann").hp]).toEqual([["Spend 2 inspiration on heroic-save for Brann (21 damage)?"], 44]);
  answer(0);
  expect([of("Brann").hp, of("Ysolde").hp, of("Ysolde").inspiration]).toEqual([44, 57, 3]);
  hit("Brann");
  expect([asked(), of("Brann").hp]).toEqual([[], 23]);
  run("damage", { who: "Ysolde", amount: "10 fire" });
  run("turn", { who: "Ysolde" });
  run("damage", { who: "Ysolde", amount: "10 fire" });
  expect([of("Ysolde").hp, of("Ysolde").pools]).toEqual([42, {}]);
});

test("K6 is offered on a failed STR, DEX or CON save only", () => {
  const { check: roll, asked } = table(RULES, ysolde, { ...brann, inspiration: 0 });
  roll("Brann", "wis save", { dc: 30 }, ASK);
  roll("Brann", "dex save", { dc: 1 }, ASK);
  expect(asked()).toEqual([]);
  roll("Brann", "dex save", { dc: 30 }, ASK);
  expect(asked()).toEqual(["Spend 2 inspiration on heroic-save for Brann?"]);
});

test("K7 legendary-action costs a level of exhaustion, and asks first if that would kill", () => {
  const { run, spend, of, refused } = party({ exhaustion: 4 });
  spend("Ysolde", "legendary-action");
  expect(of("Ysolde")).toMatchObject({ inspiration: 2, exhaustion: 5, hp: 33, dead: false });
  run("inspire", { who: "Ysolde" });
  expect(refused("spend", { who: "Ysolde", option: "legendary-action" })).toMatch(/^confirm: .*exhaustion 6/);
  spend("Ysolde", "legendary-action", { confirm: true });
  expect(of("Ysolde").dead).toBe(true);
});

test("K8 defy-death is offered when damage would drop someone, and leaves 1 hit point", () => {
  const { run, of, asked, answer, refused } = party();
  expect(refused("spend", { who: "Ysolde", option: "defy-death" })).toContain("does not apply");
  run("damage", { who: "Ysolde", amount: 66 }, ASK);
  expect(asked()).toEqual([]);
  run("damage", { who: "Ysolde", amount: 1 }, ASK);
  answer(0);
  expect(of("Ysolde")).toMatchObject({ hp: 1, inspiration: 2 });
});

test("K9 legendary-ability makes the roll 20: a critical hit, no sure success, and not on saves", () => {
  const options = { rules: RULES, as: ysolde, use: ["inspiration", "legendary-ability"] };
  expect(check({ ...options, check: "dagger", vs: wight, dice: [1, 4] })).toMatchObject({
    roll: 20,
    critical: "success",
    inspirationSpent: 4,
  });
  expect(checkOdds({ ...options, check: "STR", dc: 20 }).success).toBe("0/1");
  expect(refusal(() => check({ ...options, check: "str save" }))).toContain("does not apply");
  expect(refusal(() => check({ ...options, as: { ...brann, inspiration: 9 } }))).toContain(
    "costs 4 charges of inspiration, and Brann has 3",
  );
});

describe("K10 unstoppable", () => {
  test("fights on below 0 for ten rounds, and then pays five levels of exhaustion", () => {
    const { run, spend, check: roll, of, rounds } = party();
    run("turn", { who: "Ysolde" });
    spend("Ysolde", "unstoppable");
    run("damage", { who: "Ysolde", amount: 100 });
    expect(roll("Ysolde", "dex save", { dc: 5, dice: [10] }).outcome).toBe("success");
    rounds("Ysolde", 9);
    expect(of("Ysolde")).toMatchObject({ hp: -33, exhaustion: 0, inspiration: 0 });
    rounds("Ysolde", 1);
    expect(of("Ysolde")).toMatchObject({ hp: 0, exhaustion: 5, dead: false, effects: [] });
  });
  test("nothing kills outright, but three failed death saves kill when it ends", () => {
    const { run, spend, of } = party();
    spend("Ysolde", "unstoppable");
    expect(textOf(run("damage", { who: "Ysolde", amount: 500 }))).toContain("falls");
    for (let blow = 0; blow < 3; blow++) run("damage", { who: "Ysolde", amount: 1 });
    expect(of("Ysolde")).toMatchObject({ hp: -67, deathFailures: 3, dead: false });
    run("scene");
    expect(of("Ysolde").dead).toBe(true);
  });
  test("asks first when its price would be death", () => {
    expect(party({ exhaustion: 1 }).refused("spend", { who: "Ysolde", option: "unstoppable" })).toMatch(/^confirm/);
  });
});

test("K11 perfect-clarity gives haste, foresight and free casting for a minute, then five levels of exhaustion", () => {
  const { run, spend, check: roll, of, rounds } = party({ slots: [3] });
  run("turn", { who: "Ysolde" });
  spend("Ysolde", "perfect-clarity");
  expect(roll("Ysolde", "Arcana").mode).toBe("advantage");
  expect(roll("Ysolde", "dex save", { dis: "web" }).mode).toBe("advantage");
  expect(roll("Ogre", "club", { vs: "Ysolde", dice: [2, 2] })).toMatchObject({ mode: "disadvantage", dc: 16 });
  for (let spell = 0; spell < 3; spell++) run("cast", { who: "Ysolde", level: 1 });
  rounds("Ysolde", 10);
  expect(of("Ysolde")).toMatchObject({ exhaustion: 5, inspiration: 0, effects: [] });
});

test("K12 deus-ex-machina rolls the d4, and the player picks who comes", () => {
  const { game, run, asked, answer, of } = table(RULES, ysolde, brann, { name: "Cob" }, ogre);
  run("spend", { who: "Ysolde", option: "deus-ex-machina", dice: [1] }, ASK);
  expect(asked()).toEqual(["Take Brann along?", "Take Cob along?"]);
  answer(1);
  expect([textOf(game.entries.at(-1)), of("Ysolde").inspiration]).toEqual([
    "Ysolde is carried to safety with Cob (room for 1).",
    0,
  ]);
});

test("an option can be bought straight after the check or blow that it answers", () => {
  const { run, check: roll, spend, of, refused } = party();
  roll("Ysolde", "STR", { dc: 10, dice: [15] });
  expect(refused("spend", { who: "Ysolde", option: "legendary-resolve" })).toContain("does not apply");
  roll("Ysolde", "STR", { dc: 10, dice: [3] });
  expect(textOf(spend("Ysolde", "legendary-resolve", { dice: [18] }))).toContain("SUCCESS");
  run("damage", { who: "Ysolde", amount: 200 });
  spend("Ysolde", "defy-death");
  expect(of("Ysolde")).toMatchObject({ hp: 1, dead: false, inspiration: 1 });
});

test("with hit points on paper, options are still paid for and announced", () => {
  const { run, check: roll, spend, of } = party({ hitDice: undefined });
  run("settings", { trackHp: false });
  roll("Ogre", "club", { vs: "Ysolde", dice: [19] });
  spend("Ysolde", "defy-death");
  spend("Ysolde", "legendary-endurance");
  expect(of("Ysolde")).toMatchObject({ hp: 67, inspiration: 0 });
});

describe("what the options need", () => {
  const downed = () => {
    const game = party();
    game.run("damage", { who: "Brann", amount: 50 });
    return { ...game, save: (face) => game.check("Brann", "death save", { dice: [face] }) };
  };
  test("three death saves make a character stable, and damage starts them again", () => {
    const { run, of, save, refused } = downed();
    for (const face of [10, 9, 15, 19]) save(face);
    expect(of("Brann")).toMatchObject({ stable: true, deathFailures: 0 });
    expect(refused("check", { who: "Brann", check: "death save" })).toContain("stable");
    run("damage", { who: "Brann", amount: 1, critical: true });
    expect(of("Brann")).toMatchObject({ stable: false, deathFailures: 2 });
  });
  test("a 1 counts as two failures, and a 20 brings back 1 hit point", () => {
    const [dying, lucky] = [downed(), downed()];
    for (const face of [1, 9]) dying.save(face);
    for (const face of [1, 20]) lucky.save(face);
    expect([dying.of("Brann").dead, lucky.of("Brann").hp, lucky.of("Brann").deathFailures]).toEqual([true, 1, 0]);
    expect(dying.refused("heal", { who: "Brann", amount: 5 })).toContain("dead");
  });
  test("damage of the maximum past 0 kills outright, and a character at 0 is unconscious", () => {
    const dead = (amount) => {
      const { run, of } = party();
      run("damage", { who: "Brann", amount });
      return of("Brann").dead;
    };
    expect([dead(87), dead(88)]).toEqual([false, true]);
    expect(downed().check("Ogre", "club", { vs: "Brann", dice: [2, 15] })).toMatchObject({
      mode: "advantage",
      critical: "success",
    });
  });
  test("a short rest opens hit dice; a long rest restores hit points, slots, half the hit dice and a level of exhaustion", () => {
    const { run, of, refused } = party({ exhaustion: 2 });
    run("damage", { who: "Ysolde", amount: 60 });
    run("cast", { who: "Ysolde", level: 1 });
    expect(refused("heal", { who: "Ysolde", hitDice: 1 })).toContain("short rest");
    run("rest", { length: "short" });
    run("heal", { who: "Ysolde", hitDice: 8, dice: new Array(8).fill(1) });
    expect(of("Ysolde").hp).toBe(23);
    run("rest", { length: "long" });
    expect(of("Ysolde")).toMatchObject({ hp: 67, pools: { "hit dice": -2 }, exhaustion: 1 });
    expect(of("Ysolde").pools).toEqual({ "hit dice": -2 });
  });
  test("effects run out by rounds or by use, and a sheet's uses return with a long rest", () => {
    const { run, check: roll, of, refused } = party({ effects: ["reroll"] });
    run("turn", { order: ["Brann", "Ogre"] });
    run("effect", { who: "Ysolde", effect: "bless", rounds: 1 });
    run("effect", { who: "Ysolde", effect: "bardic-d6" });
    run("turn");
    expect(of("Ysolde").effects).toEqual(["bless", "bardic-d6"]);
    run("turn");
    roll("Ysolde", "STR", { use: ["reroll", "bardic-d6"] });
    expect(of("Ysolde").effects).toEqual([]);
    expect(refused("check", { who: "Ysolde", use: "reroll" })).toContain("used up");
    run("rest", { length: "long" });
    expect(roll("Ysolde", "STR", { use: "reroll" }).offers).toHaveLength(1);
  });
});

test("an option that could never answer the check is refused before the roll", () => {
  const { refused } = party();
  expect(refused("check", { who: "Brann", check: "wis save", use: "Ysolde:heroic-save" })).toContain("does not apply");
  expect(refused("check", { who: "Ysolde", check: "STR", use: "defy-death" })).toContain("does not apply");
});

test("a character who is down cannot spend, cast or attack, unless the GM calls for the roll", () => {
  const { run, check: roll, refused, seat } = party();
  run("damage", { who: "Ysolde", amount: 70 });
  expect(refused("spend", { who: "Ysolde", option: "legendary-action" })).toContain("cannot act");
  expect(refused("cast", { who: "Ysolde", level: 1 })).toContain("cannot act");
  expect(refused("check", { who: "Ysolde", check: "dagger" }, seat("Ysolde"))).toContain("cannot act");
  expect(roll("Ysolde", "dagger").notes).toEqual(["Ysolde is in no state to act"]);
});
