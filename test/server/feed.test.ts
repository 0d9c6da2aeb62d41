import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { SOLVER } from "../../src/check/solver.ts";
import { checkOdds, Game, viewFor } from "../../src/index.ts";
import { Feed } from "../../src/server/feed.ts";
import { patched, patchFrom } from "../../src/server/patch.ts";
import { Solving } from "../../src/server/solving.ts";
import { evening, OGRE, PARTY, played } from "../support/evening.ts";
import { eventually, opened } from "../support/server.ts";
import { stored } from "../support/table.ts";

test("a seat that applies every patch has the view that is worked out afresh", () => {
  let patches = 0;
  fc.assert(
    fc.property(evening, fc.nat(), ({ rules, moves }, switchAt) => {
      const game = Game.create(rules);
      game.run({ type: "add", sheets: [...PARTY, OGRE] });
      const feed = new Feed();
      const showing = () => ({ title: "", state: game.state, solver: SOLVER });
      const seats = [
        "gm",
        ...Object.keys(game.state.characters)
          .slice(0, 2)
          .map((character) => ({ character })),
      ];
      const pages = seats.map((seat) => ({
        seat,
        sent: feed.viewOf(showing(), seat),
        has: stored(feed.viewOf(showing(), seat)),
      }));
      const compare = () => {
        // A copy shares no object with the state, so nothing that is remembered can serve for it.
        const afresh = { ...stored(game.state), rules: game.state.rules };
        for (const page of pages.filter(({ seat }) => seat === "gm" || seat.character in afresh.characters)) {
          const [sent, patch] = feed.since(page.sent, showing(), page.seat);
          Object.assign(page, { sent, has: patched(page.has, patch && stored(patch)) });
          expect({ ...page.has, outline: undefined }).toEqual(stored(viewFor(afresh, page.seat)));
          patches += Number(patch !== undefined);
        }
      };
      for (const _ of played(game, { moves, asking: "late" })) {
        compare();
        if (game.length % 16 !== switchAt % 16) continue;
        game.run({ type: "settings", trackHp: !game.state.trackHp });
        compare();
      }
    }),
    { numRuns: 40 },
  );
  expect(patches).toBeGreaterThan(500);
});

test("a point of damage sends each seat under 2 kB, with 300 monsters on stage and 50 requests open", async () => {
  const { gm, player, command, watch, screen } = await opened();
  await command(gm, {
    type: "add",
    sheets: Array.from({ length: 300 }, (_, place) => ({ ...OGRE, name: `Ogre ${place}` })),
  });
  for (let count = 0; count < 50; count++) await command(gm, { type: "request", party: true, check: "Stealth" });
  const phone = await watch(player);
  for (const who of ["Ogre 7", "Pell"]) {
    const before = [screen, phone].map(({ seen }) => seen.length);
    await command(gm, { type: "damage", who, amount: 1 });
    await screen.sees(`${who} takes 1 damage`);
    if (who === "Pell") await phone.sees("Pell takes 1 damage");
    for (const [place, { seen }] of [screen, phone].entries()) expect(seen.length - before[place]).toBeLessThan(2000);
  }
});

test("a request comes at once, and its odds follow", async () => {
  const { gm, player, command, watch } = await opened();
  const phone = await watch(player);
  await command(gm, { type: "request", who: "Pell", check: "STR", dc: 15 });
  const { chance } = checkOdds({ bonus: -1, dc: 15, with: "luck" });
  await eventually(() => expect(phone.view.requests[0]?.mine.chance).toBe(chance));
  expect(phone.messages.find((message) => message.includes('"mine"'))).toContain('"chance":null');
});

const effects = ["bardic-d6", "bardic-d8", "bardic-d10", "bardic-d12", "reroll", "final-reroll", "third-die"];
const slow = { type: "check", who: "Slow", dc: 45, adv: "help", bonus: ["1d4", "1d6"], dice: [3, 9, 12, 2, 2] };

test("a tap that needs slow odds asks at once, and then says what the library says", async () => {
  const { gm, command, screen } = await opened();
  await command(gm, { type: "add", sheets: [{ name: "Slow", effects }] });
  await command(gm, slow);

  const game = Game.create("heroic");
  game.run({ type: "add", sheets: [{ name: "Slow", effects }] });
  game.run(slow, { asking: "late" });
  await eventually(() => expect(screen.view.waiting).toHaveLength(1));
  expect(screen.view.waiting[0].lines).toEqual(viewFor(game.state, "gm").waiting[0].lines);
  const [{ label }] = viewFor(game.state, "gm").waiting[0].prompts;
  await eventually(() => expect(screen.view.waiting[0].prompts.map((prompt) => prompt.label)).toContain(label));
  expect(
    [label, screen.messages.find((message) => message.includes('"prompts"'))].map((text) => text.includes("% →")),
  ).toEqual([true, false]);
});

test("a command that is stopped for the solver is run again with the same dice", async () => {
  const solving = new Solving();
  onTestFinished(() => solving.close());
  const game = Game.create("heroic");
  game.run({ type: "add", sheets: [{ name: "Slow", effects }] });
  game.run({ type: "prefer", who: "Slow", offer: "reroll", choice: "automatic" });
  const runs = [];
  await solving.decided(async (means) => {
    const { solver, random } = means();
    runs.push([random.roll(1_000_000), random.roll(1_000_000)]);
    game.run(slow, { asking: "late", solver, random });
  });
  expect([runs.length > 1, new Set(runs.map(String)).size, runs[0][0] === runs[0][1]]).toEqual([true, 1, false]);
});

test("a key that has gone from a view goes from the page too", () => {
  const [before, after] = [{ named: { Trivial: 5, Easy: 10 } }, { named: { Easy: 10 } }];
  expect(patched(before, stored(patchFrom(before, after)))).toStrictEqual(after);
});

test("a phone's view follows the turn, an ally's aura, and the requests of a challenge", () => {
  const game = Game.create("srd-2024");
  const mira = { name: "Mira", class: "wizard", level: 3, hp: 9, slots: [4], spells: ["Mage Armor", "Feather Fall"] };
  game.run({ type: "add", sheets: [mira, { name: "Tor", hp: 9, effects: ["Aura of Protection"] }] });
  const [feed, seat] = [new Feed(), { character: Object.keys(game.state.characters)[0] }];
  for (const command of [
    { type: "turn", order: ["Mira", "Tor"] },
    { type: "act", who: "Mira", action: "mage armor", vs: "Mira" },
    { type: "turn" },
    { type: "challenge", task: "gorge", until: "2:2" },
    { type: "request", who: "Mira", check: "STR", dc: 12, task: "gorge" },
    { type: "undo" },
    { type: "damage", who: "Tor", amount: 9 },
  ]) {
    game.run(command);
    expect(feed.viewOf({ title: "", state: game.state, solver: SOLVER }, seat)).toMatchObject(
      viewFor(game.state, seat),
    );
  }
});
