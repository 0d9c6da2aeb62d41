import { exhaustionLevel, lookup } from "../../rules/lookup.ts";
import type { Operation } from "../../rules/operations.ts";
import { deedText } from "../../rules/wording.ts";
import { grant, roundsLeft } from "../durations.ts";
import { exhaust, restore } from "../health.ts";
import type { Resolver } from "../resolver.ts";
import { isKnown } from "../secrecy.ts";
import {
  actStep,
  atDegree,
  type Doing,
  type Id,
  type OperationStep,
  operationSteps,
  type ResultStep,
  type Step,
  unsaid,
} from "../steps.ts";
import { countIn } from "./deeds.ts";
import { keptUp } from "./upkeep.ts";

/* What an action does to one target beside its damage. */

function giveEffects(resolver: Resolver, doing: Doing, to: Id): void {
  const { name: from, by, held, numbers, spell, said } = doing;
  const { effect: names = [], rounds, until, repeat: at, save, dc, magical = spell !== undefined } = doing.deed;
  // While this waited for a save, the spell may have been cast again, which ended this casting.
  const kept = held && said.depth === undefined && resolver.has(by) ? keptUp(resolver.character(by), from) : undefined;
  if (kept && kept.seq > resolver.resolution.seq) return;
  const hidden = said.hidden === true || (resolver.has(by) && !isKnown(false, resolver.who(by)));
  const repeat = at && save && { at, save, dc: Number(dc), spell: spell !== undefined, magical, hidden };
  const key = names.length > 1 ? `${by ?? ""} ${from}` : undefined;
  const terms = {
    // A mark that is moved lasts no longer than its spell has left.
    rounds:
      rounds === undefined
        ? undefined
        : Math.min(countIn(resolver, doing, rounds), (kept && roundsLeft(kept, resolver.world)) || Infinity),
    until,
    by: by ?? undefined,
    from,
    key,
    held,
    numbers: save && numbers.dc === undefined ? { ...numbers, dc: Number(dc) } : numbers,
    repeat,
  };
  for (const [place, name] of names.entries()) {
    const [levels, effect] = [exhaustionLevel(name), lookup(resolver.rules).effects.find(name)];
    if (levels) exhaust(resolver, to, levels);
    else if (effect && !grant(resolver, to, effect, terms) && place === 0) return;
  }
}

export function operationsOf(id: Id, doing: Doing, to: Id, hit: boolean, degree?: string | null): OperationStep[] {
  const { name, by, numbers, spell, deed, said } = doing;
  const written: Operation[] = hit
    ? [...(deed.temp ? [{ temp: deed.temp }] : []), ...(deed.does ?? [])]
    : (deed.otherwise ?? []);
  const aimed = atDegree(written, degree).map(
    (operation): Operation => ({ ...operation, to: operation.to === "giver" ? "holder" : (operation.to ?? "other") }),
  );
  return operationSteps(id, aimed, {
    source: name,
    holder: by ?? to,
    other: to,
    weapon: null,
    depth: said.depth ?? 0,
    use: { name, by, numbers, spell },
  });
}

export function riderOf({ deed, said, name, by, numbers, spell, held }: Doing): Doing | undefined {
  return (
    deed.rider && {
      name,
      by,
      numbers,
      spell,
      held,
      deed: deed.rider,
      said: { ...unsaid(said.depth ?? 0, said.wanted), hidden: said.hidden },
    }
  );
}

export function runResult(resolver: Resolver, { id, doing, to, hit, degree }: ResultStep): Step[] {
  const { name, by, deed, healing } = doing;
  const kept = resolver.has(to) && !resolver.isGuest(to);
  // Nothing is kept of a guest, so the table is told what would have followed.
  const text =
    hit && [!kept && deed.rider && `on a hit, ${deedText(deed.rider)}.`, doing.text].filter(Boolean).join(" ");
  if (text && resolver.has(by)) resolver.record({ type: "reminded", who: resolver.who(by), name, text });
  if (!kept) return [];
  if (hit && (!resolver.character(to).dead || deed.does?.some(({ raise }) => raise))) giveEffects(resolver, doing, to);
  if (hit && healing) restore(resolver, to, healing.total, /d/.test(healing.notation) ? healing : null);
  const rider = hit && riderOf(doing);
  return [
    ...operationsOf(id, { ...doing, by: resolver.has(by) ? by : null }, to, hit, degree),
    ...(rider ? [actStep(`${id}/rider`, rider, [to])] : []),
  ];
}
