import { own } from "../base/names.ts";
import { ABILITIES, ABILITY_NAMES, abilityNamed, scoreModifier } from "../rules/abilities.ts";
import { addNote, type Loose, listOf, proficiencyByChallenge, strayKeys } from "./draft.ts";
import {
  type Descent,
  leadingNumber,
  type Passage,
  type Passages,
  type Section,
  type StatBlock,
  totalsIn,
} from "./monster/block.ts";
import type { Listed } from "./monster/traits.ts";

/* 5etools homebrew. Its tags are written out as a book would print them, for the one reader of prose. */

const SECTIONS: Record<string, Section> = {
  trait: "traits",
  action: "actions",
  bonus: "bonus_actions",
  reaction: "reactions",
  legendary: "legendary_actions",
  mythic: "mythic_actions",
};

const KNOWN =
  /^(?:name|short(?:Name)?|alias|group|source|page|srd.*|basicRules.*|otherSources|reprintedAs|size.*|type|alignment.*|level|ac|hp|speed|initiative|str|dex|con|int|wis|cha|save|skill|senses|passive|resist|immune|vulnerable|conditionImmune|languages|cr|pbNote|spellcasting|trait|action|bonus|reaction|legendary|mythic|.*Header|legendaryActions.*|environment|treasure|gear|familiar|attachedItems|.*Tags.*|tags|conditionInflict.*|savingThrowForced.*|fluff|has.*|token.*|foundry.*|altArt|soundClip|is[A-Z].*|dragon.*|uniqueId|externalSources|_copy)$/;

export function isFiveEtools(data: Loose): boolean {
  return (
    data._copy !== undefined || (data.source !== undefined && data.str !== undefined && typeof data.hp === "object")
  );
}

function attackWords(codes: string): string {
  const reach = [/m/.test(codes) && "Melee", /r/.test(codes) && "Ranged"].filter(Boolean).join(" or ");
  return `${reach}${/s/.test(codes) ? " Spell" : /w/.test(codes) ? " Weapon" : ""} Attack`;
}

const TAGS: Record<string, (text: string) => string> = {
  atk: (codes) => `${attackWords(codes)}:`,
  atkr: (codes) => `${attackWords(codes)} Roll:`,
  hit: (bonus) => (/^\d/.test(bonus) ? `+${bonus}` : bonus),
  h: () => "Hit: ",
  m: () => "Miss: ",
  hom: () => "Hit or Miss: ",
  dc: (dc) => `DC ${dc}`,
  recharge: (face) => `(Recharge ${face || 6})`,
  actSave: (ability) => `${ABILITY_NAMES[abilityNamed(ability) ?? "con"]} Saving Throw:`,
  actSaveFail: (nth) => `${nth === "2" ? "Second " : ""}Failure:`,
  actSaveSuccess: () => "Success:",
  actSaveSuccessOrFail: () => "Failure or Success:",
  actTrigger: () => "Trigger:",
  actResponse: () => "Response:",
};

/** A link reads "name|book|what is shown". Tags nest, so the innermost go first. */
function untagged(text: string): string {
  const plain = text.replace(/\{@(\w+) ?([^{}]*)\}/g, (_, tag: string, body: string) => {
    const [first = "", , shown] = body.split("|");
    return own(TAGS, tag)?.(first) ?? ((!/^(?:dice|damage|filter)$/.test(tag) && shown) || first);
  });
  return plain === text ? text : untagged(plain);
}

function textOf(entry: Loose): string {
  if (typeof entry !== "object" || entry === null) return untagged(`${entry ?? ""}`.slice(0, 20_000));
  if (Array.isArray(entry)) return entry.map(textOf).join("\n");
  const body = textOf(entry.entries ?? entry.items ?? entry.entry ?? entry.rows);
  return entry.name ? `${textOf(entry.name).replace(/\.$/, "")}. ${body}` : body;
}

function passage(entry: Loose): Passage {
  return { name: textOf(entry.name), text: textOf(entry.entries ?? entry) };
}

function casting({ name, headerEntries, will, spells = {}, ...limited }: Loose): Passage {
  const named = (list: Loose, uses?: number): Listed[] =>
    listOf(list).map((spell) => ({ name: textOf(spell).replace(/ ?\(.*|\*/, ""), uses }));
  const counted = ["daily", "rest", "restLong", "weekly", "charges", "recharge"].flatMap((key) =>
    Object.entries(limited[key] ?? {}).flatMap(([count, list]) =>
      named(list, key === "recharge" ? 1 : Number.parseInt(count, 10)),
    ),
  );
  const levels = Object.entries<Loose>(spells).map(
    ([level, { slots, spells: list }]) =>
      `${level === "0" ? "Cantrips" : `${level}th level (${slots ?? 0} slots)`}: ${named(list).map((spell) => spell.name)}`,
  );
  return {
    name: /spellcasting/i.test(name) ? name : `Spellcasting: ${textOf(name)}`,
    text: [textOf(headerEntries), ...levels].join("\n"),
    spells: [...named(will, 0), ...counted],
  };
}

/** Each entry is a type, or a group of them with a note such as "from nonmagical attacks". */
function defences(list: Loose, key: string): string[] | undefined {
  const clause = (entry: Loose): string =>
    typeof entry === "string"
      ? entry
      : textOf(entry.special ?? [entry.preNote, listOf(entry[key]).map(clause).join(", "), entry.note].join(" "));
  return list === undefined ? undefined : listOf(list).map(clause);
}

function descentOf({ name, _mod: changes = {}, _templates, _trait }: Loose, unread: string[]): Descent {
  const [removed, added]: [Passages, Passages] = [{}, {}];
  for (const [key, all] of Object.entries<Loose>(changes))
    for (const { mode, items, names, replace, with: text } of [all].flat()) {
      const section = own(SECTIONS, key);
      if (mode === "replaceTxt" && !/\d/.test(`${replace}${text}`)) continue;
      if (!section || !/Arr$/.test(mode) || typeof replace === "object") unread.push(`${mode ?? all} on ${key}`);
      else {
        const gone = [names ?? replace ?? []].flat().map((each) => ({ name: textOf(each), text: "" }));
        removed[section] = [...(removed[section] ?? []), ...gone];
        added[section] = [...(added[section] ?? []), ...[items ?? []].flat().map(passage)];
      }
    }
  if (_templates || _trait) unread.push("its template");
  return { parents: [`${name}`], replaced: [], removed, added: { passages: added } };
}

export function fiveEtoolsBlock(data: Loose): StatBlock {
  const notes: string[] = [];
  const unread = strayKeys(data, KNOWN);
  const challenge = data.cr?.cr ?? data.cr;
  const classes = [data.ac ?? []]
    .flat()
    .map((each) => textOf(each.special ?? [typeof each === "object" ? each.ac : each, each.condition].join(" ")));
  const given = Object.entries(SECTIONS).filter(([key]) => data[key] !== undefined);
  const descent = data._copy && { ...descentOf(data._copy, unread), replaced: given.map(([, section]) => section) };
  const {
    initiative: total,
    proficiency,
    advantageMode,
  } = typeof data.initiative === "object" ? data.initiative : ({ initiative: data.initiative } as Loose);
  const bonus = proficiency && scoreModifier(data.dex) + proficiency * (proficiencyByChallenge(challenge) ?? 2);
  if (advantageMode) unread.push("initiative.advantageMode");
  addNote(notes, "Keys that are not read", unread);
  return {
    name: data.name,
    challenge,
    ac: leadingNumber("AC", classes.join(", "), notes),
    hp: leadingNumber("hp", data.hp?.average ?? textOf(data.hp?.special), notes),
    initiative: total ?? bonus,
    scores: data.str === undefined && descent ? undefined : ABILITIES.map((ability) => data[ability] ?? undefined),
    saves: totalsIn(data.save),
    skills: totalsIn(data.skill)?.map(([name, total]) => [untagged(name), total]),
    resists: defences(data.resist, "resist"),
    immune: defences(data.immune, "immune"),
    vulnerable: defences(data.vulnerable, "vulnerable"),
    conditions: defences(data.conditionImmune, "conditionImmune"),
    passages: {
      ...Object.fromEntries(given.map(([key, section]) => [section, listOf(data[key]).map(passage)])),
      spells: listOf(data.spellcasting).map(casting),
    },
    notes,
    descent,
  };
}
