import { DAMAGE_TYPES } from "../../dice/labels.ts";
import { NAMED_ACTIONS } from "../short-forms.ts";
import { STOCK_ACTIONS, STOCK_EFFECTS } from "./stock.ts";

export const fiveHacks = {
  name: "five-hacks",
  text: "Five Hacks Deep: DC 11, criticals on every check, Let it Ride and durability",
  advantage: "cancel",
  dc: { default: 11, min: 5, max: 20 },
  critical: { success: ["skill", "save", "attack"], failure: ["skill", "save", "attack"] },
  proficiency: { fields: true },
  spells: { attack: "magic attack", against: "defence", ties: "miss", classes: { scholar: "int", zealot: "wis" } },
  monsters: {
    weak: { perHd: 0.5, plus: -2, max: 8 },
    normal: { perHd: 0.5, plus: 2, max: 10 },
    strong: { perHd: 1, plus: 2, max: 12 },
  },
  ride: { binds: "character" },
  durability: { wear: 1, max: 5 },
  damageTypes: DAMAGE_TYPES,
  effects: STOCK_EFFECTS,
  actions: STOCK_ACTIONS,
  options: {
    "sacrifice-shield": { text: "Stop one hit; the shield is destroyed.", ...NAMED_ACTIONS["sacrifice-shield"] },
  },
};
