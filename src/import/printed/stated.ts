import { ABILITIES } from "../../rules/abilities.ts";
import { MULTIATTACK } from "../../rules/prose/multiattack.ts";
import { ROLLS } from "./blocks.ts";
import { type Line, linesOf } from "./lines.ts";
import { passagesIn } from "./passages.ts";
import { holdsScores, readScores } from "./scores.ts";

/* What a note's text says of a creature whose AC and hit points are among its properties. */

type Stated = [label: string, value: unknown][];

const LIST = /^((?:Damage |Condition )?(?:Sav|Skill|Resist|Immun|Vulnerab)\w*(?: Throws)?)(:? .*)/i;
const FIGURE = /(?:^|, )(Initiative|Proficiency Bonus):? ([+-]?\d+)(?=,|$)/gi;

function labelledIn({ text, lead }: Line): Stated {
  const [, label, value = ""] = LIST.exec(text) ?? [];
  if (label && (lead || value.startsWith(":"))) return [[label, value.replace(/^:? /, "")]];
  return [...text.matchAll(FIGURE)].map(([, name = "", figure]) => [name, figure]);
}

function scoresIn(lines: readonly Line[], notes: string[]): Stated {
  const first = lines.findIndex(({ text }) => /\bstr/i.test(text) && holdsScores(text));
  const end = lines.findIndex(({ text }, place) => place > first && !holdsScores(text));
  const own = first < 0 ? [] : lines.slice(first, end < 0 ? undefined : end).map(({ text }) => text);
  const { scores = [], saves = [] } = readScores(own, notes);
  return [
    ...ABILITIES.map((ability, place): Stated[number] => [ability, scores[place]]),
    ...saves.map(([ability, total]): Stated[number] => [`${ability} save`, total]),
  ];
}

/** Its scores, its labelled lines, and its attacks and saves. */
export function statedIn(text: string, notes: string[]): Stated {
  const lines = /\d/.test(text) ? linesOf(text, 1) : [];
  const actions = Object.values(passagesIn(lines))
    .flat()
    .filter(({ name, text: words }) => ROLLS.test(words) || MULTIATTACK.test(name))
    .map(({ name, text: words }) => `**${name || "Nameless action"}.** ${words}`);
  return [...scoresIn(lines, notes), ...lines.flatMap(labelledIn), ["Actions", actions.join("\n")]];
}
