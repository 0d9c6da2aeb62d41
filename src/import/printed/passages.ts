import type { Passage, Passages, Section } from "../monster/block.ts";
import { joined, type Line } from "./lines.ts";

/* A stat block's traits and actions. In plain text, only their capitals show where each begins. */

const SECTIONS: [RegExp, Section][] = [
  [/^(?:special )?(?:traits|abilities|features)$/, "traits"],
  [/^(?:actions?|attacks)(?: for .*| ?\(.*)?$/, "actions"],
  [/^bonus actions?$/, "bonus_actions"],
  [/^reactions?$/, "reactions"],
  [/^(?:legendary|villain|epic|boss|paragon) actions?(?: ?\(.*)?$/, "legendary_actions"],
  [/^mythic actions?$/, "mythic_actions"],
  [/^lair actions?$/, "lair_actions"],
];

export function sectionNamed({ text, heading }: Line): Section | undefined {
  // In lower case, it is the end of a sentence that was broken there.
  const name = heading || /^[A-Z]/.test(text) ? text.toLowerCase().replace(/:$/, "") : "";
  return SECTIONS.find(([pattern]) => pattern.test(name))?.[1];
}

/** Words that carry a passage on, though they stand out as its name does. */
const WITHIN =
  /^(?:hit|miss|attack bonus|to hit|damage:?$|save:?$|(?:first |second |subsequent )?(?:failures?|success)|trigger|response|at will|cantrips?|\d|(?:melee|ranged)(?: or ranged)?(?: weapon| spell)? attack(?: roll)?:|\w+ saving throw|DC )(?![\w ]*\.$)/i;
const SMALL_WORDS = /^(?:of|the|and|or|a|an|in|to|with|from|on|for|by|at|into|as|&)$/;
const NAME = /^([\p{Lu}\d][^.:!?()]{0,50}(?: ?\([^()]{0,100}\))?[.:!?])(?: (.*)|$)/u;
const AN_ATTACK = /^(?:melee|ranged|[+-]\d+ to hit)\b/i;

function nameIn(line: Line, next: Line | undefined, before: string | undefined): string | undefined {
  const { text, lead, heading, apart } = line;
  if (heading) return text;
  if (lead) return WITHIN.test(lead) ? undefined : lead;
  const open = text.lastIndexOf("(") > text.lastIndexOf(")");
  const [, name, rest = next?.text ?? ""] = NAME.exec(open ? `${text} ${next?.text}` : text) ?? [];
  if (!name || WITHIN.test(name) || (name.endsWith(":") && /^\d/.test(rest))) return undefined;
  const words = name.replace(/ ?\(.*|[.:!?]$/, "").split(" ");
  const isTitle = words.every((word) => !/^\p{Ll}/u.test(word) || SMALL_WORDS.test(word));
  if (/\b(?:melee|ranged|weapon|spell|attack|saving)$/i.test(before ?? "") && name.endsWith(":")) return undefined;
  if (AN_ATTACK.test(rest) || /\((?:recharge|costs|\d\/)/i.test(name)) return words.length < 7 ? name : undefined;
  // A list of spells has no full stop.
  const isFresh =
    apart || before === undefined || /[.!?:)”"]$|(?:will|day|each|slots?\)|will\)): [^.]*[^,.]$/i.test(before);
  const isShort =
    words.length < 4 && text.length > name.length && !/^(?:The|It|If|On|An?|This|They|He|She)$/.test(words[0] ?? "");
  return isFresh && (isTitle || (isShort && (apart || before === undefined))) ? name : undefined;
}

export function beginsPassage(line: Line, next: Line | undefined): boolean {
  return sectionNamed(line) !== undefined || nameIn(line, next, undefined) !== undefined;
}

export function passagesIn(lines: readonly Line[], first: Section = "traits"): Passages {
  const parts: { section: Section; name: string; lines: string[] }[] = [];
  let [section, open] = [first, false];
  for (const [place, line] of lines.entries()) {
    const named = sectionNamed(line);
    const last = open ? parts.at(-1) : undefined;
    const before = last && joined(last.lines.slice(-4));
    const name = named ? undefined : nameIn(line, lines[place + 1], before);
    if (/^(?:weapon|attack|name)s? (?:to hit|bonus|atk)\D*$/i.test(line.text)) continue;
    if (named) section = named;
    else if (last && name === undefined) last.lines.push(line.text);
    else parts.push({ section, name: name ?? "", lines: [line.text] });
    open = !named;
  }
  const passages: Passages = {};
  for (const { section: key, name, lines: own } of parts) {
    const passage: Passage = {
      name: name.replace(/[.:]$/, ""),
      text: joined(own)
        .slice(name.length)
        .replace(/^(?:[.:\s—]|- )+/, ""),
    };
    passages[key] ??= [];
    passages[key].push(passage);
  }
  return passages;
}
