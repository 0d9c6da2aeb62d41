import { sameName } from "../base/names.ts";
import { same } from "../base/same.ts";
import { exceptionsIn, INITIATIVE, TRAIT_CONDITIONS, type When } from "./conditions.ts";
import { isCheckStep, type Window, type WrittenEffect } from "./effect.ts";
import {
  alternatives,
  CHANGES_AT,
  CHECK_CHANGES,
  DEFENCES,
  has,
  OFFER_CHANGES,
  type Offer,
  type Place,
  type Rule,
  reachesOthers,
  readEffect,
  STANDING_CHANGES,
  type Trigger,
  unchosenRule,
} from "./kinds.ts";
import type { Operation } from "./operations.ts";
import { type Deed, OPERATION_NAMES } from "./operations.ts";

/* Every key acts where it is written. This finds the ones that could not, so that no house rule is silently dead. */

type Key = keyof WrittenEffect;

export interface Fault {
  path: (string | number)[];
  message: string;
  /** The key is only left with nothing to do, which is no mistake where it was inherited. */
  idle?: true;
}

const PRICE: Key[] = ["cost", "uses", "reaction", "refill", "recharge", "shortRest", "level", "act"];
const LASTING: Key[] = ["rounds", "until", "moreTargets"];
const CHANGES: Key[] = [...STANDING_CHANGES, ...OFFER_CHANGES];
const ON_DAMAGE = [
  ...TRAIT_CONDITIONS,
  "outcome",
  "critical",
  "mode",
  "roll",
  "degree",
  "damageType",
  "dealt",
  "giver",
] as const;
const ON_CHECK = [...TRAIT_CONDITIONS, "giver"] as const;

/** What each window knows. The holder's role and turn are known everywhere. */
const CONDITIONS_AT: Record<Window, readonly (keyof When)[]> = {
  "before-roll": TRAIT_CONDITIONS,
  reroll: TRAIT_CONDITIONS,
  "after-roll": [...TRAIT_CONDITIONS, "roll", "degree", "mode"],
  "after-failure": [...TRAIT_CONDITIONS, "roll", "degree", "mode"],
  checked: [...ON_CHECK, "outcome", "critical", "mode", "roll", "degree"],
  hit: [...ON_CHECK, "critical", "mode", "roll", "degree"],
  "before-damage": ON_DAMAGE,
  dropping: [...ON_DAMAGE, "outright"],
  damaged: [...ON_DAMAGE, "dying"],
  dropped: [...ON_DAMAGE],
  casting: [],
  "turn-start": [],
  "turn-end": [],
  "fight-start": [],
  "short-rest": [],
  "long-rest": [],
};

const NOBODYS_TURN: Window[] = ["fight-start", "short-rest", "long-rest"];

function* present(written: WrittenEffect, keys: readonly Key[], message: string): Generator<Fault> {
  for (const key of keys) if (has(written, key)) yield { path: [key], message };
}

function* conditionFaults(written: WrittenEffect, known: readonly (keyof When)[], where: string): Generator<Fault> {
  // Whoever has dropped is always bloodied, so there it would ask nothing.
  const allowed = [
    ...known,
    "role",
    ...(NOBODYS_TURN.some((window) => known === CONDITIONS_AT[window]) ? [] : ["ownTurn"]),
    "has",
    "if",
    "unless",
    ...(known === CONDITIONS_AT.dropped ? [] : ["bloodied"]),
  ];
  for (const [key, value] of alternatives(written).flatMap((when) =>
    [when, ...exceptionsIn(when)].flatMap(Object.entries),
  )) {
    if (!allowed.includes(key))
      yield { path: ["when", key], message: `"${key}" is not known ${where}, which can ask ${allowed.join(", ")}.` };
    else if (Array.isArray(value) && value.length === 0)
      yield { path: ["when", key], message: "An empty list is never met." };
  }
}

/** Damage is added to attacks alone, and only an attack has a weapon or a range. */
function* attackFaults(written: WrittenEffect): Generator<Fault> {
  const others = alternatives(written).filter(({ kind }) => kind?.length && !kind.includes("attack"));
  const never = others.length > 0 && others.length === alternatives(written).length;
  if (
    others.some(({ weapon, ranged }) => weapon || ranged) ||
    (never && (written.damage || written.weaponDice || written.offer === "hit"))
  )
    yield { path: ["when"], message: 'This is for attacks, and "kind" leaves them out.' };
  const onlyAttacks =
    alternatives(written).length > 0 && alternatives(written).every(({ kind }) => same(kind, ["attack"]));
  if (onlyAttacks)
    yield* present(
      written,
      ["actionDice", "healingDice", "healing"],
      'This is for actions that are no attack, and "kind" leaves those out.',
    );
}

function* contradictions(written: WrittenEffect): Generator<Fault> {
  for (const when of alternatives(written)) {
    const { unless: _unless, ...rest } = when;
    const includes = (exception: When): boolean =>
      Object.entries(exception).every(([key, value]) => same(value, rest[key as keyof typeof rest]));
    if (when.outcome && when.critical && when.outcome !== when.critical)
      yield {
        path: ["when", "critical"],
        message: `This could never act: a critical ${when.critical} is no ${when.outcome}.`,
      };
    else if (exceptionsIn(when).some(includes))
      yield { path: ["when", "unless"], message: "This could never act: it rules out all that is asked for." };
  }
}

function* standingFaults(written: WrittenEffect): Generator<Fault> {
  const onChecks = CHECK_CHANGES.some((change) => has(written, change));
  const onDamage = DEFENCES.some((change) => has(written, change));
  const idle: Key[] = onChecks ? [] : onDamage ? ["affects", "source"] : ["affects", "source", "when"];
  const onlyDamage = CHECK_CHANGES.every((change) => change === "damage" || !has(written, change));
  if (
    written.aura &&
    (written.affects || written.resists || written.vulnerable || has(written, "share") || !(onChecks || written.immune))
  )
    yield { path: ["aura"], message: 'An aura changes checks, or makes immune to conditions, and needs no "affects".' };
  for (const fault of present(written, idle, "This is about checks, and nothing here changes one."))
    yield { ...fault, idle: true };
  yield* conditionFaults(
    written,
    onChecks
      ? [...ON_CHECK, ...(onlyDamage ? ["critical" as const] : [])]
      : ON_DAMAGE.filter((key) => key !== "dealt" && key !== "giver"),
    "to a standing effect",
  );
  if (written.does)
    yield { path: ["does"], message: 'A standing effect has no moment for this. Put it under "also", with an "on".' };
  if (written.reroll && !written.reroll.faces)
    yield { path: ["reroll"], message: 'Give the "faces" to re-roll, or make it an "offer".' };
  const isInitiative = ({ skill }: When): boolean => skill?.every((each) => sameName(each, INITIATIVE)) ?? false;
  if (written.wins === "low" && alternatives(written).some(isInitiative))
    yield { path: ["wins"], message: "This could never act: turns run from the highest initiative." };
  const { faces = [], lock, once } = written.reroll ?? {};
  if (!lock && !once && new Set(faces.filter((face) => face <= 20)).size === 20)
    yield { path: ["reroll"], message: 'This could never end: every face is re-rolled. Add "lock" or "once".' };
}

function* offerFaults(written: WrittenEffect, window: Window): Generator<Fault> {
  const allowed: readonly Key[] = CHANGES_AT[window];
  const others = CHANGES.filter((change) => !allowed.includes(change));
  const choices = [...allowed, "does"].join(", ");
  if (written.offer && written.automatic)
    yield { path: ["automatic"], message: 'Give "offer" or "automatic", not both.' };
  yield* present(written, others, `This cannot happen at "${window}", which allows ${choices}.`);
  yield* conditionFaults(written, CONDITIONS_AT[window], `at "${window}"`);
  // Within a check an offer is weighed by what it does to the roll, so one that does nothing to it is never taken.
  const needed = isCheckStep(window) || window === "casting" ? allowed : [...allowed, "does" as const];
  if (![...needed, ...others].some((key) => has(written, key)))
    yield { path: [written.automatic ? "automatic" : "offer"], message: `Say what it does: ${needed.join(", ")}.` };
  if (!isCheckStep(window) && window !== "hit")
    yield* present(written, ["source"], "Sources are compared only within a check, or on a hit.");
  if (isCheckStep(window) || window === "casting" || !written.does)
    yield* present(written, ["concentration"], 'Only what an offer "does" after a check is over can be kept up.');
  if (window === "casting") yield* present(written, ["affects", "automatic"], "A caster names this with the spell.");
  const isOpen = typeof written.cost === "object" && Object.values(written.cost).includes("any");
  if (isOpen && (written.automatic || (window !== "after-roll" && window !== "after-failure")))
    yield {
      path: ["cost"],
      message: 'An amount is chosen only for an action, or an offer at "after-roll" or "after-failure".',
    };
  if (window === "fight-start" || window.endsWith("rest"))
    yield* present(written, ["reaction"], "A reaction is spent only in someone's turn.");
  if (written.redirect && !reachesOthers(written))
    yield { path: ["redirect"], message: 'Say whose damage the holder takes, such as "affects: ally".' };
}

/** Whether its window is about its holder and nobody else. */
function isAlone({ window, affects = ["self"] }: Offer | Trigger): boolean {
  return CONDITIONS_AT[window].length === 0 && affects.every((whom) => whom === "self");
}

function setsItselfOff({ window, when, affects = ["self"], does }: Trigger): boolean {
  const reopens = ({ to, degree, damage, act }: Operation): unknown =>
    !degree &&
    (to ?? "self") === "self" &&
    (window === "damaged" ? damage : window === "checked" && (act?.save ?? act?.check));
  const isMet = ({ kind, ...more }: When): boolean =>
    Object.keys(more).length === 0 &&
    (!kind || does.some(({ act }) => act && kind.includes(act.save ? "save" : "skill")));
  const isAlways = when.length === 0 || when.some(isMet);
  return isAlways && affects.includes("self") && does.some(reopens) && !does.some(({ end }) => end);
}

function* ruleFaults(written: WrittenEffect, rule: Rule): Generator<Fault> {
  yield* attackFaults(written);
  yield* contradictions(written);
  if (rule.kind !== "standing") yield* present(written, ["aura"], "Only a standing effect is an aura.");
  if (rule.kind !== "action")
    yield* present(
      written,
      ["act", "choices", "sustained"],
      'This is for an action. In an offer or trigger, put "act" under "does".',
    );
  else if (!written.act) yield* present(written, ["choices", "sustained"], 'Give the "act" that this is for.');
  if (rule.kind === "standing") yield* standingFaults(written);
  else if (rule.kind === "offer") yield* offerFaults(written, rule.window);
  else if (rule.kind === "action") {
    yield* present(written, CHANGES, 'This cannot be bought by itself; put it in an effect and use "grants".');
    yield* present(written, ["affects", "source"], "This is about checks, and nothing here changes one.");
    yield* conditionFaults(written, [], "when an action is bought");
  } else {
    yield* present(written, [...CHANGES, "source"], 'A trigger acts through "does". Put this under "also".');
    yield* present(written, [...PRICE, "offer", "automatic"], `A trigger is free. Write "automatic: ${rule.window}".`);
    yield* conditionFaults(written, CONDITIONS_AT[rule.window], `at "${rule.window}"`);
    if (setsItselfOff(rule))
      yield { path: ["on"], message: 'This could never end: what it does sets it off again. Narrow it with "when".' };
    if (rule.does.length === 0) yield { path: ["on"], message: 'Say what it "does".' };
  }
  yield* operationFaults(written.does ?? [], rule);
}

/** With no `rule`, they are a table's. */
export function* operationFaults(does: readonly Operation[], rule?: Rule): Generator<Fault> {
  const window = rule && "window" in rule ? rule.window : undefined;
  for (const [place, operation] of does.entries()) {
    const path = ["does", place];
    if (OPERATION_NAMES.filter((name) => operation[name] !== undefined).length !== 1)
      yield { path, message: `Give exactly one of ${OPERATION_NAMES.join(", ")}.` };
    if (operation.to === "other" && rule && "window" in rule && isAlone(rule))
      yield { path: [...path, "to"], message: `Nobody else is involved at "${rule.window}".` };
    for (const key of ["damage", "heal"] as const)
      if (/^\s*-/.test(operation[key] ?? "")) yield { path: [...path, key], message: "Give an amount from 0." };
    if (!operation.grant && (operation.rounds || operation.until || operation.amount))
      yield { path, message: 'Only a "grant" lasts for a time.' };
    if (operation.degree && (!window || isCheckStep(window) || !CONDITIONS_AT[window].includes("degree")))
      yield { path: [...path, "degree"], message: "No check has come to a degree here." };
  }
}

export function* faultsIn(short: WrittenEffect, place: Place): Generator<Fault> {
  const { written, rules } = readEffect("", short, place);
  const [first] = rules;
  for (const fault of ruleFaults(written, first)) {
    const spelt = fault.path[0] === "does" && !short.does && short.grants ? ["grants"] : fault.path;
    yield { ...fault, path: spelt };
  }
  if (written.cost === "spell level" && !(first.kind === "offer" && first.window === "casting"))
    yield { path: ["cost"], message: "Only casting has a spell level." };
  if (!written.uses) yield* present(written, ["refill", "recharge", "shortRest"], 'Give the "uses" that come back.');
  if (written.level === undefined) yield* present(written, ["school"], 'Only a spell has a school. Give its "level".');
  if (first.kind === "standing" || first.kind === "trigger")
    yield* present(written, ["concentration"], "Only what is cast or used can be concentrated on.");
  if (place === "innate") {
    const message = 'This is never given, so it never ends. Put it under "effects", and use "grants".';
    yield* present(written, first.kind === "trigger" ? [...LASTING, "exhaustion"] : LASTING, message);
  }
  for (const [index, clause] of (written.also ?? []).entries())
    for (const fault of clauseFaults(clause)) yield { ...fault, path: ["also", index, ...fault.path] };
}

export function clauseFaults(clause: WrittenEffect): Generator<Fault> {
  return ruleFaults(clause, unchosenRule("", clause));
}

export function* deedFaults(deed: Deed): Generator<Fault> {
  const rolls = (["attack", "attacks", "check", "save"] as const).filter(
    (key) => deed[key] ?? (key === "attack" && deed.toHit !== undefined),
  );
  function* needs(keys: readonly (keyof Deed)[], met: unknown, message: string): Generator<Fault> {
    for (const key of met ? [] : keys)
      if (deed[key] !== undefined && deed[key] !== false) yield { path: [key], message };
  }
  if (deed.attacks?.length === 0)
    yield {
      path: ["attacks"],
      message: 'None of the sheet\'s attacks is named. Write it like "Multiattack: bite, 2 claw".',
    };
  if (rolls[1])
    yield { path: [rolls[1]], message: `Give "${rolls[0]}" or this, not both. A save after a hit goes under "rider".` };
  yield* needs(["dc"], deed.save ?? deed.check, 'Give the "save" or "check" that this is for.');
  yield* needs(["check"], deed.dc !== undefined, 'Give its "dc".');
  yield* needs(["half"], deed.damage && rolls[0], 'This is for "damage" with an attack or a save.');
  yield* needs(["drain"], deed.damage, 'Give the "damage".');
  yield* needs(["repeat"], deed.save && deed.effect, 'This is for an "effect" that a "save" resists.');
  if (!rolls[0] && deed.does?.some(({ degree }) => degree))
    yield { path: ["does"], message: "Nothing is rolled, so there is no degree." };
  yield* needs(["otherwise"], rolls[0], "Nothing is rolled, so this never happens.");
  yield* needs(
    ["damage", "heal", "temp", "effect", "does", "otherwise", "rider"],
    !deed.attacks,
    "Each of the attacks does its own.",
  );
}
