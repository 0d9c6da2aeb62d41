// The floor for the table: one durable write, then the same bytes to every open socket.
import { fsyncSync, openSync, writeSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { WebSocketServer } from "ws";

const file = openSync(process.argv[2], "a");
const server = createServer({ noDelay: true }, async (request, response) => {
  const body = await text(request);
  writeSync(file, body);
  fsyncSync(file);
  for (const socket of sockets.clients) socket.send(body);
  response.end("{}");
});
const sockets = new WebSocketServer({ server }).on("connection", (socket) => socket.send('{"table":null}'));
server.listen(0, "127.0.0.1", () => console.log(`http://localhost:${server.address().port}/`));
