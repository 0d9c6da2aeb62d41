import { remember } from "../../base/memo.ts";
import { sameName } from "../../base/names.ts";
import type { Edition } from "../ruleset.ts";
import { against, type Entries, eachOf, edge, eitherIn, MELEE, ONCE_A_TURN, WEAPON } from "./parts.ts";

/* Monsters' common traits. Where a stat block prints its own number, the importers write that in. */

export function traits(edition: Edition): Entries {
  const sunlit = { text: "In sunlight.", offer: "before-roll", when: { kind: "attack, skill" }, disadvantage: true };
  const senses = "Hearing, Sight, Smell, Hearing and Sight, Hearing and Smell, Sight and Hearing, Sight and Smell";
  return {
    "Magic Resistance": { when: { kind: "save", magical: true }, advantage: true },
    "Legendary Resistance": { uses: 3, offer: "after-failure", when: { kind: "save" }, succeed: true },
    "Magic Weapons": { when: WEAPON, magical: true },
    "Pack Tactics": edge("With an ally beside the target.", { kind: "attack" }),
    "Blood Frenzy": edge("Against a wounded creature.", {
      kind: "attack",
      ...eitherIn(edition)({ ranged: false }, {}),
    }),
    "Bloodied Fury": { when: { kind: "attack", bloodied: true }, advantage: true },
    "Bloodied Frenzy": { when: { kind: "attack, save", bloodied: true }, advantage: true },
    Reckless: {
      ...edge("Attackers have advantage too, until its next turn.", { ...MELEE, unless: { has: "reckless" } }),
      grants: "reckless",
    },
    "Martial Advantage": {
      ...ONCE_A_TURN,
      text: "With an ally beside the target.",
      offer: "hit",
      when: WEAPON,
      damage: "2d6",
    },
    "Surprise Attack": { text: "Against a surprised creature, in the first round.", offer: "hit", damage: "2d6" },
    Charge: { text: "After a straight run of 20 feet.", offer: "hit", when: MELEE, damage: "2d6" },
    Assassinate: edge("Against a creature that has yet to act. The GM makes a hit on a surprised one critical.", {
      kind: "attack",
    }),
    Brute: { text: "A stat block's damage has its extra die already." },
    ...eachOf(
      senses,
      (sense) => edge(`By ${sense.toLowerCase().replace("and", "or")}.`, { skill: "Perception" }),
      (sense) => `Keen ${sense}`,
    ),
    ...eachOf(
      "Snow, Stone, Underwater",
      () => edge("Where it blends in.", { skill: "Stealth" }),
      (where) => `${where} Camouflage`,
    ),
    "Sunlight Sensitivity": sunlit,
    "Light Sensitivity": { ...sunlit, text: "In bright light." },
    "Gnome Cunning": { when: { kind: "save", ability: "int, wis, cha", magical: true }, advantage: true },
    "Dark Devotion": against("charmed, frightened"),
    "Sure-Footed": { when: { kind: "save", ability: "str, dex", against: "prone" }, advantage: true },
    ...eachOf("Two Heads, Two-Headed", () => ({
      when: [
        { skill: "Perception" },
        { kind: "save", against: "blinded, charmed, deafened, frightened, stunned, unconscious" },
      ],
      advantage: true,
    })),
    Parry: {
      text: "With a melee weapon, against an attacker that it can see.",
      offer: "after-roll",
      affects: "attacker",
      when: { ranged: false },
      reaction: true,
      dc: 2,
    },
    Regeneration: {
      text: "The GM takes it back after damage that stops it.",
      on: "turn-start",
      does: [{ heal: "10" }],
    },
    "Undead Fortitude": {
      on: "dropped",
      when: { unless: [{ damageType: "radiant" }, { kind: "attack", critical: "success" }] },
      does: [{ act: { save: "con", dc: "5 + @damage", otherwise: [{ stayUp: 1 }] } }],
    },
  };
}

const SHARED = ["Brave", "Evasion", "Fey Ancestry"];

/** The stock name of a monster's trait. Those whose numbers differ from one stat block to the next are not among them. */
export function monsterTraitNamed(name: string, edition: Edition): string | undefined {
  const numbered = ["Charge", "Magic Weapons", "Martial Advantage", "Parry", "Regeneration", "Surprise Attack"];
  return traitNames(edition).find((each) => sameName(each, name) && !numbered.includes(each));
}

const traitNames = remember((edition) => [...Object.keys(traits(edition as Edition)), ...SHARED]);
