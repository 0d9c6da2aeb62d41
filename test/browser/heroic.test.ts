import { join } from "node:path";
import { expect, test } from "vitest";
import { FIXTURES, run } from "../support/command.ts";
import { fill, inspect, openTable, press, sees } from "./table.ts";

test("an evening of heroic-expanded, with two phones and a killed server", async () => {
  const { gm, home, phone, restart } = await openTable();
  await sees(gm, "five-hacks");
  await inspect(gm, "first-screen");
  await press(gm, "Sample party: heroic-expanded");
  const tamsin = await phone("dark");
  await sees(tamsin, "Pell");
  await inspect(tamsin, "join");
  await press(tamsin, /^Tamsin/);
  const pell = await phone("light");
  await press(pell, /^Pell/);
  await sees(pell, "Attacks");

  // The GM asks in three taps, and sees the odds first.
  await press(gm, "Athletics");
  await press(gm, "Medium 15");
  await sees(gm, "Tamsin 75%");
  await press(gm, "Ask the party");
  await sees(tamsin, /Spend inspiration and roll\s*94%/);
  await inspect(tamsin, "player-request");

  // An ally's charge gives advantage, and real dice take one tap each.
  await press(tamsin, "Give Pell inspiration");
  await sees(pell, "advantage: Tamsin's inspiration");
  await press(pell, "Real dice");
  await inspect(pell, "player-real-dice");
  await press(pell, "4");
  await sees(pell, "d20 (typed)");
  await press(pell, "9");
  await sees(pell, "on grit?");
  await press(pell, "No thanks");
  await sees(pell, "Spend 1 inspiration on legendary resolve?");
  await inspect(pell, "player-offer");

  // The offer outlasts the server and a refresh.
  await restart();
  await pell.reload();
  await press(pell, /legendary resolve/);
  await press(pell, "15");
  await sees(gm, /Pell · Athletics · Medium \(DC 15\)\s+14\s+FAILURE/);
  await gm.getByRole("img", { name: "Inspiration 2 of 5" }).nth(1).waitFor();

  await press(gm, "Amend");
  await fill(gm, "Bonus", "rope=1");
  await inspect(gm, "gm-amend");
  await press(gm, "Amend the check");
  await sees(gm, "1 succeeded");

  // A double tap rolls once.
  await press(tamsin, "Character");
  await tamsin
    .getByRole("listitem")
    .filter({ hasText: "Legendary resolve" })
    .getByRole("combobox")
    .selectOption("never");
  await inspect(tamsin, "player-character");
  await tamsin.getByRole("button", { name: /^Roll\s*75%/ }).dblclick();
  await sees(gm, "2 to go");
  const rolls = gm.locator(".log summary", { hasText: "Tamsin · Athletics" });
  expect(await rolls.count()).toBe(1);
  await gm.locator(".log summary", { hasText: "amended" }).click();
  await press(gm, "Stealth");
  await press(gm, "Medium 15");
  await sees(gm, "Pell 100%");
  await inspect(gm, "gm");
  await press(gm, "Withdraw");

  // A monster's numbers stay with the GM.
  await pell.getByLabel("Target").selectOption("Barrow Knight");
  await press(pell, /^rapier/);
  await press(pell, "15");
  await sees(pell, "Spend 1 inspiration on grit?");
  expect(await pell.locator(".dock").textContent()).not.toMatch(/%|AC/);
  await press(pell, "No thanks");
  await press(pell, "6");
  await sees(pell, /damage to Barrow Knight\s+10/);
  await sees(gm, "Barrow Knight takes 5 damage: 47 of 52");
  await inspect(pell, "player");
  await press(gm, "Undo");
  await sees(gm, "52/52");

  // The command line shows up live.
  await run(["inspire", "Pell", "--game", join(home, "heroic-expanded sample.checkwright")]);
  await pell.getByRole("img", { name: "Inspiration 3 of 5" }).waitFor();

  // Initiative orders the turns, and tapping the check on the sheet answers a request for it.
  await press(gm, "Initiative");
  await press(gm, "Ask everyone");
  await press(gm, "Roll the rest");
  await sees(pell, "on grit?");
  await press(pell, "No thanks");
  await press(gm, "Begin in this order");
  await sees(tamsin, /Round \d/);
  await press(gm, "Tamsin");
  await press(gm, "Stealth");
  await gm.getByRole("group", { name: "Against" }).getByRole("button", { name: "Barrow Knight" }).click();
  await sees(gm, "against Barrow Knight's Perception");
  await press(gm, "Ask Tamsin");
  await press(tamsin.getByRole("navigation"), "Roll");
  await press(tamsin, "Stealth +1");
  await sees(gm, /Tamsin · Stealth · Barrow Knight's result/);

  // A player on another phone gets the seat back with one tap from the GM.
  const spare = await phone("dark");
  await press(spare, /^Tamsin/);
  await press(gm, "Let them in");
  await sees(spare, "Attacks");

  await press(gm, "Add a monster or character");
  await inspect(gm, "gm-add");
  await gm.locator("input[type=file]").setInputFiles(join(FIXTURES, "sheets/wight.yaml"));
  await press(gm, "Add 1 to the game");
  await sees(gm, "Wight joins the game.");

  await press(gm, "Game");
  await inspect(gm, "gm-game");
  await press(gm, "House rules");
  await fill(gm, "Rules, as YAML", "extends: heroic-expanded\ncritcal: { from: 19 }");
  await press(gm, "Adopt these rules");
  await sees(gm, 'Line 2: Unknown key "critcal". Did you mean "critical"?');
  await fill(gm, "Rules, as YAML", "extends: heroic-expanded\ncritical: { from: 19 }");
  await gm.waitForTimeout(400);
  await press(gm, "Adopt these rules");
  await sees(gm, "The rules are heroic-expanded with house rules.");

  await press(gm, /^Isaude\s*›?$/);
  await press(gm, /^Level 7/);
  await sees(gm, "Level 7 0/1");
  await inspect(gm, "gm-character");
  await press(gm, "Close");

  await press(gm, "Odds");
  await sees(gm, "mean 18.82");
  await gm.getByRole("img", { name: "Chance of success at each DC" }).waitFor();
  await inspect(gm, "gm-odds");
  await press(gm, "Close");
  await press(pell, "Odds");
  await sees(pell, "mean 15.5");
  await inspect(pell, "player-odds");
  await press(pell, "Log");
  await inspect(pell, "player-log");

  const [download] = await Promise.all([gm.waitForEvent("download"), press(gm, "Export")]);
  expect(download.suggestedFilename()).toBe("heroic-expanded sample.md");

  await press(gm, "Invite players");
  await inspect(gm, "gm-invite");
  await press(gm, "Revoke seat: Pell");
  await sees(pell, "This invitation has run out");
});
