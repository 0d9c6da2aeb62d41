import { actOddsInGame, Game } from "checkwright";
import { figure, microseconds, row } from "./measure.js";

const WIZARD = { name: "Wizard", class: "wizard", level: 9, abilities: { int: 18 }, spells: ["fireball", "ice storm"] };
const DRAGON = {
  ...{ name: "Dragon", role: "monster", hp: 256 },
  weapons: ["bite +14 to hit 2d10+8 piercing + 2d6 fire", "claw +14 to hit 2d6+8 slashing"],
  actions: ["Multiattack: bite, 2 claw"],
};

function gameOf(count, hp) {
  const game = Game.create("srd-2014");
  const vs = Array.from({ length: count }, (_, place) => `Target ${place}`);
  game.run({ type: "add", sheets: [WIZARD, DRAGON, ...vs.map((name) => ({ name, role: "monster", ac: 18, hp }))] });
  return [game, vs];
}

for (const count of [5, 50, 500]) {
  const [game, vs] = gameOf(count, 1_000_000);
  const { cast } = microseconds({ cast: () => game.run({ type: "act", who: "Wizard", action: "fireball", vs }) }, 1);
  row(`a fireball on ${count}`, `${figure(cast / 1000)} ms, ${figure(cast / count)} µs for each`);
}

for (const [who, action, count, hp] of [
  ["Wizard", "fireball", 6, 25],
  ["Wizard", "fireball", 50, 25],
  ["Wizard", "ice storm", 6, 25],
  ["Dragon", "multiattack", 1, 70],
]) {
  const [{ state }, vs] = gameOf(count, hp);
  const { odds } = microseconds({ odds: () => actOddsInGame(state, { who, action, vs }) }, 1);
  row(`odds of ${action} on ${count}`, `${figure(odds / 1000)} ms`);
}
