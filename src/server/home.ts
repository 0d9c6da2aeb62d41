import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import envPaths from "env-paths";
import { refuse } from "../base/error.ts";
import { own } from "../base/names.ts";
import { Game } from "../game/game.ts";
import { RULESET_IDS, rulesOf } from "../rules/extend.ts";
import { guarded } from "../store/database.ts";
import { GameFile } from "../store/game-file.ts";
import { newToken } from "../store/seats.ts";
import type { Shelf } from "./protocol.ts";
import { SAMPLES } from "./samples.ts";

const ENDING = ".checkwright";

/** The user's data folder: saved games, the GM's key, and which game was open. */
export class Home {
  private readonly folder: string;

  constructor(folder = process.env.CHECKWRIGHT_HOME || envPaths("checkwright", { suffix: "" }).data) {
    this.folder = folder;
    guarded(folder, () => mkdirSync(folder, { recursive: true, mode: 0o700 }));
  }

  /** It outlasts a restart, so that the GM's page finds its way back. */
  gmKey(): string {
    return this.read("gm-key") || this.write("gm-key", newToken());
  }

  shelf(): Shelf {
    const saved = readdirSync(this.folder)
      .filter((file) => file.endsWith(ENDING))
      .map((file) => ({
        name: file.slice(0, -ENDING.length),
        changed: statSync(join(this.folder, file)).mtime.toISOString(),
      }));
    return {
      rulesets: RULESET_IDS.map((id) => ({ id, text: rulesOf(id).text ?? "", sample: id in SAMPLES })),
      saved: saved.sort((a, b) => b.changed.localeCompare(a.changed)),
    };
  }

  /** The game that was open when the server last stopped. */
  last(): GameFile | undefined {
    const name = this.read("last-game");
    return name ? this.open(name) : undefined;
  }

  open(name: string): GameFile {
    if (!this.shelf().saved.some((game) => game.name === name))
      refuse("game-file", `There is no saved game called "${name}".`);
    const game = GameFile.open(this.pathOf(name), { scan: true });
    this.write("last-game", name);
    return game;
  }

  create(rules: string, sample: boolean, title: string | undefined): GameFile {
    const game = Game.create(rules);
    const sheets = sample ? own(SAMPLES, game.state.rules.name) : undefined;
    if (sheets) game.run({ type: "add", sheets });
    const stem =
      title
        ?.replace(/[^\p{L}\p{N} '()-]+/gu, " ")
        .trim()
        .slice(0, 50) || `${game.state.rules.name} ${sheets ? "sample" : "game"}`;
    let name = stem;
    for (let count = 2; existsSync(this.pathOf(name)); count++) name = `${stem} ${count}`;
    GameFile.from(this.pathOf(name), game.entries).close();
    return this.open(name);
  }

  private pathOf(name: string): string {
    return join(this.folder, name + ENDING);
  }

  private read(file: string): string {
    const path = join(this.folder, file);
    return existsSync(path) ? guarded(path, () => readFileSync(path, "utf8").trim()) : "";
  }

  private write(file: string, text: string): string {
    guarded(this.folder, () => writeFileSync(join(this.folder, file), text, { mode: 0o600 }));
    return text;
  }
}
