import type { Outcome, When } from "../conditions.ts";
import type { Clause, WrittenAction, WrittenEffect } from "../effect.ts";

/* Effects, skills and damage types that the built-in rulesets share. */

const bardic = (sides: number): WrittenEffect => ({
  text: `After the roll, add 1d${sides}.`,
  offer: "after-roll",
  bonus: `1d${sides}`,
  uses: 1,
  rounds: 100,
});

export const BARDIC_DIE = "1d(6 + 2 * min(floor(@level / 5), 3))";

export const SHIELD: WrittenEffect = {
  text: "After an attacker's roll, add 5 to AC until your next turn.",
  affects: ["attacker"],
  when: { unless: { has: ["shielded"] } },
  offer: "after-roll",
  dc: 5,
  reaction: true,
  grants: "shielded",
};

/** An effect that ends with the first check that it changes, or with the first that has this `outcome`. */
export function forOneCheck(name: string, when: When, changes: Clause, outcome?: Outcome): WrittenEffect {
  const ending = { on: "checked" as const, when: outcome ? { ...when, outcome } : when, does: [{ end: name }] };
  return { when, ...changes, also: [changes.affects ? { ...ending, affects: changes.affects } : ending] };
}

const CAN_MOVE: When = { unless: { has: ["grappled", "restrained"] } };
const EXPOSED: NonNullable<WrittenEffect["also"]> = [{ affects: ["attacker"], advantage: true }];
const HELPLESS: WrittenEffect = {
  incapacitated: true,
  when: { kind: ["save"], ability: ["str", "dex"] },
  fail: true,
  also: EXPOSED,
};
const DEFENCELESS: WrittenEffect = {
  ...HELPLESS,
  also: [...EXPOSED, { affects: ["attacker"], when: { ranged: false }, hitsAreCritical: true }],
};

const CONDITIONS: Record<string, WrittenEffect> = {
  blinded: { when: { kind: ["attack"] }, disadvantage: true, also: EXPOSED },
  charmed: { text: "Cannot attack the charmer, who has advantage on social checks: the GM names that source." },
  deafened: { text: "Fails checks that need hearing: the GM rules those impossible." },
  frightened: { when: { kind: ["attack", "skill"] }, disadvantage: true },
  grappled: { text: "Cannot move.", until: ["giver-falls"] },
  incapacitated: { incapacitated: true },
  invisible: { when: { kind: ["attack"] }, advantage: true, also: [{ affects: ["attacker"], disadvantage: true }] },
  paralyzed: DEFENCELESS,
  petrified: { ...HELPLESS, also: [...EXPOSED, { resists: ["all"], immune: ["poison", "poisoned"] }] },
  poisoned: { when: { kind: ["attack", "skill"] }, disadvantage: true },
  prone: {
    when: { kind: ["attack"] },
    disadvantage: true,
    also: [
      { affects: ["attacker"], when: { ranged: false }, advantage: true },
      { affects: ["attacker"], when: { ranged: true }, disadvantage: true },
    ],
  },
  restrained: {
    when: { kind: ["attack"] },
    disadvantage: true,
    also: [...EXPOSED, { when: { kind: ["save"], ability: ["dex"] }, disadvantage: true }],
  },
  stunned: HELPLESS,
  unconscious: { ...DEFENCELESS, includes: ["prone"] },
};

export const STOCK_EFFECTS: Record<string, WrittenEffect> = {
  bless: { when: { kind: ["attack", "save"] }, bonus: "1d4", rounds: 10 },
  bane: { when: { kind: ["attack", "save"] }, bonus: "-1d4", rounds: 10 },
  guidance: { ...forOneCheck("guidance", { kind: ["skill"] }, { bonus: "1d4" }), rounds: 10 },
  help: forOneCheck("help", { kind: ["skill", "attack"], unless: { skill: ["Initiative"] } }, { advantage: true }),
  dodging: {
    affects: ["attacker"],
    when: CAN_MOVE,
    disadvantage: true,
    also: [{ when: { kind: ["save"], ability: ["dex"], ...CAN_MOVE }, advantage: true }],
    until: ["turn-start", "incapacitated"],
  },
  "out of reach": { text: "No ally's aura reaches them.", outOfAuras: true },
  shielded: {
    source: "shield",
    affects: ["attacker"],
    dc: 5,
    until: ["turn-start"],
    // Magic Missile is the one spell whose force needs no roll.
    also: [{ when: { unless: { kind: ["attack", "save"] } }, immune: ["spell force"] }],
  },
  "bardic-d6": bardic(6),
  "bardic-d8": bardic(8),
  "bardic-d10": bardic(10),
  "bardic-d12": bardic(12),
  luck: { reroll: { faces: [1], lock: true } },
  reroll: { text: "Re-roll one d20.", offer: "reroll", reroll: {}, uses: 1 },
  "final-reroll": { text: "Re-roll one d20 and keep the new face.", offer: "reroll", reroll: { lock: true }, uses: 1 },
  "third-die": { advantageDice: 3 },
  reliable: { when: { kind: ["skill"], proficient: true }, floor: 10 },
  expertise: { when: { kind: ["skill"], proficient: true }, proficiency: 2 },
  "half-proficiency": { when: { kind: ["skill"], proficient: false }, proficiency: 0.5 },
  "improved-critical": { when: { kind: ["attack"], spell: false }, criticalFrom: 19 },
  "cutting-words": {
    text: "After an enemy's roll, take 1d8 from the result. The GM takes it from a roll of damage.",
    affects: ["enemy"],
    when: { kind: ["attack", "skill"] },
    offer: "after-roll",
    bonus: "-1d8",
    reaction: true,
    class: "bard",
    ifHas: {
      "Bardic Inspiration": {
        text: "After an enemy's roll, take a bardic die from the result.",
        bonus: `-${BARDIC_DIE}`,
        cost: { "Bardic Inspiration": 1 },
      },
    },
  },
  shield: SHIELD,
  ...CONDITIONS,
};

export const STOCK_ACTIONS: Record<string, WrittenAction> = {
  help: { targets: "other", effect: ["help"], until: ["giver-turn-start"] },
  dodge: { targets: "self", effect: ["dodging"] },
};
