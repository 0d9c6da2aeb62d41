import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { createAdaptorServer } from "@hono/node-server";
import { WebSocketServer } from "ws";
import { refuse } from "../base/error.ts";
import type { Adapter } from "./adapters.ts";

const LOOPBACK = "127.0.0.1";

type Fetch = NonNullable<Parameters<typeof createAdaptorServer>[0]["fetch"]>;

/** The address of the GM's proxy or tunnel, as an origin. */
export function proxyOrigin(written: string): string {
  const text = written.trim();
  const address = /^[a-z]+:\/\//i.test(text) ? text : `https://${text}`;
  const url = URL.canParse(address)
    ? new URL(address)
    : refuse("invalid", `"${text}" is no address. Write it like https://table.example.org.`);
  if (url.protocol !== "https:")
    refuse("invalid", "The address must begin with https://, or anyone on the way could take a seat.");
  if (url.href !== `${url.origin}/`)
    refuse("invalid", `The table needs a whole site to itself: give just ${url.origin}.`);
  return url.origin;
}

/** Loopback always; the room's addresses only while the GM wants them. */
export class Listeners {
  port: number;
  /** The origin of the GM's proxy or tunnel, which calls on loopback. */
  url: string | null = null;
  lan: Adapter[] = [];
  private readonly servers = new Map<string, { server: Server; sockets: WebSocketServer }>();
  private readonly findLan: () => Adapter[];
  private fetch: Fetch | undefined;

  constructor(port: number, findLan: () => Adapter[]) {
    this.port = port;
    this.findLan = findLan;
  }

  async start(fetch: Fetch): Promise<void> {
    this.fetch = fetch;
    await this.listen(LOOPBACK);
  }

  async setLan(open: boolean): Promise<void> {
    const adapters = open ? this.findLan() : [];
    if (open && adapters.length === 0)
      refuse("invalid", "This computer is on no local network. Join the room's Wi-Fi, or a phone's hotspot.");
    for (const { address } of this.lan) if (!adapters.some((kept) => kept.address === address)) this.stop(address);
    const tries = await Promise.allSettled(
      adapters.map(({ address }) => this.servers.has(address) || this.listen(address)),
    );
    this.lan = adapters.filter(({ address }) => this.servers.has(address));
    // One virtual adapter that cannot be opened is no reason to keep the others shut.
    if (this.lan.length === 0 && tries[0]?.status === "rejected") throw tries[0].reason;
  }

  /** Any other name in Host is a page elsewhere that has pointed its own domain at this computer. */
  answersTo(host: string | undefined): boolean {
    const port = this.port === 80 ? "" : `:${this.port}`;
    const proxy =
      this.url === null
        ? []
        : [new URL(this.url).host, new URL(this.url).hostname, `${new URL(this.url).hostname}:443`];
    return [...["localhost", ...this.servers.keys()].map((name) => name + port), ...proxy].includes(
      host?.toLowerCase() ?? "",
    );
  }

  /** Some proxies pass their own name on as Host, and some put the table's there. */
  originsOf(host: string | undefined): (string | null)[] {
    return [host?.endsWith(`:${this.port}`) || this.port === 80 ? `http://${host}` : null, this.url];
  }

  /** A visitor can forge any header, so behind a proxy all that comes by loopback counts as having come through it. */
  isProxied({ localAddress }: Socket): boolean {
    return this.url !== null && localAddress === LOOPBACK;
  }

  close(): void {
    for (const address of this.servers.keys()) this.stop(address);
  }

  private async listen(address: string): Promise<void> {
    const sockets = new WebSocketServer({ noServer: true, maxPayload: 1000 });
    const options = { fetch: this.fetch as Fetch, serverOptions: { noDelay: true }, websocket: { server: sockets } };
    const server = createAdaptorServer(options) as Server;
    try {
      await once(server.listen(this.port, address), "listening");
    } catch (error) {
      const busy = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
      refuse(
        "invalid",
        `Port ${this.port} ${busy ? "is in use by another program, or by a table with another key or data folder" : `cannot be opened (${(error as Error).message})`}. Choose another with --port.`,
      );
    }
    this.port = (server.address() as AddressInfo).port;
    this.servers.set(address, { server, sockets });
  }

  private stop(address: string): void {
    const { server, sockets } = this.servers.get(address) ?? {};
    for (const socket of sockets?.clients ?? []) socket.terminate();
    server?.close().closeAllConnections();
    this.servers.delete(address);
  }
}
