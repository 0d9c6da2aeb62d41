import { DAMAGE_TYPES } from "../../dice/labels.ts";

import { bare } from "./phrases.ts";

/* What a stat block says follows a hit or a save, in either edition's wording. */

/** A deed as it would be written on a sheet, before it is checked. */
export type Written = Record<string, unknown>;

const TYPES = DAMAGE_TYPES.join("|");
const AMOUNT = String.raw`\d+d\d+(?:[+-]\d+(?:d\d+)?)*|\d+`;
const PART = new RegExp(
  `^(?:,? (?:plus|and|\\+) )?(${AMOUNT}) (?:points of |(?:non)?magical )?(${TYPES})(?: or (?:${TYPES}))?(?: damage)?`,
  "i",
);
export const EITHER_TYPE = new RegExp(`(?:${TYPES}),? or (?:${TYPES})`, "i");
const CONDITIONS =
  /\b(?:blinded|charmed|deafened|frightened|grappled|incapacitated|paralyzed|petrified|poisoned|prone|restrained|stunned|unconscious)\b/gi;
const ABILITY = "(str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?\\b";
const SAVE = new RegExp(
  `(?:(?<!escape )DC ?|(?<=(?:make|on) an? )(?=\\d+ [a-z]+ sav))(\\d+) ${ABILITY}\\.?(?: or [a-z]+(?= sav))?(?: (?:saving|save|ST\\b)(?: throw)?|(?![^.,]{0,40}check| \\())|${ABILITY} (?:saving throw|save)[:,]? \\(?DC ?(\\d+)\\)?`,
  "i",
);

/** Each sentence, with "7 (2d6 + 3)" as its dice. */
export function sentencesOf(text: string): string[] {
  return bare(text)
    .replace(/\b(\d*)[dD](?=\d)/g, (_, count) => `${count || 1}d`)
    .replace(/(?<!\dd\d{0,3})(?:\d+ ?)?\( ?(\d+d\d+(?: ?[+-] ?\d+(?:d\d+)?)*) ?\)/g, "$1")
    .replace(/\dd\d+(?: ?[+-] ?\d+(?:d\d+)?\b)+/g, (dice) => dice.replaceAll(" ", ""))
    .replace(/\bft\.(?! (?:Hit|Failure|[A-Z][a-z]+ [a-z]))/g, "ft")
    .split(/(?<=\.) (?=[A-Z\d])/)
    .filter(Boolean);
}

/** The damage that a text begins with, and what comes after it. */
export function leadingDamage(text: string): [damage: string | undefined, rest: string] {
  const parts: string[] = [];
  let rest = text;
  for (let found = PART.exec(rest); found; found = PART.exec(rest)) {
    const after = rest.slice(found[0].length);
    if (
      /^ (?:at the (?:start|end)|for every)\b/.test(after) ||
      (parts.length > 0 && /^ (?:if|when|against)\b/.test(after))
    )
      break;
    parts.push(`${found[1]} ${found[2]?.toLowerCase()}`);
    rest = after;
  }
  return [parts.join(" + ") || undefined, rest];
}

function damageIn(text: string): string | undefined {
  const at = text.search(new RegExp(`\\b(?:${AMOUNT}) (?:${TYPES})\\b`, "i"));
  return at < 0 ? undefined : leadingDamage(text.slice(at))[0];
}

/** Those that the text gives, and not those that it asks about or takes away. */
function conditionsIn(text: string): string[] {
  const giving = text.replace(
    /\b(?:unless|until|if|while) the (?!target|creature)[\w' -]{1,30}? (?:is|has the) (?:[a-z]+ed)\b|\b(?:while|isn't|no longer|against being|ending the|other creatures|has no creature|the|a) (?:magically )?[a-z]+ed\b(?! condition(?! on))|\b(?:one|each|an?) [a-z ]{0,30}?(?:creature|humanoid) (?:that is |currently )?[a-z]+ed by\b|, (?:the|and the) (?:(?! is )[a-z' ])+ can't\b.*/gi,
    "",
  );
  return [...new Set(giving.toLowerCase().match(CONDITIONS))];
}

const ROUNDS: Record<string, number> = { round: 1, minute: 10, hour: 600, day: 14_400 };

function durationIn(text: string): Written {
  const [, count, unit = ""] = /\b(?:for|After) (\d+) (round|minute|hour|day)s?\b/.exec(text) ?? [];
  const [, edge, whose] = /until the (start|end) of (?:the )?(.{1,30}?) next turn/i.exec(text) ?? [];
  const theirs = /^(?:its|their|target's|creature's)$/.test(whose ?? "");
  return {
    rounds: count && Math.min(Number(count) * (ROUNDS[unit] ?? 1), 1_000_000),
    until: edge && `${theirs ? "" : "giver-"}turn-${edge}`,
  };
}

/** A condition about what the target is can be left to the GM. Any other is seldom met, so what follows it is not given. */
const ONLY_A_KIND =
  /^If (?:the target|it) (?:is (?:an? )?(?:(?:tiny|small|medium|large|huge) or smaller ?)?(?:creature|humanoid)?(?: other than [a-z ]+| that isn't [a-z ]+)?|can see [a-z ]+)(?:,| it\b)/i;
const COMES_WITH =
  /^(?:Until (?:this|the) (?:grapple|poison) ends|While (?:grappled|poisoned|charmed|frightened)\b[a-z ]*),/i;
/** The words that damage, conditions and how long they last are told in. Any other may be a rule, so the GM is told. */
const PLAIN = new RegExp(
  String.raw`\b(?:[\w-]{1,30} ){0,2}[\w-]{1,30}'s next turn|\b(?:${TYPES}|magic|webbing|success(?:ful)?|hal(?:f|ves)|as much|one|an?|the|it|its|their|targets?|creature|is|are|be|becomes?|has|takes?|taking|falls?|knocked|magically|also|and|or|if|on|to|of|by|for|with|damage|conditions?|until|start|end|next|turn|this|that|grapple|poison|ends|failure|failed|first|fails|save|saving|throw|which|must|succeed|make|against|being|can|see|humanoid)\b|[^\p{L}\d]`,
  "giu",
);

function isPlain(text: string): boolean {
  return text.replace(CONDITIONS, "").replace(PLAIN, "") === "";
}

/** What sentences came to: a result's keys, and the sentences that say more than those do. */
export interface Result {
  deed: Written;
  left: string[];
  /** Damage that comes before a save, whatever that does. */
  sure?: string;
}

/** Reads what a hit or a failure does from `first`, and from whichever later sentences go on with it. */
function readOutcome(first: string, later: readonly string[]): Result {
  const effect = conditionsIn(first);
  const left: string[] = [];
  const deed: Written = { damage: damageIn(first), ...(effect.length > 0 && durationIn(first)) };
  for (const sentence of later) {
    const repeats = /repeats? the (?:saving throw|save)\b(.*)/i.exec(sentence)?.[1];
    const repeat = [
      /each of its turns|end of its next turn/.test(repeats ?? "") && "turn-end",
      /takes damage/.test(repeats ?? "") && "damaged",
    ].filter(Boolean);
    if (COMES_WITH.test(sentence) && effect.length > 0) {
      const more = sentence.replace(COMES_WITH, "");
      effect.push(...conditionsIn(more));
      if (!isPlain(more)) left.push(sentence);
    } else if (repeat.length > 0 && effect.length > 0) {
      deed.repeat = repeat;
      if (/advantage|its next turn/.test(sentence)) left.push(sentence);
    } else if (/\bends\b.* if (?:it|the [a-z]+) takes (?:any )?damage/.test(sentence) && effect.length > 0)
      deed.until = [deed.until ?? [], "damaged"].flat();
    else if (/^After 1 minute, it succeeds/.test(sentence)) deed.rounds = ROUNDS.minute;
    else left.push(sentence);
  }
  // A second failure makes it worse, which one repeated save cannot say.
  const petrifies =
    effect.includes("restrained") &&
    /repeats? the sav.*(?:fail.*petrified|petrified.*fail)/i.test([first, ...later].join(" "));
  if (petrifies)
    return {
      deed: { damage: deed.damage, effect: ["turning to stone"] },
      left: left.filter((each) => !/repeat/.test(each)),
    };
  if (effect.includes("grappled") && !deed.rounds && !deed.until) deed.until = "giver-falls";
  // Standing up is the target's own business, however the rest ends.
  const lasting = [...new Set(effect)].filter((name) => name !== "prone" || effect.length === 1);
  return {
    deed: {
      ...deed,
      effect: unlessNone(lasting),
      does: lasting.length < new Set(effect).size ? [{ grant: "prone" }] : undefined,
    },
    left,
  };
}

function unlessNone<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}

/** Whether a clause does more than the damage and conditions that were read from it. */
function saysMore(clause: string, { damage, effect }: Written): boolean {
  const rest = clause.replace(
    new RegExp(`(?:${AMOUNT}) (?:${TYPES})(?! damage at the)|for \\d+ (?:round|minute|hour|day)`, "gi"),
    "",
  );
  return !(damage || effect) || !isPlain(rest) || EITHER_TYPE.test(clause);
}

const HALF =
  /half as much|\b(?:takes|Success:) (?:only )?half\b|, half(?: damage)?\.?$|\bhalf(?: damage| that)? (?:on|if|with) (?:an? )?(?:succe|save)|\bfor half\b|^ ?halves\b/i;
const FAILURE = /^(?:On a fail(?:ed save|ure)|(?:First )?Failure:|If the target fails a)/i;
/** "A creature takes 5d8 poison damage on a failed save", in a sentence of its own. */
const DAMAGE_ON_FAILURE = /^(?:(?:The|An?|Each) (?:target|creature)|It) takes (?=\d)[^.]* on a fail(?:ed save|ure)\b/;
const ON_FAILURE = / (?:on a failed save|on a failure)\b.*/;

/** A save that the monster makes itself, to keep what it has swallowed. */
const OWN_SAVE = /\b[Tt]he (?!target|creature)([\w' -]{1,30}) takes .*\bthe \1 must\b|\bregurgitate/;

/** The first save in these sentences, with what follows it. */
export function readSave(sentences: readonly string[]): Result | undefined {
  const at = sentences.findIndex((sentence) => SAVE.test(sentence) && !OWN_SAVE.test(sentence));
  const sentence = sentences[at] ?? "";
  const found = SAVE.exec(sentence);
  if (!found) return undefined;
  const rest = sentences.slice(at + 1);
  const failures = rest.filter(
    (each, place) => FAILURE.test(each) && rest.findIndex((other) => FAILURE.test(other)) === place,
  );
  const after = sentence.slice(found.index + found[0].length);
  // In SRD 5.2 the save's own sentence only says whom it reaches.
  const own = failures[0]?.includes("Failure:") ? "" : after.replace(ON_FAILURE, "");
  const hurting = damageIn(own) ? undefined : rest.slice(0, 1).find((each) => DAMAGE_ON_FAILURE.test(each));
  const negated = /^ negates\b/.test(after) ? sentence.slice(0, found.index) : undefined;
  const clause = [negated ?? own, hurting?.replace(ON_FAILURE, "") ?? [], ...failures].flat().join(" ");
  const later = rest.filter(
    (each) => !failures.includes(each) && each !== hurting && !(HALF.test(each) && !damageIn(each)),
  );
  const { deed, left } = readOutcome(clause, later);
  const all = sentences.join(" ");
  const lead = sentence.slice(0, found.index);
  const half = HALF.test([after, ...rest].join(" "));
  // In "2d6 fire (DC 13 Dex halves)" the damage hangs on the save, and in "takes 2d6 fire and must save" it does not.
  const stated = damageIn(lead);
  const isSure =
    stated !== undefined && !negated && (deed.damage !== undefined || (!half && /\b(?:and|then)\b[^,]*$/.test(lead)));
  const damage = deed.damage ?? (isSure ? undefined : stated);
  const save = {
    save: (found[2] ?? found[3])?.toLowerCase(),
    dc: Number(found[1] ?? found[4]),
    ...deed,
    damage,
    half: (damage && half && true) || undefined,
    magical:
      /\bmagic(?:al|ally)?\b(?! (?:that|such))/i.test(all.slice(0, all.indexOf(sentence) + sentence.length)) ||
      undefined,
  };
  const limited = /other than|or smaller|isn't an?|non-undead/.test(lead) || / is (?:blinded|restrained)/.test(lead);
  const isUnclear = / or /.test(found[0]) || (damage && !half && /\bhal(?:f|ve[sd])\b[^.]*(?:damage|succe)/.test(all));
  const earlier = sentences.slice(0, at).filter(damageIn);
  return {
    deed: save,
    left: [
      ...earlier,
      ...(limited || isUnclear || saysMore(clause, save) ? [sentence, hurting ?? [], ...failures].flat() : []),
      ...left,
    ],
    sure: isSure ? stated : undefined,
  };
}

/** What a hit does beside its damage. `first` is the rest of the sentence that gives the damage. */
export function readRider(first: string, later: readonly string[]): Result {
  const sentences = [first.replace(/^[\s,.]*(?:and )?/, ""), ...later].filter(Boolean);
  const isSure = (sentence: string): boolean =>
    !/^(?:If|When|While|Until|Instead|As an|A creature|or )/i.test(sentence) || ONLY_A_KIND.test(sentence);
  const gives = (sentence: string): boolean =>
    isSure(sentence) && (SAVE.test(sentence) || conditionsIn(sentence).length > 0);
  const at = sentences.slice(0, /following effect/.test(`${sentences[1]}`) ? 3 : 2).findIndex(gives);
  const unread = (some: readonly string[]): string[] =>
    some.filter((each) => !isPlain(each) || conditionsIn(each).length > 0);
  const sentence = sentences[at];
  if (sentence === undefined) return { deed: {}, left: unread(sentences) };
  const before = unread(sentences.slice(0, at));
  const save = SAVE.test(sentence) && readSave(sentences.slice(at));
  if (save) return { deed: save.deed, left: [...before, ...(save.sure ? [sentence] : []), ...save.left] };
  const { deed, left } = readOutcome(sentence, sentences.slice(at + 1));
  const given = { ...deed, damage: undefined, repeat: undefined };
  return { deed: given, left: [...before, ...(deed.damage || saysMore(sentence, given) ? [sentence] : []), ...left] };
}
