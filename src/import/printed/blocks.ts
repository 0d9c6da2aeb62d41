import { refuse } from "../../base/error.ts";
import { FILE_LIMITS, refuseOversize } from "../document.ts";
import { addNote } from "../draft.ts";
import { type Creature, type Found, foundOnLine } from "../found.ts";
import { leadingNumber, type StatBlock, textsIn, totalsIn } from "../monster/block.ts";
import { draftFiveTorches, HIT_DICE } from "./five-torches.ts";
import { joined, type Line, linesOf } from "./lines.ts";
import { beginsPassage, passagesIn, sectionNamed } from "./passages.ts";
import { holdsScores, readScores } from "./scores.ts";

/* Stat blocks in running text: where each begins and ends, and its labelled lines. */

export const NAMELESS = "Nameless creature";

const LABELS = {
  ac: "Armou?r Class|AC",
  hp: "Hit Points|HP",
  initiative: "Initiative|Init",
  saves: "Saving Throws?|Saves",
  skills: "Skills?",
  conditions: "Condition Immunit(?:y|ies)",
  resists: "(?:Damage )?Resistances?|Resistant",
  immune: "(?:Damage )?Immunit(?:y|ies)|Immune",
  vulnerable: "(?:Damage )?Vulnerabilit(?:y|ies)|Vulnerable|Weakness(?:es)?",
  challenge: "Challenge(?: Rating)?|CR",
  proficiency: "Proficiency(?: Bonus)?|PB",
  level: "Class(?! \\d)|Level",
  idle: "Race|Speed|SPD|Senses|Languages?|Gear|Habitat|Treasure|Hit Dice|XP|Size|Type|Alignment",
};
type Label = keyof typeof LABELS;

const ANY_LABEL = Object.entries(LABELS)
  .map(([key, words]) => `(?<${key}>${words.replaceAll(" ", "\\s")})`)
  .join("|");
const LABEL = new RegExp(String.raw`\b(?:${ANY_LABEL})\b(?: to\b)? ?[:.]? ?`, "gi");
/** Any other label with a full stop and words after it may be the name of a trait. */
const NO_TRAIT =
  /^(?:Saving Throws|Skills|(?:Damage|Condition) (?:Immunities|Resistances|Vulnerabilities)|Senses|Languages)\b/;
const LABELLED = new RegExp(
  String.raw`${NO_TRAIT.source}\.|^(?:${ANY_LABEL})\b(?! ?\(\d| ?\.(?! [+\d])| [\w' ]{1,30}\. [A-Z])`,
  "i",
);

const LATE_FIGURE = /^(?:CR|Challenge) [\d/]+(?: [A-Z(].*)?$|^[\d,]+ XP$/;
const ARMOR_CLASS = /^(?:armou?r class:? ?\S|AC:? ?\d)/i;
const SIZE = /^(?:tiny|small|medium|large|huge|gargantuan)\b/i;
const AFTERWARDS = /^(?:description|regional effects|habitat|treasure|environment|source|monster tags|lore)(?::|$)/i;
const OTHER_GAME =
  /\bTHAC0\b|\bAC:? ?-?\d+ ?\[|flat-footed|\bFort:? \+\d|\bML:? \d|^Class DC\b|\bFortitude\b.{1,9}\bReflex\b/i;

export function isPrinted(text: string): boolean {
  return /\b(?:armou?r class|AC)(?:\W|<[^<>]{0,40}>|&\w+;){0,12}\d/i.test(text);
}

/** A block has its AC near its hit points. One of Five Torches Deep may have both in the middle of a line. */
function isAnchor(lines: readonly Line[], place: number): boolean {
  const { text } = lines[place] as Line;
  if (!/\b(?:armou?r class|AC)\b/i.test(text)) return false;
  const near = (reach: number): string[] =>
    lines.slice(Math.max(place - reach, 0), place + reach + 1).map((line) => line.text);
  if (ARMOR_CLASS.test(text) && near(4).some((each) => /^(?:hit points|HP)\b|(?:Hit Points|HP):? \d/i.test(each)))
    return true;
  return /\bAC:? ?\d|\d AC\b/i.test(text) && near(5).some((each) => HIT_DICE.test(each));
}

/** Where a block begins: at its name, above its size and type and any figures that come before its AC. */
function startOf(lines: readonly Line[], anchor: number, floor: number): number {
  const least = Math.max(floor, anchor - 8);
  const size = lines
    .slice(least, anchor)
    .findLastIndex(({ text, heading }) => SIZE.test(text) && !heading && anchor > least);
  let start = size < 0 ? anchor : least + size;
  const isFigure = ({ text, heading }: Line): boolean =>
    !heading && (LABELLED.test(text) || holdsScores(text) || /[+-]\d|\dd\d|^HD|^\d\S* HD/.test(text));
  const namesItself = ({ text }: Line): boolean =>
    HIT_DICE.test(text) && !/^(?:HD|AC|HP|\d)/i.test(text) && !SIZE.test(text);
  if (size < 0 && namesItself(lines[start] as Line) && start === least) return start;
  while (start > least && isFigure(lines[start - 1] as Line)) start--;
  const heading = lines.slice(Math.max(start - 3, least), start).findLastIndex((line) => line.heading);
  if (heading >= 0 && size < 0) return Math.max(start - 3, least) + heading;
  // A line of type or of colour may stand between the name and the figures.
  const isProse = ({ text }: Line): boolean => size < 0 && (/,|\D\./.test(text) || text.length > 40);
  if (start > least + 1 && isProse(lines[start - 1] as Line) && !isProse(lines[start - 2] as Line)) start--;
  return start > least && (size >= 0 || !/\.$/.test(lines[start - 1]?.text ?? "")) ? start - 1 : start;
}

export const ROLLS = /\d to hit|attack(?: roll| bonus)?:|DC \d.*\dd\d|DC \d+ \w+ sav|^save:/i;

/** A heading or the end of its frame ends a block, unless an attack or a save shows that the block goes on. */
function endOf(lines: readonly Line[], anchor: number, ceiling: number): number {
  const ends = (line: Line, place: number, rest: readonly Line[]): boolean => {
    if (sectionNamed(line) || (line.lead && ROLLS.test(line.text))) return false;
    const isPart = /scores|stat|saving|skills|defen[cs]e/i.test(line.text) || ROLLS.test(rest[place + 1]?.text ?? "");
    return line.outside || AFTERWARDS.test(line.text) || (line.heading && !isPart);
  };
  // Nor does anything end it before the first of its sections, where that has a heading and no other comes first.
  const rest = lines.slice(anchor + 1, ceiling);
  const first = rest.findIndex((line) => line.heading || sectionNamed(line));
  const from = rest[first] && sectionNamed(rest[first]) ? first : 0;
  const end = rest.findIndex((line, place) => place >= from && ends(line, place, rest));
  return end < 0 ? ceiling : anchor + 1 + end;
}

/** A label in the middle of a line has its capitals, which "passive Perception" and "fire resistance" lack. */
function fieldsIn(text: string): Partial<Record<Label, string>> {
  const found = [...text.matchAll(LABEL)].filter(
    ({ 0: words, index }) =>
      index === 0 || text[index - 1] === "\n" || (/^[A-Z]/.test(words) && !/\+ ?$/.test(text.slice(index - 2, index))),
  );
  const fields: Partial<Record<Label, string>> = {};
  for (const [place, { 0: words, index, groups = {} }] of found.entries()) {
    const label = Object.keys(groups).find((key) => groups[key]) as Label;
    const value = joined(text.slice(index + words.length, found[place + 1]?.index).split("\n")).replace(
      /[\s,;(]+$/,
      "",
    );
    if (fields[label] && (label === "skills" || label === "saves")) fields[label] += `, ${value}`;
    else fields[label] ||= value;
  }
  return fields;
}

function blockOf(name: string, lines: readonly Line[]): StatBlock {
  const [labelled, scored, prose]: [string[], string[], Line[]] = [[], [], []];
  for (const [place, line] of lines.entries()) {
    const { text } = line;
    const inHead = prose.length === 0;
    const [before = "", scores = "", after = ""] =
      inHead && scored.length === 0 && !/^sav/i.test(text) ? text.split(/\b(STR\b[^a-z]*\bCHA\b[^A-Za-z]*)/) : [];
    // The scores stand together, which tells them from a wrapped line such as "Wis +4".
    const isScored = scored.length === 0 ? /str|mod|abilit/i.test(text) : scored.at(-1) === lines[place - 1]?.text;
    if (inHead && isScored && holdsScores(text)) scored.push(text);
    else if (scores) {
      labelled.push(before, after);
      scored.push(scores);
    } else if (inHead ? LABELLED.test(text) : LATE_FIGURE.test(text) || (prose.length === 1 && NO_TRAIT.test(text)))
      labelled.push(text);
    else if (
      inHead &&
      (labelled.length === 0 || (line.heading && !sectionNamed(line) && !ROLLS.test(lines[place + 1]?.text ?? "")))
    )
      continue;
    else if (inHead && (!line.apart || /^[\w ]+ [+-]\d+$/.test(text)) && !beginsPassage(line, lines[place + 1]))
      labelled.push(text);
    else prose.push(line);
  }
  const notes: string[] = [];
  const fields = fieldsIn(labelled.join("\n"));
  const { scores, saves = [] } = readScores(scored, notes);
  const signed = (text: string | undefined): string | undefined => text && (/^\W*?([+-]?\d+)/.exec(text)?.[1] ?? text);
  if (fields.level && !fields.challenge)
    notes.push("It has a class or a level, and is taken as one of the GM's. If it is a player's, change its role.");
  return {
    name,
    role: fields.level && !fields.challenge ? "npc" : undefined,
    challenge: fields.challenge,
    ac: leadingNumber("AC", fields.ac, notes),
    hp: leadingNumber("hp", fields.hp, notes),
    proficiency: signed(fields.proficiency),
    initiative: signed(fields.initiative),
    passive: /passive perception:? (\d+)/i.exec(labelled.join(" "))?.[1],
    scores,
    saves: [...saves, ...(totalsIn(fields.saves) ?? [])],
    skills: totalsIn(fields.skills),
    resists: textsIn(fields.resists),
    immune: textsIn(fields.immune),
    vulnerable: textsIn(fields.vulnerable),
    conditions: textsIn(fields.conditions),
    passages: passagesIn(prose),
    notes,
  };
}

/** Anything longer above a block is prose. */
const LONGEST_NAME = 70;
const NO_NAME =
  /^(?:(?:combat|game|core|basic|quick|key|vital|character) )?(?:stat(?:s|istics| ?block)|combat|numbers|defen[cs]es)(?: \(.*)?$/i;

function creatureOf(lines: readonly Line[], after: readonly Line[], title: unknown): Creature {
  const [first, ...rest] = lines as [Line, ...Line[]];
  const all = lines.map(({ text }) => text);
  if (all.some((text) => OTHER_GAME.test(text)))
    refuse("file", `The stat block of ${first.text.slice(0, 50)} is for another game. Write a sheet for it instead.`);
  const hasScores = /\bstr(?:ength)?\b.{0,80}\bcon.{0,80}\bch[ar]/is.test(all.filter(holdsScores).join(" "));
  if (!hasScores && all.some((text) => HIT_DICE.test(text))) return { draft: draftFiveTorches(all, title) };
  const isNamed =
    !LABELLED.test(first.text) && (!SIZE.test(first.text) || SIZE.test(rest[0]?.text ?? "") || first.heading);
  const [, name = "", rating] =
    /^(?:name: |\d+\. )?(.*?)(?:[ (]+(CR [\d/]+).*)?$/i.exec(isNamed ? first.text : "") ?? [];
  const isTitle = name && name.length <= LONGEST_NAME && !NO_NAME.test(name);
  const block = blockOf(isTitle ? name : `${title ?? NAMELESS}`, isNamed ? rest : lines);
  addNote(
    block.notes,
    "After its stat block, so not read",
    after.flatMap(({ lead, text }) => (lead && ROLLS.test(text) ? lead.replace(/[.:]$/, "") : [])),
  );
  if (!isTitle && !title) block.notes.push("Its name was not found above its size and AC.");
  return { block: { ...block, challenge: block.challenge ?? rating } };
}

/** Every stat block in a text. `title` names one that has no name of its own. */
export function printedIn(text: string, firstLine: number, title?: unknown): Found[] {
  if (!isPrinted(text)) return [];
  refuseOversize(text.length, FILE_LIMITS.yaml, "stat blocks as text");
  const lines = linesOf(text, firstLine);
  const anchors = [...lines.keys()].filter((place) => isAnchor(lines, place));
  const starts = anchors.map((anchor, nth) => startOf(lines, anchor, (anchors[nth - 1] ?? -1) + 1));
  return anchors.flatMap((anchor, nth) => {
    const ceiling = starts[nth + 1] ?? lines.length;
    const end = endOf(lines, anchor, ceiling);
    const own = lines.slice(starts[nth], end);
    return foundOnLine((own[0] as Line).number, () => creatureOf(own, lines.slice(end, ceiling), title));
  });
}
