import { describe, expect, test } from "vitest";
import { withValue } from "../../src/import/rules-text.ts";
import { table, textOf } from "../support/table.ts";

const bare = { name: "Hask", ac: 17, hp: 24, weapons: [{ name: "axe", damage: "1d8", durability: 1 }] };
const hask = { ...bare, armor: { name: "mail", ac: 5, durability: 1 }, shield: { ac: 2 } };
const lurker = {
  name: "Lurker",
  role: "monster",
  hd: 4,
  ac: 12,
  hp: 9,
  weapons: [{ name: "claws", damage: "1", modifier: "strong" }],
};

describe("A14: gear", () => {
  const worn = () => {
    const played = table("five-hacks", hask, lurker);
    played.check("Lurker", "claws", { vs: "Hask", dice: [20], use: "sacrifice-shield" });
    const edit = (changes) => played.run("edit", { who: "Hask", sheet: { ...played.of("Hask").sheet, ...changes } });
    return { ...played, edit, ac: () => played.view().characters[0].summary.ac };
  };

  test("that is destroyed gives no AC back when it is deleted, and new gear brings its own", () => {
    const { edit, ac } = worn();
    const after = (changes) => edit(changes) && ac();
    expect([
      ac(),
      after({ armor: undefined }),
      after({ armor: { name: "plate", ac: 6 } }),
      after({ shield: { ac: 3 } }),
      after({ armor: undefined, ac: 9 }),
    ]).toEqual([10, 10, 16, 19, 9]);
  });

  test("can be replaced by a new one like it", () => {
    const { run, refused, seat, ac } = worn();
    run("renew", { who: "Hask", item: "shield" }, seat("Hask"));
    expect([ac(), refused("renew", { who: "Hask", item: "shield" })]).toEqual([
      12,
      expect.stringContaining("as good as new"),
    ]);
  });

  test("is not offered for an attack once it is destroyed", () => {
    const { check, view } = worn();
    check("Hask", "axe", { vs: "Lurker", dice: [1] });
    expect(view("Hask").me.actions[0]).toMatchObject({ name: "axe", obstacle: "The axe is destroyed." });
  });
});

describe("a player's edit", () => {
  const pip = { name: "Pip", class: "rogue", level: 3, hp: 20, effects: [{ name: "ring", bonus: 1 }] };

  test("is logged with what changed, and can be undone", () => {
    const { run, seat, of } = table("heroic", pip);
    const sheet = { ...pip, level: 4, abilities: { dex: "+3" }, effects: [...pip.effects, "Sneak Attack"] };
    expect(textOf(run("edit", { who: "Pip", sheet }, seat("Pip")))).toBe(
      "Pip has a new sheet: level 3 → 4; features +Sneak Attack; scores DEX none → 16.",
    );
    run("undo");
    expect(of("Pip").sheet.level).toBe(3);
  });

  test.each([
    { role: "npc" },
    { inspiration: 2 },
    { effects: [{ name: "spy", bonus: "@target.ac" }] },
    { weapons: [{ name: "fang", damage: "1", rider: { effect: "prone" } }] },
  ])("cannot set %j", (changes) => {
    const { refused, seat } = table("heroic", pip);
    expect(refused("edit", { who: "Pip", sheet: { ...pip, ...changes } }, seat("Pip"))).toContain(
      "forbidden: Only the GM",
    );
  });

  test("is of their own sheet, and tells them nothing of who is offstage", () => {
    const { run, refused, seat, idOf } = table("heroic", pip, { name: "Bo" });
    run("add", { sheets: [{ name: "Strahd", role: "monster" }], offstage: true });
    expect(refused("edit", { who: "Bo", sheet: { name: "Bo" } }, seat("Pip"))).toContain("only for their own");
    const own = seat("Pip");
    expect(textOf(run("edit", { who: "Pip", sheet: { ...pip, name: "Strahd" } }, own), own.seat)).toBe(
      "Strahd has a new sheet: name Pip → Strahd.",
    );
    expect(idOf("Strahd 2")).toBeDefined();
  });
});

test("copies are numbered on", () => {
  const { run, view } = table("heroic", { name: "Orc" });
  for (const [name, copies] of [
    ["Goblin", 2],
    ["Goblin", 1],
    ["Goblin 2", 1],
    ["Orc", 1],
    ["Rat", 1],
  ])
    run("add", { sheets: [{ name }], copies });
  expect(
    view()
      .characters.map(({ name }) => name)
      .join(),
  ).toBe("Orc,Goblin 1,Goblin 2,Goblin 3,Goblin 4,Orc 2,Rat");
});

test("a form changes only its own lines of the house rules", () => {
  const text = "# ours\nextends: heroic\nCritical:\n  from: 19\nadvantage: stack # since May\n";
  expect([
    withValue(text, ["critical", "from"], 18),
    withValue(text, ["critical", "from"], undefined),
    withValue('{"extends": "heroic"}', ["dc", "default"], 12),
  ]).toEqual([
    "# ours\nextends: heroic\nCritical: { from: 18 }\nadvantage: stack # since May\n",
    "# ours\nextends: heroic\nadvantage: stack # since May\n",
    "extends: heroic\ndc: { default: 12 }\n",
  ]);
});
