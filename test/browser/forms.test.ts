import { expect, test } from "vitest";
import { card, choose, fill, inspect, openTable, press, sees, tick, unfold } from "./table.ts";

test("two house rules are ticked, read on the chart, adopted and rolled", async () => {
  const table = await openTable();
  const { gm } = table;
  await press(gm, "Sample party: Heroic");
  const pell = await table.seat("Pell", "light");
  await press(gm, "House rules");
  await tick(gm, "Max Criticals");
  await gm.getByRole("img", { name: "Attacks: damage" }).waitFor();
  await tick(gm, "Doubled Criticals");
  await sees(gm, "Max Criticals and Doubled Criticals contradict each other");
  await inspect(gm, "gm-rules-clash");
  await tick(gm, "Doubled Criticals");
  await tick(gm, /^2d10/);
  await gm.getByRole("img", { name: "Skill checks: success" }).waitFor();
  await inspect(gm, "gm-rules");
  await choose(gm, "Chart", "Attacks: criticals (changes)");
  await unfold(gm, "in figures");
  expect(await gm.getByRole("row", { name: /^15 / }).textContent()).toMatch(/^155[.\d]*%1%$/);

  await press(gm, "Numbers");
  await fill(gm, "Most inspiration", "many");
  await sees(gm, /^Most inspiration: /);
  await fill(gm, "Most inspiration", "4");
  await inspect(gm, "gm-rules-numbers");
  await press(gm, "Skills, DCs");
  await fill(gm, "A new skill", "Cooking");
  await press(gm, "Add the skill");
  await press(gm, "Remove Trivial");
  await inspect(gm, "gm-rules-lists");
  await press(gm, "Destinies");
  await fill(gm, "Its name", "Wanderer");
  await choose(gm, "It gives", "+1d8");
  await press(gm, "Add the Destiny");
  await sees(gm, "Wanderer.");
  await inspect(gm, "gm-rules-destiny");
  await press(gm, "Text");
  expect(await gm.locator("textarea").inputValue()).toMatch(
    /^extends: \[ heroic, max-criticals, 2d10 \]\ninspiration: \{ cap: 4 \}\nskills: \{ Cooking: int \}/,
  );
  await press(gm, "Adopt these rules");
  await sees(gm, "and use Max Criticals, 2d10.");

  await press(pell, "Rules");
  await sees(pell, /2d10/);
  await inspect(pell, "player-rules");
  await press(pell, "Play");
  await press(pell, "Real dice");
  await press(pell, /^Rapier/);
  await press(pell, "Goblin");
  await press(pell, "10");
  await sees(pell, "So far: 10");
  await press(pell, "10");
  await press(pell, "3");
  await sees(pell, /damage to Goblin\s+15/);
  await inspect(pell, "player-2d10");
});

test("a level-5 wizard is made on a phone, levels up, and the GM undoes that", async () => {
  const { gm, phone } = await openTable();
  await press(gm, "Empty game: Fifth Edition 2014");
  const page = await phone("light");
  await fill(page, "Name", "Mira");
  await choose(page, "Class", "Wizard");
  for (const [label, number] of Object.entries({ Level: "5", AC: "12", "Hit points": "27", CON: "12", INT: "+4" }))
    await fill(page, `${label}$`, number);
  await sees(page, "AC 12 · 27 hp · proficiency +3 · spell DC 15 · slots 4/3/2");
  await inspect(page, "sheet-top");
  await fill(page, "DEX", "x");
  await sees(page, /^DEX: Expected a whole number/);
  await inspect(page, "sheet-fault");
  await fill(page, "DEX", "14");
  await press(page, /^INT save/);
  await press(page, /^Arcana/);
  await sees(page, /Arcana \+7/);
  await press(page, /^Arcana/);
  await sees(page, /Arcana ★ \+10/);
  await choose(page, "Add a weapon", "Dagger");
  await sees(page, "+5 to hit");
  await choose(page, "Add a weapon", "One of your own");
  await fill(page, "Weapon's name", "fire bolt");
  await fill(page, "Damage", "2d10 fire");
  await sees(page, "+7 to hit, 2d10 fire");
  await inspect(page, "sheet-weapons");
  await unfold(page, /^Spells/);
  await choose(page, "Spells of", "Level 3");
  await tick(page, /^Fireball/);
  await inspect(page, "sheet-spells");
  await press(page, "As text");
  await sees(page, "Sheet, as YAML");
  expect(await page.locator("textarea").inputValue()).toContain("hitDice: 5d6");
  await press(page, "As a form");
  await press(page, "Join the table");
  await sees(page, /8d6 fire/);

  await press(page, "Character");
  await inspect(page, "player-character");
  await press(page, "Level up");
  await sees(page, "32 hp · proficiency +3 · spell DC 15 · slots 4/3/3");
  await fill(page, "CON", "14");
  await sees(page, "38 hp");
  await fill(page, "CON", "12");
  await inspect(page, "level-up");
  await press(page, "Save the sheet");
  await sees(gm, /Mira has a new sheet: level 5 → 6; hit points 27 → 32/);
  await press(gm, "Undo");
  await sees(page, "27/27");
  await card(gm, "Mira");
  await inspect(gm, "gm-character");
  await press(gm, "Edit the sheet");
  await sees(gm, "spell DC 15");
  await inspect(gm, "gm-sheet");
  await fill(gm, "AC$", "19");
  await card(gm, "Mira");
  await press(gm, "Edit the sheet");
  await sees(gm, "AC 19 · 27 hp");

  // A phone that has left its seat can make another character.
  await unfold(page, "Leave this seat");
  await press(page, "Leave Mira's seat");
  await press(page, "Make a new character");
  await fill(page, "Name", "Tobble");
  await press(page, "Join the table");
  await sees(gm, "Tobble joins the game.");
});
