import { expect, test } from "vitest";
import { rulesOf } from "../../../src/rules/extend.ts";
import { SECTIONS, srdEntry, srdNames } from "../../../src/rules/srd/shelf.ts";
import { probe } from "../../support/probe.ts";
import { RULES } from "../../support/spells.ts";
import { refusal } from "../../support/table.ts";

/* Each row is [features, what to measure, the SRD's figure, and SRD 5.2's if it differs]. Its first feature is the one tested. */

const [ADV, DIS] = ["advantage", "disadvantage"];
const CRITICAL = { dice: [20] };
const then = (first, last) => (p, use) => [first(p, use), last(p, use)][1];
const raging = (last) => then((p) => p.act("Rage"), last);
const uses = (name) => (p) => p.pool(name).max;
const spent = (pool) => (p, use) => [p.act(use), p.pool(pool).max - p.pool(pool).left][1];
const edge = (check) => (p, use) => p.mode(check, { use, vs: /sword/.test(check) ? "Foe" : undefined });
const versus =
  (effect, save = "wis") =>
  (p) =>
    p.saving(save, { effect }).mode;
const smiting = (weapon) => (p, use) => p.dealt(weapon, { use });
const dcOf = (p, use) => p.dcIn(p.act(use, { vs: "Foe" }));
const acted = (p, use) => p.acted(use);
const secondTry = (check) => (p, use) => p.check(check, { dc: 15, use, dice: [1, 12] }).result;
const immune = (effect, vs) => (p) =>
  [p.hazard({ effect, dc: undefined }, vs), p.of(vs ?? "Hero").effects.includes(effect)][1];
const onFoe = (weapon, offered) => (p, use) => [p.attack(weapon, { use: offered && use }), p.of("Foe").effects][1];
const each = (names, row) => names.split(", ").map(row);
const ELEMENTS = "acid, cold, fire, lightning, poison";

const FEATURES = [
  [
    "Rage",
    raging((p) => [p.dealt("longsword"), p.hurt("10 slashing"), p.mode("str save"), p.pool("Rage").max]),
    [15, 5, ADV, 4],
  ],
  ["Reckless Attack", (p, use) => [p.attack("longsword", { use }).mode, p.attacked().mode], [ADV, ADV]],
  [
    "Twinned Spell",
    (p, use) => [p.act(use, p.edition === "5.1" ? { amount: 2 } : {}), p.of("Hero").effects][1],
    ["twinned"],
  ],
  ["Danger Sense", (p) => p.mode("dex save"), ADV],
  [
    "Frenzy, Rage",
    raging((p) =>
      [
        p.edition === "5.1" && p.act("Frenzy"),
        p.dealt("longsword", { use: p.edition === "5.2" ? "Frenzy" : [] }),
        p.run("rest", { length: "short" }) && p.of("Hero").exhaustion,
      ].slice(1),
    ),
    [15, 1],
    [33, 0],
  ],
  ["Primal Knowledge, Rage", raging((p) => p.total("Stealth")), 4],
  ["Mindless Rage, Rage", raging(immune("frightened")), false],
  ["Feral Instinct", (p) => p.mode("initiative"), ADV],
  ["Brutal Critical", (p) => [p.dealt("longsword", CRITICAL), p.dealt("longsword")], [28, 12]],
  [
    "Brutal Strike",
    (p, use) => [p.dealt("longsword", { use }), p.attack("longsword", { use, adv: true }).mode],
    [22, "normal"],
  ],
  ["Intimidating Presence", dcOf, 15, 16],
  [
    "Relentless Rage, Rage",
    raging((p) => [p.dcIn(p.run("damage", { amount: 100 })), p.of("Hero").hp, p.dcIn(p.run("damage", { amount: 30 }))]),
    [10, 1, 15],
    [10, 22, 15],
  ],
  ["Indomitable Might", (p) => p.check("str", { dice: [1] }).result, 18],
  ["Archery", (p) => p.total("longbow"), 5],
  ["Dueling", (p) => [p.dealt("longsword"), p.dealt("greatsword")], [14, 16]],
  ["Great Weapon Fighting", (p) => p.dealt("greatsword", { dice: [10, 1, 2] }), 16, 10],
  ["Protection", (p) => p.check("claw", { who: "Foe", vs: "Ally", use: "Hero:Protection" }).mode, DIS],
  ["Second Wind", (p, use) => [p.healed(use, "Hero"), p.pool(use).max], [21, 1], [21, 4]],
  ["Action Surge", uses("Action Surge"), 1],
  ["Tactical Mind", (p, use) => p.total("int", { dc: 20, use }), 11],
  ["Extra Attack", acted, 24],
  ["Remarkable Athlete", (p) => [p.total("Athletics"), p.mode("Athletics")], [6, "normal"], [4, ADV]],
  ["Indomitable", secondTry("str save"), 16, 27],
  ...each("Studied Attacks, Precise Hunter, Steady Aim, Grappler, Pack Tactics, Blood Frenzy, Reckless", (name) => [
    name,
    edge("longsword"),
    ADV,
  ]),
  [
    "Heroic Warrior",
    then(
      (p) => p.run("turn"),
      (p) => p.of("Hero").inspiration,
    ),
    1,
  ],
  ["Superior Critical", (p) => p.attack("longsword", { dice: [18] }).critical, "success"],
  ["Survivor", (p) => [p.run("set", { hp: 50 }), p.run("turn"), p.of("Hero").hp][2], 57],
  ["Martial Arts", (p) => p.dealt("unarmed strike"), 12, 14],
  ...each("Ki, Monk's Focus, Font of Magic", (name) => [name, uses(name), 11]),
  ["Flurry of Blows", acted, 10, 15],
  ["Patient Defense", (p, use) => [p.act(use), p.attacked().mode][1], DIS],
  ["Step of the Wind", (p, use) => [p.act(use), p.summary().pools[0].left][1], 10],
  ["Uncanny Metabolism", (p, use) => [p.run("set", { hp: 1 }), p.check("initiative", { use }), p.of("Hero").hp][2], 22],
  ...each("Deflect Missiles, Deflect Attacks", (name) => [name, (p, use) => p.taken("bow", { use, dice: [10, 1] }), 5]),
  ["Open Hand Technique", dcOf, 17],
  ["Slow Fall", (p, use) => p.hurt(60, { use }), 5],
  ["Stunning Strike", onFoe("longsword", true), ["stunned"]],
  ["Ki-Empowered Strikes", (p) => p.attack("unarmed strike").magical, true],
  ["Wholeness of Body", (p, use) => p.healed(use, "Hero"), 33, 15],
  ["Purity of Body", (p) => p.hurt("10 poison"), 0],
  ...each("Diamond Soul, Disciplined Survivor", (name) => [name, secondTry("str save"), 16]),
  ["Quivering Palm", (p, use) => p.acted(use, { bonus: 20 }), 100, 60],
  ...each("Empty Body, Superior Defense", (name) => [
    name,
    (p, use) => [p.act(use), p.hurt("10 fire + 10 force")][1],
    15,
  ]),
  ["Lay on Hands", (p, use) => p.healed(use, "Ally"), 55],
  [
    "Divine Smite",
    (p, use) => [p.dealt("longsword", { use }), p.dealt("longsword", { use, level: 5 })],
    [28, 52],
    [28, 60],
  ],
  ["Divine Smite (fiend or undead)", smiting("longsword"), 36],
  ["Paladin's Smite", smiting("longsword"), 28],
  ["Sacred Weapon", (p, use) => [p.act(use), p.total("longsword")][1], 7],
  ...each("Turn the Unholy, Abjure Foes, Turn Undead, Draconic Presence", (name) => [name, dcOf, 17]),
  ["Aura of Protection", (p) => p.total("con save", { who: "Ally" }), 3],
  ["Aura of Devotion", immune("charmed", "Ally"), false],
  ["Aura of Courage", immune("frightened", "Ally"), false],
  ...each("Improved Divine Smite, Radiant Strikes", (name) => [name, (p) => p.dealt("longsword"), 20]),
  ["Holy Nimbus", acted, 10, 7],
  ["Favored Enemy", (p, use) => p.pool(use)?.max ?? p.mode("Survival", { use }), ADV, 4],
  ["Natural Explorer", (p, use) => p.total("Nature", { use }), 9],
  ...each("Colossus Slayer, Hunter's Prey, Divine Strike, Blessed Strikes, Primal Strike", (name) => [
    name,
    smiting("longsword"),
    20,
  ]),
  ["Escape the Horde", (p, use) => p.attacked("claw", { use: `Hero:${use}` }).mode, DIS],
  [
    "Multiattack Defense",
    (p, use) => ["dc", "mode"].map((key) => p.attacked("claw", { use: `Hero:${use}` })[key]),
    [14, "normal"],
    [10, DIS],
  ],
  ...each("Steel Will, Brave, Dark Devotion, Two Heads, Two-Headed", (name) => [name, versus("frightened"), ADV]),
  ["Hide in Plain Sight", (p, use) => p.total("Stealth", { use }), 13],
  ["Volley", (p, use) => p.acted(use, { choose: "longbow" }), 11],
  ["Whirlwind Attack", acted, 12],
  ["Tireless", (p, use) => [p.act(use), p.summary().tempHp][1], 13],
  ["Nature's Veil", (p, use) => [p.act(use), p.attacked().mode, p.pool(use).max].slice(1), [DIS, 5]],
  ["Superior Hunter's Defense", (p, use) => p.hurt(10, { use }), 5],
  ["Foe Slayer", (p, use) => p.total("longsword", { dc: 18, use }), 9],
  ["Sneak Attack", smiting("rapier"), 48],
  ...each("Cunning Strike, Devious Strikes", (name) => [name, dcOf, 15]),
  ["Uncanny Dodge", (p, use) => p.taken("claw", { use }), 10],
  ["Evasion", (p) => [30, 1].map((dc) => p.saving("dex", { dc, damage: 20, half: true }).damage), [10, 0]],
  ["Supreme Sneak", edge("Stealth"), ADV],
  ["Reliable Talent", (p) => p.check("Nature", { dice: [2] }).result, 15],
  ["Elusive", (p) => p.attacked("claw", { adv: true }).mode, "normal"],
  ["Stroke of Luck", (p, use) => p.check("longsword", { dc: 22, use }).outcome, "success"],
  ["Stroke of Luck (check)", (p, use) => p.check("int", { dc: 20, use }).result, 21],
  [
    "Bardic Inspiration",
    (p, use) => [p.act(use, { vs: "Ally" }), p.of("Ally").effects, p.pool(use).max].slice(1),
    [["bardic-d10"], 3],
  ],
  ["Jack of All Trades", (p) => [p.total("Arcana"), p.total("int")], [3, 3], [3, 1]],
  ["Song of Rest", (p, use) => p.healed(use, "Ally"), 8],
  [
    "Countercharm",
    (p, use) =>
      [
        p.edition === "5.1" && p.act(use, { vs: "Hero" }),
        p.saving("int", { effect: "charmed", dc: 15, use: p.edition === "5.2" ? use : [] }).d20s.length,
      ][1],
    2,
  ],
  ["Peerless Skill", (p, use) => p.total("int", { dc: 20, use }), 11],
  ["Channel Divinity", uses("Channel Divinity"), 2, 3],
  ["Divine Spark", (p, use) => p.healed(use, "Ally"), 21],
  ["Preserve Life", spent("Channel Divinity"), 1],
  ["Supreme Healing", (p) => p.healed("cure wounds", "Ally"), 13, 21],
  ["Assassinate", edge("longsword"), ADV],
  ["Disciple of Life", (p) => p.healed("cure wounds", "Ally"), 16, 24],
  ["Potent Spellcasting", (p) => p.acted("fire bolt"), 35],
  ["Thaumaturge", (p) => p.total("Religion"), 6],
  ["Magician", (p) => p.total("Arcana"), 6],
  ["Wild Shape", (p, use) => [p.act(use), p.pool(use).max, p.summary().tempHp].slice(1), [2, 0], [3, 11]],
  ["Land's Aid", acted, 18],
  ["Land's Stride", (p, use) => p.saving("str", { effect: "restrained", magical: true, use }).mode, ADV],
  ["Nature's Ward", immune("poisoned"), false],
  ["Innate Sorcery", (p, use) => [p.act(use), p.mode("spell attack")][1], ADV],
  ...each("Careful Spell, Distant Spell, Empowered Spell, Extended Spell, Subtle Spell, Transmuted Spell", (name) => [
    name,
    spent("Font of Magic"),
    1,
  ]),
  ["Quickened Spell", spent("Font of Magic"), 2],
  ["Heightened Spell", (p, use) => [p.act("fireball", { vs: "Foe", use }), p.pool("Font of Magic").left][1], 8, 9],
  ["Seeking Spell", secondTry("spell attack"), 21],
  ...each(ELEMENTS, (type) => [
    `Elemental Affinity: ${type}`,
    (p) => [p.acted(`${type} jab`), p.hurt(`10 ${type}`)],
    [4, 10],
    [4, 5],
  ]),
  ["Agonizing Blast", (p) => p.acted("eldritch blast"), 39],
  ["Eldritch Mind", (p) => p.mode("concentration"), ADV],
  ["Eldritch Smite", smiting("longsword"), 28],
  ["Fiendish Vigor", (p, use) => [p.act(use), p.summary().tempHp][1], 8, 12],
  ["Pact of the Blade", (p) => [p.attack("longsword").magical, p.total("longsword")], [true, 4], [false, 4]],
  ["Thirsting Blade", acted, 24],
  ["Lifedrinker", (p, use) => p.dealt("longsword", { use: p.pool(use) && use }), 15, 18],
  ["Dark One's Blessing", (p) => [p.run("set", { who: "Foe", hp: 1 }), p.attack("club"), p.summary().tempHp][2], 14],
  ["Dark One's Own Luck", (p, use) => p.total("int", { dc: 20, use }), 11],
  ["Hurl Through Hell", smiting("longsword"), 112, 92],
  [
    "Potent Cantrip",
    (p) => [p.acted("sacred flame", { bonus: 20 }), p.acted("fire bolt", { dice: [1] })],
    [12, 0],
    [12, 15],
  ],
  ["Empowered Evocation", (p) => [p.acted("fireball"), p.acted("magic missile")], [49, 16]],
  ["Dwarven Resilience", (p) => [p.hurt("10 poison"), versus("poisoned", "con")(p)], [5, ADV]],
  ["Stonecunning", (p, use) => p.pool(use)?.max ?? p.total("History", { use }), 9, 4],
  ["Artificer's Lore", (p, use) => p.total("History", { use }), 9],
  ["Fey Ancestry", versus("charmed"), ADV],
  ["Lucky", (p) => p.check("int", { dice: [1, 7] }).roll, 7],
  ["Breath Weapon", (p, use) => [dcOf(p, use), p.pool(use).max], [14, 1], [14, 4]],
  ...each(ELEMENTS, (type) => [`Breath Weapon: ${type}`, (p) => p.acted("breath weapon"), 24, 30]),
  ...each(`${ELEMENTS}, necrotic`, (type) => [`Damage Resistance: ${type}`, (p) => p.hurt(`10 ${type}`), 5]),
  ["Hellish Resistance", (p) => p.hurt("10 fire"), 5],
  ...each("Gnome Cunning, Magic Resistance", (name) => [
    name,
    (p) => [true, false].map((magical) => p.saving("wis", { magical }).mode),
    [ADV, "normal"],
  ]),
  ["Gnomish Cunning", (p) => p.mode("cha save"), ADV],
  [
    "Relentless Endurance",
    (p, use) => [p.hurt(199, { use }), p.run("rest", { length: "long" }) && p.hurt(200, { use })],
    [99, 100],
  ],
  ["Savage Attacks", (p) => p.dealt("greatsword", CRITICAL), 34],
  ["Adrenaline Rush", (p, use) => [p.act(use), p.summary().tempHp][1], 4],
  ["Fire's Burn", smiting("longsword"), 22],
  ["Frost's Chill", smiting("longsword"), 18],
  ["Hill's Tumble", onFoe("longsword", true), ["prone"]],
  ["Stone's Endurance", (p, use) => p.hurt(20, { use }), 6],
  ["Storm's Thunder", (p, use) => [p.attacked("claw", { use }), p.of("Foe").hp][1], 492],
  ["Large Form", (p, use) => [p.act(use), p.mode("str")][1], ADV],
  ["Powerful Build", (p, use) => p.mode("Athletics", { use, with: "grappled" }), ADV],
  ...each("Graze, Weapon Mastery", (name) => [name, (p) => p.dealt("glaive", { dice: [1] }), 4]),
  ["Sap", (p) => [p.attack("longsword"), p.attacked().mode][1], DIS],
  [
    "Vex",
    (p) => [p.attack("rapier").mode, p.check("attack", { who: "Ally", vs: "Foe" }).mode, p.attack("club").mode],
    ["normal", "normal", ADV],
  ],
  ["Topple", onFoe("maul", true), ["prone"]],
  ["Alert", (p) => p.total("initiative"), 7],
  ["Savage Attacker", (p, use) => p.dealt("longsword", { use, dice: [10, 2, 7] }), 11],
  ["Boon of Combat Prowess", (p, use) => p.check("longsword", { dc: 30, use }).outcome, "success"],
  ["Boon of Fate", (p, use) => p.total("int", { dc: 15, use }), 9],
  ["Legendary Resistance", (p, use) => [p.saving("int", { use }).outcome, p.pool(use).left], ["success", 2]],
  ["Magic Weapons", (p) => p.attack("club").magical, true],
  ...each("Bloodied Fury, Bloodied Frenzy", (name) => [
    name,
    (p) => [51, 50].map((hp) => p.run("set", { hp }) && p.mode("club")),
    ["normal", ADV],
  ]),
  ...each("Martial Advantage, Surprise Attack, Charge", (name) => [name, smiting("longsword"), 24]),
  ...each(
    "Hearing, Sight, Smell, Hearing and Sight, Hearing and Smell, Sight and Hearing, Sight and Smell",
    (sense) => [`Keen ${sense}`, edge("Perception"), ADV],
  ),
  ...each("Snow, Stone, Underwater", (where) => [`${where} Camouflage`, edge("Stealth"), ADV]),
  ...each("Sunlight Sensitivity, Light Sensitivity", (name) => [name, edge("longsword"), DIS]),
  ["Sure-Footed", versus("prone", "str"), ADV],
  ["Parry", (p, use) => p.attacked("claw", { use: `Hero:${use}` }).dc, 12],
  ["Regeneration", (p) => [p.run("set", { hp: 5 }), p.run("turn"), p.of("Hero").hp][2], 15],
  [
    "Undead Fortitude",
    (p) =>
      [p.run("set", { hp: 3 }), p.dcIn(p.run("damage", { amount: 6 })), p.of("Hero").hp, p.hurt("6 radiant")].slice(1),
    [11, 1, 1],
  ],
];

const foeGets = (effect, last) => then((p) => p.give(effect, { who: "Foe", by: "Hero" }), last);
const ac = (p) => p.summary().ac;
const endOfTurn = (p) => [p.run("turn"), p.run("turn", { who: "Foe" }), 100 - p.of("Hero").hp][2];
const cast = (spell, last, fields) => then((p) => p.act(spell, { vs: "Hero", ...fields }), last);

/** What spells give. An effect with no `cast` of its own is given to the hero. */
const EFFECTS = [
  ["resistance", (p, use) => [p.total("str save"), p.of("Hero").effects.length && p.hurt(10, { use })], [8, 0], [4, 6]],
  ["shillelagh", (p) => p.dealt("club"), 13, 17],
  ["true strike", (p) => [p.dealt("club"), p.dealt("club")], [8, 8], [21, 8]],
  ["thaumaturgy", (p) => p.mode("Intimidation"), ADV],
  ["divine favor", (p) => p.dealt("club"), 12],
  ...each("outlined, exposed", (name) => [name, (p) => p.attacked().mode, ADV]),
  ["heroism", cast("heroism", (p) => [p.run("turn"), p.summary().tempHp][1]), 5],
  ...each("hunter's mark, hex", (name) => [name, foeGets(name, (p) => p.dealt("club")), 14]),
  ["cursed flesh", foeGets("cursed flesh", (p) => p.dealt("club")), 16],
  ["cursed aim", foeGets("cursed aim", (p) => p.attacked().mode), DIS],
  ["mage armor", ac, 16],
  ["shield of faith", ac, 12],
  ["barkskin", ac, 16, 17],
  ["haste", (p) => [ac(p), p.mode("dex save")], [12, ADV]],
  ...each("turned, shocked, confused", (name) => [
    name,
    (p) => refusal(() => p.attacked("claw", { use: "Hero:shield" })).includes(`is ${name}`),
    true,
  ]),
  ["slowed", (p) => [ac(p), p.total("dex save")], [8, 1]],
  ["warded", (p, use) => p.attacked("claw", { use: `Hero:${use}` }).mode, DIS],
  ...each("ensnared, seared", (name) => [name, endOfTurn, 6]),
  [
    "drowsy",
    then(
      (p) => p.act("sleep", { vs: "Ally" }),
      (p) => [p.run("turn", { who: "Ally" }), p.run("turn"), p.of("Ally").effects][2],
    ),
    ["unconscious"],
  ],
  [
    "acid arrow",
    then(
      (p) => p.run("turn", { order: ["Hero", "Foe"] }),
      (p) => [p.acted("acid arrow"), p.run("turn", { who: "Foe" }), p.run("turn"), 500 - p.of("Foe").hp][3],
    ),
    24,
  ],
  ["vitriolic sphere", endOfTurn, 20],
  [
    "phantasmal killer",
    (p) =>
      [
        p.act("phantasmal killer", { vs: "Foe" }),
        p.run("turn", { who: "Foe" }),
        p.run("turn"),
        500 - p.of("Foe").hp,
      ][3],
    40,
    80,
  ],
  ["aid", cast("aid", (p) => p.summary().maxHp, { level: 3 }), 110],
  ["natural weapons", (p) => p.dealt("unarmed strike"), 11],
  ...each("blur, unseen", (name) => [name, (p) => p.attacked().mode, DIS]),
  ["branding smite", cast("branding smite", (p) => [p.dealt("club"), p.dealt("club")]), [20, 8]],
  ...each("str, dex, con, int, wis, cha", (ability) => [`enhanced ${ability}`, (p) => p.mode(ability), ADV]),
  ...each("str, dex, con, int, wis, cha", (ability) => [`cursed ${ability}`, (p) => p.mode(`${ability} save`), DIS]),
  ["enlarged", (p) => p.dealt("club"), 12],
  ["reduced", (p) => p.dealt("club"), 4],
  ["enthralled", (p) => [p.total("Perception"), p.mode("Perception")], [5, DIS], [-5, "normal"]],
  ...each("hindered, shaken", (name) => [name, (p) => p.mode("club"), DIS]),
  ["enfeebled", (p) => p.dealt("longsword"), 4],
  ["magic weapon", cast("magic weapon", (p) => p.total("club"), { level: 3 }), 5, 6],
  ["pass without trace", (p) => p.total("Stealth"), 13],
  ["protection from poison", (p) => p.hurt("10 poison"), 5],
  ["silenced", (p) => p.hurt("10 thunder"), 0],
  [
    "warding bond",
    then(
      (p) => p.act("warding bond", { vs: "Ally" }),
      (p) => [p.run("damage", { who: "Ally", amount: 10 }), p.of("Ally").hp, p.of("Hero").hp].slice(1),
    ),
    [95, 95],
  ],
  ["beacon of hope", (p) => p.mode("wis save"), ADV],
  ...each("gaseous, stoneskin", (name) => [
    name,
    (p) => [p.hurt("10 slashing"), p.hurt("10 slashing", { magical: true })],
    [5, 10],
    [5, 5],
  ]),
  ...each("acid, cold, fire, lightning, thunder, necrotic", (type) => [`${type} ward`, (p) => p.hurt(`10 ${type}`), 5]),
  ...each("acid, cold, fire, lightning", (type) => [`${type} elementals`, (p) => p.dealt("club"), 24]),
  ["death ward", (p) => [p.hurt(150), p.hurt(1)], [99, 1]],
  ...each("warm shield, chill shield", (name) => [name, (p) => [p.attacked(), p.of("Foe").hp][1], 484]),
  ["freedom of movement", immune("paralyzed"), false],
  ["back from the dead", (p) => p.total("int"), -3],
];
/** These are reached through the features that give them. */
const OF_FEATURES = [
  "rage",
  "reckless",
  "frenzy",
  "untouchable",
  "sacred weapon",
  "countercharm",
  "innate sorcery",
  "vexed",
  "cauterised",
  "turning to stone",
  "twinned",
];

const BOLTS = ELEMENTS.split(", ").map((type) => ({ name: `${type} jab`, level: 0, targets: 1, damage: `1 ${type}` }));
const hasRule = (section, edition, name) =>
  Object.keys(srdEntry(section, edition, name)?.written ?? {}).some((key) => key !== "text");

function casesOf(section, rows) {
  return Object.keys(RULES).flatMap((edition) =>
    rows.flatMap(([names, measure, older, newer = older]) => {
      const [name] = names.split(", ");
      return hasRule(section, edition, name)
        ? { edition, name, names, measure, figure: edition === "5.1" ? older : newer }
        : [];
    }),
  );
}

const sheetFor = (edition, effects) => ({
  effects,
  proficient: ["Nature"],
  spells: [...srdNames("spells", edition).filter((name) => !effects.includes(name)), ...BOLTS],
});

test.each(casesOf("features", FEATURES))("SRD $edition: $name", ({ edition, name, names, measure, figure }) => {
  expect(measure(probe(edition, sheetFor(edition, names.split(", "))), name)).toEqual(figure);
});

test.each(casesOf("effects", EFFECTS))("SRD $edition: the effect $name", ({ edition, name, measure, figure }) => {
  const p = probe(edition, sheetFor(edition, []));
  if (
    !["acid arrow", "phantasmal killer", "drowsy", "warding bond", "branding smite", "magic weapon", "aid"].includes(
      name,
    )
  )
    p.give(name, { by: "Ally" });
  expect(measure(p, name)).toEqual(figure);
});

test.each(Object.keys(RULES))("SRD %s: whatever has a rule has a row", (edition) => {
  const untested = (section, rows, others = []) =>
    srdNames(section, edition).filter(
      (name) =>
        hasRule(section, edition, name) &&
        !others.includes(name) &&
        !rows.some(([names]) => names.split(", ")[0] === name),
    );
  expect([untested("features", FEATURES), untested("effects", EFFECTS, OF_FEATURES)]).toEqual([[], []]);
});

test.each(Object.keys(RULES))("SRD %s: every entry is one that a user could have written", (edition) => {
  const entries = SECTIONS.map((section) => [
    section === "spells" ? "spellbook" : section,
    Object.fromEntries(srdNames(section, edition).map((name) => [name, srdEntry(section, edition, name).written])),
  ]);
  expect(rulesOf({ extends: RULES[edition], ...Object.fromEntries(entries) }).edition).toBe(edition);
});
