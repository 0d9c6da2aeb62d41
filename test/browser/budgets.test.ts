import { expect, test } from "vitest";
import { card, choose, fill, inspect, openTable, press, sees, tapsIn, tick } from "./table.ts";

const goblin = { name: "Goblin", role: "monster", ac: 15, hp: 7, weapons: ["scimitar +4 to hit 1d6+2 slashing"] };
const dock = (page) => page.locator(".dock");

test("a fight of 6 players and 20 monsters keeps to its budgets of taps", async () => {
  const table = await openTable();
  const { gm, run } = table;
  await gm.setViewportSize({ width: 1093, height: 614 });
  await press(gm, "Sample party: Heroic");
  await sees(gm, "Barrow Knight");
  await inspect(gm, "gm-small");
  const [isaude, oren] = [await table.seat("Isaude", "dark"), await table.seat("Oren", "light")];
  await run("add", { sheets: ["Bram", "Nell"].map((name) => ({ name, level: 5, ac: 14, hp: 40 })) });
  await run("add", { sheets: [goblin], copies: 18 });
  // With no charges nobody is offered anything, whatever the dice show.
  for (const who of ["Tamsin", "Pell", "Isaude", "Oren"]) await run("set", { who, inspiration: 0 });

  await press(gm, "Start a fight");
  await sees(isaude, "Initiative");
  await inspect(gm, "gm-initiative");
  await press(gm, "Roll the rest");
  await press(gm, "Begin in this order");
  await sees(gm, "Turn order");
  await run("turn", { who: "Isaude" });
  await sees(isaude, "your turn");
  await inspect(isaude, "player-fight");

  const fireball = await tapsIn([isaude, gm], async () => {
    await press(isaude, /^Fireball/);
    for (const count of [2, 3, 4, 5, 6, 7]) await press(isaude, `Goblin ${count}`);
    await inspect(isaude, "player-aiming");
    await press(isaude, "Cast on 6 targets");
    await sees(gm, /Goblin 7 takes \d+ damage/);
  });
  expect(fireball).toEqual([8, 0]);
  await inspect(isaude, "player-fireball");

  await run("turn", { who: "Barrow Knight" });
  await run("heal", { who: "Oren", amount: 90, temp: true });
  await run("heal", { who: "Isaude", amount: 90, temp: true });
  const breath = await tapsIn([gm, isaude, oren], async () => {
    await press(gm, /^Grave Breath/);
    await press(gm.locator(".aim"), "The party");
    await inspect(gm, "gm-aiming");
    await press(gm, "Use on 6 targets");
    await sees(oren, "against Grave Breath");
    await inspect(gm, "gm-saves");
    await inspect(oren, "player-save");
    for (const player of [isaude, oren]) await press(dock(player), "Roll");
    for (const name of ["Isaude", "Oren"]) await sees(gm, new RegExp(`${name} takes \\d+ damage`));
  });
  expect(breath).toEqual([3, 1, 1]);
  await press(gm, "Move on from all");
  await sees(gm, /Nell takes/);

  const multiattack = await tapsIn([gm], async () => {
    await press(gm, /^Multiattack/);
    await card(gm, "Tamsin");
    await press(gm, "Attack Tamsin");
    await gm.locator(".log summary", { hasText: "Barrow Knight · grave blade" }).nth(1).waitFor();
  });
  expect(multiattack).toEqual([3]);
  const cards = await gm
    .locator(".member")
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().bottom));
  expect([cards.length, Math.max(...cards) <= 614]).toEqual([26, true]);
  await inspect(gm, "gm-crowded");
  await gm.setViewportSize({ width: 820, height: 1180 });
  await gm.emulateMedia({ colorScheme: "light" });
  await inspect(gm, "gm-tablet");
  await gm.setViewportSize({ width: 1093, height: 614 });

  const saves = {
    "to keep up Bless": async () => {
      await run("act", { who: "Oren", action: "bless", vs: "Oren" });
      await run("damage", { who: "Oren", amount: 1 });
    },
    "to end poisoned": async () => {
      await run("act", { save: "con", dc: 99, effect: "poisoned", repeat: true, vs: "Oren" });
      await run("turn", { who: "Oren" });
      await run("turn");
    },
    "Death save": async () => {
      await run("set", { who: "Oren", hp: 0 });
      await run("turn", { who: "Oren" });
    },
  };
  for (const [words, cause] of Object.entries(saves)) {
    const taps = await tapsIn([gm, oren], async () => {
      await cause();
      const asked = oren.locator(".question", { hasText: words });
      await press(asked, /^Roll/);
      await asked.waitFor({ state: "detached" });
    });
    expect(taps, words).toEqual([0, 1]);
  }

  await press(gm, "A trap");
  await fill(gm, "Damage", "2d6");
  await choose(gm, "Kind of damage", "piercing");
  await tick(gm, "Half on a save");
  await card(gm, "Barrow Knight");
  await inspect(gm, "gm-trap");
  await press(gm, "Spring it on 1 target");
  await sees(gm, "A trap strikes Barrow Knight.");
  await sees(gm, "piercing resisted");
}, 240_000);

test("Five Hacks Deep keeps to its budgets of taps", async () => {
  const table = await openTable();
  const { gm, run } = table;
  await press(gm, "Sample party: Five Hacks Deep");
  const [quill, hask] = [await table.seat("Quill", "light"), await table.seat("Hask", "dark")];
  await run("add", { sheets: [{ name: "Witch", role: "npc", level: 3, hp: 9, abilities: { wis: 14 } }] });

  const magic = await tapsIn([quill, gm], async () => {
    await press(quill, /^Magic Attack/);
    await press(quill, "Witch");
    await sees(gm, "the GM picks the defence");
    await inspect(gm, "gm-defence");
    await press(gm, "Wisdom");
    await sees(quill, "magic attack · against Witch");
  });
  expect(magic).toEqual([2, 1]);

  await run("check", { who: "Bog Lurker", check: "claws", vs: "Hask", dice: [20, 5] });
  const sacrifice = await tapsIn([hask, gm], async () => {
    await press(hask, /^Use Sacrifice Shield \(5 damage\)/);
    await sees(gm, "shield destroyed");
  });
  expect(sacrifice).toEqual([1, 0]);
  await gm.locator(".member").getByRole("img", { name: "mail 3 of 4" }).waitFor();

  for (const task of ["the vault", "the rope", "the wall"]) await run("check", { who: "Hask", check: "STR", task });
  await sees(gm, "What rides");
  await inspect(gm, "gm-rides");
  const lift = await tapsIn([gm], async () => {
    await press(gm, "Lift the vault for Hask");
    await sees(gm, '"the vault" can be tried again');
  });
  expect([lift, await gm.getByRole("button", { name: /^Lift the .* for/ }).count()]).toEqual([[1], 2]);
});
