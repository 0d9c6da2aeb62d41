import type { Edition } from "../ruleset.ts";
import {
  afterHit,
  against,
  dcFrom,
  ELEMENTS,
  type Entries,
  eachOf,
  edge,
  eitherIn,
  MELEE,
  NONE,
  ONCE_A_REST,
  ONCE_A_TURN,
  steps,
  TEN_MINUTES,
  WEAPON,
} from "./parts.ts";

/* Species, feats and the masteries of weapons. */

function species(edition: Edition): Entries {
  const either = eitherIn(edition);
  const breath = (type: string): object => ({
    save: either(["cold", "poison"].includes(type) ? "con" : "dex", "dex"),
    dc: dcFrom("con"),
    damage: either(`(1 + ${steps(6, 11, 16)})d6 ${type}`, `(@cantrip)d10 ${type}`),
    half: true,
  });
  const breaths = either(ONCE_A_REST, { uses: "@prof" });
  const lore = (text: string): object => ({
    text,
    offer: "before-roll",
    when: { skill: "History", proficient: false },
    bonus: "2 * @prof",
  });
  const giant = (rule: object): object | undefined => either(NONE, { uses: "@prof", ...rule });
  return {
    "Dwarven Resilience": { ...against(either("poison, poisoned", "poisoned")), also: [{ resists: "poison" }] },
    Stonecunning: either(lore("On stonework. If you are proficient, add the bonus once more instead."), {
      text: "Tremorsense on stone.",
      uses: "@prof",
    }),
    "Fey Ancestry": against("charmed"),
    Lucky: either({ reroll: { faces: [1], lock: true, once: true } }, NONE),
    Brave: against("frightened"),
    "Breath Weapon": { ...breaths, act: {}, choices: eachOf(ELEMENTS, breath) },
    ...eachOf(
      ELEMENTS,
      (type) => ({ ...breaths, act: breath(type) }),
      (type) => `Breath Weapon: ${type}`,
    ),
    ...eachOf(
      `${ELEMENTS}, necrotic`,
      (type) => ({ resists: type }),
      (type) => `Damage Resistance: ${type}`,
    ),
    "Gnomish Cunning": either(NONE, { when: { kind: "save", ability: "int, wis, cha" }, advantage: true }),
    "Artificer's Lore": either(
      lore("On magic items and devices. If you are proficient, add the bonus once more instead."),
      NONE,
    ),
    "Relentless Endurance": { uses: 1, offer: "dropping", when: { outright: false }, stayAt: 1 },
    "Savage Attacks": either({ when: { ...MELEE, critical: "success" }, damage: "1d(@die)" }, NONE),
    "Hellish Resistance": either({ resists: "fire" }, NONE),
    "Adrenaline Rush": either(NONE, {
      text: "Dash as a bonus action.",
      uses: "@prof",
      refill: "short-rest",
      does: [{ temp: "@prof" }],
    }),
    "Fire's Burn": giant({ offer: "hit", damage: "1d10 fire" }),
    "Frost's Chill": giant({ text: "The target is slowed too.", offer: "hit", damage: "1d6 cold" }),
    "Hill's Tumble": giant({
      text: "If it is Large or smaller.",
      ...afterHit({}),
      does: [{ grant: "prone", to: "other" }],
    }),
    "Stone's Endurance": giant({ offer: "before-damage", reaction: true, reduce: "1d12 + @con" }),
    "Storm's Thunder": giant({ offer: "damaged", reaction: true, does: [{ damage: "1d8 thunder", to: "other" }] }),
    "Large Form": either(NONE, { uses: 1, act: { targets: "self", effect: "enhanced str", rounds: TEN_MINUTES } }),
    "Powerful Build": either(NONE, edge("To escape a grapple.", { kind: "skill", has: "grappled" })),
  };
}

/** The property of a weapon does nothing until its wielder lists it, or Weapon Mastery for all of them. */
function masteries(): Entries {
  const onHit = (property: string, does: object): object => ({
    on: "checked",
    when: { property, outcome: "success" },
    does: [{ to: "other", ...does }],
  });
  const graze = (magical: boolean): object => ({
    on: "checked",
    when: { property: "graze", outcome: "failure", magical },
    does: [{ to: "other", act: { damage: "max(@mod, 0) slashing", magical } }],
  });
  return {
    "Weapon Mastery": {
      text: "For every weapon on the sheet. For only some, list their masteries by name.",
      includes: "Graze, Sap, Topple, Vex",
    },
    Graze: { ...graze(false), also: [graze(true)] },
    Sap: onHit("sap", { grant: "shaken", until: "giver-turn-start" }),
    Vex: onHit("vex", { grant: "vexed", until: "giver-turn-end" }),
    Topple: {
      ...afterHit({ property: "topple" }),
      does: [{ to: "other", act: { save: "con", dc: dcFrom("mod"), effect: "prone" } }],
    },
  };
}

function feats(): Entries {
  return {
    Alert: { when: { skill: "Initiative" }, proficiency: 1 },
    "Savage Attacker": {
      ...ONCE_A_TURN,
      offer: "hit",
      when: { ...WEAPON, unless: { property: "unarmed" } },
      weaponDice: "max(@dice, @dice)",
    },
    "Boon of Combat Prowess": {
      uses: 1,
      refill: "own-turn",
      offer: "after-failure",
      when: { kind: "attack" },
      succeed: true,
    },
    "Boon of Fate": {
      ...ONCE_A_REST,
      text: "It can be taken from an enemy's roll instead.",
      offer: "after-failure",
      affects: "self, ally",
      bonus: "2d4",
    },
  };
}

export function originFeatures(edition: Edition): Entries {
  return {
    ...species(edition),
    Grappler: edge("Against a creature that you are grappling.", { kind: "attack" }),
    ...eitherIn(edition)({}, { ...masteries(), ...feats() }),
  };
}
