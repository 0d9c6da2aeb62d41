import { type Command, InvalidArgumentError, Option } from "commander";
import type { Bonus } from "../check/scene.ts";

/* Flags that several commands share. */

export interface Shared {
  json?: boolean;
  game?: string | false;
  dice?: number[];
  seed?: string;
}

export interface Amendment {
  dc?: string;
  adv?: (string | true)[];
  dis?: (string | true)[];
  bonus?: Bonus[];
  use?: string[];
}

export function whole(text: string): number {
  if (!/^\s*[+-]?\d{1,15}\s*$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function once(value: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError("It can be given only once.");
  return value;
}

/** "ki=3", added to those given before. */
export function setting(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  const [, name, count] = /^(.+)=([^=]+)$/.exec(text) ?? [];
  if (name === undefined || count === undefined) throw new InvalidArgumentError('Write it like "ki=3".');
  return { ...earlier, [name.trim()]: whole(count) };
}

function sources(flags: string, description: string): Option {
  return new Option(flags, description)
    .preset("")
    .argParser((value: string, earlier: (string | true)[] = []) => [...earlier, value.trim() || (true as const)]);
}

export function withDice(command: Command): Command {
  const faces = (text: string, earlier: number[] = []): number[] => [
    ...earlier,
    ...text
      .trim()
      .split(/\s*,\s*|\s+/)
      .map(whole),
  ];
  return command
    .option("--dice <faces>", "real dice, in order: 4,17", faces)
    .option("--seed <seed>", "make the rolls repeatable");
}

export function withGame(command: Command, optional = false): Command {
  command.addOption(new Option("-g, --game <file>", "the game file").env("CHECKWRIGHT_GAME"));
  if (optional) command.option("--no-game", "ignore CHECKWRIGHT_GAME");
  return command.option("--json", "output for programs");
}

export function withAmendment(command: Command): Command {
  return command
    .option("--dc <dc>", "a number, a named difficulty, impossible or automatic")
    .addOption(sources("--adv [source]", "a source of advantage; repeatable"))
    .addOption(sources("--dis [source]", "a source of disadvantage; repeatable"))
    .option("--bonus <[source=]value>", "a number or dice; repeatable", repeated)
    .option("--use <[name:]offer>", "an offer to use when it helps; repeatable", repeated)
    .option("--level <number>", "the level of the slot to pay with (default: the lowest that serves)", whole);
}
