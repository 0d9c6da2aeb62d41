import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { act, actOdds, check, checkOdds, offerOdds, readRules, readSheets, runOdds } from "../../src/index.ts";
import { refusal, table, textOf } from "../support/table.ts";

/* Where two features meet. */

const caster = (name, ...spells) => ({ name, class: "wizard", level: 5, hp: 30, ac: 12, slots: [4, 3, 2], spells });
const [{ sheet: lurker }] = readSheets(`Lurker
Large monstrosity
AC 12
HP 40
Actions
Gaze. Constitution Saving Throw: DC 12. First Failure: The target has the Restrained condition and repeats the save at the end of its next turn. Second Failure: The target has the Petrified condition.
Tendril. Melee Attack Roll: +5, reach 5 ft. Hit: 3 (1d6) Acid damage, and the target is grappled (escape DC 12). Until this grapple ends, the target is restrained.`);
const scene = () =>
  table("srd-2024", caster("Ann", "Hold Person", "Web", "Magic Missile"), caster("Bo", "Hold Person"), lurker);

test("Savage Attacker takes the better of two whole criticals", () => {
  const as = { name: "Bar", weapons: ["greataxe"], effects: ["Savage Attacker"] };
  const options = { rules: "srd-2024", as, action: "greataxe", vs: [lurker], use: "savage attacker" };
  expect(act({ ...options, dice: [20, 12, 1, 2, 12] }).targets[0].damage).toBe(14);
});

test("someone whom two spells hold is said to be held when one ends", () => {
  const { run } = scene();
  for (const who of ["Ann", "Bo"]) run("act", { who, action: "hold person", vs: ["Lurker"], dice: [1] });
  const end = (who) => textOf(run("effect", { who, effect: "concentration", remove: true }));
  expect([end("Ann"), end("Bo")]).toEqual(
    ["is still paralyzed", "is no longer paralyzed"].map((words) => expect.stringContaining(words)),
  );
});

test.each([
  [2, ["petrified"]],
  [19, []],
])("a gaze is saved against once more, and a %i leaves %j", (face, effects) => {
  const { run, of } = scene();
  run("turn", { order: ["Lurker", "Ann", "Bo"] });
  run("act", { who: "Lurker", action: "Gaze", vs: ["Ann"], dice: [2] });
  run("turn");
  run("turn", { dice: [face] });
  expect(of("Ann").effects).toEqual(effects);
});

test("a grapple, and the restraint that comes with it, end when the grappler falls", () => {
  const { run, of } = scene();
  run("act", { who: "Lurker", action: "Tendril", vs: ["Ann"], dice: [15, 1] });
  expect(of("Ann").effects).toEqual(["grappled", "restrained"]);
  run("damage", { who: "Lurker", amount: 40 });
  expect(of("Ann").effects).toEqual([]);
});

test("a shield that is up stops Magic Missile", () => {
  const { run, of } = scene();
  run("effect", { who: "Bo", effect: "shielded" });
  run("act", { who: "Ann", action: "magic missile", vs: ["Bo", "Lurker", "Lurker"], dice: [1, 1, 1] });
  expect([of("Bo").hp, of("Lurker").hp]).toEqual([30, 36]);
});

test("a web is cast before anyone is in it, and catches someone later for no slot", () => {
  const { run, of, refused } = scene();
  run("act", { who: "Ann", action: "web" });
  expect(refused("act", { who: "Ann", action: "web" })).toContain("Say whom");
  expect(textOf(run("act", { who: "Ann", action: "web", vs: ["Lurker"], dice: [1] }))).not.toContain("slot");
  expect([of("Ann").effects, of("Lurker").effects]).toEqual([["Web"], ["restrained"]]);
});

test("Heightened Spell is paid for once, and falls on the first target", () => {
  const sorcerer = { ...caster("Sor", "Fireball"), class: "sorcerer", effects: ["Font of Magic", "Heightened Spell"] };
  const { run, game } = table("srd-2024", sorcerer, ...["A", "B", "C"].map((name) => ({ ...lurker, name })));
  const fireball = { who: "Sor", action: "fireball", vs: ["A", "B", "C"] };
  const text = textOf(
    run("act", { ...fireball, use: ["Heightened Spell"], dice: [...new Array(8).fill(1), 20, 1, 20, 20] }),
  );
  expect([text.match(/disadvantage/g).length, text.match(/takes \d+/g)]).toEqual([
    1,
    ["takes 8", "takes 4", "takes 4"],
  ]);
  run("act", fireball, { asking: "late" });
  expect(game.state.waiting).toHaveLength(1);
});

test("a monster that joins a fight is listed for the GM until it has rolled", () => {
  const { run, game, idOf, view } = scene();
  run("check", { who: ["Ann", "Bo", "Lurker"], check: "initiative", dice: [15, 10, 5] });
  run("turn", { initiative: true });
  run("add", { sheets: [{ ...lurker, name: "Late" }] });
  const unplaced = () => view().table.unplaced;
  expect(unplaced()).toEqual([idOf("Late")]);
  run("check", { who: unplaced(), check: "initiative", dice: [12] });
  expect([unplaced(), game.state.order[1]]).toEqual([[], idOf("Late")]);
});

test("a hex that is moved leaves its first target", () => {
  const { run, of } = table("srd-2024", caster("Ann", "Hex"), lurker, { ...lurker, name: "Other" });
  for (const name of ["Lurker", "Other"]) run("act", { who: "Ann", action: "hex", vs: [name] });
  expect([of("Lurker").effects, of("Other").effects]).toEqual([[], ["hex"]]);
});

test("in SRD 5.2, the undead are turned only until their cleric falls", () => {
  const { run, of } = table(
    "srd-2024",
    { ...caster("Ann"), class: "cleric", effects: ["Channel Divinity", "Turn Undead"] },
    lurker,
  );
  run("act", { who: "Ann", action: "turn undead", vs: ["Lurker"], dice: [1] });
  const turned = of("Lurker").effects;
  run("damage", { who: "Ann", amount: 30 });
  expect([turned, of("Lurker").effects]).toEqual([["frightened", "incapacitated"], []]);
});

test("whoever comes round in a fight is prone until their turn", () => {
  const { run, of } = scene();
  run("turn", { order: ["Ann", "Bo", "Lurker"] });
  run("damage", { who: "Bo", amount: 30 });
  run("heal", { who: "Bo", amount: 3 });
  for (const remove of [false, true]) run("effect", { who: "Lurker", effect: "unconscious", remove });
  const lying = () => ["Bo", "Lurker"].filter((name) => of(name).effects.includes("prone"));
  const atFirst = lying();
  run("turn");
  expect([atFirst, lying()]).toEqual([["Bo", "Lurker"], ["Lurker"]]);
});

test("an attack is shown as it would now be rolled", () => {
  const druid = { ...caster("Ann", "Shillelagh"), class: "druid", abilities: { wis: 18 }, weapons: ["club"] };
  const { run, view } = table("srd-2014", druid);
  const shown = () => view("Ann").me.actions.find(({ name }) => name === "club").text;
  const before = shown();
  run("act", { who: "Ann", action: "shillelagh" });
  expect([before, shown()]).toEqual(["+0 to hit: 1d4 bludgeoning.", "+4 to hit: 1d8+4 bludgeoning."]);
});

test("at the table, a charge that is lit for the next roll is spent on one attack of several", () => {
  const { run, of } = table("heroic", { ...caster("Ann", "Scorching Ray"), inspiration: 2 }, lurker);
  run(
    "act",
    { who: "Ann", action: "scorching ray", vs: ["Lurker"], use: ["inspiration"] },
    { asking: "late", seed: 1 },
  );
  expect(of("Ann").inspiration).toBe(1);
});

test("at the table, a multiattack does not finish off whoever it has felled", () => {
  const drake = {
    name: "Drake",
    role: "monster",
    weapons: ["claw +30 to hit 5 slashing"],
    actions: ["Multiattack: 3 claw"],
  };
  const { run, of } = table("srd-2014", { name: "Ann", ac: 10, hp: 5 }, drake);
  const entry = run("act", { who: "Drake", action: "multiattack", vs: ["Ann"], dice: [10] }, { asking: "late" });
  expect([of("Ann").hp, of("Ann").deathFailures, textOf(entry).match(/Not made/g).length]).toEqual([0, 0, 2]);
});

test("a challenge's advice counts on all who are asked, and an ally sees what a charge would do", () => {
  const hero = (name, str) => ({ name, level: 1, inspiration: 1, abilities: { str } });
  const { run, view } = table("heroic", hero("Ann", 10), hero("Bo", 30));
  run("challenge", { task: "Climb", until: "2:1" });
  run("request", { who: ["Ann", "Bo"], check: "athletics", dc: 11, task: "Climb" });
  expect(view("Ann").requests[0].mine.offers[0].stakes).toMatch(/: 75% if spent, 50% if kept/);
  expect(view("Bo").requests[0].rows[0]).toMatchObject({ chance: 0.5, help: [{ chance: 0.75 }] });
});

test("a passive check that is asked for takes no die", () => {
  const { run, view } = scene();
  run("request", { who: "Ann", check: "passive perception", dc: 12 });
  expect(view("Ann").requests[0].mine.d20).toBe(false);
});

test("each hit renews Vex", () => {
  const { run, of } = table("srd-2024", { name: "Rog", weapons: ["shortbow"], effects: ["Vex"] }, lurker);
  for (const dice of [
    [15, 3],
    [15, 15, 3],
  ])
    run("act", { who: "Rog", action: "shortbow", vs: ["Lurker"], dice });
  expect(of("Lurker").effects).toEqual(["vexed"]);
});

test.each([
  ["40 slashing", 10, false],
  ["5 fire", 35, false],
  ["40 fire", 0, true],
])("after %s, a troll begins its turn with %i hit points", (amount, hp, dead) => {
  const [{ sheet }] = readSheets(
    "Troll\nLarge giant\nAC 15\nHP 40\nRegeneration. It regains 10 hit points at the start of its turn. If it takes acid or fire damage, this trait doesn't function on its next turn. It dies only if it starts its turn with 0 hit points.",
    { rules: "srd-2014" },
  );
  const { run, of } = table("srd-2014", caster("Ann"), sheet);
  run("turn", { order: ["Ann", "Troll"] });
  run("damage", { who: "Troll", amount });
  run("turn");
  expect(of("Troll")).toMatchObject({ hp, dead });
});

test("an acid arrow burns at the end of its target's next turn, and does not wait for another fight", () => {
  const [burns, lapses] = [[{ type: "turn" }, { type: "turn", dice: [4, 4] }], [{ type: "scene" }]].map((commands) => {
    const { run, game, of } = table("srd-2014", caster("Ann", "Acid Arrow"), lurker);
    run("turn", { order: ["Ann", "Lurker"] });
    run("act", { who: "Ann", action: "acid arrow", vs: ["Lurker"], dice: [15, 1, 1, 1, 1] });
    for (const command of commands) game.run(command);
    return [of("Lurker").hp, of("Lurker").effects];
  });
  expect([burns, lapses]).toEqual([
    [28, []],
    [36, []],
  ]);
});

test("a frenzy ends within the turn that its rage does, and its exhaustion falls due", () => {
  const { run, of } = table(
    "srd-2014",
    { name: "Bar", class: "barbarian", level: 5, hp: 50, effects: ["Rage", "Frenzy"] },
    lurker,
  );
  run("turn", { order: ["Bar", "Lurker"] });
  for (const action of ["rage", "frenzy"]) run("act", { who: "Bar", action });
  run("effect", { who: "Bar", effect: "rage", remove: true });
  run("turn");
  expect(of("Bar")).toMatchObject({ effects: [], exhaustion: 1 });
});

test.each([
  [20, undefined],
  [1, 6],
])("a warlock gains from a zombie's fall only if it stays down, with a save of %i", (save, tempHp) => {
  const warlock = { name: "Wyl", class: "warlock", level: 3, hp: 20, abilities: { cha: 16 }, weapons: ["club"] };
  const zombie = { name: "Zombie", role: "monster", ac: 8, hp: 2, effects: ["Undead Fortitude"] };
  const { check, of } = table("srd-2014", { ...warlock, effects: ["Dark One's Blessing"] }, zombie);
  check("Wyl", "club", { vs: "Zombie", dice: [15, 3, save] });
  expect(of("Wyl").tempHp).toBe(tempHp);
});

describe("the SRDs' finer points", () => {
  const hero = { name: "Kit", level: 9, ac: 12, hp: 40, abilities: { str: 8, dex: 18, wis: 14, cha: 14 } };
  const foe = { name: "Foe", role: "monster", ac: 10, hp: 30, weapons: ["claw +5 to hit 1d6+4 slashing"] };
  const monk = {
    ...hero,
    class: "monk",
    weapons: ["club"],
    effects: ["Martial Arts", "Stunning Strike", "Extra Attack"],
  };
  const strikes = { who: "Kit", action: "extra attack", vs: "Foe", use: "stunning strike" };

  test("a stunning strike's save comes after its damage, and is not bought twice", () => {
    const { run, of } = table("srd-2014", monk, { ...foe, effects: ["Uncanny Dodge"] });
    run("act", { ...strikes, use: ["stunning strike", "Foe:uncanny dodge"], dice: [15, 6, 1, 15, 15, 6] });
    expect([of("Foe").hp, of("Foe").effects, of("Kit").pools]).toEqual([15, ["stunned"], { ki: -1 }]);
  });
  test("nothing is spent on a monster that is down", () => {
    const { run, of } = table("srd-2014", monk, { ...foe, hp: 2 });
    run("act", { ...strikes, dice: [15, 6] }, { seed: 1 });
    expect(of("Kit").pools).toEqual({});
  });
  test("outside a fight, one reaction answers one attack of several", () => {
    const twice = { ...foe, actions: ["Multiattack: 2 claw"] };
    const { run, of } = table("srd-2014", { ...hero, effects: ["Uncanny Dodge"] }, twice);
    for (const _ of [1, 2])
      run("act", { who: "Foe", action: "multiattack", vs: "Kit", use: "uncanny dodge", dice: [15, 6, 15, 6] });
    expect(of("Kit").hp).toBe(10);
  });
  test("an attack can be picked by its number after another was amended", () => {
    const { run, of } = table("srd-2014", hero, { ...foe, actions: ["Multiattack: 2 claw"] });
    run("act", { who: "Foe", action: "multiattack", vs: "Kit", dice: [15, 6, 15, 1] });
    for (const nth of [1, 2]) run("amend", { nth, outcome: "failure" });
    expect(of("Kit").hp).toBe(40);
  });
  test("Indomitable keeps the new roll", () => {
    const save = { rules: "srd-2024", as: { ...hero, class: "fighter", effects: ["Indomitable"] }, check: "con save" };
    const options = { ...save, dc: 18, use: "Indomitable" };
    expect([check({ ...options, dice: [12, 2] }).result, checkOdds(options).success]).toEqual([11, "33/50"]);
  });
  test.each([
    ["srd-2014", "stunned", true],
    ["srd-2014", "unconscious", false],
    ["srd-2024", "stunned", false],
  ])("in %s, rage outlasts being %s: %s", (rules, effect, lasts) => {
    const { run, of, spend } = table(rules, { ...hero, class: "barbarian", effects: ["Rage"] });
    spend("Kit", "Rage");
    run("effect", { who: "Kit", effect });
    expect(of("Kit").effects.includes("rage")).toBe(lasts);
  });
  test.each([[["invisible", "outlined"]], [["dodging", "restrained"]]])(
    "%j leaves an attacker advantage",
    (effects) => {
      const lent = effects.map((name) => `Kit:${name}`);
      expect(check({ rules: "srd-2014", as: foe, vs: hero, check: "claw", with: lent }).mode).toBe("advantage");
    },
  );
  test("a mastery goes by the attack's ability, and by its magic", () => {
    const weapons = ["quarterstaff", { name: "greatsword", bonus: 1, ability: "dex" }];
    const as = { ...hero, class: "monk", weapons, effects: ["Martial Arts", "Graze", "Topple"] };
    const { run, of } = table("srd-2024", as, { ...foe, resists: ["nonmagical"] });
    run("act", { who: "Kit", action: "greatsword", vs: "Foe", dice: [1] });
    expect(of("Foe").hp).toBe(26);
    const toppled = run("act", { who: "Kit", action: "quarterstaff", vs: "Foe", use: "topple", dice: [15, 1, 15] });
    expect(textOf(toppled)).toContain("DC 16");
  });
  test("Primal Knowledge takes the better ability", () => {
    const as = { ...hero, class: "barbarian", effects: ["Primal Knowledge"] };
    expect(check({ rules: "srd-2024", as, check: "stealth", with: "rage", dice: [10] }).result).toBe(14);
  });
  test("a long rest does nothing for someone below 0 hit points", () => {
    const { run, of, spend } = table("heroic-expanded", { ...hero, level: 17, inspiration: 5 });
    spend("Kit", "unstoppable");
    run("damage", { who: "Kit", amount: 50 });
    run("rest", { length: "long" });
    expect(of("Kit").hp).toBeLessThan(2);
  });
  test("an action that would change nothing is refused", () => {
    const bard = { ...hero, class: "bard", effects: ["Bardic Inspiration"], spells: ["Lesser Restoration"] };
    const { run, refused } = table("srd-2014", bard, { name: "Pal" });
    const inspire = { who: "Kit", action: "bardic inspiration", vs: "Pal" };
    run("act", inspire);
    expect([refused("act", inspire), refused("act", { ...inspire, action: "lesser restoration" })]).toEqual([
      "rule: Pal has bardic-d8 already.",
      "rule: Pal is not poisoned, so nothing would end.",
    ]);
  });
  const paladin = { ...hero, class: "paladin", weapons: ["dagger"], slots: [2, 2], spells: ["Divine Smite"] };
  test("a hit takes one smite, and says which it left", () => {
    const { run, of } = table("srd-2024", { ...paladin, effects: ["Paladin's Smite"] }, foe);
    const use = ["Paladin's Smite", "Divine Smite"];
    const entry = run("act", { who: "Kit", action: "dagger", vs: "Foe", use, dice: [15, 1, 1, 1] });
    expect([foe.hp - of("Foe").hp, textOf(entry)]).toEqual([7, expect.stringMatching(/no longer use Divine Smite/)]);
  });
  test("a smite that is bought after the hit can take a higher slot", () => {
    const { run, spend, view } = table("srd-2024", paladin, foe);
    run("act", { who: "Kit", action: "dagger", vs: "Foe", dice: [15, 1] });
    expect(textOf(spend("Kit", "divine smite", { level: 2 }))).toContain("3d8");
    expect(view().characters[0].summary.slots.map(({ left }) => left)).toEqual([2, 1]);
  });
  test("whoever is slowed casts no Shield", () => {
    const { run, refused } = table("srd-2014", caster("Ann", "Shield"), { ...foe, weapons: ["club"] });
    run("effect", { who: "Ann", effect: "slowed" });
    expect(refused("check", { who: "Foe", check: "club", vs: "Ann", use: "Ann:Shield" })).toContain("Ann is slowed");
  });
  test("a twinned spell has a second target, and the next has not", () => {
    const sorcerer = { ...caster("Ann", "Haste"), class: "sorcerer", effects: ["Twinned Spell"] };
    const { run, of, refused } = table("srd-2014", sorcerer, hero);
    const haste = { who: "Ann", action: "haste", vs: ["Ann", "Kit"] };
    run("act", { who: "Ann", action: "twinned spell", amount: 3 });
    run("act", haste);
    expect([of("Kit").effects, refused("act", haste)]).toEqual([["haste"], expect.stringContaining("at most 1")]);
  });
  test("a zombie that stays up is not prone", () => {
    const { run, of } = table("srd-2014", hero, { ...foe, hp: 2, effects: ["Undead Fortitude"] });
    run("turn", { order: ["Kit", "Foe"] });
    run("damage", { who: "Foe", amount: 3, dice: [19] });
    expect([of("Foe").hp, of("Foe").effects]).toEqual([1, []]);
  });
  test("a mark that is moved has what is left of its spell, which its caster is shown", () => {
    const { run, view } = table("srd-2024", caster("Ann", "Hex"), foe, hero);
    run("act", { who: "Ann", action: "hex", vs: "Foe" });
    run("scene");
    run("act", { who: "Ann", action: "hex", vs: "Kit" });
    const [ann, , kit] = view().characters.map(({ summary }) => summary);
    expect([ann.concentrationRounds, kit.effects[0].rounds]).toEqual([590, 590]);
  });
  test("a stored roll shows its face", () => {
    const rules = readRules(readFileSync("examples/recipes.yaml", "utf8"));
    const { run, view } = table(rules, { ...hero, effects: ["foresee"] });
    expect(textOf(run("act", { who: "Kit", action: "foresee", dice: [17] }))).toContain("omen (17)");
    expect(view().characters[0].summary.effects[0].name).toBe("omen (17)");
  });
  test("an offer on a hit is worth its damage", () => {
    const as = { ...hero, class: "rogue", weapons: ["dagger"], effects: ["Sneak Attack"] };
    expect(offerOdds({ rules: "srd-2014", as, check: "dagger", dc: 40 })).toMatchObject([
      { use: "Sneak Attack", damage: "11/5" },
    ]);
  });
});

describe("house rules at their edges", () => {
  const house = (changes) => readRules(JSON.stringify({ extends: "srd-2014", ...changes }));
  const [ann, bo] = ["Ann", "Bo"].map((name) => ({ name, hp: 10, ac: 10 }));
  const onDeathSave = (when, does) => ({ own: { on: "checked", when: { skill: "death save", ...when }, does } });

  test("a hidden roll stays hidden when it opposes another", () => {
    const { run } = table(house({ always: { blind: { when: { skill: "Stealth" }, hides: "roll" } } }), ann, bo);
    const entry = run("check", { who: "Bo", check: "Perception", vs: "Ann", opposed: "Stealth", dice: [17, 13] });
    expect(textOf(entry, { character: "Ann" })).not.toMatch(/17|13|SUCCESS|FAILURE/);
  });
  test("exhaustion does not give a hidden death save away", () => {
    const triggers = onDeathSave({ outcome: "failure" }, [{ exhaustion: 1 }]);
    const { run, of } = table(house({ extends: ["srd-2014", "secret-death-saves"], triggers }), ann);
    run("damage", { who: "Ann", amount: 10 });
    run("check", { who: "Ann", check: "death save", dice: [3] });
    expect([of("Ann").deathFailures, of("Ann").exhaustion]).toEqual([1, 0]);
  });
  test("a run gives no odds for death saves that end another way", () => {
    const rules = house({ triggers: onDeathSave({ roll: [18, 19] }, [{ revive: 1 }]) });
    expect(refusal(() => runOdds({ rules, as: ann, check: "death save", until: "3:3" }))).toContain("own changes how");
  });
  test("dice that explode are still re-rolled by Great Weapon Fighting", () => {
    const rules = house({ always: { boom: { weaponDice: "(@count)d(@die)x" } } });
    const as = { ...ann, weapons: ["greatsword"], effects: ["Great Weapon Fighting"] };
    expect(check({ rules, as, check: "greatsword", dc: 5, dice: [15, 6, 1, 3, 4] }).damage).toBe(13);
  });
  test("rules by which someone would be dead already are not adopted", () => {
    const { run, refused } = table(house({ exhaustion: { death: 10 } }), ann);
    run("set", { who: "Ann", exhaustion: 7 });
    expect(refused("rules", { rules: "srd-2014" })).toContain("Ann would be dead");
  });
  test("every dart of Magic Missile has the table's dice", () => {
    const rules = house({ always: { most: { actionDice: "@count * @die" } } });
    const { targets } = act({ rules, as: caster("Mira", "Magic Missile"), action: "magic missile", vs: bo });
    expect(targets[0].damage).toBe(15);
  });
  test("a glancing blow is halved against a bare Armor Class", () => {
    const degrees = {
      kinds: "attack",
      bands: [{ name: "hit", from: 1 }, { name: "glancing", from: 0 }, { name: "miss" }],
    };
    const rules = house({ degrees, always: { glance: { when: { degree: "glancing" }, share: 0.5 } } });
    const options = { rules, as: { ...ann, weapons: ["club +0 to hit 8 bludgeoning"] }, check: "club", dc: 20 };
    expect(check({ ...options, dc: 15, dice: [15] }).damage).toBe(4);
    expect(checkOdds({ ...options, dc: 19 }).damage).toBe("3/5");
  });
  test.each([
    [{ always: { x: { bonus: "1/0" } } }, "divides by zero"],
    [{ critical: { success: [], damage: "@max * 2" } }, "never act"],
    [{ pools: { p: { max: 0 } } }, "from 1"],
    [{ always: { bell: { die: "3d6" }, curve: { die: "2d10" } } }, "bell and curve contradict"],
    [
      { triggers: { a: { on: "checked", when: { kind: "save" }, does: [{ act: { save: "con", dc: 9 } }] } } },
      "never end",
    ],
  ])("%j is refused", (changes, cause) => expect(refusal(() => house(changes))).toContain(cause));
});

describe("what is likely to come", () => {
  const [ann, bo] = [20, 10].map((str, place) => ({ name: ["Ann", "Bo"][place], abilities: { str }, inspiration: 1 }));
  const climb = { who: ["Ann", "Bo"], check: "Athletics", dc: 15, task: "gorge" };
  const begun = () => {
    const scene = table("heroic-expanded", ann, bo);
    scene.run("challenge", { task: "gorge", until: "2:1" });
    return scene;
  };
  test("a challenge's chance counts the rolls that are asked for", () => {
    const { run, view } = begun();
    run("request", climb);
    run("check", { who: "Ann", request: view().requests[0].id, dice: [19] });
    expect(view("Bo").challenges[0].chance).toBeCloseTo(0.51);
    expect(view("Bo").requests[0].mine.offers[0].stakes).toContain("51% either way");
  });
  test("and is not the players' to know while one of those has a hidden DC", () => {
    const { run, view } = begun();
    run("request", { ...climb, hidden: true });
    expect([view().challenges[0].chance > 0, view("Bo").challenges[0].chance]).toEqual([true, null]);
  });
  test("a guest's charge pays for one of a group's rolls", () => {
    const { refused } = table("heroic", { name: "Cy" });
    const group = { ...climb, guests: [ann, bo], use: "Bo:inspiration" };
    expect(refused("check", group)).toContain("Bo has 0");
  });
  test("an action's odds tell of its effect and its healing, and take empty lists", () => {
    const as = { ...caster("Ann", "Hold Person", "Cure Wounds"), abilities: { int: 16 } };
    const odds = (action) => actOdds({ rules: "srd-2014", as, action, vs: { name: "Bo", hp: 9 }, adv: [] }).targets[0];
    expect([odds("hold person").affected, odds("cure wounds").healing]).toEqual(["13/20", "15/2"]);
  });
});

describe("at the table", () => {
  const mira = { ...caster("Mira", "Shield"), abilities: { dex: 14 } };
  const knight = { name: "Knight", role: "monster", hp: 30, weapons: ["sword +5 to hit 4 slashing"] };
  test("a save's button counts an ally's aura and an effect in play", () => {
    const dorn = { name: "Dorn", abilities: { cha: 16 }, effects: ["Aura of Protection"] };
    const { run, view } = table("srd-2014", mira, dorn);
    run("effect", { who: "Mira", effect: "bless" });
    expect(view("Mira").me.totals.find(({ name }) => /dex.* save/i.test(name))).toMatchObject({
      total: 5,
      dice: "1d4",
    });
  });
  test("undoing an answer leaves a removal that came before it", () => {
    const { run, waiting, idOf } = table("srd-2014", mira, knight);
    run("check", { who: "Knight", check: "sword", vs: "Mira", dice: [9] }, { asking: "late" });
    run("remove", { who: "Knight" }, { asking: "late" });
    run("answer", { waiting: waiting().id }, { asking: "late" });
    run("undo");
    expect(idOf("Knight")).toBeUndefined();
  });
  test.each([
    ["srd-2014", "2d6+3", [1, 2, 3, 4], 13],
    ["max-criticals", "2d6+3", [1, 2], 18],
    ["doubled-criticals", "9", [], 9],
  ])("under %s, a critical of %s is worked out by the table's rule", (rule, amount, dice, total) => {
    const { run, of } = table(readRules(`extends: [${[...new Set(["srd-2014", rule])]}]`), mira);
    run("damage", { who: "Mira", amount, critical: true, dice });
    expect(30 - of("Mira").hp).toBe(total);
  });
});
