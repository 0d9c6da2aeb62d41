import fc from "fast-check";
import { expect, test } from "vitest";
import { attempt } from "../../src/base/error.ts";
import { CheckwrightError, entryFor, readRules } from "../../src/index.ts";
import { whenSchema } from "../../src/rules/conditions.ts";
import { effectSchema } from "../../src/rules/effect.ts";
import { operationSchema } from "../../src/rules/operations.ts";
import { refusal, table } from "../support/table.ts";

const HURT = [{ damage: "1" }];

/** One effect of each kind, and an offer in each window. */
const BASES = [
  {},
  { bonus: 2 },
  { resists: ["fire"] },
  { does: HURT },
  ...["checked", "damaged", "dropped", "turn-start", "turn-end", "fight-start", "short-rest", "long-rest"].flatMap(
    (on) => [
      { on, does: HURT },
      { offer: on, does: HURT },
    ],
  ),
  ...["before-roll", "after-roll", "after-failure"].map((offer) => ({ offer, bonus: 6 })),
  { offer: "reroll", reroll: {} },
  { offer: "hit", damage: "3" },
  { offer: "before-damage", resists: ["all"] },
  { offer: "dropping", stayAt: 2 },
  { offer: "casting", waive: "slot" },
];

const VALUES = {
  ...{ source: "twin", affects: ["attacker"], advantage: true, disadvantage: true, advantageDice: 3, bonus: 3, dc: 4 },
  ...{ damage: "5", ability: "cha", proficiency: 0, reroll: { faces: [2] }, floor: 9, criticalFrom: 12, fail: true },
  ...{ hitsAreCritical: true, resists: ["cold"], halfHp: true, on: "turn-end", does: [{ exhaustion: 1 }] },
  ...{ also: [{ bonus: 1 }], offer: "after-roll", automatic: "after-roll", cost: 1, uses: 1, reaction: true },
  ...{ refill: "own-turn", recharge: 2, setRoll: 19, extraDie: true, succeed: true, redirect: true, prevent: true },
  ...{
    stayAt: 3,
    waive: "limit",
    action: "sacrifice-shield",
    grants: "bless",
    exhaustion: 1,
    rounds: 1,
    until: "turn-end",
  },
  ...{
    setDc: "9",
    noModifiers: true,
    noCritical: true,
    die: "d30",
    wins: "low",
    climbs: "edge",
    hides: "dc",
    failsUpTo: 12,
    confirm: "success",
  },
  ...{ actionDice: "9d6", healingDice: "9d6" },
  ...{ fightsOn: true, freeCasting: true, incapacitated: true },
  ...{
    aura: true,
    noAdvantage: true,
    leastAc: "19",
    least: "30",
    weaponDice: "3d6",
    immune: ["cold"],
    vulnerable: ["cold"],
  },
  ...{ share: 0.5, reduce: "2", moreHp: "5", magical: true, power: "2", healing: "2", halfAnyway: true, shortRest: 1 },
  ...{
    act: { targets: "self", temp: "3" },
    choices: { a: { temp: "4" } },
    level: 1,
    school: "evocation",
    concentration: true,
    sustained: true,
  },
  ...{
    includes: ["poisoned"],
    outOfAuras: true,
    noReactions: true,
    moreTargets: 1,
    class: "rogue",
    levels: { 2: { also: [{ bonus: 2 }] } },
    ifHas: { Brave: { also: [{ bonus: 2 }] } },
  },
};
const CONDITIONS = {
  ...{ kind: "save", ability: "dex", skill: "Athletics", weapon: "maul", proficient: false, ranged: true, spell: true },
  ...{ roll: [12], outcome: "failure", critical: "success", dying: true, role: "monster", ownTurn: false },
  ...{
    property: "finesse",
    against: "charmed",
    magical: true,
    half: true,
    mode: "disadvantage",
    damageType: "acid",
    dealt: true,
  },
  ...{ expertise: true, degree: "rout", if: "@round > 1" },
  ...{ giver: true, has: "blinded", bloodied: true, outright: true, unless: { role: "pc" } },
};
const OPERATIONS = {
  ...{ damage: "2", heal: "2", revive: 1, stayUp: 1, deathSave: "failure", exhaustion: 1, grant: "bless", end: "twin" },
  ...{ gain: "inspiration", lose: "inspiration", wear: "armor", destroy: "shield", hitDice: "1", carry: "1" },
  ...{ table: "luck", kill: true, tell: "Ouch." },
  ...{ temp: "2", stabilise: true, raise: 1, narrow: "twin", act: { save: "dex", dc: 30, effect: "prone" } },
};
const QUALIFIERS = { to: "other", rounds: 1, until: "turn-start", amount: "2", degree: "rout" };
const ADDITIONS = [
  ...Object.entries(VALUES).map(([key, value]) => ({ [key]: value })),
  ...Object.entries(CONDITIONS).map(([key, value]) => ({ when: { [key]: value } })),
];

const club = { name: "club", damage: "1d4 bludgeoning" };
const ANN = {
  ...{ name: "Ann", level: 17, ac: 12, hp: 400, hitDice: "d8", inspiration: 3, slots: [1], abilities: { cha: 18 } },
  ...{ proficient: ["athletics", "club"], weapons: [club], armor: { ac: 1, durability: 5 }, shield: { ac: 1 } },
  effects: [{ name: "riposte", offer: "damaged", reaction: true, does: [{ heal: "1" }] }, "Brave"],
  actions: [
    "Mend: heals 1d2+1",
    "Spark: DC 1 Dexterity save or take 1d2+3 fire damage",
    { name: "Ray", level: 0, targets: 1, damage: "1" },
  ],
};
const check = (who, name, face, more) => ({ type: "check", who, check: name, dice: [face], ...more });
const cast = (use) => ({ type: "cast", who: "Ann", level: 1, use });
const damage = (amount) => ({ type: "damage", who: "Ann", amount });
const ROUND = [
  { type: "turn", who: "Ann" },
  ...[2, 2, 12].map((face) => check("Ann", "Athletics", face, { dc: 15 })),
  check("Ann", "dex save", 8, { dc: 13, adv: "rope" }),
  ...[2, 7, 12, 12, 20].map((face) => check("Ann", "club", face, { vs: "Ogre" })),
  ...[cast([]), cast(["tried"]), cast(["tried"]), cast([]), { type: "cast", who: "Ann", level: 1, use: ["free"] }],
  ...[1, 2].map(() => ({ type: "spend", who: "Ann", option: "tried", confirm: true })),
  ...[damage("8 fire"), { type: "set", who: "Ann", hp: 5 }, damage(30), { type: "set", who: "Ann", hp: 200 }],
  { type: "act", who: "Ann", action: "mend", vs: "Ann" },
  { type: "act", who: "Ann", action: "ray", vs: ["Ogre", "Bo"] },
  { type: "act", who: "Ann", action: "spark", vs: "Ogre" },
  check("Ann", "club", 12, { vs: "Ogre", adv: "rope" }),
  { type: "set", who: "Ann", hp: 150 },
  { type: "turn", who: "Ogre" },
  cast(["tried"]),
  ...[12, 14, 20].map((face) => check("Ogre", "club", face, { vs: "Ann" })),
  ...["8 fire", "8 cold", "8 fire"].map(damage),
  ...[1, 2].flatMap(() => [{ type: "set", who: "Ann", hp: 5 }, check("Ogre", "maul", 19, { vs: "Ann" })]),
  { type: "set", who: "Ann", hp: 0 },
  damage(1),
  check("Ann", "death save", 12),
  damage(2000),
  { type: "set", who: "Ann", hp: 300, exhaustion: 0 },
  { type: "turn", who: "Ann" },
  { type: "turn", who: "Ogre" },
  damage(1),
];
const PLAY = [
  { type: "effect", who: "Ann", effect: "twin" },
  ...ROUND,
  ...ROUND,
  ...[1, 2].flatMap(() => [
    ...["short", "long", "long"].map((length) => ({ type: "rest", length })),
    { type: "turn", who: "Ann" },
  ]),
  { type: "effect", who: "Ann", effect: "tried", remove: true },
];

/** All that is said in two rounds with this effect in play, with every offer taken; nothing if it is refused. */
function resultsOf(effect, given) {
  const rules = {
    extends: "heroic",
    spells: { perTurn: 1 },
    ladders: { edge: [3] },
    tables: { luck: ["good", "bad"] },
    degrees: { bands: [{ name: "win", from: 0 }, { name: "loss", from: -8 }, { name: "rout" }] },
    effects: { twin: { bonus: 7 }, boon: { bonus: "@amount", rounds: 10 }, ...(given && { tried: effect }) },
    options: { inspiration: null, free: { waive: "slot" }, ...(!given && { tried: effect }) },
  };
  const ogre = { name: "Ogre", role: "monster", ac: 22, hp: 900, weapons: [club, { name: "maul", damage: "9" }] };
  const made = attempt(() => table(rules, ANN, ogre, { name: "Bo", effects: ["Aura of Protection"] }));
  if (made instanceof CheckwrightError) return undefined;
  const { game, waiting, view } = made;
  const said = [];
  const send = (command, seed) => {
    const entry = attempt(() => game.run(command, { asking: "all", seed }));
    const items = entry instanceof CheckwrightError ? [] : (entryFor(entry, "gm")?.items ?? []);
    said.push(entry.message ?? items.map(({ summary, details }) => [summary, details]));
  };
  if (given) game.run({ type: "effect", who: "Ann", effect: "tried", by: effect.when?.giver && "Bo" });
  for (const [seed, command] of PLAY.entries()) {
    send(command, seed);
    for (let open = waiting(), left = 9; open && left > 0; open = waiting(), left--)
      send({ type: "answer", waiting: open.id, take: open.prompts[0].key }, seed);
  }
  return JSON.stringify([said, view().characters.map(({ summary }) => summary.hp)]);
}

test("these tests know every key of the schemas", () => {
  const keysOf = (schema) => Object.keys(schema.unwrap().out.shape).sort();
  expect([effectSchema, whenSchema, operationSchema].map(keysOf)).toEqual(
    [{ ...VALUES, text: 0, when: 0 }, CONDITIONS, { ...OPERATIONS, ...QUALIFIERS }].map((all) =>
      Object.keys(all).sort(),
    ),
  );
});

test("a key that is added to any kind of effect is refused, or changes some result", () => {
  const pairs = BASES.flatMap((base) => ADDITIONS.map((added) => [base, added])).filter(([base, added]) =>
    Object.keys(added).every((key) => !(key in base)),
  );
  const idle = [];
  let accepted = 0;
  fc.assert(
    fc.property(fc.constantFrom(...pairs), fc.boolean(), ([base, added], given) => {
      const results = resultsOf({ ...base, ...added }, given);
      accepted += results !== undefined;
      if (results !== undefined && results === resultsOf(base, given)) idle.push(JSON.stringify([base, added, given]));
    }),
    { numRuns: Number(process.env.RUNS ?? 200) },
  );
  expect([[...new Set(idle)].sort(), accepted > 50]).toEqual([[], true]);
});

test.each(Object.entries(OPERATIONS))("the operation %s changes some result", (name, value) => {
  const [trigger, idle] = [{ [name]: value }, { end: "bane" }].map((operation) => ({
    on: "damaged",
    when: { if: "@hp >= 0" },
    does: [operation],
  }));
  expect([resultsOf(idle, false), undefined]).not.toContain(resultsOf(trigger, false));
});

test.each(Object.entries(QUALIFIERS))("an operation's %s changes some result", (name, value) => {
  const [plain, more] = [{}, { [name]: value }].map((keys) => ({ on: "checked", does: [{ grant: "boon", ...keys }] }));
  expect([resultsOf(plain, false), undefined]).not.toContain(resultsOf(more, false));
});

test.each([
  ["when: { kind: check }\n    bonus: 1", 4, "ambiguous"],
  ["bonus: 1\n    refill: own-turn", 5, '"uses"'],
  ["bonus: '@rond'", 4, "@rond"],
  ["moreHp: '@round'", 4, "changes in play"],
  ["on: turn-start\n    does: [{ damage: 1, to: other }]", 5, "Nobody else"],
  ["damage: 5\n    when: { kind: skill }", 5, "for attacks"],
  ["offer: short-rest\n    does: [{ heal: 1 }]\n    when: { ownTurn: true }", 6, '"ownTurn" is not known'],
  ["offer: hit\n    advantage: true", 5, 'cannot happen at "hit"'],
  ["on: dropped\n    cost: 1\n    does: [{ exhaustion: 1 }]", 5, "A trigger is free"],
])("%j is refused with its line", (written, line, cause) => {
  const text = `extends: heroic\neffects:\n  tried:\n    ${written}\n`;
  expect([attempt(() => readRules(text)).place.line, refusal(() => readRules(text))]).toEqual([
    line,
    expect.stringContaining(cause),
  ]);
});
