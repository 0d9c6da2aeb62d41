import { refuse } from "../base/error.ts";
import { remember } from "../base/memo.ts";
import { nameKey } from "../base/names.ts";
import { parse } from "../dice/parse.ts";

export interface DamageDice {
  dice: string;
  type: string | null;
}

/** A bestiary holds thousands of these, which need no parser to be known good. */
const SURELY_DICE = /^\d{1,3}(?:d[1-9]\d{0,2}(?:[+-]\d{1,6})?)?$/;
const TYPED_PART = /(?:\s+([a-z]{3,})|\s*\[([a-z]{3,})\])(?:\s+damage)?\s*(?:plus\b|and\b|[+,]|(?=-)|$)/gi;

/** "1d8+2 slashing + 2d6 fire" as its parts. */
export const parseDamage: (text: string) => DamageDice[] = remember((text) => {
  const parts: DamageDice[] = [];
  let from = 0;
  for (let found = TYPED_PART.exec(text); found; found = TYPED_PART.exec(text)) {
    const type = (found[1] ?? (found[2] as string)).toLowerCase();
    parts.push({ dice: text.slice(from, found.index).trim(), type: type === "damage" ? null : type });
    from = found.index + found[0].length;
  }
  if (text.slice(from).trim() || parts.length === 0) parts.push({ dice: text.slice(from).trim(), type: null });
  for (const { dice } of parts) if (!SURELY_DICE.test(dice)) parse(dice);
  return parts;
});

/** One entry under resists, immune or vulnerable: "fire", "nonmagical", "nonmagical slashing unless silvered". */
interface Defence {
  type: string | undefined;
  source: "nonmagical" | "magical" | "spell" | undefined;
  unless: string | undefined;
}

export const parseDefence: (text: string) => Defence = remember((text) => {
  const found =
    /^(?:(non ?magical|magical|spell)s? )?(?:(?!unless )([a-z]+) )?(?:unless (silvered|adamantine) )?$/.exec(
      `${nameKey(text)} `,
    );
  if (!found)
    return refuse(
      "invalid",
      `"${text}" is not understood. Write it like "fire" or "nonmagical slashing unless silvered".`,
    );
  const source = found[1]?.replace(" ", "") as Defence["source"];
  return { type: found[2] === "all" ? undefined : found[2], source, unless: found[3] };
});

export interface Defences {
  resists: readonly string[];
  immune: readonly string[];
  vulnerable: readonly string[];
}

/** What deals the damage, as far as defences care. */
export interface Nature {
  magical: boolean;
  spell: boolean;
  material: string | null;
}

export const RESPONSES = ["immune", "resisted", "vulnerable", "resisted and vulnerable", "prevented"] as const;
/** What a creature's defences make of one type of damage; null for nothing. */
export type Response = (typeof RESPONSES)[number] | null;

export function responseTo(type: string | null, nature: Nature, defences: Defences): Response {
  const covers = (entry: string): boolean => {
    const defence = parseDefence(entry);
    if (defence.type && defence.type !== type) return false;
    if (nature.material === defence.unless) return false;
    if (defence.source === "spell") return nature.spell;
    return !defence.source || nature.magical === (defence.source === "magical");
  };
  if (defences.immune.some(covers)) return "immune";
  const resisted = defences.resists.some(covers);
  if (defences.vulnerable.some(covers)) return resisted ? "resisted and vulnerable" : "vulnerable";
  return resisted ? "resisted" : null;
}

/** H7: immunity makes it 0, resistance halves it, rounding down, and then vulnerability doubles it. */
export function amountAfter(rolled: number, response: Response): number {
  if (rolled <= 0 || response === "immune" || response === "prevented") return 0;
  const halved = response === "resisted" || response === "resisted and vulnerable" ? Math.floor(rolled / 2) : rolled;
  return response === "vulnerable" || response === "resisted and vulnerable" ? halved * 2 : halved;
}
