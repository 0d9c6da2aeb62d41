import { DEATH_SAVE } from "./conditions.ts";
import type { Clause, NamedAction, WrittenAction, WrittenEffect } from "./effect.ts";
import type { Destiny, Ruleset } from "./ruleset.ts";

/* What the short spellings stand for. Each is ordinary vocabulary, and the engine sees only the long form. */

export const NAMED_ACTIONS: Record<NamedAction, WrittenEffect> = {
  "cast-without-slot": { offer: "casting", waive: "slot" },
  "cast-again": { offer: "casting", waive: "limit" },
  "spend-hit-dice": { when: { ownTurn: true }, does: [{ hitDice: "@prof" }] },
  "take-the-blow": {
    offer: "before-damage",
    affects: ["ally"],
    when: [{ kind: ["attack"] }, { kind: ["save"], ability: ["str", "dex", "con"], outcome: "failure" }],
    redirect: true,
  },
  "sacrifice-shield": {
    offer: "before-damage",
    when: { role: ["pc", "henchman"] },
    prevent: true,
    does: [{ destroy: "shield" }],
  },
  "stay-at-1": { offer: "dropping", stayAt: 1 },
  "carry-to-safety": { does: [{ carry: "1d4" }] },
};

/** The same effect with `action` and `grants` spelt out. */
export function longForm({ action, grants, ...rest }: WrittenEffect): WrittenEffect {
  const named = action ? NAMED_ACTIONS[action] : {};
  const written = { ...named, ...(rest.automatic ? { offer: undefined } : {}), ...rest };
  if (!grants) return written;
  // A rescuer's protection is for the rest of this exchange, however long the effect would usually last.
  const grant = action === "take-the-blow" ? { grant: grants, until: ["turn-start" as const] } : { grant: grants };
  return { ...written, does: [grant, ...(written.does ?? [])] };
}

const skill = [DEATH_SAVE];
const FAILS: Clause["does"] = [{ deathSave: "failure" }];

/** SRD 5.1's death saves, which `dying.saveDc` switches on. */
const DYING: Record<string, Clause> = {
  "death save of 20": { on: "checked", when: { skill, roll: [20], outcome: "success" }, does: [{ revive: 1 }] },
  "death save made": { on: "checked", when: { skill, outcome: "success" }, does: [{ deathSave: "success" }] },
  "death save failed": { on: "checked", when: { skill, outcome: "failure" }, does: FAILS },
  "death save of 1": { on: "checked", when: { skill, roll: [1], outcome: "failure" }, does: FAILS },
  "hurt while dying": { on: "damaged", when: { dying: true }, does: FAILS },
  "critical while dying": { on: "damaged", when: { dying: true, critical: "success" }, does: FAILS },
};

/** F16, which `durability.wear` switches on. */
const WEAR: Record<string, Clause> = {
  "weapon wear": {
    on: "checked",
    when: { kind: ["attack"], spell: false, critical: "failure", role: ["pc"] },
    does: [{ wear: "weapon" }],
  },
  "armor wear": {
    on: "checked",
    affects: ["attacker"],
    when: { kind: ["attack"], spell: false, critical: "success", role: ["pc"] },
    does: [{ wear: "armor" }],
  },
};

/** A ruleset's own trigger replaces the stock one of that name. */
export function triggersOf({ dying, durability, triggers }: Ruleset): Record<string, Clause> {
  return { ...(dying.saveDc === undefined ? {} : DYING), ...(durability.wear ? WEAR : {}), ...triggers };
}

/** Whether a trigger of this name is one of the SRD's death saves, as the SRD has it. */
export function isUsualDying(name: string, { triggers }: Ruleset): boolean {
  return name in DYING && !(name in triggers);
}

const ANY_FACE = Array.from({ length: 20 }, (_, place) => place + 1);

/** H15, H16: a Destiny's source needs a final kept face, so a ruling with no roll earns nothing. */
export function destinyTrigger({ trigger }: Destiny): Clause | undefined {
  return trigger && { on: "checked", when: { roll: ANY_FACE, ...trigger }, does: [{ gain: { inspiration: 1 } }] };
}

/** An action, as the effect that it is: its price and its spell's keys, around what it does. */
export function asEffect(action: WrittenAction): WrittenEffect {
  const {
    text,
    cost,
    uses,
    refill,
    recharge,
    shortRest,
    reaction,
    level,
    school,
    concentration,
    sustained,
    choices,
    ...act
  } = action;
  const effect = {
    text,
    cost,
    uses,
    refill,
    recharge,
    shortRest,
    reaction,
    level,
    school,
    concentration,
    sustained,
    choices,
    act,
  };
  // "Recharge 5-6" and "once a rest" each mean one use.
  return { ...effect, uses: uses ?? (recharge || refill ? 1 : undefined) };
}

/** A spell is an action, unless it is taken in a window, as Shield is. */
export function isOffered(spell: WrittenAction | WrittenEffect): spell is WrittenEffect {
  return "offer" in spell || "automatic" in spell || "act" in spell;
}
