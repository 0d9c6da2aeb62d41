import { existsSync } from "node:fs";
import { attempt, CheckwrightError } from "../base/error.ts";
import { counted } from "../base/text.ts";
import type { Entry } from "../game/entry.ts";
import type { Backups } from "../store/backups.ts";
import { type Damage, examine } from "../store/damage.ts";
import { Locked, Replaced } from "../store/faults.ts";
import { GameFile } from "../store/game-file.ts";
import type { Stored } from "../store/rows.ts";
import { Seats } from "../store/seats.ts";
import type { Home } from "./home.ts";
import type { Notice } from "./protocol.ts";

/** A sync takes a moment to put the same game back, and a command holds the lock for one. */
const GRACE_MILLISECONDS = 1000;
const BACKUP_MILLISECONDS = 2000;
const MOST_NAMED = 5;

function entriesNamed(seqs: readonly number[]): string {
  return seqs.length > MOST_NAMED ? counted(seqs.length, "entry", "entries") : `entry ${seqs.join(" and ")}`;
}

/** Looks after the file of the game at the table: checks it, backs it up, and says what is wrong with it. */
export class Keeper {
  readonly key: string;
  readonly game: GameFile;
  readonly seats: Seats;
  readonly damage: Damage;
  private readonly home: Home;
  private readonly backups: Backups;
  /** What keeps the game, and its backup, from being written. */
  private fault: { error: CheckwrightError; since: number } | undefined;
  /** What the table last played, while the file does not hold it. */
  private missing: Stored | undefined;
  private backupFault = "";
  private begun = 0;
  private backedUp = 0;
  /** The copy of the table's own history that was saved when the file was replaced. */
  private rescued: { key: string | undefined; length: number } | undefined;

  /** A file that has just been `restored` is meant to be behind. */
  constructor(home: Home, key: string, restored = false) {
    const path = home.pathOf(key);
    [this.home, this.key, this.backups] = [home, key, home.backupsOf(key)];
    const backups = this.backups.list().sort((a, b) => b.written - a.written);
    this.damage = examine(
      path,
      backups.map((backup) => backup.path),
      0,
    );
    this.game = GameFile.open(path, { patience: 0 });
    try {
      this.seats = new Seats(
        this.game,
        backups.map((backup) => backup.path),
        home,
      );
      this.missing = !restored && backups[0] && !this.game.holds(backups[0].last) ? backups[0].last : undefined;
      this.beginBackup();
    } catch (error) {
      this.game.close();
      throw error;
    }
  }

  get notices(): Notice[] {
    const { mended, lost, skipped } = this.damage;
    const texts = [
      mended.length > 0 &&
        `The game's file was damaged at ${entriesNamed(mended)}, and has been mended from a backup. Its disk may be failing.`,
      lost.length > 0 &&
        `The game's file is damaged at ${entriesNamed(lost)}, and no backup can mend that. Play can go on, but the log has a gap, and undo stops there.${skipped ? " What was done there no longer counts, so check the characters' numbers." : ""}`,
      this.missing && "This file lacks some of what was last played at this table. That is kept under Game, Backups.",
      this.backupFault && `No backup is being kept. ${this.backupFault}`,
    ];
    const notices = texts.flatMap((text) => (text ? [{ text, game: this.key, choices: [] }] : []));
    const error = this.lasting();
    return error ? [this.noticeOf(error), ...notices] : notices;
  }

  /** Where the table reads its own log. Other programs seldom lock or replace the backup. */
  history(): GameFile {
    const copy = attempt(() => this.backingUp(() => this.backups.save()));
    if (copy instanceof GameFile) return copy;
    this.game.refresh();
    return this.game;
  }

  note(entries: readonly Entry[]): void {
    this.backups.note(entries);
  }

  /** Runs something that writes to the game, and remembers for the GM whether the file let it. */
  writing<T>(work: () => T): T {
    try {
      const result = work();
      this.fault = undefined;
      return result;
    } catch (error) {
      if (error instanceof CheckwrightError && (error.code === "storage" || error.code === "game-file"))
        this.failed(error);
      throw error;
    }
  }

  /** Takes in what other programs have written. */
  look(): void {
    const error = attempt(() => {
      if (this.game.refresh() && this.missing && this.game.holds(this.missing)) this.missing = undefined;
    });
    if (error instanceof CheckwrightError) this.failed(error);
    // That a file can be read says nothing of a full disk.
    else if (this.fault?.error instanceof Locked || this.fault?.error instanceof Replaced) this.fault = undefined;
  }

  /** Called every so often. */
  tend(): void {
    if (Date.now() - this.backedUp >= BACKUP_MILLISECONDS) this.backUp();
    if (this.backupFault && !this.fault && Date.now() - this.begun >= BACKUP_MILLISECONDS)
      attempt(() => this.beginBackup());
    if (this.lasting() instanceof Replaced) this.rescue();
  }

  close(): void {
    this.look();
    if (this.fault?.error instanceof Replaced) this.rescue();
    this.backUp();
    this.backups.close();
    this.game.close();
  }

  private failed(error: CheckwrightError): void {
    this.fault = { error, since: this.fault?.error.message === error.message ? this.fault.since : Date.now() };
  }

  private lasting(): CheckwrightError | undefined {
    return this.fault && Date.now() - this.fault.since >= GRACE_MILLISECONDS ? this.fault.error : undefined;
  }

  private noticeOf(error: CheckwrightError): Notice {
    const { key: game, rescued } = this;
    if (!(error instanceof Replaced)) {
      // Only opening a game mends it, or gets past what cannot be mended.
      const choices = error.code === "game-file" ? [{ label: "Open the game again", open: game }] : [];
      return { text: error.message, game, choices };
    }
    const copy = rescued?.key;
    const kept = copy
      ? `All that was played here is saved as ${this.home.pathOf(copy)}.`
      : "The table's own history could not be saved.";
    const choices = [
      ...(copy ? [{ label: "Go on with the table's copy", open: copy }] : []),
      ...(existsSync(this.game.path) ? [{ label: "Go on with the file as it is now", open: game }] : []),
    ];
    return { text: `${error.message} Play has stopped. ${kept}`, game, choices };
  }

  private backingUp<T>(work: () => T): T | undefined {
    const result = attempt(work);
    if (result instanceof Locked) throw result;
    if (result instanceof CheckwrightError) this.backupFault = result.message;
    else if (result !== undefined) this.backupFault = "";
    return result instanceof CheckwrightError ? undefined : result;
  }

  private beginBackup(): void {
    this.begun = Date.now();
    this.backupFault = "";
    this.backingUp(() => this.backups.begin(this.game, this.damage.lost.length > 0));
  }

  private backUp(): GameFile | undefined {
    this.backedUp = Date.now();
    // A copy that was put in the file's place may have other seats.
    attempt(() => this.seats.writeTo(this.game));
    const saved = attempt(() =>
      this.backingUp(() => {
        const copy = this.backups.save();
        if (copy) this.seats.writeTo(copy);
        return copy;
      }),
    );
    return saved instanceof CheckwrightError ? undefined : saved;
  }

  private rescue(): void {
    const { length } = this.game;
    if (this.rescued?.key && this.rescued.length === length) return;
    const [copy, key] = [this.backUp(), this.home.freeName(`${this.home.titleOf(this.key)} (the table's copy)`)];
    const failed = !copy || attempt(() => copy.copyTo(this.home.pathOf(key))) instanceof CheckwrightError;
    this.rescued = { key: failed ? undefined : key, length };
  }
}
