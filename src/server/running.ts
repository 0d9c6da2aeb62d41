import { createHmac } from "node:crypto";
import { refuse } from "../base/error.ts";
import { newToken } from "../store/seats.ts";
import type { Home } from "./home.ts";

/* Finding the table that is already running. Any program may have its port by now, so the key is not sent unproved. */

const ANSWER_MILLISECONDS = 3000;

export function proofFor(gmKey: string, port: number, challenge: string): { proof: string } {
  return { proof: createHmac("sha256", gmKey).update(`${port} ${challenge}`).digest("base64url") };
}

/** The port of this data folder's table, if one is running. */
export async function runningPort(home: Home): Promise<number | undefined> {
  const [{ port }, challenge] = [home.settings, newToken()];
  if (port === undefined) return undefined;
  const signal = AbortSignal.timeout(ANSWER_MILLISECONDS);
  const answer = await fetch(`http://127.0.0.1:${port}/api/hello?challenge=${challenge}`, { signal, redirect: "error" })
    .then((response) => response.text())
    .catch(() => "");
  return answer === JSON.stringify(proofFor(home.gmKey(), port, challenge)) ? port : undefined;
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
