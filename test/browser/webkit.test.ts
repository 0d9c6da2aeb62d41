import { spawn } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { freePort } from "../support/command.ts";
import { eventually, opened } from "../support/server.ts";

/** Safari's engine, by plain WebDriver calls. Resizing its window hangs it. */
async function webkit() {
  const port = await freePort();
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], { detached: true, stdio: "ignore" });
  onTestFinished(() => process.kill(-driver.pid));
  const call = async (path, body) => {
    const response = await fetch(
      `http://127.0.0.1:${port}${path}`,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  await eventually(() => call("/status"));
  const session = `/session/${(await call("/session", { capabilities: {} })).sessionId}`;
  const find = async (xpath) => Object.values(await call(`${session}/element`, { using: "xpath", value: xpath }))[0];
  return {
    go: (url) => call(`${session}/url`, { url }),
    press: (text) =>
      eventually(async () => call(`${session}/element/${await find(`//button[starts-with(., "${text}")]`)}/click`, {})),
    sees: (pattern) =>
      eventually(async () => expect(await call(`${session}/element/${await find("//body")}/text`)).toMatch(pattern)),
  };
}

test.runIf(process.platform === "linux")(
  "in WebKit, a player joins, is asked for a check with its odds, and rolls",
  async () => {
    const { gm, command, screen } = await opened();
    const phone = await webkit();
    await phone.go(screen.hosting.joinUrls.room);
    await phone.press("Tamsin");
    await phone.sees("Abilities");
    await command(gm, { type: "request", who: "Tamsin", check: "Athletics", dc: 5 });
    await phone.sees("100%");
    await phone.press("Roll 100%");
    await phone.sees(/Tamsin · Athletics.*SUCCESS/);
  },
);
