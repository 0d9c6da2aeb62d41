import { own, sameName } from "../../base/names.ts";
import { joinSpans, type Line, span } from "../../base/text.ts";
import { damageLine, explain, heading, verdict } from "../../check/explain.ts";
import type { DamageReport } from "../../check/report.ts";
import { explainRoll } from "../../dice/explain.ts";
import { totalOf } from "../../resolve/damage.ts";
import type { Checked, DamageRolled } from "../../resolve/facts.ts";
import { withDamage } from "../../resolve/reports.ts";
import { damageForPlayers, isKnown, reportForPlayers } from "../../resolve/secrecy.ts";
import { INITIATIVE } from "../../rules/conditions.ts";
import { D20 } from "../../rules/die.ts";
import type { Entry } from "../entry.ts";
import type { Fact, Rolled } from "../facts.ts";
import type { Seat } from "../state.ts";
import { isForPlayers } from "./audience.ts";
import type { LogEntry, LogItem } from "./shapes.ts";
import { sentenceFor } from "./words.ts";

/* The log as a seat reads it. Words are made from facts here, when they are shown. */

type Shown = Pick<LogItem, "kind" | "summary"> & Partial<LogItem>;

function isRoll(fact: Fact): fact is Checked | Rolled | DamageRolled {
  return fact.type === "checked" || fact.type === "rolled" || fact.type === "damage-rolled";
}

/** Damage has a line of its own only if its check is in another entry, or if it was rolled or defended against. */
function needsLine(damage: DamageRolled, facts: readonly Fact[]): boolean {
  if (facts.findLast((fact) => fact.type === "damage-rolled" && fact.id === damage.id) !== damage) return false;
  if (damage.check) return !facts.some((fact) => fact.type === "checked" && fact.id === damage.check?.id);
  // Players see what they deal to the GM's creatures, and a line that came only with a defence would give that away.
  if (damage.from?.sight === "open" && !isKnown(false, damage.to)) return true;
  return damage.parts.some(({ dice, defence, cuts }) => defence || cuts || dice.some(({ faces }) => faces.length > 0));
}

/** The facts of an entry that have something to say. An undo, and an entry of format 1, say it in their own words. */
export function worded({ command, facts }: Entry): Fact[] {
  const quiet = command.type === "undo" || command.type === "format-1";
  return facts.filter((fact) => {
    if (fact.type === "damage-rolled") return needsLine(fact, facts);
    return (
      isRoll(fact) || fact.type === "undone" || ((!quiet || fact.type === "told") && sentenceFor(fact) !== undefined)
    );
  });
}

function defencesIn(parts: readonly DamageReport[] = []): string[] {
  return [...new Set(parts.flatMap(({ type, defence }) => (defence ? `${type ?? ""} ${defence}`.trim() : [])))];
}

function checkItem(fact: Checked, facts: readonly Fact[], seat: Seat): Shown {
  const { id, secrets, revision, claims = [] } = fact;
  const damage = facts.filter((each) => each.type === "damage-rolled").findLast(({ check }) => check?.id === id);
  const whole = damage ? withDamage(fact.report, damage) : fact.report;
  const report = seat === "gm" ? whole : reportForPlayers(whole, secrets);
  const marks = [
    seat === "gm" && secrets.dc && secrets.target === "open" && "DC hidden",
    revision,
    report.rides && "rides",
    report.d20s.some(({ typed }) => typed) && "typed",
    claims.length > 0 && "claimed",
  ].filter(Boolean);
  const parts = [
    report.result === null ? undefined : span(`${report.result}`, "strong"),
    verdict(report),
    typeof report.damage === "number" && report.outcome ? span(`${report.damage} damage`) : undefined,
    marks.length > 0 ? span(`(${marks.join(", ")})`, "faint") : undefined,
  ].flatMap((part) => (part ? [[part]] : []));
  const claimed = claims.length > 0 ? [[span("  "), span(`claimed by the player: ${claims.join("; ")}`, "faint")]] : [];
  const amended = facts.find((each) => each.type === "amended" && each.id === id);
  return {
    kind: "check",
    summary: joinSpans([heading(report), ...parts], "  "),
    heading: [...heading(report), span(revision ? ` (${revision})` : "", "faint")],
    details: [...explain(report).slice(1), ...claimed],
    figure: report.roll,
    d20: (report.die ?? D20).notation === D20.notation,
    whose: fact.who.name,
    defences: defencesIn(report.damageParts),
    roll: id,
    outcome: report.outcome,
    judged: !sameName(report.title, INITIATIVE),
    undoes: amended?.type === "amended" ? amended.replaces : null,
  };
}

function damageItem(
  { check, from, to, parts, magical, lands }: DamageRolled,
  facts: readonly Fact[],
  seat: Seat,
): Shown {
  const secrets = { actor: (from?.sight ?? "open") !== "open", target: to?.sight ?? "open" };
  const { damage = null, damageParts = [] } =
    seat === "gm" ? { damage: totalOf(parts), damageParts: parts } : damageForPlayers(parts, secrets);
  const target = to && (seat === "gm" || to.sight !== "unseen") ? ` to ${to.name}` : "";
  const title = check
    ? [span(from?.name ?? "", "strong"), span(` · ${check.title} · damage${target}`)]
    : [span(`Damage${target}`)];
  const typed = facts.some(
    (fact) => fact.type === "damage-rolled" && fact.parts.some(({ dice }) => dice.some((each) => each.typed)),
  );
  const details =
    damage === null
      ? []
      : [[span("  "), ...damageLine({ damage, magical, outcome: lands ? "success" : null }, damageParts, typed)]];
  const total = damage === null ? [] : [span("  "), span(`${damage}`, "strong")];
  const whose = from?.sight === "open" ? from.name : null;
  return {
    kind: "roll",
    summary: [...title, ...total],
    heading: title,
    details,
    figure: damage,
    whose,
    defences: defencesIn(damageParts),
  };
}

function rollItem({ id, by, report }: Rolled): Shown {
  const [first = [], ...details] = explainRoll(report);
  const typed = report.pools.some(({ dice }) => dice.some((die) => die.typed)) ? [span(" (typed)", "faint")] : [];
  const summary: Line = [...(by ? [span(by, "strong"), span(" · ")] : []), ...first, ...typed];
  return { kind: "roll", summary, details, figure: report.total, roll: id, whose: by || null };
}

function shortly(fact: Fact): string | undefined {
  if (fact.type === "checked") return [fact.report.actor, fact.report.title].filter(Boolean).join(" · ");
  if (fact.type === "damage-rolled") return "a roll of damage";
  return fact.type === "rolled" ? fact.report.notation : sentenceFor(fact);
}

const WORDLESS: Record<string, string> = {
  "move-on": "moving on",
  request: "a request for a check",
  withdraw: "the withdrawal of a request",
  check: "a check that was waiting",
  answer: "an answer",
};

function undoneIn({ shown, command }: Fact & { type: "undone" }): string {
  const what = (shown && shortly(shown)) ?? own(WORDLESS, command) ?? command;
  return shown?.type === "checked" && shown.revision ? `${what} (as ${shown.revision})` : what;
}

function shownOf(fact: Fact, facts: readonly Fact[], seat: Seat): Shown {
  if (fact.type === "checked") return checkItem(fact, facts, seat);
  if (fact.type === "damage-rolled") return damageItem(fact, facts, seat);
  if (fact.type === "rolled") return rollItem(fact);
  if (fact.type !== "undone") {
    const whose =
      (fact.type === "acted" ? fact.by?.name : "who" in fact && fact.type !== "turn-began" && fact.who.name) || null;
    return {
      kind: "note",
      summary: [span(sentenceFor(fact) ?? "")],
      roll: fact.type === "voided" ? fact.id : null,
      whose,
    };
  }
  return {
    kind: "undo",
    summary: [span(`Undone: ${undoneIn(fact)}`)],
    undoes: fact.entry,
  };
}

/** Nothing, if the entry holds nothing for this seat. */
export function entryFor(entry: Entry, seat: Seat): LogEntry | undefined {
  const { id, seq, at, facts } = entry;
  const items = worded(entry).flatMap((fact): LogItem[] => {
    const secret = !isForPlayers(fact);
    if (secret && seat !== "gm") return [];
    return [
      {
        heading: null,
        details: [],
        figure: null,
        d20: false,
        whose: null,
        defences: [],
        roll: null,
        outcome: null,
        judged: false,
        undoes: null,
        secret,
        ...shownOf(fact, facts, seat),
      },
    ];
  });
  return items.length > 0 ? { id, seq: seat === "gm" ? seq : null, at, items } : undefined;
}

export function* logFor(entries: Iterable<Entry>, seat: Seat): Generator<LogEntry> {
  for (const entry of entries) {
    const shown = entryFor(entry, seat);
    if (shown) yield shown;
  }
}

/** Whether a player's log shows anything of this entry. */
export function isOpen(entry: Entry): boolean {
  return worded(entry).some(isForPlayers);
}

export function linesOf({ summary, heading, details, secret }: LogItem): Line[] {
  return [[...(heading ?? summary), ...(secret ? [span("  (GM only)", "faint")] : [])], ...details];
}
