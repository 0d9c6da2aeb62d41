import { join } from "node:path";
import { expect, test } from "vitest";
import { FIXTURES, run } from "../support/command.ts";
import { card, choose, fill, inspect, openTable, press, sees, unfold } from "./table.ts";

test("an evening of heroic-expanded, with two phones and a killed server", async () => {
  const { gm, home, phone, restart } = await openTable();
  await sees(gm, "Five Hacks Deep");
  await inspect(gm, "first-screen");
  await press(gm, "Sample party: Heroic Expanded");
  const tamsin = await phone("dark");
  await sees(tamsin, "Pell");
  await inspect(tamsin, "join");
  await press(tamsin, /^Tamsin/);
  const pell = await phone("light");
  await press(pell, /^Pell/);
  await sees(pell, "Abilities");

  // The GM asks in three taps, and sees the odds first.
  await press(gm, "Athletics");
  await press(gm, "Medium 15");
  await sees(gm, "Tamsin 75%");
  await press(gm, "Ask the party");
  await sees(tamsin, /With Inspiration.*94%/);
  await inspect(tamsin, "player-request");

  // An ally's charge gives advantage, and real dice take one tap each.
  await unfold(tamsin, "Help an ally");
  await press(tamsin, /^Give Pell Inspiration \d+% → \d+%/);
  await press(tamsin, "Take it back");
  await sees(gm, "Tamsin takes back the inspiration offered for Pell's roll.");
  await press(tamsin, /^Give Pell Inspiration \d+% → \d+%/);
  await sees(pell, "advantage: Tamsin's inspiration");
  await press(pell, "Real dice");
  await inspect(pell, "player-real-dice");
  await press(pell, "4");
  await sees(pell, "So far: 4");
  await press(pell, "9");
  await sees(pell, "on Grit?");
  await press(pell, "No thanks");
  await sees(pell, "Spend 1 inspiration on Legendary Resolve?");
  await inspect(pell, "player-offer");

  // The offer outlasts the server and a refresh.
  await restart();
  await pell.reload();
  await press(pell, /on Legendary Resolve/);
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
    .filter({ hasText: "Legendary Resolve" })
    .getByRole("combobox")
    .selectOption("never");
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
  await press(pell, /^Rapier/);
  await press(pell, "Barrow Knight");
  await press(pell, "15");
  await sees(pell, "Spend 1 inspiration on Grit?");
  expect(await pell.locator(".dock").textContent()).not.toMatch(/%|AC/);
  await press(pell, "No thanks");
  await press(pell, "6");
  await sees(pell, /damage to Barrow Knight\s+10/);
  await sees(gm, "Barrow Knight takes 5 damage: 47 of 52");
  await inspect(pell, "player");
  await press(gm, "Undo");
  await sees(gm, "52/52");

  // The command line shows up live.
  await run(["inspire", "Pell", "--game", join(home, "Heroic Expanded sample.checkwright")]);
  await pell.getByRole("img", { name: "Inspiration 3 of 5" }).waitFor();

  // Initiative orders the turns, and tapping the check on the sheet answers a request for it.
  await press(gm, "Initiative");
  await press(gm, "Ask everyone");
  await press(gm, "Roll the rest");
  await sees(pell, "on Grit?");
  await press(pell, "No thanks");
  await press(gm, "Begin in this order");
  await sees(tamsin, /Round \d/);
  await press(gm, "A check");
  await press(gm.locator(".composer"), "Tamsin");
  await press(gm, "Stealth");
  await choose(gm, "Against", "Barrow Knight");
  await sees(gm, "against Barrow Knight's Perception");
  await press(gm, "Ask Tamsin");
  await press(tamsin.getByRole("navigation"), "Play");
  await press(tamsin, "Stealth +1");
  await sees(gm, /Tamsin · Stealth · Barrow Knight's result/);

  // A player on another phone gets the seat back with one tap from the GM.
  const spare = await phone("dark");
  await press(spare, /^Tamsin/);
  await press(gm, "Let them in");
  await sees(spare, "Abilities");

  await press(gm, "Add characters");
  await inspect(gm, "gm-add");
  await gm.getByLabel(/choose files/).setInputFiles(join(FIXTURES, "sheets/wight.yaml"));
  await press(gm, "Add 1 to the game");
  await sees(gm, "Wight joins the game.");

  await press(gm, "Game");
  await inspect(gm, "gm-game");
  const [download] = await Promise.all([gm.waitForEvent("download"), press(gm, "Your log, as Markdown")]);
  expect(download.suggestedFilename()).toBe("Heroic Expanded sample.md");
  await press(gm, "House rules");
  await press(gm, "Text");
  await fill(gm, "Rules, as YAML", "extends: heroic-expanded\ncritcal: { from: 19 }");
  await sees(gm, 'Line 2: Unknown key "critcal". Did you mean "critical"?');
  await fill(gm, "Rules, as YAML", "extends: heroic-expanded\ncritical: { from: 19 }");
  await press(gm, "Adopt these rules");
  await sees(gm, "The rules are Heroic Expanded with house rules.");

  await card(gm, "Isaude");
  await unfold(gm, "Options and offers");
  await press(gm, /^Level 7/);
  await sees(gm, "Level 7 0/1");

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

  await press(gm, "Invite players");
  await inspect(gm, "gm-invite");
  await press(gm, "Revoke seat: Pell");
  await sees(pell, "This invitation has run out");
});

test("the GM plays for those who have no phone, and an interruption moves a hit", async () => {
  const table = await openTable();
  const { gm } = table;
  await press(gm, "Sample party: Heroic Expanded");
  const tamsin = await table.seat("Tamsin", "light");

  await press(gm, "Stealth");
  await press(gm, "Nearly Impossible 30");
  await press(gm, "Ask the party");
  await choose(gm, "Roll for Oren with", "Inspiration");
  await gm.locator(".member", { hasText: "Oren" }).getByRole("img", { name: "Inspiration 2 of 5" }).waitFor();
  await press(gm, "Roll the rest");
  await press(gm, "New scene");
  const hers = gm.locator(".log .result", { hasText: "Tamsin · Stealth" }).last();
  await hers.locator("summary").click();
  await press(hers, "Overrule to success");
  await sees(gm, /Tamsin · Stealth.*SUCCESS.*amended/);
  expect(await gm.locator(".log summary", { hasText: "amended" }).count()).toBe(1);

  // In a contest, each real die is asked for under its owner's name.
  await press(gm, "Real dice");
  await press(gm.locator(".composer"), "Pell");
  await press(gm, "Deception");
  await choose(gm, "Against", "Barrow Knight");
  await press(gm, "Roll for them");
  await press(gm.getByRole("group", { name: "Barrow Knight's d20" }), "18");
  await inspect(gm, "gm-real-dice");
  await press(gm.getByRole("group", { name: "Pell's d20" }), "2");
  await press(gm, "No thanks, says Pell");
  await sees(gm, /Pell · Deception · Barrow Knight's result.*19.*FAILURE/);

  await card(gm, "Barrow Knight");
  await press(gm, /^Grave Blade/);
  await card(gm, "Isaude");
  await press(gm, "15");
  await press(gm, "9");
  await sees(gm, "Isaude takes 12 damage");
  await sees(tamsin, /Heroic Save for Isaude/);
  await inspect(gm, "gm-interruptions");
  await inspect(tamsin, "player-interruption");
  await press(tamsin, /Heroic Save for Isaude/);
  await sees(gm, "Tamsin takes it in place of Isaude");
  await sees(gm, "Isaude now has 67 of 67");

  // A seat ends with its character, and comes back with an undo.
  await card(gm, "Tamsin");
  await press(gm, "Remove from the game");
  await sees(tamsin, "Who do you play");
  await press(gm, "Undo");
  await sees(tamsin, "Abilities");
});
