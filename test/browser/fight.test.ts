import { expect, test } from "vitest";
import { fill, inspect, openTable, press, sees } from "./table.ts";

test("a fight: one check of several is overruled, and an interruption moves a hit", async () => {
  const { gm, phone } = await openTable();
  await press(gm, "Sample party: heroic-expanded");
  const tamsin = await phone("light");
  await press(tamsin, /^Tamsin/);
  await sees(tamsin, "Attacks");

  await press(gm, "Stealth");
  await press(gm, "Nearly Impossible 30");
  await press(gm, "Ask the party");
  await press(gm, "Roll the rest");
  await press(gm, "New scene");
  const hers = gm.locator(".log .result", { hasText: "Tamsin · Stealth" }).last();
  await hers.locator("summary").click();
  await press(hers, "Overrule to success");
  await sees(gm, /Tamsin · Stealth.*SUCCESS.*amended/);
  expect(await gm.locator(".log summary", { hasText: "amended" }).count()).toBe(1);

  await press(gm, "Barrow Knight");
  await press(gm, "grave blade");
  await gm.getByRole("group", { name: "Against" }).getByRole("button", { name: "Isaude" }).click();
  await fill(gm, "Real dice", "15 9");
  await press(gm, "Roll openly");
  await sees(gm, "Isaude takes 12 damage");
  await sees(tamsin, /heroic save for Isaude/);
  await inspect(gm, "gm-interruptions");
  await inspect(tamsin, "player-interruption");
  await press(tamsin, /heroic save for Isaude/);
  await sees(gm, "Tamsin takes it in place of Isaude");
  await sees(gm, "Isaude now has 67 of 67");

  // A seat ends with its character, and comes back with an undo.
  await press(gm, /^Tamsin\s*›?$/);
  gm.once("dialog", (dialog) => dialog.accept());
  await press(gm, "Remove from the game");
  await sees(tamsin, "Who do you play");
  await press(gm, "Undo");
  await sees(tamsin, "Attacks");
});
