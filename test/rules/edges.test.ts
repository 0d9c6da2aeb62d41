import { expect, test } from "vitest";
import { act, check, checkOdds, readRules, runOdds } from "../../src/index.ts";
import { caster, refusal, table, textOf } from "../support/table.ts";

/* House rules at their edges. */

const house = (changes) => readRules(JSON.stringify({ extends: "srd-2014", ...changes }));
const [ann, bo] = ["Ann", "Bo"].map((name) => ({ name, hp: 10, ac: 10 }));
const onDeathSave = (when, does) => ({ own: { on: "checked", when: { skill: "death save", ...when }, does } });

test("a hidden roll stays hidden when it opposes another", () => {
  const { run } = table(house({ always: { blind: { when: { skill: "Stealth" }, hides: "roll" } } }), ann, bo);
  const entry = run("check", { who: "Bo", check: "Perception", vs: "Ann", opposed: "Stealth", dice: [17, 13] });
  expect(textOf(entry, { character: "Ann" })).not.toMatch(/17|13|SUCCESS|FAILURE/);
});
test("exhaustion does not give a hidden death save away", () => {
  const triggers = onDeathSave({ outcome: "failure" }, [{ exhaustion: 1 }]);
  const { run, of } = table(house({ extends: ["srd-2014", "secret-death-saves"], triggers }), ann);
  run("damage", { who: "Ann", amount: 10 });
  run("check", { who: "Ann", check: "death save", dice: [3] });
  expect([of("Ann").deathFailures, of("Ann").exhaustion]).toEqual([1, 0]);
});
test("a run gives no odds for death saves that end another way", () => {
  const rules = house({ triggers: onDeathSave({ roll: [18, 19] }, [{ revive: 1 }]) });
  expect(refusal(() => runOdds({ rules, as: ann, check: "death save", until: "3:3" }))).toContain("own changes how");
});
test("dice that explode are still re-rolled by Great Weapon Fighting", () => {
  const rules = house({ always: { boom: { weaponDice: "(@count)d(@die)x" } } });
  const as = { ...ann, weapons: ["greatsword"], effects: ["Great Weapon Fighting"] };
  expect(check({ rules, as, check: "greatsword", dc: 5, dice: [15, 6, 1, 3, 4] }).damage).toBe(13);
});
test("rules by which someone would be dead already are not adopted", () => {
  const { run, refused } = table(house({ exhaustion: { death: 10 } }), ann);
  run("set", { who: "Ann", exhaustion: 7 });
  expect(refused("rules", { rules: "srd-2014" })).toContain("Ann would be dead");
});
test("every dart of Magic Missile has the table's dice", () => {
  const rules = house({ always: { most: { actionDice: "@count * @die" } } });
  const { targets } = act({ rules, as: caster("Mira", "Magic Missile"), action: "magic missile", vs: bo });
  expect(targets[0].damage).toBe(15);
});
test("a glancing blow is halved against a bare Armor Class", () => {
  const degrees = {
    kinds: "attack",
    bands: [{ name: "hit", from: 1 }, { name: "glancing", from: 0 }, { name: "miss" }],
  };
  const rules = house({ degrees, always: { glance: { when: { degree: "glancing" }, share: 0.5 } } });
  const options = { rules, as: { ...ann, weapons: ["club +0 to hit 8 bludgeoning"] }, check: "club", dc: 20 };
  expect(check({ ...options, dc: 15, dice: [15] }).damage).toBe(4);
  expect(checkOdds({ ...options, dc: 19 }).damage).toBe("3/5");
});
test.each([
  [{ always: { x: { bonus: "1/0" } } }, "divides by zero"],
  [{ critical: { success: [], damage: "@max * 2" } }, "never act"],
  [{ pools: { p: { max: 0 } } }, "from 1"],
  [{ always: { bell: { die: "3d6" }, curve: { die: "2d10" } } }, "bell and curve contradict"],
  [
    { triggers: { a: { on: "checked", when: { kind: "save" }, does: [{ act: { save: "con", dc: 9 } }] } } },
    "never end",
  ],
])("%j is refused", (changes, cause) => expect(refusal(() => house(changes))).toContain(cause));
