import { attempt, CheckwrightError, refuse } from "../base/error.ts";
import type { Seat } from "../game/state.ts";
import { refuseLocked } from "../store/database.ts";
import { Locked } from "../store/faults.ts";
import { hashed } from "../store/seats.ts";
import type { Home } from "./home.ts";
import { Keeper } from "./keeper.ts";
import type { Listeners } from "./listeners.ts";
import { unlocked } from "./patience.ts";
import type { Hosting, Notice, Update } from "./protocol.ts";
import { type Client, Room, seatKey } from "./room.ts";
import { Solving } from "./solving.ts";

const MOST_PAGES_PER_SEAT = 250;

/** The running table: which game is open, who is connected, and to whom it listens. */
export class Host {
  readonly home: Home;
  readonly listeners: Listeners;
  readonly solving = new Solving();
  readonly gmKey: string;
  readonly build: string;
  listening = false;
  /** Why the game that was last asked for is not open. */
  private unopened: Notice | undefined;
  private readonly gmHash: string;
  private readonly clients = new Set<Client>();
  private current: Room | undefined;
  private settings: Home["settings"];
  private announced = "";

  constructor(home: Home, listeners: Listeners, build: string) {
    [this.home, this.listeners, this.build, this.settings] = [home, listeners, build, home.settings];
    this.gmKey = home.gmKey();
    this.gmHash = hashed(this.gmKey);
  }

  get room(): Room {
    return this.current ?? refuse("rule", "No game is open yet.");
  }

  get openKey(): string | undefined {
    return this.current?.keeper.key;
  }

  get notices(): Notice[] {
    return [...(this.unopened ? [this.unopened] : []), ...(this.current?.keeper.notices ?? [])];
  }

  /** Hashes are compared, so that timing says nothing about a token. */
  seatOf(token: string): Seat | undefined {
    return hashed(token) === this.gmHash ? "gm" : this.current?.seatOf(token);
  }

  isInvite(token: string): boolean {
    return this.current !== undefined && hashed(token) === hashed(this.current.seats.invite);
  }

  /** Another game stays open if this one cannot be. `restore` runs while this one's file is closed. */
  async open(key: string, restore?: () => void): Promise<void> {
    try {
      const keeper = await unlocked(() => {
        if (key === this.openKey) {
          // It stays open if it could not be opened again.
          refuseLocked(this.home.pathOf(key));
          this.home.backupsOf(key).list();
          this.show(undefined);
        }
        restore?.();
        return new Keeper(this.home, key, restore !== undefined);
      });
      this.unopened = undefined;
      this.show(new Room(keeper, this.home.titleOf(key), this.solving, () => this.announce()));
    } catch (error) {
      if (error instanceof CheckwrightError && (!this.current || this.home.backupsOf(key).exist()))
        this.unopened = {
          text: error.message,
          game: key,
          choices: error instanceof Locked && !this.current ? [{ label: "Try again", open: key }] : [],
        };
      this.signIn();
      throw error;
    }
    // A full data folder is no reason not to play a game that is kept elsewhere.
    attempt(() => {
      this.home.shelve(key);
      this.home.last = key;
    });
    this.signIn();
  }

  /** Says where this table is and what it has open, for a second start to find. */
  signIn(): void {
    if (this.listening)
      this.remember({ tables: { ...this.home.settings.tables, [this.listeners.port]: this.openKey ?? "" } });
    else this.announce();
  }

  /** Those who came through a proxy that is no longer used are told nothing more. */
  setUrl(url: string | null): void {
    if (url === this.listeners.url) return;
    this.listeners.url = url;
    for (const client of this.clients) if (client.seat !== "gm") client.close();
    this.announce();
  }

  remember(changes: Home["settings"]): void {
    this.settings = { ...this.settings, ...changes };
    this.announce();
    attempt(() => this.home.remember(changes));
  }

  async setLan(lan: boolean): Promise<void> {
    await this.listeners.setLan(lan);
    this.remember({ lan });
  }

  refuseCrowd(seat: Seat): void {
    const same = [...this.clients].filter((client) => seatKey(client.seat) === seatKey(seat));
    if (same.length >= MOST_PAGES_PER_SEAT) refuse("limit", "This seat has too many pages open.");
  }

  connect(client: Client): void {
    this.clients.add(client);
    this.greet(client);
    if (!this.announce() && client.seat === "gm") client.send(this.announced);
  }

  disconnect(client: Client): void {
    this.current?.leave(client);
    if (this.clients.delete(client)) this.announce();
  }

  /** Tells the GM's pages how the table stands, if that has changed. */
  announce(): boolean {
    const json = JSON.stringify({ hosting: this.hosting() } satisfies Update);
    if (json === this.announced) return false;
    this.announced = json;
    for (const client of this.clients) if (client.seat === "gm") client.send(json);
    return true;
  }

  close(): void {
    this.clients.clear();
    this.listeners.close();
    this.show(undefined);
    this.solving.close();
  }

  private greet(client: Client): void {
    if (this.current) this.current.enter(client);
    else client.send(JSON.stringify({ table: null } satisfies Update));
  }

  private show(room: Room | undefined): void {
    this.current?.close();
    this.current = room;
    for (const client of this.clients) {
      if (client.seat === "gm") this.greet(client);
      else client.close();
    }
    this.announce();
  }

  private hosting(): Hosting {
    const { current: room, settings } = this;
    const { lan, port, url } = this.listeners;
    const adapters = lan.toSorted(
      (a, b) => Number(b.address === settings.adapter) - Number(a.address === settings.adapter),
    );
    const joining = (origin: string): string => `${origin}/play#${room?.seats.invite}`;
    return {
      lan: lan.length > 0,
      lanBefore: settings.lan ?? false,
      adapters,
      url,
      joinUrls: room
        ? { room: joining(`http://${adapters[0]?.address ?? "localhost"}:${port}`), afar: url && joining(url) }
        : null,
      claims: room?.door.claims ?? [],
      seated: room?.seats.taken ?? [],
      online: [...new Set([...this.clients].flatMap(({ seat }) => (seat === "gm" ? [] : seat.character)))],
      game: this.openKey ?? null,
      notices: this.notices,
    };
  }
}
