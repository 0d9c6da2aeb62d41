import { existsSync } from "node:fs";

/** The first path that is not taken. `pathWith` is given "", then " (2)", and so on. */
export function freePath(pathWith: (count: string) => string): string {
  let path = pathWith("");
  for (let count = 2; existsSync(path); count++) path = pathWith(` (${count})`);
  return path;
}
