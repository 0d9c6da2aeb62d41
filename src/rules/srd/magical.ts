import type { Edition } from "../ruleset.ts";
import { BARDIC_DIE } from "../rulesets/stock.ts";
import type { Groups } from "./parts.ts";
import {
  afterHit,
  byHand,
  ELEMENTS,
  type Entries,
  eachOf,
  edge,
  eitherIn,
  MELEE,
  MINUTE,
  NONE,
  ONCE_A_REST,
  ONCE_A_TURN,
  steps,
  WEAPON,
} from "./parts.ts";

/* Bards, clerics, druids, sorcerers, warlocks and wizards. */

function bard(edition: Edition): Entries {
  const either = eitherIn(edition);
  const own = { class: "bard" };
  const inspiring = (sides: number): object => ({ act: { targets: "other", effect: `bardic-d${sides}` } });
  return {
    "Bardic Inspiration": {
      ...own,
      uses: "@cha",
      ...inspiring(6),
      levels: { 5: { refill: "short-rest", ...inspiring(8) }, 10: inspiring(10), 15: inspiring(12) },
    },
    "Jack of All Trades": {
      when: { kind: "skill", proficient: false, ...either({}, { property: "skill" }) },
      proficiency: 0.5,
    },
    "Song of Rest": either(
      {
        ...own,
        text: "For those who spend hit dice in a short rest.",
        act: { heal: `1d(4 + 2 * ${steps(9, 13, 17)})` },
      },
      NONE,
    ),
    Countercharm: either(
      { act: { effect: "countercharm", until: "giver-turn-end" } },
      {
        offer: "after-failure",
        affects: "self, ally",
        when: { kind: "save", against: "charmed, frightened" },
        reaction: true,
        extraDie: "new",
        text: "The new roll has advantage: the GM rolls its second d20.",
      },
    ),
    "Peerless Skill": {
      ...own,
      includes: "Bardic Inspiration",
      cost: { "Bardic Inspiration": 1 },
      ...either(
        { offer: "after-roll", when: { kind: "skill" } },
        { offer: "after-failure", when: { kind: "skill, attack" } },
      ),
      bonus: BARDIC_DIE,
    },
  };
}

function priests(edition: Edition): Entries {
  const either = eitherIn(edition);
  const channel = { includes: "Channel Divinity", cost: { "Channel Divinity": 1 } };
  const clerics = { uses: `${either(0, 1)} + ${steps(6, 18)}` };
  const strike = (owner: string, better: number, type: string): object => ({
    class: owner,
    ...ONCE_A_TURN,
    offer: "hit",
    when: WEAPON,
    damage: `${steps(better)}d8 ${type}`,
  });
  const spark = `${steps(7, 13, 18)}d8 + @wis`;
  const turning = {
    save: "wis",
    magical: true,
    effect: either("turned", "frightened, incapacitated"),
    rounds: MINUTE,
    until: either("damaged", "damaged, giver-falls"),
  };
  const learned = (skill: string): object => ({ when: { skill: ["Arcana", skill] }, bonus: "max(@wis, 1)" });
  const land = `(1 + ${steps(10, 14)})d6`;
  return {
    "Channel Divinity": {
      class: "cleric",
      text: "A use for anything that is not listed by itself.",
      ...clerics,
      ...either({ refill: "short-rest" }, { shortRest: 1 }),
      ifHas: { paladin: { uses: either(1, `1 + ${steps(11)}`) }, cleric: clerics },
    },
    "Turn Undead": {
      ...channel,
      text: either("For undead.", "For undead. It also ends if you are incapacitated."),
      act: turning,
      ifHas: either(NONE, { "Sear Undead": { act: { ...turning, damage: "(max(@wis, 1))d8 radiant" } } }),
    },
    "Divine Spark": either(NONE, {
      class: "cleric",
      ...channel,
      act: { targets: "other", magical: true },
      choices: {
        heal: { heal: spark },
        ...eachOf("radiant, necrotic", (type) => ({ save: "con", damage: `${spark} ${type}`, half: true })),
      },
    }),
    "Preserve Life": {
      ...channel,
      text: "Share out five hit points for each cleric level. Nobody goes past half their maximum. The GM heals them.",
    },
    "Disciple of Life": { when: { property: "levelled" }, healing: "2 + @slot" },
    "Supreme Healing": { when: { spell: true }, healingDice: "@count * @die" },
    "Divine Strike": strike("cleric", 14, "radiant"),
    "Blessed Strikes": either(NONE, {
      ...strike("cleric", 14, "radiant"),
      text: "If you chose Potent Spellcasting, list that instead.",
    }),
    "Potent Spellcasting": either(NONE, { when: { property: "cantrip" }, power: "@wis" }),
    Thaumaturge: either(NONE, learned("Religion")),
    Magician: either(NONE, learned("Nature")),
    "Wild Shape": {
      text: "The beast's numbers are a sheet of their own.",
      ...either(
        { uses: 2, refill: "short-rest" },
        { class: "druid", uses: `1 + ${steps(6, 17)}`, shortRest: 1, does: [{ temp: "@level" }] },
      ),
    },
    "Land's Aid": either(NONE, {
      class: "druid",
      text: "One creature in the area also heals by as many dice.",
      includes: "Wild Shape",
      cost: { "Wild Shape": 1 },
      act: { save: "con", magical: true, damage: `${land} necrotic`, half: true },
    }),
    "Land's Stride": either(
      edge("Against magical plants that hinder movement.", { kind: "save", magical: true, against: "restrained" }),
      NONE,
    ),
    "Primal Strike": either(NONE, {
      ...strike("druid", 15, "thunder"),
      text: "It can be cold, fire or lightning instead.",
    }),
    "Nature's Ward": either(
      { text: "Elementals and fey cannot charm or frighten you.", immune: "poison, poisoned" },
      { text: "List your land's resistance on the sheet.", immune: "poisoned" },
    ),
  };
}

function sorcerer(edition: Edition): Entries {
  const either = eitherIn(edition);
  const spend = (points: number | "any"): object => ({ includes: "Font of Magic", cost: { "Font of Magic": points } });
  const metamagic = (points: number, text: string): object => ({ ...spend(points), text });
  const affinity = (type: string): object => ({
    when: { spell: true, property: type },
    power: "@cha",
    also: either(NONE, [{ resists: type }]),
  });
  return {
    "Font of Magic": {
      class: "sorcerer",
      text: "A sorcery point for anything that is not listed by itself.",
      uses: "@level",
    },
    "Innate Sorcery": either(NONE, {
      text: "Your spell save DC is 1 higher too: the GM gives that DC.",
      uses: 2,
      grants: "innate sorcery",
    }),
    "Careful Spell": metamagic(
      1,
      "Those whom you spare succeed on the save: the GM overrules theirs, or leaves them out.",
    ),
    "Distant Spell": metamagic(1, "The spell reaches twice as far."),
    "Empowered Spell": metamagic(1, "Roll some damage dice again: the GM deals the difference."),
    "Extended Spell": metamagic(1, "The spell lasts twice as long."),
    "Heightened Spell": {
      ...spend(either(3, 2)),
      text: "For the first target of your spell.",
      offer: "before-roll",
      affects: "enemy",
      when: { kind: "save", spell: true },
      disadvantage: true,
    },
    "Quickened Spell": metamagic(2, "Cast it as a bonus action."),
    "Seeking Spell": either(NONE, {
      ...spend(1),
      offer: "after-failure",
      when: { kind: "attack", spell: true },
      extraDie: "new",
    }),
    "Subtle Spell": metamagic(1, "Cast it with no word or gesture."),
    "Transmuted Spell": either(NONE, metamagic(1, "The spell deals another type of elemental damage.")),
    "Twinned Spell": {
      ...spend(either("any", 1)),
      text: either("Spend a point for each of the spell's levels, and then cast it.", "Then cast the spell."),
      act: { targets: "self", effect: "twinned" },
    },
    "Elemental Affinity": byHand('Name its type, as in "Elemental Affinity: fire", to have it counted.'),
    ...eachOf(ELEMENTS, affinity, (type) => `Elemental Affinity: ${type}`),
    "Draconic Presence": either(
      {
        ...spend(5),
        concentration: true,
        sustained: true,
        act: { save: "wis", rounds: MINUTE },
        choices: { fear: { effect: "frightened" }, awe: { effect: "charmed" } },
      },
      NONE,
    ),
  };
}

function warlock(edition: Edition): Entries {
  const either = eitherIn(edition);
  const blade = { ...MELEE, unless: { property: "unarmed" } };
  const hurl = {
    magical: true,
    ...either(
      { damage: "10d10 psychic" },
      { save: "cha", damage: "8d10 psychic", effect: "incapacitated", until: "giver-turn-end" },
    ),
  };
  return {
    "Agonizing Blast": { when: { weapon: "Eldritch Blast" }, damage: "@cha" },
    "Eldritch Mind": either(NONE, { when: { skill: "Concentration" }, advantage: true }),
    "Eldritch Smite": either(NONE, {
      ...ONCE_A_TURN,
      text: "It can knock the target prone too.",
      offer: "hit",
      when: blade,
      cost: { slot: 1 },
      damage: "(1 + @slot)d8 force",
    }),
    "Fiendish Vigor": { act: { targets: "self", temp: either("1d4 + 4", "12") } },
    "Pact of the Blade": {
      text: "Every melee weapon on the sheet counts as the pact weapon.",
      when: blade,
      ...either({ magical: true }, { ability: "str, dex, cha" }),
    },
    "Thirsting Blade": {
      act: { attacks: ["any weapon"], times: 2 },
      ifHas: either(NONE, { "Devouring Blade": { act: { attacks: ["any weapon"], times: 3 } } }),
    },
    Lifedrinker: either(
      { when: blade, damage: "max(@cha, 1) necrotic" },
      {
        ...ONCE_A_TURN,
        text: "You can spend a hit die to heal too.",
        offer: "hit",
        when: blade,
        damage: "1d6 necrotic",
      },
    ),
    "Dark One's Blessing": {
      class: "warlock",
      on: "dropped",
      affects: "enemy",
      when: { dealt: true },
      does: [{ temp: "max(@cha + @level, 1)" }],
    },
    "Dark One's Own Luck": {
      ...either(ONCE_A_REST, { uses: "@cha" }),
      offer: "after-roll",
      when: { kind: "skill, save" },
      bonus: "1d10",
    },
    "Hurl Through Hell": {
      text: "A fiend takes no damage.",
      uses: 1,
      ...afterHit({}),
      does: [{ to: "other", act: hurl }],
    },
  };
}

function wizard(edition: Edition): Entries {
  const either = eitherIn(edition);
  return {
    "Potent Cantrip": { when: { property: "cantrip", ...either({ kind: "save" }, {}) }, halfAnyway: true },
    "Empowered Evocation": { when: { property: "evocation" }, power: "@int" },
  };
}

export const MAGICAL: Groups = { bard, "cleric, druid": priests, sorcerer, warlock, wizard };
