import { DAMAGE_TYPES } from "../../dice/labels.ts";
import { STOCK_ACTIONS, STOCK_EFFECTS } from "./stock.ts";

function byAbility(lists: Record<string, string>): Record<string, string> {
  const pairs = Object.entries(lists).flatMap(([ability, names]) => names.split(", ").map((name) => [name, ability]));
  return Object.fromEntries(pairs.sort());
}

/** What fifth edition and its homebrews have in common. */
export const FIFTH_EDITION = {
  dc: { named: { "Very Easy": 5, Easy: 10, Medium: 15, Hard: 20, "Very Hard": 25, "Nearly Impossible": 30 } },
  skills: byAbility({
    str: "Athletics",
    dex: "Acrobatics, Sleight of Hand, Stealth",
    int: "Arcana, History, Investigation, Nature, Religion",
    wis: "Animal Handling, Insight, Medicine, Perception, Survival",
    cha: "Deception, Intimidation, Performance, Persuasion",
  }),
  tools: byAbility({
    str: "Carpenter's Tools, Mason's Tools, Smith's Tools",
    dex: "Calligrapher's Supplies, Cobbler's Tools, Forgery Kit, Leatherworker's Tools, Thieves' Tools, Tinker's Tools, Weaver's Tools, Woodcarver's Tools",
    int: "Alchemist's Supplies, Brewer's Supplies, Glassblower's Tools, Herbalism Kit, Jeweler's Tools, Poisoner's Kit, Potter's Tools",
    wis: "Cartographer's Tools, Cook's Utensils, Dice Set, Dragonchess, Gaming Set, Playing Card Set, Three-Dragon Ante, Navigator's Tools, Painter's Supplies",
    cha: "Bagpipes, Disguise Kit, Drum, Dulcimer, Flute, Horn, Lute, Lyre, Musical Instrument, Pan Flute, Shawm, Viol",
  }),
  contests: {
    Deception: "Insight",
    Insight: "Deception",
    Perception: "Stealth",
    "Sleight of Hand": "Perception",
    Stealth: "Perception",
  },
  spells: {
    saveBase: 8,
    classes: byAbility({ int: "wizard", wis: "cleric, druid, ranger", cha: "bard, paladin, sorcerer, warlock" }),
  },
  dying: { saveDc: 10, effect: "unconscious", wakes: "1d4" },
  actions: {
    ...STOCK_ACTIONS,
    stabilise: { check: "Medicine", dc: 10, targets: "other", does: [{ stabilise: true }] },
  },
  exhaustion: {
    levels: {
      1: { when: { kind: ["skill"] }, disadvantage: true },
      3: { disadvantage: true },
      4: { disadvantage: true, halfHp: true },
    },
  },
  damageTypes: DAMAGE_TYPES,
};

export const srd2014 = {
  ...FIFTH_EDITION,
  name: "srd-2014",
  text: "Fifth edition as in SRD 5.1",
  advantage: "cancel",
  contestTie: "failure",
  critical: { success: ["attack"], failure: ["attack"], doubleDice: true },
  inspiration: { cap: 1 },
  effects: { ...STOCK_EFFECTS, luck: { reroll: { faces: [1], lock: true, once: true } } },
  options: { inspiration: { text: "Gain advantage.", offer: "before-roll", cost: 1, advantage: true } },
};

const SLOW_TO_START = { source: "incapacitated", when: { skill: ["Initiative"] }, disadvantage: true };
const slowToStart = (condition: string): object => ({
  also: [...(STOCK_EFFECTS[condition]?.also ?? []), SLOW_TO_START],
});
const lateBardic = (sides: number): object => ({
  text: `After a failure, add 1d${sides}.`,
  offer: "after-failure",
  rounds: 600,
});

export const srd2024 = {
  name: "srd-2024",
  extends: "srd-2014",
  text: "Fifth edition as in SRD 5.2",
  spells: { perTurn: 1 },
  edition: "5.2",
  concentration: { dc: "min(max(10, floor(@damage / 2)), 30)" },
  rests: { hitDiceRegained: 1, hitDieLeast: 1 },
  effects: {
    ...Object.fromEntries([6, 8, 10, 12].map((sides) => [`bardic-d${sides}`, lateBardic(sides)])),
    ...Object.fromEntries(["paralyzed", "stunned", "unconscious"].map((name) => [name, slowToStart(name)])),
    incapacitated: SLOW_TO_START,
    petrified: {
      also: [{ affects: ["attacker"], advantage: true }, { resists: ["all"], immune: ["poisoned"] }, SLOW_TO_START],
    },
    invisible: { when: [{ kind: ["attack"] }, { skill: ["Initiative"] }] },
    grappled: { when: { kind: ["attack"], giver: false }, disadvantage: true },
    guidance: { also: [{ on: "checked", when: { kind: ["skill"] }, does: [{ narrow: "guidance" }] }] },
  },
  exhaustion: {
    levels: {
      1: { when: null, disadvantage: null, bonus: -2 },
      2: { bonus: -4 },
      3: { disadvantage: null, bonus: -6 },
      4: { disadvantage: null, halfHp: null, bonus: -8 },
      5: { bonus: -10 },
    },
  },
  options: {
    inspiration: {
      text: "Re-roll one d20 and keep the new face.",
      offer: "reroll",
      advantage: null,
      reroll: { lock: true },
    },
  },
};
