import { expect, test } from "vitest";
import { check, checkOdds } from "../../src/index.ts";
import { corvin, ghoul, odile, refusal, table } from "../support/table.ts";

const RULES = "five-hacks";
const as = (sheet, name, dice, options) => check({ rules: RULES, as: sheet, check: name, dice, ...options });
const bonusOf = (sheet, name, options) => as(sheet, name, [10], options).result - 10;
const armoured = { ...corvin, armor: { name: "mail", ac: 4, durability: 2 }, shield: { ac: 1 } };

test("F1 a check succeeds at or above the DC", () => {
  expect([12, 13].map((face) => as(corvin, "STR", [face], { dc: 15 }).outcome)).toEqual(["failure", "success"]);
});

test("F2 a player rolls for their own character, and the GM for everyone else", () => {
  const { check: roll, refused, seat } = table(RULES, corvin, odile, ghoul);
  for (const who of ["Odile", "Ghoul"])
    expect(refused("check", { who, check: "STR" }, seat("Corvin"))).toContain("forbidden");
  expect([roll("Corvin", "STR", {}, seat("Corvin")).actor, roll("Ghoul", "strong").actor]).toEqual(["Corvin", "Ghoul"]);
});

test("F3 any advantage and any disadvantage cancel", () => {
  expect(as(odile, "STR", [4], { adv: ["a", "b"], dis: "c" }).mode).toBe("normal");
  expect([as(odile, "STR", [4, 9], { adv: "a" }).roll, as(odile, "STR", [4, 9], { dis: "a" }).roll]).toEqual([9, 4]);
});

test("F4 a result rides for a character and a task, whatever the ability or DC, until the GM lifts it", () => {
  const { run, check: roll } = table(RULES, corvin, odile);
  const vault = { task: "Open the vault" };
  roll("Corvin", "STR", { ...vault, dice: [3] });
  roll("Corvin", "DEX", { dice: [4] });
  expect(roll("Corvin", "WIS", { task: "open the vault", dc: 5 })).toMatchObject({
    rides: true,
    roll: 3,
    result: 5,
    dc: 11,
    outcome: "failure",
  });
  expect([roll("Odile", "STR", vault).rides, roll("Corvin", "STR").rides]).toEqual([false, false]);
  run("lift", vault);
  expect([roll("Corvin", "STR", vault).rides, roll("Corvin", "Dexterity").rides]).toEqual([false, true]);
  run("scene");
  expect(roll("Corvin", "DEX").rides).toBe(false);
});

test("F4 attacks and saves never ride, and a house rule can bind the party", () => {
  const { check: roll } = table({ extends: RULES, ride: { binds: "party" } }, corvin, odile);
  expect(["mace", "mace", "dex save", "dex save"].map((name) => roll("Corvin", name, { dice: [5] }).rides)).toEqual([
    false,
    false,
    false,
    false,
  ]);
  roll("Corvin", "STR");
  expect(roll("Odile", "STR").rides).toBe(true);
});

test("F5 with no DC named it is 11", () => {
  expect(as(odile, "STR").dc).toBe(11);
});

test("F6 the GM's DC runs from 5 to 20, but a worked-out one has no limit", () => {
  expect([4, 5, 20, 21].map((dc) => refusal(() => as(odile, "STR", [], { dc })).startsWith("rule"))).toEqual([
    true,
    false,
    false,
    true,
  ]);
  expect(as(odile, "staff", [], { vs: { ...ghoul, ac: 25 } }).dc).toBe(25);
});

test("F7 an opposed tie goes to the actor; the actor's 20 or 1 decides first, then the opponent's", () => {
  const outcome = (dice) => as(corvin, "STR", dice, { vs: ghoul, opposed: "strong" }).outcome;
  expect(
    [
      [8, 13],
      [8, 12],
      [20, 20],
      [1, 1],
      [1, 2],
    ].map(outcome),
  ).toEqual(["success", "failure", "success", "failure", "success"]);
  expect(as(corvin, "WIS", [20, 19], { vs: ghoul, opposed: "weak" }).outcome).toBe("failure");
});

test("F8 an impossible or simple task has an outcome, but no roll or result", () => {
  expect(["impossible", "automatic"].map((dc) => as(odile, "STR", [], { dc }))).toMatchObject([
    { roll: null, result: null, outcome: "failure", d20s: [] },
    { roll: null, result: null, outcome: "success", d20s: [] },
  ]);
  expect(checkOdds({ rules: RULES, dc: "automatic" }).success).toBe("1/1");
});

test("F9 a kept 20 succeeds and a kept 1 fails, on every kind of check", () => {
  for (const name of ["STR", "dex save", "staff"]) {
    expect(as(odile, name, [20], { bonus: -30 })).toMatchObject({ outcome: "success", critical: "success" });
    expect(as(odile, name, [1], { bonus: 30 })).toMatchObject({ outcome: "failure", critical: "failure" });
  }
  expect(as(odile, "STR", [1, 15], { adv: true }).critical).toBeNull();
});

test("F10 an ability or a field gives proficiency once, and of one source the farthest from zero counts", () => {
  expect(["lore (INT)", "INT", "lore (WIS)", "WIS", "haggling (CHA)"].map((name) => bonusOf(odile, name))).toEqual([
    5, 5, 3, 1, 0,
  ]);
  expect(bonusOf(odile, "CHA", { bonus: ["curse=2", "curse=-3"] })).toBe(-3);
  expect(as(odile, "CHA", [10], { bonus: ["aid=1d4", "aid=3"] }).dropped).toEqual([{ source: "aid", value: "1d4" }]);
  expect(refusal(() => as(corvin, "tactcs (INT)"))).toContain('Did you mean "tactics"?');
  expect(refusal(() => as(corvin, "tactics"))).toContain("needs an ability");
});

test("F11 a save is an ordinary check", () => {
  expect(as(odile, "dex save", [3, 15], { adv: true })).toMatchObject({ result: 19, dc: 11 });
});

test("F12 a magic attack adds proficiency, and INT for a Scholar or WIS for a Zealot", () => {
  expect([bonusOf(odile, "magic attack"), bonusOf(corvin, "magic attack")]).toEqual([5, 6]);
});

test("F13 a magic attack must exceed the defence, and a 20 still succeeds", () => {
  expect([9, 10].map((face) => as(odile, "magic attack", [face], { vs: ghoul }).outcome)).toEqual([
    "failure",
    "success",
  ]);
  expect(as(odile, "magic attack", [20], { vs: { ...ghoul, resistance: 40 } }).outcome).toBe("success");
});

test("F14 Resistance is 10 plus a monster's modifier, or as its stat block says", () => {
  expect(
    ["weak", "normal", "strong", 13].map(
      (resistance) => as(odile, "magic attack", [], { vs: { ...ghoul, resistance }, defend: "dex" }).dc,
    ),
  ).toEqual([10, 14, 17, 13]);
});

test("F15 anyone with a class defends with an ability that the GM is asked for", () => {
  expect(["dex", "wisdom"].map((defend) => as(corvin, "magic attack", [], { vs: odile, defend }).dc)).toEqual([14, 11]);
  expect(refusal(() => as(corvin, "magic attack", [], { vs: odile }))).toContain("The GM picks");
  const { check: roll, seat, asked, answer } = table(RULES, corvin, { ...odile, role: "npc" });
  roll("Corvin", "magic attack", { vs: "Odile" }, seat("Corvin"));
  expect(asked()[1]).toBe("Dexterity");
  expect(answer(1).dc).toBe(14);
});

test("F16 a fumble wears the weapon down, until it is destroyed for good", () => {
  const { run, check: roll, of, refused } = table(RULES, corvin, ghoul);
  const fumble = (name = "mace") => roll("Corvin", name, { vs: "Ghoul", dice: [1] });
  fumble("magic attack");
  fumble();
  fumble();
  run("rest", { length: "long" });
  expect(of("Corvin").wear).toEqual({ "weapon mace": 2 });
  run("repair", { who: "Corvin", item: "mace", points: 1 });
  fumble();
  fumble();
  expect(refused("check", { who: "Corvin", check: "mace" })).toContain("destroyed");
  expect(refused("repair", { who: "Corvin", item: "mace" })).toContain("cannot be repaired");
});

test("F16 an enemy's critical wears a PC's armour, but not a magic attack's and not a henchman's", () => {
  const { check: roll, of } = table(RULES, armoured, { ...armoured, name: "Hench", role: "henchman" }, ghoul);
  roll("Ghoul", "magic attack (strong)", { vs: "Corvin", defend: "dex", dice: [20] });
  roll("Ghoul", "strong", { vs: "Hench", dice: [20] });
  roll("Ghoul", "strong", { vs: "Corvin", dice: [19] });
  expect([of("Corvin").wear, of("Hench").wear]).toEqual([{}, {}]);
  expect([1, 2, 3].map(() => roll("Ghoul", "strong", { vs: "Corvin", dice: [20] }).dc)).toEqual([15, 15, 11]);
});

test("F16 a shield can be sacrificed to stop one hit", () => {
  const { check: roll, of, asked, answer } = table(RULES, armoured, odile);
  const hit = () => roll("Odile", "staff", { vs: "Corvin", dice: [19, 6] }, { asking: "all" });
  hit();
  answer(0);
  expect(of("Corvin").hp).toBe(31);
  expect([hit().dc, asked(), of("Corvin").hp]).toEqual([14, [], 26]);
});

test("F17 a weapon must be listed to be proficient, and a critical adds no damage", () => {
  expect([bonusOf(corvin, "mace"), bonusOf({ ...corvin, proficient: ["str"] }, "mace")]).toEqual([5, 2]);
  expect(as(corvin, "mace", [20, 5], { vs: ghoul }).damage).toBe(7);
});

test("F17 a monster's modifiers come from its hit dice, up to their caps, and the GM says which", () => {
  const tiers = (extra) => ["weak", "normal", "strong"].map((tier) => bonusOf({ ...ghoul, ...extra }, tier));
  expect([tiers({ hd: 1 }), tiers({}), tiers({ hd: 30 }), tiers({ strong: 1 })]).toEqual([
    [-2, 2, 3],
    [0, 4, 7],
    [8, 10, 12],
    [0, 4, 1],
  ]);
  expect(refusal(() => as(ghoul, "STR"))).toContain("Say which");
});

test("initiative has no DC and never rides, and a monster adds its Normal modifier", () => {
  const { check: roll } = table(RULES, ghoul);
  expect([5, 9].map((face) => roll("Ghoul", "initiative", { dice: [face] }))).toMatchObject([
    { result: 9, outcome: null },
    { result: 13 },
  ]);
});
