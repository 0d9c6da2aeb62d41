import { existsSync } from "node:fs";

/** In place of a file, where there is none of this name. */
export const BESTIARY = "bestiary";

/** "party.csv#Brann" as its file and name. A file's own name may hold a "#". */
export function split(spec: string): [file: string, name?: string] {
  for (let hash = spec.indexOf("#"); hash > 0 && !existsSync(spec); hash = spec.indexOf("#", hash + 1)) {
    if (spec.slice(0, hash) === BESTIARY || existsSync(spec.slice(0, hash)))
      return [spec.slice(0, hash), spec.slice(hash + 1)];
  }
  return [spec];
}

export function isFile(spec: string): boolean {
  return (
    /\.(ya?ml|json|md|txt|csv|tsv)(#|$)|^bestiary#/i.test(spec) || (/[./\\]/.test(spec) && existsSync(split(spec)[0]))
  );
}
