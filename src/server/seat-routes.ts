import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { Hono } from "hono";
import * as z from "zod";
import { refuse } from "../base/error.ts";
import type { Command } from "../game/command.ts";
import { characterId, hasSeat } from "../game/seats.ts";
import { ANY_PLAYER } from "../game/state.ts";
import { entryFor } from "../game/views/log.ts";
import { sheetsFor } from "../game/views/view.ts";
import { isPlayers } from "../rules/numbers.ts";
import { sheetOf } from "../rules/verify-sheet.ts";
import { hashed } from "../store/seats.ts";
import { bodyOf, type Env, seatIn } from "./guards.ts";
import type { Host } from "./host.ts";
import { type Lobby, outlineOf } from "./protocol.ts";
import { type Client, LOG_PAGE, type Room } from "./room.ts";

const HEARTBEAT_MILLISECONDS = 15_000;
/** A client that has stopped reading is dropped. It reconnects, and starts from the present. */
const MOST_UNSENT = 16_000_000;
const MOST_PLAYERS = 200;

const commandBody = z.strictObject({ id: z.string().regex(/^[\w-]{8,64}$/), command: z.unknown() });
const inviteShape = { invite: z.string().max(100) };
const anything = z.unknown().optional();
const joinBody = z.strictObject({
  ...inviteShape,
  /** The page makes the token, so that a join whose answer was lost can be sent again. */
  token: z.string().regex(/^[\w-]{32,64}$/),
  character: z.string().max(200).optional(),
  /** A player fills in a sheet's numbers. Effects, charges and the like are the GM's to give. */
  sheet: z
    .strictObject({
      name: anything,
      class: anything,
      level: anything,
      abilities: anything,
      proficient: anything,
      ac: anything,
      hp: anything,
      destiny: anything,
      weapons: z.string().optional(),
    })
    .optional(),
});

/** What the GM and the players both use, and how a player gets a seat. */
export function seatRoutes(host: Host): Hono<Env> {
  const invited = (invite: string): Room => {
    const { room } = host;
    return hashed(invite) === hashed(room.seats.invite)
      ? room
      : refuse("forbidden", "This invitation has run out. Scan the GM's QR code again.");
  };

  return new Hono<Env>()
    .get("/events", (context) => {
      const seat = seatIn(context);
      host.refuseCrowd(seat);
      const { outgoing } = context.env;
      outgoing.writeHead(200, { "Content-Type": "text/event-stream", "Cache-Control": "no-store" });
      const client: Client = {
        seat,
        send: (json) =>
          outgoing.writableLength > MOST_UNSENT ? outgoing.destroy() : outgoing.write(`data:${json}\n\n`),
        close: () => {
          host.disconnect(client);
          outgoing.destroy();
        },
      };
      const heartbeat = setInterval(() => client.send("{}"), HEARTBEAT_MILLISECONDS).unref();
      outgoing.on("close", () => {
        clearInterval(heartbeat);
        host.disconnect(client);
      });
      host.connect(client);
      return RESPONSE_ALREADY_SENT;
    })
    .post("/command", async (context) => {
      const seat = seatIn(context);
      const { id, command } = await bodyOf(context, commandBody);
      host.room.run(command as Command, seat, id);
      return context.json({});
    })
    .get("/log", (context) => {
      const seat = seatIn(context);
      return context.json(
        host.room.game
          .recent(LOG_PAGE, seat, context.req.query("before"))
          .flatMap((entry) => entryFor(entry, seat) ?? []),
      );
    })
    .get("/sheets", (context) => {
      const seat = seatIn(context);
      const { state } = host.room.game;
      return context.json({ rules: state.rules, sheets: sheetsFor(state, seat) });
    })
    .post("/lobby", async (context) => {
      const { game, seats, title } = invited((await bodyOf(context, z.strictObject(inviteShape))).invite);
      const characters = Object.entries(game.state.characters)
        .filter(([, { sheet }]) => isPlayers(sheet))
        .map(([id, { sheet }]) => ({
          id,
          name: sheet.name,
          about: [sheet.class, sheet.level].filter(Boolean).join(" "),
          taken: seats.taken.includes(id),
        }));
      return context.json({ outline: outlineOf(title, game.state.rules), characters } satisfies Lobby);
    })
    .post("/join", async (context) => {
      const { invite, token, character, sheet } = await bodyOf(context, joinBody);
      const room = invited(invite);
      if (room.seatOf(token)) return context.json({ seated: true });
      const made = sheet && sheetOf(sheet, room.game.state.rules);
      if (made && room.seats.taken.length >= MOST_PLAYERS)
        refuse("limit", `The table has ${MOST_PLAYERS} seats, and they are taken.`);
      if (made) room.run({ type: "add", sheets: [made], joining: true }, "gm", hashed(`join ${token}`));
      const { state } = room.game;
      const id = characterId(state, made?.name ?? character ?? "", ANY_PLAYER);
      if (!hasSeat(state, id)) refuse("forbidden", "That character is the GM's.");
      const seated = !room.seats.taken.includes(id);
      if (seated) room.seats.take(token, id);
      else room.claims.set(id, token);
      host.announce();
      return context.json({ seated });
    });
}
