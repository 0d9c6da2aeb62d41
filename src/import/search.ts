import { nameKey } from "../base/names.ts";
import { challengeValue } from "./draft.ts";

export interface Searchable {
  name: string;
  challenge?: string;
}

const RATING = String.raw`\d*\.?\d+(?:/\d)?`;
const CHALLENGE = new RegExp(`(?:^| )(?:cr ?)?(${RATING})(?: ?(?:-|to) ?(${RATING}))?(?= |$)`, "i");

/** A search of these creatures by words of a name, a challenge ("1/4", "cr 3-5") or both. The nearest names come first. */
export function searchOf<Each extends Searchable>(all: readonly Each[]): (query: string) => Each[] {
  const keyed = all
    .map((each) => ({ each, key: nameKey(each.name), rating: challengeValue(each.challenge) ?? Number.NaN }))
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)));
  return (query) => {
    const [, from, to = from] = CHALLENGE.exec(query) ?? [];
    const [least = 0, most = 0] = [challengeValue(from), challengeValue(to)];
    const [whole, name] = [nameKey(query), nameKey(query.replace(CHALLENGE, " "))];
    const words = name.split(" ");
    const found = keyed.filter(
      ({ key, rating }) =>
        key === whole || ((!from || (rating >= least && rating <= most)) && words.every((word) => key.includes(word))),
    );
    const isNear = ({ key }: { key: string }): boolean => key.startsWith(name);
    return [...found.filter(isNear), ...found.filter((each) => !isNear(each))].map(({ each }) => each);
  };
}
