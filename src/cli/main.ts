#!/usr/bin/env node

import { CommanderError } from "commander";
import type { Mistake } from "../base/error.ts";
import { CheckwrightError } from "../base/error.ts";
import { complain } from "./output.ts";
import { program } from "./program.ts";

// A reader such as `head` may stop early, which is no fault of ours.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") complain(`The output could not be written: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : 2);
});

/** The library's messages name no flags, so those that ask for something get theirs here. */
function flagFor({ code, place }: Mistake): string {
  if (code === "confirm") return " (--yes)";
  const [field] = place.path ?? [];
  return ["defend", "who", "as", "vs", "by", "nth", "amount", "until"].includes(String(field)) &&
    place.file === undefined
    ? ` (--${String(field)})`
    : "";
}

program()
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof CheckwrightError) for (const each of error.mistakes) complain(each.message + flagFor(each));
    else if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  });
