import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { check, checkOdds, offerOdds, readRules } from "../../../src/index.ts";
import { caster, table, textOf } from "../../support/table.ts";

/* The SRDs' finer points, where a plainer reading would give another number. */

const hero = { name: "Kit", level: 9, ac: 12, hp: 40, abilities: { str: 8, dex: 18, wis: 14, cha: 14 } };
const foe = { name: "Foe", role: "monster", ac: 10, hp: 30, weapons: ["claw +5 to hit 1d6+4 slashing"] };
const monk = {
  ...hero,
  class: "monk",
  weapons: ["club"],
  effects: ["Martial Arts", "Stunning Strike", "Extra Attack"],
};
const strikes = { who: "Kit", action: "extra attack", vs: "Foe", use: "stunning strike" };

test("a stunning strike's save comes after its damage, and is not bought twice", () => {
  const { run, of } = table("srd-2014", monk, { ...foe, effects: ["Uncanny Dodge"] });
  run("act", { ...strikes, use: ["stunning strike", "Foe:uncanny dodge"], dice: [15, 6, 1, 15, 15, 6] });
  expect([of("Foe").hp, of("Foe").effects, of("Kit").pools]).toEqual([15, ["stunned"], { ki: -1 }]);
});
test("nothing is spent on a monster that is down", () => {
  const { run, of } = table("srd-2014", monk, { ...foe, hp: 2 });
  run("act", { ...strikes, dice: [15, 6] }, { seed: 1 });
  expect(of("Kit").pools).toEqual({});
});
test("outside a fight, one reaction answers one attack of several", () => {
  const twice = { ...foe, actions: ["Multiattack: 2 claw"] };
  const { run, of } = table("srd-2014", { ...hero, effects: ["Uncanny Dodge"] }, twice);
  for (const _ of [1, 2])
    run("act", { who: "Foe", action: "multiattack", vs: "Kit", use: "uncanny dodge", dice: [15, 6, 15, 6] });
  expect(of("Kit").hp).toBe(10);
});
test("an attack can be picked by its number after another was amended", () => {
  const { run, of } = table("srd-2014", hero, { ...foe, actions: ["Multiattack: 2 claw"] });
  run("act", { who: "Foe", action: "multiattack", vs: "Kit", dice: [15, 6, 15, 1] });
  for (const nth of [1, 2]) run("amend", { nth, outcome: "failure" });
  expect(of("Kit").hp).toBe(40);
});
test("Indomitable keeps the new roll", () => {
  const save = { rules: "srd-2024", as: { ...hero, class: "fighter", effects: ["Indomitable"] }, check: "con save" };
  const options = { ...save, dc: 18, use: "Indomitable" };
  expect([check({ ...options, dice: [12, 2] }).result, checkOdds(options).success]).toEqual([11, "33/50"]);
});
test.each([
  ["srd-2014", "stunned", true],
  ["srd-2014", "unconscious", false],
  ["srd-2024", "stunned", false],
])("in %s, rage outlasts being %s: %s", (rules, effect, lasts) => {
  const { run, of, spend } = table(rules, { ...hero, class: "barbarian", effects: ["Rage"] });
  spend("Kit", "Rage");
  run("effect", { who: "Kit", effect });
  expect(of("Kit").effects.includes("rage")).toBe(lasts);
});
test.each([[["invisible", "outlined"]], [["dodging", "restrained"]]])("%j leaves an attacker advantage", (effects) => {
  const lent = effects.map((name) => `Kit:${name}`);
  expect(check({ rules: "srd-2014", as: foe, vs: hero, check: "claw", with: lent }).mode).toBe("advantage");
});
test("a mastery goes by the attack's ability, and by its magic", () => {
  const weapons = ["quarterstaff", { name: "greatsword", bonus: 1, ability: "dex" }];
  const as = { ...hero, class: "monk", weapons, effects: ["Martial Arts", "Graze", "Topple"] };
  const { run, of } = table("srd-2024", as, { ...foe, resists: ["nonmagical"] });
  run("act", { who: "Kit", action: "greatsword", vs: "Foe", dice: [1] });
  expect(of("Foe").hp).toBe(26);
  const toppled = run("act", { who: "Kit", action: "quarterstaff", vs: "Foe", use: "topple", dice: [15, 1, 15] });
  expect(textOf(toppled)).toContain("DC 16");
});
test("Primal Knowledge takes the better ability", () => {
  const as = { ...hero, class: "barbarian", effects: ["Primal Knowledge"] };
  expect(check({ rules: "srd-2024", as, check: "stealth", with: "rage", dice: [10] }).result).toBe(14);
});
test("a long rest does nothing for someone below 0 hit points", () => {
  const { run, of, spend } = table("heroic-expanded", { ...hero, level: 17, inspiration: 5 });
  spend("Kit", "unstoppable");
  run("damage", { who: "Kit", amount: 50 });
  run("rest", { length: "long" });
  expect(of("Kit").hp).toBeLessThan(2);
});
test("an action that would change nothing is refused", () => {
  const bard = { ...hero, class: "bard", effects: ["Bardic Inspiration"], spells: ["Lesser Restoration"] };
  const { run, refused } = table("srd-2014", bard, { name: "Pal" });
  const inspire = { who: "Kit", action: "bardic inspiration", vs: "Pal" };
  run("act", inspire);
  expect([refused("act", inspire), refused("act", { ...inspire, action: "lesser restoration" })]).toEqual([
    "rule: Pal has bardic-d8 already.",
    "rule: Pal is not poisoned, so nothing would end.",
  ]);
});
const paladin = { ...hero, class: "paladin", weapons: ["dagger"], slots: [2, 2], spells: ["Divine Smite"] };
test("a hit takes one smite, and says which it left", () => {
  const { run, of } = table("srd-2024", { ...paladin, effects: ["Paladin's Smite"] }, foe);
  const use = ["Paladin's Smite", "Divine Smite"];
  const entry = run("act", { who: "Kit", action: "dagger", vs: "Foe", use, dice: [15, 1, 1, 1] });
  expect([foe.hp - of("Foe").hp, textOf(entry)]).toEqual([7, expect.stringMatching(/no longer use Divine Smite/)]);
});
test("a smite that is bought after the hit can take a higher slot", () => {
  const { run, spend, view } = table("srd-2024", paladin, foe);
  run("act", { who: "Kit", action: "dagger", vs: "Foe", dice: [15, 1] });
  expect(textOf(spend("Kit", "divine smite", { level: 2 }))).toContain("3d8");
  expect(view().characters[0].summary.slots.map(({ left }) => left)).toEqual([2, 1]);
});
test("whoever is slowed casts no Shield", () => {
  const { run, refused } = table("srd-2014", caster("Ann", "Shield"), { ...foe, weapons: ["club"] });
  run("effect", { who: "Ann", effect: "slowed" });
  expect(refused("check", { who: "Foe", check: "club", vs: "Ann", use: "Ann:Shield" })).toContain("Ann is slowed");
});
test("a twinned spell has a second target, and the next has not", () => {
  const sorcerer = { ...caster("Ann", "Haste"), class: "sorcerer", effects: ["Twinned Spell"] };
  const { run, of, refused } = table("srd-2014", sorcerer, hero);
  const haste = { who: "Ann", action: "haste", vs: ["Ann", "Kit"] };
  run("act", { who: "Ann", action: "twinned spell", amount: 3 });
  run("act", haste);
  expect([of("Kit").effects, refused("act", haste)]).toEqual([["haste"], expect.stringContaining("at most 1")]);
});
test("a zombie that stays up is not prone", () => {
  const { run, of } = table("srd-2014", hero, { ...foe, hp: 2, effects: ["Undead Fortitude"] });
  run("turn", { order: ["Kit", "Foe"] });
  run("damage", { who: "Foe", amount: 3, dice: [19] });
  expect([of("Foe").hp, of("Foe").effects]).toEqual([1, []]);
});
test("a mark that is moved has what is left of its spell, which its caster is shown", () => {
  const { run, view } = table("srd-2024", caster("Ann", "Hex"), foe, hero);
  run("act", { who: "Ann", action: "hex", vs: "Foe" });
  run("scene");
  run("act", { who: "Ann", action: "hex", vs: "Kit" });
  const [ann, , kit] = view().characters.map(({ summary }) => summary);
  expect([ann.concentrationRounds, kit.effects[0].rounds]).toEqual([590, 590]);
});
test("a stored roll shows its face", () => {
  const rules = readRules(readFileSync("examples/recipes.yaml", "utf8"));
  const { run, view } = table(rules, { ...hero, effects: ["foresee"] });
  expect(textOf(run("act", { who: "Kit", action: "foresee", dice: [17] }))).toContain("omen (17)");
  expect(view().characters[0].summary.effects[0].name).toBe("omen (17)");
});
test("an offer on a hit is worth its damage", () => {
  const as = { ...hero, class: "rogue", weapons: ["dagger"], effects: ["Sneak Attack"] };
  expect(offerOdds({ rules: "srd-2014", as, check: "dagger", dc: 40 })).toMatchObject([
    { use: "Sneak Attack", damage: "11/5" },
  ]);
});
