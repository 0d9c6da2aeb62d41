import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import fc from "fast-check";
import Database from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { answerCheck, Game, viewFor } from "../../src/index.ts";
import { GameFile } from "../../src/store/index.ts";
import { FIXTURES, scratch } from "../support/command.ts";
import { move, played } from "../support/evening.ts";
import { seenIn } from "../support/seen.js";
import { refusal, stored, textOf } from "../support/table.ts";

/* Release 0.1.0 wrote everything in this folder. It is the record of format 1, so it is never written again. */
const fixture = (name) => join(FIXTURES, "format-1", name);

/** Random evenings: their entries, each entry's text, and what each seat was shown after it. */
const EVENINGS = JSON.parse(brotliDecompressSync(readFileSync(process.env.EVENINGS ?? fixture("evenings.json.br"))));
const cuts = fc.record({ evening: fc.nat(EVENINGS.length - 1), length: fc.integer({ min: 2, max: 60 }) });

function unpacked(name) {
  const path = join(scratch(), name);
  writeFileSync(path, gunzipSync(readFileSync(fixture(`${name}.checkwright.gz`))));
  return path;
}

function opened(path) {
  const game = GameFile.open(path);
  onTestFinished(() => game.close());
  return game;
}

const summaryOf = ({ state }, who) => viewFor(state, "gm").characters.find(({ name }) => name === who).summary;

test("a game of any length keeps its state, its log and each seat's view", () => {
  fc.assert(
    fc.property(cuts, ({ evening, length }) => {
      const { entries, logs, seen } = EVENINGS[evening];
      const game = new Game(entries.slice(0, length));
      const texts = game.entries.slice(0, length).map((entry) => [textOf(entry), textOf(entry, { character: "" })]);
      expect(texts).toEqual(logs.slice(0, length));
      for (const [who, shown] of Object.entries(seen[length - 1]))
        expect(stored(seenIn(viewFor(game.state, who === "gm" ? who : { character: who })))).toEqual(shown);
    }),
  );
});

test("it can be played on from any entry, stored again, and undone to its start", () => {
  fc.assert(
    fc.property(cuts, fc.array(move, { minLength: 6 }), ({ evening, length }, moves) => {
      const game = new Game(EVENINGS[evening].entries.slice(0, length));
      Array.from(played(game, { moves, asking: "late" }));
      expect(stored(new Game(stored(game.entries)).state)).toEqual(stored(game.state));
      while (game.entry(game.length).top > 0) game.run({ type: "undo" });
      expect(game.state.characters).toEqual({});
    }),
    { numRuns: Number(process.env.RUNS ?? 40) },
  );
});

test.each([
  ["offer", "Ann spends 1 inspiration on legendary-resolve", "Ann", { inspiration: 4 }],
  ["real-die", "Ogre takes", "Ann", { inspiration: 5 }],
  ["heroic-save", "Bo takes 17 damage", "Bo", { inspiration: 1 }],
  ["defy-death", "stays up with 1 hit point", "Ann", { inspiration: 2, hp: 1 }],
  ["shield", "loses the shield", "Ann", { hp: 20, ac: 11 }],
  ["companion", "carried to safety with Bo", "Ann", { inspiration: 0 }],
  ["defence", "Ann · magic attack", "Bo", { hp: 9 }],
])("a file that waits for %s can be answered", (name, said, who, summary) => {
  const game = opened(unpacked(name));
  const { waiting, requests, table } = viewFor(game.state, "gm");
  const [{ id, prompts, die }] = waiting;
  expect([waiting.length, requests.length, table.order.length]).toEqual([1, 1, 3]);
  const answer = () => game.run({ type: "answer", waiting: id, take: prompts[0]?.key, face: die?.sides }, { seed: 4 });
  const answered = answer();
  expect(textOf(die ? answer() : answered)).toContain(said);
  expect(summaryOf(game, who)).toMatchObject(summary);
  expect(JSON.stringify(viewFor(game.state, { character: "Ann" }))).not.toContain("Lurker");
  expect(textOf(game.run({ type: "reveal" }))).toContain("Ogre · Dexterity");
});

test("an old check can be amended, and an old secret revealed", () => {
  const path = join(scratch(), "old");
  copyFileSync(fixture("evening.checkwright"), path);
  const game = opened(path);
  expect(summaryOf(game, "Brann")).toMatchObject({ hp: 37, inspiration: 1, effects: [{ name: "bless" }] });
  expect([game.state.rides.length, game.state.requests.length]).toEqual([2, 1]);
  expect(textOf(game.run({ type: "amend", entry: 4, dc: 5 }))).toContain("SUCCESS");
  expect(textOf(game.run({ type: "reveal" }))).toContain("Wight · Stealth");
});

/** Hask has declined to give up his shield for a hit of 4, and is being asked about hits of 6 and 8. */
const struck = () => new Game(JSON.parse(brotliDecompressSync(readFileSync(fixture("blows.json.br")))));

test("of two blows that wait for one character, either can be answered, and the other then settles itself", () => {
  const game = struck();
  const [, { id, prompts }] = viewFor(game.state, "gm").waiting;
  game.run({ type: "answer", waiting: id, take: prompts[0].key });
  expect([summaryOf(game, "Hask").hp, game.state.waiting]).toEqual([14, []]);
});

test("an old check that is amended keeps the offers that were declined", () => {
  const game = struck();
  game.run({ type: "amend", entry: 3, bonus: 1 }, { asking: "late" });
  expect([summaryOf(game, "Hask").hp, game.state.waiting.length]).toEqual([20, 2]);
});

test("a resistance is as it was played, and a hit that is taken back leaves no death saves", () => {
  const game = opened(unpacked("fallen"));
  expect(summaryOf(game, "Ann")).toMatchObject({ hp: 0, deathSaves: { failures: 2 } });
  expect(textOf(game.run({ type: "amend", entry: 4, outcome: "failure" }))).toContain("Check their numbers");
  game.run({ type: "damage", who: "Ann", amount: "4 fire" });
  game.run({ type: "damage", who: "Ann", amount: "4 cold" });
  expect(summaryOf(game, "Ann")).toMatchObject({ hp: 16, deathSaves: { failures: 0 } });
});

test("the upgrade keeps the old file beside the new one, and happens once", () => {
  const path = unpacked("offer");
  const bytes = readFileSync(path);
  const lengths = [opened(path).length, opened(path).length];
  expect([readdirSync(join(path, "..")), lengths[1]]).toEqual([["offer", "offer.format-1"], lengths[0]]);
  expect(readFileSync(`${path}.format-1`).equals(bytes)).toBe(true);
});

test("an upgrade that cannot finish changes nothing", () => {
  const path = unpacked("offer");
  const database = new Database(path);
  database.exec("UPDATE entries SET crc = 0 WHERE seq = 7");
  database.close();
  const bytes = readFileSync(path);
  expect(refusal(() => GameFile.open(path))).toContain("damaged");
  expect([readFileSync(path).equals(bytes), existsSync(`${path}.format-1`)]).toEqual([true, false]);
});

test("house rules keep each difference, and gain what the built-in corrects, by an entry that undo passes over", () => {
  const game = new Game(EVENINGS[0].entries.slice(0, 2));
  const { houseRules, rules } = game.state;
  expect(textOf(game.entries[2])).toContain("heroic-expanded rules are brought up to date");
  expect([houseRules.base, rules.durability.wear, rules.ride.binds]).toEqual(["heroic-expanded", 1, "party"]);
  game.run({ type: "undo" });
  expect([game.state.characters, game.state.rules.contests.Stealth]).toEqual([{}, "Perception"]);
});

test("answerCheck takes an open check that 0.1.0 saved", () => {
  const saved = JSON.parse(readFileSync(fixture("open-check.json"), "utf8"));
  const { report, questions } = answerCheck(saved, 0);
  expect([questions, report]).toMatchObject([[], { roll: 18, outcome: "success", inspirationSpent: 2, damage: 2 }]);
});
