import * as z from "zod";
import { own } from "../../base/names.ts";
import { PREFERENCES } from "../../resolve/world.ts";
import { OUTCOMES } from "../../rules/conditions.ts";
import { rulesetSchema } from "../../rules/ruleset.ts";
import { sheetSchema } from "../../rules/sheet.ts";
import { commandSchema } from "../command.ts";
import { FORMAT } from "../entry.ts";
import type { Fact } from "../facts.ts";
import * as part from "./parts.ts";
import { flag, id, ids, int, maybe, record, text, who } from "./parts.ts";

/* Format 2: what an entry, and each kind of fact in it, must look like. */

const named = () => ({ who });
const listed = () => ({ id });
const origin = () => ({ id, of: id, began: int, secret: flag });
const hitPoints = () => ({ who, hp: int.nullable(), max: int });
const pool = () => ({ who, pool: text, change: int, left: int, max: int, party: flag });
const effect = () => ({ who, name: text });
const item = () => ({ who, item: text, name: text, left: int, max: int, acUnknown: flag });
const resolution = () => ({ resolution: part.resolution });
const all = () => ({ all: z.array(who) });

const FIELDS: Record<Fact["type"], () => z.ZodRawShape> = {
  checked: () => ({
    ...origin(),
    who,
    against: id.nullable(),
    report: part.report,
    secrets: part.secrets,
    revision: z.enum(["amended", "revealed"]).optional(),
    claims: z.array(text).optional(),
    request: id.optional(),
    setOff: maybe,
  }),
  "damage-rolled": () => ({
    ...origin(),
    check: z.strictObject({ id, title: text }).nullable(),
    from: who.nullable(),
    to: who.nullable(),
    parts: z.array(part.damagePart),
    magical: flag,
    lands: flag,
  }),
  taken: () => ({ ...part.priced(), id, who, text, left: int, check: id.nullable(), secret: flag }),
  acted: () => ({ ...part.priced(), by: who.nullable(), level: int.nullable(), targets: z.array(who) }),
  reminded: () => ({ who, name: text, text, aloud: maybe }),
  "temp-hp-set": () => ({ who, amount: int, offered: int.optional() }),
  "waking-set": () => ({ who, clock: int.nullable(), hours: int.optional() }),
  redirected: () => ({ id, who, from: who, byHand: maybe }),
  withheld: () => ({ id, ...resolution(), sources: z.array(text).optional() }),
  fell: named,
  unrested: named,
  outlived: named,
  queued: named,
  "held-back": named,
  unhealed: named,
  undefended: named,
  unused: effect,
  immune: () => ({ who, to: text }),
  carried: () => ({ who, room: int, companions: z.array(who) }),
  "recharge-rolled": () => ({ who, pool: text, face: int, recharged: flag }),
  "table-rolled": () => ({ id, who, table: text, dice: part.thrown, text }),
  "left-over": () => ({ faces: z.array(int) }),
  "triggers-stopped": () => ({ depth: int }),
  damaged: () => ({ ...hitPoints(), amount: int, stayed: flag, absorbed: int.optional() }),
  healed: () => ({ ...hitPoints(), amount: int, dice: part.thrown.nullable() }),
  "hp-set": hitPoints,
  "death-saves": () => ({ who, successes: int, failures: int, stable: flag, needed: int, secret: maybe }),
  died: () => ({ who, cause: z.enum(["outright", "wounds", "exhaustion"]).nullable() }),
  revived: named,
  exhausted: () => ({ who, level: int }),
  spent: pool,
  refilled: pool,
  recounted: pool,
  capped: () => ({ ...pool(), lost: int }),
  gained: () => ({ ...pool(), source: text }),
  "effect-gained": () => ({ who, effect: part.given, rounds: int.nullable(), giver: text.optional() }),
  "effect-used": effect,
  "effect-ended": () => ({ ...effect(), key: text.optional(), still: maybe }),
  worn: item,
  repaired: item,
  renewed: item,
  restored: item,
  cast: () => ({ who, level: int.nullable(), slots: int.nullable(), named: maybe }),
  "initiative-set": () => ({ who, result: int.nullable() }),
  entered: named,
  withdrew: named,
  ordered: () => ({ order: ids }),
  "turn-began": () => ({ who, turn: part.turn, clock: int }),
  "clock-set": () => ({ turn: part.turn.nullable(), clock: int, resting: flag }),
  waited: resolution,
  resumed: () => ({ id, began: int }),
  offered: () => ({ interruption: part.interruption }),
  "offer-lapsed": listed,
  "gift-made": () => ({ gift: part.gift, who, to: who }),
  "gift-closed": listed,
  "gift-withdrawn": () => ({ who, to: who, name: text }),
  "rules-set": () => ({
    rules: rulesetSchema,
    houseRules: z.strictObject({
      base: text.nullable(),
      stock: z.array(text).optional(),
      layers: z.array(z.record(text, z.unknown())),
      text: text.optional(),
    }),
    revision: int,
    update: flag,
    drops: z.array(text).optional(),
  }),
  "settings-set": () => ({ trackHp: maybe, typedDice: maybe }),
  joined: () => ({ id: id.startsWith("#"), character: part.character }),
  arrived: all,
  left: named,
  "sheet-changed": () => ({ who, sheet: sheetSchema, wear: part.counts, changes: z.array(text).optional() }),
  preferred: () => ({ who, offer: text, choice: z.enum(PREFERENCES).nullable() }),
  requested: () => ({ request: part.request }),
  "request-answered": () => ({ id, by: id, outcome: part.outcome, result: int.nullable() }),
  "request-closed": listed,
  "ride-began": () => ({ ride: part.ride }),
  "ride-ended": listed,
  "challenge-set": () => ({ challenge: part.challenge }),
  "challenge-closed": listed,
  "challenge-told": () => ({
    task: text,
    secret: flag,
    news: z.enum(["called off", "put away", "over", "no outcome"]),
  }),
  "group-set": () => ({ group: part.group.nullable() }),
  lifted: () => ({ task: text.nullable(), secret: flag }),
  "scene-began": () => ({ title: text.nullable() }),
  rested: () => ({ length: z.enum(["short", "long"]) }),
  rolled: () => ({ id, by: text, report: part.diceReport, secret: flag }),
  amended: () => ({ id, replaces: id.nullable(), changed: flag, lifts: maybe }),
  voided: () => ({ id, who, title: text, secret: flag }),
  stood: () => ({ entry: int, cause: text }),
  approximated: all,
  "turn-moved": () => ({ from: who }),
  undone: () => ({ entry: id, command: text, shown: fact.nullable() }),
  told: () => ({ text, secret: flag }),
  "part-of": () => ({ id: id.nullable() }),
  began: resolution,
};

const built = new Map<string, z.ZodType>();

/** The schema of one kind of fact; nothing for a kind that does not exist. */
export function factSchema(type: string): z.ZodType | undefined {
  const fields = own<() => z.ZodRawShape>(FIELDS, type);
  if (fields && !built.has(type)) built.set(type, z.strictObject({ type: text, ...fields() }));
  return built.get(type);
}

const typed = z.looseObject({ type: text });
const fact: z.ZodType = typed.refine((value) => factSchema(value.type)?.safeParse(value).success, "This is no fact.");

/** The facts are only listed here, and checked one by one. */
export const entrySchema = z.strictObject({
  format: z.literal(FORMAT),
  seq: int.min(1),
  id,
  at: text.refine((at) => !Number.isNaN(Date.parse(at)), "This is no date."),
  top: int.min(0),
  follows: maybe,
  command: z.union([commandSchema, record(() => ({ type: z.literal(["update", "format-1"]), was: text.optional() }))]),
  seat: id.optional(),
  asking: part.asking,
  dice: part.throws.optional(),
  takes: z.array(record(() => ({ of: id, holder: id, name: text, from: int.optional() }))).optional(),
  reply: record(() => ({ to: id, choices: part.choices, face: int.optional() })).optional(),
  amends: record(() => ({
    ...part.numbers(),
    of: id,
    began: int.min(2),
    cancels: maybe,
    bonus: part.bonuses.optional(),
    wanted: part.wanted.optional(),
    confirmed: maybe,
    outcome: z.enum(OUTCOMES).optional(),
    choices: part.choices.optional(),
    movedOn: ids.optional(),
  })).optional(),
  facts: z.array(typed),
});
