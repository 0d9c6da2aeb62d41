import { expect, test } from "vitest";
import { card, choose, fill, inspect, openTable, press, sees } from "./table.ts";

test("an evening of five-hacks, with two phones and a killed server", async () => {
  const { gm, phone, restart } = await openTable();
  await gm.emulateMedia({ colorScheme: "light", reducedMotion: "reduce" });
  await press(gm, "Sample party: Five Hacks Deep");
  const hask = await phone("dark");
  await press(hask, /^Hask/);
  await press(hask, "Real dice");

  // A name full of markup stays text.
  const name = "<img src=x onerror=alert(1)>";
  const newcomer = await phone("light");
  await press(newcomer, "Make a new character");
  await fill(newcomer, "Name", name);
  await fill(newcomer, "Class", "scholar");
  await fill(newcomer, "INT", "16");
  await inspect(newcomer, "new-character");
  await press(newcomer, "Join the table");
  await sees(gm, `${name} joins the game.`);
  expect(await gm.locator("img").count()).toBe(0);

  // A failed task rides through a restart, until circumstances change.
  const askHask = async () => {
    await press(gm.locator(".composer"), "Hask");
    await press(gm, "STR");
    await fill(gm, "Task", "open the vault");
    await gm.getByLabel("Hide the DC").check();
    await press(gm, "Ask Hask");
  };
  await askHask();
  await sees(hask, "open the vault · hidden DC");
  await press(hask, "2");
  await sees(hask, /hidden DC\s+7\s+FAILURE/);
  await restart();
  await askHask();
  await sees(hask, "your earlier result rides");
  await hask.locator(".dock").getByRole("button", { name: "Let it ride" }).click();
  await sees(hask, "(rides, typed)");
  await inspect(gm, "gm-five-hacks");
  await press(gm, "Lift all");
  await gm.getByText("What rides").waitFor({ state: "detached" });

  // A critical failure chips the weapon.
  await press(hask, /^Axe/);
  await press(hask, "Bog Lurker");
  await press(hask, "1");
  const wear = (name) => hask.getByRole("img", { name }).waitFor();
  await wear("axe 2 of 3");
  await inspect(hask, "player-five-hacks");

  // A secret critical does nothing until it is revealed, and then the shield can stop it.
  await press(gm, "Real dice");
  await choose(gm, "A monster rolls", "Bog Lurker");
  await press(gm, "Claws");
  await choose(gm, "Against", "Hask");
  await press(gm, "In secret");
  await press(gm, "20");
  await sees(gm, "CRITICAL HIT");
  await press(gm, "5");
  await wear("mail 4 of 4");
  await press(gm, "Reveal");
  await press(hask, /Use Sacrifice Shield \(5 damage\)/);
  await sees(hask, "shield destroyed");
  await wear("mail 3 of 4");
  await sees(hask, "24/24");

  await card(gm, "Hask");
  await press(gm, "New shield");
  await sees(hask, "AC 17");

  await press(gm, "Add characters");
  await fill(gm, "Monster's name", "Rat");
  await fill(gm, "Hit dice", "1");
  await gm.keyboard.press("Enter");
  await press(newcomer, /^Magic Attack/);
  await press(newcomer, "Rat");
  await sees(gm, "magic attack · Rat's Resistance 12");
  await sees(newcomer, "magic attack · against Rat");

  await gm.setViewportSize({ width: 360, height: 740 });
  await inspect(gm, "gm-on-a-phone");
});
