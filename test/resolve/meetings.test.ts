import { expect, test } from "vitest";
import { act, readSheets } from "../../src/index.ts";
import { caster, table, textOf } from "../support/table.ts";

/* Where two features meet. */

const [{ sheet: lurker }] = readSheets(`Lurker
Large monstrosity
AC 12
HP 40
Actions
Gaze. Constitution Saving Throw: DC 12. First Failure: The target has the Restrained condition and repeats the save at the end of its next turn. Second Failure: The target has the Petrified condition.
Tendril. Melee Attack Roll: +5, reach 5 ft. Hit: 3 (1d6) Acid damage, and the target is grappled (escape DC 12). Until this grapple ends, the target is restrained.`);
const scene = () =>
  table("srd-2024", caster("Ann", "Hold Person", "Web", "Magic Missile"), caster("Bo", "Hold Person"), lurker);

test("Savage Attacker takes the better of two whole criticals", () => {
  const as = { name: "Bar", weapons: ["greataxe"], effects: ["Savage Attacker"] };
  const options = { rules: "srd-2024", as, action: "greataxe", vs: [lurker], use: "savage attacker" };
  expect(act({ ...options, dice: [20, 12, 1, 2, 12] }).targets[0].damage).toBe(14);
});

test("someone whom two spells hold is said to be held when one ends", () => {
  const { run } = scene();
  for (const who of ["Ann", "Bo"]) run("act", { who, action: "hold person", vs: ["Lurker"], dice: [1] });
  const end = (who) => textOf(run("effect", { who, effect: "concentration", remove: true }));
  expect([end("Ann"), end("Bo")]).toEqual(
    ["is still paralyzed", "is no longer paralyzed"].map((words) => expect.stringContaining(words)),
  );
});

test.each([
  [2, ["petrified"]],
  [19, []],
])("a gaze is saved against once more, and a %i leaves %j", (face, effects) => {
  const { run, of } = scene();
  run("turn", { order: ["Lurker", "Ann", "Bo"] });
  run("act", { who: "Lurker", action: "Gaze", vs: ["Ann"], dice: [2] });
  run("turn");
  run("turn", { dice: [face] });
  expect(of("Ann").effects).toEqual(effects);
});

test("a grapple, and the restraint that comes with it, end when the grappler falls", () => {
  const { run, of } = scene();
  run("act", { who: "Lurker", action: "Tendril", vs: ["Ann"], dice: [15, 1] });
  expect(of("Ann").effects).toEqual(["grappled", "restrained"]);
  run("damage", { who: "Lurker", amount: 40 });
  expect(of("Ann").effects).toEqual([]);
});

test("a shield that is up stops Magic Missile", () => {
  const { run, of } = scene();
  run("effect", { who: "Bo", effect: "shielded" });
  run("act", { who: "Ann", action: "magic missile", vs: ["Bo", "Lurker", "Lurker"], dice: [1, 1, 1] });
  expect([of("Bo").hp, of("Lurker").hp]).toEqual([30, 36]);
});

test("a web is cast before anyone is in it, and catches someone later for no slot", () => {
  const { run, of, refused } = scene();
  run("act", { who: "Ann", action: "web" });
  expect(refused("act", { who: "Ann", action: "web" })).toContain("Say whom");
  expect(textOf(run("act", { who: "Ann", action: "web", vs: ["Lurker"], dice: [1] }))).not.toContain("slot");
  expect([of("Ann").effects, of("Lurker").effects]).toEqual([["Web"], ["restrained"]]);
});

test("Heightened Spell is paid for once, and falls on the first target", () => {
  const sorcerer = { ...caster("Sor", "Fireball"), class: "sorcerer", effects: ["Font of Magic", "Heightened Spell"] };
  const { run, game } = table("srd-2024", sorcerer, ...["A", "B", "C"].map((name) => ({ ...lurker, name })));
  const fireball = { who: "Sor", action: "fireball", vs: ["A", "B", "C"] };
  const text = textOf(
    run("act", { ...fireball, use: ["Heightened Spell"], dice: [...new Array(8).fill(1), 20, 1, 20, 20] }),
  );
  expect([text.match(/disadvantage/g).length, text.match(/takes \d+/g)]).toEqual([
    1,
    ["takes 8", "takes 4", "takes 4"],
  ]);
  run("act", fireball, { asking: "late" });
  expect(game.state.waiting).toHaveLength(1);
});

test("a monster that joins a fight is listed for the GM until it has rolled", () => {
  const { run, game, idOf, view } = scene();
  run("check", { who: ["Ann", "Bo", "Lurker"], check: "initiative", dice: [15, 10, 5] });
  run("turn", { initiative: true });
  run("add", { sheets: [{ ...lurker, name: "Late" }] });
  const unplaced = () => view().table.unplaced;
  expect(unplaced()).toEqual([idOf("Late")]);
  run("check", { who: unplaced(), check: "initiative", dice: [12] });
  expect([unplaced(), game.state.order[1]]).toEqual([[], idOf("Late")]);
});

test("a hex that is moved leaves its first target", () => {
  const { run, of } = table("srd-2024", caster("Ann", "Hex"), lurker, { ...lurker, name: "Other" });
  for (const name of ["Lurker", "Other"]) run("act", { who: "Ann", action: "hex", vs: [name] });
  expect([of("Lurker").effects, of("Other").effects]).toEqual([[], ["hex"]]);
});

test("in SRD 5.2, the undead are turned only until their cleric falls", () => {
  const { run, of } = table(
    "srd-2024",
    { ...caster("Ann"), class: "cleric", effects: ["Channel Divinity", "Turn Undead"] },
    lurker,
  );
  run("act", { who: "Ann", action: "turn undead", vs: ["Lurker"], dice: [1] });
  const turned = of("Lurker").effects;
  run("damage", { who: "Ann", amount: 30 });
  expect([turned, of("Lurker").effects]).toEqual([["frightened", "incapacitated"], []]);
});

test("whoever comes round in a fight is prone until their turn", () => {
  const { run, of } = scene();
  run("turn", { order: ["Ann", "Bo", "Lurker"] });
  run("damage", { who: "Bo", amount: 30 });
  run("heal", { who: "Bo", amount: 3 });
  for (const remove of [false, true]) run("effect", { who: "Lurker", effect: "unconscious", remove });
  const lying = () => ["Bo", "Lurker"].filter((name) => of(name).effects.includes("prone"));
  const atFirst = lying();
  run("turn");
  expect([atFirst, lying()]).toEqual([["Bo", "Lurker"], ["Lurker"]]);
});

test("an attack is shown as it would now be rolled", () => {
  const druid = { ...caster("Ann", "Shillelagh"), class: "druid", abilities: { wis: 18 }, weapons: ["club"] };
  const { run, view } = table("srd-2014", druid);
  const shown = () => view("Ann").me.actions.find(({ name }) => name === "club").text;
  const before = shown();
  run("act", { who: "Ann", action: "shillelagh" });
  expect([before, shown()]).toEqual(["+0 to hit: 1d4 bludgeoning.", "+4 to hit: 1d8+4 bludgeoning."]);
});

test("at the table, a charge that is lit for the next roll is spent on one attack of several", () => {
  const { run, of } = table("heroic", { ...caster("Ann", "Scorching Ray"), inspiration: 2 }, lurker);
  run(
    "act",
    { who: "Ann", action: "scorching ray", vs: ["Lurker"], use: ["inspiration"] },
    { asking: "late", seed: 1 },
  );
  expect(of("Ann").inspiration).toBe(1);
});

test("at the table, a multiattack does not finish off whoever it has felled", () => {
  const drake = {
    name: "Drake",
    role: "monster",
    weapons: ["claw +30 to hit 5 slashing"],
    actions: ["Multiattack: 3 claw"],
  };
  const { run, of } = table("srd-2014", { name: "Ann", ac: 10, hp: 5 }, drake);
  const entry = run("act", { who: "Drake", action: "multiattack", vs: ["Ann"], dice: [10] }, { asking: "late" });
  expect([of("Ann").hp, of("Ann").deathFailures, textOf(entry).match(/Not made/g).length]).toEqual([0, 0, 2]);
});

test("a challenge's advice counts on all who are asked, and an ally sees what a charge would do", () => {
  const hero = (name, str) => ({ name, level: 1, inspiration: 1, abilities: { str } });
  const { run, view } = table("heroic", hero("Ann", 10), hero("Bo", 30));
  run("challenge", { task: "Climb", until: "2:1" });
  run("request", { who: ["Ann", "Bo"], check: "athletics", dc: 11, task: "Climb" });
  expect(view("Ann").requests[0].mine.offers[0].stakes).toMatch(/: 75% if spent, 50% if kept/);
  expect(view("Bo").requests[0].rows[0]).toMatchObject({ chance: 0.5, help: [{ chance: 0.75 }] });
});

test("a passive check that is asked for takes no die", () => {
  const { run, view } = scene();
  run("request", { who: "Ann", check: "passive perception", dc: 12 });
  expect(view("Ann").requests[0].mine.d20).toBe(false);
});

test("each hit renews Vex", () => {
  const { run, of } = table("srd-2024", { name: "Rog", weapons: ["shortbow"], effects: ["Vex"] }, lurker);
  for (const dice of [
    [15, 3],
    [15, 15, 3],
  ])
    run("act", { who: "Rog", action: "shortbow", vs: ["Lurker"], dice });
  expect(of("Lurker").effects).toEqual(["vexed"]);
});

test.each([
  ["40 slashing", 10, false],
  ["5 fire", 35, false],
  ["40 fire", 0, true],
])("after %s, a troll begins its turn with %i hit points", (amount, hp, dead) => {
  const [{ sheet }] = readSheets(
    "Troll\nLarge giant\nAC 15\nHP 40\nRegeneration. It regains 10 hit points at the start of its turn. If it takes acid or fire damage, this trait doesn't function on its next turn. It dies only if it starts its turn with 0 hit points.",
    { rules: "srd-2014" },
  );
  const { run, of } = table("srd-2014", caster("Ann"), sheet);
  run("turn", { order: ["Ann", "Troll"] });
  run("damage", { who: "Troll", amount });
  run("turn");
  expect(of("Troll")).toMatchObject({ hp, dead });
});

test("an acid arrow burns at the end of its target's next turn, and does not wait for another fight", () => {
  const [burns, lapses] = [[{ type: "turn" }, { type: "turn", dice: [4, 4] }], [{ type: "scene" }]].map((commands) => {
    const { run, game, of } = table("srd-2014", caster("Ann", "Acid Arrow"), lurker);
    run("turn", { order: ["Ann", "Lurker"] });
    run("act", { who: "Ann", action: "acid arrow", vs: ["Lurker"], dice: [15, 1, 1, 1, 1] });
    for (const command of commands) game.run(command);
    return [of("Lurker").hp, of("Lurker").effects];
  });
  expect([burns, lapses]).toEqual([
    [28, []],
    [36, []],
  ]);
});

test("a frenzy ends within the turn that its rage does, and its exhaustion falls due", () => {
  const { run, of } = table(
    "srd-2014",
    { name: "Bar", class: "barbarian", level: 5, hp: 50, effects: ["Rage", "Frenzy"] },
    lurker,
  );
  run("turn", { order: ["Bar", "Lurker"] });
  for (const action of ["rage", "frenzy"]) run("act", { who: "Bar", action });
  run("effect", { who: "Bar", effect: "rage", remove: true });
  run("turn");
  expect(of("Bar")).toMatchObject({ effects: [], exhaustion: 1 });
});

test.each([
  [20, undefined],
  [1, 6],
])("a warlock gains from a zombie's fall only if it stays down, with a save of %i", (save, tempHp) => {
  const warlock = { name: "Wyl", class: "warlock", level: 3, hp: 20, abilities: { cha: 16 }, weapons: ["club"] };
  const zombie = { name: "Zombie", role: "monster", ac: 8, hp: 2, effects: ["Undead Fortitude"] };
  const { check, of } = table("srd-2014", { ...warlock, effects: ["Dark One's Blessing"] }, zombie);
  check("Wyl", "club", { vs: "Zombie", dice: [15, 3, save] });
  expect(of("Wyl").tempHp).toBe(tempHp);
});
