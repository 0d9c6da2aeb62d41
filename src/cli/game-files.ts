import { once } from "node:events";
import { parse } from "node:path";
import { refuse } from "../base/error.ts";
import { plain, span } from "../base/text.ts";
import type { Entry } from "../game/entry.ts";
import { commandName } from "../game/entry.ts";
import { ANY_PLAYER, type Seat } from "../game/state.ts";
import { entryFor, linesOf, logFor } from "../game/views/log.ts";
import { markdownOf } from "../game/views/markdown.ts";
import { fatesIn } from "../game/views/standing.ts";
import { groundOf } from "../rules/adopting.ts";
import { GameFile } from "../store/game-file.ts";
import { exportLines, importLines } from "../store/jsonl.ts";
import { chunksOf, loadRules, loadSheets, namesFile, sayNotes } from "./files.ts";
import type { Shared } from "./options.ts";
import { complain, harmless, print, printJson } from "./output.ts";
import { gamePath, inGame, playIn } from "./play.ts";

function made(game: GameFile, { json }: Shared): void {
  const { path, state } = game;
  game.close();
  if (json) printJson({ game: path, rules: state.rules.name });
  else print([[span(`${path} is a game of ${state.rules.name}. Name it with --game, or in CHECKWRIGHT_GAME.`)]]);
}

export function create(file: string, flags: Shared & { rules?: string }): void {
  made(GameFile.create(file, loadRules(flags.rules)), flags);
}

export function add(
  specs: string[],
  flags: Shared & { replace?: boolean; name?: string; offstage?: boolean; copies?: number },
): Promise<void> {
  const { replace, name, offstage, copies } = flags;
  return inGame(flags, async (game) => {
    const imported = specs.flatMap((spec) => loadSheets(spec, game.state.rules));
    if (name !== undefined && imported.length > 1)
      refuse("invalid", `--name is for one sheet, but there are ${imported.length}.`);
    const sheets = imported.map(({ sheet }) => (name === undefined ? sheet : { ...sheet, name }));
    await playIn(game, { type: "add", sheets, replace, offstage, copies }, flags);
    sayNotes(imported);
  });
}

export function adopt(spec: string, flags: Shared): Promise<void> {
  return inGame(flags, (game) => {
    const rules = namesFile(spec) ? loadRules(spec, groundOf(game.state.houseRules)) : spec;
    return playIn(game, { type: "rules", rules }, flags);
  });
}

/** Waits for the reader, so that a long game is never held in memory. */
async function pour(pieces: Iterable<string>): Promise<void> {
  for (const piece of pieces) if (!process.stdout.write(harmless(piece))) await once(process.stdout, "drain");
}

const USUAL_ENTRIES = 30;

export async function log(flags: Shared & { last?: number; markdown?: boolean; players?: boolean }): Promise<void> {
  const seat: Seat = flags.players ? ANY_PLAYER : "gm";
  const last = flags.last ?? (flags.markdown || flags.json ? undefined : USUAL_ENTRIES);
  if (last !== undefined && last < 1) refuse("invalid", "--last must be 1 or more.");
  const game = GameFile.openLog(gamePath(flags));
  try {
    const damaged = new Set<number>();
    const missed = (seq: number): void => {
      if (damaged.has(seq)) return;
      damaged.add(seq);
      complain(`Entry ${seq} of ${game.path} is damaged, and is left out.`);
      process.exitCode = 2;
    };
    const read = (): Iterable<Entry> =>
      last === undefined ? game.readable(missed) : game.recent(last, seat, undefined, missed);
    if (flags.markdown) return await pour(markdownOf(parse(game.path).name, read, seat));
    function* asJson(): Generator<string> {
      let opening = "[";
      for (const entry of read()) {
        const shown = entryFor(entry, seat);
        if (!shown) continue;
        const { id, seq, at, items } = shown;
        yield opening +
          JSON.stringify({
            id,
            seq,
            at,
            command: commandName(entry),
            text: plain(items.flatMap(linesOf)),
            undoes: items.flatMap(({ undoes }) => undoes ?? []),
          });
        opening = ",\n";
      }
      yield opening === "[" ? "[]\n" : "]\n";
    }
    if (flags.json) return await pour(asJson());
    const shown = [...logFor(read(), seat)];
    const fateOf = fatesIn(shown);
    for (const entry of shown) {
      const margin = (first: boolean): string => `${first ? (entry.seq ?? "") : ""}`.padStart(`${game.length}`.length);
      const lines = entry.items.flatMap((item, place) => {
        const [first = [], ...rest] = linesOf(item);
        const gone = fateOf(entry.id, place);
        return [[...first, ...(gone ? [span("  (no longer stands)", "faint")] : [])], ...rest];
      });
      print(lines.map((line, place) => [span(`${margin(place === 0)}  `, "faint"), ...line]));
    }
  } finally {
    game.close();
  }
}

export function exportGame(flags: Shared): Promise<void> {
  return inGame(flags, (game) => pour(exportLines(game)));
}

function* linesIn(path: string): Generator<string> {
  const decoder = new TextDecoder();
  let rest = "";
  for (const chunk of chunksOf(path)) {
    const lines = (rest + decoder.decode(chunk, { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    if (rest.length > 200_000_000) refuse("limit", `${path} has a line of over 200 MB, so it is no export.`);
    yield* lines;
  }
  yield rest;
}

export function importGame(file: string, flags: Shared): void {
  made(GameFile.from(gamePath(flags), importLines(linesIn(file), file)), flags);
}
