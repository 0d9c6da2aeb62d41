import fc from "fast-check";
import { expect, test } from "vitest";
import { attempt } from "../../src/base/error.ts";
import { nameKey } from "../../src/base/names.ts";
import { CheckwrightError, entryFor, Game, viewFor } from "../../src/index.ts";
import { commandFor, evening, move, OGRE, PARTY, played } from "../support/evening.ts";
import { stored, table } from "../support/table.ts";

const numRuns = Number(process.env.RUNS ?? 60);

/** Calls `after` with the game and each move of many evenings. */
function evenings(after, runs = numRuns) {
  fc.assert(
    fc.property(evening, (plan) => {
      const { game } = table(plan.rules, ...PARTY, OGRE);
      for (const step of played(game, plan)) after(game, step);
    }),
    { numRuns: runs },
  );
}

test("random evenings reach the rules, from the players' seats too", () => {
  const counts = {};
  const count = (what) => Object.assign(counts, { [what]: (counts[what] ?? 0) + 1 });
  evenings((_, { command, seat, entry }) => {
    for (const what of [command.type, ...(seat === "gm" ? [] : ["a player"])]) {
      count(`${what} sent`);
      if (entry) count(what);
    }
    for (const { type } of entry?.facts ?? []) count(`fact ${type}`);
    if (entry?.amends && command.type === "answer") count("fact pressed");
  }, 150);
  for (const what of ["check", "answer", "repair", "amend", "reveal", "turn", "a player"])
    expect([what, counts[what] >= 15, counts[what] / counts[`${what} sent`] > 0.7]).toEqual([what, true, true]);
  const facts = "pressed redirected fell death-saves died worn ride-began gift-made withheld effect-ended undone";
  expect(facts.split(" ").filter((type) => !(counts[`fact ${type}`] >= 3))).toEqual([]);
});

test("pools and hit points stay within their bounds, and every seat has a view", () => {
  evenings(({ state }) => {
    for (const { id, players, summary } of viewFor(state, "gm").characters) {
      const { hp, maxHp, cap, effects } = summary;
      const charges = state.characters[id].pools.inspiration ?? 0;
      expect(charges >= 0 && charges <= cap).toBe(true);
      expect(hp <= maxHp && (hp >= 0 || effects.some(({ name }) => name === "unstoppable"))).toBe(true);
      if (players) expect(viewFor(state, { character: id }).me.id).toBe(id);
    }
  });
});

test("the state is the fold of the stored log, and a refusal changes nothing", () => {
  evenings((game, { before, refusal, entry }) => {
    expect(stored(game.state)).toEqual(stored(refusal ? before : new Game(stored(game.entries)).state));
    if (entry) expect(entryFor(stored(entry), "gm")).toEqual(entryFor(entry, "gm"));
  }, numRuns / 2);
});

test("undo restores the state before", () => {
  evenings((game, { command, before, entry }) => {
    if (!entry || entry.follows || command.type === "undo" || command.type === "prefer") return;
    const copy = new Game(game.entries);
    copy.run({ type: "undo" });
    expect(stored(copy.state)).toEqual(stored(before));
  }, numRuns / 2);
});

test("a seat changes only what is its own, or what the rules make follow", () => {
  let accepted = 0;
  const thefts = fc.constantFrom(
    {},
    {},
    { who: "Ann" },
    { who: "Ann", use: ["defy-death"] },
    { use: ["Bo:inspiration"] },
  );
  fc.assert(
    fc.property(evening, fc.array(fc.tuple(move, thefts), { minLength: 8 }), (plan, tries) => {
      const { game, idOf } = table(plan.rules, ...PARTY, OGRE);
      Array.from(played(game, plan));
      const [ann, before] = [idOf("Ann"), game.state];
      for (const [seed, [numbers, theft]] of tries.entries()) {
        const copy = new Game(game.entries);
        const { dice: _dice, ...command } = { ...commandFor(game, numbers).command, ...theft };
        const entry = attempt(() => copy.run(command, { seat: { character: ann }, seed }));
        if (entry instanceof CheckwrightError) continue;
        accepted++;
        const after = copy.state;
        const tables = ({ rules, trackHp, typedDice, clock, turn }) => [rules, trackHp, typedDice, clock, turn?.who];
        expect([tables(after), Object.keys(after.characters)]).toEqual([
          tables(before),
          Object.keys(before.characters),
        ]);
        for (const [id, was] of Object.entries(before.characters).filter(([each]) => each !== ann)) {
          const now = after.characters[id];
          expect([now.sheet, now.preferences]).toEqual([was.sheet, was.preferences]);
          const agreed = (name) =>
            was.preferences[nameKey(name)] === "automatic" || before.gifts.some(({ holder }) => holder === id);
          const taken = (entry.takes ?? []).filter(({ holder }) => holder === id);
          expect(taken.filter(({ name }) => !agreed(name))).toEqual([]);
          const touched =
            [command.vs].flat().includes(was.sheet.name) ||
            was.effects.some(({ by }) => by === ann) ||
            entry.facts.some(({ type }) => type === "resumed") ||
            entry.amends ||
            taken.length > 0;
          if (!touched) expect(stored(now)).toEqual(stored(was));
        }
      }
    }),
    { numRuns },
  );
  expect(accepted).toBeGreaterThan(numRuns / 2);
});
