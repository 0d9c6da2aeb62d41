import { Hono } from "hono";
import * as z from "zod";
import { words } from "../check/ask.ts";
import { bodyOf, type Env } from "./guards.ts";
import type { Host } from "./host.ts";
import { putLauncher } from "./launcher.ts";
import { proxyOrigin } from "./listeners.ts";

const hostingBody = z
  .strictObject({ lan: z.boolean(), adapter: words, url: words.nullable(), once: z.boolean() })
  .partial();

/** The GM's say in who can reach the table. */
export function hostingRoutes(host: Host): Hono<Env> {
  return new Hono<Env>()
    .post("/hosting", async (context) => {
      const { lan, adapter, url, once } = await bodyOf(context, hostingBody);
      if (url !== undefined) {
        host.setUrl(url ? proxyOrigin(url) : null);
        if (!once) host.remember({ url: host.listeners.url });
      }
      if (adapter !== undefined) host.remember({ adapter });
      if (lan !== undefined) await host.setLan(lan);
      return context.json({});
    })
    .post("/revoke", async (context) => {
      await host.room.revoke((await bodyOf(context, z.strictObject({ who: words }))).who);
      host.announce();
      return context.json({});
    })
    .post("/claim", async (context) => {
      const { id, granted } = await bodyOf(context, z.strictObject({ id: words, granted: z.boolean() }));
      await host.room.door.settle(id, granted);
      host.announce();
      return context.json({});
    })
    .post("/launcher", async (context) => {
      const launcher = await putLauncher(host.home.folder, host.listeners.port);
      host.remember({ launcher, launcherPort: host.listeners.port });
      return context.json({ launcher });
    });
}
