import { remember } from "../../base/memo.ts";
import { DAMAGE_TYPES } from "../../dice/labels.ts";

/* The stock phrases of fifth-edition stat blocks. */

export const PHYSICAL = ["bludgeoning", "piercing", "slashing"];
const TYPE = new RegExp(`\\b(?:${DAMAGE_TYPES.join("|")})\\b`, "g");
const FILLER = /\b(?:and|or|damage|from|attacks?|weapons?|that|which|aren'?t|are|not|made|with|by)\b|[\s,.]/g;

/** Markdown, links and typographic signs, out of the way. */
export function bare(text: unknown): string {
  const written = `${text ?? ""}`.slice(0, 20_000);
  if (!/[[`*_−–’\t\n\r\u00a0]| {2}/.test(written)) return written.trim();
  return written
    .replace(/\[\[(?:[^\]|]{0,200}\|)?([^\]]{0,200})\]\]|\[([^\]]{0,200})\]\([^)]{0,300}\)/g, "$1$2")
    .replace(/`dice:[^`]{0,200}`(?= ?\([`\d+-])/g, "")
    .replace(/`dice: ?(?:1?d20 ?(?=[+-]))?([^`|]{0,200})[^`]{0,200}`/g, "$1")
    .replace(/[*_`]/g, "")
    .replace(/[−–]/g, "-")
    .replaceAll("’", "'")
    .replace(/\s+/g, " ")
    .trim();
}

const CONDITION =
  /\b(?:blinded|charmed|deafened|exhaust(?:ion|ed)|frightened|grappled|incapacitated|paraly[sz]ed|petrified|poisoned|prone|restrained|stunned|unconscious)\b/g;

interface DefenceText {
  entries: string[];
  conditions: string[];
  unread: string[];
}

/** "fire; bludgeoning, piercing, and slashing from nonmagical attacks" as a sheet's entries, and what was left. */
export const readDefences: (text: string) => DefenceText = remember((text) => {
  const { entries, conditions, unread }: DefenceText = { entries: [], conditions: [], unread: [] };
  for (const clause of bare(text).toLowerCase().split(";")) {
    const types: string[] = clause.match(TYPE) ?? [];
    const nonmagical = /non-?magical/.test(clause);
    const material = nonmagical ? /silver|adamantine/.exec(clause)?.[0].replace("silver", "silvered") : undefined;
    const known = nonmagical ? /non-?magical|silver(?:ed)?|adamantine/g : /^[\s-—]*(?:none)?$/;
    const rest = clause.replace(TYPE, "").replace(CONDITION, "").replace(known, "").replace(FILLER, "");
    if (!rest) conditions.push(...(clause.match(CONDITION) ?? []));
    if (rest === "spells" && types.length === 0) entries.push("spell");
    else if (rest) unread.push(clause.trim());
    else if (nonmagical) {
      const limited = (type: string): string =>
        `nonmagical${type && ` ${type}`}${material ? ` unless ${material}` : ""}`;
      entries.push(
        ...(types.length ? types.map((type) => (PHYSICAL.includes(type) ? limited(type) : type)) : [limited("")]),
      );
    } else entries.push(...types);
  }
  return { entries, conditions, unread };
});

/** "Dex +9, Con +14" as pairs. An entry with no number has null. */
export function readTotals(text: string): [string, number | null][] {
  return bare(text)
    .replace(/([+-]) (?=\d)/g, "$1")
    .replace(/(?<=\d) ?\((?:E|P|expert(?:ise)?|prof(?:icient)?)\)/gi, "")
    .split(/[,;](?: and\b)?|(?<=[+-]\d+| 0) (?:and |(?=[A-Z]))/)
    .filter((entry) => /\w/.test(entry) && !/^ ?none$/i.test(entry))
    .map((entry) => {
      const [, name = entry, total] = /^(.*?):? ?\(?([+-]?\d+)\)?\.?$/.exec(entry.trim()) ?? [];
      return [name.trim(), total === undefined ? null : Number(total)];
    });
}
