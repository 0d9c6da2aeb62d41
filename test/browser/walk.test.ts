import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { openTable, outOfSight, press } from "./table.ts";

const SEED = Number(process.env.SEED ?? 1);
const STEPS = Number(process.env.RUNS ?? 70);
// These would leave the game, the seat or this computer.
const LEFT_ALONE =
  /launcher|Invite players|Another game|Backups|Leave|Remove from the game|Your log|players' log|whole game/;

/** Lists what can be tapped, and marks one of those. It runs in the page. */
function markControl([roll, leftAlone]) {
  const usable = [...document.querySelectorAll("button:enabled, summary, .switch:has(:enabled), select")].filter(
    (each) =>
      each.checkVisibility() &&
      !each.matches(
        "[aria-current=page], .is-open:not([aria-pressed]), .aim .chips [aria-pressed=true], .composer .chips:first-child [aria-pressed=true]",
      ) &&
      !(each.options?.length < 2) &&
      !new RegExp(leftAlone).test(each.textContent),
  );
  // Every part of the screen gets its turn, however few controls it has.
  const parts = Object.values(
    Object.groupBy(
      usable,
      (each) => each.closest("header, nav, .footer, .deeds, .question, .cards, .log, .scrolls")?.className,
    ),
  );
  const part = parts[roll % parts.length];
  const control = part[(roll >>> 8) % part.length];
  document.querySelector("[data-picked]")?.removeAttribute("data-picked");
  control.setAttribute("data-picked", "");
  window.effects = 0;
  return {
    name: control.ariaLabel ?? control.textContent,
    other:
      control.options &&
      (control.selectedIndex + 1 + ((roll >>> 16) % (control.options.length - 1))) % control.options.length,
  };
}

function countEffects() {
  const count = () => window.effects++;
  const changes = {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["class", "open", "hidden", "aria-pressed", "aria-current"],
  };
  new MutationObserver(count).observe(document.body, changes);
  // A field that keeps a new value has done something, and so has a form that points at what is missing.
  addEventListener("invalid", count, true);
  addEventListener("change", ({ target }) => target.matches(".menu") || count(), true);
}

test.each([
  ["Heroic Expanded", "Isaude"],
  ["Five Hacks Deep", "Hask"],
])(
  "a random walk through %s meets no page error, no idle control and nothing out of sight",
  async (rules, name) => {
    const table = await openTable([], { NODE_OPTIONS: `--import ${pathToFileURL("test/support/seeded.js")}` });
    const { gm, run } = table;
    await gm.setViewportSize({ width: 1093, height: 614 });
    await press(gm, `Sample party: ${rules}`);
    const phone = await table.seat(name, "dark");
    await run("turn", { who: name });
    for (const page of [gm, phone]) {
      page.on("dialog", (dialog) => dialog.accept());
      await page.evaluate(countEffects);
    }
    let state = SEED;
    const random = () => {
      state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
      return state >>> 4;
    };
    const path = [];
    for (let step = 0; step < STEPS; step++) {
      const page = (random() >>> 12) % 2 ? gm : phone;
      await page.waitForFunction(
        () => !document.querySelector("[data-deaf]") && !document.body.textContent.includes("Loading…"),
      );
      const { name: control, other } = await page.evaluate(markControl, [random() >>> 3, LEFT_ALONE.source]);
      path.push(`${page === gm ? "GM" : name}: ${control.slice(0, 50)}`);
      const picked = page.locator("[data-picked]");
      await (other === undefined ? picked.click() : picked.selectOption({ index: other }));
      const acted = await page.waitForFunction(() => window.effects > 0).catch(() => false);
      expect(acted, path.join("\n")).not.toBe(false);
      for (const each of [gm, phone])
        await expect.poll(() => outOfSight(each), { message: path.join("\n") }).toEqual([]);
    }
    expect(new Set(path).size).toBeGreaterThan(STEPS / 3);
  },
  600_000,
);
