import { describe, expect, test } from "vitest";
import { answerCheck, beginCheck, check, checkOdds, explain, phrase, plain } from "../../src/index.ts";
import { brann, refusal, table, textOf, wight, ysolde } from "../support/table.ts";

const as = (sheet, name, dice, options) => check({ as: sheet, check: name, dice, ...options });
const bonusOf = (sheet, name, options) => as(sheet, name, [10], { seed: 1, ...options }).result - 10;
const climb = (dice, options) => as(brann, "Athletics", dice, options);
const having = (sheet, ...effects) => ({ ...sheet, effects });

describe("every check", () => {
  test("C1 the roll plus modifiers is the result, and against the DC the outcome", () => {
    expect(climb([8], { dc: 15 })).toMatchObject({ roll: 8, result: 15, dc: 15, outcome: "success" });
  });
  test("C2 modifiers come from scores, and proficiency from level unless given", () => {
    expect([1, 9, 10, 11, 12, 30].map((str) => bonusOf({ name: "A", abilities: { str } }, "STR"))).toEqual([
      -5, -1, 0, 0, 1, 10,
    ]);
    const trained = (extra) => bonusOf({ name: "A", proficient: ["arcana"], ...extra }, "Arcana");
    expect([1, 4, 5, 8, 9, 17].map((level) => trained({ level }))).toEqual([2, 2, 3, 3, 4, 6]);
    expect(trained({ level: 17, proficiency: 3 })).toBe(3);
  });
  test("C3 dice fall in the order of the steps", () => {
    const options = {
      rules: "heroic-expanded",
      vs: wight,
      opposed: "Stealth",
      adv: "help",
      with: ["guidance", { bonus: "1d6" }, "luck", "bardic-d8"],
      use: ["bardic-d8", "legendary-resolve"],
    };
    const report = climb([20, 1, 3, 4, 2, 6, 1, 19], options);
    expect(report.opponent.result).toBe(24);
    expect(report.d20s.map(({ face, fate }) => `${face} ${fate}`)).toEqual([
      "1 rerolled",
      "3 discarded",
      "6 discarded",
      "19 kept",
    ]);
    expect(report.modifiers.map(({ value }) => value)).toEqual([4, 3, 4, 2, 1]);
  });
  test("C3 the holder chooses again after each offer, and so does the other side", () => {
    const options = { vs: having(wight, "shield"), with: "bardic-d6", use: ["bardic-d6", "Wight:shield"] };
    expect(as(brann, "longsword", [9, 3, 4], options)).toMatchObject({ dc: 19, result: 19, outcome: "success" });
    expect(as(brann, "longsword", [15, 4], options).offers).toEqual([]);
  });
  test("C4 an ally helps only when someone says that they are there", () => {
    expect(refusal(() => climb([], { use: "Ysolde:inspiration" }))).toContain("Ysolde");
    expect(climb([4, 17], { allies: [ysolde], use: "Ysolde:inspiration" })).toMatchObject({
      roll: 17,
      inspirationSpent: 1,
    });
  });
});

describe("modifiers", () => {
  test("H1 a check is a skill check, a save or an attack", () => {
    const kinds = ["Stealth", "thieves’ tools", "Dexterity", "DEX saving throw", "dagger", "spell attack"].map(
      (name) => as(ysolde, name).kind,
    );
    expect(kinds).toEqual(["skill", "skill", "skill", "save", "attack", "attack"]);
  });
  test("H2 ability, proficiency and bonuses add up, and a source counts once", () => {
    const report = climb([10], { bonus: ["rope=1", "Rope=2", 1, 1] });
    expect([report.result, report.dropped]).toEqual([21, [{ source: "rope", value: 1 }]]);
  });
  test("H3 each skill and tool has its usual ability", () => {
    expect(
      ["Intimidation", "sleight-of-hand", "Smith's Tools", "herbalism kit"].map((name) => bonusOf(brann, name)),
    ).toEqual([2, 1, 4, -1]);
  });
  test("H4 another ability keeps the proficiency, in either order and on a printed total", () => {
    expect(["Intimidation (Strength)", "str (intimidation)"].map((name) => bonusOf(brann, name))).toEqual([7, 7]);
    expect(bonusOf({ ...wight, checks: { stealth: 9 } }, "Stealth (CON)")).toBe(10);
  });
  test("H5 each save has its own proficiency", () => {
    expect(["str save", "dex save", "STR"].map((name) => bonusOf(brann, name))).toEqual([7, 1, 4]);
  });
  test("H6 melee uses STR and range DEX, unless the weapon, an effect or the check says otherwise", () => {
    expect(["longsword", "longbow", "whip", "longsword (CHA)"].map((name) => bonusOf(brann, name))).toEqual([
      7, 4, 4, 2,
    ]);
    expect(bonusOf(ysolde, "dagger")).toBe(8);
    expect(
      bonusOf({ ...brann, proficient: ["longsword"], weapons: [{ name: "longsword", ability: "con" }] }, "longsword"),
    ).toBe(5);
    expect(bonusOf(having(brann, { name: "hex", when: { weapon: "longsword" }, ability: "wis" }), "longsword")).toBe(3);
  });
  test("H7 magic passes nonmagical defences but not those against its type, and damage is at least 0", () => {
    const damage = (weapon, defences) => as(brann, weapon, [15, 5], { vs: { name: "T", ac: 10, ...defences } }).damage;
    const all = [
      {},
      { resists: "nonmagical" },
      { immune: "nonmagical" },
      { resists: "slashing" },
      { resists: "fire" },
      { vulnerable: "slashing" },
    ];
    expect(all.map((defences) => damage("longsword", defences))).toEqual([9, 4, 0, 4, 9, 18]);
    expect(all.map((defences) => damage("dawnblade", defences))).toEqual([10, 10, 10, 5, 10, 20]);
    expect(as({ name: "A", abilities: { str: 3 }, weapons: ["club"] }, "club", [19, 1], { dc: 5 }).damage).toBe(0);
    const silver = { name: "A", weapons: [{ name: "pin", damage: "4 piercing + 3 fire", material: "silvered" }] };
    expect(
      as(silver, "pin", [15], {
        vs: { name: "T", ac: 5, immune: ["nonmagical piercing unless silvered"], resists: ["fire"] },
      }).damage,
    ).toBe(5);
  });
  test("H8 a spell attack adds the magic modifier, and is magical", () => {
    expect(as(ysolde, "spell attack", [3])).toMatchObject({ result: 13, magical: true });
    expect(refusal(() => as(brann, "spell attack"))).toContain("no spellcasting ability");
  });
  test("H9 a sword adds only to itself, and a wand only to spell attacks", () => {
    const wand = having(ysolde, { name: "wand", when: { kind: "attack", spell: true }, bonus: 2 });
    expect([
      bonusOf(brann, "dawnblade"),
      bonusOf(brann, "longsword"),
      bonusOf(wand, "spell attack"),
      bonusOf(wand, "dagger"),
    ]).toEqual([8, 7, 12, 8]);
  });
});

describe("more than one die", () => {
  test("H10 advantage keeps the higher, and disadvantage the lower", () => {
    expect([climb([4, 17], { adv: true }).roll, climb([4, 17], { dis: true }).roll]).toEqual([17, 4]);
  });
  test("H11 sources are counted, a named one once", () => {
    const mode = (adv, dis) => climb([], { adv, dis }).mode;
    expect([mode(["a", "b"], ["c"]), mode(["a"], ["c"]), mode(["a"], [true, true]), mode(["a", "A"], ["c"])]).toEqual([
      "advantage",
      "normal",
      "disadvantage",
      "normal",
    ]);
  });
  test("H12 at most two d20s are rolled, unless an effect says otherwise", () => {
    const count = (options) => climb([], options).d20s.length;
    expect([
      count({ adv: ["a", "b", "c"] }),
      count({ adv: "a", with: "third-die" }),
      count({ dis: "a", with: "third-die" }),
      count({ with: "third-die" }),
    ]).toEqual([2, 3, 2, 1]);
  });
  test("H13 each die is re-rolled by itself, the lowest that helps first", () => {
    expect(climb([1, 1, 6, 14], { adv: true, with: "luck" }).roll).toBe(14);
    const { d20s } = climb([9, 3, 18], { dc: 20, adv: true, with: "reroll", use: "reroll" });
    expect(d20s.map(({ fate }) => fate)).toEqual(["discarded", "rerolled", "kept"]);
  });
  test("H14 a locked die stays, and the other is not locked", () => {
    const options = { dc: 20, with: ["luck", "reroll"], use: "reroll" };
    expect(climb([1, 1], options).roll).toBe(1);
    expect(climb([1, 5, 2, 19], { ...options, adv: true }).d20s.map(({ fate }) => fate)).toEqual([
      "rerolled",
      "rerolled",
      "discarded",
      "kept",
    ]);
  });
  test("H15 a discarded or re-rolled 1 or 20 triggers nothing", () => {
    const { check: roll, of } = table("heroic", { ...brann, destiny: "Hard Luck" });
    roll("Brann", "STR", { adv: true, dice: [1, 5] });
    roll("Brann", "STR", { with: "luck", dice: [1, 5] });
    expect(of("Brann").inspiration).toBe(2);
    expect(as(brann, "longsword", [20, 3], { vs: wight, dis: true }).critical).toBeNull();
  });
});

describe("Heroic Inspiration", () => {
  test("H16 a Destiny's source gives a charge, by trigger or by the GM's word", () => {
    const {
      check: roll,
      run,
      of,
      refused,
    } = table(
      "heroic",
      { ...brann, inspiration: 0, destiny: "hard luck" },
      { ...ysolde, inspiration: 0, destiny: "Seeker" },
      wight,
    );
    roll("Brann", "STR", { dice: [1] });
    expect(textOf(run("inspire", { who: "Brann", destiny: true }))).toBe(
      "Brann gains inspiration from the Destiny Hard Luck: 2 of 3.",
    );
    for (const [name, dc] of [
      ["Arcana", 31],
      ["Stealth", 5],
      ["Arcana", 5],
    ])
      roll("Ysolde", name, { dc, dice: [20] });
    expect(of("Ysolde").inspiration).toBe(1);
    expect(refused("inspire", { who: "Wight", destiny: true })).toContain("no Destiny");
  });
  test("H17 the GM grants a charge at any time, and a player cannot", () => {
    const { run, of, refused, seat } = table("heroic", brann);
    expect(refused("inspire", { who: "Brann" }, seat("Brann"))).toContain("forbidden");
    run("inspire", { who: "brann" });
    expect(of("Brann").inspiration).toBe(3);
  });
  test("H18 a gain past the proficiency bonus is lost, and the player is told", () => {
    const { run, of, seat } = table("heroic", { ...brann, inspiration: 9 });
    expect(textOf(run("inspire", { who: "Brann" }), seat("Brann").seat)).toContain("is lost");
    expect(of("Brann").inspiration).toBe(3);
  });
  test("H19 no rest or scene takes a charge away", () => {
    const { run, of } = table("heroic", brann);
    run("rest", { length: "short" });
    run("rest", { length: "long" });
    run("scene");
    expect(of("Brann").inspiration).toBe(2);
  });
  test("H20 each giver's charge is one more source, spent only if it changes the roll", () => {
    const { check: roll, of } = table("heroic", brann, ysolde);
    const both = (fields) =>
      roll("Brann", "STR", { use: ["inspiration", "inspiration", "Ysolde:inspiration"], ...fields });
    expect(both({ adv: "help" })).toMatchObject({ mode: "advantage", inspirationSpent: 0 });
    expect(both({ dis: ["a", "b", "c"] })).toMatchObject({ mode: "disadvantage", inspirationSpent: 0 });
    expect(both({ dis: ["a", "b"] })).toMatchObject({ mode: "normal", inspirationSpent: 2 });
    expect(both({})).toMatchObject({ mode: "advantage", inspirationSpent: 1 });
    expect([of("Brann").inspiration, of("Ysolde").inspiration]).toEqual([0, 4]);
    expect(beginCheck({ as: brann, dc: 15, adv: "help" }).questions).toEqual([]);
  });
  test("H21 charges buy a Destiny's feature, and abilities on the sheet", () => {
    const {
      check: roll,
      spend,
      of,
      refused,
    } = table("heroic", {
      ...brann,
      inspiration: 3,
      destiny: "Hard Luck",
      effects: [{ name: "second wind", cost: 2 }],
    });
    expect(roll("Brann", "STR", { dc: 15, use: "grit", dice: [9, 2] }).outcome).toBe("success");
    spend("Brann", "Second Wind");
    expect(of("Brann").inspiration).toBe(0);
    expect(refused("spend", { who: "Brann", option: "second wind" })).toContain("costs 2 charges");
  });
});

describe("effects", () => {
  const results = (effect) =>
    ["Athletics", "str save", "longsword"].map((name) =>
      check({ as: brann, check: name, with: effect, dc: 99, seed: 1 }),
    );
  test.each([
    ["bless", [null, "1d4", "1d4"]],
    ["bane", [null, "-1d4", "-1d4"]],
    ["guidance", ["1d4", null, null]],
  ])("H22 %s adds its die to the right kinds of check", (effect, dice) => {
    expect(results(effect).map(({ modifiers }) => modifiers[2]?.dice.notation ?? null)).toEqual(dice);
  });
  test.each([
    ["poisoned", "dnd"],
    ["frightened", "dnd"],
    ["blinded", "nnd"],
    ["prone", "nnd"],
    ["restrained", "nnd"],
    ["invisible", "nna"],
    ["exhaustion-1", "dnn"],
    ["exhaustion-2", "dnn"],
    ["exhaustion-3", "ddd"],
    ["exhaustion-5", "ddd"],
  ])("H22 %s changes how skills, saves and attacks are rolled", (effect, modes) => {
    expect(
      results(effect)
        .map(({ mode }) => mode[0])
        .join(""),
    ).toBe(modes);
  });
  test("H22 exhaustion is one source, and its sixth level is death", () => {
    expect(climb([], { with: "exhaustion 5", adv: "help" }).mode).toBe("normal");
    expect(refusal(() => climb([], { with: "exhaustion-6" }))).toContain("death");
  });
  test("H22 a target's conditions reach its attackers, and immunity stops them", () => {
    const attack = (weapon, effect, vs = wight) => as(brann, weapon, [12, 12], { vs, with: `Wight:${effect}` });
    expect([
      attack("longsword", "prone").mode,
      attack("longbow", "prone").mode,
      attack("longsword", "invisible").mode,
    ]).toEqual(["advantage", "disadvantage", "disadvantage"]);
    expect([attack("longsword", "paralyzed").critical, attack("longbow", "paralyzed").critical]).toEqual([
      "success",
      null,
    ]);
    expect(as(brann, "dex save", [20], { dc: 5, with: "stunned" }).outcome).toBe("failure");
    expect(as({ ...brann, immune: ["poisoned"] }, "STR", [], { with: "poisoned" }).mode).toBe("normal");
  });
  test.each([6, 8, 10, 12])("H22 bardic-d%i is taken only when it can turn a failure", (sides) => {
    const taken = (face) =>
      check({ dc: 15, with: `bardic-d${sides}`, use: `bardic-d${sides}`, dice: [face] }).offers.length;
    expect([14 - sides, 15 - sides, 14, 15].map(taken)).toEqual([0, 1, 1, 0]);
  });
  test("H22 reliable, expertise, half proficiency and a wider critical range", () => {
    expect(
      [climb([2], { with: "reliable" }), as(brann, "Arcana", [2], { with: "reliable" })].map(({ roll, result }) => [
        roll,
        result,
      ]),
    ).toEqual([
      [2, 17],
      [2, 1],
    ]);
    expect([
      bonusOf(ysolde, "Stealth"),
      bonusOf(brann, "Athletics", { with: "expertise" }),
      bonusOf(brann, "Arcana", { with: "half-proficiency" }),
    ]).toEqual([13, 10, 0]);
    expect(
      [18, 19].map((face) => as(brann, "longsword", [face], { dc: 40, with: "improved-critical" }).outcome),
    ).toEqual(["failure", "success"]);
  });
  test("H22 an enemy reacts to lower the chance", () => {
    const options = { dc: 15, foes: [having(ysolde, "cutting-words")], use: "Ysolde:cutting-words" };
    expect(climb([9, 2], options)).toMatchObject({ result: 14, outcome: "failure" });
    expect(checkOdds({ as: brann, check: "Athletics", ...options }).success).toBe("17/40");
  });
  test("an offer is asked with what it is worth, and not at all if it cannot help", () => {
    const open = beginCheck({ as: brann, check: "Athletics", dc: 20, with: "bardic-d6", dice: [2] });
    expect(open.questions.map(phrase)).toEqual(["Spend 1 inspiration? 40% → 64%"]);
    expect(answerCheck(open, null)).toMatchObject({ questions: [], report: { outcome: "failure" } });
  });
});

describe("the DC", () => {
  test("H23 meeting the DC succeeds, and one less fails", () => {
    expect([7, 8].map((face) => climb([face], { dc: 15 }).outcome)).toEqual(["failure", "success"]);
  });
  test("H24 the named difficulties, and any other number", () => {
    expect(
      ["trivial", "Easy", "MEDIUM", "hard", "very-hard", "nearly impossible", "37"].map((dc) => check({ dc }).dc),
    ).toEqual([5, 10, 15, 20, 25, 30, 37]);
  });
  test("H25 a DC comes from the GM, a caster or Armor Class; with none, the GM can supply it later", () => {
    expect([
      as(brann, "dex save", [], { vs: ysolde }).dc,
      as(brann, "dex save", [], { vs: { ...ysolde, spellSaveDc: 12 } }).dc,
      as(brann, "whip", [], { vs: wight }).dc,
    ]).toEqual([18, 12, 14]);
    const { check: roll, amend } = table("heroic", brann);
    expect(roll("Brann", "Athletics", { dice: [8] })).toMatchObject({ result: 15, outcome: null });
    expect(amend({ dc: 15 })).toMatchObject({ roll: 8, outcome: "success" });
  });
  test("H26 a 20 always hits and rolls damage dice twice; other 20s and all 1s are ordinary", () => {
    expect(as(brann, "dawnblade", [20, 3, 8], { dc: 99 })).toMatchObject({
      outcome: "success",
      critical: "success",
      damage: 16,
    });
    expect([climb([20], { dc: 99 }), as(brann, "str save", [20], { dc: 99 })].map(({ outcome }) => outcome)).toEqual([
      "failure",
      "failure",
    ]);
    expect(as(brann, "longsword", [1, 1], { dc: 8 })).toMatchObject({ outcome: "success", critical: null });
  });
  test("H27 in a contest the opponent's result is the DC, and the opponent has offers too", () => {
    expect(climb([12, 8], { vs: wight, opposed: "Perception" })).toMatchObject({ dc: 15, outcome: "success" });
    expect(climb([2, 12, 8], { vs: ysolde, opposed: "Arcana", use: "Ysolde:inspiration" })).toMatchObject({
      dc: 22,
      outcome: "failure",
    });
  });
});

test("an explanation hides nothing", () => {
  const report = climb([1, 9, 3, 12], {
    dc: "hard",
    adv: ["help", "rope"],
    dis: "rain",
    bonus: ["grip=1", "grip=1d4"],
    with: "luck",
  });
  expect(plain(explain(report))).toBe(`Brann · Athletics · Hard (DC 20)
  advantage: help, rope outnumber rain
  d20 (typed)  ~1~ (re-rolled)  ~9~  12 (luck, locked)   +4 Strength   +3 proficiency   +3 grip (1d4)   = 22   SUCCESS
  dropped +1 grip: a source counts once`);
  expect(plain(explain(climb([4], { adv: true, seed: 1 })))).toContain("(rolled)");
});

test.each([
  [{ check: "Atheltics" }, 'unknown-name: Unknown check "Atheltics". Did you mean "Athletics"?'],
  [{ with: "bles" }, 'unknown-name: Unknown effect "bles". Did you mean "bless"?'],
  [{ rules: "heroc" }, 'unknown-name: Unknown ruleset "heroc". Did you mean "heroic"?'],
  [{ advantage: true }, "invalid: "],
  [{ dc: 1.5 }, "rule: DC 1.5 is out of range"],
  [{ dice: [0] }, "dice: A d20 has no face 0."],
  [{ dice: [1, 2] }, "dice: The last face given was left over."],
  [{ use: "bardic-d6" }, "offer: The actor does not have bardic-d6."],
  [
    { as: { name: "A", abilities: { str: "abc" } } },
    'invalid: abilities.str: Expected a whole number from 0 to 100, but got "abc".',
  ],
  [{ bonus: "5000d6" }, "limit: "],
])("bad input %j is refused with its cause", (options, cause) => {
  expect(refusal(() => check(options))).toContain(cause);
});
