import { describe, expect, test } from "vitest";
import { markdownOf } from "../../src/game/views/markdown.ts";
import { viewFor } from "../../src/index.ts";
import { brann, corvin, ghoul, stored, table, textOf, wight, ysolde } from "../support/table.ts";

const LATE = { asking: "late" };

describe("the GM's last word", () => {
  test("undo refunds, stays in the log, and takes a check together with its answers", () => {
    const { game, run, check, answer, of, refused } = table("heroic-expanded", brann);
    check("Brann", "STR", { dc: 20, use: "inspiration", dice: [2, 3] }, LATE);
    answer(0);
    expect(of("Brann").inspiration).toBe(0);
    expect(textOf(run("undo"))).toBe("Undone: Brann · Strength");
    expect([of("Brann").inspiration, game.state.waiting, game.length]).toEqual([2, [], 5]);
    run("undo");
    expect(refused("undo")).toContain("nothing to undo");
  });
  test("an amendment keeps the dice, even those that a former one set aside", () => {
    const { check, amend } = table("heroic", brann);
    check("Brann", "con save", { dc: 20, adv: "help", with: "bless", dice: [4, 17, 2] });
    expect(amend({ dis: "rain" })).toMatchObject({ roll: 4, result: 11, outcome: "failure" });
    expect(amend({ adv: "rope", bonus: "cloak=1" })).toMatchObject({ roll: 17, result: 25, outcome: "success" });
  });
  test("an amendment refunds what is no longer needed, and works damage out again around later play", () => {
    const { game, run, check, amend, of } = table("heroic-expanded", brann, wight);
    check("Brann", "dawnblade", { vs: "Wight", use: "legendary-resolve", dice: [5, 15, 3] });
    const entry = game.length;
    run("damage", { who: "Wight", amount: 10, magical: true });
    expect([of("Brann").inspiration, of("Wight").hp]).toEqual([1, 27]);
    amend({ entry, bonus: 1 });
    expect([of("Brann").inspiration, of("Wight").hp]).toEqual([2, 27]);
    amend({ entry, outcome: "failure" });
    expect(of("Wight").hp).toBe(35);
  });
  describe("an amendment leaves what has happened since", () => {
    const ana = {
      ...ysolde,
      name: "Ana",
      hp: 40,
      destiny: "Hard Luck",
      weapons: [{ name: "club", damage: "4", durability: 3 }],
      proficient: [],
    };
    const ogre = { name: "Ogre", role: "monster", ac: 5, hp: 30, weapons: ["club +5 to hit 12 bludgeoning"] };
    const hit = { type: "check", who: "Ogre", check: "club", vs: "Ana", dice: [15] };
    const own = (fields) => ({ type: "check", who: "Ana", check: "club", vs: "Ogre", ...fields });
    const rules = { extends: "heroic-expanded", durability: { wear: 1 }, critical: { failure: ["attack"] } };
    const played = (commands) => {
      const game = table(rules, ana, ysolde, ogre);
      return {
        ...game,
        entry: commands.map((command) => game.game.run(command)).find(({ command }) => command.type === "check").seq,
      };
    };
    test.each([
      ["a charge regained", [own({ use: "inspiration", dice: [4, 15] }), { type: "inspire", who: "Ana" }]],
      [
        "a charge gained and spent",
        [
          { type: "set", who: "Ana", inspiration: 2 },
          own({ dice: [1] }),
          { type: "spend", who: "Ana", option: "legendary-action" },
        ],
      ],
      ["a rest", [hit, { type: "rest", length: "long" }]],
      ["healing from 0", [{ type: "set", who: "Ana", hp: 5 }, hit, { type: "heal", who: "Ana", amount: 10 }]],
      [
        "a resistance that ran out",
        [
          { type: "turn", who: "Ogre" },
          { ...hit, use: "Ysolde:heroic-save" },
          { type: "turn", who: "Ysolde" },
        ],
      ],
      ["a resistance gained", [own({ dice: [15] }), { type: "effect", who: "Ogre", effect: "petrified" }]],
      ["a repair", [own({ dice: [1] }), { type: "repair", who: "Ana", item: "club" }]],
    ])("as it was, when the outcome is the same: %s", (_, commands) => {
      const { game, amend, entry } = played(commands);
      const before = stored(game.state.characters);
      amend({ entry, bonus: 1 });
      expect(stored(game.state.characters)).toEqual(before);
    });
    test("but for what follows from a new outcome", () => {
      const { run, of, entry } = played([hit, { type: "damage", who: "Ana", amount: 30 }]);
      expect(textOf(run("amend", { entry, outcome: "failure" }))).toContain("Ana now has 10 of 40 hit points");
      expect(of("Ana").hp).toBe(10);
    });
    test("so an old scene's check does not replace the result that rides now", () => {
      const { run, check, amend } = table("five-hacks", corvin);
      check("Corvin", "STR", { dice: [3] });
      run("scene");
      check("Corvin", "STR", { dice: [15] });
      amend({ entry: 3, bonus: 1 });
      expect(check("Corvin", "STR").roll).toBe(15);
    });
  });
  test("an amendment can bring in an ally's charge, or say why not", () => {
    const { check, amend, of, refused } = table("heroic-expanded", { ...brann, inspiration: 0 }, ysolde);
    check("Brann", "STR", { dc: 15, dice: [5] });
    expect(refused("amend", { use: "legendary-resolve" })).toContain("Brann has 0");
    expect(amend({ use: "Ysolde:inspiration", dice: [18] }).outcome).toBe("success");
    expect(of("Ysolde").inspiration).toBe(4);
  });
  test("an overruled result is the one that rides", () => {
    const { check, amend } = table("five-hacks", corvin);
    check("Corvin", "STR", { dice: [1] });
    amend({ outcome: "success" });
    expect(check("Corvin", "STR")).toMatchObject({ rides: true, roll: 1, outcome: "success", critical: null });
  });
  test("new rules and a new sheet leave history, wounds and charges as they were", () => {
    const { game, run, check, of, refused } = table("heroic", brann, ysolde);
    check("Brann", "STR", { adv: ["a", "b"], dis: "c", use: [], dice: [2, 9] });
    const before = textOf(game.entries.at(-1));
    run("damage", { who: "Brann", amount: 4 });
    run("rules", { rules: { extends: "heroic", advantage: "cancel" } });
    run("edit", { who: "Brann", sheet: { ...brann, name: "Brann II", hp: 50 } });
    expect([textOf(game.entries[2]), of("Brann II").hp, of("Brann II").inspiration]).toEqual([before, 46, 2]);
    expect(refused("rules", { rules: { extends: "heroic", skills: { Stealth: null } } })).toContain(
      "Ysolde does not fit",
    );
  });
});

describe("requests and waiting offers", () => {
  const asked = () => {
    const game = table("heroic-expanded", brann, ysolde);
    return { ...game, request: game.run("request", { who: ["Brann", "Ysolde"], check: "STR", dc: 15 }).id };
  };
  test("a gift is paid for when it is used, and each player rolls once", () => {
    const { game, run, check, of, seat, refused, request } = asked();
    run("give", { who: "Ysolde", to: "Brann", request }, seat("Ysolde"));
    expect(of("Ysolde").inspiration).toBe(5);
    expect(check("Brann", undefined, { request, dice: [3, 18] }).mode).toBe("advantage");
    expect([of("Ysolde").inspiration, viewFor(game.state, "gm").requests[0].rows.map(({ answer }) => answer)]).toEqual([
      4,
      ["success", null],
    ]);
    expect(refused("check", { who: "Brann", request }, seat("Brann"))).toContain("already rolled");
  });
  test("an offer is asked, taken or skipped as its holder prefers", () => {
    const spent = (choice) => {
      const { run, check, of, asked: questions, request } = asked();
      run("prefer", { who: "Brann", offer: "legendary-resolve", choice });
      check("Brann", undefined, { request, dice: [2] }, LATE);
      return [questions().length, of("Brann").inspiration];
    };
    expect(["ask", "automatic", "never"].map(spent)).toEqual([
      [1, 2],
      [0, 1],
      [0, 2],
    ]);
  });
  test("a charge spent while an offer waits cannot be spent twice", () => {
    const { run, check, waiting, refused, request } = asked();
    check("Brann", undefined, { request, dice: [2] }, LATE);
    const { id, prompts } = waiting();
    expect(textOf(run("set", { who: "Brann", inspiration: 0 }))).toContain("FAILURE");
    expect(refused("answer", { waiting: id, take: prompts[0].key })).toContain("already been answered");
  });
  test("real dice are asked for one at a time, and can be forbidden", () => {
    const { run, check, waiting, seat, refused } = table(
      "heroic",
      { ...brann, weapons: [{ name: "maul", damage: "2d6" }], proficient: [] },
      wight,
    );
    const own = seat("Brann");
    check("Brann", "maul", { vs: "Wight", real: true, dice: [15] }, own);
    const typed = [3, 4].map((face) => [
      waiting().die.sides,
      run("answer", { waiting: waiting().id, at: waiting().at, face }, own),
    ]);
    expect([typed[0][0], textOf(typed[1][1])]).toEqual([6, expect.stringContaining("2d6+4 [3 4] = 11")]);
    run("settings", { typedDice: false });
    expect(refused("check", { who: "Brann", real: true }, own)).toContain("typed dice off");
  });
  test.each([
    { type: "undo" },
    { type: "scene" },
    { type: "amend", dc: 1 },
    { type: "check", who: "Brann", dc: 1 },
    { type: "check", who: "Brann", use: "Ysolde:inspiration" },
    { type: "heal", who: "Ysolde", amount: 1 },
  ])("a player cannot send %j", ({ type, ...fields }) => {
    const { refused, seat } = asked();
    expect(refused(type, fields, seat("Brann"))).toMatch(/^forbidden/);
  });
});

test("a command sent again with its id is carried out once", () => {
  const { run, of } = table("heroic", { ...ysolde, inspiration: 0 });
  for (let again = 0; again < 3; again++) run("inspire", { who: "Ysolde" }, { id: "one" });
  expect(of("Ysolde").inspiration).toBe(1);
});

test.each(["__proto__", "constructor", "a:b", "#x"])("%s is a name like any other", (name) => {
  const { run, check, of } = table("five-hacks", { name, hp: 5 }, ghoul);
  run("damage", { who: name, amount: 1 });
  check(name, "STR", { task: name, with: `${name}:guidance` });
  expect([of(name).hp, check(name, "DEX", { task: name }).rides]).toEqual([4, true]);
});

test("in Markdown, what users wrote stays text and the players' log has no secrets", () => {
  const { game, check } = table("heroic", { name: "[[x]] <b> #tag" }, wight);
  check("Wight", "Stealth", { secret: true });
  const [full, players] = ["gm", { character: "" }].map((seat) =>
    [...markdownOf("Log", () => game.entries, seat)].join(""),
  );
  expect(full).toContain("- \\[\\[x\\]\\] \\<b\\> \\#tag, Wight join the game.");
  expect([full.includes("Stealth"), players.includes("Stealth")]).toEqual([true, false]);
});

test("the Markdown log strikes out what was undone or amended", () => {
  const { game } = table("heroic", { name: "Pip" });
  game.run({ type: "check", who: "Pip", check: "stealth", dc: 10, dice: [4] });
  game.run({ type: "amend", outcome: "success" });
  game.run({ type: "roll", notation: "1d6", dice: [2] });
  game.run({ type: "undo" });
  const lines = [...markdownOf("Log", () => game.entries, "gm")].join("").split("\n");
  expect(lines.filter((line) => line.startsWith("- ~~"))).toEqual([
    expect.stringMatching(/Stealth.*FAILURE.*~~ \*\(told again below\)\*$/i),
    expect.stringMatching(/1d6.*~~ \*\(undone\)\*$/),
  ]);
});
