import type { Edition } from "../ruleset.ts";
import type { Groups } from "./parts.ts";
import {
  afterHit,
  against,
  byHand,
  dcFrom,
  type Entries,
  edge,
  eitherIn,
  HOUR,
  MELEE,
  MINUTE,
  NONE,
  ONCE_A_REST,
  ONCE_A_TURN,
  PHYSICAL_TYPES,
  RAGE_DAMAGE,
  SMITE,
  steps,
  TEN_MINUTES,
  WEAPON,
} from "./parts.ts";

/* Barbarians, fighters, monks, paladins, rangers and rogues. */

/** Strength serves where it is the better. */
function primal(skill: string, usual: string): object {
  return { when: { has: "rage", skill }, ability: ["str", usual] };
}

function barbarian(edition: Edition): Entries {
  const either = eitherIn(edition);
  const byStrength = either({ ...MELEE, ability: "str" }, { ...WEAPON, ability: "str" });
  const own = { class: "barbarian" };
  return {
    Rage: {
      ...own,
      text: either(
        "Cast no spell while it lasts. It ends early after a turn with no attack made and no damage taken.",
        "Cast no spell while it lasts. Keep it up each turn by attacking, forcing a save or taking a bonus action.",
      ),
      uses: `1 + ${steps(3, 6, 12, 17)}`,
      ...either({ levels: { 20: { uses: 100 } } }, { shortRest: 1 }),
      grants: "rage",
      does: [{ end: "concentration" }],
    },
    "Reckless Attack": {
      ...edge("Attackers have advantage too, until your next turn.", { ...byStrength, unless: { has: "reckless" } }),
      grants: "reckless",
    },
    "Danger Sense": {
      when: {
        kind: "save",
        ability: "dex",
        unless: { has: either("blinded, deafened, incapacitated", "incapacitated") },
      },
      advantage: true,
    },
    Frenzy: either(
      {
        text: "While this rage lasts, attack as a bonus action. The exhaustion comes when it ends.",
        when: { has: "rage" },
        grants: "frenzy",
      },
      {
        ...own,
        ...ONCE_A_TURN,
        text: "The attack is a reckless one.",
        grants: "reckless",
        offer: "hit",
        when: { ...byStrength, has: "rage", ownTurn: true },
        damage: `(${RAGE_DAMAGE})d6`,
      },
    ),
    "Primal Knowledge": either(NONE, {
      ...primal("Acrobatics, Stealth", "dex"),
      also: [primal("Perception, Survival", "wis"), primal("Intimidation", "cha")],
    }),
    "Mindless Rage": { when: { has: "rage" }, immune: "charmed, frightened" },
    "Feral Instinct": { when: { skill: "Initiative" }, advantage: true },
    "Brutal Critical": either(
      { ...own, when: { ...MELEE, critical: "success" }, damage: `${steps(13, 17)}d(@die)` },
      NONE,
    ),
    "Brutal Strike": either(NONE, {
      ...own,
      ...ONCE_A_TURN,
      text: "Give up advantage on a reckless attack. The target is also pushed or slowed.",
      offer: "before-roll",
      when: byStrength,
      noAdvantage: true,
      damage: `${steps(17)}d10`,
    }),
    "Intimidating Presence": either(
      { act: { save: "wis", dc: dcFrom("cha"), targets: 1, effect: "frightened", until: "giver-turn-end" } },
      { uses: 1, act: { save: "wis", dc: dcFrom("str"), effect: "frightened", rounds: MINUTE, repeat: "turn-end" } },
    ),
    "Relentless Rage": {
      ...either({}, own),
      uses: 10,
      refill: "short-rest",
      automatic: "dropped",
      when: { has: "rage" },
      does: [{ act: { save: "con", dc: "10 + 5 * @used", otherwise: [{ stayUp: either(1, "2 * @level") }] } }],
    },
    "Indomitable Might": { when: { kind: either("skill", "skill, save"), ability: "str" }, least: "@str.score" },
  };
}

function fighter(edition: Edition): Entries {
  const either = eitherIn(edition);
  const own = { class: "fighter" };
  const extraAttack = (times: number | string): object => ({ act: { attacks: ["any weapon"], times } });
  return {
    Archery: { when: { ...WEAPON, ranged: true }, bonus: 2 },
    Dueling: either(
      {
        text: "With one weapon, in one hand.",
        when: { ...MELEE, unless: { property: "two-handed, unarmed" } },
        damage: "2",
      },
      NONE,
    ),
    "Great Weapon Fighting": {
      text: "A versatile weapon is taken to be in both hands.",
      when: { ...MELEE, property: "two-handed, versatile" },
      weaponDice: `(@count)d(@die)${either("r<3", "min3")}`,
    },
    Protection: either(
      {
        text: "With a shield, hinder an attack on someone beside you.",
        offer: "before-roll",
        affects: "enemy",
        when: { kind: "attack" },
        reaction: true,
        disadvantage: true,
      },
      NONE,
    ),
    "Second Wind": {
      ...own,
      ...either(ONCE_A_REST, { uses: `1 + ${steps(4, 10)}`, shortRest: 1 }),
      act: { targets: "self", heal: "1d10 + @level" },
    },
    "Action Surge": { ...own, text: "Take one more action.", uses: steps(17), refill: "short-rest" },
    "Tactical Mind": either(NONE, {
      text: "Add 1d10 to a failed check. If it fails even so, the GM gives the use back.",
      includes: "Second Wind",
      cost: { "Second Wind": 1 },
      offer: "after-failure",
      when: { kind: "skill" },
      bonus: "1d10",
    }),
    "Extra Attack": { ...own, ...extraAttack(2), ifHas: { fighter: extraAttack(`1 + ${steps(11, 20)}`) } },
    "Remarkable Athlete": either(
      { when: { kind: "skill", ability: "str, dex, con", proficient: false }, bonus: "ceil(@prof / 2)" },
      { when: { skill: "Athletics, Initiative" }, advantage: true },
    ),
    Indomitable: {
      ...own,
      uses: steps(13, 17),
      offer: "after-failure",
      when: { kind: "save" },
      extraDie: "new",
      ...either({}, { bonus: "@level" }),
    },
    "Studied Attacks": either(NONE, edge("Against a creature that you last missed.", { kind: "attack" })),
    "Heroic Warrior": either(NONE, { on: "turn-start", does: [{ gain: "inspiration" }] }),
    "Superior Critical": { when: WEAPON, criticalFrom: 18 },
    Survivor: {
      on: "turn-start",
      when: { bloodied: true, unless: { has: "unconscious" } },
      does: [{ heal: "5 + @con" }],
      also: either(NONE, [
        { when: { skill: "death save" }, advantage: true },
        { on: "checked", when: { skill: "death save", roll: [18, 19] }, does: [{ revive: 1 }] },
      ]),
    },
  };
}

function monk(edition: Edition): Entries {
  const either = eitherIn(edition);
  const own = { class: "monk" };
  const pool = either("Ki", "Monk's Focus");
  const spend = (points: number): object => ({ includes: pool, cost: { [pool]: points } });
  const sides = `${either(2, 4)} + 2 * ${steps(5, 11, 17)}`;
  const monkWeapons = [
    { ...MELEE, property: "unarmed, simple", ...either({ unless: { property: "two-handed, heavy" } }, {}) },
    { ...MELEE, ...either({ weapon: "shortsword" }, { property: "light" }) },
  ];
  const deflect = {
    ...own,
    text: "If that leaves nothing, a point sends it back: the GM deals that.",
    offer: "before-damage",
    reaction: true,
    reduce: "1d10 + @dex + @level",
  };
  const secondTry = {
    ...spend(1),
    text: "List every save as proficient.",
    offer: "after-failure",
    when: { kind: "save" },
    extraDie: "new",
  };
  const stun = { save: "con", dc: dcFrom("wis"), effect: "stunned" };
  return {
    "Martial Arts": { ...own, when: monkWeapons, ability: "str, dex", weaponDice: `1d(max(@die, ${sides}))` },
    [pool]: {
      ...own,
      text: "A point for anything that is not listed by itself.",
      uses: "@level",
      refill: "short-rest",
    },
    "Flurry of Blows": { ...spend(1), act: { attacks: ["unarmed strike"], times: either(2, `1 + ${steps(10)}`) } },
    "Patient Defense": { ...spend(1), act: { targets: "self", effect: "dodging" } },
    "Step of the Wind": { ...spend(1), text: "Dash or disengage, and jump twice as far." },
    "Uncanny Metabolism": either(NONE, {
      ...own,
      includes: pool,
      uses: 1,
      offer: "checked",
      when: { skill: "Initiative" },
      does: [{ gain: { [pool]: 20 } }, { heal: `@level + 1d(${sides})` }],
    }),
    "Deflect Missiles": either({ ...deflect, when: { ...WEAPON, ranged: true } }, NONE),
    "Deflect Attacks": either(NONE, {
      ...deflect,
      when: { kind: "attack", damageType: PHYSICAL_TYPES },
      ifHas: { "Deflect Energy": { when: { kind: "attack" } } },
    }),
    "Open Hand Technique": {
      text: "After a hit with Flurry of Blows.",
      act: { save: "dex", dc: dcFrom("wis"), targets: 1 },
      choices: { topple: { effect: "prone" }, push: { save: "str" } },
    },
    "Slow Fall": {
      ...own,
      text: "Against damage from a fall.",
      offer: "before-damage",
      when: { unless: { kind: "attack, save" } },
      reaction: true,
      reduce: "5 * @level",
    },
    "Stunning Strike": {
      ...spend(1),
      ...either({}, ONCE_A_TURN),
      ...afterHit(MELEE),
      does: [
        {
          to: "other",
          act: {
            ...stun,
            ...either(
              { until: "giver-turn-end" },
              { until: "giver-turn-start", otherwise: [{ grant: "exposed", until: "giver-turn-start" }] },
            ),
          },
        },
      ],
    },
    "Ki-Empowered Strikes": either({ when: { property: "unarmed" }, magical: true }, NONE),
    "Wholeness of Body": {
      ...own,
      uses: either(1, "@wis"),
      act: { targets: "self", heal: either("3 * @level", `max(1d(${sides}) + @wis, 1)`) },
    },
    "Purity of Body": either({ immune: "poison, poisoned" }, NONE),
    "Diamond Soul": either(secondTry, NONE),
    "Disciplined Survivor": either(NONE, secondTry),
    "Quivering Palm": either(
      {
        ...spend(3),
        text: "A failure leaves the target at 0 hit points.",
        act: {
          save: "con",
          dc: dcFrom("wis"),
          targets: 1,
          does: [{ damage: "1000" }],
          otherwise: [{ damage: "10d10 necrotic" }],
        },
      },
      { ...spend(4), act: { save: "con", dc: dcFrom("wis"), targets: 1, damage: "10d12 force", half: true } },
    ),
    "Empty Body": either(
      { ...spend(4), act: { targets: "self", effect: "untouchable, invisible", rounds: MINUTE } },
      NONE,
    ),
    "Superior Defense": either(NONE, {
      ...spend(3),
      act: { targets: "self", effect: "untouchable", rounds: MINUTE, until: "incapacitated" },
    }),
  };
}

function paladin(edition: Edition): Entries {
  const either = eitherIn(edition);
  const channel = { includes: "Channel Divinity", cost: { "Channel Divinity": 1 } };
  const awake = either({}, { unless: { has: "incapacitated" } });
  const smite = (dice: string): object => ({
    ...SMITE,
    cost: { slot: 1 },
    level: either(NONE, 1),
    damage: `(${dice})d8 radiant`,
  });
  const radiant = { when: { ...MELEE, ...either({ unless: { property: "unarmed" } }, {}) }, damage: "1d8 radiant" };
  return {
    "Lay on Hands": {
      class: "paladin",
      uses: "5 * @level",
      text: either(
        "Five points cure a poison or a disease instead, which the GM then ends.",
        "Five points end Poisoned instead, which the GM then takes off.",
      ),
      cost: { "Lay on Hands": "any" },
      act: { targets: 1, heal: "@amount" },
    },
    "Divine Smite": smite(either("min(1 + @slot, 5)", "1 + @slot")),
    "Divine Smite (fiend or undead)": {
      text: "In place of Divine Smite.",
      ...smite(either("min(2 + @slot, 6)", "2 + @slot")),
    },
    "Paladin's Smite": either(NONE, {
      text: "Divine Smite with no slot.",
      uses: 1,
      ...SMITE,
      damage: "2d8 radiant",
    }),
    "Sacred Weapon": {
      ...channel,
      act: { targets: "self", effect: "sacred weapon", rounds: either(MINUTE, TEN_MINUTES) },
    },
    "Turn the Unholy": either(
      {
        ...channel,
        text: "For fiends and undead.",
        act: { save: "wis", magical: true, effect: "turned", rounds: MINUTE, until: "damaged" },
      },
      NONE,
    ),
    "Abjure Foes": either(NONE, {
      ...channel,
      act: {
        save: "wis",
        magical: true,
        targets: "max(@cha, 1)",
        effect: "frightened",
        rounds: MINUTE,
        until: "damaged",
      },
    }),
    "Aura of Protection": { aura: true, when: { kind: "save", ...awake }, bonus: "max(@cha, 1)" },
    "Aura of Devotion": { aura: true, when: awake, immune: "charmed" },
    "Aura of Courage": { aura: true, when: awake, immune: "frightened" },
    "Improved Divine Smite": either(radiant, NONE),
    "Radiant Strikes": either(NONE, radiant),
    "Holy Nimbus": {
      text: "For each enemy that starts a turn in the light.",
      act: { magical: true, damage: either("10 radiant", "@cha + @prof radiant") },
    },
  };
}

function ranger(edition: Edition): Entries {
  const either = eitherIn(edition);
  const colossus = {
    ...ONCE_A_TURN,
    text: "If the target is already wounded.",
    offer: "hit",
    when: WEAPON,
    damage: "1d8",
  };
  const sweep = { act: { attacks: ["any weapon"], targets: 50 } };
  return {
    "Favored Enemy": either(
      edge("To track a favoured enemy, or recall lore of one.", [
        { skill: "Survival" },
        { kind: "skill", ability: "int" },
      ]),
      {
        class: "ranger",
        text: "Hunter's Mark with no slot.",
        uses: `1 + ${steps(5, 9, 13, 17)}`,
        concentration: true,
        sustained: true,
        act: { targets: 1, effect: "hunter's mark", rounds: HOUR },
      },
    ),
    "Natural Explorer": either(
      {
        text: "In your favoured terrain.",
        offer: "before-roll",
        when: { kind: "skill", ability: "int, wis", proficient: true },
        bonus: "@prof",
      },
      NONE,
    ),
    "Colossus Slayer": colossus,
    "Hunter's Prey": colossus,
    "Escape the Horde": {
      text: "Against an opportunity attack.",
      offer: "before-roll",
      affects: "attacker",
      disadvantage: true,
    },
    "Multiattack Defense": {
      text: "Against a creature that has already hit you this turn.",
      offer: "before-roll",
      affects: "attacker",
      ...either({ dc: 4 }, { disadvantage: true }),
    },
    "Steel Will": either(against("frightened"), NONE),
    "Hide in Plain Sight": either(
      { text: "While camouflaged and still.", offer: "before-roll", when: { skill: "Stealth" }, bonus: 10 },
      NONE,
    ),
    Volley: either(sweep, NONE),
    "Whirlwind Attack": either(sweep, NONE),
    Tireless: either(NONE, { uses: "@wis", act: { targets: "self", temp: "max(1d8 + @wis, 1)" } }),
    "Nature's Veil": either(NONE, { uses: "@wis", act: { targets: "self", effect: "invisible", until: "turn-end" } }),
    "Superior Hunter's Defense": either(byHand("List Evasion or Uncanny Dodge, if you chose one."), {
      offer: "before-damage",
      reaction: true,
      resists: "all",
    }),
    "Precise Hunter": either(NONE, edge("Against the creature that you have marked.", { kind: "attack" })),
    "Foe Slayer": either(
      {
        ...ONCE_A_TURN,
        text: "Against a favoured enemy. It can go on the damage instead.",
        offer: "after-roll",
        when: { kind: "attack" },
        bonus: "@wis",
      },
      byHand("The die of Hunter's Mark is a d10."),
    ),
  };
}

function rogue(edition: Edition): Entries {
  const either = eitherIn(edition);
  const able = either({}, { unless: { has: "incapacitated" } });
  const evading = (outcome: string, share: number): object => ({
    when: { kind: "save", ability: "dex", half: true, outcome, ...able },
    share,
  });
  const unless = { mode: "disadvantage" };
  const strike = {
    text: "Leave its dice out of Sneak Attack's damage.",
    act: { save: "con", dc: dcFrom("dex"), targets: 1 },
  };
  const lingering = { rounds: MINUTE, repeat: "turn-end" };
  return {
    "Sneak Attack": {
      class: "rogue",
      ...ONCE_A_TURN,
      text: "With advantage, or with an ally beside the target.",
      offer: "hit",
      when: [
        { property: "finesse", unless },
        { ...WEAPON, ranged: true, unless },
      ],
      damage: "(ceil(@level / 2))d6",
    },
    "Steady Aim": either(NONE, {
      ...edge("If you do not move this turn.", { kind: "attack" }),
      uses: 1,
      refill: "own-turn",
    }),
    "Cunning Strike": either(NONE, {
      ...strike,
      choices: { poison: { effect: "poisoned", ...lingering }, trip: { save: "dex", effect: "prone" } },
    }),
    "Devious Strikes": either(NONE, {
      ...strike,
      choices: {
        daze: {},
        "knock out": { effect: "unconscious", until: "damaged", ...lingering },
        obscure: { save: "dex", effect: "blinded", until: "turn-end" },
      },
    }),
    "Uncanny Dodge": {
      text: "Halve the damage of an attacker whom you can see.",
      offer: "before-damage",
      when: { kind: "attack", outcome: "success" },
      reaction: true,
      share: 0.5,
    },
    Evasion: { ...evading("success", 0), also: [evading("failure", 0.5)] },
    "Supreme Sneak": either(
      edge("If you move at half speed.", { skill: "Stealth" }),
      byHand("An attack need not end your hiding."),
    ),
    "Reliable Talent": { when: { kind: "skill", proficient: true }, floor: 10 },
    Elusive: { affects: "attacker", when: { unless: { has: "incapacitated" } }, noAdvantage: true },
    "Stroke of Luck": {
      ...ONCE_A_REST,
      offer: "after-failure",
      ...either({ when: { kind: "attack" }, succeed: true, includes: "Stroke of Luck (check)" }, { setRoll: 20 }),
    },
    "Stroke of Luck (check)": either(
      {
        cost: { "Stroke of Luck": 1 },
        includes: "Stroke of Luck",
        offer: "after-failure",
        when: { kind: "skill" },
        setRoll: 20,
      },
      NONE,
    ),
  };
}

export const MARTIAL: Groups = { barbarian, fighter, monk, paladin, ranger, rogue };
