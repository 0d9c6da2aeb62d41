import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { SERVER_LIMITS } from "../../src/server/guards.ts";
import { NO_SEAT } from "../../src/server/protocol.ts";
import { run, scratch } from "../support/command.ts";
import { eventually, opened, ROOM, started } from "../support/server.ts";

const URL = "https://table.example";
const from = (visitor) => ({ headers: { Host: "table.example", Origin: URL, "X-Forwarded-For": visitor } });

async function behindProxy() {
  const table = await opened();
  const { gm, call, invite, screen } = table;
  await call("/api/gm/hosting", gm, { url: " Table.Example/ " });
  const knock = async (token, choice, how = from("203.0.113.1")) =>
    JSON.parse((await call("/api/join", invite, { token, ...choice }, how)).body);
  const settle = async (code, granted) => {
    await screen.sees(`"code":"${code}"`);
    return call("/api/gm/claim", gm, { id: screen.hosting.claims.find((claim) => claim.code === code).id, granted });
  };
  return { ...table, knock, settle };
}

test("one further Host and Origin is accepted, and only while the address is set", async () => {
  const { gm, call, watch, screen, invite } = await behindProxy();
  const status = async (headers) => (await call("/api/log", gm, undefined, { headers })).status;
  expect([
    await status(from("").headers),
    await status({ Origin: URL }),
    await status({ Host: "other.example" }),
    await status({ Host: "table.example", Origin: "http://table.example" }),
    await status({ Host: "table.example", Origin: "https://other.example" }),
  ]).toEqual([200, 200, 403, 403, 403]);
  expect(screen.hosting.joinUrls.afar).toBe(`${URL}/play#${invite}`);
  expect((await watch(gm, from("").headers)).view.outline.title).toBe("x");
  await expect(watch(gm, { Origin: "https://other.example" })).rejects.toThrow("403");
  await call("/api/gm/hosting", gm, { url: null });
  expect(await status(from("").headers)).toBe(403);
  const script = /src="([^"]+)"/.exec((await call("/play", "")).body)[1];
  expect((await call(script, "", undefined, { headers: { Origin: URL } })).status).toBe(200);
});

test.each([
  ["http://table.example", "must begin with https://"],
  ["https://table.example/dnd", "give just https://table.example"],
  ["https://", "is no address"],
])("--url %s is refused", async (url, cause) => {
  const result = await run(["serve", "--port", "0", "--url", url], { env: { CHECKWRIGHT_HOME: scratch() } });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});

test("a token in the address opens nothing", async () => {
  const { gm, call, watch } = await opened();
  expect([(await call(`/api/log?token=${gm}`, "")).status, (await watch("nobody")).closed]).toEqual([401, NO_SEAT]);
});

describe("a new phone", () => {
  test("waits for the GM, whatever headers it sends", async () => {
    const { call, knock, settle } = await behindProxy();
    const token = randomUUID();
    const { seated, code } = await knock(token, { character: "Oren" }, {});
    expect([seated, (await call("/api/log", token)).status]).toEqual([false, 401]);
    await settle(code, true);
    expect([(await knock(token, { character: "Oren" })).seated, (await call("/api/log", token)).status]).toEqual([
      true,
      200,
    ]);
  });

  test("adds no character until it is let in, and is told if it is not", async () => {
    const { knock, settle, screen } = await behindProxy();
    const [ivy, troll] = [randomUUID(), randomUUID()];
    await settle((await knock(troll, { sheet: { name: "Troll" } })).code, false);
    expect((await knock(troll, { sheet: { name: "Troll" } })).message).toContain("did not let you in");
    expect((await knock(ivy, { sheet: { name: "Pell" } })).message).toContain("already a Pell");
    await settle((await knock(ivy, { sheet: { name: "Ivy" } })).code, true);
    await screen.sees("Ivy joins");
    expect(screen.view.characters.map(({ name }) => name)).not.toContain("Troll");
  });

  test("is refused once another has the character that both asked for", async () => {
    const { knock, settle } = await behindProxy();
    const [first, second] = [randomUUID(), randomUUID()];
    await knock(second, { character: "Oren" });
    await settle((await knock(first, { character: "Oren" })).code, true);
    expect((await knock(second, { character: "Oren" })).message).toContain("did not let you in");
  });

  test.runIf(process.platform === "linux")("in the room still takes a free seat at once", async () => {
    const { gm, call, knock } = await behindProxy();
    await call("/api/gm/hosting", gm, { lan: true });
    expect((await knock(randomUUID(), { character: "Oren" }, { host: ROOM })).seated).toBe(true);
  });
});

test("one visitor uses up neither the others' rate nor their places in the line", async () => {
  const { call, invite, player, knock, watch, screen } = await behindProxy();
  const { code } = await knock(randomUUID(), { character: "Oren" }, from("203.0.113.2"));
  const flood = async (work) =>
    (await Promise.all(Array.from({ length: SERVER_LIMITS.requests * 2 + 1 }, work))).map(
      (each) => each.status ?? each.code,
    );
  // The address before the proxy's own is the visitor's to make up.
  const forged = (_, place) => knock(randomUUID(), { character: "Oren" }, from(`${place}, 203.0.113.2, 203.0.113.9`));
  expect(await flood(forged)).toContain("limit");
  expect(await flood(() => call("/api/lobby", "guess"))).toContain(429);
  expect([
    (await call("/api/lobby", invite, undefined, from("203.0.113.2"))).status,
    (await call("/api/lobby", invite)).status,
  ]).toEqual([200, 200]);
  expect((await watch(player)).view.me).not.toBeNull();
  await eventually(() => expect(screen.hosting.claims).toHaveLength(9));
  expect(screen.hosting.claims[0].code).toBe(code);
});

test("the page's address outlasts a restart, and the flag's does not", async () => {
  const { home, server } = await behindProxy();
  server.close();
  const urlAfter = async (options) => {
    const again = await started(options);
    const screen = await again.watch(again.gm);
    await screen.sees("hosting");
    again.server.close();
    return screen.hosting.url;
  };
  expect([await urlAfter({ home, url: "https://other.example" }), await urlAfter({ home })]).toEqual([
    "https://other.example",
    URL,
  ]);
});

test("a ninth phone at one address is refused, and the first keeps its place", async () => {
  const { knock, settle } = await behindProxy();
  const answers = [];
  for (let count = 0; count < 9; count++) answers.push(await knock(randomUUID(), { character: "Oren" }));
  expect(answers[8].message).toContain("already waiting");
  expect((await settle(answers[0].code, true)).status).toBe(200);
});
