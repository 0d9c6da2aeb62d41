import { refuse } from "../../base/error.ts";
import { ABILITIES, ABILITY_NAMES } from "../../rules/abilities.ts";
import { isRecord, numeric } from "../../rules/fields.ts";
import { bare } from "../../rules/prose/phrases.ts";
import { addNote, type Loose, listOf, strayKeys } from "../draft.ts";
import {
  type Descent,
  type Lists,
  leadingNumber,
  type Passage,
  type Passages,
  SECTIONS,
  type Section,
  type StatBlock,
  textsIn,
  totalsIn,
} from "../monster/block.ts";

/* Obsidian's Fantasy Statblocks plugin. */

const OTHER_LAYOUTS =
  /pathfinder|pf2|starfinder|fate|13th|bfrpg|basic fantasy|\bose\b|\bosr\b|daggerheart|shadowdark|savage|swade|cthulhu|bunkers|without.?number/i;
const OTHER_KEYS = ["thaco", "thac0", "abilitymods", "aspects", "morale", "moral"];

const READ = `name|monster|creature|extends|ac(?:_class)?|armor_class|hp|hit_points|stats|${ABILITIES}|${Object.values(ABILITY_NAMES)}|modifier|initiative|cr|challenge(?:_rating)?|pb|proficiency_bonus|saves|saving_throws|skill(?:save)?s|damage_(?:resistanc|immuniti|vulnerabiliti)es|condition_immunities|special_abilities|${SECTIONS}`;
const IDLE =
  "statblock|layout|image|token|size|(?:sub)?type|alignment|hit_dice|speed|senses|languages|gear|xp|(?:book)?source.*|bestiary.*|column.*|forcecolumns|dice|render|export|note(?:icon)?|.*description|desc|spellsnotes|regional_effects|environments?|tags?|alias(?:es)?|cssclass(?:es)?|obsidianuimode|created|modified|updated|date|publish";
const KNOWN = new RegExp(`^(?:${READ}|${IDLE})[+~-]?$`.replaceAll(",", "|"), "i");

export function isStatblock(data: Loose): boolean {
  const has = (key: string): boolean => data[key] !== undefined;
  // A character's note may list its scores as "stats" too.
  return (
    ["monster", "creature", "extends", "skillsaves"].some(has) ||
    Boolean(data.statblock) ||
    listOf(data.actions).some((action) => action.desc !== undefined) ||
    (has("stats") && data.stats?.ac === undefined && !["level", "proficient", "weapons", "inspiration"].some(has))
  );
}

function passage(entry: Loose): Passage {
  if (!isRecord(entry) && !Array.isArray(entry)) return { name: "", text: `${entry}` };
  const { name, desc, description, attack_bonus, damage_dice, damage_bonus, ...others }: Loose = entry;
  const [heading, ...text] = Array.isArray(entry)
    ? entry
    : name || desc
      ? [name, desc ?? description]
      : Object.entries(others).flat();
  const damage = damage_dice && `${damage_dice}${damage_bonus ? ` + ${damage_bonus}` : ""}`;
  return { name: bare(heading).replace(/[.:]$/, ""), text: text.join(", "), toHit: attack_bonus || undefined, damage };
}

/** `sign` picks the plugin's keys that add (+), remove (-) or change (~) what is inherited. */
function passagesOf(data: Loose, sign = ""): Passages {
  const sections = SECTIONS.flatMap((section): [Section, Passage[]][] => {
    const value = data[section + sign] ?? (section === "traits" ? data[`special_abilities${sign}`] : undefined);
    const entries = [value ?? []].flat().filter((entry) => entry !== null && entry !== "");
    if (section !== "spells") return value === undefined ? [] : [[section, entries.map(passage)]];
    // A line that names no level begins another way of casting.
    const lines = entries.map((line) => (isRecord(line) ? Object.entries(line).flat().join(": ") : `${line}`));
    const ways = lines
      .join("\n")
      .split(/\n(?=[^\n]*spellcasting ability)/i)
      .filter(Boolean);
    return value === undefined ? [] : [[section, ways.map((text) => ({ name: "Spellcasting", text }))]];
  });
  return Object.fromEntries(sections);
}

function listsOf(data: Loose, sign = ""): Lists {
  const at = (key: string): Loose => data[key + sign];
  return {
    saves: totalsIn(at("saves") ?? at("saving_throws")),
    skills: totalsIn(at("skillsaves") ?? at("skills")),
    resists: textsIn(at("damage_resistances")),
    immune: textsIn(at("damage_immunities")),
    vulnerable: textsIn(at("damage_vulnerabilities")),
    conditions: textsIn(at("condition_immunities")),
  };
}

function scoresOf(data: Loose): unknown[] | undefined {
  const stats = typeof data.stats === "string" ? data.stats.split(",") : (data.stats ?? data);
  const byName = new Map(Object.entries<Loose>(stats).map(([key, value]) => [key.toLowerCase(), value]));
  const scores = Array.isArray(stats)
    ? stats
    : ABILITIES.map((ability) => byName.get(ability) ?? byName.get(ABILITY_NAMES[ability].toLowerCase()));
  const given = scores
    .map((score) => numeric(bare(score).replace(/ ?\(.*/, "")))
    .map((score) => (score === "" ? undefined : score));
  return given.some((score) => score !== undefined) ? given : undefined;
}

function refuseForeign(data: Loose, scores: readonly unknown[] | undefined): void {
  const layout = data.layout && !/5e|5\.5|2024|d&d|dnd/i.test(`${data.layout}`) && `its layout is "${data.layout}"`;
  const numbers = scores?.filter((score) => typeof score === "number") ?? [];
  const cause =
    (OTHER_LAYOUTS.test(`${data.layout}`) && `its layout is "${data.layout}"`) ||
    ((OTHER_KEYS.some((key) => key in data) || /\[\d+\]/.test(`${data.ac}`)) &&
      (layout || "it has another game's keys")) ||
    (scores && scores.length !== ABILITIES.length && "it does not have six ability scores") ||
    (numbers.length > 0 &&
      Math.max(...numbers) < 8 &&
      Math.min(...numbers) < 1 &&
      "its stats are modifiers, not scores") ||
    (!scores && !(data.monster ?? data.creature ?? data.extends) && layout);
  if (cause) refuse("file", `This stat block is for another game: ${cause}. Write a sheet for it instead.`);
}

/** As the plugin has it: a list beside `monster` takes the place of that creature's, and one beside `extends` joins it. */
function descentOf(data: Loose, passages: Passages): Descent | undefined {
  const [copied = [], extended = []] = [textsIn(data.monster ?? data.creature), textsIn(data.extends)];
  const added = { ...listsOf(data, "+"), passages: passagesOf(data, "+") };
  const replaced = copied.length > 0 ? SECTIONS.filter((section) => passages[section]) : [];
  const changes = Object.keys(data).some((key) => /[+-]$/.test(key));
  const parents = [...copied, ...extended];
  return parents.length > 0 || changes ? { parents, replaced, removed: passagesOf(data, "-"), added } : undefined;
}

/** Nothing, for a block that has no numbers of its own and names no creature: a template, or one not yet filled in. */
export function obsidianBlock(written: Record<string, unknown>, title?: unknown): StatBlock | undefined {
  const data: Loose = Object.fromEntries(
    Object.entries(written).flatMap(([key, value]) =>
      value === null ? [] : [[key.toLowerCase().replaceAll(" ", "_"), value]],
    ),
  );
  const scores = scoresOf(data);
  refuseForeign(data, scores);
  const notes: string[] = [];
  const own = passagesOf(data);
  const descent = descentOf(data, own);
  const ac = leadingNumber("AC", data.ac ?? data.armor_class, notes, data.ac_class);
  const hp = leadingNumber("hp", data.hp ?? data.hit_points, notes);
  if (!descent?.parents.length && [ac, hp, ...(scores ?? [])].every((value) => typeof value !== "number"))
    return undefined;
  addNote(notes, "Keys that are not read", strayKeys(data, KNOWN));
  const initiative = bare(data.modifier ?? data.initiative).replace(/ ?\(\d+\)$/, "");
  return {
    name: bare(data.name ?? textsIn(data.monster ?? data.creature)?.[0] ?? title),
    challenge: data.cr ?? data.challenge ?? data.challenge_rating,
    ac,
    hp,
    proficiency: data.pb ?? data.proficiency_bonus,
    initiative: initiative || undefined,
    scores,
    ...listsOf(data),
    passages: { ...passagesOf(data, "~"), ...own },
    notes,
    descent,
  };
}

/** Whether a block does no more than show a creature that is written elsewhere. */
export function onlyShows(data: Record<string, unknown>): boolean {
  const idle = new RegExp(`^(?:monster|creature|${IDLE})$`, "i");
  const renamed = data.name !== undefined && data.name !== (data.monster ?? data.creature);
  return !renamed && strayKeys(data, idle).every((key) => key === "name");
}
