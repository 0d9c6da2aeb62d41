import { crc32 } from "node:zlib";
import { refuse } from "../base/error.ts";
import { FORMAT as VERSION } from "../game/entry.ts";
import { refuseNewer } from "./faults.ts";
import type { GameFile } from "./game-file.ts";

const FORMAT = "checkwright";
const LONGEST_HEADER = 1000;

/** The whole game: a header, one line for each entry, and a trailer that shows none was lost or changed. */
export function* exportLines(game: GameFile): Generator<string> {
  yield `${JSON.stringify({ format: FORMAT, version: VERSION })}\n`;
  let [entries, crc] = [0, 0];
  for (const entry of game.entries()) {
    crc = checksum(entry, crc);
    entries++;
    yield `${JSON.stringify(entry)}\n`;
  }
  yield `${JSON.stringify({ entries, crc })}\n`;
}

/** Of the data and not its spelling, so that a tool that sorts keys or changes spacing does no harm. */
function checksum(entry: unknown, before: number): number {
  const sorted = (_: string, value: unknown): unknown =>
    value && typeof value === "object" && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return crc32(JSON.stringify(entry, sorted), before);
}

/** The entries of an export. They are checked, and upgraded, by the game that is made from them. This refuses, at the latest after the last one, unless the export is whole. */
export function* importLines(lines: Iterable<string>, file: string): Generator<unknown> {
  let [line, entries, crc, begun, ended] = [0, 0, 0, false, false];
  const fault = (cause: string): never => refuse("file", `${file}:${line}: ${cause}`, { file, line });
  for (const text of lines) {
    line++;
    if (!text.trim()) continue;
    if (!begun && text.length > LONGEST_HEADER) fault("This is not a Checkwright export.");
    let value: Record<string, unknown> | null = null;
    try {
      value = JSON.parse(text.trim());
    } catch {
      fault("This line is not JSON, so this is no whole Checkwright export.");
    }
    if (!begun) {
      if (value?.format !== FORMAT) fault("This is not a Checkwright export.");
      refuseNewer(file, Number(value?.version));
      begun = true;
    } else if (ended) fault("There is more after the export's last line.");
    else if (value?.crc !== undefined) {
      if (value.crc !== crc || value.entries !== entries || entries === 0)
        fault("The export was changed after it was made: its checksum does not match.");
      ended = true;
    } else {
      if (value?.seq !== ++entries) fault(`Expected entry ${entries} here.`);
      crc = checksum(value, crc);
      yield value;
    }
  }
  if (!ended) fault("The export is cut short: its last line is missing.");
}
