import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inspect, openTable, press, sees } from "./table.ts";

async function seated() {
  const table = await openTable();
  await press(table.gm, "Sample party: Heroic");
  const phone = await table.phone("light");
  await press(phone, /^Oren/);
  await sees(phone, "Abilities");
  await press(phone, "Log");
  return { ...table, phone, path: join(table.home, "Heroic sample.checkwright") };
}

test("a tap whose answer never comes is sent again, and rolls once", async () => {
  const { gm, phone } = await seated();
  await phone.route("**/api/command", (route) => route.fetch(), { times: 1 });
  const answered = phone.waitForResponse("**/api/command");
  await press(phone, "d12");
  await sees(phone, "Sending your tap to the table");
  expect((await answered).status()).toBe(200);
  await sees(gm, "Oren · 1d12");
  expect(await gm.locator(".log summary").count()).toBe(1);
});

test("a page of another release reloads itself, once", async () => {
  const { phone, restart } = await seated();
  await phone.evaluate(() => {
    document.querySelector("script").remove();
    sessionStorage.setItem("build", "/assets/older.js");
  });
  await Promise.all([phone.waitForEvent("load"), restart()]);
  await sees(phone, "Abilities");
  expect(await phone.locator("script[src]").count()).toBe(1);
});

test("a page whose socket does not get through says what a proxy needs", async () => {
  const { phone } = await seated();
  await phone.routeWebSocket("**/api/live", (socket) => socket.close());
  await phone.reload();
  await sees(phone, "has to pass WebSockets on");
});

test.each([
  [
    "blocks storage",
    () =>
      Object.defineProperty(window, "localStorage", {
        get: () => {
          throw new Error("denied");
        },
      }),
    "blocks cookies and site data",
  ],
  ["is too old", () => Reflect.deleteProperty(Array.prototype, "toSorted"), "a browser from 2023 or later"],
])("a browser that %s is told so", async (_, spoil, message) => {
  const { gm, phone } = await seated();
  for (const page of [gm, phone]) {
    await page.addInitScript(spoil);
    await page.reload();
    await sees(page, message);
  }
});

test("the GM gets past an overwritten file, a damaged one, and loads an export", async () => {
  const { gm, phone, path, home, restart } = await seated();
  copyFileSync(path, `${path}.old`);
  await press(phone, "d12");
  await sees(gm, "Oren · 1d12");
  copyFileSync(`${path}.old`, path);
  await press(phone, "d8");
  await sees(phone, "cannot save just now");
  await sees(gm, "Play has stopped");
  await inspect(gm, "gm-replaced");
  await press(gm, "Go on with the table's copy");
  await sees(gm, /^Heroic sample \(the table's copy\)$/);
  await press(phone, "d6");
  await sees(gm, "Oren · 1d6");

  await press(gm, "Game");
  const [download] = await Promise.all([gm.waitForEvent("download"), press(gm, "The whole game")]);
  await press(gm, "Backups");
  await sees(gm, "4 entries");
  await inspect(gm, "gm-backups");
  await press(gm, "Close");

  const copy = join(home, "Heroic sample (the table's copy).checkwright");
  await restart(() => writeFileSync(copy, readFileSync(copy).subarray(0, 9000)));
  await sees(gm, "is damaged");
  await inspect(gm, "gm-damaged");
  await press(gm, /^Restore/);
  await sees(gm, "Oren · 1d6");

  await press(gm, "Game");
  await press(gm, "Another game");
  await gm
    .getByLabel("Or load an exported game")
    .setInputFiles({ name: "Loaded.jsonl", mimeType: "text/plain", buffer: readFileSync(await download.path()) });
  await sees(gm, /^Loaded$/);
  await sees(gm, "Oren · 1d12");
});
