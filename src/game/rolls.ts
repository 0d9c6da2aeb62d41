import { refuse } from "../base/error.ts";
import { refuseUnknown, sameName } from "../base/names.ts";
import { counted } from "../base/text.ts";
import type { CheckReport } from "../check/report.ts";
import type { RollReport } from "../dice/explain.ts";
import { checkUnderWay, completed } from "../resolve/reports.ts";
import type { Id } from "../resolve/steps.ts";
import { type Entry, FURTHEST_BACK, type History, standing } from "./entry.ts";
import type { Fact } from "./facts.ts";

/* Finding a roll in the log. An entry is not a roll: it may hold several, and a roll may span several. */

export interface Roll {
  kind: "check" | "damage" | "dice";
  id: Id;
  /** Its resolution, and the entry that began that. */
  of: Id;
  began: number;
  /** Who rolled, or took the damage. */
  who: Id | null;
  name: string;
  against: Id | null;
  secret: boolean;
  /** It counted at once, and players have not seen it. */
  hidden?: boolean;
  setOff?: boolean;
  /** The entry that it was found in. */
  entry: Id;
}

function rollIn(fact: Fact, { id: entry, seq }: Entry): Roll | undefined {
  if (fact.type === "checked") {
    const { id, of, began, who, against, secret } = fact;
    return {
      kind: "check",
      id,
      of,
      began,
      who: who.id,
      name: who.name,
      against,
      secret,
      hidden: fact.secrets.roll,
      entry,
      setOff: fact.setOff,
    };
  }
  if (fact.type === "rolled") {
    const { id, by: name, secret } = fact;
    return { kind: "dice", id, of: id, began: seq, who: null, name, against: null, secret, entry };
  }
  if (fact.type === "damage-rolled") {
    const { id, of, began, to, secret } = fact;
    return { kind: "damage", id, of, began, who: to?.id ?? null, name: to?.name ?? "", against: null, secret, entry };
  }
  if (fact.type !== "waited" && fact.type !== "began") return undefined;
  const { id: of, seq: began, queue } = fact.resolution;
  const step = checkUnderWay(fact.resolution);
  if (step) {
    const { who, vs: against, secret = false } = step.call;
    return {
      kind: "check",
      id: step.id,
      of,
      began,
      who,
      name: step.plan?.rolls.at(-1)?.actor ?? "",
      against,
      secret,
      entry,
      setOff: step.call.depth !== undefined,
    };
  }
  const harm = queue[0]?.do === "window" ? queue[0].occasion.harm : null;
  return harm
    ? { kind: "damage", id: harm.id, of, began, who: harm.to, name: "", against: null, secret: false, entry }
    : undefined;
}

/** Each roll once, as the entry last tells of it. */
export function rollsIn(entry: Entry): Roll[] {
  const rolls = entry.facts.flatMap((fact) => rollIn(fact, entry) ?? []);
  return [...new Map(rolls.map((roll) => [roll.id, roll])).values()];
}

export interface RollQuery {
  entry?: number;
  roll?: Id;
  who?: string;
  /** Which of the entry's rolls that fit, from 1. */
  nth?: number;
}

/** The one roll that is named, or else the newest that fits. */
export function findRoll(history: History, query: RollQuery, what: string, fits: (roll: Roll) => boolean): Roll {
  const { entry: seq, roll: id, who, nth } = query;
  const isTheirs = (roll: Roll): boolean => who === undefined || roll.who === who || sameName(roll.name, who);
  const cancelled = new Set<number>();
  for (const entry of standing(history)) {
    if (entry.amends?.cancels) cancelled.add(entry.amends.began);
    if ((seq ?? entry.seq) !== entry.seq || cancelled.has(entry.seq)) continue;
    const all = rollsIn(entry).filter((roll) => fits(roll) && (id ?? roll.id) === roll.id);
    // An older roll that a command only happened to settle is not the one that is meant.
    const matching = all.filter(isTheirs);
    const begun = matching.filter(({ began }) => began === entry.seq);
    const some = begun.length > 0 ? begun : matching;
    // An amendment tells only of the rolls that it changed, so their numbers are counted where they were made.
    if (nth !== undefined && seq === undefined && begun.length === 0) continue;
    if (nth !== undefined && some.length > 0)
      return some[nth - 1] ?? refuse("invalid", `Entry ${entry.seq} holds only ${counted(some.length, "such roll")}.`);
    // Nor is a save that the command's own check set off.
    const theirs = some.every(({ setOff }) => setOff) ? some : some.filter(({ setOff }) => !setOff);
    const names = all.map(({ name }) => name);
    if (seq !== undefined && who !== undefined && all.length > 0 && theirs.length === 0)
      refuseUnknown(`name in entry ${seq}:`, who, names);
    const amended = theirs.find((roll) => roll.of === entry.amends?.of);
    if (!amended && seq !== undefined && theirs.length > 1 && theirs.every((roll) => roll.who === theirs[0]?.who))
      refuse("invalid", `Entry ${seq} holds ${theirs.length} rolls by ${theirs[0]?.name}. Say which, from 1.`, {
        path: ["nth"],
      });
    if (!amended && seq !== undefined && theirs.length > 1)
      refuse("invalid", `Entry ${seq} holds ${theirs.length} rolls. Say whose: ${names.join(", ")}.`, {
        path: ["who"],
      });
    const found = amended ?? theirs.at(-1);
    if (found) return found;
  }
  if (seq === undefined && id === undefined) return refuse("rule", `There is no ${what}${who ? ` by ${who}` : ""}.`);
  const place = seq === undefined ? "That is" : `Entry ${seq} holds`;
  return refuse("rule", `${place} no ${what}, or was undone, or is over ${FURTHEST_BACK} entries back.`);
}

export function isOfRoll(fact: Fact, id: Id): boolean {
  if (fact.type === "damage-rolled") return fact.check?.id === id;
  return (fact.type === "checked" || fact.type === "rolled" || fact.type === "withheld") && fact.id === id;
}

/** What the newest entry to tell of a roll, of those before entry `before`, says of it; and its damage, if that came later. */
export function factsOfRoll(history: History, id: Id, before = Number.POSITIVE_INFINITY): Fact[] {
  const told: Fact[] = [];
  for (const { facts, seq } of standing(history, Number.POSITIVE_INFINITY)) {
    if (seq < before) told.unshift(...facts.filter((fact) => isOfRoll(fact, id)));
    if (told.some(({ type }) => type === "checked" || type === "rolled")) return told;
  }
  return [];
}

/** The roll that a command and its answers were about: the amended check, or else the last. */
export function reportIn(entries: readonly Entry[]): CheckReport | RollReport | undefined {
  const facts = entries.flatMap((entry) => entry.facts);
  if (entries[0]?.command.type === "roll") return facts.find((fact) => fact.type === "rolled")?.report;
  const checks = facts.filter((fact) => fact.type === "checked");
  const checked =
    checks.findLast(({ id }) => id === entries[0]?.amends?.of) ??
    checks.findLast(({ setOff }) => !setOff) ??
    checks.at(-1);
  const later = facts.filter((fact) => fact.type === "damage-rolled" || fact.type === "taken");
  return checked && completed(checked.id, checked.report, later);
}
