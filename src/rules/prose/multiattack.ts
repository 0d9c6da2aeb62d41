import { nameKey } from "../../base/names.ts";
import type { WrittenAction } from "../effect.ts";
import type { Written } from "./results.ts";
import { sentencesOf } from "./results.ts";

/* "It makes three attacks: one with its bite and two with its claws." */

export const MULTIATTACK = /^multi[- ]?attack/i;

const COUNTS = ["one", "two", "three", "four", "five", "six", "seven", "eight"];
const ANY_COUNT = `(?:${COUNTS.join("|")}|\\d)`;
const MOST_WAYS = 12;
const COUNT = `(${COUNTS.join("|")}|an?|\\d)`;

/** What a multiattack can name. */
interface Known {
  name: string;
  ranged?: unknown;
}

function countOf(word: string): number {
  return Number(word) || Math.max(COUNTS.indexOf(word), 0) + 1;
}

function stem(name: string): string {
  return nameKey(name.replace(/\(.*|,? \+\d$|^\+\d /, ""))
    .replace(/ves$/, "f")
    .replace(/s$/, "");
}

/** The known attack that these words begin with, or else whose last word they begin with. */
function meant(words: string, known: readonly Known[]): string | undefined {
  const starts = (name: string): boolean =>
    [1, 2, 3].some((count) => stem(words.split(" ").slice(0, count).join(" ")) === name);
  const exact = known.filter(({ name }) => starts(stem(name))).sort((a, b) => b.name.length - a.name.length)[0];
  return (exact ?? known.find(({ name }) => !/attack$/i.test(name) && starts(stem(name).replace(/.* /, ""))))?.name;
}

const MENTION = new RegExp(
  `\\b${COUNT} (?:(?:melee|ranged) )?(?:(?:attacks?,? )?(?:either |is )?(?:with|to|using) (?:its |his |her |their |the |an? )?)?(?=([a-z' -]+))|\\buses? (?:its |his |her )?(?:either )?(?=([a-z' -]+))`,
  "g",
);

/** "It makes three attacks. Two with its claws…" is one statement. */
const SPELLED_OUT = new RegExp(`(?<= attacks)\\. (?=${ANY_COUNT} (?:is |are )?with)`, "i");
const TOTAL = new RegExp(`^[^,]*\\bmakes ${COUNT} attacks\\b`);

/** One run of attacks. Nothing, if it names one that is not known. */
function readRun(text: string, known: readonly Known[]): string[] | undefined {
  const run: string[] = [];
  for (const [whole, count, counted, used] of text.matchAll(MENTION)) {
    const name = meant(counted ?? used ?? "", known);
    const times = count ? countOf(count) : /^[a-z' ]*? twice/.test(used ?? "") ? 2 : 1;
    if (name) run.push(...new Array<string>(times).fill(name));
    else if (count && /with its/.test(whole)) return undefined;
  }
  return run.length > 0 ? run : undefined;
}

/** "Two melee attacks" can be with any weapon that fits, and "with its claws or its glaive" with either. */
function openRuns(text: string, weapons: readonly Known[]): string[][] {
  const [, count, reach] = new RegExp(`\\b${COUNT} (melee |ranged )?attacks?\\b`).exec(text) ?? [];
  const mentioned = weapons.filter(({ name }) => text.includes(stem(name)) && !text.includes("only one of"));
  const fitting =
    mentioned.length > 0
      ? mentioned
      : weapons.filter(({ ranged }) => !reach || Boolean(ranged) === (reach === "ranged "));
  const names = (fitting.length > 0 ? fitting : weapons).map(({ name }) => name);
  if (!count || names.length === 0) return [];
  if (/different weapon/.test(text)) return [names.slice(0, countOf(count))];
  const once = names.find((name) =>
    new RegExp(`only one of which can be .*${stem(name).replace(/\W/g, ".")}`).test(text),
  );
  const others = names.filter((name) => name !== once).map((name) => new Array<string>(countOf(count)).fill(name));
  return once ? [...others.map((run) => run.with(-1, once)), ...others] : others;
}

const OR = new RegExp(
  `,? or (?=(?:it )?(?:uses|makes?|${COUNTS.join("|")})\\b|an? [a-z' -]+ attack\\b)|(?<=attacks), (?=${ANY_COUNT} [^,]*, or )`,
);
const AND = /, and (?=(?:it|he|she|they) (?:makes?|uses?)\b)/;
const AS_WELL = /^[a-z' ]+ (?:also|then) makes?\b/;
const IF_IT_LIKES = /^[a-z' -]+ can use (?:its|his|her|their) (?:[a-z]+ ?){1,2}\.$/;

/** The runs that one clause offers a choice of. */
function waysIn(clause: string, weapons: readonly Known[], others: readonly Known[]): string[][] {
  const ways: string[][] = [];
  for (const way of clause.split(OR)) {
    const open = /attacks,? (?:either|using|with its [a-z ]+ or)|in any combination|only one of/.test(way);
    const run = /^one of each/.test(way) ? [...new Set(ways.flat())] : !open && readRun(way, [...weapons, ...others]);
    if (run) ways.push(run);
    else if (open || !/with its/.test(way)) ways.push(...openRuns(way, weapons));
  }
  return ways;
}

function followedBy(firsts: string[][], seconds: string[][]): string[][] {
  if (firsts.length === 0 || seconds.length === 0) return [...firsts, ...seconds];
  return firsts.flatMap((first) => seconds.map((second) => [...first, ...second])).slice(0, MOST_WAYS);
}

/** The words that attacks are counted out in. Any other, beside the names of those that were read, may be a rule. */
const PLAIN = new RegExp(
  `^.*?\\b(?=makes?|uses?)|\\b(?:${ANY_COUNT}|an?|the|it|he|she|they|its|his|her|their|makes?|uses?|using|attacks?|twice|with|to|is|are|and|or|then|also|either|melee|ranged|weapons?|spell|in|any|combination|of|each|only|which|can|be|different|alternatively)\\b`,
  "g",
);

function saysMore(sentence: string, runs: readonly string[][]): boolean {
  const names = new Set(runs.flat().flatMap((name) => nameKey(name).split(/\W+/).map(stem)));
  const words =
    nameKey(sentence)
      .replace(PLAIN, "")
      .match(/[\p{L}\d]+/gu) ?? [];
  const isShort = (runs[0]?.length ?? 0) < countOf(TOTAL.exec(sentence)?.[1] ?? "one");
  return isShort || words.some((word) => !names.has(stem(word)));
}

/** Each way to make it, the usual one first, and the sentences that say more. `others` are actions that it may use. */
function readRuns(
  text: string,
  weapons: readonly Known[],
  others: readonly Known[],
): { runs: string[][]; left: string[] } {
  let runs: string[][] = [];
  const left: string[] = [];
  for (const sentence of sentencesOf(text.replace(SPELLED_OUT, ": "))) {
    const plain = sentence
      .toLowerCase()
      .replace(/\battacks (twice|three times)/, (_, times) => `makes ${times === "twice" ? "two" : "three"} attacks`)
      .replace(/--|—|, if it can,|(?<= )\+\d (?=[a-z])/g, " ")
      .replace(/ +/g, " ");
    const optional = /^(?:if|when|while)\b|in place of|instead of|replace/.test(plain);
    const isAside = IF_IT_LIKES.test(plain) || (optional && runs.length > 0);
    const clauses = isAside ? [] : plain.replace(/, each of which.*/, "").split(AND);
    const found = clauses.map((clause) => waysIn(clause, weapons, others)).reduce(followedBy, []);
    runs = AS_WELL.test(plain) ? followedBy(runs, found) : [...runs, ...found];
    if (optional || saysMore(plain, found)) left.push(sentence);
  }
  return { runs: [...new Map(runs.map((run) => [run.join(), run])).values()], left };
}

/** "2 Claw + Bite" */
function runName(run: readonly string[]): string {
  const parts = [...new Set(run)].map((name) => {
    const count = run.filter((each) => each === name).length;
    return `${count > 1 ? `${count} ` : ""}${name.replace(/ ?\(.*/, "")}`;
  });
  return parts.join(" + ").slice(0, 100);
}

/** The keys of a multiattack, and the sentences that say more. Nothing, if it names no attack that is known. */
export function readMultiattack(
  text: string,
  weapons: readonly Written[],
  actions: readonly Written[],
): { ways: Pick<WrittenAction, "attacks" | "choices">; left: string[] } | undefined {
  const known = (all: readonly Written[]): Known[] => all.map(({ name, ranged }) => ({ name: `${name}`, ranged }));
  const free = actions.filter(
    ({ uses, recharge, refill, attacks, choices }) => !(uses || recharge || refill || attacks || choices),
  );
  const strikes = weapons.length > 0 ? weapons : free.filter(({ toHit }) => toHit !== undefined);
  const { runs, left } = readRuns(text, known(strikes), known(free));
  const [attacks, other] = runs;
  const choices = Object.fromEntries(runs.map((run) => [runName(run), { attacks: run }]));
  return attacks && { ways: other ? { choices } : { attacks }, left };
}
