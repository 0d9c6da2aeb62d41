import { CheckwrightError, refuse } from "../../../base/error.ts";
import { idFrom } from "../../../base/hash.ts";
import { own } from "../../../base/names.ts";
import { same } from "../../../base/same.ts";
import { guestId, type Id, type Resolution } from "../../../resolve/steps.ts";
import { wantingStep } from "../../amending/changes.ts";
import { differences } from "../../differences.ts";
import { type Entry, FORMAT } from "../../entry.ts";
import type { Fact } from "../../facts.ts";
import { EMPTY } from "../../fold.ts";
import type { GameState } from "../../state.ts";
import { blowFrom, checkBegun, declinedIn, rollId, type Then, waitingFrom, wantedFrom, withheldFrom } from "./jobs.ts";
import { houseRulesFrom, rulesFrom, sheetFrom, withLaterKeys } from "./rules.ts";
import {
  characterFrom,
  fightFrom,
  giftsFrom,
  initiativeIn,
  reportFrom,
  requestFrom,
  rideFrom,
  secretsFrom,
} from "./state.ts";
import type { Entry1, Patch, State1, Telling } from "./types.ts";

/*
 * Format 1 stored patches and words. Its state is folded here as it was then, and whatever each part of an entry
 * changes is written as facts. Its words and its secrecy are kept as they are.
 */

/** These set hit points. Whatever else changed them was damage or healing, which an amendment can add on. */
const SETTING = ["set", "edit", "add", "rest", "rules", "undo"];

function isPatch(event: Patch | Telling): event is Patch {
  return event.type === "table" || event.type === "listed" || event.type === "tracked";
}

function withKey<T>(record: Readonly<Record<string, T>>, key: string, value: unknown): Record<string, T> {
  const { [key]: _old, ...rest } = record;
  return value === null ? rest : { ...record, [key]: value as T };
}

/** An entry's events, in runs that belong to one roll or to none. */
function partsOf({ events }: Entry1): Entry1["events"][] {
  const parts: Entry1["events"][] = [];
  for (const event of events) {
    const last = parts.at(-1);
    if (last && last[0]?.incident === event.incident) last.push(event);
    else parts.push([event]);
  }
  return parts;
}

export class Upgrade implements Then {
  state: GameState = EMPTY;
  rules = EMPTY.rules;
  readonly old = {
    trackHp: true,
    typedDice: true,
    clock: 0,
    turn: null,
    order: [],
    resting: false,
    characters: {},
    rides: {},
    requests: {},
    waiting: {},
  } as unknown as State1;
  /** Format 1 made an id from a name, and used it again for a namesake. */
  private readonly ids = new Map<string, Id>();
  private readonly removed = new Map<string, Id[]>();
  private readonly incidents = new Map<number, number[]>();
  private readonly converted = new WeakMap<object, unknown>();
  private top = 0;
  private readonly begun = new Map<Id, Resolution>();

  readonly idOf = (old: string): Id => this.ids.get(old) ?? `#${idFrom("format 1", old)}`;

  next(value: object, seq: number): Entry {
    try {
      return this.upgraded(value as Entry1);
    } catch (error) {
      // Format 1 had no schema, so damage shows only here. What comes out is checked against format 2's.
      if (!(error instanceof CheckwrightError || error instanceof TypeError || error instanceof RangeError))
        throw error;
      return refuse("game-file", `Entry ${seq} of this game is damaged. ${error.message}`);
    }
  }

  private upgraded(entry: Entry1): Entry {
    const { seq, id, at, command: was, top, events } = entry;
    const facts: Fact[] = [];
    for (const part of partsOf(entry)) {
      const incident = part[0]?.incident;
      if (incident !== undefined || facts.length > 0)
        facts.push({ type: "part-of", id: incident === undefined ? null : rollId(incident) });
      for (const event of part) {
        if (isPatch(event)) facts.push(...this.patch(event, entry));
        else facts.push(...this.told(event, incident, entry));
      }
      if (part.some(isPatch)) for (const fact of this.changes(entry)) facts.push(fact);
    }
    const follows = was === "answer" && this.incidents.get(this.top)?.includes(events[0]?.incident ?? 0);
    if (events.some((event) => event.type === "listed" && event.list === "waiting"))
      this.incidents.set(
        seq,
        events.flatMap(({ incident }) => incident ?? []),
      );
    this.top = top;
    return {
      format: FORMAT,
      seq,
      id,
      at,
      top,
      ...(follows && { follows }),
      command: { type: "format-1", was },
      asking: "none",
      facts,
    };
  }

  private patch(patch: Patch, { id: entry, command }: Entry1): Fact[] {
    const { old } = this;
    if (patch.type === "table") {
      if (patch.field === "rules" || Object.hasOwn(old, patch.field)) Object.assign(old, { [patch.field]: patch.to });
      if (patch.field === "rules") this.rules = withLaterKeys(rulesFrom(old.rules));
    } else if (patch.type === "tracked") {
      const { who, field, key, to } = patch;
      const character = own(old.characters, who);
      const value = character && key !== undefined ? withKey(character[field] as Record<string, unknown>, key, to) : to;
      if (character) old.characters[who] = { ...character, [field]: value };
    } else if (patch.list === "characters") {
      const { id, to } = patch;
      const removed = this.removed.get(id) ?? [];
      this.removed.set(id, removed);
      if (to === null && command !== "undo") removed.push(this.idOf(id));
      if (to === null) delete old.characters[id];
      else if (id.startsWith("#")) Object.assign(old.characters, { [id]: to });
      if (to !== null) this.ids.set(id, (command === "undo" && removed.pop()) || `#${idFrom(entry, id)}`);
    } else {
      const answered = patch.list === "waiting" && command !== "undo" ? own(old.waiting, patch.id) : undefined;
      const begun = answered?.job.kind === "blow" ? this.begun.get(rollId(answered.incident)) : undefined;
      Object.assign(old, { [patch.list]: withKey<unknown>(old[patch.list], patch.id, patch.to) });
      const waiting = patch.list === "waiting" && command !== "undo" ? own(old.waiting, patch.id) : undefined;
      if (waiting?.job.kind === "check") return [this.began(checkBegun(this, waiting.job, waiting.incident, waiting))];
      if (answered && begun && !waiting)
        return [this.began({ ...begun, choices: [...begun.choices, ...declinedIn(this, answered)] })];
    }
    return [];
  }

  private began(resolution: Resolution): Fact {
    // Only a roll that is still being answered is looked for here, so the old ones can go.
    if (this.begun.size >= 1000) this.begun.delete(this.begun.keys().next().value ?? "");
    this.begun.set(resolution.id, resolution);
    return { type: "began", resolution };
  }

  private told(event: Telling, incident: number | undefined, entry: Entry1): Fact[] {
    const { secret } = event;
    const id = incident === undefined ? idFrom(entry.id) : rollId(incident);
    switch (event.type) {
      case "told":
        return [{ type: "told", text: event.text, secret }];
      case "rolled":
        return [
          {
            type: "rolled",
            id: event.who ? id : idFrom(id, event.report.notation),
            by: event.who,
            report: event.report,
            secret,
          },
        ];
      case "undone":
        return [{ type: "undone", entry: event.entry, command: "", shown: { type: "told", text: event.what, secret } }];
      case "struck":
        return [this.began(blowFrom(this, event.blow, incident ?? entry.seq))];
      case "spared": {
        const begun = this.begun.get(id);
        const wanted = wantedFrom(this, [event.use]);
        return begun ? [this.began({ ...begun, queue: begun.queue.map((step) => wantingStep(step, wanted)) })] : [];
      }
      case "checked":
        return this.checked(event, id, incident ?? entry.seq);
    }
  }

  private checked(
    { job, veil, secret, revision, report: old }: Telling & { type: "checked" },
    id: Id,
    incident: number,
  ): Fact[] {
    const report = reportFrom(old);
    const ride = job
      ? undefined
      : this.state.rides.find((each) => each.report.actor === old.actor && same(each.report.d20s, old.d20s));
    const actor = job?.parties[0] ? this.idOf(job.parties[0]) : (ride?.who ?? guestId(0));
    const who = { id: actor, name: old.actor, sight: veil.actor ? ("named" as const) : ("open" as const) };
    const against = job?.against ? this.idOf(job.against) : null;
    const origin = { id, of: ride?.id ?? id, began: ride?.seq ?? incident };
    const request = job?.request ?? undefined;
    const facts: Fact[] = [
      {
        type: "checked",
        ...origin,
        who,
        against,
        report,
        secrets: secretsFrom(veil),
        secret,
        revision: revision ?? undefined,
        request,
      },
    ];
    if (!job) return facts;
    facts.push(this.began(checkBegun(this, job, incident)));
    if (secret) facts.push({ type: "withheld", id, resolution: withheldFrom(this, job, incident, report) });
    if (revision === "amended") facts.push({ type: "amended", id, replaces: job.amends, changed: true });
    return facts;
  }

  /** Each old object is converted once, so that what has not changed is the very same object again. */
  private once<T>(old: object, convert: () => T): T {
    if (!this.converted.has(old)) this.converted.set(old, convert());
    return this.converted.get(old) as T;
  }

  private changes({ seq, command }: Entry1): Fact[] {
    const { old, state: before, rules } = this;
    const requests = Object.values(old.requests);
    const characters = Object.entries(old.characters).map(([oldId, character]) => {
      const id = this.idOf(oldId);
      const initiative = requests.length > 0 ? initiativeIn(this, oldId) : null;
      const now = this.once(character, () => ({
        ...characterFrom(this, character, before.characters[id], seq),
        sheet: this.once(character.sheet, () => sheetFrom(character.sheet)),
        initiative,
      }));
      return [id, now.initiative === initiative ? now : { ...now, initiative }];
    });
    const { trackHp, typedDice, clock, resting } = old;
    const after: GameState = {
      ...before,
      ...fightFrom(this),
      ...{ rules, trackHp, typedDice, clock, resting },
      houseRules: this.once(old.rules, () => houseRulesFrom(old.rules)),
      characters: Object.fromEntries(characters),
      requests: requests.map((request) => this.once(request, () => requestFrom(this, request))),
      gifts: requests.flatMap((request) => giftsFrom(this, request)),
      challenges: [],
      group: null,
      rides: Object.values(old.rides).map((ride) => this.once(ride, () => rideFrom(this, ride))),
      waiting: Object.values(old.waiting).map((waiting) => this.once(waiting, () => waitingFrom(this, waiting))),
    };
    this.state = after;
    return [...differences(before, after)].map((fact): Fact => {
      const was = fact.type === "hp-set" ? before.characters[fact.who.id]?.hp : undefined;
      if (fact.type !== "hp-set" || fact.hp === null || typeof was !== "number" || SETTING.includes(command))
        return fact;
      const amount = Math.abs(fact.hp - was);
      return fact.hp < was
        ? { ...fact, type: "damaged", amount, stayed: false }
        : { ...fact, type: "healed", amount, dice: null };
    });
  }
}
