import { useEffect, useState } from "preact/hooks";
import type { Abilities, CharacterView, LogEntry, Summary } from "../game/views/shapes.ts";
import { patched } from "../server/patch.ts";
import { type Hosting, NO_SEAT, SUBPROTOCOL, type TableView, type Update } from "../server/protocol.ts";
import { token } from "./api.ts";
import { learnTitles } from "./words.ts";

/** The server speaks every 15 seconds, so a longer silence is a connection that died without saying so. */
const SILENCE_MILLISECONDS = 40_000;
const CONNECT_MILLISECONDS = 8000;
const MOST_KEPT = 300;

export interface Live extends TableView {
  hosting?: Hosting;
  log: LogEntry[];
  /** Entries that came while the page was open, and so get the roll animation. */
  fresh: string[];
}

/** A seat's own character. */
export interface Own {
  live: Live;
  me: Abilities;
  summary: Summary;
}

export type Link = "connecting" | "live" | "lost" | "refused";

interface Seen {
  /** Null while no game is open. */
  view?: TableView | null;
  hosting?: Hosting;
  log: LogEntry[];
  fresh: string[];
}

function merged(before: Seen, { table, patch, log = [], hosting = before.hosting }: Update): Seen {
  if (table !== undefined) return { view: table, hosting, log, fresh: [] };
  return {
    view: patched(before.view, patch) as TableView,
    hosting,
    log: log.length > 0 ? [...before.log, ...log].slice(-MOST_KEPT) : before.log,
    fresh: log.length > 0 ? log.map(({ id }) => id) : before.fresh,
  };
}

/** What a page says until it has the table. */
export function searching(link: Link): string {
  return link === "lost"
    ? "The table cannot be reached. Is it running? A proxy or tunnel has to pass WebSockets on, and the table has to be given its address."
    : "Finding the table…";
}

/** Whether this page is from another release than the server's. Only one reload is tried for each. */
function isOutdated(build: string): boolean {
  const outdated = !document.querySelector(`script[src="${build}"]`) && sessionStorage.getItem("build") !== build;
  sessionStorage.setItem("build", build);
  return outdated;
}

/** The table as this seat sees it, kept up to date through sleep, lost Wi-Fi and restarts. */
export function useLive(): { live: Live | null | undefined; hosting: Hosting | undefined; link: Link } {
  const [{ view, ...seen }, setSeen] = useState<Seen>({ log: [], fresh: [] });
  const [link, setLink] = useState<Link>(token() ? "connecting" : "refused");
  useEffect(() => {
    let socket: WebSocket | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const later = (milliseconds: number): void => {
      clearTimeout(timer);
      timer = setTimeout(connect, milliseconds);
    };
    const drop = (): void => {
      if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
    };
    function connect(): void {
      if (socket?.readyState === WebSocket.CONNECTING) setLink((before) => (before === "refused" ? before : "lost"));
      drop();
      later(CONNECT_MILLISECONDS);
      socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/live`, [SUBPROTOCOL, token()]);
      socket.onmessage = ({ data }) => {
        const update: Update = JSON.parse(data);
        later(SILENCE_MILLISECONDS);
        if (update.build && isOutdated(update.build)) location.reload();
        if (update.table !== undefined) setLink("live");
        if (!update.build && data !== "{}") setSeen((before) => merged(before, update));
      };
      socket.onclose = ({ code }) => {
        setLink((before) => (code === NO_SEAT || before === "refused" ? "refused" : "lost"));
        later(code === NO_SEAT ? 5000 : 700);
      };
    }
    const wake = (): void => {
      if (!document.hidden) connect();
    };
    if (!token()) return;
    connect();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    return () => {
      document.removeEventListener("visibilitychange", wake);
      removeEventListener("online", wake);
      clearTimeout(timer);
      drop();
    };
  }, []);
  if (view) learnTitles(view.outline.titles);
  return { live: view && { ...view, ...seen }, hosting: seen.hosting, link };
}

export function characterIn({ characters }: Live, who: string | null | undefined): CharacterView | undefined {
  return characters.find(({ id }) => id === who);
}
