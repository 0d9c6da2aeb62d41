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
import { decode, inFile } from "../import/document.ts";
import { readRules, writeRules } from "../import/rules.ts";
import { readSheets } from "../import/sheets.ts";
import { writeYaml } from "../import/yaml.ts";
import { exportLines } from "../store/jsonl.ts";
import { bodyOf, type Env, seatIn } from "./guards.ts";
import type { Host } from "./host.ts";

const gameBody = z.union([
  z.strictObject({ open: words }),
  z.strictObject({ rules: words, sample: z.boolean(), title: words.optional() }),
]);
const previewBody = z.strictObject(callShape);

export function gmRoutes(host: Host): Hono<Env> {
  return new Hono<Env>()
    .use((context, next) => (seatIn(context) === "gm" ? next() : refuse("forbidden", "Only the GM can do that.")))
    .get("/games", (context) => context.json(host.home.shelf()))
    .post("/games", async (context) => {
      const body = await bodyOf(context, gameBody);
      host.open("open" in body ? host.home.open(body.open) : host.home.create(body.rules, body.sample, body.title));
      return context.json({});
    })
    .post("/lan", async (context) => {
      await host.listeners.setLan((await bodyOf(context, z.strictObject({ open: z.boolean() }))).open);
      host.announce();
      return context.json({});
    })
    .post("/revoke", async (context) => {
      host.room.revoke((await bodyOf(context, z.strictObject({ who: words }))).who);
      host.announce();
      return context.json({});
    })
    .post("/claim", async (context) => {
      const { who, granted } = await bodyOf(context, z.strictObject({ who: words, granted: z.boolean() }));
      host.room.settleClaim(who, granted);
      host.announce();
      return context.json({});
    })
    .post("/preview", async (context) => {
      const composed = await bodyOf(context, previewBody);
      return context.json(previewOf(host.room.game.state, composed));
    })
    .get("/character", (context) => {
      const { state } = host.room.game;
      const id = characterId(state, context.req.query("who") ?? "");
      return context.json({ ...abilitiesOf(state, id), yaml: writeYaml(state.characters[id]?.sheet) });
    })
    .post("/read", async (context) => {
      const file = context.req.query("file");
      const bytes = new Uint8Array(await context.req.arrayBuffer());
      return context.json(
        readSheets(
          inFile(file, () => decode(bytes)),
          { file, rules: host.room.game.state.rules },
        ),
      );
    })
    .get("/rules", (context) => context.json({ text: writeRules(host.room.game.state.houseRules) }))
    .post("/rules", async (context) => {
      const { id, text } = await bodyOf(context, z.strictObject({ id: words, text: z.string() }));
      host.room.run({ type: "rules", rules: readRules(text) }, "gm", id);
      return context.json({});
    })
    .get("/export/:kind{markdown|players|jsonl}", (context) => {
      const { game, title } = host.room;
      const kind = context.req.param("kind");
      const pieces =
        kind === "jsonl"
          ? exportLines(game)
          : markdownOf(title, game.entries(), kind === "players" ? ANY_PLAYER : "gm");
      return context.body(Readable.toWeb(Readable.from(pieces, { objectMode: false })) as ReadableStream, 200, {
        "Content-Type": "text/plain; charset=utf-8",
      });
    });
}
