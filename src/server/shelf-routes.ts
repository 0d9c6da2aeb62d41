import { rmSync, writeFileSync } from "node:fs";
import { basename, parse } from "node:path";
import { Hono } from "hono";
import * as z from "zod";
import { CheckwrightError, refuse } from "../base/error.ts";
import { own } from "../base/names.ts";
import { words } from "../check/ask.ts";
import { Game } from "../game/game.ts";
import { decode, inFile } from "../import/document.ts";
import { rulesOf } from "../rules/extend.ts";
import { RULESET_IDS } from "../rules/house-rules.ts";
import { guarded } from "../store/faults.ts";
import { GameFile } from "../store/game-file.ts";
import { importLines } from "../store/jsonl.ts";
import { isGameHeader } from "../store/sqlite.ts";
import { bodyOf, type Env } from "./guards.ts";
import type { Host } from "./host.ts";
import { unlocked } from "./patience.ts";
import type { BackupView, Shelf } from "./protocol.ts";
import { rulesetTitle } from "./protocol.ts";
import { runningTables } from "./running.ts";
import { SAMPLES } from "./samples.ts";

const key = z.string().max(5000);
const gameBody = z.union([
  z.strictObject({ open: key }),
  z.strictObject({ rules: words, sample: z.boolean(), title: words.optional() }),
]);

/** Saved games, new ones, exports and backups. */
export function shelfRoutes(host: Host): Hono<Env> {
  const { home } = host;
  const stored = (title: string, entries: Iterable<unknown>): string => {
    const name = home.freeName(title);
    GameFile.from(home.pathOf(name), entries).close();
    return name;
  };
  const created = (rules: string, sample: boolean, title: string | undefined): string => {
    const game = Game.create(rules);
    const { name } = game.state.rules;
    const sheets = sample ? own(SAMPLES, name) : undefined;
    if (sheets) game.run({ type: "add", sheets });
    return stored(title ?? `${rulesetTitle(name)} ${sheets ? "sample" : "game"}`, game.entries);
  };
  /** Two tables would each take the other's backup for a spare one. */
  const refuseServedElsewhere = async (game: string): Promise<void> => {
    const other = (await runningTables(home)).find((each) => each.game === game && each.port !== host.listeners.port);
    if (other) refuse("rule", `That game is open at the table on port ${other.port}. Close it there first.`);
  };

  return new Hono<Env>()
    .get("/games", (context) => {
      const rulesets = RULESET_IDS.map((id) => ({
        id,
        title: rulesetTitle(id),
        text: rulesOf(id).text ?? "",
        sample: id in SAMPLES,
      }));
      return context.json({ rulesets, saved: home.saved() } satisfies Shelf);
    })
    .post("/games", async (context) => {
      const body = await bodyOf(context, gameBody);
      if ("open" in body) await refuseServedElsewhere(body.open);
      await host.open("open" in body ? home.known(body.open) : created(body.rules, body.sample, body.title));
      return context.json({});
    })
    .post("/load", async (context) => {
      const file = context.req.query("file") || "game";
      const [bytes, title] = [Buffer.from(await context.req.arrayBuffer()), parse(file).name];
      const isFile = isGameHeader(bytes);
      const name = isFile
        ? home.freeName(title)
        : stored(title, importLines(inFile(file, () => decode(bytes)).split("\n"), file));
      if (isFile) guarded(file, () => writeFileSync(home.pathOf(name), bytes, { flag: "wx" }));
      await host.open(name).catch((error) => {
        rmSync(home.pathOf(name), { force: true });
        if (!(error instanceof CheckwrightError)) throw error;
        refuse(error.code, error.message.replace(home.pathOf(name), file));
      });
      return context.json({});
    })
    .get("/backups", async (context) => {
      const game = home.known(context.req.query("game") ?? "");
      if (game === host.openKey) host.room.keeper.history();
      const backups = await unlocked(() => home.backupsOf(game).list());
      return context.json(
        backups.map(({ path, at, last }): BackupView => ({ id: basename(path), at, entries: last.seq })),
      );
    })
    .post("/restore", async (context) => {
      const { game, backup } = await bodyOf(context, z.strictObject({ game: key, backup: words }));
      const backups = home.backupsOf(home.known(game));
      await refuseServedElsewhere(game);
      const { path } =
        (await unlocked(() => backups.list())).find((each) => basename(each.path) === backup) ??
        refuse("game-file", "That backup is no longer there.");
      // The game stays open if it is refused.
      backups.refuseUnfit(path);
      await host.open(game, () => backups.restore(path, home.pathOf(game)));
      return context.json({});
    });
}
