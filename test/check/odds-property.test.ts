import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { BestPlay } from "../../src/check/best-play.ts";
import { decline, rolled, take } from "../../src/check/machine.ts";
import { oddsOf } from "../../src/check/odds.ts";
import { reportOf } from "../../src/check/report.ts";
import { begin, follow, played, rollOn, unwanted } from "../../src/check/run.ts";
import { fraction, fractionValue } from "../../src/dice/fraction.ts";
import { diceFor } from "../../src/dice/source.ts";
import { check, checkOdds, offerOdds } from "../../src/index.ts";
import { planFor } from "../../src/resolve/calls.ts";
import { newCharacter } from "../../src/resolve/character.ts";
import { Sketch } from "../../src/resolve/sketch.ts";
import { involving } from "../../src/resolve/steps.ts";
import { emptyWorld } from "../../src/resolve/world.ts";
import { rulesOf } from "../../src/rules/extend.ts";
import { sheetOf } from "../../src/rules/verify-sheet.ts";
import { houseRules, rules, sheet, stockPairs } from "../support/arbitrary.ts";
import { countOutcomes } from "../support/count.ts";

/** While `dice` is set, a check throws them. */
const hand = vi.hoisted(() => ({ dice: undefined }));
vi.mock("../../src/dice/source.ts", async (original) => {
  const source = await original();
  return { ...source, diceFor: (options) => hand.dice ?? source.diceFor(options) };
});

function planOf({ rules: written, as = { name: "Ann" }, vs, allies = [], lent = [], ...ask }) {
  const ruleset = rulesOf(written);
  const sheets = Object.entries({ as, ...(vs && { vs }), ...allies });
  const guests = Object.fromEntries(sheets.map(([id, each]) => [id, newCharacter(sheetOf(each, ruleset), ruleset)]));
  const call = { ...involving("as"), vs: vs ? "vs" : null, allies: Object.keys(allies), lent, ask };
  return planFor(new Sketch(emptyWorld(ruleset), guests), call);
}

/** The mean of `worth` over results with their chances. */
function meanOf(counted, worth) {
  const add = ([p, q], [result, chance]) => {
    const [a, b] = chance.split("/").map(BigInt);
    return [p * b + BigInt(worth(result)) * a * q, q * b];
  };
  return fraction(...[...counted].reduce(add, [0n, 1n]));
}

const names = fc.subarray(["a", "b"]);

/** A plan in which every offer is wanted. */
const plansUnder = (rulesets) =>
  fc
    .tuple(
      fc.record({
        rules: rulesets,
        as: sheet("Ann"),
        vs: sheet("Vic", 1),
        allies: fc.array(sheet("Al", 1), { maxLength: 1 }),
        adv: names,
        dis: names,
      }),
      fc.oneof(
        fc.record({ check: fc.constantFrom("STR", "str save"), dc: fc.integer({ min: 5, max: 20 }) }),
        fc.constantFrom({ check: "club" }, { check: "STR", opposed: "DEX" }),
      ),
    )
    .map(([cast, ask]) => {
      const plan = planOf({ ...cast, ...ask });
      return { ...plan, offers: plan.offers.map((offer) => ({ ...offer, wanted: true })) };
    });
const plans = plansUnder(fc.oneof(rules, houseRules, stockPairs));
const RULESETS = [
  ["the built-in rules", rules, []],
  ["generated house rules", houseRules, ["die", "ladders", "degrees", "confirm", "failsUpTo", "noModifiers"]],
  ["pairs of stock rules", stockPairs, ["die", "ladders", "degrees"]],
];

/** The roller itself, but with one memory of best play for all its runs, which would otherwise take minutes. */
function roller(plan) {
  const bestPlay = new BestPlay(plan);
  return (dice) => {
    const run = begin(plan, unwanted(plan));
    for (rollOn(run, () => dice); run.state.need.type === "choice"; rollOn(run, () => dice)) {
      const option = bestPlay.choose(run.state, run.state.need);
      follow(run, option ? { take: option } : { decline: run.state.need.options.map(({ offer }) => offer) });
    }
    return reportOf(run);
  };
}

test.each(RULESETS)("under %s, the odds equal a count of every way the roller can go", (_, rulesets, wanted) => {
  const reached = new Set();
  fc.assert(
    fc.property(plansUnder(rulesets), (plan) => {
      const roll = roller(plan);
      const ending = ({ outcome, critical, degree }) => JSON.stringify({ outcome, critical, degree });
      const counted = countOutcomes((dice) => ending(roll(dice)), { most: 8000 });
      fc.pre(counted !== undefined);
      const chanceOf = (key, value) => meanOf(counted, (result) => JSON.parse(result)[key] === value);
      const { success, critical, degrees = {} } = oddsOf(plan);
      expect([success, critical]).toEqual([chanceOf("outcome", "success"), chanceOf("critical", "success")]);
      for (const [name, chance] of Object.entries(degrees)) expect(chance).toBe(chanceOf("degree", name));
      for (const [key, value] of Object.entries(plan.rolls.at(-1))) if (value) reached.add(key);
    }),
    { numRuns: Number(process.env.RUNS ?? 50) },
  );
  expect([...reached]).toEqual(expect.arrayContaining(wanted));
});

test.each(RULESETS)("under %s, the mean damage equals a count of every way an attack can go", (_, rulesets) => {
  const adding = (sheets, extras) =>
    fc.tuple(sheets, fc.subarray(extras)).map(([each, more]) => ({ ...each, effects: [...each.effects, ...more] }));
  const as = adding(sheet("Ann", 1), [
    { name: "flame", damage: "1d2 fire" },
    { name: "smite", uses: 1, damage: "1d2+1" },
    { name: "brutal", automatic: "hit", when: { critical: "success" }, damage: "3" },
  ]);
  const vs = adding(sheet("Vic", 1), [
    { name: "ward", resists: ["fire"] },
    { name: "duck", reaction: true, resists: ["all"] },
  ]);
  let withOffers = 0;
  fc.assert(
    fc.property(fc.record({ rules: rulesets, as, vs }), (written) => {
      const cast = { ...written, rules: rulesOf(written.rules) };
      const named = [...cast.as.effects, ...cast.vs.effects].filter(({ name }) => name === "smite" || name === "duck");
      const early = offerOdds({ ...cast, check: "club" }).slice(0, 1);
      const options = {
        ...cast,
        check: "club",
        use: [...early.map(({ use }) => use), ...named.map(({ name }) => name)],
      };
      const { damage } = checkOdds(options);
      const dealt = (dice) => {
        hand.dice = dice;
        return check(options).damage ?? 0;
      };
      const counted = countOutcomes(dealt, { most: 500 });
      hand.dice = undefined;
      fc.pre(counted !== undefined);
      withOffers += named.length > 0;
      expect(damage).toBe(meanOf(counted, (amount) => amount));
    }),
    { numRuns: Number(process.env.RUNS ?? 12) },
  );
  expect(withOffers).toBeGreaterThan(4);
});

test("the roller takes offers just as best play does", () => {
  fc.assert(
    fc.property(plans, fc.nat(), (plan, seed) => {
      expect(reportOf(played(plan, diceFor({ seed })))).toEqual(roller(plan)(diceFor({ seed })));
    }),
  );
});

test("no way of playing the offers beats best play", () => {
  const options = { check: "dex save", dc: 19, dis: "mud", with: ["final-reroll", "bardic-d6"] };
  const plan = planOf({ check: "dex save", dc: 19, dis: ["mud"], lent: options.with.map((effect) => ({ effect })) });
  // Plain expectimax, with no merging of states.
  const best = (state) => {
    const { need } = state;
    if (need.type === "done") return Number(reportOf({ plan, state, moves: [] }).outcome === "success");
    if (need.type === "choice")
      return Math.max(
        best(
          decline(
            plan,
            state,
            need.options.map(({ offer }) => offer),
          ),
        ),
        ...need.options.map((option) => best(take(plan, state, option))),
      );
    const sides = need.type === "d20" ? 20 : 6;
    return (
      Array.from({ length: sides }, (_, face) => best(rolled(plan, state, face + 1))).reduce((a, b) => a + b) / sides
    );
  };
  expect(fractionValue(checkOdds({ ...options, use: options.with }).success)).toBeCloseTo(
    best(begin(plan, []).state),
    12,
  );
});

test("a re-roll with no lock goes on until clear, in the odds too", () => {
  const as = { name: "A", effects: [{ name: "steady", reroll: { faces: [1, 2] } }] };
  expect([checkOdds({ as, dc: 12 }).success, checkOdds({ as, dc: 12, adv: true }).success]).toEqual(["1/2", "3/4"]);
});

test("odds past the work limit are refused, however many offers there are", () => {
  const use = Array.from({ length: 200 }, (_, place) => `gift ${place}`);
  const as = { name: "A", effects: use.map((name) => ({ name, offer: "after-roll", bonus: "1d4" })) };
  expect(() => checkOdds({ as, dc: 40, use })).toThrow("past the work limit");
});
