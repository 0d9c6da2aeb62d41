import { expect, test } from "vitest";
import { card, choose, fill, openTable, press, sees, unfold } from "./table.ts";

const GAPS = [120, 200, 280];

/** Two taps at one place on the screen. Gives the controls that acted, and the commands that they sent. */
async function doubleTap(page, control, gap) {
  await control.scrollIntoViewIfNeeded();
  await page.waitForFunction(() => !document.querySelector("[data-deaf]"));
  const sent = [];
  const note = (request) => request.url().endsWith("/command") && sent.push(request.postDataJSON().command.type);
  page.on("request", note);
  // The page's own timer keeps the gap, whatever else this computer is doing.
  const acted = await control.evaluate(async (element, pause) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const place = { clientX: x + width / 2, clientY: y + height / 2 };
    const hit = [];
    const listen = ({ target }) =>
      target.matches("input") || hit.push(target.closest("button, summary, .switch") ?? []);
    addEventListener("click", listen);
    const tap = () =>
      document
        .elementFromPoint(place.clientX, place.clientY)
        .dispatchEvent(new MouseEvent("click", { ...place, bubbles: true, cancelable: true, detail: 1 }));
    const second = new Promise((done) => setTimeout(() => done(tap()), pause));
    tap();
    await second;
    removeEventListener("click", listen);
    return hit.flat().length;
  }, gap);
  await page.waitForFunction(() => !document.querySelector("[data-deaf]"));
  page.off("request", note);
  return [acted, ...sent];
}

test("two taps at one place do one thing, on every kind of control", async () => {
  const table = await openTable();
  const { gm, run } = table;
  await press(gm, "Sample party: Heroic Expanded");
  const pell = await table.seat("Pell", "dark");
  let count = 0;
  const twice = (page, name, within = page) =>
    doubleTap(
      page,
      within.getByRole("button", { name, exact: typeof name === "string" }).first(),
      GAPS[count++ % GAPS.length],
    );

  // An offer goes, and the next offer or the checks come to lie under the finger.
  for (const _ of GAPS) {
    await run("set", { who: "Pell", inspiration: 5 });
    await run("check", { who: "Pell", check: "athletics", dc: 12, dice: [10] });
    expect(await twice(pell, /on Grit/)).toEqual([1, "answer"]);
    await run("scene");
  }
  await run("request", { who: "Pell", check: "stealth", dc: 5 });
  expect(await twice(pell, /^Roll/)).toEqual([1, "check"]);
  expect(await twice(pell, "Advantage")).toEqual([1]);
  expect(await twice(pell, /^Rapier/)).toEqual([1]);
  expect(await twice(pell, "Real dice")).toEqual([1]);
  expect(await twice(pell, "Goblin")).toEqual([1, "act"]);
  expect(await twice(pell, "7")).toEqual([1, "answer"]);
  await sees(pell, "So far: 7");
  await run("scene");
  expect(await twice(pell, "Character")).toEqual([1]);
  await fill(pell, "Amount", "3");
  expect(await twice(pell, "Damage")).toEqual([1, "damage"]);
  expect(await doubleTap(pell, pell.locator(".switch").first(), 200)).toEqual([1]);
  expect(await pell.getByLabel("Magical").isChecked()).toBe(true);

  expect(await twice(gm, /^Barrow Knight/)).toEqual([1]);
  expect(await doubleTap(gm, gm.locator("summary", { hasText: "Correct the numbers" }), 200)).toEqual([1]);
  expect(await twice(gm, "One more")).toEqual([1, "add"]);
  await sees(gm, "Barrow Knight 2 joins the game.");
  expect(await twice(gm, "Remove from the game")).toEqual([1, "remove"]);
  expect(await twice(gm, "Start a fight")).toEqual([1, "request"]);
  expect(await twice(gm, "Roll for Tamsin")).toEqual([1, "check"]);
  expect(await twice(gm, "Withdraw")).toEqual([1, "withdraw"]);
  // Undo is the one button that is meant to be pressed again at once.
  expect(await twice(gm, "Undo")).toEqual([2, "undo", "undo"]);
});

test("nothing that was picked goes stale, or unseen", async () => {
  const table = await openTable();
  const { gm, run } = table;
  await press(gm, "Sample party: Heroic Expanded");
  const isaude = await table.seat("Isaude", "light");

  // What is lit goes with a request, and with a save that something sets off.
  await press(isaude, "Advantage");
  await run("request", { who: "Isaude", check: "arcana", dc: 1 });
  await press(isaude.locator(".dock"), "Roll");
  await sees(gm, /Isaude · Arcana.*claimed/);
  await press(isaude, "Disadvantage");
  await run("act", { save: "int", dc: 1, damage: "1", vs: "Isaude" });
  await press(isaude.locator(".dock"), "Roll");
  await sees(gm, /Isaude · Intelligence save.*claimed/);
  expect(await isaude.locator("main [aria-pressed=true]").count()).toBe(0);

  await press(isaude, /^Inspiration/);
  await run("set", { who: "Isaude", inspiration: 0 });
  await isaude.getByRole("button", { name: /^Inspiration/ }).waitFor({ state: "detached" });
  await press(isaude, /^Fire Bolt/);
  await press(isaude, "Barrow Knight");
  await sees(gm, "Isaude · Fire Bolt");
  await press(isaude, "Log");
  await press(isaude, "Play");
  await press(isaude, /^Dagger/);
  await sees(isaude, "Attack Barrow Knight");
  await press(isaude, "Back");

  // A spell begun by mistake gives its slot back, though others have rolled since.
  await press(isaude, "Real dice");
  await press(isaude, /^Fireball/);
  await press(isaude, "All foes");
  await press(isaude, /^Cast on/);
  await isaude.getByRole("img", { name: "Level 3 2 of 3" }).waitFor();
  await run("roll", { notation: "1d6" });
  await press(isaude, "Cancel the roll");
  await isaude.getByRole("img", { name: "Level 3 3 of 3" }).waitFor();

  // The faces stay where they are while another player answers.
  await run("request", { party: true, check: "perception" });
  const face = isaude.getByRole("button", { name: "13", exact: true });
  const before = await face.boundingBox();
  await run("check", { who: "Oren", check: "perception" });
  await press(gm, "Roll for Tamsin");
  await sees(gm, "Tamsin · Perception");
  expect(await face.boundingBox()).toEqual(before);
  await run("scene");

  // One offer is silenced, and the other still asked.
  await run("set", { who: "Isaude", inspiration: 5 });
  await run("check", { who: "Isaude", check: "con save", dc: 15, dice: [2] });
  await press(isaude, "Stop asking about Legendary Resolve");
  await isaude.getByRole("button", { name: /on Legendary Resolve/ }).waitFor({ state: "detached" });
  await press(isaude, /on Legendary Resistance/);

  // Lethal damage brings its question up beside the form, and a correction sends only what was typed.
  await card(gm, "Oren");
  await unfold(gm, "Correct the numbers");
  await fill(gm, "Hit points", "10");
  await press(gm, "Set");
  await sees(gm, "10/93");
  await fill(gm, "Amount", "20");
  await choose(gm, "Kind", "fire");
  await press(gm, "Damage");
  await press(gm, /Oren: Spend 3 inspiration on Defy Death/);
  await fill(gm, "Exhaustion", "one");
  await press(gm, "Set");
  await sees(gm, 'Exhaustion has to be a whole number, and "one" is not.');
  await fill(gm, "Exhaustion", "1");
  await press(gm, "Set");
  await sees(gm, "Oren has 1 level of exhaustion.");
  await sees(gm, "1/93");
});
