import { span } from "../base/text.ts";
import { startServer } from "../server/server.ts";
import { complain, print } from "./output.ts";

export async function serve(
  file: string | undefined,
  flags: { port?: number; lan?: boolean; url?: string; open: boolean },
): Promise<void> {
  const server = await startServer({ file, port: flags.port, lan: flags.lan, url: flags.url });
  const closing = server.wasRunning ? "" : " Ctrl+C closes the table; nothing is lost.";
  print([
    [span(`The table is ${server.wasRunning ? "already " : ""}open. This link is the GM's; keep it to yourself:`)],
    [span(`  ${server.gmUrl}`, "strong")],
    [span(`Players join by the QR code on that page.${closing}`, "faint")],
  ]);
  for (const notice of server.notices) complain(notice);
  // Closing its window hangs the terminal up.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => server.close());
  if (flags.open && process.stdout.isTTY) {
    const { default: open } = await import("open");
    // With no browser to start, the printed link still serves.
    await open(server.gmUrl).then(
      (child) => child.on("error", () => {}),
      () => {},
    );
  }
}
