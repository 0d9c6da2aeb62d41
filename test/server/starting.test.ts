import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { roomAdapters } from "../../src/server/adapters.ts";
import { launcherFor } from "../../src/server/launcher.ts";
import { GameFile } from "../../src/store/index.ts";
import { BIN, run, scratch, serve } from "../support/command.ts";
import { eventually, opened, pagesOf, started } from "../support/server.ts";

describe("a second start", () => {
  test("opens the table that is running, and does there what its flags say", async () => {
    const { home, server, screen } = await opened();
    const file = join(scratch(), "other.checkwright");
    GameFile.create(file).close();
    const again = (...args) => run(["serve", ...args], { env: { CHECKWRIGHT_HOME: home } });
    expect(await again()).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(`already open. This link is the GM's; keep it to yourself:\n  ${server.gmUrl}`),
    });
    expect(await again("typo.checkwright")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("no such file"),
    });
    await again(file, "--url", "https://table.example");
    await eventually(() =>
      expect([screen.view.outline.title, screen.hosting.url]).toEqual(["other", "https://table.example"]),
    );
  });

  test("keeps neither its address nor a file that was refused", async () => {
    const { home, server } = await opened();
    const file = join(scratch(), "notes.txt");
    writeFileSync(file, "no game");
    await expect(started({ home, file, port: undefined })).rejects.toThrow("not a Checkwright game");
    await started({ home, url: "https://table.example" });
    server.close();
    const { gm, call, watch } = await started({ home });
    const screen = await watch(gm);
    await eventually(() => expect(screen.hosting.url).toBeNull());
    expect((await call("/api/gm/games", gm)).body).not.toContain("notes");
  });

  test("finds each of two tables, by its game or by its port", async () => {
    const [a, b] = ["a", "b"].map((name) => join(scratch(), `${name}.checkwright`));
    for (const file of [a, b]) GameFile.create(file).close();
    const { home, server: first } = await started({ file: a });
    const { server: second } = await started({ home, file: b });
    const found = async (options) => (await started({ home, port: undefined, ...options })).server.port;
    expect([await found({ file: a }), await found({ file: b }), await found({ port: first.port })]).toEqual([
      first.port,
      second.port,
      first.port,
    ]);
    expect(first.port).not.toBe(second.port);
  });

  test("opens a game whose file was missing at the first start", async () => {
    const { home, server, path } = await opened();
    server.close();
    renameSync(path, `${path}.away`);
    const { gm, watch } = await started({ home });
    renameSync(`${path}.away`, path);
    await started({ home, file: path, port: undefined });
    expect((await watch(gm)).view.characters.length).toBeGreaterThan(0);
  });

  test("at the very same moment finds the first", async () => {
    const home = scratch();
    const [first, second] = await Promise.all([serve(home), serve(home)]);
    expect(first.gmUrl).toBe(second.gmUrl);
  });

  test("gives the key to no other program that has taken the port", async () => {
    const { home, server, gm, port } = await started();
    server.close();
    const heard = [];
    const other = createServer((request, response) => {
      heard.push(request.url, ...request.rawHeaders);
      response.end("{}");
    });
    onTestFinished(() => other.close().closeAllConnections());
    await once(other.listen(port, "127.0.0.1"), "listening");
    await expect(started({ home, port: Number(port) })).rejects.toThrow("in use by another program");
    expect([heard.length > 0, heard.join().includes(gm)]).toEqual([true, false]);
  });
});

test("with no SQLite for the platform, a game says so, and all else runs", async () => {
  const pretend =
    "data:text/javascript,Object.defineProperties(process,{platform:{value:`win32`},arch:{value:`arm64`}})";
  const options = { cwd: scratch(), env: { NODE_OPTIONS: `--import=${pretend}`, CHECKWRIGHT_HOME: scratch() } };
  for (const args of [
    ["check", "--dc", "10"],
    ["roll", "d6"],
    ["odds", "d6"],
  ])
    expect(await run(args, options)).toMatchObject({ status: 0, stderr: "" });
  for (const args of [
    ["new", "game"],
    ["serve", "--port", "0"],
  ])
    expect(await run(args, options)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^checkwright: .*win32 on arm64.*x64 build of Node.*\n$/),
    });
});

describe("the launcher", () => {
  const AWKWARD = `a b'c$d%e&f`;

  test.runIf(process.platform === "linux")(
    "is put on the desktop, and follows the release that is started",
    async () => {
      const home = scratch();
      const env = { HOME: home, XDG_CONFIG_HOME: home };
      const first = await serve(home, ["--port", "0"], { env });
      const { gm, call } = pagesOf(first.gmUrl);
      mkdirSync(join(home, "Desktop"));
      const { launcher } = JSON.parse((await call("/api/gm/launcher", gm, {})).body);
      const text = readFileSync(launcher, "utf8");
      expect(text).toContain(
        `Exec=env "CHECKWRIGHT_HOME=${home}" "${process.execPath}" "${BIN}" "serve" "--port" "${first.port}"`,
      );
      await first.kill();
      writeFileSync(launcher, "an older release");
      await serve(home, ["--port", first.port], { env });
      expect(readFileSync(launcher, "utf8")).toBe(text);
    },
  );

  test.skipIf(process.platform === "win32")("keeps a folder's name as text on each system", () => {
    const command = [process.execPath, "-p", "process.env.CHECKWRIGHT_HOME + process.argv[1]", AWKWARD];
    expect(execFileSync("sh", ["-c", launcherFor("darwin").text(command, AWKWARD)], { encoding: "utf8" })).toBe(
      `${AWKWARD}${AWKWARD}\n`,
    );
    expect(launcherFor("win32").text([AWKWARD], AWKWARD)).toContain(
      `set "CHECKWRIGHT_HOME=a b'c$d%%e&f"\r\n"a b'c$d%%e&f"`,
    );
    expect(launcherFor("linux").text([AWKWARD], "h")).toContain(String.raw`"a b'c\\$d%%e&f"`);
  });
});

describe("the room", () => {
  const adapters = (...list) =>
    Object.fromEntries(
      list.map(([name, address, mac = "a4:c3:f0:11:22:33"]) => [
        name,
        [{ address, mac, family: "IPv4", internal: false }],
      ]),
    );

  test.each([
    [adapters(["VirtualBox Host-Only Network", "192.168.56.1"], ["Wi-Fi", "10.0.0.14"]), "10.0.0.14"],
    [adapters(["Ethernet 2", "192.168.56.7", "0a:00:27:00:00:0c"], ["Ethernet", "172.20.10.2"]), "172.20.10.2"],
    [
      adapters(["vEthernet (WSL)", "172.28.16.9"], ["Ethernet", "192.168.0.4"], ["WLAN", "192.168.178.20"]),
      "192.168.178.20",
    ],
    [adapters(["utun3", "100.101.5.5"], ["bridge100", "192.168.64.1"], ["en0", "192.168.1.9"]), "192.168.1.9"],
    [adapters(["docker0", "172.17.0.1"], ["eth0", "203.0.113.5"], ["wlp3s0", "10.1.1.8"]), "10.1.1.8"],
  ])("the real network comes first, case %#", (interfaces, best) => {
    const found = roomAdapters(interfaces).map(({ address }) => address);
    expect([found[0], found.includes("203.0.113.5")]).toEqual([best, false]);
  });

  test.runIf(process.platform === "linux")(
    "the GM's pick is remembered, and so is that the room was open",
    async () => {
      const findLan = () => ["127.0.0.2", "127.0.0.3"].map((address) => ({ name: "eth", address }));
      const first = await opened({ findLan });
      await first.call("/api/gm/hosting", first.gm, { lan: true, adapter: "127.0.0.3" });
      first.server.close();
      const { gm, call, watch } = await started({ home: first.home, findLan });
      const screen = await watch(gm);
      await screen.sees('"lan":false,"lanBefore":true');
      await call("/api/gm/hosting", gm, { lan: true });
      await screen.sees('"room":"http://127.0.0.3:');
    },
  );
});

test("the page is never cached, and a page of another release is made to reload", async () => {
  const { call, gm, watch } = await started();
  const page = await call("/play", "");
  const script = /src="([^"]+)"/.exec(page.body)[1];
  const [kept, gone] = [await call(script, ""), await call("/assets/index-old.js", "")];
  expect([page, kept, gone].map(({ headers }) => headers["cache-control"])).toEqual([
    "no-store",
    expect.stringContaining("immutable"),
    "no-store",
  ]);
  expect([gone.body, (await watch(gm)).messages[0]]).toEqual(["location.reload()", JSON.stringify({ build: script })]);
});
