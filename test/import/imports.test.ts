import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { totalsOf } from "../../src/check/totals.ts";
import { writeYaml } from "../../src/import/yaml.ts";
import { check, readSheets } from "../../src/index.ts";
import { rulesOf } from "../../src/rules/extend.ts";
import { bard, effect, howler, item } from "../support/foundry.ts";
import { brann, refusal } from "../support/table.ts";

const fixture = (file) => readFileSync(`test/fixtures/imports/${file}`, "utf8");
const read = (file, text = fixture(file)) => readSheets(text, { file });
const totals = (sheet) =>
  Object.fromEntries(totalsOf(rulesOf())(sheet).map(({ name, total }) => [name.toLowerCase(), total]));
const [ADD, UPGRADE, OVERRIDE] = [2, 4, 5];

describe("our sheet", () => {
  test("reads the same as JSON, with a byte-order mark, in other case or pasted in a fence", () => {
    const yaml = writeYaml(brann);
    const forms = [
      JSON.stringify(brann),
      `\uFEFF${yaml.replaceAll("\n", "\r\n")}`,
      yaml.replace("name:", "NAME:").replace("str:", "Strength:"),
      `\`\`\`yaml\n${yaml}\`\`\``,
    ];
    expect(forms.map((text) => read("a.yaml", text)[0].sheet)).toEqual(forms.map(() => brann));
  });
  test.each([
    [
      "name: A\nabilities:\n  dex: 12\n  str: abc",
      'a.yaml:4: abilities.str: Expected a whole number from 0 to 100, but got "abc".',
    ],
    ["name: A\nlevle: 3", 'a.yaml:2: Unknown key "levle". Did you mean "level"?'],
    [
      "name: A\nproficient:\n  - stealth\n  - atheltics",
      'a.yaml:4: Unknown skill, tool, save or weapon "atheltics". Did you mean "Athletics"?',
    ],
    ["- name: A\n- name: B\n  effects: [lcuk]", 'a.yaml:3: Unknown effect "lcuk". Did you mean "luck"?'],
    ["name: A\nweapons:\n  - { name: x, damage: 1d6 slahsing }", 'a.yaml:3: Unknown damage type "slahsing"'],
    ["name: A\nweapons: [longsword +1]", "could be a total or an enchantment"],
    ["name: [", "a.yaml:1: This is not valid YAML"],
    [`name: A\nnotes: ${"x".repeat(2_000_000)}`, "limit: a.yaml: This is too large"],
    ["[".repeat(50_000), "nested more than 64"],
    [
      `a: &a [x,x,x,x,x,x,x,x,x]\n${[..."bcdefghij"].map((key, place) => `${key}: &${key} [${`*${"abcdefghi"[place]},`.repeat(9)}]`).join("\n")}`,
      "aliases expand too far",
    ],
  ])("a fault is refused with its place, case %#", (text, cause) => {
    expect(refusal(() => read("a.yaml", text))).toContain(cause);
  });
});

describe("Obsidian", () => {
  test("front matter is a sheet, named after the note", () => {
    const [{ sheet, notes }] = read("vault/Ferry Tam.md", fixture("note.md"));
    expect([sheet.name, sheet.ac, totals(sheet).athletics, notes]).toEqual([
      "Ferry Tam",
      18,
      7,
      ["Not understood: mood."],
    ]);
  });
  test("a character's note with a list of stats is still our sheet", () => {
    const [{ sheet }] = read("a.md", "---\nstats: [16, 10, 10, 10, 10, 10]\nlevel: 5\nproficient: [str save]\n---");
    expect(totals(sheet)["str save"]).toBe(6);
  });
  test("a stat block's stray keys and odd attacks are named", () => {
    const actions =
      '[{ name: A, desc: "Melee Attack Roll: +5, reach 5 ft. 7 (1d8 + 3) Slashing damage plus 1d6 poison." }, { name: B, desc: "m +5 {@h}7" }]';
    const [{ sheet, notes }] = read(
      "a.md",
      `\`\`\`statblock\nac: 9\nhp: 9\nwards: Con +4\nactions: ${actions}\n\`\`\``,
    );
    expect(sheet.weapons).toEqual([{ name: "A", toHit: 5, damage: "1d8+3 slashing + 1d6 poison" }]);
    expect(notes.join()).toMatch(/wards.*ability scores.*attack "B"/);
  });
  test("a stat block reads the same from a code block, a callout and front matter", () => {
    const [block] = read("statblock.md");
    expect(block.sheet).toMatchObject({
      ac: 15,
      hp: 39,
      resists: ["cold", "nonmagical bludgeoning", "nonmagical piercing", "nonmagical slashing"],
    });
    expect(totals(block.sheet)).toMatchObject({ "wis save": 4, "dex save": 2, "sleight of hand": 6, rake: 5 });
    expect(block.notes).toEqual(["Not understood: immunity to soggy.", "Not applied: Mist Step."]);
    const body = /statblock\n(.*)```/s.exec(fixture("statblock.md"))[1];
    const others = [
      fixture("statblock.md").replace(/^/gm, "> "),
      `---\nstatblock: true\n${body}---\n\`\`\`statblock\nmonster: Reed Hag\n\`\`\``,
    ];
    expect(others.map((text) => readSheets(text)[0])).toEqual([block, block]);
  });
  test.each([
    ["monster: Reed Hag\nname: Old Nan", "only refers to Reed Hag"],
    ["name: Orc\nlayout: Basic Pathfinder 2e Layout\nac: 18", "another game"],
    ["name: Orc\nac: 6 [13]\nhp: 4", "another game"],
    ["name: Orc\nstats: [3, 1, 2, -1, 0, 0]", "another game"],
  ])("%j is refused", (body, cause) => {
    expect(refusal(() => read("a.md", `\`\`\`statblock\n${body}\n\`\`\``))).toContain(cause);
  });
});

describe("5e-database", () => {
  const [stalker, regent, mite] = read("bestiary.json");
  test("printed totals win over the formula", () => {
    expect(totals(stalker.sheet)).toMatchObject({
      "dex save": 5,
      "con save": 2,
      stealth: 7,
      "sleight of hand": 4,
      bite: 6,
      spit: 4,
    });
    expect([totals(regent.sheet)["spell attack"], totals(mite.sheet).nip]).toEqual([9, 0]);
  });
  test("prose becomes damage and defences", () => {
    expect(check({ as: stalker.sheet, check: "bite", vs: stalker.sheet, dice: [15, 4, 4, 5] }).damage).toBe(5 + 2);
    expect(check({ as: regent.sheet, check: "shard", vs: stalker.sheet, dice: [15, 4, 4] })).toMatchObject({
      magical: true,
      damage: 12,
    });
    expect(check({ as: regent.sheet, check: "str save", dc: 30, use: "legendary resistance" }).outcome).toBe("success");
  });
  test("whatever is left out is named", () => {
    expect(stalker.notes).toEqual([
      "AC is 13; the block also gives 16 (Barkskin).",
      'Not understood: the action "Multiattack".',
      "Not applied: Reed Cover, Slow Breath.",
    ]);
    expect(regent.notes[0]).toBe('Not understood: resists "piercing from weapons wielded at dawn".');
  });
});

describe("Foundry", () => {
  const actor = (data) => read("a.json", JSON.stringify(data))[0];
  const armour = (value, armor, ...effects) =>
    item("equipment", "Armour", { equipped: true, type: { value }, armor }, ...effects);
  const cloak = (system, more) =>
    item(
      "equipment",
      "Cloak",
      { equipped: true, attunement: "required", attuned: true, ...system },
      effect(
        "Cloak",
        { "system.attributes.ac.bonus": [ADD, "+1"], "system.bonuses.abilities.save": [ADD, "+1"] },
        more,
      ),
    );

  test("works out what Foundry does not store, and per is Persuasion", () => {
    const { sheet, notes } = actor(bard());
    expect([sheet.ac, sheet.hp, sheet.slots, notes]).toEqual([13, 40, [4, 3, 2], []]);
    expect(totals(sheet)).toMatchObject({
      persuasion: 10,
      perception: 4,
      athletics: -1,
      "dex save": 6,
      "thieves' tools": 6,
      rapier: 6,
      longbow: 4,
      "spell attack": 7,
    });
  });
  test("armour caps DEX, and takes its enchantment", () => {
    const enchanted = effect("+1", { "system.armor.magicalBonus": [UPGRADE, "1"] }, { type: "enchantment" });
    const worn = [
      [armour("light", { value: 12 }, enchanted)],
      [armour("medium", { value: 14, dex: 2 })],
      [armour("heavy", { value: 16 }), armour("shield", { value: 2 })],
    ];
    expect(worn.map((items) => actor(bard(...items)).sheet.ac)).toEqual([16, 16, 18]);
  });
  test("a cloak counts only when worn, attuned and switched on", () => {
    const numbers = (worn) => [actor(bard(worn)).sheet].map((sheet) => [sheet.ac, totals(sheet)["str save"]])[0];
    expect(
      [cloak(), cloak({ equipped: false }), cloak({ attuned: false }), cloak({}, { disabled: true })].map(numbers),
    ).toEqual([
      [14, 0],
      [13, -1],
      [13, -1],
      [13, -1],
    ]);
    expect(actor(bard(cloak({}, { disabled: true }))).notes).toEqual(["Switched off in Foundry, so left out: Cloak."]);
  });
  test("each item stays a source of its own, and a module's bonus is named", () => {
    const ring = item(
      "equipment",
      "Ring",
      { equipped: true },
      effect("Ring", { "system.bonuses.abilities.save": [ADD, "2"], "system.bonuses.All-Attacks": [ADD, "1"] }),
    );
    const { sheet, notes } = actor(bard(cloak(), ring));
    expect(sheet.effects.map(({ name, bonus }) => `${name} ${bonus}`)).toEqual(["Cloak 1", "Ring 2"]);
    expect(notes).toEqual(["Not understood: Ring (system.bonuses.All-Attacks)."]);
  });
  test("flags become effects, from the actor or from an item", () => {
    const jack = item(
      "feat",
      "Jack of All Trades",
      {},
      effect("Jack", { "flags.dnd5e.jackOfAllTrades": [OVERRIDE, "true"] }),
    );
    const { sheet } = actor({ ...bard(jack), flags: { dnd5e: { halflingLucky: true, reliableTalent: false } } });
    expect([sheet.effects, totals(sheet).athletics]).toEqual([["luck", "Jack of All Trades"], 0]);
  });
  test("what cannot be worked out is left unset and named", () => {
    const data = bard(
      item(
        "feat",
        "Odd",
        {},
        effect("Odd", { "flags.midi-qol.advantage.all": [0, "1"], "system.attributes.ac.bonus": [ADD, "@mystery"] }),
      ),
    );
    data.items[0].system.advancement = [];
    const { sheet, notes } = actor(data);
    expect([sheet.ac, sheet.hp, notes]).toEqual([
      undefined,
      undefined,
      ["Left unset: AC, hit points.", 'Not understood: Odd (for the module midi-qol), AC bonus "@mystery".'],
    ]);
  });
  test("initiative, death saves and tools keep their bonuses", () => {
    const data = bard(item("tool", "Lute", { proficient: 1, bonus: "1" }));
    Object.assign(data.system.attributes, { init: { bonus: "@prof * 2" }, death: { bonuses: { save: "2" } } });
    const { sheet } = actor({ ...data, flags: { dnd5e: { initiativeAlert: true } } });
    const result = (name) => check({ as: sheet, check: name, dice: [10] }).result;
    expect(["initiative", "death save", "lute"].map(result)).toEqual([24, 12, 18]);
  });
  test("a weapon keeps its critical's range and damage, and its further damage is named", () => {
    const data = bard();
    const { activities } = data.items[1].system;
    Object.assign(activities.a.attack, { critical: { threshold: 19 } });
    Object.assign(activities.a.damage, { critical: { bonus: "7" } });
    activities.b = { type: "damage" };
    const { sheet, notes } = actor(data);
    expect(check({ as: sheet, check: "rapier", dc: 5, dice: [19, 1, 1], rules: "srd-2014" }).damage).toBe(
      1 + 1 + 3 + 7,
    );
    expect(notes).toEqual(["Not understood: the further damage of Rapier."]);
  });
  test("a creature's own spell attack adds no modifier, and a class's scale gives its dice", () => {
    const data = bard();
    data.items[0].system.advancement.push({
      title: "Flourish",
      configuration: { scale: { 1: { faces: 6 }, 5: { faces: 8 } } },
    });
    Object.assign(data.items[1].system.type, { value: "natural" });
    data.items[1].system.activities.a.attack.type.classification = "spell";
    data.items[2].system.damage.base.custom = { enabled: true, formula: "2@scale.bard.flourish.die" };
    expect(actor(data).sheet.weapons.map(({ damage }) => damage)).toEqual(["1d8 piercing", "2d8+1 piercing"]);
  });
  test("another creature's aura is left to that creature", () => {
    const aura = effect(
      "Aura of Protection",
      { "system.bonuses.abilities.save": [ADD, "3"] },
      { flags: { ActiveAuras: { applied: true } } },
    );
    const { sheet, notes } = actor({ ...bard(), effects: [aura] });
    expect([totals(sheet)["str save"], notes[0]]).toEqual([-1, expect.stringContaining("Aura of Protection")]);
  });
  test("a version-3 monster", () => {
    const { sheet } = actor(howler);
    expect(sheet).toMatchObject({
      role: "monster",
      ac: 14,
      hp: 60,
      immune: ["poison", "nonmagical slashing unless silvered", "frightened"],
    });
    expect(check({ as: sheet, check: "maw", dc: 5, dice: [10, 1, 2, 3] })).toMatchObject({ result: 17, damage: 9 });
  });
  test.each([
    [{ ...howler, _stats: { systemId: "pf2e" } }, "another game (pf2e)"],
    [{ ...howler, type: "vehicle" }, "not a character or an NPC"],
    [
      { ...howler, items: [{ type: "weapon", name: "x", system: { actionType: "mwak", damage: { parts: [3] } } }] },
      "not shaped as that tool writes it",
    ],
  ])("an actor that is not ours to read is refused, case %#", (data, cause) => {
    expect(refusal(() => actor(data))).toContain(cause);
  });
});

describe("CSV", () => {
  const party = read("party.csv");
  test("each row is a sheet", () => {
    expect(totals(party[0].sheet)).toMatchObject({ athletics: 7, "con save": 5, longsword: 7 });
    expect(party[1].notes).toEqual(["Not among its proficiencies, so attacking without the bonus: shortbow, dagger."]);
  });
  test("a title, empty rows, another separator and other case make no difference", () => {
    const tabbed = fixture("party.csv").replace(/,(?=([^"]*"[^"]*")*[^"]*$)/g, "\t");
    const [header, ...rows] = tabbed.split("\n");
    expect(read("party.csv", ["The party, spring", "", header.toUpperCase(), "\t\t", ...rows].join("\r\n"))).toEqual(
      party,
    );
  });
  test("a maximum wins over current hit points, a tick box is a charge, and a monster's bonus is its total", () => {
    const [{ sheet }] = readSheets("Name,HP,Max HP,Inspiration,CR,Attacks\nImp,3,10,TRUE,1,Sting +4 (1d6+2)");
    expect(sheet).toMatchObject({ hp: 10, inspiration: 1, weapons: [{ name: "Sting", toHit: 4, damage: "1d6+2" }] });
  });
  test.each([
    ["Name,AC,Strenght\nA,12,10", "Strenght (is it Strength?)"],
    ["Name,AC,CR\nImp,12,8-Jan", "may have made a date"],
    ["Name,AC,HP\nA,12,lots", 'Not understood: hp "lots".'],
    ['Name,AC,Skills\nA,12,"stealth, juggling"', 'Left out: Unknown skill, tool, save or weapon "juggling"'],
    ['Name,AC,Notes\nA,12,"two\nlines"\n,3,\nTotal,15,', "a.csv:4: This row has no name"],
  ])("one odd value costs a note, case %#", (text, note) => {
    const [{ sheet, notes }, other] = read("a.csv", text);
    expect([sheet.ac, other, notes.join()]).toEqual([12, undefined, expect.stringContaining(note)]);
  });
  test.each(["3,2,0,-1", "+3,+2,0,-1"])("%s are modifiers", (cells) => {
    const [{ sheet, notes }] = read("a.csv", `Name,STR,DEX,CON,INT\nA,${cells}`);
    expect([sheet.abilities, notes[0]]).toEqual([
      { str: 16, dex: 14, con: 10, int: 8 },
      expect.stringContaining("modifier"),
    ]);
  });
  test("a column for each character is the same as a row", () => {
    expect(read("a.csv", "Name,A,B\nLevel,1,2\nSTR,10,12")).toEqual(read("a.csv", "Name,Level,STR\nA,1,10\nB,2,12"));
  });
  test("a tracker's columns make an attack, and prose makes actions", () => {
    const [rat, twin] = readSheets(
      'Monster,CR,HP,Init,Attack,To Hit,Damage,Actions\nRat,0,1/4,+2,Nip,+3,1d4 piercing,"Spit. DC 9 Con save or be poisoned."\nRat,0,2',
    );
    expect(rat.sheet).toMatchObject({
      hp: 4,
      checks: { initiative: 2 },
      weapons: [{ name: "Nip", toHit: 3, damage: "1d4 piercing" }],
      actions: [{ name: "Spit", save: "con", dc: 9 }],
    });
    expect([twin.sheet.name, twin.sheet.hp]).toEqual(["Rat 2", 2]);
  });
  test("a bestiary has totals in columns", () => {
    const [{ sheet }] = readSheets(
      "Monster;CR;Armor Class;DEX;Stealth;Attacks\nImp;1/2;13 (hide);17 (+3);+5;sting +5 to hit 1d4+3 piercing",
    );
    expect([sheet.role, sheet.ac, totals(sheet).stealth, totals(sheet).sting]).toEqual(["monster", 13, 5, 5]);
  });
  test.each([
    ["Name,Skills\nA,stealth,arcana", "a.csv:2: This row has more cells"],
    ["Name,Athletics,Arcana\nA,1,0", "could be ticks or totals"],
    [`Name\n${"a\n".repeat(60_000)}`, "more than 50,000 rows"],
    ["Who,STR\nA,10", 'needs a "Name" column'],
  ])("an ambiguous or faulty table is refused, case %#", (text, cause) => {
    expect(refusal(() => read("a.csv", text))).toContain(cause);
  });
});

test("any import saved as our own sheet reads back the same", () => {
  const sheets = [
    ...["bestiary.json", "party.csv", "statblock.md"].flatMap((file) => read(file)),
    ...read("a.json", JSON.stringify([bard(), howler])),
  ].map(({ sheet }) => sheet);
  expect(read("a.yaml", sheets.map(writeYaml).join("---\n")).map(({ sheet }) => sheet)).toEqual(sheets);
});
