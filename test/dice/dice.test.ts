import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { attempt } from "../../src/base/error.ts";
import { fraction, fractionValue } from "../../src/dice/fraction.ts";
import { histogram } from "../../src/dice/odds/histogram.ts";
import { parse } from "../../src/dice/parse.ts";
import { print } from "../../src/dice/print.ts";
import { rollExpression } from "../../src/dice/roll.ts";
import { diceFor, secureDice } from "../../src/dice/source.ts";
import { CheckwrightError, explainRoll, odds, plain, reportRoll, roll } from "../../src/index.ts";
import { notation } from "../support/arbitrary.ts";
import { countOutcomes } from "../support/count.ts";
import { refusal } from "../support/table.ts";

const RUNS = { numRuns: Number(process.env.RUNS ?? 300) };
const chancesOf = ({ outcomes, weights, denominator }) =>
  new Map(outcomes.map((total, place) => [total, fraction(weights[place], denominator)]));
const counted = (text, dialect, limits) => {
  const expression = parse(text, dialect);
  return countOutcomes((dice) => rollExpression(expression, dice).total, limits);
};

describe.each(["foundry", "roll20", "avrae"])("generated %s notation", (dialect) => {
  test("has odds equal to a count of the roller", () => {
    fc.assert(
      fc.property(notation(dialect, false), (text) => {
        const count = attempt(() => counted(text, dialect, { most: 4000 }));
        fc.pre(count !== undefined);
        if (count instanceof CheckwrightError)
          expect(refusal(() => odds(text, { dialect }))).toMatch(/^(notation|limit)/);
        else expect(chancesOf(odds(text, { dialect }))).toEqual(count);
      }),
      RUNS,
    );
  });
  test("has odds within the cut of a count of the roller, when it may never end", () => {
    fc.assert(
      fc.property(notation(dialect, true), (text) => {
        const [count, exact] = [
          attempt(() => counted(text, dialect, { most: 6000, longest: 9 })),
          attempt(() => odds(text, { dialect, depth: 9 })),
        ];
        fc.pre(count instanceof Map && !(exact instanceof CheckwrightError));
        // Every run of nine dice or fewer is in the odds, so each counted chance is a lower bound.
        const chances = chancesOf(exact);
        for (const [total, chance] of count)
          expect(fractionValue(chances.get(total) ?? "0/1") + 1e-12).toBeGreaterThanOrEqual(fractionValue(chance));
      }),
    );
  });
  test("prints as text that parses the same", () => {
    fc.assert(
      fc.property(notation(dialect, true), (text) => {
        const expression = attempt(() => parse(text, dialect));
        fc.pre(!(expression instanceof CheckwrightError));
        expect(parse(print(expression), dialect)).toEqual(expression);
      }),
      RUNS,
    );
  });
  test("gives a result or our own error for any text", () => {
    const pieces = fc.constantFrom(
      ..."1 2 6 0 d d d k h l r x ! p e o a m i n c s f % F + - * / < > = ( ) { } [ ] , . @".split(" "),
      " ",
    );
    fc.assert(
      fc.property(fc.oneof(fc.string({ unit: pieces, maxLength: 9 }), fc.string({ unit: "binary" })), (text) => {
        for (const result of [
          attempt(() => roll(text, { dialect }).total),
          attempt(() => odds(text, { dialect }).max),
        ]) {
          expect(result instanceof CheckwrightError || Number.isFinite(result)).toBe(true);
        }
      }),
      { numRuns: RUNS.numRuns * 5 },
    );
  });
});

test.each(["7d6", "6d4kh3", "6d4dl1dh2", "5d4r1kl2cs<3", "3d4+2d6-1d3", "4d3min2+3d4r<3"])(
  "the quick method for %s equals a count",
  (text) => {
    expect(chancesOf(odds(text))).toEqual(counted(text, undefined, { most: 300_000 }));
  },
);

test("the two recurrences for sums agree on a large pool", () => {
  expect(odds("300d12").weights).toEqual(odds("100d12 + 200d12").weights);
});

test.each([
  ["floor(1/49*49)", undefined, [], 1],
  ["7/2", undefined, [], 3.5],
  ["-7/2", "avrae", [], -3],
  ["-7//2 + -7%2", "avrae", [], -3],
  ["round(-2.5) + -7%2", undefined, [], -3],
  ["d%", "avrae", [0], 0],
  ["3dF", undefined, [-1, -1, 0], -2],
  ["/r 2d6 × 10", undefined, [1, 2], 30],
  ["2d6!!kh1", "roll20", [6, 5, 6, 1], 13],
  ["1d6!p", "roll20", [6, 6, 3], 13],
  ["3d6kh2!", "roll20", [6, 1, 2, 5], 11],
  ["2d6r1r2", "roll20", [2, 5, 1, 4], 9],
  ["{4d6}kh1", "roll20", [1, 5, 2, 3], 5],
  ["3d6ra6", "avrae", [6, 6, 1, 6], 19],
  ["3d6kh1kl1", "avrae", [2, 6, 4], 8],
  ["(1d4, 1d6)kl1 > 2", "avrae", [3, 5], 1],
  ["{1d8, 1d6+3}kh", undefined, [7, 5], 8],
])("%s in %s with %j is %d", (text, dialect, dice, total) => {
  expect(roll(text, { dialect, dice }).total).toBe(total);
});

test.each([
  [
    "1d20+5 junk",
    '"junk" is not understood at column 8. If it is only a remark, put it after "#".\n  1d20+5 junk\n         ^',
  ],
  ["2d6ro<3", "Roll20 includes the number (r<=N); Avrae leaves it out"],
  ["4d6kh3!", "two readings"],
  ["5d10cs>7df1", "Deducting failures (df) is not supported"],
  ["2**3", "Raising to a power is not supported"],
  ["(3/2)d6", "must be a whole number"],
  ["2d6x10", "To multiply, write *10."],
  ["1d6x>0", "cannot end"],
  ["99999999*99999999*99999999", "limit: A number here is too large"],
  ["60000d6+60000d6", "limit: This roll needs more than 100000 dice"],
  ["1+".repeat(1001), "limit: This notation is 2002 characters"],
])("%s is refused with the cause", (text, cause) => {
  expect(refusal(() => roll(text))).toContain(cause);
});

test.each(["1000d1000", "100000d6kh1", "100000d1kh50000", "1d1000/1d1000", "(100d6)d6"])(
  "the odds of %s are past the work limit",
  (text) => {
    expect(refusal(() => odds(text))).toMatch(/^limit/);
  },
);

test("an explosion is cut at a stated depth, and says what is left out", () => {
  expect(odds("1d6x", { depth: 2 })).toMatchObject({ max: 17, cut: { depth: 2, leftOut: "1/216" } });
  expect(odds("1d6xo").cut).toBeNull();
});

test("odds give spread, percentiles and the chance to reach a target", () => {
  const two = odds("2d6");
  expect([two.deviation() ** 2, two.percentile(50), two.percentile(100), two.atLeast(10)]).toEqual([
    expect.closeTo(35 / 6),
    7,
    12,
    "1/6",
  ]);
  expect(odds("1d6/3 + @str", { references: { str: 1 } }).mean).toBe("13/6");
});

test("a roll shows every die, and how each modifier was read", () => {
  expect(
    plain(explainRoll(reportRoll(roll("4d6r1min3kh3 + 2", { dice: [1, 2, 6, 5, 4] })))),
  ).toBe(`4d6r1min3kh3 + 2 = 15 + 2 = 17
  4d6r1min3kh3  ~1r~ ~2→3~ 6 5 4   r1: re-roll any 1 once; min3: raise anything under 3 to that number; kh3: keep the highest 3`);
});

describe("fair dice", () => {
  /** Six deviations above the mean of the statistic: a fair die is past it far less than once in a thousand runs. */
  const isFair = (next, sides) => {
    const counts = new Array(sides).fill(0);
    for (let throws = 0; throws < sides * 500; throws++) counts[next(sides) - 1]++;
    return counts.reduce((sum, count) => sum + (count - 500) ** 2 / 500, 0) < sides + 5 + 6 * Math.sqrt(2 * sides);
  };
  test.each([2, 3, 4, 6, 8, 10, 12, 20, 100])("a seeded d%i passes a chi-square test", (sides) => {
    expect(isFair(diceFor({ seed: 7 }).roll, sides)).toBe(true);
  });
  test("so do the first rolls of neighbouring seeds", () => {
    let seed = 0;
    expect(isFair((sides) => diceFor({ seed: seed++ }).roll(sides), 20)).toBe(true);
  });
  test("the default dice map random bits to faces without bias", ({ onTestFinished }) => {
    const { getRandomValues } = crypto;
    let next = 0;
    crypto.getRandomValues = (pool) => pool.set(pool.map(() => next++ % 65_536));
    onTestFinished(() => Object.assign(crypto, { getRandomValues }));
    while (next === 0) secureDice.roll(2);
    for (const sides of [6, 20, 100]) {
      const counts = new Array(sides).fill(0);
      for (let throws = 0; throws < 65_536 - (65_536 % sides); throws++) counts[secureDice.roll(sides) - 1]++;
      expect(new Set(counts).size).toBe(1);
    }
  });
  test("a seed repeats, and another differs", () => {
    const faces = (seed) => roll("10d20", { seed }).pools[0].dice;
    expect(faces(1)).toEqual(faces("1"));
    expect(faces(1)).not.toEqual(faces(2));
  });
});

test.each(["1d100", "3d100", "1d97*5", "1d90/4"])(
  "the bars that merge the totals of %s are of one width",
  (notation) => {
    const { labels, series, merged } = histogram([odds(notation)], 40);
    const widths = labels.map((label) => label.split(" to ").reduce((from, to) => Number((to - from).toFixed(6))));
    expect([new Set(widths).size, merged > 0]).toEqual([1, true]);
    expect(series[0].chances.reduce((a, b) => a + b)).toBeCloseTo(1, 3);
  },
);

test("flat dice stay flat beside dice of another step", () => {
  const [{ chances }] = histogram([odds("1d100*3"), odds("1d400")], 44).series;
  expect(new Set(chances.slice(1, 24).map((chance) => chance.toFixed(6))).size).toBe(1);
});

test.each([
  ["2d6 + 3 slashing", "2d6 + 3[slashing]"],
  ["1d8+3 Piercing damage plus 2d6 fire damage.", "1d8 + 3[Piercing damage] + 2d6[fire damage]"],
  ["10 (2d6 + 3) cold", "2d6 + 3[cold]"],
  ["2 (1d6 − 1)", "1d6 - 1"],
  ["1d20+5 adv", "2d20kh1 + 5"],
  ["d20 + 5 Stealth with disadvantage", "2d20kl1 + 5[Stealth]"],
  ["!r 1d20+2 dis Dex save", "2d20kl1 + 2[Dex save]"],
  ["d20+5 # sneak past + 2 guards", "1d20 + 5[sneak past + 2 guards]"],
  ["[[/r 1d20+5 # stealth]]{Sneak}", "1d20 + 5[stealth]"],
  ["`dice: 2d4`", "2d4"],
  ["{@damage 1d6 + 2}", "1d6 + 2"],
  ["3d6 x 10 gp", "3d6 * 10[gp]"],
  ["(2d4)x1,000gp", "2d4 * 1000[gp]"],
  ["4d6 drop lowest", "4d6kh3"],
  ["5d6 (drop the two highest)", "5d6kl3"],
  ["4d6 keep best 3", "4d6kh3"],
  ["4d6-L + 1", "4d6kh3 + 1"],
])("%s is read as people mean it, in every dialect", (spoken, notation) => {
  for (const dialect of ["foundry", "roll20", "avrae"])
    expect(roll(spoken, { dialect, seed: 1 }).notation).toBe(roll(notation, { dialect, seed: 1 }).notation);
  expect(odds(spoken).mean).toBe(odds(notation).mean);
});

test.each([
  ["4d6 drop lowest x6", "--times"],
  ["1d4+1 x 10", "(1d4 + 1) x 10"],
  ["2d4x5", "To multiply, write *5"],
  ["+5 to hit", "d20 + 5"],
  ["3 (2d6)", "3 * (2d6) to multiply"],
  ["1d8 adv", "{1d8, 1d8}kh1"],
  ["1d20 adv dis", '"dis" is not understood'],
  ["2d6 reroll ones", "write 2d6ro1"],
  ["8d6 fire halved", "floor(8d6 / 2)"],
  ["2d6 fire 3", "is not understood"],
])("%s is refused with the spelling that works", (text, cause) => {
  expect(refusal(() => roll(text))).toContain(cause);
});
