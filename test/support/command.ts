import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { onTestFinished } from "vitest";

export const BIN = resolve("dist/bin/checkwright.js");
export const FIXTURES = resolve("test/fixtures");

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "checkwright-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Runs the built command, as a user would in a pipe. */
export function run(args, options = {}) {
  return new Promise((done) => {
    const settings = { cwd: FIXTURES, maxBuffer: 1 << 28, ...options, env: { ...process.env, ...options.env } };
    execFile(process.execPath, [BIN, ...args], settings, (error, stdout, stderr) =>
      done({ status: error?.code ?? 0, stdout, stderr }),
    ).stdin.end();
  });
}

export async function serve(home, args = ["--port", "0"], { bin = BIN, env: more } = {}) {
  const env = { ...process.env, CHECKWRIGHT_HOME: home, ...more };
  const child = spawn(process.execPath, [bin, "serve", ...args], {
    env,
    cwd: home,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const kill = () => {
    child.kill("SIGKILL");
    return exited;
  };
  onTestFinished(kill);
  const [printed] = await once(child.stdout, "data");
  const url = new URL(/http\S+/.exec(printed)[0]);
  return { gmUrl: url.href, origin: url.origin, port: url.port, kill };
}
