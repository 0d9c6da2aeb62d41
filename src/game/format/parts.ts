import * as z from "zod";
import { amendmentShape, words } from "../../check/ask.ts";
import { SIGHTS } from "../../resolve/secrecy.ts";
import { ASKING } from "../../resolve/steps.ts";
import { PREFERENCES } from "../../resolve/world.ts";
import { ABILITIES } from "../../rules/abilities.ts";
import { KINDS, MODES, OUTCOMES, whenSchema } from "../../rules/conditions.ts";
import { RESPONSES } from "../../rules/damage.ts";
import { REPEATS } from "../../rules/deed.ts";
import { degreesSchema } from "../../rules/degrees.ts";
import { CHECK_STEPS, HIDDEN, WINDOWS } from "../../rules/effect.ts";
import { EDGES } from "../../rules/ladders.ts";
import { deedSchema, operationSchema } from "../../rules/operations.ts";
import { sheetSchema, weaponSchema } from "../../rules/sheet.ts";

/* The shapes that facts are made of. Each is built when it is first needed, since a command reads few kinds of fact. */

export function record<Shape extends z.ZodRawShape>(shape: () => Shape) {
  return z.lazy(() => z.strictObject(shape()));
}

export const text = z.string();
export const id = text.max(2000);
export const int = z.int();
const number = z.number();
export const flag = z.boolean();
export const maybe = flag.optional();
export const ids = z.array(id);
export const outcome = z.enum(OUTCOMES).nullable();
export const asking = z.enum(ASKING);
export const counts = z.record(text, int);
export const who = record(() => ({ id, name: text, sight: z.enum(SIGHTS) }));

const texts = z.array(text);
const ints = z.array(int);
const value = z.union([int, text]);
const term = record(() => ({ source: text, value }));
const dice = () => ({ notation: text, faces: ints, typed: flag });
export const thrown = record(() => ({ ...dice(), total: int }));
export const priced = () => ({
  name: text,
  cost: int,
  otherCosts: z.array(record(() => ({ pool: text, amount: int }))).optional(),
});

export const damagePart = record(() => ({
  type: text.nullable(),
  rolled: int,
  amount: int,
  defence: z.enum(RESPONSES).nullable(),
  cuts: z.array(record(() => ({ source: text, left: int }))).optional(),
  dice: z.array(record(dice)),
}));

const checkDie = record(() => ({ notation: text, best: int, worst: int })).optional();

const rollReport = () => ({
  actor: text,
  title: text,
  kind: z.enum(KINDS),
  roll: int.nullable(),
  result: int.nullable(),
  critical: outcome,
  mode: z.enum(["normal", "advantage", "disadvantage"]),
  die: checkDie,
  passive: maybe,
  advantages: texts,
  disadvantages: texts,
  d20s: z.array(
    record(() => ({
      face: int,
      parts: ints.optional(),
      fate: z.enum(["kept", "discarded", "rerolled", "undecided"]),
      source: text.nullable(),
      locked: flag,
      typed: flag,
    })),
  ),
  modifiers: z.array(record(() => ({ source: text, value: int, dice: record(dice).optional() }))),
  dropped: z.array(term),
});

export const report = record(() => ({
  ...rollReport(),
  dc: int.nullable(),
  dcSource: text,
  dcFromTarget: flag,
  dcChanges: z.array(term),
  against: text.nullable(),
  outcome,
  margin: int.nullish(),
  degree: text.nullish(),
  again: record(() => ({ ...rollReport(), confirms: maybe })).optional(),
  inspirationSpent: int,
  offers: z.array(record(() => ({ ...priced(), holder: text }))),
  rides: flag,
  opponent: record(rollReport).nullable(),
  notes: texts,
  magical: maybe,
  damage: int.nullable().optional(),
  damageParts: z.array(damagePart).optional(),
}));

export const secrets = record(() => ({ dc: flag, actor: flag, target: z.enum(SIGHTS), roll: maybe }));

export const diceReport = record(() => {
  const fate = z.enum(["kept", "dropped", "rerolled", "merged"]);
  const die = record(() => ({
    face: number,
    value: number,
    fate,
    exploded: maybe,
    success: maybe,
    critical: maybe,
    typed: maybe,
  }));
  const pool = record(() => ({ notation: text, readings: texts, dice: z.array(die), total: number }));
  return { notation: text, total: number, working: text, pools: z.array(pool) };
});

export const given = record(() => {
  const ending = z.union([
    z.strictObject({ at: z.enum(["time", "turn-start", "turn-end"]), clock: int, who: id }),
    z.strictObject({
      at: z.enum(["short-rest", "long-rest", "damaged", "incapacitated", "unconscious", "giver-falls"]),
    }),
  ]);
  const repeat = z.strictObject({
    at: z.array(z.enum(REPEATS)),
    save: z.enum(ABILITIES),
    dc: int,
    spell: flag,
    magical: flag,
    hidden: flag,
  });
  const spell = z.strictObject({ slot: int, binds: flag, choice: text.optional() });
  const origin = z
    .object({ by: id, from: text, key: text, held: flag, numbers: counts, repeat, skill: text, spell })
    .partial().shape;
  return { name: text, seq: int, ends: z.array(ending), uses: int.nullable(), ...origin };
});

export const character = record(() => ({
  sheet: sheetSchema,
  joined: int,
  offstage: flag,
  hp: int.nullable(),
  tempHp: int.optional(),
  wakes: int.optional(),
  deathSuccesses: int,
  deathFailures: int,
  stable: flag,
  dead: flag,
  exhaustion: int,
  initiative: int.nullable(),
  pools: counts,
  wear: counts,
  effects: z.array(given),
  preferences: z.record(text, z.enum(PREFERENCES)),
}));

export const turn = record(() => ({ who: id, round: int, acted: ids, cast: ids, rolled: ids }));

const causedTraits = () => ({
  spell: flag,
  properties: texts.optional(),
  against: texts.optional(),
  magical: maybe,
  half: maybe,
});
const traits = record(() => ({
  kind: z.enum(KINDS),
  name: text,
  ability: z.enum(ABILITIES).nullable(),
  proficient: flag,
  expertise: maybe,
  ranged: flag,
  ...causedTraits(),
}));
const damagePlan = record(() => ({ dice: text, type: text.nullable(), critical: flag, onCritical: text.optional() }));
const nature = () => ({ magical: flag, spell: flag, material: text.nullable() });

const rollPlan = record(() => ({
  actor: text,
  title: text,
  traits,
  advantages: texts,
  disadvantages: texts,
  combine: z.enum(["counted", "cancel", "stack"]),
  die: checkDie,
  ladders: z
    .partialRecord(
      z.enum(EDGES),
      z.array(record(() => ({ dice: int.max(10), die: checkDie, bonus: value.optional() }))),
    )
    .optional(),
  degrees: degreesSchema.optional(),
  advantageDice: int.max(10),
  modifiers: z.array(term),
  dropped: z.array(term),
  rerolls: z.array(record(() => ({ source: text, faces: ints, lock: flag, once: flag }))),
  floor: term.nullable(),
  least: term.optional(),
  noAdvantage: maybe,
  fails: text.nullable(),
  criticalFrom: int.nullable(),
  criticalFailure: flag,
  failsUpTo: int.optional(),
  confirm: z.array(z.enum(OUTCOMES)).optional(),
  noModifiers: text.optional(),
  hides: z.enum(HIDDEN).optional(),
  peeks: maybe,
  noCritical: maybe,
  hitsAreCritical: flag,
  decisive: flag,
  passive: maybe,
}));

const plannedOffer = record(() => ({
  ...priced(),
  id,
  text,
  holder: text,
  by: id,
  source: text,
  roll: int,
  friendly: flag,
  step: z.enum(CHECK_STEPS),
  automatic: flag,
  wanted: flag,
  costs: z.array(record(() => ({ pool: text, amount: int, left: int, party: flag }))),
  exhaustion: int,
  does: z.array(operationSchema),
  when: z.array(whenSchema).optional(),
  advantage: maybe,
  disadvantage: maybe,
  bonus: value.optional(),
  dc: int.optional(),
  setRoll: int.optional(),
  reroll: record(() => ({ faces: ints.optional(), lock: maybe, once: maybe })).optional(),
  extraDie: z.union([flag, z.enum(["lower", "new"])]).optional(),
  noAdvantage: maybe,
  damage: text.optional(),
  numbers: counts.optional(),
  succeed: maybe,
}));

const plan = record(() => ({
  rolls: z.array(rollPlan).min(1),
  offers: z.array(plannedOffer),
  target: record(() => ({
    dc: int.nullable(),
    source: text,
    fromTarget: flag,
    fromActor: maybe,
    ruling: outcome,
    rolled: flag,
  })),
  dcChanges: z.array(term),
  exceed: flag,
  overruled: outcome,
  against: text.nullable(),
  attack: record(() => ({
    ...nature(),
    damage: z.array(damagePlan),
    rider: deedSchema.optional(),
    half: maybe,
    text: text.optional(),
  })).nullable(),
  notes: texts,
}));

const sources = z.array(z.union([text, z.literal(true)])).optional();
export const numbers = () => ({ dc: amendmentShape.dc, adv: sources, dis: sources });
export const bonuses = z.array(value);
const ask = record(() => ({
  ...numbers(),
  check: words.optional(),
  opposed: words.optional(),
  defend: words.optional(),
  action: record(() => ({
    weapon: weaponSchema.optional(),
    traits: record(causedTraits).optional(),
    dc: z.strictObject({ value: int, source: text }).optional(),
  })).optional(),
}));
const lent = z.lazy(() =>
  z.array(z.union([z.strictObject({ who: id.nullable(), effect: text }), z.strictObject({ bonus: value })])),
);
export const wanted = z.array(
  record(() => ({
    holder: id,
    name: text,
    by: z.enum(["gift", "player"]).optional(),
    level: int.optional(),
    throughout: maybe,
  })),
);
const company = () => ({ allies: ids, foes: ids, lent, wanted, confirmed: maybe });
const involved = () => ({ who: id, vs: id.nullable(), ...company() });
const ends = record(() => ({ key: text, on: z.enum(OUTCOMES) })).optional();

const said = () => ({
  ...company(),
  ask,
  hidden: maybe,
  secret: maybe,
  byPlayer: maybe,
  claims: texts.optional(),
  task: text.optional(),
  request: id.optional(),
  amended: maybe,
  overruled: z.enum(OUTCOMES).optional(),
  target: id.optional(),
  ends,
  depth: int.optional(),
  chained: maybe,
  later: maybe,
  prompted: maybe,
});
const use = () => ({ name: text, by: id.nullable(), numbers: counts, spell: texts.optional(), held: maybe });
const doing = record(() => ({
  ...use(),
  deed: deedSchema,
  said: record(said),
  text: text.optional(),
  parts: z.array(damagePart).optional(),
  healing: thrown.optional(),
}));
const call = record(() => ({ ...said(), who: id, vs: id.nullable(), doing: doing.optional() }));
const result = () => ({ doing, to: id.nullable(), hit: flag, degree: text.nullish() });

const harm = record(() => ({
  ...nature(),
  id,
  from: id.nullable(),
  to: id.nullable(),
  dice: z.array(damagePlan),
  parts: z.array(damagePart),
  resists: texts,
  redirected: flag,
  prevented: flag,
  cuts: z
    .array(record(() => ({ source: text, share: number.optional(), less: value.optional(), by: id.optional() })))
    .optional(),
  drain: number.optional(),
  stayAt: int.nullable(),
  final: z.array(damagePart).optional(),
}));

const occasion = record(() => ({
  involved: record(involved),
  moment: record(() => ({
    traits: traits.nullish(),
    roll: int.nullish(),
    die: checkDie,
    degree: text.nullish(),
    margin: int.nullish(),
    outcome: outcome.optional(),
    critical: outcome.optional(),
    dying: maybe,
    outright: maybe,
    excess: int.optional(),
    mode: z.enum(MODES).nullish(),
  })),
  check: record(() => ({ id, title: text, result: int.nullable(), secret: flag, hidden: maybe })).nullable(),
  harm: harm.nullable(),
  depth: int,
  result: record(result).optional(),
  ends,
}));

const questions = z.lazy(() => {
  const about = <Shape extends z.ZodRawShape>(kinds: string[], shape: Shape) =>
    z.strictObject({ about: z.literal(kinds), offer: id, die: int, holder: id.nullable(), name: text, text, ...shape });
  const odds = z.tuple([number, number]).nullable();
  const offer = about(["offer"], {
    ...priced(),
    face: int.nullable(),
    odds,
    aim: text.optional(),
    together: maybe,
    subject: id.nullable(),
    damage: int.nullable(),
    fatal: flag,
    adds: text.optional(),
    drops: z.strictObject({ who: id, odds: z.tuple([number, number]) }).optional(),
  });
  return z.array(z.union([offer, about(["defence", "companion", "roll"], {}), about(["format-1"], { label: text })]));
});

const step: z.ZodType = z.lazy(() => {
  const kind = <Shape extends z.ZodRawShape>(kinds: string[], shape: Shape) =>
    z.strictObject({ do: z.literal(kinds), id, ...shape });
  const decision = z.union([
    z.strictObject({ take: z.strictObject({ offer: int, die: int }) }),
    z.strictObject({ decline: ints }),
  ]);
  const operation = {
    operation: operationSchema,
    source: text,
    holder: id,
    other: id.nullable(),
    weapon: text.nullable(),
    depth: int,
  };
  return z.discriminatedUnion("do", [
    kind(["check"], { call, plan: plan.nullable(), decisions: z.array(decision), passed: questions }),
    kind(["window"], { window: z.enum(WINDOWS), occasion, triggered: flag, settled: ids, others: maybe }),
    kind(["operation"], {
      ...operation,
      hitDice: int.optional(),
      companions: ids.optional(),
      giver: id.optional(),
      use: record(use).optional(),
    }),
    kind(["act"], { doing, targets: ids, next: int }),
    kind(["result"], result()),
    kind(["upkeep"], { who: id, at: z.enum(REPEATS), damage: int, depth: int }),
    kind(["begin"], { queue: z.array(step) }),
    kind(["release"], { who: id, key: text }),
    kind(["roll-damage", "deal-damage"], { occasion, harm }),
    kind(["initiative"], { who: id, result: int }),
    kind(["recharge"], { who: id, pool: text }),
  ]);
});

export const throws = z.array(record(() => ({ of: id, step: id, for: text, from: int, faces: ints, typed: flag })));
export const choices = z.array(record(() => ({ step: id, offer: id, die: int, take: flag })));

export const resolution = record(() => {
  const need = z.union([
    z.strictObject({
      type: z.literal("die"),
      step: id,
      at: int,
      holder: id.nullable(),
      sides: int,
      label: text,
      for: text,
      nth: int,
    }),
    z.strictObject({ type: z.literal("choice"), step: id, at: int, questions, behind: id.optional() }),
  ]);
  const state = {
    queue: z.array(step),
    need: need.nullable(),
    guests: z.record(id, character),
    real: z.union([id, z.literal(true)]).nullable(),
    untouched: maybe,
  };
  return { id, seq: int, asking, ...state, faces: ints, dice: throws, choices };
});

export const interruption = record(() => ({
  id,
  step: id,
  seq: int,
  resolution: id,
  subject: id,
  other: id.nullable(),
  hurt: flag,
  title: text.nullable(),
  questions,
  asked: flag,
}));
export const gift = record(() => ({ id, seq: int, holder: id, name: text, to: id, request: id.nullable() }));

export const request = record(() => {
  const answers = z.record(id, z.strictObject({ outcome, result: int.nullable() }));
  return {
    id,
    seq: int,
    who: ids,
    ask,
    vs: id.nullable(),
    lent,
    task: text.optional(),
    hidden: maybe,
    answers,
    automatic: maybe,
    secretTask: maybe,
  };
});

export const group = record(() => ({ id, seq: int, size: int, successes: int, failures: int, unseen: int }));

export const challenge = record(() => {
  const asked = { ask, vs: id.nullable(), lent, hidden: maybe };
  const checks = z.array(z.strictObject({ id, who: id, ...asked, outcome, secret: flag, blind: flag }));
  return { id, seq: int, task: text, successes: int.min(1), failures: int.min(1), secret: flag, checks };
});

export const ride = record(() => {
  const against = z.strictObject({ dc: int.nullable(), opponent: id.nullable() }).nullable();
  return { id, seq: int, who: id, task: text, against, report, secrets, secret: flag };
});
