import { nameKey, sameName } from "../../base/names.ts";
import { ABILITIES, abilityNamed, scoreModifier } from "../../rules/abilities.ts";
import { lookup } from "../../rules/lookup.ts";
import { bare, readDefences } from "../../rules/prose/phrases.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { addNote, type Draft, levelByChallenge, proficiencyByChallenge, unlessEmpty } from "../draft.ts";
import { readActions } from "./actions.ts";
import type { Lists, Passages, StatBlock } from "./block.ts";
import { newReading, type Reading, written } from "./reading.ts";
import { readTrait } from "./traits.ts";

/** Conditions of other books and editions that no check here could meet. */
const FOREIGN_CONDITIONS = /^(?:diseased?|diseases|sleep|surprised|none)$/;

export function knownConditions(names: readonly string[], rules: Ruleset, unread: string[]): string[] {
  return names.flatMap((name) => {
    const key = nameKey(name)
      .replace(/\.$/, "")
      .replace(/^exhausted$/, "exhaustion")
      .replace("paralysed", "paralyzed");
    if (key === "exhaustion" || lookup(rules).effects.find(key)) return key;
    if (key && !FOREIGN_CONDITIONS.test(key)) unread.push(`immunity to ${name}`);
    return [];
  });
}

/** A monster's printed totals win over the formula, so they go on the sheet as they are. */
export function draftMonster(block: StatBlock, rules: Ruleset): Draft {
  const { name, challenge, ac, hp, scores, initiative } = block;
  const abilities = scores && Object.fromEntries(ABILITIES.map((ability, place) => [ability, scores[place]]));
  const proficiency = block.proficiency ?? proficiencyByChallenge(challenge);
  const reading = newReading({
    name: typeof name === "string" ? bare(name) : name,
    role: block.role ?? "monster",
    proficiency,
    ac,
    hp,
    abilities,
  });
  if (challenge && proficiency === undefined && /\w/.test(`${challenge}`))
    reading.unread.push(`challenge "${challenge}"`);
  if (initiative !== undefined) reading.checks.initiative = initiative;
  readTotals(block, reading, rules);
  readDefenceLines(block, reading, rules);
  readPassages(block.passages, reading, rules);

  if (reading.sheet.spells) reading.sheet.level ??= levelByChallenge(challenge);

  const notes = [...block.notes];
  const [passive, wisdom] = [Number(block.passive), scoreModifier(Number(abilities?.wis ?? 10))];
  const reckoned = 10 + Number(reading.checks.perception ?? wisdom);
  // Advantage on Perception is worth 5.
  if (passive && passive !== reckoned && passive !== reckoned + 5)
    notes.push(`Its passive Perception comes to ${reckoned}, though the block gives ${passive}.`);
  const lacks = !scores || scores.includes(undefined);
  const unset = [ac === undefined && "AC", hp === undefined && "hit points", lacks && "ability scores"];
  addNote(
    notes,
    "Left unset",
    unset.filter((what) => what !== false),
  );
  return { sheet: written(reading, notes), notes, challenge };
}

export function readPassages(passages: Passages, reading: Reading, rules: Ruleset): void {
  const { traits = [], spells = [], lair_actions: lair = [], ...actions } = passages;
  const others = readActions(traits, Object.values(actions).flat(), reading, rules);
  for (const trait of [...others, ...spells]) readTrait(trait, reading, rules);
  if (lair.length > 0) reading.unapplied.push("its lair actions");
}

function readTotals({ saves = [], skills = [] }: Lists, { checks, unread }: Reading, rules: Ruleset): void {
  for (const [ability, total] of saves) {
    const key = abilityNamed(ability.replace(/[_ ]sav.*|\.$/i, ""));
    if (key && total !== null) checks[`${key} save`] = total;
    else unread.push(`the save "${ability}"`);
  }
  for (const [skill, total] of skills) {
    const known =
      lookup(rules).skills.find(skill)?.name ??
      Object.keys(rules.tools).find((tool) => sameName(tool, skill)) ??
      (rules.proficiency.fields ? skill : undefined);
    if (known && total !== null) checks[known.toLowerCase()] = total;
    else unread.push(`the skill "${skill}"`);
  }
}

function readDefenceLines(lists: Lists, { sheet, unread }: Reading, rules: Ruleset): void {
  for (const key of ["resists", "immune", "vulnerable"] as const) {
    const read = (lists[key] ?? []).map(readDefences);
    const entries = read.flatMap((each) => each.entries);
    const named = read.flatMap((each) => each.conditions);
    unread.push(...read.flatMap((each) => each.unread.map((clause) => `${key} "${clause}"`)));
    if (key === "immune") {
      const listed = (lists.conditions ?? []).flatMap((text) => text.split(/ ?[,;] ?(?:and )?| and /));
      entries.push(...knownConditions([...named, ...listed], rules, unread));
    } else unread.push(...named.map((condition) => `${key} "${condition}"`));
    sheet[key] = unlessEmpty([...new Set(entries)]);
  }
}
