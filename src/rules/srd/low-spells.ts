import type { Edition } from "../ruleset.ts";
import { SHIELD } from "../rulesets/stock.ts";
import {
  afterHit,
  DAY,
  EIGHT_HOURS,
  ELEMENTS,
  type Entries,
  eachOf,
  eitherIn,
  HOUR,
  MINUTE,
  NONE,
  SMITE,
  TEN_MINUTES,
  WEAPON,
} from "./parts.ts";
import { blast, held, lasting, ofLevel, onOne, onSelf, type Spell, scaled } from "./spell-parts.ts";

/* Cantrips, and spells of levels 1 and 2. */

function cantrips(edition: Edition): Entries {
  const either = eitherIn(edition);
  const ray = (dice: string, text?: string): Spell => ({ attack: "ranged", damage: `(@cantrip)${dice}`, text });
  const one = (save: string, dice: string): Spell => ({ save, targets: 1, damage: `(@cantrip)${dice}` });
  const burst = (type: string): object => ({ damage: `(@cantrip)d8x ${type}` });
  return ofLevel(edition, 0, {
    "Eldritch Blast": { attack: "ranged", times: "@cantrip", damage: "1d10 force" },
    "Fire Bolt": ray("d10 fire"),
    "Ray of Frost": ray("d8 cold", "A hit slows by 10 feet for a turn."),
    "Sacred Flame": one("dex", "d8 radiant"),
    "Shocking Grasp": {
      ...ray(
        "d8 lightning",
        either("Metal armour gives you advantage.", "A hit takes away opportunity attacks for a turn."),
      ),
      ...either({ effect: "shocked", until: "turn-start" }, {}),
      attack: "melee",
    },
    "Sorcerous Burst": either(NONE, {
      attack: "ranged",
      text: "The GM takes off any dice that are added beyond your spellcasting modifier.",
      choices: eachOf(`${ELEMENTS}, psychic, thunder`, burst),
    }),
    "Starry Wisp": either(NONE, ray("d8 radiant", "A hit undoes invisibility for a turn.")),
    "Acid Splash": { save: "dex", targets: either(2, NONE), damage: "(@cantrip)d6 acid" },
    "Chill Touch": {
      ...ray(either("d8 necrotic", "d10 necrotic"), "A hit stops healing for a turn."),
      attack: either("ranged", "melee"),
    },
    Guidance: { ...onOne("guidance"), ...held(MINUTE) },
    "Poison Spray": either(one("con", "d12 poison"), ray("d12 poison")),
    "Produce Flame": ray("d8 fire"),
    Resistance: { ...onOne("resistance"), ...held(MINUTE) },
    Shillelagh: { ...onSelf("shillelagh"), rounds: MINUTE },
    "Spare the Dying": { targets: 1, does: [{ stabilise: true }] },
    Thaumaturgy: either({}, { ...onSelf("thaumaturgy"), rounds: MINUTE }),
    "True Strike": {
      ...onSelf("true strike"),
      until: "turn-end",
      ...either({ concentration: true }, { text: "Now attack with a weapon." }),
    },
    "Vicious Mockery": { ...one("wis", either("d4 psychic", "d6 psychic")), effect: "shaken", until: "turn-end" },
  });
}

function firstLevel(edition: Edition): Entries {
  const either = eitherIn(edition);
  const smite = (damage: string, act?: object): Spell => ({
    ...SMITE,
    damage,
    does: act && [{ to: "other", act }],
  });
  const cure = (sides: number): Spell => ({
    targets: 1,
    heal: `${scaled(either(1, 2), 1, either(1, 2))}d${sides} + @spell`,
  });
  const charm = (rounds: number): Spell => ({
    save: "wis",
    targets: "@slot",
    effect: "charmed",
    rounds,
    until: "damaged",
  });
  return ofLevel(edition, 1, {
    "Burning Hands": blast("dex", `${scaled(3, 1)}d6 fire`),
    "Chromatic Orb": either(NONE, {
      attack: "ranged",
      text: "Two equal dice make it leap to another target.",
      choices: eachOf(`${ELEMENTS}, thunder`, (type) => ({ damage: `${scaled(3, 1)}d8 ${type}` })),
    }),
    "Divine Smite": either(NONE, {
      ...smite(`${scaled(2, 1)}d8 radiant`),
      text: "A fiend or undead takes 1d8 more.",
    }),
    "Faerie Fire": { save: "dex", effect: "outlined", ...held(MINUTE) },
    "Guiding Bolt": {
      attack: "ranged",
      damage: `${scaled(4, 1)}d6 radiant`,
      effect: "exposed",
      until: "giver-turn-end",
    },
    "Hellish Rebuke": {
      offer: "damaged",
      reaction: true,
      does: [{ to: "other", act: blast("dex", `${scaled(2, 1)}d10 fire`) }],
    },
    "Magic Missile": {
      times: scaled(3, 1),
      damage: "1d4 + 1 force",
      text: "A target that casts Shield in answer takes none of it: undo this, and give it the effect shielded.",
    },
    "Searing Smite": either(NONE, smite("(@slot)d6 fire", { effect: "seared", rounds: MINUTE })),
    Thunderwave: blast("con", `${scaled(2, 1)}d8 thunder`, "A failure is pushed 10 feet."),
    "Animal Friendship": { ...charm(DAY), text: "For beasts." },
    Bane: { save: "cha", targets: scaled(3, 1), effect: "bane", ...held(MINUTE) },
    Bless: { targets: scaled(3, 1), effect: "bless", ...held(MINUTE) },
    "Charm Person": { ...charm(HOUR), text: "A humanoid that you are fighting has advantage." },
    "Color Spray": {
      effect: "blinded",
      until: "giver-turn-end",
      ...either(
        { text: "Name those whom 6d10 hit points cover, the weakest first; 2d10 more for each higher level." },
        { save: "con" },
      ),
    },
    Command: { save: "wis", targets: "@slot", text: "A failure obeys one word on its next turn." },
    "Cure Wounds": cure(8),
    "Dissonant Whispers": either(NONE, {
      ...blast("wis", `${scaled(3, 1)}d6 psychic`, "A failure flees at once."),
      targets: 1,
    }),
    "Divine Favor": { ...onSelf("divine favor"), rounds: MINUTE, concentration: either(true, NONE) },
    "Ensnaring Strike": either(NONE, {
      ...afterHit(WEAPON),
      concentration: true,
      does: [{ to: "other", act: { save: "str", effect: "restrained, ensnared", rounds: MINUTE } }],
    }),
    Entangle: {
      save: "str",
      effect: "restrained",
      ...held(MINUTE),
      text: "A Strength check against the same DC breaks free.",
    },
    "False Life": { targets: "self", temp: `${either(1, 2)}d4 + 5 * @slot - 1` },
    Goodberry: { targets: 10, heal: "1", sustained: true, rounds: DAY, text: "There are ten berries." },
    Grease: { save: "dex", does: [{ grant: "prone" }], sustained: true, rounds: MINUTE },
    "Healing Word": cure(4),
    Heroism: {
      targets: "@slot",
      effect: "heroism",
      ...held(MINUTE),
      ...either({ text: "Its temporary hit points go when it ends." }, {}),
    },
    Hex: either(NONE, {
      ...onOne("hex"),
      ...lasting(HOUR),
      rounds: "600 * max(1, min(4 * @slot - 4, 8)) + 9600 * min(floor(@slot / 5), 1)",
      text: "Its checks with one ability have disadvantage. Once it drops, you can move the hex.",
    }),
    "Hideous Laughter": {
      save: "wis",
      targets: either(1, "@slot"),
      effect: "incapacitated",
      does: [{ grant: "prone" }],
      repeat: "turn-end, damaged",
      ...held(MINUTE),
      text: "The GM gives the save after damage advantage.",
    },
    "Hunter's Mark": {
      ...onOne("hunter's mark"),
      ...lasting(HOUR),
      rounds: "600 + 4200 * min(floor(@slot / 3), 1) + 9600 * min(floor(@slot / 5), 1)",
      text: "You have advantage on checks to find it. Once it drops, you can move the mark.",
    },
    "Ice Knife": either(NONE, {
      attack: "ranged",
      damage: "1d10 piercing",
      text: "The burst comes after a miss too, and reaches those beside the target: the GM deals that.",
      rider: { save: "dex", damage: `${scaled(2, 1)}d6 cold` },
    }),
    "Inflict Wounds": either(
      { attack: "melee", damage: `${scaled(3, 1)}d10 necrotic` },
      { ...blast("con", `${scaled(2, 1)}d10 necrotic`), targets: 1 },
    ),
    "Mage Armor": { ...onOne("mage armor"), rounds: EIGHT_HOURS },
    "Protection from Evil and Good": {
      ...onOne("warded"),
      ...held(TEN_MINUTES),
      text: "Those creatures cannot charm, frighten or possess the target.",
    },
    "Ray of Sickness": either(NONE, {
      attack: "ranged",
      damage: `${scaled(2, 1)}d8 poison`,
      effect: "poisoned",
      until: "giver-turn-end",
    }),
    Sanctuary: {
      text: "Use it again on each attacker: one who fails picks another target.",
      sustained: true,
      rounds: MINUTE,
      choices: { ward: {}, attacker: { save: "wis" } },
    },
    Shield: SHIELD,
    "Shield of Faith": { ...onOne("shield of faith"), ...held(TEN_MINUTES) },
    Sleep: {
      rounds: MINUTE,
      until: "damaged",
      ...either(
        {
          effect: "unconscious",
          text: "Name those whom 5d8 hit points cover, the weakest first; 2d8 more for each higher level. Leave out elves, the undead and those who cannot be charmed.",
        },
        {
          save: "wis",
          effect: "drowsy",
          concentration: true,
          text: "Leave out elves, and those who are immune to exhaustion.",
        },
      ),
    },
  });
}

function secondLevel(edition: Edition): Entries {
  const either = eitherIn(edition);
  const growing = either("(floor(@slot / 2))", scaled(1, 2));
  return ofLevel(edition, 2, {
    "Acid Arrow": { attack: "ranged", damage: `${scaled(4, 2)}d4 acid`, half: true, effect: "acid arrow" },
    "Branding Smite": either({ ...onSelf("branding smite"), ...held(MINUTE) }, NONE),
    "Flame Blade": {
      attack: "melee",
      damage: either("(2 + floor(@slot / 2))d6 fire", `${scaled(3, 2)}d6 + @spell fire`),
      ...lasting(TEN_MINUTES),
    },
    "Gust of Wind": { save: "str", text: "A failure is pushed 15 feet.", ...lasting(MINUTE) },
    Moonbeam: { ...blast("con", "(@slot)d10 radiant"), ...lasting(MINUTE) },
    "Scorching Ray": { attack: "ranged", times: scaled(3, 2), damage: "2d6 fire" },
    Shatter: blast("con", `${scaled(3, 2)}d8 thunder`),
    "Spiritual Weapon": {
      attack: "melee",
      damage: `${growing}d8 + @spell force`,
      ...lasting(MINUTE),
      concentration: either(NONE, true),
    },
    Aid: { targets: 3, effect: "aid", rounds: EIGHT_HOURS },
    "Alter Self": { ...held(HOUR), choices: { appearance: {}, "natural weapons": onSelf("natural weapons") } },
    "Animal Messenger": either({}, { save: "cha", targets: 1 }),
    "Arcane Vigor": either(NONE, {
      text: "Spend a hit die for each level, and heal by those and your spellcasting modifier.",
    }),
    Barkskin: { ...onOne("barkskin"), rounds: HOUR, concentration: either(true, NONE) },
    "Blindness/Deafness": {
      save: "con",
      targets: scaled(1, 2),
      rounds: MINUTE,
      repeat: "turn-end",
      choices: { blindness: { effect: "blinded" }, deafness: { effect: "deafened" } },
    },
    Blur: { ...onSelf("blur"), ...held(MINUTE) },
    "Calm Emotions": {
      save: "cha",
      text: "A failure is freed of charm and fear, or becomes indifferent.",
      ...held(MINUTE),
    },
    "Detect Thoughts": { ...lasting(MINUTE), choices: { sense: {}, probe: { save: "wis", targets: 1 } } },
    "Dragon's Breath": either(NONE, {
      save: "dex",
      half: true,
      ...lasting(MINUTE),
      choices: eachOf(ELEMENTS, (type) => ({ damage: `${scaled(3, 2)}d6 ${type}` })),
    }),
    "Enhance Ability": {
      targets: scaled(1, 2),
      ...held(HOUR),
      choices: eachOf(either("str, dex, con, int, wis, cha", "str, dex, int, wis, cha"), (ability) => ({
        effect: `enhanced ${ability}`,
        temp: ability === "con" ? "2d6" : NONE,
      })),
    },
    "Enlarge/Reduce": {
      targets: 1,
      ...held(MINUTE),
      text: "A reduced creature's hit still deals at least 1: the GM adds it.",
      choices: { enlarge: { effect: "enlarged" }, reduce: { save: "con", effect: "reduced" } },
    },
    Enthrall: { save: "wis", effect: "enthralled", rounds: MINUTE, concentration: either(NONE, true) },
    "Flaming Sphere": { ...blast("dex", "(@slot)d6 fire"), ...lasting(MINUTE) },
    "Heat Metal": {
      damage: "(@slot)d8 fire",
      rider: { save: "con", effect: "hindered", until: "giver-turn-start" },
      text: "A failure can drop the object instead.",
      ...lasting(MINUTE),
    },
    "Hold Person": {
      save: "wis",
      targets: scaled(1, 2),
      effect: "paralyzed",
      repeat: "turn-end",
      text: "For humanoids.",
      ...held(MINUTE),
    },
    Invisibility: { targets: scaled(1, 2), effect: "unseen", ...held(HOUR) },
    "Lesser Restoration": {
      targets: 1,
      choices: eachOf("poisoned, blinded, deafened, paralyzed", (end) => ({ does: [{ end }] })),
    },
    Levitate: { ...held(TEN_MINUTES), choices: { willing: {}, unwilling: { save: "con", targets: 1 } } },
    "Magic Weapon": {
      ...onOne("magic weapon"),
      text: "It is for one weapon: the GM takes it off any other.",
      rounds: HOUR,
      concentration: either(true, NONE),
    },
    "Mind Spike": either(NONE, {
      ...blast("wis", `${scaled(3, 2)}d8 psychic`, "You know where a failure is."),
      targets: 1,
      ...held(HOUR),
    }),
    "Mirror Image": { text: "Three images draw attacks away: the GM rolls for them." },
    "Pass without Trace": { effect: "pass without trace", ...held(HOUR) },
    "Phantasmal Force": either(NONE, {
      targets: 1,
      ...lasting(MINUTE),
      choices: { phantasm: { save: "int" }, harm: { damage: "2d8 psychic" } },
    }),
    "Prayer of Healing": {
      targets: either(6, 5),
      heal: either("(@slot)d8 + @spell", "(@slot)d8"),
      text: either(NONE, "They gain a short rest too."),
    },
    "Protection from Poison": { ...onOne("protection from poison"), does: [{ end: "poisoned" }], rounds: HOUR },
    "Ray of Enfeeblement": {
      effect: "enfeebled",
      ...held(MINUTE),
      ...either(
        { attack: "ranged", text: "A Constitution save at the end of each of its turns ends it." },
        { save: "con", targets: 1, repeat: "turn-end", otherwise: [{ grant: "shaken", until: "giver-turn-start" }] },
      ),
    },
    "Shining Smite": either(NONE, {
      ...SMITE,
      damage: "(@slot)d6 radiant",
      concentration: true,
      does: [{ to: "other", act: { effect: "outlined", rounds: MINUTE } }],
    }),
    Silence: { effect: "silenced", ...lasting(TEN_MINUTES) },
    "Spike Growth": { damage: "2d4 piercing", text: "Use it again for every 5 feet moved.", ...lasting(TEN_MINUTES) },
    Suggestion: { save: "wis", ...onOne("charmed"), until: "damaged", ...held(EIGHT_HOURS) },
    "Warding Bond": { targets: "other", effect: "warding bond", rounds: HOUR, until: "giver-falls" },
    Web: {
      save: "dex",
      effect: "restrained",
      text: "A Strength check against the same DC breaks free.",
      ...lasting(HOUR),
    },
    "Zone of Truth": { save: "cha", text: "A failure cannot lie.", sustained: true, rounds: TEN_MINUTES },
  });
}

export function lowSpells(edition: Edition): Entries {
  return { ...cantrips(edition), ...firstLevel(edition), ...secondLevel(edition) };
}
