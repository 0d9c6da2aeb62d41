import { expect, test } from "vitest";
import { check, readSheets } from "../../src/index.ts";

const stats = (values) => values.map((value, place) => ({ id: place + 1, value }));
const modifier = (type, subType, value, more) => ({ type, subType, value, restriction: "", ...more });
const feature = (id, name, requiredLevel = 1, description = "") => ({
  definition: { id, name, requiredLevel, description },
});
const item = (id, name, definition, more) => ({ id, equipped: true, definition: { name, ...definition }, ...more });
const weapon = (id, name, diceString, more) =>
  item(id, name, { filterType: "Weapon", categoryId: 2, damage: { diceString }, damageType: "Piercing", ...more });
const ring = {
  canAttune: true,
  grantedModifiers: ["armor-class", "saving-throws"].map((about) =>
    modifier("bonus", about, 1, { requiresAttunement: true }),
  ),
};

/** A fighter 4 and wizard 2, as D&D Beyond stores one: with no totals at all. */
function ilse(changes = {}) {
  const data = {
    name: "Ilse",
    baseHitPoints: 36,
    stats: stats([12, 17, 13, 14, 10, 8]),
    classes: [
      {
        level: 4,
        isStartingClass: true,
        definition: { name: "Fighter", hitDice: 10 },
        classFeatures: [
          feature(1, "Second Wind"),
          feature(2, "Extra Attack", 5),
          feature(3, "Odd Luck", 1, "Reroll a die."),
        ],
      },
      {
        level: 2,
        isStartingClass: false,
        definition: {
          name: "Wizard",
          hitDice: 6,
          canCastSpells: true,
          spellCastingAbilityId: 4,
          spellRules: { levelSpellSlots: [[], [2, 0], [3, 0]] },
        },
        classFeatures: [feature(4, "Proficiencies")],
      },
    ],
    options: { class: [feature(5, "Archery"), feature(6, "Defense")] },
    feats: [feature(7, "Tough")],
    modifiers: {
      race: [
        modifier("bonus", "dexterity-score", 2),
        modifier("resistance", "fire"),
        modifier("advantage", "saving-throws", null, { restriction: "against fear" }),
      ],
      class: [
        ...["strength-saving-throws", "martial-weapons", "stealth"].map((about) => modifier("proficiency", about)),
        modifier("proficiency", "wisdom-saving-throws", null, { componentId: 4, availableToMulticlass: false }),
        modifier("bonus", "dexterity-score", 2),
        modifier("bonus", "ranged-weapon-attacks", 2, { componentId: 5 }),
        modifier("bonus", "armored-armor-class", 1, { componentId: 6 }),
        modifier("bonus", "initiative", null, { statId: 4 }),
        modifier("protection", "surprise"),
      ],
      feat: [modifier("bonus", "hit-points-per-level", 2, { componentId: 7 })],
    },
    inventory: [
      item(10, "Half Plate", { armorTypeId: 2, armorClass: 15, stealthCheck: 2 }),
      item(11, "Ring of Warding", ring, { isAttuned: true }),
      item(12, "Spare Ring", ring, { isAttuned: false }),
      weapon(13, "Longbow, +1", "1d8", {
        type: "Longbow",
        attackType: 2,
        magic: true,
        grantedModifiers: [modifier("bonus", "magic", 1)],
      }),
      weapon(14, "Rapier", "1d8", {
        properties: [{ name: "Finesse" }],
        grantedModifiers: [modifier("damage", "fire", null, { dice: { diceString: "2d6" }, restriction: "while lit" })],
      }),
    ],
    classSpells: [
      { spells: ["Magic Missile", "Own Invention"].map((name) => ({ definition: { name }, usesSpellSlot: true })) },
    ],
    ...changes,
  };
  return readSheets(JSON.stringify({ id: 1, success: true, data }), { rules: "srd-2014" })[0];
}

const total = ({ sheet }, name, dice = [10]) => check({ rules: "srd-2014", as: sheet, check: name, dice }).result - 10;

test("scores, AC, hit points and slots are worked out", () => {
  expect(ilse().sheet).toMatchObject({
    classes: { Fighter: 4, Wizard: 2 },
    abilities: { dex: 20 },
    ac: 15 + 2 + 1 + 1,
    hp: 36 + 6 + 12,
    hitDice: "4d10 + 2d6",
    slots: [3],
    spells: ["Magic Missile"],
    resists: ["fire"],
  });
});

test("a stock feature's bonus counts once, and a second class gives no saves", () => {
  const read = ilse();
  expect([total(read, "longbow +1", [10, 1]), total(read, "rapier", [10, 1])]).toEqual([5 + 3 + 1 + 2, 5 + 3]);
  expect(["str save", "wis save", "initiative"].map((name) => total(read, name))).toEqual([1 + 3 + 1, 1, 5 + 2]);
  expect(total(read, "stealth", [10, 20])).toBe(8);
  expect(read.sheet.effects.filter((each) => typeof each === "string")).toEqual(["Second Wind", "Archery"]);
});

test("what is left out, or only offered, is named", () => {
  expect(ilse().notes).toEqual([
    "Not understood: its class (protection surprise).",
    "Offered on a hit, to be taken only when it applies: Rapier.",
    "Not applied: Odd Luck, the spell Own Invention.",
  ]);
});

test("what the player typed over wins", () => {
  const characterValues = [
    { typeId: 1, value: 12 },
    { typeId: 26, valueId: "6", value: 4 },
    { typeId: 8, valueId: "14", value: "Needle" },
    { typeId: 12, valueId: "14", value: 2 },
  ];
  const read = ilse({ characterValues, overrideHitPoints: 70, overrideStats: stats([19]) });
  expect([
    read.sheet.ac,
    read.sheet.hp,
    read.sheet.abilities.str,
    total(read, "arcana"),
    total(read, "needle", [10, 1]),
  ]).toEqual([12, 70, 19, 8, 10]);
});

test("a magic item that gives no number is named, and so is one that is not attuned", () => {
  const inventory = [item(1, "Ring of Evasion", { magic: true }), item(2, "Ring of Warding", { ...ring, magic: true })];
  expect(ilse({ inventory }).notes.join()).toContain("Ring of Evasion, what Ring of Warding needs attunement for");
});
