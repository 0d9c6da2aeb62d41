import { upgradeWebSocket } from "@hono/node-server";
import type { MiddlewareHandler } from "hono";
import type { WebSocket } from "ws";
import type { Seat } from "../game/state.ts";
import type { Env } from "./guards.ts";
import type { Host } from "./host.ts";
import { NO_SEAT, type Update } from "./protocol.ts";
import type { Client } from "./room.ts";

/** Proxies close a socket that is silent for a minute. */
const HEARTBEAT_MILLISECONDS = 15_000;
/** A client that has stopped reading is dropped. It reconnects, and starts from the present. */
const MOST_UNSENT = 16_000_000;

function attach(host: Host, seat: Seat, socket: WebSocket): void {
  const client: Client = {
    seat,
    send: (json) => (socket.bufferedAmount > MOST_UNSENT ? socket.terminate() : socket.send(json)),
    close() {
      host.disconnect(client);
      socket.terminate();
    },
  };
  let answered = true;
  const heartbeat = setInterval(() => {
    if (!answered) socket.terminate();
    answered = false;
    // A page cannot see a ping, and needs a sign of life of its own.
    socket.ping();
    client.send("{}");
  }, HEARTBEAT_MILLISECONDS).unref();
  socket.on("pong", () => (answered = true));
  socket.on("close", () => {
    clearInterval(heartbeat);
    host.disconnect(client);
  });
  host.connect(client);
}

/** Updates go out on a WebSocket, which tunnels do not buffer, and which is not among a browser's six connections. */
export function liveSocket(host: Host): MiddlewareHandler<Env> {
  return upgradeWebSocket((context) => {
    const seat: Seat | undefined = context.get("seat");
    if (seat) host.refuseCrowd(seat);
    return {
      onOpen(_, { raw }) {
        const socket = raw as WebSocket;
        socket.send(JSON.stringify({ build: host.build } satisfies Update));
        // A browser is not told why a socket was refused, but it is told why one was closed.
        if (seat) attach(host, seat, socket);
        else socket.close(NO_SEAT);
      },
    };
  });
}
