import { sameName } from "../base/names.ts";
import type { References } from "../dice/references.ts";
import { withReferences } from "../dice/references.ts";
import type { WrittenEffect } from "./effect.ts";
import { type Effect, readEffect } from "./kinds.ts";
import { classesOf, levelIn, numberFor } from "./numbers.ts";
import type { Ruleset } from "./ruleset.ts";
import type { Sheet } from "./sheet.ts";

/* An effect as one holder has it: at their level, and with the numbers that it was given with. */

const COUNTS = ["uses", "setRoll"] as const;

/** What an effect knows where no spell gave it. */
export const USUAL_NUMBERS: References = { slot: 1, dc: 10, amount: 10 };

function namesOn(sheet: Sheet): string[] {
  const features = (sheet.effects ?? []).map((effect) => (typeof effect === "string" ? effect : effect.name));
  return [...features, ...Object.keys(classesOf(sheet))];
}

/** Each form that an effect can take, for checking them all. */
export function formsOf({ levels = {}, ifHas = {}, ...base }: WrittenEffect): WrittenEffect[] {
  const forms = [base];
  for (const changes of Object.values(levels)) forms.push({ ...forms.at(-1), ...changes });
  return [...forms, ...Object.values(ifHas).map((changes) => ({ ...base, ...changes }))];
}

function dependsOnSheet({ levels, ifHas, class: within, uses, setRoll }: WrittenEffect): boolean {
  return Boolean(levels ?? ifHas ?? within) || typeof uses === "string" || typeof setRoll === "string";
}

export function fitted(effect: Effect, sheet: Sheet, rules: Ruleset, numbers?: References): Effect {
  if (!numbers && !dependsOnSheet(effect.written)) return effect;
  const { levels, ifHas, class: within, ...base } = effect.written;
  const level = levelIn(sheet, within);
  let written: WrittenEffect = base;
  for (const [from, changes] of Object.entries(levels ?? {}))
    if (Number(from) <= level) written = { ...written, ...changes };
  for (const [feature, changes] of Object.entries(ifHas ?? {}))
    if (namesOn(sheet).some((name) => sameName(name, feature))) written = { ...written, ...changes };
  written = withReferences(written, { level, ...numbers });
  for (const key of COUNTS) {
    const formula = written[key];
    if (typeof formula === "string")
      written = { ...written, [key]: Math.max(numberFor(formula, sheet, rules, USUAL_NUMBERS), 1) };
  }
  return readEffect(effect.name, written, effect.given ? "given" : "innate");
}
