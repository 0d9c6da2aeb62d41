import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { reportIn } from "../../src/game/rolls.ts";
import { CheckwrightError, entryFor, Game, plain, readSheets, viewFor } from "../../src/index.ts";

const sheet = (name) => readSheets(readFileSync(`test/fixtures/sheets/${name}.yaml`, "utf8"))[0].sheet;
export const [brann, ysolde, wight, corvin, odile, ghoul] = [
  "brann",
  "ysolde",
  "wight",
  "corvin",
  "odile",
  "ghoul",
].map(sheet);

export const caster = (name, ...spells) => ({
  name,
  class: "wizard",
  level: 5,
  hp: 30,
  ac: 12,
  slots: [4, 3, 2],
  spells,
});

export const stored = (value) => JSON.parse(JSON.stringify(value));

/** The refusal that `work` throws, as "code: message". */
export function refusal(work) {
  try {
    work();
  } catch (error) {
    if (error instanceof CheckwrightError) return `${error.code}: ${error.message}`;
    throw error;
  }
  return "not refused";
}

export function textOf(entry, seat = "gm") {
  return plain(entryFor(entry, seat)?.items.flatMap(({ summary, details }) => [summary, ...details]) ?? []);
}

/** A game with short ways to play it and to look at it. */
export function table(rules, ...sheets) {
  const game = Game.create(rules);
  game.run({ type: "add", sheets });
  const idOf = (name) => Object.keys(game.state.characters).find((id) => game.state.characters[id].sheet.name === name);
  const run = (type, fields = {}, options = {}) => game.run({ type, ...fields }, options);
  const view = (name) => viewFor(game.state, name ? { character: name } : "gm");
  const waiting = () => view().waiting[0];
  return {
    game,
    run,
    view,
    waiting,
    idOf,
    /** A character's state, with their charges and the names of their effects ready to hand. */
    of(name) {
      const character = game.state.characters[idOf(name)];
      const { inspiration = 0, ...pools } = character.pools;
      return { ...character, inspiration, pools, effects: character.effects.map((effect) => effect.name) };
    },
    /** Presses the newest interruption on a player's screen. */
    press(name, place = 0) {
      const { id, prompts } = view(name).interruptions.at(-1);
      return run("answer", { waiting: id, take: prompts[place].key }, { seat: { character: name } });
    },
    seat: (name) => ({ seat: { character: idOf(name) } }),
    check: (who, check, fields, options) => reportIn([run("check", { who, check, ...fields }, options)]),
    amend: (fields, options) => reportIn([run("amend", fields, options)]),
    spend: (who, option, fields) => run("spend", { who, option, ...fields }),
    asked: () => waiting()?.prompts.map(({ label }) => label) ?? [],
    answer: (place, options) =>
      reportIn([run("answer", { waiting: waiting().id, take: waiting().prompts[place]?.key }, options)]),
    rounds: (who, count) => Array.from({ length: count }, () => run("turn", { who })),
    /** Also shows that the refusal changed nothing. */
    refused(type, fields, options) {
      const [state, length] = [structuredClone(game.state), game.length];
      const cause = refusal(() => run(type, fields, options));
      expect([game.state, game.length]).toEqual([state, length]);
      return cause;
    },
  };
}
