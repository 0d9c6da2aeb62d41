// The checks whose best-play odds are timed, as options for `checkOdds`.
const ally = (name) => ({ name, level: 13, inspiration: 3, destiny: "Guardian" });
const kael = {
  name: "Kael",
  level: 13,
  abilities: { str: 18, dex: 14, con: 14, wis: 12 },
  proficient: ["athletics", "str save", "con save"],
  inspiration: 5,
  destiny: "Hard Luck",
  effects: ["luck", "reroll", "bardic-d10"],
};
const vex = {
  name: "Vex",
  role: "monster",
  proficiency: 5,
  abilities: { str: 18 },
  proficient: ["athletics"],
  effects: ["cutting-words"],
};
const brann = {
  name: "Brann",
  level: 5,
  abilities: { str: 18, con: 14 },
  proficient: ["athletics", "con save"],
  inspiration: 2,
  destiny: "Hard Luck",
};
const own = ["reroll", "bardic-d10", "grit", "legendary-resolve"];
const offers = ["reroll", "final-reroll", "bardic-d8"];
const save = { check: "con save", as: brann, adv: ["help"] };

export const partysSave = {
  check: "wis save",
  rules: { extends: "heroic-expanded", effects: { "cutting-words": { when: { kind: ["attack", "skill", "save"] } } } },
  as: kael,
  dc: 25,
  adv: true,
  with: ["bless"],
  allies: [ally("Gwen"), ally("Hald")],
  foes: [vex],
  use: [...own, "Gwen:stand-fast", "Hald:stand-fast", "Vex:cutting-words"],
};

export const contest = {
  check: "athletics",
  rules: "heroic-expanded",
  as: kael,
  adv: true,
  vs: vex,
  opposed: "athletics",
  with: ["guidance", "Vex:reroll", "Vex:bardic-d8"],
  use: [...own, "Vex:reroll", "Vex:bardic-d8", "Vex:cutting-words"],
};

/** Each with how many times faster than the first release it is meant to be. */
export const CASES = {
  "the party's save": [partysSave, 50],
  heavy: [
    {
      ...save,
      rules: "heroic-expanded",
      dc: 27,
      with: ["luck", "bless", "third-die", ...offers],
      use: [...offers, "legendary-resolve"],
    },
    10,
  ],
  usual: [{ ...save, dc: 20, with: ["luck", "bless", "reroll"], use: ["reroll"] }, 1],
  advantage: [{ ...save, dc: 15 }, 1],
  plain: [{ check: "athletics", as: brann, dc: 15 }, 1],
  "disadvantage and re-rolls": [
    { check: "athletics", as: brann, dc: 18, dis: true, with: ["guidance", ...offers], use: [...offers, "grit"] },
    1,
  ],
  "a light contest": [
    {
      check: "athletics",
      as: brann,
      vs: vex,
      opposed: "athletics",
      dis: true,
      with: ["guidance", ...offers],
      use: offers,
    },
    1,
  ],
};

/** Four characters with two charges each. */
export const longRun = {
  check: "athletics",
  rules: "heroic",
  as: ["Ada", "Bram", "Cole", "Dara"].map((name, place) => ({
    name,
    level: 5,
    abilities: { str: 10 + 2 * place },
    inspiration: 2,
  })),
  dc: 12,
  use: ["inspiration"],
  until: "8:4",
};
