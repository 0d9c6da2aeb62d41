import { existsSync, mkdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { scratch, serve } from "../support/command.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find(existsSync);

export const press = (page, name) =>
  page
    .getByRole("button", { name, exact: typeof name === "string" })
    .first()
    .click();
export const sees = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();
export const fill = (page, label, text) =>
  page
    .locator("input, textarea")
    .and(page.getByLabel(new RegExp(`^${label}`)))
    .last()
    .fill(text);

/** Saves a screenshot, and checks the page with axe and for sideways scrolling. */
export async function inspect(page, name) {
  await page.evaluate(() => Promise.all(document.getAnimations().map((animation) => animation.finished)));
  mkdirSync("screenshots", { recursive: true });
  await page.screenshot({ path: `screenshots/${name}.png` });
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0].html}`)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

export async function launch() {
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-background-networking", "--disable-quic"],
  });
  onTestFinished(() => browser.close());
  return browser;
}

/** A server, a browser, and the GM on the first screen. */
export async function openTable(flags = []) {
  const home = scratch();
  const browser = await launch();
  const faults = [];
  onTestFinished(() => expect(faults).toEqual([]));
  const open = async (url, options) => {
    const page = await (await browser.newContext(options)).newPage();
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
    await page.goto(url);
    return page;
  };
  let server = await serve(home, ["--port", "0", ...flags]);
  const gm = await open(server.gmUrl, { viewport: { width: 1366, height: 800 }, colorScheme: "dark" });
  return {
    gm,
    home,
    open,
    port: server.port,
    async phone(colorScheme) {
      await press(gm, "Invite players");
      const link = await gm.getByRole("link").getAttribute("href");
      await press(gm, "Close");
      return open(link, {
        viewport: { width: 360, height: 740 },
        deviceScaleFactor: 2,
        hasTouch: true,
        isMobile: true,
        colorScheme,
      });
    },
    async restart(meanwhile) {
      await server.kill();
      meanwhile?.();
      await sees(gm, "Reconnecting");
      server = await serve(home, ["--port", server.port, ...flags]);
      await gm.getByText("Reconnecting").waitFor({ state: "detached" });
    },
  };
}
