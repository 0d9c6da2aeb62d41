import { ABILITIES } from "../abilities.ts";
import type { Edition } from "../ruleset.ts";
import { forOneCheck } from "../rulesets/stock.ts";
import {
  ALL_BUT_FORCE,
  against,
  type Entries,
  eachOf,
  eitherIn,
  MELEE,
  MINUTE,
  NONE,
  ONCE_A_TURN,
  PHYSICAL_TYPES,
  RAGE_DAMAGE,
  TEN_MINUTES,
  WEAPON,
} from "./parts.ts";

/* What the SRDs' features and spells give, beside the conditions that every ruleset has. */

const ABILITY_LIST = ABILITIES.join(", ");
const onAttackers = (changes: object, when?: object): object => ({ affects: "attacker", when, ...changes });
const byGiver = (damage: string, when: object = {}): object => onAttackers({ damage }, { giver: true, ...when });
const strength = { kind: "skill, save", ability: "str" };

function ofFeatures(edition: Edition): Entries {
  const either = eitherIn(edition);
  const byStrength = { ...either(MELEE, WEAPON), ability: "str" };
  return {
    rage: {
      class: "barbarian",
      when: strength,
      advantage: true,
      also: [{ resists: PHYSICAL_TYPES }, { when: byStrength, damage: RAGE_DAMAGE }],
      rounds: either(MINUTE, TEN_MINUTES),
      until: either("unconscious", "incapacitated"),
      ifHas: { "Persistent Rage": { until: "unconscious" } },
    },
    reckless: { when: byStrength, advantage: true, also: [onAttackers({ advantage: true })], until: "turn-start" },
    frenzy: either(
      {
        rounds: MINUTE,
        until: "unconscious",
        exhaustion: 1,
        also: [{ on: "turn-end", when: { unless: { has: "rage" } }, does: [{ end: "frenzy" }] }],
      },
      NONE,
    ),
    cauterised: { text: "Does not regenerate.", until: "turn-end" },
    untouchable: { resists: ALL_BUT_FORCE },
    "sacred weapon": { when: either(WEAPON, MELEE), bonus: "max(@cha, 1)", magical: either(true, NONE) },
    turned: { text: "Flees.", noReactions: true },
    twinned: { moreTargets: 1, until: "short-rest" },
    countercharm: either(against("charmed, frightened"), NONE),
    "innate sorcery": either(NONE, { when: { kind: "attack", spell: true }, advantage: true, rounds: MINUTE }),
    shaken: forOneCheck("shaken", { kind: ["attack"] }, { disadvantage: true }),
    exposed: forOneCheck("exposed", { kind: ["attack"] }, { affects: ["attacker"], advantage: true }),
    vexed: forOneCheck("vexed", { kind: ["attack"], giver: true }, { affects: ["attacker"], advantage: true }),
  };
}

function ofSpells(edition: Edition): Entries {
  const either = eitherIn(edition);
  const later = (name: string, damage: string): object => ({
    on: "turn-end",
    does: [{ act: { damage, magical: true } }, { end: name }],
    until: "turn-end",
  });
  const tormented = (name: string, on: string, save: string, damage: string): object => ({
    on,
    does: [{ act: { save, dc: "@dc", magical: true, damage, otherwise: [{ end: name }] } }],
  });
  const hindered = { when: { kind: "attack, skill" }, disadvantage: true };
  const plus = either("1 + min(floor(@slot / 4), 1) + min(floor(@slot / 6), 1)", "1 + floor(min(@slot, 6) / 3)");
  const fireShield = (resists: string, type: string): object => ({
    resists,
    also: [
      {
        on: "checked",
        affects: "attacker",
        when: { ranged: false, outcome: "success" },
        does: [{ to: "other", act: { damage: `2d8 ${type}`, magical: true } }],
      },
    ],
  });
  return {
    resistance: either(forOneCheck("resistance", { kind: ["save"] }, { bonus: "1d4" }), {
      ...ONCE_A_TURN,
      text: "Against the type of damage that was chosen.",
      offer: "before-damage",
      reduce: "1d4",
    }),
    shillelagh: {
      when: { weapon: "club, quarterstaff" },
      ability: "str, spell",
      weaponDice: "1d8",
      ...either(
        { magical: true },
        { levels: { 5: { weaponDice: "1d10" }, 11: { weaponDice: "1d12" }, 17: { weaponDice: "2d6" } } },
      ),
    },
    "true strike": either(forOneCheck("true strike", { kind: ["attack"] }, { advantage: true }), {
      ...forOneCheck(
        "true strike",
        { kind: ["attack"], spell: false },
        { ability: ["spell"], damage: "(@cantrip - 1)d6 radiant" },
      ),
    }),
    thaumaturgy: either(NONE, { when: { skill: "Intimidation" }, advantage: true }),
    "divine favor": { when: WEAPON, damage: "1d4 radiant" },
    outlined: { ...onAttackers({ advantage: true }), also: [{ immune: "invisible" }] },
    heroism: { immune: "frightened", also: [{ on: "turn-start", does: [{ temp: "@spell" }] }] },
    "hunter's mark": byGiver(either("1d6", "1d6 force"), either({ spell: false }, {})),
    hex: either(NONE, byGiver("1d6 necrotic")),
    "mage armor": onAttackers({ leastAc: "13 + @dex" }),
    warded: {
      text: "Against a creature of the kinds that the spell names.",
      offer: "before-roll",
      affects: "attacker",
      disadvantage: true,
    },
    "shield of faith": onAttackers({ dc: 2 }),
    ensnared: either(NONE, { on: "turn-start", does: [{ act: { damage: "(@slot)d6 piercing", magical: true } }] }),
    seared: either(NONE, {
      on: "turn-start",
      does: [
        {
          act: {
            damage: "(@slot)d6 fire",
            magical: true,
            rider: { save: "con", dc: "@dc", otherwise: [{ end: "seared" }] },
          },
        },
      ],
    }),
    drowsy: either(NONE, {
      incapacitated: true,
      on: "turn-end",
      does: [
        { end: "drowsy" },
        { act: { save: "wis", dc: "@dc", magical: true, effect: "unconscious", rounds: MINUTE, until: "damaged" } },
      ],
    }),
    "turning to stone": {
      includes: "restrained",
      on: "turn-end",
      does: [{ end: "turning to stone" }, { act: { save: "con", dc: "@dc", magical: true, effect: "petrified" } }],
    },
    "acid arrow": later("acid arrow", "(@slot)d4 acid"),
    aid: { moreHp: "5 * max(@slot - 1, 1)" },
    "natural weapons": {
      when: { property: "unarmed" },
      weaponDice: "1d6",
      ...either({ bonus: 1, damage: "1", magical: true }, { ability: "spell" }),
    },
    barkskin: onAttackers({ leastAc: either("16", "17") }),
    blur: onAttackers({ disadvantage: true }),
    "branding smite": either(
      forOneCheck("branding smite", { kind: ["attack"], spell: false }, { damage: "(@slot)d6 radiant" }, "success"),
      NONE,
    ),
    ...eachOf(
      ABILITY_LIST,
      (ability) => ({ when: { kind: "skill", ability }, advantage: true }),
      (ability) => `enhanced ${ability}`,
    ),
    unseen: {
      includes: "invisible",
      text: "Casting a spell ends it too.",
      on: "checked",
      when: { kind: "attack" },
      does: [{ end: "unseen" }],
    },
    enlarged: { when: strength, advantage: true, also: [{ when: WEAPON, damage: "1d4" }] },
    reduced: { when: strength, disadvantage: true, also: [{ when: WEAPON, damage: "-1d4" }] },
    enthralled: { when: { skill: "Perception" }, ...either({ disadvantage: true }, { bonus: -10 }) },
    hindered,
    "magic weapon": { when: { ...WEAPON, unless: { property: "unarmed" } }, bonus: plus, damage: plus, magical: true },
    "pass without trace": { when: { skill: "Stealth" }, bonus: 10 },
    "protection from poison": { ...against("poisoned"), also: [{ resists: "poison" }] },
    enfeebled: either(
      { text: "Weapon attacks with Strength deal half damage: the GM halves it." },
      { when: { ability: "str" }, disadvantage: true, also: [{ when: { kind: "attack" }, damage: "-1d8" }] },
    ),
    silenced: { immune: "thunder", includes: "deafened" },
    "warding bond": {
      when: { kind: "save" },
      bonus: 1,
      also: [onAttackers({ dc: 1 }), { resists: "all" }, { on: "damaged", does: [{ to: "giver", damage: "@damage" }] }],
    },
    "beacon of hope": {
      text: "Healing gives the most that it can: the GM adds the rest.",
      when: [{ kind: "save", ability: "wis" }, { skill: "death save" }],
      advantage: true,
    },
    ...eachOf(
      ABILITY_LIST,
      (ability) => ({ when: { kind: "skill, save", ability }, disadvantage: true }),
      (ability) => `cursed ${ability}`,
    ),
    "cursed aim": { when: { kind: "attack", giver: true }, disadvantage: true },
    "cursed flesh": byGiver("1d8 necrotic"),
    gaseous: {
      when: { kind: "save", ability: "str, dex, con" },
      advantage: true,
      also: [either({ resists: "nonmagical" }, { resists: PHYSICAL_TYPES, immune: "prone" })],
    },
    haste: { when: { kind: "save", ability: "dex" }, advantage: true, also: [onAttackers({ dc: 2 })] },
    ...eachOf(
      "acid, cold, fire, lightning, thunder, necrotic",
      (type) => ({ resists: type }),
      (type) => `${type} ward`,
    ),
    slowed: {
      text: "Half speed, and one attack a turn.",
      noReactions: true,
      when: { kind: "save", ability: "dex" },
      bonus: -2,
      also: [onAttackers({ dc: -2 })],
    },
    shocked: either({ noReactions: true }, NONE),
    confused: { text: "Rolls a d10 each turn for what it does.", noReactions: true },
    ...either(
      {},
      eachOf(
        "acid, cold, fire, lightning",
        (type) => ({ when: { kind: "attack" }, damage: `(max(@slot - 2, 2))d8 ${type}` }),
        (type) => `${type} elementals`,
      ),
    ),
    "death ward": { automatic: "dropping", stayAt: 1, uses: 1 },
    "warm shield": fireShield("cold", "fire"),
    "chill shield": fireShield("fire", "cold"),
    "freedom of movement": {
      text: "Only magic is kept from paralysing or restraining them: the GM ends this for anything else.",
      immune: "paralyzed, restrained",
    },
    "phantasmal killer": {
      ...tormented("phantasmal killer", "turn-end", "wis", "(max(@slot, 4))d10 psychic"),
      ...either({ includes: "frightened" }, { includes: "hindered" }),
    },
    stoneskin: { resists: either("nonmagical bludgeoning, nonmagical piercing, nonmagical slashing", PHYSICAL_TYPES) },
    "vitriolic sphere": either(NONE, later("vitriolic sphere", "5d4 acid")),
    "back from the dead": { text: "The penalty is 1 less after each long rest: the GM adds that.", bonus: -4 },
  };
}

export function srdEffects(edition: Edition): Entries {
  return { ...ofFeatures(edition), ...ofSpells(edition) };
}
