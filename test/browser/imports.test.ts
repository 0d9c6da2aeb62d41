import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/command.ts";
import { card, choose, fill, inspect, openTable, press, sees } from "./table.ts";

const drop = (gm, name, text) =>
  gm.evaluate(
    ([file, content]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content], file));
      dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
    },
    [name, text],
  );

test("a vault goes into the bestiary, and a monster joins another game from there", async () => {
  const vault = join(scratch(), "Fens");
  mkdirSync(vault);
  for (let count = 1; count <= 20; count++)
    writeFileSync(
      join(vault, `${count}.md`),
      `\`\`\`statblock\nname: ${"Eel ".repeat(count % 2)}Kin ${String.fromCharCode(64 + count)}\nac: 12\nhp: ${count}\ncr: ${count}\n\`\`\``,
    );
  writeFileSync(join(vault, "Rumours.md"), "The miller knows more than he says.");
  const { gm } = await openTable();
  await press(gm, "Sample party: Heroic");
  await press(gm, "Add characters");
  await gm.getByLabel(/a whole folder/).setInputFiles(vault);
  await sees(gm, /The bestiary keeps 20 creatures.*Passed over 1 file/);
  await inspect(gm, "gm-review-vault");

  await press(gm, "Game");
  await press(gm, "Another game");
  await press(gm, "Empty game: Fifth Edition 2014");
  await sees(gm, "The rules are Fifth Edition 2014.");
  await press(gm, "Add characters");
  await fill(gm, "Find in the bestiary", "eel 2-5");
  await sees(gm, "Eel Kin E");
  await inspect(gm, "gm-bestiary");
  await press(gm, /^Eel Kin C/);
  await sees(gm, "Eel Kin C joins the game.");
  expect(await gm.locator(".member").count()).toBe(1);
});

test("the review says what each creature becomes, and adds what it shows", async () => {
  const { gm, run } = await openTable();
  await press(gm, "Sample party: Heroic");
  await sees(gm, "Tamsin");
  await run("damage", { who: "Pell", amount: 5 });
  await drop(gm, "old.csv", "Name,CR,AC\nStale,1,9");
  await sees(gm, /^Stale/);
  await drop(
    gm,
    "new.csv",
    "Name,CR,AC,HP\nTamsin,2,13,27\nGuard,1/8,16,11\nGuard,1/8,12,9\nPell,,17,40\nMiller,,10,4",
  );
  await sees(gm, "Joins with a number, beside the Tamsin in the game.");
  await sees(gm, /Replaces Pell's sheet.*hit points 32 → 40/);
  await choose(gm, "Miller's role", "NPC: yours");
  await inspect(gm, "gm-review");
  await gm.getByLabel(/^Stale · /).click();
  await press(gm, "Add 5 to the game");
  await sees(gm, "Tamsin 2, Guard, Guard 2, Miller join the game.");
  await sees(gm, "35/40");
  await card(gm, "Tamsin");
  await sees(gm, "47/47");
  expect(await gm.getByText("Stale").count()).toBe(0);
});
