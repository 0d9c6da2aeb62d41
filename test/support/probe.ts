import { reportIn } from "../../src/game/rolls.ts";
import { viewFor } from "../../src/index.ts";
import { RULES } from "./spells.ts";
import { table } from "./table.ts";

const ABILITIES = { str: 18, dex: 16, con: 14, int: 12, wis: 20, cha: 16 };
const WEAPONS = ["longsword", "greatsword", "rapier", "longbow", "club", "glaive", "maul"];
const FOES = ["claw +0 to hit 20 slashing", "bow +0 to hit 20 piercing ranged"];

/**
 * A hero of level 11 (+4) with modifiers of +4, +3, +2, +1, +5 and +3, an ally and a foe. Every d20 shows 10 unless it
 * is typed, and every other die its highest face, so each figure can be worked out from the SRD by hand.
 */
export function probe(edition, sheet) {
  const hero = {
    name: "Hero",
    level: 11,
    ac: 10,
    hp: 100,
    abilities: ABILITIES,
    spellcasting: "wis",
    weapons: WEAPONS,
    slots: [9, 9, 9, 9, 9],
    ...sheet,
  };
  const foe = { name: "Foe", role: "monster", ac: 5, hp: 500, weapons: FOES };
  const { game, of } = table(RULES[edition], hero, { name: "Ally", ac: 10, hp: 100 }, foe);
  const random = { typed: 0, roll: (sides) => (sides === 20 ? 10 : sides) };
  const run = (type, fields) => game.run({ type, who: "Hero", ...fields }, { random });
  const check = (name, fields) => reportIn([run("check", { check: name, ...fields })]);
  const summary = (who = "Hero") => viewFor(game.state, "gm").characters.find(({ name }) => name === who).summary;
  const lost = (who, work) => {
    const before = of(who).hp;
    work();
    return before - of(who).hp;
  };
  const hazard = (fields, vs = "Hero") => run("act", { who: undefined, vs, dc: 30, ...fields });
  return {
    edition,
    run,
    check,
    summary,
    of,
    hazard,
    total: (name, fields) => check(name, fields).result - 10,
    mode: (name, fields) => check(name, fields).mode,
    attack: (name, fields) => check(name, { vs: "Foe", ...fields }),
    dealt: (name, fields) => lost("Foe", () => check(name, { vs: "Foe", ...fields })),
    attacked: (name = "claw", fields = {}) => check(name, { who: "Foe", vs: "Hero", ...fields }),
    taken: (name, fields) => lost("Hero", () => check(name, { who: "Foe", vs: "Hero", ...fields })),
    hurt: (amount, fields) => lost("Hero", () => run("damage", { amount, ...fields })),
    act: (action, fields) => run("act", { action, ...fields }),
    acted: (action, fields) => lost("Foe", () => run("act", { action, vs: "Foe", ...fields })),
    healed(action, who, fields) {
      run("set", { who, hp: 1 });
      return -lost(who, () => run("act", { action, vs: who, ...fields }));
    },
    /** The DC that an entry's last check was made against. */
    dcIn: ({ facts }) => facts.findLast(({ type }) => type === "checked").report.dc,
    saving: (save, fields, vs) => reportIn([hazard({ save, ...fields }, vs)]),
    pool: (name) => summary().pools.find((pool) => pool.name === name),
    give: (effect, fields) => run("effect", { effect, ...fields }),
  };
}
