import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Game } from "../../src/index.ts";
import { exportLines, GameFile, importLines } from "../../src/store/index.ts";
import { BIN, run, scratch } from "../support/command.ts";
import { move, OGRE, PARTY, played } from "../support/evening.ts";
import { brann, refusal, stored } from "../support/table.ts";

function gameWith(...sheets) {
  const game = GameFile.create(join(scratch(), "game"), "heroic-expanded");
  game.run({ type: "add", sheets });
  return game;
}

test("a file, its reopening, its log's fold and its export all hold one state", () => {
  fc.assert(
    fc.property(fc.array(move, { maxLength: 150, size: "max" }), (moves) => {
      const game = gameWith(...PARTY, OGRE);
      Array.from(played(game, { moves, asking: "late" }));
      const copies = [
        GameFile.open(game.path),
        GameFile.from(`${game.path}.copy`, importLines(exportLines(game), "export")),
      ];
      for (const { state } of [...copies, new Game([...game.entries()])])
        expect(stored(state)).toEqual(stored(game.state));
      for (const file of [game, ...copies]) file.close();
    }),
    { numRuns: 15 },
  );
});

test("the one file is the whole game, even while it is open", () => {
  const game = gameWith(brann);
  game.run({ type: "inspire", who: "Brann" });
  copyFileSync(game.path, `${game.path}.copy`);
  expect(Object.values(GameFile.open(`${game.path}.copy`).state.characters)[0].pools.inspiration).toBe(3);
  expect(readdirSync(join(game.path, ".."))).toEqual(["game", "game.copy"]);
});

test("every acknowledged command outlasts SIGKILL, with two writers at once", async () => {
  const { path } = gameWith(brann);
  const killed = async (prefix, delay) => {
    const child = spawn(process.execPath, ["test/support/writer.js", path, prefix], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    let printed = "";
    child.stdout.on("data", (chunk) => {
      printed += chunk;
    });
    await once(child.stdout, "data");
    await setTimeout(delay);
    child.kill("SIGKILL");
    await once(child, "close");
    return printed.split("\n").slice(0, -1);
  };
  const acknowledged = [];
  for (let round = 0; round < 12; round++)
    acknowledged.push(...(await Promise.all([killed(`a${round}`, round * 3), killed(`b${round}`, round)])).flat());
  const kept = new Set([...GameFile.open(path).entries()].map(({ id }) => id));
  expect(acknowledged.length).toBeGreaterThanOrEqual(24);
  expect(acknowledged.filter((id) => !kept.has(id))).toEqual([]);
});

test("twenty concurrent spends of a last charge give one success", async () => {
  const game = gameWith({ ...brann, inspiration: 1 });
  const results = await Promise.all(
    Array.from({ length: 20 }, () =>
      run(["check", "STR", "--as", "Brann", "--use", "inspiration", "--game", game.path]),
    ),
  );
  expect(results.filter(({ status }) => status === 0)).toHaveLength(1);
  expect(results.filter(({ stderr }) => stderr.includes("Brann has 0"))).toHaveLength(19);
});

test.each([
  ["no game at all", () => Buffer.from("name: Brann\n"), "not a Checkwright game"],
  ["empty", () => Buffer.alloc(0), "not a Checkwright game"],
  ["another program's database", (bytes) => bytes.fill(0, 68, 72), "not a Checkwright game"],
  ["newer", (bytes) => bytes.fill(3, 63, 64), "newer Checkwright"],
  ["cut short", (bytes) => bytes.subarray(0, bytes.length - 5000), "damaged"],
  ["overwritten in part", (bytes) => bytes.fill(0xff, 4096, 12_000), "damaged"],
  [
    "changed by one letter",
    (bytes) => bytes.fill(0xff, bytes.indexOf("dawnblade"), bytes.indexOf("dawnblade") + 1),
    "damaged",
  ],
])("a file that is %s is refused and left untouched", async (_, spoil, cause) => {
  const { path } = gameWith(brann);
  const spoiled = spoil(readFileSync(path));
  writeFileSync(path, spoiled);
  expect(await run(["inspire", "Brann", "--game", path])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
  expect(readFileSync(path).equals(spoiled)).toBe(true);
});

test("new never overwrites, and a mistyped game makes no file", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "notes"), "mine");
  const results = await Promise.all(
    [
      ["new", "notes"],
      ["scene", "--game", "typo"],
      ["new", "x", "--rules", "heroc"],
    ].map((args) => run(args, { cwd })),
  );
  expect(results.map(({ status }) => status)).toEqual([2, 2, 2]);
  expect([readdirSync(cwd), readFileSync(join(cwd, "notes"), "utf8")]).toEqual([["notes"], "mine"]);
});

test("a full disk is a clear error, and loses nothing", () => {
  const game = gameWith(brann);
  const sheets = Array.from({ length: 400 }, (_, place) => ({ name: `Extra ${place}`, notes: "x".repeat(2000) }));
  writeFileSync(`${game.path}.json`, JSON.stringify(sheets));
  // A limit on the size of files stands in for a full disk.
  const script = 'trap "" XFSZ; ulimit -f 200; exec "$@"';
  const { status, stderr } = spawnSync(
    "sh",
    ["-c", script, "sh", process.execPath, BIN, "add", `${game.path}.json`, "--game", game.path],
    { encoding: "utf8" },
  );
  expect([status, stderr]).toEqual([2, expect.stringContaining("the disk is full")]);
  expect(GameFile.open(game.path).state).toEqual(stored(game.state));
});

test("an export that was cut short or edited is refused, and leaves no file", () => {
  const game = gameWith(brann);
  const lines = [...exportLines(game)];
  const imported = (changed) => refusal(() => GameFile.from(`${game.path}.copy`, importLines(changed, "export")));
  expect(imported(lines.slice(0, -1))).toContain("cut short");
  expect(imported(lines.map((line) => line.replace('"hp":44', '"hp":99')))).toContain("changed after");
  expect(imported(lines.with(0, lines[0].replace("2", "3")))).toContain("newer");
  expect(readdirSync(join(game.path, ".."))).toEqual(["game"]);
});

// Windows cannot rename or delete a file that is still open.
test.runIf(process.platform === "linux")("a game that is closed, or refused, leaves no handle on any file", () => {
  const game = gameWith(brann);
  const folder = join(game.path, "..");
  const handles = () =>
    readdirSync("/proc/self/fd")
      .map((fd) => `/proc/self/fd/${fd}`)
      .filter((link) => existsSync(link) && readlinkSync(link).startsWith(folder)).length;
  expect(handles()).toBe(1);
  GameFile.from(`${game.path}.copy`, importLines(exportLines(game), "export")).close();
  GameFile.open(game.path).close();
  game.close();
  writeFileSync(`${game.path}.copy`, readFileSync(game.path).fill(0, 68, 72));
  expect([refusal(() => GameFile.open(`${game.path}.copy`)), handles()]).toEqual([
    expect.stringContaining("not a Checkwright game"),
    0,
  ]);
});
