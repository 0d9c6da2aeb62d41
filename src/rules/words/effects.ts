import { sameName } from "../../base/names.ts";
import { counted } from "../../base/text.ts";
import { folded } from "../../dice/fold.ts";
import { withReferences } from "../../dice/references.ts";
import { ABILITY_NAMES } from "../abilities.ts";
import { parseDamage } from "../damage.ts";
import type { CheckDie } from "../die.ts";
import { totalFor } from "../die.ts";
import type { Window, WrittenEffect } from "../effect.ts";
import type { Changes, Effect, Price, Rule } from "../kinds.ts";
import { REACTION, SLOT, type STANDING_CHANGES } from "../kinds.ts";
import type { Deed, Operation, OperationName, OperationValues } from "../operations.ts";
import { deedText, durationText, endingsText } from "../wording.ts";
import { whenText } from "./conditions.ts";
import { adding, faceRange, facesText, formulaText, joined, REFILLS, sentences } from "./phrases.ts";

/* What an effect does, in words. They are made from its keys, so they cannot drift from what is played. */

type Change = (typeof STANDING_CHANGES)[number] | keyof Changes;
type Wording<Of, Key extends keyof Of> = { [Each in Key]: (value: NonNullable<Of[Each]>, die: CheckDie) => string };

const just = (words: string) => (): string => words;
const around =
  (before: string, after = "") =>
  (value: number | string): string =>
    `${before} ${formulaText(value)} ${after}`.trim();
const listing =
  (before: string, after = "") =>
  (names: readonly string[]): string =>
    `${before} ${joined(names)} ${after}`.trim();

const CHANGES: Wording<Pick<WrittenEffect, Change>, Change> = {
  die: (die) => `roll ${die}, whose best total stands for 20 and whose worst for 1`,
  wins: (wins) =>
    wins === "low" ? "low rolls win, so the lowest roll stands for 20 and the highest for 1" : "high rolls win",
  setDc: around("the DC is the"),
  noModifiers: just("nothing is added"),
  advantage: just("advantage"),
  disadvantage: just("disadvantage"),
  noAdvantage: just("no advantage counts"),
  advantageDice: around("advantage rolls", "dice"),
  bonus: (bonus) => adding(bonus, "the result"),
  climbs: (ladder) => `one source of ${ladder}`,
  dc: (dc) => adding(dc, "the DC or AC"),
  leastAc: around("AC is at least"),
  ability: (ability) =>
    `use ${joined(
      [ability].flat().map((each) => (each === "spell" ? "the spellcasting ability" : ABILITY_NAMES[each])),
      "or",
    )}`,
  proficiency: around("proficiency counts", "times"),
  reroll: ({ faces, lock, once }, die) =>
    `re-roll ${faces ? `a ${facesText(faces, die)}` : "one die"}${once ? " once" : ""}${lock ? " and keep the new roll" : ""}`,
  extraDie: (which) =>
    `roll once more and use the ${which === "lower" ? "worse" : which === "new" ? "new roll" : "better"}`,
  setRoll: (face, die) => `the roll is ${typeof face === "number" ? totalFor(die, face) : formulaText(face)}`,
  floor: around("a lower roll counts as"),
  least: around("a lower result counts as"),
  criticalFrom: (from, die) => `a roll of ${facesText(faceRange(from, 20), die)} is a critical`,
  failsUpTo: (upTo, die) => `a roll of ${facesText(faceRange(1, upTo), die)} is a critical failure`,
  confirm: (outcomes) => `a critical ${joined(outcomes, "or")} counts only if a second roll ends the same way`,
  noCritical: just("a critical success is an ordinary one"),
  hitsAreCritical: just("every hit is a critical"),
  succeed: just("the check succeeds"),
  fail: just("the check fails"),
  hides: (hidden) =>
    ({
      roll: "only the GM sees the roll",
      dc: "only the GM sees the DC",
      nothing: "everyone sees the roll and its DC",
    })[hidden],
  damage: (damage) => adding(damage, "an attack's damage"),
  weaponDice: around("the weapon's dice become"),
  magical: just("the attack is magical"),
  power: (power) => adding(power, "an action's damage"),
  healing: (healing) => adding(healing, "healing"),
  actionDice: around("the damage dice of an action that is no attack become"),
  healingDice: around("the dice of healing become"),
  halfAnyway: just("a miss or a save still takes half damage"),
  resists: listing("resist", "damage"),
  immune: listing("be immune to"),
  vulnerable: listing("be vulnerable to", "damage"),
  reduce: around("take", "less damage"),
  share: (share) => `take ${{ 0: "no", 0.5: "half", 2: "double" }[share] ?? `${share} times the`} damage`,
  prevent: just("the damage is stopped"),
  redirect: just("take the damage in its target's place"),
  stayAt: (hp) => `stay at ${counted(hp, "hit point")}`,
  waive: (what) => (what === "slot" ? "cast with no slot" : "cast past the limit for a turn"),
  moreHp: (more) => adding(more, "the hit point maximum"),
  halfHp: just("the hit point maximum is halved"),
};

const amounts =
  (verb: string) =>
  (all: OperationValues["gain"]): string =>
    `${verb} ${joined(Object.entries(all).map(([pool, amount]) => `${formulaText(amount)} ${pool}`))}`;

const OPERATIONS: Wording<OperationValues, OperationName> = {
  damage: around("take", "damage"),
  heal: around("heal"),
  temp: around("gain", "temporary hit points"),
  stabilise: just("become stable"),
  raise: (hp) => `come back to life with ${counted(hp, "hit point")}`,
  revive: around("come round with", "hit points"),
  stayUp: around("stay up with", "hit points"),
  deathSave: (outcome) => `count a death save ${outcome}`,
  kill: just("die"),
  tell: (text) => `"${text}"`,
  exhaustion: (levels) =>
    typeof levels === "number"
      ? `${levels < 0 ? "lose" : "gain"} ${counted(Math.abs(levels), "level")} of exhaustion`
      : `gain ${formulaText(levels)} levels of exhaustion`,
  grant: (effect) => `gain ${effect}`,
  end: (effect) => `lose ${effect}`,
  narrow: (effect) => `keep ${effect} for this skill alone`,
  gain: amounts("gain"),
  lose: amounts("lose"),
  table: (table) => `roll on the table "${table}"`,
  wear: (item) => `wear down the ${item}`,
  destroy: (item) => `lose the ${item}`,
  hitDice: around("spend up to", "hit dice to heal"),
  carry: around("be carried to safety with", "companions"),
  act: (deed, die) => `face ${deedWords(deed, die)}`,
};

function worded<Of, Key extends keyof Of>(wording: Wording<Of, Key>, written: Partial<Of>, die: CheckDie): string[] {
  return (Object.keys(wording) as Key[]).flatMap((key) => {
    const value = written[key];
    const isOff =
      value === undefined ||
      value === null ||
      value === false ||
      (value === 0 && key !== "share" && key !== "proficiency");
    return isOff ? [] : wording[key](value, die);
  });
}

/** A stat block's line needs numbers, so a deed with references is told more briefly. */
function deedWords({ does = [], otherwise = [], ...deed }: Deed, die: CheckDie): string {
  const { save, damage, heal, effect } = deed;
  const brief = [
    save && `a ${ABILITY_NAMES[save]} save`,
    damage && `${formulaText(damage)} damage`,
    heal && `${formulaText(heal)} healing`,
    effect && joined(effect),
  ];
  const [lands, fails] = save ? ["on a failed save", "on a made one"] : ["if it takes effect", "if not"];
  const then = (lead: string, all: readonly Operation[]): string | false =>
    all.length > 0 && `${lead}, ${operationsText(all, die).join(" and ")}`;
  const main = JSON.stringify(deed).includes("@") ? joined(brief) : deedText(deed);
  return [main, then(lands, does), then(fails, otherwise)].filter(Boolean).join("; ");
}

export function operationsText(does: readonly Operation[], die: CheckDie): string[] {
  return does.flatMap(({ to, degree, rounds, until, ...operation }) =>
    worded(OPERATIONS, operation, die).map((text) =>
      [
        to === "other" ? "the other party is to" : to === "giver" && "whoever gave this is to",
        text,
        rounds && `for ${durationText(rounds)}`,
        until && `${rounds ? "or " : ""}${endingsText(until)}`,
        degree && `at ${joined(degree, "or")}`,
      ]
        .filter(Boolean)
        .join(" "),
    ),
  );
}

const MOMENTS: Record<Window, string> = {
  "before-roll": "before a roll",
  reroll: "once the dice are down",
  "after-roll": "after a roll",
  "after-failure": "after a failure",
  hit: "on a hit",
  "before-damage": "before damage lands",
  dropping: "in place of dropping to 0 hit points",
  casting: "when casting",
  checked: "after a check",
  damaged: "after damage",
  dropped: "on dropping to 0 hit points",
  "turn-start": "as a turn begins",
  "turn-end": "as a turn ends",
  "fight-start": "as a fight begins",
  "short-rest": "after a short rest",
  "long-rest": "after a long rest",
};

const WHOSE = { self: "your own", ally: "an ally's", enemy: "an enemy's", attacker: "an attacker's" };

function priceWords({ pools, exhaustion }: Price, usesKey: string): string {
  const parts = pools.map(({ pool, amount }) => {
    if (pool === REACTION) return "your reaction";
    if (pool === SLOT) return `a slot of level ${amount} or higher`;
    return typeof amount === "number"
      ? pool === usesKey && amount === 1
        ? "one use"
        : `${amount} ${pool}`
      : amount === "any"
        ? `any amount of ${pool}`
        : `${pool} for each ${amount}`;
  });
  return joined([...parts, exhaustion && `${counted(exhaustion, "level")} of exhaustion`]);
}

function ruleText(rule: Rule, key: string, die: CheckDie): string {
  const whose = rule.kind !== "action" && rule.affects?.some((whom) => whom !== "self") && rule.affects;
  const price = "price" in rule && priceWords(rule.price, key);
  const lead = [
    "window" in rule && MOMENTS[rule.window],
    whose &&
      `(${joined(
        whose.map((whom) => WHOSE[whom]),
        "or",
      )})`,
    rule.kind === "standing" && rule.aura && "for you and your allies",
    whenText(rule.when, die),
  ].filter(Boolean);
  const changes = rule.kind === "standing" ? rule : rule.kind === "offer" ? rule.changes : {};
  const results = [
    ...worded(CHANGES, changes, die),
    ...operationsText("does" in rule ? rule.does : [], die),
    rule.kind === "action" && rule.act && deedWords(rule.act, die),
  ].filter(Boolean);
  const choice = price ? `you can spend ${price}` : rule.kind === "offer" && !rule.automatic && "if you choose";
  const terms = rule.kind === "offer" && rule.automatic && price ? `for ${price}` : choice;
  return [[lead.join(" "), terms].filter(Boolean).join(", "), results.join("; ")].filter(Boolean).join(": ");
}

/** What a spell or a feature does, for a list in which its price goes without saying. */
export function effectInShort(
  effect: Effect,
  die: CheckDie,
  effectNamed: (name: string) => Effect | undefined,
): string {
  const { act, level, choices } = effect.written;
  if (level === undefined || effect.rules[0].kind !== "action") return effectWords(effect, die) || effect.text;
  const numbered = (deed: Deed): Deed => {
    const { damage, heal, ...rest } = withReferences(deed, { slot: level, cantrip: 1 });
    const plain = (dice: string): string => (dice.includes("@") ? dice : folded(dice));
    const parts = damage && parseDamage(damage).map(({ dice, type }) => `${plain(dice)} ${type ?? ""}`.trim());
    return { ...rest, damage: parts ? parts.join(" + ") : undefined, heal: heal && plain(heal) };
  };
  const [given] = act?.effect?.filter((name) => sameName(name, effect.name)) ?? [];
  const lasting = given && effectNamed(given);
  const ways = choices && `one of: ${Object.keys(choices).join(", ")}`;
  return (
    sentences(lasting ? effectWords(lasting, die) : act && deedWords(numbered(act), die), ways, effect.text) ||
    "What it does is left to the GM."
  );
}

/** Its own `text` is added only where the keys leave something unsaid. */
export function effectWords({ rules, key: own, text, written }: Effect, die: CheckDie): string {
  const { uses, refill = "long-rest", rounds, until, includes, incapacitated, levels, ifHas, choices = {} } = written;
  const [[first], key] = [rules, uses ? own : ""];
  const gives = rules.some((rule) => "does" in rule && rule.does.some(({ grant }) => grant));
  const isBare =
    first.kind === "action" ? !first.act && first.does.length === 0 : !ruleText({ ...first, when: [] }, key, die);
  return sentences(
    ...rules.map((rule) => ruleText(rule, key, die)),
    ...Object.entries(choices).map(([name, deed]) => `${name}: ${deedWords(deed, die)}`),
    (isBare || gives || written.fightsOn || written.freeCasting) && text,
    incapacitated && "you cannot act or react",
    written.noReactions && "you take no reactions",
    written.moreTargets && `your next spell has ${counted(written.moreTargets, "more target")}`,
    includes && `it comes with ${joined(includes)}`,
    uses && `uses: ${formulaText(uses)}, back ${REFILLS[refill]}`,
    rounds && `it lasts ${durationText(rounds)}`,
    until && `it lasts ${rounds ? "at most " : ""}${endingsText(until)}`,
    (levels || ifHas) && "it changes with the sheet's level and features",
  );
}
