import { expect, test } from "vitest";
import { check, compareRules, readRules } from "../../src/index.ts";
import { refusal, table, textOf } from "../support/table.ts";

const ann = { name: "Ann", hp: 9, weapons: ["club 1d4"] };

test("dropping a stock rule keeps the GM's own lines, and starting afresh says that they go", () => {
  const { run, game } = table({ extends: ["heroic", "flanking"], critical: { from: 19 } }, ann);
  const after = (rules) => [
    textOf(run("rules", { rules })).includes("own lines"),
    game.state.houseRules.stock,
    game.state.rules.critical.from,
  ];
  expect(["hero-points", "heroic,flanking", "heroic", "heroic"].map(after)).toEqual([
    [false, ["flanking", "hero-points"], 19],
    [false, ["flanking"], 19],
    [false, undefined, 19],
    [true, undefined, 20],
  ]);
});

test("a critical or an automatic hit is never a glancing blow", () => {
  const bands = [{ name: "hit", from: 1 }, { name: "glancing", from: 0 }, { name: "miss" }];
  const rules = { extends: "srd-2014", degrees: { kinds: "attack", bands } };
  const degree = (dc, ...dice) => check({ rules, as: ann, check: "club", dc, dice }).degree;
  expect([degree(30, 20, 1, 1), degree("automatic", 1), degree(10, 10, 1)]).toEqual(["hit", "hit", "glancing"]);
});

test("the party's mean damage leaves out an attack that deals none", () => {
  const damage = (...party) =>
    compareRules({ after: "heroic,max-criticals", party, dcs: [15] }).find(({ kind }) => kind === "attack").rows[0]
      .after.damage;
  expect(damage(ann, { name: "Bo", class: "wizard" })).toBe(damage(ann));
});

test("a trigger on damage that its holder dealt needs no more said", () => {
  const triggers = { kill: { on: "dropped", when: { dealt: true }, does: [{ temp: 5 }] } };
  const played = table({ extends: "srd-2014", triggers }, ann, { name: "Rat", role: "monster", ac: 5, hp: 1 });
  played.check("Ann", "club", { vs: "Rat", dice: [15, 2] });
  expect(played.of("Ann").tempHp).toBe(5);
});

test.each([
  ["options: { flankin: null }", 'Did you mean "flanking"?'],
  ['always: { x: { when: { if: "@round < 1" }, bonus: 1 } }', "could never act"],
  ["triggers: { x: { on: damaged, does: [{ damage: 1 }] } }", "could never end"],
  ['always: { x: { when: { if: "1 > 2" }, bonus: 1 } }', "could never act"],
  [
    "triggers: { x: { on: checked, when: { kind: save, critical: success }, does: [{ temp: 1 }] } }",
    "no save a critical success",
  ],
  ["always: { flanking: null }", 'It is under "options"'],
  ["always: { x: { when: { weapon: longswrd }, bonus: 1 } }", 'Did you mean "longsword"?'],
  ["always: { x: { when: { weapon: martial weapons }, bonus: 1 } }", '"property: martial"'],
  ["always: { x: { when: { property: healing }, healing: 1 } }", '"healingDice"'],
  ["ladders: { advantge: [2, 5] }", 'Did you mean "advantage"?'],
  [
    "tables: { injury: [Ow], injurys: [Oof] }\ntriggers: { x: { on: dropped, does: [{ table: injury }] } }",
    'Did you mean "injury"?',
  ],
  ["always: { x: { when: { kind: save }, weaponDice: 2d6 } }", "for attacks"],
  ['always: { x: { bonus: "@nope" } }', "@round"],
])("%s is refused", (line, cause) => {
  expect(refusal(() => readRules(`extends: [srd-2014, flanking]\n${line}`))).toContain(cause);
});

test("there must be a critical failure to confirm", () => {
  expect(refusal(() => readRules("extends: heroic\nalways: { x: { confirm: failure } }"))).toContain("could never act");
});

test("a passive score counts a ladder's fixed bonus", () => {
  const score = (rules, adv) => check({ rules, check: "passive athletics", adv }).result;
  const flat = { extends: "heroic", ladders: { advantage: [2, 4] } };
  expect([score("heroic,extra-advantage", ["a", "b", "c"]), score(flat, ["a"])]).toEqual([19, 12]);
});

test("new house rules say which of the GM's lines they drop, within a key too", () => {
  const { run } = table({ extends: "heroic", critical: { damage: "2*@max + @bonus" } }, ann);
  expect(textOf(run("rules", { rules: { critical: { from: 19 } } }))).toContain("critical.damage");
});
