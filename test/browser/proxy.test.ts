import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { freePort, scratch } from "../support/command.ts";
import { eventually } from "../support/server.ts";
import { fill, inspect, openTable, press, sees } from "./table.ts";

/** Starts nginx on loopback with the manual's own settings, and gives the path of its log. */
async function nginx(port, tablePort) {
  const folder = scratch();
  const certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout table.key -out table.pem";
  execFileSync("openssl", certify.split(" "), { cwd: folder, stdio: "ignore" });
  const site = /```nginx\n(.*?)```/s
    .exec(readFileSync("docs/hosting.md", "utf8"))[1]
    .replace("443", `127.0.0.1:${port}`)
    .replace("4620", tablePort)
    .replaceAll("/etc/ssl", folder);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  const settings = `daemon off; master_process off; pid nginx.pid; events {} http { access_log access.log; ${temporary.join(" ")} ${site} }`;
  writeFileSync(join(folder, "nginx.conf"), settings);
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "error.log"], { env, stdio: "inherit" });
  onTestFinished(() => child.kill());
  await eventually(() => once(connect(port, "127.0.0.1").end(), "connect"));
  return join(folder, "access.log");
}

test("a game through nginx with TLS: being let in, ten tabs, and a restart", async () => {
  const port = await freePort();
  const origin = `https://127.0.0.1:${port}`;
  const { gm, home, open, restart, port: tablePort } = await openTable(["--url", origin]);
  const log = await nginx(port, tablePort);
  await press(gm, "Sample party: Heroic");
  await press(gm, "Invite players");
  const link = await gm.getByRole("link", { name: origin }).getAttribute("href");
  const phone = await open(link, { ignoreHTTPSErrors: true, viewport: { width: 360, height: 740 } });
  await press(phone, /^Oren/);
  const [code] = /\d{4}/.exec(await phone.getByText("Waiting for the GM").textContent());
  await sees(gm, `Someone asks for Oren's seat. Their code is ${code}.`);
  await inspect(gm, "gm-from-anywhere");
  await inspect(phone, "player-waiting");
  await press(gm, "Let them in");
  await sees(phone, "Abilities");
  await press(gm, "Close");

  const tabs = [phone];
  while (tabs.length < 10) {
    tabs.push(await phone.context().newPage());
    await tabs.at(-1).goto(link);
  }
  const key = readFileSync(join(home, "gm-key"), "utf8");
  const farGm = await open(`${origin}/#${key}`, { ignoreHTTPSErrors: true });
  const everyoneSees = async (notation) => {
    await press(tabs.at(-1), "Log");
    await fill(tabs.at(-1), "Dice", notation);
    await press(tabs.at(-1), "Roll");
    for (const page of [...tabs, gm, farGm]) await sees(page, `Oren · ${notation}`);
  };
  await everyoneSees("3d7");
  await restart();
  await everyoneSees("5d9");

  const token = await phone.evaluate(() => localStorage.getItem("checkwright seat"));
  const logged = readFileSync(log, "utf8");
  expect([
    logged.includes("/api/live"),
    ...[key, token, link.split("#")[1]].map((secret) => logged.includes(secret)),
  ]).toEqual([true, false, false, false]);
});
