import { NAMED_ACTIONS } from "../short-forms.ts";

export const heroicExpanded = {
  name: "heroic-expanded",
  extends: "heroic",
  text: "Heroic with expanded inspiration: twelve more ways to spend charges",
  spells: { perTurn: 1 },
  effects: {
    "heroic-save": { text: "Resists all damage until their next turn begins.", resists: ["all"], until: "turn-start" },
    unstoppable: {
      text: "Fights on down to minus the maximum hit points, and moves as under freedom of movement.",
      fightsOn: true,
      rounds: 10,
      exhaustion: 5,
    },
    "perfect-clarity": {
      text: "Haste and foresight, and no limit of one spell a turn.",
      advantage: true,
      also: [
        { affects: ["attacker"], disadvantage: true },
        { source: "haste", affects: ["attacker"], dc: 2 },
        { source: "haste", when: { kind: ["save"], ability: ["dex"] }, advantage: true },
      ],
      freeCasting: true,
      rounds: 10,
      exhaustion: 5,
    },
  },
  options: {
    "legendary-resolve": {
      text: "Roll one more d20 and use the higher.",
      cost: 1,
      offer: "after-failure",
      extraDie: true,
    },
    "cast-without-slots": {
      text: "Cast a spell with no slot left for it.",
      cost: "spell level",
      ...NAMED_ACTIONS["cast-without-slot"],
    },
    "rapid-cast": { text: "Cast a second levelled spell this turn.", cost: 1, ...NAMED_ACTIONS["cast-again"] },
    "legendary-resistance": {
      text: "The failed save succeeds instead.",
      cost: 2,
      when: { kind: ["save"] },
      offer: "after-failure",
      succeed: true,
    },
    "legendary-endurance": {
      text: "As your turn starts, spend hit dice to heal.",
      cost: 2,
      ...NAMED_ACTIONS["spend-hit-dice"],
    },
    "heroic-save": {
      text: "Take the blow for someone within 5 feet. Either may move 10 feet; only the rescuer provokes opportunity attacks.",
      cost: 2,
      reaction: true,
      ...NAMED_ACTIONS["take-the-blow"],
      grants: "heroic-save",
    },
    "legendary-action": { text: "Take one action, or move up to your speed, right now.", cost: 3, exhaustion: 1 },
    "defy-death": { text: "Drop to 1 hit point instead of 0.", cost: 3, ...NAMED_ACTIONS["stay-at-1"] },
    "legendary-ability": {
      text: "The roll is 20.",
      cost: 4,
      when: { kind: ["attack", "skill"] },
      offer: "before-roll",
      setRoll: 20,
    },
    unstoppable: {
      text: "For one minute, fight on past 0 hit points and move freely.",
      cost: 5,
      grants: "unstoppable",
    },
    "perfect-clarity": {
      text: "For one minute, gain haste and foresight, and cast freely.",
      cost: 5,
      grants: "perfect-clarity",
    },
    "deus-ex-machina": {
      text: "Be carried to safety with 1d4 companions.",
      cost: 5,
      ...NAMED_ACTIONS["carry-to-safety"],
    },
  },
};
