import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fractionValue } from "../../src/dice/fraction.ts";
import { challengeIn, tallyOf } from "../../src/game/challenges.ts";
import { check, checkOdds, explain, Game, groupIn, plain, runOdds, viewFor } from "../../src/index.ts";
import { refusal, stored, table, textOf } from "../support/table.ts";

const LATE = { asking: "late" };
const pip = {
  name: "Pip",
  level: 5,
  hp: 20,
  abilities: { dex: 14, wis: 12 },
  proficient: ["perception", "stealth"],
  inspiration: 2,
};
const ann = { name: "Ann", level: 5, hp: 20, abilities: { str: 14 } };
const bo = { name: "Bo", level: 5, hp: 20, abilities: { str: 16 }, proficient: ["athletics"] };

describe("M1: a passive score", () => {
  const score = (more) => check({ as: pip, check: "passive perception", dc: 14, ...more });

  test("is 10 and the fixed modifiers, with 5 for advantage or against it", () => {
    const results = [
      {},
      { adv: true },
      { dis: true },
      { adv: true, dis: true },
      { with: ["guidance"] },
      { bonus: "2" },
    ];
    expect(results.map((more) => score(more).result)).toEqual([14, 19, 9, 14, 14, 16]);
    expect([score().outcome, score().d20s, plain(explain(score()))]).toEqual([
      "success",
      [],
      expect.stringContaining("passive  10"),
    ]);
    expect(checkOdds({ as: pip, check: "passive perception", dc: 15 }).success).toBe("0/1");
  });

  test("can be what a roll is opposed by", () => {
    const sneak = (face) => check({ as: ann, check: "stealth", vs: pip, opposed: "passive perception", dice: [face] });
    expect([sneak(13).outcome, sneak(15).outcome]).toEqual(["failure", "success"]);
  });

  test("is not had by a save", () => {
    expect(refusal(() => check({ as: pip, check: "passive wis save" }))).toContain("Only a skill or ability check");
  });

  test("uses nothing up, and is on the GM's cards alone", () => {
    const { run, check: roll, of, view } = table("heroic", pip);
    run("effect", { who: "Pip", effect: "guidance" });
    run("effect", { who: "Pip", effect: "poisoned" });
    roll("Pip", "passive perception", { dc: 10 });
    expect(of("Pip").effects).toEqual(["guidance", "poisoned"]);
    expect([view().characters[0].passives[0], view("Pip").characters[0].passives]).toEqual([
      { skill: "Perception", score: 9 },
      [],
    ]);
  });
});

describe("M2: a group", () => {
  test.each([
    [[7, 11, 3], "failure"],
    [[7, 12, 3], "success"],
  ])("that rolls %j ends in %s", (dice, outcome) => {
    const { run } = table("heroic", pip, ann, bo);
    const group = groupIn([run("check", { who: ["Pip", "Ann", "Bo"], check: "stealth", dc: 12, dice })]);
    expect([group.outcome, group.checks.length]).toEqual([outcome, 3]);
  });

  test("that was asked has its verdict as soon as that is certain", () => {
    const { run, view } = table("heroic", pip, ann, bo);
    run("request", { party: true, check: "stealth", dc: 12 });
    const verdicts = ["Pip", "Ann"].map((who) => {
      run("check", { who, request: view().requests[0].id, dice: [18] });
      return view("Bo").requests[0].verdict;
    });
    expect(verdicts).toEqual([null, "success"]);
  });

  test("has its verdict in the log, and again after an overruling", () => {
    const { run } = table("heroic", pip, ann);
    const rolled = run("check", { party: true, check: "stealth", dc: 13, dice: [15, 2] });
    expect(textOf(rolled, { character: "Ann" })).toContain("The group succeeds: 1 of 2 made it.");
    expect(textOf(run("amend", { who: "Pip", outcome: "failure" }))).toContain("The group fails: 0 of 2 made it.");
  });

  test("that rolled in secret is revealed one by one, and then gives the players its verdict", () => {
    const { run, refused } = table("heroic", pip, ann);
    run("check", { who: "Ann", check: "STR", dc: 10, secret: true });
    const rolled = run("check", { party: true, check: "stealth", dc: 13, dice: [15, 2], secret: true });
    const entries = [rolled, run("reveal"), run("reveal")];
    expect(textOf(rolled)).toContain("The group succeeds");
    expect(entries.map((entry) => textOf(entry, { character: "Ann" }).includes("The group"))).toEqual([
      false,
      false,
      true,
    ]);
    expect(refused("reveal")).toContain("already been revealed");
  });

  test("has exact odds", () => {
    expect(runOdds({ as: [ann, bo], check: "DEX", dc: 11 }).success).toBe("3/4");
  });
});

describe("M3: a challenge", () => {
  const begun = (rules = "heroic", more = {}) => {
    const played = table(rules, pip, ann, bo);
    played.run("challenge", { task: "The Gorge", until: "2:2", ...more });
    const attempt = (who, face, fields, options) =>
      played.run("check", { who, check: "STR", dc: 12, task: "the gorge", dice: [face], ...fields }, options);
    return { ...played, attempt, tally: (name) => played.view(name).challenges[0] };
  };

  test("counts the checks on its task until it is won, across a restart", () => {
    const { attempt, game } = begun();
    attempt("Ann", 15);
    attempt("Bo", 2, { task: "another" });
    expect(textOf(attempt("Bo", 2))).toContain("1 of 2 successes, 1 of 2 failures");
    const again = new Game(stored(game.entries));
    const climb = (face) =>
      again.run({ type: "check", who: "Pip", check: "STR", dc: 12, task: "The Gorge", dice: [face] });
    expect(tallyOf(challengeIn([climb(19)]))).toEqual({ successes: 2, failures: 1, outcome: "success" });
    expect(textOf(climb(2))).toContain("is over, so that does not count");
    expect(viewFor(again.state, "gm").challenges).toMatchObject([{ outcome: "success", failures: 1, chance: null }]);
  });

  test("follows an amendment and an undo", () => {
    const { attempt, run, tally } = begun();
    attempt("Ann", 2);
    attempt("Bo", 2);
    expect(tally().outcome).toBe("failure");
    run("amend", { outcome: "success" });
    expect(tally()).toMatchObject({ successes: 1, failures: 1, outcome: null });
    run("undo");
    run("undo");
    expect(tally()).toMatchObject({ successes: 0, failures: 1, outcome: null });
  });

  test("has a chance that takes the rest to repeat its checks so far", () => {
    const { attempt, tally } = begun();
    expect(tally().chance).toBeNull();
    attempt("Ann", 15);
    expect(tally("Bo").chance).toBeCloseTo(1 - 0.45 ** 2, 12);
  });

  test("gives away no hidden DC, no secret roll and no secret of its own", () => {
    const hidden = begun();
    hidden.attempt("Ann", 15, { hidden: true });
    expect([hidden.tally("Bo").chance, hidden.tally().chance > 0]).toEqual([null, true]);

    const secret = begun();
    expect(textOf(secret.attempt("Ann", 15, { secret: true }), { character: "Bo" })).not.toContain("Gorge");
    expect(secret.tally("Bo").successes).toBe(0);
    secret.run("reveal");
    expect(secret.tally("Bo").successes).toBe(1);

    const unknown = begun("heroic", { secret: true });
    expect(textOf(unknown.attempt("Ann", 15), { character: "Bo" })).not.toContain("of 2");
    expect([unknown.tally("Bo"), unknown.tally().successes]).toEqual([undefined, 1]);
    const asked = unknown.run("request", { party: true, check: "STR", dc: 10, task: "the gorge" });
    expect(JSON.stringify(unknown.view("Bo")) + textOf(asked, { character: "Bo" })).not.toMatch(/gorge/i);
  });

  test("is rolled afresh each time in Five Hacks Deep", () => {
    const { attempt, tally } = begun("five-hacks");
    attempt("Ann", 3);
    attempt("Ann", 18);
    expect(tally()).toMatchObject({ successes: 1, failures: 1 });
  });

  test("tells the GM what a charge is worth to it, and when nobody is left to repeat its checks", () => {
    const { attempt, run, view, tally } = begun();
    attempt("Ann", 15);
    run("request", { who: "Pip", check: "STR", dc: 12, task: "the gorge" });
    expect(view().requests[0].rows[0].stakes).toEqual([expect.stringContaining("The whole challenge")]);
    run("damage", { who: "Ann", amount: 20 });
    run("withdraw", { request: view().requests[0].id });
    expect(tally()).toMatchObject({ chance: null, missing: true });
  });

  test("lifts what rode on its task", () => {
    const { run, view } = table("five-hacks", ann);
    run("check", { who: "Ann", check: "STR", task: "door", dice: [2] });
    run("challenge", { task: "Door", until: "2:2" });
    expect(view().rides).toEqual([]);
  });

  test("is the GM's to begin, once, and to call off", () => {
    const { refused, run, seat, tally } = begun();
    expect(refused("challenge", { task: "the gorge", until: "3:3" })).toContain("already under way");
    expect(refused("challenge", { task: "a feast", until: "3:3" }, seat("Ann"))).not.toBe("not refused");
    expect(refused("challenge", { task: "a feast", until: "three" })).toContain("like 4:3");
    expect(textOf(run("challenge", { task: "the gorge", end: true }))).toContain("called off");
    expect(tally()).toBeUndefined();
  });

  test("says what an offer is worth to all of it", () => {
    const { attempt, view } = begun("heroic-expanded");
    attempt("Ann", 15);
    attempt("Pip", 11, { check: "str save" }, LATE);
    const stakes = view("Pip").waiting[0].prompts.map((prompt) => prompt.stakes);
    expect(stakes).toContainEqual(
      expect.stringMatching(/^The whole challenge, if these checks repeat: 100% if spent, \d+% if kept\.$/),
    );
  });
});

describe("M5: the odds of a run", () => {
  test.each([
    [{ rules: "srd-2014", check: "death save", until: "3:3" }, "4761/8000"],
    [
      { rules: "srd-2014", check: "death save", until: "3:3", with: ["final-reroll"], use: ["final-reroll"] },
      "7697/10000",
    ],
    [{ as: pip, check: "stealth", dc: 15, until: "3:2", use: ["inspiration"] }, "38714797/64000000"],
    [{ as: [ann, bo], check: "athletics", dc: 13, until: "5:3" }, "6167/16000"],
  ])("%j", (options, success) => expect(runOdds(options).success).toBe(success));

  test("in death saves, an offer says what keeping it is worth", () => {
    const { run, view } = table("srd-2014", ann);
    run("effect", { who: "Ann", effect: "final-reroll" });
    run("damage", { who: "Ann", amount: 20 });
    run("check", { who: "Ann", check: "death save", dice: [5] }, LATE);
    expect(view("Ann").waiting[0].prompts[0].stakes).toMatch(/^To live: \d+% if spent, \d+% if kept\.$/);
  });

  /** Every face of every die, and every choice. `charges` give advantage, `rerolls` a new die, and `gifts` a d4. */
  function bruteForce(people, dc, successes, failures) {
    const known = new Map();
    const mean = (sides, worth) =>
      Array.from({ length: sides }, (_, face) => worth(face + 1)).reduce((a, b) => a + b) / sides;
    const from = (won, lost, held) => {
      if (won === successes || lost === failures) return Number(won === successes);
      const key = JSON.stringify([won, lost, held]);
      if (known.has(key)) return known.get(key);
      const turn = (won + lost) % people.length;
      const spending = (have, what, then) => (have[what] > 0 ? then({ ...have, [what]: have[what] - 1 }) : 0);
      const end = (total, have) => from(won + (total >= dc), lost + (total < dc), held.with(turn, have));
      const kept = (face, have) => {
        const total = face + people[turn].bonus;
        return Math.max(
          end(total, have),
          spending(have, "gifts", (rest) => mean(4, (more) => end(total + more, rest))),
        );
      };
      const shown = (faces, have) => {
        const again = (place) =>
          spending(have, "rerolls", (rest) => mean(20, (face) => kept(Math.max(...faces.with(place, face)), rest)));
        return Math.max(kept(Math.max(...faces), have), again(faces.indexOf(Math.min(...faces))));
      };
      const worth = Math.max(
        mean(20, (face) => shown([face], held[turn])),
        spending(held[turn], "charges", (rest) => {
          const byBest = Array.from({ length: 20 }, (_, best) => shown([1, best + 1], rest));
          return mean(20, (a) => mean(20, (b) => byBest[Math.max(a, b) - 1]));
        }),
      );
      known.set(key, worth);
      return worth;
    };
    return from(
      0,
      0,
      people.map(({ charges, rerolls, gifts }) => ({ charges, rerolls, gifts })),
    );
  }

  test("equal a brute force", () => {
    const few = fc.integer({ min: 1, max: 3 });
    const person = fc.record({
      bonus: fc.integer({ min: -1, max: 4 }),
      charges: fc.nat(2),
      rerolls: fc.nat(1),
      gifts: fc.nat(1),
    });
    let saving = 0;
    fc.assert(
      fc.property(
        fc.array(person, { minLength: 1, maxLength: 2 }),
        fc.integer({ min: 8, max: 19 }),
        few,
        few,
        (people, dc, successes, failures) => {
          const as = people.map(({ bonus, charges, rerolls, gifts }, place) => ({
            name: `Hero ${place}`,
            level: 9,
            abilities: { str: 10 + 2 * bonus },
            inspiration: charges,
            effects: [
              ...(rerolls ? ["final-reroll"] : []),
              ...(gifts ? [{ name: "gift", offer: "after-roll", bonus: "1d4", uses: 1 }] : []),
            ],
          }));
          const offers = Object.entries({ inspiration: "charges", "final-reroll": "rerolls", gift: "gifts" });
          const use = offers.flatMap(([name, what]) => (people.some((each) => each[what]) ? name : []));
          saving += use.length > 1 && successes + failures > 3;
          const { chance, success } = runOdds({
            rules: { extends: "heroic", critical: { success: [] } },
            as,
            check: "STR",
            dc,
            use,
            until: `${successes}:${failures}`,
          });
          expect(chance).toBeCloseTo(bruteForce(people, dc, successes, failures), 12);
          expect(fractionValue(success)).toBeCloseTo(chance, 12);
        },
      ),
      { numRuns: Number(process.env.RUNS ?? 25) },
    );
    expect(saving).toBeGreaterThan(4);
  });
});
