import { nearest } from "../../base/names.ts";
import { ABILITY_NAMES, type Ability, abilityNamed } from "../../rules/abilities.ts";
import { keyForm } from "../../rules/fields.ts";
import { lookup } from "../../rules/lookup.ts";
import { checkKey } from "../../rules/numbers.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import { SHEET_ALIASES, sheetShape } from "../../rules/sheet.ts";

/* What a spreadsheet's column or a note's property stands for. */

const KEYS = new Map<string, string>([
  ...Object.keys(sheetShape).map((key) => [keyForm(key), key] as const),
  ...Object.entries(SHEET_ALIASES),
  ...Object.entries({
    name: "character charactername monster monstername creature creaturename npc npcname pc pcname member partymember partymembername hero",
    role: "pc/npc npc/pc",
    level: "lvl lv",
    class: "class&level classandlevel classlevel",
    maximum: "maxhp hpmax hitpointmaximum maxhitpoints hitpointsmax",
    stats: "stats abilityscores",
    proficiency: "prof pb profbonus proficiencybonus",
    proficient: "proficiencies skills skillproficiencies tools",
    saves: "saves savingthrows savthrows",
    weapons: "weapon attacks attack",
    toHit: "tohit attackbonus atkbonus hitbonus atk",
    damage: "damage dmg attackdamage weapondamage",
    traits: "traits specialabilities",
    reactions: "reactions bonusactions legendaryactions",
    effects: "features feats",
    resists: "resistances resistant damageresistances",
    immune: "immunities damageimmunities conditionimmunities",
    vulnerable: "vulnerabilities damagevulnerabilities",
    spellcasting: "spellcastingability",
    spellSaveDc: "spelldc savedc",
    passive: "passiveperception pasperc passperc passive pp",
    challenge: "cr challenge challengerating",
  }).flatMap(([key, aliases]) => aliases.split(" ").map((alias) => [alias, key] as const)),
]);

/** Known to have no bearing on a check, so not worth a note. */
const IDLE =
  /^(?:tags?|alias(?:es)?|cssclass(?:es)?|(?:dg)?publish|creator|campaign|universe|pronouns|created|modified|updated|date|player.*|race|species|subclass|size|(?:sub)?type|category|align(?:ment)?|speeds?|movement|habitat|treasure|senses|languages?|(?:challenge)?xp|background|image|token|source|page|url|id|currenthp|temphp|noteicon|status|gender|age|environments?|description|hpdice|gear|gold|gp|faction|location)$/;

export type Column =
  { key: string } | { ability: Ability; modifier: boolean } | { check: string } | { near: string } | "idle" | "unknown";

export function columnOf(written: string, rules: Ruleset): Column {
  const header = written.replace(/\(.*\)|[.:*]|(?<=(?:attack|weapon|damage|hit|bonus)) ?#?\d/gi, "").trim();
  const key = KEYS.get(keyForm(written)) ?? KEYS.get(keyForm(/\(max/i.test(written) ? `max ${header}` : header));
  const [, first = "", modifier] = /^(.*?)[ _]?(?:score|(mod|modifier|bonus))?$/i.exec(header) ?? [];
  const ability = abilityNamed(first);
  // Obsidian's initiative tracker calls it just "modifier".
  const check =
    /^(?:init|initiative)$/i.test(first) || written === "modifier"
      ? "initiative"
      : (lookup(rules).skills.find(first)?.name.toLowerCase() ??
        /^(\w{3} save|spell attack)$/.exec(checkKey(first))?.[0]);
  if (key && !/\((?:cur|temp)/i.test(written)) return { key };
  if (ability) return { ability, modifier: modifier !== undefined };
  if (check && header) return { check };
  if (IDLE.test(keyForm(header))) return "idle";
  const known = [...Object.keys(sheetShape), ...Object.values(ABILITY_NAMES), ...lookup(rules).skills.names];
  const near =
    header.length > 4
      ? nearest(
          header,
          known.filter((name) => name.length > 4),
        )
      : undefined;
  const slip = near && near[0]?.toLowerCase() === header[0]?.toLowerCase() && Math.abs(near.length - header.length) < 2;
  return slip ? { near } : "unknown";
}

/** "Mod" and "Save" after an ability are that ability's. */
export function columnsOf(headers: readonly string[], rules: Ruleset): Column[] {
  let ability: Ability | undefined;
  return headers.map((header) => {
    if (ability && /^(?:mod|modifier|bonus)\.?$/i.test(header)) return { ability, modifier: true };
    if (ability && /^save$/i.test(header)) return { check: `${ability} save` };
    const column = header ? columnOf(header, rules) : "unknown";
    ability = typeof column === "object" && "ability" in column ? column.ability : undefined;
    return column;
  });
}

export function isNameColumn(header: string): boolean {
  return KEYS.get(keyForm(header)) === "name";
}
