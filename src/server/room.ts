import { parse } from "node:path";
import { attempt } from "../base/error.ts";
import type { Command } from "../game/command.ts";
import { hasSeat } from "../game/seats.ts";
import type { Seat } from "../game/state.ts";
import type { GameFile } from "../store/game-file.ts";
import { Seats } from "../store/seats.ts";
import { Feed, type Round } from "./feed.ts";

export const LOG_PAGE = 40;
const POLL_MILLISECONDS = 250;

/** One open stream of server-sent events. */
export interface Client {
  readonly seat: Seat;
  send(json: string): void;
  close(): void;
}

/** One open game, and everyone who is watching it. */
export class Room {
  readonly game: GameFile;
  readonly seats: Seats;
  readonly title: string;
  /** The token of whoever last asked for a seat that is taken, until the GM decides. */
  readonly claims = new Map<string, string>();
  private readonly feeds = new Map<Client, Feed>();
  private readonly poll: NodeJS.Timeout;
  private shown: number;

  constructor(game: GameFile) {
    this.game = game;
    this.seats = new Seats(game);
    this.title = parse(game.path).name;
    this.shown = game.length;
    // A file that is locked or damaged just now is reported by the next command.
    this.poll = setInterval(() => attempt(() => this.catchUp()), POLL_MILLISECONDS).unref();
  }

  seatOf(token: string): Seat | undefined {
    const character = this.seats.characterOf(token);
    return character !== undefined && hasSeat(this.game.state, character) ? { character } : undefined;
  }

  run(command: Command, seat: Seat, id: string): void {
    this.game.run(command, { seat, id, asking: "late" });
    this.broadcast();
  }

  /** Shows what the command line has written to the same file. */
  catchUp(): void {
    this.game.refresh();
    this.broadcast();
  }

  enter(client: Client): void {
    this.catchUp();
    const feed = new Feed(client.seat, this.title);
    this.feeds.set(client, feed);
    client.send(feed.next(this.game.state, this.game.recent(LOG_PAGE, client.seat)) as string);
  }

  leave(client: Client): void {
    this.feeds.delete(client);
  }

  /** Whoever had the seat also knew the invitation, so that changes too. */
  revoke(character: string): void {
    this.unseat(character);
    this.seats.renewInvite();
  }

  settleClaim(character: string, granted: boolean): void {
    const token = this.claims.get(character);
    this.claims.delete(character);
    if (!token || !granted) return;
    this.unseat(character);
    this.seats.take(token, character);
  }

  private unseat(character: string): void {
    this.seats.free(character);
    for (const client of this.feeds.keys())
      if (client.seat !== "gm" && client.seat.character === character) client.close();
  }

  close(): void {
    clearInterval(this.poll);
    this.game.close();
  }

  private broadcast(): void {
    const { game, shown } = this;
    if (game.length === shown) return;
    const newest = game.length === shown + 1 ? game.entry(game.length) : undefined;
    const entries = newest ? [newest] : [...game.entries(shown)];
    this.shown = game.length;
    const round: Round = new Map();
    for (const [client, feed] of this.feeds) {
      if (client.seat !== "gm" && !hasSeat(game.state, client.seat.character)) client.close();
      else {
        const update = feed.next(game.state, entries, round);
        if (update) client.send(update);
      }
    }
  }
}
