import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { atOnce, Folder } from "../../src/import/folder.ts";
import { rulesOf } from "../../src/rules/extend.ts";
import { Bestiary } from "../../src/store/bestiary.ts";
import { scratch } from "../support/command.ts";

const rules = rulesOf();
const rows = (...names) => `Name,CR,AC,HP\n${names.map((name) => `${name},1,12,9`).join("\n")}`;

function shelf() {
  const home = scratch();
  const bestiary = new Bestiary(home);
  const drop = (file, text) => {
    const files = [{ file, text, chosen: true }];
    const read = atOnce(new Folder(rules, atOnce(bestiary.opening(rules)).folder).reading(files));
    return atOnce(bestiary.keeping(files, read, rules));
  };
  const names = () =>
    atOnce(bestiary.opening(rules))
      .imported.map(({ sheet }) => sheet.name)
      .sort();
  return { home, bestiary, drop, names };
}

test("a file dropped again updates its copy, and another of its name loses nothing", () => {
  const { bestiary, drop, names } = shelf();
  for (const text of [rows("Rat"), rows("Rat"), rows("Rat", "Bat"), rows("Eel"), rows("Eel")])
    drop("monsters.csv", text);
  expect([names(), bestiary.sources()]).toEqual([
    ["Bat", "Eel", "Rat"],
    ["monsters (2).csv", "monsters.csv"],
  ]);
  bestiary.forget("monsters.csv");
  expect(names()).toEqual(["Eel"]);
});

test("it keeps pasted text and a block that builds on it, but no player's character", () => {
  const { drop, names } = shelf();
  const kept = [
    drop("", "Eel\nSmall beast\nAC 12\nHP 9\nSTR 9 DEX 14 CON 10 INT 2 WIS 10 CHA 3"),
    drop("Big.md", "```statblock\nmonster: Eel\nname: Big Eel\n```"),
    drop("tess.yaml", "name: Tess\nhp: 9"),
  ];
  expect([kept, names()]).toEqual([
    [1, 1, 0],
    ["Big Eel", "Eel"],
  ]);
});

test("no name takes a file out of its folder, and one put there by hand is found", () => {
  const { home, bestiary, drop, names } = shelf();
  drop("../../con.csv", rows("Rat"));
  mkdirSync(join(bestiary.path, "mine"));
  writeFileSync(join(bestiary.path, "mine", "a.csv"), rows("Bat"));
  expect([readdirSync(home), names()]).toEqual([["bestiary"], ["Bat", "Rat"]]);
  expect(() => bestiary.forget("..")).toThrow("Unknown file or folder");
});
