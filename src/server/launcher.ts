import { execFile } from "node:child_process";
import { chmodSync, existsSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { refuse } from "../base/error.ts";
import { guarded } from "../store/faults.ts";
import { DIST } from "./dist.ts";

/* A file on the desktop that starts the table. It runs in a window of its own, and closing that closes the table. */

interface Launcher {
  file: string;
  /** A command that prints where the desktop is, which OneDrive or another language may have moved. */
  findDesktop?: [string, ...string[]];
  text(command: string[], home: string): string;
}

function forCmd(word: string): string {
  return `"${word.replaceAll("%", "%%")}"`;
}

function forShell(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The Desktop Entry Specification escapes twice: once as an argument, and again as a string. */
function forDesktopEntry(word: string): string {
  const argument = word.replace(/["`$\\]/g, "\\$&").replaceAll("%", "%%");
  return `"${argument.replaceAll("\\", "\\\\").replaceAll("\n", "\\n")}"`;
}

const LAUNCHERS = {
  win32: {
    file: "Checkwright.cmd",
    findDesktop: [
      "powershell",
      "-NoProfile",
      "-Command",
      "[Console]::OutputEncoding = [Text.Encoding]::UTF8; [Environment]::GetFolderPath('Desktop')",
    ],
    text: (command, home) =>
      [
        "@echo off",
        "chcp 65001 >nul",
        "title Checkwright",
        `set ${forCmd(`CHECKWRIGHT_HOME=${home}`)}`,
        `${command.map(forCmd).join(" ")} || pause`,
        "",
      ].join("\r\n"),
  },
  darwin: {
    file: "Checkwright.command",
    text: (command, home) => `#!/bin/sh\nCHECKWRIGHT_HOME=${forShell(home)} exec ${command.map(forShell).join(" ")}\n`,
  },
  linux: {
    file: "Checkwright.desktop",
    findDesktop: ["xdg-user-dir", "DESKTOP"],
    text(command, home) {
      const words = [`CHECKWRIGHT_HOME=${home}`, ...command].map(forDesktopEntry).join(" ");
      return `[Desktop Entry]\nType=Application\nName=Checkwright\nComment=Open the table\nTerminal=true\nExec=env ${words}\n`;
    },
  },
} satisfies Record<string, Launcher>;

export function launcherFor(platform: string = process.platform): Launcher {
  return LAUNCHERS[platform === "win32" || platform === "darwin" ? platform : "linux"];
}

async function desktopOf({ findDesktop }: Launcher): Promise<string> {
  const found = findDesktop && (await promisify(execFile)(findDesktop[0], findDesktop.slice(1)).catch(() => undefined));
  const desktop = found?.stdout.trim() || join(homedir(), "Desktop");
  return existsSync(desktop) ? desktop : refuse("storage", `This computer has no desktop folder at ${desktop}.`);
}

/** Points a launcher at this very release, and this Node. */
export function writeLauncher(path: string, home: string, port: number): void {
  const command = [process.execPath, fileURLToPath(new URL("bin/checkwright.js", DIST)), "serve", "--port", `${port}`];
  guarded(path, () => {
    writeFileSync(path, launcherFor().text(command, home));
    chmodSync(path, 0o755);
  });
}

export async function putLauncher(home: string, port: number): Promise<string> {
  const path = join(await desktopOf(launcherFor()), launcherFor().file);
  writeLauncher(path, home, port);
  return path;
}
