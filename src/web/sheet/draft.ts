import { named } from "../../base/names.ts";
import type { Total } from "../../check/totals.ts";
import type { SheetForm, Tried } from "../../game/views/sheet-form.ts";
import { scoreModifier } from "../../rules/abilities.ts";
import type { Sheet, SheetInput, Weapon } from "../../rules/sheet.ts";
import { hitDiceFor, slotsFor, usualHitPoints } from "../../rules/srd/classes.ts";
import type { Outline } from "../../server/protocol.ts";

/* A sheet while it is being typed. What the form has no field for stays in it as it was. */

const MOST_SCORE = 30;

type Typed<T> = { [Key in keyof T]?: T[Key] | string };

export type Gear = Typed<NonNullable<Sheet["armor"]>>;
export type DraftWeapon = Typed<Weapon> & { name: string };

export type Draft = Typed<Omit<Sheet, Listed | "abilities" | "classes" | "weapons" | "armor" | "shield" | "slots">> &
  Pick<Sheet, Listed> & {
    name: string;
    abilities?: Record<string, number | string | undefined>;
    classes?: Record<string, number | string>;
    weapons?: DraftWeapon[];
    armor?: Gear;
    shield?: Gear;
    slots?: (number | string)[];
  };

type Listed = "proficient" | "expertise" | "effects" | "spells";

/** What each part of the form is given. */
export interface Editing {
  draft: Draft;
  form: SheetForm;
  outline: Outline;
  /** What the draft came to when it was last right. */
  tried: Tried | undefined;
  set(changes: Partial<Draft>): void;
}

export type Classes = [name: string, level: string][];

export function textOf(value: unknown): string {
  return `${value ?? ""}`;
}

export function classesIn({ classes, class: only = "", level }: Draft): Classes {
  return classes ? Object.entries(classes).map(([name, each]) => [name, textOf(each)]) : [[only, textOf(level)]];
}

function countedFrom(classes: Classes, { edition }: SheetForm): Pick<Draft, "slots" | "hitDice"> {
  const levels = Object.fromEntries(classes.map(([name, level]) => [name, Number(level) || 1]));
  const slots = slotsFor(levels, edition);
  return { slots: slots?.length ? slots : undefined, hitDice: hitDiceFor(levels) };
}

/** Slots and hit dice follow the classes, unless they had been set to something else. */
export function withClasses(draft: Draft, classes: Classes, form: SheetForm): Partial<Draft> {
  const [[name, level] = ["", ""]] = classes;
  const written =
    classes.length > 1
      ? { classes: Object.fromEntries(classes), class: undefined, level: undefined }
      : { classes: undefined, class: name, level };
  if (!form.classes.counted) return written;
  const [was, is] = [countedFrom(classesIn(draft), form), countedFrom(classes, form)];
  const followed = (["slots", "hitDice"] as const).filter((key) => textOf(draft[key]) === textOf(was[key]));
  return { ...written, ...Object.fromEntries(followed.map((key) => [key, is[key]])) };
}

/** Slots and hit dice as the classes give them, where the sheet has something else. */
export function countedAfresh(draft: Draft, form: SheetForm): Partial<Draft> | undefined {
  const { slots } = form.classes.counted ? countedFrom(classesIn(draft), form) : {};
  return slots && textOf(slots) !== textOf(draft.slots) ? { slots } : undefined;
}

/** One more level in a class, with the hit points that it usually brings. */
export function levelledUp(draft: Draft, name: string, form: SheetForm): Draft {
  const before = classesIn(draft);
  const classes: Classes = before.some(([each]) => each === name)
    ? before.map(([each, level]) => [each, each === name ? `${(Number(level) || 1) + 1}` : level])
    : [...before, [name, "1"]];
  const gained = form.classes.counted ? usualHitPoints(name, Number(draft.abilities?.con) || 10) : undefined;
  return {
    ...draft,
    ...withClasses(draft, classes, form),
    hp: gained && draft.hp ? Number(draft.hp) + gained : draft.hp,
  };
}

/** A new Constitution modifier counts for every level. One that is half typed, or below the `stored` score, is passed over. */
export function withHardiness(before: Draft, after: Draft, stored: Draft, form: SheetForm): Draft {
  const usual = Number(stored.abilities?.con) || 10;
  const modifierIn = ({ abilities }: Draft): number => {
    const score = Number(abilities?.con);
    return scoreModifier(score > usual && score <= MOST_SCORE ? score : usual);
  };
  const levels = classesIn(after).reduce((sum, [, level]) => sum + (Number(level) || 1), 0);
  const gained = form.classes.counted ? (modifierIn(after) - modifierIn(before)) * levels : 0;
  return gained && Number(after.hp) ? { ...after, hp: Number(after.hp) + gained } : after;
}

function isBlank(value: unknown): boolean {
  return (
    value === undefined || value === "" || (typeof value === "object" && Object.values(value ?? {}).every(isBlank))
  );
}

/** What has yet to be named is no mistake while the rest is typed. */
export function soFar(draft: Draft): Draft {
  return {
    ...draft,
    name: draft.name.trim() || "New character",
    weapons: draft.weapons?.filter(({ name }) => name.trim()),
  };
}

/** As it is sent: without what was left empty. */
export function sheetFrom(draft: Draft): SheetInput {
  const slots = draft.slots
    ?.slice(0, draft.slots.findLastIndex((count) => Number(count) !== 0) + 1)
    .map((count) => count || 0);
  const filled = Object.entries({ ...draft, slots }).filter(([, value]) => !isBlank(value));
  return { ...Object.fromEntries(filled), name: draft.name };
}

export function totalNamed({ tried }: Editing, name: string): Total | undefined {
  return named(tried?.totals, name);
}
