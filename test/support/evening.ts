import fc from "fast-check";
import { attempt } from "../../src/base/error.ts";
import { actionViews } from "../../src/game/views/actions.ts";
import { CheckwrightError, viewFor } from "../../src/index.ts";

/* Random play. A move is a deed and some numbers, which become a command that suits the game as it then stands. */

export const PARTY = [
  {
    name: "Ann",
    level: 13,
    ac: 12,
    hp: 20,
    hitDice: "d8",
    inspiration: 5,
    destiny: "Hard Luck",
    class: "cleric",
    slots: [4, 3],
    spells: ["bless", "hold person", "burning hands", "scorching ray", "cure wounds", "false life"],
    effects: ["Divine Smite", "Aura of Protection"],
    weapons: [{ name: "club", damage: "2d6", durability: 2 }],
    armor: { ac: 2, durability: 2 },
    shield: { ac: 1 },
  },
  {
    name: "Bo",
    level: 5,
    ac: 10,
    hp: 9,
    inspiration: 3,
    destiny: "Guardian",
    effects: ["luck", "reroll", "cutting-words", "Evasion", "Uncanny Dodge"],
    weapons: [{ name: "club", damage: "1d6", durability: 3 }],
  },
];
export const OGRE = {
  name: "Ogre",
  role: "monster",
  ac: 11,
  hp: 500,
  abilities: { str: 18 },
  weapons: [{ name: "club", damage: "2d8", rider: { save: "str", dc: 8, effect: "prone" } }],
  actions: ["Multiattack: 2 club", "Stench (Recharge 5-6): DC 12 Dexterity save, 2d6 poison damage, half on a success"],
};

/** Heroic's options together with Five Hacks Deep's wear and rides, so that one evening reaches them all. */
const MIXED = {
  extends: "heroic-expanded",
  durability: { wear: 1 },
  critical: { failure: ["attack"] },
  ride: { binds: "party" },
  options: { "sacrifice-shield": { action: "sacrifice-shield" } },
};

/** Each deed gives its command, and the player who sends it unless the GM does; or nothing if it has no occasion. */
function deeds(view, pick, log) {
  const maybe = (fields) => pick([{}, {}, fields]);
  const alive = view.characters.filter(({ condition, offstage }) => condition !== "dead" && !offstage);
  const [anyone, player] = [pick(alive), pick(alive.filter(({ players }) => players))];
  const who = anyone?.name;
  const other = pick(alive.filter((each) => each !== anyone))?.name;
  const sender = (character) =>
    character?.players && character.condition === "up" ? maybe({ by: character.name }) : {};
  const face = () => pick([1, 3, 6, 9, 12, 15, 20]);
  const roll = pick(log.flatMap(({ facts }) => facts.filter(({ type }) => type === "checked")).slice(-4));
  const armed = anyone?.summary.items.every(({ name, left }) => name !== "club" || left > 0);
  const asked = pick([{ check: "STR" }, { check: "DEX" }, { check: "dex save" }]);
  const answer = (open) => {
    const prompt = pick([undefined, ...open.prompts]);
    const holder = alive.find(
      ({ name, players }) => players && name === (prompt ?? open.prompts[0] ?? open.die).holder,
    );
    if (open.cancellable && pick([true, false]))
      return { type: "cancel", waiting: open.id, ...(holder && maybe({ by: holder.name })) };
    const added = prompt?.roll && pick([{}, { adv: true }, { real: true }]);
    const said = open.die ? { face: Math.min(face(), open.die.sides) } : { take: prompt?.key, ...added };
    return { type: "answer", waiting: open.id, ...said, ...(holder && maybe({ by: holder.name })) };
  };
  return {
    attack: () =>
      other &&
      armed && {
        type: "check",
        who,
        check: "club",
        vs: other,
        dice: [face()],
        ...maybe({ secret: true }),
      },
    check: () =>
      who && {
        type: "check",
        who,
        ...(anyone.condition === "down" && anyone.players ? { check: "death save" } : { ...asked, dc: pick([8, 15]) }),
        dice: [face()],
        ...(view.challenges[0] && maybe({ task: view.challenges[0].task })),
        ...(anyone.summary.inspiration > 0 && maybe({ use: ["inspiration"] })),
      },
    own: () =>
      anyone?.players &&
      anyone.condition === "up" && {
        type: "check",
        who,
        ...(armed && other ? { check: "club", vs: other } : asked),
        ...maybe({ real: true }),
        by: who,
      },
    act() {
      const able = anyone?.condition === "up" ? actionViews(view.state, anyone.id) : [];
      const action = pick(
        able.filter(
          ({ obstacle, name }) => !obstacle && !["stabilise", "club", "spell attack", "magic attack"].includes(name),
        ),
      );
      const others = alive.filter((each) => each !== anyone).map(({ name }) => name);
      const vs = action?.targets > 1 && action.goes === 1 ? others.slice(0, action.targets) : [other];
      return (
        action &&
        other && { type: "act", who, action: action.name, ...(action.targets > 0 && { vs }), ...sender(anyone) }
      );
    },
    request: () => player && { type: "request", party: true, ...asked, dc: 12, ...maybe({ hidden: true }) },
    challenge: () => ({
      type: "challenge",
      task: "climb",
      ...(view.challenges[0] ? { end: true } : { until: "2:2", ...maybe({ secret: true }) }),
    }),
    initiative: () => ({ type: "check", party: true, check: "initiative" }),
    respond() {
      const request = pick(view.requests.filter(({ rows }) => rows.some((row) => !row.answer)));
      const row = pick(request?.rows.filter((each) => !each.answer) ?? []);
      return row && { type: "check", who: row.name, request: request.id, ...maybe({ by: row.name }) };
    },
    answer: () => view.waiting.length > 0 && answer(pick(view.waiting)),
    press: () => view.interruptions.length > 0 && answer(pick(view.interruptions)),
    give: () =>
      anyone?.summary.inspiration > 0 &&
      player &&
      player !== anyone && { type: "give", who, to: player.name, ...sender(anyone) },
    spend() {
      const options = player ? viewFor(view.state, { character: player.id }).me.options : [];
      const option = pick(options.filter(({ form, obstacle }) => form && !form.other && !obstacle));
      return (
        option && {
          type: "spend",
          who: player.name,
          option: option.name,
          confirm: true,
          ...(option.form.level && { level: 1 }),
          ...sender(player),
        }
      );
    },
    amend: () =>
      roll && {
        type: "amend",
        roll: roll.id,
        ...pick([
          { adv: "help" },
          { dis: "mud" },
          { dc: 5 },
          { dc: 20 },
          { outcome: "success" },
          { outcome: "failure" },
        ]),
      },
    reveal: () => log.at(-1).facts.some(({ type }) => type === "withheld") && { type: "reveal" },
    repair() {
      const item = anyone?.summary.items.find(({ left, max }) => left > 0 && left < max);
      return item && { type: "repair", who, item: item.name };
    },
    chip: () => armed && other && { type: "check", who, check: "club", vs: other, dice: [anyone.players ? 1 : 20] },
    damage: () => who && { type: "damage", who, amount: pick([0, 3, 8, "2d6 fire", 15]), ...sender(anyone) },
    heal: () => who && { type: "heal", who, amount: pick([1, 7, "2d4"]), ...sender(anyone) },
    effect: () =>
      who && { type: "effect", who, effect: pick(["bless", "bardic-d6", "poisoned", "shield", "petrified"]) },
    inspire: () => player && { type: "inspire", who: player.name },
    prefer: () =>
      player && {
        type: "prefer",
        who: player.name,
        offer: pick(["defy-death", "heroic-save", "legendary-resolve", "cutting-words"]),
        choice: pick(["ask", "automatic", "never"]),
        by: player.name,
      },
    turn: () => ({ type: "turn" }),
    undo: () => log.at(-1).top > 2 && { type: "undo" },
    other: () =>
      pick([
        { type: "scene" },
        { type: "lift" },
        { type: "move-on" },
        { type: "rest", length: pick(["short", "long"]) },
        { type: "cast", who: "Ann", level: 1 },
        { type: "set", who: player?.name, exhaustion: 4 },
        { type: "edit", who: "Ann", sheet: { ...PARTY[0], level: face(), hp: 10 + face() } },
        { type: "add", sheets: [{ ...OGRE, name: `Troll ${face()}`, hp: 12 }] },
        { type: "remove", who: "Bo" },
        { type: "rules", rules: { ...MIXED, advantage: "cancel" } },
      ]),
  };
}

const OFTEN = {
  attack: 5,
  act: 6,
  check: 3,
  own: 3,
  answer: 8,
  press: 4,
  respond: 3,
  repair: 6,
  chip: 3,
  reveal: 8,
  amend: 2,
  turn: 2,
};
const RARE = "request challenge initiative give spend damage heal effect inspire prefer undo other".split(" ");
const DEEDS = [...Object.entries(OFTEN).flatMap(([deed, times]) => Array(times).fill(deed)), ...RARE];

export const move = fc.noShrink(fc.noBias(fc.array(fc.nat(9999), { minLength: 24, maxLength: 24 })));

export const evening = fc.record({
  rules: fc.constantFrom(MIXED, MIXED, "heroic-expanded", "five-hacks"),
  asking: fc.constantFrom("late", "late", "all", "none"),
  moves: fc.array(move, { maxLength: 40, size: "max" }),
});

/** The first of a move's deeds that has an occasion. */
export function commandFor(game, numbers) {
  let next = 0;
  const pick = (items) => items[numbers[next++ % numbers.length] % items.length];
  const log = Array.from({ length: Math.min(game.length, 12) }, (_, back) => game.entry(game.length - back)).reverse();
  const all = deeds({ ...viewFor(game.state, "gm"), state: game.state }, pick, log);
  for (const number of numbers.toReversed()) {
    const { by, ...command } = all[DEEDS[number % DEEDS.length]]() || {};
    if (command.type) return { command, seat: by ? { character: by } : "gm" };
  }
  return { command: { type: "scene" }, seat: "gm" };
}

/** Plays the moves, and gives each one's command, the state before it, and its entry or refusal. */
export function* played(game, { moves, asking }) {
  for (const [place, numbers] of moves.entries()) {
    const { command, seat } = commandFor(game, numbers);
    const before = game.state;
    const result = attempt(() => game.run(command, { seat, asking, seed: place, id: `move ${place}` }));
    const refusal = result instanceof CheckwrightError ? result : undefined;
    yield { command, seat, before, refusal, entry: refusal ? undefined : result };
  }
}
