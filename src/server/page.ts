import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { serveStatic } from "@hono/node-server/serve-static";
import { type Context, Hono } from "hono";
import { compress } from "hono/compress";
import { DIST } from "./dist.ts";
import type { Env } from "./guards.ts";

/* The page is never cached. Its assets are for good, since each has the hash of its contents in its name. */

function keepForGood(_path: string, { env }: Context<Env>): void {
  env.outgoing.setHeader("Cache-Control", "public, max-age=31536000, immutable");
}

export function readPage(): { html: string; build: string } {
  const html = readFileSync(new URL("web/index.html", DIST), "utf8");
  return { html, build: /<script[^>]* src="([^"]+)"/.exec(html)?.[1] ?? "" };
}

export function pageRoutes(html: string): Hono<Env> {
  const root = fileURLToPath(new URL("web", DIST));
  return (
    new Hono<Env>()
      .get("/assets/*", compress(), serveStatic<Env>({ root, onFound: keepForGood }))
      // Only a page of another release asks for a script that this one lacks, and reloading gets it past any cache.
      .get("/assets/:name{.+\\.js}", (context) =>
        context.body("location.reload()", 200, { "Content-Type": "text/javascript" }),
      )
      .on("GET", ["/", "/play"], (context) => context.html(html))
  );
}
