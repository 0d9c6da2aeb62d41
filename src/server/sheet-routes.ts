import { type Context, Hono } from "hono";
import * as z from "zod";
import { refuse } from "../base/error.ts";
import { words } from "../check/ask.ts";
import { characterId } from "../game/seats.ts";
import type { Seat } from "../game/state.ts";
import { ANY_PLAYER } from "../game/state.ts";
import { sheetFormOf, trySheet } from "../game/views/sheet-form.ts";
import { readSheets } from "../import/sheets.ts";
import { writeYaml } from "../import/yaml.ts";
import type { Id } from "../resolve/steps.ts";
import type { Env } from "./guards.ts";
import { bodyOf, seatIn } from "./guards.ts";
import type { Host } from "./host.ts";

const draftBody = z.strictObject({ who: words.optional(), sheet: z.unknown().optional(), text: z.string().optional() });

/** The sheet form's questions. Whoever is invited can ask them too, to make a character. */
export function sheetRoutes(host: Host): Hono<Env> {
  /** The seat, and the character whose sheet it may see. */
  const asker = (context: Context<Env>, name: string | undefined): [Seat, Id | undefined] => {
    if (context.get("invited") && name === undefined) return [ANY_PLAYER, undefined];
    const seat = seatIn(context);
    const who = name === undefined ? undefined : characterId(host.room.game.state, name, seat);
    if (seat !== "gm" && who !== seat.character) refuse("forbidden", "A player sees only their own sheet.");
    return [seat, who];
  };
  return new Hono<Env>()
    .get("/sheet", (context) => {
      const [, who = ""] = asker(context, context.req.query("who"));
      const { rules, characters } = host.room.game.state;
      return context.json({ form: sheetFormOf(rules), sheet: characters[who]?.sheet });
    })
    .post("/sheet", async (context) => {
      const { who, sheet, text } = await bodyOf(context, draftBody);
      const [seat, id] = asker(context, who);
      const { state } = host.room.game;
      const [read, second] = text === undefined ? [{ sheet }] : readSheets(text, { rules: state.rules });
      if (second) refuse("invalid", "This holds several sheets. Give one.");
      const tried = trySheet(state, read?.sheet, seat, id);
      return context.json({ ...tried, yaml: writeYaml(tried.sheet) });
    });
}
