import type { Written } from "../../rules/prose/results.ts";
import { addNote, type Draft, unlessEmpty } from "../draft.ts";

/** A sheet as it is gathered from prose and features, with what had to be left out. */
export interface Reading {
  sheet: Draft["sheet"];
  checks: Record<string, unknown>;
  weapons: Written[];
  effects: (string | Written)[];
  actions: Written[];
  unread: string[];
  /** Actions that do more than was read. */
  partly: string[];
  /** Damage that hangs on something that only the GM can see. */
  offered: string[];
  unapplied: string[];
}

export function newReading(sheet: Draft["sheet"] = {}, unread: string[] = []): Reading {
  return { sheet, checks: {}, weapons: [], effects: [], actions: [], unread, partly: [], offered: [], unapplied: [] };
}

/** The whole sheet. What was left out is added to `notes`. */
export function written(reading: Reading, notes: string[]): Draft["sheet"] {
  const { sheet, checks, weapons, effects, actions } = reading;
  addNote(notes, "Not understood", reading.unread);
  addNote(notes, "Partly left to the GM, who is told when it is used", reading.partly);
  addNote(notes, "Offered on a hit, to be taken only when it applies", reading.offered);
  addNote(notes, "Not applied", reading.unapplied);
  return Object.assign(sheet, {
    checks: unlessEmpty(checks),
    weapons: unlessEmpty(weapons),
    effects: unlessEmpty([...new Set(effects)]),
    actions: unlessEmpty(actions),
  });
}
