import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { expect, onTestFinished, test } from "vitest";
import { bundleOf } from "../support/bundle.js";
import { scratch, serve } from "../support/command.ts";
import { pagesOf } from "../support/server.ts";

const PROGRAM = `import { type CheckReport, check, odds, roll } from "checkwright";
import { GameFile } from "checkwright/store";
const report: CheckReport = check({ as: { name: "A", abilities: { str: 14 } }, check: "STR", adv: "help", dc: 15, dice: [2, 13] });
console.log(report.outcome, roll("3d1").total, odds("2d6").mean, GameFile.create("game").length);`;

const sources = {
  "npm pack": (cwd) =>
    join(
      cwd,
      execFileSync("npm", ["pack", "--ignore-scripts", "--silent", "--pack-destination", cwd], { encoding: "utf8" })
        .trim()
        .split("\n")
        .at(-1),
    ),
  "a git URL": () => `git+${pathToFileURL(resolve("."))}`,
};

test.each(Object.keys(sources))("installed from %s, the command, the library and the table work", async (source) => {
  const cwd = scratch();
  const run = (program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8" });
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  run("npm", "install", "--silent", sources[source](cwd));
  expect(run("npx", "--no", "checkwright", "check", "--bonus", "5", "--dc", "15", "--dice", "10")).toContain("SUCCESS");

  writeFileSync(join(cwd, "main.ts"), PROGRAM);
  run(resolve("node_modules/.bin/tsc"), "main.ts", "--strict", "--module", "nodenext", "--target", "es2023");
  expect(run(process.execPath, "main.js")).toBe("success 3 7/1 1\n");
  expect(existsSync(join(cwd, "node_modules/checkwright/dist/schemas/sheet.schema.json"))).toBe(true);

  const { origin } = await serve(cwd, ["game", "--port", "0"], { bin: join(cwd, "node_modules/.bin/checkwright") });
  const script = /src="([^"]+)"/.exec(await (await fetch(`${origin}/play`)).text())[1];
  expect((await fetch(origin + script)).headers.get("content-type")).toContain("javascript");
});

test("one npx command starts the table from the packed release, and builds nothing", async () => {
  const cwd = scratch();
  const release = basename(sources["npm pack"](cwd));
  const env = { ...process.env, CHECKWRIGHT_HOME: cwd, npm_config_ignore_scripts: "true" };
  const npx = spawn("npx", ["--yes", `./${release}`, "serve", "--port", "0"], {
    cwd,
    env,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => process.kill(-npx.pid));
  const { gm, call, command, watch } = pagesOf(/http\S+/.exec(await once(npx.stdout, "data"))[0]);
  await call("/api/gm/games", gm, { rules: "heroic", sample: true });
  await command(gm, { type: "request", who: "Tamsin", check: "STR", dc: 15 });
  await (await watch(gm)).sees("0.5");
});

test("the library bundles for a browser, and runs with none of Node", async () => {
  const program =
    'checkwright.Game.create().length + checkwright.check({ as: checkwright.readSheets("Name,STR\\nA,14")[0].sheet, check: "STR", dice: [9] }).result';
  expect(runInNewContext(`${await bundleOf("check, Game, readSheets")}; ${program}`, { crypto, structuredClone })).toBe(
    12,
  );
});
