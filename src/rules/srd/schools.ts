import type { Edition } from "../ruleset.ts";
import { eitherIn } from "./parts.ts";

/* The school of each spell that has a rule, for features that ask about it. */

const SCHOOLS = {
  abjuration:
    "Aid, Arcane Vigor, Aura of Life, Banishment, Beacon of Hope, Counterspell, Death Ward, Dispel Evil and Good, Freedom of Movement, Glyph of Warding, Greater Restoration, Lesser Restoration, Mage Armor, Magic Circle, Pass without Trace, Planar Binding, Protection from Energy, Protection from Evil and Good, Protection from Poison, Resistance, Sanctuary, Shield, Shield of Faith, Stoneskin, Warding Bond",
  conjuration:
    "Acid Splash, Black Tentacles, Call Lightning, Cloudkill, Conjure Animals, Conjure Elemental, Conjure Minor Elementals, Conjure Woodland Beings, Ensnaring Strike, Entangle, Faithful Hound, Flaming Sphere, Grease, Guardian of Faith, Ice Knife, Insect Plague, Poison Spray, Produce Flame, Sleet Storm, Spirit Guardians, Stinking Cloud, Web",
  divination: "Contact Other Plane, Detect Thoughts, Guidance, Hunter's Mark, Mind Spike, Scrying, True Strike",
  enchantment:
    "Animal Friendship, Animal Messenger, Bane, Bless, Calm Emotions, Charm Monster, Charm Person, Command, Compulsion, Confusion, Dissonant Whispers, Dominate Beast, Dominate Person, Enthrall, Geas, Heroism, Hex, Hideous Laughter, Hold Monster, Hold Person, Modify Memory, Sleep, Suggestion, Vicious Mockery, Zone of Truth",
  evocation:
    "Acid Arrow, Arcane Hand, Branding Smite, Burning Hands, Chromatic Orb, Cone of Cold, Cure Wounds, Divine Favor, Divine Smite, Eldritch Blast, Faerie Fire, Fire Bolt, Fire Shield, Fireball, Flame Blade, Flame Strike, Guiding Bolt, Gust of Wind, Hallow, Healing Word, Hellish Rebuke, Ice Storm, Lightning Bolt, Magic Missile, Mass Cure Wounds, Mass Healing Word, Moonbeam, Prayer of Healing, Ray of Frost, Resilient Sphere, Sacred Flame, Scorching Ray, Searing Smite, Shatter, Shocking Grasp, Sorcerous Burst, Spiritual Weapon, Starry Wisp, Thunderwave, Vitriolic Sphere, Wall of Fire, Wall of Stone, Wind Wall",
  illusion:
    "Blur, Color Spray, Dream, Fear, Greater Invisibility, Hypnotic Pattern, Invisibility, Mirror Image, Mislead, Phantasmal Force, Phantasmal Killer, Seeming, Silence",
  necromancy:
    "Bestow Curse, Blight, Blindness/Deafness, Chill Touch, Contagion, False Life, Inflict Wounds, Raise Dead, Ray of Enfeeblement, Ray of Sickness, Revivify, Spare the Dying, Vampiric Touch",
  transmutation:
    "Alter Self, Barkskin, Control Water, Dragon's Breath, Enhance Ability, Enlarge/Reduce, Gaseous Form, Goodberry, Haste, Heat Metal, Levitate, Magic Weapon, Polymorph, Shillelagh, Shining Smite, Slow, Spike Growth, Telekinesis, Thaumaturgy",
};

const MOVED_IN_5_2 = {
  abjuration:
    "Cure Wounds, Hallow, Healing Word, Mass Cure Wounds, Mass Healing Word, Prayer of Healing, Resilient Sphere",
  conjuration: "Goodberry",
  evocation: "Acid Splash",
  necromancy: "Poison Spray",
  transmutation: "Blindness/Deafness, Divine Favor, Stoneskin",
};

export function schoolOf(spell: string, edition: Edition): string | undefined {
  const lists = Object.entries(SCHOOLS).concat(eitherIn(edition)([], Object.entries(MOVED_IN_5_2)));
  return lists.findLast(([, names]) => `, ${names},`.includes(`, ${spell},`))?.[0];
}
