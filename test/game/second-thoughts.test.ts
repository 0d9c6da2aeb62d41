import { describe, expect, test } from "vitest";
import { table, textOf } from "../support/table.ts";

const LATE = { asking: "late" };
const oren = { name: "Oren", level: 9, hp: 30, ac: 12, inspiration: 4, weapons: ["axe 1d8 slashing"] };
const knight = { name: "Knight", role: "monster", ac: 17, hp: 37, checks: { athletics: 0 } };
const mira = {
  name: "Mira",
  class: "wizard",
  level: 5,
  hp: 30,
  abilities: { int: 18 },
  slots: [4, 3, 2],
  spells: ["fireball"],
};

describe("an overruling", () => {
  test.each([undefined, "turn", "scene"])(
    "settles the check's question, and its dice are the damage's (after %s)",
    (between) => {
      const { run, of, view } = table("heroic-expanded", oren, knight);
      run("check", { who: "Oren", check: "axe", vs: "Knight", dice: [2] }, LATE);
      if (between) run(between, {}, LATE);
      run("amend", { outcome: "success", dice: [5] }, LATE);
      expect([view().waiting, of("Knight").hp, of("Oren").inspiration]).toEqual([[], 32, 4]);
    },
  );

  test("that agrees with the dice says so", () => {
    const { run, check } = table("heroic", oren);
    check("Oren", "STR", { dc: 5, dice: [15] });
    expect(textOf(run("amend", { outcome: "success" }))).toContain("The amendment changes nothing.");
  });
});

test("a death save that waits ends with the dying, and never counts against the next fall", () => {
  const { run, of, view } = table("heroic-expanded", oren);
  run("damage", { who: "Oren", amount: 30 });
  run("check", { who: "Oren", check: "death save", dice: [1] }, LATE);
  expect(textOf(run("heal", { who: "Oren", amount: 5 }, LATE))).toContain("does not count");
  run("damage", { who: "Oren", amount: 5 });
  expect([view().waiting, of("Oren").deathFailures]).toEqual([[], 0]);
});

test("in an order given by hand, the first to roll initiative keeps their place", () => {
  const { run, check, game, idOf } = table("heroic", oren, mira, knight);
  run("turn", { order: ["Oren", "Mira", "Knight"] });
  check("Mira", "initiative", { dice: [19] });
  expect(game.state.order).toEqual(["Oren", "Mira", "Knight"].map(idOf));
});

describe("cancelling a roll", () => {
  const begun = () => {
    const played = table("heroic", oren, mira, knight);
    played.run("act", { who: "Mira", action: "fireball", vs: "Knight", real: true }, played.seat("Mira"));
    return {
      ...played,
      cancel: { waiting: played.waiting().id },
      slots: () => played.view("Mira").characters[1].summary.slots[2].left,
    };
  };

  test("refunds it, keeps what others did since, and can be undone", () => {
    const { run, seat, cancel, slots, of, view } = begun();
    run("damage", { who: "Oren", amount: 4 });
    expect(slots()).toBe(1);
    expect(textOf(run("cancel", cancel, seat("Mira")))).toContain("Undone: Mira casts Fireball");
    expect([slots(), of("Oren").hp, view().waiting]).toEqual([2, 26, []]);
    run("undo");
    expect([slots(), view().waiting.length]).toEqual([1, 1]);
  });

  test("is only for its maker, and only before any die is in", () => {
    const { run, refused, seat, cancel, waiting } = begun();
    expect(refused("cancel", cancel, seat("Oren"))).toContain("forbidden:");
    run("answer", { ...cancel, face: 1 }, seat("Mira"));
    expect([waiting().cancellable, waiting().die.entered]).toEqual([false, [1]]);
    expect(refused("cancel", cancel, seat("Mira"))).toContain("A die has been rolled");
  });

  test("stays so when an earlier check is amended", () => {
    const { run, check, seat, waiting, view } = table("heroic", oren, mira, knight);
    check("Oren", "STR", { dc: 10, dice: [3] });
    run("check", { who: "Mira", check: "INT", real: true }, seat("Mira"));
    run("cancel", { waiting: waiting().id }, seat("Mira"));
    expect(textOf(run("amend", { outcome: "success" }))).toContain("Oren · Strength");
    expect(view().waiting).toEqual([]);
  });
});

test("the GM is asked for everyone's real dice by name, and a player only for their own", () => {
  const { run, refused, seat, waiting } = table("heroic", oren, knight);
  run("check", { who: "Oren", check: "athletics", vs: "Knight", contest: true, real: "all" });
  const holders = [12, 3].map((face) => {
    const { id, die } = waiting();
    run("answer", { waiting: id, face });
    return die.holder;
  });
  expect(holders).toEqual(["Knight", "Oren"]);
  expect(refused("check", { who: "Oren", check: "STR", real: "all" }, seat("Oren"))).toContain("only their own");
});

test("what a player adds to a save that is asked for is marked, and outlasts an amendment", () => {
  const { run, seat, waiting, of } = table("heroic", oren);
  run("act", { save: "dex", dc: 15, damage: "9", vs: "Oren" }, LATE);
  const answer = { waiting: waiting().id };
  run("answer", { ...answer, take: "roll", dis: true, real: true }, seat("Oren"));
  run("answer", { ...answer, face: 18 }, seat("Oren"));
  expect(textOf(run("answer", { ...answer, face: 4 }, seat("Oren")))).toMatch(/FAILURE.*claimed/);
  expect(textOf(run("amend", { bonus: "rope=11" }, LATE))).toContain("~18~");
  expect(of("Oren").hp).toBe(30);
});

test("a charge that was offered can be taken back by its giver alone", () => {
  const { run, refused, seat, view, check } = table("heroic", oren, mira);
  run("give", { who: "Oren", to: "Mira" }, seat("Oren"));
  const [{ id: gift }] = view("Oren").gifts;
  expect([view("Mira").gifts, refused("take-back", { who: "Mira", gift }, seat("Mira"))]).toEqual([
    [],
    expect.stringContaining("no longer"),
  ]);
  run("take-back", { who: "Oren", gift }, seat("Oren"));
  expect(check("Mira", "INT", { dice: [4] }).mode).toBe("normal");
});

test.each([
  ["usual", 0.5, ["inspiration"]],
  ["automatic", 0.75, []],
  ["never", 0.5, []],
])("a request's odds and buttons follow the preference %s", (choice, chance, offers) => {
  const { run, view } = table("heroic", oren);
  run("prefer", { who: "Oren", offer: "inspiration", choice });
  run("request", { who: "Oren", check: "STR", dc: 11 });
  const [{ mine }] = view("Oren").requests;
  expect([mine.chance, mine.offers.map(({ name }) => name)]).toEqual([chance, offers]);
  run("scene");
  expect(view().requests).toEqual([]);
});

test("a player's attack stands as it was rolled, though an amendment has since felled them", () => {
  const { run, seat, waiting, of } = table(
    "heroic",
    { ...oren, hp: 5, inspiration: 0 },
    { ...knight, weapons: ["lance +5 to hit 9 piercing"] },
  );
  const missed = run("check", { who: "Knight", check: "lance", vs: "Oren", dice: [2] });
  run("check", { who: "Oren", check: "axe", vs: "Knight", real: true, dice: [18] }, seat("Oren"));
  run("answer", { waiting: waiting().id, face: 5 }, seat("Oren"));
  const told = textOf(run("amend", { entry: missed.seq, outcome: "success" }, { ...LATE, seed: 1 }));
  expect([told.includes("stands"), told.includes("prone"), of("Oren").hp, of("Knight").hp]).toEqual([
    true,
    false,
    0,
    32,
  ]);
});

test("a result that binds the party outlasts whoever rolled it", () => {
  const { run, check } = table({ extends: "five-hacks", ride: { binds: "party" } }, { name: "Odi" }, { name: "Hask" });
  check("Odi", "STR", { task: "door", dice: [2] });
  run("remove", { who: "Odi" });
  expect(check("Hask", "STR", { task: "door" })).toMatchObject({ rides: true, outcome: "failure" });
});

test("a death save that was never rolled is rolled as the next one falls due", () => {
  const { run, game, view } = table("heroic", { ...oren, inspiration: 0 }, knight);
  run("damage", { who: "Oren", amount: 30 });
  run("turn", { order: ["Oren", "Knight"] }, LATE);
  run("turn", {}, LATE);
  run("turn", { dice: [5] }, LATE);
  expect([Object.values(game.state.characters)[0].deathFailures, view().requests.length]).toEqual([1, 1]);
});

test("a question about a shield goes with the shield", () => {
  const { run, of, view } = table("five-hacks", { name: "Hask", hp: 20, ac: 12, shield: { ac: 2 } });
  run("damage", { who: "Hask", amount: 5 }, LATE);
  run("edit", { who: "Hask", sheet: { name: "Hask", hp: 20, ac: 12 } }, LATE);
  expect([view().waiting, of("Hask").hp]).toEqual([[], 15]);
});

test("a listed spell says which options would let it be cast, and they do", () => {
  const { run, view, seat, of } = table(
    "heroic-expanded",
    { ...mira, level: 13, slots: [0, 0, 1], inspiration: 5 },
    { ...knight, hp: 500 },
  );
  run("turn", { order: ["Mira", "Knight"] });
  const cast = () => {
    const { waivers, obstacle, levels } = view("Mira").me.actions.find(({ name }) => name === "Fireball");
    if (!obstacle)
      run("act", { who: "Mira", action: "fireball", vs: "Knight", use: waivers, level: levels[0].level }, seat("Mira"));
    return obstacle ? "no" : waivers;
  };
  expect([cast(), cast(), cast(), of("Mira").inspiration]).toEqual([[], ["cast-without-slots", "rapid-cast"], "no", 1]);
});

test("a blow that fells someone after their turn has begun still costs them a death save, and their attack", () => {
  const orc = { name: "Orc", role: "monster", ac: 13, hp: 30, weapons: ["axe +5 to hit 1d12+3 slashing"] };
  const { run, view, refused, seat } = table("heroic-expanded", oren, { ...oren, name: "Bob" }, orc);
  run("turn", { order: ["Orc", "Oren", "Bob"] }, LATE);
  run("set", { who: "Oren", hp: 5 });
  run("prefer", { who: "Bob", offer: "heroic-save", choice: "ask" });
  run("check", { who: "Orc", check: "axe", vs: "Oren", dice: [15, 5] }, LATE);
  run("turn", {}, LATE);
  expect(view().requests).toEqual([]);
  expect(refused("check", { who: "Oren", check: "axe", vs: "Orc" }, { ...LATE, ...seat("Oren") })).toContain(
    "a blow to answer",
  );
  run("move-on", {}, LATE);
  expect(view().requests.map(({ title }) => title)).toEqual(["death save"]);
});

test("the GM's amendment can use a charge that has since been spent, and says what then stands", () => {
  const { run, check } = table("heroic-expanded", { ...oren, inspiration: 3 });
  check("Oren", "STR", { dc: 15, dice: [2] });
  run("spend", { who: "Oren", option: "legendary-action" });
  expect(textOf(run("amend", { use: ["legendary-resolve"], dice: [19] }))).toMatch(/SUCCESS.*stands/s);
});

test("a secret attack whose dice were typed one by one has its consequences once it is revealed", () => {
  const { run, waiting, of, refused } = table("heroic", oren, knight);
  run("check", { who: "Oren", check: "axe", vs: "Knight", secret: true, real: "all" }, LATE);
  run("answer", { waiting: waiting().id, face: 19 }, LATE);
  expect(refused("reveal", {}, LATE)).toContain("still waiting");
  run("answer", { waiting: waiting().id, face: 5 }, LATE);
  run("reveal", {}, LATE);
  expect(of("Knight").hp).toBe(32);
});
