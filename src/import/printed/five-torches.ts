import { DAMAGE_TYPES } from "../../dice/labels.ts";
import { TIERS } from "../../rules/abilities.ts";
import type { Written } from "../../rules/prose/results.ts";

import { addNote, type Draft, distinct, unlessEmpty } from "../draft.ts";

/* A monster as Five Torches Deep writes one: hit dice and three modifiers, in a few short lines of any order. */

const COUNT = String.raw`(\d+(?:[/⁄.]\d+)?)`;
export const HIT_DICE = new RegExp(String.raw`\bHD:? ?${COUNT}(?![\dd])|(?<![\w+/⁄-]|[PC]:? )${COUNT} ?HD\b(?!:)`, "i");

const DICE = String.raw`(\d*d\d+(?: ?[+-] ?\d+)?)(?: (${DAMAGE_TYPES.join("|")}))?`;
const GENERIC = /^(?:attacks?|atk|damage|dmg|to hit|hit|melee|)$/i;

/** Text from which each thing is taken out as it is read, so that what is left can be named. */
class Remainder {
  text: string;

  constructor(text: string) {
    this.text = text;
  }

  take(pattern: RegExp): string | undefined {
    const [whole, ...groups] = pattern.exec(this.text) ?? [];
    if (whole) this.text = this.text.replace(pattern, ";");
    return groups.find(Boolean);
  }
}

/** "Bite +3, 1d6", "Attack: +3 (1d6 slashing)" or "Damage 1d8". With no total, it attacks with its Normal modifier. */
function weaponsIn(rest: Remainder, modifiers: Written): Written[] {
  const weapons: Written[] = [];
  const attack = new RegExp(
    String.raw`(?<=^|[\n;,.] ?)(?:(?:attacks?|atk): ?)?([a-z][a-z' ]{0,24}?)?[:. (]*(?:([+-]\d+)(?: to hit)?|(weak|normal|strong))?[\s,;:/()]*(?:damage|dmg)?[: ]*${DICE}(?: damage| dmg)?\)?`,
    "gi",
  );
  rest.text = rest.text.replace(attack, (whole, called = "", toHit, tier, dice, type) => {
    if (!toHit && (called.trim().split(" ").length > 2 || /\b(?:takes?|heals?|regains?|for|or)\b/i.test(called)))
      return whole;
    const name = distinct(GENERIC.test(called.trim()) ? "attack" : called.trim(), weapons);
    const modifier = tier?.toLowerCase() ?? TIERS.find((each) => toHit && Number(modifiers[each]) === Number(toHit));
    weapons.push({
      name,
      damage: [dice, type].filter(Boolean).join(" "),
      ...(toHit && !modifier ? { toHit } : { modifier: modifier ?? "normal" }),
    });
    return ";";
  });
  return weapons;
}

export function draftFiveTorches(lines: readonly string[], title: unknown): Draft {
  const [, called = "", first = ""] = /^(.*?)((?:[\s,:(—-]*(?:\b(?:HD|AC|HP)\b|\d).*)?)$/i.exec(lines[0] ?? "") ?? [];
  const rest = new Remainder([first, ...lines.slice(1)].join("\n"));
  const [count = "", share = "1"] = rest.take(HIT_DICE)?.split(/[/⁄]/) ?? [];
  const resistance = rest.take(/\bresistance:? ?(weak|normal|strong|\d+)(?: \(\w+\))?/i);
  const [ac, hp] = ["AC|armou?r class", "HP|hit points"].map(
    (label) =>
      rest.take(new RegExp(String.raw`\b(?:${label}):? ?(\d+)(?: \(\d*d[\d +-]+\))?`, "i")) ??
      rest.take(new RegExp(String.raw`(\d+) ?(?:${label})\b`, "i")),
  );
  const tier = (words: string): string | undefined =>
    rest
      .take(new RegExp(String.raw`\b(?:${words})\b[^\n;+\d-]{0,60}?([+-] ?\d+|0)(?![\dd])\)?`, "i"))
      ?.replace(" ", "");
  const modifiers = { weak: tier("weak"), strong: tier("strong"), normal: tier("normal|base|mod(?:ifier)?") };
  rest.take(/\b(?:speed|move):? ?\d+ ?(?:'|ft\.?|feet)?/i);
  const weapons = weaponsIn(rest, modifiers);

  const notes: string[] = [];
  const left = rest.text.split(/[\n;]/).map((part) => part.replace(/^[\s,.:)]+|[\s,.:(]+$/g, ""));
  addNote(
    notes,
    "Left unset",
    [!ac && "AC", !hp && "hit points", !resistance && "Resistance"].filter((what) => what !== false),
  );
  addNote(
    notes,
    "Left to the GM",
    left.filter((part) => /\d|:|advantage|immun|resist/i.test(part)).map((part) => `"${part}"`),
  );
  const sheet = {
    name: called || title,
    role: "monster",
    hd: Number(count) / Number(share),
    ac,
    hp,
    ...modifiers,
    resistance,
  };
  return { sheet: { ...sheet, weapons: unlessEmpty(weapons) }, notes };
}
