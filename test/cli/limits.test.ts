import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { check, checkOdds, readSheets, roll } from "../../src/index.ts";
import { run, scratch } from "../support/command.ts";
import { brann, refusal, table } from "../support/table.ts";

const many = (count, bonus) => Array.from({ length: count }, (_, place) => bonus(place));

test.each([
  ["200 of 999d6", many(200, () => "999d6")],
  ["150 that come to nothing", many(150, () => "min(0,999d6kh500)")],
  ["two whose number is rolled", many(2, () => "(600+1d4)d6")],
])("the limit on dice is for the whole check: %s", (_, bonus) => {
  for (const work of [check, checkOdds])
    expect(refusal(() => work({ dc: 10, bonus }))).toBe("limit: This check rolls more than 1000 dice.");
});

test("1,000 dice in a check are rolled, and its damage counts towards them", () => {
  const bonus = many(2, () => "500d1");
  expect(check({ bonus, dice: [1] }).result).toBe(1001);
  expect(refusal(() => check({ as: brann, check: "longsword", bonus }))).toContain("more than 1000 dice");
});

test("all of a check's bonuses share one limit of work", () => {
  const bonus = (source) => many(200, (place) => `${source}min(0,1d${100_000 + place})`);
  expect(refusal(() => checkOdds({ dc: 10, bonus: bonus("") }))).toContain("work limit");
  expect(refusal(() => check({ bonus: bonus("one source=") }))).toContain("work limit");
});

test("a player can leave ten checks waiting, and can still answer them", () => {
  const { run: command, seat, refused, view } = table("heroic", brann, { ...brann, name: "Other" });
  const begin = (who) => [{ who, check: "Athletics", real: true }, seat(who)];
  for (let count = 0; count < 10; count++) command("check", ...begin("Brann"));
  expect(refused("check", ...begin("Brann"))).toContain("limit: Brann has 10 rolls waiting");
  command("check", ...begin("Other"));
  command("answer", { waiting: view("Brann").waiting[0].id, face: 4 }, seat("Brann"));
  command("check", ...begin("Brann"));
  expect(view().waiting).toHaveLength(11);
});

test("exactly 50,000 rows are read, whatever is around them", () => {
  const rows = (count) => `The party\n\nName,HP\n${many(count, (place) => `N${place},5\n,\n`).join("")}`;
  expect(readSheets(rows(50_000), { file: "a.csv" })).toHaveLength(50_000);
  expect(refusal(() => readSheets(rows(50_001), { file: "a.csv" }))).toContain("more than 50,000 rows");
});

test.each([
  ["list.yaml", () => "- a\n".repeat(450_000), "50,000 sheets"],
  ["flow.yaml", () => `x: [${"1,".repeat(900_000)}]`, "500,000 values"],
  ["empty.json", () => `[${"{},".repeat(10_000_000)}{}]`, "1,000,000 lists and records"],
  ["numbers.json", () => `[${"0,".repeat(15_000_000)}0]`, "3,000,000 values"],
  ["wide.csv", () => `name,hp\n${",".repeat(30_000_000)}`, "5,000,000 cells"],
  ["long.csv", () => `name,hp\r\n${"a,3\r\n".repeat(6_000_000)}`, "50,000 rows"],
])("%s is refused within a heap of 150 MB", async (name, text, limit) => {
  const path = join(scratch(), name);
  writeFileSync(path, text());
  expect(await run(["show", path], { env: { NODE_OPTIONS: "--max-old-space-size=150" } })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`more than ${limit}`),
  });
});

test("notation can be nested exactly as deep as the limit says", () => {
  const nested = (depth) => `${"(".repeat(depth)}1${")".repeat(depth)}`;
  expect([roll(nested(50)).total, refusal(() => roll(nested(51)))]).toEqual([
    1,
    expect.stringContaining("deeper than 50"),
  ]);
});
