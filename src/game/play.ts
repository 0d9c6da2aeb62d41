import { refuse } from "../base/error.ts";
import { idFrom } from "../base/hash.ts";
import type { Plan } from "../check/plan.ts";
import type { Checked } from "../resolve/facts.ts";
import { type Circumstances, Resolver } from "../resolve/resolver.ts";
import type { Call, Id } from "../resolve/steps.ts";
import { counting } from "./challenges.ts";
import type { ValidCommand } from "./command.ts";
import type { Amendment, Entry, History } from "./entry.ts";
import type { Fact } from "./facts.ts";
import { Draft } from "./fold.ts";
import { countingInGroup } from "./groups.ts";
import { repeated, ridesOn, rideToCome, standingRide, tryOf } from "./rides.ts";
import { factsOfRoll } from "./rolls.ts";
import { characterId } from "./seats.ts";
import type { GameState, Request, Seat } from "./state.ts";

/** One command at work: it reads the state as its own facts have left it, and adds more. */
export class Play extends Resolver {
  readonly facts: Fact[] = [];
  readonly history: History;
  readonly seat: Seat;
  /** What the entry keeps of how the command went, where the command alone does not say. */
  readonly kept: { command?: ValidCommand; reply?: Entry["reply"]; amends?: Amendment; top?: number } = {};
  private readonly draft: Draft;

  constructor(before: GameState, history: History, seat: Seat, circumstances: Circumstances) {
    super(circumstances);
    this.draft = new Draft(before);
    this.history = history;
    this.seat = seat;
  }

  get world(): GameState {
    return this.draft.state;
  }

  record(fact: Fact): void {
    this.draft.apply(fact);
    this.facts.push(fact);
  }

  /** An id for something that this command begins. It is the same in every replay. */
  idFor(...parts: (string | number)[]): Id {
    return idFrom(this.circumstances.id, ...parts);
  }

  find(name: string): Id {
    return characterId(this.world, name, this.seat);
  }

  request(id: Id): Request {
    return this.world.requests.find((open) => open.id === id) ?? refuse("rule", "That request has been withdrawn.");
  }

  /** What has been told of one roll, oldest first. */
  factsOfRoll(id: Id): Fact[] {
    return factsOfRoll(this.history, id);
  }

  override rides(call: Call, plan: Plan): boolean {
    const ride = standingRide(this.world, call, plan);
    if (!ride) return false;
    const { who, vs: against, secret = false, request } = call;
    const unused = [
      ...call.wanted.map(({ name }) => name),
      ...(this.circumstances.dice.typed > 0 ? ["the dice given"] : []),
    ];
    const standing = repeated(ride, who, this.name(who));
    const report = {
      ...standing,
      notes: [...standing.notes, ...unused.map((what) => `${what} not used: the result rides`)],
    };
    const origin = { id: this.resolution.id, of: ride.id, began: ride.seq };
    const fact: Checked = {
      type: "checked",
      ...origin,
      who: this.who(who),
      against,
      report,
      secrets: ride.secrets,
      secret,
      request,
    };
    this.record(fact);
    for (const counted of countingInGroup(this.world, fact, this.resolution.seq)) this.record(counted);
    this.tally(fact);
    return true;
  }

  override mayRideOn(call: Call, plan: Plan): Id | undefined {
    return rideToCome(this.world, call, plan)?.who;
  }

  override concluded(fact: Checked, call: Call, plan: Plan): void {
    const { id, began: seq, report, secrets, secret } = fact;
    const tried = tryOf(this.world, call, plan);
    if (tried && !ridesOn(this.world, tried).some((ride) => ride.secret === secret && ride.secrets.dc === secrets.dc))
      this.record({ type: "ride-began", ride: { ...tried, id, seq, report, secrets, secret } });
    for (const counted of [...counting(this.world, fact, call), ...countingInGroup(this.world, fact, seq)])
      this.record(counted);
    this.tally(fact);
  }

  tally({ request, who, report: { outcome, result }, secret, secrets }: Checked): void {
    if (request !== undefined && !secret)
      this.record({
        type: "request-answered",
        id: request,
        by: who.id,
        ...(secrets.roll ? { outcome: null, result: null } : { outcome, result }),
      });
  }
}
