import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, vi } from "vitest";
import { WebSocket } from "ws";
import { patched } from "../../src/server/patch.ts";
import { SUBPROTOCOL } from "../../src/server/protocol.ts";
import { startServer } from "../../src/server/server.ts";
import { scratch } from "./command.ts";

/** A second loopback address stands in for the room's network. */
export const ROOM = "127.0.0.2";

export const eventually = (work) => vi.waitFor(work, { timeout: 60_000, interval: 20 });

/** What a page does, against the table at this GM's link. */
export function pagesOf(gmUrl) {
  const { port, hash } = new URL(gmUrl);
  const gm = hash.slice(1);
  const call = async (path, token, body, { host = "127.0.0.1", headers } = {}) => {
    const method = body === undefined ? "GET" : "POST";
    const sent = request({
      host,
      port,
      path,
      agent: false,
      method,
      headers: { Authorization: `Bearer ${token}`, ...headers },
    });
    const [response] = await once(sent.end(body?.constructor === Object ? JSON.stringify(body) : body), "response");
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  };
  const watch = async (token, headers = {}) => {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/api/live`, [SUBPROTOCOL, token], { headers });
    const page = { seen: "", messages: [], closed: undefined, view: undefined, hosting: undefined };
    socket.on("close", (code) => Object.assign(page, { closed: code }));
    socket.on("message", (bytes) => {
      const { table, patch, hosting = page.hosting } = JSON.parse(bytes);
      page.messages.push(`${bytes}`);
      Object.assign(page, {
        seen: page.seen + bytes,
        hosting,
        view: table === undefined ? patched(page.view, patch) : table,
      });
    });
    await once(socket, "open");
    await eventually(() => expect(page.view !== undefined || page.closed).toBeTruthy());
    return Object.assign(page, { sees: (wanted) => eventually(() => expect(page.seen).toContain(wanted)) });
  };
  return {
    gm,
    port,
    call,
    watch,
    command: (token, command, id = randomUUID()) => call("/api/command", token, { id, command }),
  };
}

export async function started(options = {}) {
  const home = options.home ?? scratch();
  const server = await startServer({ port: 0, home, findLan: () => [{ name: "Wi-Fi", address: ROOM }], ...options });
  onTestFinished(() => server.close());
  return { home, server, ...pagesOf(server.gmUrl) };
}

/** The heroic-expanded sample, with the GM's screen open and Pell seated. */
export async function opened(options) {
  const table = await started(options);
  const { gm, call, watch, home } = table;
  await call("/api/gm/games", gm, { rules: "heroic-expanded", sample: true, title: "../x" });
  const screen = await watch(gm);
  await screen.sees("/play#");
  const invite = new URL(screen.hosting.joinUrls.room).hash.slice(1);
  const player = randomUUID();
  await call("/api/join", invite, { token: player, character: "Pell" });
  const idOf = (name) => screen.view.characters.find((character) => character.name === name).id;
  return { ...table, path: join(home, "x.checkwright"), player, invite, screen, idOf };
}
