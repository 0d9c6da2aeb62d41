import { copyFileSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Game } from "../../src/index.ts";
import { Home } from "../../src/server/home.ts";
import { Keeper } from "../../src/server/keeper.ts";
import { Connection, withConnection } from "../../src/store/database.ts";
import { exportLines, GameFile } from "../../src/store/index.ts";
import { run, scratch, serve } from "../support/command.ts";
import { eventually, opened, pagesOf, started } from "../support/server.ts";
import { brann, refusal } from "../support/table.ts";

const scene = (title) => ({ type: "scene", title });
const roll = { type: "roll", who: "Pell", notation: "1d6" };

function scenesIn(path) {
  const game = GameFile.open(path);
  const titles = [...game.entries()].flatMap(({ command }) => command.title ?? []);
  game.close();
  return titles;
}

function flipped(path, text) {
  const bytes = readFileSync(path);
  // A page that SQLite has split may keep an unused copy.
  for (let at = bytes.indexOf(text); at >= 0; at = bytes.indexOf(text)) bytes[at] ^= 1;
  writeFileSync(path, bytes);
}

const copyOver = copyFileSync;
function renameOver(from, path) {
  copyFileSync(from, `${path}.new`);
  renameSync(`${path}.new`, path);
}

describe.each([
  ["copied", copyOver],
  ["renamed", renameOver],
])("a file is %s over the served game", (_, put) => {
  test("play goes on if it is the same history, or a later part of it", async () => {
    const { gm, path, command, screen } = await opened();
    copyFileSync(path, `${path}.same`);
    put(`${path}.same`, path);
    expect((await command(gm, scene("one"))).status).toBe(200);

    copyFileSync(path, `${path}.later`);
    await run(["scene", "two", "--game", `${path}.later`]);
    put(`${path}.later`, path);
    expect((await command(gm, scene("three"))).status).toBe(200);
    await screen.sees("New scene: two");
    expect([scenesIn(path), screen.hosting.notices]).toEqual([["one", "two", "three"], []]);
  });

  test.each([
    ["an older copy", () => {}],
    ["another history of the same length", (path) => run(["scene", "elsewhere", "--game", path])],
    ["no game at all", (path) => writeFileSync(path, "conflict")],
  ])("with %s, nothing is written and the table's own history is saved", async (_, change) => {
    const { home, gm, player, path, command, call, screen, watch } = await opened();
    copyFileSync(path, `${path}.other`);
    await change(`${path}.other`);
    await command(gm, scene("here"));
    put(`${path}.other`, path);

    const [mine, theirs] = [await command(gm, scene("lost")), await command(player, roll)];
    expect([mine.body, theirs.body]).toEqual([
      expect.stringContaining("was replaced"),
      expect.stringContaining("cannot save"),
    ]);
    expect(theirs.body).not.toContain(home);
    await screen.sees("Go on with the table's copy");
    expect(readFileSync(path).equals(readFileSync(`${path}.other`))).toBe(true);
    expect((await watch(gm)).seen).toContain("New scene: here");

    const [{ open }] = screen.hosting.notices[0].choices;
    await call("/api/gm/games", gm, { open });
    expect((await command(player, roll)).status).toBe(200);
    expect(scenesIn(join(home, `${open}.checkwright`))).toEqual(["here"]);
  });

  test("with a later part that is damaged, one tap opens the game again and play goes on", async () => {
    const { gm, player, path, command, call, screen } = await opened();
    copyFileSync(path, `${path}.later`);
    for (const title of ["zebra", "whole"]) await run(["scene", title, "--game", `${path}.later`]);
    flipped(`${path}.later`, "zebra");
    put(`${path}.later`, path);
    await screen.sees("Open the game again");

    await call("/api/gm/games", gm, { open: screen.hosting.notices[0].choices[0].open });
    await screen.sees("the log has a gap");
    await screen.sees("New scene: whole");
    expect((await command(player, roll)).status).toBe(200);
  });
});

test("a file that goes missing for a while is taken up again when it is back", async () => {
  const { gm, path, command, screen } = await opened();
  renameSync(path, `${path}.away`);
  await screen.sees("Play has stopped");
  renameSync(`${path}.away`, path);
  expect((await command(gm, scene("back"))).status).toBe(200);
  await eventually(() => expect(screen.hosting.notices).toEqual([]));
});

test("backups go on after the newest is replaced or deleted", async () => {
  const { home, gm, call, command } = await opened();
  const folder = join(home, "backups/x");
  const newest = async () => JSON.parse((await call("/api/gm/backups?game=x", gm)).body)[0]?.entries;
  for (const file of readdirSync(folder)) renameOver(join(folder, file), join(folder, file));
  await command(gm, scene("one"));
  expect(await newest()).toBe(3);
  rmSync(folder, { recursive: true });
  await command(gm, scene("two"));
  await eventually(async () => expect(await newest()).toBe(4));
});

test("an older copy that was put in place while the table was closed is pointed out", async () => {
  const { home, gm, path, command, server } = await opened();
  copyFileSync(path, `${path}.old`);
  await command(gm, scene("here"));
  server.close();
  copyFileSync(`${path}.old`, path);
  expect((await started({ home })).server.notices).toEqual([
    expect.stringContaining("lacks some of what was last played"),
  ]);
});

test("the library, too, writes nothing to a file that was overwritten", () => {
  const game = GameFile.create(join(scratch(), "game"));
  copyFileSync(game.path, `${game.path}.old`);
  game.run(scene("one"));
  copyFileSync(`${game.path}.old`, game.path);
  expect([refusal(() => game.run(scene("two"))), scenesIn(game.path)]).toEqual([
    expect.stringContaining("was replaced"),
    [],
  ]);
});

test.each(["IMMEDIATE", "EXCLUSIVE"])("another program's %s lock delays taps, and nothing else", async (lock) => {
  const { gm, player, path, command, call, watch } = await opened();
  const other = Connection.open(path);
  onTestFinished(() => other.close());
  other.exec(`BEGIN ${lock}`);
  // The lock is held on the server's own thread, so a server that blocked would never see it lifted.
  const taps = ["one", "two"].map((title) => command(gm, scene(title)));
  expect([(await call("/play", "")).status, (await call("/api/log", player)).status]).toEqual([200, 200]);
  expect((await watch(player)).seen).toContain("join the game");
  other.exec("COMMIT");
  expect((await Promise.all(taps)).map(({ status }) => status)).toEqual([200, 200]);
  expect(scenesIn(path).sort()).toEqual(["one", "two"]);
});

test("a lock that lasts is refused with its cause, and the GM is told", async () => {
  const { gm, player, path, command, screen, call, home } = await opened();
  const other = Connection.open(path);
  other.exec("BEGIN EXCLUSIVE");
  expect((await command(player, roll)).body).toContain("cannot save");
  await screen.sees("locked by another program");
  expect((await call("/api/gm/games", gm, { open: new Home(home).last })).body).toContain("locked");
  other.exec("COMMIT");
  other.close();
  expect((await command(gm, scene("on"))).status).toBe(200);
});

test("a lock on the backup holds up neither play nor the log, and the backup catches up", () => {
  const home = new Home(scratch());
  const key = longGame();
  const keeper = new Keeper(home, key);
  const [{ path }] = home.backupsOf(key).list();
  const other = Connection.open(path);
  other.exec("BEGIN EXCLUSIVE");
  keeper.note([keeper.game.run(scene("meanwhile"))]);
  expect(keeper.history()).toBe(keeper.game);
  // Without that backup, damage could not be mended and an older copy would not be noticed.
  expect(refusal(() => new Keeper(home, key))).toContain(`${path} is locked`);
  other.exec("COMMIT");
  other.close();
  keeper.close();
  expect(scenesIn(path).at(-1)).toBe("meanwhile");
});

/** A game whose first scenes are behind a checkpoint, so that nothing reads them. */
function longGame() {
  const game = Game.create();
  game.run({ type: "add", sheets: [brann] });
  for (let count = 0; count < 70; count++) game.run(scene(`scene number ${count}.`));
  const path = join(scratch(), "long.checkwright");
  GameFile.from(path, game.entries).close();
  return path;
}

test("a revoked seat stays revoked when an older copy is put back while the table is closed", async () => {
  const { home, server, gm, call, path, player, invite, idOf } = await opened();
  copyFileSync(path, `${path}.old`);
  await call("/api/gm/revoke", gm, { who: idOf("Pell") });
  server.close();
  copyFileSync(`${path}.old`, path);
  const again = await started({ home });
  expect([(await again.command(player, roll)).status, (await again.call("/api/lobby", invite)).status]).not.toContain(
    200,
  );
});

test("a revoked seat stays revoked in an older copy that is opened as another game", async () => {
  const { home, server, gm, call, path, player, invite, idOf } = await opened();
  const file = join(scratch(), "old.checkwright");
  copyFileSync(path, file);
  await call("/api/gm/revoke", gm, { who: idOf("Pell") });
  server.close();
  const again = await started({ home, file });
  expect([(await again.command(player, roll)).status, (await again.call("/api/lobby", invite)).status]).not.toContain(
    200,
  );
});

test("a backup is not restored over a file that another program is writing to", async () => {
  const { path, home } = await opened();
  const backups = new Home(home).backupsOf("x");
  const other = Connection.open(path);
  onTestFinished(() => other.close());
  expect(other.transaction(() => refusal(() => backups.restore(backups.list()[0].path, path)))).toContain("locked");
});

test("damage to a served game is mended by starting the table again, which leaves no false notice", async () => {
  const { home, gm, command, call, path, screen } = await opened();
  await command(gm, scene("zebra"));
  await run(["scene", "from afar", "--game", path]);
  await screen.sees("from afar");
  await call("/api/gm/backups?game=x", gm);
  flipped(path, "zebra");
  await started({ home, file: path });
  await screen.sees("has been mended");
  expect([scenesIn(path), screen.hosting.notices.length]).toEqual([["zebra", "from afar"], 1]);
});

test("a backup with the gap that the game has can be restored", async () => {
  const file = join(scratch(), "gap.checkwright");
  const game = GameFile.create(file);
  for (const title of ["zebra", "two"]) game.run(scene(title));
  game.close();
  flipped(file, "zebra");
  const { gm, call, command } = await started({ file });
  const [{ id }] = JSON.parse((await call(`/api/gm/backups?game=${encodeURIComponent(file)}`, gm)).body);
  expect((await call("/api/gm/restore", gm, { game: file, backup: id })).status).toBe(200);
  expect((await command(gm, scene("three"))).status).toBe(200);
});

test("a damaged checkpoint costs nothing but time", async () => {
  const file = join(scratch(), "point.checkwright");
  GameFile.create(file).close();
  withConnection(file, (database) => database.query("UPDATE checkpoints SET crc = crc + 1"));
  expect((await run(["scene", "one", "--game", file])).status).toBe(0);
});

test("a game that one table has open is not opened at another", async () => {
  const { home, server } = await opened();
  const file = join(scratch(), "other.checkwright");
  GameFile.create(file).close();
  const second = await started({ home, file });
  expect((await second.call("/api/gm/games", second.gm, { open: "x" })).body).toContain(`on port ${server.port}`);
});

test("the notice that a file is behind goes once the whole one is back", async () => {
  const { home, server, gm, command, path, player } = await opened();
  copyFileSync(path, `${path}.old`);
  await command(gm, scene("later"));
  server.close();
  copyFileSync(path, `${path}.whole`);
  copyFileSync(`${path}.old`, path);
  const again = await started({ home });
  const screen = await again.watch(again.gm);
  expect(again.server.notices).toEqual([expect.stringContaining("lacks some")]);
  copyFileSync(`${path}.whole`, path);
  await eventually(() => expect(screen.hosting.notices).toEqual([]));
  expect((await again.command(player, roll)).status).toBe(200);
});

test.each(["one", "two"])("with no backup, the table plays on past damage to recent entry %s", async (title) => {
  const file = join(scratch(), "short.checkwright");
  const game = GameFile.create(file);
  for (const each of ["one", "two"]) game.run(scene(`scene ${each}`));
  game.close();
  flipped(file, `scene ${title}`);
  expect((await run(["show", "--game", file])).stderr).toContain("checkwright serve");
  expect(await run(["log", "--game", file])).toMatchObject({
    stdout: expect.stringContaining("New scene"),
    stderr: expect.stringContaining("is left out"),
  });
  const { server, gm, command } = await started({ file });
  expect(server.notices).toEqual([expect.stringContaining("no longer counts")]);
  expect((await command(gm, scene("three"))).status).toBe(200);
  expect((await run(["log", "--game", file])).stdout).toContain("three");
  expect((await command(gm, { type: "undo" })).status).toBe(200);
  expect((await command(gm, { type: "undo" })).body).toContain("nothing can be undone or amended from there");
});

describe("a bit flips in an old entry", () => {
  test("it is mended from a backup, even one that is behind", async () => {
    const file = longGame();
    const { home, server } = await started({ file });
    server.close();
    await run(["scene", "since", "--game", file]);
    flipped(file, "scene number 3.");
    const again = await started({ file, home });
    expect(again.server.notices).toEqual([expect.stringContaining("entry 6, and has been mended")]);
    expect((await again.call("/api/gm/export/jsonl", again.gm)).body).toMatch(/scene number 3\..*since/s);
  });

  test("with no backup it is reported, play goes on, and the log is exported without it", async () => {
    const file = longGame();
    flipped(file, "scene number 3.");
    const { server, gm, call, command } = await started({ file });
    expect(server.notices).toEqual([expect.stringContaining("damaged at entry 6")]);
    expect((await command(gm, scene("on"))).status).toBe(200);
    expect((await call("/api/gm/export/markdown", gm)).body).toMatch(/number 2\.\n.*number 4\./);
    expect((await call("/api/gm/export/jsonl", gm)).body).toContain("cannot be exported whole");
    expect(await run(["log", "--markdown", "--game", file])).toMatchObject({
      status: 2,
      stdout: expect.stringContaining("number 69"),
      stderr: expect.stringContaining("Entry 6"),
    });
  });
});

test("a game that no longer opens is restored from the page, whole", async () => {
  const first = await opened();
  await first.command(first.gm, scene("the very last thing"));
  first.server.close();
  writeFileSync(first.path, readFileSync(first.path).subarray(0, 10_000));

  const { gm, call, watch, command, server } = await started({ home: first.home });
  expect(server.notices).toEqual([expect.stringContaining("is damaged")]);
  const screen = await watch(gm);
  await screen.sees("is damaged");
  const [{ id: backup }] = JSON.parse((await call("/api/gm/backups?game=x", gm)).body);
  await call("/api/gm/restore", gm, { game: "x", backup });
  await screen.sees("the very last thing");
  expect((await command(first.player, roll)).status).toBe(200);
});

test("there is a backup for each of the last six days of play, and a restore can be taken back", async () => {
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const { gm, call, command, path } = await opened();
  const backups = async () => JSON.parse((await call("/api/gm/backups?game=x", gm)).body);
  for (let day = 1; day <= 8; day++) {
    vi.setSystemTime(Date.now() + 86_400_000);
    await command(gm, scene(`day ${day}`));
    await (day % 2 ? backups() : call("/api/gm/games", gm, { open: "x" }));
  }
  expect((await backups()).map(({ entries }) => entries)).toEqual([10, 9, 8, 7, 6, 5]);

  const restore = async (wanted) => {
    const { id: backup } = (await backups()).find(({ entries }) => entries === wanted);
    await call("/api/gm/restore", gm, { game: "x", backup });
    return scenesIn(path).at(-1);
  };
  expect(await restore(5)).toBe("day 3");
  await command(gm, scene("another way"));
  expect(await restore(10)).toBe("day 8");
  expect((await backups()).map(({ entries }) => entries)).toEqual([6, 10, 9, 8, 7, 6, 5]);
});

test("the page loads an export or a game's file, and keeps nothing of what it refuses", async () => {
  const { home, gm, call } = await started();
  const game = GameFile.open(longGame());
  const exported = [...exportLines(game)].join("");
  const load = async (name, body) => (await call(`/api/gm/load?file=${name}`, gm, body)).body;
  expect([
    await load("CON.jsonl", `\ufeff${exported.replaceAll("\n", "\r\n")}`),
    await load("b.checkwright", readFileSync(game.path)),
    await load("c.jsonl", exported.slice(0, -40)),
    await load("d.checkwright", readFileSync(game.path).subarray(0, 9000)),
  ]).toEqual(["{}", "{}", expect.stringContaining("no whole Checkwright export"), expect.stringContaining("damaged")]);
  const saved = readdirSync(home).filter((file) => file.includes(".checkwright"));
  expect(saved).toEqual(["CON game.checkwright", "b.checkwright"]);
  for (const file of saved) expect(scenesIn(join(home, file))).toHaveLength(70);
});

test("a game reached by a link is the same game, and can be returned to", async () => {
  const file = longGame();
  const link = join(scratch(), "link");
  symlinkSync(file, link);
  const { gm, call } = await started({ file: link });
  await call("/api/gm/games", gm, { rules: "heroic", sample: false });
  expect(JSON.parse((await call("/api/gm/games", gm)).body).saved.map(({ key }) => key)).toContain(file);
  expect([
    (await call("/api/gm/games", gm, { open: file })).status,
    (await call("/api/gm/games", gm, { open: link })).status,
  ]).toEqual([200, 400]);
});

test("macOS is asked for a full sync", () => {
  expect(withConnection(longGame(), (database) => database.query("PRAGMA fullfsync"))).toEqual([{ fullfsync: 1 }]);
});

test.runIf(process.platform === "linux")("nothing that is open is deleted or renamed, as on Windows", async () => {
  const home = scratch();
  copyFileSync("test/fixtures/format-1/evening.checkwright", join(home, "old.checkwright"));
  const env = { NODE_OPTIONS: `--import ${resolve("test/support/as-windows.js")}` };
  const { gm, call, command } = pagesOf((await serve(home, ["--port", "0"], { env })).gmUrl);
  const done = async (path, body) => expect((await call(`/api/gm/${path}`, gm, body)).body).toBe("{}");
  await done("games", { open: "old" });
  await done("games", { rules: "heroic", sample: true, title: "x" });
  await command(gm, scene("one"));
  await done("games", { open: "x" });
  const [{ id: backup }] = JSON.parse((await call("/api/gm/backups?game=x", gm)).body);
  await done("restore", { game: "x", backup });
  await done("load?file=y.jsonl", (await call("/api/gm/export/jsonl", gm)).body);
  expect(readdirSync(join(home, "backups/x"))).toHaveLength(1);
});

test("a game with damage that cannot be mended gains no backup from being opened again", () => {
  const home = new Home(scratch());
  const game = GameFile.create(home.pathOf("a"), "heroic");
  for (const title of ["first", "spoilt", "last"]) game.run(scene(title));
  game.close();
  flipped(home.pathOf("a"), "spoilt");
  for (let count = 0; count < 4; count++) new Keeper(home, "a").close();
  expect(home.backupsOf("a").list()).toHaveLength(1);
});

test("files in the data folder that a power cut filled with zeros count as empty", () => {
  const home = new Home(scratch());
  for (const file of ["last-game", "gm-key", "revoked", "settings.json"])
    writeFileSync(join(home.folder, file), Buffer.alloc(24));
  expect([home.last, home.gmKey(), home.settings]).toEqual(["", expect.stringMatching(/^[\w-]{24}$/), {}]);
});
