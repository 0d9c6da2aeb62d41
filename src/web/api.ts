import type { Command } from "../game/command.ts";
import { toast } from "./parts/Toasts.tsx";
import { labelled } from "./words.ts";

export const isGm = location.pathname !== "/play";
const TOKEN = isGm ? "checkwright gm" : "checkwright seat";
/** A request that was on its way when a phone fell asleep may never end by itself. */
const HANG_MILLISECONDS = 8000;
const GIVE_UP_MILLISECONDS = 120_000;

export class Refusal extends Error {
  readonly code: string;
  readonly status: number;
  readonly line: number | undefined;

  constructor(status: number, { code, message, line }: { code: string; message: string; line?: number }) {
    super(message);
    this.status = status;
    this.code = code;
    this.line = line;
  }
}

export function token(): string {
  return localStorage.getItem(TOKEN) ?? "";
}

export function keepToken(value: string): void {
  localStorage.setItem(TOKEN, value);
}

/** Takes the key out of the address bar, where players could read it over the GM's shoulder. */
export function adoptGmKey(): void {
  if (/^#[\w-]+$/.test(location.hash)) keepToken(location.hash.slice(1));
  history.replaceState(null, "", "/");
}

/** `crypto.randomUUID` is missing on plain HTTP, which is what a phone gets. */
export function randomId(): string {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** One try. A proxy's own error page is no refusal: the table was not reached. */
export async function fetchFrom(path: string, body?: object, key = token(), signal?: AbortSignal): Promise<Response> {
  const sent = body && {
    method: "POST",
    body: body instanceof Blob || body instanceof FormData ? body : JSON.stringify(body),
  };
  const response = await fetch(`/api/${path}`, { headers: { Authorization: `Bearer ${key}` }, signal, ...sent });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => undefined);
  if (response.status === 413 && !refusal?.code)
    throw new Refusal(413, { code: "limit", message: "That is too large for the proxy in front of the table." });
  throw refusal?.code ? new Refusal(response.status, refusal) : new TypeError();
}

/** For what may take long, or must not be done twice. */
export async function once<T>(path: string, body: object): Promise<T> {
  return (await fetchFrom(path, body)).json();
}

/** Sends a request until it is answered, so it must be one that does no harm the second time. */
export async function api<T>(path: string, body?: object, key?: string): Promise<T> {
  const began = Date.now();
  for (let tries = 1; ; tries++) {
    try {
      return await (await fetchFrom(path, body, key, AbortSignal.timeout(HANG_MILLISECONDS))).json();
    } catch (error) {
      if (error instanceof Refusal) throw error;
      // Time asleep does not count against the first few tries.
      if (tries > 3 && Date.now() - began > GIVE_UP_MILLISECONDS) throw new TypeError();
      await new Promise((resume) => setTimeout(resume, Math.min(tries * 250, 2000)));
    }
  }
}

export function messageOf(error: unknown): string {
  if (error instanceof TypeError) return "The table cannot be reached.";
  const { message } = error as Error;
  // Whoever wrote a text knows its keys and ids.
  return error instanceof Refusal && error.line === undefined ? labelled(message) : message;
}

let unanswered = 0;

function count(change: number): void {
  unanswered += change;
  dispatchEvent(new CustomEvent("unanswered", { detail: unanswered }));
}

/** Every try carries one id, so the table carries it out once. Says whether it went ahead. */
export async function command(sent: Command): Promise<boolean> {
  count(1);
  try {
    await api("command", { id: randomId(), command: sent }).finally(() => count(-1));
    return true;
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "confirm")) throw error;
    return confirm(messageOf(error)) && command({ ...sent, confirm: true } as Command);
  }
}

const underway = new Set<string>();

/** A command from a tap. A refusal is shown, and the same tap is ignored until it is answered, unless it is Undo. */
export async function send(sent: Command): Promise<boolean> {
  const key = JSON.stringify(sent);
  if (underway.has(key) && sent.type !== "undo") return false;
  underway.add(key);
  try {
    return await command(sent);
  } catch (error) {
    toast(messageOf(error));
    return false;
  } finally {
    underway.delete(key);
  }
}

export function showingErrors(work: Promise<unknown>): void {
  work.catch((error) => toast(messageOf(error)));
}
