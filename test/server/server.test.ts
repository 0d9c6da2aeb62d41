import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SERVER_LIMITS } from "../../src/server/guards.ts";
import { commandFor, move, OGRE, PARTY } from "../support/evening.ts";
import { eventually, opened, ROOM } from "../support/server.ts";
import { table } from "../support/table.ts";

test("it listens on loopback until the GM opens it to the room", async ({ skip }) => {
  skip(process.platform !== "linux", "only Linux has a second loopback address");
  const { gm, player, call } = await opened();
  const fromRoom = () =>
    call("/play", "", undefined, { host: ROOM }).then(
      ({ status }) => status,
      ({ code }) => code,
    );
  expect([await fromRoom(), (await call("/api/gm/hosting", player, { lan: true })).status]).toEqual([
    "ECONNREFUSED",
    403,
  ]);
  await call("/api/gm/hosting", gm, { lan: true });
  expect(await fromRoom()).toBe(200);
  await call("/api/gm/hosting", gm, { lan: false });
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
  const { home, gm, player, invite, call, watch, command, idOf, screen } = await opened();
  const sit = async ({ key = invite, ...fields }) =>
    (await call("/api/join", key, { token: randomUUID(), ...fields })).status;
  expect([
    await sit({ key: "guess", character: "Oren" }),
    await sit({ character: "Pell" }),
    await sit({ character: "Barrow Knight" }),
  ]).toEqual([403, 200, 403]);
  // Asking for a seat that is taken gives nothing until the GM agrees.
  const claimant = randomUUID();
  await sit({ character: "Oren" });
  await sit({ character: "Oren", token: claimant });
  expect((await call("/api/log", claimant)).status).toBe(401);
  await screen.sees('"name":"Oren","character"');
  await call("/api/gm/claim", gm, { id: screen.hosting.claims.at(-1).id, granted: true });
  expect((await call("/api/log", claimant)).status).toBe(200);
  expect(await sit({ sheet: { name: "Cheat", inspiration: 5 } })).toBe(403);
  for (const path of ["/api/gm/games", "/api/gm/export/jsonl", "/api/gm/character?who=Barrow%20Knight"]) {
    expect([(await call(path, player)).status, (await call(path, "")).status]).toEqual([403, 401]);
  }
  expect(JSON.parse((await call("/api/sheets", player)).body).sheets.map(({ name }) => name)).toEqual(["Pell"]);
  expect(readFileSync(join(home, "x.checkwright")).includes(player)).toBe(false);

  const phone = await watch(player);
  await call("/api/gm/revoke", gm, { who: idOf("Pell") });
  await eventually(() => expect(phone.closed).toBeDefined());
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
  await eventually(() => expect(phone.closed).toBeDefined());
  expect([(await call("/api/sheets", player)).status, phone.seen.includes(`"maxHp":${OGRE.hp}`)]).toEqual([401, false]);
});

test("joining under the name of a monster offstage goes as it does under any other", async () => {
  const { gm, invite, call, command } = await opened();
  await command(gm, { type: "add", sheets: [OGRE], offstage: true });
  const joined = (name) => call("/api/join", invite, { token: randomUUID(), sheet: { name } });
  const [namesake, other] = [await joined("Ogre"), await joined("Ivy")];
  const told = ({ status, body }) => [status, body.replace(/\d/g, "0")];
  expect([told(namesake), namesake.status]).toEqual([told(other), 200]);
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
  const { gm, player, invite, call } = await opened();
  const routes = fc.constantFrom(
    "command",
    "command",
    "command",
    "gm/hosting",
    "gm/load",
    "gm/restore",
    "gm/claim",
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
      fc.constantFrom(gm, gm, player, invite),
      fc.oneof(fc.string(), fc.json(), commands, commands),
      async (route, token, body) => {
        expect((await call(`/api/${route}`, token, body)).status).toBeLessThan(500);
      },
    ),
    { numRuns: 400 },
  );
});
