import { expect, test } from "vitest";
import { oddsInGame } from "../../src/game/views/preview.ts";
import { act, actOdds, checkOdds, compareRules, readRules } from "../../src/index.ts";
import { table, textOf } from "../support/table.ts";

/* House rules that tables have published, each in our own lines and with a moment of play that shows it. */

const ANN = {
  ...{ name: "Ann", level: 5, ac: 15, hp: 30, hitDice: "d8", abilities: { str: 16, con: 12, int: 18 } },
  ...{ proficient: ["athletics", "longsword"], weapons: ["longsword"], slots: [0, 0], spellcasting: "int" },
};
const OGRE = { name: "Ogre", role: "monster", ac: 14, hp: 40, weapons: ["club +4 to hit 1d8+2 bludgeoning"] };
const hurt = (amount, ...dice) => ["damage", { who: "Ann", amount, dice }];
const swing = (dice, more) => ["check", { who: "Ann", check: "longsword", vs: "Ogre", dice, ...more }];
const roll = (check, dice, more) => ["check", { who: "Ann", check, dice, ...more }];
const flames = (...dice) => ["act", { save: "dex", dc: 12, damage: "10 fire", half: true, vs: "Ann", dice }];
const rest = (length) => ["rest", { length }];

test.each([
  [
    "a potion drunk as an action heals its most",
    "actions: { potion: { targets: self, choices: { action: { heal: 10 }, bonus: { heal: 2d4 + 2 } } } }",
    [hurt(20), ["act", { who: "Ann", action: "potion" }]],
    "20 of 30",
  ],
  [
    "a bargain makes a roll a 20, and the GM later makes one a 1",
    `pools: { debt: { max: 9, starts: empty, role: pc } }
options:
  bargain: { offer: after-failure, when: { role: pc }, setRoll: 20, does: [{ gain: debt }] }
  collect: { automatic: after-roll, when: { has: due }, cost: { debt: 1 }, setRoll: 1, does: [{ end: due }] }
effects: { due: { text: The GM collects on the next roll. } }`,
    [
      roll("athletics", [2], { dc: 15, use: "bargain" }),
      ["effect", { who: "Ann", effect: "due" }],
      roll("athletics", [19], { dc: 15 }),
    ],
    "collect makes the roll 1",
  ],
  [
    "a 20 on initiative goes first",
    "options: { first: { automatic: after-roll, when: { skill: Initiative, roll: 20 }, bonus: 100 } }",
    [roll("initiative", [20])],
    "= 120",
  ],
  [
    "initiative is a passive score",
    "options: { calm: { automatic: before-roll, when: { skill: Initiative }, setRoll: 10 } }",
    [roll("initiative", [])],
    "= 10",
  ],
  [
    "inspiration is a re-roll",
    "options: { inspiration: { offer: reroll, advantage: null, reroll: { lock: true } } }",
    [["inspire", { who: "Ann" }], roll("athletics", [2, 12], { dc: 15, use: "inspiration" })],
    "SUCCESS",
  ],
  [
    "a critical miss opens the attacker to a blow",
    "triggers: { opening: { on: checked, when: { kind: attack, critical: failure }, does: [{ tell: An enemy may strike back. }] } }",
    [swing([1])],
    "Ann · opening: An enemy may strike back.",
  ],
  ["a critical miss is confirmed", "always: { slips: { confirm: failure } }", [swing([1, 15])], "not confirmed"],
  [
    "a 20 and a 1 decide every check",
    "critical: { success: [skill, save, attack], failure: [skill, save, attack] }",
    [roll("athletics", [20], { dc: 40 })],
    "CRITICAL SUCCESS",
  ],
  [
    "the table is told when a creature is bloodied",
    `triggers:
  bloodied: { on: damaged, when: { bloodied: true, if: "@hp + @damage > @maxhp / 2" }, does: [{ tell: It shows. }] }`,
    [["damage", { who: "Ogre", amount: 20 }]],
    "Ogre · bloodied: It shows.",
  ],
  [
    "a critical hit, or dropping, leaves an injury",
    `triggers:
  felled: { on: dropped, does: [{ table: injury }] }
  mauled: { on: damaged, when: { critical: success }, does: [{ table: injury }] }
tables: { injury: { 1: { text: An eye., does: [{ grant: blinded }] }, 2-20: A scar. } }`,
    [hurt(30, 1)],
    "is blinded",
  ],
  [
    "a great wound calls for a save",
    `triggers:
  shock: { on: damaged, when: { if: "@damage >= @maxhp / 2" }, does: [{ act: { save: con, dc: 15, effect: stunned } }] }`,
    [hurt(14), hurt(15, 3)],
    "is stunned",
  ],
  [
    "a long rest heals nothing but by hit dice",
    "rests: { hpRegained: 0 }",
    [hurt(20), rest("long"), ["heal", { who: "Ann", hitDice: 1, dice: [4] }]],
    "15 of 30",
  ],
  [
    "a short rest takes ten minutes",
    "rests: { shortMinutes: 10 }\neffects: { ward: { bonus: 1, rounds: 300 } }",
    [["effect", { who: "Ann", effect: "ward" }], rest("short"), roll("athletics", [10])],
    "+1 ward",
  ],
  ["heroes have five more hit points", "always: { hardy: { moreHp: 5 } }", [hurt(1)], "34 of 35"],
  [
    "a failed death save exhausts",
    "triggers: { toll: { on: checked, when: { skill: death save, outcome: failure }, does: [{ exhaustion: 1 }] } }",
    [hurt(30), roll("death save", [5])],
    "1 level of exhaustion",
  ],
  [
    "failed death saves last until a rest",
    "dying: { failuresUntil: long-rest }",
    [
      hurt(30),
      roll("death save", [1]),
      ["heal", { who: "Ann", amount: 5 }],
      rest("short"),
      hurt(5),
      roll("death save", [5]),
    ],
    "Ann dies",
  ],
  [
    "a spell can be cast on exhaustion",
    "options: { overcast: { waive: slot, does: [{ exhaustion: 2 * @slot }] } }",
    [["cast", { who: "Ann", level: 2, use: ["overcast"] }]],
    "4 levels of exhaustion",
  ],
  [
    "a 1 on a save doubles the damage, and a 20 stops it",
    "always: { engulfed: { when: { kind: save, roll: 1 }, share: 2 }, clear: { when: { kind: save, roll: 20 }, share: 0 } }",
    [flames(20), flames(1)],
    "10 of 30",
  ],
  [
    "mage armour goes by the casting ability",
    "effects: { mage armor: { affects: attacker, leastAc: 13 + @spell } }",
    [
      ["effect", { who: "Ann", effect: "mage armor" }],
      ["check", { who: "Ogre", check: "club", vs: "Ann", dice: [12] }],
    ],
    "AC 17",
  ],
  ["death comes at minus the Constitution score", "dying: { outright: '@con.score' }", [hurt(42)], "dies outright"],
  [
    "each failed death save raises the DC",
    `pools: { brushes: { max: 9, empties: long-rest } }
always: { fading: { when: { skill: death save }, dc: "2 * @pool.brushes" } }
triggers: { brush: { on: dropped, does: [{ gain: brushes }] } }`,
    [hurt(30), roll("death save", [11])],
    "DC 12",
  ],
  [
    "a tie with Armor Class is a glancing blow",
    `degrees: { kinds: attack, bands: [{ name: hit, from: 1 }, { name: glancing, from: 0 }, { name: miss }] }
always: { glancing blow: { when: { degree: glancing }, share: 0.5 } }`,
    [swing([8, 5])],
    "36 of 40",
  ],
  [
    "a save that fails badly does worse",
    `degrees: { kinds: save, bands: [{ name: made, from: 0 }, { name: failed, from: -4 }, { name: overcome }] }
actions: { dart: { save: con, dc: 13, effect: poisoned, does: [{ grant: unconscious, degree: overcome }] } }`,
    [["act", { who: "Ogre", action: "dart", vs: "Ann", dice: [7] }]],
    "is unconscious",
  ],
  [
    "the GM's monsters spend what the players' failures give",
    `pools: { doom: { max: 6, everyone: true, empties: fight } }
triggers: { omen: { on: checked, when: { role: pc, outcome: failure }, does: [{ gain: doom }] } }
options: { dread: { offer: before-roll, when: { role: monster }, cost: { doom: 1 }, advantage: true } }`,
    [swing([2]), ["check", { who: "Ogre", check: "club", vs: "Ann", use: "dread", dice: [2, 3] }]],
    "Ogre spends 1 doom",
  ],
  [
    "a night's rest inspires, and a fight begins with a second wind",
    "triggers: { dawn: { on: long-rest, does: [{ gain: inspiration }] }, rush: { on: fight-start, does: [{ temp: '@pool.inspiration + 2' }] } }",
    [rest("long"), ["turn", { order: ["Ann", "Ogre"] }]],
    "Ann gains 3 temporary",
  ],
  [
    "a minion dies of any damage",
    "effects: { minion: { on: damaged, does: [{ kill: true }] } }",
    [["effect", { who: "Ogre", effect: "minion" }], swing([15, 1])],
    "Ogre dies",
  ],
])("%s", (_, lines, commands, expected) => {
  const { run } = table(readRules(`extends: srd-2014\n${lines}`), ANN, OGRE);
  expect(commands.map(([type, fields]) => textOf(run(type, fields))).at(-1)).toContain(expected);
});

test("damage that no check led to meets no condition on a check", () => {
  const halved = (when) => ({ when, share: 0.5 });
  const always = { a: halved({ roll: 5 }), b: halved({ degree: "failure" }), c: halved({ mode: "advantage" }) };
  const { run, of } = table({ extends: ["heroic", "degrees"], always }, ANN);
  run(...hurt(8));
  run("act", { damage: "8", vs: "Ann" });
  expect(of("Ann").hp).toBe(14);
});

test("the odds of damage know who is bloodied", () => {
  const { run, game } = table(
    { extends: "heroic", always: { stubborn: { when: { bloodied: true }, share: 0 } } },
    ANN,
    OGRE,
  );
  const damage = () => oddsInGame(game.state, { who: ["Ann"], check: "longsword", vs: "Ogre" }, []).damage;
  const whole = damage();
  run("damage", { who: "Ogre", amount: 20 });
  expect([whole, damage()]).toEqual(["51/10", "0/1"]);
});

test("an offer after the roll spends the least of any amount that serves", () => {
  const options = { boost: { offer: "after-roll", cost: { grit: "any" }, bonus: "@amount" } };
  const rules = { extends: "heroic", pools: { grit: { max: 5 } }, options };
  const { run, of } = table(rules, ANN);
  expect(textOf(run(...roll("dex save", [12], { dc: 15, use: "boost" })))).toContain("spends 3 grit");
  expect([of("Ann").pools, checkOdds({ rules, as: ANN, check: "dex save", dc: 15, use: "boost" }).success]).toEqual([
    { grit: -3 },
    "11/20",
  ]);
});

test("damage on a miss is in a game's odds, and in a comparison", () => {
  const graze = { on: "checked", when: { kind: "attack", outcome: "failure" }, does: [{ damage: 2, to: "other" }] };
  const after = { extends: "heroic", triggers: { graze } };
  const { game } = table(after, ANN, OGRE);
  expect(oddsInGame(game.state, { who: ["Ann"], check: "longsword", vs: "Ogre" }, []).damage).toBe("29/5");
  expect(compareRules({ after, party: [ANN], dcs: [14] }).at(-1).rows[0]).toMatchObject({
    before: { damage: 5.1 },
    after: { damage: 5.8 },
  });
});

test("every die of healing re-rolls a 1, and every die of a spell's damage explodes", () => {
  const rules = {
    extends: "srd-2014",
    always: { x: { healingDice: "(@count)d(@die)r1", actionDice: "(@count)d(@die)x" } },
  };
  const as = { ...ANN, slots: [2], spells: ["Cure Wounds", "Burning Hands"] };
  const { run } = table(rules, as);
  run("damage", { who: "Ann", amount: 20 });
  expect(textOf(run("act", { who: "Ann", action: "cure wounds", vs: ["Ann"], dice: [1, 5] }))).toContain("heals 9");
  expect(act({ rules, as, action: "burning hands", vs: OGRE, dice: [6, 2, 2, 3, 1] }).targets[0].damage).toBe(13);
  const ones = { extends: "srd-2014", always: { x: { actionDice: "(@count)d1" } } };
  expect(actOdds({ rules: ones, as, action: "burning hands", vs: OGRE }).targets[0].damage).toBe("12/5");
});

test("a weapon's type of damage is among its properties", () => {
  const { check } = table(
    { extends: "heroic", always: { x: { when: { property: "slashing" }, damage: 2 } } },
    ANN,
    OGRE,
  );
  expect(check("Ann", "longsword", { vs: "Ogre", dice: [15, 1] }).damage).toBe(6);
});

test("plain words say how long what is granted lasts", () => {
  const triggers = { x: { on: "dropped", does: [{ grant: "poisoned", until: "long-rest" }] } };
  expect(JSON.stringify(table({ extends: "heroic", triggers }, ANN).view().rules)).toContain(
    "poisoned until a long rest",
  );
});

test("with no death saves, a character dies at -10", () => {
  const { run, of } = table(
    { extends: "five-hacks", dying: { outright: 10 } },
    { name: "Ann", hp: 8 },
    { name: "Bo", hp: 9 },
  );
  for (const who of ["Ann", "Bo"]) run("damage", { who, amount: 18 });
  expect([of("Ann").dead, of("Bo").dead]).toEqual([true, false]);
});

test("what is left of a killing blow cleaves into another", () => {
  const rules = {
    extends: "heroic",
    effects: { cleaving: { uses: 1, until: "turn-end", act: { damage: "@amount", targets: 1 } } },
    options: {
      cleave: {
        offer: "dropped",
        when: { dealt: true, if: "@excess > 0" },
        does: [{ grant: "cleaving", amount: "@excess" }],
      },
    },
  };
  const { run, of } = table(rules, ANN, OGRE, { name: "Rat", role: "monster", ac: 5, hp: 4 });
  run(...swing([15, 8], { vs: "Rat", use: "cleave" }));
  run("act", { who: "Ann", action: "cleaving", vs: "Ogre" });
  expect([of("Ogre").hp, of("Ann").effects]).toEqual([33, []]);
});

test("hit dice re-roll a 1, as other healing does", () => {
  const { run, of } = table({ extends: "srd-2014", always: { x: { healingDice: "(@count)d(@die)r1" } } }, ANN);
  run(...hurt(20));
  run(...rest("short"));
  run("heal", { who: "Ann", hitDice: 1, dice: [1, 6] });
  expect(of("Ann").hp).toBe(17);
});

test.each([
  ["always: { x: { weaponDice: (@count)d(@die)x>=1 } }", "cannot end"],
  ["always: { x: { damage: 1d8x>=1 fire } }", "cannot end"],
  ["always: { x: { bonus: 1d4rr<5 } }", "cannot end"],
  ["always: { x: { when: { kind: attack }, healingDice: (@count)d8 } }", "no attack"],
  ["always: { x: { when: { weapon: longswrod }, bonus: 1 } }", "longsword"],
  [
    "triggers: { x: { on: checked, when: { kind: attack, critical: failure }, does: [{ grant: prone }] } }",
    "never act",
  ],
  ["dc: { min: 20, max: 5 }", "above"],
  ["exhaustion: { levels: { 8: { bonus: -1 } } }", "is death"],
  ["pools: { luck: { max: -1 } }", "from 1"],
  ["dying: { saveDc: null, failuresUntil: long-rest }", "no death saves"],
])("%s is refused", (line, cause) => {
  expect(() => readRules(`extends: heroic\n${line}`)).toThrow(cause);
});
