import { existsSync, statSync } from "node:fs";
import { Hono } from "hono";
import { attempt, CheckwrightError } from "../base/error.ts";
import { hasDamage } from "../store/damage.ts";
import { guarded } from "../store/faults.ts";
import { sqlite } from "../store/sqlite.ts";
import { type Adapter, roomAdapters } from "./adapters.ts";
import { gmRoutes } from "./gm-routes.ts";
import { admit, answerError, type Env, limitBody, limitRate } from "./guards.ts";
import { Home } from "./home.ts";
import { Host } from "./host.ts";
import { writeLauncher } from "./launcher.ts";
import { Listeners, proxyOrigin } from "./listeners.ts";
import { pageRoutes, readPage } from "./page.ts";
import { inTurn, runningTables, tellRunning } from "./running.ts";
import { seatRoutes } from "./seat-routes.ts";

const USUAL_PORT = 4620;

export interface ServerOptions {
  file?: string;
  port?: number;
  lan?: boolean;
  /** The GM's HTTPS proxy or tunnel. */
  url?: string;
  /** The data folder. */
  home?: string;
  /** The addresses that opening to the room listens on. */
  findLan?: () => Adapter[];
}

export interface Table {
  port: number;
  gmUrl: string;
  /** Another process is serving it. */
  wasRunning: boolean;
  /** What the GM's page is about to say of the game's file. */
  notices: string[];
  close(): void;
}

function app(host: Host, html: string): Hono<Env> {
  return new Hono<Env>()
    .onError(answerError)
    .use(admit(host))
    .use("/api/*", limitRate(), limitBody())
    .route("/api/gm", gmRoutes(host))
    .route("/api", seatRoutes(host))
    .route("/", pageRoutes(html));
}

function gmUrlOf(home: Home, port: number): string {
  return `http://localhost:${port}/#${home.gmKey()}`;
}

/** A second start is a word to the first, unless it asks for another game on a port of its own. */
async function joinRunning(home: Home, key: string | undefined, options: ServerOptions): Promise<Table | undefined> {
  const tables = await runningTables(home);
  const atPort = tables.find(({ port }) => port === options.port);
  const table =
    tables.find(({ game }) => game === key) ??
    atPort ??
    (key === undefined || options.port === undefined ? tables[0] : undefined);
  if (!table) return undefined;
  const { port } = table;
  // A table checks and mends a file as it opens it, so one that has been damaged since is opened again.
  const game = key ?? table.game;
  if (game && (game !== table.game || hasDamage(home.pathOf(game)))) await handOver(home, port, game);
  await tellRunning(home, port, "hosting", { lan: options.lan, url: options.url, once: true });
  const notices =
    options.port && options.port !== port
      ? [`It stays on port ${port}. Close it first to move it to ${options.port}.`]
      : [];
  return { port, gmUrl: gmUrlOf(home, port), wasRunning: true, notices, close: () => {} };
}

/** A table opens only what is on the shelf. A file that it refuses, and has no backup of, does not stay there. */
async function handOver(home: Home, port: number, key: string): Promise<void> {
  guarded(home.pathOf(key), () => statSync(home.pathOf(key)));
  home.shelve(key);
  await tellRunning(home, port, "games", { open: key }).catch((error) => {
    home.shelve(key, home.backupsOf(key).exist());
    throw error;
  });
}

/** A game that cannot be opened stops the start only if it was named, and the page has no backup of it to offer. */
async function openFirst(host: Host, named: string | undefined): Promise<void> {
  const { home } = host;
  const key = named ?? home.last;
  if (!key) return;
  await host.open(key).catch((error) => {
    if (!(error instanceof CheckwrightError) || (named && !home.backupsOf(key).exist())) throw error;
    home.shelve(key);
  });
}

async function start(home: Home, options: ServerOptions): Promise<Table> {
  const key = options.file === undefined ? undefined : home.keyOf(options.file);
  const url = options.url === undefined ? home.settings.url : proxyOrigin(options.url);
  const running = await joinRunning(home, key, options);
  if (running) return running;

  const listeners = new Listeners(options.port ?? USUAL_PORT, options.findLan ?? roomAdapters);
  const { html, build } = readPage();
  const host = new Host(home, listeners, build);
  try {
    listeners.url = url ?? null;
    await openFirst(host, key);
    await listeners.start(app(host, html).fetch);
    host.listening = true;
    host.signIn();
    if (options.lan) await host.setLan(true);
  } catch (error) {
    host.close();
    throw error;
  }
  // After an upgrade, the launcher would go on starting the old release.
  const { launcher, launcherPort = listeners.port } = home.settings;
  if (launcher && existsSync(launcher) && options.port !== 0)
    attempt(() => writeLauncher(launcher, home.folder, launcherPort));
  const notices = host.notices.map(({ text }) => text);
  return {
    port: listeners.port,
    gmUrl: gmUrlOf(home, listeners.port),
    wasRunning: false,
    notices,
    close: () => host.close(),
  };
}

export async function startServer(options: ServerOptions): Promise<Table> {
  sqlite();
  const home = new Home(options.home);
  return inTurn(home, () => start(home, options));
}
