import type { IncomingMessage } from "node:http";
import type { HttpBindings } from "@hono/node-server";
import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { rateLimiter } from "hono-rate-limiter";
import type * as z from "zod";
import { CheckwrightError, refuse } from "../base/error.ts";
import type { Seat } from "../game/state.ts";
import { FILE_LIMITS } from "../import/document.ts";
import { readJson } from "../import/json.ts";
import { validated } from "../rules/validate.ts";
import type { Host } from "./host.ts";

export interface Env {
  Bindings: HttpBindings;
  Variables: { seat: Seat | undefined; invited: boolean; visitor: string };
}

export const SERVER_LIMITS = {
  playerBody: 64_000,
  gmBody: 2 * FILE_LIMITS.size,
  requests: 200,
  gmRequests: 2000,
  seconds: 10,
};

const HEADERS = {
  "Content-Security-Policy":
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
  "Cache-Control": "no-store",
};

/** A proxy adds the address that it was called from at the end; whatever comes before that, a visitor can make up. */
function visitorOf({ headers, socket }: IncomingMessage, host: Host): string {
  const forwarded = host.listeners.isProxied(socket) ? `${headers["x-forwarded-for"] ?? ""}` : "";
  return forwarded.split(",").at(-1)?.trim() || (socket.remoteAddress ?? "");
}

/** Checks Host and Origin, and finds the seat. */
export function admit(host: Host): MiddlewareHandler<Env> {
  return (context, next) => {
    const { incoming, outgoing } = context.env;
    const { host: name, origin, authorization, "sec-websocket-protocol": protocols } = incoming.headers;
    // A request for a socket has no response.
    for (const [header, value] of Object.entries(HEADERS)) outgoing?.setHeader(header, value);
    if (!host.listeners.answersTo(name))
      refuse("forbidden", "The table does not answer to that address. The GM can add it under Invite players.");
    // The page itself is the same for everyone, and has to load before it can say what is wrong.
    if (
      origin !== undefined &&
      !context.req.path.startsWith("/assets/") &&
      !host.listeners.originsOf(name).includes(origin)
    )
      refuse(
        "forbidden",
        "Requests from other sites are refused. If this address is the GM's, they can add it under Invite players.",
      );
    const token = authorization?.replace(/^Bearer /, "") ?? protocols?.split(",")[1]?.trim();
    const seat = token ? host.seatOf(token) : undefined;
    context.set("seat", seat);
    context.set("invited", !seat && token !== undefined && host.isInvite(token));
    context.set("visitor", visitorOf(incoming, host));
    return next();
  };
}

/** Each seat has its own count, and so has each visitor. Strangers never share one with the invited. */
export function limitRate(): MiddlewareHandler<Env> {
  return rateLimiter<Env>({
    windowMs: SERVER_LIMITS.seconds * 1000,
    limit: (context) => (context.get("seat") === "gm" ? SERVER_LIMITS.gmRequests : SERVER_LIMITS.requests),
    keyGenerator: (context) => JSON.stringify(context.get("seat") ?? [context.get("invited"), context.get("visitor")]),
    standardHeaders: false,
    message: { code: "limit", message: "Too many requests. Wait a few seconds." },
  });
}

export function limitBody(): MiddlewareHandler<Env> {
  const upTo = (maxSize: number): MiddlewareHandler =>
    bodyLimit({
      maxSize,
      onError: (context) =>
        context.json({ code: "limit", message: `That is too large: the limit is ${maxSize} bytes.` }, 413),
    });
  const [gm, player] = [upTo(SERVER_LIMITS.gmBody), upTo(SERVER_LIMITS.playerBody)];
  return (context, next) => {
    // Counting turns the body into a stream, which is slow. Node holds a body to its stated length.
    if (Number(context.req.header("content-length")) <= SERVER_LIMITS.playerBody) return next();
    return (context.get("seat") === "gm" ? gm : player)(context, next);
  };
}

export function seatIn(context: Context<Env>): Seat {
  const seat = context.get("seat");
  if (seat) return seat;
  throw new HTTPException(401, { message: "This seat is not at the table. Ask the GM for the QR code." });
}

export async function bodyOf<Schema extends z.ZodType>(
  context: Context<Env>,
  schema: Schema,
): Promise<z.output<Schema>> {
  return validated(schema, readJson(await context.req.text()));
}

/** A fault's own message could hold anything, so it goes to the GM's terminal and not to the page. */
export function answerError(error: Error, context: Context<Env>): Response {
  if (error instanceof HTTPException) return context.json({ code: "forbidden", message: error.message }, error.status);
  if (error instanceof CheckwrightError) {
    const { code, place } = error;
    // Those messages name files on the GM's computer.
    const isPrivate = (code === "storage" || code === "game-file") && context.get("seat") !== "gm";
    const message = isPrivate
      ? "The table cannot save just now, so nothing was changed. The GM's screen says why."
      : error.message;
    if (!context.req.path.startsWith("/api/")) return context.text(message, 403);
    return context.json({ code, message, line: place.line, path: place.path }, code === "forbidden" ? 403 : 400);
  }
  console.error(error);
  return context.json({ code: "fault", message: "Something went wrong at the table's server." }, 500);
}
