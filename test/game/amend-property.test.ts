import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { attempt } from "../../src/base/error.ts";
import { standing } from "../../src/game/entry.ts";
import { CheckwrightError, Game, viewFor } from "../../src/index.ts";
import { evening, OGRE, PARTY, played } from "../support/evening.ts";
import { stored, table, textOf } from "../support/table.ts";

/** While `face` is set, every die that is not typed shows it, so two games have the same dice in any order of steps. */
const luck = vi.hoisted(() => ({ face: undefined }));
vi.mock("../../src/dice/source.ts", async (original) => {
  const source = await original();
  const loaded = { typed: 0, roll: (sides) => 1 + (luck.face % sides) };
  return { ...source, diceFor: (options) => (luck.face === undefined ? source.diceFor(options) : loaded) };
});

const numRuns = Number(process.env.RUNS ?? 250);

function playedOut(plan) {
  const { game } = table(plan.rules, ...PARTY, OGRE);
  Array.from(played(game, plan));
  const kept = new Set([...standing(game)].map(({ seq }) => seq));
  const entries = game.entries.filter(({ seq, command }) => seq > 2 && (kept.has(seq) || command.type === "prefer"));
  return { game, entries };
}

/** The log, for reading a failure. */
function story({ entries }) {
  return entries
    .slice(2)
    .map((entry) => `\n${entry.seq} ${JSON.stringify(entry.command)}\n${textOf(entry)}`)
    .join("");
}

/** The game as play has left it, less the numbers of entries, which an amendment or an undo moves on. */
function gist({ state }) {
  const { characters, turn, clock, order, rides, requests, gifts } = state;
  const asked = viewFor(state, "gm").waiting.map(({ prompts, die }) => [prompts.map(({ key }) => key), die]);
  const riding = rides.map(({ who, task, report }) => [who, task, report.outcome]);
  const all = { characters, turn, clock, order, riding, requests, gifts, asked };
  return JSON.parse(JSON.stringify(all, (key, value) => (key === "seq" ? undefined : value)));
}

function idOf({ facts }) {
  return facts.flatMap((fact) => fact.resolution ?? (fact.type === "checked" ? fact : []))[0]?.id;
}

/** The GM's own checks by one character that were rolled afresh, and that no other `amend` names. */
function amendable(entries) {
  return entries.filter(({ command, seat, facts }) => {
    const rides = facts.some(({ report }) => report?.rides);
    const named = entries.some((other) => other.command.type === "amend" && other.amends.of === idOf({ facts }));
    return command.type === "check" && command.dice && !seat && !rides && !named;
  });
}

/** A new game of the same commands; nothing if one of them can no longer be given. */
function afresh(game, entries, target, change) {
  const fresh = new Game(game.entries.slice(0, 2));
  for (const { id, command, seat, asking, facts, reply } of entries) {
    const options = { id, asking, seat: seat ? { character: seat } : "gm" };
    const rules = facts.find(({ type }) => type === "rules-set")?.houseRules;
    const said =
      command.type === "rules" ? { type: "rules", rules: { extends: rules.base, ...rules.layers[0] } } : command;
    // "No" is said to one question, so it cannot be sent to another that now stands in its place.
    const { questions } = fresh.state.waiting.find((each) => each.id === reply?.to)?.need ?? {};
    if (questions?.some(({ offer }) => !command.take && !reply.choices.some((choice) => choice.offer === offer)))
      return undefined;
    const isTarget = id === target.id;
    const entry = attempt(() => fresh.run(isTarget && !change.outcome ? { ...said, ...change } : said, options));
    const open = [...fresh.state.waiting, ...fresh.state.interruptions].some((each) => each.id === command.waiting);
    // An interruption that was pressed stays paid for, though its button would now not have been shown.
    const paid = command.take && command.waiting.startsWith(idOf(target));
    // An answer to a question that no longer comes up is dropped.
    if (entry instanceof CheckwrightError && (command.type !== "answer" || open || paid)) return undefined;
    if (isTarget && change.outcome) fresh.run({ type: "amend", ...change }, { asking });
  }
  return fresh;
}

test("A13: after an amendment, the game is the one that had the amended check from the start", () => {
  const reached = { compared: 0, changed: 0, withLaterPlay: 0 };
  const changes = fc.constantFrom(
    ...[{ bonus: ["gift=12"] }, { bonus: ["curse=-12"] }, { adv: ["luck"] }, { dis: ["fog"] }, { dc: 5 }, { dc: 20 }],
    ...[{ outcome: "success" }, { outcome: "failure" }],
  );
  fc.assert(
    fc.property(evening, fc.nat(), changes, fc.nat(19), (plan, which, change, face) => {
      luck.face = face;
      const { game, entries } = playedOut(plan);
      const targets = amendable(entries);
      const target = targets[which % targets.length];
      const fresh = target && afresh(game, entries, target, change);
      if (!fresh) return;
      const before = gist(game);
      game.run({ type: "amend", entry: target.seq, ...change }, { asking: plan.asking });
      // A question that is new, and that the table has moved on from, is asked now in place of being declined.
      for (const { id } of game.state.interruptions.filter(({ asked }) => asked))
        game.run({ type: "answer", waiting: id });
      for (const { id } of fresh.state.interruptions.filter(({ asked }) => asked))
        fresh.run({ type: "answer", waiting: id });
      expect(gist(game), story(game) + story(fresh)).toEqual(gist(fresh));
      const changed = JSON.stringify(before) !== JSON.stringify(gist(game));
      reached.compared++;
      reached.changed += changed;
      reached.withLaterPlay += changed && entries.length - entries.indexOf(target) > 5;
    }),
    { numRuns },
  );
  expect([
    reached.compared > numRuns / 2,
    reached.changed > numRuns / 10,
    reached.withLaterPlay > numRuns / 25,
  ]).toEqual([true, true, true]);
});

test("an amendment that moves no number rolls no die, and leaves the game as it was", () => {
  luck.face = undefined;
  fc.assert(
    fc.property(evening, fc.nat(), (plan, which) => {
      const { game, entries } = playedOut(plan);
      const targets = amendable(entries);
      const target = targets[which % targets.length];
      fc.pre(target !== undefined);
      const before = gist(game);
      const entry = game.run({ type: "amend", entry: target.seq, bonus: ["nothing=0"] }, { asking: plan.asking });
      expect([stored(entry.dice ?? []), gist(game)], story(game)).toEqual([[], before]);
    }),
    { numRuns: numRuns / 2 },
  );
});
