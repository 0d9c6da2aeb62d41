import { counted, signed } from "../base/text.ts";
import { folded } from "../dice/fold.ts";
import { ABILITY_NAMES } from "./abilities.ts";
import { parseDamage } from "./damage.ts";
import type { Deed, Operation } from "./operations.ts";

/* A deed in a line, as a stat block would put it. Its numbers have been written in. */

type Until = NonNullable<Deed["until"]>[number];

const UNTIL: Record<Until, string> = {
  "turn-start": "its holder's next turn begins",
  "turn-end": "its holder's next turn ends",
  "giver-turn-start": "its giver's next turn begins",
  "giver-turn-end": "its giver's next turn ends",
  "short-rest": "a rest",
  "long-rest": "a long rest",
  damaged: "its holder is hurt",
  incapacitated: "its holder is incapacitated",
  unconscious: "its holder is unconscious",
  "giver-falls": "its giver falls",
};

/** `more` are endings that are told in words already. */
export function endingsText(until: readonly Until[], more: readonly string[] = []): string {
  return `until ${[...until.map((when) => UNTIL[when]), ...more].join(" or ")}`;
}

/** "3 rounds", "1 minute", "8 hours". */
export function durationText(rounds: number): string {
  const units = [
    ["day", 14_400],
    ["hour", 600],
    ["minute", 10],
  ] as const;
  const [unit, length] = units.find(([, each]) => rounds >= each && rounds % each === 0) ?? ["round", 1];
  return counted(rounds / length, unit);
}

function effectText({ effect, rounds, until = [], repeat }: Deed): string | undefined {
  const lasts = rounds === undefined ? undefined : valueIn(rounds);
  return (
    effect &&
    [
      effect.join(" and "),
      lasts && `for ${durationText(lasts)}`,
      (until[0] || repeat) && `${lasts ? "or " : ""}${endingsText(until, repeat && ["it saves"])}`,
    ]
      .filter(Boolean)
      .join(" ")
  );
}

function valueIn(formula: number | string): number {
  return Number(folded(`${formula}`));
}

function operationText({ grant, end, stabilise, raise, damage }: Omit<Operation, "act">): string | undefined {
  return grant ?? damage ?? (end && `ends ${end}`) ?? (stabilise ? "stable" : raise ? "back to life" : undefined);
}

export function deedText(deed: Deed): string {
  const { attack, toHit, attacks, check, times = 1, save, dc, damage, half, heal, temp, does = [], rider } = deed;
  const against = dc === undefined ? "" : `DC ${valueIn(dc)} `;
  const roll =
    attacks?.join(", ") ??
    (save && `${against}${ABILITY_NAMES[save]} save`) ??
    (check && `${against}${check}`) ??
    (toHit === undefined ? attack && `${attack} spell attack` : `${signed(toHit)} to hit`);
  const dice =
    damage &&
    parseDamage(damage)
      .map((part) => `${folded(part.dice)} ${part.type ?? "damage"}`)
      .join(" + ");
  const results = [
    dice && `${dice}${half ? ", or half" : ""}`,
    heal && `heals ${folded(heal)}`,
    temp && `${folded(temp)} temporary hit points`,
    effectText(deed),
    ...does.map(operationText),
    rider && `then ${deedText(rider)}`,
  ];
  const text = [roll, results.filter(Boolean).join("; ")].filter(Boolean).join(": ");
  return valueIn(times) > 1 ? `${valueIn(times)} × ${text}` : text;
}
