import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import * as library from "../../src/index.ts";
import { BIN, scratch } from "../support/command.ts";

const PAGES = [
  "README.md",
  ...readdirSync("docs")
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
];
const read = (page) => readFileSync(page, "utf8");

function workplace() {
  const cwd = scratch();
  cpSync("examples", join(cwd, "examples"), { recursive: true });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(resolve("."), join(cwd, "node_modules/checkwright"));
  return { cwd, env: { ...process.env }, encoding: "utf8" };
}

/** The transcript that a block's commands really give. */
function transcript(block, place) {
  const commands = block.split("\n").filter((line) => line.startsWith("$ "));
  const outputs = commands.map((line) => {
    const [, name, value] = /^\$ export (\w+)=(.*)/.exec(line) ?? [];
    if (name) place.env[name] = value;
    const script = `checkwright() { "$0" "${BIN}" "$@"; }; ${line.slice(2)} 2>&1`;
    return `${line}\n${spawnSync("sh", ["-c", script, process.execPath], place).stdout}`;
  });
  return outputs.join("");
}

// `npx vitest run -u` writes what the examples now print into the pages.
test.each(PAGES.filter((page) => /```(console|js)/.test(read(page))))(
  "the examples in %s do what it shows",
  async (page) => {
    const place = workplace();
    const actual = read(page).replace(/```(\w+)\n(.*?)```/gs, (whole, language, block) => {
      const file = /^# (\S+\.yaml)\n/.exec(block)?.[1];
      if (file) writeFileSync(join(place.cwd, file), block);
      if (language === "csv") expect(library.readSheets(block)[0].notes).toEqual([]);
      if (language === "js") {
        const printed = execFileSync(process.execPath, ["--input-type=module", "-e", block], place);
        expect(printed.trimEnd().split("\n")).toEqual([...block.matchAll(/; \/\/ (.*)/g)].map(([, shown]) => shown));
      }
      return language === "console" ? `\`\`\`console\n${transcript(block, place)}\`\`\`` : whole;
    });
    await expect(actual).toMatchFileSnapshot(`../../${page}`);
  },
);

test("every link in the manual leads somewhere", () => {
  const links = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!http)([^)#]+)/g)].map(([, path]) => join(dirname(page), path)),
  );
  expect(links.filter((path) => !existsSync(path))).toEqual([]);
});

test("every export is documented", () => {
  expect(Object.keys(library).filter((name) => !new RegExp(`[\`(]${name}\\b`).test(read("docs/library.md")))).toEqual(
    [],
  );
});

test("the chat bot holds an offer across a restart", async () => {
  const { handler } = await import("../../examples/chat-bot.js");
  const sheets = new Map([["ann", { name: "Brann", abilities: { str: 18 }, inspiration: 1 }]]);
  const store = new Map();
  const restarted = () => handler(sheets, store, { dice: [4, 17] });
  expect(restarted()("ann", "!check Athletics 15")).toContain("1. Spend 1 inspiration? 50% → 75%");
  expect(restarted()("ann", "!yes")).toContain("= 21   SUCCESS");
  expect([store.size, sheets.get("ann").inspiration]).toEqual([0, 0]);
  expect(restarted()("ann", "!check Atheltics")).toContain('Did you mean "Athletics"?');
});
