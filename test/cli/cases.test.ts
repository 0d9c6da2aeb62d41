import { readFileSync } from "node:fs";
import { test } from "vitest";
import { run } from "../support/command.ts";

const cases = ["checks", "dice"].flatMap((name) =>
  readFileSync(`test/fixtures/${name}.jsonl`, "utf8")
    .trim()
    .split("\n")
    .map((line) => ({ rule: "dice", ...JSON.parse(line) })),
);

test.concurrent.for(cases)("$rule: $why", async ({ args, expect: wanted }, { expect }) => {
  const { status, stdout, stderr } = await run([...args, "--json"]);
  if (wanted === "refused") return expect([status, stderr]).toEqual([2, expect.stringMatching(/^checkwright: /)]);
  const got = JSON.parse(stdout);
  const { weights = {}, denominator, within = [-Infinity, Infinity], ...fields } = wanted;
  expect(got).toMatchObject(fields);
  expect(got.total < within[0] || got.total > within[1]).toBe(false);
  for (const [total, weight] of Object.entries(weights)) {
    expect(BigInt(got.weights[total]) * BigInt(denominator)).toBe(BigInt(weight) * BigInt(got.denominator));
  }
});
