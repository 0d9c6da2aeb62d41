import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { attempt } from "../../src/base/error.ts";
import { writeRules } from "../../src/import/rules.ts";
import { check, checkOdds, compareRules, explain, Game, plain, readRules, rulesInWords } from "../../src/index.ts";
import { rulesOf } from "../../src/rules/extend.ts";
import { RULESET_IDS } from "../../src/rules/house-rules.ts";
import { STOCK_RULE_IDS } from "../../src/rules/rulesets/house.ts";
import { run, scratch } from "../support/command.ts";
import { refusal, stored, table, textOf } from "../support/table.ts";

const LATE = { asking: "late" };
const ANN = {
  ...{ name: "Ann", level: 5, ac: 15, hp: 30, abilities: { str: 16, dex: 12 }, weapons: ["longsword"] },
  ...{ proficient: ["athletics", "longsword"], expertise: ["stealth"] },
};
const BO = { name: "Bo", level: 5, ac: 12, hp: 30 };
const OGRE = {
  name: "Ogre",
  role: "monster",
  ac: 14,
  hp: 100,
  abilities: { str: 19 },
  weapons: ["club +4 to hit 1d8+2 bludgeoning"],
};
const SWING = { check: "longsword", as: ANN, vs: OGRE };
const CLIMB = { check: "athletics", as: ANN };

test.each([
  ["max-criticals", SWING, [20, 3], { damage: 14 }],
  ["doubled-criticals", SWING, [20, 3], { damage: 12 }],
  ["confirmed-criticals", SWING, [20, 7, 3], { outcome: "success", critical: null, damage: 6 }],
  [
    "confirmed-criticals, max-criticals",
    { ...SWING, adv: true },
    [20, 1, 2, 8, 3],
    { critical: "success", damage: 14 },
  ],
  ["confirmed-criticals, ten-over", SWING, [19, 2, 3], { degree: "success", damage: 6 }],
  [
    "fumbles",
    { ...SWING, bonus: 20 },
    [1, 3],
    { outcome: "failure", notes: [expect.stringContaining("from your hand")] },
  ],
  ["degrees", { ...CLIMB, dc: 15 }, [7], { margin: -2, degree: "success at a cost", outcome: "success" }],
  ["degrees", SWING, [7], { margin: -1, degree: null, outcome: "failure" }],
  ["ten-over", SWING, [18, 1, 2], { degree: "critical success", damage: 6 }],
  ["ten-over", { ...SWING, dc: 30 }, [20, 1], { degree: "success", critical: null, damage: 4 }],
  ["2d10", { ...CLIMB, dis: true, with: "luck" }, [1, 1, 4, 5, 2, 1], { roll: 3 }],
  ["3d6", { ...SWING, with: "improved-critical" }, [6, 6, 5, 1, 1], { roll: 17, critical: "success" }],
  ["roll-under", { ...CLIMB, with: "guidance", dc: 5 }, [16], { outcome: "success", result: 16, dc: 16, margin: 0 }],
  ["roll-under", { ...CLIMB, vs: OGRE, opposed: "athletics" }, [12, 10], { outcome: "failure", margin: -1 }],
  ["roll-under", { ...CLIMB, check: "initiative" }, [10], { result: 11 }],
  ["dice-chain", { ...SWING, adv: ["a", "b", "c"] }, [20, 1], { critical: null, damage: 4 }],
  ["dice-chain", { ...SWING, dis: true }, [16, 1, 1], { critical: "success" }],
  ["boons-and-banes", { dis: ["a", "b"] }, [10, 2, 5], { result: 5 }],
  ["extra-advantage", { dis: ["a", "b"] }, [10, 12], { result: 8 }],
  ["proficiency-dice", { ...CLIMB, check: "stealth" }, [10, 6, 5], { result: 22 }],
  ["expertise-dice", { ...CLIMB, check: "stealth" }, [10, 4], { result: 18 }],
  [
    "expertise-dice",
    { ...CLIMB, check: "stealth", with: "expertise-die", bonus: "boots=expertise die" },
    [10, 8],
    { result: 22 },
  ],
  ["flanking", { ...SWING, use: "flanking" }, [6, 1], { result: 14 }],
  ["hero-points", { ...CLIMB, dc: 20, use: "hero-points" }, [10, 4], { result: 20 }],
  [
    "shared-inspiration",
    { ...CLIMB, allies: [{ ...BO, inspiration: 1 }], use: "inspiration" },
    [1, 2],
    { mode: "advantage" },
  ],
])("%s: case %#", (stock, options, dice, expected) => {
  expect(check({ ...options, rules: `heroic, ${stock}`, dice })).toMatchObject(expected);
});

test("every stock rule goes with every ruleset that it could act in", () => {
  const refused = RULESET_IDS.flatMap((id) => STOCK_RULE_IDS.map((stock) => `${id},${stock}`)).filter(
    (names) => attempt(() => rulesInWords(names)) instanceof Error,
  );
  expect(refused).toEqual(["five-hacks,secret-death-saves"]);
});

test("only these pairs contradict each other, and the refusal names both", () => {
  const pairs = STOCK_RULE_IDS.flatMap((first, place) =>
    STOCK_RULE_IDS.slice(place + 1).map((second) => [first, second]),
  );
  const clashes = pairs.filter(([a, b]) =>
    refusal(() => rulesOf(`heroic,${a},${b}`)).includes(`${a} and ${b} contradict`),
  );
  expect(clashes.map((pair) => pair.join(" "))).toEqual([
    "max-criticals doubled-criticals",
    "degrees ten-over",
    "2d10 3d6",
    "2d10 dice-chain",
    "3d6 dice-chain",
    "roll-under dice-chain",
    "roll-under boons-and-banes",
    "roll-under extra-advantage",
    "dice-chain boons-and-banes",
    "dice-chain extra-advantage",
    "boons-and-banes extra-advantage",
    "proficiency-dice expertise-dice",
  ]);
});

test.each(STOCK_RULE_IDS)("what rules prints for %s is that rule, as a GM would write it", async (id) => {
  const { stdout } = await run(["rules", id]);
  expect(readRules(`extends: heroic\n${stdout}`)).toEqual(rulesOf(`heroic,${id}`));
});

describe("in a game", () => {
  const under = (stock, ...sheets) => table(`srd-2014,${stock}`, ...(sheets.length > 0 ? sheets : [ANN, BO, OGRE]));

  test("a check that waits under other dice, degrees and a ladder is stored and goes on", () => {
    const { run: play, game } = under("2d10,degrees,boons-and-banes,hero-points");
    play("check", { who: "Ann", check: "athletics", dc: 15, adv: true, dice: [5, 5, 1] }, { asking: "all" });
    const again = new Game(stored(game.entries));
    const [{ id, need }] = again.state.waiting;
    expect(need.questions[0]).toMatchObject({ aim: "strong success", odds: [0, 2 / 3] });
    expect(textOf(again.run({ type: "answer", waiting: id }))).toContain("2d10 (typed)  ");
  });

  test("real dice are asked for one at a time, with their own sides", () => {
    const { run: play, seat, view } = under("3d6");
    play("request", { who: ["Ann"], check: "athletics", dc: 15 });
    expect(view("Ann").requests[0].mine.d20).toBe(false);
    play("check", { who: "Ann", request: view().requests[0].id, real: true }, { ...LATE, ...seat("Ann") });
    for (const face of [6, 2, 1]) {
      expect(view("Ann").waiting[0].die.sides).toBe(6);
      play("answer", { waiting: view().waiting[0].id, face }, { ...LATE, ...seat("Ann") });
    }
    expect(view().requests[0].rows[0]).toMatchObject({ answer: "success", result: 15 });
  });

  test("a margin, and a monster's score, stay as secret as the DC", () => {
    const { run: play, seat, game } = under("degrees");
    const entry = play("check", { who: "Ann", check: "athletics", dc: 17, hidden: true, dice: [9] });
    expect(textOf(entry, seat("Ann").seat)).toContain("SUCCESS AT A COST");
    game.run({ type: "rules", rules: "roll-under" });
    expect(textOf(play("check", { who: "Ogre", check: "str save", dice: [3] }), seat("Ann").seat)).not.toContain("19");
  });

  test.each([
    { always: { more: { damage: "floor(@target.hp / 10)" } } },
    { options: { more: { automatic: "hit", damage: "@margin + 6" } } },
  ])("damage that would give a monster's numbers away is not shown: %j", (lines) => {
    const { run: play, seat } = table({ extends: "heroic", ...lines }, ANN, OGRE);
    const entry = play("check", { who: "Ann", check: "longsword", vs: "Ogre", dice: [12, 4] });
    expect([textOf(entry), textOf(entry, seat("Ann").seat)].map((text) => text.includes("17 damage"))).toEqual([
      true,
      false,
    ]);
  });

  test("a fumble's entry has consequences, which an amendment takes back", () => {
    const { run: play, of } = under("fumbles");
    expect(textOf(play("check", { who: "Ann", check: "longsword", vs: "Ogre", dice: [1, 1] }))).toContain(
      "lose your footing",
    );
    expect(of("Ann").effects).toEqual(["prone"]);
    play("amend", { outcome: "success" });
    expect(of("Ann").effects).toEqual([]);
  });

  test("secret death saves show only how they end", () => {
    const { run: play, view, seat, game, of } = under("secret-death-saves,hero-points");
    play("damage", { who: "Ann", amount: 30 });
    play("request", { who: ["Ann"], check: "death save" });
    play("check", { who: "Ann", request: view().requests[0].id, real: true, dice: [7] }, { ...LATE, ...seat("Ann") });
    play("damage", { who: "Ann", amount: 1 });
    const { rules: _rules, me: _me, characters, ...seen } = view("Ann");
    const log = () => game.entries.map((entry) => textOf(entry, seat("Ann").seat)).join("\n");
    expect([of("Ann").deathFailures, characters[0].summary.deathSaves.failures]).toEqual([2, 0]);
    expect(JSON.stringify(seen) + log()).not.toMatch(/fail|\b7\b(?<![\w-]7)(?![\w-])/i);
    play("check", { who: "Ann", check: "death save", dice: [2] });
    expect(log()).toContain("Ann dies");
  });

  test("what a hidden roll would show by waits until it is revealed", () => {
    const { run: play, of, seat, refused } = table("heroic,secret-death-saves,push", { ...ANN, destiny: "Hard Luck" });
    play("damage", { who: "Ann", amount: 30 });
    expect(refused("check", { who: "Ann", check: "death save", use: "push" })).toContain("would show");
    const entry = play("check", { who: "Ann", check: "death save", dice: [1] });
    expect([textOf(entry), textOf(entry, seat("Ann").seat)].map((text) => text.includes("Hard Luck"))).toEqual([
      true,
      false,
    ]);
    expect([of("Ann").deathFailures, of("Ann").inspiration]).toEqual([2, 0]);
    expect(textOf(play("reveal"), seat("Ann").seat)).toContain("FAILURE");
    expect([of("Ann").deathFailures, of("Ann").inspiration]).toEqual([2, 1]);
    expect(refused("reveal")).toContain("already been revealed");
  });

  test("an overruling leaves the roll that confirmed a critical as it was", () => {
    const { run: play } = under("confirmed-criticals");
    play("check", { who: "Ann", check: "longsword", vs: "Ogre", dice: [20, 19] });
    expect(textOf(play("amend", { outcome: "failure" }))).toContain("25   confirmed");
  });

  test("the party's charges are pooled when it begins to share, and dealt out when it stops", () => {
    const { run: play, view } = table("heroic", { ...ANN, inspiration: 2 }, BO);
    const charges = () => view().characters.map(({ summary }) => `${summary.inspiration}/${summary.cap}`);
    play("rules", { rules: "shared-inspiration" });
    expect(charges()).toEqual(["2/2", "2/2"]);
    play("add", { sheets: [{ name: "Cy", inspiration: 1 }] });
    expect(charges()).toEqual(["3/3", "3/3", "3/3"]);
    play("remove", { who: "Cy" });
    play("rules", { rules: "heroic" });
    expect(charges()).toEqual(["1/3", "1/3"]);
  });

  test("hero points come back with a level, and with no rest", () => {
    const { run: play, view } = under("hero-points");
    const points = () => view().characters.map(({ summary }) => summary.pools[0]?.left);
    play("check", { who: "Ann", check: "athletics", dc: 20, use: "hero-points", dice: [10, 4] });
    play("rest", { length: "long" });
    expect(points()).toEqual([6, 7, undefined]);
    play("edit", { who: "Ann", sheet: { ...ANN, level: 6 } });
    expect(points()).toEqual([8, 7, undefined]);
  });

  test("escalation is in the odds that a request shows, round by round", () => {
    const { run: play, view, rounds } = under("escalation");
    play("request", { who: ["Ann"], check: "longsword", vs: "Ogre" });
    const chances = [1, 1, 9].map((count) => rounds("Ann", count) && view().requests[0].rows[0].chance);
    expect(chances).toEqual([0.65, 0.7, 0.95]);
  });
});

describe("adopting", () => {
  const LINES = "# ours\ncritical: { from: 19 }\n";

  test("a file with no extends line keeps the game's, and an undo gives the GM's own text back", async () => {
    const cwd = scratch();
    const say = async (line) => (await run([...line.split(" "), "--game", "g.checkwright"], { cwd })).stdout;
    writeFileSync(join(cwd, "ours.yaml"), LINES);
    await run(["new", "g.checkwright", "--rules", "five-hacks,fumbles"], { cwd });
    await say("adopt ours.yaml");
    expect(JSON.parse(await say("check --dice 19 --json"))).toMatchObject({ dc: 11, critical: "success" });
    await say("adopt push");
    expect(await say("rules")).toBe(`extends: [five-hacks, fumbles, push]\n${LINES}`);
    await say("undo");
    expect(await say("rules")).toBe(`extends: [five-hacks, fumbles]\n${LINES}`);
  });

  test("a whole ruleset, as rules prints it, takes the place of the game's", () => {
    const { game } = table("five-hacks", BO);
    game.run({ type: "rules", rules: stored(rulesOf("heroic")) });
    expect([game.state.rules.ride.binds, writeRules(game.state.houseRules)]).toEqual([
      "nobody",
      expect.not.stringContaining("extends"),
    ]);
  });

  test.each([
    ["heroic,2d10", "3d6", "2d10 and 3d6 contradict"],
    [{ extends: "heroic", die: "d12" }, "3d6", "own house rules"],
    ["five-hacks", "secret-death-saves", "no death saves"],
  ])("under %j, %s is refused", (rules, added, cause) => {
    expect(table(rules, BO).refused("rules", { rules: added })).toContain(cause);
  });

  test("files in a list are laid over one another, and two that disagree are named", () => {
    const files = {
      "a.yaml": "always: { keen: { bonus: 1 } }",
      "b.yaml": "extends: [heroic, push]\ndie: d12",
      "c.yaml": "die: d8",
    };
    const read = (text) => readRules(text, { load: (file) => ({ file, text: files[file] }) });
    expect(check({ rules: read("extends: [srd-2014, a.yaml, c.yaml, flanking]"), dice: [8] }).result).toBe(9);
    expect(Object.keys(read("extends: [b.yaml, a.yaml]").options)).toContain("push");
    expect(refusal(() => read("extends: [b.yaml, c.yaml]"))).toContain("b.yaml and c.yaml contradict");
    expect(refusal(() => read("extends: [five-hacks, b.yaml]"))).toContain("each a whole ruleset");
  });
});

test("every mistake in a file is told at once, each with its line", () => {
  const text = `extends: [heroic, flankng]
advantage: stacks
critical: { form: 19 }
options:
  a: { offer: after-roll, bonsu: 2 }
  b: { cost: { grit: 1 }, grants: blss }
triggers:
  c: { on: checked, when: { degree: great }, does: [{ table: woe }] }
`;
  const { mistakes } = attempt(() => readRules(text));
  expect(mistakes.map(({ place }) => place.line)).toEqual([1, 2, 3, 5, 6, 6, 8, 8]);
});

test.each([
  ["die: d20!", "no highest total"],
  ["always: { a: { when: { skill: Initiative }, wins: low } }", "highest initiative"],
  ["always: { a: { when: { property: finese }, bonus: 1 } }", 'Did you mean "finesse"'],
  ["die: 4dF", "from 1 to 1000"],
  ["critical: { upTo: 2 }", "could never act"],
  ["critical: { damage: '@dice + @bonus + 5' }", "add nothing of its own"],
  ["degrees: { bands: [{ name: a, from: 0 }, { name: b, from: 5 }, { name: c }] }", '"b" is never reached'],
  ["degrees: { bands: [{ name: a, from: 0 }, { name: b, from: -5 }] }", "every margin has a degree"],
  ["tables: { t: { die: 1d4, entries: [a, b] } }", "can come to 3"],
  ["tables: { t: { 1-2: a, 2-3: b } }", "has an entry already"],
  ["tables: { t: [{ does: [{ table: t }] }] }", "could never end"],
  [`always: { a: { reroll: { faces: [${Array.from({ length: 20 }, (_, place) => place + 1)}] } } }`, "could never end"],
  ["always: { a: { climbs: knack } }", "Unknown ladder"],
  ["always: { a: { bonus: '@pool.grit' } }", "Unknown pool"],
  ["always: { a: { bonus: '@target.luck' } }", "Unknown reference"],
  ["always: { a: { bonus: 1, when: { kind: save, skill: Stealth } } }", "could never act"],
  ["triggers: { a: { on: checked, when: { roll: 24 }, does: [{ heal: 1 }] } }", "shows 24"],
  [
    "triggers: { a: { on: checked, when: { outcome: success, critical: failure }, does: [{ heal: 1 }] } }",
    "could never act",
  ],
  ["pools: { p: { max: 2 } }\noptions: { a: { cost: { p: 3 }, offer: after-roll, bonus: 1 } }", "more than 2 p"],
])("%j is refused", (lines, cause) => {
  expect(refusal(() => readRules(`extends: heroic\n${lines}`))).toContain(cause);
});

test.each([
  [{ bonus: "-@exhaustion" }, { with: "exhaustion 2" }, 14],
  [{ bonus: 1, when: { if: "@target.hp <= @target.maxhp / 2" } }, {}, 16],
  [{ bonus: 1, when: { if: "@target.hp <= @target.maxhp / 2" } }, { vs: { name: "Paper", ac: 10 } }, 16],
  [{ bonus: 1, when: { if: "@target.hp = @target.maxhp" } }, { vs: OGRE }, 17],
])("references in %j, with %j", (rule, options, result) => {
  const rules = { extends: "heroic", always: { rule } };
  expect(check({ check: "longsword", as: ANN, rules, dice: [10], ...options }).result).toBe(result);
});

test("a sheet's totals are those of someone unhurt, and a list on the command line can name a file", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "b.yaml"), "always: { weary: { when: { bloodied: true }, bonus: -2 } }");
  writeFileSync(join(cwd, "ann.yaml"), JSON.stringify(ANN));
  const { stdout } = await run(["show", "ann.yaml", "--rules", "heroic,b.yaml,push", "--json"], { cwd });
  expect(JSON.parse(stdout)[0].checks.longsword).toBe(6);
});

test("another die, a ladder and a confirming roll explain themselves", () => {
  const report = check({
    ...SWING,
    rules: "heroic,2d10,boons-and-banes,confirmed-criticals",
    adv: "rope",
    dice: [10, 10, 2, 1, 2, 3, 4],
  });
  expect(plain(explain(report))).toMatchInlineSnapshot(`
    "Ann · longsword · Ogre's AC 14
      advantage: rope
      2d10 (typed)  20 (10 10)   +2 advantage (1d6kh1)   +3 Strength   +3 proficiency   = 28   HIT
      rolled again, to confirm the critical
        2d10 (typed)  3 (1 2)   +3 advantage (1d6kh1)   +3 Strength   +3 proficiency   = 12   not confirmed
      7 damage   1d8+3 [4] = 7 slashing"
  `);
});

test("the rules in words follow the data, in every seat's view", () => {
  const { view } = table({ extends: ["heroic", "3d6"], critical: { from: 17 } }, ANN);
  const words = view("Ann").rules.flatMap(({ rules }) => rules.map(({ text }) => text));
  expect(words).toContainEqual(expect.stringContaining("a roll of 17 or 18 always succeeds"));
});

test("what a rule changes for a party is the mean of their own odds", () => {
  const [skills, , attacks] = compareRules({
    before: "heroic",
    after: "heroic,max-criticals,degrees",
    party: [ANN],
    dcs: [15],
  });
  const { chance } = checkOdds({ as: ANN, check: "stealth", dc: 15 });
  expect(skills.rows[0]).toMatchObject({
    before: { success: chance },
    after: { degrees: { "success at a cost": 0.1 } },
  });
  expect(attacks.rows[0].after.damage - attacks.rows[0].before.damage).toBeCloseTo(3.5 / 20);
});

test.each(["heroic", "srd-2024"])("a copy of %s with any stock rule is a ruleset too", (base) => {
  for (const id of STOCK_RULE_IDS) {
    const rules = rulesOf(`${base},${id}`);
    expect(rulesOf(JSON.parse(JSON.stringify(rules))), id).toEqual(rules);
  }
});

test("the command adds a sheet under a rule for criticals, and compares with a stock rule over the rules in use", async () => {
  const folder = scratch();
  const game = join(folder, "game.checkwright");
  await run(["new", game, "--rules", "srd-2014,max-criticals"]);
  expect((await run(["add", "sheets/brann.yaml", "--game", game])).stdout).toContain("joins the game");
  const { stdout } = await run(["check", "STR", "--game", game, "--dc", "10", "--odds", "--compare", "flanking"]);
  expect(stdout).not.toContain("heroic");
});
