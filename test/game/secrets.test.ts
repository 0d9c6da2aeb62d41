import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { attempt } from "../../src/base/error.ts";
import { SOLVER } from "../../src/check/solver.ts";
import { CheckwrightError, entryFor, Game, viewFor } from "../../src/index.ts";
import { Feed } from "../../src/server/feed.ts";
import { PARTY } from "../support/evening.ts";
import { table, textOf } from "../support/table.ts";

vi.useFakeTimers();
const int = (min, max) => fc.integer({ min, max });
const of = (...values) => fc.constantFrom(...values);

/** Two values of one secret, which are often far apart. */
const pair = (min, max) => fc.tuple(int(min, max), int(min, max));
const secrets = fc.record({
  dc: pair(5, 20),
  ac: pair(5, 25),
  score: pair(3, 24),
  hp: pair(5000, 9000),
  face: pair(1, 20),
  resistant: pair(0, 1),
  rolls: pair(0, 2),
  lurkers: pair(0, 2),
  lurker: fc.tuple(of("Assassin", "Assasin", "Spy"), of("Assassin", "Imp")),
});

const step = fc.record({
  deed: of(
    "request",
    "contest",
    "attack",
    "spell",
    "monster",
    "caster",
    "secret",
    "secret roll",
    "wound",
    "probe",
    "probe",
    "ambush",
    "turn",
  ),
  real: fc.boolean(),
  answers: fc.array(int(0, 2), { minLength: 12, maxLength: 12 }),
});

/** What a player might send to learn who is offstage. */
const PROBES = ["Assassin", "Asassin", "Spy", "#assassin", "Ogre"].flatMap((name) => [
  { type: "check", who: name },
  { type: "check", who: "Ann", check: "no such check", vs: name },
  { type: "check", who: "Ann", check: "club", vs: name, use: ["defy-death", "no such offer"] },
  { type: "give", who: "Ann", to: name, request: "none" },
  { type: "give", who: "Ann", to: "Bo", offer: name },
  { type: "spend", who: "Ann", option: "heroic-save", others: [name] },
  { type: "damage", who: name, amount: 1 },
  { type: "roll", who: name, notation: "@str" },
  { type: "prefer", who: "Ann", offer: name, choice: "never" },
]);

/** Plays one side of the secrets. Gives every byte that Ann is sent, and what the rules have announced on the way. */
function evening(rules, secret, steps) {
  const monster = {
    name: "Ogre",
    role: "monster",
    ...{ ac: secret.ac, hp: secret.hp, resistance: secret.ac, spellSaveDc: secret.dc },
    abilities: { str: secret.score, wis: secret.score },
    resists: secret.resistant ? ["nonmagical"] : [],
    weapons: [{ name: "club", toHit: secret.score - 10, damage: "1" }],
  };
  const game = new Game([]);
  const lurkers = [secret.lurker, "Lurker"].slice(0, secret.lurkers).map((name) => ({ ...monster, name }));
  const able = { ...PARTY[0], spellcasting: "int", effects: ["reroll", "bardic-d8", "shield"] };
  game.run({ type: "rules", rules }, { id: "rules" });
  game.run({ type: "add", sheets: [...lurkers, able, PARTY[1]], offstage: true }, { id: "party" });
  game.run({ type: "add", sheets: [{ ...monster, name: `Old ${secret.lurker}` }], offstage: true }, { id: "ogre" });
  game.run({ type: "edit", who: `Old ${secret.lurker}`, sheet: monster }, { id: "renamed" });
  game.run({ type: "set", who: "Ogre", offstage: false }, { id: "enters" });
  const ann = { seat: { character: viewFor(game.state, { character: "Ann" }).me.id } };
  const feed = new Feed();
  const showing = () => ({ title: "game", state: game.state, solver: SOLVER });
  let view = feed.viewOf(showing(), ann.seat);
  const [sent, announced] = [[JSON.stringify(view)], []];
  const send = (command, id, options) => {
    const entry = attempt(() => game.run(command, { asking: "late", id, seed: id, ...options }));
    const refused = entry instanceof CheckwrightError;
    if (refused && options?.seat) sent.push(entry.message);
    const [next, patch] = feed.since(view, showing(), ann.seat);
    const log = refused ? undefined : entryFor(entry, ann.seat);
    view = next;
    sent.push((patch ?? log) && JSON.stringify({ patch, log }));
    for (const fact of refused ? [] : entry.facts)
      if (fact.type === "checked" && !fact.secret) announced.push([fact.report.outcome, fact.report.critical]);
    // An offer that comes only after a failure announces that failure.
    for (const { need, queue } of game.state.waiting) {
      const late = queue[0].plan?.offers.filter(({ step }) => step === "after-failure") ?? [];
      if (need.questions?.some(({ offer }) => late.some((each) => each.id === offer))) announced.push("after-failure");
    }
  };
  for (const [place, { deed, real, answers }] of steps.entries()) {
    const id = `step ${place}`;
    const asking = {
      request: { check: "DEX", dc: secret.dc, hidden: true },
      contest: { check: "STR", vs: "Ogre", opposed: "WIS" },
      caster: { check: "wis save", vs: "Ogre" },
    }[deed];
    if (asking) send({ type: "request", who: ["Ann", "Bo"], task: id, ...asking }, id);
    if (asking) send({ type: "check", who: "Ann", request: id, real }, `${id} roll`, ann);
    if (deed === "attack" || deed === "spell")
      send(
        {
          type: "check",
          who: "Ann",
          check: deed === "spell" ? "magic attack" : "club",
          vs: "Ogre",
          real,
          use: answers[0] ? [] : ["bardic-d8"],
        },
        id,
        ann,
      );
    if (deed === "monster") send({ type: "check", who: "Ogre", check: "club", vs: "Ann" }, id);
    if (deed === "turn") send({ type: "turn" }, id);
    if (deed === "ambush" && lurkers.length > 0) send({ type: "effect", who: secret.lurker, effect: "bless" }, id);
    for (const [count, probe] of deed === "probe" ? PROBES.entries() : []) send(probe, `${id} probe ${count}`, ann);
    if (deed === "wound") send({ type: "damage", who: "Ogre", amount: secret.face }, id);
    if (deed === "secret roll") send({ type: "roll", notation: `1d20+${secret.score}`, secret: true }, id);
    for (let roll = 0; deed === "secret" && roll < secret.rolls; roll++) {
      const [who, vs] = real ? ["Ann", "Ogre"] : ["Ogre", "Ann"];
      send(
        { type: "check", who, check: answers[roll] ? "club" : "STR", vs, secret: true, dice: [secret.face] },
        `${id} ${roll}`,
        { asking: "none" },
      );
    }
    for (const [turn, pick] of answers.entries()) {
      const [mine] = viewFor(game.state, ann.seat).waiting;
      const any = game.state.waiting[0]?.id;
      if (mine?.die || mine?.prompts.length)
        send(
          { type: "answer", waiting: mine.id, take: mine.prompts[pick]?.key, face: mine.die ? pick + 1 : undefined },
          `${id} answer ${turn}`,
          ann,
        );
      else if (any) send({ type: "answer", waiting: any }, `${id} answer ${turn}`);
    }
  }
  return { sent: sent.filter(Boolean), announced };
}

test("two games that differ only in secrets send a player the same bytes, up to what the rules announce", () => {
  fc.assert(
    fc.property(
      of("heroic-expanded", "five-hacks"),
      secrets,
      fc.array(step, { minLength: 1, maxLength: 3 }),
      (rules, both, steps) => {
        const [first, second] = [0, 1].map((side) =>
          evening(rules, Object.fromEntries(Object.entries(both).map(([key, values]) => [key, values[side]])), steps),
        );
        const outcomes = ({ announced }) => JSON.stringify(announced);
        fc.pre(outcomes(first) === outcomes(second));
        expect(first.sent).toEqual(second.sent);
      },
    ),
    { numRuns: Number(process.env.RUNS ?? 300) },
  );
});

test("a secret roll gains no charge and chips no weapon until it is revealed", () => {
  const {
    run,
    check,
    of: character,
  } = table(
    { extends: "heroic", durability: { wear: 1 }, critical: { failure: ["attack"] } },
    { ...PARTY[0], inspiration: 0 },
  );
  check("Ann", "club", { dc: 10, secret: true, dice: [1] });
  expect([character("Ann").inspiration, character("Ann").wear]).toEqual([0, {}]);
  run("reveal");
  expect([character("Ann").inspiration, character("Ann").wear]).toEqual([1, { "weapon club": 1 }]);
});

test("a monster offstage is unknown to a player, even by a near miss of its name", () => {
  const { game, run, refused, seat } = table("heroic", PARTY[0]);
  run("add", { sheets: [{ name: "Assassin", role: "monster", ac: 15 }], offstage: true });
  const everything =
    JSON.stringify(viewFor(game.state, seat("Ann").seat)) +
    refused("check", { who: "Ann", check: "club", vs: "Asassin" }, seat("Ann"));
  expect(everything).not.toContain("Assassin");
});

test("a check against a monster offstage leaves it there, and unnamed", () => {
  const { game, run, view, seat } = table("heroic", { name: "Ann" });
  run("add", { sheets: [{ name: "Assassin", role: "monster", ac: 15 }], offstage: true });
  const { id } = run("request", { who: "Ann", check: "Perception", vs: "Assassin", opposed: "Stealth" });
  const asked = view("Ann");
  const rolled = run("check", { who: "Ann", request: id }, seat("Ann"));
  expect(textOf(game.entries.at(-1))).toContain("Assassin");
  expect(JSON.stringify([asked, view("Ann"), textOf(rolled, seat("Ann").seat)])).not.toContain("Assassin");
});

test("a hidden ruling is rolled like any other hidden DC", () => {
  const seen = (dc) => {
    const { run, seat } = table("heroic", { name: "Ann" });
    return textOf(run("check", { who: "Ann", check: "STR", dc, hidden: true, dice: [7] }), seat("Ann").seat);
  };
  expect([seen("impossible"), seen("automatic")]).toEqual([seen(30), seen(2)]);
});

test.each([
  ["heroic-expanded", "defy-death"],
  ["five-hacks", "sacrifice-shield"],
])("under %s a player cannot spend their target's %s", (rules, offer) => {
  const { run, of: character, seat } = table(rules, { ...PARTY[0], hp: 1, ac: 1 }, { ...PARTY[1], effects: [] });
  const attack = { who: "Bo", check: "club", vs: "Ann", use: [offer], real: true, dice: [15] };
  attempt(() => run("check", attack, seat("Bo")));
  expect([character("Ann").wear, character("Ann").inspiration]).toEqual([{}, rules === "five-hacks" ? 0 : 5]);
});

test("what a player claims is marked, whatever sent it", () => {
  const { run, seat } = table("heroic", { name: "Ann" });
  const entry = run("check", { who: "Ann", check: "STR", adv: "rope", bonus: 2 }, seat("Ann"));
  expect(textOf(entry)).toContain("claimed by the player: advantage from rope; a bonus of 2");
});

test("the traits of a monster offstage count, each once, and go unnamed", () => {
  const { run, seat } = table("heroic", { name: "Ann", weapons: ["club"] });
  const effects = ["Strahd's gaze", "mist"].map((name) => ({ name, affects: "attacker", disadvantage: true }));
  run("add", { sheets: [{ name: "Strahd", role: "monster", ac: 15, effects }], offstage: true });
  const seen = textOf(run("check", { who: "Ann", check: "club", vs: "Strahd", adv: "help" }), seat("Ann").seat);
  expect([seen.includes("someone unseen, someone unseen 2 outnumber help"), /Strahd|mist/.test(seen)]).toEqual([
    true,
    false,
  ]);
});
