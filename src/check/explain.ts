import { sameName } from "../base/names.ts";
import { joinSpans, type Line, type Span, signed, span } from "../base/text.ts";
import { D20, lowWins } from "../rules/die.ts";
import { taking } from "./price.ts";
import type { CheckReport, D20Report, DamageReport, RollReport } from "./report.ts";
import { UNNAMED } from "./sources.ts";

type Dc = Pick<CheckReport, "dc" | "dcSource" | "dcFromTarget">;

/** "Hard (DC 20)", "Wight's AC 14", "DC 15". */
export function dcLabel({ dc, dcSource, dcFromTarget }: Dc): string {
  if (dc === null) return dcSource;
  if (dcFromTarget) return `${dcSource} ${dc}`;
  return dcSource ? `${dcSource} (DC ${dc})` : `DC ${dc}`;
}

export function heading(report: Pick<CheckReport, "actor" | "title"> & Dc): Line {
  const parts = [span(report.actor, "strong"), span(report.title), span(dcLabel(report))];
  return joinSpans(
    parts.filter(({ text }) => text).map((part) => [part]),
    " · ",
  );
}

export function verdict({
  outcome,
  critical,
  kind,
  degree,
}: Pick<CheckReport, "outcome" | "critical" | "kind" | "degree">): Span | undefined {
  const word = outcome ?? critical;
  if (!word) return undefined;
  const shown = kind === "attack" ? { success: "hit", failure: "miss" }[word] : word;
  const usual = `${critical ? "critical " : ""}${shown}`;
  const told =
    !degree ||
    sameName(degree, word) ||
    sameName(degree, shown) ||
    sameName(degree, `${critical ? "critical " : ""}${word}`);
  // A degree's name may not say how the check ended.
  const bare = !critical && degree?.toLowerCase().includes(shown);
  return span((told ? usual : bare ? degree : `${usual}: ${degree}`).toUpperCase(), word);
}

/** A result in a few lines that hide nothing. */
export function explain(report: CheckReport): Line[] {
  const { opponent, offers, damageParts = [] } = report;
  const typed =
    [report, opponent].some((roll) => roll?.d20s.some((d20) => d20.typed)) ||
    damageParts.some(({ dice }) => dice[0]?.typed);
  const body: Line[] = [];
  if (report.rides) body.push([span("Let it Ride: nothing is rolled, and this result stands", "strong")]);
  if (opponent?.d20s.length || opponent?.roll) {
    const crit = verdict({ ...opponent, outcome: null });
    body.push([span(`${opponent.actor} · ${opponent.title}`, "faint")]);
    body.push(...rollLines(opponent, typed, crit).map((line) => [span("  "), ...line]));
  }
  body.push(...rollLines(report, typed, verdict(report)));
  if (report.again) {
    const ruled = report.again.confirms !== undefined && span(report.again.confirms ? "confirmed" : "not confirmed");
    body.push([span("rolled again, to confirm the critical", "faint")]);
    body.push(
      ...rollLines(report.again, typed, ruled || undefined)
        .slice(-1)
        .map((line) => [span("  "), ...line]),
    );
  }
  for (const offer of offers)
    body.push([span(`${offer.holder || "The actor"} ${taking(offer, "spends", "uses")}`, "faint")]);
  for (const { source, value } of report.dcChanges)
    body.push([span(`the DC includes ${signed(value)} ${source}`, "faint")]);
  for (const note of report.notes) body.push([span(note, "faint")]);
  if (typeof report.damage === "number") body.push(damageLine(report, damageParts, typed));
  return [heading(report), ...body.map((line) => [span("  "), ...line])];
}

function sourcesLine({ mode, advantages, disadvantages }: RollReport): string | undefined {
  const [winners, losers] = mode === "disadvantage" ? [disadvantages, advantages] : [advantages, disadvantages];
  if (winners.length === 0) return undefined;
  if (losers.length === 0 && winners.join() === UNNAMED) return mode;
  if (losers.length === 0) return `${mode}: ${winners.join(", ")}`;
  if (mode !== "normal") return `${mode}: ${winners.join(", ")} outnumber ${losers.join(", ")}`;
  return `normal roll: advantage (${winners.join(", ")}) and disadvantage (${losers.join(", ")}) cancel`;
}

/** Once any die is real, the ones that we rolled say so. */
function hand(typed: boolean, anyTyped: boolean): string[] {
  return anyTyped && !typed ? ["rolled"] : [];
}

function d20Spans({ face, parts, fate, source, locked, typed }: D20Report, anyTyped: boolean): Line {
  const notes = [
    ...(parts ? [parts.join(" ")] : []),
    ...(source ? [source] : []),
    ...(locked ? ["locked"] : []),
    ...(fate === "rerolled" ? ["re-rolled"] : []),
    ...hand(typed, anyTyped),
  ];
  const shown = span(`${face}`, fate === "kept" || fate === "undecided" ? "die" : "struck");
  return notes.length ? [shown, span(` (${notes.join(", ")})`, "faint")] : [shown];
}

function rollLines(report: RollReport, anyTyped: boolean, outcome: Span | undefined): Line[] {
  const parts: Line[] = [];
  if (report.d20s.length || report.roll) {
    const faces = report.d20s.length
      ? report.d20s.map((d20) => d20Spans(d20, anyTyped))
      : [[span(`${report.roll}`, "die")]];
    const { notation } = report.die ?? D20;
    const marks = [lowWins(report.die ?? D20) && "low wins", report.d20s.some(({ typed }) => typed) && "typed"].filter(
      Boolean,
    );
    parts.push([
      span(`${report.passive ? "passive" : notation}${marks.length > 0 ? ` (${marks.join(", ")})` : ""}  `, "faint"),
      ...joinSpans(faces, "  "),
    ]);
    for (const { source, value, dice } of report.modifiers) {
      const rolled = dice && [
        dice.faces.length > 1 ? `${dice.notation}: ${dice.faces.join(" ")}` : dice.notation,
        ...hand(dice.typed, anyTyped),
      ];
      parts.push([span(signed(value)), span(` ${source}${rolled ? ` (${rolled.join(", ")})` : ""}`, "faint")]);
    }
  }
  if (report.result !== null) parts.push([span("= "), span(`${report.result}`, "strong")]);
  if (outcome) parts.push([outcome]);
  const sources = sourcesLine(report);
  return [
    ...(sources ? [[span(sources)]] : []),
    ...(parts.length ? [joinSpans(parts, "   ")] : []),
    ...report.dropped.map(({ source, value }) => [
      span(`dropped ${typeof value === "number" ? signed(value) : value} ${source}: a source counts once`, "faint"),
    ]),
  ];
}

export function damageLine(
  { damage, outcome, magical }: Pick<CheckReport, "damage" | "outcome" | "magical">,
  parts: readonly DamageReport[],
  anyTyped: boolean,
): Line {
  const details = parts.map(({ type, rolled, dice, amount, defence, cuts = [] }) => {
    const thrown = dice.map(({ notation, faces, typed }) =>
      faces.length ? `${notation} [${[faces.join(" "), ...hand(typed, anyTyped)].join(", ")}]` : notation,
    );
    const sum = `${thrown.length > 0 ? `${thrown.join(" + ")} = ` : ""}${rolled}${type ? ` ${type}` : ""}`;
    const steps = cuts.map(({ source, left }) => `${source}: ${left}`);
    return [sum, ...steps, ...(defence ? [`${defence}: ${amount}`] : [])].join(", ");
  });
  const label = ` ${magical ? "magical " : ""}damage${outcome ? "" : " if it hits"}`;
  return [span(`${damage}`, "strong"), span(label), span(details.length ? `   ${details.join("; ")}` : "", "faint")];
}
