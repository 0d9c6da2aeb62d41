import { reportRoll } from "../../dice/explain.ts";
import { rollRecorded } from "../../dice/roll.ts";
import { parseSpoken } from "../../dice/spoken.ts";
import { isKnown } from "../../resolve/secrecy.ts";
import { referencesOf } from "../../rules/numbers.ts";
import type { Of } from "../command.ts";
import type { Play } from "../play.ts";

export function roll(play: Play, { who: name, notation, dialect, secret = false }: Of<"roll">): void {
  const who = name === undefined ? undefined : play.find(name);
  const references = who === undefined ? undefined : referencesOf(play.character(who).sheet, play.rules);
  const report = reportRoll(rollRecorded(parseSpoken(notation, dialect), play.circumstances.dice, references));
  const roller = who === undefined ? null : play.who(who);
  // A reference would spell out a monster's numbers.
  const known = isKnown(!notation.includes("@"), roller);
  play.record({ type: "rolled", id: play.idFor("roll"), by: roller?.name ?? "GM", report, secret: secret || !known });
}
