import { sameName } from "../../base/names.ts";
import { counted, signed } from "../../base/text.ts";
import type { WrittenDegrees } from "../degrees.ts";
import { degreesOf } from "../degrees.ts";
import type { CheckDie } from "../die.ts";
import { checkDie, criticalRanges, lowWins, totalsOn } from "../die.ts";
import type { WrittenRung } from "../ladders.ts";
import { EDGES, ladderNamed } from "../ladders.ts";
import type { Ruleset } from "../ruleset.ts";
import { adding, facesText, formulaText, joined, kindsText, sentences, totalsText } from "./phrases.ts";
/* How a ruleset's checks go, in words. */

export interface RuleWords {
  name: string;
  text: string;
}

export function dieIn({ die, wins }: Ruleset): CheckDie {
  return checkDie(die, wins === "low");
}

const MEETING = {
  counted: "count the sources of advantage and of disadvantage, and the side with more wins",
  cancel: "any advantage and any disadvantage cancel out",
  stack: "count the sources of advantage and of disadvantage, and roll one more die for each that one side is ahead",
};

function ladderText(rungs: readonly WrittenRung[]): string {
  const steps = rungs.map(({ dice = 1, die, bonus }, place) => {
    const roll =
      (die || dice > 1) &&
      `roll ${die ?? ""}${die && dice > 1 ? " " : ""}${dice > 1 ? `${dice} times and keep one` : ""}`;
    const count = place === rungs.length - 1 ? `${place + 1} or more` : place + 1;
    return `with ${count}, ${joined([roll, bonus && adding(bonus, "the result")]) || "nothing changes"}`;
  });
  return sentences(steps.join("; "), rungs.some(({ die }) => die) && "each die's best face stands for 20");
}

function degreesText(written: WrittenDegrees, die: CheckDie): string {
  const { bands, up, down } = degreesOf(written);
  const steps = bands.map(({ name, from, roll, outcome, critical }) => {
    const reach = [from !== undefined && `from ${signed(from)}`, roll && `on a roll of ${facesText(roll, die)}`];
    const what = `${critical ? "critical " : ""}${outcome}`;
    const says = sameName(name, what) || (!critical && name.toLowerCase().includes(outcome));
    return `${name}${says ? "" : ` (a ${what})`} ${joined(reach, "or") || "below that"}`;
  });
  return sentences(
    `by how far the result beats the DC: ${steps.join("; ")}`,
    up && `a roll of ${facesText(up, die)} is one step better`,
    down && `a roll of ${facesText(down, die)} is one step worse`,
  );
}

function criticalsText(rules: Ruleset, die: CheckDie): string {
  const { success, failure, doubleDice, damage } = rules.critical;
  const { from, upTo } = criticalRanges(rules);
  const best = totalsOn(die.notation).outcomes.filter((total) => 20 - Math.abs(die.best - total) >= from);
  const worst = totalsOn(die.notation).outcomes.filter((total) => Math.abs(total - die.worst) < upTo);
  return sentences(
    success.length > 0 && `on ${kindsText(success)}, a roll of ${totalsText(best)} always succeeds, and is a critical`,
    failure.length > 0 && `on ${kindsText(failure)}, a roll of ${totalsText(worst)} always fails`,
    success.length + failure.length === 0 && "no roll decides a check by itself",
    damage
      ? `a critical hit's damage is: ${formulaText(damage)}`
      : doubleDice && "a critical hit rolls its damage dice twice",
  );
}

export function checkWords(rules: Ruleset): RuleWords[] {
  const { dc, proficiency, ride, spells, durability } = rules;
  const die = dieIn(rules);
  const { base, levelsPerStep, adds, expertise = 2, fields } = proficiency;
  const edges = EDGES.filter((edge) => !ladderNamed(rules, edge));
  const texts: [string, string | false][] = [
    [
      "A check",
      sentences(
        `roll ${die.notation} and ${lowWins(die) ? "take your modifiers from it: at or under" : "add your modifiers: meeting"} the DC succeeds`,
        dc.default !== undefined && `the DC is ${dc.default} unless the GM says otherwise`,
        dc.min !== undefined && dc.max !== undefined && `a DC runs from ${dc.min} to ${dc.max}`,
        `in a contest, a tie is a ${rules.contestTie} for whoever acts`,
      ),
    ],
    [
      "Difficulties",
      sentences(
        Object.entries(dc.named)
          .map(([name, value]) => `${name} ${value}`)
          .join(", "),
      ),
    ],
    [
      "Advantage",
      sentences(
        MEETING[rules.advantage],
        ...edges.map(
          (edge) =>
            `with ${edge}, ${rules.advantage === "stack" ? "" : "roll twice and "}keep the ${edge === "advantage" ? "better" : "worse"}`,
        ),
      ),
    ],
    ...Object.entries(rules.ladders).map(([name, rungs]): [string, string] => [
      `Sources of ${name}`,
      sentences(ladderText(rungs)),
    ]),
    ["Criticals", criticalsText(rules, die)],
    ...(rules.degrees ?? []).map((each): [string, string] => [
      `Degrees on ${kindsText(each.kinds)}`,
      degreesText(each, die),
    ]),
    [
      "Proficiency",
      sentences(
        `the bonus is ${signed(base)}, and 1 more every ${counted(levelsPerStep, "level")}`,
        adds && `a check adds ${formulaText(adds)} in its place`,
        fields ? "it is for abilities and free-form fields" : expertise !== 1 && `expertise adds it ${expertise} times`,
      ),
    ],
    [
      "Spells",
      sentences(
        `a ${spells.attack} is made against ${spells.against === "ac" ? "AC" : "the target's defence"}, and a tie is a ${spells.ties}`,
        spells.saveBase !== undefined &&
          `a spell's save DC is ${spells.saveBase} plus the caster's ability and proficiency`,
        spells.perTurn && `a turn allows ${counted(spells.perTurn, "levelled spell")}`,
        `the DC to keep concentrating is ${formulaText(rules.concentration.dc)}`,
      ),
    ],
    [
      "Let it Ride",
      ride.binds !== "nobody" &&
        sentences(`on ${kindsText(ride.kinds)}, a result stands for the ${ride.binds} until circumstances change`),
    ],
    [
      "Durability",
      durability.wear > 0 &&
        sentences(
          `a critical miss costs your weapon ${durability.wear} of its durability, and a critical hit on you costs your armour as much`,
        ),
    ],
  ];
  return texts.flatMap(([name, text]) => (text ? { name, text } : []));
}
