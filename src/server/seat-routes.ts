import { type Context, Hono } from "hono";
import * as z from "zod";
import { refuse } from "../base/error.ts";
import type { Command } from "../game/command.ts";
import { logFor } from "../game/views/log.ts";
import { sheetsFor } from "../game/views/view.ts";
import { classesOf, isPlayers } from "../rules/numbers.ts";
import { bodyOf, type Env, seatIn } from "./guards.ts";
import type { Host } from "./host.ts";
import { unlocked } from "./patience.ts";
import { type Lobby, outlineOf } from "./protocol.ts";
import { LOG_PAGE, type Room } from "./room.ts";
import { proofFor } from "./running.ts";
import { sheetRoutes } from "./sheet-routes.ts";
import { liveSocket } from "./socket.ts";

const commandBody = z.strictObject({ id: z.string().regex(/^[\w-]{8,64}$/), command: z.unknown() });
const joinBody = z.strictObject({
  /** The page makes the token, so that a join whose answer was lost can be sent again. */
  token: z.string().regex(/^[\w-]{32,64}$/),
  character: z.string().max(200).optional(),
  sheet: z.unknown().optional(),
});

/** What the GM and the players both use, and how a player gets a seat. */
export function seatRoutes(host: Host): Hono<Env> {
  const invited = (context: Context<Env>): Room =>
    context.get("invited") || host.openKey === undefined
      ? host.room
      : refuse("forbidden", "This invitation has run out. Ask the GM for a new one.");

  return new Hono<Env>()
    .get("/live", liveSocket(host))
    .route("/", sheetRoutes(host))
    .get("/hello", (context) =>
      context.json(proofFor(host.gmKey, host.listeners.port, context.req.query("challenge") ?? "")),
    )
    .post("/command", async (context) => {
      const seat = seatIn(context);
      const { id, command } = await bodyOf(context, commandBody);
      await host.room.run(command as Command, seat, id);
      return context.json({});
    })
    .get("/log", async (context) => {
      const seat = seatIn(context);
      const game = await unlocked(() => host.room.keeper.history());
      return context.json([...logFor(game.recent(LOG_PAGE, seat, context.req.query("before")), seat)]);
    })
    .get("/sheets", (context) => {
      const seat = seatIn(context);
      const { state } = host.room.game;
      return context.json({ rules: state.rules, sheets: sheetsFor(state, seat) });
    })
    .post("/leave", async (context) => {
      const seat = seatIn(context);
      if (seat === "gm") refuse("forbidden", "The GM has no seat to leave.");
      await host.room.leaveSeat(seat.character);
      host.announce();
      // With it, the phone can pick or make another character.
      return context.json({ invite: host.room.seats.invite });
    })
    .get("/lobby", (context) => {
      const { game, seats, title } = invited(context);
      const characters = Object.entries(game.state.characters)
        .filter(([, { sheet }]) => isPlayers(sheet))
        .map(([id, { sheet }]) => ({
          id,
          name: sheet.name,
          about: Object.entries(classesOf(sheet))
            .map((each) => each.join(" "))
            .join(", "),
          taken: seats.taken.includes(id),
        }));
      return context.json({ outline: outlineOf(title, game.state.rules), characters } satisfies Lobby);
    })
    .post("/join", async (context) => {
      const { door } = invited(context);
      const knock = { ...(await bodyOf(context, joinBody)), visitor: context.get("visitor") };
      const admission = await door.knock(knock, host.listeners.isProxied(context.env.incoming.socket));
      host.announce();
      return context.json(admission);
    });
}
