import type { Edition } from "../ruleset.ts";
import { DAY, EIGHT_HOURS, type Entries, eachOf, eitherIn, HOUR, MINUTE, NONE, TEN_MINUTES } from "./parts.ts";
import { blast, held, lasting, ofLevel, onOne, onSelf, type Spell, scaled } from "./spell-parts.ts";

/* Spells of levels 3 to 5. */

const dominate = (text: string): Spell => ({
  save: "wis",
  ...onOne("charmed"),
  repeat: "damaged",
  text: `${text} One that you are fighting has advantage.`,
  ...held(MINUTE),
});
const unwilling = (save: string): Spell => ({ choices: { unwilling: { save }, willing: {} } });

function thirdLevel(edition: Edition): Entries {
  const either = eitherIn(edition);
  const curses = {
    ...eachOf("str, dex, con, int, wis, cha", (ability) => ({ effect: `cursed ${ability}` })),
    attacks: { effect: "cursed aim" },
    damage: { effect: "cursed flesh" },
    actions: {},
  };
  const energy = "acid, cold, fire, lightning, thunder";
  return ofLevel(edition, 3, {
    Fireball: blast("dex", `${scaled(8, 3)}d6 fire`),
    "Lightning Bolt": blast("dex", `${scaled(8, 3)}d6 lightning`),
    "Wind Wall": { ...blast("str", `${either(3, 4)}d8 bludgeoning`), ...held(MINUTE) },
    "Beacon of Hope": { effect: "beacon of hope", ...held(MINUTE) },
    "Bestow Curse": {
      save: "wis",
      targets: 1,
      choices: curses,
      text: "A higher slot makes it last longer.",
      ...held(MINUTE),
    },
    "Call Lightning": { ...blast("dex", "(@slot)d10 lightning", "A real storm adds 1d10."), ...lasting(TEN_MINUTES) },
    "Conjure Animals": either(held(HOUR), { save: "dex", damage: "(@slot)d10 slashing", ...lasting(TEN_MINUTES) }),
    Counterspell: {
      reaction: true,
      ...either(
        { text: "Against a spell above the slot's level, make a spellcasting check at DC 10 plus that level." },
        { save: "con", targets: 1, text: "A failure loses the spell, and keeps the slot." },
      ),
    },
    Fear: {
      save: "wis",
      effect: "frightened",
      text: "A failure flees, and saves again once out of your sight.",
      ...held(MINUTE),
    },
    "Gaseous Form": { targets: either(1, scaled(1, 3)), effect: "gaseous", ...held(HOUR) },
    "Glyph of Warding": {
      save: "dex",
      half: true,
      choices: eachOf(energy, (type) => ({ damage: `${scaled(5, 3)}d8 ${type}` })),
    },
    Haste: {
      ...onOne("haste"),
      text: "Twice the speed and one more action. The turn after it ends is lost.",
      ...held(MINUTE),
    },
    "Hypnotic Pattern": { save: "wis", effect: "charmed, incapacitated", until: "damaged", ...held(MINUTE) },
    "Magic Circle": {
      sustained: true,
      rounds: "600 * (@slot - 2)",
      choices: { shelter: { effect: "warded" }, crossing: { save: "cha" } },
    },
    "Mass Healing Word": {
      targets: 6,
      heal: `${scaled(either(1, 2), 3)}d4 + @spell`,
    },
    "Protection from Energy": {
      targets: 1,
      choices: eachOf(energy, (type) => ({ effect: `${type} ward` })),
      ...held(HOUR),
    },
    Revivify: { targets: 1, does: [{ raise: 1 }] },
    "Sleet Storm": {
      save: "dex",
      does: [{ grant: "prone" }, ...either([], [{ end: "concentration" }])],
      text: either("A caster in it makes a Constitution save to keep concentrating.", NONE),
      ...lasting(MINUTE),
    },
    Slow: { save: "wis", targets: 6, effect: "slowed", repeat: "turn-end", ...held(MINUTE) },
    "Spirit Guardians": {
      save: "wis",
      half: true,
      choices: eachOf("radiant, necrotic", (type) => ({ damage: `(@slot)d8 ${type}` })),
      ...lasting(TEN_MINUTES),
    },
    "Stinking Cloud": {
      save: "con",
      text: "A failure loses its action.",
      ...either({}, { effect: "poisoned", until: "turn-start" }),
      ...lasting(MINUTE),
    },
    "Vampiric Touch": { attack: "melee", damage: "(@slot)d6 necrotic", drain: 0.5, ...lasting(MINUTE) },
  });
}

function fourthLevel(edition: Edition): Entries {
  const either = eitherIn(edition);
  return ofLevel(edition, 4, {
    "Fire Shield": {
      targets: "self",
      rounds: TEN_MINUTES,
      choices: { warm: { effect: "warm shield" }, chill: { effect: "chill shield" } },
    },
    "Ice Storm": blast("dex", `${scaled(2, 4)}d${either(8, 10)} bludgeoning + 4d6 cold`),
    "Vitriolic Sphere": either(NONE, { ...blast("dex", `${scaled(10, 4, 2)}d4 acid`), effect: "vitriolic sphere" }),
    "Wall of Fire": {
      damage: `${scaled(5, 4)}d8 fire`,
      choices: { raise: { save: "dex", half: true }, burn: {} },
      ...lasting(MINUTE),
    },
    "Aura of Life": either(NONE, {
      effect: "necrotic ward",
      text: "An ally at 0 hit points regains 1 as their turn begins.",
      ...held(TEN_MINUTES),
    }),
    Banishment: {
      save: "cha",
      targets: scaled(1, 4),
      effect: "incapacitated",
      text: "A failure is gone from this plane.",
      ...held(MINUTE),
    },
    "Black Tentacles": {
      save: either("dex", "str"),
      damage: "3d6 bludgeoning",
      effect: "restrained",
      text: "A check against the same DC breaks free.",
      ...lasting(MINUTE),
    },
    Blight: { ...blast("con", `${scaled(8, 4)}d8 necrotic`, "It is worse for a plant."), targets: 1 },
    "Charm Monster": either(NONE, {
      save: "wis",
      targets: scaled(1, 4),
      effect: "charmed",
      rounds: HOUR,
      until: "damaged",
      text: "One that you are fighting has advantage.",
    }),
    Compulsion: {
      save: "wis",
      effect: "charmed",
      repeat: "turn-end",
      text: "A failure moves where you point.",
      ...held(MINUTE),
    },
    Confusion: { save: "wis", effect: "confused", repeat: "turn-end", ...held(MINUTE) },
    "Conjure Minor Elementals": either(held(HOUR), {
      targets: "self",
      text: "Only against those within 15 feet.",
      choices: eachOf("acid, cold, fire, lightning", (type) => ({ effect: `${type} elementals` })),
      ...held(TEN_MINUTES),
    }),
    "Conjure Woodland Beings": either(held(HOUR), {
      ...blast("wis", `${scaled(5, 4)}d8 force`),
      ...lasting(TEN_MINUTES),
    }),
    "Control Water": { choices: { flow: {}, whirlpool: blast("str", "2d8 bludgeoning") }, ...lasting(TEN_MINUTES) },
    "Death Ward": { ...onOne("death ward"), rounds: EIGHT_HOURS },
    "Dominate Beast": dominate("For a beast."),
    "Faithful Hound": {
      ...either({ attack: "melee", damage: "4d8 piercing" }, { save: "dex", targets: 1, damage: "4d8 force" }),
      sustained: true,
      rounds: EIGHT_HOURS,
    },
    "Freedom of Movement": { targets: either(1, scaled(1, 4)), effect: "freedom of movement", rounds: HOUR },
    "Greater Invisibility": { ...onOne("invisible"), ...held(MINUTE) },
    "Guardian of Faith": {
      ...blast("dex", "20 radiant", "It is gone once it has dealt 60."),
      sustained: true,
      rounds: EIGHT_HOURS,
    },
    "Phantasmal Killer": {
      save: "wis",
      ...onOne("phantasmal killer"),
      ...either({}, { damage: "(@slot)d10 psychic", half: true }),
      ...held(MINUTE),
    },
    Polymorph: {
      targets: 1,
      ...unwilling("wis"),
      text: "The beast's numbers are a sheet of their own.",
      ...held(HOUR),
    },
    "Resilient Sphere": { targets: 1, ...unwilling("dex"), text: "Nothing passes in or out.", ...held(MINUTE) },
    Stoneskin: { ...onOne("stoneskin"), ...held(HOUR) },
  });
}

function fifthLevel(edition: Edition): Entries {
  const either = eitherIn(edition);
  const spirit = (type: string): object => ({ damage: `${scaled(8, 5)}d8 ${type}` });
  const hand = {
    fist: { attack: "melee", damage: `${scaled(either(4, 5), 5, 2)}d8 force` },
    crush: { targets: 1, damage: `${scaled(either(2, 4), 5, 2)}d6 + @spell bludgeoning` },
  };
  return ofLevel(edition, 5, {
    "Arcane Hand": { choices: hand, text: "It can also push, grasp or shield.", ...lasting(MINUTE) },
    "Cone of Cold": blast("con", `${scaled(8, 5)}d8 cold`),
    "Flame Strike": blast("dex", either(`${scaled(4, 5)}d6 fire + 4d6 radiant`, "(@slot)d6 fire + (@slot)d6 radiant")),
    "Wall of Stone": { choices: { raise: {}, enclose: { save: "dex" } }, ...lasting(TEN_MINUTES) },
    Cloudkill: { ...blast("con", "(@slot)d8 poison"), ...lasting(TEN_MINUTES) },
    "Conjure Elemental": either(held(HOUR), {
      save: "dex",
      ...onOne("restrained"),
      repeat: "turn-start",
      text: "Each later failure takes half as many dice.",
      choices: eachOf("lightning, thunder, fire, cold", spirit),
      ...lasting(TEN_MINUTES),
    }),
    "Contact Other Plane": {
      targets: "self",
      save: "int",
      dc: 15,
      damage: "6d6 psychic",
      effect: "incapacitated",
      until: "long-rest",
    },
    Contagion: {
      text: "Three more saves decide whether the disease takes hold.",
      ...either({ attack: "melee" }, { save: "con", ...onOne("poisoned"), damage: "11d8 necrotic", rounds: 7 * DAY }),
    },
    "Dispel Evil and Good": {
      choices: { ward: onSelf("warded"), dismissal: { save: "cha", targets: 1 } },
      ...lasting(MINUTE),
    },
    "Dominate Person": dominate("For a humanoid."),
    Dream: { choices: { message: {}, nightmare: { save: "wis", targets: 1, damage: "3d6 psychic" } } },
    Geas: {
      save: "wis",
      ...onOne("charmed"),
      rounds: 30 * DAY,
      text: "Disobeying deals 5d10 psychic damage, once a day.",
    },
    "Greater Restoration": {
      targets: 1,
      text: "It can lift a curse or a level of exhaustion instead.",
      choices: { other: {}, ...eachOf("charmed, petrified", (end) => ({ does: [{ end }] })) },
    },
    Hallow: { choices: { consecrate: {}, ...either({ resist: { save: "cha" } }, {}) } },
    "Hold Monster": { save: "wis", targets: scaled(1, 5), effect: "paralyzed", repeat: "turn-end", ...held(MINUTE) },
    "Insect Plague": { ...blast("con", `${scaled(4, 5)}d10 piercing`), ...lasting(TEN_MINUTES) },
    "Mass Cure Wounds": { targets: 6, heal: `${scaled(either(3, 5), 5)}d8 + @spell` },
    Mislead: { ...onSelf("unseen"), ...held(HOUR) },
    "Modify Memory": { save: "wis", ...onOne("charmed, incapacitated"), until: "damaged", ...held(MINUTE) },
    "Planar Binding": { save: "cha", targets: 1, text: "A failure serves you." },
    "Raise Dead": { ...onOne("back from the dead"), rounds: 4 * DAY, does: [{ raise: 1 }] },
    Scrying: {
      save: "wis",
      targets: 1,
      text: "How well you know the target changes its save.",
      ...held(TEN_MINUTES),
    },
    Seeming: { choices: { willing: {}, unwilling: { save: "cha" } } },
    Telekinesis: {
      ...either(
        { text: "Your spellcasting check is opposed by its Strength." },
        { save: "str", ...onOne("restrained"), until: "giver-turn-end" },
      ),
      ...lasting(TEN_MINUTES),
    },
  });
}

export function highSpells(edition: Edition): Entries {
  return { ...thirdLevel(edition), ...fourthLevel(edition), ...fifthLevel(edition) };
}
