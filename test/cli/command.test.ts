import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BIN, FIXTURES, run, scratch } from "../support/command.ts";

const words = (line) => line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));

async function evening(rules) {
  const env = { CHECKWRIGHT_GAME: join(scratch(), "game") };
  const say = async (line) => {
    const { stdout, stderr } = await run(words(line), { env });
    return stdout + stderr;
  };
  await say(`new ${env.CHECKWRIGHT_GAME} --rules ${rules}`);
  return { env, say, json: async (line) => JSON.parse(await say(`${line} --json`)) };
}

test("an evening of heroic-expanded", async () => {
  const { env, say, json } = await evening("heroic-expanded");
  await say("add sheets/brann.yaml sheets/ysolde.yaml sheets/wight.yaml");
  expect(await json("check Athletics --as brann --dc hard --use Ysolde:inspiration --dice 4,17")).toMatchObject({
    outcome: "success",
    inspirationSpent: 1,
  });
  await say("turn --order Wight Brann Ysolde");
  expect(await say("check attack --as Wight --vs Brann --dice 19")).toContain("HIT");
  await say('damage Brann "2d6 necrotic" --dice 5,6');
  expect(await say("turn")).toBe("Round 1: Brann's turn.\n");
  expect(await json("check dawnblade --as Brann --vs Wight --dice 2")).toMatchObject({
    outcome: "failure",
    damage: null,
  });
  expect(await json("spend Brann legendary-resolve --dice 20,3,8")).toMatchObject({ critical: "success", damage: 16 });
  await say("cast Ysolde 3");
  expect(await say("cast Ysolde 1")).toContain("use rapid-cast");
  await say("spend Ysolde rapid-cast");
  await say("set Ysolde --exhaustion 5");
  expect(await say("spend Ysolde legendary-action")).toContain("which is death. Confirm to go ahead. (--yes)");
  await say("undo");
  await say("rest long Ysolde");
  const shown = await json("show");
  expect(shown.map(({ name, hp, inspiration }) => [name, hp, inspiration])).toEqual([
    ["Brann", 33, 1],
    ["Ysolde", 67, 3],
    ["Wight", 29, 0],
  ]);

  const [file, copy] = [`${env.CHECKWRIGHT_GAME}.jsonl`, `${env.CHECKWRIGHT_GAME}.copy`];
  writeFileSync(file, await say("export"));
  await say(`import ${file} --game ${copy}`);
  expect(await json(`show --game ${copy}`)).toEqual(shown);
  expect(await say("log")).toMatch(/Ysolde has 5 levels of exhaustion\. {2}\(no longer stands\)\n.*\n.*Undone/);
  expect(await say("log --markdown")).toContain("- **Brann** · Athletics · Hard (DC 20) **24** **SUCCESS**");
});

test("an evening of five-hacks", async () => {
  const { say, json } = await evening("five-hacks");
  await say("add sheets/corvin.yaml sheets/odile.yaml");
  await say("check STR --as Corvin --task vault --dice 3");
  expect(await json("check WIS --as Corvin --task vault --dc 5")).toMatchObject({
    rides: true,
    result: 5,
    outcome: "failure",
  });
  expect(await json("check WIS --as Corvin --task vault --odds")).toMatchObject({ success: "0/1" });
  expect(await say("show")).toContain("Rides: Corvin · vault · failure");
  await say("lift vault");
  expect((await json("check WIS --as Corvin --task vault --dice 4")).outcome).toBe("failure");
  expect((await json("amend --bonus lantern=1")).outcome).toBe("success");
  await say("check staff --as Odile --vs sheets/ghoul.yaml --secret --dice 1");
  expect(await say("log --players")).not.toContain("staff");
  await say("reveal");
  expect((await json("show Odile"))[0].durability).toEqual({ staff: 1 });
  await say("repair Odile staff");
  await say("scene");
  await say("adopt heroic");
  expect(await json("check WIS --as Corvin")).toMatchObject({ rides: false, dc: null });
});

test.each([
  ["check Athletics --as missing.yaml", "Cannot read missing.yaml: there is no such file."],
  ["check Athletics --as imports/party.csv", 'holds 3 sheets. Pick one, as in "imports/party.csv#Ysmé"'],
  ["check Athletics --as imports/party.csv#Toble", 'Did you mean "Tobble"?'],
  ["check --dice abc", "It must be a whole number."],
  ["check --odds", "Odds need a DC."],
  ["chekc", "Did you mean check?"],
  ["inspire Brann", "Name the game with --game"],
  ["odds 2d6 + 3", "Put quotes around"],
])("%s exits with 2 and one message", async (line, cause) => {
  expect(await run(words(line))).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
});

test("bonus dice are rolled in the order of their flags", async () => {
  const sources = async (flags) =>
    JSON.parse((await run(words(`check STR ${flags} --json`))).stdout).modifiers.map(({ source }) => source);
  expect([await sources("--bonus a=1d6 --with guidance"), await sources("--with guidance --bonus a=1d6")]).toEqual([
    ["a", "guidance"],
    ["guidance", "a"],
  ]);
});

test("odds come as JSON and as CSV that no spreadsheet runs", async () => {
  expect(JSON.parse((await run(words("odds 1d2 2d2 --target 2 --json"))).stdout).map(({ atLeast }) => atLeast)).toEqual(
    ["1/2", "1/1"],
  );
  expect((await run(["odds", "+1d2", "--csv"])).stdout.split("\n")[1]).toBe(`"'+1d2",1,0.5,1,2,0`);
});

test("terminal escapes in a name are shown, not obeyed", async () => {
  const file = join(scratch(), "sheet.json");
  writeFileSync(file, JSON.stringify({ name: "\x1b[2J\x9b\u202e" }));
  for (const args of [
    ["show", file],
    ["show", file, "--json"],
    ["show", file, "--yaml"],
    ["check", "--as", file],
    ["check", "\x1b[2J"],
    ["--\x1b[2J"],
  ]) {
    const { stdout, stderr } = await run(args);
    expect(["\x1b", "\x9b", "\u202e"].filter((character) => (stdout + stderr).includes(character))).toEqual([]);
  }
});

// `script` gives the command a terminal. Its flags differ outside Linux.
describe.runIf(process.platform === "linux")("on a terminal", () => {
  const typed = (line, input, env) =>
    spawnSync("script", ["-qec", `"${process.execPath}" "${BIN}" ${line}`, "/dev/null"], {
      cwd: FIXTURES,
      input,
      encoding: "utf8",
      env: { ...process.env, TERM: "xterm", NO_COLOR: "", ...env },
    }).stdout;
  test("an offer is asked with its odds, and the result is coloured unless NO_COLOR is set", () => {
    const line = "check Athletics --as sheets/brann.yaml --dc 20 --dice 4,17";
    expect(typed(line, "y\n")).toMatch(/Spend 1 inspiration\? 40% → 64%.*\[1;32mSUCCESS/s);
    expect(typed(line, "y\n", { NO_COLOR: "1" })).not.toContain("\x1b");
  });
  test("in a game, the answer is paid for", async () => {
    const { env, say, json } = await evening("heroic-expanded");
    await say("add sheets/ysolde.yaml");
    expect(typed("damage Ysolde 99", "y\n", env)).toContain("defy-death (99 damage)?");
    expect((await json("show"))[0]).toMatchObject({ hp: 1, inspiration: 2 });
  });
});

test("a challenge gives its chance, and what a charge is worth to it", async () => {
  const { say, json } = await evening("heroic");
  await say("add sheets/brann.yaml");
  await say("challenge gorge --until 2:2");
  const climb = "check Athletics --as Brann --dc 18 --task gorge";
  expect(await say(`${climb} --dice 15`)).toMatch(/% to win, if the rest/);
  expect(await say("show")).toMatch(/% to win, if the rest/);
  expect((await json(`${climb} --odds`)).run).toMatchObject({ of: "challenge", offers: [{ use: "inspiration" }] });
  expect(await say(`${climb} --odds --until 3:2`)).toContain("take no --task");
});
