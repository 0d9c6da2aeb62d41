import { refuse } from "../../base/error.ts";
import { nameKey } from "../../base/names.ts";
import { maxHp, newCharacter } from "../../resolve/character.ts";
import { capHp, exhaust, setHp } from "../../resolve/health.ts";
import { enter, joinFight } from "../../resolve/order.ts";
import { capPools, refill } from "../../resolve/pools.ts";
import { declining, resume } from "../../resolve/run.ts";
import type { Id } from "../../resolve/steps.ts";
import { passTurn } from "../../resolve/turns.ts";
import type { Character } from "../../resolve/world.ts";
import { isPlayers } from "../../rules/numbers.ts";
import type { Sheet } from "../../rules/sheet.ts";
import { sheetOf } from "../../rules/verify-sheet.ts";
import { inspireFromSheet } from "../charges.ts";
import type { Of } from "../command.ts";
import { changesBetween, forbidGmsParts, refitted } from "../editing.ts";
import type { Play } from "../play.ts";
import { binds } from "../rides.ts";

/* Who is in the game. */

const MOST_CHARACTERS = 50_000;

function idsByName(play: Play): Map<string, Id> {
  return new Map(Object.entries(play.world.characters).map(([id, { sheet }]) => [nameKey(sheet.name), id]));
}

/** Under a new maximum they have lost as much as before. It neither fells nor raises anyone. */
function hpUnder(maximum: number, { hp, sheet }: Character): number {
  if (hp === null) return maximum;
  return hp <= 0 ? hp : Math.max(maximum - ((sheet.hp ?? 0) - hp), 1);
}

/** Wounds, charges and wear are the game's, so they outlast an edit unless the edit is to that very number. */
function replaceSheet(play: Play, who: Id, written: Sheet): void {
  const before = play.character(who);
  const { sheet, wear } = refitted(before, written);
  play.record({
    type: "sheet-changed",
    who: { ...play.who(who), name: sheet.name, ...(!isPlayers(sheet) && !before.offstage && { sight: "named" }) },
    sheet,
    wear,
    // What a sheet was while it was the GM's stays the GM's.
    changes: isPlayers(sheet) && !isPlayers(before.sheet) ? undefined : changesBetween(before.sheet, sheet),
  });
  if (isPlayers(sheet)) enter(play, who);
  if (sheet.hp !== before.sheet.hp) setHp(play, who, sheet.hp === undefined ? null : hpUnder(sheet.hp, before));
  if (sheet.inspiration !== undefined && sheet.inspiration !== before.sheet.inspiration)
    inspireFromSheet(play, who, sheet, before.sheet);
  if (sheet.exhaustion !== undefined && sheet.exhaustion !== before.sheet.exhaustion)
    exhaust(play, who, sheet.exhaustion - before.exhaustion);
  if ((sheet.level ?? 1) > (before.sheet.level ?? 1)) refill(play, who, ({ refill: due }) => due === "level");
  capPools(play, who);
  capHp(play, who);
}

/** A player who picks the name of someone offstage must not learn of them, so it is the GM's creature that is renamed. */
function makeWay(play: Play, who: Id, ids: Map<string, Id>): void {
  const { sheet, wear } = play.character(who);
  let name = sheet.name;
  for (let count = 2; ids.has(nameKey(name)); count++) name = `${sheet.name.slice(0, 90)} ${count}`;
  ids.delete(nameKey(sheet.name));
  ids.set(nameKey(name), who);
  play.record({ type: "sheet-changed", who: { ...play.who(who), name }, sheet: { ...sheet, name }, wear });
}

/** Copies of a sheet, numbered on from those that the game has. `taken` gains their names. */
function copiesOf(sheet: Sheet, copies: number, taken: Set<string>): Sheet[] {
  const stem = (taken.has(nameKey(sheet.name)) ? sheet.name.replace(/ \d+$/, "") : sheet.name).slice(0, 90);
  const isNumbered = copies > 1 || taken.has(nameKey(sheet.name)) || taken.has(nameKey(`${stem} 1`));
  let count = taken.has(nameKey(stem)) ? 2 : 1;
  return Array.from({ length: copies }, () => {
    while (taken.has(nameKey(`${stem} ${count}`))) count++;
    const name = isNumbered ? `${stem} ${count}` : sheet.name;
    taken.add(nameKey(name));
    return name === sheet.name ? sheet : { ...sheet, name };
  });
}

export function add(play: Play, command: Of<"add">): void {
  const ids = idsByName(play);
  const { copies } = command;
  if (copies && command.replace) refuse("invalid", "Copies are numbered on, so they replace nobody.");
  if (ids.size + command.sheets.length * (copies ?? 1) > MOST_CHARACTERS)
    refuse("limit", `A game holds at most ${MOST_CHARACTERS} characters.`);
  const written = command.sheets.map((input) => sheetOf(input, play.rules));
  play.kept.command = { ...command, sheets: written };
  const taken = new Set(copies ? ids.keys() : []);
  const sheets = copies ? written.flatMap((sheet) => copiesOf(sheet, copies, taken)) : written;
  let joined = Object.values(play.world.characters).reduce((last, character) => Math.max(last, character.joined), 0);
  const [seen, unseen]: [Id[], Id[]] = [[], []];
  for (const sheet of sheets) {
    const namesake = ids.get(nameKey(sheet.name));
    if (namesake && command.joining && play.character(namesake).offstage) makeWay(play, namesake, ids);
    else if (namesake && command.replace) {
      // Among many, a shared name is more likely chance than an edit.
      if (sheets.length > 1 && isPlayers(sheet) !== isPlayers(play.character(namesake).sheet))
        refuse(
          "invalid",
          `The ${sheet.name} in this game is ${isPlayers(sheet) ? "the GM's" : "a player's"}, and the new one is not. To replace that sheet, add it alone.`,
        );
      replaceSheet(play, namesake, sheet);
      continue;
    } else if (namesake)
      refuse(
        "invalid",
        `There is already a ${play.name(namesake)} in this game. ${command.joining ? "Use" : "Replace that sheet, or use"} another name.`,
      );
    const offstage = (command.offstage ?? false) && !isPlayers(sheet);
    const group = offstage ? unseen : seen;
    // An id shows nothing of a name, or of how many others there are, and is never used again.
    const id = `#${play.idFor(`${offstage}`, group.length)}`;
    group.push(id);
    ids.set(nameKey(sheet.name), id);
    play.record({ type: "joined", id, character: newCharacter(sheet, play.rules, ++joined, offstage) });
    const most = sheet.hp === undefined ? undefined : maxHp(play.character(id), play.rules);
    if (most !== undefined && most !== sheet.hp) setHp(play, id, most);
  }
  // A shared pool may hold more once they have all come.
  for (const id of [...seen, ...unseen]) {
    const { sheet } = play.character(id);
    if (sheet.inspiration) inspireFromSheet(play, id, sheet);
  }
  for (const group of [seen, unseen])
    if (group.length > 0) play.record({ type: "arrived", all: group.map((id) => play.who(id)) });
  joinFight(play, seen);
}

export function edit(play: Play, command: Of<"edit">): void {
  const who = play.find(command.who);
  const sheet = sheetOf(command.sheet, play.rules);
  play.kept.command = { ...command, sheet };
  if (play.seat !== "gm") forbidGmsParts(play.character(who).sheet, sheet);
  const ids = idsByName(play);
  const namesake = ids.get(nameKey(sheet.name)) ?? who;
  if (namesake !== who && play.seat !== "gm" && play.character(namesake).offstage) makeWay(play, namesake, ids);
  else if (namesake !== who) refuse("invalid", `There is already a ${sheet.name} in this game.`);
  replaceSheet(play, who, sheet);
}

/** What waited for them goes on without them. Everyone else's questions stay as they are. */
function stopWaitingFor(play: Play, who: Id, character: Character): void {
  for (const waiting of play.world.waiting) {
    const {
      need,
      queue: [step],
    } = waiting;
    const asked = need?.type === "die" ? need.holder === who : need?.questions.some(({ holder }) => holder === who);
    // An attack that has been made still lands, so its maker stays on in it as a guest.
    const attacker =
      step?.do === "check"
        ? step.plan?.attack && step.call.who
        : step?.do === "window" && step.window === "hit" && step.occasion.involved.who;
    if (attacker === who && need?.type === "choice") {
      resume(play, { ...waiting, guests: { ...waiting.guests, [who]: character } }, declining(waiting, who));
      continue;
    }
    const about =
      step?.do === "check"
        ? [step.call.who, !step.plan && step.call.vs]
        : step?.do === "window"
          ? [step.occasion.harm?.to]
          : [];
    if (asked || about.includes(who)) resume(play, waiting, { choices: declining(waiting, who).choices });
  }
}

export function remove(play: Play, command: Of<"remove">): void {
  const who = play.find(command.who);
  for (const request of play.world.requests) {
    const others = request.who.filter((id) => id !== who);
    if (request.vs === who || others.length === 0) play.record({ type: "request-closed", id: request.id });
    else {
      const lent = request.lent.filter((each) => !("who" in each) || each.who !== who);
      if (others.length + lent.length < request.who.length + request.lent.length)
        play.record({ type: "requested", request: { ...request, who: others, lent } });
    }
  }
  // F4: a result that binds the party still binds the rest of it.
  for (const ride of play.world.rides.filter((each) => each.who === who)) {
    const heir = Object.keys(play.world.characters).find((id) => id !== who && binds(play.world, ride, id));
    play.record(heir ? { type: "ride-began", ride: { ...ride, who: heir } } : { type: "ride-ended", id: ride.id });
  }
  const character = play.character(who);
  play.record({ type: "left", who: play.who(who) });
  const member =
    Object.keys(play.world.pools).length > 0 &&
    Object.keys(play.world.characters).find((id) => isPlayers(play.character(id).sheet));
  if (member) capPools(play, member);
  stopWaitingFor(play, who, character);
  passTurn(play, who);
}

export function settings(play: Play, { trackHp, typedDice }: Of<"settings">): void {
  if (trackHp === undefined && typedDice === undefined) refuse("invalid", "Say what to change.");
  play.record({ type: "settings-set", trackHp, typedDice });
}
