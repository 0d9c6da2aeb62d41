import { expect, test } from "vitest";
import { choose, fill, inspect, openTable, press, sees } from "./table.ts";

test("a challenge shows its tally, its chance and what a charge is worth to it; a group has its verdict", async () => {
  const table = await openTable();
  const { gm, run } = table;
  await gm.setViewportSize({ width: 1093, height: 614 });
  await press(gm, "Sample party: Heroic");
  await sees(gm, /^Per \d+/);
  const oren = await table.seat("Oren", "light");
  await press(gm, "A challenge");
  await fill(gm, "What the party is trying", "cross the gorge");
  await inspect(gm, "gm-new-challenge");
  await press(gm, "Begin the challenge");
  await sees(oren, "0 of 4");

  await run("check", { who: "Tamsin", check: "Acrobatics", dc: 12, task: "cross the gorge", dice: [18] });
  await sees(oren, "if the rest repeats the checks so far");
  await press(gm, "Athletics");
  await press(gm, "Medium 15");
  await sees(gm, /At least half \d+%/);
  await press(gm, "Ask the party");
  await sees(oren, /The whole challenge, if these checks repeat: [\d.]+% (if spent|either way)/);
  await inspect(oren, "player-challenge");
  await press(gm, "Roll the rest");
  await gm.getByRole("button", { name: "Roll the rest" }).waitFor({ state: "detached" });
  await run("move-on");
  for (const page of [gm, oren]) await sees(page, /The group (succeeds|fails)/);
  await inspect(gm, "gm-challenge");
  await press(gm.getByRole("region", { name: "Challenge: cross the gorge" }), /Call off|Dismiss/);
  await oren.getByRole("region", { name: "Challenge: cross the gorge" }).waitFor({ state: "detached" });
});

test("the odds page takes runs and actions, and keeps what was typed", async () => {
  const { gm } = await openTable();
  await press(gm, "Sample party: Heroic");
  await press(gm, "Odds");
  await fill(gm, "Dice", "3d100");
  await sees(gm, /Total, in ranges of \d/);
  await choose(gm, "Who", "The whole party");
  await gm.getByLabel("A run, until").first().fill("4:3");
  await sees(gm, "The whole party · DEX · until 4:3");
  await choose(gm, "Who acts", "Isaude");
  await choose(gm, "Action", "Fireball");
  await sees(gm, /The target takes [\d.]+ damage on average, with a [\d.]+% chance to drop/);
  await inspect(gm, "gm-odds-action");
  await press(gm, "Close");
  await press(gm, "Odds");
  expect(await gm.getByRole("textbox", { name: "Dice", exact: true }).inputValue()).toBe("3d100");
  await sees(gm, "The whole party · DEX · until 4:3");
});
