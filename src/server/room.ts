import { attempt, refuse } from "../base/error.ts";
import type { Solver } from "../check/solver.ts";
import type { Command } from "../game/command.ts";
import type { Entry } from "../game/entry.ts";
import { hasSeat } from "../game/seats.ts";
import { ANY_PLAYER, type Seat } from "../game/state.ts";
import { logFor } from "../game/views/log.ts";
import type { LogEntry } from "../game/views/shapes.ts";
import type { GameFile } from "../store/game-file.ts";
import type { Seats } from "../store/seats.ts";
import { Door } from "./door.ts";
import { Feed, type Showing } from "./feed.ts";
import type { Keeper } from "./keeper.ts";
import { unlocked } from "./patience.ts";
import type { TableView, Update } from "./protocol.ts";
import type { Solving } from "./solving.ts";

export const LOG_PAGE = 40;
const POLL_MILLISECONDS = 250;
/** Chances come one by one, and go out together. */
const GATHER_MILLISECONDS = 15;
const MOST_QUEUED = 50;

/** One open page. */
export interface Client {
  readonly seat: Seat;
  send(json: string): void;
  close(): void;
}

/** All the pages of one seat have the same view, and are sent the same text. */
interface Watchers {
  seat: Seat;
  view: TableView;
  clients: Set<Client>;
}

export function seatKey(seat: Seat): string {
  return seat === "gm" ? seat : seat.character;
}

/** One open game, and everyone who is watching it. */
export class Room {
  readonly keeper: Keeper;
  readonly game: GameFile;
  readonly seats: Seats;
  readonly title: string;
  readonly door = new Door(this);
  private readonly solving: Solving;
  private readonly feed = new Feed();
  private readonly watchers = new Map<string, Watchers>();
  /** A seat's commands are carried out in order, even if one has to wait for the solver or for a lock. */
  private readonly queues = new Map<string, { last: Promise<unknown>; length: number }>();
  private readonly poll: NodeJS.Timeout;
  private gathering: NodeJS.Timeout | undefined;
  private solver: Solver;
  private shown: number;

  constructor(keeper: Keeper, title: string, solving: Solving, onPoll: () => void) {
    [this.keeper, this.game, this.seats, this.title, this.solving] = [
      keeper,
      keeper.game,
      keeper.seats,
      title,
      solving,
    ];
    this.shown = this.game.length;
    this.solver = solving.showing((solved) => solved.then(() => this.gather()));
    this.poll = setInterval(() => {
      this.catchUp();
      keeper.tend();
      onPoll();
    }, POLL_MILLISECONDS).unref();
  }

  seatOf(token: string): Seat | undefined {
    const character = this.seats.characterOf(token);
    return character !== undefined && hasSeat(this.game.state, character) ? { character } : undefined;
  }

  async run(command: Command, seat: Seat, id: string): Promise<void> {
    const queue = this.queues.get(seatKey(seat)) ?? { last: Promise.resolve(), length: 0 };
    this.queues.set(seatKey(seat), queue);
    if (queue.length >= MOST_QUEUED) refuse("limit", "Your earlier taps are still being worked out.");
    const since = Date.now();
    const turn = queue.last.then(() =>
      this.solving.decided((means) =>
        unlocked(
          () => this.keeper.writing(() => this.game.run(command, { seat, id, asking: "late", ...means() })),
          since,
        ),
      ),
    );
    queue.length++;
    queue.last = turn.catch(() => {}).then(() => queue.length--);
    await turn;
    attempt(() => this.broadcast());
  }

  enter(client: Client): void {
    const { seat } = client;
    this.catchUp();
    const watchers = this.watchers.get(seatKey(seat)) ?? {
      seat,
      view: this.feed.viewOf(this.showing(), seat),
      clients: new Set(),
    };
    this.watchers.set(seatKey(seat), watchers);
    watchers.clients.add(client);
    let log: LogEntry[] = [];
    // With neither the file nor a backup to read, the table is still shown, and the GM is told why.
    attempt(() => (log = [...logFor(this.keeper.history().recent(LOG_PAGE, seat), seat)]));
    client.send(JSON.stringify({ table: watchers.view, log } satisfies Update));
  }

  leave(client: Client): void {
    const watchers = this.watchers.get(seatKey(client.seat));
    watchers?.clients.delete(client);
    if (watchers?.clients.size === 0) this.watchers.delete(seatKey(client.seat));
  }

  /** `hash` is that of the phone's token. */
  async seat(hash: string, character: string): Promise<void> {
    await unlocked(() => this.keeper.writing(() => this.seats.take(hash, character)));
    this.dismiss(character);
  }

  async revoke(character: string): Promise<void> {
    await unlocked(() => this.keeper.writing(() => this.seats.revoke(character)));
    this.dismiss(character);
  }

  async leaveSeat(character: string): Promise<void> {
    await unlocked(() => this.keeper.writing(() => this.seats.leave(character)));
    this.dismiss(character);
  }

  close(): void {
    clearInterval(this.poll);
    this.watchers.clear();
    this.catchUp();
    this.keeper.close();
  }

  private dismiss(character: string): void {
    const watchers = this.watchers.get(character);
    if (watchers?.seat !== "gm") for (const client of watchers?.clients ?? []) client.close();
  }

  /** Shows what the command line has written to the same file. */
  private catchUp(): void {
    this.keeper.look();
    if (this.game.length > this.shown) attempt(() => this.broadcast());
  }

  private gather(): void {
    this.gathering ??= setTimeout(() => {
      this.gathering = undefined;
      this.solver = { ...this.solver };
      attempt(() => this.broadcast());
    }, GATHER_MILLISECONDS).unref();
  }

  private showing(): Showing {
    return { title: this.title, state: this.game.state, solver: this.solver };
  }

  /** A seat with nothing new is sent nothing, so even the timing gives no secret away. */
  private broadcast(): void {
    const { game, shown } = this;
    const entries = Array.from({ length: game.length - shown }, (_, place) => game.entry(shown + place + 1) as Entry);
    this.shown = game.length;
    this.keeper.note(entries);
    const [showing, gmLog, playersLog] = [this.showing(), [...logFor(entries, "gm")], [...logFor(entries, ANY_PLAYER)]];
    for (const watchers of this.watchers.values()) {
      const { seat, clients } = watchers;
      if (seat !== "gm" && !hasSeat(game.state, seat.character)) {
        this.dismiss(seat.character);
        continue;
      }
      const [view, patch] = this.feed.since(watchers.view, showing, seat);
      const log = seat === "gm" ? gmLog : playersLog;
      watchers.view = view;
      if (!patch && log.length === 0) continue;
      const json = JSON.stringify({ patch, log: log.length > 0 ? log : undefined } satisfies Update);
      for (const client of clients) client.send(json);
    }
  }
}
