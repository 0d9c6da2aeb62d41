import type { SheetInput } from "../rules/sheet.ts";

function scores(str: number, dex: number, con: number, int: number, wis: number, cha: number): object {
  return { str, dex, con, int, wis, cha };
}

function heroes(level: number, hp: number, slots: number[], inspiration: number): SheetInput[] {
  return [
    {
      name: "Tamsin",
      class: "fighter",
      abilities: scores(18, 12, 16, 9, 11, 13),
      proficient: ["athletics", "intimidation", "survival", "str save", "con save", "longsword", "longbow"],
      ac: 18,
      hp: hp + level * 4,
      hitDice: "d10",
      destiny: "Guardian",
      weapons: ["longsword", "longbow"],
      effects: ["Extra Attack", "Second Wind"],
    },
    {
      name: "Pell",
      class: "rogue",
      abilities: scores(9, 18, 12, 13, 12, 14),
      proficient: [
        "acrobatics",
        "deception",
        "perception",
        "stealth",
        "thieves' tools",
        "dex save",
        "int save",
        "rapier",
        "shortbow",
      ],
      expertise: ["stealth"],
      ac: 16,
      hp: hp + level,
      hitDice: "d8",
      destiny: "Hard Luck",
      effects: ["luck"],
      weapons: ["rapier", "shortbow"],
    },
    {
      name: "Isaude",
      class: "wizard",
      abilities: scores(8, 14, 12, 18, 13, 11),
      proficient: ["arcana", "history", "investigation", "int save", "wis save", "dagger"],
      ac: 12,
      hp,
      hitDice: "d6",
      destiny: "Seeker",
      slots,
      weapons: ["dagger"],
      spells: ["Fire Bolt", "Magic Missile", "Hold Person", "Scorching Ray", "Fireball"],
    },
    {
      name: "Oren",
      class: "cleric",
      abilities: scores(14, 10, 14, 10, 18, 12),
      proficient: ["insight", "medicine", "religion", "wis save", "cha save", "mace"],
      ac: 17,
      hp: hp + level * 2,
      hitDice: "d8",
      destiny: "Guardian",
      slots,
      weapons: ["mace"],
      spells: ["Sacred Flame", "Bless", "Cure Wounds", "Healing Word"],
    },
  ].map((sheet) => ({ ...sheet, level, inspiration }));
}

const BARROW_KNIGHT = {
  name: "Barrow Knight",
  role: "monster",
  abilities: scores(16, 12, 16, 10, 13, 14),
  checks: { perception: 3 },
  ac: 15,
  hp: 52,
  resists: ["nonmagical bludgeoning", "nonmagical piercing", "nonmagical slashing"],
  weapons: ["grave blade +5 to hit 1d10+3 slashing"],
  actions: [
    { name: "Multiattack", attacks: ["grave blade", "grave blade"] },
    { name: "Grave Breath", save: "con", dc: 13, damage: "4d6 cold", half: true, recharge: 5 },
  ],
};

const GOBLIN = {
  name: "Goblin",
  role: "monster",
  abilities: scores(8, 14, 10, 10, 8, 8),
  checks: { stealth: 6 },
  ac: 15,
  hp: 7,
  weapons: ["scimitar +4 to hit 1d6+2 slashing", "shortbow +4 to hit 1d6+2 piercing ranged"],
};

function delver(
  name: string,
  calling: string,
  abilities: object,
  proficient: string[],
  ac: number,
  hp: number,
  gear: object,
): SheetInput {
  return { name, class: calling, level: 3, abilities, proficient, ac, hp, ...gear };
}

/** Parties to try each game with, by the id of its ruleset. */
export const SAMPLES: Record<string, SheetInput[]> = {
  heroic: [...heroes(5, 27, [4, 3, 2], 1), BARROW_KNIGHT, GOBLIN],
  "heroic-expanded": [...heroes(13, 67, [4, 3, 3, 3, 2, 1, 1], 3), BARROW_KNIGHT, GOBLIN],
  "five-hacks": [
    delver("Hask", "warrior", scores(16, 11, 14, 9, 10, 12), ["str", "con", "tactics", "axe"], 17, 24, {
      weapons: [{ name: "axe", damage: "1d8", durability: 3 }],
      armor: { name: "mail", ac: 5, durability: 4 },
      shield: { ac: 2, durability: 2 },
    }),
    delver("Wren", "thief", scores(10, 17, 11, 13, 12, 10), ["dex", "int", "stealth", "locks", "sling"], 15, 14, {
      weapons: [{ name: "sling", damage: "1d6", ranged: true, durability: 1 }],
      armor: { name: "leathers", ac: 2, durability: 2 },
    }),
    delver("Maud", "zealot", scores(13, 9, 13, 10, 16, 14), ["wis", "cha", "healing", "hammer"], 14, 19, {
      weapons: [{ name: "hammer", damage: "1d8", durability: 3 }],
      armor: { name: "brigandine", ac: 4, durability: 3 },
    }),
    delver("Quill", "scholar", scores(8, 13, 11, 17, 12, 11), ["int", "con", "lore", "staff"], 11, 10, {
      weapons: [{ name: "staff", damage: "1d6", durability: 2 }],
    }),
    {
      name: "Bog Lurker",
      role: "monster",
      hd: 4,
      resistance: "normal",
      ac: 13,
      hp: 18,
      weapons: [{ name: "claws", damage: "1d6", modifier: "strong" }],
    },
  ],
};
