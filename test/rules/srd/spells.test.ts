import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { srdNames } from "../../../src/rules/srd/shelf.ts";
import { castingOf, RULES } from "../../support/spells.ts";

/* Each line's figures were compared by script with Foundry's SRD packs, and where those differ with the SRD's text. */
const LINES = readFileSync("test/fixtures/srd-spells.txt", "utf8").trim().split(/\r?\n/);

test.each(LINES)("%s", (line) => {
  const [edition, name] = line.split(" | ");
  expect([edition, name, ...castingOf(edition, name)].join(" | ").replace(/[ |]+$/, "")).toBe(line);
});

test("every spell has its line", () => {
  const all = Object.keys(RULES).flatMap((edition) =>
    srdNames("spells", edition).map((name) => `${edition} | ${name}`),
  );
  expect(LINES.map((line) => line.split(" | ", 2).join(" | ")).sort()).toEqual(all.sort());
});
