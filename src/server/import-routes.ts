import { setImmediate } from "node:timers/promises";
import { Hono } from "hono";
import * as z from "zod";
import { CheckwrightError, refuse } from "../base/error.ts";
import { nameKey } from "../base/names.ts";
import { changesBetween } from "../game/editing.ts";
import type { GameState } from "../game/state.ts";
import { decode, refuseOversize } from "../import/document.ts";
import type { Imported } from "../import/draft.ts";
import { Folder, type SourceFile } from "../import/folder.ts";
import { numbered } from "../import/sheets.ts";
import { isPlayers } from "../rules/numbers.ts";
import { Bestiary } from "../store/bestiary.ts";
import { bodyOf, type Env } from "./guards.ts";
import type { Host } from "./host.ts";
import type { BestiaryView, Review, Reviewed } from "./protocol.ts";

const TURN_MILLISECONDS = 10;

/** A vault takes seconds to read, and the table plays on meanwhile. */
async function inTurns<T>(work: Generator<void, T>): Promise<T> {
  for (let began = performance.now(); ; ) {
    const step = work.next();
    if (step.done) return step.value;
    if (performance.now() - began > TURN_MILLISECONDS) began = await setImmediate().then(() => performance.now());
  }
}

/** Each field's name is its file's path, since a file's own name may not hold one. Pasted text has none. */
async function filesOf(form: FormData): Promise<SourceFile[]> {
  const files: SourceFile[] = [];
  for (const [path, value] of form) {
    const bytes = typeof value === "string" ? undefined : new Uint8Array(await value.arrayBuffer());
    const text = (): string => {
      refuseOversize(bytes?.length ?? 0);
      return bytes ? decode(bytes) : `${value}`;
    };
    files.push({ file: bytes ? path : "", text, chosen: !path.includes("/") });
  }
  return files;
}

function reviewed(all: readonly Imported[], { characters }: GameState): Reviewed[] {
  const sheets = new Map(Object.values(characters).map(({ sheet }) => [nameKey(sheet.name), sheet]));
  return all.map((each) => {
    const old = sheets.get(nameKey(each.sheet.name));
    if (!old) return each;
    // No other tool knows of Destinies, so one that was chosen here is kept.
    const update = { ...each.sheet, destiny: each.sheet.destiny ?? old.destiny };
    return { ...each, namesake: { players: isPlayers(old), update, changes: changesBetween(old, update) } };
  });
}

/** Files that the GM brings, and the bestiary that keeps them. */
export function importRoutes(host: Host): Hono<Env> {
  const bestiary = new Bestiary(host.home.folder);
  const opened = () => inTurns(bestiary.opening(host.room.game.state.rules));
  return new Hono<Env>()
    .post("/read", async (context) => {
      const form = await context.req.formData().catch(() => refuse("invalid", "Send the files as a form."));
      const [files, { rules }] = [await filesOf(form), host.room.game.state];
      const read = await inTurns(new Folder(rules, (await opened()).folder).reading(files));
      if (read.imported.length === 0)
        refuse("file", read.refused.slice(0, 3).join("\n") || "There is no creature in this folder.");
      // A full data folder is no reason not to play with what was read.
      const kept = await inTurns(bestiary.keeping(files, read, rules)).catch((error) => {
        if (!(error instanceof CheckwrightError)) throw error;
        read.refused.push(`The bestiary could not keep these. ${error.message}`);
        return 0;
      });
      const imported = reviewed(numbered(read.imported, rules), host.room.game.state);
      return context.json({ ...read, imported, kept } satisfies Review);
    })
    .get("/bestiary", async (context) => {
      const { imported, refused } = await opened();
      const creatures = imported.map(({ sheet: { name, ac, hp }, challenge, file = "", notes }, place) => ({
        place,
        name,
        ac,
        hp,
        challenge,
        file,
        notes,
      }));
      return context.json({ creatures, refused, sources: bestiary.sources() } satisfies BestiaryView);
    })
    .get("/bestiary/:place", async (context) => {
      const found = (await opened()).imported[Number(context.req.param("place"))];
      if (!found || found.sheet.name !== context.req.query("name"))
        refuse("invalid", "The bestiary has changed. Close this, and search it again.");
      return context.json(found);
    })
    .post("/bestiary/forget", async (context) => {
      bestiary.forget((await bodyOf(context, z.strictObject({ source: z.string().max(300) }))).source);
      return context.json({});
    });
}
