import { expect, test } from "vitest";
import { act, readSheets } from "../../src/index.ts";
import { table, textOf } from "../support/table.ts";

/* Where two features meet. */

const caster = (name, ...spells) => ({ name, class: "wizard", level: 5, hp: 30, ac: 12, slots: [4, 3, 2], spells });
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
