import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fraction, NEVER, product, ratioOf, sum } from "../../src/dice/fraction.ts";
import { actReportIn } from "../../src/game/acts.ts";
import { decide } from "../../src/game/decide.ts";
import { act, actOdds, actOddsInGame, Game, readRules, readSheets } from "../../src/index.ts";
import { hitDiceFor, slotsFor } from "../../src/rules/srd/classes.ts";
import { countOutcomes } from "../support/count.ts";
import { refusal, stored, table, textOf } from "../support/table.ts";

const LATE = { asking: "late" };
const SPELLS = ["fireball", "hold person", "bless", "scorching ray", "shield", "spiritual weapon", "cure wounds"];
const MIRA = {
  name: "Mira",
  class: "wizard",
  level: 5,
  ac: 12,
  hp: 32,
  abilities: { int: 18 },
  slots: [4, 3, 2],
  spells: SPELLS,
};
const TESS = { name: "Tess", level: 5, ac: 12, hp: 30, inspiration: 1, weapons: ["greataxe"] };
const ALDRIC = {
  name: "Aldric",
  class: "paladin",
  level: 6,
  ac: 18,
  hp: 52,
  abilities: { cha: 16 },
  weapons: ["longsword"],
  slots: [4, 2],
  effects: ["Divine Smite", "Aura of Protection"],
};
const DRAKE = {
  ...{ name: "Drake", role: "monster", ac: 10, hp: 60, resists: ["fire"] },
  weapons: [
    { name: "bite", toHit: 5, damage: "1d6 piercing", rider: { save: "str", dc: 13, effect: "prone" } },
    "claw +5 to hit 1d4 slashing",
  ],
  actions: [
    "Multiattack: bite, 2 claw",
    "Breath (Recharge 5-6): DC 17 Dexterity saving throw, 3d6 cold damage, half on a success",
  ],
};
const party = (rules = "srd-2014") => table(rules, MIRA, TESS, DRAKE);
const casting = (action, vs, more) => ({ who: "Mira", action, vs, ...more });
const breath = { who: "Drake", action: "breath", vs: ["Mira", "Tess"], dice: [4, 4, 4] };

describe("an action that is refused costs nothing", () => {
  test.each([
    [casting("fireball", []), "Say whom"],
    [casting("fireball", ["Drake", "Drake"]), "named twice"],
    [casting("fireball", "Drake", { level: 2 }), "level 3 or higher"],
    [casting("fireball", "Drake", { level: 4 }), "no level 4 slot"],
    [casting("hold person", ["Drake", "Tess"]), "at most 1 target"],
    [casting("scorching ray", ["Drake", "Tess"]), "strikes 3 times"],
    [casting("scorching ray", "Mira"), "someone else"],
    [casting("fireball", "Drake", { use: "shield" }), "does not apply"],
    [casting("fireball", "Drake", { amount: 3 }), "takes no amount"],
    [casting("fireball", "Drake", { choose: "ice" }), "nothing to choose"],
    [casting("bless", "Tess", { adv: true }), "calls for no check"],
    [casting("shield", []), "is an offer"],
    [casting("haste", "Tess"), "not among Mira's spells"],
    [casting("stabilise", "Tess"), "not dying"],
    [casting("firebal", "Tess"), 'Did you mean "Fireball"'],
    [{ save: "dex", damage: "2d6", vs: "Tess" }, "Give the DC"],
    [{ damage: "2d6", half: true, vs: "Tess" }, "half"],
  ])("%j", (fields, cause) => {
    expect(party().refused("act", fields)).toContain(cause);
  });
});

test.each([
  [{ effects: ["Rgae"] }, 'Did you mean "rage"', "heroic"],
  [{ effects: ["Great Weapon Master"] }, "write your own", "heroic"],
  [{ effects: ["Fireball"] }, 'under "spells"', "heroic"],
  [{ spells: ["Hex"] }, "It is in SRD 5.2", "heroic"],
  [{ spells: ["Disintegrate"] }, "up to level 5", "srd-2024"],
  [{ actions: ["Sulk: it sulks"] }, "No attack, save", "heroic"],
  [{ actions: ["Multiattack: 2 horn"] }, "horn", "heroic"],
  [{ classes: { rogue: 2, monk: 1 }, level: 4 }, "come to level 3", "heroic"],
])("the sheet %j is refused", (sheet, cause, rules) => {
  expect(refusal(() => table(rules, { name: "A", ...sheet })).toLowerCase()).toContain(cause.toLowerCase());
});

describe("at the table", () => {
  test("each player saves with one tap, in any order, and learns no number of the monster's", () => {
    const { run, view, seat, of } = party();
    const entry = run("act", breath, LATE);
    const [asked] = view("Tess").waiting;
    expect(asked.prompts.map(({ label }) => label)).toEqual(["Roll", "Roll with inspiration"]);
    run("answer", { waiting: asked.id, take: "roll", real: true }, seat("Tess"));
    const answer = run("answer", { waiting: asked.id, face: 19 }, seat("Tess"));
    expect([of("Tess").hp, of("Mira").hp, view().waiting.length]).toEqual([24, 32, 1]);
    const seen = JSON.stringify([asked, textOf(entry, seat("Tess").seat), textOf(answer, seat("Tess").seat)]);
    expect([/DC 17|3d6/.test(seen), seen.includes("6 damage")]).toEqual([false, true]);
  });

  test("the next turn rolls the saves that nobody has, and a stored game takes them up", () => {
    const { run, game } = party();
    run("act", breath, LATE);
    const again = new Game(stored(game.entries));
    again.run({ type: "turn" }, LATE);
    expect([again.state.waiting, Object.values(again.state.characters).map(({ hp, sheet }) => hp < sheet.hp)]).toEqual([
      [],
      [true, true, false],
    ]);
  });

  test("a save is still made after the monster has left", () => {
    const { run, answer, of } = party();
    run("act", { ...breath, vs: "Tess" }, LATE);
    run("remove", { who: "Drake" }, LATE);
    answer(0, LATE);
    expect(of("Tess").hp).toBeLessThan(30);
  });

  test("a player does not see what a monster resisted", () => {
    const { run, seat, of } = party();
    const entry = run("act", casting("fireball", "Drake"), { ...seat("Mira"), random: { typed: 0, roll: () => 2 } });
    expect([
      of("Drake").hp,
      /16 magical damage/.test(textOf(entry, seat("Mira").seat)),
      /resist| 8\b(?!d)/.test(textOf(entry, seat("Mira").seat)),
    ]).toEqual([52, true, false]);
  });

  test("a player acts only for their own character, and makes no hazard", () => {
    const { refused, seat } = party();
    expect(refused("act", breath, seat("Mira"))).toContain("forbidden");
    expect(refused("act", { who: "Mira", damage: 99, vs: "Drake" }, seat("Mira"))).toContain("forbidden");
    expect(refused("act", casting("fireball", "Drake", { dis: true }), seat("Mira"))).toContain("forbidden");
  });

  test("a multiattack waits for Shield, which then holds for the rest of it", () => {
    const { run, answer, asked, of, view } = party();
    run("turn", { order: ["Drake", "Mira"] });
    run("act", { who: "Drake", action: "multiattack", vs: "Mira", dice: [8, 8, 11] }, { asking: "all" });
    expect(asked()).toEqual([expect.stringContaining("level 1 slot on Shield")]);
    answer(0, { asking: "all" });
    expect([of("Mira").hp, view().waiting, view().characters[0].summary.ac]).toEqual([32, [], 17]);
  });

  test("a smite is asked for each slot, with the chance to drop for the GM alone", () => {
    const { run, asked, view } = table("srd-2014", ALDRIC, { ...DRAKE, hp: 9 });
    run("check", { who: "Aldric", check: "longsword", vs: "Drake", dice: [15] }, LATE);
    expect(asked()).toEqual([
      "Spend 1 level 1 slot on Divine Smite (+2d8 radiant)? 0% → 89% to drop it",
      "Spend 1 level 2 slot on Divine Smite (+3d8 radiant)? 0% → 98% to drop it",
    ]);
    expect(view("Aldric").waiting[0].prompts[0].label).toBe("Spend 1 level 1 slot on Divine Smite (+2d8 radiant)?");
  });

  test("a seat is told what each action needs", () => {
    const { actions } = party().view("Mira").me;
    expect(actions.find(({ name }) => name === "Scorching Ray")).toMatchObject({
      text: "3 × ranged spell attack: 2d6 fire.",
      levels: [
        { level: 2, goes: 3 },
        { level: 3, goes: 4 },
      ],
    });
    expect(actions.find(({ name }) => name === "Fireball").text).toBe("DC 15 Dexterity save: 8d6 fire, or half.");
  });
});

describe("spells that are kept up", () => {
  const held = () => {
    const made = party();
    made.run("act", casting("hold person", "Tess", { dice: [2] }));
    return {
      ...made,
      state: () =>
        made
          .view()
          .characters.map(({ summary }) => [summary.concentration, summary.effects.map(({ name }) => name)])
          .slice(0, 2),
    };
  };
  const FREE = [
    [null, []],
    [null, []],
  ];

  test("each says how it ends", () => {
    expect(held().view("Tess").characters[1].summary.effects).toEqual([
      { name: "paralyzed", rounds: 10, until: "until they make a Wisdom save, or Mira's Hold Person ends" },
    ]);
  });

  test.each([
    [
      "its caster leaves",
      "remove",
      { who: "Mira" },
      [
        [null, []],
        [null, []],
      ],
    ],
    ["its caster is set to 0", "set", { who: "Mira", hp: 0 }, FREE],
    ["its caster lets go", "effect", { who: "Mira", effect: "concentration", remove: true }, FREE],
    ["its last target is freed", "effect", { who: "Tess", effect: "paralyzed", remove: true }, FREE],
    [
      "its caster is stunned",
      "effect",
      { who: "Mira", effect: "stunned" },
      [
        [null, ["stunned"]],
        [null, []],
      ],
    ],
    [
      "another begins",
      "act",
      casting("bless", "Tess"),
      [
        ["Bless", []],
        [null, ["bless"]],
      ],
    ],
    ["the save is overruled", "amend", { outcome: "success" }, FREE],
    ["its minute is over", "scene", {}, FREE],
  ])("one ends when %s", (_, type, fields, after) => {
    const { run, state } = held();
    run(type, fields);
    expect(state()).toEqual(after);
  });

  test("temporary hit points do not spare the save, and overruling the hit takes that save back", () => {
    const { run, state } = held();
    run("heal", { who: "Mira", amount: 9, temp: true });
    run("check", { who: "Drake", check: "claw", vs: "Mira", dice: [15, 3, 9] });
    expect(state()).toEqual(FREE);
    run("amend", { outcome: "failure" });
    expect(state()[1]).toEqual([null, ["paralyzed"]]);
  });

  test("one that stays is used again for nothing, at its level", () => {
    const { run, of } = party();
    run("act", casting("spiritual weapon", "Drake", { dice: [15, 1] }));
    run("act", casting("spiritual weapon", "Drake", { dice: [15, 1] }));
    expect([of("Mira").pools, of("Drake").hp]).toEqual([{ "slot 2": -1 }, 50]);
  });
});

test("K6: a rescuer takes the effect too", () => {
  const { run, of } = table("heroic-expanded", TESS, { name: "Cy", level: 5, hp: 40, inspiration: 2 });
  run("act", { save: "con", dc: 15, effect: "poisoned", vs: "Tess", use: "Cy:heroic-save", dice: [2] });
  expect([of("Tess").effects, of("Cy").effects]).toEqual([[], ["heroic-save", "poisoned"]]);
});

test("K2: a spell with no slot is bought with inspiration", () => {
  const { run, of } = table("heroic-expanded", { ...MIRA, inspiration: 3, slots: [4, 3, 0] }, DRAKE);
  run("act", casting("fireball", "Drake", { use: "cast-without-slots" }));
  expect(of("Mira").inspiration).toBe(0);
});

test("one attack of several is amended by its number, and the rest keep their dice", () => {
  const { run, of, refused } = party();
  const { seq: entry } = run("act", { who: "Drake", action: "multiattack", vs: "Tess", dice: [2, 15, 3, 15, 4] });
  expect(refused("amend", { entry, outcome: "failure" })).toContain("3 rolls by Drake");
  run("amend", { entry, nth: 2, outcome: "failure" });
  expect(of("Tess").hp).toBe(26);
});

test("A9: an ally out of reach has no aura until put back", () => {
  const { run, check } = table("srd-2014", ALDRIC, TESS);
  const result = () => check("Tess", "wis save", { dice: [10] }).result;
  run("effect", { who: "Tess", effect: "out of reach" });
  expect(result()).toBe(10);
  run("effect", { who: "Tess", effect: "out of reach", remove: true });
  expect(result()).toBe(13);
});

test("with hit points on paper, the table is told each number", () => {
  const { run } = table("srd-2014", MIRA, { name: "Paper" });
  expect(textOf(run("act", casting("cure wounds", "Paper", { dice: [3] })))).toContain("Paper heals 7");
  expect(textOf(run("heal", { who: "Paper", amount: 4, temp: true }))).toContain("gains 4 temporary");
});

test("Five Hacks Deep: a trap is at DC 11, and a monster saves with its Normal modifier", () => {
  const { targets, checks } = act({
    rules: "five-hacks",
    vs: { name: "Ghoul", role: "monster", hd: 4, hp: 20 },
    save: "dex",
    damage: "1d6",
    half: true,
    dice: [5, 7],
  });
  expect([targets, checks[0].result]).toEqual([[{ name: "Ghoul", outcome: "success", damage: 2 }], 11]);
});

test.each([
  ["5.1", { wizard: 5 }, [4, 3, 2]],
  ["5.1", { paladin: 1 }, []],
  ["5.2", { paladin: 1 }, [2]],
  ["5.1", { paladin: 5 }, [4, 2]],
  ["5.1", { paladin: 5, sorcerer: 2 }, [4, 3]],
  ["5.2", { paladin: 5, sorcerer: 2 }, [4, 3, 2]],
  ["5.1", { warlock: 5, bard: 1 }, [2, 0, 2]],
])("SRD %s: the classes %j have the slots %j", (edition, classes, slots) => {
  expect(slotsFor(classes, edition)).toEqual(slots);
});

test("a feature goes by the level in its own class, and a warlock's slots come back on a short rest", () => {
  const classes = { rogue: 3, warlock: 2 };
  const { run, check, of } = table("heroic", {
    name: "Vex",
    classes,
    hitDice: hitDiceFor(classes),
    slots: [2],
    weapons: ["dagger"],
    effects: ["Sneak Attack"],
    spells: ["hellish rebuke", "false life"],
  });
  expect(check("Vex", "dagger", { use: "sneak attack", dice: [10, 1, 1, 1] }).damage).toBe(3);
  run("act", { who: "Vex", action: "false life" });
  run("rest", { length: "short" });
  expect(of("Vex").pools).toEqual({});
});

describe("the recipes", () => {
  const rules = readRules(readFileSync("examples/recipes.yaml", "utf8"));
  const having = (feature) => table(rules, { ...TESS, effects: [feature] }, DRAKE);
  const clawing = (use, dice) => ({ vs: "Tess", use: `Tess:${use}`, dice });

  test("a stored roll replaces anyone's d20, once", () => {
    const { run, check, of } = having("foresee");
    run("act", { who: "Tess", action: "foresee", dice: [3] });
    expect([check("Drake", "claw", clawing("omen")).roll, of("Tess").effects]).toEqual([3, []]);
  });

  test("an enemy rolls a success again", () => {
    const { check, of } = having("jinx");
    expect(check("Drake", "claw", clawing("jinx", [2])).d20s).toHaveLength(1);
    expect([check("Drake", "claw", clawing("jinx", [15, 3])).outcome, of("Tess").pools]).toEqual([
      "failure",
      { jinx: -1 },
    ]);
  });

  test("5 off the attack is 10 on the damage", () => {
    expect(
      having("power attack").check("Tess", "greataxe", { vs: "Drake", use: "power attack", dice: [15, 4] }),
    ).toMatchObject({ result: 10, damage: 14 });
  });

  test("one pool of luck helps its holder and hinders attackers", () => {
    const { check, of } = having("fortune");
    expect(check("Tess", "str", { dc: 15, use: "fortune", dice: [2, 18] }).roll).toBe(18);
    expect([check("Drake", "claw", clawing("misfortune", [18, 2])).roll, of("Tess").pools]).toEqual([
      2,
      { fortune: -2 },
    ]);
  });
});

test.each([
  [
    "Gaze (2/Day): One creature must succeed on a DC 12 Wisdom saving throw or be frightened for 1 minute. It can repeat the saving throw at the end of each of its turns.",
    { uses: 2, save: "wis", dc: 12, effect: ["frightened"], rounds: 10, repeat: ["turn-end"] },
  ],
  [
    "Spit (Recharge 6). Dexterity Saving Throw: DC 14, each creature in a Line. Failure: 7 (2d6) Acid damage. Success: Half damage.",
    { recharge: 6, save: "dex", dc: 14, damage: "2d6 acid", half: true },
  ],
  [
    "Ram: Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Bludgeoning damage. If the target is a creature, it has the Prone condition.",
    { attack: "melee", toHit: 4, damage: "1d6+2 bludgeoning", rider: { effect: ["prone"] } },
  ],
  [
    "Sting: +3 to hit, 1d4 piercing, and the target must succeed on a DC 11 Constitution save or take 2d6 poison damage",
    { attack: "melee", toHit: 3, damage: "1d4 piercing", rider: { save: "con", dc: 11, damage: "2d6 poison" } },
  ],
  [
    "Gust: DC 12 Strength save or be pushed 10 feet.",
    { save: "str", dc: 12, text: "DC 12 Strength save or be pushed 10 feet." },
  ],
  [
    "Mend (Recharges after a Short or Long Rest): The target regains 9 (2d8) hit points.",
    { refill: "short-rest", heal: "2d8", targets: 1 },
  ],
])("the line %j is read", (line, action) => {
  const [{ sheet }] = readSheets(`name: A\nactions:\n  - ${JSON.stringify(line)}\n`);
  expect(stored(sheet.actions)).toEqual([{ name: line.split(/[ :]/)[0], ...action }]);
});

test.each([
  ["The beast makes three attacks: one with its bite and two with its claws.", [["Bite", "Claw", "Claw"]]],
  [
    "The beast makes two Claw attacks or two Bow attacks.",
    [
      ["Claw", "Claw"],
      ["Bow", "Bow"],
    ],
  ],
  [
    "The beast makes two melee attacks.",
    [
      ["Bite", "Bite"],
      ["Claw", "Claw"],
    ],
  ],
  [
    "The beast makes two attacks, using Claw or Bow in any combination.",
    [
      ["Claw", "Claw"],
      ["Bow", "Bow"],
    ],
  ],
  [
    "It makes two Claw attacks or a Claw attack and a Bite attack.",
    [
      ["Claw", "Claw"],
      ["Claw", "Bite"],
    ],
  ],
  [
    "It makes two Claw attacks, two Bow attacks, or one of each.",
    [
      ["Claw", "Claw"],
      ["Bow", "Bow"],
      ["Claw", "Bow"],
    ],
  ],
  [
    "It makes one Bite attack or one Bow attack, and it makes two Claw attacks.",
    [
      ["Bite", "Claw", "Claw"],
      ["Bow", "Claw", "Claw"],
    ],
  ],
  ["Grul uses his Bow. He also makes two attacks: one with his bite and one with his claw.", [["Bow", "Bite", "Claw"]]],
])("the multiattack %j is read", (desc, runs) => {
  const attack = (name, reach) => ({ name, desc: `${reach} Weapon Attack: +4 to hit. Hit: 3 (1d6) piercing damage.` });
  const actions = [
    { name: "Multiattack", desc },
    attack("Bite", "Melee"),
    attack("Claw", "Melee"),
    attack("Bow", "Ranged"),
  ];
  const [{ sheet }] = readSheets(JSON.stringify({ statblock: true, name: "Beast", ac: 9, hp: 9, actions }));
  const [{ attacks, choices = { only: { attacks } } }] = sheet.actions;
  expect(Object.values(choices).map((way) => way.attacks)).toEqual(runs);
});

test("a fireball's odds are exact", () => {
  const { targets } = actOdds({ rules: "srd-2014", as: MIRA, action: "fireball", vs: { name: "Shade", hp: 30 } });
  expect(targets).toEqual([{ name: "Shade", damage: "949/40", drops: "4469801/16796160" }]);
});

test("an action's odds equal a count of playing it", () => {
  const deeds = [
    { save: "dex", dc: 12, damage: "1d3 fire + 1d2 cold", half: true },
    { save: "con", dc: 9, damage: "1d4 cold", effect: "stunned" },
    { toHit: 4, damage: "1d2 fire", times: 2 },
    { toHit: 2, damage: "1d2 cold", half: true, drain: 0.5 },
    { toHit: 6, damage: "2 fire", rider: { save: "dex", dc: 11, damage: "1d3 cold" } },
    { damage: "1d3 fire", times: 2 },
  ];
  const features = [
    [],
    ["Evasion"],
    ["Aura of Protection"],
    ["Hellish Resistance"],
    ["Relentless Endurance"],
    ["Uncanny Dodge"],
    ["Undead Fortitude"],
    [{ name: "hide", automatic: "before-damage", uses: 1, reduce: "1d2" }],
  ];
  const target = fc.record({
    hp: fc.integer({ min: 1, max: 5 }),
    effects: fc.constantFrom(...features),
    temp: fc.nat(1),
  });
  const reached = { counted: 0, drops: 0, offers: 0 };
  fc.assert(
    fc.property(fc.constantFrom(...deeds), fc.array(target, { minLength: 1, maxLength: 2 }), (deed, all) => {
      const targets = deed.toHit && !deed.times ? all.slice(0, 1) : all;
      const sheets = targets.map(({ hp, effects }, place) => ({
        name: `T${place}`,
        ac: 12,
        hp,
        effects,
        abilities: { cha: 16 },
      }));
      const { game, run, idOf } = table(
        "srd-2014",
        { name: "Foe", role: "monster", hp: 9, actions: [{ name: "deed", ...deed }] },
        ...sheets,
      );
      for (const [place, { temp }] of targets.entries())
        if (temp) run("heal", { who: `T${place}`, amount: temp, temp: true });
      const use = sheets.flatMap(({ name, effects: [feature] }) =>
        feature === "Relentless Endurance" || (feature === "Uncanny Dodge" && deed.toHit) ? `${name}:${feature}` : [],
      );
      const command = { type: "act", who: "Foe", action: "deed", vs: sheets.map(({ name }) => name), use };
      const counts = countOutcomes(
        (random) => {
          const entry = decide(game.state, game, command, { random, id: "count" });
          const down = (name) => entry.facts.findLast((fact) => "hp" in fact && fact.who.id === idOf(name))?.hp === 0;
          const gained = (name) =>
            entry.facts.some(
              (fact) => fact.type === "effect-gained" && fact.who.id === idOf(name) && fact.effect.name === deed.effect,
            );
          return JSON.stringify(
            actReportIn([entry]).targets.map(({ name, damage }) => [damage, Number(down(name)), Number(gained(name))]),
          );
        },
        { most: 4000 },
      );
      if (!counts) return;
      const mean = (place, figure) =>
        fraction(
          ...[...counts].reduce(
            (all, [key, chance]) => sum(all, product(ratioOf(chance), [BigInt(JSON.parse(key)[place][figure]), 1n])),
            NEVER,
          ),
        );
      const odds = actOddsInGame(game.state, command).targets;
      expect(odds).toEqual(
        sheets.map(({ name }, place) => ({
          name,
          damage: mean(place, 0),
          drops: mean(place, 1),
          affected: deed.effect && mean(place, 2),
        })),
      );
      reached.counted++;
      reached.drops += odds.some(({ drops }) => !/^[01]\/1$/.test(drops));
      reached.offers += use.length > 0;
    }),
    { numRuns: Number(process.env.RUNS ?? 60) },
  );
  expect([reached.counted > 35, reached.drops > 15, reached.offers > 3]).toEqual([true, true, true]);
});

describe("where two features meet", () => {
  const inspired = () => table("heroic-expanded", { ...MIRA, inspiration: 2 }, { ...TESS, inspiration: 2 }, DRAKE);

  test("what is spent straight after an action finds its holder's failed save among the rest", () => {
    const { run, spend, of } = inspired();
    run("act", casting("bless", "Tess"));
    run("act", { ...breath, dice: [4, 4, 4, 2, 19, 2, 1] });
    spend("Mira", "legendary-resistance");
    expect([of("Mira").hp, of("Tess").hp]).toEqual([26, 18]);
  });

  test("each target of an action can answer it in turn, and a save that now succeeds takes nothing more", () => {
    const { run, spend, of, refused } = table(
      "heroic-expanded",
      { ...MIRA, inspiration: 3 },
      { ...TESS, inspiration: 3 },
      DRAKE,
    );
    run("act", { ...breath, dice: [4, 4, 4, 2, 2] });
    spend("Mira", "legendary-resistance");
    spend("Tess", "legendary-resolve", { dice: [19] });
    expect([of("Mira").hp, of("Tess").hp]).toEqual([26, 24]);
    expect(refused("spend", { who: "Tess", option: "legendary-resistance" })).toContain("does not apply");
  });

  test("of two failed saves the newer is answered first, and then the other", () => {
    const { run, spend, of } = inspired();
    run("act", casting("bless", "Tess"));
    run("act", { ...breath, vs: "Mira", dice: [4, 4, 4, 2, 2] });
    spend("Mira", "legendary-resolve", { dice: [19] });
    expect([of("Tess").effects, of("Mira").hp]).toEqual([["bless"], 20]);
    spend("Mira", "legendary-resolve", { dice: [19] });
    expect(of("Mira").hp).toBe(26);
  });

  test("a save that an amendment leaves with no cause is said to stand no longer, once", () => {
    const { run } = party();
    run("act", casting("bless", "Tess"));
    const { seq: entry } = run("check", { who: "Drake", check: "claw", vs: "Mira", dice: [15, 2, 15] });
    const amended = ["failure", "failure"].map((outcome) => textOf(run("amend", { entry, outcome })));
    expect(amended.map((text) => text.includes("Mira's Concentration roll no longer stands"))).toEqual([true, false]);
  });

  test("a secret death save that is revealed after its maker is stable leaves them so", () => {
    const { run, of } = party();
    run("damage", { who: "Tess", amount: 30 });
    run("check", { who: "Tess", check: "death save", secret: true, dice: [1] });
    run("set", { who: "Tess", stable: true });
    run("reveal");
    expect(of("Tess")).toMatchObject({ stable: true, deathFailures: 0 });
  });

  test("a weapon that breaks in a multiattack ends only its own attacks", () => {
    const hask = { ...TESS, weapons: [{ name: "axe", damage: "1d8", durability: 1 }], actions: ["Multiattack: 3 axe"] };
    const { run, of, game } = table("five-hacks", hask, DRAKE);
    const swings = { who: "Tess", action: "multiattack", vs: "Drake" };
    expect(actOddsInGame(game.state, swings).targets[0].damage).not.toBe("0/1");
    expect(textOf(run("act", { ...swings, dice: [15, 4, 1] }))).toContain("can no longer use axe");
    expect(of("Drake").hp).toBe(56);
  });

  test("a monster that is down fails no death save by being hurt", () => {
    const { run, of } = party();
    for (const amount of [60, 1, 1, 1]) run("damage", { who: "Drake", amount });
    expect(of("Drake")).toMatchObject({ dead: false, deathFailures: 0 });
  });

  test("where both sides know Shield, its bare name means the target's", () => {
    const { run, of } = table("srd-2014", MIRA, { ...DRAKE, slots: [1], spells: ["shield"] });
    run("check", { who: "Mira", check: "spell attack", vs: "Drake", use: "shield", dice: [5] });
    expect([of("Mira").effects, of("Drake").effects]).toEqual([[], ["shielded"]]);
  });

  test("damage that a rescuer takes from a save is told under the action's name", () => {
    const { run, spend } = inspired();
    run("act", { ...breath, vs: "Mira", dice: [4, 4, 4, 2] });
    expect(textOf(spend("Tess", "heroic-save", { others: ["Mira"] }))).toContain("Drake · Breath · damage to Tess");
  });

  test("a monster's concentration DC, and what it is short of, stay secret", () => {
    const { run, refused, seat } = table(
      "srd-2014",
      MIRA,
      { ...ALDRIC, effects: ["Lay on Hands"] },
      { ...DRAKE, spells: ["bless"] },
    );
    run("act", { who: "Drake", action: "bless", vs: "Drake" });
    const entry = run("act", casting("fireball", "Drake", { dice: [6, 6, 6, 6, 6, 6, 6, 6, 1, 1, 15] }));
    expect([textOf(entry), textOf(entry, seat("Mira").seat)].map((text) => text.includes("DC 12"))).toEqual([
      true,
      false,
    ]);
    expect(refused("act", { who: "Aldric", action: "lay on hands", vs: "Drake" })).toContain("Say how much");
  });

  test("players see damage that needs no roll to hit, as it was rolled", () => {
    const { run, seat } = table("srd-2014", { ...MIRA, spells: ["magic missile"] }, { ...DRAKE, resists: ["force"] });
    const told = textOf(run("act", casting("magic missile", "Drake", { dice: [3, 3, 3] })), seat("Mira").seat);
    expect(told.match(/Damage to Drake {2}4/g)).toHaveLength(3);
  });

  test("a spell that is an offer counts towards the limit for a turn", () => {
    const { run, refused, of } = table(
      "srd-2024",
      { ...ALDRIC, effects: [], spells: ["divine smite", "bless"] },
      DRAKE,
    );
    const smite = { who: "Aldric", check: "longsword", vs: "Drake", use: "divine smite", dice: [15] };
    run("turn", { order: ["Aldric", "Drake"] });
    run("check", smite);
    expect(refused("check", smite)).toContain("no more of those this turn");
    expect(refused("act", { who: "Aldric", action: "bless", vs: "Aldric" })).toContain("already cast");
    expect(of("Aldric").pools).toEqual({ "slot 1": -1 });
  });

  test("Aid raises hit points only as far as it raises the maximum, and the strongest casting counts", () => {
    const { run, view } = table("srd-2014", { ...MIRA, effects: ["Disciple of Life"], spells: ["aid"] }, TESS);
    run("damage", { who: "Tess", amount: 10 });
    const after = [2, 2, 3, 2].map((level) => {
      run("act", casting("aid", "Tess", { level }));
      const { hp, maxHp } = view().characters[1].summary;
      return `${hp}/${maxHp}`;
    });
    expect(after).toEqual(["25/35", "25/35", "30/40", "30/40"]);
  });

  test("a sheet's multiattack can be in a stat block's words", () => {
    const read = (line) => readSheets(JSON.stringify({ ...DRAKE, actions: [line] }))[0].sheet.actions;
    expect(read("Multiattack. It makes three attacks: one with its bite and two with its claws.")).toEqual([
      { name: "Multiattack", attacks: ["bite", "claw", "claw"] },
    ]);
    expect(refusal(() => read("Multiattack. It makes one attack with its tail."))).toContain(
      "None of the sheet's attacks",
    );
  });
});

describe("spells and traits that go on", () => {
  const caster = {
    name: "Cle",
    class: "cleric",
    level: 5,
    hp: 30,
    abilities: { wis: 18 },
    spells: ["warding bond", "spirit guardians", "sleep"],
  };
  const [bar, orc] = [
    { name: "Bar", ac: 10, hp: 55 },
    { name: "Orc", role: "monster", hp: 30, resists: ["necrotic"] },
  ];
  const monster = (lines) =>
    readSheets(`\`\`\`statblock\nname: Beast\nac: 10\nhp: 20\nstats: [10, 10, 10, 10, 10, 10]\n${lines}\n\`\`\``, {
      file: "a.md",
    })[0].sheet;

  test("Warding Bond ends as its caster falls", () => {
    const { run, of } = table("srd-2014", caster, bar);
    run("act", { who: "Cle", action: "warding bond", vs: "Bar" });
    run("damage", { who: "Cle", amount: 30 });
    run("damage", { who: "Bar", amount: 10 });
    expect([of("Bar").hp, of("Cle").deathFailures]).toEqual([45, 0]);
  });

  test("the second stage of Sleep still takes concentration", () => {
    const { run, of } = table("srd-2024", caster, orc);
    run("turn", { order: ["Cle", "Orc"] });
    run("act", { who: "Cle", action: "sleep", vs: "Orc", dice: [1] });
    run("turn");
    run("turn", { dice: [1] });
    expect([of("Cle").effects, of("Orc").effects]).toEqual([["Sleep"], ["unconscious"]]);
    run("damage", { who: "Cle", amount: 30 });
    expect(of("Orc").effects).toEqual(["prone"]);
  });

  test("a spell that is used again keeps its choice", () => {
    const { run, of } = table("srd-2014", caster, orc);
    for (const choose of ["necrotic", undefined])
      run("act", { who: "Cle", action: "spirit guardians", choose, vs: "Orc", dice: [4, 4, 4, 1] });
    expect(of("Orc").hp).toBe(18);
  });

  test.each([
    ["", 10],
    [" if it has at least 1 hit point", 0],
  ])("regeneration%s leaves a fallen monster with %d", (limit, hp) => {
    const { run, of } = table(
      "srd-2014",
      bar,
      monster(
        `traits:\n  - { name: Regeneration, desc: "It regains 10 hit points at the start of its turn${limit}." }`,
      ),
    );
    run("turn", { order: ["Bar", "Beast"] });
    run("damage", { who: "Beast", amount: 20 });
    run("turn");
    expect(of("Beast").hp).toBe(hp);
  });

  test("a stat block's second save, and its healing of itself, are read as such", () => {
    const actions = [
      "Gaze: DC 11 Constitution saving throw. On a failed save, it is restrained. It must repeat the saving throw at the end of its next turn. On a failure, it is petrified.",
      "Drain: If the beast has a creature grappled, it uses Gaze and regains 5 (1d10) Hit Points.",
    ];
    expect(table("srd-2014", { name: "Beast", actions }).of("Beast").sheet.actions).toMatchObject([
      { effect: ["turning to stone"] },
      { heal: "1d10", targets: "self", text: expect.stringContaining("uses Gaze") },
    ]);
  });
});
