import * as z from "zod";
import { amendmentShape, askShape, faces, several, words } from "../check/ask.ts";
import { DIALECT_NAMES } from "../dice/dialects.ts";
import type { SheetInput } from "../rules/sheet.ts";

const who = words;
const count = z.int().min(0).max(1_000_000);
const amount = z.union([count, words]);
const yes = z.boolean().optional();
const outcome = z.enum(["success", "failure"]);
/** Checked in full by the command, against the game's rules. */
const sheet = z.custom<SheetInput>();
const use = several(words);
/** The actor's dice are asked for one by one; with "all", everyone's are. */
const real = z.union([z.boolean(), z.literal("all")]).optional();

function command<Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.strictObject({ type: z.literal(type), ...shape });
}

/** The fields that say what is rolled, by whom and against whom. */
export const callShape = {
  ...askShape,
  who: several(who, 500),
  party: yes,
  vs: who.optional(),
  contest: yes,
  task: words.optional(),
  hidden: yes,
  afresh: yes,
};
/** Which roll in the log is meant: the newest that fits, unless these narrow it. */
const rollShape = {
  entry: count.optional(),
  roll: words.optional(),
  who: who.optional(),
  nth: count.min(1).optional(),
};

export const actSchema = command("act", {
  who: who.optional(),
  action: words.optional(),
  vs: several(who, 500),
  choose: words.optional(),
  amount: count.min(1).optional(),
  ...amendmentShape,
  with: askShape.with,
  use,
  level: askShape.level,
  defend: askShape.defend,
  // A hazard, which is on no sheet.
  save: words.optional(),
  damage: amount.optional(),
  half: yes,
  magical: yes,
  effect: several(words),
  rounds: count.min(1).optional(),
  repeat: yes,
  hidden: yes,
  dice: faces,
  real,
  confirm: yes,
});

export const commandSchema = z.discriminatedUnion("type", [
  command("rules", { rules: z.unknown().optional() }),
  command("settings", { trackHp: yes, typedDice: yes }),
  command("add", {
    sheets: z.array(sheet).min(1),
    replace: yes,
    offstage: yes,
    joining: yes,
    copies: count.min(1).max(500).optional(),
  }),
  command("edit", { who, sheet }),
  command("remove", { who }),
  command("set", {
    who,
    inspiration: count.optional(),
    hp: count.optional(),
    exhaustion: count.optional(),
    pools: z.record(words, count).optional(),
    offstage: yes,
    stable: yes,
    tempHp: count.optional(),
  }),
  command("inspire", { who, destiny: yes }),
  command("spend", {
    who,
    option: words,
    level: z.int().min(0).max(9).optional(),
    hitDice: count.min(1).optional(),
    others: several(who),
    confirm: yes,
    dice: faces,
  }),
  command("check", {
    ...callShape,
    allies: several(who),
    foes: several(who),
    guests: z.array(z.unknown()).max(100).optional(),
    request: words.optional(),
    secret: yes,
    dice: faces,
    real,
    confirm: yes,
  }),
  actSchema,
  command("request", callShape),
  command("challenge", { task: words.trim().min(1), until: words.optional(), secret: yes, end: yes }),
  command("withdraw", { request: words }),
  command("give", { who, to: who, request: words.optional(), offer: words.default("inspiration"), confirm: yes }),
  command("take-back", { who, gift: words }),
  command("answer", {
    waiting: words,
    at: count.optional(),
    take: words.optional(),
    face: z.int().optional(),
    holder: who.optional(),
    adv: yes,
    dis: yes,
    real: yes,
    use,
  }),
  command("cancel", { waiting: words }),
  command("move-on", { waiting: words.optional(), at: count.optional() }),
  command("amend", {
    ...rollShape,
    ...amendmentShape,
    use,
    level: askShape.level,
    outcome: outcome.optional(),
    dice: faces,
    confirm: yes,
  }),
  command("reveal", rollShape),
  command("roll", {
    who: who.optional(),
    notation: z.string(),
    dialect: z.enum(DIALECT_NAMES).optional(),
    secret: yes,
    dice: faces,
  }),
  command("damage", { who, amount, magical: yes, critical: yes, use, dice: faces, real: yes, confirm: yes }),
  command("heal", {
    who,
    amount: amount.optional(),
    temp: yes,
    hitDice: count.min(1).optional(),
    dice: faces,
    real: yes,
  }),
  command("cast", { who, level: z.int().min(0).max(9), use, confirm: yes }),
  command("effect", { who, effect: words, rounds: count.min(1).optional(), remove: yes, by: who.optional() }),
  command("repair", { who, item: words, points: count.min(1).optional() }),
  command("renew", { who, item: words }),
  command("turn", { who: who.optional(), order: several(who, 500), initiative: yes, dice: faces, real: yes }),
  command("rest", { length: z.enum(["short", "long"]), who: several(who, 500), dice: faces }),
  command("scene", { title: words.optional() }),
  command("lift", { task: words.optional(), who: who.optional(), ride: words.optional() }),
  command("prefer", { who, offer: words, choice: z.enum(["usual", "ask", "automatic", "never"]) }),
  command("undo", {}),
]);

/** What a GM or a player can do in a game. Characters go by name. */
export type Command = z.input<typeof commandSchema>;
export type ValidCommand = z.output<typeof commandSchema>;
export type Of<Type extends ValidCommand["type"]> = Extract<ValidCommand, { type: Type }>;
