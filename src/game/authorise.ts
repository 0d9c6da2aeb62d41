import { refuse } from "../base/error.ts";
import { splitHolder } from "../resolve/wanted.ts";
import type { ValidCommand } from "./command.ts";
import type { Play } from "./play.ts";

/** What a player may send, and with which fields. Everything else is the GM's (F2). */
const PLAYERS_FIELDS: Partial<Record<ValidCommand["type"], readonly string[]>> = {
  check: ["check", "vs", "task", "adv", "dis", "bonus", "use", "level", "request", "dice", "real", "confirm"],
  act: ["action", "vs", "choose", "level", "amount", "adv", "dis", "bonus", "use", "dice", "real", "confirm"],
  answer: ["waiting", "at", "take", "face", "adv", "dis", "real", "use"],
  cancel: ["waiting"],
  edit: ["sheet"],
  renew: ["item"],
  "take-back": ["gift"],
  give: ["to", "request", "offer", "confirm"],
  spend: ["option", "level", "hitDice", "others", "confirm", "dice"],
  roll: ["notation", "dialect", "dice"],
  cast: ["level", "use", "confirm"],
  damage: ["amount", "magical"],
  heal: ["amount", "temp", "hitDice", "dice", "real"],
  prefer: ["offer", "choice"],
};

const MOST_WAITING = 10;
/** The commands that can leave one more resolution waiting. */
const BEGINNINGS: readonly ValidCommand["type"][] = ["check", "act", "spend", "cast", "damage", "heal"];

function waitingOf({ world }: Play, character: string): number {
  return world.waiting.filter(({ queue: [step] }) => {
    if (step?.do === "check") return (step.call.doing?.by ?? step.call.who) === character && !step.call.secret;
    if (step?.do === "act") return step.doing.by === character;
    return step && ("occasion" in step ? step.occasion.involved.who : "holder" in step && step.holder) === character;
  }).length;
}

function forbid(what: string): never {
  return refuse("forbidden", what);
}

export function authorise(play: Play, command: ValidCommand, character: string): void {
  const allowed = PLAYERS_FIELDS[command.type] ?? forbid("Only the GM can do that.");
  const extra = Object.entries(command).find(
    ([key, value]) => value !== undefined && !["type", "who", ...allowed].includes(key),
  );
  if (extra) forbid(`Only the GM can set "${extra[0]}".`);
  const named = "who" in command ? [command.who ?? []].flat() : [];
  const own = "waiting" in command || (named.length > 0 && named.every((who) => play.find(who) === character));
  const theirOffers = !("use" in command) || (command.use ?? []).every((entry) => splitHolder(entry)[0] === undefined);
  if (!own || !theirOffers) forbid("A player acts only for their own character.");
  if (BEGINNINGS.includes(command.type) && waitingOf(play, character) >= MOST_WAITING)
    refuse(
      "limit",
      `${play.name(character)} has ${MOST_WAITING} rolls waiting. Finish those, or ask the GM to move on.`,
    );
  const given =
    "dice" in command ? (command.dice?.length ?? 0) : Number("face" in command && command.face !== undefined);
  if ((given > 0 || ("real" in command && command.real)) && !play.world.typedDice)
    forbid("The GM has switched typed dice off.");
  if ("real" in command && command.real === "all") forbid("A player rolls only their own dice.");
  // Whether further faces fit, or are left over, would tell a hit from a miss before anything is on record.
  if ((command.type === "check" || command.type === "act") && given > 0 && (given > 1 || !command.real))
    forbid("A player enters real dice one at a time.");
}
