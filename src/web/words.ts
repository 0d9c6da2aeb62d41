import { own } from "../base/names.ts";
import { capitalised } from "../base/text.ts";
import { labelOf } from "../rules/labels.ts";

/* People's words for what a program would call by an id or a key. */

let titles: Record<string, string> = {};

export function learnTitles(known: Record<string, string>): void {
  titles = known;
}

/** "spends 1 on legendary-resolve" becomes "spends 1 on Legendary Resolve". */
export function spoken(text: string): string {
  return text.replace(/[a-z\d]+(?:-[a-z\d]+)+/g, (id) => own(titles, id) ?? id);
}

const MOST_CHOICES = 8;

/** What a terminal needs, and a form does not. */
const PLAINER: [RegExp, string][] = [
  [/^Line \d+: /gm, ""],
  [/ at column \d+[^\n]*\n.*\n *\^/g, ". Write a number, or dice such as 2d6+3."],
  [new RegExp(` Choose from: (?:[^,\\n]+, ){${MOST_CHOICES},}.*`, "g"), ""],
  [/ \((?:hd|dying\.saveDc)\)/g, ""],
];

/** A refusal begins with the key at fault, which a form shows under its label. `labels` go by a key's whole path. */
export function labelled(message: string, labels: Record<string, string> = {}): string {
  const label = (path: string): string =>
    own(labels, path) ??
    path
      .split(".")
      .filter((key) => key !== "abilities" && key !== "always")
      .map(labelOf)
      .join(" ");
  return spoken(
    PLAINER.reduce((text, [pattern, words]) => text.replace(pattern, words), message)
      .replace(/^([a-z]\w*(?:\.[\w '-]+)*): /gm, (_, path) => `${capitalised(label(path))}: `)
      .replace(/each sets "([^"]+)"/g, (_, path) => `each sets the ${label(path)}`),
  );
}
