import { attempt, CheckwrightError, refuse } from "../base/error.ts";
import type { DialectName } from "./dialects.ts";
import type { Expression } from "./expression.ts";
import { LABEL } from "./labels.ts";
import { parse } from "./parse.ts";

/* Dice as people write them in books and chats, put into notation. A rule's own formulas never come this way. */

const WRAPPERS = [
  /^\[\[(.*)\]\](?:\{[^{}]*\})?$/,
  /^`+(?:dice[-+]?: ?)?(.*?)`+$/,
  /^\{@(?:dice|damage) ([^|}]*)[^}]*\}$/,
  /^\[(?:roll|dice)[^\]]*\](.*)\[\/\w+\]$/i,
  /^(?:[/!.](?:r|roll|gr|gmr|gmroll|br|pr|sr|damage|heal)|roll|dice:) (.*)$/i,
  /^(.*[^.])\.$/,
];

function unwrapped(text: string): string {
  const inner = WRAPPERS.map((wrapper) => wrapper.exec(text)?.[1]).find(Boolean);
  return inner ? unwrapped(inner.trim()) : text;
}

/** "10 (2d6 + 3)" prints the mean before the dice. Any other number there might be meant to multiply them. */
function withoutAverage(whole: string, printed: string, count: string, sides: string, plus = "0"): string {
  const mean = (Number(count || 1) * (Number(sides) + 1)) / 2 + Number(plus.replace(/[−–]/, "-").replace(" ", ""));
  const dice = whole.slice(whole.indexOf("(") + 1, -1);
  return Math.abs(mean - Number(printed)) <= 1
    ? dice
    : refuse(
        "notation",
        `${printed} is not the average of ${dice}. Write ${dice} alone, or ${printed} * (${dice}) to multiply.`,
      );
}

const COUNTS = ["", "one", "two", "three", "four"];

/** Every dialect spells keeping alike, so dropping is written as that. */
function kept(
  _: string,
  count: string,
  sides: string,
  verb: string,
  before: string,
  end: string,
  after: string,
): string {
  const word = (before ?? after ?? "1").toLowerCase();
  const [many, isHigh] = [Number(word) || COUNTS.indexOf(word), /^[hb]/i.test(end)];
  const keeps = /^keep/i.test(verb);
  return `${count}d${sides}k${isHigh === keeps ? "h" : "l"}${keeps ? many : Number(count) - many}`;
}

const MODE = /(?:^|[ ,]+)\(?(?:with |at )?(adv(?:antage)?|dis(?:adv(?:antage)?)?)\b\)?/i;

function withMode(text: string): string {
  const [, mode] = MODE.exec(text) ?? [];
  if (!mode) return text;
  const [d20, other] = text.match(/(?<!\w)[12]?d20(?![\w!])/gi) ?? [];
  const keep = /^a/i.test(mode) ? "kh1" : "kl1";
  if (!d20 || other)
    refuse("notation", `"${mode}" is for a roll with one d20. For other dice, write it like {1d8, 1d8}${keep}.`);
  return text.replace(MODE, "").replace(/(?<!\w)[12]?d20(?![\w!])/i, `2d20${keep}`);
}

const NUMBER = String.raw`\d+|${COUNTS.slice(1).join("|")}`;
const KEEPING = new RegExp(
  String.raw`(\d+)d(\d+)[ ,]*\(?(drop|keep|-)(?:ping|ing)? ?(?:the )?(?:(${NUMBER}) )?(lowest|highest|best|worst|low|high|[LH])(?: (${NUMBER}))?\b(?:(?<=\([^()]*)\))?`,
  "gi",
);
const LABELLED = new RegExp(
  String.raw`(?<=[\w)%!\]]) +(?:for )?(?:\((${LABEL})\)|(${LABEL})) *(?=$|[+,(-]|plus\b|and\b)|(?<=\d)([cespg]p)$`,
  "gi",
);

const AMBIGUOUS: [RegExp, string][] = [
  [
    /^\d+ ?x ?\d*d\d|(?:lowest|highest|-[LH]|[kd][hl]\d*)\)? ?x ?\d+$/i,
    "To roll it several times, write it once and give --times. To multiply, write *.",
  ],
  [/d\d+ ?[+-] ?\d+ ?x ?\d/i, "This has two readings. Put brackets around what is multiplied, as in (1d4 + 1) x 10."],
  [/^[+-]\d+ [a-z ]+$/i, "This has no die. Write it like d20 + 5."],
];

function refuseAmbiguous(text: string): void {
  for (const [pattern, message] of AMBIGUOUS) if (pattern.test(text)) refuse("notation", message);
}

function asNotation(written: string): string {
  const [, text = "", comment] = /^([^#]*)(?:#(.*))?$/s.exec(unwrapped(written.trim())) ?? [];
  refuseAmbiguous(text.trim());
  const notation = withMode(unwrapped(text.replace(/\s+/g, " ").trim()))
    .replace(/(?<![\w)])(\d+) ?\((\d*)d(\d+) ?([+−–-] ?\d+)?\)/gi, withoutAverage)
    .replace(/(\d) d ?(?=\d)/gi, "$1d")
    .replace(KEEPING, kept)
    .replace(/(?: x|(?<=\))x|x(?= )|×) ?(\d+(?:,\d{3})*)/gi, (_, times: string) => ` * ${times.replaceAll(",", "")}`)
    .replace(LABELLED, (_, bracketed, plain, coin) => `[${bracketed ?? plain ?? coin}] `)
    .replace(/ (?:plus|and) /gi, " + ");
  return comment?.trim() ? `${notation}[${comment.trim().replace(/[[\]]/g, "")}]` : notation;
}

const HINTS: [RegExp, string][] = [
  [/re-?roll/i, "To re-roll each 1 once, write 2d6ro1."],
  [/explod/i, "To explode, write 3d6! or, for Avrae, 3d6e6."],
  [/crit/i, "Write out the doubled dice, as in 2d8 + 3."],
  [/half|halve/i, "To halve, write floor(8d6 / 2)."],
  [/\d ?w\d/i, "Write dice with a d, as in 2d6."],
  [/[+-] ?(?:str|dex|con|int|wis|cha|prof)\b/i, "For a sheet's modifier, write it like @str."],
  [/ [a-z]{2}/i, 'If it is only a remark, put it after "#".'],
];

/** Notation, or dice as people write them. What is neither is refused at its column. */
export function parseSpoken(text: string, dialect?: DialectName): Expression {
  const plain = attempt(() => parse(text, dialect));
  if (!(plain instanceof CheckwrightError)) return plain;
  if (plain.code !== "notation" || typeof text !== "string") throw plain;
  const notation = asNotation(text);
  const spoken = attempt(() => parse(notation, dialect));
  if (!(spoken instanceof CheckwrightError)) return spoken;
  const hint = HINTS.find(([pattern]) => pattern.test(notation.replace(/\[[^\]]*\]/g, "")))?.[1];
  return refuse(spoken.code, hint ? spoken.message.replace(".\n", `. ${hint}\n`) : spoken.message, spoken.place);
}
