import { existsSync } from "node:fs";
import envPaths from "env-paths";

/** The first path that is not taken, or whose file `isSpare`. `pathWith` is given "", then " (2)", and so on. */
export function freePath(pathWith: (count: string) => string, isSpare = (_: string): boolean => false): string {
  let path = pathWith("");
  for (let count = 2; existsSync(path) && !isSpare(path); count++) path = pathWith(` (${count})`);
  return path;
}

export function dataFolder(): string {
  return process.env.CHECKWRIGHT_HOME || envPaths("checkwright", { suffix: "" }).data;
}

/** Windows keeps these names for devices, whatever their ending. */
const RESERVED = /^(con|prn|aux|nul|com\d|lpt\d)$/i;

/** A title as every system allows it in a file's name. `noun` stands in where nothing is left, or only a device's name. */
export function fileStem(title: string, noun: string): string {
  const stem = [...title.replace(/[^\p{L}\p{N} '()_-]+/gu, " ").trim()].slice(0, 70).join("").trim() || noun;
  return RESERVED.test(stem) ? `${stem} ${noun}` : stem;
}
