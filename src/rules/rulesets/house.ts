import { sameName } from "../../base/names.ts";
import { ABILITIES } from "../abilities.ts";
/* The stock house rules. Each is a few lines that a GM could have written, and goes with any ruleset. */

export interface StockRule {
  text: string;
  rules: Record<string, unknown>;
  /** What it builds on, for a ruleset that has no inspiration. */
  inspiration?: true;
}

const ATTACKS = { kind: "attack" };
const PLAYERS = ["pc", "henchman"];
const steps = (...sides: number[]): object[] => sides.map((each) => ({ die: `d${each}` }));

/** A rule about inspiration could never act in a ruleset that has none, so there it comes with this. */
export const PLAIN_INSPIRATION = {
  inspiration: { cap: 1 },
  options: { inspiration: { text: "Gain advantage.", offer: "before-roll", cost: 1, advantage: true } },
};

export const STOCK_RULES: Record<string, StockRule> = {
  "max-criticals": {
    text: "A critical hit adds the most that its dice can show, in place of rolling them twice",
    rules: { critical: { damage: "@dice + @max + @bonus" } },
  },
  "doubled-criticals": {
    text: "A critical hit rolls its dice once and doubles the total, modifiers included",
    rules: { critical: { damage: "2 * (@dice + @bonus)" } },
  },
  "confirmed-criticals": {
    text: "A 20 hits, and is a critical only if the same attack, rolled again, would hit",
    rules: { always: { "confirmed criticals": { when: ATTACKS, confirm: "success" } } },
  },
  fumbles: {
    text: "A 1 on an attack misses and rolls on the fumble table, which you can replace with your own",
    rules: {
      always: { fumbles: { when: ATTACKS, failsUpTo: 1 } },
      triggers: {
        fumble: { on: "checked", when: { ...ATTACKS, roll: 1, critical: "failure" }, does: [{ table: "fumble" }] },
      },
      tables: {
        fumble: [
          { text: "You lose your footing.", does: [{ grant: "prone" }] },
          { text: "You hurt yourself.", does: [{ damage: "1d4" }] },
          "What you hold flies from your hand.",
          { roll: "4-6", text: "It is only a miss." },
        ],
      },
    },
  },
  degrees: {
    text: "A skill check has five degrees, and one that misses by 1 or 2 succeeds at a cost",
    rules: {
      degrees: {
        kinds: "skill",
        bands: [
          { name: "strong success", from: 5 },
          { name: "success", from: 0 },
          { name: "success at a cost", from: -2, outcome: "success" },
          { name: "failure", from: -4 },
          { name: "bad failure" },
        ],
      },
    },
  },
  "ten-over": {
    text: "Ten over or under the DC is a critical on every check, and a 20 or a 1 moves the degree one step",
    rules: {
      critical: { success: [], failure: [] },
      degrees: {
        bands: [
          { name: "critical success", from: 10, critical: true },
          { name: "success", from: 0 },
          { name: "failure", from: -9 },
          { name: "critical failure", critical: true },
        ],
        up: 20,
        down: 1,
      },
    },
  },
  "2d10": { text: "Checks roll 2d10, whose 20 and 2 stand for 20 and 1", rules: { die: "2d10" } },
  "3d6": { text: "Checks roll 3d6, whose 18 and 3 stand for 20 and 1", rules: { die: "3d6" } },
  "roll-under": {
    text: "A skill check or save succeeds at or under the ability score, with no DC or modifiers",
    rules: {
      always: {
        "roll under": {
          when: { kind: ["skill", "save"], ability: ABILITIES, unless: { skill: "Initiative" } },
          wins: "low",
          setDc: "@score",
          noModifiers: true,
        },
      },
      // Advantage has to keep the lower of two dice, so no ladder can take its place.
      ladders: { advantage: null, disadvantage: null },
    },
  },
  "dice-chain": {
    text: "Each net source of advantage makes the die larger, up to a d30, and of disadvantage smaller, down to a d8",
    rules: {
      die: "d20",
      advantage: "counted",
      ladders: { advantage: steps(24, 30), disadvantage: steps(16, 14, 12, 10, 8) },
    },
  },
  "boons-and-banes": {
    text: "Roll a d6 for each net source of advantage and add the highest, or of disadvantage and take it away",
    rules: { advantage: "counted", ladders: { advantage: ["(@sources)d6kh1"], disadvantage: ["-(@sources)d6kh1"] } },
  },
  "extra-advantage": {
    text: "Each net source of advantage after the first adds 2, and of disadvantage takes 2 away",
    rules: {
      advantage: "counted",
      ladders: {
        advantage: [{ dice: 2, bonus: "2 * (@sources - 1)" }],
        disadvantage: [{ dice: 2, bonus: "-2 * (@sources - 1)" }],
      },
    },
  },
  "proficiency-dice": {
    text: "A die replaces the proficiency bonus, from a d4 for +2 to a d12 for +6, and expertise rolls two",
    rules: { proficiency: { adds: "1d(2 * min(max(@prof, 2), 6))", expertise: 2 } },
  },
  "expertise-dice": {
    text: "Expertise is a die and not a doubling, and further sources step it up: d4, d6, d8",
    rules: {
      proficiency: { expertise: 1 },
      ladders: { "expertise die": ["1d4", "1d6", "1d8"] },
      always: { expertise: { when: { expertise: true }, climbs: "expertise die" } },
      effects: {
        expertise: { proficiency: null, climbs: "expertise die" },
        "expertise-die": { text: "One more source of an expertise die.", climbs: "expertise die" },
      },
    },
  },
  flanking: {
    text: "A melee attack can add 2 when an ally is on the target's other side",
    rules: {
      options: {
        flanking: {
          text: "An ally is on the other side.",
          offer: "before-roll",
          when: { ...ATTACKS, ranged: false },
          bonus: 2,
        },
      },
    },
  },
  escalation: {
    text: "The players' attacks add 1 for each round after the first, up to 6",
    rules: { always: { escalation: { when: { ...ATTACKS, role: PLAYERS }, bonus: "min(@round - 1, 6)" } } },
  },
  "shared-inspiration": {
    text: "The party has one pool of inspiration, which holds a charge for each player character",
    rules: { inspiration: { party: true, cap: "@party" } },
    inspiration: true,
  },
  "inspiration-on-20": {
    text: "A final roll of 20 gives a charge of inspiration",
    rules: {
      triggers: {
        "a roll of 20": { on: "checked", when: { roll: 20, role: PLAYERS }, does: [{ gain: "inspiration" }] },
      },
    },
    inspiration: true,
  },
  "hero-points": {
    text: "Each level brings 5 hero points plus half the level, and one adds 1d6 after a roll",
    rules: {
      pools: { "hero points": { max: "5 + floor(@level / 2)", refill: "level", role: "pc" } },
      options: {
        "hero-points": {
          text: "After your roll, add 1d6.",
          offer: "after-roll",
          cost: { "hero points": 1 },
          bonus: "1d6",
        },
      },
    },
  },
  push: {
    text: "After failing, a player can roll once more and use the better, for a level of exhaustion",
    rules: {
      options: {
        push: {
          text: "Roll once more and use the better.",
          offer: "after-failure",
          when: { role: PLAYERS },
          extraDie: true,
          exhaustion: 1,
        },
      },
    },
  },
  "exhaustion-at-0": {
    text: "Dropping to 0 hit points gives a level of exhaustion",
    rules: { triggers: { "dropping to 0": { on: "dropped", does: [{ exhaustion: 1 }] } } },
  },
  "secret-death-saves": {
    text: "Death saves count at once, and players learn only how they end",
    rules: { always: { "secret death saves": { when: { skill: "death save" }, hides: "roll" } } },
  },
};

export const STOCK_RULE_IDS: readonly string[] = Object.keys(STOCK_RULES);

export function stockRuleNamed(wanted: string): string | undefined {
  return STOCK_RULE_IDS.find((id) => sameName(id, wanted));
}
