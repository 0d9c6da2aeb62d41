import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join, parse, resolve } from "node:path";
import * as z from "zod";
import { attempt, refuse } from "../base/error.ts";
import { idFrom } from "../base/hash.ts";
import { readJson } from "../import/json.ts";
import { Backups, ENDING } from "../store/backups.ts";
import { guarded } from "../store/faults.ts";
import { dataFolder, fileStem, freePath } from "../store/paths.ts";
import { newToken } from "../store/seats.ts";
import type { Shelf } from "./protocol.ts";

const settingsSchema = z
  .object({
    /** The game that was last open at each port that a table has listened on. */
    tables: z.record(z.string(), z.string()),
    lan: z.boolean(),
    /** The address that the GM picked for the QR code. */
    adapter: z.string(),
    url: z.string().nullable(),
    launcher: z.string(),
    launcherPort: z.int(),
    /** Games outside this folder that have been served. */
    files: z.array(z.string()),
  })
  .partial()
  .catch({});

type Settings = z.output<typeof settingsSchema>;

const MOST_REVOKED = 10_000;

/** The user's data folder: saved games and their backups, the GM's key, and how the table was last set up. */
export class Home {
  readonly folder: string;

  constructor(folder = dataFolder()) {
    guarded(folder, () => mkdirSync(folder, { recursive: true, mode: 0o700 }));
    this.folder = realpathSync(folder);
  }

  /** It outlasts a restart, so that the GM's page finds its way back. */
  gmKey(): string {
    return this.read("gm-key") || this.write("gm-key", newToken());
  }

  get settings(): Settings {
    return settingsSchema.parse(attempt(() => readJson(this.read("settings.json"))));
  }

  remember(changes: Settings): void {
    this.write("settings.json", JSON.stringify({ ...this.settings, ...changes }));
  }

  /** The key of the game that was open when the server last stopped. */
  get last(): string {
    return this.read("last-game");
  }

  set last(key: string) {
    this.write("last-game", key);
  }

  get revoked(): readonly string[] {
    return this.read("revoked").split("\n");
  }

  /** A full data folder must not stop a seat from being revoked in the game's own file. */
  set revoked(hashes: readonly string[]) {
    attempt(() => this.write("revoked", [...new Set(hashes)].slice(-MOST_REVOKED).join("\n")));
  }

  saved(): Shelf["saved"] {
    const names = readdirSync(this.folder).flatMap((file) =>
      file.endsWith(ENDING) ? file.slice(0, -ENDING.length) : [],
    );
    const saved = [...names, ...(this.settings.files ?? [])].flatMap((key) => {
      const changed = statSync(this.pathOf(key), { throwIfNoEntry: false })?.mtime.toISOString();
      return changed ? [{ key, name: this.titleOf(key), changed }] : [];
    });
    return saved.sort((a, b) => b.changed.localeCompare(a.changed));
  }

  /** The one key of a file, however it is spelt or linked to. */
  keyOf(file: string): string {
    const path = existsSync(file) ? realpathSync(file) : resolve(file);
    return dirname(path) === this.folder && path.endsWith(ENDING) ? parse(path).name : path;
  }

  /** Puts a file from elsewhere on the shelf, or with false takes it off. */
  shelve(key: string, kept = true): void {
    const others = (this.settings.files ?? []).filter((file) => file !== key);
    if (isAbsolute(key)) this.remember({ files: kept ? [...others, key] : others });
  }

  /** A page can name only what is on the shelf, or was until its file went missing. */
  known(key: string): string {
    const keys = [this.last, ...(this.settings.files ?? []), ...this.saved().map((game) => game.key)];
    return key && keys.includes(key) ? key : refuse("game-file", `There is no saved game called "${key}".`);
  }

  pathOf(key: string): string {
    return isAbsolute(key) ? key : join(this.folder, key + ENDING);
  }

  titleOf(key: string): string {
    return isAbsolute(key) ? parse(key).name : key;
  }

  /** A key for a new game, which every system allows as a file's name. */
  freeName(title: string): string {
    return parse(freePath((count) => this.pathOf(fileStem(title, "game") + count))).name;
  }

  /** They are kept here and not beside the game, where whatever harms it would harm them too. */
  backupsOf(key: string): Backups {
    return new Backups(join(this.folder, "backups", isAbsolute(key) ? `${this.titleOf(key)}-${idFrom(key)}` : key));
  }

  /** A power cut can leave a file full of zeros, which is then as good as empty. */
  private read(file: string): string {
    const path = join(this.folder, file);
    return existsSync(path) ? guarded(path, () => readFileSync(path, "utf8").replaceAll("\0", "").trim()) : "";
  }

  private write(file: string, text: string): string {
    guarded(this.folder, () => writeFileSync(join(this.folder, file), text, { mode: 0o600 }));
    return text;
  }
}
