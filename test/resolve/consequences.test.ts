import { describe, expect, test } from "vitest";
import { check, checkOdds } from "../../src/index.ts";
import { table, textOf } from "../support/table.ts";

const ann = { name: "Ann", level: 5, ac: 12, hp: 44, proficient: ["athletics"], weapons: ["longsword"] };
const ogre = { name: "Ogre", role: "monster", ac: 11, hp: 100, weapons: ["club +5 to hit 30 bludgeoning"] };
const having = (...effects) => table("heroic", { ...ann, effects }, ogre);

describe("A13: an overruling plays what followed again", () => {
  test("a death save is counted again, and its 20 heals nothing", () => {
    const { game, run, check: roll, amend, of } = having();
    run("set", { who: "Ann", hp: 0 });
    roll("Ann", "death save", { dice: [5] });
    const entry = game.length;
    roll("Ann", "death save", { dice: [20] });
    amend({ outcome: "failure" });
    amend({ entry, outcome: "success" });
    expect(of("Ann")).toMatchObject({ hp: 0, deathSuccesses: 1, deathFailures: 1 });
  });
  test.each([
    ["a fall", { type: "damage", who: "Ann", amount: 20 }, 24],
    ["a lower maximum", { type: "set", who: "Ann", exhaustion: 4 }, 22],
  ])("a hit is taken back from before %s", (_, later, hp) => {
    const { game, check: roll, amend, of } = having();
    roll("Ogre", "club", { vs: "Ann", dice: [15] });
    game.run(later);
    amend({ outcome: "failure" });
    expect(of("Ann").hp).toBe(hp);
  });
  test("a check that had ridden is rolled with the faces that were typed for it", () => {
    const { run, check: roll } = table("five-hacks", { name: "Bo" });
    const { seq: entry } = run("check", { who: "Bo", check: "STR", dc: 8, dice: [12] });
    roll("Bo", "STR", { dc: 8, dice: [6] });
    expect(textOf(run("amend", { entry, dc: 20 }))).toMatch(/DC 8 {2}6 {2}FAILURE/);
  });
  test("a real die that was never given is not rolled", () => {
    const { run, seat } = having();
    const { seq: entry } = run("check", { who: "Ogre", check: "STR", dc: 8 });
    run("check", { who: "Ann", check: "STR", real: true }, seat("Ann"));
    run("remove", { who: "Ann" });
    expect(run("amend", { entry, bonus: 1 }).dice).toBeUndefined();
  });
  test("an interruption is paid for with the charges held when it was offered", () => {
    const { run, answer, press, of } = table(
      { extends: "heroic-expanded", options: { "sacrifice-shield": { action: "sacrifice-shield" } } },
      { ...ann, shield: { ac: 1 } },
      { name: "Bo", level: 5, hp: 50, inspiration: 1 },
      ogre,
    );
    const late = { asking: "late" };
    const { seq: entry } = run("check", { who: "Ogre", check: "club", vs: "Ann", dice: [15] }, late);
    run("inspire", { who: "Bo" });
    answer(undefined, late);
    press("Bo");
    expect(textOf(run("amend", { entry, bonus: 1 }, late))).not.toContain("stands");
    expect(of("Bo")).toMatchObject({ inspiration: 0, hp: 35 });
  });
  test("a command that could not then have been given stands, and the GM is told", () => {
    const { game, run, check: roll, seat, of } = table("heroic", { ...ann, hp: 9 }, ogre);
    roll("Ogre", "club", { vs: "Ann", dice: [2] });
    const entry = game.length;
    roll("Ann", "longsword", { vs: "Ogre", real: true, dice: [15] }, seat("Ann"));
    run("answer", { waiting: game.state.waiting[0].id, face: 4 });
    const amended = run("amend", { entry, outcome: "success" });
    expect([textOf(amended), of("Ann").hp]).toEqual([expect.stringContaining(`(entry ${entry + 1}) stands`), 0]);
    expect(textOf(amended, seat("Ann").seat)).not.toContain("stands");
  });
});

describe("A3: one working of damage and of AC", () => {
  test("the damage explained is the damage dealt", () => {
    const { check: roll, of } = having();
    const options = { vs: "Ogre", with: "Ogre:petrified", dice: [15, 15, 7] };
    expect([roll("Ann", "longsword", options).damage, of("Ogre").hp]).toEqual([3, 97]);
  });
  test("the AC shown is the AC attacked", () => {
    const ward = (name, dc) => ({ name, source: "ward", affects: "attacker", dc });
    const { check: roll, view } = having(ward("ring", 2), ward("robe", 5));
    expect([view().characters[0].summary.ac, roll("Ogre", "club", { vs: "Ann", dice: [2] }).dc]).toEqual([17, 17]);
  });
});

describe("A5: what has a price is an offer", () => {
  test("damage with uses is added only when it is named", () => {
    const { check: roll, refused } = having({ name: "smite", uses: 1, damage: "10 radiant" });
    const attack = { vs: "Ogre", dice: [15, 4] };
    expect([attack, { ...attack, use: "smite" }].map((each) => roll("Ann", "longsword", each).damage)).toEqual([4, 14]);
    expect(refused("check", { who: "Ann", check: "longsword", ...attack, use: "smite" })).toContain("used up smite");
  });
  test.each([
    ["takes the reaction", { reaction: true, resists: "all" }, [24, 34]],
    ["is a sheet's own action", { uses: 1, action: "sacrifice-shield" }, [24, 44]],
  ])("a defence that %s waits to be chosen", (_, written, hps) => {
    const left = (use) => {
      const { run, of } = table("heroic", { ...ann, shield: { ac: 2 }, effects: [{ name: "duck", ...written }] });
      run("damage", { who: "Ann", amount: "20 fire", use });
      return of("Ann").hp;
    };
    expect([[], ["duck"]].map(left)).toEqual(hps);
  });
  test("a resistance keeps to the check that its `when` names", () => {
    const { run, check: roll, of } = having({ name: "parry", when: { kind: "attack" }, resists: "all" });
    roll("Ogre", "club", { vs: "Ann", dice: [15] });
    run("damage", { who: "Ann", amount: 10 });
    expect(of("Ann").hp).toBe(19);
  });
  test("an offer pays its exhaustion and gives what it grants", () => {
    const { check: roll, of } = having({
      name: "strain",
      offer: "after-roll",
      bonus: 9,
      exhaustion: 1,
      grants: "bless",
    });
    roll("Ann", "Athletics", { dc: 15, use: "strain", dice: [5] });
    expect(of("Ann")).toMatchObject({ exhaustion: 1, effects: ["bless"] });
  });
  test("two features share a pool, which the party can hold and a rest refills", () => {
    const costing = (bonus) => ({ offer: "after-roll", bonus, cost: { favour: 1 } });
    const pools = { favour: { max: 2, party: true, refill: "short-rest" } };
    const rules = { extends: "heroic", pools, options: { nudge: costing(5), shove: costing(6) } };
    const { run, check: roll, refused } = table(rules, ann, { name: "Bo" });
    roll("Ann", "STR", { dc: 10, use: "nudge", dice: [5] });
    roll("Bo", "STR", { dc: 10, use: "shove", dice: [5] });
    expect(refused("check", { who: "Bo", check: "STR", dc: 10, use: "nudge" })).toContain("the party has 0");
    run("rest", { length: "short" });
    expect(roll("Bo", "STR", { dc: 10, use: "nudge", dice: [5] }).outcome).toBe("success");
  });
  test("a recharge is rolled as its owner's turn begins", () => {
    const { run } = having({ name: "surge", uses: 1, recharge: 5, does: [{ heal: "1" }] });
    run("spend", { who: "Ann", option: "surge" });
    expect([4, 5].map((face) => textOf(run("turn", { who: "Ann", dice: [face] })).includes("is ready"))).toEqual([
      false,
      true,
    ]);
  });
});

test("a proficiency of 0 is not a missing one", () => {
  const as = { ...ann, effects: [{ name: "rusty", proficiency: 0 }] };
  expect(check({ as, check: "Athletics", dice: [10] }).result).toBe(10);
});

test("A8: triggers that set each other off stop, and the GM is told", () => {
  const { run, of } = having({ name: "bleeding", on: "damaged", when: { if: "@hp > 0" }, does: [{ damage: "1" }] });
  expect([textOf(run("damage", { who: "Ann", amount: 1 })), of("Ann").hp]).toEqual([
    expect.stringContaining("stopped after 5"),
    38,
  ]);
});

test("A8: damage from an action or a trigger comes from its holder", () => {
  const thorns = { name: "thorns", on: "damaged", does: [{ damage: "1", to: "other" }] };
  const zap = { name: "zap", does: [{ damage: "3", to: "other" }] };
  const { run, of } = table("heroic", { ...ann, effects: [zap] }, { ...ogre, effects: [thorns] });
  run("spend", { who: "Ann", option: "zap", others: "Ogre" });
  expect([of("Ann").hp, of("Ogre").hp]).toEqual([43, 97]);
});

test("A15: giving someone what they are immune to says so", () => {
  const { run, refused } = table("heroic", { ...ann, immune: ["poisoned"] });
  expect(refused("effect", { who: "Ann", effect: "poisoned" })).toContain("Ann is immune to poisoned");
  expect(textOf(run("check", { who: "Ann", check: "STR", with: "poisoned" }))).toContain("Ann is immune to poisoned");
});

test("F4: with no task named, another DC is another action", () => {
  const { check: roll } = table("five-hacks", { name: "Bo" });
  roll("Bo", "STR", { dice: [17] });
  expect([roll("Bo", "STR").rides, roll("Bo", "STR", { dc: 20, dice: [5] }).outcome]).toEqual([true, "failure"]);
});

describe("nothing is silent", () => {
  test("an operation's exhaustion asks before it kills", () => {
    const { run, refused } = having({ name: "burn", does: [{ exhaustion: 1 }] });
    run("set", { who: "Ann", exhaustion: 5 });
    expect(refused("spend", { who: "Ann", option: "burn" })).toMatch(/^confirm/);
  });
  test("an action reaches everyone that it is for, and takes nothing that it has no use for", () => {
    const zap = { name: "zap", does: [{ damage: "5", to: "other" }] };
    const { run, of, refused } = table("heroic", { ...ann, effects: [zap] }, ogre, { name: "Bo", hp: 9 });
    run("spend", { who: "Ann", option: "zap", others: ["Ogre", "Bo"] });
    expect([of("Ogre").hp, of("Bo").hp]).toEqual([95, 4]);
    expect(refused("spend", { who: "Ann", option: "zap", others: "Bo", level: 2 })).toContain("no spell level");
  });
  test.each(["turn-start", "turn-end"])("an offer at %s can be bought straight afterwards", (offer) => {
    const { run, of, refused } = having({ name: "breathe", offer, does: [{ heal: "3" }] });
    run("damage", { who: "Ann", amount: 5 });
    run("turn", { order: ["Ann", "Ogre"] });
    if (offer === "turn-end") run("turn");
    run("spend", { who: "Ann", option: "breathe" });
    expect([of("Ann").hp, refused("spend", { who: "Ann", option: "breathe" })]).toEqual([
      42,
      expect.stringMatching(/^offer/),
    ]);
  });
  test("a fall when Unstoppable ends is told, and so is damage that the GM has to move", () => {
    const hero = { ...ann, level: 13, inspiration: 5 };
    const { run } = table("heroic-expanded", hero, { ...hero, name: "Bo" });
    const save = run("check", { who: "Ann", check: "dex save", dc: 30, use: "Bo:heroic-save" });
    run("spend", { who: "Ann", option: "unstoppable" });
    run("damage", { who: "Ann", amount: 50 });
    expect(textOf(save) + textOf(run("scene"))).toMatch(/the GM's to deal.*Ann falls/s);
  });
  test("an automatic hit deals its damage", () => {
    const { check: roll, of } = having();
    expect([roll("Ann", "longsword", { vs: "Ogre", dc: "automatic", dice: [6] }).damage, of("Ogre").hp]).toEqual([
      6, 94,
    ]);
    expect(checkOdds({ as: ann, vs: ogre, check: "longsword", dc: "automatic" }).damage).toBe("9/2");
  });
  test("an amendment says whose turn it now is, and that it replaces an overruling", () => {
    const { run, check: roll } = having();
    roll("Ann", "initiative", { dice: [10] });
    roll("Ogre", "initiative", { dice: [5] });
    run("turn");
    expect(textOf(run("amend", { bonus: 20 }))).toContain("Round 1: Ogre's turn");
    roll("Ann", "STR", { dc: 15, dice: [3] });
    run("amend", { outcome: "success" });
    expect(textOf(run("amend", { bonus: 1 }))).toContain("in place of the earlier overruling");
  });
});

test("F4: a secret result that is revealed does not ride beside the open one", () => {
  const { run, check: roll, view } = table("five-hacks", { name: "Bo" });
  roll("Bo", "STR", { task: "wall", secret: true, dice: [3] });
  roll("Bo", "STR", { task: "wall", dice: [16] });
  run("reveal");
  expect(view().rides).toMatchObject([{ outcome: "success" }]);
});
