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

/** A refusal begins with the key at fault, which a form shows under its label. */
export function labelled(message: string): string {
  const label = (path: string): string =>
    path
      .split(".")
      .filter((key) => key !== "abilities")
      .map(labelOf)
      .join(" ");
  const plain = message.replace(/^([a-z][\w.]*): /gm, (_, path) => `${capitalised(label(path))}: `);
  return spoken(plain.replace(/each sets "([^"]+)"/g, (_, path) => `each sets the ${label(path)}`));
}
