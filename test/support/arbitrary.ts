import fc from "fast-check";
import { attempt } from "../../src/base/error.ts";
import { rulesOf } from "../../src/rules/extend.ts";
import { STOCK_RULE_IDS } from "../../src/rules/rulesets/house.ts";

const of = (...values) => fc.constantFrom(...values);
const int = (min, max) => fc.integer({ min, max });
const some = (shape) => fc.record(shape, { requiredKeys: [], noNullPrototype: true });
const joined = (...parts) => fc.tuple(...parts).map((all) => all.join(""));

const target = fc.oneof({ weight: 8, arbitrary: int(1, 4) }, { weight: 1, arbitrary: of("(1d2)", "(1+1)") });
const test = joined(of("", "=", "<", ">", "<=", ">="), target);
const MODIFIERS = {
  foundry: {
    finite: [
      joined(of("kh", "kl", "k", "dh", "dl", "d"), target),
      joined(of("r", "xo"), test),
      joined(of("min", "max"), target),
    ],
    open: joined(of("rr", "x"), test),
    last: joined(of("cs"), test),
  },
  roll20: {
    finite: [joined(of("kh", "kl", "dh", "dl"), target), joined(of("ro", "cs"), test)],
    open: joined(of("r", "!", "!!", "!p"), test),
    last: of(""),
  },
  avrae: {
    finite: [joined(of("k", "p", "ro", "ra"), of("", "h", "l", "<", ">"), target), joined(of("mi", "ma"), target)],
    open: joined(of("rr", "e"), test),
    last: of(""),
  },
};

/** Small dice notation. With `open`, it may re-roll or explode without end. */
export function notation(dialect, open) {
  const { finite, open: endless, last } = MODIFIERS[dialect];
  const modifiers = fc
    .array(fc.oneof(...finite, ...(open ? [endless] : [])), { maxLength: 3 })
    .map((all) => all.join(""));
  const pool = joined(
    of("", "0", "1", "2", "3", "4", "(1d2)"),
    of("d2", "d3", "d4", "d(1d2+1)", "dF"),
    modifiers,
    fc.oneof(of("", "", ""), of(""), last),
  );
  return fc.letrec((tie) => ({
    any: fc.oneof(
      { maxDepth: 2, depthSize: "small" },
      pool,
      pool,
      of("0", "3", "1.5"),
      joined(tie("any"), of("+", " - ", "*", "/", "//", "%"), tie("any")),
      joined(of("(", "-(", "floor(", "ceil(", "round(", "abs("), tie("any"), of(")", ")[fire]")),
      joined(of("min(", "max("), tie("any"), of(", "), tie("any"), of(")")),
      joined(of("{"), tie("any"), of(","), tie("any"), of("}", "}kh1", "}kl1")),
    ),
  })).any;
}

const kinds = fc.subarray(["skill", "save", "attack"]);
const bonus = of(1, -2, "1d2", "-1d2");
const holder = { cost: int(0, 2), affects: of(["self"], ["self", "ally"], ["enemy"]) };

const effect = fc.oneof(
  some({
    advantage: of(true),
    disadvantage: of(true),
    floor: int(2, 12),
    criticalFrom: int(17, 20),
    bonus,
    when: some({ kind: fc.subarray(["skill", "save", "attack"], { minLength: 1 }) }),
  }).filter(({ when: _when, ...changes }) => Object.keys(changes).length > 0),
  of(
    { fail: true },
    { dc: 2, affects: ["attacker"] },
    { hitsAreCritical: true },
    { advantageDice: 3 },
    { proficiency: 2 },
  ),
  fc.record({ reroll: of({ faces: [1], lock: true }, { faces: [1, 2], once: true }, { faces: [20], lock: true }) }),
  fc
    .tuple(
      of(
        { offer: "before-roll", advantage: true },
        { offer: "before-roll", disadvantage: true },
        { offer: "before-roll", bonus: "1d2" },
        { offer: "before-roll", setRoll: 12 },
        { offer: "reroll", reroll: {} },
        { offer: "reroll", reroll: { lock: true, faces: [1, 2, 3, 19, 20] } },
        { offer: "after-roll", bonus: "1d3" },
        { offer: "after-roll", bonus: "-1d3" },
        { offer: "after-roll", dc: 3 },
        { automatic: "after-roll", bonus: 9, when: { roll: [2, 3] } },
        { offer: "after-failure", extraDie: true },
        { offer: "after-failure", extraDie: "new", bonus: 3 },
        { offer: "after-roll", extraDie: "new" },
        { offer: "after-failure", bonus: 4 },
        { offer: "after-roll", setRoll: 20, when: { unless: { roll: [1] } } },
        { offer: "after-failure", succeed: true, when: { roll: [4, 5, 6] } },
      ),
      some(holder),
    )
    .map(([deed, terms]) => ({ ...deed, ...terms })),
);

const base = of("heroic", "heroic-expanded", "five-hacks", "srd-2014", "srd-2024");
const holds = (written) => !(attempt(() => rulesOf(written)) instanceof Error);
const usual = {
  advantage: of("counted", "cancel", "stack"),
  critical: some({ success: kinds, failure: kinds, from: int(18, 20) }),
  inspiration: some({ cap: int(0, 4) }),
};

export const rules = fc
  .tuple(base, some(usual))
  .map(([id, changes]) => ({ extends: id, ...changes }))
  .filter(holds);

const rung = of({ die: "d4" }, { die: "d10", dice: 2 }, 2, "(@sources)d2kh1", { dice: 2, bonus: "-@sources" });
const ladder = fc.array(rung, { minLength: 1, maxLength: 2 });
const BANDS = [
  { name: "great", from: 3, critical: true },
  { name: "good", from: 0 },
  { name: "close", from: -2, outcome: "success" },
  { name: "poor", from: -5 },
  { name: "cursed", roll: [2] },
  { name: "dire", critical: true },
];
const BY_DEGREE = {
  press: { automatic: "after-roll", when: { degree: ["close", "poor"] }, bonus: "1d2" },
  gloat: { automatic: "hit", when: { degree: "great" }, damage: "1" },
};

/** House rules that use all the vocabulary of a check. The dice are small, so that every way can be counted. */
export const houseRules = fc
  .tuple(
    base,
    some({
      ...usual,
      critical: some({
        ...{ success: kinds, failure: kinds, from: of(19, 20), upTo: of(2) },
        damage: of("@dice + @max + @bonus", "2 * (@dice + @bonus)", "max(@dice + @dice, @max) + @bonus"),
      }),
      die: of("d6", "2d3", "d8", "2d4kh1"),
      wins: of("high", "low"),
      proficiency: of({ adds: "1d2" }),
    }),
    some({ advantage: ladder, disadvantage: ladder }),
    fc.option(some({ up: of([20]), down: of([1]) })),
    some({
      confirming: fc.record({ confirm: of("success", ["success", "failure"]) }),
      clumsy: of({ failsUpTo: 2 }),
      under: of({ when: { kind: "save" }, wins: "low", setDc: "@score / 3", noModifiers: true }),
      knack: of({ climbs: "knack" }),
      late: of({ bonus: "@round + floor(@target.ac / 10) - @pool.inspiration" }),
      armour: of({ reduce: "1" }),
    }),
    some({ precise: of({ automatic: "hit", when: { if: "@margin >= 2" }, damage: "floor(@margin / 2)" }) }),
  )
  .map(([id, changes, ladders, shifts, always, options]) => ({
    ...{ extends: id, ...changes, always, ladders: { ...ladders, knack: ["1d2"] } },
    ...(shifts && { degrees: { bands: BANDS, ...shifts } }),
    options: { ...options, ...(shifts && BY_DEGREE) },
  }))
  .filter(holds);

export const stockPairs = fc
  .tuple(base, fc.shuffledSubarray([...STOCK_RULE_IDS], { minLength: 2, maxLength: 2 }))
  .map(([id, pair]) => ({ extends: [id, ...pair] }))
  .filter(holds);

export function sheet(name, mostEffects = 2) {
  return fc.record({
    name: of(name),
    level: int(1, 20),
    abilities: fc.record({ str: int(3, 20), dex: int(3, 20) }),
    proficient: fc.subarray(["str save", "club"]),
    ac: int(8, 22),
    inspiration: int(0, 3),
    weapons: of([{ name: "club", damage: "1d2 bludgeoning" }]),
    resists: of([], ["nonmagical"]),
    effects: fc
      .array(effect, { maxLength: mostEffects })
      .map((all) => all.map((each, place) => ({ name: `effect ${place}`, ...each }))),
  });
}
