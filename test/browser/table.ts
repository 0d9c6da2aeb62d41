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
export const choose = (page, label, option) =>
  page
    .getByRole("combobox", { name: label, exact: true })
    .filter({ visible: true })
    .first()
    .selectOption({ label: option });
export const tick = (page, label) =>
  page.locator(".switch", { hasText: label }).filter({ visible: true }).first().click();
export const unfold = (page, title) =>
  page.locator("summary", { hasText: title }).filter({ visible: true }).first().click();
export const card = (gm, name) => gm.locator(".member", { has: gm.getByText(name, { exact: true }) }).click();
export const fill = (page, label, text) =>
  page
    .locator("input, textarea")
    .and(page.getByLabel(new RegExp(`^${label}`)))
    .filter({ visible: true })
    .last()
    .fill(text);

/** Saves a screenshot, and checks the page with axe and for sideways scrolling. */
export async function inspect(page, name) {
  await page.evaluate(() => Promise.all(document.getAnimations().map((animation) => animation.finished)));
  mkdirSync("screenshots", { recursive: true });
  await page.screenshot({ path: `screenshots/${name}.png` });
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0].html}`)).toEqual([]);
  expect(await outOfSight(page), name).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

/** Counts the taps that each page gets while `work` is done, and fails if anything is typed. */
export async function tapsIn(pages, work) {
  const counting = () => {
    if (!window.counts)
      for (const type of ["pointerdown", "beforeinput"]) addEventListener(type, () => window.counts[type]++, true);
    window.counts = { pointerdown: 0, beforeinput: 0 };
  };
  for (const page of pages) await page.evaluate(counting);
  await work();
  const counts = await Promise.all(pages.map((page) => page.evaluate(() => window.counts)));
  expect(counts.filter(({ beforeinput }) => beforeinput > 0)).toEqual([]);
  return counts.map(({ pointerdown }) => pointerdown);
}

/** The questions and refusals that are not wholly in sight. */
export function outOfSight(page) {
  return page.evaluate(() =>
    [...document.querySelectorAll(".question[aria-label^=Waiting], .dock .question, .error, .toast")].flatMap(
      (each) => {
        if (!each.checkVisibility()) return [];
        const { top, bottom, left, right } = each.getBoundingClientRect();
        const frame = each.parentElement.closest(".scrolls")?.getBoundingClientRect() ?? {
          top: 0,
          bottom: innerHeight,
        };
        const shown = top >= Math.max(frame.top, 0) - 1 && bottom <= Math.min(frame.bottom, innerHeight) + 1;
        return shown && left >= 0 && right <= innerWidth + 1 ? [] : [each.textContent];
      },
    ),
  );
}

export async function launch() {
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-background-networking", "--disable-quic"],
  });
  onTestFinished(async ({ task }) => {
    const pages = task.result?.state === "fail" ? browser.contexts().flatMap((context) => context.pages()) : [];
    for (const [place, page] of pages.entries()) await page.screenshot({ path: `screenshots/failed-${place}.png` });
    await browser.close();
  });
  return browser;
}

/** A server, a browser, and the GM on the first screen. */
export async function openTable(flags = [], env = {}) {
  const home = scratch();
  const browser = await launch();
  const faults = [];
  onTestFinished(() => expect(faults).toEqual([]));
  const open = async (url, options) => {
    const page = await (await browser.newContext(options)).newPage();
    page.setDefaultTimeout(Number(process.env.WAIT ?? 20_000));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
    await page.goto(url);
    return page;
  };
  let server = await serve(home, ["--port", "0", ...flags], { env });
  const gm = await open(server.gmUrl, { viewport: { width: 1366, height: 768 }, colorScheme: "dark" });
  return {
    gm,
    home,
    open,
    port: server.port,
    /** Sets a scene up as the GM, without the page. */
    async run(type, fields = {}) {
      const response = await fetch(`${server.origin}/api/command`, {
        method: "POST",
        headers: { Authorization: `Bearer ${new URL(server.gmUrl).hash.slice(1)}` },
        body: JSON.stringify({ id: crypto.randomUUID(), command: { type, ...fields } }),
      });
      expect(await response.json()).toEqual({});
    },
    async seat(name, colorScheme) {
      const page = await this.phone(colorScheme);
      await press(page, new RegExp(`^${name}`));
      await page.getByRole("heading", { name }).waitFor();
      return page;
    },
    async phone(colorScheme) {
      await press(gm, "Invite players");
      const link = await gm.getByRole("link").getAttribute("href");
      await press(gm, "Close");
      return open(link, {
        viewport: { width: 360, height: 640 },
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
