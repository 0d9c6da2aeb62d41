import { sameName } from "../../base/names.ts";
import { DAMAGE_TYPES } from "../../dice/labels.ts";
import { abilityNamed } from "../../rules/abilities.ts";
import { lookup } from "../../rules/lookup.ts";
import { leftToGm, readAction, readHeading } from "../../rules/prose/actions.ts";
import { bare } from "../../rules/prose/phrases.ts";
import { readSave, sentencesOf, type Written } from "../../rules/prose/results.ts";
import type { Ruleset } from "../../rules/ruleset.ts";

import { monsterTraitNamed } from "../../rules/srd/traits.ts";
import { type Draft, distinct, listOf, unlessEmpty } from "../draft.ts";
import { isIdle } from "../idle.ts";
import type { Passage } from "./block.ts";
import type { Reading } from "./reading.ts";

/* A stat block's traits and spells, as a sheet's effects and spells. */

/** One of a caster's spells. With `uses` it takes no slot, and 0 stands for at will. */
export interface Listed {
  name: string;
  uses?: number;
  recharge?: number;
  level?: number;
}

/** "At will: light", "3/day each: sleep, web" and "1st level (4 slots): shield". */
const SPELL_LINE =
  /(?:cantrips|at will|(\d)\/day|(\d)(?:st|nd|rd|th)[ -]level)(?: each)?(?: \((?:(\d) slots?|at will)\))?(?::|(?<=\))\.) ?(.*?)(?=(?:- )?(?:cantrips|at will:|\d\/day|\d(?:st|nd|rd|th)[ -]level \()|$)/gi;

/** Adds spells to a sheet. Gives the names of those that are not built in. */
export function addSpells(sheet: Draft["sheet"], listed: readonly Listed[], rules: Ruleset): string[] {
  const spells = [...listOf(sheet.spells)];
  const unknown: string[] = [];
  for (const { name: written, uses, recharge, level } of listed) {
    const spell = lookup(rules).spells.find(written);
    if (!spell) unknown.push(written);
    if (!spell || spells.some((each) => sameName(each.name ?? each, spell.name))) continue;
    const { name } = spell;
    const price = recharge ? { recharge } : uses ? { uses } : { cost: 0 };
    spells.push(uses === undefined || spell.written.level === 0 ? name : { name, like: name, ...price, level });
  }
  sheet.spells = unlessEmpty(spells);
  return unknown;
}

function readCasting(
  { name, text: written, spells: stated = [] }: Passage,
  { sheet, checks, unapplied }: Reading,
  rules: Ruleset,
): void {
  const text = bare(written);
  const ability = /ability is (\w+)|using (\w+) as/i.exec(text);
  sheet.spellcasting ??= abilityNamed(ability?.[1] ?? ability?.[2] ?? "");
  sheet.spellSaveDc ??= (/spell save DC (\d+)/i.exec(text) ?? /\(DC (\d+)\)/.exec(text))?.[1];
  sheet.level ??= /(\d+)(?:st|nd|rd|th)[ -]level spellcaster/i.exec(text)?.[1];
  const toHit = (/([+-]\d+) to hit with spell/i.exec(text) ?? /^([+-]\d+) /.exec(text))?.[1];
  if (toHit) checks["spell attack"] ??= toHit;
  const listed = [...stated];
  for (const [, perDay, level, count, names = ""] of text.matchAll(SPELL_LINE)) {
    if (count)
      sheet.slots = Array.from({ length: Math.max(Number(level), listOf(sheet.slots).length) }, (_, place) =>
        place + 1 === Number(level) ? Number(count) : (listOf(sheet.slots)[place] ?? 0),
      );
    for (const entry of names.replace(/\((?!level \d)[^)]*\)|\. .*| The \w+ casts .*/g, "").split(",")) {
      const [, name = "", cast] = /^\s*(.*?)[\s.-]*(?:\(level (\d).*)?$/.exec(entry) ?? [];
      if (name)
        listed.push({ name, uses: level ? undefined : Number(perDay ?? 0), level: cast ? Number(cast) : undefined });
    }
  }
  if (listed.length === 0 && /\bcasts?\b|:/.test(text)) unapplied.push(`the spells of ${name}`);
  unapplied.push(...addSpells(sheet, listed, rules).map((name) => `the spell ${name}`));
}

const CAUTERISED = "cauterised";

function legendaryResistance(uses: number): Written {
  return { name: "legendary resistance", when: { kind: ["save"] }, offer: "after-failure", succeed: true, uses };
}

function regeneration(heal: string, text: string, rules: Ruleset): Written {
  const stopping = /\bif (?:it|s?he|the [a-z ]+) takes ([a-z, ]+?) damage[^.]*doesn.t function/i
    .exec(text)?.[1]
    ?.toLowerCase();
  const damageType = lookup(rules).effects.find(CAUTERISED)
    ? DAMAGE_TYPES.filter((type) => stopping?.includes(type))
    : [];
  const when = {
    ...(/at least 1 hit point/i.test(text) && { if: "@hp > 0" }),
    ...(damageType[0] && { unless: { has: CAUTERISED } }),
  };
  const dies = { on: "turn-start", when: { has: CAUTERISED, if: "@hp <= 0" }, does: [{ kill: true }] };
  const also = [
    { on: "damaged", when: { damageType }, does: [{ grant: CAUTERISED }] },
    ...(/dies only if/.test(text) ? [dies] : []),
  ];
  return { automatic: "turn-start", when: unlessEmpty(when), does: [{ heal }], also: damageType[0] && also };
}

/** A trait that prints a number of its own. */
function withOwnNumber(name: string, text: string, price: Written, rules: Ruleset): Written | undefined {
  const sentences = sentencesOf(text);
  const [first = ""] = sentences;
  const found = (pattern: RegExp): string | undefined => pattern.exec(first)?.[1];
  const [extra, regained, parried, burn] = [
    found(
      new RegExp(
        String.raw`\b(?:takes|deals?) an extra (\d+d\d+(?:[+-]\d+)?(?: (?:${DAMAGE_TYPES.join("|")}))? damage)(?!.*included)`,
      ),
    ),
    found(/regains (\d+) hit points at the start of (?:each of )?(?:its|his|her|their) turns?/i),
    found(/adds (\d+) to its AC against (?:one|that) (?:melee )?attack/),
    found(/hits it with a melee attack while within 5 f[a-z]* of it takes (\d+d\d+ [a-z]+) damage/),
  ];
  const told = leftToGm(sentences);
  const from = found(/critical hit on a (?:roll of )?(1[5-9])\b/);
  const sneaks = /^sneak attack/i.test(name) && found(/^(\d+d6)\.?$/);
  if (from && sentences.length === 1 && !/\b(?:against|if|when|while)\b/i.test(first))
    return { name, when: { kind: ["attack"], spell: false }, criticalFrom: Number(from) };
  if (sneaks) return { name, offer: "hit", when: { spell: false }, uses: 1, refill: "any-turn", damage: sneaks };
  if (/^legendary resistance/i.test(name)) return price.uses ? legendaryResistance(Number(price.uses)) : undefined;
  if (regained) return { name, text: told, ...regeneration(regained, text, rules) };
  if (parried)
    return {
      name,
      text: told,
      offer: "after-roll",
      affects: "attacker",
      when: { ranged: false },
      reaction: true,
      dc: parried,
    };
  if (burn)
    return {
      name,
      on: "checked",
      affects: "attacker",
      when: { ranged: false, outcome: "success" },
      does: [{ to: "other", damage: burn }],
    };
  const charge = /moves at least \d+ .* (?:hits|straight toward)/.test(first) && readSave(sentences)?.deed;
  const does = charge ? [{ to: "other", act: { save: charge.save, dc: charge.dc, effect: charge.effect } }] : undefined;
  const once = /once per turn/i.test(first) ? { uses: 1, refill: "any-turn" } : {};
  const cost = /expend a spell slot/.test(first) ? { slot: 1 } : undefined;
  return extra || does ? { name, text: told, offer: "hit", ...once, ...price, cost, damage: extra, does } : undefined;
}

/** A brew may give a stock name to a rule of its own. This is what the stock one says, and in how many sentences. */
const WORDING: Record<string, [RegExp, number]> = {
  "Magic Resistance": [/adv[a-z.]* (?:on [a-z ]*)?(?:against|vs\.?) (?:all )?(?:spells|magic)/i, 1],
  "Undead Fortitude": [/\bcon[a-z]* sav/i, 2],
  "Pack Tactics": [/\badv/i, 1],
  "Sunlight Sensitivity": [/\bdisadv/i, 1],
  Evasion: [/\bhalf\b/i, 2],
};

/** An action that is not read is always named in a note, and a trait unless it is known not to matter. */
export function readTrait(passage: Passage, reading: Reading, rules: Ruleset, isAction = false): void {
  const { name, price } = readHeading(passage.name);
  if (/spellcasting|^psionics$|^spells$/i.test(name)) {
    readCasting(passage, reading, rules);
    return;
  }
  const own = withOwnNumber(name, passage.text, { ...price, ...passage.price }, rules);
  // A player's feature of the same name is another rule.
  const known = monsterTraitNamed(name, rules.edition);
  const [says = /./, most = 2] = WORDING[known ?? ""] ?? [];
  const sentences = sentencesOf(passage.text);
  const stock = sentences.length === 0 || says.test(sentences.join(" ")) ? known : undefined;
  if (stock && !own && sentences.length > most) reading.partly.push(name);
  if (own?.offer === "hit") reading.offered.push(name);
  if (own) reading.effects.push(own);
  else if (stock && !/^legendary/i.test(name)) reading.effects.push(stock);
  else if (!addAction(passage, reading, rules) && (known || isAction || !isIdle(name, passage.text)))
    reading.unapplied.push(name || `"${bare(passage.text).slice(0, 40)}…"`);
}

/** Takes the conditions that these rules lack out of a deed, and says so. */
export function fitting(deed: Written, name: string, { unread }: Reading, rules: Ruleset): Written {
  const missing = listOf(deed.effect).filter((effect) => !lookup(rules).effects.find(effect));
  if (missing.length === 0) return deed;
  unread.push(`${missing.join(" and ")} from ${name}`);
  return { ...deed, effect: undefined, repeat: undefined };
}

/** An action or trait that is no attack. Says whether anything of it was understood. */
function addAction({ name: heading, text, price: stated }: Passage, reading: Reading, rules: Ruleset): boolean {
  const read = readAction(text);
  if (!read) return false;
  const { name, price } = readHeading(heading);
  reading.actions.push({
    name: distinct(name || "Nameless action", reading.actions),
    ...price,
    ...stated,
    ...fitting(read.deed, name, reading, rules),
    text: leftToGm(read.left),
  });
  if (read.left.length > 0) reading.partly.push(name);
  return true;
}
