import type { Edition } from "../ruleset.ts";
import { byHand, type Entries, eachOf, eitherIn, HOUR } from "./parts.ts";
import { held } from "./spell-parts.ts";

/* The rest of the SRDs' names. A sheet can list them, and a spell among them still takes its slot and concentration. */

/** By level. A number after a name is how many rounds it can be concentrated on. */
const SPELLS = [
  "Dancing Lights 10, Druidcraft, Light, Mage Hand, Mending, Message, Minor Illusion, Prestidigitation",
  "Alarm, Comprehend Languages, Create or Destroy Water, Detect Evil and Good 100, Detect Magic 100, Detect Poison and Disease 100, Disguise Self, Expeditious Retreat 100, Feather Fall, Find Familiar, Floating Disk, Fog Cloud 600, Identify, Illusory Script, Jump, Longstrider, Purify Food and Drink, Silent Image 100, Speak with Animals, Unseen Servant",
  "Arcane Lock, Arcanist's Magic Aura, Augury, Continual Flame, Darkness 100, Darkvision, Find Steed, Find Traps, Gentle Repose, Knock, Locate Animals or Plants, Locate Object 100, Magic Mouth, Misty Step, Rope Trick, See Invisibility, Spider Climb 600",
  "Animate Dead, Blink, Clairvoyance 100, Create Food and Water, Daylight, Dispel Magic, Fly 100, Major Image 100, Meld into Stone, Nondetection, Phantom Steed, Plant Growth, Remove Curse, Sending, Speak with Dead, Speak with Plants, Tiny Hut, Tongues, Water Breathing, Water Walk",
  "Arcane Eye 600, Dimension Door, Divination, Fabricate, Giant Insect 100, Hallucinatory Terrain, Locate Creature 600, Private Sanctum, Secret Chest, Stone Shape",
  "Animate Objects 10, Antilife Shell 600, Awaken, Commune, Commune with Nature, Creation, Legend Lore, Passwall, Reincarnate, Telepathic Bond, Teleportation Circle, Tree Stride 10, Wall of Force 100",
];

export function textOnlySpells(edition: Edition): Entries {
  const listed = SPELLS.flatMap((names, level) =>
    names.split(", ").map((entry) => {
      const [name = "", rounds] = entry.split(/ (?=\d)/);
      return [name, { level, ...(rounds && held(Number(rounds))) }];
    }),
  );
  const newer = { Elementalism: { level: 0 }, "Summon Dragon": { level: 5, ...held(HOUR) } };
  return { ...Object.fromEntries(listed), ...eitherIn(edition)({}, newer) };
}

/** What these change is already in a sheet's numbers, or in another feature, or is no check and no damage. */
const QUIET = {
  both: "Archdruid, Armor of Shadows, Beast Spells, Cunning Action, Darkvision, Defense, Devil's Sight, Divine Intervention, Divine Sense, Draconic Resilience, Dragon Wings, Druidic, Dwarven Toughness, Eldritch Invocations, Eldritch Spear, Evocation Savant, Fast Hands, Fast Movement, Font of Inspiration, Halfling Nimbleness, Keen Senses, Magical Secrets, Metamagic, Mystic Arcanum, Naturally Stealthy, Pact Magic, Pact of the Chain, Pact of the Tome, Persistent Rage, Primal Champion, Repelling Blast, Second-Story Work, Slippery Mind, Spell Mastery, Spellcasting, Thief's Reflexes, Thieves' Cant, Trance, Unarmored Defense, Unarmored Movement, Use Magic Device",
  "5.1":
    "Blindsense, Cleansing Touch, Divine Health, Dwarven Combat Training, Elf Weapon Training, Infernal Legacy, Menacing, Primeval Awareness, Signature Spell, Skill Versatility, Stillness of Mind, Timeless Body, Tinker, Tongue of the Sun and Moon, Vanish",
  "5.2":
    "Acrobatic Movement, Aura Expansion, Body and Mind, Cloud's Jaunt, Deflect Energy, Deft Explorer, Devouring Blade, Draconic Flight, Elven Lineage, Faithful Steed, Fleet Step, Gnomish Lineage, Heightened Focus, Hunter's Lore, Improved Blessed Strikes, Improved Elemental Fury, Instinctive Pounce, Magic Initiate, Memorize Spell, Nick, Push, Resourceful, Ritual Adept, Roving, Scholar, Sear Undead, Signature Spells, Skilled, Skillful, Slow, Tactical Master, Tactical Shift, Three Extra Attacks, Two Extra Attacks, Versatile, Wild Companion, Wild Resurgence",
};

const LIST_ITS_TYPE = 'Name its type, as in "Damage Resistance: fire", to have it counted.';

/** These do bear on a roll, damage or a pool, in a way that the vocabulary cannot say. */
const BY_HAND = {
  both: {
    "Arcane Recovery": "Once a day, a short rest gives back slots whose levels add up to half your wizard level.",
    "Eldritch Master": "Once a day, a minute's rite gives back all your pact slots.",
    "Natural Recovery": "Once a day, a short rest gives back slots whose levels add up to half your druid level.",
    "Sorcerous Restoration": "A short rest gives back some sorcery points.",
    "Blessed Healer": "Healing another with a spell heals you by 2 plus its level.",
    "Damage Resistance": LIST_ITS_TYPE,
    "Draconic Ancestry": LIST_ITS_TYPE,
    "Feral Senses": "Not seeing a target gives you no disadvantage.",
    "Fiendish Resilience": "List the type that you chose among the sheet's resistances.",
    "Horde Breaker": "Once a turn, attack a second creature beside the first.",
    "Nature's Sanctuary": "Nature shelters you from some attacks.",
    Overchannel: "A spell deals the most that it can, and hurts you the next time.",
    Retaliation: "Attack, as a reaction, someone beside you who hurt you.",
    "Sculpt Spells": "Leave those whom you spare out of the spell's targets.",
    "Superior Inspiration": "Rolling initiative gives bardic dice back.",
    "Two-Weapon Fighting": "Every weapon on a sheet adds its modifier already.",
  },
  "5.1": {
    "Destroy Undead": "Weak undead that are turned are destroyed.",
    "Dragon Ancestor": "Proficiency counts twice in Charisma checks with dragons.",
    "Giant Killer": "Attack, as a reaction, a large creature that attacked you.",
    "Perfect Self": "Rolling initiative with no ki gives 4 back.",
    "Purity of Spirit": "You are always protected from evil and good.",
    "Stand Against the Tide": "A miss is turned on someone else.",
    Tranquility: "You begin each day under Sanctuary.",
  },
  "5.2": {
    "Boon of Irresistible Offense": "Your physical damage ignores resistance, and a 20 adds a whole score.",
    "Boon of the Night Spirit": "In dim light you resist most damage, and can vanish.",
    Cleave: "Once a turn, attack a second creature, with no modifier to the damage.",
    "Divine Order": 'List "Thaumaturge", if you chose that.',
    "Elemental Fury": 'List "Primal Strike" or "Potent Spellcasting".',
    "Empowered Strikes": "An unarmed strike can deal force damage.",
    "Fiendish Legacy": LIST_ITS_TYPE,
    "Giant Ancestry": 'List the boon that you chose, such as "Stone\'s Endurance".',
    "Gift of the Protectors": "Once a day, someone named in your book stays at 1 hit point.",
    "Improved Brutal Strike": "A brutal strike can hinder a save, or help the next attacker.",
    "Improved Cunning Strike": "Two cunning strikes at once.",
    "Magical Cunning": "Once a day, a minute's rite gives back half your pact slots.",
    "Perfect Focus": "Rolling initiative brings your focus up to 4.",
    "Primal Order": 'List "Magician", if you chose that.',
    "Relentless Hunter": "Damage cannot break your concentration on Hunter's Mark.",
    "Restoring Touch": "Lay on Hands ends a condition for 5 points.",
    "Self-Restoration": "End a charm, fear or poison as your turn ends.",
    "Smite of Protection": "A smite gives half cover in your aura.",
    "Superior Hunter's Prey": "Once a turn, Hunter's Mark hurts a second creature.",
  },
};

export function textOnlyFeatures(edition: Edition): Entries {
  const told = Object.entries({ ...BY_HAND.both, ...BY_HAND[edition] }).map(([name, text]) => [name, byHand(text)]);
  return { ...eachOf(`${QUIET.both}, ${QUIET[edition]}`, () => ({})), ...Object.fromEntries(told) };
}
