import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { searchOf } from "../../src/import/search.ts";
import { act, check, readFolder, readSheets } from "../../src/index.ts";
import { monsters, WRITERS } from "../support/stat-blocks.ts";
import { refusal, table } from "../support/table.ts";

test("every source gives the same sheet, on which each action is either right or named in a note", () => {
  const reached = { weapons: 0, saves: 0, named: 0 };
  fc.assert(
    fc.property(monsters, (monster) => {
      const [first, ...others] = Object.entries(WRITERS).map(([file, write]) => readSheets(write(monster), { file }));
      expect(others).toEqual(others.map(() => first));
      const [{ sheet, notes, challenge }] = first;
      expect([first.length, sheet.name, sheet.ac, sheet.hp, challenge]).toEqual([
        1,
        monster.name,
        monster.ac,
        monster.hp,
        "1/2",
      ]);
      expect([Object.values(sheet.abilities), sheet.checks]).toEqual([
        monster.scores,
        { "wis save": monster.wis, stealth: monster.stealth },
      ]);
      expect([sheet.resists.length, sheet.immune]).toEqual([4, ["charmed", "prone"]]);
      for (const { name, is } of monster.actions) {
        const read = [...(sheet.weapons ?? []), ...(sheet.actions ?? [])].find((each) => each.name === name);
        expect([read, notes.join().includes(name)]).toEqual(is ? [{ name, ...is }, false] : [undefined, true]);
        reached[!is ? "named" : is.save ? "saves" : "weapons"]++;
      }
    }),
    { numRuns: 60 },
  );
  expect(Math.min(...Object.values(reached))).toBeGreaterThan(20);
});

const HEAD =
  "Kelp Drake\nLarge dragon\nArmor Class 15\nHit Points 60\nSTR 18 (+4) DEX 10 (+0) CON 16 (+3) INT 8 (-1) WIS 12 (+1) CHA 10 (+0)\n";
const pasted = (text) => readSheets(HEAD + text, { rules: "srd-2014" })[0];

describe("pasted text", () => {
  test("breaths that are listed apart share one recharge, and a word broken over two lines is whole", () => {
    const { sheet } = pasted(`Actions
Breath Weapons (Recharge 5-6). The drake uses one of the following breaths.
Brine Breath. Each creature must make a DC 13 Constitu-
tion saving throw or take 14 (4d6) acid damage.
Mist Breath. Each creature must make a DC 13 Wisdom saving throw or be charmed for 1 minute.`);
    expect(sheet.actions).toMatchObject([
      {
        name: "Breath Weapons",
        recharge: 5,
        choices: { "Brine Breath": { save: "con" }, "Mist Breath": { save: "wis" } },
      },
    ]);
  });
  test("a list of spells ends where the next trait begins", () => {
    const { sheet } = pasted(`Innate Spellcasting. Its spellcasting ability is Wisdom (spell save DC 12).
2/day each: entangle, hold
person
Pack Tactics. It has advantage beside an ally.`);
    expect([sheet.spells.map(({ name, uses }) => `${name} ${uses}`), sheet.effects]).toEqual([
      ["Entangle 2", "Hold Person 2"],
      ["Pack Tactics"],
    ]);
  });
  test("a save that follows only a charge is an action of its own, and the attack is named", () => {
    const { sheet, notes } = pasted(
      "Actions\nHorn. Melee Weapon Attack: +6 to hit, 5 ft., one target, 9 (1d10+4) kinetic damage. If the drake charged, the target must make a DC 14 Str save or be knocked prone.",
    );
    expect([sheet.weapons[0].damage, sheet.weapons[0].rider, notes]).toEqual([
      "1d10+4",
      undefined,
      [expect.stringContaining("Horn")],
    ]);
    expect(act({ as: sheet, action: "Horn save", vs: [{ name: "A" }], dice: [13] }).targets[0].outcome).toBe("failure");
  });
  test("no sentence or trait is dropped unsaid, but for those known not to matter", () => {
    const { sheet, notes } = pasted(`Amphibious. It breathes air and water.
Kindling. Fire hurts it twice as much.
Actions
Rust. Melee Weapon Attack: +6 to hit. Hit: 3 (1d6) acid damage. The target's armor is destroyed.
Shout. The target must succeed on a DC 12 Wisdom saving throw or be frightened and drop what it holds.`);
    expect(notes).toEqual([expect.stringMatching(/^Partly.*: Rust, Shout\.$/), "Not applied: Kindling."]);
    expect([sheet.weapons[0].text, sheet.actions[0].text]).toEqual(
      ["armor is destroyed", "drop what it holds"].map((words) => expect.stringContaining(words)),
    );
  });
  test.each([
    ["It deals 7 (2d6) fire damage (DC 13 Dex halves).", { save: "dex", damage: "2d6 fire", half: true }],
    ["DC 13 Dexterity save, 2d6 fire damage, or half that on a success.", { damage: "2d6 fire", half: true }],
    ["Each creature is blinded (DC 12 Con negates).", { save: "con", dc: 12, effect: ["blinded"] }],
  ])("%j is a save", (text, deed) => {
    expect(pasted(`Actions\nBlast. ${text}`).sheet.actions).toMatchObject([deed]);
  });
  test.each([
    "Attacks: 2x claw +5 (1d6+3)",
    "Actions\nClaw +5, 1d6+3 slashing",
    "Actions\n\n| Claw | +5 | 5ft | 1d6+3 slashing |\n|---|---|---|---|",
    '<div>\n<div class="pb">\n**Challenge.** 2\n</div>\n### Actions\n**Claw.** Melee Weapon Attack: +5 to hit. Hit: 6 (1d6+3) slashing damage.\n</div>',
    "Actions\n### Claw\n- Attack Bonus: +5\n- Damage: 1d6+3 slashing",
    "<h3>Actions</h3>\n<p><strong>Claw.</strong> <em>Melee Weapon Attack:</em> +5 to hit. Hit: 6 (1d6+3) slashing damage.</p>",
  ])("%j is an attack", (text) => {
    expect(pasted(text).sheet.weapons).toMatchObject([
      { name: "Claw", toHit: 5, damage: expect.stringContaining("1d6+3") },
    ]);
  });
  test("a block that has lost its line breaks is read as one that has them", () => {
    const text = `${HEAD}Actions\nBite. Melee Weapon Attack: +6 to hit. Hit: 9 (1d10 + 4) piercing damage.`;
    expect(readSheets(text.replaceAll("\n", " "))).toEqual(readSheets(text));
  });
  test("labels may end in a full stop, each item of a list is an action, and a passive score that differs is named", () => {
    const { sheet, notes } = pasted(`**Saving Throws.** Dex +3 Int 0 Wis +4
Init +6
Senses passive Perception 18
Actions
- Smoke: DC 14 Con save or blinded
- Grenade: DC 14 Dex save or take 4d6 fire`);
    expect([sheet.checks, sheet.actions.map(({ name, damage }) => [name, damage]), notes]).toEqual([
      { initiative: 6, "dex save": 3, "int save": 0, "wis save": 4 },
      [
        ["Smoke", undefined],
        ["Grenade", "4d6 fire"],
      ],
      ["Its passive Perception comes to 11, though the block gives 18."],
    ]);
  });
  test.each([
    [
      "Spellcasting. It is a 9th-level spellcaster. Its spellcasting ability is Wisdom. Cantrips (at will): fire bolt",
      2,
    ],
    ["Challenge 11\nInnate Spellcasting. Its spellcasting ability is Wisdom. At will: fire bolt", 3],
  ])("a cantrip grows with a caster's level, or else its challenge, case %#", (text, count) => {
    const options = { rules: "srd-2014", as: pasted(text).sheet, action: "fire bolt", vs: [{ name: "A", ac: 1 }] };
    expect(act({ ...options, dice: [15, ...new Array(count).fill(10)] }).targets[0].damage).toBe(10 * count);
  });
  test("six saves are not the scores, and a misspelt label costs only its own line", () => {
    const { sheet, notes } = pasted(
      "**Saving Throws** STR +8, DEX +4, CON +7, INT -3, WIS -3, CHA -2\n**Damage Resitances** piercing\n**Damage Vulnerabilities** radiant",
    );
    expect([Object.values(sheet.checks), sheet.vulnerable, notes]).toEqual([
      [8, 4, 7, -3, -3, -2],
      ["radiant"],
      ["Not applied: Damage Resitances."],
    ]);
  });
  test("a bare 0 among modifiers is one, and a list's numbers are no part of a name", () => {
    const [{ sheet }] = readSheets(
      "Monsters\n\n1. Imp\n\n- AC: 15\n- HP: 7\n- Abilities: STR -1, DEX +2, CON 0, INT 0, WIS -1, CHA +1",
    );
    expect([sheet.name, Object.values(sheet.abilities)]).toEqual(["Imp", [8, 14, 10, 10, 8, 12]]);
  });
  test("a condition that a target must have is not given to it", () => {
    const { sheet } = pasted(
      "Actions\nFling. Strength save DC 14, one creature grappled by the drake. On a failed save, it lands prone.",
    );
    expect(sheet.actions[0].effect).toEqual(["prone"]);
  });
  test.each([
    ["It makes three attacks. Two with his Axe, and one is with the bow.", ["Axe +1", "Axe +1", "Bow"], []],
    ["It makes three attacks: one with a bow and two with a maul.", ["Bow"], [expect.stringContaining("Multiattack")]],
    ["It makes 3 (1d4 + 1) Bow attacks.", ["Bow"], [expect.stringContaining("Multiattack")]],
    ["It makes two Bow attacks against different targets.", ["Bow", "Bow"], [expect.stringContaining("Multiattack")]],
  ])("%j is whole, or named", (text, attacks, named) => {
    const { sheet, notes } = pasted(`Actions\nMultiattack. ${text}\n\nAxe +1: +5, 1d8+3\n\nBow: +4/1d6+2`);
    expect([sheet.actions[0].attacks, notes]).toEqual([attacks, named]);
  });
  test("saves may be a row of the scores' table, and a total may be marked as expertise", () => {
    const rows = ["| |Str.|Dex.|Con.|Int.|Wis.|Cha.|", "|-|-|-|-|-|-|-|", "|**Score**|10|10|16|10|10|10|"];
    const saves = "|**Modifier**|+0|+0|+3|+0|+0|+0|\n|**Saving Throw**|+0|+0|+9|+0|+0|+0|";
    const [{ sheet, notes }] = readSheets(`# Imp\nAC 9\nHP 4\n\n${rows.join("\n")}\n${saves}\n\nSkills Stealth +8 (E)`);
    expect([sheet.checks, notes]).toEqual([{ "con save": 9, stealth: 8 }, []]);
  });
  test.each(["Actions", "Epic Actions (initiative 20)"])("a block's frame may close before its %s", (section) => {
    const head = "> # Imp\n> **AC** 9\n> **HP** 4\n> **Habitat**\n> **Treasure**";
    const [{ sheet, notes }] = readSheets(
      `${head}\n\n### ${section}\n***Sting(5-6).*** *Melee Attack Roll:* +4 to hit, reach 5 ft. *Hit:* 3 (1d6) poison damage.`,
    );
    expect([sheet.weapons, sheet.actions, notes]).toMatchObject([
      [{ name: "Sting" }],
      [{ recharge: 5 }],
      [expect.stringContaining("scores")],
    ]);
  });
  test("a save that the monster makes is not forced on its target", () => {
    const { sheet } = pasted(
      "Actions\nMaw. Melee Weapon Attack: +9 to hit. Hit: 2d8 piercing damage. If the eel takes 30 damage in a turn, the eel must succeed on a DC 20 Constitution saving throw or spit out its meal, which falls prone.",
    );
    expect([sheet.actions, sheet.weapons[0].rider]).toEqual([undefined, undefined]);
  });
  test("a note that names its player is that player's character", () => {
    const note =
      "# Orla\n\n**Player:** Sam\n**Class/Subclass:** Paladin (Devotion)\n**Level:** 3 (soon 4)\n\n## Combat\n- **Armor Class:** 18\n- **Hit Points:** ~28";
    const [{ sheet }] = readSheets(note, { file: "orla.md" });
    expect([sheet.name, sheet.role ?? "pc", sheet.level, sheet.ac, sheet.hp]).toEqual(["Orla", "pc", 3, 18, 28]);
  });
  test("low scores in a table of scores are scores", () => {
    const table = "name,str,dex,con,int,wis,cha\nOx,18,8,14,2,8,5\nBoar,13,11,12,2,9,5\nSpore,5,1,3,1,1,1";
    expect(readSheets(table, { file: "a.csv" })[2]).toMatchObject({ sheet: { abilities: { str: 5 } }, notes: [] });
  });
  test("a note has creatures in its text as well as in its code blocks", () => {
    const note =
      "```statblock\nname: Eel\nac: 9\nhp: 4\n```\n## The eel\nAC 9; HP 4\n## Charger\n- AC 17; HP 90; SPD 35";
    expect(readSheets(note).map(({ sheet }) => sheet.name)).toEqual(["Eel", "Charger"]);
  });
  test("an average is dropped only where it is one", () => {
    const { sheet } = pasted(
      "Actions\nBite. Melee Weapon Attack: +7 to hit. Hit: 8 (1d8 + 4) piercing damage and 9 (2d8) acid damage.",
    );
    expect(sheet.weapons[0].damage).toBe("1d8+4 piercing + 2d8 acid");
  });
  test("damage that is offered is named too", () => {
    expect(pasted("Ambush. If it surprises a creature, the target takes an extra 7 (2d6) damage.").notes).toEqual([
      "Offered on a hit, to be taken only when it applies: Ambush.",
    ]);
  });
  test.each([
    "Mire Hound\nHD 3, predator\nAC 13, HP 14\nSpeed 40'\nWeak -1, Normal +3, Strong +5\nResistance: weak\nBite +5, 1d8+1",
    "Mire Hound, 3 HD, 14 HP, AC 13, Resistance weak, bite (strong) 1d8+1",
  ])("a monster of Five Torches Deep, case %#", (text) => {
    const [{ sheet, notes }] = readSheets(text, { rules: "five-hacks" });
    expect([sheet, notes]).toMatchObject([
      { name: "Mire Hound", role: "monster", hd: 3, ac: 13, hp: 14, resistance: "weak" },
      [],
    ]);
    expect(check({ rules: "five-hacks", as: sheet, check: "bite", dc: 5, dice: [10, 4] })).toMatchObject({
      result: 15,
      damage: 5,
    });
  });
  test.each([
    ["Orc\nAC 6 [13], HD 1 (4hp), THAC0 19", undefined, "another game"],
    ["The miller knows more than he says.", "a.txt", "unknown kind of file"],
    ['{"id": 4, "title": "x", "tags": []}', "a.json", "D&D Beyond, Open5e, 5etools"],
    ["%PDF-1.7", "a.pdf", "Copy the stat block"],
  ])("%j is refused by its kind", (text, file, cause) => {
    expect(refusal(() => readSheets(text, { file }))).toContain(cause);
  });
});

describe("a character's note", () => {
  const read = (text) => readSheets(text, { file: "Ora.md", rules: "srd-2014" })[0];
  test("has its tables read", () => {
    const { sheet, notes } = read(`---
Player: Jo
Level: 2
hp: 9
ac: 16
---
| STR | DEX | CON | INT | WIS | CHA |
|---|---|---|---|---|---|
| -1(8) | \`dice: 1d20+3\` +3(17) | 12 | 12 | 16 | 10 |
### Saving throws
| STR | DEX | CON | INT | WIS | CHA |
|---|---|---|---|---|---|
| -1 | +5 | +1 | +1 | +3 | +0 |
### Skills
Total | Skill
---|---
+7 | Stealth
# Actions
| Attack | Roll | Damage | Type |
|---|---|---|---|
| Sickle | 1d20+5 | 1d4+3 | slashing |`);
    expect([sheet, notes]).toMatchObject([
      {
        abilities: { str: 8, dex: 17 },
        checks: { "dex save": 5, Stealth: 7 },
        weapons: [{ name: "Sickle", toHit: 5, damage: "1d4+3 slashing" }],
      },
      [],
    ]);
  });
  test("may be Dataview's fields", () => {
    const { sheet } = read("Player:: Jo\nLevel:: 5\nAC:: 15\nHP:: 31/38\nSaves:: Dex/Int\nWeapons:: Shortbow +1");
    expect(sheet).toMatchObject({ name: "Ora", hp: 38, proficient: ["dex save", "int save"], weapons: [{ bonus: 1 }] });
    expect(sheet.role).toBeUndefined();
  });
  test("counts no feature on top of a printed total", () => {
    const { sheet } = read(
      "---\nlevel: 6\nhp: 9\ncha: 16\nwis save: 7\nweapons: Longbow +9 (1d8+4); Longsword +7 (1d8+6)\nfeatures: Archery, Dueling, Aura of Protection\n---",
    );
    const rolled = (name, ...dice) => check({ rules: "srd-2014", as: sheet, check: name, dc: 1, dice });
    expect([rolled("longbow", 10, 1).result, rolled("longsword", 10, 1).damage, rolled("wis save", 10).result]).toEqual(
      [19, 7, 17],
    );
  });
});

describe("a folder", () => {
  const block = (body) => `\`\`\`statblock\n${body}\n\`\`\``;
  const bite = (name, toHit) =>
    `[{ name: ${name}, desc: "Melee Weapon Attack: +${toHit} to hit. Hit: 3 (1d6) piercing damage." }]`;
  const files = {
    "npcs/Old Nan.md": block(`monster: Kelp Drake\nname: Old Nan\nhp: 99\nactions+: ${bite("Cane", 2)}`),
    "npcs/Young Nan.md": block(`name: Young Nan\nextends: "[[Old Nan]]"\nactions-: [{ name: Bite }]`),
    "npcs/Toothless.md": block(`monster: Kelp Drake\nname: Toothless\nactions: ${bite("Gums", 0)}`),
    "npcs/Miller.md": "---\nac: 10\nhp: 4\n---",
    "drake.txt": `${HEAD}Actions\nBite. Melee Weapon Attack: +6 to hit. Hit: 9 (1d10 + 4) piercing damage.`,
    "copy.json": JSON.stringify({
      monster: [
        {
          name: "Pup",
          _copy: { name: "Kelp Drake", _mod: { action: { mode: "removeArr", names: "Bite" } } },
          ac: [11],
        },
      ],
    }),
    "Session 4.md": `---\nlevel: 3\n---\n${block("monster: Kelp Drake")}`,
    "Lost.md": block("monster: Gorgon"),
    "Circle.md": `${block("name: Snake\nextends: Tail")}\n${block("name: Tail\nextends: Snake")}`,
    "Template.md": block("name: string\nac: number"),
    "Rumours.md": "The miller knows more than he says.",
    ".trash/Old.md": "---\nac: 1\n---",
    "map.png": "",
  };
  const { imported, refused, passed } = readFolder(Object.entries(files).map(([file, text]) => ({ file, text })));

  test("blocks find their creature in it, whatever wrote that", () => {
    expect(
      imported.map(({ sheet }) =>
        `${sheet.name} ${sheet.role} ${sheet.ac} ${sheet.hp} ${sheet.weapons?.map(({ name }) => name) ?? ""}`.trim(),
      ),
    ).toEqual([
      "Old Nan monster 15 99 Bite,Cane",
      "Young Nan monster 15 99 Cane",
      "Toothless monster 15 60 Gums",
      "Miller npc 10 4",
      "Kelp Drake monster 15 60 Bite",
      "Pup monster 11 60",
    ]);
  });
  test("what is no creature is passed over, and what cannot be read is said", () => {
    expect(passed).toBe(4);
    expect(refused).toEqual([
      expect.stringMatching(/^Lost.md:2: .*Gorgon/),
      ...[2, 6].map((line) => `Circle.md:${line}: It builds on itself.`),
    ]);
  });
});

test("a search takes words of a name and a challenge", () => {
  const search = searchOf([
    { name: "Hobgoblin", challenge: "1/2" },
    { name: "Goblin Boss", challenge: "1" },
    { name: "Goblin", challenge: "1/4" },
    { name: "Guard 2" },
  ]);
  const found = (query) =>
    search(query)
      .map(({ name }) => name)
      .join();
  expect(["gob", "1/4", "cr 0.5-1 GOBLIN", "boss gob", "guard 2", "7"].map(found)).toEqual([
    "Goblin,Goblin Boss,Hobgoblin",
    "Goblin",
    "Goblin Boss,Hobgoblin",
    "Goblin Boss",
    "Guard 2",
    "",
  ]);
});

test("among many sheets, a monster never replaces a player's character of its name", () => {
  const { refused } = table("heroic", { name: "Priest", hp: 9 });
  const sheets = ["Priest", "Guard"].map((name) => ({ name, role: "monster" }));
  expect(refused("add", { sheets, replace: true })).toContain("The Priest in this game is a player's");
});

describe("a brew's own wording", () => {
  const read = (text) =>
    readSheets(
      `Brute\nMedium humanoid\nAC 12\nHP 30\n${text}\nActions\nClub +1. Melee / Ranged Weapon Attack: +4 to hit. Hit: 1d6 bludgeoning damage.`,
    )[0];
  const save = "Each creature must make a DC 13 Constitution saving throw";
  test.each([
    [
      `Fog. ${save}. It takes 5d8 poison damage on a failed save, or half as much on a success. On a failed save, it is also poisoned.`,
      { damage: "5d8 poison", half: true, effect: ["poisoned"] },
    ],
    [
      `Fog. ${save}, unless the brute is incapacitated. On a failed save, the creature is frightened.`,
      { effect: ["frightened"] },
    ],
    [`Fog. ${save}. On a failed save, the creature is poisoned and can't regain hit points.`, { effect: ["poisoned"] }],
    ["Fog. It must make a 16 Wisdom saving throw or be stunned.", { save: "wis", dc: 16 }],
    [
      "Actions\nFlurry (Recharge 5-6). The brute makes three attacks with her +1 club.",
      { recharge: 5, attacks: Array(3).fill("Club +1") },
    ],
  ])("%s", (text, action) => expect(read(text).sheet.actions[0]).toMatchObject(action));
  test.each([
    "Magic Resistance. It has advantage on Wisdom saving throws against illusions only.",
    "Undead Fortitude. If damage reduces it to 0 hit points, it drops to 1 instead.",
    "Actions\nLeadership. It can speak whenever a friend makes an attack roll.",
  ])("%s is only named", (text) => {
    const { sheet, notes } = read(text);
    expect([sheet.effects, sheet.actions, notes.join()]).toEqual([
      undefined,
      undefined,
      expect.stringContaining("Not applied"),
    ]);
  });
  test("a +1 weapon is magical, and one for either reach is melee", () => {
    expect(read("").sheet.weapons).toEqual([{ name: "Club +1", damage: "1d6 bludgeoning", toHit: 4, magical: true }]);
  });
});

test("a spreadsheet's numbers may have a point or a comma that its program put in", () => {
  const [{ sheet, challenge, notes }] = readSheets("Name;AC;HP;CR\nGuard;16.0;11.0;0,25", { file: "a.csv" });
  expect([sheet.ac, sheet.hp, challenge, notes]).toEqual([16, 11, "1/4", []]);
});
