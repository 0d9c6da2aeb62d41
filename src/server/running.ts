import { createHmac } from "node:crypto";
import { mkdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { attempt, refuse } from "../base/error.ts";
import { newToken } from "../store/seats.ts";
import type { Home } from "./home.ts";

/* Finding the table that is already running. Any program may have its port by now, so the key is not sent unproved. */

const ANSWER_MILLISECONDS = 3000;

/** Longer than any game takes to open, so an older mark was left by a start that was killed. */
const STARTING_MILLISECONDS = 20_000;

/** Two starts at the same moment take turns, so that the second finds the first. */
export async function inTurn<T>({ folder }: Home, start: () => Promise<T>): Promise<T> {
  const mark = join(folder, "starting");
  const isTaken = (): boolean => {
    const since = statSync(mark, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Math.abs(Date.now() - since) > STARTING_MILLISECONDS) rmSync(mark, { recursive: true, force: true });
    try {
      mkdirSync(mark);
      return false;
    } catch (error) {
      // A data folder that is full or read-only does not stop a game that is kept elsewhere.
      return (error as NodeJS.ErrnoException).code === "EEXIST";
    }
  };
  while (isTaken()) await setTimeout(50);
  return start().finally(() => rmSync(mark, { recursive: true, force: true }));
}

export function proofFor(gmKey: string, port: number, challenge: string): { proof: string } {
  return { proof: createHmac("sha256", gmKey).update(`${port} ${challenge}`).digest("base64url") };
}

/** This data folder's tables that are running, each with the key of its game. Those that are not are forgotten. */
export async function runningTables(home: Home): Promise<{ port: number; game: string }[]> {
  const known = Object.entries(home.settings.tables ?? {});
  const answers = await Promise.all(known.map(([port]) => isOurs(home, Number(port))));
  const running = known.filter((_, place) => answers[place]);
  if (running.length < known.length) attempt(() => home.remember({ tables: Object.fromEntries(running) }));
  return running.map(([port, game]) => ({ port: Number(port), game }));
}

async function isOurs(home: Home, port: number): Promise<boolean> {
  const challenge = newToken();
  const signal = AbortSignal.timeout(ANSWER_MILLISECONDS);
  const answer = await fetch(`http://127.0.0.1:${port}/api/hello?challenge=${challenge}`, { signal, redirect: "error" })
    .then((response) => response.text())
    .catch(() => "");
  return answer === JSON.stringify(proofFor(home.gmKey(), port, challenge));
}

export async function tellRunning(home: Home, port: number, path: string, body: object): Promise<void> {
  const headers = { Authorization: `Bearer ${home.gmKey()}` };
  const response = await fetch(`http://127.0.0.1:${port}/api/gm/${path}`, {
    method: "POST",
    headers,
    body: JSON.stringify(body),
  });
  const { code, message } = await response.json();
  if (!response.ok) refuse(code, message);
}
