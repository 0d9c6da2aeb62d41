import { Readable } from "node:stream";
import { Hono } from "hono";
import * as z from "zod";
import { refuse } from "../base/error.ts";
import { words } from "../check/ask.ts";
import { callShape } from "../game/command.ts";
import { characterId } from "../game/seats.ts";
import { ANY_PLAYER } from "../game/state.ts";
import { abilitiesOf } from "../game/views/abilities.ts";
import { markdownOf } from "../game/views/markdown.ts";
import { previewOf } from "../game/views/preview.ts";
import { readRules } from "../import/rules.ts";
import { groundOf } from "../rules/adopting.ts";
import { exportLines } from "../store/jsonl.ts";
import { bodyOf, type Env, seatIn } from "./guards.ts";
import type { Host } from "./host.ts";
import { hostingRoutes } from "./hosting-routes.ts";
import { importRoutes } from "./import-routes.ts";
import { unlocked } from "./patience.ts";
import { shelfRoutes } from "./shelf-routes.ts";

const previewBody = z.strictObject(callShape);

export function gmRoutes(host: Host): Hono<Env> {
  return new Hono<Env>()
    .use((context, next) => (seatIn(context) === "gm" ? next() : refuse("forbidden", "Only the GM can do that.")))
    .route("/", shelfRoutes(host))
    .route("/", hostingRoutes(host))
    .route("/", importRoutes(host))
    .post("/preview", async (context) => {
      const composed = await bodyOf(context, previewBody);
      const { state } = host.room.game;
      return context.json(await host.solving.withChances((solver) => previewOf(state, composed, solver)));
    })
    .get("/character", (context) => {
      const { state } = host.room.game;
      const id = characterId(state, context.req.query("who") ?? "");
      return context.json({ ...abilitiesOf(state, id), sheet: state.characters[id]?.sheet });
    })
    .get("/rules", (context) => context.json(host.room.game.state.houseRules))
    .post("/rules", async (context) => {
      const { id, text } = await bodyOf(context, z.strictObject({ id: words, text: z.string() }));
      await host.room.run(
        { type: "rules", rules: readRules(text, { base: groundOf(host.room.game.state.houseRules) }) },
        "gm",
        id,
      );
      return context.json({});
    })
    .get("/export/:kind{markdown|players|jsonl}", async (context) => {
      const { title, keeper } = host.room;
      const kind = context.req.param("kind");
      if (kind === "jsonl" && keeper.damage.lost.length > 0)
        refuse(
          "game-file",
          "A game with a damaged entry cannot be exported whole. Its log can, and its file can be copied.",
        );
      const game = await unlocked(() => keeper.history());
      const pieces =
        kind === "jsonl"
          ? exportLines(game)
          : markdownOf(title, () => game.readable(), kind === "players" ? ANY_PLAYER : "gm");
      return context.body(Readable.toWeb(Readable.from(pieces, { objectMode: false })) as ReadableStream, 200, {
        "Content-Type": "text/plain; charset=utf-8",
      });
    });
}
