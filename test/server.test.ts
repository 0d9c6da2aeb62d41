import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { SERVER_LIMITS } from "../src/server/guards.ts";
import { startServer } from "../src/server/server.ts";
import { scratch } from "./support/command.ts";
import { commandFor, move, OGRE, PARTY } from "./support/evening.ts";
import { table } from "./support/table.ts";

/** A second loopback address stands in for the room's network. */
const ROOM = "127.0.0.2";

async function opened() {
  const home = scratch();
  const server = await startServer({ port: 0, home, findLan: () => [ROOM] });
  onTestFinished(() => server.close());
  const gm = new URL(server.gmUrl).hash.slice(1);
  const open = async (path, token, body, { host = "127.0.0.1", headers } = {}) => {
    const sent = request({
      host,
      port: server.port,
      path,
      agent: false,
      method: body === undefined ? "GET" : "POST",
      headers: { Authorization: `Bearer ${token}`, ...headers },
    });
    return (await once(sent.end(typeof body === "object" ? JSON.stringify(body) : body), "response"))[0];
  };
  const call = async (...args) => {
    const response = await open(...args);
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  };
  const watch = async (token) => {
    const stream = { seen: "", closed: false };
    const response = await open("/api/events", token);
    response
      .on("error", () => {})
      .on("close", () => Object.assign(stream, { closed: true }))
      .on("data", (chunk) => {
        stream.seen += chunk;
      });
    return Object.assign(stream, { sees: (wanted) => vi.waitFor(() => expect(stream.seen).toContain(wanted), 20_000) });
  };
  await call("/api/gm/games", gm, { rules: "heroic-expanded", sample: true, title: "../x" });
  const screen = await watch(gm);
  await screen.sees("/play#");
  const invite = /play#([\w-]+)/.exec(screen.seen)[1];
  const player = randomUUID();
  await call("/api/join", "", { invite, token: player, character: "Pell" });
  return {
    home,
    gm,
    player,
    invite,
    call,
    watch,
    screen,
    idOf: (name) => new RegExp(`"id":"(#\\w+)","name":"${name}"`).exec(screen.seen)[1],
    command: (token, command, id = randomUUID()) => call("/api/command", token, { id, command }),
  };
}

test("it listens on loopback until the GM opens it to the room", async ({ skip }) => {
  skip(process.platform !== "linux", "only Linux has a second loopback address");
  const { gm, player, call } = await opened();
  const fromRoom = () =>
    call("/play", "", undefined, { host: ROOM }).then(
      ({ status }) => status,
      ({ code }) => code,
    );
  expect([await fromRoom(), (await call("/api/gm/lan", player, { open: true })).status]).toEqual(["ECONNREFUSED", 403]);
  await call("/api/gm/lan", gm, { open: true });
  expect(await fromRoom()).toBe(200);
  await call("/api/gm/lan", gm, { open: false });
  expect(await fromRoom()).toBe("ECONNREFUSED");
});

test("another Host or Origin is refused, and the page has a content security policy", async () => {
  const { gm, call } = await opened();
  const status = async (headers) => (await call("/api/log", gm, undefined, { headers })).status;
  expect([
    await status({}),
    await status({ Host: "table.example" }),
    await status({ Origin: "http://table.example" }),
  ]).toEqual([200, 403, 403]);
  expect((await call("/", "")).headers["content-security-policy"]).toContain("default-src 'self'");
  expect((await call("/assets/%2e%2e/%2e%2e/index.js", "")).status).toBeGreaterThanOrEqual(400);
});

test("a seat needs an invitation, is one character's, and can be revoked", async () => {
  const { home, gm, player, invite, call, watch, command, idOf } = await opened();
  const sit = async (fields) => (await call("/api/join", "", { invite, token: randomUUID(), ...fields })).status;
  expect([
    await sit({ invite: "guess", character: "Oren" }),
    await sit({ character: "Pell" }),
    await sit({ character: "Barrow Knight" }),
  ]).toEqual([403, 200, 403]);
  // Asking for a seat that is taken gives nothing until the GM agrees.
  const claimant = randomUUID();
  await sit({ character: "Oren" });
  await sit({ character: "Oren", token: claimant });
  expect((await call("/api/log", claimant)).status).toBe(401);
  await call("/api/gm/claim", gm, { who: idOf("Oren"), granted: true });
  expect((await call("/api/log", claimant)).status).toBe(200);
  expect(await sit({ sheet: { name: "Cheat", inspiration: 5 } })).toBe(400);
  for (const path of ["/api/gm/games", "/api/gm/export/jsonl", "/api/gm/character?who=Barrow%20Knight"]) {
    expect([(await call(path, player)).status, (await call(path, "")).status]).toEqual([403, 401]);
  }
  expect(JSON.parse((await call("/api/sheets", player)).body).sheets.map(({ name }) => name)).toEqual(["Pell"]);
  expect(readFileSync(join(home, "x.checkwright")).includes(player)).toBe(false);

  const phone = await watch(player);
  await call("/api/gm/revoke", gm, { who: idOf("Pell") });
  await vi.waitFor(() => expect(phone.closed).toBe(true), 20_000);
  expect([(await command(player, { type: "check", who: "Pell" })).status, await sit({ character: "Pell" })]).toEqual([
    401, 403,
  ]);
});

test.each([
  [
    "leaves, and a monster takes the name",
    [
      { type: "remove", who: "Pell" },
      { type: "add", sheets: [{ ...OGRE, name: "Pell" }] },
    ],
  ],
  ["becomes one of the GM's", [{ type: "edit", who: "Pell", sheet: { ...OGRE, name: "Pell", role: "npc" } }]],
])("a seat ends when its character %s", async (_, commands) => {
  const { gm, player, call, watch, command } = await opened();
  const phone = await watch(player);
  for (const each of commands) expect((await command(gm, each)).status).toBe(200);
  await vi.waitFor(() => expect(phone.closed).toBe(true), 20_000);
  expect([(await call("/api/sheets", player)).status, phone.seen.includes(`"maxHp":${OGRE.hp}`)]).toEqual([401, false]);
});

test("joining under the name of a monster offstage goes as it does under any other", async () => {
  const { gm, invite, call, command } = await opened();
  await command(gm, { type: "add", sheets: [OGRE], offstage: true });
  const joined = (name) => call("/api/join", "", { invite, token: randomUUID(), sheet: { name } });
  const [namesake, other] = [await joined("Ogre"), await joined("Ivy")];
  expect([namesake.status, namesake.body]).toEqual([200, other.body]);
});

test("a retried request rolls once", async () => {
  const { gm, player, call, command } = await opened();
  await Promise.all(
    [1, 2, 3].map(() => command(player, { type: "roll", who: "Pell", notation: "1d6" }, "the-same-id")),
  );
  expect(JSON.parse((await call("/api/log", gm)).body).filter(({ items }) => items[0].kind === "roll")).toHaveLength(1);
});

test("size and rate are limited for each seat", async () => {
  const { gm, player, call, command } = await opened();
  expect((await command(player, "x".repeat(SERVER_LIMITS.playerBody))).status).toBe(413);
  const burst = await Promise.all(
    Array.from({ length: SERVER_LIMITS.requests * 2 + 1 }, () => call("/api/log?before=", player)),
  );
  expect([burst.some(({ status }) => status === 429), (await call("/api/log", gm)).status]).toEqual([true, 200]);
});

test("no generated request is a fault of the server's", async () => {
  const { gm, player, call } = await opened();
  const routes = fc.constantFrom(
    "command",
    "command",
    "command",
    "lobby",
    "join",
    "gm/preview",
    "gm/read",
    "gm/rules",
    "gm/revoke",
  );
  const { game } = table("heroic-expanded", ...PARTY, OGRE);
  const spoiled = fc.tuple(
    move.map((numbers) => commandFor(game, numbers).command),
    fc.constantFrom("who", "check", "dc", "use", "amount", "sheet", "type"),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const commands = spoiled.map(([command, key, value]) => ({
    id: randomUUID(),
    command: { ...command, who: "Pell", [key]: value },
  }));
  await fc.assert(
    fc.asyncProperty(
      routes,
      fc.constantFrom(gm, gm, player),
      fc.oneof(fc.string(), fc.json(), commands, commands),
      async (route, token, body) => {
        expect((await call(`/api/${route}`, token, body)).status).toBeLessThan(500);
      },
    ),
    { numRuns: 400 },
  );
});
