import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { load as parse } from "js-yaml";
import { describe, expect, test } from "vitest";
import { remember } from "../../src/base/memo.ts";
import { check, checkOdds, readRules, readSheets } from "../../src/index.ts";
import { rulesOf } from "../../src/rules/extend.ts";
import { RULESET_IDS } from "../../src/rules/house-rules.ts";
import { run, scratch } from "../support/command.ts";
import { brann, refusal, table, textOf, ysolde } from "../support/table.ts";

const validator = remember((name) =>
  new Ajv({ strict: false }).compile(JSON.parse(readFileSync(`dist/schemas/${name}.schema.json`, "utf8"))),
);

test.each(RULESET_IDS)("rules %s prints a file that is the built-in, and fits the JSON Schema", async (id) => {
  const { stdout } = await run(["rules", id]);
  expect(readRules(stdout)).toEqual(rulesOf(id));
  expect(validator("ruleset")(parse(stdout))).toBe(true);
});

test("the JSON Schemas take what the manual writes, and catch a wrong key", () => {
  const blocks = ["house-rules", "vocabulary", "sheets"].flatMap((page) =>
    [...readFileSync(`docs/${page}.md`, "utf8").matchAll(/```yaml\n(.*?)```/gs)].map(([, block]) => parse(block)),
  );
  const [ruleset, sheet] = [validator("ruleset"), validator("sheet")];
  expect(blocks.filter((block) => !(block.extends ? ruleset : sheet)(block))).toEqual([]);
  expect([ruleset({ critcal: {} }), sheet({ name: "A", level: "high" }), sheet({})]).toEqual([false, false, false]);
});

test.each([
  ["sheet", "- { name: Ann }\n- { name: Bo }"],
  ["sheet", "Name: Ann\nArmor Class: '15'\nAbilities: { STR: 16, Dexterity: '+12' }\nrole: PC\nhp:"],
  ["sheet", "name: Ann\nproficient: stealth, arcana\nactions:\n  - Howl: DC 12 Wisdom save or frightened"],
  ["ruleset", "extends: heroic\ndying: null"],
  ["ruleset", "Extends: heroic\nedition: 5.2\ncritical: { Double Dice: no, failure: Attack Roll }"],
  ["ruleset", "extends: heroic\ndestinies: { Seeker: { feature: { cost: 2 } }, Guardian: null }"],
])("the %s schema takes what the product reads: %j", (name, text) => {
  expect(name === "sheet" ? readSheets(text)[0].sheet.name : readRules(text).name).toMatch(/Ann|heroic/);
  expect(validator(name)(parse(text))).toBe(true);
});

test("keys merge in any spelling, lists replace and null takes away", () => {
  const rules = readRules(
    "Extends: Heroic\nCritical: { From: 19 }\nskills: { ATHLETICS: con, Nature: null, Sailing: Wisdom }",
  );
  expect(rules.critical).toEqual({ success: ["attack"], failure: [], from: 19, doubleDice: true });
  expect([rules.skills.Athletics, rules.skills.Nature, rules.skills.Sailing]).toEqual(["con", undefined, "wis"]);
});

test.each([
  ["extends: heroic\ncritical:\n  form: 19", 'h.yaml:3: critical: Unknown key "form". Did you mean "from"?'],
  ["extends: heroc", 'h.yaml:1: Unknown ruleset "heroc". Did you mean "heroic"?'],
  ["extends: heroic\nadvantage: stacks", 'h.yaml:2: advantage: "stacks" is not possible here. Did you mean "stack"?'],
  [
    "extends: heroic\neffects:\n  x:\n    when: { skill: [Stelth] }",
    'h.yaml:4: effects.x: Unknown skill "Stelth". Did you mean "Stealth"?',
  ],
  [
    "extends: heroic\neffects:\n  x:\n    offer: after-roll\n    advantage: true",
    'h.yaml:5: effects.x.advantage: This cannot happen at "after-roll"',
  ],
  ["extends: heroic\neffects:\n  x: { bonus: 1d }", "h.yaml:3: effects.x.bonus: "],
  ["extends: heroic\nextends: heroic", 'h.yaml:2: "extends" is given twice.'],
])("a mistake gives file, line and the way out: %j", (text, message) => {
  expect(refusal(() => readRules(text, { file: "h.yaml" }))).toContain(message);
});

test("files extend one another from their own folder, and a cycle is refused", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "a.yaml"), "extends: ./b.yaml\ndc: { default: 12 }");
  writeFileSync(join(cwd, "b.yaml"), "extends: five-hacks");
  expect(JSON.parse((await run(["check", "--rules", join(cwd, "a.yaml"), "--json"])).stdout).dc).toBe(12);
  writeFileSync(join(cwd, "b.yaml"), "name: b\nextends: a.yaml");
  expect((await run(["rules", "a.yaml"], { cwd })).stderr).toContain(
    "b.yaml:2: These files extend each other in a cycle: a.yaml → b.yaml → a.yaml",
  );
});

describe.each(["srd-2014", "srd-2024"])("%s", (rules) => {
  test("advantage and disadvantage cancel, and a 1 misses on attacks only", () => {
    expect(check({ rules, adv: ["a", "b"], dis: "c" }).mode).toBe("normal");
    expect(["attack", "STR"].map((name) => check({ rules, check: name, dc: 1, dice: [1] }).outcome)).toEqual([
      "failure",
      "success",
    ]);
  });
  test("luck re-rolls one die", () => {
    expect(check({ rules, dis: true, with: "luck", dice: [1, 1, 15] }).roll).toBe(1);
  });
  test("inspiration is a single charge: advantage in 2014, a re-roll in 2024", () => {
    const options = { rules, as: ysolde, check: "Nature", dc: 16, use: "inspiration" };
    expect(checkOdds(options)).toMatchObject({
      success: "3/4",
      inspirationSpent: rules === "srd-2014" ? "1/1" : "1/2",
    });
  });
  test("exhaustion is the edition's own", () => {
    const { mode, modifiers } = check({ rules, as: brann, check: "dex save", with: "exhaustion-3" });
    expect([mode, modifiers.at(-1).value]).toEqual(rules === "srd-2014" ? ["disadvantage", 1] : ["normal", -6]);
  });
});

test("power and halfAnyway act on a weapon, in its odds too", () => {
  const always = { graze: { when: { kind: "attack" }, halfAnyway: true, power: 3 } };
  const options = {
    rules: { extends: "srd-2014", critical: { success: [], failure: [] }, always },
    as: { name: "Ann", weapons: ["club +0 to hit 1d2 bludgeoning"] },
    vs: { name: "Rat", ac: 11 },
    check: "club",
  };
  expect([15, 2].map((face) => check({ ...options, dice: [face, 1] }).damage)).toEqual([4, 2]);
  expect(checkOdds(options).damage).toBe("13/4");
});

test.each([
  [{ extends: ["heroic", "dice-chain"], advantage: "stack" }, "could never act"],
  [{ extends: ["heroic", "max-criticals"], critical: { doubleDice: false } }, "in place of this"],
])("a line that a stock rule leaves nothing to do is refused: %j", (rules, cause) => {
  expect(refusal(() => check({ rules }))).toContain(cause);
});

test("adopting rules names what they drop", () => {
  const { run } = table({ extends: ["heroic", "flanking"], contestTie: "failure" }, { name: "Ann" });
  const adopted = run("rules", { rules: { extends: "heroic", critical: { from: 19 } } });
  expect(textOf(adopted)).toContain("That drops flanking, the GM's own lines for contestTie");
});
